use hikifuda_pplm::{DEEPEST_RANK, Method, Model, Rewrite, Slot, Steering};
use proptest::prelude::*;
use tch::Tensor;

use crate::reference::{Reference, tensor_of};
use crate::{F32, TRAINED, assert_refused, cases, toy, training_masks};

fn words(rewrite: &Rewrite) -> Vec<&str> {
    rewrite.candidates.iter().map(|candidate| candidate.word.as_str()).collect()
}

fn slot() -> Slot {
    Slot::parse("今日も、[家族]と。").unwrap()
}

#[test]
fn the_early_stop_returns_the_full_scans_top_in_fewer_passes() {
    let masks = training_masks(200);
    proptest!(cases(16), |(mask in 0..200usize, company in 0..8usize, top in 1..20usize, steps in 0..2usize)| {
        let (slot, company) = (&masks[mask].slot, &TRAINED.companies()[company]);
        let early = Steering { top, steps, ..Steering::new(Method::Combined) };
        let full = Steering { full_scan: true, ..early.clone() };
        let [early, full] = [early, full].map(|s| TRAINED.rewrite(slot, company, &s).unwrap());
        prop_assert_eq!(words(&early), words(&full));
        prop_assert_eq!(full.scored, TRAINED.tokenizer().japanese_pieces().len());
        prop_assert!(early.scored <= full.scored);
    });
    let own = Steering { top: 3, steps: 0, ..Steering::new(Method::Combined) };
    let passes =
        masks[..20].iter().map(|m| TRAINED.rewrite(&m.slot, &m.company, &own).unwrap().scored);
    assert!(passes.sum::<usize>() / 20 < TRAINED.tokenizer().japanese_pieces().len() / 4);
}

#[test]
fn combined_multiplies_the_other_two_methods_scores() {
    let all = |method| {
        let steering = Steering { top: 9999, full_scan: true, ..Steering::new(method) };
        TRAINED.rewrite(&slot(), "みなも鉄道", &steering).unwrap().candidates
    };
    let (tuned, exhaustive) = (all(Method::Tuned), all(Method::Exhaustive));
    let combined = all(Method::Combined);
    assert!(combined.is_sorted_by(|a, b| a.score >= b.score));
    for candidate in combined {
        let [a, b] = [&tuned, &exhaustive]
            .map(|other| other.iter().find(|c| c.word == candidate.word).unwrap().score);
        assert!((candidate.score / (a * b) - 1.0).abs() < 1e-3);
        assert_eq!(candidate.text, slot().fill(&candidate.word));
    }
}

/// Tuning keeps its steps as thin factors. Here they are taken on a copy of the weights.
#[test]
fn tuning_equals_gradient_descent_on_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    TRAINED.save(&folder).unwrap();
    let reference = Reference::read(&folder.path().join("weights.safetensors"));
    let tokenizer = TRAINED.tokenizer();
    let (before, after) = tokenizer.encode_around(slot().before(), slot().after());
    let gap = before.len();
    let ids = [before, vec![tokenizer.specials().mask], after].concat();
    let unmasked: Vec<u32> = (1..ids.len() as u32 - 1).filter(|&at| at != gap as u32).collect();
    let targets = tensor_of(&ids).index_select(0, &tensor_of(&unmasked));
    let company = tensor_of(&[TRAINED.company("みなも鉄道").unwrap() as u32]);

    let linear = reference.0.iter().filter(|(n, _)| n.starts_with("layer.") && !n.contains("norm"));
    let weights: Vec<_> = linear.map(|(_, weight)| weight.set_requires_grad(true)).collect();
    for _ in 0..3 {
        let states = reference.states(&ids);
        let kept = reference.word_logits(&states.index_select(0, &tensor_of(&unmasked)));
        let loss = reference.company_logits(&states).cross_entropy_for_logits(&company)
            + kept.cross_entropy_for_logits(&targets) * 0.5;
        let gradients = Tensor::run_backward(&[loss], &weights, false, false);
        let norm =
            gradients.iter().map(|g| g.square().sum(None).double_value(&[])).sum::<f64>().sqrt();
        for (weight, gradient) in weights.iter().zip(gradients) {
            let _ = weight.detach().subtract_(&(gradient * (0.2 / norm)));
        }
    }
    let expected = reference.word_logits(&reference.states(&ids)).get(gap as i64).softmax(0, None);

    let steering =
        Steering { steps: 3, step_size: 0.2, memory: 0.5, ..Steering::new(Method::Tuned) };
    let tuned = TRAINED.rewrite(&slot(), "みなも鉄道", &steering).unwrap();
    for candidate in &tuned.candidates {
        let expected = expected.double_value(&[tokenizer.id(&candidate.word).unwrap().into()]);
        assert!((candidate.score / expected - 1.0).abs() < 1e-3, "{candidate:?} {expected}");
    }
    let plain = TRAINED.rewrite(&slot(), "みなも鉄道", &Steering::new(Method::Mask)).unwrap();
    assert_ne!(words(&tuned), words(&plain));
}

