//! A lower bound, in `f64`, on the time at which a moving shape touches whatever is in a box.
//!
//! Each box has a margin of its own, so it serves for any query and any grid, however large.

use glam::DVec3;

use crate::filter::{MAX_MAGNITUDE, MovingShape, margin};
use crate::kernel::{self, SweepRequest};
use crate::math::{Span, Xyz, is_finite, max, min, to_f64};
use crate::options::SweepOptions;
use crate::primitives::{Aabb, ShapeRef};

/// The corners of a box, and its margin beside a query whose coordinates reach `reach`.
#[inline(always)]
pub(super) fn corners_and_margin(aabb: &Aabb<Xyz>, reach: f64) -> (DVec3, DVec3, f64) {
    let (low, high) = (to_f64(aabb.min), to_f64(aabb.max));
    let magnitude = reach + high.max(-low).max_element();
    (low, high, margin(magnitude as f32).into())
}

/// The squared distance to a box that is grown by `margins` times its margin.
#[inline(always)]
pub(super) fn squared_distance(point: DVec3, aabb: &Aabb<Xyz>, margins: f64) -> f64 {
    let (low, high, margin) = corners_and_margin(aabb, point.abs().max_element());
    let gaps = (low - point).max(point - high) - margins * margin;
    gaps.max(DVec3::ZERO).length_squared()
}

/// A moving shape, and the box around it.
pub(super) struct TimeBound<'a> {
    moving: &'a MovingShape<'a>,
    low: DVec3,
    high: DVec3,
    /// Its greatest coordinate at the start, and its diameter, by which it reaches past a member.
    reach: f64,
    /// In boxes up to this wide the shape itself is tried, since it fills its own box poorly.
    tried_up_to: f64,
    /// Covers a kernel's error twice: on a box, and on a member of it.
    margins: f64,
}

impl<'a> TimeBound<'a> {
    /// `None` if the shape or the motion is not finite, and so hits nothing.
    pub fn new(moving: &'a MovingShape<'a>) -> Option<Self> {
        let (one, other) = moving.shape.exact_bounds();
        let growth = f64::from(moving.growth);
        let (low, high) = (one.min(other) - growth, one.max(other) + growth);
        let width = (high - low).max_element();
        let reach = high.max(-low).max_element() + width;
        let is_tried = !matches!(moving.shape, ShapeRef::Aabb(_)) && reach <= MAX_MAGNITUDE.into();
        let margins = match moving.shape {
            ShapeRef::Cylinder(_) | ShapeRef::Cone(_) => 9.0,
            ShapeRef::Polyhedron(_) => 3.0,
            _ => 1.5,
        };
        // A polyhedron's error also goes by its vertices before their pose.
        let unposed = match moving.shape {
            ShapeRef::Polyhedron(polyhedron) => polyhedron.hull.magnitude,
            _ => 0.0,
        };
        (moving.shape.is_finite() && is_finite(moving.motion)).then_some(Self {
            moving,
            low,
            high,
            reach: reach + unposed,
            tried_up_to: if is_tried { width } else { -1.0 },
            margins,
        })
    }

    /// A time that no hit in the box comes before, or `None` if there is none by `limit`. It is
    /// rounded as a hit's is, so that it is not above the time of one that ties.
    pub fn earliest(&self, aabb: &Aabb<Xyz>, is_cell: bool, limit: f32) -> Option<f32> {
        let (low, high, margin) = corners_and_margin(aabb, self.reach);
        let width = (high - low).max_element();
        let (low, high) = (low - self.margins * margin, high + self.margins * margin);
        let enter = self.enter_box(low, high).filter(|&enter| enter <= limit)?;
        if is_cell || width > self.tried_up_to {
            return Some(enter);
        }
        let options = SweepOptions::new().skin(self.moving.growth);
        let request = SweepRequest::new(self.moving.motion, [0.0; 3], options.max_t(limit));
        let grown = ShapeRef::Aabb(Aabb::enclosing(low, high));
        Some(kernel::sweep(self.moving.shape, &grown, &request)?.t)
    }

    /// The slab test of the shape's own box.
    fn enter_box(&self, low: DVec3, high: DVec3) -> Option<f32> {
        let (from, to) = (low - self.high, high - self.low);
        let mut times = Span::new(0.0, f64::INFINITY);
        for (axis, rate) in self.moving.motion.map(f64::from).into_iter().enumerate() {
            if rate != 0.0 {
                let (one, other) = (from[axis] / rate, to[axis] / rate);
                times.low = max(min(one, other), times.low);
                times.high = min(max(one, other), times.high);
            } else if from[axis] > 0.0 || to[axis] < 0.0 {
                return None;
            }
        }
        (times.low <= times.high).then_some(times.low as f32)
    }
}
