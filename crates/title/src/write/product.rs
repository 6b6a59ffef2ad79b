//! Joining the product's name, or its kind, to a line.

use super::cut::Cut;
use super::reading::Reading;
use super::trim::Trim;
use crate::grammar::{Class, Kind, Link, Mood};

/// What is known of the product.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    /// ためマル
    pub name: Option<&'a str>,
    /// 家計簿アプリ
    pub category: Option<&'a str>,
}

/// The kind of product that a sentence says this is, if that says more than アプリ.
pub fn category<'a>(reading: &Reading<'a>) -> Option<&'a str> {
    let (tree, root) = (&reading.tree, reading.tree.root());
    let phrase = &tree.phrases[root];
    let is_plain = !phrase.class.any(
        Class::NAME | Class::QUOTED | Class::CONDITION | Class::PRICE | Class::ODD | Class::JARGON,
    );
    let says = phrase.content.iter().any(|word| word.is_term() && !word.class.any(Class::PRAISE));
    (reading.is_identity(root) && reading.veto(root).is_none() && is_plain && says)
        .then(|| &tree.text[phrase.content_range()])
}

impl Product<'_> {
    /// ためマルで支出を記録, 家計簿アプリ「ためマル」.
    pub fn named(&self, reading: &Reading<'_>, root: usize, trim: &Trim, cut: &Cut) -> Option<Cut> {
        let (name, tree) = (self.name.filter(|_| !cut.is_named)?, &reading.tree);
        let (phrase, mood) = (&tree.phrases[root], reading.mood(root));
        let links = || {
            tree.children(root)
                .filter(|&child| trim.holds(tree, child))
                .map(|child| tree.phrases[child].link)
        };
        let is_use = phrase.is_verbal()
            && links().any(|link| link == Link::Object)
            && links().all(|link| matches!(link, Link::Object | Link::Manner | Link::Goal))
            && !mood.any(Mood::NEGATIVE | Mood::REQUEST)
            && (mood.any(Mood::CAN | Mood::INVITATION) || phrase.verb_class().any(Class::BENEFIT))
            && !phrase.verb_class().any(Class::HAVE)
            && !matches!(phrase.head().normal, "対応" | "サポート");
        let (text, how) = match () {
            _ if cut.text.contains(name) || name.contains(&cut.text) => return None,
            _ if cut.is_identity
                && !cut.text.contains(['「', '『'])
                && links().all(Link::is_adnominal) =>
            {
                (format!("{}「{name}」", cut.text), "name after")
            }
            _ if is_use => (format!("{name}で{}", cut.text), "name before"),
            _ => return None,
        };
        Some(Cut { text, is_named: true, ..cut.clone() }.joined(how))
    }

    /// タグで分類できる家計簿アプリ, 広告なしの家計簿アプリ: the kind of product supplies what the line is about.
    pub fn categorised(
        &self,
        reading: &Reading<'_>,
        root: usize,
        trim: &Trim,
        cut: &Cut,
    ) -> Option<Cut> {
        let (category, tree) = (self.category?, &reading.tree);
        let (phrase, mood) = (&tree.phrases[root], reading.mood(root));
        let kept = || trim.phrases().map(|at| &tree.phrases[at]);
        let is_about_itself = kept().any(|phrase| {
            matches!(phrase.link, Link::Topic | Link::Also | Link::If) && !reading.is_relief(root)
                || phrase.content.iter().any(|word| word.is_term() && category.contains(word.text))
        });
        let is_use = !tree.text.contains(category)
            && !mood.any(
                Mood::PASSIVE
                    | Mood::INVITATION
                    | Mood::REQUEST
                    | Mood::NEGATIVE
                    | Mood::ONLY
                    | Mood::PAST,
            )
            && reading.other_topic(root).is_none();
        let ends_in_stem = phrase.kind == Kind::Suru && cut.text.ends_with(phrase.head().text);
        let joint = match () {
            _ if cut.is_named || cut.is_identity || is_about_itself => return None,
            _ if ["なし", "不要", "対応"].iter().any(|end| cut.text.ends_with(end))
                && !cut.text.contains(['は', 'に', 'も', 'る', 'た']) =>
            {
                "の"
            }
            _ if is_use && mood.any(Mood::CAN) && cut.text.ends_with('る') => "",
            _ if is_use
                && ends_in_stem
                && phrase.verb_class().any(Class::ALONE)
                && !matches!(
                    phrase.head().normal,
                    "対応" | "動作" | "特化" | "配慮" | "通知" | "お知らせ"
                )
                && kept().all(|phrase| phrase.link != Link::Subject) =>
            {
                "できる"
            }
            _ => return None,
        };
        Some(Cut { text: [&cut.text, joint, category].concat(), ..cut.clone() }.joined(
            if joint == "の" {
                "kind after の"
            } else if tree.child(root, Link::Object).is_some_and(|object| trim.holds(tree, object))
            {
                "kind"
            } else {
                "kind for object"
            },
        ))
    }
}
