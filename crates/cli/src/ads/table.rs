//! An ad in the terminal.

use std::io::{self, Write};

use hikifuda::{Ad, Line, Role};
use hikifuda_export::Asset;
use hikifuda_platform::Field;

use crate::grid::Grid;

pub fn write(out: &mut impl Write, ad: &Ad, pinned: &[Asset]) -> io::Result<()> {
    let mut partners = vec![None; ad.headlines.len()];
    for &[headline, description] in &ad.pairs {
        partners[headline].get_or_insert(description + 1);
    }
    let mut fields = vec![(Field::Headline, &ad.headlines), (Field::Description, &ad.descriptions)];
    if !ad.long_headlines.is_empty() {
        fields.insert(1, (Field::LongHeadline, &ad.long_headlines));
    }
    for (field, lines) in fields {
        let mut grid = Grid::new("rrll");
        grid.row(["#", "width", field.name()]);
        for (index, line) in lines.iter().enumerate() {
            let own = pinned.iter().find(|own| own.field == field && own.text == line.text);
            let own =
                own.map(|own| own.pin.map_or("yours".to_owned(), |pin| format!("pinned to {pin}")));
            let partner =
                partners.get(index).copied().flatten().filter(|_| field == Field::Headline);
            let partner = partner.map(|number| format!("with description {number}"));
            let remarks: Vec<_> = own.into_iter().chain(partner).chain(swaps(line)).collect();
            grid.row([
                &(index + 1).to_string(),
                &line.width.to_string(),
                &line.text,
                &remarks.join(", "),
            ]);
        }
        if field != Field::Headline {
            writeln!(out)?;
        }
        grid.write(out)?;
    }
    for (role, title) in
        [(Role::Headline, "headline candidate"), (Role::Description, "description candidate")]
    {
        let mut candidates: Vec<_> = ad.candidates.iter().filter(|c| c.role == role).collect();
        if candidates.is_empty() {
            continue;
        }
        candidates.sort_by(|a, b| b.line.score.total_cmp(&a.line.score));
        let mut grid = Grid::new("rrll");
        grid.row(["score", "width", title, "outcome"]);
        for candidate in candidates {
            let (line, outcome) =
                (&candidate.line, candidate.dropped.as_deref().unwrap_or("chosen"));
            grid.row([&format!("{:.2}", line.score), &line.width.to_string(), &line.text, outcome]);
        }
        writeln!(out)?;
        grid.write(out)?;
    }
    Ok(())
}

fn swaps(line: &Line) -> impl Iterator<Item = String> {
    line.swaps.iter().map(|swap| format!("{} → {}", swap.from, swap.to))
}
