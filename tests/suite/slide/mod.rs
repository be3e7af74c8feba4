//! The character mover. The oracle checks every frame that a `Walker` takes.

mod creases;
mod ground;
mod overlaps;
mod sets;
mod settings;
mod slopes;
mod stage;
mod stairs;
mod walls;
mod wander;
