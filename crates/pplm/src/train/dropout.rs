//! Dropout that follows the run's seed and not libtorch's, which is global.

use rand::RngExt;
use rand::rngs::StdRng;
use tch::Tensor;

use super::stream;
use crate::Result;
use crate::encoder::Pass;

/// How many places a mask can start at.
const STARTS: usize = 1 << 20;

/// Cuts each mask from one long random strip, at a random place. That costs no random numbers
/// per element.
pub(super) struct Dropout {
    share: f64,
    seed: u64,
    strip: Option<Tensor>,
    starts: StdRng,
}

impl Dropout {
    pub fn new(share: f64, seed: u64) -> Self {
        Self { share, seed, strip: None, starts: stream(seed, 3, 0) }
    }

    /// Begins a step of training.
    pub fn start(&mut self, step: usize) {
        self.starts = stream(self.seed, 3, step);
    }

    /// A strip long enough for `states`. A longer one begins as every shorter one does.
    fn strip_for(&self, states: &Tensor) -> Result<Tensor> {
        let mut rng = stream(self.seed, 4, 0);
        let kept = (1.0 / (1.0 - self.share)) as f32;
        let strip: Vec<f32> = (0..STARTS + 2 * states.numel())
            .map(|_| if rng.random_bool(self.share) { 0.0 } else { kept })
            .collect();
        Ok(Tensor::f_from_slice(&strip)?
            .f_to_kind(states.f_kind()?)?
            .f_to_device(states.device())?)
    }
}

impl Pass for Dropout {
    fn dropout(&mut self, states: Tensor) -> Result<Tensor> {
        if self.share == 0.0 {
            return Ok(states);
        }
        let strip = match self.strip.take() {
            Some(strip) if strip.numel() >= STARTS + states.numel() => strip,
            _ => self.strip_for(&states)?,
        };
        let start = self.starts.random_range(0..STARTS) as i64;
        let mask = strip.f_narrow(0, start, states.numel() as i64)?.f_view_as(&states)?;
        self.strip = Some(strip);
        Ok(states.f_mul(&mask)?)
    }
}
