/// Why an ad could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no text.
    #[error("the input is empty: give the text of a store listing or a page")]
    Empty,
    /// There is text, but none of it is Japanese.
    #[error("the input holds no Japanese text: check the file and its encoding")]
    NoJapanese,
    /// The dictionary could not be fetched.
    #[cfg(feature = "fetch")]
    #[error("cannot fetch the dictionary (HIKIFUDA_DICT can name a Sudachi system.dic instead)")]
    Fetch(#[source] hikifuda_io::Error),
    /// The dictionary failed.
    #[error(transparent)]
    Dictionary(#[from] hikifuda_morph::Error),
    /// The text is past a limit.
    #[error(transparent)]
    Source(#[from] hikifuda_source::Error),
    /// A row of a sheet is unusable, or the operator's own lines break a rule.
    #[error(transparent)]
    Export(#[from] hikifuda_export::Error),
    /// The word vectors failed.
    #[error(transparent)]
    Vectors(#[from] hikifuda_synonym::Error),
}
