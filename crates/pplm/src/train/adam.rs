//! Adam, with f32 master weights behind weights of any format.

use rayon::prelude::*;
use tch::{Kind, Tensor};

use super::{Training, is_frozen};
use crate::Result;
use crate::network::Network;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Elements in one thread's share of the fused update.
const CHUNK: usize = 1 << 16;

pub(super) struct Parameter {
    pub name: String,
    /// The network's own tensor.
    pub weight: Tensor,
    /// `[3, elements]` in f32: the exact weights, then the two running moments.
    pub state: Tensor,
    rate: f64,
}

pub(super) struct Adam {
    pub parameters: Vec<Parameter>,
    pub steps: usize,
}

/// One step's constants: a weight moves by `size * mean / (sqrt(square) + epsilon)`.
#[derive(Clone, Copy)]
struct Step {
    size: f32,
    epsilon: f32,
}

impl Adam {
    pub fn new(network: &Network, training: &Training) -> Result<Self> {
        let mut parameters = Vec::new();
        for (name, weight) in network.tensors.iter().filter(|(name, _)| !is_frozen(name)) {
            let state = Tensor::f_zeros([3, weight.numel() as i64], (Kind::Float, network.device))?;
            state.f_get(0)?.f_copy_(&weight.f_detach()?.f_view([-1])?)?;
            let pretrained = name.starts_with("layer.") || name.starts_with("word.");
            let rate = if pretrained { training.rate } else { training.new_rate };
            parameters.push(Parameter {
                name: name.clone(),
                weight: weight.shallow_clone(),
                state,
                rate,
            });
        }
        Ok(Self { parameters, steps: 0 })
    }

    /// Takes one step down the gradient of `loss`, at `share` of each parameter's rate.
    pub fn step(&mut self, loss: Tensor, share: f64) -> Result<()> {
        let weights: Vec<_> = self.parameters.iter().map(|p| &p.weight).collect();
        let gradients = Tensor::f_run_backward(&[loss], &weights, false, false)?;
        self.steps += 1;
        let unbias = |beta: f32| 1.0 - f64::from(beta).powf(self.steps as f64);
        let (first, second) = (unbias(BETA1), unbias(BETA2).sqrt());
        for (parameter, gradient) in self.parameters.iter_mut().zip(gradients) {
            // A part that this batch did not use has no gradient.
            if !gradient.defined() {
                continue;
            }
            let size = (parameter.rate * share * second / first) as f32;
            let step = Step { size, epsilon: EPSILON * second as f32 };
            if gradient.device() == tch::Device::Cpu {
                parameter.update_fused(&gradient, step)?;
            } else {
                parameter.update_by_tensors(&gradient, step)?;
            }
        }
        Ok(())
    }
}

impl Parameter {
    /// Rounds the exact weights into the network's.
    pub fn publish(&mut self) -> Result<()> {
        Ok(self.weight.f_detach()?.f_view([-1])?.f_copy_(&self.state.f_get(0)?)?)
    }

    fn update_by_tensors(&mut self, gradient: &Tensor, step: Step) -> Result<()> {
        let gradient = gradient.f_reshape([-1])?.f_to_kind(Kind::Float)?;
        let mean = self.state.f_get(1)?.f_lerp_(&gradient, f64::from(1.0 - BETA1))?;
        let square = self.state.f_get(2)?.f_lerp_(&gradient.f_square()?, f64::from(1.0 - BETA2))?;
        let scale = square.f_sqrt()?.f_add_scalar_(f64::from(step.epsilon))?;
        let change = mean.f_div(&scale)?.f_mul_scalar_(f64::from(step.size))?;
        let _ = self.state.f_get(0)?.f_sub_(&change)?;
        self.publish()
    }

    /// The same update in one sweep of memory, where tensor operations need ten.
    fn update_fused(&mut self, gradient: &Tensor, step: Step) -> Result<()> {
        let gradient = gradient.f_to_kind(self.weight.f_kind()?)?.f_contiguous()?;
        if gradient.f_kind()? == Kind::Float {
            self.sweep::<f32>(&gradient, step);
        } else {
            self.sweep::<Bf16>(&gradient, step);
        }
        Ok(())
    }

