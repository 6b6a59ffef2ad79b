use std::fs;
use std::path::Path;

use hikifuda_pplm::{Device, Model, Precision, Runtime};
use proptest::prelude::*;
use tch::Tensor;

use crate::reference::{Reference, distance};
use crate::{F32, SLOGANS, TRAINED, assert_refused, cases, toy};

fn open_whole(folder: &Path, runtime: Runtime) -> Model {
    Model::open_for(folder, SLOGANS.iter().map(|slogan| slogan.text.as_str()), runtime).unwrap()
}

#[test]
fn logits_equal_the_plain_models_in_each_precision() {
    let toy = toy();
    let reference = Reference::of_toy(toy.path());
    for (precision, within) in [(Precision::F32, 1e-4), (Precision::Bf16, 0.1)] {
        let model = open_whole(toy.path(), Runtime { precision, ..F32 });
        assert_eq!(model.precision(), precision);
        let ids = model.tokenizer().encode(&SLOGANS[0].text);
        let logits = model.piece_logits(&ids).unwrap().concat();
        assert!(distance(&logits, &reference.word_logits(&reference.states(&ids))) < within);
    }
}

/// The same weights under BERT's names, in the old spelling and with its positions from zero.
#[test]
fn a_bert_checkpoint_gives_the_same_logits() {
    let (toy, bert) = (toy(), tempfile::tempdir().unwrap());
    let model = open_whole(toy.path(), F32);
    let mut renamed = Vec::new();
    for (name, mut tensor) in Reference::read(&toy.path().join("model.safetensors")).0 {
        if name.contains("position") {
            tensor = tensor.slice(0, 2, None, 1).copy();
        }
        let renames = [
            ("roberta", "bert"),
            ("lm_head.dense", "lm_head.transform.dense"),
            ("layer_norm", "transform.LayerNorm"),
            ("lm_head", "cls.predictions"),
            ("Norm.weight", "Norm.gamma"),
            ("Norm.bias", "Norm.beta"),
        ];
        renamed.push((renames.iter().fold(name, |name, (a, b)| name.replace(a, b)), tensor));
    }
    Tensor::write_safetensors(&renamed, bert.path().join("model.safetensors")).unwrap();
    let config = fs::read_to_string(toy.path().join("config.json")).unwrap();
    fs::write(bert.path().join("config.json"), config.replace("xlm-roberta", "bert")).unwrap();
    let pieces = (6..model.tokenizer().size() as u32).map(|id| model.tokenizer().piece(id));
    let first = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", "a"];
    let vocabulary: Vec<_> = first.into_iter().chain(pieces).collect();
    fs::write(bert.path().join("vocab.txt"), vocabulary.join("\n")).unwrap();

    let ids = [0, 40, 4, 300, 2];
    let theirs = open_whole(bert.path(), F32).piece_logits(&ids).unwrap();
    assert_eq!(theirs, model.piece_logits(&ids).unwrap());
}

#[test]
fn a_packed_batch_equals_its_sequences_one_by_one() {
    let folder = tempfile::tempdir().unwrap();
    TRAINED.save(&folder).unwrap();
    let reference = Reference::read(&folder.path().join("weights.safetensors"));
    // Up to 4,000 tokens, so that some batches take several passes.
    let sequences = prop::collection::vec(prop::collection::vec(0u32..300, 1..80), 0..50);
    proptest!(cases(12), |(sequences in sequences)| {
        let classified = TRAINED.classify(&sequences).unwrap();
        prop_assert_eq!(classified.len(), sequences.len());
        for (ours, ids) in classified.iter().zip(&sequences) {
            let theirs = reference.company_logits(&reference.states(ids)).softmax(1, None);
            prop_assert!(distance(ours, &theirs) < 1e-4);
        }
    });
}

#[test]
fn unusable_sequences_are_refused() {
    assert_refused(TRAINED.piece_logits(&[]), "one or more");
    assert_refused(TRAINED.piece_logits(&[0, 1_000_000]), "the model's ids");
    assert_refused(TRAINED.classify(&[[7; 500]]), "500 pieces");
}

#[test]
fn devices_are_named_and_an_absent_one_is_refused() {
    assert_eq!("CUDA:1".parse::<Device>().unwrap(), Device::Cuda(1));
    assert_eq!("mps".parse::<Device>().unwrap(), Device::Mps);
    assert_refused("gpu".parse::<Device>(), "cpu, cuda, cuda:N or mps");
    let runtime = Runtime { device: Device::Cuda(99), ..F32 };
    assert_refused(Model::open(toy(), runtime), "cuda:99 is not available");
}
