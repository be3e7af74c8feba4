//! Sets the `unoptimized` cfg at `opt-level = 0`, which the compiler has no cfg for.
//!
//! Functions on lanes must be inlined to get the wider instructions. Unoptimised, inlined locals
//! never share a stack slot, and one query would need a megabyte; so there they stay calls.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
