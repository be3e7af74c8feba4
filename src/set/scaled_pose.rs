//! A scale and then a pose: members go one way through it, and probes the other.
//!
//! Moving the members, and not the query, rounds a corner that two sets share to the same point in
//! both. So tiles that are placed side by side have no seam.

use glam::{DAffine3, DMat3, DVec3};

use crate::filter::{MovingShape, Probe};
use crate::math::{EPSILON, Isometry, Xyz, is_finite, round_up, sqrt, to_f32, to_f64};
use crate::primitives::{Aabb, Ray, ShapeBuf, ShapeRef};

/// A motion that is slower than this may have lost bits to underflow.
const LEAST_SPEED: f64 = 1e-30;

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
        let mut posed = member.scaled_and_transformed(self.scale, &self.pose);
        if self.seals_boxes
            && let (ShapeRef::Aabb(aabb), ShapeBuf::Obb(obb)) = (member, &mut posed)
        {
            // The centre is rounded before the pose and after it, by ε/2 on each axis.
            let magnitude = to_f64(obb.center).abs().max_element();
            let growth = EPSILON * (scaled_magnitude(aabb, self.scale) + magnitude);
            obb.half_extents = (obb.half_extents).map(|half| round_up(f64::from(half) + growth));
        }
        posed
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
    /// among the scaled and posed members.
    pub fn with_local_probe(&self, probe: &Probe<'_>, search: &mut dyn FnMut(&Probe<'_>)) {
        if self.is_identity {
            return search(probe);
        }
        let is_finite = match *probe {
            Probe::Point(point) => {
                if let Some(local) = self.local_point(point) {
                    return search(&Probe::Point(local));
                }
                is_finite(point)
            }
            Probe::Ray(ray, growth) => {
                if let (Some(origin), Some(direction)) = (
                    self.local_point(ray.origin),
                    self.local_motion(ray.direction),
                ) {
                    let growth = round_up(self.local_length(f64::from(growth) + self.rounding));
                    return search(&Probe::Ray(&Ray { origin, direction }, growth));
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
                if let Some(motion) = self.local_motion(motion)
                    && local.is_finite()
                {
                    return search(&Probe::Shape(MovingShape {
                        shape: local,
                        motion,
                        growth,
                    }));
                }
                shape.is_finite() && is_finite(motion)
            }
        };
        // What overflows or underflows in the set's space is for the kernels to judge.
        if is_finite {
            search(&Probe::EVERYWHERE);
        }
    }

    /// The limit of the local probe. Times are the same in both spaces, and distances are not.
    #[inline(always)]
    pub fn local_limit(&self, probe: &Probe<'_>, limit: f32) -> f32 {
        match probe {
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

    fn local_motion(&self, motion: Xyz) -> Option<Xyz> {
        let exact = self.pose.inverse_transform_vector(to_f64(motion)) / self.scale;
        let (local, speed): (Xyz, f64) = (to_f32(exact), exact.abs().max_element());
        (is_finite(local) && (speed == 0.0 || speed >= LEAST_SPEED)).then_some(local)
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
