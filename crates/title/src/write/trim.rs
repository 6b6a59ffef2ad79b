//! Shortening: which phrases a line can do without, and at what cost.

use hikifuda_morph::Pos;
use hikifuda_platform::width;

use super::cut::Fault;
use super::reading::Reading;
use crate::grammar::{Class, Kind, Link, Mood, Phrase, Tree, needs_argument};

/// A line whose cuts cost this much is not worth scoring.
const MOST_COST: f32 = 0.95;

/// What a line is cut for. A headline may be terse; a description must read as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Headline,
    Description,
}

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

    /// Whether it keeps anything of the phrase at `at` or under it.
    pub fn holds(&self, tree: &Tree<'_>, at: usize) -> bool {
        self.kept & tree.span(at) != 0
    }

    /// The phrase whose particle the kept phrase at `at` takes: 写真 takes the を of 写真や動画を if 動画 goes.
    pub fn particle_of(&self, tree: &Tree<'_>, at: usize) -> usize {
        if tree.phrases[at].link == Link::List && !self.keeps(tree.heads[at]) {
            tree.list_end(at)
        } else {
            at
        }
    }

    pub fn phrases(&self) -> impl Iterator<Item = usize> {
        let rest =
            std::iter::successors(Some(self.kept), |&bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }

    /// What it says, less what its cuts cost. Of two equals, the longer is better.
    fn value(&self) -> f32 {
        self.gain * 0.5 - self.cost + self.width as f32 * 1e-4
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
    length: Length,
    tail: impl Fn(usize) -> &'a str,
) -> Vec<Vec<Trim>> {
    let tree = &reading.tree;
    let mut all: Vec<Vec<Trim>> = Vec::with_capacity(tree.phrases.len());
    let mut next = Vec::new();
    for head in 0..tree.phrases.len() {
        let mut ways = vec![Trim::default()];
        for child in tree.children(head) {
            if let Some(cost) = drop_cost(reading, child, length) {
                next.extend(ways.iter().map(|way| Trim { cost: way.cost + cost, ..*way }));
            }
            for (item, cut) in std::iter::once((child, 0.0)).chain(
                earlier_items(tree, child)
                    .filter(|_| length == Length::Headline)
                    .map(|item| (item, 0.05)),
            ) {
                let Some(cost) = keep_cost(reading, item) else { continue };
                // A headline has no room for an aside, and joins the product's name in ways of its own.
                let is_aside = tree.phrases[item].link == Link::Besides
                    || tree.phrases[item].link == Link::Topic
                        && reading.is_self(item)
                        && (tree.phrases[head].is_verbal()
                            || tree.phrases[item].head().class.any(Class::NAME));
                if is_aside && length == Length::Headline {
                    continue;
                }
                let phrase = &tree.phrases[item];
                let width = width(&tree.text[phrase.content_range()]) + width(tail(child));
                let own = Trim { kept: 1 << item, width, cost: cost + cut, gain: gain(phrase) };
                // 誰でも遊べるゲーム is not 遊べるゲーム.
                let is_clause = needs_argument(phrase)
                    || phrase.is_predicate()
                        && phrase.link.is_adnominal()
                        && tree.children(item).any(|under| {
                            phrase.is_verbal() || tree.phrases[under].link != Link::Manner
                        });
                let unders = || all[item].iter().filter(|under| !is_clause || under.kept != 0);
                let joined =
                    ways.iter().flat_map(|way| unders().map(move |under| way.and(own).and(*under)));
                next.extend(joined.filter(|way| way.width <= budget));
            }
            let value = Trim::value;
            next.sort_by(|a, b| a.width.cmp(&b.width).then(value(b).total_cmp(&value(a))));
            ways.clear();
            // A wider way that is a little worse stays: the line may need it to say enough.
            let mut best = f32::MIN;
            for way in next.drain(..) {
                if value(&way) > best - 0.1 && ways.last().is_none_or(|last| last.width < way.width)
                {
                    best = best.max(value(&way));
                    ways.push(way);
                }
            }
        }
        all.push(ways);
    }
    all
}

/// The `count` best of `ways` to keep what is under `root`, among those that `fitting` finds an ending for.
///
/// If all of them change a fact, it gives the best one, with that fault.
pub fn best_trims<E>(
    reading: &Reading<'_>,
    root: usize,
    ways: &[Trim],
    count: usize,
    fitting: impl Fn(&Trim) -> Option<E>,
) -> Vec<(Trim, E, Option<Fault>)> {
    let Some(cost) = keep_cost(reading, root) else { return Vec::new() };
    let own = Trim { kept: 1 << root, width: 0, cost, gain: gain(&reading.tree.phrases[root]) };
    let mut ways: Vec<_> = ways
        .iter()
        .map(|way| way.and(own))
        .filter(|way| way.cost < MOST_COST && !is_spliced(reading, root, way))
        .collect();
    ways.sort_by(|a, b| b.value().total_cmp(&a.value()));
    let judged = ways
        .into_iter()
        .filter_map(|way| Some((way, fitting(&way)?, reading.changes_fact(root, &way))));
    let mut first_faulty = None;
    let sound = judged.filter_map(|way| {
        if way.2.is_none() {
            Some(way)
        } else {
            first_faulty.get_or_insert(way);
            None
        }
    });
    let mut best: Vec<_> = sound.take(count).collect();
    let floor = best.first().map_or(0.0, |(way, ..)| way.value() - 0.35);
    best.retain(|(way, ..)| way.value() >= floor);
    if best.is_empty() { first_faulty.into_iter().collect() } else { best }
}

/// Whether a cut puts together what the source never did, which a wrong parse invites.
fn is_spliced(reading: &Reading<'_>, root: usize, trim: &Trim) -> bool {
    let tree = &reading.tree;
    let count = |link: Link| {
        tree.children(root)
            .filter(|&child| tree.phrases[child].link == link && trim.holds(tree, child))
            .count()
    };
    let is_wrong = |at: usize| {
        let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
        let head = &tree.phrases[head_at];
        let has_gap = (at + 1..head_at).any(|between| !trim.keeps(between));
        match phrase.link {
            _ if !trim.keeps(head_at) || reading.is_self(at) => false,
            // 相手の(いない)英会話: the の may have been the subject of the word that went.
            Link::Of => {
                !trim.keeps(at + 1)
                    && tree.phrases[at + 1].link == Link::Relative
                    && tree.tail(at + 1) != "な"
                    || has_gap && tree.phrases[at + 1].link == Link::Subject
            }
            // 模擬店など(、小さなお店のための)会計アプリ
            Link::List => {
                has_gap
                    && (phrase.comma && tree.tail(at) != ""
                        || head_at > at + 2 && !trim.keeps(head_at - 1))
            }
            // 再生して(…)曲を収録: a clause or an unknown word holds only with all that follows it.
            Link::And | Link::Because | Link::Unknown | Link::But | Link::Even | Link::Purpose => {
                has_gap
                    && !reading.is_separate(at)
                    && (at + 1..head_at).any(|between| {
                        !trim.keeps(between) && tree.phrases[between].link != Link::Manner
                    })
                    || has_gap && head.is_nominal()
            }
            // 家族と(使える)目覚まし時計: a noun has taken the argument of a verb that went.
            Link::Object
            | Link::Goal
            | Link::With
            | Link::Means
            | Link::From
            | Link::Adjunct
            | Link::Manner => head.is_nominal() && head.link == Link::End && has_gap,
            _ => false,
        }
    };
    count(Link::Object) > 1
        || count(Link::Topic) > 1
        || trim.phrases().any(|at| at != root && is_wrong(at))
}

/// The items that can stand for the whole list that ends at `last`: the 写真 of 写真や動画を.
fn earlier_items<'t>(tree: &'t Tree<'_>, last: usize) -> impl Iterator<Item = usize> + 't {
    let phrase = &tree.phrases[last];
    let is_open = phrase.kind == Kind::Noun
        && !tree.phrases[tree.heads[last]].link.is_adnominal()
        && !phrase.link.is_adnominal()
        && tree.children(last).all(|child| tree.phrases[child].link == Link::List)
        && !tree.class(last).any(Class::CONDITION | Class::NUMBER | Class::PRICE);
    let earlier = |at: &usize| {
        tree.child(*at, Link::List)
            .filter(|&item| tree.phrases[item].kind == Kind::Noun && !is_bound(tree, item))
    };
    std::iter::successors(is_open.then_some(last), earlier).skip(1).filter(move |&item| {
        let other = &tree.phrases[item];
        // アドレス、検索バー shares its バー, and ブロック、タブ mixes an action with a thing.
        tree.tail(item) != "など"
            && (other.content.len() > 1
                || phrase.content.len() == 1
                || other.class.any(Class::FAMILIAR))
            && other.head().class.any(Class::BENEFIT) == phrase.head().class.any(Class::BENEFIT)
    })
}

/// Whether a list's item makes sense only with the next: 職人と企業をつなぐ.
fn is_bound(tree: &Tree<'_>, item: usize) -> bool {
    let end = tree.list_end(item);
    let governor = tree.heads[end];
    let verb = tree
        .chain(end)
        .find(|&at| tree.phrases[at].is_predicate())
        .unwrap_or(governor)
        .max(governor);
    let is_mutual = tree
        .chain(item)
        .take_while(|&at| at <= verb)
        .any(|at| tree.phrases[at].head().class.any(Class::MUTUAL) && at != item);
    // 英語・日本語の2言語 counts its items, and AとBを1画面で joins them.
    // 目数と段数から割り出す needs both.
    let is_joint =
        tree.tail(item) == "と" && matches!(tree.phrases[end].link, Link::From | Link::Means);
    let is_choice = is_joint
        || matches!(tree.phrases[governor].head().normal, "選択" | "選ぶ")
            && tree.phrases[end].link == Link::From
        || tree.tail(end) == "とも";
    let is_counted = is_choice
        || tree.phrases[governor].class.any(Class::NUMBER)
        || tree.tail(item) == "と"
            && tree.children(governor).any(|other| tree.phrases[other].class.any(Class::NUMBER));
    is_counted
        || is_mutual && (tree.tail(item) == "と" || tree.phrases[governor].head().normal == "統合")
}

/// How much a phrase says: its things, merits and figures.
fn gain(phrase: &Phrase<'_>) -> f32 {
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

/// `None` if no line may hold the phrase.
fn keep_cost(reading: &Reading<'_>, at: usize) -> Option<f32> {
    let phrase = &reading.tree.phrases[at];
    if phrase.class.any(Class::ODD | Class::POINTER) || phrase.link == Link::Connective {
        return None;
    }
    // A phrase seldom reaches past a pause that it does not have itself, so the parse is in doubt.
    let between =
        &reading.tree.phrases[(at + 1).min(reading.tree.heads[at])..reading.tree.heads[at]];
    let crosses_comma = !matches!(phrase.link, Link::Topic | Link::Subject | Link::Object)
        && between.iter().any(|other| other.comma && other.link != Link::List);
    let awkward = [
        (phrase.class.any(Class::FOREIGN), 0.35),
        (phrase.class.any(Class::SELF), 0.1),
        (phrase.link == Link::Unknown, 0.5),
        (phrase.link == Link::But, 0.4),
        (phrase.class.any(Class::JARGON), 0.1),
        (!phrase.comma && crosses_comma, 0.2),
        (
            phrase.link.is_core() && phrase.is_predicate() && !reading.tree.tail(at).contains('か'),
            0.2,
        ),
        (
            phrase.link != Link::End
                && phrase.mood.any(Mood::UNSURE | Mood::REQUEST | Mood::INVITATION),
            0.3,
        ),
        (phrase.head().normal == "貴方", 0.08),
        (phrase.head().normal == "必要" && phrase.link == Link::Adjunct, 0.08),
    ];
    Some(awkward.iter().filter(|(is, _)| *is).map(|(_, cost)| cost).sum())
}

/// What it costs to leave out a phrase with all under it. `None` if its head cannot do without it.
fn drop_cost(reading: &Reading<'_>, at: usize, length: Length) -> Option<f32> {
    let tree = &reading.tree;
    let (phrase, class) = (&tree.phrases[at], tree.class(at));
    if phrase.link == Link::Connective || reading.is_self(at) {
        return Some(0.0);
    }
    if reading.is_separate(at) {
        // The second たり of a pair cannot lose the first, unless the line's ending is rewritten.
        let head = tree.heads[at];
        return Some(if head != tree.root() && tree.tail(head).contains("たりし") {
            0.5
        } else {
            0.02
        });
    }
    if class.any(Class::CONDITION)
        || tree.phrases[tree.first(at)..=at].iter().any(|phrase| phrase.content[0].normal == "同じ")
            && phrase.link == Link::Means
        || class.contains(Class::PRICE | Class::NUMBER)
    {
        return None;
    }
    // Whatever a denial is about stays: ここでしか味わえない.
    let head = &tree.phrases[tree.heads[at]];
    // So does all that sets a scene or a term: 三十年後の端末でも, 銘柄と株数を入れると.
    let is_term = tree.chain(tree.heads[at]).any(|at| {
        matches!(tree.phrases[at].link, Link::Even | Link::If | Link::Purpose)
            && tree.tail(at) != "なら"
    });
    if (head.mood.any(Mood::NEGATIVE) && head.link.is_adnominal() || is_term)
        && phrase.link != Link::Manner
        && !phrase.class.any(Class::FILLER)
    {
        return None;
    }
    let cost =
        if phrase.link.is_adnominal() { modifier_cost(tree, at) } else { argument_cost(tree, at) };
    // A cut shows in a sentence, unless it is at the start or of a word that says nothing.
    let leaves_seam = if phrase.link.is_adnominal() {
        !phrase.class.any(Class::FILLER | Class::POINTER)
            && !(phrase.kind == Kind::Adjective && tree.tail(at) == "な")
    } else {
        tree.first(at) > 0 && phrase.link != Link::Manner && !reading.is_self(tree.first(at) - 1)
    };
    match length {
        Length::Headline => cost,
        Length::Description
            if leaves_seam
                && (phrase.link == Link::List
                    || tree.first(at) > 0 && !reading.is_self(tree.first(at) - 1)) =>
        {
            None
        }
        Length::Description => cost.map(|cost| cost + if leaves_seam { 0.2 } else { 0.07 }),
    }
}

/// Leaving out what modifies a noun.
fn modifier_cost(tree: &Tree<'_>, at: usize) -> Option<f32> {
    let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
    let (noun, is_alone) = (&tree.phrases[head_at], tree.first(at) == at);
    let is_bare = noun.content.iter().all(|word| word.class.any(Class::EMPTY | Class::RELATIVE));
    let is_slight = |at: usize| {
        tree.first(at) == at && tree.phrases[at].head().class.any(Class::FILLER | Class::VARIED)
    };
    let is_nearest =
        tree.children(head_at).find(|&other| !is_slight(other)).is_none_or(|other| other <= at);
    let is_action = noun.head().pos.takes_suru()
        && noun.content.len() == 1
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
    if tree
        .child(at, Link::List)
        .is_some_and(|item| tree.tail(item) == "と" && is_bound(tree, item))
    {
        return None;
    }
    if phrase.class.any(Class::POINTER) && is_alone {
        return (!is_bare && phrase.head().normal != "同じ")
            .then_some(if phrase.class.any(Class::SELF) { 0.25 } else { 0.6 });
    }
    if (is_bare || noun.class.any(Class::LIMIT) || tree.tail(head_at) == "なら") && is_nearest {
        return None;
    }
    // Without 未完了の, すべての未完了のタスク would claim more than the source does.
    if tree.children(head_at).any(|other| {
        other < at && matches!(tree.phrases[other].head().normal, "全て" | "あらゆる" | "どんな")
    }) {
        return None;
    }
    let end = tree.list_end(head_at);
    let is_acted_on = tree.phrases[end].link.is_core()
        && !tree.phrases[tree.heads[end]].link.is_adnominal()
        && !tree.phrases[tree.heads[end]].verb_class().any(Class::HAVE)
        && tree.phrases[tree.heads[end]].head().normal != "サポート";
    let is_specific = noun.content.len() > 1 || noun.head().text.chars().count() > 5;
    Some(match phrase.link {
        _ if is_slight(at)
            && phrase.head().class.any(Class::VARIED)
            && !is_acted_on
            && !is_specific =>
        {
            0.55
        }
        _ if phrase.head().normal == "他"
            && tree.chain(head_at).any(|at| {
                tree.phrases[at].mood.any(Mood::NEGATIVE) || tree.tail(at).starts_with("より")
            }) =>
        {
            return None;
        }
        _ if at > 0
            && (tree.tail(at - 1) == "より"
                || matches!(tree.phrases[at - 1].head().normal, "一番" | "最も"))
            && tree.heads[at - 1] != at =>
        {
            return None;
        }
        _ if is_slight(at) => 0.01,
        Link::Of if noun.class.any(Class::NUMBER) => 0.4,
        _ if phrase.kind == Kind::Adjective && !phrase.class.any(Class::VARIED) => 0.04,
        _ if phrase.class.any(Class::NUMBER) => 0.2,
        _ if noun.class.any(Class::PRODUCT) && noun.kind == Kind::Copula => 0.08,
        Link::Of if is_action => 0.5,
        Link::Of if tree.tail(at).is_empty() => 0.15,
        Link::Of if tree.tail(at).starts_with("など") => 0.05,
        _ if is_specific => 0.1,
        _ if is_acted_on => 0.25,
        // (懐かしいゲーム機のような)見た目で: the whole phrase goes, or none of it.
        _ if !tree.phrases[end].link.is_core()
            && tree.phrases[end].link != Link::End
            && !noun.class.any(Class::FAMILIAR) =>
        {
            return None;
        }
        _ => 0.4,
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
        || head.kind == Kind::Copula
        || (verb.any(Class::ALONE)
            && has(|link| matches!(link, Link::Goal | Link::Means | Link::With | Link::From)));
    // 大きくする, 楽しくなる and 美しく見せる are one predicate.
    let is_light = head.kind == Kind::Verb
        && matches!(
            head.head().normal,
            "為る" | "出来る" | "成る" | "見せる" | "保つ" | "見える" | "感じる"
        );
    // 辞書はオフラインで使える says nothing without its で phrase.
    let is_point = !has_object
        && head.kind != Kind::Copula
        && !tree
            .children(head_at)
            .any(|other| other > at && tree.phrases[other].link != Link::Manner);
    let allow = |allowed: bool, cost: f32| {
        (allowed && !(is_point && phrase.kind == Kind::Noun && phrase.link != Link::Manner))
            .then_some(cost)
    };
    match phrase.link {
        Link::Manner => allow(
            !(is_light && at + 1 == head_at)
                && !phrase.class.any(Class::NUMBER)
                && phrase.head().normal != "最も",
            0.02,
        ),
        Link::Subject => allow(has_object, 0.2),
        // 履歴をCSV形式でエクスポート → CSV形式でエクスポート
        Link::Object => {
            let has_means = tree.children(head_at).any(|other| {
                matches!(tree.phrases[other].link, Link::Means | Link::Even)
                    && tree.phrases[other].kind == Kind::Noun
                    && !tree.phrases[other].class.any(Class::NAME | Class::SELF)
            });
            (has_means
                && verb.any(Class::ALONE)
                && !head.link.is_adnominal()
                && !head.mood.any(Mood::NEGATIVE))
            .then_some(0.2)
        }
        Link::Also => allow(has_core, 0.1),
        Link::Topic => allow(
            has_object || has(|link| link == Link::Subject) && head.mood.any(Mood::CAN),
            if head.mood.any(Mood::CAN) { 0.2 } else { 0.35 },
        ),
        Link::Goal if head.head().normal == "任せる" && tree.child(head_at, Link::If).is_some() => {
            Some(0.05)
        }
        Link::Goal if verb.any(Class::DESTINATION | Class::HAVE) && !verb.any(Class::MUTUAL) => {
            allow(has_core, 0.12)
        }
        Link::Goal if phrase.head().pos == Pos::AdverbialNoun || tail.ends_with('は') => {
            allow(has_core && !is_light, 0.2)
        }
        // パスワード欄では limits, and 19歳から goes with 83歳まで.
        Link::Means
            if tail == "では"
                && !head.verb_class().any(Class::HAVE)
                && !head.mood.any(Mood::CAN) =>
        {
            None
        }
        Link::From if tree.tail(head_at).starts_with("まで") => None,
        Link::Means | Link::From => allow(
            stands && (has_object || !verb.any(Class::STEP) || head.mood.any(Mood::CAN)),
            0.06,
        ),
        Link::With => allow(stands && !verb.any(Class::MUTUAL | Class::STEP), 0.12),
        Link::Until => allow(
            stands && tree.child(at, Link::From).is_some() && !tree.class(at).any(Class::NUMBER),
            0.1,
        ),
        Link::Adjunct => allow(stands && !tail.starts_with("として"), 0.05),
        Link::Even | Link::Besides => Some(0.03),
        Link::And | Link::Because => allow(!is_light || has_core, 0.08),
        Link::Purpose => allow(!is_light && stands, 0.08),
        // 押すと and 見たい時に only set the scene; ログインすると is a condition.
        Link::If => allow(is_scene(tree, at), 0.1),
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
    let is_occasion =
        phrase.tail.iter().any(|word| {
            word.pos != Pos::Auxiliary && matches!(word.normal, "時" | "際" | "前" | "度")
        }) && !phrase.mood.any(Mood::STATE);
    is_gesture
        || is_occasion
        || phrase.mood.any(Mood::WISH)
        || (tail == "なら"
            && phrase.class.any(Class::PRODUCT)
            && tree.phrases[tree.heads[at]].mood.any(Mood::CAN))
}
