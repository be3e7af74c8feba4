//! Prints one line for each public item in the rustdoc JSON file that is its argument.

use std::error::Error;

/// Unstable auto traits, which come and go with the compiler.
const UNSTABLE_TRAITS: [&str; 3] = ["::Freeze ", "::UnsafeUnpin ", "::StructuralPartialEq "];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args()
        .nth(1)
        .ok_or("no rustdoc JSON file given")?;
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    for item in api.items().map(ToString::to_string) {
        if !UNSTABLE_TRAITS.iter().any(|name| item.contains(name)) {
            println!("{item}");
        }
    }
    Ok(())
}
