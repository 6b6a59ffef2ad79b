//! The whole-word head: one mask stands for a word of any length, and one pass scores the lexicon.
//!
//! A word's logit is composed from its pieces', so the pretrained vectors carry over, and a word
//! that training never saw can be scored.
//!
//! | Tensor | What |
//! |---|---|
//! | `whole.opening`, `whole.closing` | turn the mask's state toward a longer word's first pieces, and its last |
//! | `whole.own` | a vector of its own for each word that the corpus uses often |
//! | `whole.bias` | weighs a word's length and frequency, which makes lengths comparable |
//! | `whole.company_in`, `whole.company_out` | a company's vector, added to the input and to the mask's state |

use std::collections::HashMap;

use hikifuda_words::{Lexicon, Word};
use tch::{Kind, Tensor};

use crate::Result;
use crate::network::Network;
use crate::tensors::indices;

/// A word gets a vector of its own from this many uses.
const OWN_VECTOR_FROM: u32 = 3;
/// Words of one piece, of two, and of more.
const LENGTHS: usize = 3;
/// What `whole.bias` weighs for each length: a constant, being absent from the corpus, the log
/// count, the estimated log probability, that again if absent, and being a compound.
const TRAITS: usize = 6;
const FIRST_BIAS: [[f32; TRAITS]; LENGTHS] = [
    [0.0, -1.5, 0.15, 0.0, 0.0, 0.0],
    [-0.5, -1.5, 0.7, 0.1, 0.1, -1.0],
    [-0.5, -1.5, 0.8, 0.1, 0.1, -1.0],
];

// Adam moves every new tensor at one rate. These factors set how fast each then acts.
// A step of a turning matrix reaches a logit through two sums of `hidden` terms, so it is tiny.
const TURN: f64 = 0.003;
const OWN: f64 = 0.04;
const COMPANY: f64 = 0.3;
const FAST: f64 = 8.0;

/// The three ways in which a piece can be part of a word.
#[derive(Clone, Copy)]
enum Place {
    Alone,
    Opening,
    Closing,
}

fn pieces_of(word: &Word) -> impl Iterator<Item = (Place, u32)> {
    word.pieces.iter().enumerate().map(|(at, &piece)| match word.pieces.len() {
        1 => (Place::Alone, piece),
        length if at + 1 < length => (Place::Opening, piece),
        _ => (Place::Closing, piece),
    })
}

/// A row of what `whole.bias` weighs, for the word if the corpus used it `count` times.
fn traits(word: &Word, count: u32) -> [f32; LENGTHS * TRAITS] {
    let absent = f32::from(u8::from(count == 0));
    let common = (word.background + 10.0) / 2.0;
    let mut row = [0.0; LENGTHS * TRAITS];
    let start = (word.pieces.len().clamp(1, LENGTHS) - 1) * TRAITS;
    let compound = f32::from(u8::from(word.compound));
    row[start..start + TRAITS].copy_from_slice(&[
        1.0,
        absent,
        (count as f32).ln_1p(),
        common,
        absent * common,
        compound,
    ]);
    row
}

/// The lexicon lists the corpus's words by falling count, so these come first.
fn words_with_own_vector(lexicon: &Lexicon) -> usize {
    lexicon.words().iter().take_while(|word| word.count >= OWN_VECTOR_FROM).count()
}

impl Network {
    /// Adds an untrained whole-word head.
    pub fn add_whole_word_head(&mut self, lexicon: &Lexicon, companies: usize) -> Result<()> {
        let hidden = self.shape.hidden;
        for (name, rows) in [
            ("opening", hidden),
            ("closing", hidden),
            ("own", words_with_own_vector(lexicon).max(1) as i64),
            ("company_in", companies as i64),
            ("company_out", companies as i64),
        ] {
            self.set(
                &format!("whole.{name}"),
                &Tensor::f_zeros([rows, hidden], (Kind::Float, self.device))?,
            )?;
        }
        self.set(
            "whole.bias",
            &Tensor::f_from_slice(FIRST_BIAS.as_flattened())?.f_div_scalar(FAST)?,
        )
    }

    pub fn has_whole_word_head(&self) -> bool {
        self.tensors.contains_key("whole.bias")
    }

    /// What is added to the input of each sequence: its company's vector, or zeros for none.
    pub fn company_inputs(&self, companies: &[Option<usize>]) -> Result<Tensor> {
        self.company_vectors("whole.company_in", companies)
    }

    fn company_vectors(&self, name: &str, companies: &[Option<usize>]) -> Result<Tensor> {
        let rows = indices(companies.iter().map(|company| company.unwrap_or(0)), self.device)?;
        let factors: Vec<f32> =
            companies.iter().map(|company| company.map_or(0.0, |_| COMPANY as f32)).collect();
        let factors = Tensor::f_from_slice(&factors)?.f_to_device(self.device)?.f_unsqueeze(1)?;
        Ok(self.get(name)?.f_index_select(0, &rows)?.f_mul(&factors)?)
    }
}

