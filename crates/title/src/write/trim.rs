//! Shortening: which phrases a line can do without, and at what cost.

use hikifuda_morph::Pos;
use hikifuda_platform::width;

use super::reading::Reading;
use crate::grammar::{Class, Kind, Link, Mood, Phrase, Tree};

/// One way to keep some of the phrases under a head.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trim {
    /// Bit `i` is set if phrase `i` is kept.
    pub kept: u64,
    pub width: usize,
    /// What the cuts, and the awkward phrases that were kept, take from the line's quality.
    pub cost: f32,
    /// How much the kept phrases say.
    pub gain: f32,
}

impl Trim {
    pub fn keeps(&self, at: usize) -> bool {
        self.kept >> at & 1 == 1
    }

    pub fn phrases(&self) -> impl Iterator<Item = usize> {
        let rest =
            std::iter::successors(Some(self.kept), |&bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            kept: self.kept | other.kept,
            width: self.width + other.width,
            cost: self.cost + other.cost,
            gain: self.gain + other.gain,
        }
    }
}

/// For each phrase, the best ways to keep its dependents within `budget`: one for each width that pays.
///
/// `tail` gives the function words with which a phrase will be written.
pub fn trims<'a>(
    reading: &Reading<'a>,
    budget: usize,
    tail: impl Fn(usize) -> &'a str,
) -> Vec<Vec<Trim>> {
    let tree = &reading.tree;
    let mut all: Vec<Vec<Trim>> = Vec::with_capacity(tree.phrases.len());
    let mut next = Vec::new();
    for head in 0..tree.phrases.len() {
        let mut ways = vec![Trim::default()];
        for child in tree.children(head) {
            if let Some(cost) = drop_cost(reading, child) {
                next.extend(ways.iter().map(|way| Trim { cost: way.cost + cost, ..*way }));
            }
            if let Some(cost) = keep_cost(reading, child) {
                let phrase = &tree.phrases[child];
                let width = width(&tree.text[phrase.content_range()]) + width(tail(child));
                let own = Trim { kept: 1 << child, width, cost, gain: gain(phrase) };
                let joined = ways
                    .iter()
                    .flat_map(|way| all[child].iter().map(|under| way.and(own).and(*under)));
                next.extend(joined.filter(|way| way.width <= budget));
            }
            let value = |way: &Trim| way.gain * 0.6 - way.cost;
            next.sort_by(|a, b| a.width.cmp(&b.width).then(value(b).total_cmp(&value(a))));
            ways.clear();
            for way in next.drain(..) {
                if ways.last().is_none_or(|shorter| value(&way) > value(shorter)) {
                    ways.push(way);
                }
            }
        }
        all.push(ways);
    }
    all
}

/// How much a phrase says: its things, merits and figures.
pub fn gain(phrase: &Phrase<'_>) -> f32 {
    let terms = phrase
        .content
        .iter()
        .filter(|word| {
            word.is_term()
                && !word.class.any(Class::FILLER | Class::STEP | Class::HAVE | Class::PRAISE)
        })
        .count();
    let merits = [(Class::PRAISE, 0.22), (Class::NUMBER, 0.05), (Class::NAME, 0.1)];
    [0.0, 0.18, 0.28, 0.33][terms.min(3)]
        + merits
            .iter()
            .filter(|(class, _)| phrase.class.any(*class))
            .map(|(_, gain)| gain)
            .sum::<f32>()
}

/// `None` if no line may hold the phrase.
pub fn keep_cost(reading: &Reading<'_>, at: usize) -> Option<f32> {
    let phrase = &reading.tree.phrases[at];
    if phrase.class.any(Class::ODD | Class::POINTER) || phrase.link == Link::Connective {
        return None;
    }
    let awkward = [
        (phrase.class.any(Class::FOREIGN), 0.35),
        (phrase.class.any(Class::SELF), 0.1),
        (phrase.link == Link::Unknown, 0.5),
        (phrase.link == Link::But, 0.4),
        (
            phrase.link != Link::End
                && phrase.mood.any(Mood::UNSURE | Mood::REQUEST | Mood::INVITATION),
            0.3,
        ),
        (phrase.head().normal == "貴方", 0.08),
    ];
    Some(awkward.iter().filter(|(is, _)| *is).map(|(_, cost)| cost).sum())
}

/// What it costs to leave out a phrase with all under it. `None` if its head cannot do without it.
fn drop_cost(reading: &Reading<'_>, at: usize) -> Option<f32> {
    let tree = &reading.tree;
    let (phrase, class) = (&tree.phrases[at], tree.class(at));
    if phrase.link == Link::Connective || reading.is_self(at) {
        return Some(0.0);
    }
    if reading.is_separate(at) {
        return Some(0.02);
    }
    if class.any(Class::CONDITION) || class.contains(Class::PRICE | Class::NUMBER) {
        return None;
    }
    if phrase.link.is_adnominal() { modifier_cost(tree, at) } else { argument_cost(tree, at) }
}

