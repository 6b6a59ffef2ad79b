//! Putting one predicate into the shape of another: 選んで ↔ 選択して, 使える ↔ 利用できる.

use std::ops::Range;

use hikifuda_morph::{Conjugation, Form, Morpheme, Pos};

use super::site::Site;
use super::vetted::Word;

/// The shape of a predicate.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// The predicate with its する, できる or られる, and with its て or た.
    pub bytes: Range<usize>,
    /// [`Form::None`] for a bare noun: 写真を保存.
    form: Form,
    is_potential: bool,
    /// What follows the 音便: て, た, たり or たら, unvoiced.
    tail: String,
    /// Whether only a noun can stand here, as where a list shares one する: 編集、共有できます.
    needs_noun: bool,
}

/// Actions that take a partner with と. Before any other, と makes a list: 編集と確認.
const MUTUAL: [&str; 3] = ["共有", "シェア", "比較"];

/// Verbs that read as a step to follow when a headline ends in them: フラッシュを使う.
const ORDERS: [&str; 4] = ["使う", "見る", "行う", "働く"];

/// Whether `word` leads into the predicate `head`, and not into a noun or a list of nouns.
fn leads_into(word: &Morpheme<'_>, head: &Morpheme<'_>) -> bool {
    match word.pos {
        Pos::CaseParticle if word.surface == "と" => MUTUAL.contains(&head.normal()),
        Pos::CaseParticle => word.surface != "の",
        Pos::AdverbialParticle => matches!(word.surface, "まで" | "だけ" | "ずつ"),
        Pos::TopicParticle | Pos::ConjunctiveParticle | Pos::Adverb | Pos::AdverbialNoun => true,
        Pos::Auxiliary | Pos::Adjective | Pos::LightAdjective | Pos::AdjectiveSuffix => {
            word.form == Form::Continuative
        }
        _ => false,
    }
}

impl Shape {
    /// The shape in which `word` stands at `site`, unless it is one that does not carry over, such
    /// as a passive or a negation.
    pub fn of(site: &Site<'_>, word: &Word) -> Option<Self> {
        let (mut head, mut rest) = (site.last(), site.after());
        let is_led = site.before().is_some_and(|before| leads_into(before, head));
        let mut is_potential = false;
        let next = rest.first();
        if word.conjugation == Conjugation::None {
            match next.map(Morpheme::normal) {
                Some(helper @ ("為る" | "出来る")) => {
                    is_potential = helper == "出来る";
                    (head, rest) = rest.split_first()?;
                }
                _ => return Self::bare(site, is_led),
            }
        } else if head.conjugation != word.conjugation {
            // 使える is filed under 使う.
            is_potential = true;
            (head.conjugation == Conjugation::Ichidan).then_some(())?;
        } else if head.lemma().ends_with("れる") != word.text.ends_with("れる") {
            return None;
        } else if next.is_some_and(|next| next.normal() == "られる") {
            // 続けられます is a potential, but 集められた is a passive.
            is_potential = true;
            (head, rest) = rest.split_first()?;
            (head.form.is_finite() || rest.first()?.normal() == "ます").then_some(())?;
        }

        let mut bytes = site.bytes().start..head.end();
        let (mut form, mut tail) = (head.form, String::new());
        match (form, rest.first()) {
            (Form::Terminal | Form::Attributive | Form::Volitional | Form::Conditional, _) => {}
            (Form::Continuative | Form::Euphonic, Some(next)) => match next.surface {
                "て" | "で" | "た" | "だ" | "たり" | "だり" | "たら" | "だら"
                    if next.pos != Pos::CaseParticle =>
                {
                    (form, bytes.end) = (Form::Euphonic, next.end());
                    tail = next.surface.replace('で', "て").replace('だ', "た");
                }
                "ます" | "ましょう" | "まし" | "たい" | "ながら" | "、" => {}
                _ => return None,
            },
            _ => return None,
        }
        let needs_noun =
            word.conjugation == Conjugation::None && !is_led && site.before().is_some();
        Some(Self { bytes, form, is_potential, tail, needs_noun })
    }

    fn bare(site: &Site<'_>, is_led: bool) -> Option<Self> {
        let ends_clause = site
            .after()
            .first()
            .is_none_or(|next| next.pos == Pos::Period || next.surface == "可能");
        // A headline that ends in its object's action can end in the plain verb: 名刺を作成, 名刺を作る.
        let has_object = site.line.iter().any(|word| word.surface == "を");
        let shape = Self {
            bytes: site.bytes(),
            form: Form::None,
            is_potential: false,
            tail: String::new(),
            needs_noun: !(has_object && site.after().is_empty()),
        };
        (is_led && ends_clause).then_some(shape)
    }

    /// `word` in this shape. A verb cannot stand where only a noun can.
    pub fn fill(&self, word: &Word) -> Option<String> {
        let Word { text, conjugation, .. } = *word;
        let (lemma, conjugation) = match (conjugation, self.is_potential) {
            _ if self.needs_noun && conjugation != Conjugation::None => return None,
            _ if self.form == Form::None && ORDERS.contains(&text) => return None,
            _ if self.form == Form::None => return Some(text.to_owned()),
            (Conjugation::None, false) => (format!("{text}する"), Conjugation::Suru),
            (Conjugation::None, true) => (format!("{text}できる"), Conjugation::Ichidan),
            (_, false) => (text.to_owned(), conjugation),
            (Conjugation::Godan, true) => {
                (conjugation.inflect(text, Form::Conditional)? + "る", Conjugation::Ichidan)
            }
            (_, true) => {
                (conjugation.inflect(text, Form::Irrealis)? + "られる", Conjugation::Ichidan)
            }
        };
        let stem = conjugation.inflect(&lemma, self.form)?;
        // The 見 of 見、 reads badly.
        if self.form == Form::Continuative && stem.chars().count() == 1 {
            return None;
        }
        Some(if conjugation.voices_past(&lemma) {
            stem + &self.tail.replace('て', "で").replace('た', "だ")
        } else {
            stem + &self.tail
        })
    }
}
