//! Eight bounding boxes, as rows of coordinates.

use fearless_simd::prelude::*;
use glam::Vec3A;

use crate::filter::margin::{MAX_MAGNITUDE, margin};
use crate::filter::passed::{Row, WIDTH};
use crate::math::Xyz;
use crate::simd::f32x8::Vec3x8;

/// The least x, y and z, then the greatest. A filter expects each box to be grown by its own
/// share of the margin.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Boxes(pub [Row; 6]);

impl Boxes {
    /// No lane passes any filter.
    pub const EMPTY: Self = {
        let (high, low) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self([high, high, high, low, low, low])
    };

    /// Sets a lane to a box. One that is huge or inverted passes every filter.
    pub fn set(&mut self, lane: usize, min: Xyz, max: Xyz) {
        let (min, max) = (Vec3A::from(min), Vec3A::from(max));
        let magnitude = max.max(-min).max_element();
        if min.cmple(max).all() && magnitude <= MAX_MAGNITUDE {
            self.write(lane, min - margin(magnitude), max + margin(magnitude));
        } else {
            self.write(lane, Vec3A::NEG_INFINITY, Vec3A::INFINITY);
        }
    }

    /// Makes a lane pass no filter.
    pub fn clear(&mut self, lane: usize) {
        self.write(lane, Vec3A::INFINITY, Vec3A::NEG_INFINITY);
    }

    /// Whether a lane passes no filter.
    pub fn is_clear(&self, lane: usize) -> bool {
        self.0[0][lane] == f32::INFINITY
    }

    /// Sets a lane to exactly these corners.
    #[inline]
    pub fn write(&mut self, lane: usize, min: Vec3A, max: Vec3A) {
        for axis in 0..3 {
            (self.0[axis][lane], self.0[axis + 3][lane]) = (min[axis], max[axis]);
        }
    }

    /// The corner that is greatest on the axes where `high` is true, and least on the others.
    #[inline(always)]
    pub fn corner<S: Simd>(&self, simd: S, high: [bool; 3]) -> Vec3x8<S> {
        let row = |axis: usize| &self.0[axis + 3 * usize::from(high[axis])][..];
        Vec3x8::load(simd, [row(0), row(1), row(2)])
    }
}
