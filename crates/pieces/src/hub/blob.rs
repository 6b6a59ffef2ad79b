//! One file of the cache: a blob named by its hash, and a link to it from a snapshot.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use sha2::Digest;

use super::Download;
use super::client::{Client, RemoteFile, failed};
use crate::Error;

/// Requests in a row that may bring nothing new before the download is given up.
const ATTEMPTS: usize = 3;
const BUFFER: usize = 1 << 16;

/// Puts the file into the commit's snapshot, unless it is there.
pub(super) fn place(
    client: &Client,
    commit: &str,
    file: &RemoteFile,
    repository: &Path,
    progress: &mut dyn FnMut(Download),
) -> Result<(), Error> {
    let (blobs, snapshot) = (repository.join("blobs"), repository.join("snapshots").join(commit));
    // The same lock as Python's client takes. The system frees it if the process dies.
    let locks =
        repository.with_file_name(".locks").join(repository.file_name().unwrap_or_default());
    for folder in [&blobs, &snapshot, &locks] {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
    }
    let lock = locks.join(format!("{}.lock", file.hash()));
    let _held = File::create(&lock)
        .and_then(|held| held.lock().map(|()| held))
        .map_err(Error::io(&lock))?;

    let (blob, link) = (blobs.join(file.hash()), snapshot.join(&file.path));
    if !blob.is_file() {
        let partial = blob.with_extension("incomplete");
        download(client, &client.address(commit, file), file, &partial, progress)?;
        fs::rename(&partial, &blob).map_err(Error::io(&blob))?;
    }
    if link.symlink_metadata().is_err() {
        std::cfg_select! {
            unix => { std::os::unix::fs::symlink(Path::new("../../blobs").join(file.hash()), &link) }
            _ => { fs::hard_link(&blob, &link) }
        }
        .map_err(Error::io(&link))?;
    }
    Ok(())
}

/// Completes `path`, and verifies it.
fn download(
    client: &Client,
    url: &str,
    file: &RemoteFile,
    path: &Path,
    progress: &mut dyn FnMut(Download),
) -> Result<(), Error> {
    let opened = File::options().read(true).append(true).create(true).open(path);
    let mut partial = opened.map_err(Error::io(path))?;
    let mut done = partial.metadata().map_err(Error::io(path))?.len();
    let (mut furthest, mut fruitless) = (done, 0);
    let mut buffer = vec![0; BUFFER];
    while done < file.size {
        let response = client.get(url, done)?;
        if response.status() != 206 {
            partial.set_len(0).map_err(Error::io(path))?;
            done = 0;
        }
        let mut body = response.into_body().into_reader().take(file.size - done);
        let stopped = loop {
            match body.read(&mut buffer) {
                Ok(0) => break io::ErrorKind::UnexpectedEof.into(),
                Ok(count) => {
                    partial.write_all(&buffer[..count]).map_err(Error::io(path))?;
                    done += count as u64;
                    progress(Download { file: &file.path, done, total: file.size });
                }
                Err(error) => break error,
            }
        };
        fruitless = if done > furthest { 0 } else { fruitless + 1 };
        furthest = furthest.max(done);
        if fruitless == ATTEMPTS {
            return Err(failed(url, stopped));
        }
    }
    if hash(&mut partial, file).map_err(Error::io(path))? != file.hash().to_lowercase() {
        fs::remove_file(path).map_err(Error::io(path))?;
        return Err(failed(url, "what arrived does not match the hub's hash, and was deleted"));
    }
    partial.sync_all().map_err(Error::io(path))
}

/// The hub names a large file by its SHA-256, and a small one as git does.
fn hash(content: &mut File, file: &RemoteFile) -> io::Result<String> {
    content.rewind()?;
    if file.is_large() {
        digest(sha2::Sha256::new(), content)
    } else {
        digest(sha1::Sha1::new_with_prefix(format!("blob {}\0", file.size)), content)
    }
}

fn digest(mut hasher: impl Digest, content: &mut File) -> io::Result<String> {
    let mut buffer = vec![0; BUFFER];
    while let count @ 1.. = content.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