#[test]
fn threads_share_a_model_and_tuning_leaves_it_unchanged() {
    fn is_shareable<T: Send + Sync>(_: &T) {}
    is_shareable::<Model>(&TRAINED);
    let run = |method| TRAINED.rewrite(&slot(), "こはく製菓", &Steering::new(method)).unwrap();
    let alone = Method::ALL.map(run);
    let together = std::thread::scope(|scope| {
        Method::ALL.map(|method| scope.spawn(move || run(method))).map(|t| t.join().unwrap())
    });
    assert_eq!(alone, together);
    assert_eq!(alone[0], run(Method::Mask));
}

#[test]
fn evaluation_ranks_each_word_as_rewriting_does() {
    let masks = training_masks(70);
    for method in Method::ALL {
        let steering = Steering { top: DEEPEST_RANK, steps: 1, ..Steering::new(method) };
        let masks = if method == Method::Exhaustive { &masks[..15] } else { &masks };
        let expected = masks.iter().map(|mask| {
            let rewrite = TRAINED.rewrite(&mask.slot, &mask.company, &steering).unwrap();
            words(&rewrite).iter().position(|&word| word == mask.slot.word()).map(|at| at + 1)
        });
        let ranks = TRAINED.evaluate(masks, &steering, |_| ()).unwrap();
        assert_eq!(ranks.0, expected.collect::<Vec<_>>(), "{method}");
        assert!(ranks.0.contains(&None) && ranks.accuracy(DEEPEST_RANK) > 0.0);
    }
}

#[test]
fn an_unknown_company_suggests_the_nearest() {
    let rewrite = |name| TRAINED.rewrite(&slot(), name, &Steering::new(Method::Combined));
    assert_refused(rewrite("こはく製薬"), "nearest names are こはく製菓, ");
    assert_refused(rewrite("鉄道"), "nearest names are みなも鉄道, ");
    assert_eq!(rewrite("こはく　製菓").unwrap(), rewrite("こはく製菓").unwrap());
}

#[test]
fn a_pretrained_model_runs_only_mask() {
    let base = Model::open(toy(), F32).unwrap();
    let rewrite = |method| base.rewrite(&slot(), "こはく製菓", &Steering::new(method));
    assert_eq!(rewrite(Method::Mask).unwrap().candidates.len(), 10);
    assert_refused(rewrite(Method::Combined), "train one");
}

#[test]
fn slogans_at_the_edges_work_and_settings_past_them_do_not() {
    for text in ["[朝]", "[朝]を。", "いい[朝]", "🙂[朝]Ω"] {
        for steering in Method::ALL.map(Steering::new) {
            let rewrite = TRAINED.rewrite(&Slot::parse(text).unwrap(), "こはく製菓", &steering);
            assert!(rewrite.unwrap().candidates.iter().all(|c| c.score > 0.0 && c.score <= 1.0));
        }
    }
    let usual = Steering::new(Method::Combined);
    let rewrite = |slot: &Slot, steering| TRAINED.rewrite(slot, "こはく製菓", &steering);
    assert_refused(rewrite(&slot(), Steering { top: 0, ..usual.clone() }), "at least 1");
    assert_refused(rewrite(&slot(), Steering { steps: 101, ..usual.clone() }), "at most 100");
    assert_refused(
        rewrite(&slot(), Steering { step_size: f64::NAN, ..usual.clone() }),
        "step size",
    );
    let expanding = Slot::parse(&format!("[朝]{}", "㍿の".repeat(99))).unwrap();
    assert_refused(rewrite(&expanding, usual), "pieces");
}
