//! Descriptions: a sentence in its own words, or as much of it as fits and stands alone.

use hikifuda_morph::is_hiragana;
use hikifuda_platform::width;

use super::cut::{Cut, Fault, Pen};
use super::ending;
use super::reading::{Reading, Section};
use super::trim::{Length, Trim, best_trims, trims};
use crate::grammar::Mood;
use crate::score::Construction;

const CUTS_A_ROOT: usize = 2;

/// A sentence narrower than this says too little, even beside another.
const NARROWEST: usize = 16;

pub fn write(reading: &Reading<'_>, limit: usize, cuts: &mut Vec<Cut>) {
    let tree = &reading.tree;
    if reading.section == Section::Readers {
        return;
    }
    // The function words of each phrase, with its comma.
    let tail = |at: usize| {
        let end = tree
            .phrases
            .get(at + 1)
            .map_or(tree.phrases[at].range().end, |next| next.content[0].start);
        &tree.text[tree.phrases[at].head().end()..end]
    };
    let all = trims(reading, limit, Length::Description, tail);
    let is_main = |at: usize| tree.chain(at).all(|at| at == tree.root() || reading.is_separate(at));
    for root in (0..tree.phrases.len()).filter(|&at| is_main(at) && reading.veto(at).is_none()) {
        let fitting = |trim: &Trim| {
            ending(reading, root, trim)
                .filter(|ending| (NARROWEST..=limit).contains(&(trim.width + width(ending) + 2)))
        };
        let construction =
            if root == tree.root() { Construction::Main } else { Construction::Early };
        for (trim, ending, fault) in
            best_trims(reading, root, Length::Description, &all[root], CUTS_A_ROOT, fitting)
        {
            let mut pen = Pen::new(reading, true, construction, root, &trim);
            for at in trim.phrases().filter(|&at| at != root) {
                let tail = tail(trim.particle_of(tree, at));
                let words = tail.trim_end_matches([',', '，']);
                pen.write(
                    at,
                    &[
                        &tree.text[tree.phrases[at].content_range()],
                        words,
                        if words == tail { "" } else { "、" },
                    ],
                );
            }
            pen.write(root, &[&ending, "。"]);
            let mut cut = pen.finish(fault).measured();
            // Without hiragana it is a name or a label, and no sentence.
            if reading.is_hollow(root, &trim) || !cut.text.contains(is_hiragana) {
                cut.fault.get_or_insert(Fault::Weak);
            }
            cuts.push(cut);
        }
    }
}

/// The last phrase as written, but 記録することができます → 記録できます. An earlier clause gets a polite ending.
fn ending(reading: &Reading<'_>, root: usize, trim: &Trim) -> Option<String> {
    let (tree, phrase, tail) =
        (&reading.tree, &reading.tree.phrases[root], reading.tree.tail(root));
    let keeps_partner = trim.phrases().any(|at| at != root && tree.tail(at).ends_with("たり"));
    // With its first たり clause gone, 共有したりできます is 共有できます.
    let is_wordy = if tail.contains("たり") {
        !keeps_partner
    } else {
        phrase.mood == Mood::CAN && tail.contains("ことが")
    };
    if root != tree.root() || is_wordy {
        ending::polite(reading, root)
    } else {
        Some(tree.text[phrase.range()].to_owned())
    }
}
