//! The closest points of each pair of cores; one shared point if they overlap.

mod polytopes;
mod segment_box;
mod segments;
mod touching;
mod triangle;

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::{BoxCore, Movable, ObbCore, PointCore, SegmentCore, TriangleCore};
use crate::kernel::witness::WitnessPoints;
use crate::simd::outlined;
pub(crate) use segments::{closest_on_segment, line_parameter, segment_segment_with_parameters};
pub(crate) use triangle::TriangleLanes;

pub(crate) trait Closest<B> {
    /// Whether there is no formula, but a search from a guess at the normal. That is so for two
    /// polytopes, which have no radius unless a skin gives them one.
    const IS_SEARCHED: bool;

    /// `guess` points from B towards A. Points within `near` of the optimum are good enough.
    fn closest_points<S: Simd>(&self, simd: S, b: &B, guess: DVec3, near: f64) -> WitnessPoints;

    /// For cores that just touch, a point of B within a few `margin`s of A, if one is plain to see.
    #[inline(always)]
    fn touching_point<S: Simd>(
        &self,
        _simd: S,
        _b: &B,
        _normal: DVec3,
        _margin: f64,
    ) -> Option<DVec3> {
        None
    }
}

/// The closest points once A is moved by `offset`, in a function that all its callers share.
#[inline(always)]
pub(super) fn closest_points_after<S: Simd, B>(
    simd: S,
    a: &(impl Movable + Closest<B>),
    b: &B,
    offset: DVec3,
    guess: DVec3,
    near: f64,
) -> WitnessPoints {
    outlined!(
        simd,
        a.translated(offset).closest_points(simd, b, guess, near)
    )
}

/// Pairs whose closest points have a formula.
macro_rules! by_formula {
    ($($first:ty, $second:ty => |$simd:pat_param, $a:pat_param, $b:pat_param| $formula:expr;)*) => {$(
        impl Closest<$second> for $first {
            const IS_SEARCHED: bool = false;

            #[inline(always)]
            fn closest_points<S: Simd>(&self, $simd: S, $b: &$second, _guess: DVec3, _near: f64) -> WitnessPoints {
                let $a = self;
                $formula
            }
        }
    )*};
}

by_formula! {
    PointCore, PointCore => |_, &[a], &[b]| WitnessPoints { a, b };
    PointCore, SegmentCore => |_, &[a], b| WitnessPoints { a, b: closest_on_segment(a, b) };
    PointCore, TriangleCore => |simd, &[a], b| WitnessPoints { a, b: TriangleLanes::new(simd, b).closest_point(a) };
    PointCore, BoxCore => |_, &[a], b| WitnessPoints { a, b: b.clamp(a) };
    SegmentCore, SegmentCore => |_, a, b| segments::segment_segment(a, b);
    SegmentCore, TriangleCore => |simd, a, b| TriangleLanes::new(simd, b).closest_to_segment(a);
    SegmentCore, BoxCore => |simd, a, b| segment_box::segment_box(simd, a, b);
}

/// Pairs that are searched feature by feature.
macro_rules! by_search {
    ($($a:ty, $b:ty $(=> $touching_point:path)?;)*) => {$(
        impl Closest<$b> for $a {
            const IS_SEARCHED: bool = true;

            #[inline(always)]
            fn closest_points<S: Simd>(&self, simd: S, b: &$b, guess: DVec3, near: f64) -> WitnessPoints {
                polytopes::closest_points(simd, self, b, guess, near)
            }

            $(#[inline(always)]
            fn touching_point<S: Simd>(&self, simd: S, b: &$b, normal: DVec3, margin: f64) -> Option<DVec3> {
                $touching_point(simd, self, b, normal, margin)
            })?
        }
    )*};
}

by_search! {
    TriangleCore, TriangleCore;
    TriangleCore, BoxCore => touching::triangle_box;
    ObbCore, BoxCore => touching::box_box;
}
