//! A shape's support points: the farthest ones in a direction.

use core::hint::select_unpredictable;

use glam::DVec3;

use super::convex::Support;
use super::operand::{CoreKind, Operand};
use super::pair::{BoxCore, Core, FromOperand, OwnFrame, PointCore, SegmentCore, TriangleCore};
use super::pair_frame::LocalFrame;
use crate::math::{Span, l1_norm};
use crate::primitives::ShapeRef;
use crate::simd::with_simd;

/// A core's support points against and along a direction, in world space.
pub(super) struct SupportPoints {
    pub low: DVec3,
    pub high: DVec3,
    /// A bound on the core's coordinates; not finite if one of those is not.
    pub magnitude: f64,
}

impl SupportPoints {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(shape: &Operand<'_>, direction: DVec3) -> Self {
        let world = LocalFrame::from_translation(DVec3::ZERO);
        match shape.kind {
            CoreKind::Point => Self::of_corners(PointCore::in_frame(shape, &world), direction),
            CoreKind::Segment => Self::of_corners(SegmentCore::in_frame(shape, &world), direction),
            CoreKind::Triangle => {
                Self::of_corners(TriangleCore::in_frame(shape, &world), direction)
            }
            CoreKind::Box(_) => Self::of_box(shape, direction),
            CoreKind::Cylinder(_) | CoreKind::Cone(_) | CoreKind::Polyhedron(_) => {
                Self::of_support_map(shape, direction)
            }
            CoreKind::Plane { .. } => Self {
                low: DVec3::NAN,
                high: DVec3::NAN,
                magnitude: f64::INFINITY,
            },
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn of_corners<const N: usize>(corners: [DVec3; N], direction: DVec3) -> Self {
        let height = |index: usize| corners[index].dot(direction);
        let (mut low, mut high) = (0, 0);
        for index in 1..N {
            low = select_unpredictable(height(index) < height(low), index, low);
            high = select_unpredictable(height(index) > height(high), index, high);
        }
        Self {
            low: corners[low],
            high: corners[high],
            magnitude: corners.magnitude(),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn of_box(shape: &Operand<'_>, direction: DVec3) -> Self {
        let (core, frame) = BoxCore::in_own_frame(shape);
        let local = frame.inverse_transform_vector(direction);
        // A face or an edge that lies flat touches at its middle.
        let top = DVec3::select(
            local.cmpeq(DVec3::ZERO),
            DVec3::ZERO,
            core.half.copysign(local),
        );
        let (low, high) = (frame.transform_point(-top), frame.transform_point(top));
        Self {
            low,
            high,
            magnitude: l1_norm(high) + core.magnitude(),
        }
    }

    #[inline(never)]
    fn of_support_map(shape: &Operand<'_>, direction: DVec3) -> Self {
        let (core, center) = Support::new(shape);
        with_simd!(f64x4, simd => Self {
            low: center + core.point(simd, -direction),
            high: center + core.point(simd, direction),
            magnitude: l1_norm(center) + core.bounding_radius(),
        })
    }
}

/// A convex shape's projection on a unit axis.
pub(crate) fn project(shape: &ShapeRef<'_>, axis: DVec3) -> Span {
    let SupportPoints { low, high, .. } = SupportPoints::new(&Operand::new(shape), axis);
    Span::new(axis.dot(low), axis.dot(high)).widened(shape.radius())
}
