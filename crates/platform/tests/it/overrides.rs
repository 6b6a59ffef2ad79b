use hikifuda_platform::{Field, Level, Platform, Rule, Rules};

fn found(platform: Platform, toml: &str, line: &str) -> Vec<(Rule, Level)> {
    let findings = Rules::with_overrides(platform, toml).unwrap().check_line(line, Field::Headline);
    findings.iter().map(|finding| (finding.rule, finding.level)).collect()
}

#[test]
fn a_file_changes_only_what_it_names() {
    let toml = "[google]\nlevels.superlative = 'error'\nlevels.emoji = 'off'";
    assert_eq!(found(Platform::GoogleApp, toml, "日本一🎉"), [(Rule::Superlative, Level::Error)]);
    let untouched = [(Rule::Superlative, Level::Warning), (Rule::Emoji, Level::Error)];
    assert_eq!(found(Platform::Yahoo, toml, "日本一🎉"), untouched);
}

#[test]
fn banned_words_match_as_words() {
    let toml = "common.banned = ['0円', 'Pro']";
    let banned = [(Rule::BannedWord, Level::Error); 2];
    assert_eq!(found(Platform::Google, toml, "ＰＲＯ版も０円"), banned);
    assert_eq!(found(Platform::Google, toml, "Projectは月額500円か1,000円"), []);
}

#[test]
fn the_printed_rules_are_themselves_a_rules_file() {
    for platform in Platform::ALL {
        let again = Rules::with_overrides(platform, Rules::TOML).unwrap();
        assert_eq!(format!("{again:?}"), format!("{:?}", Rules::builtin(platform)));
    }
}

#[test]
fn a_mistake_in_the_file_is_named() {
    for (toml, cause) in [
        ("version = 2", "version 2"),
        ("[gogle]", "`gogle`"),
        ("[common]\nbaned = []", "baned"),
        ("google.levels.emojis = 'off'", "`emojis`"),
        ("google.levels.emoji = 'never'", "levels.emoji"),
        ("google.fields.headline.min = 16", "min <= max"),
        ("google.brackets = ['(']", "not a pair"),
        ("\n[google", "line 2"),
    ] {
        let message = Rules::with_overrides(Platform::Google, toml).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
