//! The program, run as its users run it.

mod ads;
#[cfg(unix)]
mod browser;
mod check;
#[cfg(unix)]
mod chromium;
mod paper;
#[cfg(target_os = "linux")]
mod reliability;
#[cfg(feature = "slogan")]
mod slogan;
#[cfg(feature = "slogan")]
mod slogan_default;
mod vectors;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hikifuda");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

/// How a run ended.
#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.err);
        self
    }

    #[track_caller]
    fn says(self, part: &str) -> Self {
        assert!(self.err.contains(part), "no `{part}` in: {}", self.err);
        self
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A scratch folder to run in, which holds the fixtures `products.csv` and `headlines.txt`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for name in ["products.csv", "headlines.txt"] {
            folder.write(name, std::fs::read(format!("{FIXTURES}/{name}")).unwrap());
        }
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("LANG", "C");
        command.env_remove("LANGUAGE").env_remove("LC_ALL").env_remove("LC_MESSAGES");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the program with the words of `arguments`.
    fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Ran {
        finish(self.command(PROGRAM).args(arguments.split(' ')), input)
    }
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // The program may refuse its arguments before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// The first product's listing.
fn listing() -> String {
    let sheet = hikifuda_io::TextReader::open(format!("{FIXTURES}/products.csv"), None).unwrap();
    hikifuda_export::Products::new(sheet).unwrap().next().unwrap().unwrap().text
}

/// The `text` of each object of a list.
fn texts(lines: &Value) -> Vec<&str> {
    lines.as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect()
}
