//! Rotations, in `f64`: in `f32` a box's axes alone would use half of the error budget.

use glam::DVec3;

use super::{Vector, sqrt, to_f32, to_f64};

/// The quaternion that does nothing.
pub(crate) const IDENTITY_QUATERNION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The images of the X, Y and Z axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub axes: [DVec3; 3],
}

impl Rotation {
    pub const IDENTITY: Self = Self { axes: DVec3::AXES };

    /// From a quaternion of any length. One that is zero or not finite gives NaN axes.
    pub fn new(quaternion: [f32; 4]) -> Self {
        let [x, y, z, w] = quaternion.map(f64::from);
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        // Dividing, and by the very sums above it, keeps quarter turns exact.
        let norm = (xx + yy) + (zz + ww);
        let axes = [
            DVec3::new(
                (ww + xx) - (yy + zz),
                2.0 * (x * y + w * z),
                2.0 * (x * z - w * y),
            ),
            DVec3::new(
                2.0 * (x * y - w * z),
                (ww + yy) - (xx + zz),
                2.0 * (y * z + w * x),
            ),
            DVec3::new(
                2.0 * (x * z + w * y),
                2.0 * (y * z - w * x),
                (ww + zz) - (xx + yy),
            ),
        ];
        Self {
            axes: axes.map(|axis| axis / norm),
        }
    }

    /// The unit quaternion that turns by `first` and then by `second`.
    pub fn compose(first: [f32; 4], second: [f32; 4]) -> [f32; 4] {
        let split = |[x, y, z, w]: [f32; 4]| (to_f64([x, y, z]), f64::from(w));
        let ((u, a), (v, b)) = (split(second), split(first));
        let (vector, scalar) = (v * a + u * b + u.cross(v), a * b - u.dot(v));
        let norm = sqrt(vector.length_squared() + scalar * scalar);
        [vector.x, vector.y, vector.z, scalar].map(|part| (part / norm) as f32)
    }

    #[inline(always)]
    pub fn apply(&self, vector: DVec3) -> DVec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    #[inline(always)]
    pub fn undo(&self, vector: DVec3) -> DVec3 {
        let [x, y, z] = self.axes;
        DVec3::new(x.dot(vector), y.dot(vector), z.dot(vector))
    }

    /// How far a turned box with these half extents reaches along each coordinate axis.
    #[inline(always)]
    pub fn reach(&self, half: DVec3) -> DVec3 {
        let [x, y, z] = self.axes;
        x.abs() * half.x + y.abs() * half.y + z.abs() * half.z
    }

    /// Turns a point about the origin and then moves it, rounding once.
    #[inline]
    pub fn place<V: Vector>(&self, point: V, translation: V) -> V {
        to_f32(self.apply(to_f64(point)) + to_f64(translation))
    }
}
