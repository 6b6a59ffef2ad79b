//! Headlines: a clause with a terse ending, a noun with its modifiers, or either with the product's name.

use hikifuda_platform::width;

use super::cut::{Cut, Fault, Pen};
use super::ending::{self, Ending};
use super::reading::{Layout, Reading};
use super::trim::{Trim, gain, keep_cost, trims};
use super::worth::{self, sum};
use crate::grammar::{Class, Kind, Link, Mood};

/// The cuts kept from one clause or noun. Later ad sets draw on the second and third.
const CUTS_A_ROOT: usize = 4;

pub struct Headlines<'r, 'a> {
    reading: &'r Reading<'a>,
    limit: usize,
    name: Option<&'r str>,
    trims: Vec<Vec<Trim>>,
}

impl<'r, 'a> Headlines<'r, 'a> {
    pub fn new(reading: &'r Reading<'a>, limit: usize, name: Option<&'r str>) -> Self {
        Self {
            reading,
            limit,
            name,
            trims: trims(reading, limit, 0.0, |at| short_tail(reading, at)),
        }
    }

    pub fn write(&self, cuts: &mut Vec<Cut>) {
        let (reading, tree) = (self.reading, &self.reading.tree);
        if reading.is_audience {
            return self.audience(cuts);
        }
        for (at, phrase) in tree.phrases.iter().enumerate() {
            let head = tree.heads[at];
            if reading.veto(at).is_some() {
                continue;
            }
            let is_main = |at: usize| {
                tree.chain(at).all(|at| at == tree.root() || tree.phrases[at].link.is_coordinate())
            };
            if at == tree.root() || (is_main(at) && reading.is_separate(at)) {
                self.cut(at, worth::of_predicate(reading, at), &ending::terse(reading, at), cuts);
            } else if phrase.is_verbal()
                && (phrase.link == Link::Relative || tree.tail(at).ends_with("ための"))
                && is_main(head)
                && (reading.is_identity(head)
                    || tree.phrases[head].head().normal == "機能"
                    || tree.phrases[head].kind == Kind::Copula && phrase.mood == Mood::CAN)
            {
                // 写真を整理できるアプリです → 写真を整理できる
                if !phrase.mood.any(Mood::PAST | Mood::PASSIVE) {
                    self.cut(
                        at,
                        worth::of_predicate(reading, at) - 0.05,
                        &ending::terse(reading, at),
                        cuts,
                    );
                }
            } else if phrase.kind == Kind::Noun
                && let Some(worth) = self.worth_of_argument(at).filter(|_| is_main(head))
            {
                let noun = Ending {
                    text: tree.text[phrase.content_range()].to_owned(),
                    particle: None,
                    bonus: 0.0,
                };
                self.cut(at, worth, &[noun], cuts);
            }
        }
    }

    /// What a noun is worth apart from its verb: 便利なタイマーが付属しています → 便利なタイマー.
    fn worth_of_argument(&self, at: usize) -> Option<f32> {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let (phrase, head) = (&tree.phrases[at], &tree.phrases[tree.heads[at]]);
        let is_praised = tree.children(at).any(|child| {
            tree.phrases[child].link == Link::Relative
                && (tree.class(child).any(Class::PRAISE) || tree.phrases[child].mood.any(Mood::CAN))
        });
        if !is_praised || reading.mood(tree.heads[at]).any(Mood::NEGATIVE) || !head.is_predicate() {
            return None;
        }
        match phrase.link {
            _ if reading.is_self(at) => {
                Some(if phrase.class.any(Class::PRODUCT) { 0.6 } else { 0.4 })
            }
            Link::Object | Link::Subject | Link::Also if head.verb_class().any(Class::HAVE) => {
                Some(0.42)
            }
            Link::Means
                if head.mood.any(Mood::CAN | Mood::INVITATION)
                    || head.verb_class().any(Class::BENEFIT) =>
            {
                Some(0.3)
            }
            _ => None,
        }
    }

    /// Under こんな方におすすめ: 節約を始めたい方 → 節約を始めたい方に.
    fn audience(&self, cuts: &mut Vec<Cut>) {
        let tree = &self.reading.tree;
        let root = &tree.phrases[tree.root()];
        if root.content.len() == 1
            && root.tail.is_empty()
            && matches!(root.head().normal, "方" | "人")
        {
            let ending =
                Ending { text: [root.head().text, "に"].concat(), particle: None, bonus: 0.0 };
            self.cut(tree.root(), 0.85, &[ending], cuts);
        }
    }

