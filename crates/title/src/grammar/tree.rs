//! Which phrase depends on which. Japanese heads come last, and dependencies do not cross.

use super::{Class, Kind, Link, Mood, Phrase};

/// The phrases of one passage, with their dependencies.
pub struct Tree<'a> {
    pub text: &'a str,
    pub phrases: Vec<Phrase<'a>>,
    /// Each phrase's head. The last phrase is its own.
    pub heads: Vec<usize>,
}

impl<'a> Tree<'a> {
    /// `phrases` is not empty.
    pub fn new(text: &'a str, phrases: Vec<Phrase<'a>>) -> Self {
        let root = phrases.len() - 1;
        let mut tree = Self { text, heads: vec![usize::MAX; phrases.len()], phrases };
        tree.heads[root] = root;
        for at in (0..root).rev() {
            tree.settle_link(at);
            let head = tree.chain(at + 1).find(|&head| tree.accepts(head, at));
            if head.is_none() && tree.phrases[at].link.is_adnominal() {
                tree.phrases[at].link = Link::Unknown;
            }
            tree.heads[at] = head.unwrap_or(root);
        }
        for at in 0..root {
            if tree.is_boast(at) {
                tree.phrases[at].class -= Class::LIMIT;
            }
        }
        tree
    }

    pub fn root(&self) -> usize {
        self.phrases.len() - 1
    }

