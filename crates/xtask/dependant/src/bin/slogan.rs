use hikifuda::pplm::{
    Method, Model, Runtime, Slogan, Slot, Steering, Training, write_toy_checkpoint,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let slogans = [("こはく製菓", "今日も、チョコを。"), ("みなも鉄道", "今日も、電車を。")]
        .map(|(company, text)| Slogan { company: company.into(), text: text.into() });
    write_toy_checkpoint(".", slogans.iter().map(|slogan| slogan.text.as_str()))?;
    let training = Training { epochs: 150, rate: 3e-3, new_rate: 3e-3, ..Training::default() };
    let analyzer = hikifuda::fetch_analyzer(|_| ())?;
    let model = Model::open(".", Runtime::default())?.train_paper(
        &slogans,
        &[],
        &analyzer,
        &training,
        |_| (),
    )?;
    let slot = Slot::parse("今日も、[チョコ]を。")?;
    println!(
        "{}",
        model.rewrite(&slot, "みなも鉄道", &Steering::new(Method::Combined))?.candidates[0].text
    );
    Ok(())
}
