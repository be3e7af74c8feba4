//! Manifolds on a surface, without the ghost normals of the seams between its members.
//!
//! A contact's normal is real if the surface around the feature that it touches does not rise along
//! that normal. `triangles` and `voxels` look at the neighbours to tell. They do so for each query, so
//! a set stores nothing for it, and an edit, a scale or a filter cannot leave anything stale.
//!
//! A member whose own normal is a ghost takes that of its face, or of a real contact (`planes`).

mod nearby;
mod planes;
mod search;
mod touch;
mod triangles;
mod voxels;

pub(super) use search::search;
