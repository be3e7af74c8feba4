//! The points that may be corners of a patch, four to a row.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec2;

use super::feature::Feature;
use super::frame::Frame;
use crate::simd::DVec3x4;

/// Two features. The first one's edges are clipped by the second, which is an edge only if both are.
pub(super) struct FeaturePair<'a, const ROWS: usize> {
    pub first: &'a Feature<'a, ROWS>,
    pub second: &'a Feature<'a, ROWS>,
    pub frame: &'a Frame,
    /// A point within this distance of a corner is named after it.
    pub near: f64,
    /// How far beside the second one's edges the first one's may still touch them.
    pub reach: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub x: [f64; 4],
    pub y: [f64; 4],
    /// On the first feature.
    pub height: [f64; 4],
    /// Minus infinity where there is no point.
    pub depth: [f64; 4],
    /// For a crossing, the place of the second feature's edge.
    pub crossed: [f64; 4],
}

impl Row {
    pub const EMPTY: Self = Self {
        x: [0.0; 4],
        y: [0.0; 4],
        height: [0.0; 4],
        depth: [f64::NEG_INFINITY; 4],
        crossed: [0.0; 4],
    };

    #[inline(always)]
    pub fn new<S: Simd>(points: DVec3x4<S>, depth: f64x4<S>, crossed: f64x4<S>) -> Self {
        Self {
            x: points.x.into(),
            y: points.y.into(),
            height: points.z.into(),
            depth: depth.into(),
            crossed: crossed.into(),
        }
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> DVec2 {
        DVec2::new(self.x[lane], self.y[lane])
    }

    /// The lanes that are at least `least` deep, as bits.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, least: f64) -> u64 {
        f64x4::simd_from(simd, self.depth)
            .simd_ge(least)
            .to_bitmask()
    }
}

impl<const ROWS: usize> FeaturePair<'_, ROWS> {
    /// How far the features overlap where they have these heights.
    #[inline(always)]
    pub fn depth(&self, on_first: f64, on_second: f64) -> f64 {
        (on_first - on_second) * self.first.side
    }

    /// Moves a row's points from the features' outlines and planes to the shapes' surfaces.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn settle<S: Simd>(&self, simd: S, row: &mut Row) {
        let mut lanes = row.lanes(simd, f64::MIN);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize & 3;
            lanes &= lanes - 1;
            let (at, height) = (row.at(lane), row.height[lane]);
            let other_height = height - row.depth[lane] * self.first.side;
            (row.height[lane], row.depth[lane]) = match (
                self.first.surface_height(at, height, self.frame),
                self.second.surface_height(at, other_height, self.frame),
            ) {
                (Some(on_first), Some(on_second)) => (on_first, self.depth(on_first, on_second)),
                (None, _) | (_, None) => (height, f64::NEG_INFINITY),
            };
        }
    }
}
