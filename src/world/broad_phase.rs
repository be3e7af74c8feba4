//! Which colliders are near a query, or near each other. It knows only boxes, layers and indices.

use alloc::collections::BTreeMap;

use glam::{DMat3, DVec3};

use super::proxy::{Group, Proxy};
use crate::bvh::{Batch, DynamicTree};
use crate::filter::{MovingShape, Probe};
use crate::math::{EPSILON, Isometry, Xyz, to_f64};
use crate::primitives::Aabb;
use crate::set::ScaledPose;

/// What a search sees of a world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    /// The point that queries and hits count from.
    pub origin: DVec3,
    /// With `None`, a collider that is on no layer is seen too.
    pub layers: Option<u32>,
}

impl Scope {
    pub const WHOLE: Self = Self {
        origin: DVec3::ZERO,
        layers: None,
    };
}

/// Fixed colliders have a tree of their own, which moves do not disturb. All boxes count from the
/// centre of the world.
#[derive(Clone, Debug)]
pub(super) struct BroadPhase {
    moving: DynamicTree,
    fixed: DynamicTree,
    /// The layers of each plane and half-space.
    unbounded: BTreeMap<usize, u32>,
}

impl BroadPhase {
    pub const fn new() -> Self {
        Self {
            moving: DynamicTree::new(),
            fixed: DynamicTree::new(),
            unbounded: BTreeMap::new(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.moving.heap_bytes()
            + self.fixed.heap_bytes()
            + self.unbounded.len() * size_of::<(usize, u32)>()
    }

    #[inline]
    pub fn changes(&mut self) -> Changes<'_> {
        Changes {
            moving: self.moving.batch(),
            fixed: self.fixed.batch(),
            unbounded: &mut self.unbounded,
        }
    }

    /// The indices of the planes and half-spaces, rising.
    pub fn unbounded(&self) -> impl Iterator<Item = usize> {
        self.unbounded.keys().copied()
    }

    /// Visits at least each two bounded colliders, not both fixed, whose boxes are within `margin`.
    #[inline]
    pub fn for_each_pair(&self, margin: f32, mut visit: impl FnMut(usize, usize)) {
        self.moving.for_each_pair(margin, &mut visit);
        self.moving
            .for_each_pair_between(&self.fixed, margin, &mut visit);
    }

    /// Visits at least every collider in the scope that answers the probe within the limit, once.
    /// `visit` returns the limit from then on.
    pub fn for_each_candidate(
        &self,
        scope: &Scope,
        probe: &Probe<'_>,
        mut limit: f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) {
        for (&index, &layers) in &self.unbounded {
            if limit >= 0.0 && scope.layers.is_none_or(|mask| mask & layers != 0) {
                limit = visit(index);
            }
        }
        let shift = ScaledPose::rigid(Isometry {
            rotation: DMat3::IDENTITY,
            translation: 0.0 - scope.origin,
        });
        // Far from the centre the filters' margin is metres wide, so a shape's reach is tried again.
        let reach = match probe {
            Probe::Shape(moving) if !shift.is_identity() => {
                Some(swept_bounds(moving, limit, scope.origin))
            }
            Probe::Shape(_) | Probe::Ray(..) | Probe::Point(_) => None,
        };
        let is_beyond_reach = |aabb: &Aabb<Xyz>| {
            reach.is_some_and(|(low, high)| {
                (to_f64(aabb.min).cmpgt(high) | to_f64(aabb.max).cmplt(low)).any()
            })
        };
        shift.with_local_probe(probe, &mut |shifted| {
            // The level is most often fixed, and its hit then shortens the other search.
            for tree in [&self.fixed, &self.moving] {
                if limit >= 0.0 {
                    tree.for_each_candidate(
                        shifted,
                        shift.local_limit(probe, limit),
                        scope.layers,
                        &mut |index, aabb| {
                            if !is_beyond_reach(aabb) {
                                limit = visit(index);
                            }
                            shift.local_limit(probe, limit)
                        },
                    );
                }
            }
        });
    }
}

/// The least and greatest coordinates that a shape seen from `origin` may touch by the time `limit`.
fn swept_bounds(moving: &MovingShape<'_>, limit: f32, origin: DVec3) -> (DVec3, DVec3) {
    let (one, other) = moving.shape.exact_bounds();
    let travel = to_f64(moving.motion) * f64::from(limit.min(f32::MAX));
    let (low, high) = (
        one.min(other) + travel.min(DVec3::ZERO),
        one.max(other) + travel.max(DVec3::ZERO),
    );
    let growth = f64::from(moving.growth);
    let padding = growth + 16.0 * EPSILON * (growth + high.max(-low).max_element());
    (origin + (low - padding), origin + (high + padding))
}

/// Changes to the broad phase. The trees are mended when this is dropped.
pub(super) struct Changes<'a> {
    moving: Batch<'a>,
    fixed: Batch<'a>,
    unbounded: &'a mut BTreeMap<usize, u32>,
}

impl Changes<'_> {
    /// Files a collider under its proxy's group, and takes it from the one that it `was` in.
    #[inline]
    pub fn set(&mut self, index: usize, was: Option<Group>, proxy: &Proxy, aabb: &Aabb<Xyz>) {
        if was != proxy.group {
            self.remove(index, was);
        }
        let layers = proxy.layers.own;
        match proxy.group {
            Some(Group::Moving) => _ = self.moving.set(index, aabb, layers),
            Some(Group::Fixed) => _ = self.fixed.set(index, aabb, layers),
            Some(Group::Unbounded) => _ = self.unbounded.insert(index, layers),
            None => {}
        }
    }

    pub fn remove(&mut self, index: usize, group: Option<Group>) {
        match group {
            Some(Group::Moving) => self.moving.remove(index),
            Some(Group::Fixed) => self.fixed.remove(index),
            Some(Group::Unbounded) => _ = self.unbounded.remove(&index),
            None => {}
        }
    }
}
