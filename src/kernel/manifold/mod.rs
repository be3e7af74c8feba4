//! The patch over which two shapes touch, given its normal.
//!
//! Seen along the normal, each shape shows a feature: a point, an edge, a polygon or a disc
//! (`facing`). Where the two overlap (`clip`), each corner has a height on both. Four of the corners
//! are kept (`spread`), and named after the features that they are near (`names`). The commonest
//! pairs with a box have short cuts (`on_box`).

mod alongside;
mod box_face;
mod candidates;
mod clip;
mod edge;
mod facing;
mod feature;
mod frame;
mod names;
mod on_box;
mod outline;
mod patch;
mod queries;
mod spread;
mod world_points;

pub(crate) use queries::{PatchRequest, manifold, patch};