/// Leaving out what modifies a noun.
fn modifier_cost(tree: &Tree<'_>, at: usize) -> Option<f32> {
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    let (noun, is_alone) = (&tree.phrases[head_at], tree.first(at) == at);
    let is_bare = noun.content.iter().all(|word| word.class.any(Class::EMPTY | Class::RELATIVE));
    let is_nearest = tree
        .children(head_at)
        .find(|&other| !tree.phrases[other].class.any(Class::FILLER))
        .is_none_or(|other| other <= at);
    let is_action = noun.head().pos.takes_suru() && noun.content.len() == 1;
    if phrase.link == Link::List {
        let is_mutual =
            tree.chain(head_at).take(3).any(|at| tree.phrases[at].class.any(Class::MUTUAL));
        // タスクの追加や削除: the first item holds the の phrase that both need.
        let shares_modifier = tree.child(at, Link::Of).is_some()
            && tree.first(head_at) == tree.first(at)
            && (is_bare || is_action);
        let is_pair = tree.tail(at) == "と";
        return (!(shares_modifier || is_pair && is_mutual)).then_some(if is_pair {
            0.3
        } else {
            0.22
        });
    }
    if phrase.class.any(Class::POINTER) && is_alone {
        return (!is_bare).then_some(if phrase.class.any(Class::SELF) { 0.3 } else { 0.7 });
    }
    if is_bare && is_nearest {
        return None;
    }
    // Without 未完了の, すべての未完了のタスク would claim more than the source does.
    if tree.children(head_at).any(|other| {
        other < at && matches!(tree.phrases[other].head().normal, "全て" | "あらゆる" | "どんな")
    }) {
        return None;
    }
    Some(match phrase.link {
        _ if is_alone && phrase.head().class.any(Class::FILLER) => 0.0,
        _ if phrase.kind == Kind::Adjective => 0.05,
        _ if phrase.class.any(Class::NUMBER) => 0.25,
        _ if noun.class.any(Class::PRODUCT) && noun.kind == Kind::Copula => 0.08,
        Link::Of if is_action => 0.5,
        _ if noun.content.len() > 1 => 0.15,
        _ => 0.3,
    })
}

/// Leaving out what depends on a predicate.
fn argument_cost(tree: &Tree<'_>, at: usize) -> Option<f32> {
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    let (head, tail) = (&tree.phrases[head_at], tree.tail(at));
    let verb = head.verb_class();
    let has = |is: fn(Link) -> bool| {
        tree.children(head_at).any(|other| other != at && is(tree.phrases[other].link))
    };
    let (has_object, has_core) = (has(|link| link == Link::Object), has(Link::is_core));
    let stands = has_core
        || (verb.any(Class::ALONE)
            && has(|link| matches!(link, Link::Goal | Link::Means | Link::With)));
    // 大きくする, 楽しくなる and 美しく見せる are one predicate.
    let is_light = head.kind == Kind::Verb
        && matches!(
            head.head().normal,
            "為る" | "出来る" | "成る" | "見せる" | "保つ" | "見える" | "感じる"
        );
    let allow = |allowed: bool, cost: f32| allowed.then_some(cost);
    match phrase.link {
        Link::Manner => {
            allow(!(is_light && at + 1 == head_at) && !phrase.class.any(Class::NUMBER), 0.03)
        }
        Link::Subject => allow(has_object, 0.3),
        Link::Also => allow(has_object || has(|link| link == Link::Subject), 0.2),
        Link::Topic => allow(has_core && head.mood.any(Mood::CAN), 0.45),
        Link::Goal if verb.any(Class::DESTINATION | Class::HAVE) => allow(has_core, 0.2),
        Link::Goal => allow(has_core && tail.ends_with('は'), 0.3),
        Link::Means if phrase.is_predicate() => allow(stands, 0.12),
        Link::Means | Link::From => allow(stands, 0.12),
        Link::With => allow(stands && !verb.any(Class::MUTUAL | Class::STEP), 0.25),
        Link::Until => allow(
            stands && tree.child(at, Link::From).is_some() && !tree.class(at).any(Class::NUMBER),
            0.15,
        ),
        Link::Adjunct => allow(stands && !tail.starts_with("として"), 0.08),
        Link::Even | Link::Besides => Some(0.04),
        Link::And | Link::Because | Link::Purpose => allow(!is_light || has_core, 0.15),
        // 押すと and 見たい時に only set the scene; ログインすると is a condition.
        Link::If => allow(is_scene(tree, at), 0.15),
        Link::But => allow(!phrase.mood.any(Mood::NEGATIVE | Mood::MUST), 0.4),
        _ => None,
    }
}

fn is_scene(tree: &Tree<'_>, at: usize) -> bool {
    let (phrase, tail) = (&tree.phrases[at], tree.tail(at));
    let is_gesture = matches!(
        phrase.head().normal,
        "タップ"
            | "クリック"
            | "押す"
            | "長押し"
            | "スワイプ"
            | "選択"
            | "選ぶ"
            | "開く"
            | "入力"
            | "かざす"
            | "スライド"
    );
    let is_occasion = phrase
        .tail
        .iter()
        .any(|word| word.pos != Pos::Auxiliary && matches!(word.normal, "時" | "際"))
        && !phrase.mood.any(Mood::STATE);
    is_gesture
        || is_occasion
        || phrase.mood.any(Mood::WISH)
        || (tail == "なら" && phrase.class.any(Class::PRODUCT))
}
