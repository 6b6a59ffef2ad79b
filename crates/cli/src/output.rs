//! Where results and notes go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use hikifuda_io::AtomicFile;

/// Prints a line to standard error, above any progress bar. Unlike `eprintln!`, it never panics.
macro_rules! note {
    ($($format:tt)*) => {
        $crate::progress::print_above(&format!($($format)*))
    };
}
pub(crate) use note;

/// The `--format` of a command that prints a table or JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns, for reading
    #[default]
    Table,
    /// One JSON object a line
    Json,
}

/// Buffered standard output, or a file that appears only on [`finish`](Self::finish).
pub enum Output {
    Stdout(BufWriter<io::Stdout>),
    File(AtomicFile, PathBuf),
}

impl Output {
    pub fn stdout() -> Self {
        Self::Stdout(BufWriter::with_capacity(64 << 10, io::stdout()))
    }

    /// The file that `-o` names, which may not be one of `inputs`. `None` or `-` is standard output.
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> anyhow::Result<Self> {
        Ok(match path.filter(|path| *path != Path::new("-")) {
            Some(path) => Self::File(AtomicFile::create(path, inputs)?, path.to_owned()),
            None => Self::stdout(),
        })
    }

    /// Writes `value` as one line of JSON.
    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Flushes, and puts a file in place. Dropping a file instead leaves any earlier one as it was.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if let Self::File(file, _) = self {
            file.commit()?;
        }
        Ok(())
    }

    fn name_in(&self, error: io::Error) -> io::Error {
        let name = match self {
            Self::Stdout(_) => "standard output".into(),
            Self::File(_, path) => path.to_string_lossy(),
        };
        io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::File(file, _) => file.write(bytes),
        };
        written.map_err(|error| self.name_in(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match self {
            Self::Stdout(stdout) => stdout.flush(),
            Self::File(file, _) => file.flush(),
        };
        flushed.map_err(|error| self.name_in(error))
    }
}

/// Whether the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    // A broken download is not a closed pipe, so the error's causes are not searched.
    let write_error = match error.downcast_ref() {
        Some(hikifuda_export::Error::Write(error)) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    write_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
