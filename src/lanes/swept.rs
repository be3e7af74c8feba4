//! The filters for a convex shape, moving or still.
//!
//! Along any axis, the shape and a triangle can touch only while their projections overlap. A few
//! well-chosen axes leave a window of time that starts at, or just before, the first touch.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::boxes::MovingBox;
use super::envelope::{Envelope, Strut, Struts};
use super::triangles::{Corners, Rod};
use super::{Boxes, MAX_MAGNITUDE, Passed, Sieve, TrianglePacket, Unfit, check_magnitude, margin};
use crate::set::MovingShape;
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::{greater, lesser};

pub(super) struct SweptSieve {
    moving_box: MovingBox,
    center: Vec3A,
    struts: Struts,
    /// With the growth and the query's share of the margin.
    radius: f32,
    /// The shape's greatest half extent.
    size: f32,
}

impl Sieve for SweptSieve {
    type Query<'a> = MovingShape<'a>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(
        &MovingShape {
            form,
            motion,
            growth,
        }: &MovingShape<'_>,
    ) -> Result<Self, Unfit> {
        let (envelope, motion) = (Envelope::new(form)?, Vec3A::from(motion));
        check_magnitude(0.0, &[motion])?;
        let radius = envelope.radius + growth;
        let extents = envelope.half_extents + radius;
        // At a hit, the far side of the shape is a whole diameter beyond the member.
        let reach = envelope.center.abs() + extents * 2.0 + motion.abs();
        if !reach.cmple(Vec3A::splat(MAX_MAGNITUDE)).all() {
            return Err(Unfit::OutOfRange);
        }
        let margin = margin(reach.max_element());
        Ok(Self {
            moving_box: MovingBox::new(envelope.center, extents + margin, motion),
            center: envelope.center,
            struts: envelope.struts,
            radius: radius + margin,
            size: extents.max_element(),
        })
    }

    #[inline(always)]
    fn is_local(&self, limit: f32) -> bool {
        limit <= 2.0 * self.size
    }

    #[inline(always)]
    fn key(&self, limit: f32) -> f32 {
        self.moving_box.key(limit)
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        self.moving_box.clip(simd, boxes, limit)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        let corners = packet.seen_from(simd, self.center);
        let margin = corners.margin();
        let mut window = Window {
            corners,
            heading: Vec3x8::splat(simd, self.moving_box.heading),
            radius: margin + self.radius,
            enter: f32x8::splat(simd, 0.0),
            exit: f32x8::splat(simd, limit),
        };
        let goes_far = limit > self.size;
        match &self.struts {
            Struts::Point => {
                if goes_far {
                    window.clip_to_outline(&[]);
                }
                window.clip(corners.way_from_origin(), &[]);
            }
            Struts::Rod(strut) => {
                let rod = Rod {
                    unit_axis: Vec3x8::splat(simd, strut.direction),
                    half_length: strut.half_length,
                };
                if goes_far {
                    window.clip_to_outline(&[*strut]);
                } else {
                    window.clip(corners.normal(), &[*strut]);
                }
                window.clip(corners.way_to_edges(&rod), &[*strut]);
            }
            Struts::Block(struts) => window.clip_to_block(struts),
        }
        let passed = Passed::within(window.enter, window.exit);
        packet.finish(passed, margin)
    }
}

/// The keys between which the shape may touch each triangle.
struct Window<S: Simd> {
    corners: Corners<S>,
    heading: Vec3x8<S>,
    radius: f32x8<S>,
    enter: f32x8<S>,
    exit: f32x8<S>,
}

impl<S: Simd> Window<S> {
    /// Narrows the window to when the projections onto an axis, of any length, overlap.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip(&mut self, axis: Vec3x8<S>, struts: &[Strut]) {
        let simd = self.enter.simd;
        let mut reach = self.radius * axis.positive_square().sqrt();
        for strut in struts {
            reach += axis.dot(Vec3x8::splat(simd, strut.direction)).abs() * strut.half_length;
        }
        let (low, high) = self.corners.project(axis);
        let rate = axis.dot(self.heading);
        let inverse = 1.0 / rate.abs().max(f32::MIN_POSITIVE).copysign(rate);
        let (at_low, at_high) = ((low - reach) * inverse, (high + reach) * inverse);
        self.enter = greater(self.enter, lesser(at_low, at_high));
        self.exit = lesser(self.exit, greater(at_low, at_high));
    }

    /// Clips to the triangles' planes, and to their edges as seen along the way. The nearest
    /// direction at the start says little about the end of a long way.
    #[inline(always)]
    fn clip_to_outline(&mut self, struts: &[Strut]) {
        self.clip(self.corners.normal(), struts);
        for edge in self.corners.edges() {
            self.clip(edge.cross(self.heading), struts);
        }
    }

    /// Clips to all thirteen separating axes of a box and a triangle, while any lane is left.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip_to_block(&mut self, struts: &[Strut; 3]) {
        let simd = self.enter.simd;
        self.clip(self.corners.normal(), struts);
        for (index, strut) in struts.iter().enumerate() {
            if !self.enter.simd_le(self.exit).any_true() {
                return;
            }
            let direction = Vec3x8::splat(simd, strut.direction);
            let next = Vec3x8::splat(simd, struts[(index + 1) % 3].direction);
            self.clip(direction.cross(next), struts);
            for edge in self.corners.edges() {
                self.clip(edge.cross(direction), struts);
            }
        }
    }
}
