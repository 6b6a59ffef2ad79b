//! Titles as in section 3.2 of Baba et al. (2015): any run of words that starts and ends well.

mod ipadic;

use std::ops::{Range, RangeInclusive};

use hikifuda_morph::Morpheme;

pub use ipadic::IpadicTag;

/// The search-ad paper's way of cutting titles. It does not look at meaning, so a title can drop
/// a negation or a condition.
///
/// ```
/// use hikifuda_morph::Analyzer;
/// use hikifuda_title::{IpadicTag, PaperTitles};
///
/// let words = Analyzer::installed()?.analyze("悩みを打ち明けられる")?;
/// let titles = PaperTitles::default().cut(&words, &IpadicTag::of(&words));
/// let texts: Vec<_> = titles.iter().map(|title| title.text.as_str()).collect();
/// assert_eq!(texts, ["悩みを打ち明けられる", "打ち明けられる悩み"]);
/// # Ok::<(), hikifuda_morph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaperTitles {
    /// A title's length in characters, before 体言止め: 10 to 15.
    pub length: RangeInclusive<usize>,
    /// Whether "noun, case particle, verb" also gives "verb, noun" (体言止め). It does by default.
    pub nominalize: bool,
}

impl Default for PaperTitles {
    fn default() -> Self {
        Self { length: 10..=15, nominalize: true }
    }
}

/// A title, and the words that it is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaperTitle {
    /// The title.
    pub text: String,
    /// Runs of the sentence's words, in the title's order: one run, or two after 体言止め.
    pub runs: Vec<Range<usize>>,
}

fn may_start(tag: IpadicTag) -> bool {
    matches!(tag, IpadicTag::Noun | IpadicTag::Prefix)
}

fn may_end(tag: IpadicTag) -> bool {
    use IpadicTag::*;
    matches!(tag, Noun | NounSuffix | DependentNoun | Verb | FinalParticle)
}

/// The runs of 打ち明けられる + 悩み, given the run of 悩みを打ち明けられる.
fn nominalized(tags: &[IpadicTag], run: Range<usize>) -> Option<Vec<Range<usize>>> {
    let particle = run.clone().rfind(|&at| !tags[at].is_verb())?;
    let fits = run.start < particle
        && particle + 1 < run.end
        && tags[particle] == IpadicTag::CaseParticle
        && tags[particle - 1].is_noun();
    fits.then(|| vec![particle + 1..run.end, run.start..particle])
}

impl PaperTitles {
    /// Every title in a sentence, by start and then by length. `tags` has a tag for each word.
    pub fn cut(&self, words: &[Morpheme<'_>], tags: &[IpadicTag]) -> Vec<PaperTitle> {
        let title = |runs: Vec<Range<usize>>| {
            let text = runs.iter().flat_map(|run| &words[run.clone()]).map(|word| word.surface);
            PaperTitle { text: text.collect(), runs }
        };
        let count = words.len().min(tags.len());
        let mut titles = Vec::new();
        for start in (0..count).filter(|&start| may_start(tags[start])) {
            let mut length = 0;
            for last in start..count {
                length += words[last].surface.chars().count();
                if length > *self.length.end() {
                    break;
                }
                if length >= *self.length.start() && may_end(tags[last]) {
                    let run = start..last + 1;
                    let turned = nominalized(tags, run.clone()).filter(|_| self.nominalize);
                    titles.push(title(vec![run]));
                    titles.extend(turned.map(title));
                }
            }
        }
        titles
    }
}

#[cfg(test)]
mod tests {
    use hikifuda_morph::Analyzer;

    use super::*;

    fn titles(sentence: &str, length: RangeInclusive<usize>, nominalize: bool) -> Vec<String> {
        let words = Analyzer::installed().unwrap().analyze(sentence).unwrap();
        let titles = PaperTitles { length, nominalize }.cut(&words, &IpadicTag::of(&words));
        titles.into_iter().map(|title| title.text).collect()
    }

    #[test]
    fn no_title_starts_at_a_suffix_a_counter_or_a_dependent_noun() {
        assert_eq!(titles("500円で遊ぶことが趣味", 4..=7, false), ["500円", "500円で遊ぶ"]);
        assert_eq!(titles("連絡先を探す", 4..=15, false), ["連絡先を探す"]);
        assert_eq!(titles("田中さんと話す", 3..=15, false), ["田中さん", "田中さんと話す"]);
    }

    #[test]
    fn no_title_ends_at_a_continuative_verb_an_auxiliary_stem_or_a_mark() {
        assert_eq!(titles("本を選んで、読みますよ。", 2..=15, false), ["本を選んで、読みますよ"]);
        assert_eq!(titles("夢のように", 2..=15, false), [""; 0]);
    }

    #[test]
    fn only_a_noun_and_a_case_particle_before_the_verb_are_turned() {
        assert_eq!(titles("仲間を増やす", 6..=6, true), ["仲間を増やす", "増やす仲間"]);
        assert_eq!(titles("仲間を増やす", 6..=6, false), ["仲間を増やす"]);
        assert_eq!(titles("仲間による", 5..=5, true), [""; 0]);
        assert_eq!(titles("仲間も増やす", 6..=6, true), ["仲間も増やす"]);
    }
}
