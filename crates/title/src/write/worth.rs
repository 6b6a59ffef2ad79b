//! How well a clause sells, and how well a cut of it stands alone. A line is usable from 1.

use hikifuda_morph::Pos;

use super::reading::{Layout, Reading};
use super::trim::Trim;
use crate::grammar::{Class, Kind, Link, Mood};

/// What the clause at `at` is worth before its words are counted, from its predicate alone.
pub fn of_predicate(reading: &Reading<'_>, at: usize) -> f32 {
    let (phrase, mood) = (&reading.tree.phrases[at], reading.mood(at));
    let verb = phrase.verb_class();
    let is_step = verb.any(Class::STEP) && !verb.any(Class::HAVE);
    let worth = match phrase.kind {
        _ if reading.is_relief(at) => 0.95,
        _ if reading.is_identity(at) => 1.0,
        Kind::Suru | Kind::Verb => {
            let is_terse = phrase.kind == Kind::Suru && phrase.tail.is_empty();
            let by_verb = match () {
                _ if mood.any(Mood::CAN) && is_step && !verb.any(Class::ALONE) => 0.8,
                _ if mood.any(Mood::CAN | Mood::EASY) => 0.95,
                _ if mood.any(Mood::INVITATION | Mood::REQUEST) => {
                    if is_step {
                        0.3
                    } else {
                        0.88
                    }
                }
                _ if is_step => {
                    if verb.any(Class::BENEFIT) {
                        0.4
                    } else {
                        0.0
                    }
                }
                _ if verb.any(Class::BENEFIT) => 0.88,
                _ if verb.any(Class::HAVE) => 0.8,
                _ if verb.any(Class::ALONE) => 0.72,
                _ if phrase.kind == Kind::Suru => 0.6,
                _ => 0.3,
            };
            let is_passive = mood.any(Mood::PASSIVE) && !verb.any(Class::HAVE);
            by_verb
                + sum(&[
                    (is_terse, if is_step { 0.4 } else { 0.15 }),
                    (is_passive, -0.1),
                    (mood.any(Mood::ONLY), -0.2),
                ])
        }
        Kind::Adjective if phrase.head().class.any(Class::PRAISE) || mood.any(Mood::EASY) => 0.82,
        Kind::Adjective => 0.1,
        _ if phrase.head().text == "なし" || phrase.head().class.any(Class::PRAISE) => 0.85,
        _ => match reading.layout {
            Layout::Item => 0.55,
            Layout::Heading => 0.48,
            Layout::Prose => 0.48,
        },
    };
    let is_early = phrase.link.is_coordinate();
    worth
        + sum(&[(mood.any(Mood::PAST), -0.45), (is_early, -0.07), (reading.passage.is_loose, -0.3)])
}

