//! What every filter for boxes does.

use fearless_simd::Simd;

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
}