    /// Writes the best cuts of the phrase at `root` and what depends on it.
    fn cut(&self, root: usize, worth: f32, endings: &[Ending], cuts: &mut Vec<Cut>) {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let phrase = &tree.phrases[root];
        let Some(cost) = keep_cost(reading, root).filter(|_| worth > 0.0) else { return };
        let own = Trim { kept: 1 << root, width: 0, cost, gain: gain(phrase) };
        let mut ranked = Vec::new();
        for trim in self.trims[root].iter().map(|trim| trim.and(own)) {
            let width_with = |ending: &Ending| {
                let particle = ending.particle.filter(|&(at, _)| trim.holds(tree, at));
                trim.width + width(&ending.text) + particle.map_or(0, |(_, new)| width(new))
                    - particle.map_or(0, |(at, _)| width(short_tail(reading, at)))
            };
            let Some((ending, width)) = endings
                .iter()
                .map(|ending| (ending, width_with(ending)))
                .find(|&(_, width)| width <= self.limit)
            else {
                continue;
            };
            let quality = worth + ending.bonus + self.worth_of_trim(root, &trim, width);
            let fault = reading.changes_fact(root, &trim);
            ranked.push((fault, quality, trim, ending));
        }
        ranked.sort_by(|a, b| a.0.is_some().cmp(&b.0.is_some()).then(b.1.total_cmp(&a.1)));
        for (rank, &(fault, quality, trim, ending)) in ranked.iter().take(CUTS_A_ROOT).enumerate() {
            if rank > 0 && (fault.is_some() || quality < 1.0) {
                break;
            }
            let cut = self.render(root, &trim, ending, quality, fault);
            if cut.fault.is_none() {
                cuts.extend(self.named(root, &trim, &cut));
                cuts.extend(self.turned(root, &trim, ending, quality));
            }
            cuts.push(cut);
        }
    }

    fn worth_of_trim(&self, root: usize, trim: &Trim, width: usize) -> f32 {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let phrase = &tree.phrases[root];
        let is_noun = phrase.is_nominal() && !reading.is_audience;
        let keeps = |is: &dyn Fn(usize) -> bool| trim.phrases().any(|at| at != root && is(at));
        let is_whole = trim.kept.count_ones() as usize == tree.phrases.len();
        let shape = sum(&[
            (width < 10 && !phrase.class.any(Class::NUISANCE), -0.5),
            (
                phrase.head().text != "なし"
                    && reading.is_relief(root)
                    && keeps(&|at| tree.phrases[at].link == Link::Even),
                -0.5,
            ),
            (width < 14, -0.12),
            (is_whole && reading.layout != Layout::Prose, 0.08),
            // 保存したり共有 has lost its second たり, and 対応しているので記録 its sense.
            (
                keeps(&|at| {
                    tree.heads[at] == root
                        && (reading.is_separate(at) || tree.tail(at).ends_with("ます"))
                }),
                -0.45,
            ),
            (
                keeps(&|at| {
                    tree.heads[at] == root
                        && matches!(tree.phrases[at].link, Link::Purpose | Link::If)
                        && tree.tail(at) != "なら"
                }),
                -0.3,
            ),
            (keeps(&|at| reading.is_self(at) && !tree.phrases[at].class.any(Class::NAME)), -0.5),
            (keeps(&|at| reading.is_self(at) && tree.phrases[at].link == Link::Topic), -0.25),
            (
                is_noun
                    && keeps(&|at| {
                        tree.heads[at] == root
                            && !tree.phrases[at].link.is_adnominal()
                            && !reading.is_self(at)
                    })
                    && !is_whole,
                -0.4,
            ),
        ]);
        let noun = if is_noun && !reading.is_identity(root) {
            worth::of_noun(reading, root, trim)
        } else {
            0.0
        };
        let says_nothing = reading.is_identity(root)
            && !trim
                .phrases()
                .flat_map(|at| tree.phrases[at].content)
                .any(|word| word.is_term() && !word.class.any(Class::PRAISE | Class::FILLER));
        (trim.gain * 0.6).min(0.5)
            + shape
            + noun
            + worth::of_cut(reading, root, trim)
            + sum(&[(says_nothing, -0.6)])
    }