    #[allow(unsafe_code)]
    fn sweep<T: Number>(&mut self, gradient: &Tensor, step: Step) {
        let count = self.weight.numel();
        assert!(gradient.numel() == count && self.weight.is_contiguous());
        assert_eq!(self.weight.kind().elt_size_in_bytes(), size_of::<T>());
        // SAFETY: the three are separate contiguous CPU tensors of these lengths and element
        // types, and nothing else uses them between two passes of training.
        let (gradient, weight, state) = unsafe {
            (
                std::slice::from_raw_parts(gradient.data_ptr().cast::<T>(), count),
                std::slice::from_raw_parts_mut(self.weight.data_ptr().cast::<T>(), count),
                std::slice::from_raw_parts_mut(self.state.data_ptr().cast::<f32>(), 3 * count),
            )
        };
        let (exact, moments) = state.split_at_mut(count);
        let (mean, square) = moments.split_at_mut(count);
        let [exact, mean, square] = [exact, mean, square].map(|row| row.par_chunks_mut(CHUNK));
        (gradient.par_chunks(CHUNK), weight.par_chunks_mut(CHUNK), exact, mean, square)
            .into_par_iter()
            .for_each(|(g, w, exact, mean, square)| update(g, w, exact, mean, square, step));
    }
}

fn update<T: Number>(
    gradient: &[T],
    weight: &mut [T],
    exact: &mut [f32],
    mean: &mut [f32],
    square: &mut [f32],
    step: Step,
) {
    let rows = gradient.iter().zip(weight).zip(exact).zip(mean).zip(square);
    for ((((gradient, weight), exact), mean), square) in rows {
        let gradient = gradient.widen();
        *mean += (1.0 - BETA1) * (gradient - *mean);
        *square += (1.0 - BETA2) * (gradient * gradient - *square);
        *exact -= step.size * *mean / (square.sqrt() + step.epsilon);
        *weight = T::round(*exact);
    }
}

/// An element of a weight tensor.
trait Number: Copy + Send + Sync {
    fn widen(self) -> f32;
    fn round(exact: f32) -> Self;
}

impl Number for f32 {
    fn widen(self) -> f32 {
        self
    }

    fn round(exact: f32) -> Self {
        exact
    }
}

/// The upper half of an f32. Its conversions have no branches, so that the sweep vectorises.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Bf16(u16);

impl Number for Bf16 {
    fn widen(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 16)
    }

    /// To nearest, ties to even, as libtorch rounds.
    fn round(exact: f32) -> Self {
        let bits = exact.to_bits();
        Self((bits.wrapping_add(0x7fff + (bits >> 16 & 1)) >> 16) as u16)
    }
}

#[cfg(test)]
mod tests {
    use tch::nn::{self, OptimizerConfig};

    use super::*;
    use crate::network::Shape;
    use crate::{Precision, Runtime};

    fn network(precision: Precision, start: &Tensor) -> Network {
        let shape = Shape { layers: 1, heads: 1, hidden: 1, epsilon: 0.0 };
        let mut network =
            Network::empty(shape, Runtime { precision, ..Runtime::default() }).unwrap();
        network.set("layer.0.up.weight", start).unwrap();
        network
    }

    fn start() -> Tensor {
        Tensor::arange(CHUNK as i64 + 7, (Kind::Float, tch::Device::Cpu)).sin()
    }

    #[test]
    fn steps_equal_those_of_libtorchs_adam() {
        let loss = |weight: &Tensor| (weight - 2.0).square().sum(None);
        let store = nn::VarStore::new(tch::Device::Cpu);
        let theirs = store.root().var_copy("weight", &start());
        let mut reference = nn::Adam::default().build(&store, 0.01).unwrap();
        let network = network(Precision::F32, &start());
        let ours = network.tensors["layer.0.up.weight"].set_requires_grad(true);
        let mut adam =
            Adam::new(&network, &Training { rate: 0.02, ..Training::default() }).unwrap();
        for _ in 0..20 {
            reference.backward_step(&loss(&theirs));
            adam.step(loss(&ours), 0.5).unwrap();
        }
        assert!(ours.allclose(&theirs, 0.0, 1e-5, false));
        assert!(!ours.allclose(&start(), 0.0, 0.1, false));
    }

    #[test]
    fn the_fused_update_equals_the_one_for_other_devices() {
        for precision in [Precision::F32, Precision::Bf16] {
            let [mut fused, mut plain] = [0, 1].map(|_| {
                let network = network(precision, &start());
                Adam::new(&network, &Training::default()).unwrap().parameters.remove(0)
            });
            let step = Step { size: 0.01, epsilon: 1e-8 };
            for n in 1..5 {
                let gradient = (start() * n).cos().to_kind(fused.weight.kind());
                fused.update_fused(&gradient, step).unwrap();
                plain.update_by_tensors(&gradient, step).unwrap();
            }
            assert!(fused.state.allclose(&plain.state, 1e-5, 1e-6, false));
            assert!(fused.weight.equal(&fused.state.get(0).to_kind(fused.weight.kind())));
        }
    }
}
