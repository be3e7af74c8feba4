//! The caller's quaternions, worked on in `f64`: in `f32` a box's axes alone would use half of the
//! error budget. glam's own need unit length, and their product is fused on some CPUs.

use glam::{DMat3, DVec3};

use super::{sqrt, to_f64};

pub(crate) const IDENTITY_QUATERNION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The rotation of a quaternion of any length. One that is zero or not finite gives NaN throughout.
pub(crate) fn rotation_matrix(quaternion: [f32; 4]) -> DMat3 {
    let [x, y, z, w] = quaternion.map(f64::from);
    let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
    // Dividing, and by the very sums above it, keeps quarter turns exact.
    let norm = (xx + yy) + (zz + ww);
    let column = |x: f64, y: f64, z: f64| DVec3::new(x, y, z) / norm;
    DMat3::from_cols(
        column(
            (ww + xx) - (yy + zz),
            2.0 * (x * y + w * z),
            2.0 * (x * z - w * y),
        ),
        column(
            2.0 * (x * y - w * z),
            (ww + yy) - (xx + zz),
            2.0 * (y * z + w * x),
        ),
        column(
            2.0 * (x * z + w * y),
            2.0 * (y * z - w * x),
            (ww + zz) - (xx + yy),
        ),
    )
}

/// The unit quaternion that turns by `first` and then by `second`.
pub(crate) fn compose_quaternions(first: [f32; 4], second: [f32; 4]) -> [f32; 4] {
    let split = |[x, y, z, w]: [f32; 4]| (to_f64([x, y, z]), f64::from(w));
    let ((u, a), (v, b)) = (split(second), split(first));
    let (vector, scalar) = (v * a + u * b + u.cross(v), a * b - u.dot(v));
    let norm = sqrt(vector.length_squared() + scalar * scalar);
    [vector.x, vector.y, vector.z, scalar].map(|part| (part / norm) as f32)
}
