//! One fuzzer for every parser: `cargo xtask fuzz` builds it with libFuzzer and names a target in `FUZZ_TARGET`.
//!
//! Built plainly, it runs that target on the files that it is given, to replay a finding. Its test runs every target
//! on its seeds and on the findings that are kept under `findings/TARGET/`.
#![cfg_attr(fuzzing, no_main)]

mod seeds;
mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let names = || TARGETS.iter().map(|target| target.name).collect::<Vec<_>>();
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("FUZZ_TARGET must be one of {:?}", names()))
});

/// Writes the chosen target's seeds into the folder that `FUZZ_CORPUS` names.
fn sow() {
    let Some(corpus) = std::env::var_os("FUZZ_CORPUS").map(std::path::PathBuf::from) else {
        return;
    };
    for (index, seed) in (CHOSEN.seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{index}")), seed).expect("the corpus is writable");
    }
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: sow(), |data: &[u8]| (CHOSEN.run)(data));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    sow();
    std::env::args()
        .skip(1)
        .try_for_each(|path| std::fs::read(path).map(|data| (CHOSEN.run)(&data)))
}

#[test]
fn seeds_and_findings_pass() {
    for target in &TARGETS {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("findings").join(target.name);
        let findings = std::fs::read_dir(folder).into_iter().flatten();
        let findings = findings.map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        for (index, input) in (target.seeds)().into_iter().chain(findings).enumerate() {
            println!("{}, input {index}", target.name);
            (target.run)(&input);
        }
    }
}
