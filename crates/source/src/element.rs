//! What HTML elements and their attributes mean to a reader.

use crate::Aside;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Block,
    /// A block whose headings end with it.
    Section,
    /// `<html>`, `<body>` and `<main>`, whose classes describe the page and not a part of it.
    Root,
    Paragraph,
    Heading(u8),
    List,
    Item,
    Table,
    Row,
    Cell,
    HeaderCell,
    Term,
    Definition,
    Quote,
    Preformatted,
    /// Navigation and footers.
    Chrome,
    Button,
    Label,
    Title,
    Meta,
    Break,
    Rule,
    /// An element without content.
    Void,
    Inline,
    /// Type styles, which old pages open thousands of times and never close.
    Font,
    Bold,
    Link,
    Superscript,
    /// Ruby readings, struck-out text, drawings and controls.
    Hidden,
    /// Scripts and the like, whose content is not markup.
    Raw,
}

impl Role {
    pub fn is_block(self) -> bool {
        use Role::*;
        !matches!(
            self,
            Meta | Break | Void | Inline | Font | Bold | Link | Superscript | Hidden | Raw
        )
    }

    /// The open elements that this one's start tag ends, and those that shield them from it.
    pub fn implied_end(self) -> Option<(&'static [Role], &'static [Role])> {
        use Role::*;
        Some(match self {
            Item => (&[Item], &[List, Table]),
            Term | Definition => (&[Term, Definition], &[List, Table]),
            Cell | HeaderCell => (&[Cell, HeaderCell], &[Table]),
            Row => (&[Row], &[Table]),
            Link => (&[Link], &[Table]),
            _ => return None,
        })
    }
}

/// The role of an element, by its lower-case name.
pub fn role(name: &[u8]) -> Option<Role> {
    Some(match name {
        b"div" | b"header" | b"center" | b"figure" | b"figcaption" | b"form" | b"fieldset"
        | b"hgroup" | b"caption" | b"address" | b"marquee" => Role::Block,
        b"section" | b"article" | b"aside" | b"details" => Role::Section,
        b"html" | b"body" | b"main" => Role::Root,
        b"p" => Role::Paragraph,
        [b'h', level @ b'1'..=b'6'] => Role::Heading(level - b'0'),
        b"ul" | b"ol" | b"dl" => Role::List,
        b"li" => Role::Item,
        b"table" => Role::Table,
        b"tr" => Role::Row,
        b"td" => Role::Cell,
        b"th" => Role::HeaderCell,
        b"dt" | b"summary" => Role::Term,
        b"dd" => Role::Definition,
        b"blockquote" => Role::Quote,
        b"pre" => Role::Preformatted,
        b"nav" | b"footer" | b"dialog" => Role::Chrome,
        b"button" => Role::Button,
        b"label" | b"legend" => Role::Label,
        b"title" => Role::Title,
        b"meta" => Role::Meta,
        b"br" => Role::Break,
        b"hr" => Role::Rule,
        b"img" | b"input" | b"link" | b"wbr" | b"source" | b"area" | b"base" | b"col"
        | b"embed" | b"param" | b"track" | b"frame" => Role::Void,
        b"span" | b"i" | b"em" | b"small" | b"code" | b"mark" | b"sub" | b"ruby" | b"ins"
        | b"cite" | b"q" => Role::Inline,
        b"font" | b"u" | b"big" | b"tt" | b"nobr" | b"head" | b"tbody" | b"thead" | b"tfoot"
        | b"option" | b"rb" => Role::Font,
        b"b" | b"strong" => Role::Bold,
        b"a" => Role::Link,
        b"sup" => Role::Superscript,
        b"rt" | b"rp" | b"s" | b"del" | b"strike" | b"svg" | b"math" | b"select" | b"datalist"
        | b"template" | b"video" | b"audio" | b"canvas" | b"object" | b"noframes" => Role::Hidden,
        b"script" | b"style" | b"noscript" | b"iframe" | b"textarea" | b"noembed" | b"xmp" => {
            Role::Raw
        }
        _ => return None,
    })
}

/// What an element's attributes say of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub hidden: bool,
    /// Navigation or a footer, by its class, id or role.
    pub chrome: bool,
    /// An inline element that is set apart: a badge, a tag, a button.
    pub boxed: bool,
    /// Named a heading, although its element is none.
    pub heading: bool,
    pub aside: Option<Aside>,
}

impl Traits {
    pub fn read(&mut self, name: &[u8], value: &[u8]) {
        match name {
            b"aria-hidden" => self.hidden |= value == b"true",
            b"role" => {
                self.chrome |= matches!(
                    value,
                    b"navigation" | b"contentinfo" | b"dialog" | b"search" | b"menu"
                )
            }
            b"style" => {
                let style: Vec<u8> = value
                    .iter()
                    .filter(|byte| **byte != b' ')
                    .map(u8::to_ascii_lowercase)
                    .collect();
                let says = |rule: &[u8]| style.windows(rule.len()).any(|window| window == rule);
                self.hidden |=
                    says(b"display:none") || says(b"visibility:hidden") || says(b"line-through");
                self.boxed |= says(b"display:block");
            }
            b"class" | b"id" => {
                value.split(u8::is_ascii_whitespace).for_each(|class| self.read_class(class))
            }
            _ => {}
        }
    }

    /// A class is judged by its last word: `global-nav`, `footerArea` and `c-btn--large` are a nav, a footer and a button.
    fn read_class(&mut self, class: &[u8]) {
        let class = String::from_utf8_lossy(class).to_ascii_lowercase();
        if ["has-", "with-", "no-", "is-"].iter().any(|state| class.starts_with(state)) {
            return;
        }
        let mut class = class.split("--").next().unwrap_or_default();
        for filler in
            ["", "area", "wrapper", "wrap", "inner", "box", "list", "section", "container"]
        {
            class = class
                .strip_suffix(filler)
                .unwrap_or(class)
                .trim_end_matches(|ch: char| !ch.is_ascii_alphabetic());
        }
        let singular = class.strip_suffix('s').unwrap_or(class);
        let is = |words: &[&str]| {
            words.iter().any(|word| class.ends_with(word) || singular.ends_with(word))
        };
        self.hidden |= is(&[
            "sr-only",
            "visually-hidden",
            "screen-reader-text",
            "material-icon",
            "symbols-outlined",
            "icons-outlined",
        ]);
        self.chrome |= is(&[
            "nav",
            "navi",
            "navbar",
            "navigation",
            "gmenu",
            "breadcrumb",
            "pankuzu",
            "topicpath",
            "sidebar",
        ]) || is(&[
            "pagetop",
            "pagination",
            "copyright",
            "drawer",
            "cookie-banner",
            "cookie-consent",
        ]) || (is(&["footer"]) && !is(&["card-footer", "card__footer"]));
        self.boxed |= is(&["badge", "pill", "chip", "tag", "label", "btn", "button"]);
        // The English that a heading repeats in small type.
        self.boxed |= class == "en" || class.ends_with("-en") || class.ends_with("_en");
        self.heading |= is(&["title", "ttl", "heading", "headline", "midashi"]);
        self.aside = self
            .aside
            .or_else(|| CLASSES.iter().find(|(_, words)| is(words)).map(|(aside, _)| *aside));
    }
}

const CLASSES: &[(Aside, &[&str])] = &[
    (Aside::Testimonial, &["testimonial", "-review", "_review", "kuchikomi", "-voice", "_voice"]),
    (Aside::Caution, &["caution", "disclaimer", "annotation", "footnote"]),
];
