//! What a phrase adds to a line, and what it costs to keep it or to leave it out.

use hikifuda_morph::Pos;

use super::list::is_bound;
use super::reading::Reading;
use super::seam::is_ornament;
use super::trim::Length;
use crate::grammar::{Class, Kind, Link, Mood, Phrase, Tree};

/// Verbs that make one predicate with the word before: 大きくする, 楽しくなる, 美しく見せる.
const LIGHT_VERBS: &[&str] = &["為る", "出来る", "成る", "見せる", "保つ", "見える", "感じる"];

/// What one does to a screen. 押すと only sets the scene, where ログインすると is a condition.
const GESTURES: &[&str] = &[
    "タップ",
    "クリック",
    "押す",
    "長押し",
    "スワイプ",
    "選択",
    "選ぶ",
    "開く",
    "入力",
    "かざす",
    "スライド",
];

/// Those to whom an offer may be limited: 無資格の方には.
const PEOPLE: &[&str] = &["方", "人", "者", "様", "さん", "お客", "ユーザー", "学生", "会員"];

/// How much a phrase says: its things, merits and figures.
pub fn gain(phrase: &Phrase<'_>) -> f32 {
    let terms = phrase
        .content
        .iter()
        .filter(|word| {
            word.is_term()
                && !word
                    .class
                    .any(Class::FILLER | Class::VARIED | Class::STEP | Class::HAVE | Class::PRAISE)
        })
        .count();
    let merits = [(Class::PRAISE, 0.22), (Class::NUMBER, 0.05)];
    [0.0, 0.18, 0.28, 0.33][terms.min(3)]
        + merits
            .iter()
            .filter(|(class, _)| phrase.class.any(*class))
            .map(|(_, gain)| gain)
            .sum::<f32>()
}

/// What it costs to keep an awkward phrase. `None` if no line may hold it.
pub fn keep_cost(reading: &Reading<'_>, at: usize, length: Length) -> Option<f32> {
    let tree = &reading.tree;
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    // A headline has no room for an aside, and joins the product's name in ways of its own.
    let is_own_topic = phrase.link == Link::Topic
        && reading.is_self(at)
        && (tree.phrases[head_at].is_verbal() || phrase.head().class.any(Class::NAME));
    if phrase.class.any(Class::ODD | Class::POINTER)
        || phrase.link == Link::Connective
        || length == Length::Headline && (is_own_topic || phrase.link == Link::Besides)
    {
        return None;
    }
    // A phrase seldom reaches past a pause that it does not have itself, so the parse is in doubt.
    let crosses_comma = || {
        (at + 1..head_at)
            .any(|between| tree.phrases[between].comma && tree.phrases[between].link != Link::List)
    };
    let awkward = [
        (phrase.class.any(Class::FOREIGN), 0.35),
        (phrase.class.any(Class::SELF | Class::JARGON), 0.1),
        (phrase.link == Link::Unknown, 0.5),
        (phrase.link == Link::But, 0.4),
        (!phrase.comma && !phrase.link.is_core() && crosses_comma(), 0.2),
        (phrase.link.is_core() && phrase.is_predicate() && !tree.tail(at).contains('か'), 0.2),
        (
            phrase.link != Link::End
                && phrase.mood.any(Mood::UNSURE | Mood::REQUEST | Mood::INVITATION),
            0.3,
        ),
        (
            phrase.head().normal == "貴方"
                || phrase.head().normal == "必要" && phrase.link == Link::Adjunct,
            0.08,
        ),
    ];
    Some(awkward.iter().filter(|(is, _)| *is).map(|(_, cost)| cost).sum())
}

