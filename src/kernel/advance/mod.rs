//! Motions that have no closed form, followed by conservative advancement.
//!
//! `path` knows only distances and a speed. `rigid` knows the motions: it follows a plane between
//! the shapes for as long as `step` can prove that the plane parts them.

mod body;
pub(crate) mod path;
mod rigid;
mod step;

pub(crate) use body::LinearBound;
pub(crate) use rigid::{RigidRequest, rigid_sweep};
