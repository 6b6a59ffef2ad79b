//! Why a text is refused.

/// Why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is longer than [`MAX_BYTES`](crate::MAX_BYTES).
    #[error(
        "the text is {bytes} bytes long and the limit is {limit}: give one listing or page at a time"
    )]
    TooLarge {
        /// The text's length.
        bytes: usize,
        /// The longest text that is read.
        limit: usize,
    },
    /// Elements are nested deeper than [`MAX_NESTING`](crate::MAX_NESTING).
    #[error(
        "HTML elements are nested more than {limit} deep at line {line}: close them, or give the page's text instead"
    )]
    TooDeep {
        /// The line of the element that passed the limit, counted from 1.
        line: usize,
        /// The deepest nesting that is read.
        limit: usize,
    },
}
