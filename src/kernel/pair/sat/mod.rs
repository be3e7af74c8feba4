//! The separating axis test (SAT): each pair's candidate axes, and what is made of them.

mod axes;
mod folds;

pub(super) use axes::{SeparatingAxes, slabs};
pub(super) use folds::{AnyGap, Extruded, Fold, Inflated, SlabCast, WidestGap};
