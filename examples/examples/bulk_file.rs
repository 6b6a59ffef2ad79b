//! Turns a spreadsheet of products into a Google Ads Editor file, and reads it back.
//!
//!     cargo run -p hikifuda-examples --example bulk_file [PRODUCTS.csv]

use hikifuda::export::{BulkAd, BulkWriter, CopyReader, Error, Products};
use hikifuda::io::{AtomicFile, TextReader};
use hikifuda::platform::Field;
use hikifuda::{Analyzer, Batch, Brief, Platform};

type Failure = Box<dyn std::error::Error>;

fn main() -> Result<(), Failure> {
    // The encoding, the separator and the header's language are all found from the file.
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/products.csv");
    let sheet = std::env::args_os().nth(1).unwrap_or(fixture.into());
    let products = Products::new(TextReader::open(&sheet, None)?)?;
    let batch = Batch::new(Analyzer::installed()?, Brief::new(Platform::Google));

    // The file takes its name only on `commit`, and never the input's.
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("upload.csv");
    let file = AtomicFile::create(&path, &[sheet.as_ref()])?;
    let mut writer = BulkWriter::new(file, &batch.brief.rules)?;

    // Rows are written on all cores, and arrive here in the sheet's order.
    batch.run(products, |row| -> Result<(), Failure> {
        let Ok(written) = row.inspect_err(|failed| eprintln!("{failed}")) else { return Ok(()) };
        let product = written.product;
        let ad = BulkAd::from_ad(&written.ads[0], product.destination, &product.own_lines);
        match writer.write(&ad) {
            // An ad that the importer would refuse is left out, and the rest go on.
            Err(why @ (Error::Refused(_) | Error::Unplaceable(_))) => {
                eprintln!("{}: {why}", product.id)
            }
            other => other?,
        }
        Ok(())
    })?;
    writer.finish()?.commit()?;

    // This is what `hikifuda check` does with the file.
    for entry in CopyReader::new(TextReader::open(&path, None)?, Field::Headline)? {
        let entry = entry?;
        let (lines, errors) =
            (entry.to_bulk_ad().assets, entry.check(&batch.brief.rules).errors().count());
        println!("{}: {} lines from {}, {errors} errors", entry.name, lines.len(), lines[0].text);
    }
    Ok(())
}
