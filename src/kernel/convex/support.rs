//! Any convex core as a support map: from a direction to its farthest point that way.

use core::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::DVec3;

use crate::kernel::operand::{CoreKind, Operand};
use crate::kernel::pair::{BoxCore, OwnFrame};
use crate::math::{axes_of, max, min, sqrt, to_f64};
use crate::primitives::{AxialSolid, PolyhedronData};

/// A core about a point inside it, with the world's axes.
#[derive(Clone, Copy)]
pub(in crate::kernel) enum Support<'a> {
    Point,
    /// From the middle to one end.
    Segment(DVec3),
    Triangle([DVec3; 3]),
    /// The axes, and the half extents along them.
    Box([DVec3; 3], DVec3),
    Cylinder(&'a AxialSolid),
    Cone(&'a AxialSolid),
    Polyhedron(&'a PolyhedronData),
}

impl<'a> Support<'a> {
    /// The core, and the point that it is measured from. For a plane, that is NaN.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(shape: &Operand<'a>) -> (Self, DVec3) {
        let [a, b, c] = shape.points;
        match shape.kind {
            CoreKind::Point => (Self::Point, to_f64(a)),
            CoreKind::Segment => (
                Self::Segment((to_f64(b) - to_f64(a)) * 0.5),
                (to_f64(a) + to_f64(b)) * 0.5,
            ),
            CoreKind::Triangle => {
                let (a, b, c) = (to_f64(a), to_f64(b), to_f64(c));
                // Halves and quarters are exact, and a third is not.
                let inside = a * 0.5 + (b + c) * 0.25;
                (Self::Triangle([a - inside, b - inside, c - inside]), inside)
            }
            CoreKind::Box(_) => {
                let (core, frame) = BoxCore::in_own_frame(shape);
                (
                    Self::Box(frame.rotation.map_or(DVec3::AXES, axes_of), core.half),
                    frame.translation,
                )
            }
            CoreKind::Cylinder(solid) => (Self::Cylinder(solid), to_f64(solid.center)),
            CoreKind::Cone(solid) => (Self::Cone(solid), to_f64(solid.center)),
            CoreKind::Polyhedron(polyhedron) => (Self::Polyhedron(polyhedron), polyhedron.center()),
            CoreKind::Plane { .. } => (Self::Point, DVec3::NAN),
        }
    }

    /// The farthest point along a direction of any length.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn point<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        match self {
            Self::Point => DVec3::ZERO,
            Self::Segment(half) => *half * 1f64.copysign(half.dot(direction)),
            Self::Triangle(corners) => {
                let [a, b, c] = [
                    corners[0].dot(direction),
                    corners[1].dot(direction),
                    corners[2].dot(direction),
                ];
                corners[select_unpredictable(c > max(a, b), 2, usize::from(b > a))]
            }
            Self::Box([x, y, z], half) => {
                let along = |axis: DVec3, half: f64| axis * half.copysign(axis.dot(direction));
                along(*x, half.x) + along(*y, half.y) + along(*z, half.z)
            }
            Self::Cylinder(solid) => solid.cylinder_support(direction),
            Self::Cone(solid) => solid.cone_support(direction),
            Self::Polyhedron(polyhedron) => polyhedron.support(simd, direction),
        }
    }

    /// A bound on the length of any point; not finite if a number in the core is not.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn bounding_radius(&self) -> f64 {
        match self {
            Self::Point => 0.0,
            Self::Segment(half) => half.length(),
            Self::Triangle([a, b, c]) => sqrt(max(
                max(a.length_squared(), b.length_squared()),
                c.length_squared(),
            )),
            // An axis that could not be normalised is NaN throughout.
            Self::Box([x, ..], half) => half.length() + 0.0 * x.x,
            Self::Cylinder(solid) | Self::Cone(solid) => {
                solid.cylinder_sphere() + 0.0 * solid.axis.element_sum()
            }
            Self::Polyhedron(polyhedron) => polyhedron.radius(),
        }
    }

    /// The radius of some sphere about the origin that the core holds.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn inner_radius(&self) -> f64 {
        match self {
            Self::Point | Self::Segment(_) | Self::Triangle(_) => 0.0,
            Self::Box(_, half) => max(min(min(half.x, half.y), half.z), 0.0),
            Self::Cylinder(solid) => min(solid.dimensions().0, solid.dimensions().1),
            // The slant is r·h / √(r² + 4h²) away.
            Self::Cone(solid) => 0.35 * min(2.0 * solid.dimensions().0, solid.dimensions().1),
            Self::Polyhedron(polyhedron) if polyhedron.is_rigid() => polyhedron.hull.inner_radius,
            Self::Polyhedron(_) => 0.0,
        }
    }

    #[inline(always)]
    pub fn is_curved(&self) -> bool {
        match self {
            Self::Cylinder(_) | Self::Cone(_) => true,
            Self::Point
            | Self::Segment(_)
            | Self::Triangle(_)
            | Self::Box(..)
            | Self::Polyhedron(_) => false,
        }
    }
}
