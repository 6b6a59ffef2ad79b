//! With the `slogan` feature, lets this package's programs find libtorch when they start.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Ok(argument) = std::env::var("DEP_HIKIFUDA_LINK_ARG") {
        println!("cargo::rustc-link-arg={argument}");
    }
}
