//! A scale and then a pose: members go one way through it, and probes the other.
//!
//! Moving the members, and not the query, rounds a corner that two sets share to the same point in
//! both. So tiles that are placed side by side have no seam.

use core::ops::Range;

use glam::{DAffine3, DMat3, DVec3};

use crate::filter::{MovingShape, Probe};
use crate::math::{EPSILON, Isometry, Xyz, is_finite, round_up, sqrt, to_f32, to_f64};
use crate::primitives::{Aabb, ObbData, Ray, ShapeBuf, ShapeRef};

/// The speeds that an `f32` holds without underflow or overflow.
const SPEEDS: Range<f64> = 1e-30..1e38;

/// From a set's own space to that of its queries.
pub(crate) struct ScaledPose {
    pose: Isometry,
    /// Without a zero.
    scale: DVec3,
    /// How far rounding may shift a member, beyond what the filters' own margin covers.
    rounding: f64,
    is_identity: bool,
    /// Whether a box that has been turned is grown by its rounding.
    seals_boxes: bool,
}

impl ScaledPose {
    /// For members that lie within `bounds`.
    #[inline]
    pub fn new(pose: Isometry, scale: DVec3, bounds: &Aabb<Xyz>) -> Self {
        let is_scaled = scale != DVec3::ONE;
        let mut magnitude = pose.translation.abs().max_element();
        if is_scaled && !is_even(scale) {
            // Undoing an uneven scale stretches the rounding of a long axis along a short one.
            magnitude += scaled_magnitude(bounds, scale);
        }
        Self {
            pose,
            scale,
            rounding: 2.0 * EPSILON * magnitude,
            is_identity: !is_scaled && pose == Isometry::IDENTITY,
            seals_boxes: false,
        }
    }

    /// For boxes that share their faces, and lie within `bounds`. Once they are turned each has a
    /// centre that is rounded by itself, which would open cracks between them.
    #[inline]
    pub fn sealed(mut self, bounds: &Aabb<Xyz>) -> Self {
        if self.pose.rotation != DMat3::IDENTITY {
            let magnitude = scaled_magnitude(bounds, self.scale);
            // The growth in `apply`, at a corner.
            self.rounding +=
                2.0 * EPSILON * (self.pose.translation.abs().max_element() + 3.0 * magnitude);
            self.seals_boxes = true;
        }
        self
    }

    #[inline(always)]
    pub fn is_identity(&self) -> bool {
        self.is_identity
    }

    #[inline]
    pub fn mirrors(&self, axis: usize) -> bool {
        self.scale[axis] < 0.0
    }

    #[inline(always)]
    pub fn rounding(&self) -> f64 {
        self.rounding
    }

    #[inline(always)]
    pub fn apply(&self, member: &ShapeRef<'_>) -> ShapeBuf {
        match member {
            ShapeRef::Aabb(aabb) if self.seals_boxes => ShapeBuf::Obb(self.sealed_box(aabb)),
            _ => member.scaled_and_transformed(self.scale, &self.pose),
        }
    }

    /// The centre is rounded only once, by ε/2 on each axis. So the growth goes by where the box ends
    /// up, as `ignore_separating` does, and a shape that slides over the boxes does not catch.
    #[inline]
    fn sealed_box(&self, aabb: &Aabb<Xyz>) -> ObbData {
        let (center, half) = self.scaled_box(aabb);
        let center = self.pose.transform_point(center);
        let half = half + EPSILON * center.abs().max_element();
        ObbData {
            center: to_f32(center),
            half_extents: half.to_array().map(round_up),
            rotation: self.pose.rotation,
        }
    }

    /// The exact centre and half extents of a box once it is scaled.
    #[inline(always)]
    fn scaled_box(&self, aabb: &Aabb<Xyz>) -> (DVec3, DVec3) {
        let (low, high) = (to_f64(aabb.min), to_f64(aabb.max));
        (
            (low + high) * 0.5 * self.scale,
            (high - low) * 0.5 * self.scale.abs(),
        )
    }

    /// How far rounding and sealing may take a member out of a box that held it.
    #[inline]
    fn rounding_within(&self, aabb: &Aabb<Xyz>) -> f64 {
        let shift = self.pose.translation.abs().max_element();
        4.0 * EPSILON * (shift + 2.0 * scaled_magnitude(aabb, self.scale))
    }

    /// A box that holds the posed members of `aabb`.
    pub fn posed_bounds(&self, aabb: &Aabb<Xyz>) -> Aabb<Xyz> {
        let (center, half) = self.scaled_box(aabb);
        let center = self.pose.transform_point(center);
        let half = self.pose.rotation.abs() * half + self.rounding_within(aabb);
        Aabb::enclosing(center - half, center + half)
    }

    /// The same, as it lies once [`unposed`](Self::unposed).
    pub fn scaled_bounds(&self, aabb: &Aabb<Xyz>) -> Aabb<Xyz> {
        if self.is_identity {
            return *aabb;
        }
        let (center, half) = self.scaled_box(aabb);
        let half = half + self.rounding_within(aabb);
        Aabb::enclosing(center - half, center + half)
    }

    /// Undoes the pose, but not the scale.
    #[inline]
    pub fn unposed(&self, point: DVec3) -> DVec3 {
        self.pose.inverse_transform_point(point)
    }

