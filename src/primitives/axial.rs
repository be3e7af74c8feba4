//! What a cylinder and a cone share: a centre, an axis, a half height and a radius.

use glam::DVec3;

use super::ShapeError;
use super::validate::{check, check_direction};
use crate::math::{
    Isometry, Vector, Xyz, l1_norm, max, rotation_matrix, sqrt, to_f32, to_f64, to_vec3a,
};

/// A cylinder or a cone without its vector type. It is `pub` only because a `ShapeRef` holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxialSolid {
    pub(crate) center: Xyz,
    pub(crate) radius: f32,
    /// Along the axis, and of any length. The two fields below are derived from it.
    pub(super) direction: Xyz,
    /// Unit, towards a cone's apex. NaN if the direction cannot be normalised.
    pub(crate) axis: DVec3,
    pub(super) half_height: f64,
}

impl AxialSolid {
    /// From what is stored. Where the direction's length rounds to `half_height` it stands in for
    /// it, which keeps the ends of a slanted shape exactly where they were given.
    #[inline]
    pub(super) fn new(center: Xyz, direction: Xyz, half_height: f32, radius: f32) -> Self {
        let length = to_f64(direction).length();
        Self {
            center,
            radius,
            direction,
            axis: to_f64(direction) / length,
            half_height: if length as f32 == half_height {
                length
            } else {
                half_height.into()
            },
        }
    }

    #[inline]
    pub(super) fn between(from: impl Vector, to: impl Vector, radius: f32) -> Self {
        let (from, to) = (to_f64(from), to_f64(to));
        let half: Xyz = to_f32((to - from) * 0.5);
        let direction = if half == [0.0; 3] {
            [0.0, 1.0, 0.0]
        } else {
            half
        };
        Self::new(
            to_f32((from + to) * 0.5),
            direction,
            to_f64(half).length() as f32,
            radius,
        )
    }

    #[inline]
    pub(super) fn turned(center: Xyz, half_height: f32, radius: f32, rotation: [f32; 4]) -> Self {
        // As long as the half height, so that it scales with the shape, unless that would underflow.
        let length = if half_height > 1e-30 {
            half_height
        } else {
            1.0
        };
        let direction = rotation_matrix(rotation).y_axis * f64::from(length);
        Self::new(center, to_f32(direction), half_height, radius)
    }

    pub(super) fn validate(&self) -> Result<(), ShapeError> {
        check_direction(("axis", &self.direction))?;
        let half_height = [self.half_height as f32];
        check(
            &[("center", &self.center)],
            &[("half_height", &half_height), ("radius", &[self.radius])],
        )
    }

    #[inline]
    pub(super) fn translated(&self, offset: impl Vector) -> Self {
        Self {
            center: (to_vec3a(self.center) + to_vec3a(offset)).into(),
            ..*self
        }
    }

    /// Along the axes, by three factors of one magnitude.
    #[inline]
    pub(super) fn scaled(&self, scale: DVec3) -> Self {
        let length = |length: f32| (f64::from(length) * scale.abs().min_element()) as f32;
        let along = |scale: DVec3| to_f32::<Xyz>(to_f64(self.direction) * scale);
        // A direction that would leave the range of an `f32` keeps its length.
        let is_in_range = (1e-30..1e30).contains(&l1_norm(to_f64(along(scale))));
        Self::new(
            to_f32(to_f64(self.center) * scale),
            along(if is_in_range { scale } else { scale.signum() }),
            length(self.half_height as f32),
            length(self.radius),
        )
    }

    #[inline]
    pub(super) fn transformed(&self, pose: &Isometry) -> Self {
        let direction = to_f32(pose.transform_vector(to_f64(self.direction)));
        Self::new(
            pose.transform_rounded(self.center),
            direction,
            self.half_height as f32,
            self.radius,
        )
    }

    /// The centre, axis, half height and radius, as the getters give them.
    pub(super) fn fields(&self) -> (Xyz, Xyz, f32, f32) {
        (
            self.center,
            to_f32(self.axis),
            self.half_height as f32,
            self.radius,
        )
    }

    /// The half height and the radius. A negative one counts as its magnitude.
    #[inline(always)]
    pub(crate) fn dimensions(&self) -> (f64, f64) {
        (self.half_height.abs(), self.radius.abs().into())
    }

    /// The point of the axis that is `end` half heights from the centre.
    #[inline]
    pub(super) fn on_axis(&self, end: f64) -> DVec3 {
        to_f64(self.center) + self.axis * (end * self.dimensions().0)
    }

    /// The part of `vector` that is square to the axis. Unlike a subtraction, two cross products
    /// keep it square however little is left.
    #[inline(always)]
    pub(crate) fn radial(&self, vector: DVec3) -> DVec3 {
        self.axis.cross(vector).cross(self.axis)
    }

    /// The offset to a rim's support point from its centre, which is none along the axis; and the
    /// height that it gains.
    #[inline(always)]
    fn rim_support(&self, direction: DVec3) -> (DVec3, f64) {
        let (radial, radius) = (self.radial(direction), self.dimensions().1);
        let length = sqrt(max(radial.length_squared(), f64::MIN_POSITIVE));
        (radial * (radius / length), radius * length)
    }

    /// A cylinder's support point, from the centre. A side that lies flat gives its middle.
    #[inline(always)]
    pub(crate) fn cylinder_support(&self, direction: DVec3) -> DVec3 {
        let along = self.axis.dot(direction);
        let height = if along == 0.0 {
            0.0
        } else {
            self.half_height.copysign(along)
        };
        self.axis * height + self.rim_support(direction).0
    }

    /// A cone's support point, from the centre.
    #[inline(always)]
    pub(crate) fn cone_support(&self, direction: DVec3) -> DVec3 {
        let ((rim, gain), half_height) = (self.rim_support(direction), self.dimensions().0);
        let is_apex = 2.0 * half_height * self.axis.dot(direction) > gain;
        let on_rim = f64::from(u8::from(!is_apex));
        self.axis * (half_height * (1.0 - 2.0 * on_rim)) + rim * on_rim
    }

    /// Half of the box around a rim.
    #[inline]
    pub(super) fn rim_half_extents(&self) -> DVec3 {
        let DVec3 { x, y, z } = self.axis * self.axis;
        DVec3::new(sqrt(y + z), sqrt(x + z), sqrt(x + y)) * self.dimensions().1
    }

    /// The radius of the smallest sphere around a cylinder.
    #[inline(always)]
    pub(crate) fn cylinder_sphere(&self) -> f64 {
        let (half_height, radius) = self.dimensions();
        sqrt(half_height * half_height + radius * radius)
    }

    /// The smallest sphere around a cone: how far its centre is along the axis, and its radius. It
    /// passes through the apex, unless the sphere on the base holds that.
    #[inline(always)]
    pub(crate) fn cone_sphere(&self) -> (f64, f64) {
        let (half_height, radius) = self.dimensions();
        let height = 2.0 * half_height;
        if height > radius {
            let sphere = (height * height + radius * radius) / (2.0 * height);
            (half_height - sphere, sphere)
        } else {
            (-half_height, radius)
        }
    }
}
