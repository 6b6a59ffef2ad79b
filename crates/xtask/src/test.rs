//! The tests, and what they need.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::libtorch;
use crate::shell::{Run, Workspace, is_on_path};

/// A system package that some tests need. Those tests are `#[ignore]`d, and have `word` in their names.
struct Need {
    word: &'static str,
    package: &'static str,
    is_met: fn() -> bool,
}

const NEEDS: [Need; 2] = [
    Need { word: "browser", package: "chromium", is_met: || is_on_path("chromium") },
    Need {
        word: "ipadic",
        package: "mecab-ipadic",
        is_met: || Path::new("/usr/share/mecab/dic/ipadic").exists(),
    },
];

/// Runs every test but those on real weights.
pub fn quick(workspace: &Workspace, args: &[&str]) -> Result<()> {
    install_needs();
    prepare(workspace, &[])?;
    cargo_test(workspace, &[])?.arg("--").args(args).run()?;
    let (met, unmet): (Vec<&Need>, Vec<&Need>) = NEEDS.iter().partition(|need| (need.is_met)());
    if !met.is_empty() && args.is_empty() {
        cargo_test(workspace, &["--tests"])?
            .args(["--", "--ignored"])
            .args(met.iter().map(|need| need.word))
            .run()?;
    }
    for need in unmet {
        eprintln!("warning: the `{}` tests did not run: install {}", need.word, need.package);
    }
    Ok(())
}

/// Runs the ignored tests that `quick` leaves out.
pub fn slow(workspace: &Workspace, args: &[&str]) -> Result<()> {
    prepare(workspace, &["--release"])?;
    let skips = NEEDS.iter().flat_map(|need| ["--skip", need.word]);
    cargo_test(workspace, &["--release", "--tests"])?
        .args(["--", "--ignored"])
        .args(skips)
        .args(args)
        .run()
}

fn cargo_test(workspace: &Workspace, options: &[&str]) -> Result<Command> {
    let mut cargo = libtorch::cargo()?;
    cargo
        .args(["test", "--locked", "--workspace", "--no-fail-fast", &workspace.features()])
        .args(options);
    Ok(cargo)
}

/// Builds the tests and, with them, the program. Its first ad fetches the dictionary.
fn prepare(workspace: &Workspace, options: &[&str]) -> Result<()> {
    cargo_test(workspace, options)?.arg("--no-run").run()?;
    let program = workspace
        .target
        .join(if options.is_empty() { "debug" } else { "release" })
        .join("hikifuda");
    Command::new(program)
        .arg("ads")
        .arg(workspace.root.join("fixtures/kakeibo.txt"))
        .read()
        .map(drop)
}

/// Installs what is missing where that takes no password: as root, on Debian and its kin.
fn install_needs() {
    let missing: Vec<&str> =
        NEEDS.iter().filter(|need| !(need.is_met)()).map(|need| need.package).collect();
    let is_root = || Command::new("id").arg("-u").read().is_ok_and(|id| id.trim() == "0");
    if missing.is_empty() || !is_on_path("apt-get") || !is_root() {
        return;
    }
    let apt = |args: &[&str]| {
        Command::new("apt-get").env("DEBIAN_FRONTEND", "noninteractive").arg("-qq").args(args).run()
    };
    let install = [&["install", "--yes", "--no-install-recommends"], &missing[..]].concat();
    if let Err(error) = apt(&["update"]).and_then(|()| apt(&install)) {
        eprintln!("warning: {error:#}");
    }
}
