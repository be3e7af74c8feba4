use glam::{DVec3, Vec3A};

use super::validate::{check, check_finite, debug_assert_sound};
use super::{ShapeError, Vector};
use crate::math::{Xyz, convert, is_finite, round_up, times, to_f32, to_f64, to_vec3a};

/// A solid axis-aligned box. It may be flat, a line or a point.
#[doc(alias = "BoundingBox")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<V> {
    /// The corner with the least coordinates.
    pub min: V,
    /// The corner with the greatest coordinates.
    pub max: V,
}

/// [`Aabb`], as the textbooks spell it.
pub type AABB<V> = Aabb<V>;

impl<V: Vector> Aabb<V> {
    /// The box between two corners.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite or `min` is above `max`.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(min: V, max: V) -> Self {
        let aabb = Self { min, max };
        debug_assert_sound(|| aabb.validate());
        aabb
    }

    /// The box that reaches `half_extents` to each side of `center`.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite or an extent is negative.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn from_center_half_extents(center: V, half_extents: V) -> Self {
        let (center, half) = (to_vec3a(center), to_vec3a(half_extents));
        Self::new(convert(center - half), convert(center + half))
    }

    /// The tightest box around `points`, or `None` if there are none or one is not finite.
    #[must_use]
    pub fn from_points(points: impl IntoIterator<Item = V>) -> Option<Self> {
        let mut boxes = points.into_iter().map(|point| {
            is_finite(point).then_some(Self {
                min: point,
                max: point,
            })
        });
        let first = boxes.next()??;
        boxes.try_fold(first, |all, next| Some(all.merge(&next?)))
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub fn center(&self) -> V {
        to_f32((to_f64(self.min) + to_f64(self.max)) * 0.5)
    }

    /// Half of the size along each axis.
    #[inline]
    #[must_use]
    pub fn half_extents(&self) -> V {
        to_f32((to_f64(self.max) - to_f64(self.min)) * 0.5)
    }

    /// The corners. Bits 0, 1 and 2 of a corner's index say whether its x, y and z are `max`'s.
    #[must_use]
    pub fn vertices(&self) -> [V; 8] {
        let ends: [Xyz; 2] = [self.min.into(), self.max.into()];
        core::array::from_fn(|corner| V::from([0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])))
    }

    /// The tightest box around both boxes. NaN in either stays in the result.
    #[doc(alias = "union")]
    #[inline]
    #[must_use]
    pub fn merge(&self, other: &Self) -> Self {
        // `min` and `max` keep NaN only in their second operand.
        let (min, max) = (to_vec3a(self.min), to_vec3a(self.max));
        Self {
            min: convert(Vec3A::select(
                min.is_nan_mask(),
                min,
                min.min(to_vec3a(other.min)),
            )),
            max: convert(Vec3A::select(
                max.is_nan_mask(),
                max,
                max.max(to_vec3a(other.max)),
            )),
        }
    }

    /// The box that both share, flat if they only touch, or `None` if they are apart.
    #[inline]
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let min = to_vec3a(self.min).max(to_vec3a(other.min));
        let max = to_vec3a(self.max).min(to_vec3a(other.max));
        let finite = [self.min, self.max, other.min, other.max]
            .into_iter()
            .all(is_finite);
        (finite && min.cmple(max).all()).then(|| Self {
            min: convert(min),
            max: convert(max),
        })
    }

    /// The box with every face moved out by `margin`. A negative one shrinks it, at most to its
    /// centre. A NaN one gives a box that hits nothing.
    #[doc(alias = "inflate")]
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        let (center, margin) = (to_vec3a(self.center()), Vec3A::splat(margin));
        Self {
            min: convert(center.min(to_vec3a(self.min) - margin)),
            max: convert(center.max(to_vec3a(self.max) + margin)),
        }
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite or is beyond 1e12, or the axis on which `min` is above
    /// `max`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let (min, max): (Xyz, Xyz) = (self.min.into(), self.max.into());
        let corners = [("min", &min[..]), ("max", &max[..])];
        check_finite(&corners)?;
        match (0..3).find(|&axis| min[axis] > max[axis]) {
            Some(axis) => Err(ShapeError::MinAboveMax { axis }),
            None => check(&corners, &[]),
        }
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let [min, max] =
            [self.min, self.max].map(|corner| convert(to_vec3a(corner) + to_vec3a(offset)));
        Self { min, max }
    }

    /// The box scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let corners = if factor < 0.0 {
            [self.max, self.min]
        } else {
            [self.min, self.max]
        };
        let [min, max] = corners.map(|corner| times(corner, factor));
        Self { min, max }
    }

    /// The tightest `f32` box around an `f64` one.
    #[inline]
    pub(crate) fn enclosing(low: DVec3, high: DVec3) -> Self {
        Self {
            min: V::from(low.to_array().map(|low| -round_up(-low))),
            max: V::from(high.to_array().map(round_up)),
        }
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Aabb<W> {
        Aabb {
            min: convert(self.min),
            max: convert(self.max),
        }
    }
}
