//! Running `pip download`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::Wheel;
use crate::{Error, Result};

/// The ways in which systems spell pip.
const SPELLINGS: &[&[&str]] = &[
    &["python3", "-m", "pip"],
    &["python", "-m", "pip"],
    &["py", "-m", "pip"],
    &["pip3"],
    &["pip"],
];

const POLL: Duration = Duration::from_millis(100);

fn command(spelling: &[&str]) -> Command {
    let mut command = Command::new(spelling[0]);
    command.args(&spelling[1..]);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Downloads a wheel into an empty folder, reporting the bytes so far. Nothing in the wheel is installed or run.
pub fn download(
    wheel: &Wheel<'_>,
    scratch: &Path,
    report: &mut impl FnMut(u64),
) -> Result<PathBuf> {
    let package = format!("{}=={}", wheel.name, wheel.version);
    let failed = |source| Error::Write { path: scratch.to_owned(), source };
    let scratch = std::path::absolute(scratch).map_err(failed)?;
    let works = |spelling: &&&[&str]| {
        command(spelling)
            .current_dir(&scratch)
            .arg("--version")
            .status()
            .is_ok_and(|status| status.success())
    };
    let spelling =
        SPELLINGS.iter().find(works).ok_or_else(|| Error::NoPip { package: package.clone() })?;

    let (wheels, log) = (scratch.join("wheels"), scratch.join("log"));
    report(0);
    let mut pip = command(spelling)
        .args([
            "download",
            "--quiet",
            "--no-input",
            "--disable-pip-version-check",
            "--no-cache-dir",
            "--no-deps",
        ])
        .args([
            "--only-binary=:all:",
            "--python-version=3.11",
            "--implementation=cp",
            "--platform",
            wheel.platform,
        ])
        .arg("--dest")
        .arg(&wheels)
        // With `==`, pip would prefer another index's `1.0+cpu`.
        .arg(format!("{}==={}", wheel.name, wheel.version))
        // pip's temporary file shows how far it has come, and is cleared away with the rest.
        .envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, &scratch)))
        .current_dir(&scratch)
        .stderr(File::create(&log).map_err(failed)?)
        .spawn()
        .map_err(failed)?;
    let status = loop {
        match pip.try_wait().map_err(failed)? {
            Some(status) => break status,
            None => std::thread::sleep(POLL),
        }
        report(largest_wheel(&scratch));
    };

    let arrived = fs::read_dir(wheels).ok().and_then(|mut entries| entries.next()?.ok());
    arrived.filter(|_| status.success()).map(|entry| entry.path()).ok_or_else(|| {
        let log = fs::read(log).unwrap_or_default();
        Error::Pip {
            package,
            said: cause(&String::from_utf8_lossy(&log)).unwrap_or_else(|| status.to_string()),
        }
    })
}

/// The size of the largest wheel under a folder.
fn largest_wheel(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(meta) if meta.is_dir() => largest_wheel(&entry.path()),
        Ok(meta) if entry.path().extension().is_some_and(|extension| extension == "whl") => {
            meta.len()
        }
        _ => 0,
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).max().unwrap_or(0)
}

/// pip's last line, after its last warning: without a network, only that names the cause.
fn cause(log: &str) -> Option<String> {
    let last = log.lines().map(str::trim).rfind(|line| !line.is_empty())?;
    let warning = log.lines().rfind(|line| line.starts_with("WARNING: Retrying") && *line != last);
    Some(warning.map_or_else(|| last.to_owned(), |warning| format!("{warning}\n  {last}")))
}
