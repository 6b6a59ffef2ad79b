use std::fs;
use std::path::Path;

use hikifuda_pplm::{Method, Model, Slot, Steering};
use tch::Tensor;

use crate::reference::Reference;
use crate::{F32, TRAINED, assert_refused, toy};

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn replace(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old));
    fs::write(path, text.replace(old, new)).unwrap();
}

#[test]
fn a_saved_model_gives_the_same_rewrites_from_anywhere() {
    let root = tempfile::tempdir().unwrap();
    let (first, moved) = (root.path().join("new/model"), root.path().join("moved"));
    TRAINED.save(&first).unwrap();
    TRAINED.save(&first).unwrap();
    fs::rename(&first, &moved).unwrap();
    assert_eq!(fs::read_dir(root.path().join("new")).unwrap().count(), 0);
    let opened = Model::open(&moved, F32).unwrap();
    let slot = Slot::parse("想いは一番[重い]。").unwrap();
    for steering in Method::ALL.map(Steering::new) {
        let rewrite = |model: &Model| model.rewrite(&slot, "こはく製菓", &steering).unwrap();
        assert_eq!(rewrite(&opened), rewrite(&TRAINED));
    }
}

#[test]
fn saving_never_replaces_other_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert!(TRAINED.save(&folder).is_err());
    assert!(Model::check_destination(&folder, &[]).is_err());
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
}

#[test]
fn damage_to_a_saved_model_is_named() {
    let damaged = |cause: &str, file: &str, harm: &dyn Fn(&Path)| {
        let folder = tempfile::tempdir().unwrap();
        TRAINED.save(&folder).unwrap();
        harm(&folder.path().join(file));
        assert_refused(Model::open(&folder, F32), cause);
    };
    let (weights, manifest) = ("weights.safetensors", "hikifuda-model.json");
    damaged("checksum", weights, &|path| edit(path, |bytes| bytes[50_000] ^= 1));
    damaged("checksum", weights, &|path| edit(path, Vec::clear));
    damaged("lacks weights", weights, &|path| fs::remove_file(path).unwrap());
    damaged("is damaged", manifest, &|path| edit(path, |bytes| bytes.truncate(40)));
    damaged("in format 9", manifest, &|path| replace(path, "\"format\": 1", "\"format\": 9"));
    damaged("no encoder", manifest, &|path| replace(path, "\"heads\": 4", "\"heads\": 0"));
    damaged("lacks layer.2", manifest, &|path| replace(path, "\"layers\": 2", "\"layers\": 3"));
    damaged("company.out", manifest, &|path| replace(path, "\"こはく製菓\",", ""));
}

#[test]
fn an_unusable_checkpoint_says_what_to_do() {
    let unusable = |cause: &str, file: &str, harm: &dyn Fn(&Path)| {
        let folder = toy();
        harm(&folder.path().join(file));
        assert_refused(Model::open(&folder, F32), cause);
    };
    let (weights, config) = ("model.safetensors", "config.json");
    let without = |path: &Path, part: &str| {
        let mut tensors = Reference::read(path).0;
        tensors.retain(|name, _| !name.contains(part));
        Tensor::write_safetensors(&tensors.iter().collect::<Vec<_>>(), path).unwrap();
    };
    unusable("no model at", config, &|path| fs::remove_file(path).unwrap());
    unusable("architecture `gpt2`", config, &|path| replace(path, "xlm-roberta", "gpt2"));
    unusable("has the size", config, &|path| replace(path, "32", "64"));
    unusable("cut short", weights, &|path| edit(path, |bytes| bytes.truncate(9000)));
    unusable("cut short", weights, &|path| edit(path, |bytes| bytes[..8].fill(0xff)));
    unusable("no masked-word head", weights, &|path| without(path, "lm_head"));
    unusable("lacks roberta.encoder.layer.1", weights, &|path| without(path, "layer.1.output"));
    unusable("save_pretrained", weights, &|path| {
        fs::rename(path, path.with_file_name("pytorch_model.bin")).unwrap();
    });
}
