use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use hikifuda_pieces::{Error, Hub, Tokenizer};
use serde_json::json;
use sha2::Digest;
use tempfile::TempDir;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const WEIGHTS: &str = "model.safetensors";

/// What the stand-in serves, how it misbehaves, and what it was asked.
#[derive(Default)]
struct Site {
    files: Vec<(&'static str, Vec<u8>)>,
    /// The weights are never sent past this byte.
    cut_at: Option<usize>,
    corrupt: bool,
    ignore_ranges: bool,
    /// Each request's path and first byte.
    requests: Vec<(String, usize)>,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn weights() -> Vec<u8> {
    (0..200_000u32).map(|n| (n % 251) as u8).collect()
}

impl Site {
    fn answer(&mut self, mut stream: TcpStream) {
        let head: Vec<String> = BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        let path = head[0].split(' ').nth(1).unwrap();
        let range = |line: &String| {
            line.to_lowercase().strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok()
        };
        let from = head.iter().find_map(range).filter(|_| !self.ignore_ranges).unwrap_or(0);
        self.requests.push((path.to_owned(), from));
        let (status, mut body) = self
            .content(path)
            .map_or((404, Vec::new()), |body| (if from > 0 { 206 } else { 200 }, body));
        let length = body.len() - from;
        if path.ends_with(WEIGHTS) {
            body[100] ^= u8::from(self.corrupt);
            body.truncate(self.cut_at.unwrap_or(usize::MAX));
        }
        write!(
            stream,
            "HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.write_all(&body[from..]).unwrap();
    }

    fn content(&self, path: &str) -> Option<Vec<u8>> {
        let entry = |(name, bytes): &(&str, Vec<u8>)| {
            let git = sha1::Sha1::new_with_prefix(format!("blob {}\0", bytes.len()))
                .chain_update(bytes)
                .finalize();
            let large =
                (*name == WEIGHTS).then(|| json!({"oid": hex(&sha2::Sha256::digest(bytes))}));
            json!({"path": name, "size": bytes.len(), "oid": hex(&git), "lfs": large})
        };
        match path.strip_prefix("/api/models/shop/model/") {
            Some("revision/main" | "revision/refs%2Fpr%2F1") => {
                Some(json!({"sha": COMMIT}).to_string().into())
            }
            Some(rest) if rest.starts_with("tree/") => {
                Some(json!(self.files.iter().map(entry).collect::<Vec<_>>()).to_string().into())
            }
            _ => self
                .files
                .iter()
                .find(|(name, _)| path.ends_with(name))
                .map(|(_, bytes)| bytes.clone()),
        }
    }

    fn weight_requests(&self) -> Vec<usize> {
        self.requests
            .iter()
            .filter(|(path, _)| path.ends_with(WEIGHTS))
            .map(|&(_, from)| from)
            .collect()
    }
}

fn serve() -> (Hub, Arc<Mutex<Site>>, TempDir) {
    let files = vec![
        ("config.json", br#"{"model_type": "bert"}"#.to_vec()),
        ("vocab.txt", b"[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n".to_vec()),
        (WEIGHTS, weights()),
    ];
    let site = Arc::new(Mutex::new(Site { files, ..Site::default() }));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let cache = tempfile::tempdir().unwrap();
    let hub = Hub::new(format!("http://{}", listener.local_addr().unwrap()), cache.path());
    let shared = Arc::clone(&site);
    thread::spawn(move || {
        listener.incoming().for_each(|stream| shared.lock().unwrap().answer(stream.unwrap()))
    });
    (hub, site, cache)
}

#[test]
fn a_checkpoint_is_downloaded_once_into_the_standard_layout() {
    let (mut hub, site, cache) = serve();
    let mut last = (0, 0);
    let folder =
        hub.fetch("shop/model", Some("refs/pr/1"), |at| last = (at.done, at.total)).unwrap();
    assert_eq!(last, (200_000, 200_000));
    let repository = cache.path().join("models--shop--model");
    assert_eq!(folder, repository.join("snapshots").join(COMMIT));
    assert_eq!(fs::read_to_string(repository.join("refs/refs/pr/1")).unwrap(), COMMIT);
    assert_eq!(Tokenizer::open(&folder).unwrap().size(), 5);

    site.lock().unwrap().requests.clear();
    hub.offline = true;
    for revision in ["refs/pr/1", COMMIT] {
        assert_eq!(hub.fetch("shop/model", Some(revision), |_| ()).unwrap(), folder);
    }
    assert!(matches!(hub.fetch("shop/model", None, |_| ()), Err(Error::Offline(_))));
    assert!(site.lock().unwrap().requests.is_empty());
}

#[test]
fn an_interrupted_download_resumes_or_starts_again() {
    for (ignore_ranges, from) in [(false, 70_000), (true, 0)] {
        let (hub, site, _cache) = serve();
        site.lock().unwrap().cut_at = Some(70_000);
        assert!(matches!(hub.fetch("shop/model", None, |_| ()), Err(Error::Download { .. })));
        let files = std::mem::take(&mut site.lock().unwrap().files);
        *site.lock().unwrap() = Site { files, ignore_ranges, ..Site::default() };
        let folder = hub.fetch("shop/model", None, |_| ()).unwrap();
        assert_eq!(fs::read(folder.join(WEIGHTS)).unwrap(), weights());
        assert_eq!(site.lock().unwrap().weight_requests(), [from]);
    }
}

#[test]
fn a_file_that_fails_its_hash_is_never_kept() {
    let (hub, site, _cache) = serve();
    site.lock().unwrap().corrupt = true;
    let error = hub.fetch("shop/model", None, |_| ()).unwrap_err();
    assert!(std::error::Error::source(&error).unwrap().to_string().contains("hash"));
    site.lock().unwrap().corrupt = false;
    assert_eq!(
        fs::read(hub.fetch("shop/model", None, |_| ()).unwrap().join(WEIGHTS)).unwrap(),
        weights()
    );
}

#[test]
fn simultaneous_fetches_share_one_download() {
    let (hub, site, _cache) = serve();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(
                    fs::read(hub.fetch("shop/model", None, |_| ()).unwrap().join(WEIGHTS)).unwrap(),
                    weights()
                )
            });
        }
    });
    assert_eq!(site.lock().unwrap().weight_requests(), [0]);
}

#[test]
fn an_unusable_checkpoint_is_refused_before_its_weights_are_fetched() {
    let (hub, site, _cache) = serve();
    let message = |name| hub.fetch(name, None, |_| ()).unwrap_err().to_string();
    assert!(message("shop/other").contains("HTTP 404"));
    assert!(message("../model").contains("neither a folder nor a name"));
    site.lock().unwrap().files[2].0 = "pytorch_model.bin";
    assert!(message("shop/model").contains("--revision refs/pr/1"));

    let (hub, site, _cache) = serve();
    site.lock().unwrap().files[0].1 = br#"{"model_type": "t5"}"#.to_vec();
    assert!(matches!(hub.fetch("shop/model", None, |_| ()), Err(Error::Architecture(_))));
    assert!(site.lock().unwrap().weight_requests().is_empty());
}
