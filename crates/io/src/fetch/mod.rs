//! Files out of Python wheels, fetched once through the user's pip.
//!
//! pip knows the user's index, proxy and certificates, so this crate needs no network code.

mod pip;
mod unpack;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::atomic::sync_tree;
use crate::{Error, Result};

/// One file of a Python package's release, pinned by its hash.
#[derive(Clone, Copy, Debug)]
pub struct Wheel<'a> {
    /// The package's name.
    pub name: &'a str,
    /// Its exact version.
    pub version: &'a str,
    /// The wheel's platform tag, such as `manylinux_2_28_x86_64`, or `any`. Compiled wheels are CPython 3.11's.
    pub platform: &'a str,
    /// The wheel's SHA-256, in lower-case hex.
    pub sha256: &'a str,
    /// The wheel's size.
    pub bytes: u64,
    /// What to take out: a path in the wheel and its path in the folder. Folders end in `/`.
    pub files: &'a [(&'a str, &'a str)],
}

/// What [`fetch_wheels`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Fetching {
    /// Another process is filling the same folder.
    Waiting,
    /// `done` of all the wheels' `total` bytes have arrived.
    Downloading { done: u64, total: u64 },
    /// Every wheel is verified, and its files are being taken out.
    Unpacking,
}

impl std::fmt::Display for Fetching {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Waiting => f.write_str("waiting for another process that is fetching it"),
            Self::Downloading { done, total } => {
                write!(f, "{} of {} MB", done.div_ceil(1_000_000), total.div_ceil(1_000_000))
            }
            Self::Unpacking => f.write_str("unpacking"),
        }
    }
}

/// Fills `folder` with files from wheels, unless it already has them. Whatever else it held is then lost.
///
/// The folder appears whole or not at all. A second process waits for the first and downloads nothing. After an
/// interruption the next call keeps the wheels that had arrived, and clears the rest away.
///
/// # Errors
/// pip is missing or fails, a wheel differs from its pin, or the folder cannot be written.
pub fn fetch_wheels(
    folder: &Path,
    wheels: &[Wheel<'_>],
    mut progress: impl FnMut(Fetching),
) -> Result<()> {
    let is_complete =
        || wheels.iter().flat_map(|wheel| wheel.files).all(|(_, to)| folder.join(to).exists());
    if is_complete() {
        return Ok(());
    }
    let failed = |source| Error::Write { path: folder.to_owned(), source };
    let _lock = lock(folder, &mut progress).map_err(failed)?;
    if is_complete() {
        return Ok(());
    }
    let work = beside(folder, ".part");
    clear(&work).map_err(failed)?;

    let total = wheels.iter().map(|wheel| wheel.bytes).sum();
    let (mut before, mut paths) = (0, Vec::new());
    for wheel in wheels {
        let report = |done: u64| {
            progress(Fetching::Downloading { done: before + done.min(wheel.bytes), total })
        };
        paths.push(obtain(wheel, &work, report)?);
        before += wheel.bytes;
    }

    progress(Fetching::Unpacking);
    let staged = work.join("files");
    let install = || {
        fs::create_dir(&staged)?;
        wheels
            .iter()
            .zip(&paths)
            .try_for_each(|(wheel, path)| unpack::unpack(path, wheel.files, &staged))?;
        sync_tree(&staged)?;
        if folder.exists() {
            fs::rename(folder, work.join("incomplete"))?;
        }
        fs::rename(&staged, folder)
    };
    install().map_err(failed)?;
    // What is left is litter: failing to remove it harms nothing.
    _ = fs::remove_dir_all(&work);
    Ok(())
}

fn beside(folder: &Path, suffix: &str) -> PathBuf {
    let mut name = folder.file_name().unwrap_or_default().to_owned();
    name.push(suffix);
    folder.with_file_name(name)
}

/// Takes a folder's lock, which the system releases when its holder ends in any way.
fn lock(folder: &Path, progress: &mut impl FnMut(Fetching)) -> io::Result<File> {
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file =
        File::options().create(true).append(true).read(true).open(beside(folder, ".lock"))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::Error(error)) => return Err(error),
        Err(TryLockError::WouldBlock) => {
            progress(Fetching::Waiting);
            file.lock()?;
        }
    }
    Ok(file)
}

/// Makes the work folder, or empties it of all but finished wheels.
fn clear(work: &Path) -> io::Result<()> {
    fs::create_dir_all(work)?;
    for entry in fs::read_dir(work)? {
        // The pip of a killed process may still be writing to its own folder.
        _ = fs::remove_dir_all(entry?.path());
    }
    Ok(())
}

/// The path of a verified wheel in the work folder, downloading it unless an earlier call did.
fn obtain(wheel: &Wheel<'_>, work: &Path, mut report: impl FnMut(u64)) -> Result<PathBuf> {
    let path = work.join(format!("{}.whl", wheel.name));
    let failed = |source| Error::Write { path: path.clone(), source };
    if !sha256(&path).is_ok_and(|found| found == wheel.sha256) {
        let scratch = tempfile::tempdir_in(work).map_err(failed)?;
        let arrived = pip::download(wheel, scratch.path(), &mut report)?;
        let found = sha256(&arrived).map_err(failed)?;
        if found != wheel.sha256 {
            return Err(Error::Checksum {
                package: wheel.name.to_owned(),
                expected: wheel.sha256.to_owned(),
                found,
            });
        }
        fs::rename(arrived, &path).map_err(failed)?;
    }
    report(wheel.bytes);
    Ok(path)
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 18]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()),
            count => hash.update(&buffer[..count]),
        }
    }
}
