//! The game, without its window: a [`Game`] takes an [`Input`] and a time step.
//!
//! Start with `game.rs`, which holds a frame. Units are metres, kilograms and seconds, with Y up.

#[expect(dead_code, reason = "the player jumps, and has any time step")]
#[path = "../../examples/walk/character.rs"]
mod character;
#[path = "../../examples/common/level.rs"]
pub mod level;
#[path = "../../examples/stack/solver.rs"]
pub mod solver;
#[path = "../../examples/terrain/tools.rs"]
mod tools;

pub mod camera;
pub mod crates;
mod game;
pub mod goals;
pub mod imported;
mod input;
pub mod island;
pub mod machines;
pub mod player;
pub mod props;
pub mod scene;
pub mod script;
pub mod things;
pub mod timings;
pub mod traces;
pub mod weapons;

pub use game::{Game, LONGEST_FRAME};
pub use input::Input;
