//! `vectors`, and `ads --variants`.

use std::collections::HashSet;

use serde_json::Value;

use crate::{FIXTURES, Folder, texts};

const ACTIONS: &str =
    "家計簿を簡単に作成できます。\n支出をグラフで確認できます。\nレシートを家族と共有できます。\n";

fn neighbours(folder: &Folder, word: &str, file: &str) -> Vec<Value> {
    let found = folder.run(&format!("vectors near {word} --vectors {file} --top 1 --format json"));
    found.exits(0).json().iter().map(|row| row["neighbours"][0]["word"].clone()).collect()
}

#[test]
fn trained_vectors_answer_alike_in_every_format() {
    let folder = Folder::new();
    folder.write("pets.txt", "庭で猫に餌をやる。\n庭で犬に餌をやる。\n".repeat(100));
    let trips = "朝から電車で遠くへ行く。\n朝からバスで遠くへ行く。\n".repeat(100);
    let train = "vectors train pets.txt - -o words.fifu --dimensions 16 --sample 0 --threads 1";
    folder.pipe(&trips, train).exits(0).says("trained on 2800 words");
    folder.run("vectors convert words.fifu -o words.bin").exits(0);
    folder.run("vectors convert words.bin -o words.vec").exits(0);
    assert!(folder.read("words.vec").lines().next().unwrap().ends_with(" 16"));
    for file in ["words.fifu", "words.bin", "words.vec"] {
        // ネコ is filed under its normal form.
        assert_eq!(neighbours(&folder, "ネコ 電車", file), ["犬", "バス"], "{file}");
    }
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_earlier_file() {
    let folder = Folder::new();
    let earlier = "2 2\n猫 1 0\n犬 1 x\n";
    folder.write("words.txt", earlier);
    folder
        .run("vectors near 猫 --vectors words.txt")
        .exits(2)
        .says("words.txt is damaged at line 3");
    folder.pipe(ACTIONS, "ads - --vectors words.txt").exits(2).says("damaged at line 3");
    folder.run("vectors convert words.txt -o words.fifu").exits(2);
    folder.pipe("猫と犬", "vectors train - -o words.txt").exits(2).says("lower the minimum count");
    folder.run("vectors train none.txt -o words.txt").exits(2).says("cannot read none.txt");
    folder.run("vectors train words.txt -o words.txt").exits(2);
    assert!(folder.read("words.txt") == earlier && !folder.has("words.fifu"));

    folder.write("words.txt", "猫 1 0\n");
    folder.run("vectors near 鳥 --vectors words.txt").exits(2).says("no vector for \"鳥\"");
}

#[test]
fn variants_of_a_rich_source_share_no_headline_and_mark_their_swaps() {
    let folder = Folder::new();
    let listing = std::fs::read_to_string(format!("{FIXTURES}/kakeibo.txt")).unwrap();
    let plain = folder.pipe(&listing, "ads - --format json").exits(0).json();
    let sets = folder.pipe(&listing, "ads - --variants 3 --format json").exits(0).json();
    assert_eq!(sets.len(), 3);
    assert_eq!(sets[0]["headlines"], plain[0]["headlines"]);
    assert_eq!(sets[0]["descriptions"], plain[0]["descriptions"]);
    let headlines: Vec<_> = sets.iter().flat_map(|set| texts(&set["headlines"])).collect();
    assert_eq!(headlines.iter().collect::<HashSet<_>>().len(), headlines.len());

    let lines = sets
        .iter()
        .flat_map(|set| ["headlines", "descriptions"].map(|role| set[role].as_array().unwrap()));
    let mut swaps = 0;
    for line in lines.flatten() {
        let text: Vec<_> = line["text"].as_str().unwrap().chars().collect();
        for swap in line["swaps"].as_array().into_iter().flatten() {
            let [start, end] = [0, 1].map(|at| swap["span"][at].as_u64().unwrap() as usize);
            assert_eq!(swap["to"], text[start..end].iter().collect::<String>());
            swaps += 1;
        }
    }
    assert!(swaps >= 3, "{swaps} swaps");
}

#[test]
fn a_swap_brings_in_a_keyword_first_and_a_banned_word_never() {
    let sets =
        Folder::new().pipe(ACTIONS, "ads - --variants 9 --keyword シェア --ban 手軽 --format json");
    let sets = sets.exits(0).json();
    assert!(texts(&sets[0]["headlines"])[0].contains("シェア"));
    assert!(
        sets.iter().flat_map(|set| texts(&set["headlines"])).all(|text| !text.contains("手軽"))
    );
    assert!(sets.last().unwrap()["notes"].to_string().contains("of the 9 sets asked for"));
}