/// What it costs to leave out a phrase with all under it. `None` if its head cannot do without it.
pub fn drop_cost(reading: &Reading<'_>, at: usize, length: Length) -> Option<f32> {
    let tree = &reading.tree;
    let phrase = &tree.phrases[at];
    if phrase.link == Link::Connective || reading.is_self(at) {
        return Some(0.0);
    }
    if reading.is_separate(at) {
        // The second たり of a pair cannot lose the first, unless it ends the line and is rewritten.
        let is_first_of_pair = tree.tail(at).ends_with("たり")
            && tree.heads[at] != tree.root()
            && tree.tail(tree.heads[at]).contains("たり");
        return Some(if is_first_of_pair && length == Length::Description { 0.5 } else { 0.02 });
    }
    // A cut shows in a sentence, unless it is at the start, or of この.
    let opens = tree.first(at).checked_sub(1).is_none_or(|before| {
        reading.is_self(before) || tree.phrases[before].link == Link::Connective
    });
    // (資格を取るなら)当校の通信講座
    if phrase.link == Link::If
        && reading.is_answer(tree.heads[at])
        && reading.is_identity(tree.heads[at])
        && length == Length::Headline
    {
        return Some(0.15);
    }
    if is_term(tree, at)
        || length == Length::Description
            && (!opens || phrase.link == Link::List)
            && !phrase.class.any(Class::SELF)
    {
        return None;
    }
    let cost =
        if phrase.link.is_adnominal() { modifier_cost(tree, at) } else { argument_cost(tree, at) };
    cost.map(|cost| cost + if length == Length::Description { 0.07 } else { 0.0 })
}

/// Whether the phrase is among the terms on which its claim holds.
fn is_term(tree: &Tree<'_>, at: usize) -> bool {
    let (phrase, head, class) = (&tree.phrases[at], &tree.phrases[tree.heads[at]], tree.class(at));
    // 同じWi-Fiで, 14時までの注文, ダウンロード済みの本
    let narrows = |under: usize| {
        let other = &tree.phrases[under];
        other.content[0].normal == "同じ" && !phrase.link.is_core()
            || other.link == Link::Of
                && (tree.tail(under) == "までの" || other.head().normal == "済み")
    };
    // ここでしか味わえない, 三十年後の端末でも, 銘柄と株数を入れると
    let sets_scene = |at: usize| {
        matches!(tree.phrases[at].link, Link::Even | Link::If | Link::Purpose)
            && tree.tail(at) != "なら"
    };
    let is_inside_term = head.mood.any(Mood::NEGATIVE) && head.link.is_adnominal()
        || tree.chain(tree.heads[at]).any(sets_scene);
    // 今月あといくら使えるかを: no part of a question can go.
    let is_asked = tree.chain(tree.heads[at]).any(|at| {
        let clause = &tree.phrases[at];
        clause.is_predicate() && clause.tail.iter().any(|word| word.text == "か")
    });
    class.any(Class::CONDITION)
        || is_asked
        || class.contains(Class::PRICE | Class::NUMBER)
        || (tree.first(at)..=at).any(narrows)
        || is_inside_term && phrase.link != Link::Manner && !phrase.class.any(Class::FILLER)
}

