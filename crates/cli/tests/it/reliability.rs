//! Kills, full disks, closed pipes and inputs past the limits.

use std::io::{BufRead, BufReader, Write};

use crate::{Folder, PROGRAM, Ran, finish, listing};

/// Runs a shell script in which `$0` is the program.
fn shell(folder: &Folder, script: &str) -> Ran {
    finish(folder.command("sh").args(["-c", script, PROGRAM]), "")
}

fn file_count(folder: &Folder) -> usize {
    std::fs::read_dir(&folder.0).unwrap().count()
}

#[test]
fn killing_a_batch_leaves_the_earlier_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("ads.jsonl", "earlier");
    let mut child = folder.command(PROGRAM).args(["ads", "-", "-o", "ads.jsonl"]).spawn().unwrap();
    // The rows never end, and the bad one's report shows that those before it have been written.
    let rows = format!("{}\n", serde_json::json!({"text": listing()})).repeat(60) + "{}\n";
    let mut stdin = child.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || while stdin.write_all(rows.as_bytes()).is_ok() {});
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().take(20);
    let is_under_way = errors.any(|line| line.unwrap().contains("row 61"));
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    feeder.join().unwrap();
    assert!(is_under_way);
    assert_eq!((&*folder.read("ads.jsonl"), file_count(&folder)), ("earlier", 3));
}

#[test]
fn a_full_disk_is_an_error_and_harms_no_earlier_file() {
    let folder = Folder::new();
    for format in ["table", "json", "csv", "html"] {
        let ads = format!("\"$0\" ads products.csv --format {format}");
        shell(&folder, &format!("{ads} >/dev/full")).exits(2).says("No space left");
        // A limit on the size of files fails a write part-way, as a disk that fills does.
        folder.write("out", "earlier");
        shell(&folder, &format!("trap '' XFSZ; ulimit -f 1; {ads} -o out"))
            .exits(2)
            .says("cannot write out");
        assert_eq!((&*folder.read("out"), file_count(&folder)), ("earlier", 3));
    }
    shell(&folder, "\"$0\" check headlines.txt >/dev/full").exits(2).says("No space left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    for arguments in [
        "ads products.csv --format json",
        "ads products.csv --format csv",
        "ads products.csv --format html",
        "check headlines.txt",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran =
            finish(folder.command(PROGRAM).args(arguments.split(' ')).stdout(writer), "").exits(0);
        assert!(!ran.err.contains("error"), "{arguments}: {}", ran.err);
    }
}

#[test]
fn oversize_input_is_refused_under_a_memory_cap() {
    let folder = Folder::new();
    let capped = |input: &str, arguments: &str| {
        shell(&folder, &format!("({input}) | (ulimit -d 200000; \"$0\" {arguments})"))
    };
    let huge_line = "head -c 210000000 /dev/zero | tr '\\0' a";
    capped("yes 家計簿", "ads -").exits(2).says("larger than the limit");
    capped("echo '<html>'; yes '<div>本' | head -n 100000", "ads -")
        .exits(2)
        .says("nested more than");
    capped(huge_line, "check -").exits(1).says("row 1: a line is longer than the limit");
    let batch =
        format!("echo '{{\"text\":\"本\"}}'; {huge_line}; echo; echo '{{\"text\":\"本\"}}'");
    let ran = capped(&batch, "ads - --format json --threads 2")
        .exits(1)
        .says("row 2: longer than the limit");
    assert_eq!(ran.json().len(), 2);
    let commas = "echo id,text; head -c 5000000 /dev/zero | tr '\\0' ,";
    capped(commas, "ads - --threads 2").exits(1).says("row 2: more than the limit");
}
