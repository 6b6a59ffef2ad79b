use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use hikifuda_pplm::{
    Mask, Method, Model, Precision, Progress, Result, Runtime, Slogan, Steering, Training,
};

use crate::{ANALYZER, F32, SLOGANS, TRAINED, assert_refused, fixture, quick, toy, training_masks};

fn train(runtime: Runtime, training: &Training, progress: impl FnMut(Progress)) -> Result<Model> {
    Model::open(toy(), runtime)?.train_paper(&SLOGANS, &[], &ANALYZER, training, progress)
}

fn logits(model: &Model) -> Vec<Vec<f32>> {
    model.piece_logits(&model.tokenizer().encode(&SLOGANS[0].text)).unwrap()
}

#[test]
fn training_learns_both_the_words_and_the_companies() {
    let sequences: Vec<_> = SLOGANS.iter().map(|s| TRAINED.tokenizer().encode(&s.text)).collect();
    let classified = TRAINED.classify(&sequences).unwrap();
    let own = SLOGANS.iter().zip(classified).map(|(s, p)| p[TRAINED.company(&s.company).unwrap()]);
    // Chance is one in eight.
    let mean = own.sum::<f32>() / SLOGANS.len() as f32;
    assert!(mean > 0.5, "{mean}");

    let masks = training_masks(200);
    let accuracy = |model: &Model| {
        model.evaluate(&masks, &Steering::new(Method::Mask), |_| ()).unwrap().accuracy(10)
    };
    assert!(accuracy(&TRAINED) > accuracy(&Model::open(toy(), F32).unwrap()) + 15.0);
}

#[test]
fn each_epoch_reports_its_falling_loss_and_dev_figures() {
    let dev = Mask::read(fixture("slogan-masks.tsv"), None).unwrap();
    let (mut losses, mut steps) = (Vec::new(), 0);
    let report = |progress| match progress {
        Progress::Epoch { loss, dev, .. } if dev.len() == 3 => losses.push(loss),
        Progress::Step { step, steps: 24, .. } => steps = step,
        _ => {}
    };
    let base = Model::open(toy(), F32).unwrap();
    base.train_paper(&SLOGANS, &dev, &ANALYZER, &quick(3), report).unwrap();
    assert_eq!((losses.len(), steps), (3, 24));
    assert!(losses[2] < losses[0]);
}

#[test]
fn the_seed_decides_the_model() {
    let trained = |seed| logits(&train(F32, &Training { seed, ..quick(1) }, |_| ()).unwrap());
    assert_eq!(trained(1), trained(1));
    assert_ne!(trained(1), trained(2));
}

#[test]
fn an_interrupted_run_ends_as_an_unbroken_one_does() {
    for precision in [Precision::F32, Precision::Bf16] {
        let runtime = Runtime { precision, ..F32 };
        let folder = tempfile::tempdir().unwrap();
        let state = folder.path().join("state");
        let training =
            Training { state: Some(state.clone()), state_every: Duration::ZERO, ..quick(2) };
        let interrupt = |progress| {
            if let Progress::Step { step: 11, .. } = progress {
                resume_unwind(Box::new(()));
            }
        };
        assert!(catch_unwind(AssertUnwindSafe(|| train(runtime, &training, interrupt))).is_err());

        let other = Training { seed: 9, ..training.clone() };
        assert_refused(train(runtime, &other, |_| ()), "another corpus, base model or settings");
        let mut reports = Vec::new();
        let resumed = train(runtime, &training, |progress| reports.push(progress)).unwrap();
        assert_eq!(reports[0], Progress::Resumed { step: 11, steps: 16 });
        assert_eq!(logits(&resumed), logits(&train(runtime, &quick(2), |_| ()).unwrap()));

        fs::write(&state, "not a state").unwrap();
        assert_refused(train(runtime, &training, |_| ()), "delete that file");
    }
}

#[test]
fn an_unusable_corpus_or_setting_is_refused_before_any_step() {
    let run = |slogans: &[Slogan], dev: &[Mask], training: Training| {
        let base = Model::open(toy(), F32).unwrap();
        base.train_paper(slogans, dev, &ANALYZER, &training, |step| panic!("{step:?}"))
    };
    assert_refused(run(&SLOGANS[..5], &[], quick(1)), "two companies");
    assert_refused(run(&SLOGANS[..30], &training_masks(30), quick(1)), "does not know the company");
    assert_refused(run(&SLOGANS, &[], quick(0)), "epochs");
    assert_refused(run(&SLOGANS, &[], Training { batch: 0, ..quick(1) }), "batch");
    assert_refused(run(&SLOGANS, &[], Training { rate: f64::NAN, ..quick(1) }), "learning rate");
}
