//! Runs every example with no arguments, as `cargo test` has just built it.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn every_example_runs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let built = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let mut count = 0;
    for source in fs::read_dir(root.join("examples")).unwrap() {
        let source = source.unwrap().path();
        let name = source.file_stem().unwrap().to_str().unwrap();
        if !cfg!(feature = "slogan") && manifest.contains(&format!("name = \"{name}\"")) {
            // The manifest lists only the examples that need libtorch.
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let output = Command::new(built.join(name)).current_dir(&folder).output();
        let output = output.unwrap_or_else(|error| {
            panic!("{name} is not built, so run cargo test without --test: {error}")
        });
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(!output.stdout.is_empty(), "{name} printed nothing");
        count += 1;
    }
    assert!(count > 0);
}
