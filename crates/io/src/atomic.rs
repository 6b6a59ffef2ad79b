//! Files and folders that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::{Error, Result};

/// A buffered file that takes its name only on [`commit`](Self::commit).
///
/// Until then any earlier file of that name is untouched. Dropping it discards what was written.
/// A device or a pipe, which cannot be replaced, is written directly.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    staged: Staged,
    path: PathBuf,
}

/// Where the bytes are until the commit.
#[derive(Debug)]
enum Staged {
    /// In their final place.
    Direct,
    /// In a file with no name, of which a killed process leaves nothing.
    #[cfg(target_os = "linux")]
    Unnamed,
    /// In a hidden neighbour.
    Hidden(TempPath),
}

impl AtomicFile {
    /// Starts writing `path`. Call it before long work, so that a bad path fails early.
    ///
    /// # Errors
    /// `path` is one of `inputs`, or cannot be written.
    pub fn create(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self> {
        let given = path.as_ref();
        let failed = |source| Error::Write { path: given.to_owned(), source };
        let earlier = fs::metadata(given).ok();
        if earlier.as_ref().is_some_and(|meta| !meta.is_file()) {
            let file = File::options().write(true).open(given).map_err(failed)?;
            return Ok(Self {
                writer: BufWriter::new(file),
                staged: Staged::Direct,
                path: given.to_owned(),
            });
        }
        let path = destination(given, inputs)?;
        let (file, staged) = stage_file(&path).map_err(failed)?;
        if let Some(earlier) = earlier {
            file.set_permissions(earlier.permissions()).map_err(failed)?;
        }
        Ok(Self { writer: BufWriter::with_capacity(64 << 10, file), staged, path })
    }

    /// Flushes the file to disk and gives it its name.
    ///
    /// # Errors
    /// The disk is full, or the file cannot be renamed.
    pub fn commit(self) -> Result<()> {
        let Self { mut writer, staged, path } = self;
        let finish = || {
            writer.flush()?;
            let hidden = match staged {
                Staged::Direct => return Ok(()),
                #[cfg(target_os = "linux")]
                Staged::Unnamed => {
                    writer.get_ref().sync_all()?;
                    let name = |name: &Path| unnamed::link(writer.get_ref(), name);
                    stage(&path, |builder, folder| builder.make_in(folder, name))?.into_temp_path()
                }
                Staged::Hidden(hidden) => writer.get_ref().sync_all().map(|()| hidden)?,
            };
            hidden.persist(&path).map_err(|failure| failure.error)
        };
        finish().map_err(|source| Error::Write { path, source })
    }
}

fn stage_file(path: &Path) -> io::Result<(File, Staged)> {
    #[cfg(target_os = "linux")]
    if let Some(file) = path.parent().and_then(unnamed::create) {
        return Ok((file, Staged::Unnamed));
    }
    let named =
        stage(path, |builder, folder| builder.make_in(folder, |name| File::create_new(name)));
    let (file, hidden) = named?.into_parts();
    Ok((file, Staged::Hidden(hidden)))
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` where the file system cannot, or there is no `/proc` to name the file through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> std::io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

/// A folder that is filled under a hidden name, and takes its own on [`commit`](Self::commit).
#[derive(Debug)]
pub struct AtomicDir {
    staged: TempDir,
    path: PathBuf,
}

impl AtomicDir {
    /// Starts writing the folder `path`. An existing folder is replaced only if it is empty or
    /// holds a file named `marker`, the sign that an earlier run made it.
    ///
    /// # Errors
    /// `path` is or holds one of `inputs`, holds something else, or cannot be written.
    pub fn create(path: impl AsRef<Path>, marker: &str, inputs: &[&Path]) -> Result<Self> {
        let given = path.as_ref();
        let failed = |source| Error::Write { path: given.to_owned(), source };
        let path = destination(given, inputs)?;
        let is_empty = || fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none());
        if path.exists() && !path.join(marker).exists() && !is_empty() {
            return Err(Error::Occupied { path: given.to_owned(), marker: marker.to_owned() });
        }
        let staged = stage(&path, |builder, folder| {
            fs::create_dir_all(folder)?;
            builder.tempdir_in(folder)
        })
        .map_err(failed)?;
        Ok(Self { staged, path })
    }

    /// Where to put the files meanwhile.
    pub fn path(&self) -> &Path {
        self.staged.path()
    }

    /// Flushes the files to disk and puts the folder in place of any earlier one.
    ///
    /// # Errors
    /// The disk is full, or the folder cannot be renamed.
    pub fn commit(self) -> Result<()> {
        let finish = || {
            sync_tree(self.staged.path())?;
            // The earlier folder ends up under the hidden name, which is removed on drop.
            if self.path.exists() {
                exchange(self.staged.path(), &self.path)
            } else {
                fs::rename(self.staged.path(), &self.path)
            }
        };
        finish().map_err(|source| Error::Write { path: self.path.clone(), source })
    }
}

/// Where writing to `path` really lands, unless an input is there.
fn destination(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    let real = fs::canonicalize(path)
        .or_else(|_| std::path::absolute(path))
        .map_err(|source| Error::Write { path: path.to_owned(), source })?;
    let is_inside = |&input: &&Path| {
        let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        fs::canonicalize(input).is_ok_and(|input| input.starts_with(&real))
    };
    if inputs.iter().any(is_inside) {
        return Err(Error::OverwritesInput { path: path.to_owned() });
    }
    Ok(real)
}

/// Makes a hidden neighbour of `path`: a rename is atomic only within one file system.
fn stage<T>(
    path: &Path,
    make: impl FnOnce(&tempfile::Builder, &Path) -> io::Result<T>,
) -> io::Result<T> {
    make(
        tempfile::Builder::new().prefix(".hikifuda-").suffix(".part"),
        path.parent().unwrap_or(path),
    )
}

pub(crate) fn sync_tree(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        if kind.is_dir() {
            sync_tree(&entry.path())?;
        } else if kind.is_file() {
            // Windows flushes only what is open for writing.
            File::options().read(true).write(cfg!(windows)).open(entry.path())?.sync_all()?;
        }
    }
    Ok(())
}

/// Swaps two folders, in one step where the system can.
fn exchange(new: &Path, old: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    let aside = new.with_extension("old");
    fs::rename(old, &aside)?;
    if let Err(error) = fs::rename(new, old) {
        fs::rename(&aside, old)?;
        return Err(error);
    }
    fs::rename(aside, new)
}
