//! The settings of `ads --method paper`.

use hikifuda::PaperMethod;
use hikifuda::network::Weights;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum WeightsArg {
    /// Whether a sentence holds a noun
    Binary,
    /// Its count, times its rarity among the sentences
    Tfidf,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "With --method paper")]
pub struct PaperArgs {
    /// What a sentence's noun vector holds [default: binary]
    #[arg(long, value_enum)]
    weights: Option<WeightsArg>,
    /// The least cosine that links two sentences, θ [default: 0.2]
    #[arg(long, value_name = "COSINE", value_parser = cosine)]
    threshold: Option<f64>,
    /// How many of the most linked sentences to use, M [default: 50]
    #[arg(long, value_name = "M", value_parser = within(1, 1000))]
    sentences: Option<usize>,
    /// How many nearest nouns in --vectors replace each noun, N [default: 3]
    #[arg(long, value_name = "N", value_parser = within(0, 100), requires = "vectors")]
    neighbours: Option<usize>,
    /// The most characters in a description [default: 38]
    #[arg(long, value_name = "CHARS", value_parser = within(1, 1000))]
    description_max: Option<usize>,
    /// The fewest characters in a title, before 体言止め [default: 10]
    #[arg(long, value_name = "CHARS", value_parser = within(1, 100))]
    title_min: Option<usize>,
    /// The most characters in a title [default: 15]
    #[arg(long, value_name = "CHARS", value_parser = within(1, 100))]
    title_max: Option<usize>,
    /// Do not turn titles to end in a noun (体言止め)
    #[arg(long, alias = "no-nominalize")]
    no_nominalise: bool,
}

fn within(least: u64, most: u64) -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(least..=most)
}

fn cosine(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1")
}

impl PaperArgs {
    /// Whether any of these settings was given.
    pub fn any(&self) -> bool {
        let counts =
            [self.sentences, self.neighbours, self.description_max, self.title_min, self.title_max];
        self.weights.is_some()
            || self.threshold.is_some()
            || self.no_nominalise
            || counts.iter().any(Option::is_some)
    }

    pub fn method(&self) -> anyhow::Result<PaperMethod> {
        let paper = PaperMethod::default();
        let shortest = self.title_min.unwrap_or(*paper.title_length.start());
        let longest = self.title_max.unwrap_or(*paper.title_length.end());
        anyhow::ensure!(
            shortest <= longest,
            "--title-min ({shortest}) is above --title-max ({longest})"
        );
        Ok(PaperMethod {
            weights: match self.weights {
                Some(WeightsArg::Tfidf) => Weights::TfIdf,
                Some(WeightsArg::Binary) | None => Weights::Binary,
            },
            threshold: self.threshold.unwrap_or(paper.threshold),
            sentences: self.sentences.unwrap_or(paper.sentences),
            neighbours: self.neighbours.unwrap_or(paper.neighbours),
            description_length: self.description_max.unwrap_or(paper.description_length),
            title_length: shortest..=longest,
            nominalize: !self.no_nominalise,
            ..paper
        })
    }
}
