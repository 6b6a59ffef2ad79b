//! Tries the project as its dependants get it: packaged or from git, away from the checkout, with an empty cache.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::libtorch;
use crate::shell::{Run, Workspace, cargo};

/// What a dependant that asks only for ads must not have to build.
const UNASKED: [&str; 8] =
    ["tch", "torch-sys", "clap", "indicatif", "ureq", "reqwest", "rustls", "hyper"];

/// The files of the outside project, under `crates/xtask/dependant`.
const DEPENDANT: [&str; 4] = ["Cargo.toml.in", "build.rs", "src/bin/ads.rs", "src/bin/slogan.rs"];

/// Checks the last commit. Every build is a debug build, and shares one target folder.
pub fn package(workspace: &Workspace) -> Result<()> {
    let (sources, programs) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let trial = Trial {
        workspace,
        sources: sources.path(),
        programs: programs.path(),
        target: workspace.target.join("dependants"),
    };
    let patches = trial.package()?;
    let from_git = trial.install_from_git()?;
    let from_packages = trial.build_program(&patches)?;
    let (ads, slogan) = trial.build_dependant(&patches)?;
    // No program can now read the sources that it was built from.
    fs::remove_dir_all(trial.sources)?;

    for (program, args) in
        [(from_git, &["ads", "-"][..]), (from_packages, &["ads", "-"]), (ads, &[])]
    {
        let output = trial.run_fresh(&program, args)?;
        ensure!(
            output.contains("家計") && output.lines().count() >= 5,
            "{} wrote no ad:\n{output}",
            program.display()
        );
    }
    let output = trial.run_fresh(&slogan, &[])?;
    ensure!(output.trim() == "今日も、電車を。", "the dependant wrote another slogan: {output}");
    eprintln!(
        "The packages, the program from git and from the packages, and an outside crate all work."
    );
    Ok(())
}

struct Trial<'a> {
    workspace: &'a Workspace,
    sources: &'a Path,
    programs: &'a Path,
    target: PathBuf,
}

impl Trial<'_> {
    /// Any further `--config` must also stand before the subcommand, or cargo drops these.
    fn cargo(&self, mut cargo: Command, folder: &Path) -> Command {
        let target = format!("build.target-dir='{}'", self.target.display());
        for setting in [&target, "profile.dev.debug=false", "build.incremental=false"] {
            cargo.args(["--config", setting]);
        }
        cargo.current_dir(folder);
        cargo
    }

    /// Packages, verifies and unpacks each published crate. Returns the options that use them in a registry's place.
    fn package(&self) -> Result<Vec<String>> {
        let published = || {
            let packages =
                self.workspace.packages.iter().filter(|package| package["publish"].is_null());
            packages.filter_map(|package| {
                Some((package["name"].as_str()?, package["version"].as_str()?))
            })
        };
        self.forget_earlier_trials()?;
        let mut command = self.cargo(libtorch::cargo()?, &self.workspace.root);
        command
            .args(["package", "--locked"])
            .args(published().flat_map(|(name, _)| ["--package", name]))
            .run()?;

        let mut patches = Vec::new();
        for (name, version) in published() {
            let archive = self.target.join(format!("package/{name}-{version}.crate"));

            Command::new("tar").arg("-xf").arg(archive).current_dir(self.sources).read()?;
            let folder = self.sources.join(name);
            fs::rename(self.sources.join(format!("{name}-{version}")), &folder)?;
            for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
                ensure!(folder.join(file).is_file(), "the package of {name} has no {file}");
            }
            if folder.join("src/lib.rs").exists() {
                patches
                    .push(format!("--config=patch.crates-io.{name}.path='{}'", folder.display()));
            }
        }
        Ok(patches)
    }

    /// Cargo takes a package for unchanged if it has unpacked or built that version before.
    fn forget_earlier_trials(&self) -> Result<()> {
        let entries = |folder: PathBuf, prefix: &'static str| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries
                .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
                .map(|entry| entry.path())
        };
        // The registry that cargo makes up for verifying has no host to begin its folder's name.
        let home = PathBuf::from(std::env::var_os("CARGO_HOME").context("CARGO_HOME is not set")?);
        for folder in
            entries(home.join("registry/src"), "-").chain([self.target.join("debug/.fingerprint")])
        {
            entries(folder, "hikifuda").try_for_each(fs::remove_dir_all)?;
        }
        Ok(())
    }

    fn install_from_git(&self) -> Result<PathBuf> {
        let clone = self.sources.join("clone");
        Command::new("git")
            .args(["clone", "--quiet"])
            .arg(&self.workspace.root)
            .arg(&clone)
            .run()?;
        let url = format!("file://{}", clone.display());
        let install = ["install", "--debug", "--locked", "--git", &url, "hikifuda-cli", "--root"];
        self.cargo(cargo(), self.sources).args(install).arg(self.programs).run()?;
        Ok(self.programs.join(format!("bin/hikifuda{EXE_SUFFIX}")))
    }

    fn build_program(&self, patches: &[String]) -> Result<PathBuf> {
        self.cargo(cargo(), &self.sources.join("hikifuda-cli")).args(patches).arg("build").run()?;
        self.keep("hikifuda")
    }

    /// Builds the outside project without slogans, and then with them.
    fn build_dependant(&self, patches: &[String]) -> Result<(PathBuf, PathBuf)> {
        let folder = self.sources.join("dependant");
        fs::create_dir_all(folder.join("src/bin"))?;
        for file in DEPENDANT {
            let template = self.workspace.root.join("crates/xtask/dependant").join(file);
            fs::copy(template, folder.join(file.trim_end_matches(".in")))?;
        }
        let tree =
            self.cargo(cargo(), &folder).args(patches).args(["tree", "--prefix=none"]).read()?;
        let unasked = UNASKED
            .iter()
            .find(|name| tree.lines().any(|line| line.split(' ').next() == Some(name)));
        ensure!(unasked.is_none(), "a dependant that asks only for ads gets {unasked:?}");

        self.cargo(cargo(), &folder).args(patches).arg("build").run()?;
        let ads = self.keep("ads")?;
        self.cargo(libtorch::cargo()?, &folder)
            .args(patches)
            .args(["build", "--features=slogan"])
            .run()?;
        Ok((ads, self.keep("slogan")?))
    }

    /// Copies a program out of the target folder, where the next build may replace it.
    fn keep(&self, name: &str) -> Result<PathBuf> {
        let name = format!("{name}{EXE_SUFFIX}");
        fs::copy(self.target.join("debug").join(&name), self.programs.join(&name))?;
        Ok(self.programs.join(name))
    }

    /// Runs a program in an empty folder, with an empty cache and a listing on its standard input.
    fn run_fresh(&self, program: &Path, args: &[&str]) -> Result<String> {
        let (folder, cache) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let mut command = Command::new(program);
        for name in ["HIKIFUDA_DICT", "LIBTORCH", "LD_LIBRARY_PATH"] {
            command.env_remove(name);
        }
        let listing = File::open(self.workspace.root.join("fixtures/kakeibo.txt"))?;
        command
            .args(args)
            .current_dir(&folder)
            .env("XDG_CACHE_HOME", cache.path())
            .stdin(listing)
            .read()
    }
}
