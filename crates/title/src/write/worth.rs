//! How well a clause sells, and how well a cut of it stands alone. A line is usable from 1.

use hikifuda_morph::Pos;

use super::reading::{Layout, Reading};
use super::trim::Trim;
use crate::grammar::{Class, Kind, Link, Mood};

/// What the clause at `at` is worth before its words are counted, from its predicate alone.
pub fn of_predicate(reading: &Reading<'_>, at: usize) -> f32 {
    let (phrase, mood) = (&reading.tree.phrases[at], reading.mood(at));
    let worth = match phrase.kind {
        _ if reading.is_relief(at) || matches!(phrase.head().text, "なし" | "不要") => 0.98,
        _ if reading.is_identity(at) => 1.0,
        Kind::Suru | Kind::Verb => of_verb(reading, at),
        _ if phrase.head().class.any(Class::PRAISE) || mood.any(Mood::EASY) => 0.85,
        Kind::Adjective => 0.35,
        _ if reading.layout == Layout::Item => 0.6,
        _ => 0.5,
    };
    let is_early = phrase.link.is_coordinate();
    worth
        + sum(&[(mood.any(Mood::PAST), -0.45), (is_early, -0.07), (reading.passage.is_loose, -0.3)])
}

fn of_verb(reading: &Reading<'_>, at: usize) -> f32 {
    let (phrase, mood) = (&reading.tree.phrases[at], reading.mood(at));
    let verb = phrase.verb_class();
    let is_step = verb.any(Class::STEP) && !verb.any(Class::HAVE);
    let worth = match () {
        _ if mood.any(Mood::CAN) && is_step && !verb.any(Class::ALONE) => 0.84,
        _ if mood.any(Mood::CAN | Mood::EASY) => 0.95,
        _ if is_step => {
            if verb.any(Class::BENEFIT | Class::ALONE) {
                0.35
            } else {
                0.2
            }
        }
        _ if mood.any(Mood::INVITATION | Mood::REQUEST) || verb.any(Class::BENEFIT) => 0.88,
        _ if phrase.head().normal == "有る" => 0.5,
        _ if verb.any(Class::HAVE) => 0.82,
        _ if verb.any(Class::ALONE) => 0.75,
        _ if phrase.kind == Kind::Suru => 0.66,
        _ => 0.5,
    };
    // An author who writes 写真を整理 or 縦書きで読む is already writing copy.
    let is_terse = phrase.tail.is_empty()
        && phrase.link == Link::End
        && (phrase.kind == Kind::Suru || reading.layout != Layout::Prose);
    let is_passive = mood.any(Mood::PASSIVE) && !verb.any(Class::HAVE);
    worth
        + sum(&[
            (is_terse, if is_step { 0.4 } else { 0.15 }),
            (is_passive, -0.08),
            (mood.any(Mood::ONLY), -0.1),
        ])
}

