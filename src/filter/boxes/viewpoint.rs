//! Boxes that count from zero, as a query sees them that counts from a distant point.
//!
//! Moving the query to the boxes would round it, and its margin would grow with the distance: to
//! several metres at 5,000 km. Moving the boxes to the query loses nothing near that point.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3A};

use super::packet::Boxes;
use crate::filter::margin::{MARGIN_PER_UNIT, MAX_MAGNITUDE, margin};
use crate::math::{to_f32, to_f64};
use crate::simd::f32x8::{Vec3x8, greater};

/// A point, as the nearest `f32` one and what is left.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    coarse: Vec3A,
    fine: Vec3A,
    /// Covers the rounding of `fine`.
    margin: f32,
}

impl Viewpoint {
    /// Boxes, and the point itself, must lie within this.
    pub const RANGE: f32 = MAX_MAGNITUDE / 4.0;

    /// `None` for a point that is not finite, or is out of range.
    #[inline]
    pub fn new(point: DVec3) -> Option<Self> {
        let coarse: Vec3A = to_f32(point);
        let fine: Vec3A = to_f32(point - to_f64(coarse));
        (coarse.abs().cmple(Vec3A::splat(Self::RANGE)).all()).then(|| Self {
            coarse,
            fine,
            margin: margin(fine.abs().max_element()),
        })
    }

    /// Exact boxes counted from this point, each grown by its share of the margin from there.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes) -> Boxes {
        let (coarse, fine) = (
            Vec3x8::splat(simd, self.coarse),
            Vec3x8::splat(simd, self.fine),
        );
        let low = boxes.corner(simd, [false; 3]) - coarse - fine;
        let high = boxes.corner(simd, [true; 3]) - coarse - fine;
        // An empty lane runs from ∞ to −∞. Its magnitude comes out as −∞, so it stays empty.
        let outer = high.greater(Vec3x8::splat(simd, Vec3A::ZERO) - low);
        let magnitude: f32x8<S> = greater(greater(outer.x, outer.y), outer.z);
        // Twice the usual margin also covers the two subtractions, and the posing of a member.
        let margin = magnitude * (2.0 * MARGIN_PER_UNIT) + self.margin;
        Boxes([
            (low.x - margin).into(),
            (low.y - margin).into(),
            (low.z - margin).into(),
            (high.x + margin).into(),
            (high.y + margin).into(),
            (high.z + margin).into(),
        ])
    }
}