    /// `at`, its head, that one's head, and so on to the root.
    pub fn chain(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| (at != self.root()).then(|| self.heads[at]))
    }

    /// The phrases that depend on `head`, nearest first.
    pub fn children(&self, head: usize) -> impl Iterator<Item = usize> + Clone {
        (0..head)
            .rev()
            .take_while(move |&at| self.heads[at] <= head)
            .filter(move |&at| self.heads[at] == head)
    }

    pub fn child(&self, head: usize, link: Link) -> Option<usize> {
        self.children(head).find(|&child| self.phrases[child].link == link)
    }

    /// The first phrase under `head`.
    pub fn first(&self, head: usize) -> usize {
        head - (0..head).rev().take_while(|&at| self.heads[at] <= head).count()
    }

    /// `head` and all under it, as bits.
    pub fn span(&self, head: usize) -> u64 {
        u64::MAX >> (63 - head) & u64::MAX << self.first(head)
    }

    /// The last item of the list that `at` is in, which carries the list's particle.
    pub fn list_end(&self, at: usize) -> usize {
        self.chain(at).find(|&at| self.phrases[at].link != Link::List).unwrap_or(at)
    }

    /// The classes of `head` and of all under it.
    pub fn class(&self, head: usize) -> Class {
        self.phrases[self.first(head)..=head].iter().map(|phrase| phrase.class).collect()
    }

    /// The function words of a phrase.
    pub fn tail(&self, at: usize) -> &'a str {
        let phrase = &self.phrases[at];
        &self.text[phrase.head().end()..phrase.range().end]
    }

    /// Whether a bound only says how much is on offer, so that the claim holds without it: 60種類以上のテーマを搭載.
    fn is_boast(&self, at: usize) -> bool {
        let phrase = &self.phrases[at];
        if !phrase.class.any(Class::LIMIT) || phrase.link != Link::Of {
            return false;
        }
        let text = &self.text[phrase.content_range()];
        let is_amount = (text.ends_with("以上") || text.starts_with('約'))
            && !text.contains(['円', '歳', '才', '名', '人', '日', '月'])
            && !text.starts_with(|c: char| c.is_ascii_alphabetic());
        let mut governors =
            self.chain(at).map(|at| self.phrases[at].link).filter(|link| !link.is_adnominal());
        (is_amount || text.ends_with("最大級"))
            && matches!(governors.next(), Some(Link::Object | Link::Subject | Link::End))
    }

    /// Decides the links that depend on the next phrase.
    fn settle_link(&mut self, at: usize) {
        let (phrase, next) = (&self.phrases[at], &self.phrases[at + 1]);
        let lists = || {
            self.chain(at + 1)
                .find(|&at| !self.phrases[at].link.is_adnominal())
                .is_some_and(|at| self.phrases[at].is_nominal())
        };
        self.phrases[at].link = match phrase.link {
            // 写真と動画を is a list, but 友達と写真を共有 is not.
            Link::With
                if self.tail(at) == "と"
                    && lists()
                    && !is_company(phrase)
                    && !(next.is_verbal()
                        && (next.verb_class().any(Class::MUTUAL) || needs_argument(next))) =>
            {
                Link::List
            }
            // 広告のないアプリ
            Link::Of
                if self.tail(at) == "の"
                    && next.link == Link::Relative
                    && matches!(
                        next.head().normal,
                        "無い"
                            | "有る"
                            | "高い"
                            | "低い"
                            | "多い"
                            | "少ない"
                            | "良い"
                            | "弱い"
                            | "届く"
                    ) =>
            {
                Link::Subject
            }
            // シンプルで直感的な
            Link::And | Link::Means
                if !phrase.comma
                    && (phrase.kind == Kind::Adjective
                        || phrase.head().pos.takes_na()
                            && phrase.class.any(Class::PRAISE)
                            && !phrase.class.any(Class::PRICE))
                    && next.link == Link::Relative
                    && (next.kind == Kind::Adjective || next.mood.any(Mood::EASY)) =>
            {
                Link::Manner
            }
            link => link,
        };
    }

    /// Whether the phrase at `at` can depend on the one at `head`.
    fn accepts(&self, head: usize, at: usize) -> bool {
        let (phrase, candidate) = (&self.phrases[at], &self.phrases[head]);
        let is_clause = candidate.is_predicate() || head == self.root();
        let is_main = is_clause
            && (candidate.link.is_coordinate() && candidate.comma
                || matches!(candidate.link, Link::End | Link::But));
        // A clause that describes the product takes arguments from far: 写真を、簡単に整理できるアプリです.
        let describes = candidate.link == Link::Relative
            && candidate.is_verbal()
            && self.phrases[self.heads[head]].kind == Kind::Copula;
        match phrase.link {
            Link::Unknown => true,
            Link::Relative if phrase.comma => {
                candidate.is_nominal() && !candidate.link.is_adnominal()
            }
            // 便利な写真の整理 could go either way; a clause skips a mere お気に入りの.
            Link::Relative | Link::Of => {
                let is_modifier = candidate.link == Link::Of
                    && candidate.head().class.any(Class::FILLER | Class::VARIED);
                (candidate.is_nominal() && !is_modifier)
                    || (phrase.link == Link::Of
                        && candidate.is_predicate()
                        && candidate.link == Link::Relative
                        && head == at + 1
                        && candidate.head().class.any(Class::HAVE))
            }
            Link::List
                if candidate.link == Link::Of
                    && !phrase.class.any(Class::NUMBER)
                    && candidate
                        .head()
                        .class
                        .any(Class::FILLER | Class::VARIED | Class::POINTER) =>
            {
                false
            }
            Link::List => {
                candidate.is_nominal()
                    && (candidate.link != Link::Of
                        || head == at + 1
                            && self.child(at + 1, Link::Of).is_none()
                            && !self.is_after(at, Link::Of))
            }
            Link::Connective => head == self.root(),
            Link::Topic => {
                is_main
                    || (is_clause
                        && candidate.link.is_coordinate()
                        && candidate.kind == Kind::Adjective)
            }
            Link::From if self.tail(head).starts_with("まで") => true,
            Link::Manner
                if phrase.kind == Kind::Adjective && head == at + 1 && candidate.is_predicate() =>
            {
                true
            }
            Link::Manner
                if phrase.kind == Kind::Other
                    && head == at + 1
                    && !phrase.comma
                    && is_degree(phrase) =>
            {
                true
            }
            _ if !is_clause => false,
            _ if is_main => true,
            _ if phrase.comma => {
                describes
                    || (candidate.link.is_coordinate()
                        && phrase.link == Link::And
                        && self.tail(at).ends_with("たり"))
            }
            Link::And
                if phrase.kind == Kind::Adjective
                    && candidate.link == Link::Relative
                    && candidate.kind == Kind::Adjective =>
            {
                true
            }
            _ if candidate.kind == Kind::Adjective
                && matches!(candidate.link, Link::Relative | Link::Manner) =>
            {
                head == at + 1 && takes_argument(candidate, phrase.link)
            }
            _ if candidate.link == Link::Manner => false,
            Link::Purpose if head == at + 1 => true,

            Link::And | Link::Because | Link::If | Link::But | Link::Purpose => {
                describes
                    || candidate.link != Link::Relative
                    || (head == at + 1 && phrase.link == Link::And)
            }
            // 写真を設定した時間に: a past or passive clause takes only what is next to it.
            Link::Object => {
                self.child(head, Link::Object).is_none()
                    && !(candidate.link == Link::Relative && candidate.mood.any(Mood::PASSIVE))
            }
            Link::Subject | Link::Also => {
                candidate.link != Link::Relative || describes || self.first(head) == head
            }
            _ => true,
        }
    }

    fn is_after(&self, at: usize, link: Link) -> bool {
        at > 0 && self.phrases[at - 1].link == link
    }
}

