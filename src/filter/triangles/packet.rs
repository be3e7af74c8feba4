//! Up to eight triangles, as rows of coordinates.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec3A;

use super::corners::Corners;
use crate::filter::margin::{MARGIN_PER_UNIT, MAX_MAGNITUDE};
use crate::filter::passed::{Passed, WIDTH, first_lanes};
use crate::math::Vector;
use crate::primitives::Triangle;
use crate::simd::f32x8::Vec3x8;

/// The x, y and z of each of three corners.
pub(crate) const TRIANGLE_ROWS: usize = 9;

/// Up to eight triangles, as rows of coordinates that start `stride` apart.
#[derive(Clone, Copy)]
pub(crate) struct TrianglePacket<'a> {
    words: &'a [f32],
    stride: usize,
}

impl<'a> TrianglePacket<'a> {
    /// `words` is at least as long as full rows would be. Lanes from `stride` on mean nothing.
    #[inline(always)]
    pub fn new(words: &'a [f32], stride: usize) -> Self {
        Self { words, stride }
    }

    #[inline(always)]
    pub fn triangle<V: Vector>(self, lane: usize) -> Triangle<V> {
        let at = |row: usize| self.words[row * self.stride + lane % WIDTH];
        Triangle {
            a: [at(0), at(1), at(2)].into(),
            b: [at(3), at(4), at(5)].into(),
            c: [at(6), at(7), at(8)].into(),
        }
    }

    /// The corners as seen from `origin`, with their coordinates in the order of `axes`.
    #[inline(always)]
    pub(super) fn corners<S: Simd>(self, origin: Vec3x8<S>, axes: [u8; 3]) -> Corners<S> {
        Corners {
            a: self.corner(origin.x.simd, 0, axes) - origin,
            b: self.corner(origin.x.simd, 3, axes) - origin,
            c: self.corner(origin.x.simd, 6, axes) - origin,
        }
    }

    #[inline(always)]
    fn corner<S: Simd>(self, simd: S, first_row: usize, [x, y, z]: [u8; 3]) -> Vec3x8<S> {
        let words = &self.words[first_row * self.stride..];
        // The remainder changes nothing, but spares the bounds checks.
        let row = |axis: u8| &words[usize::from(axis % 4) * self.stride..][..WIDTH];
        Vec3x8::load(simd, [row(x), row(y), row(z)])
    }

    #[inline(always)]
    pub(super) fn relative_to<S: Simd>(self, simd: S, origin: Vec3A) -> Corners<S> {
        self.corners(Vec3x8::splat(simd, origin), [0, 1, 2])
    }

    #[inline(always)]
    pub(super) fn used_lanes<S: Simd>(self, simd: S) -> mask32x8<S> {
        first_lanes(simd, self.stride)
    }

    /// Drops the unused lanes. Passes, with a key of zero, the triangles whose `margin` shows that
    /// they are too large to judge, or that it overflowed.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(self, passed: Passed<S>, margin: f32x8<S>) -> Passed<S> {
        let huge = !margin.simd_le(16.0 * MAX_MAGNITUDE * MARGIN_PER_UNIT);
        Passed {
            keys: huge.select(f32x8::splat(margin.simd, 0.0), passed.keys),
            mask: (passed.mask | huge) & self.used_lanes(margin.simd),
        }
    }
}
