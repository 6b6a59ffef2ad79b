//! Where a model runs, and in which number format.

use std::fmt;
use std::str::FromStr;

use tch::Kind;

use crate::{Error, Result};

/// The hardware that runs a model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor. `OMP_NUM_THREADS` limits libtorch's threads.
    #[default]
    Cpu,
    /// An NVIDIA GPU, counted from zero.
    Cuda(usize),
    /// An Apple GPU.
    Mps,
}

/// The number format of the encoder's matrices. The heads always use f32.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// bf16 on a processor with instructions for it, and f32 anywhere else.
    #[default]
    Auto,
    /// 32 bits: the same figures as transformers.
    F32,
    /// 16 bits: twice as fast as f32 where the hardware has it, and far slower where not.
    Bf16,
}

/// A device and a precision.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Runtime {
    /// The hardware.
    pub device: Device,
    /// The number format.
    pub precision: Precision,
}

impl Runtime {
    /// libtorch's names for the device and the number format.
    pub(crate) fn resolve(self) -> Result<(tch::Device, Kind)> {
        let device = match self.device {
            Device::Cpu => tch::Device::Cpu,
            Device::Cuda(n) if n < tch::Cuda::device_count() as usize => tch::Device::Cuda(n),
            Device::Mps if tch::utils::has_mps() => tch::Device::Mps,
            absent => return Err(Error::NoDevice(absent)),
        };
        let kind = match self.precision {
            Precision::Auto if self.device == Device::Cpu && has_fast_bf16() => Kind::BFloat16,
            Precision::Auto | Precision::F32 => Kind::Float,
            Precision::Bf16 => Kind::BFloat16,
        };
        Ok((device, kind))
    }
}

fn has_fast_bf16() -> bool {
    std::cfg_select! {
        target_arch = "x86_64" => {
            is_x86_feature_detected!("avx512bf16") && tch::utils::has_mkldnn()
        }
        _ => { false }
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "cpu" => Some(Self::Cpu),
            "cuda" => Some(Self::Cuda(0)),
            "mps" => Some(Self::Mps),
            other => other.strip_prefix("cuda:").and_then(|n| n.parse().ok()).map(Self::Cuda),
        }
        .ok_or_else(|| Error::UnknownName {
            what: "device",
            given: name.to_owned(),
            choices: "cpu, cuda, cuda:N or mps",
        })
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => f.write_str("cpu"),
            Self::Cuda(n) => write!(f, "cuda:{n}"),
            Self::Mps => f.write_str("mps"),
        }
    }
}

impl FromStr for Precision {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "f32" => Ok(Self::F32),
            "bf16" => Ok(Self::Bf16),
            _ => Err(Error::UnknownName {
                what: "precision",
                given: name.to_owned(),
                choices: "auto, f32 or bf16",
            }),
        }
    }
}

/// Asks the C allocator to keep freed memory for reuse. Call it once, early, in a program.
///
/// libtorch allocates every tensor afresh, and glibc hands large blocks straight back to the
/// system, so a fifth of the time goes on page faults. The setting holds for the whole process,
/// which is why the library never makes it by itself. Without glibc this does nothing.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: `mallopt` takes plain integers, and locks the allocator while it sets them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 30);
    }
}

/// Gives the allocator's free pages back to the system. Batches of ever-changing sizes leave holes
/// in the heap, which over a long run would come to double its size.
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: `malloc_trim` touches only free blocks, under the allocator's lock.
    unsafe {
        libc::malloc_trim(0);
    }
}
