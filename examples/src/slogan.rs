//! The first step of each slogan example: a trained model.

use std::path::{Path, PathBuf};

use hikifuda::pplm::{Model, Progress, Runtime, Slogan, Training, write_toy_checkpoint};

/// A file of the project's `fixtures` folder.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(name)
}

/// A model that knows the companies of `corpus`.
///
/// `name` is a trained model's folder, which is used as it is, or a pretrained model, which is
/// first trained by the paper's recipe. With none, a toy with random weights is trained in a few
/// seconds: it shows the steps, and its figures mean nothing.
///
/// # Errors
///
/// The corpus or the model is unusable, or a download fails.
pub fn trained_model(corpus: &Path, name: Option<&str>) -> anyhow::Result<Model> {
    let slogans = Slogan::read(corpus)?;
    let texts = || slogans.iter().map(|slogan| slogan.text.as_str());
    let mut training = Training::paper(slogans.len());
    let toy = tempfile::tempdir()?;
    let folder = if let Some(name) = name {
        hikifuda::locate_model(name, None, |_| ())?
    } else {
        eprintln!("No model was named, so this is a toy. Try {}.", hikifuda::DEFAULT_MODEL);
        write_toy_checkpoint(&toy, texts())?;
        training = Training { rate: 5e-3, new_rate: 5e-3, ..training };
        toy.path().to_owned()
    };

    // A checkpoint keeps the pieces that Japanese needs, and those of these texts.
    let model = Model::open_for(folder, texts(), Runtime::default())?;
    if !model.companies().is_empty() {
        return Ok(model);
    }
    // The dictionary finds the nouns, verbs and adjectives to mask.
    let analyzer = hikifuda::fetch_analyzer(|_| ())?;
    Ok(model.train_paper(&slogans, &[], &analyzer, &training, |progress| {
        if let Progress::Epoch { epoch, loss, .. } = progress {
            eprintln!("epoch {epoch} of {}: loss {loss:.2}", training.epochs);
        }
    })?)
}