    fn render(
        &self,
        root: usize,
        trim: &Trim,
        ending: &Ending,
        quality: f32,
        fault: Option<Fault>,
    ) -> Cut {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let mut pen = Pen::new(reading.passage);
        for at in trim.phrases().filter(|&at| at != root) {
            let last = trim.particle_of(tree, at);
            let particle = ending.particle.filter(|&(child, _)| child == last);
            let tail = particle.map_or_else(|| short_tail(reading, last), |(_, particle)| particle);
            pen.write(&tree.phrases[at], &[&tree.text[tree.phrases[at].content_range()], tail]);
        }
        pen.write(&tree.phrases[root], &[&ending.text]);
        Cut { is_identity: reading.is_identity(root), ..pen.finish(quality, fault) }
    }

    /// The same line with the product's name: ためマルで支出を記録, 家計簿アプリ「ためマル」.
    fn named(&self, root: usize, trim: &Trim, cut: &Cut) -> Option<Cut> {
        let (name, tree) = (self.name.filter(|_| !cut.is_named)?, &self.reading.tree);
        let (phrase, mood) = (&tree.phrases[root], self.reading.mood(root));
        let only_object =
            tree.children(root).filter(|&child| trim.holds(tree, child)).all(|child| {
                matches!(tree.phrases[child].link, Link::Object | Link::Manner | Link::Goal)
            });
        let is_use = phrase.is_verbal()
            && only_object
            && !mood.any(Mood::NEGATIVE | Mood::REQUEST)
            && (mood.any(Mood::CAN | Mood::INVITATION) || phrase.verb_class().any(Class::BENEFIT))
            && !matches!(phrase.head().normal, "対応" | "サポート");
        let text = match () {
            _ if cut.text.contains(name) || name.contains(&cut.text) => return None,
            _ if cut.is_identity
                && !cut.text.contains(['「', '『'])
                && tree.child(root, Link::Topic).is_none_or(|topic| !trim.keeps(topic)) =>
            {
                format!("{}「{name}」", cut.text)
            }
            _ if is_use => format!("{name}で{}", cut.text),
            _ => return None,
        };
        (width(&text) <= self.limit).then(|| Cut { text, is_named: true, ..cut.clone() })
    }

    /// 体言止め, only where the noun is what one can act on: 悩みを打ち明けられる → 打ち明けられる悩み.
    fn turned(&self, root: usize, trim: &Trim, ending: &Ending, quality: f32) -> Option<Cut> {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let object = tree
            .child(root, Link::Object)
            .filter(|&object| trim.keeps(object) && tree.first(object) == object)?;
        let others = || trim.phrases().filter(|&at| at != root && at != object);
        let reads_well = reading.mood(root) == Mood::CAN
            && ending.particle.is_none()
            && ending.text.ends_with('る')
            && tree.phrases[object].kind == Kind::Noun
            && tree.tail(object) == "を"
            && !tree.class(root).any(Class::CONDITION | Class::PRICE | Class::NUMBER)
            && others().all(|at| tree.phrases[at].link == Link::Manner);
        reads_well.then(|| {
            let mut pen = Pen::new(reading.passage);
            others().for_each(|at| {
                pen.write(&tree.phrases[at], &[&tree.text[tree.phrases[at].range()]])
            });
            pen.write(&tree.phrases[root], &[&ending.text]);
            pen.write(&tree.phrases[object], &[&tree.text[tree.phrases[object].content_range()]]);
            pen.finish((quality - 0.3).max(1.0), None)
        })
    }
}

/// A phrase's function words as a headline writes them: タグを使って → タグで, 写真、動画 → 写真・動画.
fn short_tail<'a>(reading: &Reading<'a>, at: usize) -> &'a str {
    let (phrase, tail) = (&reading.tree.phrases[at], reading.tree.tail(at));
    match phrase.link {
        Link::Means if phrase.kind == Kind::Noun && (tail.starts_with('を') || tail == "では") => {
            "で"
        }
        Link::List if tail.is_empty() => "・",
        Link::List if matches!(tail, "および" | "及び") => "と",
        Link::List if matches!(tail, "または" | "又は" | "もしくは" | "あるいは") => {
            "や"
        }
        Link::Unknown if tail.is_empty() && phrase.comma => "、",
        _ => tail,
    }
}
