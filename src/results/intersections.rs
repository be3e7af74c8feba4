//! What two planes or two triangles share.

use core::fmt;

use crate::primitives::{Line, Segment};

/// How two planes meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneIntersection<V> {
    /// In this line, given by its point nearest the origin and a unit direction.
    Line(Line<V>),
    /// Nowhere.
    Parallel,
    /// Everywhere.
    Coincident,
}

/// What two triangles share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TriangleIntersection<V> {
    /// One point.
    Point(V),
    /// A segment.
    Segment(Segment<V>),
    /// An area, as coplanar triangles can.
    Polygon(Polygon<V>),
}

/// A flat convex polygon of three to six corners.
#[derive(Clone, Copy)]
pub struct Polygon<V> {
    pub(crate) corners: [V; 6],
    pub(crate) len: usize,
}

impl<V: Copy> Polygon<V> {
    /// The polygon with these corners, unchecked, or `None` unless they are three to six.
    #[must_use]
    pub fn new(vertices: &[V]) -> Option<Self> {
        let len = vertices.len();
        (3..=6).contains(&len).then(|| Self {
            corners: core::array::from_fn(|corner| vertices[corner.min(len - 1)]),
            len,
        })
    }
}

impl<V> Polygon<V> {
    /// The corners, in the winding of the first triangle.
    #[inline]
    #[must_use]
    pub fn vertices(&self) -> &[V] {
        &self.corners[..self.len]
    }
}

impl<V: PartialEq> PartialEq for Polygon<V> {
    fn eq(&self, other: &Self) -> bool {
        self.vertices() == other.vertices()
    }
}

impl<V: fmt::Debug> fmt::Debug for Polygon<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Polygon").field(&self.vertices()).finish()
    }
}
