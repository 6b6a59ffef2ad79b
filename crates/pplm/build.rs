//! Works out the linker argument that lets a program find libtorch when it starts.
//!
//! Cargo passes no linker argument on to dependants, so their build scripts get this one as
//! `DEP_HIKIFUDA_PPLM_LINK_ARG`.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let Ok(folder) = env::var("DEP_TCH_LIBTORCH_LIB") else { return };
    let mut argument = format!("-Wl,-rpath,{folder}");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        // An old-style rpath also serves the libraries that libtorch itself needs.
        argument.push_str(",--disable-new-dtags");
        let has = |library| Path::new(&folder).join(library).exists();
        if has("libtorch_cuda.so") || has("libtorch_hip.so") {
            // No symbol of libtorch.so is used, but it is what loads the GPU backend.
            argument.push_str(",--push-state,--no-as-needed,-ltorch,--pop-state");
        }
    }
    println!("cargo::rustc-link-arg={argument}");
    println!("cargo::metadata=link_arg={argument}");
}
