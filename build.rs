//! Tells the crate whether it is being built without optimisation, and sizes its stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    // Windows gives the main thread 1 or 2 MB. The limits on nesting assume the 8 MB of Linux and macOS.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let option = match std::env::var("CARGO_CFG_TARGET_ENV").as_deref() {
            Ok("msvc") => "/STACK:",
            _ => "-Wl,--stack,",
        };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
}