/// Leaving out what modifies a noun.
fn modifier_cost(tree: &Tree<'_>, at: usize) -> Option<f32> {
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    let noun = &tree.phrases[head_at];
    let is_bare = noun.content[0].class.any(Class::EMPTY | Class::RELATIVE)
        && noun
            .content
            .iter()
            .all(|word| word.class.any(Class::EMPTY | Class::RELATIVE | Class::QUOTED));
    let is_action = noun.content.len() == 1
        && noun.head().pos.takes_suru()
        && noun.head().class.any(Class::BENEFIT | Class::STEP);
    if phrase.link == Link::List {
        // タスクの追加や削除: the first item holds the の phrase that both need.
        let has_own = tree.children(head_at).any(|other| tree.phrases[other].link != Link::List);
        let shares_modifier = !has_own
            && (is_bare || is_action)
            && (tree.first(at)..at).any(|under| tree.phrases[under].link == Link::Of);
        return (!shares_modifier && !is_bound(tree, at) && !tree.class(at).any(Class::NUMBER))
            .then_some(0.12);
    }
    if phrase.class.any(Class::POINTER) && tree.first(at) == at {
        return (!is_bare && phrase.class.any(Class::SELF)).then_some(0.25);
    }
    let is_slight = |at: usize| {
        tree.first(at) == at && tree.phrases[at].head().class.any(Class::FILLER | Class::VARIED)
    };
    let is_nearest =
        tree.children(head_at).find(|&other| !is_slight(other)).is_none_or(|other| other <= at);
    let needs_one = is_bare || noun.class.any(Class::LIMIT) || tree.tail(head_at) == "なら";
    if needs_one && is_nearest || is_needed(tree, at) {
        return None;
    }
    let end = &tree.phrases[tree.list_end(head_at)];
    let verb = &tree.phrases[tree.heads[tree.list_end(head_at)]];
    let is_acted_on = end.link.is_core()
        && !verb.link.is_adnominal()
        && !verb.verb_class().any(Class::HAVE)
        && verb.head().normal != "サポート";
    let is_specific = noun.content.len() > 1 || noun.head().text.chars().count() > 5;
    Some(match phrase.link {
        // 複数の言語に対応, 一つの予定に複数の通知を
        _ if is_slight(at)
            && phrase.class.any(Class::VARIED)
            && (!is_acted_on && !is_specific
                || verb.is_predicate() && tree.class(tree.heads[head_at]).any(Class::NUMBER)) =>
        {
            0.55
        }
        _ if is_slight(at) => 0.01,
        // 乱れた周期は除外できる says which ones can.
        _ if end.link == Link::Topic && !phrase.class.any(Class::PRAISE) => return None,
        // (痛みの少ない)治療を心がける医院 has lost its point.
        _ if end.link.is_core()
            && verb.link.is_adnominal()
            && !is_specific
            && !noun.class.any(Class::FAMILIAR)
            && !phrase.class.any(Class::PRAISE) =>
        {
            return None;
        }
        Link::Of if noun.class.any(Class::NUMBER) => 0.4,
        // 弱いパスワード検出 does not detect every password.
        _ if phrase.kind == Kind::Adjective
            && !phrase.class.any(Class::PRAISE)
            && noun.content.len() > 1
            && noun.head().class.any(Class::BENEFIT) =>
        {
            return None;
        }
        _ if phrase.kind == Kind::Adjective => {
            if phrase.class.any(Class::PRAISE) {
                0.04
            } else {
                0.2
            }
        }
        _ if phrase.class.any(Class::NUMBER) => 0.2,
        _ if noun.class.any(Class::PRODUCT) && noun.kind == Kind::Copula => 0.08,
        Link::Of if is_action => 0.5,
        Link::Of if tree.tail(at).is_empty() => 0.15,
        Link::Of if tree.tail(at).starts_with("など") => 0.05,
        _ if is_specific => 0.1,
        // (小豆だけを使った、)どら焼きの専門店
        Link::Relative
            if end.link == Link::Of && verb.link == Link::End && verb.class.any(Class::PRODUCT) =>
        {
            0.15
        }
        _ if is_acted_on => 0.25,
        // (懐かしいゲーム機のような)見た目で: the whole phrase goes, or none of it.
        _ if !end.link.is_core() && end.link != Link::End && !noun.class.any(Class::FAMILIAR) => {
            return None;
        }
        _ => 0.4,
    })
}

/// Whether the words around a modifier lean on it.
fn is_needed(tree: &Tree<'_>, at: usize) -> bool {
    let head = tree.heads[at];
    // Without 未完了の, すべての未完了のタスク would claim more than the source does.
    let narrows_all = tree.children(head).any(|other| {
        other < at && matches!(tree.phrases[other].head().normal, "全て" | "あらゆる" | "どんな")
    });
    // 他のアプリにはない, 場のカードより強い, いちばん少ない
    let contrasts = tree.phrases[at].head().normal == "他"
        && tree.chain(head).any(|at| {
            tree.phrases[at].mood.any(Mood::NEGATIVE) || tree.tail(at).starts_with("より")
        });
    let is_compared = at > 0
        && tree.heads[at - 1] != at
        && (tree.tail(at - 1) == "より"
            || matches!(tree.phrases[at - 1].head().normal, "一番" | "最も"));
    // 職人と地元の工務店をつなぐ: the pair's first half hangs under the modifier.
    let holds_half = tree
        .child(at, Link::List)
        .is_some_and(|item| tree.tail(item) == "と" && is_bound(tree, item));
    narrows_all || contrasts || is_compared || holds_half
}