    /// The map from this local space to `other`'s, and a distance there that covers the rounding of
    /// the members of both.
    pub fn relative_to(&self, other: &Self) -> (DAffine3, f64) {
        let Isometry {
            rotation,
            translation,
        } = self.pose.relative_to(&other.pose);
        let column = |axis: usize| rotation.col(axis) * self.scale[axis] / other.scale;
        let map = DAffine3::from_cols(column(0), column(1), column(2), translation / other.scale);
        (map, other.local_length(self.rounding + other.rounding))
    }

    /// Calls `search` with a probe in the set's own space, which finds at least what `probe` finds
    /// among the scaled and posed members, and with its pace: its time for each unit of `probe`'s.
    pub fn with_local_probe(&self, probe: &Probe<'_>, search: &mut dyn FnMut(&Probe<'_>, f64)) {
        if self.is_identity {
            return search(probe, 1.0);
        }
        let is_finite = match *probe {
            Probe::Point(point) => {
                if let Some(local) = self.local_point(point) {
                    return search(&Probe::Point(local), 1.0);
                }
                is_finite(point)
            }
            Probe::Ray(ray, growth) => {
                if let (Some(origin), Some((direction, pace))) = (
                    self.local_point(ray.origin),
                    self.local_motion(ray.direction),
                ) {
                    let growth = round_up(self.local_length(f64::from(growth) + self.rounding));
                    return search(&Probe::Ray(&Ray { origin, direction }, growth), pace);
                }
                is_finite(ray.origin) && is_finite(ray.direction)
            }
            Probe::Shape(MovingShape {
                shape,
                motion,
                growth,
            }) => {
                let (local, growth) = self.local_shape(shape, f64::from(growth) + self.rounding);
                let local = &local.shape_ref();
                if let Some((motion, pace)) = self.local_motion(motion)
                    && local.is_finite()
                {
                    return search(
                        &Probe::Shape(MovingShape {
                            shape: local,
                            motion,
                            growth,
                        }),
                        pace,
                    );
                }
                shape.is_finite() && is_finite(motion)
            }
        };
        // What overflows in the set's space is for the kernels to judge.
        if is_finite {
            search(&Probe::EVERYWHERE, 1.0);
        }
    }

    /// The limit of the local probe, which has this pace.
    #[inline(always)]
    pub fn local_limit(&self, probe: &Probe<'_>, pace: f64, limit: f32) -> f32 {
        match probe {
            // With every time that may round to the limit.
            _ if pace != 1.0 && limit >= 0.0 => round_up(f64::from(limit.next_up()) * pace),
            Probe::Point(_) if limit >= 0.0 && !self.is_identity => {
                let distance = self.local_length(sqrt(limit.into()) + self.rounding);
                round_up(distance * distance)
            }
            Probe::Point(_) | Probe::Ray(..) | Probe::Shape(_) => limit,
        }
    }

    /// The longest that a length can be in the set's space.
    #[inline]
    fn local_length(&self, length: f64) -> f64 {
        length / self.scale.abs().min_element()
    }

    fn local_point(&self, point: Xyz) -> Option<Xyz> {
        let local: Xyz = to_f32(self.pose.inverse_transform_point(to_f64(point)) / self.scale);
        is_finite(local).then_some(local)
    }

    /// The motion and its pace. One that would leave the range of an `f32` is given unit speed: a
    /// velocity that decays gets there within seconds.
    fn local_motion(&self, motion: Xyz) -> Option<(Xyz, f64)> {
        let exact = self.pose.inverse_transform_vector(to_f64(motion)) / self.scale;
        let speed = exact.abs().max_element();
        if speed == 0.0 || SPEEDS.contains(&speed) {
            return exact.is_finite().then(|| (to_f32(exact), 1.0));
        }
        exact.is_finite().then(|| (to_f32(exact / speed), speed))
    }

    /// A shape and a growth that hold the given ones. Under an uneven scale that is a box.
    fn local_shape(&self, shape: &ShapeRef<'_>, growth: f64) -> (ShapeBuf, f32) {
        let turned = shape.transformed(&self.pose.inverse());
        if self.scale == DVec3::ONE {
            return (turned, round_up(growth));
        } else if is_even(self.scale) {
            return (
                turned.shape_ref().scaled(self.scale.recip()),
                round_up(self.local_length(growth)),
            );
        }
        let (one, other) = turned.shape_ref().exact_bounds();
        let growth = growth + 2.0 * EPSILON * one.abs().max(other.abs()).max_element();
        let half = ((other - one).abs() * 0.5 + growth) / self.scale.abs();
        let center = (one + other) * 0.5 / self.scale;
        (
            ShapeBuf::Aabb(Aabb::enclosing(center - half, center + half)),
            0.0,
        )
    }
}

/// The greatest coordinate of a box once it is scaled.
#[inline]
fn scaled_magnitude(aabb: &Aabb<Xyz>, scale: DVec3) -> f64 {
    (to_f64(aabb.max).max(-to_f64(aabb.min)) * scale.abs()).max_element()
}

/// Whether the magnitudes differ by so little that the filters' own margin covers it. This is
/// stricter than what a collider accepts as uniform.
#[inline]
fn is_even(scale: DVec3) -> bool {
    scale.abs().max_element() <= scale.abs().min_element() * (1.0 + 4.0 * EPSILON)
}
