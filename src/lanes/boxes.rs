//! Eight bounding boxes, and the slab test of a moving box against them.

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::{MAX_MAGNITUDE, Passed, Row, WIDTH, margin};
use crate::math::Xyz;
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::{greater, lesser};

/// The least x, y and z, then the greatest. Each box is grown by its own share of the margin.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Boxes([Row; 6]);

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

    fn write(&mut self, lane: usize, min: Vec3A, max: Vec3A) {
        for axis in 0..3 {
            (self.0[axis][lane], self.0[axis + 3][lane]) = (min[axis], max[axis]);
        }
    }

    /// The corner that is greatest on the axes where `high` is true, and least on the others.
    #[inline(always)]
    pub(super) fn corner<S: Simd>(&self, simd: S, high: [bool; 3]) -> Vec3x8<S> {
        let row = |axis: usize| &self.0[axis + 3 * usize::from(high[axis])][..];
        Vec3x8::load(simd, [row(0), row(1), row(2)])
    }
}

/// A box that moves in a straight line. Its keys are the distance gone along the fastest axis, so
/// that the length of the motion, however extreme, drops out.
pub(super) struct MovingBox {
    /// The corner that arrives first, and the one that leaves last.
    front: Vec3A,
    back: Vec3A,
    inverse: Vec3A,
    backwards: [bool; 3],
    /// The motion, scaled to 1 on its fastest axis. Along x if there is none.
    pub heading: Vec3A,
    pub speed: f32,
}

impl MovingBox {
    /// A drift of this much for each unit gone is lost in the margin, and avoids 0 × ∞.
    const LEAST_DRIFT: f32 = f32::EPSILON * f32::EPSILON;

    /// A time below this may have underflowed in the kernel, and tie with an earlier one.
    const LEAST_TIME: f32 = 1e-24;

    /// `half_extents` includes the query's share of the margin.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(center: Vec3A, half_extents: Vec3A, motion: Vec3A) -> Self {
        let speed = motion.abs().max_element();
        let motion = if speed > 0.0 { motion } else { Vec3A::X };
        let fastest = if speed > 0.0 { speed } else { 1.0 };
        let (signs, lead) = (motion.is_negative_bitmask(), half_extents.copysign(motion));
        let slowness = (fastest / motion.abs()).min(Vec3A::splat(1.0 / Self::LEAST_DRIFT));
        Self {
            front: center + lead,
            back: center - lead,
            inverse: slowness.copysign(motion),
            backwards: [signs & 1 != 0, signs & 2 != 0, signs & 4 != 0],
            heading: motion / fastest,
            speed,
        }
    }

    #[inline(always)]
    pub fn key(&self, time: f32) -> f32 {
        if time >= 0.0 {
            (time.clamp(Self::LEAST_TIME, f32::MAX) * self.speed).min(f32::MAX)
        } else {
            -1.0
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn clip<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        let [x, y, z] = self.backwards;
        let inverse = Vec3x8::splat(simd, self.inverse);
        let near = (boxes.corner(simd, [x, y, z]) - Vec3x8::splat(simd, self.front)) * inverse;
        let far = (boxes.corner(simd, [!x, !y, !z]) - Vec3x8::splat(simd, self.back)) * inverse;
        let enter = greater(greater(near.x, near.y), greater(near.z, 0.0));
        let exit = lesser(lesser(far.x, far.y), lesser(far.z, limit));
        Passed::within(enter, exit)
    }
}
