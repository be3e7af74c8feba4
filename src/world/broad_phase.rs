//! Which colliders are near a query, or near each other. It knows only boxes, planes, layers
//! and indices.

use alloc::collections::BTreeMap;

use glam::DVec3;

use super::layer_masks::MaskCounts;
use super::layers::Layers;
use super::plane_bounds::plane_bounds;
use super::proxy::{Group, Proxy};
use crate::bvh::{Batch, DynamicTree};
use crate::filter::{Probe, Viewpoint};
use crate::math::{Xyz, to_f64};
use crate::primitives::{Aabb, MAX_COORDINATE, ShapeRef};

// A collider's origin, its translation and its turned geometry add up to less than this.
const _: () = assert!(16.0 * MAX_COORDINATE < Viewpoint::RANGE);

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

/// Fixed colliders have a tree of their own, which moves do not disturb, and so have moving ones
/// that pair with nothing. All boxes count from the centre of the world.
#[derive(Clone, Debug)]
pub(super) struct BroadPhase {
    moving: DynamicTree,
    fixed: DynamicTree,
    unpaired: DynamicTree,
    /// The layers of each plane and half-space.
    unbounded: BTreeMap<usize, u32>,
    masks: MaskCounts,
}

impl BroadPhase {
    pub const fn new() -> Self {
        Self {
            moving: DynamicTree::new(),
            fixed: DynamicTree::new(),
            unpaired: DynamicTree::new(),
            unbounded: BTreeMap::new(),
            masks: MaskCounts::new(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.moving.heap_bytes()
            + self.fixed.heap_bytes()
            + self.unpaired.heap_bytes()
            + self.masks.heap_bytes()
            + self.unbounded.len() * size_of::<(usize, u32)>()
    }

    #[inline]
    pub fn changes(&mut self) -> Changes<'_> {
        Changes {
            moving: self.moving.batch(),
            fixed: self.fixed.batch(),
            unpaired: self.unpaired.batch(),
            unbounded: &mut self.unbounded,
            masks: &mut self.masks,
        }
    }

    /// The indices of the planes and half-spaces, rising.
    pub fn unbounded(&self) -> impl Iterator<Item = usize> {
        self.unbounded.keys().copied()
    }

    /// Visits at least each two bounded colliders that can pair, and whose boxes are within `margin`.
    #[inline]
    pub fn for_each_pair(&self, margin: f32, mut visit: impl FnMut(usize, usize)) {
        let masks = self.masks.by_layer();
        let may_pair = |a: u32, b: u32| masks.may_pair(a, b);
        for other in [None, Some(&self.fixed)] {
            self.moving
                .for_each_pair_where(other, margin, Some(&may_pair), &mut visit);
        }
    }

    /// Visits at least each bounded collider that is within `margin` of a plane or a half-space at
    /// `origin`, and that its layers let it pair with.
    pub fn for_each_near_plane(
        &self,
        plane: &ShapeRef<'_>,
        origin: DVec3,
        layers: &Layers,
        margin: f32,
        visit: &mut dyn FnMut(usize),
    ) {
        let trees = [&self.moving, &self.fixed];
        for tree in &trees[..if layers.is_fixed { 1 } else { 2 }] {
            let Some(Aabb { min, max }) = tree.aabb() else {
                continue;
            };
            let region = Aabb::enclosing(to_f64(min) - origin, to_f64(max) - origin);
            if let Some(bounds) = plane_bounds(plane, margin, &ShapeRef::Aabb(region)) {
                let scope = Scope {
                    origin,
                    layers: Some(layers.mask),
                };
                let bounds = ShapeRef::Obb(&bounds);
                search(
                    &[tree],
                    &scope,
                    &Probe::still(&bounds, 0.0),
                    1.0,
                    &mut |index| {
                        visit(index);
                        1.0
                    },
                );
            }
        }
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
        // The level is most often fixed, and its hit then shortens the other search.
        let trees = [&self.fixed, &self.moving, &self.unpaired];
        search(&trees, scope, probe, limit, visit);
    }
}

#[inline]
fn search(
    trees: &[&DynamicTree],
    scope: &Scope,
    mut probe: &Probe<'_>,
    mut limit: f32,
    visit: &mut dyn FnMut(usize) -> f32,
) {
    let mut viewpoint = None;
    if scope.origin != DVec3::ZERO {
        viewpoint = Viewpoint::new(scope.origin);
        if !scope.origin.is_finite() {
            return;
        } else if viewpoint.is_none() {
            probe = &Probe::EVERYWHERE;
        }
    }
    for tree in trees {
        // A lone collider is often the whole level, whose box would reject nothing.
        let probe = if tree.count() == 1 {
            &Probe::EVERYWHERE
        } else {
            probe
        };
        if limit >= 0.0 && tree.count() > 0 {
            tree.for_each_candidate_from(
                viewpoint.as_ref(),
                probe,
                limit,
                scope.layers,
                &mut |index, _| {
                    limit = visit(index);
                    limit
                },
            );
        }
    }
}

/// Changes to the broad phase. The trees are mended when this is dropped.
pub(super) struct Changes<'a> {
    moving: Batch<'a>,
    fixed: Batch<'a>,
    unpaired: Batch<'a>,
    unbounded: &'a mut BTreeMap<usize, u32>,
    masks: &'a mut MaskCounts,
}

impl Changes<'_> {
    /// Gives a proxy other layers. It must then be [set](Self::set) or [removed](Self::remove).
    pub fn set_layers(&mut self, proxy: &mut Proxy, layers: Layers) {
        self.masks.replace(&proxy.layers, &layers);
        proxy.layers = layers;
    }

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
            Some(Group::Unpaired) => _ = self.unpaired.set(index, aabb, layers),
            Some(Group::Unbounded) => _ = self.unbounded.insert(index, layers),
            None => {}
        }
    }

    pub fn remove(&mut self, index: usize, group: Option<Group>) {
        match group {
            Some(Group::Moving) => self.moving.remove(index),
            Some(Group::Fixed) => self.fixed.remove(index),
            Some(Group::Unpaired) => self.unpaired.remove(index),
            Some(Group::Unbounded) => _ = self.unbounded.remove(&index),
            None => {}
        }
    }
}
