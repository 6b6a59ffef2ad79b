//! The gradient step.
//!
//! All the context words of a position share its noise words (Ji et al. 2016). The step is then
//! three small matrix products, which read each row once instead of once for each pair.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::LazyLock;

use rand::RngExt;
use rand::rngs::SmallRng;

use super::SkipGram;
use super::sampler::Sampler;
use crate::simd::{Aligned, Kernel, Lanes};

/// The output rows updated together: the word and five noise words. They and their gradients
/// fit AVX2's sixteen registers.
const TARGETS: usize = 6;
/// The sigmoid is tabulated from minus this to this.
const SATURATION: f32 = 8.0;
const STEPS: usize = 2048;

static SIGMOID: LazyLock<[f32; STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let x = ((step as f32 + 0.5) / STEPS as f32 * 2.0 - 1.0) * SATURATION;
        1.0 / (1.0 + (-x).exp())
    })
});

/// Both matrices, shared by the threads without locks as in word2vec (Hogwild, Niu et al. 2011).
///
/// Two threads can write one row at once and lose part of an update, which training tolerates.
/// The rows are reached only through raw pointers, and their values never decide an address
/// without being clamped.
pub(super) struct Weights<'a> {
    inputs: *mut f32,
    outputs: *mut f32,
    rows: usize,
    stride: usize,
    borrow: PhantomData<&'a mut f32>,
}

// SAFETY: see the type's description.
unsafe impl Sync for Weights<'_> {}

impl<'a> Weights<'a> {
    pub fn new(inputs: &'a mut [f32], outputs: &'a mut [f32], stride: usize) -> Self {
        assert!(inputs.len() == outputs.len() && stride.is_multiple_of(Aligned::LINE));
        let (rows, borrow) = (inputs.len() / stride, PhantomData);
        Self { inputs: inputs.as_mut_ptr(), outputs: outputs.as_mut_ptr(), rows, stride, borrow }
    }

    #[inline(always)]
    fn row(&self, matrix: *mut f32, row: u32) -> *mut f32 {
        assert!((row as usize) < self.rows);
        matrix.wrapping_add(row as usize * self.stride)
    }

    /// Moves each context and each target along the gradient of their logistic loss.
    #[inline(always)]
    fn update<L: Lanes>(&self, lanes: L, contexts: &mut [Context], targets: [Target; TARGETS]) {
        let sigmoid = &*SIGMOID;
        let outputs = targets.map(|target| self.row(self.outputs, target.row));
        let zero = lanes.splat(0.0);
        // SAFETY: each pointer starts a row of `stride` floats, which is a multiple of `WIDTH`.
        unsafe {
            for context in contexts.iter_mut() {
                let mut dots = [zero; TARGETS];
                for at in (0..self.stride / L::WIDTH).map(|register| register * L::WIDTH) {
                    let input = lanes.load(context.input.add(at));
                    for (dot, output) in dots.iter_mut().zip(outputs) {
                        *dot = lanes.mul_add(input, lanes.load(output.add(at)), *dot);
                    }
                }
                for ((gain, dot), target) in context.gains.iter_mut().zip(dots).zip(targets) {
                    let step = (lanes.total(dot) + SATURATION) * (STEPS as f32 / 2.0 / SATURATION);
                    *gain =
                        (target.label - sigmoid[(step as u32 as usize).min(STEPS)]) * target.rate;
                }
            }
            for at in (0..self.stride / L::WIDTH).map(|register| register * L::WIDTH) {
                let (mut before, mut changes) = ([zero; TARGETS], [zero; TARGETS]);
                for (before, output) in before.iter_mut().zip(outputs) {
                    *before = lanes.load(output.add(at));
                }
                for context in contexts.iter() {
                    let input = lanes.load(context.input.add(at));
                    let mut moved = input;
                    for target in 0..TARGETS {
                        let gain = lanes.splat(context.gains[target]);
                        moved = lanes.mul_add(gain, before[target], moved);
                        changes[target] = lanes.mul_add(gain, input, changes[target]);
                    }
                    lanes.store(context.input.add(at), moved);
                }
                // A noise word can be drawn twice, so each change is added to the row as it is now.
                for (change, output) in changes.into_iter().zip(outputs) {
                    let now = lanes.load(output.add(at));
                    lanes.store(output.add(at), lanes.mul_add(change, lanes.splat(1.0), now));
                }
            }
        }
    }
}

