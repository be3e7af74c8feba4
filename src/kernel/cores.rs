//! The convex solids that shapes are built around.

use fearless_simd::Simd;
use glam::DVec3;

use super::operand::Operand;
use crate::math::{Quads, Real, Rotation, Span, Triple, l1_norm};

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

    fn corners(&self) -> impl AsRef<[DVec3]>;

    /// The shadows on axes of any length.
    fn shadows<T: Real>(&self, axes: Triple<T>) -> Span<T>;

    #[inline(always)]
    fn project(&self, axis: DVec3) -> Span {
        self.shadows(axis.into())
    }

    /// The directions of the edges, some of them twice or zero if there are fewer.
    fn directions(&self) -> [DVec3; 3];

    /// A bound on the distance of any point from the origin; not finite if a coordinate is not.
    fn magnitude(&self) -> f64;

    /// Only points and segments come with a radius, and saying so spares the others a load.
    #[inline(always)]
    fn radius_of(shape: &Operand<'_>) -> f64 {
        if Self::EDGES.len() <= 1 {
            shape.radius()
        } else {
            0.0
        }
    }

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
    fn corners(&self) -> impl AsRef<[DVec3]> {
        *self
    }

    #[inline(always)]
    fn shadows<T: Real>(&self, axes: Triple<T>) -> Span<T> {
        let mut span = Span::point(axes.dot(axes.filled(self[0])));
        for &corner in &self[1..] {
            span = span.including(axes.dot(axes.filled(corner)));
        }
        span
    }

    #[inline(always)]
    fn directions(&self) -> [DVec3; 3] {
        [
            self[1 % N] - self[0],
            self[2 % N] - self[1 % N],
            self[3 % N] - self[2 % N],
        ]
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        self[1..]
            .iter()
            .fold(self[0].abs(), |sum, corner| sum + corner.abs())
            .element_sum()
    }
}

/// The starts and directions of a triangle's sides, the last one twice. For a segment they run
/// there and back.
#[inline(always)]
pub(super) fn sides<S: Simd, const N: usize>(
    simd: S,
    corners: &[DVec3; N],
) -> (Quads<S>, Quads<S>) {
    let [a, b, c] = [corners[0], corners[1 % N], corners[2 % N]];
    let starts = Quads::gather(simd, [a, b, c, c]);
    (
        starts,
        Quads::gather(simd, [b, c, corners[3 % N], corners[3 % N]]) - starts,
    )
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

    /// The radii of the shadows on `edges` crossed with each coordinate axis.
    #[inline(always)]
    pub fn cross_radii<T: Real>(&self, edges: Triple<T>) -> Triple<T> {
        let (h, e) = (edges.filled(self.half), edges.abs());
        Triple::new(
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

    #[inline(always)]
    fn corners(&self) -> impl AsRef<[DVec3]> {
        self.corner_array()
    }

    #[inline(always)]
    fn shadows<T: Real>(&self, axes: Triple<T>) -> Span<T> {
        let radius = axes.filled(self.half).dot(axes.abs());
        Span::new(-radius, radius)
    }

    #[inline(always)]
    fn directions(&self) -> [DVec3; 3] {
        DVec3::AXES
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

    #[inline(always)]
    fn corners(&self) -> impl AsRef<[DVec3]> {
        self.block.corner_array().map(|corner| self.place(corner))
    }

    #[inline(always)]
    fn shadows<T: Real>(&self, axes: Triple<T>) -> Span<T> {
        let [x, y, z] = self.rotation.axes;
        let own = Triple::new(
            axes.dot(axes.filled(x)),
            axes.dot(axes.filled(y)),
            axes.dot(axes.filled(z)),
        );
        Span::around(
            axes.dot(axes.filled(self.center)),
            self.block.shadows(own).high,
        )
    }

    #[inline(always)]
    fn directions(&self) -> [DVec3; 3] {
        self.rotation.axes
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        // A rotation that could not be normalised is NaN throughout.
        l1_norm(self.center) + self.block.magnitude() + 0.0 * self.rotation.axes[0].x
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
