//! Running programs, and what cargo knows of the workspace.

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Features that change where libtorch comes from, and so are never tested with the rest.
const UNTESTED_FEATURES: [&str; 3] = ["default", "doc-only", "download-libtorch"];

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What cargo told this program about its own package would make some build scripts run again.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn is_on_path(program: &str) -> bool {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(&name).is_file())
}

pub trait Run {
    /// Shows the command and runs it. Its failure is an error.
    fn run(&mut self) -> Result<()>;
    /// Runs the command, and returns its standard output.
    fn read(&mut self) -> Result<String>;
    /// Runs the command, and returns its exit status as this program's.
    fn exit_code(&mut self) -> Result<ExitCode>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", show(self));
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot start `{}`", show(self)))?;
        ensure!(output.status.success(), "`{}` failed: {}", show(self), output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    fn exit_code(&mut self) -> Result<ExitCode> {
        let status = self.status().with_context(|| format!("cannot start `{}`", show(self)))?;
        Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)))
    }
}

fn show(command: &Command) -> String {
    let program = std::path::Path::new(command.get_program()).file_name().unwrap_or_default();
    [program]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ")
}

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub packages: Vec<Value>,
}

impl Workspace {
    pub fn read() -> Result<Self> {
        let mut metadata: Value = serde_json::from_str(
            &cargo().args(["metadata", "--no-deps", "--format-version=1"]).read()?,
        )?;
        let path = |key: &str| {
            metadata[key]
                .as_str()
                .map(PathBuf::from)
                .with_context(|| format!("cargo gave no {key}"))
        };
        let (root, target) = (path("workspace_root")?, path("target_directory")?);
        Ok(Self { root, target, packages: serde_json::from_value(metadata["packages"].take())? })
    }

    /// The argument that turns on every feature that is tested.
    pub fn features(&self) -> String {
        let mut features = Vec::new();
        for package in &self.packages {
            let names =
                package["features"].as_object().into_iter().flat_map(|features| features.keys());
            features
                .extend(names.map(String::as_str).filter(|name| !UNTESTED_FEATURES.contains(name)));
        }
        features.sort_unstable();
        features.dedup();
        format!("--features={}", features.join(","))
    }
}