/// What the kept phrases add to the clause at `root`, or take from it.
pub fn of_cut(reading: &Reading<'_>, root: usize, trim: &Trim) -> f32 {
    let tree = &reading.tree;
    let (phrase, mood) = (&tree.phrases[root], reading.mood(root));
    let children =
        || tree.children(root).filter(|&child| trim.holds(tree, child) && !reading.is_self(child));
    let has = |link: Link| children().any(|child| tree.phrases[child].link == link);
    let core = children().find(|&child| tree.phrases[child].link.is_core());
    let says = |at: usize| {
        let mut words = (tree.first(at)..=at)
            .filter(|&at| trim.keeps(at))
            .flat_map(|at| tree.phrases[at].content);
        words.any(|word| {
            word.is_term() && !word.class.any(Class::FILLER | Class::VARIED | Class::PRAISE)
        })
    };
    let has_argument = children().any(|child| match tree.phrases[child].link {
        Link::Manner | Link::And | Link::Because | Link::If => false,
        Link::Means | Link::Even => says(child) || tree.phrases[child].class.any(Class::PRAISE),
        _ => says(child),
    });
    let is_whole = trim.kept.count_ones() as usize == tree.phrases.len();
    let stands = phrase.verb_class().any(Class::ALONE);
    let own_terms = phrase.content.iter().filter(|word| word.is_term()).count();
    let is_complete = match phrase.kind {
        Kind::Suru | Kind::Verb if reading.is_relief(root) => {
            core.is_some() || phrase.class.any(Class::NUISANCE)
        }
        // 手軽にメモできる and バックグラウンド再生可能 hold their own object.
        Kind::Suru
            if core.is_none()
                && stands
                && (own_terms > 1 || is_whole && reading.layout != Layout::Prose && root > 0) =>
        {
            true
        }
        Kind::Suru | Kind::Verb => {
            core.is_some()
                || has_argument
                    && (stands
                        || phrase.kind == Kind::Suru && phrase.content.len() > 1
                        || is_whole && phrase.verb_class().any(Class::BENEFIT))
        }
        Kind::Adjective => {
            (has_argument
                || phrase.content.len() > 1
                || reading.layout == Layout::Item && root > 0 && is_whole)
                && tree.child(root, Link::Object).is_none()
        }
        _ => true,
    };
    let is_benefit = mood.any(Mood::CAN)
        || reading.is_relief(root)
        || phrase.class.any(Class::PRAISE)
        || phrase.head().text == "なし";
    let topic = reading.other_topic(root).filter(|_| !reading.is_identity(root));
    let topic_cost = match topic {
        // 追跡サービスはデータを販売します is about someone else.
        Some(topic) if trim.holds(tree, topic) && has(Link::Object) => {
            if is_benefit || tree.phrases[topic].head().text.is_ascii() { 0.2 } else { 0.55 }
        }
        Some(topic) if trim.holds(tree, topic) => {
            if is_benefit || phrase.verb_class().any(Class::BENEFIT) { 0.0 } else { 0.3 }
        }
        Some(topic) if tree.heads[topic] != root => {
            if is_benefit {
                0.1
            } else {
                0.4
            }
        }
        _ => 0.0,
    };
    let gaps = (trim.kept & !(trim.kept << 1)).count_ones() - 1;
    let words = || {
        trim.phrases()
            .flat_map(|at| tree.phrases[at].content)
            .filter(|word| word.is_term() || word.pos == Pos::NaAdjective)
    };
    let echoes = words()
        .enumerate()
        .filter(|(at, word)| words().take(*at).any(|earlier| earlier.normal == word.normal))
        .count();
    sum(&[
        (!is_complete, -0.7),
        (core.is_some_and(|core| !says(core)) && !has_argument, -0.5),
        (core.is_some_and(|core| !says(core)), -0.1),
        (has(Link::Subject) && has(Link::Object) && !is_benefit, -0.05),
        (
            has(Link::Subject)
                && !has(Link::Object)
                && !is_benefit
                && !phrase.verb_class().any(Class::BENEFIT | Class::HAVE),
            -0.2,
        ),
        (
            children().any(|child| {
                tree.tail(child).ends_with('も') && tree.phrases[child].link == Link::Goal
            }),
            -0.1,
        ),
    ]) - topic_cost
        - 0.02 * gaps as f32
        - 0.15 * echoes as f32
        - trim.cost
}

/// What a noun's own shape says of it as a line: ダークモード対応 and 直感的な操作画面 sell, 品質スコア does not.
pub fn of_noun(reading: &Reading<'_>, at: usize, trim: &Trim) -> f32 {
    let (tree, phrase) = (&reading.tree, &reading.tree.phrases[at]);
    let head = phrase.head();
    let modifiers = || {
        tree.children(at).filter(|&child| trim.holds(tree, child)).map(|child| &tree.phrases[child])
    };
    let is_section = reading.layout == Layout::Heading && matches!(head.normal, "機能" | "モード");
    let is_feature = phrase.content.len() > 1
        && !is_section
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
                || modifier.kind == Kind::Adjective
                    && !modifier.class.any(Class::FILLER | Class::VARIED | Class::EMPTY)
                    && !matches!(modifier.head().normal, "一般的" | "基本的" | "特徴的")
                || modifier.mood.any(Mood::CAN | Mood::EASY)
                || modifier.verb_class().any(Class::BENEFIT | Class::HAVE))
    });
    let is_compound =
        phrase.content.iter().filter(|word| word.is_term() && !word.text.is_ascii()).count() > 1
            && phrase.content.iter().all(|word| word.pos != Pos::Letter);
    let is_list = modifiers().any(|modifier| modifier.link == Link::List);
    let is_nothing = phrase.content.iter().all(|word| word.class.any(Class::EMPTY));
    sum(&[
        (is_described, 0.4),
        (!is_described && is_feature, 0.4),
        (!is_described && !is_feature && is_action, 0.35),
        (is_list && !is_action, -0.2),
        (
            !is_described
                && !is_feature
                && !is_action
                && is_compound
                && reading.layout == Layout::Item,
            0.15,
        ),
        (phrase.class.any(Class::PAID), -0.5),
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
