//! The face of a box that looks along a normal.

use core::hint::select_unpredictable;

use glam::{DMat3, DVec2, DVec3};

use crate::kernel::operand::Operand;
use crate::kernel::pair::{BoxCore, OwnFrame};
use crate::math::{axes_of, max, min};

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
        let [first, second, third] = axes_of(pose.rotation.unwrap_or(&DMat3::IDENTITY));
        let cosines = [first.dot(normal), second.dot(normal), third.dot(normal)];
        // With the first two again, the two that follow any one are next to it.
        let (axes, DVec3 { x, y, z }) = ([first, second, third, first, second], core.half);
        let half = [x, y, z, x, y];
        // The weights keep a box that stands on an edge or a corner from a tie.
        let [x, y, z] = [
            cosines[0].abs(),
            0.998 * cosines[1].abs(),
            0.996 * cosines[2].abs(),
        ];
        let k = select_unpredictable(z > max(x, y), 2, usize::from(y > x));
        // The next axis turns towards the last one counter-clockwise about axis k.
        let (i, j, up) = ((k + 1) % 3, (k + 2) % 3, 1f64.copysign(cosines[k]));
        let first = u32::from(up * side > 0.0) << k | u32::from(up < 0.0) << j;
        Self {
            middle: pose.translation + axes[k] * (half[k] * up * side),
            axes: [axes[k + 1], axes[k + 2] * up, axes[k]],
            half: DVec2::new(half[k + 1], half[k + 2]),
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
