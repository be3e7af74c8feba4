//! The suite's tests of bad input, by themselves, for a build without debug assertions.
//!
//! Constructors assert only in a debug build, so only this one shows what a game's release does with
//! their input. `.ci/run` has the command.

#![allow(dead_code, reason = "the rest of the suite uses the rest")]

#[path = "../examples/common/level.rs"]
mod level;

#[path = "suite/support/mod.rs"]
mod support;
#[path = "suite/totality.rs"]
mod totality;
#[path = "suite/validation.rs"]
mod validation;

#[path = "suite/sets"]
mod sets {
    mod answers;
    mod bad_input;
    mod scenes;
}

#[path = "suite/slide"]
mod slide {
    mod settings;
}
