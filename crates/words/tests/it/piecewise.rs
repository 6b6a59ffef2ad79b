use hikifuda_words::{Blank, Error, PieceModel, Piecewise, Question, WordModel};

use crate::FIXTURE;

/// Finds any piece unlikely, but is sure of 麦 once it sees 小.
struct Spelling;

impl PieceModel for Spelling {
    fn predict(&self, sentences: &[(Vec<u32>, Vec<usize>)]) -> Result<Vec<Vec<f32>>, Error> {
        let tokenizer = &FIXTURE.tokenizer;
        let row = |ids: &[u32], at: usize| {
            assert_eq!(ids[at], tokenizer.specials().mask);
            let mut row = vec![-10.0; tokenizer.size()];
            row[tokenizer.id("小").unwrap() as usize] = -2.0;
            row[tokenizer.id("麦").unwrap() as usize] =
                if tokenizer.piece(ids[at - 1]) == "小" { 0.0 } else { -9.0 };
            row
        };
        Ok(sentences.iter().flat_map(|(ids, asked)| asked.iter().map(|&at| row(ids, at))).collect())
    }
}

#[test]
fn a_word_of_two_pieces_is_scored_by_the_chain_rule() {
    let lexicon = FIXTURE.corpus.lexicon();
    let question = Question {
        blank: &Blank::new("いい", "を。"),
        bonus: &vec![0.0; lexicon.words().len()],
    };
    let guesses =
        Piecewise::new(&FIXTURE.tokenizer, Spelling).guess(lexicon, None, &[question]).unwrap();
    let score = |word| guesses[0].plain[lexicon.find(word).unwrap()];
    assert!((score("小麦") - (0.28f32.ln() - 2.0)).abs() < 1e-5);
    assert!(score("小麦") > score("朝"));
}
