//! What every filter for boxes does.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::packet::Boxes;
use crate::filter::passed::Passed;

/// A query, prepared to reject eight boxes at a time.
///
/// It gives each lane a key that is at most that of any answer in the box, and passes the lanes whose
/// keys are within a limit. Keys rise with the time or the distance, and none is negative.
pub(crate) trait BoxFilter {
    /// The finite key of a time or a squared distance. It is negative if that is.
    fn key(&self, limit: f32) -> f32;

    /// Whether the query stays so close to its start that the order of the boxes hardly matters.
    fn is_local(&self, limit: f32) -> bool;

    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S>;

    /// The same, for boxes that have yet to be grown by their `margin`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn exact_boxes<S: Simd>(&self, simd: S, boxes: &Boxes, margin: f32, limit: f32) -> Passed<S> {
        if margin == f32::INFINITY {
            let is_used = boxes.corner(simd, [false; 3]).x.simd_lt(f32::INFINITY);
            return Passed::within(f32x8::splat(simd, 0.0), limit).only(is_used);
        }
        let mut grown = *boxes;
        for (index, row) in grown.0.iter_mut().enumerate() {
            let outwards = if index < 3 { -margin } else { margin };
            *row = (f32x8::load_array_ref(simd, row) + outwards).into();
        }
        self.boxes(simd, &grown, limit)
    }
}
