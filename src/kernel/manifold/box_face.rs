//! The face of a box that looks along a normal.

use core::hint::select_unpredictable;

use glam::{DMat3, DVec2, DVec3};

use crate::kernel::operand::Operand;
use crate::kernel::pair::{BoxCore, OwnFrame};
use crate::math::{max, min};

/// In world space.
pub(super) struct BoxFace {
    pub middle: DVec3,
    /// Two unit axes in the face, counter-clockwise about the pair's normal, and one square to it.
    pub axes: [DVec3; 3],
    pub half: DVec2,
    /// Of the corners, counter-clockwise from the one against both axes. Bit `i` says whether a corner
    /// lies along the box's own axis `i`.
    pub numbers: [u32; 4],
}

impl BoxFace {
    /// `side` is 1 for the face along the pair's normal, and −1 for that against it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(shape: &Operand<'_>, normal: DVec3, side: f64) -> Self {
        let (core, pose) = BoxCore::in_own_frame(shape);
        let axes = pose.rotation.unwrap_or(&DMat3::IDENTITY);
        let axes = [&axes.x_axis, &axes.y_axis, &axes.z_axis];
        let cosines = [
            axes[0].dot(normal),
            axes[1].dot(normal),
            axes[2].dot(normal),
        ];
        // The weights keep a box that stands on an edge or a corner from a tie.
        let [x, y, z] = [
            cosines[0].abs(),
            0.998 * cosines[1].abs(),
            0.996 * cosines[2].abs(),
        ];
        let k = select_unpredictable(z > max(x, y), 2, usize::from(y > x));
        let (i, j) = ([1, 2, 0][k], [2, 0, 1][k]);
        // Axis i turns towards axis j counter-clockwise about axis k.
        let (up, half) = (1f64.copysign(cosines[k]), core.half.to_array());
        let first = u32::from(up * side > 0.0) << k | u32::from(up < 0.0) << j;
        Self {
            middle: pose.translation + *axes[k] * (half[k] * up * side),
            axes: [*axes[i], *axes[j] * up, *axes[k]],
            half: DVec2::new(half[i], half[j]),
            numbers: [
                first,
                first ^ 1 << i,
                first ^ 1 << i ^ 1 << j,
                first ^ 1 << j,
            ],
        }
    }

    #[inline(always)]
    pub fn width(&self) -> f64 {
        2.0 * min(self.half.x, self.half.y)
    }
}
