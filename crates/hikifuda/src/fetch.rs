//! Fetching the dictionary.

use hikifuda_io::{Fetching, Wheel, fetch_wheels};
use hikifuda_morph::{Analyzer, DICTIONARY_VERSION, cached_dictionary_path};

use crate::Error;

/// SudachiDict (core), as its makers publish it.
const DICTIONARY: Wheel<'static> = Wheel {
    name: "sudachidict-core",
    version: DICTIONARY_VERSION,
    platform: "any",
    sha256: "6d7774b518e64c88a0578975d569590b3dae3b3c834f166486aa611879ee9d98",
    bytes: 76_937_301,
    files: &[("sudachidict_core/resources/system.dic", "system.dic")],
};

/// Opens the dictionary as [`Analyzer::installed`] does. If there is none, first fetches it through pip into the
/// user's cache: 77 MB to download, 202 MB on disk.
///
/// ```
/// let analyzer = hikifuda::fetch_analyzer(|step| eprintln!("dictionary: {step}"))?;
/// assert_eq!(analyzer.analyze("家計簿を記録")?.len(), 3);
/// # Ok::<(), hikifuda::Error>(())
/// ```
///
/// # Errors
/// pip is missing or fails, the download differs from its pinned hash, or the dictionary cannot be opened.
pub fn fetch_analyzer(progress: impl FnMut(Fetching)) -> Result<Analyzer, Error> {
    match (Analyzer::installed(), cached_dictionary_path()) {
        (Err(hikifuda_morph::Error::NotInstalled), Some(path)) => {
            fetch_wheels(path.parent().unwrap_or(&path), &[DICTIONARY], progress)
                .map_err(Error::Fetch)?;
            Ok(Analyzer::open(path)?)
        }
        (opened, _) => Ok(opened?),
    }
}
