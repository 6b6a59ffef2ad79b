//! Cuts that would put together what the source never did. The parse is a guess, so a cut must be safe either way.

use super::reading::Reading;
use super::trim::{Length, Trim};
use crate::grammar::{Class, Kind, Link, Tree};

/// Whether keeping only `trim` of the clause at `root` leaves a seam that shows or misleads.
pub fn is_spliced(reading: &Reading<'_>, root: usize, trim: &Trim, length: Length) -> bool {
    let tree = &reading.tree;
    let count = |link: Link| {
        tree.children(root)
            .filter(|&child| tree.phrases[child].link == link && trim.holds(tree, child))
            .count()
    };
    let is_listed = |at: usize| tree.tail(at).ends_with("たり") || tree.tail(at).ends_with("だり");
    // 保存したり、共有 has lost its second たり. Only a sentence's own ending keeps it.
    let lacks_partner = (length == Length::Headline || root != tree.root())
        && tree.children(root).any(|child| trim.keeps(child) && is_listed(child));
    // 水曜は(…)写真を: a topic that is not the object needs all of its clause.
    let has_loose_topic = tree.children(root).any(|child| {
        trim.keeps(child)
            && tree.phrases[child].link == Link::Topic
            && !reading.is_self(child)
            && count(Link::Object) > 0
            && (child..root).any(|at| !trim.keeps(at))
    });
    // Without its verb, a sentence needs all of its arguments.
    let is_stripped = tree.phrases[root].kind == Kind::Noun
        && root == tree.root()
        && tree.children(root).any(|child| {
            matches!(tree.phrases[child].link, Link::Object | Link::Goal | Link::Means)
                && !trim.holds(tree, child)
                && !reading.is_self(child)
        });
    is_stripped
        || count(Link::Object) > usize::from(tree.phrases[root].kind != Kind::Adjective)
        || count(Link::Topic) > 1
        || length == Length::Headline
            && trim.phrases().filter(|&at| tree.tail(at).ends_with('は')).count() > 1
        || lacks_partner
        || has_loose_topic
        || trim.phrases().any(|at| {
            at != root
                && trim.keeps(tree.heads[at])
                && !reading.is_self(at)
                && misattaches(reading, trim, at)
        })
        || length == Length::Description && starts_mid_clause(reading, trim)
}

/// Whether the phrase at `at` may really have depended on one that went.
fn misattaches(reading: &Reading<'_>, trim: &Trim, at: usize) -> bool {
    let tree = &reading.tree;
    let (phrase, next, head) =
        (&tree.phrases[at], &tree.phrases[at + 1], &tree.phrases[tree.heads[at]]);
    let mut gone = (at + 1..tree.heads[at]).filter(|&between| !trim.keeps(between)).peekable();
    if gone.peek().is_none() {
        return false;
    }
    match phrase.link {
        // 相手の(いない)英会話
        Link::Of => {
            !trim.keeps(at + 1) && next.link == Link::Relative && tree.tail(at + 1) != "な"
                || next.link == Link::Subject
        }
        // 表面と(裏面の)写真
        Link::List => gone.any(|at| !is_ornament(tree, at)),
        // 再生して(聴ける)曲を収録
        Link::And | Link::Because | Link::Unknown | Link::But | Link::Even | Link::Purpose => {
            head.is_nominal()
                || !reading.is_separate(at) && gone.any(|at| tree.phrases[at].link != Link::Manner)
        }
        Link::Relative | Link::Connective | Link::End => false,
        // 家族と(使える)目覚まし時計
        _ if head.is_nominal() && head.link == Link::End && phrase.link != Link::If => true,
        // 端末に(登録済みの)予定を, 予算に(ぴったりの)宿が
        _ => {
            let takes_argument = |at: usize| {
                let other = &tree.phrases[at];
                other.link.is_adnominal()
                    && (other.is_verbal()
                        || other.link == Link::Of
                            && (other.head().class.any(Class::PRAISE)
                                || other.head().pos.is_suffix()))
            };
            phrase.link != Link::Manner
                && (at + 1..tree.heads[at])
                    .take_while(|&between| !trim.keeps(between))
                    .any(takes_argument)
        }
    }
}

/// A modifier of one word that takes nothing: 様々な, お気に入りの.
pub fn is_ornament(tree: &Tree<'_>, at: usize) -> bool {
    let phrase = &tree.phrases[at];
    phrase.link.is_adnominal()
        && tree.first(at) == at
        && (phrase.head().class.any(Class::FILLER | Class::VARIED)
            || phrase.kind == Kind::Adjective && phrase.class.any(Class::PRAISE))
}

/// A sentence may start after a pause, a connective or the product's name, and nowhere else.
fn starts_mid_clause(reading: &Reading<'_>, trim: &Trim) -> bool {
    let Some(before) = (trim.kept.trailing_zeros() as usize).checked_sub(1) else { return false };
    let phrase = &reading.tree.phrases[before];
    let is_pause = (phrase.comma || reading.is_separate(before)) && !phrase.link.is_adnominal();
    !(is_pause
        || phrase.link == Link::Connective
        || reading.is_self(before)
        || phrase.class.any(Class::SELF))
}
