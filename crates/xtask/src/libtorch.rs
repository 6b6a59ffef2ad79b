//! Providing libtorch: the CPU libraries of PyTorch's own wheel, unless the user has chosen another.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hikifuda_io::{Fetching, Wheel, fetch_wheels};

use crate::shell;

/// The release that the locked tch needs.
const VERSION: &str = "2.16.0";

/// `libtorch_cpu.so` links to the two CUDA libraries, although it runs without a GPU or a driver.
const WHEELS: [Wheel<'static>; 3] = [
    Wheel {
        name: "torch",
        version: VERSION,
        platform: "manylinux_2_28_x86_64",
        sha256: "0e50a896653ab77ee572147f240692a7917c12ee4834c94c83592ef5767cce55",
        bytes: 547_148_513,
        files: &[
            ("torch/include/", "include/"),
            ("torch/lib/libtorch.so", "lib/libtorch.so"),
            ("torch/lib/libtorch_cpu.so", "lib/libtorch_cpu.so"),
            ("torch/lib/libc10.so", "lib/libc10.so"),
            ("torch/lib/libgomp.so.1", "lib/libgomp.so.1"),
            ("torch-2.16.0.dist-info/licenses/", "licenses/torch/"),
        ],
    },
    Wheel {
        name: "nvidia-cuda-runtime",
        version: "13.2.86",
        platform: "manylinux2014_x86_64",
        sha256: "3498247680dfddce31bad102af7e3e26fc795342a3cac64722bb0fa95e7f60f0",
        bytes: 2_323_576,
        files: &[
            ("nvidia/cu13/lib/libcudart.so.13", "lib/libcudart.so.13"),
            ("nvidia_cuda_runtime-13.2.86.dist-info/licenses/", "licenses/nvidia/"),
        ],
    },
    Wheel {
        name: "nvidia-cuda-cupti",
        version: "13.2.86",
        platform: "manylinux_2_25_x86_64",
        sha256: "8fa29f15dd8336181f961764d9d95236fc6b931dd0c8fcf8cd70aab0c310b586",
        bytes: 11_988_600,
        files: &[("nvidia/cu13/lib/libcupti.so.13", "lib/libcupti.so.13")],
    },
];

/// A cargo command that will find libtorch.
pub fn cargo() -> Result<Command> {
    let mut cargo = shell::cargo();
    if env::var_os("LIBTORCH").is_none() && env::var_os("LIBTORCH_USE_PYTORCH").is_none() {
        cargo.env("LIBTORCH", fetch()?);
    }
    Ok(cargo)
}

/// The folder of libtorch in the user's cache, which is filled if need be.
pub fn fetch() -> Result<PathBuf> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu")),
        "libtorch is provided only for x86-64 Linux: run `pip install torch=={VERSION}` and set LIBTORCH_USE_PYTORCH=1 \
         (see docs/libtorch.md)"
    );
    let cache =
        dirs::cache_dir().context("there is no cache folder: set XDG_CACHE_HOME, or LIBTORCH")?;
    let folder = cache.join("hikifuda").join(format!("libtorch-{VERSION}"));
    let mut shown: Option<Instant> = None;
    let progress = |step| {
        let is_due = shown.is_none_or(|shown| shown.elapsed() > Duration::from_secs(2));
        if is_due || !matches!(step, Fetching::Downloading { .. }) {
            eprintln!("libtorch {VERSION}: {step}");
            shown = Some(Instant::now());
        }
    };
    fetch_wheels(&folder, &WHEELS, progress)
        .context("cannot fetch libtorch (docs/libtorch.md shows how to use your own)")?;
    Ok(folder)
}
