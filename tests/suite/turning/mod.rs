//! `RigidMotion` and `rigid_sweep`.

mod bad_input;
mod case;
mod games;
mod motion;
mod pairs;
mod sets;
