//! Insertions such as `{KeyWord:家計簿}`, which the platforms judge by their default text.

const KINDS: [&str; 7] =
    ["keyword", "customizer", "location", "countdown", "global_countdown", "param", "="];

/// A line as it is shown when nothing is inserted.
pub(crate) struct Shown {
    pub text: String,
    /// For each character of `text`, its place among the line's characters.
    places: Vec<usize>,
}

impl Shown {
    /// `None` if the line has no insertion.
    pub fn of(line: &str) -> Option<Self> {
        next_insertion(line)?;
        let mut shown = Self { text: String::new(), places: Vec::new() };
        let (mut rest, mut place) = (line, 0);
        while let Some([open, default, close]) = next_insertion(rest) {
            shown.keep(&rest[..open], &mut place);
            place += rest[open..default].chars().count();
            shown.keep(&rest[default..close], &mut place);
            place += 1;
            rest = &rest[close + 1..];
        }
        shown.keep(rest, &mut place);
        Some(shown)
    }

    fn keep(&mut self, piece: &str, place: &mut usize) {
        self.text.push_str(piece);
        let end = *place + piece.chars().count();
        self.places.extend(*place..end);
        *place = end;
    }

    /// A span of the shown text as a span of the line.
    pub fn original(&self, [start, end]: [usize; 2]) -> [usize; 2] {
        if start == end { [0, 0] } else { [self.places[start], self.places[end - 1] + 1] }
    }
}

/// The byte offsets of the `{`, the default text and the `}`.
fn next_insertion(line: &str) -> Option<[usize; 3]> {
    let is_known = |inside: &str| {
        KINDS
            .iter()
            .any(|kind| inside.get(..kind.len()).is_some_and(|s| s.eq_ignore_ascii_case(kind)))
    };
    let (open, _) = line.match_indices('{').find(|(open, _)| is_known(&line[open + 1..]))?;
    let close = open + line[open..].find('}')?;
    // The arguments of a countdown hold colons of their own.
    let head = open + line[open..close].find(['(', ':']).unwrap_or(0);
    let arguments = if line[head..].starts_with('(') { line[head..close].find(')') } else { None };
    let head = head + arguments.unwrap_or(0);
    Some([open, line[head..close].find(':').map_or(close, |colon| head + colon + 1), close])
}
