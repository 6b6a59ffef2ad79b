//! With the `slogan` feature, hands on the linker argument that lets a program find libtorch.
//! A dependant's build script gets it as `DEP_HIKIFUDA_LINK_ARG`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Ok(argument) = std::env::var("DEP_HIKIFUDA_PPLM_LINK_ARG") {
        println!("cargo::rustc-link-arg={argument}");
        println!("cargo::metadata=link_arg={argument}");
    }
}
