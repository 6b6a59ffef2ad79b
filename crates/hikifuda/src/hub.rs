//! Finds a model by its folder or by its name on the Hugging Face hub.

use std::path::{Component, Path, PathBuf};

use hikifuda_pieces::{Download, Error, Hub};

/// The pretrained model that slogans start from unless another is named.
pub const DEFAULT_MODEL: &str = "FacebookAI/xlm-roberta-base";

/// The folder of a model, ready for [`Model::open`](crate::pplm::Model::open).
///
/// A `name` of the form `owner/model` that is not a path here is downloaded, once, at `revision`
/// or else `main`. Any other is a folder, and is returned as it is.
///
/// # Errors
///
/// The download fails, or the checkpoint is of a kind that cannot be used.
pub fn locate_model(
    name: impl AsRef<Path>,
    revision: Option<&str>,
    progress: impl FnMut(Download),
) -> Result<PathBuf, Error> {
    let name = name.as_ref();
    let parts: Vec<_> = name.components().take(3).collect();
    match (parts.as_slice(), name.to_str()) {
        ([Component::Normal(_), Component::Normal(_)], Some(on_hub)) if !name.exists() => {
            Hub::from_env().fetch(on_hub.trim_end_matches('/'), revision, progress)
        }
        _ => Ok(name.to_owned()),
    }
}
