//! Headlines: a clause with a terse ending, a noun with its modifiers, or either with the product joined to it.

use hikifuda_platform::width;

use super::cut::{Cut, Fault, Pen};
use super::ending::{self, Ending};
use super::product::Product;
use super::reading::{Reading, Section};
use super::trim::{Length, Trim, best_trims, trims};
use crate::grammar::{Class, Kind, Link, Mood};
use crate::score::Construction;

/// The cuts kept from one clause or noun. Later ad sets draw on those that the first leaves.
const CUTS_A_ROOT: usize = 3;

pub struct Headlines<'r, 'a> {
    reading: &'r Reading<'a>,
    limit: usize,
    product: Product<'r>,
    trims: Vec<Vec<Trim>>,
}

impl<'r, 'a> Headlines<'r, 'a> {
    pub fn new(reading: &'r Reading<'a>, limit: usize, product: Product<'r>) -> Self {
        Self {
            reading,
            limit,
            product,
            trims: trims(reading, limit, Length::Headline, |at| short_tail(reading, at)),
        }
    }

    pub fn write(&self, cuts: &mut Vec<Cut>) {
        let (reading, tree) = (self.reading, &self.reading.tree);
        for (at, phrase) in tree.phrases.iter().enumerate() {
            let Some(construction) = self.construction(at) else { continue };
            let content = &tree.text[phrase.content_range()];
            let endings = match construction {
                Construction::Audience => vec![Ending::plain(&[content, "に"])],
                _ if reading.veto(at).is_some() => continue,
                Construction::Argument => vec![Ending::plain(&[content])],
                _ => ending::terse(reading, at),
            };
            self.cut(construction, at, &endings, cuts);
        }
    }

    /// How a line could end at the phrase at `at`, if one can.
    fn construction(&self, at: usize) -> Option<Construction> {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let (phrase, head_at) = (&tree.phrases[at], tree.heads[at]);
        let head = &tree.phrases[head_at];
        let is_main = |at: usize| {
            tree.chain(at).all(|at| at == tree.root() || tree.phrases[at].link.is_coordinate())
        };
        let has = |link: Link| tree.child(at, link).is_some();
        if reading.section == Section::Readers {
            let is_reader = phrase.content.len() == 1
                && phrase.tail.is_empty()
                && matches!(phrase.head().normal, "方" | "人");
            return (at == tree.root() && is_reader).then_some(Construction::Audience);
        }
        if at == tree.root() {
            return Some(Construction::Main);
        }
        if is_main(at) {
            return (reading.is_separate(at) || has(Link::Object)).then_some(Construction::Early);
        }
        // 資格を短期間で取得(するなら当校)
        if phrase.link == Link::If
            && phrase.is_verbal()
            && has(Link::Object)
            && reading.is_answer(head_at)
        {
            return Some(Construction::Early);
        }
        // What a sentence says of a noun holds only if it offers that noun.
        let is_offered = |noun: usize| {
            let verb = tree.heads[noun];
            is_main(noun)
                || is_main(verb)
                    && !reading.mood(verb).any(Mood::NEGATIVE)
                    && (reading.is_self(noun) || tree.phrases[verb].verb_class().any(Class::HAVE))
        };
        if phrase.is_verbal()
            && (phrase.link == Link::Relative || tree.tail(at).ends_with("ための"))
        {
            let is_plain = !phrase.mood.any(Mood::PAST | Mood::PASSIVE | Mood::NEGATIVE)
                && tree.first(at) < at;
            return (is_plain && is_offered(head_at)).then_some(Construction::Relative);
        }
        let is_noun = phrase.kind == Kind::Noun
            && is_main(head_at)
            && !reading.mood(head_at).any(Mood::NEGATIVE);
        let stands = match phrase.link {
            _ if reading.is_self(at) => has(Link::Relative),
            Link::Object | Link::Subject | Link::Also => {
                head.verb_class().any(Class::HAVE)
                    && (tree.first(at) < at || phrase.content.len() > 1)
            }
            Link::If => reading.is_answer(head_at),
            Link::Means => has(Link::Relative) && tree.class(at).any(Class::PRAISE),
            _ => false,
        };
        (is_noun && stands).then_some(Construction::Argument)
    }

