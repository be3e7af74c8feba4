//! The patch over which two shapes touch.

use core::fmt;

use super::contacts::Contact;
use super::declare::{impl_convert, result};
use crate::math::{Vector, Xyz, convert};

result! {
    /// One corner of a [`Manifold`]: `point_b` is `point_a + normal * depth`.
    ManifoldPoint<V> {
        /// The point on `a`.
        point_a: V,
        /// The point on `b`.
        point_b: V,
        /// How far they overlap along the manifold's normal; negative where they are apart.
        depth: f32,
        /// Names the two features that meet here. It is distinct within the manifold and the same
        /// from frame to frame, but may change between releases.
        id: u32,
    }
}
impl_convert!(ManifoldPoint, vectors: point_a, point_b; others: depth, id);

/// Where two shapes touch: one normal, and one to four [`points`](Self::points).
#[doc(alias = "ContactManifold", alias = "patch")]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Manifold<V> {
    /// The unit direction from `b` towards `a`.
    pub normal: V,
    /// Those from `len` on mean nothing.
    pub(crate) points: [ManifoldPoint<V>; 4],
    pub(crate) len: u32,
}

impl<V> Manifold<V> {
    /// One to four points, the deepest first.
    #[inline]
    #[must_use]
    pub fn points(&self) -> &[ManifoldPoint<V>] {
        &self.points[..self.len.min(4) as usize]
    }
}

impl<V: Vector> Manifold<V> {
    /// Builds the result from its normal and its points, which keep their order. `None` unless there
    /// are one to four.
    #[must_use]
    pub fn new(normal: V, points: &[ManifoldPoint<V>]) -> Option<Self> {
        let mut all = [*points.first()?; 4];
        all.get_mut(..points.len())?.copy_from_slice(points);
        Some(Self {
            normal,
            points: all,
            len: points.len() as u32,
        })
    }
}

impl Manifold<Xyz> {
    /// One to fill in.
    #[inline(always)]
    pub(crate) fn without_points(normal: Xyz) -> Self {
        Self {
            normal,
            points: [ManifoldPoint::new([0.0; 3], [0.0; 3], 0.0, 0); 4],
            len: 0,
        }
    }

    /// The patch that is only a contact's own point.
    #[inline(always)]
    pub(crate) fn of_contact(contact: &Contact<Xyz>, id: u32) -> Self {
        Self {
            normal: contact.normal,
            points: [ManifoldPoint::new(contact.point_a, contact.point_b, contact.depth, id); 4],
            len: 1,
        }
    }

    #[inline(always)]
    pub(crate) fn depth(&self) -> f32 {
        self.points[0].depth
    }

    /// The same patch, with `a` and `b` exchanged.
    pub(crate) fn swapped(self) -> Self {
        let swap = |point: ManifoldPoint<Xyz>| ManifoldPoint {
            point_a: point.point_b,
            point_b: point.point_a,
            ..point
        };
        Self {
            normal: self.normal.map(|component| 0.0 - component),
            points: self.points.map(swap),
            len: self.len,
        }
    }

    #[inline(always)]
    pub(crate) fn convert<V: Vector>(self) -> Manifold<V> {
        let [a, b, c, d] = self.points;
        Manifold {
            normal: convert(self.normal),
            points: [a.convert(), b.convert(), c.convert(), d.convert()],
            len: self.len,
        }
    }
}

impl<V: PartialEq> PartialEq for Manifold<V> {
    fn eq(&self, other: &Self) -> bool {
        self.normal == other.normal && self.points() == other.points()
    }
}

impl<V: fmt::Debug> fmt::Debug for Manifold<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifold")
            .field("normal", &self.normal)
            .field("points", &self.points())
            .finish()
    }
}
