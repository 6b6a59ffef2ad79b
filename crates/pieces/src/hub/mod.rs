//! Checkpoints by name, from the Hugging Face hub, in the cache that transformers uses.

mod blob;
mod client;

use std::fs;
use std::path::{Path, PathBuf};

use self::client::{Client, RemoteFile};
use crate::vocabulary::Scheme;
use crate::{Error, checkpoint};

const WEIGHTS: &str = "model.safetensors";
const SETTINGS: [&str; 2] = ["config.json", "tokenizer_config.json"];

/// Where checkpoints come from, and where they are kept.
#[derive(Clone)]
#[non_exhaustive]
pub struct Hub {
    /// The hub's address.
    pub endpoint: String,
    /// The cache folder.
    pub cache: PathBuf,
    /// Never download.
    pub offline: bool,
    /// An access token, for private models.
    pub token: Option<String>,
}

/// How far the download of a file has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The bytes that have arrived.
    pub done: u64,
    /// Its size.
    pub total: u64,
}

impl std::fmt::Debug for Hub {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hub")
            .field("endpoint", &self.endpoint)
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}

impl Hub {
    /// A hub at `endpoint`, with no token.
    pub fn new(endpoint: impl Into<String>, cache: impl Into<PathBuf>) -> Self {
        Self { endpoint: endpoint.into(), cache: cache.into(), offline: false, token: None }
    }

    /// Follows the variables that Hugging Face's own clients do: `HF_ENDPOINT`, `HF_HOME`,
    /// `HF_HUB_CACHE`, `XDG_CACHE_HOME`, `HF_HUB_OFFLINE` and `HF_TOKEN`.
    pub fn from_env() -> Self {
        let text = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let path =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let caches = path("XDG_CACHE_HOME")
            .unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join(".cache"));
        let home = path("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let is_on =
            |value: String| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str());
        Self {
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned()),
            cache: path("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
            offline: text("HF_HUB_OFFLINE").is_some_and(is_on),
            token: text("HF_TOKEN"),
        }
    }

    /// The folder of a checkpoint, downloaded if the cache lacks it. `revision` is a branch, a tag,
    /// a commit or a ref such as `refs/pr/1`; without one it is `main`. A revision that is in the
    /// cache is used without asking the hub whether it has moved.
    ///
    /// Each file is checked against the hub's hash before it gets its name. An interrupted download
    /// resumes, and a second process waits for the first.
    ///
    /// # Errors
    ///
    /// The hub cannot be reached or refuses, a file does not match its hash, the cache cannot be
    /// written, or the checkpoint is of a kind that cannot be used, which is found before its
    /// weights are downloaded.
    pub fn fetch(
        &self,
        name: &str,
        revision: Option<&str>,
        mut progress: impl FnMut(Download),
    ) -> Result<PathBuf, Error> {
        let revision = revision.unwrap_or("main");
        check_name(name, 2)?;
        check_name(revision, 8)?;
        let repository = self.cache.join(format!("models--{}", name.replace('/', "--")));
        let reference = repository.join("refs").join(revision);
        let snapshot = |commit: &str| repository.join("snapshots").join(commit);
        let cached = fs::read_to_string(&reference).unwrap_or_else(|_| revision.to_owned());
        if is_hash(cached.trim(), 40) && is_complete(&snapshot(cached.trim())) {
            return Ok(snapshot(cached.trim()));
        }
        if self.offline {
            return Err(Error::Offline(name.to_owned()));
        }

        let client = Client::new(self, name, revision);
        let (commit, files) = client.list()?;
        let folder = snapshot(&commit);
        let offered = |path: &str| files.iter().find(|file| file.path == path);
        let mut get =
            |file: &RemoteFile| blob::place(&client, &commit, file, &repository, &mut progress);
        SETTINGS.into_iter().filter_map(offered).try_for_each(&mut get)?;
        let vocabularies = vocabulary_files(checkpoint::scheme(&folder)?);
        let no_weights =
            || Error::NoSafetensors { name: name.to_owned(), revision: revision.to_owned() };
        let weights = offered(WEIGHTS).ok_or_else(no_weights)?;
        let no_vocabulary = || Error::Missing { folder: name.into(), file: vocabularies[0] };
        get(vocabularies.into_iter().find_map(offered).ok_or_else(no_vocabulary)?)?;
        get(weights)?;
        if revision != commit {
            // The snapshot is whole by now, and a ref cut short is no hash, so it is written again.
            let parent = reference.parent().unwrap_or(&repository);
            fs::create_dir_all(parent)
                .and_then(|()| fs::write(&reference, &commit))
                .map_err(Error::io(&reference))?;
        }
        Ok(folder)
    }
}

/// Either will do; the first is preferred.
fn vocabulary_files(scheme: Scheme) -> [&'static str; 2] {
    match scheme {
        Scheme::Unigram => ["tokenizer.json", "sentencepiece.bpe.model"],
        _ => ["vocab.txt", "tokenizer.json"],
    }
}

fn is_complete(snapshot: &Path) -> bool {
    let has = |file: &str| snapshot.join(file).is_file();
    has(WEIGHTS)
        && checkpoint::scheme(snapshot)
            .is_ok_and(|scheme| vocabulary_files(scheme).into_iter().any(has))
}

/// Names become paths and addresses, so they must not be able to leave either.
fn check_name(name: &str, most_parts: usize) -> Result<(), Error> {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    let is_valid = name.split('/').all(is_plain) && name.split('/').count() <= most_parts;
    if is_valid { Ok(()) } else { Err(Error::Name(name.to_owned())) }
}

fn is_hash(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|b| b.is_ascii_hexdigit())
}