    /// Writes the best cuts of the phrase at `root` and what depends on it, each with the first ending that fits.
    fn cut(
        &self,
        construction: Construction,
        root: usize,
        endings: &[Ending],
        cuts: &mut Vec<Cut>,
    ) {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let fitting = |trim: &Trim| {
            endings.iter().find(|ending| {
                let particle = ending.particle.filter(|&(at, _)| trim.holds(tree, at));
                let [old, new] = particle
                    .map_or([0, 0], |(at, new)| [width(short_tail(reading, at)), width(new)]);
                trim.width + width(&ending.text) + new - old <= self.limit
            })
        };
        for (trim, ending, fault) in
            best_trims(reading, root, Length::Headline, &self.trims[root], CUTS_A_ROOT, fitting)
        {
            let mut pen = Pen::new(reading, false, construction, root, &trim);
            let plain = pen.clone();
            for at in trim.phrases().filter(|&at| at != root) {
                let last = trim.particle_of(tree, at);
                let particle = ending.particle.filter(|&(child, _)| child == last);
                let tail =
                    particle.map_or_else(|| short_tail(reading, last), |(_, particle)| particle);
                pen.write(at, &[&tree.text[tree.phrases[at].content_range()], tail]);
            }
            pen.write(root, &[&ending.text]);
            let cut = pen.finish(fault);
            if cut.fault.is_none() {
                let joined = [
                    self.product.named(reading, root, &trim, &cut),
                    self.product.categorised(reading, root, &trim, &cut),
                    self.turned(plain, root, &trim, ending),
                ];
                cuts.extend(
                    joined
                        .into_iter()
                        .flatten()
                        .filter(|cut| width(&cut.text) <= self.limit)
                        .map(Cut::measured),
                );
            }
            let lack = reading.is_hollow(root, &trim).then_some(Fault::Weak);
            cuts.push(Cut { fault: cut.fault.or(lack), ..cut.measured() });
        }
    }

    /// 体言止め, only where the noun is what one can act on: 悩みを打ち明けられる → 打ち明けられる悩み.
    fn turned(
        &self,
        mut pen: Pen<'_, '_>,
        root: usize,
        trim: &Trim,
        ending: &Ending,
    ) -> Option<Cut> {
        let (reading, tree) = (self.reading, &self.reading.tree);
        let object = tree
            .child(root, Link::Object)
            .filter(|&object| trim.keeps(object) && tree.first(object) == object)?;
        let others = || trim.phrases().filter(|&at| at != root && at != object);
        let can_turn = reading.mood(root) == Mood::CAN
            && ending.particle.is_none()
            && ending.text.ends_with('る')
            && tree.phrases[object].kind == Kind::Noun
            && tree.tail(object) == "を"
            && !tree.class(root).any(Class::CONDITION | Class::PRICE | Class::NUMBER)
            && others().all(|at| tree.phrases[at].link == Link::Manner);
        can_turn.then(|| {
            others().for_each(|at| pen.write(at, &[&tree.text[tree.phrases[at].range()]]));
            pen.write(root, &[&ending.text]);
            pen.write(object, &[&tree.text[tree.phrases[object].content_range()]]);
            pen.finish(None).joined("turned")
        })
    }
}

/// A phrase's function words as a headline writes them: タグを使って → タグで, 写真、動画 → 写真・動画.
fn short_tail<'a>(reading: &Reading<'a>, at: usize) -> &'a str {
    let (phrase, tail) = (&reading.tree.phrases[at], reading.tree.tail(at));
    match phrase.link {
        Link::Means
            if phrase.kind == Kind::Noun
                && (tail.starts_with('を') && !tail.starts_with("を通") || tail == "では") =>
        {
            "で"
        }
        Link::List if tail.is_empty() => "・",
        Link::List if matches!(tail, "および" | "及び") => "と",
        Link::List if matches!(tail, "または" | "又は" | "もしくは" | "あるいは") => {
            "や"
        }
        Link::And | Link::Unknown | Link::Manner
            if tail.is_empty() && phrase.comma && phrase.kind != Kind::Other =>
        {
            "、"
        }
        _ => tail,
    }
}
