//! Fetches with the real pip from an index that the test serves on loopback.
//!
//! pip takes its index from the environment, so each fetch runs in a child process: this program, as `child`.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Lines, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Condvar, Mutex};

use hikifuda_io::{Wheel, fetch_wheels};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

const NAMES: [&str; 2] = ["first", "second"];

fn content(name: &str) -> Vec<u8> {
    name.bytes().cycle().take(1_000_000).collect()
}

fn wheel(name: &str) -> Vec<u8> {
    let metadata = format!("Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in [
        ("data/deep/words".to_owned(), &content(name)[..]),
        ("unwanted".to_owned(), b""),
        (format!("{name}-1.0.dist-info/METADATA"), metadata.as_bytes()),
        (
            format!("{name}-1.0.dist-info/WHEEL"),
            b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        ),
    ] {
        let stored = SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored)
            .last_modified_time(zip::DateTime::default());
        zip.start_file(path, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Fetches both wheels into the folder that the parent names, printing each step. Alone, it has nothing to do.
#[test]
#[ignore = "the other tests run it as their child process"]
fn child() {
    let Some(folder) = std::env::var_os("FETCH_INTO") else { return };
    let hashes = NAMES.map(|name| {
        Sha256::digest(wheel(name)).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    });
    let files = [[("data/", "first/")], [("data/deep/words", "second.txt")]];
    let wheels = [0, 1].map(|index| Wheel {
        name: NAMES[index],
        version: "1.0",
        platform: "any",
        sha256: &hashes[index],
        bytes: 1_000_000,
        files: &files[index],
    });
    match fetch_wheels(Path::new(&folder), &wheels, |step| println!("{step:?}")) {
        Ok(()) => println!("fetched"),
        Err(error) => println!("failed: {error}"),
    }
}

#[derive(Default)]
struct State {
    /// The wheels asked for, in order.
    requests: Vec<&'static str>,
    /// Whether the second wheel stops halfway.
    stalls: bool,
    /// Whether the second wheel has a wrong byte.
    damaged: bool,
    /// Whether the index has no packages.
    empty: bool,
}

struct Index {
    port: u16,
    state: Arc<(Mutex<State>, Condvar)>,
    cache: tempfile::TempDir,
}

impl Index {
    fn start(state: State) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, state) =
            (listener.local_addr().unwrap().port(), Arc::new((Mutex::new(state), Condvar::new())));
        let shared = state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                std::thread::spawn(move || serve(stream, &state));
            }
        });
        Self { port, state, cache: tempfile::tempdir().unwrap() }
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.0.lock().unwrap());
        self.state.1.notify_all();
    }

    fn requests(&self) -> Vec<&'static str> {
        self.state.0.lock().unwrap().requests.clone()
    }

    fn command(&self) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PIP_"))
        {
            command.env_remove(name);
        }
        command
            .args(["--exact", "child", "--ignored", "--nocapture"])
            .env("FETCH_INTO", self.cache.path().join("words-1.0"))
            .env("PIP_CONFIG_FILE", if cfg!(windows) { "nul" } else { "/dev/null" })
            .env("PIP_INDEX_URL", format!("http://127.0.0.1:{}/", self.port))
            .env("no_proxy", "127.0.0.1")
            .stdout(Stdio::piped());
        command
    }

    fn fetch(&self) -> Fetch {
        Fetch::start(&mut self.command())
    }

    /// The names in the cache, sorted.
    fn cached(&self) -> Vec<String> {
        let entries = fs::read_dir(self.cache.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn assert_fetched(&self) {
        let folder = self.cache.path().join("words-1.0");
        assert!(fs::read(folder.join("first/deep/words")).unwrap() == content("first"));
        assert!(fs::read(folder.join("second.txt")).unwrap() == content("second"));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
        assert_eq!(self.cached(), ["words-1.0", "words-1.0.lock"]);
    }
}

fn serve(mut stream: TcpStream, (state, changed): &(Mutex<State>, Condvar)) -> std::io::Result<()> {
    let head: Vec<_> = BufReader::new(&stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let name = NAMES.into_iter().find(|name| head[0].contains(name)).unwrap();
    let is_wheel = head[0].contains(".whl");
    let mut body = if is_wheel {
        wheel(name)
    } else {
        format!("<a href='{name}-1.0-py3-none-any.whl'>w</a>").into_bytes()
    };
    {
        let mut state = state.lock().unwrap();
        state.requests.extend(is_wheel.then_some(name));
        if state.empty {
            body.clear();
        } else if is_wheel && name == "second" && state.damaged {
            body[1000] ^= 1;
        }
    }
    write!(
        stream,
        "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n",
        body.len()
    )?;
    let (half, rest) = body.split_at(body.len() / 2);
    stream.write_all(half)?;
    drop(
        changed.wait_while(state.lock().unwrap(), |state| {
            state.stalls && is_wheel && name == "second"
        }),
    );
    stream.write_all(rest)
}

struct Fetch {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Fetch {
    fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Reads until a line passes a test.
    fn wait_for(&mut self, test: impl Fn(&str) -> bool) {
        assert!(
            self.lines.by_ref().map_while(Result::ok).any(|line| test(&line)),
            "the child ended first"
        );
    }

    /// Waits until the progress shows part of the second wheel.
    fn wait_for_stall(&mut self) {
        let done = |line: &str| line.split("done: ").nth(1)?.split(',').next()?.parse::<u64>().ok();
        self.wait_for(|line| done(line).is_some_and(|done| done > 1_000_000 && done < 2_000_000));
    }

    fn finish(mut self) -> String {
        let output: Vec<_> = self.lines.map_while(Result::ok).collect();
        assert!(self.child.wait().unwrap().success());
        output.join("\n")
    }
}

#[test]
fn a_second_process_waits_and_downloads_nothing() {
    let index = Index::start(State { stalls: true, ..State::default() });
    let mut first = index.fetch();
    first.wait_for_stall();
    let mut second = index.fetch();
    second.wait_for(|line| line.ends_with("Waiting"));
    index.change(|state| state.stalls = false);
    assert!(first.finish().contains("fetched"));
    assert!(second.finish().contains("fetched"));
    assert!(!index.fetch().finish().contains("Downloading"));
    assert_eq!(index.requests(), NAMES);
    index.assert_fetched();
}

#[test]
fn a_killed_download_leaves_no_folder_and_the_next_keeps_what_had_arrived() {
    let index = Index::start(State { stalls: true, ..State::default() });
    let mut killed = index.fetch();
    killed.wait_for_stall();
    killed.child.kill().unwrap();
    killed.child.wait().unwrap();
    assert_eq!(index.cached(), ["words-1.0.lock", "words-1.0.part"]);

    // The killed process's pip is still connected while the next one starts.
    let mut next = index.fetch();
    next.wait_for_stall();
    index.change(|state| state.stalls = false);
    assert!(next.finish().contains("fetched"));
    assert_eq!(index.requests(), ["first", "second", "second"]);
    index.assert_fetched();
}

#[test]
fn what_a_kill_while_unpacking_leaves_is_cleared_away() {
    let index = Index::start(State::default());
    let work = index.cache.path().join("words-1.0.part");
    fs::create_dir_all(work.join("files")).unwrap();
    fs::write(work.join("files/second.txt"), "half").unwrap();
    fs::write(work.join("first.whl"), wheel("first")).unwrap();
    fs::write(work.join("second.whl"), &wheel("second")[..5000]).unwrap();
    // The user has also deleted a file of an earlier fetch.
    fs::create_dir_all(index.cache.path().join("words-1.0/first")).unwrap();
    assert!(index.fetch().finish().contains("fetched"));
    assert_eq!(index.requests(), ["second"]);
    index.assert_fetched();
}

#[test]
fn a_wheel_that_differs_from_its_pin_is_refused() {
    let index = Index::start(State { damaged: true, ..State::default() });
    let output = index.fetch().finish();
    assert!(output.contains("failed: the download of second is not the pinned file"), "{output}");
    assert_eq!(index.cached(), ["words-1.0.lock", "words-1.0.part"]);
}

#[test]
fn a_failing_or_missing_pip_is_named() {
    let index = Index::start(State { empty: true, ..State::default() });
    let output = index.fetch().finish();
    assert!(
        output.contains("pip could not download first==1.0") && output.contains("No matching"),
        "{output}"
    );
    let output = Fetch::start(index.command().env("PATH", index.cache.path())).finish();
    assert!(output.contains("pip was not found"), "{output}");
}
