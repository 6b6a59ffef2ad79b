//! What a parsed passage claims, about whom, and whether a cut of it still claims the same.

use hikifuda_morph::{Pos, is_katakana};

use super::cut::Fault;
use super::trim::Trim;
use crate::grammar::{Class, Kind, Link, Mood, Passage, Tree, Word};

/// How a sentence is set in its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Running text.
    #[default]
    Prose,
    /// An item of a list.
    Item,
    /// A heading, a title or a label.
    Heading,
}

/// What the headings over a sentence announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Section {
    /// It has no heading.
    Top,
    /// 主な機能, 特長
    Features,
    /// こんな方におすすめ, こんなお悩みは
    Readers,
    /// こんなときに, 活用例
    Uses,
    /// 使い方, ルール
    Steps,
    /// プライバシー
    Privacy,
    /// Any other.
    Other,
}

/// A parsed passage, in its setting.
pub struct Reading<'a> {
    pub passage: &'a Passage,
    pub tree: Tree<'a>,
    pub layout: Layout,
    /// It is among the first sentences, where a source says what the product is.
    pub is_opening: bool,
    pub section: Section,
    /// Whether lines keep a record of their features.
    pub records: bool,
    /// Its label or the text after its label is not part of it.
    pub has_siblings: bool,
}

