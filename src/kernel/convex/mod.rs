//! Every pair with a cylinder, a cone or a polyhedron, from support points alone.
//!
//! `gjk` finds distances, `epa` depths, and `cast` first contacts. Each keeps a lower and an upper
//! bound and stops when they meet, which also proves its answer. A point against a cylinder or a
//! cone has closed forms in `axial`, and a ray has its own in `ray`.

mod advance;
pub(super) mod axial;
mod cast;
mod depth;
mod difference;
mod enclose;
mod epa;
mod gjk;
mod portal;
mod queries;
pub(super) mod ray;
mod simplex;
mod steps;
mod support;
mod ties;

pub(super) use queries::{
    closest_points, contact, distance, exit_time, overlap, stays_within, sweep,
};
pub(super) use support::Support;
