use std::io::Cursor;

use finalfusion::compat::fasttext::{FastTextIndexer, WriteFastText};
use finalfusion::io::WriteEmbeddings;
use finalfusion::norms::NdNorms;
use finalfusion::prelude::*;
use finalfusion::storage::NdArray;
use finalfusion::subword::BucketIndexer;
use finalfusion::vocab::FastTextSubwordVocab;
use hikifuda_synonym::{Error, Format, Place, Vectors};
use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMATS: [Format; 3] = [Format::Finalfusion, Format::Word2Vec, Format::Text];
const ROWS: [(&str, [f32; 3]); 3] =
    [("仲間", [3.0, 4.0, 0.0]), ("友達", [0.1, 0.7, -0.2]), ("東京　駅", [0.0, 0.0, 2.0])];

fn open(bytes: impl AsRef<[u8]>) -> Result<Vectors, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Vectors::open(&file)
}

fn written(vectors: Vectors, format: Format) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    vectors.write(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn sample(format: Format) -> Vec<u8> {
    written(Vectors::from_rows(3, ROWS).unwrap(), format)
}

/// A model with n-gram rows, and the fastText file that finalfusion writes for it.
fn subword_model() -> (Embeddings<FastTextSubwordVocab, NdArray>, Vec<u8>) {
    let words = ROWS.map(|row| row.0.to_owned());
    let vocabulary = FastTextSubwordVocab::new(words, 2, 4, FastTextIndexer::new(7));
    let matrix = Array2::from_shape_fn((10, 3), |(row, column)| ((row * 3 + column) as f32).sin());
    let model = Embeddings::new(None, vocabulary, NdArray::new(matrix), NdNorms::new(vec![1.0; 3]));
    let mut bytes = Vec::new();
    model.write_fasttext(&mut bytes).unwrap();
    (model, bytes)
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes.splice(at..at + old.len(), new.iter().copied());
    bytes
}

#[track_caller]
fn damage<T: std::fmt::Debug>(result: Result<T, Error>) -> (Place, String) {
    match result {
        Err(Error::Damaged { place, problem, .. }) => (place, problem),
        other => panic!("not damage: {other:?}"),
    }
}

#[test]
fn each_format_reads_back_what_was_written() {
    let original = Vectors::from_rows(3, ROWS).unwrap();
    for (first, second) in FORMATS.iter().flat_map(|&first| FORMATS.map(|second| (first, second))) {
        let vectors = open(written(open(sample(first)).unwrap(), second)).unwrap();
        assert!(vectors.words().eq(original.words()), "{first:?} to {second:?}");
        let error = vectors.similarity("仲間", "友達").unwrap()
            - original.similarity("仲間", "友達").unwrap();
        assert!(error.abs() < 1e-6, "{first:?} to {second:?}");
    }
}

#[test]
fn finalfusion_reads_the_files_and_keeps_the_lengths() {
    let model = Embeddings::<VocabWrap, StorageWrap>::read_embeddings(&mut Cursor::new(sample(
        Format::Finalfusion,
    )));
    assert_eq!(model.unwrap().embedding_with_norm("仲間").unwrap().norm, 5.0);
    let model = Embeddings::read_word2vec_binary(&mut &sample(Format::Word2Vec)[..]).unwrap();
    assert_eq!(model.embedding_with_norm("仲間").unwrap().norm, 5.0);
}

#[test]
fn subword_models_give_the_vectors_that_finalfusion_gives() {
    let (model, fasttext) = subword_model();
    let mut native = Cursor::new(Vec::new());
    model.write_embeddings(&mut native).unwrap();
    for bytes in [fasttext, native.into_inner()] {
        let vectors = open(bytes).unwrap();
        assert_eq!(vectors.words().len(), 3);
        for (word, _) in ROWS {
            let pairs =
                vectors.vector(word).unwrap().iter().zip(model.embedding(word).unwrap().to_vec());
            pairs.for_each(|(ours, theirs)| assert!((ours - theirs).abs() < 1e-5, "{word}"));
        }
    }
}

#[test]
fn a_text_file_loads_with_crlf_trailing_spaces_and_an_ideographic_space() {
    let vectors = open("2 2\r\n東京　駅 0.5 -1e-1 \r\n大阪 1 2 \r\n\r\n").unwrap();
    assert_eq!(vectors.vector("東京　駅").unwrap(), [0.5, -0.1]);
    assert_eq!(vectors.vector("大阪").unwrap(), [1.0, 2.0]);
}

#[test]
fn a_text_file_loads_however_it_was_saved() {
    let text = "2 2\n仲間 1 2\nNew York 3 4\n";
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let tabs = "仲間\t1\t2\nNew York\t3\t4".replace('\n', "\r");
    for bytes in [
        text.as_bytes(),
        format!("\u{feff}{text}").as_bytes(),
        &utf16,
        &text.as_bytes()[4..],
        tabs.as_bytes(),
    ] {
        let vectors = open(bytes).unwrap();
        assert!(vectors.words().eq(["仲間", "New York"]));
        assert_eq!(vectors.vector("New York").unwrap(), [3.0, 4.0]);
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, cause) in [
        ("友達 1", "1 values, not 2"),
        ("友達 1 2 3", "3 values, not 2"),
        ("友達 1 x", "\"x\" is not a number"),
        ("友達", "not a word followed by numbers"),
        ("友達 1 nan", "NaN"),
        ("友達 inf 1", "infinity"),
        ("仲間 3 4", "already has a vector"),
    ] {
        let (place, problem) = damage(open(format!("3 2\r\n仲間 1 2\r\n\r\n{row}\r\n駅 5 6\r\n")));
        assert_eq!(place, Place::Line(4), "{row}");
        assert!(problem.contains(cause), "{row}: {problem}");
    }
}

#[test]
fn a_wrong_header_is_refused_without_allocating_what_it_asks() {
    for format in [Format::Word2Vec, Format::Text] {
        for header in ["999999999999 3\n", "2 3\n", "3 2\n", "3 4\n", "3 999999999999\n", "3 0\n"] {
            damage(open(replaced(sample(format), b"3 3\n", header.as_bytes())));
        }
    }
    let count = [3, 0, 0, 0, 0, 0, 0, 0];
    damage(open(replaced(sample(Format::Finalfusion), &count, &[0xff; 8])));
}

#[test]
fn a_repeated_word_is_named_by_its_row() {
    for bytes in [sample(Format::Finalfusion), sample(Format::Word2Vec), subword_model().1] {
        let (place, problem) = damage(open(replaced(bytes, "友達".as_bytes(), "仲間".as_bytes())));
        assert_eq!((place, &*problem), (Place::Row(2), "\"仲間\" already has a vector, in row 1"));
    }
}

#[test]
fn nan_in_a_binary_file_is_named_by_its_row() {
    let nan = f32::NAN.to_le_bytes();
    let read = open(replaced(sample(Format::Word2Vec), &2_f32.to_le_bytes(), &nan));
    assert_eq!(damage(read).0, Place::Row(3));
    let mapped = open(replaced(sample(Format::Finalfusion), &1_f32.to_le_bytes(), &nan)).unwrap();
    assert_eq!(damage(mapped.nearest(&["仲間"], 1)).0, Place::Row(3));
    assert_eq!(damage(mapped.write(&mut Cursor::new(Vec::new()), Format::Text)).0, Place::Row(3));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    // Only the final line break, or a text file's last digits, can go unnoticed.
    for (format, spare) in [(Format::Finalfusion, 0), (Format::Word2Vec, 1), (Format::Text, 1)] {
        let bytes = sample(format);
        for length in 0..bytes.len() - spare {
            assert!(open(&bytes[..length]).is_err(), "{format:?} cut to {length} bytes");
        }
    }
}

#[test]
fn other_files_are_told_what_they_are() {
    for (bytes, kind) in [
        (&b""[..], "empty"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"\x80\x04\x95", "pickle"),
        (b"\0\0\0\0\0\0", "binary file"),
        ("家計簿アプリです。\n".as_bytes(), "neither a header nor a vector"),
    ] {
        let message = open(bytes).unwrap_err().to_string();
        assert!(message.contains(kind), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_with_changed_bytes_is_refused_or_searchable(
        kind in 0..4_usize,
        changes in proptest::collection::vec((any::<prop::sample::Index>(), prop_oneof![Just(0), Just(0xff), any::<u8>()]), 1..4),
    ) {
        let mut bytes = FORMATS.get(kind).map_or_else(|| subword_model().1, |&format| sample(format));
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Ok(vectors) = open(bytes) {
            let words: Vec<_> = vectors.words().collect();
            for near in vectors.nearest(&words, 2).into_iter().flatten().flatten() {
                prop_assert!(near.similarity.abs() < 1.01);
            }
        }
    }
}