/// Whether a modifier means nothing without an argument: 最適なゲーム.
pub fn needs_argument(phrase: &Phrase<'_>) -> bool {
    phrase.link == Link::Relative
        && phrase.content.len() == 1
        && matches!(
            phrase.head().normal,
            "無い"
                | "有る"
                | "役立つ"
                | "ぴったり"
                | "出来る"
                | "為る"
                | "成る"
                | "近い"
                | "強い"
                | "利用"
                | "使用"
                | "対応"
                | "必要"
                | "呼ぶ"
                | "言う"
                | "応ずる"
                | "合う"
                | "合わせる"
                | "基づく"
                | "含む"
                | "持つ"
        )
}

/// Those whom one does things with.
fn is_company(phrase: &Phrase<'_>) -> bool {
    matches!(
        phrase.head().normal,
        "友達"
            | "友人"
            | "仲間"
            | "家族"
            | "人"
            | "皆"
            | "相手"
            | "フレンド"
            | "プレーヤー"
            | "ユーザー"
            | "メンバー"
            | "達"
            | "同僚"
            | "恋人"
            | "AI"
            | "先生"
            | "講師"
    )
}

fn is_degree(phrase: &Phrase<'_>) -> bool {
    matches!(
        phrase.head().normal,
        "より" | "もっと" | "最も" | "迚も" | "とても" | "可成" | "ほぼ" | "略" | "少し" | "一寸"
    )
}

/// Whether an adjective before a noun has an argument of its own: 初心者に優しい, 数学が好きな.
fn takes_argument(adjective: &Phrase<'_>, link: Link) -> bool {
    let word = adjective.head().normal;
    match link {
        Link::Goal | Link::Purpose => matches!(
            word,
            "最適"
                | "便利"
                | "必要"
                | "優しい"
                | "ぴったり"
                | "強い"
                | "近い"
                | "無い"
                | "不可欠"
                | "固有"
                | "安心"
                | "嬉しい"
                | "良い"
                | "有効"
                | "詳しい"
        ),
        Link::Subject | Link::Also => matches!(
            word,
            "好き"
                | "苦手"
                | "得意"
                | "不要"
                | "必要"
                | "可能"
                | "豊富"
                | "多い"
                | "少ない"
                | "高い"
                | "低い"
                | "無い"
                | "良い"
                | "弱い"
                | "簡単"
        ),
        _ => false,
    }
}
