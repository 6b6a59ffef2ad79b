//! The ways of choosing words, and the settings of the paper's.

use hikifuda::pplm::{self, Steering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Whole words, inflected to fit, steered by a trained company or by --about
    Default,
    /// The default method with no company, as a baseline
    Unsteered,
    /// The paper's baseline: the masked language model, with no company
    Mask,
    /// The paper's classifier alone, over the vocabulary
    Exhaustive,
    /// The paper's masked language model, tuned toward the company
    Tuned,
    /// The paper's equation 4: exhaustive times tuned
    Combined,
}

impl Method {
    fn of_paper(self) -> Option<pplm::Method> {
        Some(match self {
            Self::Default | Self::Unsteered => return None,
            Self::Mask => pplm::Method::Mask,
            Self::Exhaustive => pplm::Method::Exhaustive,
            Self::Tuned => pplm::Method::Tuned,
            Self::Combined => pplm::Method::Combined,
        })
    }
}

fn defaults() -> Steering {
    Steering::new(pplm::Method::Combined)
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The paper's methods")]
pub struct SteeringArgs {
    /// Steps of inference-time tuning, for tuned and combined; 0 skips it
    #[arg(long, value_name = "N", default_value_t = defaults().steps)]
    steps: usize,
    /// How far each step moves the encoder's weights
    #[arg(long, value_name = "X", default_value_t = defaults().step_size)]
    step_size: f64,
    /// The weight, in tuning, of still predicting the unmasked words
    #[arg(long, value_name = "X", default_value_t = defaults().memory)]
    memory: f64,
    /// Run the classifier on every piece: exact for exhaustive, and over ten times slower
    #[arg(long, alias = "exact")]
    full_scan: bool,
}

impl SteeringArgs {
    /// The settings of one of the paper's methods; none for the default method.
    pub fn steering(&self, method: Method, top: usize) -> pplm::Result<Option<Steering>> {
        let &Self { steps, step_size, memory, full_scan } = self;
        let Some(method) = method.of_paper() else { return Ok(None) };
        let steering = Steering { method, top, steps, step_size, memory, full_scan };
        steering.check()?;
        Ok(Some(steering))
    }
}
