//! Descriptions: a sentence in its own words, or as much of it as fits and stands alone.

use hikifuda_platform::width;

use super::cut::{Cut, Pen};
use super::ending;
use super::reading::Reading;
use super::trim::{Trim, gain, keep_cost, trims};
use super::worth::{self, sum};
use crate::grammar::{Class, Kind, Link, Mood};

const CUTS_A_ROOT: usize = 2;

pub fn write(reading: &Reading<'_>, limit: usize, cuts: &mut Vec<Cut>) {
    let tree = &reading.tree;
    if reading.is_audience {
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
    let all = trims(reading, limit, 0.15, tail);
    let is_main = |at: usize| tree.chain(at).all(|at| at == tree.root() || reading.is_separate(at));
    for root in (0..tree.phrases.len()).filter(|&at| is_main(at) && reading.veto(at).is_none()) {
        let phrase = &tree.phrases[root];
        let (Some(cost), Some(ending)) = (keep_cost(reading, root), ending(reading, root)) else {
            continue;
        };
        let own = Trim { kept: 1 << root, width: width(&ending) + 2, cost, gain: gain(phrase) };
        let worth = worth::of_predicate(reading, root);
        let mut ranked: Vec<_> = (all[root]
            .iter()
            .map(|trim| trim.and(own))
            .filter(|trim| trim.width <= limit))
        .map(|trim| {
            (reading.changes_fact(root, &trim), worth + worth_of_trim(reading, root, &trim), trim)
        })
        .collect();
        ranked.sort_by(|a, b| {
            a.0.is_some()
                .cmp(&b.0.is_some())
                .then(b.1.total_cmp(&a.1))
                .then(b.2.width.cmp(&a.2.width))
        });
        for (rank, (fault, quality, trim)) in ranked.into_iter().take(CUTS_A_ROOT).enumerate() {
            if rank > 0 && (fault.is_some() || quality < 1.0) {
                break;
            }
            let mut pen = Pen::new(reading.passage);
            for at in trim.phrases().filter(|&at| at != root) {
                let tail = tail(trim.particle_of(tree, at)).replace([',', '，'], "、");
                pen.write(
                    &tree.phrases[at],
                    &[&tree.text[tree.phrases[at].content_range()], &tail],
                );
            }
            // With its first たり clause gone, 共有したりできます is 共有できます.
            let lost_partner = tree.tail(root).contains("たり")
                && !trim.phrases().any(|at| at != root && tree.tail(at).ends_with("たり"));
            let ending =
                if lost_partner { ending::polite(reading, root) } else { Some(ending.clone()) };
            if let Some(ending) = ending {
                pen.write(phrase, &[&ending, "。"]);
                cuts.push(Cut {
                    is_identity: reading.is_identity(root),
                    ..pen.finish(quality, fault)
                });
            }
        }
    }
}

/// The last phrase as written, but 記録することができます → 記録できます. An earlier clause gets a polite ending.
fn ending(reading: &Reading<'_>, root: usize) -> Option<String> {
    let (tree, phrase) = (&reading.tree, &reading.tree.phrases[root]);
    let is_wordy = phrase.mood == Mood::CAN
        && tree.tail(root).contains("ことが")
        && !tree.tail(root).contains("たり");
    if root != tree.root() || is_wordy {
        ending::polite(reading, root)
    } else {
        Some(tree.text[phrase.range()].to_owned())
    }
}

fn worth_of_trim(reading: &Reading<'_>, root: usize, trim: &Trim) -> f32 {
    let (tree, phrase) = (&reading.tree, &reading.tree.phrases[root]);
    let is_noun = phrase.is_nominal() && !reading.is_identity(root);
    let keeps = |is: &dyn Fn(usize) -> bool| trim.phrases().any(|at| at != root && is(at));
    let is_dangling = phrase.kind == Kind::Copula
        && phrase.tail.last().is_some_and(|word| word.pos.is_particle() && word.text != "よ");
    let shape = sum(&[
        (trim.width < 20, -0.3),
        (trim.kept.count_ones() as usize == tree.phrases.len(), 0.1),
        (is_dangling || phrase.kind == Kind::Noun || phrase.kind == Kind::Other, -0.6),
        (
            phrase.mood.any(Mood::REQUEST | Mood::INVITATION)
                && trim.kept.trailing_zeros() > 0
                && keeps(&|at| tree.phrases[at].link == Link::If),
            -0.2,
        ),
        // 保存したり、共有 has lost its second たり.
        (
            root != tree.root()
                && keeps(&|at| tree.heads[at] == root && tree.tail(at).ends_with("たり")),
            -0.5,
        ),
        (keeps(&|at| tree.phrases[at].class.any(Class::TROUBLE)), -0.15),
        (keeps(&|at| reading.is_self(at) && !tree.phrases[at].class.any(Class::NAME)), -0.2),
        (
            keeps(&|at| {
                reading.is_separate(at)
                    && (reading.veto(at).is_some() || worth::of_predicate(reading, at) < 0.0)
            }),
            -0.25,
        ),
    ]);
    let noun = if is_noun { worth::of_noun(reading, root, trim) } else { 0.0 };
    // A cut shows more in a sentence than in a headline, so its cost counts half again.
    (trim.gain * 0.4).min(0.4) + shape + noun + worth::of_cut(reading, root, trim) - trim.cost * 0.5
}