/// What the kept phrases add to the clause at `root`, or take from it.
pub fn of_cut(reading: &Reading<'_>, root: usize, trim: &Trim) -> f32 {
    let tree = &reading.tree;
    let (phrase, mood) = (&tree.phrases[root], reading.mood(root));
    let children = || tree.children(root).filter(|&child| trim.holds(tree, child));
    let core =
        children().find(|&child| tree.phrases[child].link.is_core() && !reading.is_self(child));
    let says = |at: usize| {
        (tree.first(at)..=at).any(|at| {
            trim.keeps(at)
                && tree.phrases[at].content.iter().any(|word| {
                    word.is_term() && !word.class.any(Class::FILLER | Class::VARIED | Class::PRAISE)
                })
        })
    };
    let has_argument = children().any(|child| {
        !reading.is_self(child)
            && !matches!(
                tree.phrases[child].link,
                Link::Manner | Link::And | Link::Because | Link::If
            )
            && says(child)
    });
    let is_complete = match phrase.kind {
        Kind::Suru | Kind::Verb if reading.is_relief(root) => {
            core.is_some() || phrase.class.any(Class::NUISANCE)
        }
        Kind::Suru | Kind::Verb => {
            core.is_some()
                || (has_argument
                    && (phrase.verb_class().any(Class::ALONE)
                        || phrase.content.len() > 1 && phrase.kind == Kind::Suru))
        }
        Kind::Adjective => {
            (has_argument
                || phrase.content.len() > 1
                || reading.layout == Layout::Item && trim.kept.count_ones() > 1)
                && tree.child(root, Link::Object).is_none()
        }
        _ => true,
    };
    // 手軽にメモできる, バックグラウンド再生可能
    let is_own_object = phrase.kind == Kind::Suru
        && phrase.verb_class().any(Class::ALONE)
        && (phrase.content.iter().filter(|word| word.is_term()).count() > 1
            || trim.kept.count_ones() > 1
                && tree.phrases.len() == trim.kept.count_ones() as usize
                && reading.layout != Layout::Prose);
    let topic = reading.other_topic(root);
    let is_benefit =
        mood.any(Mood::CAN) || reading.is_relief(root) || phrase.class.any(Class::PRAISE);
    let has_actor = children()
        .any(|child| tree.phrases[child].link == Link::Subject && !reading.is_self(child))
        && tree.child(root, Link::Object).is_some();
    let gaps = (trim.kept & !(trim.kept << 1)).count_ones() - 1;
    let mut terms: Vec<&str> = trim
        .phrases()
        .flat_map(|at| tree.phrases[at].content)
        .filter(|word| word.is_term() || word.pos == Pos::NaAdjective)
        .map(|word| word.normal)
        .collect();
    let count = terms.len();
    terms.sort_unstable();
    terms.dedup();
    sum(&[
        (!is_complete && !is_own_object, -0.7),
        (core.is_some_and(|core| !says(core)), -0.55),
        (
            topic.is_some_and(|topic| trim.keeps(topic))
                && !is_benefit
                && !reading.is_identity(root),
            -0.25,
        ),
        (
            topic.is_some_and(|topic| !trim.keeps(topic) && tree.heads[topic] != root),
            if is_benefit { -0.15 } else { -0.5 },
        ),
        (has_actor && !is_benefit, -0.1),
    ]) - 0.02 * gaps as f32
        - 0.15 * (count - terms.len()) as f32
        - trim.cost
}

/// What a noun's own shape says of it as a line: ダークモード対応 and 直感的な操作画面 sell, 品質スコア does not.
pub fn of_noun(reading: &Reading<'_>, at: usize, trim: &Trim) -> f32 {
    let (tree, phrase) = (&reading.tree, &reading.tree.phrases[at]);
    let head = phrase.head();
    let modifiers = || {
        tree.children(at).filter(|&child| trim.holds(tree, child)).map(|child| &tree.phrases[child])
    };
    let is_feature = phrase.content.len() > 1
        && matches!(
            head.normal,
            "対応"
                | "機能"
                | "付き"
                | "搭載"
                | "内蔵"
                | "完備"
                | "サポート"
                | "連携"
                | "モード"
                | "設計"
        );
    let is_action = head.class.any(Class::BENEFIT)
        && (phrase.content.len() > 1 || modifiers().any(|modifier| modifier.link == Link::Of));
    let is_described = modifiers().any(|modifier| {
        modifier.link == Link::Relative
            && (modifier.class.any(Class::PRAISE)
                || modifier.mood.any(Mood::CAN | Mood::EASY)
                || modifier.verb_class().any(Class::BENEFIT | Class::HAVE))
    });
    let is_list = modifiers().any(|modifier| modifier.link == Link::List);
    let is_nothing = phrase.content.iter().all(|word| word.class.any(Class::EMPTY));
    sum(&[
        (is_described, 0.4),
        (!is_described && is_feature, 0.4),
        (!is_described && !is_feature && is_action, 0.35),
        (is_list && !is_action, -0.2),
        (is_nothing && !is_action, -0.25),
        (
            matches!(
                head.normal,
                "こと"
                    | "事"
                    | "物"
                    | "方"
                    | "為"
                    | "場合"
                    | "方法"
                    | "理由"
                    | "一覧"
                    | "紹介"
                    | "概要"
                    | "特徴"
                    | "特長"
                    | "流れ"
                    | "案内"
                    | "時"
                    | "後"
                    | "例"
            ),
            -0.7,
        ),
    ])
}

/// Adds up the amounts whose condition holds.
pub fn sum(amounts: &[(bool, f32)]) -> f32 {
    amounts.iter().filter(|(holds, _)| *holds).map(|(_, amount)| amount).sum()
}
