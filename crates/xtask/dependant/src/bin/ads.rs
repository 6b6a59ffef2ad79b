use hikifuda::{AdWriter, Brief, Document, Platform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let analyzer = hikifuda::fetch_analyzer(|_| ())?;
    let listing = Document::from_listing(&std::io::read_to_string(std::io::stdin())?)?;
    let ad = AdWriter::new(analyzer).write(&listing, &Brief::new(Platform::Google))?;
    ad.headlines.iter().chain(&ad.descriptions).for_each(|line| println!("{}", line.text));
    Ok(())
}
