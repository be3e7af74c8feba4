//! The pairs of colliders that are near each other, or touch.

use super::collision_world::CollisionWorld;
use super::id::ColliderId;
use super::overlap::{colliders_overlap, shapes_overlap};
use super::proxy::{Content, Proxy};
use crate::math::{Vector, to_f64};
use crate::simd::prefetch_line;

/// Pairs are collected before they are tested, so that their proxies load side by side.
const BATCH: usize = 32;

impl<V: Vector, T> CollisionWorld<V, T> {
    /// Calls `visit` once for each pair whose [boxes](Self::aabb_of) are within `margin` on every
    /// axis, with the lower id first. A collider is near a plane or a half-space when its box is
    /// within `margin` of it.
    ///
    /// Two colliders can be a pair when each is on a layer in the other's mask, at most one is fixed,
    /// and at most one is a plane or a half-space. The order repeats for the same calls on a world.
    #[doc(alias = "broad_phase_pairs")]
    pub fn for_each_nearby_pair(&self, margin: f32, mut visit: impl FnMut(ColliderId, ColliderId)) {
        self.for_each_candidate_pair(margin.max(0.0), false, |a, b| {
            if gap(&self.proxies[a], &self.proxies[b]).is_some_and(|gap| gap <= f64::from(margin)) {
                visit(self.ids.at(a), self.ids.at(b));
            }
        });
    }

    /// Calls `visit` once for each pair that [`overlaps`](Self::overlaps), with the lower id first.
    ///
    /// The pairs are among those that [`for_each_nearby_pair`](Self::for_each_nearby_pair) allows.
    #[doc(alias = "intersection_pairs", alias = "sensor")]
    pub fn for_each_overlapping_pair(&self, mut visit: impl FnMut(ColliderId, ColliderId)) {
        self.for_each_candidate_pair(0.0, true, |a, b| {
            if self.indices_overlap(a, b) {
                visit(self.ids.at(a), self.ids.at(b));
            }
        });
    }

    /// Whether two colliders of any kinds touch or overlap, whatever their layers. A mesh is a
    /// surface, so what is wholly inside one does not touch it.
    ///
    /// `false` if either is removed or invalid, and for two planes or half-spaces.
    #[must_use]
    pub fn overlaps(&self, a: ColliderId, b: ColliderId) -> bool {
        self.contains(a) && self.contains(b) && self.indices_overlap(a.index(), b.index())
    }

    /// Visits at least each two indices that can be a pair and are within `margin`, the lower first.
    #[inline]
    pub(super) fn for_each_candidate_pair(
        &self,
        margin: f32,
        reads_shapes: bool,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (mut batch, mut len) = ([[0; 2]; BATCH], 0);
        let mut flush = |batch: &[[u32; 2]]| {
            for &[a, b] in batch {
                let (a, b) = (a as usize, b as usize);
                if self.proxies[a].layers.pairs_with(&self.proxies[b].layers) {
                    visit(a, b);
                }
            }
        };
        let mut push = |a: usize, b: usize| {
            for proxy in [&self.proxies[a], &self.proxies[b]] {
                prefetch_line(&proxy.layers);
                if reads_shapes {
                    prefetch_line(&proxy.origin);
                }
            }
            batch[len] = [a.min(b) as u32, a.max(b) as u32];
            len += 1;
            if len == BATCH {
                flush(&batch);
                len = 0;
            }
        };
        self.broad_phase.for_each_pair(margin, &mut push);
        for plane in self.broad_phase.unbounded() {
            let Proxy { origin, layers, .. } = &self.proxies[plane];
            if let Some(shape) = self.stored_shape(plane, *origin) {
                let visit = &mut |index| push(plane, index);
                self.broad_phase
                    .for_each_near_plane(&shape, *origin, layers, margin, visit);
            }
        }
        flush(&batch[..len]);
    }

    #[inline]
    fn indices_overlap(&self, a: usize, b: usize) -> bool {
        let origin = self.proxies[a].origin;
        if let (Some(a), Some(b)) = (self.stored_shape(a, origin), self.stored_shape(b, origin)) {
            return shapes_overlap(&a, &b);
        }
        match (
            self.posed(a, origin, &mut None),
            self.posed(b, origin, &mut None),
        ) {
            (Some(a), Some(b)) => colliders_overlap(&a, &b),
            (None, _) | (_, None) => false,
        }
    }
}

/// The widest gap between two boxes on any axis, or that between a box and a plane. It is negative
/// where they overlap.
#[inline]
fn gap(a: &Proxy, b: &Proxy) -> Option<f64> {
    let (aabb, other) = match a.bounds() {
        Some(aabb) => (aabb, b),
        None => (b.bounds()?, a),
    };
    let (min, max) = (to_f64(aabb.min), to_f64(aabb.max));
    if let Some(other) = other.bounds() {
        return Some(
            (to_f64(other.min) - max)
                .max(min - to_f64(other.max))
                .max_element(),
        );
    }
    let Content::Shape(plane) = &other.content else {
        return None;
    };
    let (normal, heights) = plane.shape_ref().slab()?;
    let (at_min, at_max) = (normal * (min - other.origin), normal * (max - other.origin));
    let (low, high) = (
        at_min.min(at_max).element_sum(),
        at_min.max(at_max).element_sum(),
    );
    Some((low - heights.high).max(heights.low - high))
}
