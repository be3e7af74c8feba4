//! A pose that changes with time: a steady turn about a pivot that moves in a straight line.

use core::f64::consts::{PI, TAU};

use glam::{DMat3, DVec3};

use super::{Isometry, cos, inverse_power_of_two, l1_norm, sin};

/// A `RigidMotion` as the kernels see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trajectory {
    pub translation: DVec3,
    /// Unit, or zero without a turn.
    pub axis: DVec3,
    /// Not negative.
    pub angle: f64,
    pub pivot: DVec3,
}

impl Trajectory {
    pub const STILL: Self = Self {
        translation: DVec3::ZERO,
        axis: DVec3::ZERO,
        angle: 0.0,
        pivot: DVec3::ZERO,
    };

    #[inline]
    pub fn new(translation: DVec3, spin: DVec3, pivot: DVec3) -> Self {
        let angle = spin.length();
        Self {
            translation,
            axis: if angle == 0.0 { spin } else { spin / angle },
            angle,
            pivot,
        }
    }

    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        l1_norm(self.translation) + self.angle + l1_norm(self.pivot) < f64::INFINITY
    }

    #[inline(always)]
    pub fn turns(&self) -> bool {
        self.angle != 0.0
    }

    /// The angular velocity.
    #[inline(always)]
    pub fn spin(&self) -> DVec3 {
        self.axis * self.angle
    }

    #[inline(always)]
    pub fn pivot_at(&self, t: f64) -> DVec3 {
        self.pivot + self.translation * t
    }

    /// The velocity of whatever is at `point` at time `t`.
    #[inline]
    pub fn velocity_at(&self, point: DVec3, t: f64) -> DVec3 {
        self.translation + self.spin().cross(point - self.pivot_at(t))
    }

    /// The vector and the scalar part of the turn so far, as a unit quaternion.
    #[inline(always)]
    pub fn quaternion_at(&self, t: f64) -> (DVec3, f64) {
        let half_angle = PI * less_nearest_whole(self.angle * t * (1.0 / TAU));
        (self.axis * sin(half_angle), cos(half_angle))
    }

    /// From where things are at the start to where they are at time `t`.
    #[inline]
    pub fn pose_at(&self, t: f64) -> Isometry {
        let rotation = if self.angle * t == 0.0 {
            DMat3::IDENTITY
        } else {
            // Rodrigues' formula: a quaternion (v, w) takes x to x + 2·v × (w·x + v × x).
            let (v, w) = self.quaternion_at(t);
            let (DVec3 { x, y, z }, scaled) = (v, v * 2.0);
            let (square, skew) = (scaled * v, scaled * w);
            let (xy, yz, zx) = (scaled.x * y, scaled.y * z, scaled.z * x);
            DMat3::from_cols(
                DVec3::new(1.0 - (square.y + square.z), xy + skew.z, zx - skew.y),
                DVec3::new(xy - skew.z, 1.0 - (square.z + square.x), yz + skew.x),
                DVec3::new(zx + skew.y, yz - skew.x, 1.0 - (square.x + square.y)),
            )
        };
        Isometry {
            rotation,
            translation: (self.pivot - rotation * self.pivot) + self.translation * t,
        }
    }

    /// The same motion, as a set with this pose sees it.
    pub fn relative_to(&self, pose: &Isometry) -> Self {
        Self {
            translation: pose.inverse_transform_vector(self.translation),
            axis: pose.inverse_transform_vector(self.axis),
            angle: self.angle,
            pivot: pose.inverse_transform_point(self.pivot),
        }
    }
}

/// From −½ to ½. Without `std` there is no `round`, so a sum that has no fraction bits stands in.
#[inline(always)]
fn less_nearest_whole(value: f64) -> f64 {
    const NO_FRACTION: f64 = 1.0 / inverse_power_of_two(52);
    if value.abs() < NO_FRACTION {
        let shift = NO_FRACTION.copysign(value);
        value - ((value + shift) - shift)
    } else {
        value * 0.0
    }
}
