use serde_json::json;

use crate::{Folder, PROGRAM, finish};

#[test]
fn json_has_one_object_a_line_in_order() {
    let lines = Folder::new().run("check headlines.txt --format json").exits(1).json();
    let widths: Vec<_> = lines.iter().map(|line| line["width"].as_u64().unwrap()).collect();
    assert_eq!(widths, [30, 16, 20, 24, 21, 34]);
    assert_eq!(lines[0]["findings"], json!([]));
    assert_eq!(
        lines[1]["findings"][0],
        json!({"rule": "half-width-katakana", "level": "error", "span": [0, 4], "fix": "レシート",
               "message": "half-width katakana is not allowed: ﾚｼｰﾄ"})
    );
    assert_eq!(lines[3]["findings"][0]["level"], "warning");
}

#[test]
fn warnings_pass_and_errors_fail() {
    let folder = Folder::new();
    folder.pipe("日本一の家計簿", "check -").exits(0).says("warnings 1");
    folder.pipe("今すぐ記録！", "check -").exits(1);
    folder.pipe("今すぐ記録！", "check - --as description").exits(0);
    folder.pipe("今すぐ記録！", "check - --platform Yahoo").exits(0);
    folder.pipe("\n", "check -").exits(2).says("is empty");
    folder.run("check missing.txt").exits(2).says("cannot read missing.txt");
}

#[test]
fn the_table_points_at_the_fault() {
    let table = Folder::new().pipe("AIで★記録", "check -").out;
    assert!(table.starts_with("     1  headline       10/30  AIで★記録\n"), "{table}");
    assert_eq!(table.lines().nth(1).unwrap(), format!("{:34}^", ""));
}

#[test]
fn messages_follow_the_locale_unless_a_flag_says_otherwise() {
    let folder = Folder::new();
    let in_japan = |flags: &[&str]| {
        let mut command = folder.command(PROGRAM);
        finish(command.env("LANG", "ja_JP.UTF-8").args(["check", "-"]).args(flags), "ｱ").out
    };
    assert!(in_japan(&[]).contains("半角カタカナは使えません"));
    assert!(in_japan(&["--lang", "en"]).contains("half-width katakana is not allowed"));
}

#[test]
fn fix_writes_a_new_file_and_reports_what_is_left() {
    let folder = Folder::new();
    folder.run("check headlines.txt --fix -o fixed.txt").exits(1).says("too-long").says("fixed 2");
    assert!(folder.read("fixed.txt").contains("\nレシートを撮るだけ\n家族と共有できる\n"));
    folder.run("check headlines.txt --fix -o ./headlines.txt").exits(2).says("replace the input");
}

#[test]
fn a_rules_file_overrides_the_printed_rules() {
    let folder = Folder::new();
    folder.write(
        "rules.toml",
        folder.run("rules").exits(0).out.replace("banned = []", "banned = ['家計簿']"),
    );
    let ran = folder.pipe("毎日の家計簿", "check - --rules rules.toml").exits(1);
    assert!(ran.out.contains("banned-word"));
    folder.write("rules.toml", "[google");
    folder.pipe("本", "check - --rules rules.toml").exits(2).says("rules.toml: invalid rules");
}

#[test]
fn a_whole_ad_is_checked_together() {
    let folder = Folder::new();
    folder.write(
        "ads.csv",
        "Ad Group,Headline 1,Headline 2,Description 1,Description 2\nA,朝,朝,昼！,夜！\n",
    );
    let lines = folder.run("check ads.csv --format json --quiet").exits(1).json();
    let rules: Vec<_> = lines.iter().map(|line| &line["findings"][0]["rule"]).collect();
    assert_eq!(rules, ["duplicate", "exclamation-count", "too-few"]);
}

#[test]
fn completions_and_help_name_the_options() {
    let folder = Folder::new();
    assert!(folder.run("completions bash").exits(0).out.contains("google-pmax"));
    for command in ["--help", "ads --help", "check --help"] {
        assert!(folder.run(command).exits(0).out.contains("Examples:"));
    }
}
