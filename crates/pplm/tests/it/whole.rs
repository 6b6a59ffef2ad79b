//! The default recipe and the default method.

use hikifuda_pplm::{Mask, Method, Model, Runtime, Slot, Steering, Training, WholeWords};
use hikifuda_words::{Options, Rewriter, Slogan};

use crate::{ANALYZER, F32, SLOGANS, TRAINED, assert_refused, fixture, quick, toy, training_masks};

fn texts(rewriter: &Rewriter, slogan: &str) -> Vec<String> {
    let found = rewriter.rewrite(&Slogan::parse(slogan).unwrap(), &Options::default()).unwrap();
    found.into_iter().map(|one| one.text).collect()
}

#[test]
fn the_default_recipe_learns_and_its_saved_model_serves_every_method() {
    let mut losses = Vec::new();
    let base = Model::open(toy(), F32).unwrap();
    let model =
        base.train(&SLOGANS, &[], &ANALYZER, &Training { dropout: 0.0, ..quick(12) }, |progress| {
            if let hikifuda_pplm::Progress::Epoch { loss, .. } = progress {
                losses.push(loss);
            }
        });
    assert!(losses[11] < losses[0] - 0.5, "{losses:?}");

    let (model, folder) = (model.unwrap(), tempfile::tempdir().unwrap());
    model.save(folder.path().join("model")).unwrap();
    let reopened = Model::open(folder.path().join("model"), F32).unwrap();
    let [words, again] = [&model, &reopened].map(|model| model.whole_words(&ANALYZER).unwrap());
    let slogan = "毎日に、[時間]を。";
    let sweets = texts(&words.for_company("こはく製菓").unwrap(), slogan);
    assert_eq!(sweets, texts(&again.for_company("こはく製菓").unwrap(), slogan));
    assert!(
        sweets.iter().any(|text| text.contains("おやつ") || text.contains("チョコ")),
        "{sweets:?}"
    );
    // A word that neither training nor the dictionary's everyday list had.
    assert!(
        texts(&again.about("天然酵母").unwrap(), slogan)
            .contains(&"毎日に、天然酵母を。".to_owned())
    );
    assert_refused(again.for_company("こはく製果"), "こはく製菓");

    let masks = training_masks(60);
    let steered = again.evaluate(&masks, WholeWords::for_company, 1.0, |_| ()).unwrap();
    let plain = again.evaluate(&masks, |words, _| words.unsteered(), 1.0, |_| ()).unwrap();
    assert!(steered.accuracy(10) > plain.accuracy(10), "{steered:?} {plain:?}");

    // Whatever stands in the gap, the words around it alone decide what is guessed.
    let hidden = |word: &str| {
        let slot = Slot::parse(&format!("三時になると、[{word}]約束を思い出す。")).unwrap();
        Mask { company: "こはく製菓".into(), slot }
    };
    let rewriter = again.for_company("こはく製菓").unwrap();
    let blank = hikifuda_words::Blank::new("三時になると、", "約束を思い出す。");
    let guessed: Vec<_> =
        rewriter.guess(&[blank], 1.0, 30).unwrap()[0].iter().map(|word| hidden(word)).collect();
    let ranks = again.evaluate(&guessed, WholeWords::for_company, 1.0, |_| ()).unwrap();
    assert_eq!(ranks.0, (1..=30).map(Some).collect::<Vec<_>>());

    let paper = reopened.rewrite(
        &Slot::parse(slogan).unwrap(),
        "こはく製菓",
        &Steering::new(Method::Combined),
    );
    assert_eq!(paper.unwrap().candidates.len(), 10);
}

#[test]
fn a_model_of_the_papers_recipe_rewrites_whole_words_piece_by_piece() {
    let words = TRAINED.whole_words(&ANALYZER).unwrap();
    let found =
        texts(&words.for_company("こはく製菓").unwrap(), "三時になると、[重い]約束を思い出す。");
    assert_eq!(found[0], "三時になると、甘い約束を思い出す。");
}

#[test]
#[ignore = "needs the real weights"]
fn the_pretrained_model_is_steered_by_text_alone() {
    let base = hikifuda_pieces::Hub::from_env()
        .fetch("FacebookAI/xlm-roberta-base", None, |_| ())
        .unwrap();
    let model = Model::open(base, Runtime::default()).unwrap();
    let words = model.whole_words(&ANALYZER).unwrap();
    let slogans = hikifuda_pplm::Slogan::read(fixture("slogans.tsv")).unwrap();
    let about: String = slogans
        .iter()
        .filter(|one| one.company == "まるよし醤油")
        .flat_map(|one| [&one.text, "\n"])
        .collect();
    let (slogan, expected) = ("料理は、[気持ち]で決まる。", "料理は、ご飯で決まる。".to_owned());
    assert!(texts(&words.about(&about).unwrap(), slogan)[..3].contains(&expected));
    assert!(!texts(&words.unsteered().unwrap(), slogan)[..3].contains(&expected));
}
