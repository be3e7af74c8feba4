//! Sets the `unoptimized` cfg at `opt-level = 0`, which the compiler has no cfg for.
//!
//! Functions on lanes must be inlined to get the wider instructions. Unoptimised, inlined locals
//! never share a stack slot, and one query would need a megabyte; so there they stay calls.
//!
//! Also sets `strict_steps` for the tests that show that no iteration runs out of steps.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    println!("cargo::rerun-if-env-changed=SWEEPCAST_STRICT_STEPS");
    println!("cargo::rustc-check-cfg=cfg(strict_steps)");
    if std::env::var_os("SWEEPCAST_STRICT_STEPS").is_some() {
        println!("cargo::rustc-cfg=strict_steps");
    }
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
