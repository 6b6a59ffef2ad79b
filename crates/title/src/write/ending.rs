//! A predicate's polite ending, turned into the plain or noun ending of a headline, and back.

use hikifuda_morph::{Conjugation, Form, Pos};

use super::reading::{Layout, Reading, Section};
use crate::grammar::{Class, Kind, Link, Mood};

/// One way to write the last phrase of a line.
#[derive(Debug)]
pub struct Ending {
    pub text: String,
    /// A dependent whose particle changes with it: 写真が保存されます → 写真を保存.
    pub particle: Option<(usize, &'static str)>,
}

impl Ending {
    pub fn plain(parts: &[&str]) -> Self {
        Self { text: parts.concat(), particle: None }
    }
}

/// The ways to end a headline with the predicate at `at`, best first. Empty if none is safe.
pub fn terse(reading: &Reading<'_>, at: usize) -> Vec<Ending> {
    let (tree, mood) = (&reading.tree, reading.mood(at));
    let phrase = &tree.phrases[at];
    let content = &tree.text[phrase.content_range()];
    if mood.any(Mood::REQUEST) {
        return vec![Ending::plain(&[&tree.text[phrase.range()]])];
    }
    if mood.any(Mood::NEGATIVE) {
        return relief(reading, at).into_iter().collect();
    }
    match phrase.kind {
        // 記録をワンタップで, 初心者の方に
        Kind::Noun
            if (tree.tail(at) == "で" || tree.tail(at) == "に" && phrase.head().pos.takes_na())
                && phrase.class.any(Class::PRAISE)
                && tree.child(at, Link::Object).is_some() =>
        {
            vec![Ending::plain(&[&tree.text[phrase.range()]])]
        }
        // 狭い土地に広い家を, 予約の情報を1か所に
        Kind::Noun if at == tree.root() && is_verbless(reading, at) => {
            vec![Ending::plain(&[&tree.text[phrase.range()]])]
        }
        Kind::Noun | Kind::Other => Vec::new(),
        Kind::Copula if phrase.tail.is_empty() => {
            feature(reading, at).into_iter().chain([Ending::plain(&[content])]).collect()
        }
        Kind::Suru => {
            let verbs = content
                .replace("、または", "・")
                .replace("、および", "・")
                .replace("および", "・")
                .replace('、', "・");
            // Of 編集・共有・印刷できる, the first alone is still true.
            let first =
                verbs.split_once('・').filter(|_| mood.any(Mood::CAN)).map(|(first, _)| first);
            std::iter::once(verbs.as_str())
                .chain(first)
                .flat_map(|stem| suru(reading, at, stem))
                .collect()
        }
        Kind::Copula if reading.is_identity(at) => {
            vec![Ending::plain(&[&content.replace("アプリケーション", "アプリ")])]
        }
        Kind::Verb => verb(reading, at).into_iter().collect(),
        Kind::Adjective if phrase.head().pos.is_adjective() => {
            inflected(reading, at, Form::Terminal)
                .map(|text| Ending::plain(&[&text]))
                .into_iter()
                .collect()
        }
        // アカウントは不要 → アカウント不要
        Kind::Adjective if content == "不要" => vec![joined(reading, at, content)],
        _ => vec![Ending::plain(&[content])],
    }
}

/// Whether the noun at `at` ends a sentence that leaves its verb to the reader, as copy does.
fn is_verbless(reading: &Reading<'_>, at: usize) -> bool {
    let has = |link| reading.tree.child(at, link).is_some();
    match reading.tree.tail(at) {
        "を" => has(Link::Goal) || has(Link::Means),
        "に" | "へ" => has(Link::Object),
        _ => false,
    }
}

/// An item of a list of features, as a statement: 夜間モードを搭載, CSV出力に対応, 履歴の削除 → 履歴を削除できる.
fn feature(reading: &Reading<'_>, at: usize) -> Option<Ending> {
    let (tree, phrase) = (&reading.tree, &reading.tree.phrases[at]);
    let (content, head) = (&tree.text[phrase.content_range()], phrase.head());
    let is_listed =
        reading.layout == Layout::Item && reading.section == Section::Features && at == tree.root();
    let is_action = head.pos.takes_suru()
        && head.class.any(Class::BENEFIT)
        && !matches!(
            head.normal,
            "対応" | "設計" | "配慮" | "強化" | "向上" | "サポート" | "連携" | "保護" | "防止"
        );
    let object = tree.child(at, Link::Of).filter(|&object| {
        tree.tail(object) == "の"
            && object + 1 == at
            && !tree.phrases[object].head().class.any(Class::FILLER | Class::VARIED)
            && tree.phrases[object].head().pos != Pos::AdverbialNoun
            && !tree.phrases[object].head().pos.is_suffix()
    });
    let is_plain = tree.children(at).all(|child| tree.phrases[child].link == Link::Of)
        && !phrase.class.any(Class::PRAISE | Class::NUMBER | Class::QUOTED);
    match object {
        _ if reading.layout != Layout::Heading
            && phrase.content.len() > 1
            && matches!(head.normal, "モード" | "機能") =>
        {
            Some(Ending::plain(&[content, "を搭載"]))
        }
        _ if !is_listed || !is_plain => None,
        Some(object) if phrase.content.len() == 1 && head.normal == "サポート" => {
            Some(Ending { particle: Some((object, "に")), ..Ending::plain(&["対応"]) })
        }
        Some(object) if phrase.content.len() == 1 && is_action => Some(Ending {
            particle: Some((object, "を")),
            ..Ending::plain(&[content, "できる"])
        }),
        _ if is_action && phrase.content.len() > 1 => Some(Ending::plain(&[content, "に対応"])),
        _ => None,
    }
}

/// `word` straight after the noun that it is about, if that is a short one.
fn joined(reading: &Reading<'_>, at: usize, word: &str) -> Ending {
    let tree = &reading.tree;
    let noun = tree.children(at).find(|&child| {
        tree.phrases[child].link.is_core() && tree.phrases[child].kind == Kind::Noun
    });
    let is_tight = |noun: usize| {
        noun + 1 == at
            && (word == "なし"
                || tree.first(noun) == noun && tree.phrases[noun].head().text.chars().count() > 1)
    };
    let particle = noun
        .filter(|_| {
            tree.children(at).filter(|&child| tree.phrases[child].link == Link::Also).count() < 2
        })
        .map(|noun| (noun, if is_tight(noun) { "" } else { "は" }));
    Ending { particle, ..Ending::plain(&[word]) }
}

/// 広告はありません → 広告なし, 登録する必要はありません → 登録不要, 料金はかかりません → 料金はかからない.
fn relief(reading: &Reading<'_>, at: usize) -> Option<Ending> {
    let (tree, mood) = (&reading.tree, reading.mood(at));
    let phrase = &tree.phrases[at];
    let content = &tree.text[phrase.content_range()];
    let has_argument = tree.children(at).any(|child| {
        !reading.is_self(child)
            && !reading.is_separate(child)
            && tree.phrases[child].link != Link::Connective
    });
    match phrase.kind {
        Kind::Adjective if content == "必要" => Some(joined(reading, at, "不要")),
        Kind::Suru if mood.any(Mood::MUST) && !has_argument => {
            Some(Ending::plain(&[content, "不要"]))
        }
        Kind::Suru if mood.any(Mood::MUST) => Some(Ending::plain(&[content, "する必要なし"])),
        Kind::Verb if mood.any(Mood::MUST) => {
            Some(Ending::plain(&[&inflected(reading, at, Form::Terminal)?, "必要なし"]))
        }
        _ if matches!(phrase.head().normal, "有る" | "無い" | "含む") => {
            Some(joined(reading, at, "なし"))
        }
        Kind::Suru => Some(Ending::plain(&[
            content,
            if mood.any(Mood::PASSIVE) { "されない" } else { "しない" },
        ])),
        Kind::Verb if !mood.any(Mood::PASSIVE) && phrase.head().normal != "頂く" => {
            Some(Ending::plain(&[&inflected(reading, at, Form::Irrealis)?, "ない"]))
        }
        _ => None,
    }
}

fn suru(reading: &Reading<'_>, at: usize, stem: &str) -> Vec<Ending> {
    let (tree, mood) = (&reading.tree, reading.mood(at));
    let phrase = &tree.phrases[at];
    let object = tree.child(at, Link::Object);
    let is_about = |child: &usize| {
        matches!(tree.phrases[*child].link, Link::Subject | Link::Topic)
            && tree.phrases[*child].kind == Kind::Noun
            && !reading.is_self(*child)
    };
    let subject = tree.children(at).find(is_about).filter(|_| object.is_none());
    let noun =
        || Ending { particle: subject.map(|subject| (subject, "を")), ..Ending::plain(&[stem]) };
    if phrase.tail.is_empty() || matches!(tree.tail(at), "可能" | "可") {
        return [Ending::plain(&[stem, tree.tail(at)])]
            .into_iter()
            .chain(object.map(|_| Ending::plain(&[stem])))
            .collect();
    }
    if mood.any(Mood::CAUSATIVE | Mood::ONLY | Mood::EASY) {
        let ending = match mood - Mood::HONORIFIC {
            Mood::CAUSATIVE => "させる",
            Mood::ONLY => "するだけ",
            Mood::EASY => "しやすい",
            mood if mood == Mood::CAUSATIVE | Mood::INVITATION => "させよう",
            _ => return Vec::new(),
        };
        return vec![Ending::plain(&[stem, ending])];
    }
    if mood.any(Mood::CAN) {
        let stem =
            if mood.any(Mood::HONORIFIC) { stem.trim_start_matches(['ご', 'お']) } else { stem };
        return match stem {
            "覧" => Vec::new(),
            "使用" | "利用" => vec![Ending::plain(&["使える"])],
            _ if subject.is_some()
                && phrase.verb_class().any(Class::BENEFIT)
                && !phrase.verb_class().any(Class::STEP) =>
            {
                vec![Ending { text: [stem, "できる"].concat(), ..noun() }, noun()]
            }
            _ if phrase.verb_class().any(Class::STEP) || subject.is_some() => {
                vec![Ending::plain(&[stem, "できる"]), Ending::plain(&[stem, "可能"])]
            }
            _ => vec![Ending::plain(&[stem, "できる"]), Ending::plain(&[stem])],
        };
    }
    if mood.any(Mood::INVITATION) {
        return vec![Ending::plain(&[stem, "しよう"]), Ending::plain(&[stem])];
    }
    if mood.any(Mood::PASSIVE) {
        let has_agent = tree.children(at).any(|child| tree.tail(child).starts_with("によ"))
            || subject.is_none();
        let is_state =
            mood.any(Mood::STATE) && !phrase.verb_class().any(Class::HAVE | Class::BENEFIT);
        return if has_agent || is_state { Vec::new() } else { vec![noun()] };
    }
    // 作成を対応いたします → 作成に対応
    vec![Ending {
        particle: object.filter(|_| stem == "対応").map(|object| (object, "に")),
        ..Ending::plain(&[stem])
    }]
}

fn verb(reading: &Reading<'_>, at: usize) -> Option<Ending> {
    let (tree, mood) = (&reading.tree, reading.mood(at));
    let phrase = &tree.phrases[at];
    let object = tree.child(at, Link::Object);
    let form = |form| inflected(reading, at, form);
    let recast = |text: &str, child: Option<usize>, particle| {
        Some(Ending { particle: Some((child?, particle)), ..Ending::plain(&[text]) })
    };
    // ございます and 承ります have no plain form.
    if mood.any(Mood::CAUSATIVE)
        || matches!(
            phrase.head().normal,
            "御座る" | "承る" | "伺う" | "頂く" | "致す" | "おる" | "参る" | "申す"
        )
        || phrase.content[0].pos.is_noun() && phrase.link != Link::End
    {
        return None;
    }
    match phrase.head().normal {
        "行う" | "為る"
            if mood.any(Mood::CAN)
                && object.is_some_and(|object| tree.phrases[object].head().pos.takes_suru())
                && tree.child(at, Link::Goal).is_none()
                && (phrase.head().normal == "行う" || object == at.checked_sub(1)) =>
        {
            return recast("できる", object, "が").or_else(|| Some(Ending::plain(&["できる"])));
        }
        "備える" | "備わる" | "含む"
            if phrase.content.len() == 1
                && !mood.any(Mood::CAN | Mood::INVITATION)
                && (mood.any(Mood::STATE) || phrase.link != Link::End) =>
        {
            return recast("搭載", object.or(tree.child(at, Link::Subject)), "を")
                .filter(|_| tree.class(at).any(Class::PRAISE) && tree.text.contains("機能"));
        }
        _ => {}
    }
    let text = match mood - Mood::HONORIFIC {
        mood if mood.any(Mood::PASSIVE) => return None,
        Mood::ONLY => form(Form::Terminal)? + "だけ",
        Mood::EASY => form(Form::Continuative)? + "やすい",
        mood if mood.any(Mood::ONLY | Mood::EASY) => return None,
        mood if mood.any(Mood::CAN) => potential(reading, at)? + "る",
        mood if mood.any(Mood::INVITATION) => form(Form::Volitional)?,
        mood if mood.any(Mood::PAST)
            || phrase.head().normal == "成る" && tree.child(at, Link::With).is_some() =>
        {
            return None;
        }
        // 指で並び替え
        _ if phrase.tail.is_empty()
            && phrase.link == Link::End
            && phrase.content[0].normal != "御" =>
        {
            tree.text[phrase.content_range()].to_owned()
        }
        // お届けします → お届け
        _ if phrase.content[0].pos == Pos::Prefix && phrase.head().form == Form::Continuative => {
            tree.text[phrase.content_range()].to_owned()
        }
        mood if mood.any(Mood::STATE) && !phrase.verb_class().any(Class::HAVE | Class::BENEFIT) => {
            return None;
        }
        _ => form(Form::Terminal)?,
    };
    Some(Ending::plain(&[&text]))
}

/// The content of the phrase at `at`, with its last word in `form` and no honorific prefix.
fn inflected(reading: &Reading<'_>, at: usize, form: Form) -> Option<String> {
    let phrase = &reading.tree.phrases[at];
    let first = phrase.content.iter().find(|word| word.normal != "御")?;
    let head = phrase.head();
    Some(
        [
            reading.tree.text.get(first.start..head.start)?,
            &head.conjugation.inflect(head.lemma, form)?,
        ]
        .concat(),
    )
}

/// A verb's potential stem: 遊べ, 見つけられ.
fn potential(reading: &Reading<'_>, at: usize) -> Option<String> {
    let head = reading.tree.phrases[at].head();
    let form = |form| inflected(reading, at, form);
    match head.conjugation {
        _ if head.is_potential() || head.normal == "出来る" => form(Form::Continuative),
        // 知れる is "to become known".
        _ if head.normal == "知る" => None,
        Conjugation::Suru => Some(form(Form::Terminal)?.strip_suffix("する")?.to_owned() + "でき"),
        Conjugation::Godan => form(Form::Conditional),
        _ => Some(form(Form::Irrealis)? + "られ"),
    }
}

/// The predicate at `at` as the polite end of a sentence: 対応しており、 → 対応しています.
pub fn polite(reading: &Reading<'_>, at: usize) -> Option<String> {
    let (tree, mood) = (&reading.tree, reading.mood(at));
    let phrase = &tree.phrases[at];
    let content = &tree.text[phrase.content_range()];
    let ending = match (phrase.kind, mood) {
        (Kind::Suru, Mood::CAN) => "できます",
        (Kind::Suru, Mood::STATE) => "しています",
        (Kind::Suru, Mood::PASSIVE) => "されます",
        (Kind::Suru, mood) if mood == Mood::PASSIVE | Mood::STATE => "されています",
        (Kind::Suru, mood)
            if mood.is_empty()
                && tree.phrases[tree.root()].mood.any(Mood::CAN)
                && phrase.link == Link::And
                && !phrase.verb_class().any(Class::HAVE)
                && phrase.head().normal != "対応"
                && tree.child(at, Link::Subject).is_none() =>
        {
            "できます"
        }
        (Kind::Suru, mood) if mood.is_empty() => {
            if tree.phrases[tree.root()].tail.is_empty() {
                ""
            } else {
                "します"
            }
        }
        (Kind::Verb, Mood::CAN) => return Some(potential(reading, at)? + "ます"),
        (Kind::Copula | Kind::Adjective, _)
            if phrase.tail.is_empty() && phrase.head().is_nominal() =>
        {
            ""
        }
        (Kind::Copula, mood) if mood.is_empty() => "です",
        (Kind::Adjective, mood) if mood.is_empty() && phrase.head().is_nominal() => "です",
        _ => return None,
    };
    Some([content, ending].concat())
}
