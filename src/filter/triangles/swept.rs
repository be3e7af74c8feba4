//! The filter for a convex shape, moving or still: a swept separating-axis test.
//!
//! Along any axis, the shape and a triangle can touch only while their projections overlap. A few
//! well-chosen axes leave a window of time that starts at, or just before, the first touch.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::corners::{CenteredSegment, Corners};
use super::filter::TriangleFilter;
use super::packet::TrianglePacket;
use super::still_box::touch_still_box;
use crate::filter::boxes::{BoxFilter, SlabFilter};
use crate::filter::margin::Unfilterable;
use crate::filter::passed::Passed;
use crate::filter::probe::MovingShape;
use crate::filter::zonotope::{Generator, Generators};
use crate::primitives::ShapeRef;
use crate::simd::f32x8::{Vec3x8, greater, lesser};
use crate::simd::outlined;

pub(crate) struct SweptFilter {
    slabs: SlabFilter,
    center: Vec3A,
    generators: Generators,
    /// With the growth and the query's share of the margin.
    radius: f32,
    is_still_aabb: bool,
    is_still_obb: bool,
}

impl SweptFilter {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(moving: &MovingShape<'_>) -> Result<Self, Unfilterable> {
        let (slabs, zonotope) = SlabFilter::of_shape(moving)?;
        Ok(Self {
            center: zonotope.center,
            generators: zonotope.generators,
            radius: zonotope.radius + moving.growth + slabs.margin,
            is_still_aabb: matches!(moving.shape, ShapeRef::Aabb(_)) && slabs.speed == 0.0,
            is_still_obb: matches!(moving.shape, ShapeRef::Obb(_)) && slabs.speed == 0.0,
            slabs,
        })
    }
}

impl TriangleFilter for SweptFilter {
    #[inline(always)]
    fn box_filter(&self) -> &impl BoxFilter {
        &self.slabs
    }

    /// It is long, so all searches share one copy.
    #[inline(always)]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        outlined!(simd, self.test(simd, packet, limit))
    }
}

impl SweptFilter {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn test<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        let corners = packet.relative_to(simd, self.center);
        let margin = corners.margin();
        let mut window = Window {
            corners,
            motion: Vec3x8::splat(simd, self.slabs.direction),
            radius: margin + self.radius,
            enter: f32x8::splat(simd, 0.0),
            exit: f32x8::splat(simd, limit),
        };
        let goes_far = !self.slabs.stays_within(1.0, limit);
        match &self.generators {
            Generators::Point => {
                if goes_far {
                    window.clip_to_silhouette(&[]);
                }
                window.clip(corners.closest_to_origin(), &[]);
            }
            Generators::Segment(generator) => {
                let segment = CenteredSegment {
                    unit_axis: Vec3x8::splat(simd, generator.direction),
                    half_length: generator.half_length,
                };
                if goes_far {
                    window.clip_to_silhouette(&[*generator]);
                } else {
                    window.clip(corners.normal(), &[*generator]);
                }
                window.clip(corners.offset_to_edges(&segment), &[*generator]);
            }
            Generators::Box([x, y, z]) if self.is_still_aabb || self.is_still_obb => {
                let (mut corners, mut radius) = (corners, window.radius);
                if self.is_still_obb {
                    // In its own frame it is an aabb. A second margin covers the rounding of the turn.
                    corners = corners.along([x.direction, y.direction, z.direction]);
                    radius += margin + self.slabs.margin;
                }
                let half = Vec3x8 {
                    x: radius + x.half_length,
                    y: radius + y.half_length,
                    z: radius + z.half_length,
                };
                return packet.finish(touch_still_box(&corners, half), margin);
            }
            Generators::Box(generators) => window.clip_to_box(generators),
        }
        let passed = Passed::within(window.enter, window.exit);
        packet.finish(passed, margin)
    }
}

/// The keys between which the shape may touch each triangle.
struct Window<S: Simd> {
    corners: Corners<S>,
    motion: Vec3x8<S>,
    radius: f32x8<S>,
    enter: f32x8<S>,
    exit: f32x8<S>,
}

impl<S: Simd> Window<S> {
    /// Narrows the window to when the projections onto an axis, of any length, overlap.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip(&mut self, axis: Vec3x8<S>, generators: &[Generator]) {
        let simd = self.enter.simd;
        let mut reach = self.radius * axis.positive_square().sqrt();
        for generator in generators {
            reach +=
                axis.dot(Vec3x8::splat(simd, generator.direction)).abs() * generator.half_length;
        }
        let (low, high) = self.corners.project(axis);
        let rate = axis.dot(self.motion);
        let inverse = 1.0 / rate.abs().max(f32::MIN_POSITIVE).copysign(rate);
        let (at_low, at_high) = ((low - reach) * inverse, (high + reach) * inverse);
        self.enter = greater(self.enter, lesser(at_low, at_high));
        self.exit = lesser(self.exit, greater(at_low, at_high));
    }

    /// Clips to the triangles' planes, and to their edges as seen along the motion. The nearest
    /// direction at the start says little about the end of a long sweep.
    #[inline(always)]
    fn clip_to_silhouette(&mut self, generators: &[Generator]) {
        self.clip(self.corners.normal(), generators);
        for edge in self.corners.edges() {
            self.clip(edge.cross(self.motion), generators);
        }
    }

    /// Clips to all thirteen separating axes of a box and a triangle, while any lane is left.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip_to_box(&mut self, generators: &[Generator; 3]) {
        let simd = self.enter.simd;
        self.clip(self.corners.normal(), generators);
        for (index, generator) in generators.iter().enumerate() {
            if !self.enter.simd_le(self.exit).any_true() {
                return;
            }
            let direction = Vec3x8::splat(simd, generator.direction);
            let next = Vec3x8::splat(simd, generators[(index + 1) % 3].direction);
            self.clip(direction.cross(next), generators);
            for edge in self.corners.edges() {
                self.clip(edge.cross(direction), generators);
            }
        }
    }
}
