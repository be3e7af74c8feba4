//! The ten pairs of point, segment, triangle and box, in closed form.
//!
//! Each pair supplies three things: its separating axes (`sat`), its closest points (`closest`), and
//! a ray cast on its inflated Minkowski difference (`cast`). Every query is written once, from those.

mod cores;
mod local_frame;

pub(super) mod cast;
pub(super) mod closest;
mod sat;

mod contact;
mod local_pair;
mod minkowski;
mod separating;
mod sweep;

pub(super) use cores::{BoxCore, Core, ObbCore, PointCore, SegmentCore, TriangleCore};
pub(super) use local_frame::{FromOperand, OwnFrame};
pub(super) use local_pair::LocalPair;
pub(super) use minkowski::{Against, MinkowskiDifference, line_triangle};
pub(super) use sweep::PairSweep;
