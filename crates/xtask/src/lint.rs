//! Formatting and lints, none of which needs libtorch.

use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, Workspace, cargo};

const PYTHON_TOOLS: [&str; 2] = ["ruff==0.17.8", "mypy==2.5.0"];

pub fn lint(workspace: &Workspace) -> Result<()> {
    cargo().args(["fmt", "--all", "--check"]).run()?;
    // The `doc-only` feature keeps libtorch out. The second run sees the code that no feature turns on.
    let clippy = ["clippy", "--locked", "--all-targets"];
    cargo().args(clippy).args(["--workspace", "--all-features", "--", "-D", "warnings"]).run()?;
    cargo().args(clippy).args(["--", "-D", "warnings"]).current_dir(&workspace.root).run()?;
    let doc = ["doc", "--locked", "--no-deps", "--workspace", "--all-features"];
    cargo().args(doc).env("RUSTDOCFLAGS", "-D warnings").run()?;

    let tools = workspace.target.join("python-tools");
    let python = |module: &str| {
        let mut python = Command::new("python3");
        python.args(["-m", module]).env("PYTHONPATH", &tools).current_dir(&workspace.root);
        python
    };
    if !tools.join("mypy").exists() {
        python("pip")
            .args(["install", "--quiet", "--upgrade", "--target"])
            .arg(&tools)
            .args(PYTHON_TOOLS)
            .run()?;
    }
    python("ruff").args(["check", "."]).run()?;
    python("ruff").args(["format", "--check", "benches"]).run()?;
    python("mypy").arg("benches").run()
}
