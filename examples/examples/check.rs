//! Checks hand-written lines, fixes what is safe to fix, and then checks a whole ad.
//!
//!     cargo run -p hikifuda-examples --example check

use hikifuda::platform::{Field, Language, Platform, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The checker needs no dictionary. A rules file changes only the keys that it names.
    let rules = Rules::with_overrides(Platform::Google, "common.banned = ['激安']")?;

    for line in include_str!("../../fixtures/headlines.txt").lines() {
        println!("{:>3}  {line}", rules.width(line));
        for finding in rules.check_line(line, Field::Headline) {
            println!("     {}: {}", finding.level.name(), finding.message(Language::English));
        }
        // Fixes touch symbols and spacing. A claim or a long line is left for a person.
        let fixed = rules.fix(line, Field::Headline);
        if fixed != line {
            println!("     fixed: {fixed}");
        }
    }

    // Lines that pass alone can fail together: Google takes one exclamation mark an ad.
    let ad = [
        (Field::Headline, "家計簿アプリ ためマル"),
        (Field::Headline, "レシートを撮るだけ"),
        (Field::Description, "撮るだけで家計簿が完成！"),
        (Field::Description, "今すぐ始めましょう！"),
    ];
    println!("\nThe whole ad:");
    for finding in rules.check_ad(ad).errors() {
        println!("     {}: {}", finding.rule, finding.message(Language::Japanese));
    }
    Ok(())
}
