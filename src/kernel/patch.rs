//! A triangle or a parallelogram, spanned by two edges from the origin.

use super::tolerance::SLIVER;
use crate::math::{Real, Triple};

/// How much of the parallelogram that its edges span a patch cuts off.
pub(super) const TRIANGLE: f64 = 1.0;
pub(super) const PARALLELOGRAM: f64 = 0.0;

/// The points `s·e + t·f`.
pub(super) struct Patch<T> {
    e: Triple<T>,
    f: Triple<T>,
    pub normal: Triple<T>,
    pub area_squared: T,
}

impl<T: Real> Patch<T> {
    #[inline(always)]
    pub fn new(e: impl Into<Triple<T>>, f: impl Into<Triple<T>>) -> Self {
        let (e, f) = (e.into(), f.into());
        let normal = e.cross(f);
        Self {
            e,
            f,
            normal,
            area_squared: normal.length_squared(),
        }
    }

    /// `s` and `t` of a point's projection, times `area_squared`.
    #[inline(always)]
    pub fn coordinates(&self, point: Triple<T>) -> (T, T) {
        let turned = self.normal.cross(point);
        (turned.dot(self.f), -turned.dot(self.e))
    }

    /// Zero or more if a point's projection is inside. For a sliver it never is, and for a point
    /// that is not finite it is negative or NaN.
    #[inline(always)]
    pub fn cover(&self, point: Triple<T>, kind: T) -> T {
        let (area, (s, t)) = (self.area_squared, self.coordinates(point));
        let thinnest = self.e.length_squared() * self.f.length_squared() * area.filled(SLIVER);
        let width = area - thinnest.greater(area.filled(f64::MIN_POSITIVE));
        width
            .lesser(s)
            .lesser(t.lesser(area - t))
            .lesser(area - s - kind * t)
    }

    /// From the plane to a point.
    #[inline(always)]
    pub fn drop_from(&self, point: Triple<T>) -> Triple<T> {
        self.normal * (self.normal.dot(point) / self.area_squared)
    }
}