/// A lexicon laid out for the head. Nothing in it is trained.
pub(crate) struct Head {
    /// For each [`Place`], the pieces that some word has there, and their vectors.
    pieces: Vec<(Tensor, Tensor)>,
    /// Each word's logit is a weighted sum of rows: the places' pieces, then the own vectors.
    rows: Tensor,
    weights: Tensor,
    starts: Tensor,
    traits: Tensor,
}

impl Head {
    pub fn new(network: &Network, lexicon: &Lexicon) -> Result<Self> {
        let words = lexicon.words();
        let mut used: [Vec<usize>; 3] = Default::default();
        let mut numbers: [HashMap<u32, usize>; 3] = Default::default();
        for (place, piece) in words.iter().flat_map(pieces_of) {
            numbers[place as usize].entry(piece).or_insert_with(|| {
                used[place as usize].push(piece as usize);
                used[place as usize].len() - 1
            });
        }
        let first_row = |place: usize| used[..place].iter().map(Vec::len).sum::<usize>();
        let (first_own, own) = (first_row(3), words_with_own_vector(lexicon));

        let (mut rows, mut weights, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for (at, word) in words.iter().enumerate() {
            starts.push(rows.len());
            rows.extend(
                pieces_of(word).map(|(place, piece)| {
                    first_row(place as usize) + numbers[place as usize][&piece]
                }),
            );
            weights.resize(rows.len(), 1.0 / word.pieces.len() as f32);
            // 飲ん shares what is learnt of 飲む.
            let family = Some(word.family as usize).filter(|&family| family != at);
            rows.extend(
                [at].into_iter()
                    .chain(family)
                    .filter(|&word| word < own)
                    .map(|word| first_own + word),
            );
            weights.resize(rows.len(), OWN as f32);
        }
        let device = network.device;
        let vectors = |pieces: Vec<usize>| -> Result<_> {
            let pieces = indices(pieces, device)?;
            let vectors = network.word_table()?.f_index_select(0, &pieces)?;
            Ok((pieces, vectors))
        };
        Ok(Self {
            pieces: used.into_iter().map(vectors).collect::<Result<_>>()?,
            rows: indices(rows, device)?,
            weights: Tensor::f_from_slice(&weights)?.f_to_device(device)?,
            starts: indices(starts, device)?,
            traits: trait_rows(words.iter().map(|word| traits(word, word.count)), network)?,
        })
    }

    /// `[masks, words]`, from the masks' final states and the company of each.
    pub fn logits(
        &self,
        network: &Network,
        hidden: &Tensor,
        companies: &[Option<usize>],
    ) -> Result<Tensor> {
        let company = network.company_vectors("whole.company_out", companies)?;
        let alone = network.word_states(hidden)?.f_add(&company)?.f_tr()?;
        let turned = |name: &str| -> Result<Tensor> {
            Ok(network.get(name)?.f_mm(&alone)?.f_mul_scalar(TURN)?.f_add(&alone)?)
        };
        let states = [alone.shallow_clone(), turned("whole.opening")?, turned("whole.closing")?];
        let mut table = Vec::new();
        for ((pieces, vectors), states) in self.pieces.iter().zip(&states) {
            let bias = network.get("word.bias")?.f_index_select(0, pieces)?.f_unsqueeze(1)?;
            table.push(bias.f_addmm(vectors, states)?);
        }
        table.push(network.get("whole.own")?.f_mm(&alone)?);
        let table = Tensor::f_cat(&table, 0)?;
        let (sums, ..) = Tensor::f_embedding_bag(
            &table,
            &self.rows,
            &self.starts,
            false,
            0,
            false,
            Some(&self.weights),
            false,
        )?;
        Ok(sums.f_tr()?.f_add(&bias(network, &self.traits)?)?.f_contiguous()?)
    }
}

/// What each answer's logit changes by when its own use is left out of the corpus's counts, as a
/// new slogan's is. Words used once thereby teach the head about words never used.
pub(crate) fn leave_one_out<'a>(
    network: &Network,
    answers: impl Iterator<Item = &'a Word>,
) -> Result<Tensor> {
    let change = |word: &Word| {
        let (with, without) =
            (traits(word, word.count), traits(word, word.count.saturating_sub(1)));
        std::array::from_fn(|at| without[at] - with[at])
    };
    bias(network, &trait_rows(answers.map(change), network)?)
}

fn trait_rows(
    rows: impl Iterator<Item = [f32; LENGTHS * TRAITS]>,
    network: &Network,
) -> Result<Tensor> {
    let values: Vec<f32> = rows.flatten().collect();
    Ok(Tensor::f_from_slice(&values)?
        .f_view([-1, (LENGTHS * TRAITS) as i64])?
        .f_to_device(network.device)?)
}

fn bias(network: &Network, traits: &Tensor) -> Result<Tensor> {
    Ok(traits.f_mv(network.get("whole.bias")?)?.f_mul_scalar(FAST)?)
}