/// A word near the one being predicted.
struct Context {
    input: *mut f32,
    /// How far it and each target move toward each other.
    gains: [f32; TARGETS],
}

/// A word that the contexts should predict (label 1) or not (label 0). A rate of 0 fills a slot.
#[derive(Clone, Copy)]
struct Target {
    row: u32,
    label: f32,
    rate: f32,
}

/// Training on one line.
pub(super) struct Pass<'a> {
    pub weights: &'a Weights<'a>,
    pub sampler: &'a Sampler,
    pub settings: &'a SkipGram,
    pub line: &'a [u32],
    pub rate: f32,
    pub random: &'a mut SmallRng,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { weights, sampler, settings, line, rate, random } = self;
        let mut contexts = Vec::new();
        for (position, &word) in line.iter().enumerate() {
            let reach = random.random_range(1..=settings.window);
            let around = position.saturating_sub(reach)..line.len().min(position + reach + 1);
            contexts.clear();
            contexts.extend(around.filter(|&other| other != position).map(|other| Context {
                input: weights.row(weights.inputs, line[other]),
                gains: [0.0; TARGETS],
            }));
            for first in (0..=settings.negatives).step_by(TARGETS) {
                let mut targets = [Target { row: word, label: 0.0, rate: 0.0 }; TARGETS];
                for (slot, target) in (first..=settings.negatives).zip(&mut targets) {
                    let row = if slot == 0 { word } else { sampler.noise(random) };
                    if slot == 0 || row != word {
                        *target = Target { row, label: f32::from(slot == 0), rate };
                    }
                }
                weights.update(lanes, &mut contexts, targets);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::simd::Isa;
    use crate::vectors::dot;

    const STRIDE: usize = 48;
    const CONTEXTS: [u32; 3] = [0, 2, 5];

    struct Once<'a>(Weights<'a>, [Target; TARGETS]);

    impl Kernel for Once<'_> {
        type Output = ();

        #[inline(always)]
        fn run<L: Lanes>(self, lanes: L) {
            let context =
                |row| Context { input: self.0.row(self.0.inputs, row), gains: [0.0; TARGETS] };
            self.0.update(lanes, &mut CONTEXTS.map(context), self.1);
        }
    }

    #[test]
    fn every_instruction_set_takes_the_plain_gradient_step() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut matrix =
            || (0..6 * STRIDE).map(|_| random.random_range(-0.7..0.7)).collect::<Vec<f32>>();
        let (inputs, outputs) = (matrix(), matrix());
        let targets = [
            (1, 1.0, 0.1),
            (3, 0.0, 0.1),
            (3, 0.0, 0.1),
            (0, 0.0, 0.1),
            (4, 0.0, 0.1),
            (1, 0.0, 0.0),
        ]
        .map(|(row, label, rate)| Target { row, label, rate });

        let mut expected = (inputs.clone(), outputs.clone());
        for (context, target) in
            CONTEXTS.iter().flat_map(|&row| targets.map(|target| (row, target)))
        {
            let (i, o) = (context as usize * STRIDE, target.row as usize * STRIDE);
            let score = dot(&inputs[i..i + STRIDE], &outputs[o..o + STRIDE]);
            let gain = (target.label - 1.0 / (1.0 + (-score).exp())) * target.rate;
            for at in 0..STRIDE {
                expected.0[i + at] += gain * outputs[o + at];
                expected.1[o + at] += gain * inputs[i + at];
            }
        }
        for isa in Isa::available() {
            let (mut inputs, mut outputs) = (inputs.clone(), outputs.clone());
            isa.run(Once(Weights::new(&mut inputs, &mut outputs, STRIDE), targets));
            let pairs = inputs.iter().zip(&expected.0).chain(outputs.iter().zip(&expected.1));
            let error = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
            assert!(error < 1e-3, "{isa:?} is off by {error}");
        }
    }
}
