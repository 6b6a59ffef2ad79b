//! Coverage-guided fuzzing with libFuzzer, on the stable compiler.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, Workspace, cargo};

/// The instrumentation that libFuzzer reads, and the checks that turn silent faults into panics.
const RUSTFLAGS: &str = "--cfg fuzzing -Copt-level=2 -Cdebug-assertions -Coverflow-checks -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzzes one target of `crates/fuzz`. Its corpus and findings are kept under `target/fuzz/`.
pub fn fuzz(workspace: &Workspace, target: &str, seconds: &str) -> Result<()> {
    let folder = workspace.target.join("fuzz");
    let version = cargo().arg("-vV").read()?;
    // With an explicit target, build scripts are not instrumented.
    let host = version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("cargo named no host")?;
    let build = ["build", "--locked", "--package", "hikifuda-fuzz", "--target", host];
    cargo().args(build).env("RUSTFLAGS", RUSTFLAGS).env("CARGO_INCREMENTAL", "0").run()?;

    let corpus = folder.join(target);
    fs::create_dir_all(&corpus)?;
    Command::new(workspace.target.join(host).join("debug/fuzz"))
        .env("FUZZ_TARGET", target)
        .env("FUZZ_CORPUS", &corpus)
        .arg(&corpus)
        .arg(format!("-max_total_time={seconds}"))
        .arg(format!("-artifact_prefix={}-", corpus.display()))
        .args([
            "-max_len=2048",
            "-timeout=150",
            "-print_final_stats=1",
            "-print_funcs=0",
            "-verbosity=0",
        ])
        .run()
}