impl Reading<'_> {
    /// Whether the phrase only names the product as the one that acts: このアプリは, ためマルを使えば.
    pub fn is_self(&self, at: usize) -> bool {
        let (tree, phrase) = (&self.tree, &self.tree.phrases[at]);
        let acts = match phrase.link {
            Link::Topic | Link::Means | Link::Subject | Link::If => phrase.kind == Kind::Noun,
            Link::Goal => tree.tail(at) == "には",
            _ => false,
        };
        if !acts || tree.class(at).any(Class::CONDITION) {
            return false;
        }
        let is_ours = tree.phrases[tree.first(at)].content[0].class.any(Class::SELF)
            || phrase.content[0].class.any(Class::SELF);
        let is_part = phrase.head().class.any(Class::EMPTY)
            && !phrase.class.any(Class::PRODUCT | Class::SELF);
        // A source opens by saying what its product or company does.
        let is_named = |word: &Word<'_>| {
            word.class.any(Class::QUOTED)
                || word.pos.is_name() && word.pos != Pos::PlaceName
                || word.text.ends_with("会社")
                || word.text.chars().count() > 4 && word.text.chars().all(is_katakana)
        };
        let sells = || {
            tree.chain(at).skip(1).any(|head| {
                self.is_identity(head)
                    || tree.phrases[head].verb_class().any(Class::HAVE)
                        && !tree.phrases[head].mood.any(Mood::PASSIVE)
            })
        };
        let is_advertiser = self.is_opening
            && (phrase.link == Link::Topic || tree.tail(at) == "では")
            && (phrase.content.iter().any(is_named) || phrase.head().class.any(Class::PRODUCT))
            && sells();
        is_advertiser
            || phrase.head().class.any(Class::NAME)
            || (is_ours && !is_part)
            || (tree.first(at) == at
                && phrase.content.len() == 1
                && phrase.head().lemma == "アプリ")
    }

    /// Whether the phrase ends a clause that its head does not need: 日本語に対応し、.
    pub fn is_separate(&self, at: usize) -> bool {
        let phrase = &self.tree.phrases[at];
        phrase.link.is_coordinate()
            && (phrase.comma
                || phrase.link == Link::Because
                || self.tree.tail(at).ends_with("たり"))
    }

    /// Whether the phrase says what kind of product this is: the アプリです of 家計簿アプリです.
    pub fn is_identity(&self, at: usize) -> bool {
        let phrase = &self.tree.phrases[at];
        let ends = &phrase.content[phrase.content.len().saturating_sub(2)..];
        let is_product = phrase.head().class.any(Class::PRODUCT)
            && !phrase.head().text.ends_with("式会社")
            || (ends[0].class.any(Class::PRODUCT)
                && phrase.head().class.any(Class::NAME | Class::QUOTED));
        phrase.kind == Kind::Copula
            && is_product
            && (self.is_opening || !phrase.tail.is_empty() && self.layout == Layout::Prose)
    }

    /// Whether the phrase answers a need named before it: 保険ならコのほけん.
    pub fn is_answer(&self, at: usize) -> bool {
        let need = self
            .tree
            .child(at, Link::If)
            .filter(|&need| self.tree.tail(need).ends_with("なら") && !self.is_self(need));
        need.is_some_and(|need| !self.tree.class(need).any(Class::CONDITION))
            && (self.tree.phrases[at].kind == Kind::Copula
                || self.tree.phrases[at].head().normal == "任せる")
    }

    /// The mood of the clause at `at`, with what the end of the sentence lends it: 保存したり、共有したりできます.
    pub fn mood(&self, at: usize) -> Mood {
        let (tree, own) = (&self.tree, self.tree.phrases[at].mood);
        let is_listed = tree.phrases[at].link == Link::And
            && (tree.tail(at).ends_with("たり") || tree.tail(at).ends_with("だり"));
        if is_listed {
            own | self.mood(tree.heads[at]) & (Mood::CAN | Mood::INVITATION | Mood::NEGATIVE)
        } else {
            own
        }
    }

    /// Whether a negative clause is good news: 広告はありません, 登録する必要はありません.
    pub fn is_relief(&self, at: usize) -> bool {
        let (phrase, mood) = (&self.tree.phrases[at], self.mood(at));
        let is_argument = |child: &usize| self.tree.phrases[*child].link.is_core();
        let is_nuisance = self
            .tree
            .children(at)
            .filter(is_argument)
            .any(|child| self.tree.class(child).any(Class::NUISANCE))
            || phrase.class.any(Class::NUISANCE);
        mood.any(Mood::NEGATIVE)
            && !mood.any(Mood::CAN)
            && (mood.any(Mood::MUST) || (is_nuisance && phrase.verb_class().any(Class::SPARED)))
    }

    /// Why no line may be made from the clause at `at`.
    pub fn veto(&self, at: usize) -> Option<Fault> {
        let tree = &self.tree;
        let fails = |at: usize| {
            let (phrase, mood) = (&tree.phrases[at], self.mood(at));
            let is_offer = mood.any(Mood::REQUEST)
                && matches!(phrase.head().normal, "任せる" | "相談" | "楽しむ" | "体験" | "お任せ");
            !self.is_relief(at)
                && (mood.any(Mood::UNSURE | Mood::NEGATIVE | Mood::MUST | Mood::WISH)
                    || (mood.any(Mood::REQUEST) && !is_offer))
        };
        // A question, an order or a negation at the end governs the clauses that lead to it.
        let governed = tree.chain(at).skip(1).any(|head| {
            let only_denies =
                (self.mood(head) - Mood::PASSIVE - Mood::STATE - Mood::MUST) == Mood::NEGATIVE;
            if only_denies {
                !tree.chain(at).take_while(|&at| at < head).any(|at| {
                    tree.phrases[at].link == Link::Because
                        || self.is_separate(at)
                            && (self.is_relief(head) || !tree.phrases[at].is_verbal())
                })
            } else {
                fails(head) || self.is_relief(head) || tree.phrases[head].link == Link::But
            }
        });
        let relieves = self.is_relief(at)
            || self.is_identity(at)
            || tree.class(at).any(Class::PRAISE)
            || matches!(
                tree.phrases[at].head().normal,
                "解決" | "解消" | "防ぐ" | "防止" | "軽減" | "減らす" | "守る" | "保護"
            );
        let in_trouble = tree
            .chain(at)
            .any(|at| tree.phrases[at].class.any(Class::TROUBLE | Class::UNFINISHED))
            || (tree.class(at).any(Class::TROUBLE) && !relieves && !self.mood(at).any(Mood::CAN));
        (fails(at) || governed || in_trouble).then_some(Fault::NoBenefit)
    }

    /// Whether keeping only `trim` of the clause at `root` changes a fact.
    pub fn changes_fact(&self, root: usize, trim: &Trim) -> Option<Fault> {
        let tree = &self.tree;
        let kept: Class = trim.phrases().map(|at| tree.phrases[at].class).collect();
        let last = &tree.phrases[root];
        let denies = self.mood(root).any(Mood::NEGATIVE)
            || trim.phrases().any(|at| {
                matches!(tree.phrases[at].head().normal, "不要" | "無し" | "なし" | "ゼロ")
            })
            || last.head().text == "なし";
        let is_offer = kept.any(Class::PRICE);
        if is_offer && self.has_siblings {
            return Some(Fault::Qualified);
        }
        // 広告も課金もなし still holds for either alone.
        let is_other_item = |at: usize| {
            let mut gone =
                tree.chain(at).take_while(|&at| !trim.keeps(at)).map(|at| &tree.phrases[at]);
            gone.any(|phrase| matches!(phrase.link, Link::List | Link::Also))
                || tree.chain(at).any(|at| {
                    !trim.keeps(at)
                        && tree.child(at, Link::List).is_some_and(|item| trim.holds(tree, item))
                })
        };
        let loses = |at: usize| {
            let phrase = &tree.phrases[at];
            if phrase.link == Link::Connective || tree.chain(at).any(|at| self.is_self(at)) {
                return false;
            }
            // The clause that the phrase is in, as far as it is apart from the line's.
            let apart =
                tree.chain(at).take_while(|&at| !trim.keeps(at)).any(|at| self.is_separate(at))
                    || (at > root && self.is_separate(root));
            let is_inside = at < root && tree.chain(at).any(|head| head == root);
            // A condition on a later clause's verb may have been meant for this one too.
            let precedes = at < root && !is_inside && !apart;
            let is_denied = tree.chain(at).any(|at| {
                self.is_relief(at) || matches!(tree.phrases[at].head().text, "不要" | "なし")
            });
            (phrase.class.any(Class::PAID | Class::UNFINISHED) && !is_denied)
                || (phrase.class.any(Class::LIMIT) && (!apart || is_offer))
                || (precedes && phrase.link == Link::If)
                || (is_offer && at < root && (!apart || kept.any(Class::NUMBER)))
                || (denies
                    && !apart
                    && at < root
                    && !matches!(
                        phrase.head().normal,
                        "一切" | "全く" | "もう" | "決して" | "勿論"
                    )
                    && !is_other_item(at))
        };
        (0..tree.phrases.len())
            .filter(|&at| !trim.keeps(at))
            .any(loses)
            .then_some(Fault::LosesCondition)
    }

    /// Whether a cut says nothing by its very shape, whatever its words.
    pub fn is_hollow(&self, root: usize, trim: &Trim) -> bool {
        self.lacks_object(root, trim) || self.is_bare_list(root, trim)
    }

    /// 星雲・星団・銀河, but not 検索・並べ替えに対応 or 個室完備・寮費無料.
    fn is_bare_list(&self, root: usize, trim: &Trim) -> bool {
        let (tree, phrase) = (&self.tree, &self.tree.phrases[root]);
        let dots = phrase.content.iter().filter(|word| word.text == "・").count();
        let items = trim
            .phrases()
            .filter(|&at| {
                tree.phrases[at].link == Link::List
                    && tree.list_end(at) == root
                    && matches!(tree.tail(at), "" | "・")
            })
            .count();
        let says = phrase.head().class.any(Class::PRAISE | Class::BENEFIT | Class::PRODUCT)
            || matches!(phrase.head().text, "なし" | "機能");
        phrase.is_nominal() && (items > 0 || dots > 1) && !says
    }

    /// Whether a cut leaves a verb without the thing that it acts on: 画像として保存できる, but not 電車でも学べる.
    fn lacks_object(&self, root: usize, trim: &Trim) -> bool {
        let (tree, phrase) = (&self.tree, &self.tree.phrases[root]);
        let has_core = tree.children(root).any(|child| {
            trim.holds(tree, child) && tree.phrases[child].link.is_core() && !self.is_self(child)
        });
        let names_thing = |word: &Word<'_>| {
            word.is_term()
                && word.pos.is_noun()
                && !word.class.any(Class::PRAISE | Class::BENEFIT | Class::STEP)
        };
        // 写真を撮って保存 has its object in the clause before, and 動画再生 in its own compound.
        let has_earlier = trim.phrases().any(|at| {
            tree.phrases[at].link == Link::Object
                && tree.phrases[tree.heads[at]].link.is_coordinate()
        });
        let is_transitive = phrase.is_verbal()
            && !self.is_answer(root)
            && !phrase.verb_class().any(Class::INTRANSITIVE);
        is_transitive
            && !has_core
            && !has_earlier
            && !phrase.content[..phrase.content.len() - 1].iter().any(names_thing)
            && !self.is_relief(root)
    }

    /// The topic or subject, other than the product, that the clause at `at` has or inherits.
    pub fn other_topic(&self, at: usize) -> Option<usize> {
        let topic = (0..at).rev().find(|&at| self.tree.phrases[at].link == Link::Topic)?;
        (!self.is_self(topic)).then_some(topic)
    }
}
