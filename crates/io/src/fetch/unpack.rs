//! Taking files out of a wheel.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use zip::ZipArchive;

/// Copies the files and folders that `files` names from a wheel into `folder`.
pub fn unpack(wheel: &Path, files: &[(&str, &str)], folder: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(wheel)?))?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        // An enclosed name has no `..` that leads out of the archive.
        let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let target = files.iter().find_map(|(from, to)| {
            let inside = name.strip_prefix(from).ok()?;
            Some(
                Path::new(to)
                    .components()
                    .chain(inside.components())
                    .fold(folder.to_owned(), |path, part| path.join(part)),
            )
        });
        let Some(target) = target else { continue };
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = BufWriter::with_capacity(1 << 18, File::create(target)?);
        io::copy(&mut entry, &mut file)?;
        file.flush()?;
    }
    match files.iter().find(|(_, to)| !folder.join(to).exists()) {
        Some((from, _)) => {
            Err(io::Error::new(io::ErrorKind::NotFound, format!("the wheel holds no {from}")))
        }
        None => Ok(()),
    }
}
