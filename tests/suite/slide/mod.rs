//! The character mover. The oracle checks every frame that a `Walker` takes.

mod clutter;
mod creases;
mod cylinder_gap;
mod ground;
mod neighborhood;
mod one_sided;
mod overlaps;
mod sets;
mod settings;
mod slopes;
mod stage;
mod stairs;
mod walls;
mod wander;
mod world;
