//! Eight-wide filters, shared by every container.
//!
//! Filters only reject. Whatever passes is decided by the single-query kernel, so a set gives the
//! bits of a loop on every CPU. A filter may therefore pass too much, but never too little: each
//! pads its shapes by a margin, and lets through what is too large or too odd for it to judge.

mod boxes;
mod margin;
mod moving_spheres;
mod passed;
mod probe;
mod queue;
mod triangles;
mod zonotope;

pub(crate) use boxes::{
    BoxFilter, BoxSearch, Boxes, OverlapFilter, SlabFilter, Viewpoint, search_boxes,
};
pub(crate) use margin::{MAX_MAGNITUDE, box_margin, margin};
pub(crate) use moving_spheres::{MOVING_ROWS, MovingSphereFilter};
pub(crate) use passed::{Passed, Row, WIDTH};
pub(crate) use probe::{MovingShape, Probe};
pub(crate) use queue::{Entry, POOL_SIZE, Pool, Queue, Stack};
pub(crate) use triangles::{
    CachedAxes, CachedProbe, CachedSlabs, SweptFilter, TRIANGLE_ROWS, TriangleFilter,
    TrianglePacket, TriangleSearch, search_triangles,
};
