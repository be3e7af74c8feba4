//! The feature that each kind of shape shows along the normal.
//!
//! No threshold lies at an angle that people build, so that rounding does not flip the choice.

mod axial;
mod dispatch;
mod polyhedron;
mod view;

pub(super) use view::{LEAST_COSINE, View};