/// Leaving out what depends on a predicate.
fn argument_cost(tree: &Tree<'_>, at: usize) -> Option<f32> {
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    let (head, tail) = (&tree.phrases[head_at], tree.tail(at));
    let (verb, can) = (head.verb_class(), head.mood.any(Mood::CAN));
    let others = || {
        tree.children(head_at)
            .filter(|&other| other != at)
            .map(|other| (other, &tree.phrases[other]))
    };
    let has = |is: fn(Link) -> bool| others().any(|(_, other)| is(other.link));
    let (has_object, has_core) = (has(|link| link == Link::Object), has(Link::is_core));
    let stands = has_core
        || head.kind == Kind::Copula
        || verb.any(Class::ALONE)
            && has(|link| matches!(link, Link::Goal | Link::Means | Link::With | Link::From));
    let is_light = head.kind == Kind::Verb && LIGHT_VERBS.contains(&head.head().normal);
    // 辞書はオフラインで使える says nothing without its で phrase, nor 単価は案件ごとに設定できる without its ごとに.
    let is_last = !others().any(|(other, phrase)| other > at && phrase.link != Link::Manner);
    let is_point = !has_object
        && head.kind != Kind::Copula
        && is_last
        && phrase.kind == Kind::Noun
        && (phrase.link != Link::Manner || !phrase.head().pos.takes_na() && tail == "に");
    let is_restricted = tree.children(at).any(|child| !is_ornament(tree, child));
    let (may_go, cost) = match phrase.link {
        _ if is_point => return None,
        Link::Manner => (
            !(is_light && at + 1 == head_at || phrase.class.any(Class::NUMBER))
                && phrase.head().normal != "最も",
            0.02,
        ),
        Link::Subject => (has_object && !is_restricted, 0.2),
        // 履歴をCSV形式でエクスポート → CSV形式でエクスポート
        Link::Object => {
            let has_means = others().any(|(_, other)| {
                matches!(other.link, Link::Means | Link::Even)
                    && other.kind == Kind::Noun
                    && !other.class.any(Class::NAME | Class::SELF)
            });
            (
                has_means
                    && verb.any(Class::ALONE)
                    && !head.link.is_adnominal()
                    && !head.mood.any(Mood::NEGATIVE),
                0.2,
            )
        }
        Link::Also => (has_core, 0.1),
        Link::Topic => (
            !is_restricted
                && !PEOPLE.contains(&phrase.head().normal)
                && (has_object || can && has(|link| link == Link::Subject)),
            if can { 0.2 } else { 0.35 },
        ),
        Link::Goal if tail == "には" && PEOPLE.contains(&phrase.head().normal) => return None,
        Link::Goal if head.head().normal == "任せる" => {
            (tree.child(head_at, Link::If).is_some(), 0.05)
        }
        Link::Goal if verb.any(Class::DESTINATION | Class::HAVE) && !verb.any(Class::MUTUAL) => {
            (has_core, 0.12)
        }
        Link::Goal => (
            has_core
                && !is_light
                && (phrase.head().pos == Pos::AdverbialNoun || tail.ends_with('は')),
            0.2,
        ),
        // パスワード欄では limits, and 19歳から goes with 83歳まで.
        Link::Means if tail == "では" && !verb.any(Class::HAVE) && !can => return None,
        Link::From if tree.tail(head_at).starts_with("まで") => return None,
        Link::Means | Link::From => (stands && (has_object || can || !verb.any(Class::STEP)), 0.06),
        Link::With => (stands && !verb.any(Class::MUTUAL | Class::STEP), 0.12),
        Link::Until => (
            stands && tree.child(at, Link::From).is_some() && !tree.class(at).any(Class::NUMBER),
            0.1,
        ),
        Link::Adjunct => (stands && !tail.starts_with("として"), 0.05),
        Link::Even | Link::Besides => (true, 0.03),
        Link::And | Link::Because => (!is_light || has_core, 0.08),
        Link::Purpose => (!is_light && stands, 0.08),
        Link::If => (is_scene(tree, at), 0.1),
        Link::But => (!phrase.mood.any(Mood::NEGATIVE | Mood::MUST), 0.4),
        _ => return None,
    };
    may_go.then_some(cost)
}

/// Whether a clause in と, とき or なら only sets the scene: 押すと, 見たい時に, 家計簿アプリなら.
fn is_scene(tree: &Tree<'_>, at: usize) -> bool {
    let phrase = &tree.phrases[at];
    let is_occasion =
        phrase.tail.iter().any(|word| matches!(word.normal, "時" | "際" | "前" | "度"))
            && !phrase.mood.any(Mood::STATE);
    let is_product = tree.tail(at) == "なら"
        && phrase.class.any(Class::PRODUCT)
        && tree.phrases[tree.heads[at]].mood.any(Mood::CAN);
    GESTURES.contains(&phrase.head().normal)
        || is_occasion
        || is_product
        || phrase.mood.any(Mood::WISH)
}
