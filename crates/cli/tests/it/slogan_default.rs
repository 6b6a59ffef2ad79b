//! `hikifuda slogan` with the default recipe and method, on a toy checkpoint.

use crate::FIXTURES;
use crate::slogan::with_toy;

#[test]
fn a_page_steers_an_untrained_model() {
    let folder = with_toy();
    folder.write("page.html", "<!doctype html><nav><a href=/>地図</a></nav><p>甘いおやつで、休憩をどうぞ。おやつは毎日届きます。");
    let rewrite = "slogan rewrite 毎日に、[時間]を。 --model toy --about page.html --format json --ban 休憩 --strength 50";
    let json = folder.run(rewrite).exits(0).json();
    assert_eq!(json[0]["characteristic"][0], "おやつ");
    let candidates = json[0]["candidates"].as_array().unwrap();
    assert!(candidates.iter().any(|one| one["text"] == "毎日に、おやつを。"));
    assert!(candidates.iter().all(|one| one["word"] != "休憩" && one["flavour"].is_number()));

    let refused = |rest: &str| folder.run(&format!("slogan rewrite --model toy {rest}")).exits(2);
    refused("[朝]だ").says("--about FILE");
    refused("[朝だ --about page.html").says("brackets");
    refused("absent.txt --about page.html").says("no file absent.txt");
    refused("[朝]だ --about page.html --strength 101").says("from 0 to 100");
    refused("[朝]だ --about page.html --method mask").says("leave out --method");
}

#[test]
fn the_default_recipe_serves_a_file_of_slogans_and_is_measured() {
    let folder = with_toy();
    folder.run("slogan train slogans.tsv --base toy --epochs 1 --batch 44 -o model").exits(0);

    folder.write("lines.txt", "荷物が届く朝。\r\n\r\n閉じ[ない\r\n明日の[天気]。\r\n");
    let rewrite = "--model model --company こはく製菓 --top 6 --format json";
    let json =
        folder.run(&format!("slogan rewrite lines.txt {rewrite}")).exits(1).says("row 3").json();
    let candidates = json[0]["candidates"].as_array().unwrap();
    for original in ["荷物が届く朝。", "明日の天気。"] {
        assert!(candidates.iter().any(|one| one["original"] == original));
    }
    folder.write("table.csv", "id,text\n1,荷物が届く朝。\n2,明日の[天気]。\n");
    assert_eq!(folder.run(&format!("slogan rewrite table.csv {rewrite}")).exits(0).json(), json);

    folder.write("page.html", std::fs::read(format!("{FIXTURES}/bakery.html")).unwrap());
    let table = folder.run("slogan rewrite いい[朝]を。 --model model --about page.html").exits(0);
    assert!(table.out.contains("fluency") && table.out.contains("パン"), "{}", table.out);

    let eval = "slogan eval slogan-masks.tsv --model model --method unsteered --method default --format json";
    for steering in ["", " --about slogans.tsv"] {
        let rows = folder.run(&format!("{eval}{steering}")).exits(0).json();
        assert!(rows[1]["acc10"].as_f64() > rows[0]["acc10"].as_f64(), "{rows:?}");
    }
}
