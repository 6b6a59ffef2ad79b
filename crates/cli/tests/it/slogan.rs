//! `hikifuda slogan` with the paper's recipe and methods, on a toy checkpoint.

use std::io::{BufRead, BufReader};

use hikifuda::pplm::write_toy_checkpoint;

use crate::{FIXTURES, Folder, PROGRAM};

const TRAIN: &str = "slogan train slogans.tsv --recipe paper --base toy --batch 44 -o model";
const REWRITE: &str = "slogan rewrite 想いは一番[重い]。 --model model --company こはく製菓";

pub fn with_toy() -> Folder {
    let folder = Folder::new();
    for name in ["slogans.tsv", "slogan-masks.tsv"] {
        folder.write(name, std::fs::read(format!("{FIXTURES}/{name}")).unwrap());
    }
    write_toy_checkpoint(folder.0.path().join("toy"), folder.read("slogans.tsv").lines()).unwrap();
    folder
}

fn trained() -> Folder {
    let folder = with_toy();
    let train = format!("{TRAIN} --epochs 2 --dev slogan-masks.tsv");
    folder.run(&train).exits(0).says("dev company Acc@1").says("176 slogans of 8 companies");
    folder
}

#[test]
fn a_trained_model_rewrites_and_is_measured_by_each_method() {
    let folder = trained();
    std::fs::remove_dir_all(folder.0.path().join("toy")).unwrap();
    for (method, classifies) in
        [("mask", false), ("exhaustive", true), ("tuned", false), ("combined", true)]
    {
        let json = folder
            .run(&format!("{REWRITE} --method {method} --top 4 --format json"))
            .exits(0)
            .json();
        let candidates = json[0]["candidates"].as_array().unwrap();
        assert_eq!((candidates.len(), json[0]["scored"] != 0), (4, classifies));
        let word = candidates[0]["word"].as_str().unwrap();
        assert_eq!(candidates[0]["text"], format!("想いは一番{word}。"));
        assert!(candidates[0]["score"].as_f64() >= candidates[3]["score"].as_f64());
    }
    assert!(
        folder.run(&format!("{REWRITE} --method combined")).exits(0).out.contains("p(company)")
    );

    let eval = "slogan eval slogan-masks.tsv --model model --method mask --method combined --steps 0 --limit 6";
    let rows = folder.run(&format!("{eval} --format json")).exits(0).json();
    for (row, method) in rows.iter().zip(["mask", "combined"]) {
        assert_eq!((row["method"].as_str(), row["items"].as_u64()), (Some(method), Some(6)));
        for field in ["acc1", "acc5", "acc10", "acc30", "seconds"] {
            assert!(row[field].is_number());
        }
    }
    assert_eq!(rows[1]["gain"]["over"], "mask");
    assert!(folder.run(eval).exits(0).out.contains("combined over mask"));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = trained();
    let rewrite =
        |rest: &str| folder.run(&format!("slogan rewrite --method combined {rest}")).exits(2);
    rewrite("[朝]だ --model model --company こはく製薬").says("nearest names are こはく製菓");
    rewrite("朝だ --model model --company こはく製菓").says("no marked word");
    rewrite("[a]b --model model --company こはく製菓").says("no Japanese");
    rewrite("[朝]だ --model absent --company こはく製菓").says("no model at absent");
    rewrite("[朝]だ --model toy --company こはく製菓").says("train one");
    rewrite("[朝]だ --model model --company こはく製菓 --device cuda:99").says("not available");
    rewrite(&format!("[朝]{} --model model --company こはく製菓", "だ".repeat(9999)))
        .says("limit is 200");

    folder.write("empty.tsv", "");
    folder.run("slogan train empty.tsv --base toy -o other").exits(2).says("empty");
    folder.run("slogan eval empty.tsv --model model").exits(2).says("empty");
    folder.run("slogan train slogans.tsv --base toy -o .").exits(2);
    assert!(folder.has("slogans.tsv") && !folder.has("other"));
    folder.write("model/weights.safetensors", "cut");
    rewrite("[朝]だ --model model --company こはく製菓").says("damaged");
}

#[test]
fn a_killed_run_harms_no_earlier_model_and_resumes() {
    let folder = trained();
    let manifest = |folder: &Folder| folder.read("model/hikifuda-model.json");
    let earlier = manifest(&folder);
    let train = format!("{TRAIN} --epochs 30");
    let mut command = folder.command(PROGRAM);
    let mut child = command.args(train.split(' ')).args(["--save-every", "0"]).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let is_under_way = notes.any(|line| line.unwrap().starts_with("epoch 1:"));
    child.kill().unwrap();
    assert!(is_under_way && !child.wait().unwrap().success());
    assert_eq!(manifest(&folder), earlier);
    folder.run(&format!("{REWRITE} --method mask")).exits(0);

    folder.run(&train).exits(0).says("resuming at step");
    assert!(!folder.has("model.resume") && !folder.has("model.resume.part"));
    // The manifest holds the weights' checksum.
    let unbroken = with_toy();
    unbroken.run(&train).exits(0);
    assert_eq!(manifest(&folder), manifest(&unbroken));
    assert_ne!(manifest(&folder), earlier);
}

/// A limit on the size of files fails a write part-way, as a disk that fills does.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_harms_no_earlier_model() {
    let folder = trained();
    let files = || std::fs::read_dir(&folder.0).unwrap().count();
    let before = files();
    for more in ["", "--save-every 0"] {
        let script = format!("trap '' XFSZ; ulimit -f 64; \"$0\" {TRAIN} --epochs 1 {more}");
        crate::finish(folder.command("sh").args(["-c", &script, PROGRAM]), "")
            .exits(2)
            .says("too large");
        assert_eq!(files(), before);
    }
    folder.run(&format!("{REWRITE} --method mask")).exits(0);
}
