//! Lists of nouns: which items can go, and which can stand for the rest.

use crate::grammar::{Class, Kind, Link, Tree};

/// The items that can stand for the whole list that ends at `last`: the 写真 of 写真や動画を.
pub fn earlier_items<'t>(tree: &'t Tree<'_>, last: usize) -> impl Iterator<Item = usize> + 't {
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

/// Whether a list's item makes sense only with the others.
pub fn is_bound(tree: &Tree<'_>, item: usize) -> bool {
    let end = tree.list_end(item);
    let (link, governor) = (tree.phrases[end].link, tree.heads[end]);
    let is_pair = tree.tail(item) == "と";
    let verb = tree.chain(governor).find(|&at| tree.phrases[at].is_predicate()).unwrap_or(governor);
    // 職人と企業をつなぐ; PNG、JPEGの相互変換.
    let joins = |at: usize| {
        let phrase = &tree.phrases[at];
        phrase.class.any(Class::MUTUAL)
            && (is_pair
                || phrase.head().normal == "統合"
                || phrase.content.iter().any(|word| {
                    word.class.any(Class::MUTUAL) && !word.pos.takes_suru() && !word.pos.is_verb()
                }))
    };
    let has_number = |at: usize| tree.phrases[at].class.any(Class::NUMBER);
    // A list of languages reads as complete, and one that is gathered in one place is.
    let is_complete = tree.phrases[item].head().text.ends_with('語')
        && tree.phrases[verb].head().normal == "対応"
        || (item..=verb).any(|at| tree.phrases[at].head().normal == "纏める");
    is_complete || tree.chain(item).skip(1).take_while(|&at| at <= verb).any(joins)
        // 目数と段数から割り出す, 赤や青から選ぶ, PCやスマホとも
        || is_pair && matches!(link, Link::From | Link::Means)
        || link == Link::From && matches!(tree.phrases[governor].head().normal, "選択" | "選ぶ")
        || tree.tail(end) == "とも"
        // 英語・日本語の2言語 counts its items, and AとBを1画面で joins them.
        || has_number(governor)
        || is_pair && tree.children(governor).any(has_number)
}
