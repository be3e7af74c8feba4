//! What every filter for triangles does.

use fearless_simd::Simd;

use super::packet::TrianglePacket;
use crate::filter::boxes::BoxFilter;
use crate::filter::passed::Passed;

/// A query, prepared to reject eight triangles at a time. Its keys are those of its box filter.
pub(crate) trait TriangleFilter {
    /// Whether [`estimate`](Self::estimate) says anything. If so, a member may be visited twice.
    const ESTIMATES: bool = false;

    /// Whether it seldom passes more than two of a node's boxes.
    const IS_THIN: bool = false;

    fn box_filter(&self) -> &impl BoxFilter;

    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S>;

    /// Filters triangles, and estimates the limit that will be left once they have been visited.
    #[inline(always)]
    fn estimate<S: Simd>(
        &self,
        simd: S,
        packet: TrianglePacket<'_>,
        limit: f32,
    ) -> (Passed<S>, f32) {
        (self.triangles(simd, packet, limit), limit)
    }
}
