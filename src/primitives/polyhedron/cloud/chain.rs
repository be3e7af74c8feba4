//! Straightens a chain of edges, by the Douglas–Peucker algorithm.

use alloc::vec;

use crate::math::{Xyz, index_of_greatest, max, to_f64};

pub(super) fn distance_to_segment(point: Xyz, from: Xyz, to: Xyz) -> f64 {
    let (offset, along) = (to_f64(point) - to_f64(from), to_f64(to) - to_f64(from));
    let t = offset.dot(along) / max(along.length_squared(), f64::MIN_POSITIVE);
    offset.distance(along * t.clamp(0.0, 1.0))
}

/// Marks the chain's ends as `kept`, and enough of its other points that all are within `width`
/// of the chain through those.
pub(super) fn keep_bends(chain: &[u32], points: &[Xyz], width: f64, kept: &mut [bool]) {
    let position = |&index: &u32| points[index as usize];
    kept[chain[0] as usize] = true;
    kept[chain[chain.len() - 1] as usize] = true;
    let mut pieces = vec![chain];
    while let Some(piece) = pieces.pop() {
        let [from, inner @ .., to] = piece else {
            continue;
        };
        let (from, to) = (position(from), position(to));
        let is_off = |index: &u32| distance_to_segment(position(index), from, to) > width;
        if !inner.iter().any(is_off) {
            continue;
        }
        // The longest detour is at a true corner. The point farthest from the chord may be
        // anywhere on an edge that is parallel to it.
        let bend = 1 + index_of_greatest(inner, |index| {
            let point = to_f64(position(index));
            if is_off(index) {
                point.distance(to_f64(from)) + point.distance(to_f64(to))
            } else {
                0.0
            }
        });
        kept[piece[bend] as usize] = true;
        pieces.extend([&piece[..=bend], &piece[bend..]]);
    }
}
