//! The convex solids that shapes are built around.

use fearless_simd::Simd;
use glam::DVec3;

use crate::math::Real;
use crate::math::{Isometry, RealVec3, Span, axes_of, l1_norm};
use crate::simd::DVec3x4;

pub(crate) type PointCore = [DVec3; 1];
pub(crate) type SegmentCore = [DVec3; 2];
pub(crate) type TriangleCore = [DVec3; 3];

/// A box in its own frame: centred on the origin, along the axes.
#[derive(Clone, Copy)]
pub(crate) struct BoxCore {
    pub half: DVec3,
}

/// A box in another box's frame.
#[derive(Clone, Copy)]
pub(crate) struct ObbCore {
    pub pose: Isometry,
    pub local: BoxCore,
}

pub(crate) trait Core: Copy {
    /// Pairs of indices into the corners.
    const EDGES: &'static [[usize; 2]];

    /// Only points and segments come with a radius, and saying so spares the others a load.
    const HAS_RADIUS: bool = Self::EDGES.len() <= 1;

    fn corners(&self) -> impl AsRef<[DVec3]>;

    /// The projection on an axis of any length, or on four.
    fn project<V: RealVec3>(&self, axis: V) -> Span<V::Real>;

    /// The directions of the edges, some of them twice or zero if there are fewer.
    fn edge_directions(&self) -> [DVec3; 3];

    /// A bound on the distance of any point from the origin; not finite if a coordinate is not.
    fn magnitude(&self) -> f64;

    /// A normal of any length, if the core is a triangle.
    #[inline(always)]
    fn face_normal(&self) -> Option<DVec3> {
        let [a, b, c]: TriangleCore = self.corners().as_ref().try_into().ok()?;
        Some((b - a).cross(c - a))
    }
}

/// A core that can be the first, moving one of a pair.
pub(crate) trait Movable: Core {
    fn translated(&self, offset: DVec3) -> Self;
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
    fn project<V: RealVec3>(&self, axis: V) -> Span<V::Real> {
        let mut span = Span::point(axis.dot(self[0]));
        for &corner in &self[1..] {
            span = span.including(axis.dot(corner));
        }
        span
    }

    #[inline(always)]
    fn edge_directions(&self) -> [DVec3; 3] {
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

/// The starts and directions of a triangle's edges, the last one twice. For a segment they run
/// there and back.
#[inline(always)]
pub(super) fn edges_in_lanes<S: Simd, const N: usize>(
    simd: S,
    corners: &[DVec3; N],
) -> (DVec3x4<S>, DVec3x4<S>) {
    let [a, b, c] = [corners[0], corners[1 % N], corners[2 % N]];
    let starts = DVec3x4::gather(simd, [a, b, c, c]);
    let ends = DVec3x4::gather(simd, [b, c, corners[3 % N], corners[3 % N]]);
    (starts, ends - starts)
}

impl<const N: usize> Movable for [DVec3; N] {
    #[inline(always)]
    fn translated(&self, offset: DVec3) -> Self {
        let mut corners = *self;
        for corner in &mut corners {
            *corner += offset;
        }
        corners
    }
}

impl BoxCore {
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

    /// The projection radii on `edges` crossed with each coordinate axis.
    #[inline(always)]
    pub fn cross_radii<S: Simd>(&self, edges: DVec3x4<S>) -> DVec3x4<S> {
        let (h, e) = (self.half, edges.abs());
        DVec3x4::new(
            e.z * h.y + e.y * h.z,
            e.x * h.z + e.z * h.x,
            e.y * h.x + e.x * h.y,
        )
    }

    #[inline(always)]
    fn corner_array(&self) -> [DVec3; 8] {
        let sign = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        core::array::from_fn(|i| self.half * DVec3::new(sign(i, 1), sign(i, 2), sign(i, 4)))
    }
}

impl Core for BoxCore {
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
    fn project<V: RealVec3>(&self, axis: V) -> Span<V::Real> {
        let radius = axis.abs().dot(self.half);
        Span::new(-radius, radius)
    }

    #[inline(always)]
    fn edge_directions(&self) -> [DVec3; 3] {
        DVec3::AXES
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        self.half.element_sum()
    }
}

impl Core for ObbCore {
    const EDGES: &'static [[usize; 2]] = BoxCore::EDGES;

    #[inline(always)]
    fn corners(&self) -> impl AsRef<[DVec3]> {
        self.local
            .corner_array()
            .map(|corner| self.pose.transform_point(corner))
    }

    #[inline(always)]
    fn project<V: RealVec3>(&self, axis: V) -> Span<V::Real> {
        let ([x, y, z], half) = (self.edge_directions(), self.local.half);
        let radius =
            axis.dot(x).abs() * half.x + axis.dot(y).abs() * half.y + axis.dot(z).abs() * half.z;
        Span::around(axis.dot(self.pose.translation), radius)
    }

    #[inline(always)]
    fn edge_directions(&self) -> [DVec3; 3] {
        axes_of(&self.pose.rotation)
    }

    #[inline(always)]
    fn magnitude(&self) -> f64 {
        // A rotation that could not be normalised is NaN throughout.
        l1_norm(self.pose.translation) + self.local.magnitude() + 0.0 * self.pose.rotation.x_axis.x
    }
}

impl Movable for ObbCore {
    #[inline(always)]
    fn translated(&self, offset: DVec3) -> Self {
        let mut moved = *self;
        moved.pose.translation += offset;
        moved
    }
}
