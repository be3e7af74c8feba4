//! The geometry itself. Nothing here is generic over the caller's vector.
//!
//! A convex shape is a core (a point, segment, triangle, box, cylinder, cone or polyhedron) and a
//! radius. For two cores A and B, moving A by x makes the shapes touch when x lies in their
//! Minkowski difference, B − A, inflated by both radii. Every query asks something about that solid.
//!
//! A query enters by `dispatch`, which tries a short cut in `fast`, and then looks up the kernel in
//! `pair`, `convex` or `plane`.

mod operand;
mod output;
mod pair_frame;
mod request;
mod tolerance;
mod witness;

mod convex;
mod dispatch;
mod fast;
mod manifold;
mod pair;
mod plane;
mod support;

pub(crate) mod advance;
pub(crate) mod classic;

pub(crate) use dispatch::{
    closest_point, closest_points, contact, distance, overlap, plane_side, ray_cast, ray_interval,
    sweep, sweep_interval,
};
pub(crate) use manifold::{PatchRequest, manifold, patch};
pub(crate) use request::SweepRequest;
pub(crate) use support::project;
