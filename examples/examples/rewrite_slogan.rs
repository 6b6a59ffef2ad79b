//! Rewrites slogans for a company that no model was trained on, from its web page alone.
//!
//! ```text
//! cargo xtask example rewrite_slogan [MODEL [PAGE [SLOGAN]...]]
//! ```
//!
//! `MODEL` is a pretrained model such as FacebookAI/xlm-roberta-base, or a trained one. With none,
//! a toy with random weights stands in: it knows no Japanese, so only the page's words steer.

use hikifuda::Document;
use hikifuda::io::TextReader;
use hikifuda::pplm::{Model, Runtime, write_toy_checkpoint};
use hikifuda::words::{Options, Slogan};
use hikifuda_examples::slogan::fixture;

/// One marked word, a verb that has to be inflected, two words together, and no marks at all.
const SLOGANS: [&str; 4] = [
    "いい[朝]を、あなたに。",
    "今日も[選ん]でいます。",
    "[時間]が、[人生]を変える。",
    "一日は、新聞から始まる。",
];

fn main() -> anyhow::Result<()> {
    let mut args = std::env::args().skip(1);
    let name = args.next();
    let page = args.next().map_or_else(|| fixture("bakery.html"), Into::into);
    let mut slogans: Vec<String> = args.collect();
    if slogans.is_empty() {
        slogans.extend(SLOGANS.map(String::from));
    }

    // Menus, legal notes and the like are left out of what the company is about.
    let page =
        Document::from_html(&TextReader::open(page, None)?.read_all(hikifuda::source::MAX_BYTES)?)?;
    let about: String = page.selling().flat_map(|sentence| [&sentence.text, "\n"]).collect();

    let toy = tempfile::tempdir()?;
    let folder = match name {
        Some(name) => hikifuda::locate_model(name, None, |_| ())?,
        None => {
            eprintln!("No model was named, so this is a toy. Try {}.", hikifuda::DEFAULT_MODEL);
            write_toy_checkpoint(&toy, about.lines())?;
            toy.path().to_owned()
        }
    };
    let model = Model::open(folder, Runtime::default())?;

    // The lexicon is made once for a model, and a rewriter once for a company. With a trained
    // model, `for_company` takes the place of `about`.
    let words = model.whole_words(&hikifuda::fetch_analyzer(|_| ())?)?;
    let rewriter = words.about(&about)?;
    println!("characteristic words: {}", rewriter.characteristic_words(10).join(" "));

    let mut options = Options::default();
    options.top = 3;
    for slogan in slogans {
        println!("\n{slogan}");
        for one in rewriter.rewrite(&Slogan::parse(&slogan)?, &options)? {
            println!("  {}  (fluency {:.1}, flavour {:.1})", one.text, one.fluency, one.flavour);
        }
    }
    Ok(())
}
