//! The convex solids that shapes are built around.

use glam::DVec3;

use super::slabs::Slabs;
use crate::math::{Rotation, Span, abs_sum};

pub(super) type Point = [DVec3; 1];
pub(super) type Edge = [DVec3; 2];
pub(super) type Face = [DVec3; 3];

/// A box in its own space: centred on the origin, along the axes.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub half: DVec3,
}

/// A box in another box's space.
#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    pub center: DVec3,
    pub rotation: Rotation,
    pub block: Block,
}

pub(super) trait Core: Copy {
    /// Pairs of indices into the corners.
    const EDGES: &'static [[usize; 2]];

    fn corners(&self) -> impl AsRef<[DVec3]> + AsMut<[DVec3]>;

    /// The shadow on an axis of any length.
    fn project(&self, axis: DVec3) -> Span;

    /// A bound on the distance of any point from the origin; not finite if a coordinate is not.
    fn magnitude(&self) -> f64;

    /// The corners, if the core is a triangle.
    #[inline(always)]
    fn face(&self) -> Option<Face> {
        self.corners().as_ref().try_into().ok()
    }

    /// A normal of any length, if the core is a triangle.
    #[inline(always)]
    fn face_normal(&self) -> Option<DVec3> {
        self.face().map(|[a, b, c]| (b - a).cross(c - a))
    }
}

/// A core that can be the first, moving one of a pair.
pub(super) trait Movable: Core {
    fn shifted(&self, offset: DVec3) -> Self;
}

impl<const N: usize> Core for [DVec3; N] {
    const EDGES: &'static [[usize; 2]] = match N {
        1 => &[],
        2 => &[[0, 1]],
        _ => &[[0, 1], [1, 2], [2, 0]],
    };

    #[inline(always)]
    fn corners(&self) -> impl AsRef<[DVec3]> + AsMut<[DVec3]> {
        *self
    }

    #[inline(always)]
    fn project(&self, axis: DVec3) -> Span {
        let first = self[0].dot(axis);
        self[1..]
            .iter()
            .fold(Span::new(first, first), |span, corner| {
                span.including(corner.dot(axis))
            })
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        self[1..]
            .iter()
            .fold(self[0].abs(), |sum, corner| sum + corner.abs())
            .element_sum()
    }
}

impl<const N: usize> Movable for [DVec3; N] {
    #[inline(always)]
    fn shifted(&self, offset: DVec3) -> Self {
        let mut corners = *self;
        for corner in &mut corners {
            *corner += offset;
        }
        corners
    }
}

impl Block {
    #[inline(always)]
    pub fn clamp(&self, point: DVec3) -> DVec3 {
        point.max(-self.half).min(self.half)
    }

    #[inline(always)]
    pub fn grown(&self, margin: f64) -> Self {
        Self {
            half: self.half + margin,
        }
    }

    /// The shadows on the three coordinate axes.
    #[inline(always)]
    pub fn slabs(&self) -> Slabs {
        Slabs::around(DVec3::ZERO, self.half)
    }

    /// The radii of the shadows on `edge` crossed with each coordinate axis.
    #[inline(always)]
    pub fn cross_radii(&self, edge: DVec3) -> DVec3 {
        let (h, e) = (self.half, edge.abs());
        DVec3::new(
            h.y * e.z + h.z * e.y,
            h.z * e.x + h.x * e.z,
            h.x * e.y + h.y * e.x,
        )
    }

    #[inline(always)]
    fn corner_array(&self) -> [DVec3; 8] {
        let sign = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        core::array::from_fn(|i| self.half * DVec3::new(sign(i, 1), sign(i, 2), sign(i, 4)))
    }
}

impl Core for Block {
    #[rustfmt::skip]
    const EDGES: &'static [[usize; 2]] = &[
        [0, 1], [2, 3], [4, 5], [6, 7],
        [0, 2], [1, 3], [4, 6], [5, 7],
        [0, 4], [1, 5], [2, 6], [3, 7],
    ];

    fn corners(&self) -> impl AsRef<[DVec3]> + AsMut<[DVec3]> {
        self.corner_array()
    }

    #[inline(always)]
    fn project(&self, axis: DVec3) -> Span {
        let radius = self.half.dot(axis.abs());
        Span::new(-radius, radius)
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        self.half.element_sum()
    }
}

impl Cuboid {
    /// From the box's own space to the one that it lies in.
    #[inline(always)]
    pub fn place(&self, point: DVec3) -> DVec3 {
        self.center + self.rotation.apply(point)
    }

    #[inline(always)]
    pub fn own(&self, point: DVec3) -> DVec3 {
        self.rotation.undo(point - self.center)
    }
}

impl Core for Cuboid {
    const EDGES: &'static [[usize; 2]] = Block::EDGES;

    fn corners(&self) -> impl AsRef<[DVec3]> + AsMut<[DVec3]> {
        self.block.corner_array().map(|corner| self.place(corner))
    }

    #[inline(always)]
    fn project(&self, axis: DVec3) -> Span {
        Span::around(
            self.center.dot(axis),
            self.block.project(self.rotation.undo(axis)).high,
        )
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        // A rotation that could not be normalised is NaN throughout.
        abs_sum(self.center) + self.block.magnitude() + 0.0 * self.rotation.axes[0].x
    }
}

impl Movable for Cuboid {
    #[inline(always)]
    fn shifted(&self, offset: DVec3) -> Self {
        Self {
            center: self.center + offset,
            ..*self
        }
    }
}
