//! The ids of points. An id is the name of `a`'s feature, above that of `b`'s.

use core::hint::select_unpredictable;

/// A name has 16 bits. This one is set for an edge, and 0 stands for a feature as a whole.
pub(super) const EDGE_NAME: u32 = 1 << 15;

/// From the corner's number within its shape.
#[inline(always)]
pub(super) fn corner_name(number: u32) -> u32 {
    1 + number % (EDGE_NAME / 2)
}

/// An edge is named after its ends, so that both of its faces agree.
#[inline(always)]
pub(super) fn edge_name(from: u32, to: u32) -> u32 {
    EDGE_NAME | (from.min(to).wrapping_mul(181).wrapping_add(from.max(to)) % EDGE_NAME)
}

/// What one shape has at a point.
#[derive(Clone, Copy)]
pub(super) struct Names {
    /// Of a corner that the point is near, or 0.
    pub corner: u32,
    /// Of the edge that it is on, if it is a crossing.
    pub edge: u32,
}

/// A point is named after a corner of `a`, or else one of `b`, or else the edges that cross. So flush
/// shapes keep their ids, whichever of two corners rounding puts inside.
#[inline(always)]
pub(super) fn id(one: Names, other: Names, is_one_a: bool) -> u32 {
    let (a, b) = if is_one_a { (one, other) } else { (other, one) };
    let otherwise = select_unpredictable(b.corner != 0, b.corner, a.edge << 16 | b.edge);
    select_unpredictable(a.corner != 0, a.corner << 16, otherwise)
}
