//! The world's colliders, and changing them.

use alloc::vec::Vec;
use core::fmt;

use super::broad_phase::BroadPhase;
use super::collider::Collider;
use super::id::ColliderId;
use super::ids::{Ids, MAX_COLLIDERS};
use super::layers::Layers;
use super::proxy::Proxy;
use super::refresh::{Edit, place, refresh};
use crate::bvh::bytes_of;
use crate::math::Vector;
use crate::primitives::Aabb;

/// Colliders that come, move and go, each with a `T` of the caller's own.
///
/// A world is a [`ShapeSet`](crate::ShapeSet) whose members are its colliders: a hit's `index` is
/// that of the collider's id, and its `part` is the triangle or the part within the collider. Every
/// query sees every change made before it, and any number of threads may query at once.
///
/// Answers are right to 32·ε·S, or to twice the shape's own bound if that is larger. S covers the
/// geometry's own coordinates and the translations; see [`around`](Self::around) for large worlds.
///
/// ```
/// use sweepcast::world::{Collider, CollisionWorld};
/// use sweepcast::{Ray, ShapeSet, Sphere};
///
/// let no_turn = [0.0, 0.0, 0.0, 1.0];
/// let ball = Collider::new(Sphere::new([0.0; 3], 1.0));
/// let mut world = CollisionWorld::new();
/// let goblin = world.insert(ball.clone().with_pose(no_turn, [5.0, 0.0, 0.0]), "goblin");
/// let troll = world.insert(ball.with_pose(no_turn, [9.0, 0.0, 0.0]), "troll");
///
/// let shot = world.ray_cast(&Ray::new([0.0; 3], [1.0, 0.0, 0.0]), 100.0).unwrap();
/// assert_eq!((world[shot.index], shot.hit.t), ("goblin", 4.0));
///
/// world.set_pose(goblin, no_turn, [8.0, 0.0, 0.0]);
/// let mut pairs = Vec::new();
/// world.for_each_overlapping_pair(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(goblin, troll)]);
/// ```
#[doc(
    alias = "scene",
    alias = "ColliderSet",
    alias = "QueryPipeline",
    alias = "broad_phase"
)]
#[derive(Clone)]
pub struct CollisionWorld<V, T = ()> {
    pub(super) ids: Ids,
    /// By index, as the proxies are.
    pub(super) entries: Vec<Option<(Collider<V>, T)>>,
    pub(super) proxies: Vec<Proxy>,
    pub(super) broad_phase: BroadPhase,
    count: usize,
}

impl<V: Vector, T> CollisionWorld<V, T> {
    /// The most colliders that a world holds at once: 2²⁴, about 16 million.
    pub const MAX_COLLIDERS: usize = MAX_COLLIDERS;

    /// An empty world.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            ids: Ids::new(),
            entries: Vec::new(),
            proxies: Vec::new(),
            broad_phase: BroadPhase::new(),
            count: 0,
        }
    }

    /// A world of these entries, one for each index of `ids`.
    #[cfg(feature = "serde")]
    pub(super) fn from_entries(ids: Ids, entries: Vec<Option<(Collider<V>, T)>>) -> Self {
        let (mut proxies, mut broad_phase) =
            (alloc::vec![Proxy::VACANT; entries.len()], BroadPhase::new());
        let mut changes = broad_phase.changes();
        for (index, entry) in entries.iter().enumerate() {
            if let Some((collider, _)) = entry {
                refresh(index, collider, &mut proxies[index], &mut changes);
            }
        }
        drop(changes);
        Self {
            ids,
            count: entries.iter().flatten().count(),
            entries,
            proxies,
            broad_phase,
        }
    }

    /// Adds a collider, valid or not, and the caller's data for it.
    ///
    /// # Panics
    /// If the world already holds [`MAX_COLLIDERS`](Self::MAX_COLLIDERS).
    #[track_caller]
    pub fn insert(&mut self, collider: Collider<V>, data: T) -> ColliderId {
        let id = self.ids.issue();
        let index = id.index();
        if index == self.entries.len() {
            self.entries.push(None);
            self.proxies.push(Proxy::VACANT);
        }
        let (collider, _) = self.entries[index].insert((collider, data));
        refresh(
            index,
            collider,
            &mut self.proxies[index],
            &mut self.broad_phase.changes(),
        );
        self.count += 1;
        id
    }

    /// Removes a collider and returns its data, or `None` if it was removed before.
    pub fn remove(&mut self, id: ColliderId) -> Option<T> {
        self.entry(id)?;
        let (proxy, mut changes) = (&mut self.proxies[id.index()], self.broad_phase.changes());
        changes.set_layers(proxy, Layers::NONE);
        changes.remove(id.index(), proxy.group);
        drop(changes);
        self.vacate(id.index())
    }

    /// Removes all colliders. None of their ids will match again.
    pub fn clear(&mut self) {
        self.broad_phase = BroadPhase::new();
        for index in 0..self.entries.len() {
            self.vacate(index);
        }
        self.ids.free.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Turns a collider by a quaternion (x, y, z, w), and moves it to `translation` from its origin.
    /// For a removed id nothing happens, and this returns `false`.
    pub fn set_pose(
        &mut self,
        id: ColliderId,
        rotation: impl Into<[f32; 4]>,
        translation: V,
    ) -> bool {
        self.set_poses([(id, rotation.into(), translation)]);
        self.contains(id)
    }

    /// [`set_pose`](Self::set_pose) for many colliders, and much faster than one at a time.
    pub fn set_poses(
        &mut self,
        poses: impl IntoIterator<Item = (ColliderId, impl Into<[f32; 4]>, V)>,
    ) {
        let mut changes = self.broad_phase.changes();
        for (id, rotation, translation) in poses {
            if self.ids.is_current(id)
                && let Some((collider, _)) = &mut self.entries[id.index()]
            {
                collider.set_pose(rotation, translation);
                place(
                    id.index(),
                    collider,
                    &mut self.proxies[id.index()],
                    &mut changes,
                );
            }
        }
    }

    /// Changes a collider in any way, and returns what `change` does. For a removed id `change` is
    /// not called, and this returns `None`. If `change` panics, the world keeps what it had changed.
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Ray, ShapeSet, Voxels};
    ///
    /// let mut world = CollisionWorld::new();
    /// let pillar = Voxels::from_fn([0.0; 3], [1.0; 3], [1, 4, 1], |_| true)?;
    /// let id = world.insert(Collider::new(pillar), ());
    /// world.edit(id, |collider| collider.voxels_mut().unwrap().set([0, 3, 0], false)).unwrap()?;
    ///
    /// let down = Ray::new([0.5, 9.0, 0.5], [0.0, -1.0, 0.0]);
    /// assert_eq!(world.ray_cast(&down, 9.0).unwrap().hit.t, 6.0);
    /// # Ok::<(), sweepcast::GridError>(())
    /// ```
    pub fn edit<R>(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Collider<V>) -> R,
    ) -> Option<R> {
        self.entry(id)?;
        let index = id.index();
        let edit = Edit {
            index,
            collider: &mut self.entries[index].as_mut()?.0,
            proxy: &mut self.proxies[index],
            broad_phase: &mut self.broad_phase,
        };
        Some(change(edit.collider))
    }

    /// Whether the collider is still in the world.
    #[must_use]
    pub fn contains(&self, id: ColliderId) -> bool {
        self.entry(id).is_some()
    }

    /// The collider, unless it has been removed.
    #[must_use]
    pub fn get(&self, id: ColliderId) -> Option<&Collider<V>> {
        Some(&self.entry(id)?.0)
    }

    /// The caller's data for a collider, unless it has been removed.
    #[must_use]
    pub fn data(&self, id: ColliderId) -> Option<&T> {
        Some(&self.entry(id)?.1)
    }

    /// [`data`](Self::data), to change.
    #[must_use]
    pub fn data_mut(&mut self, id: ColliderId) -> Option<&mut T> {
        Some(&mut self.entry_mut(id)?.1)
    }

    /// The id of the collider at a hit's `index`, if there is one.
    #[must_use]
    pub fn id(&self, index: usize) -> Option<ColliderId> {
        self.entries
            .get(index)?
            .as_ref()
            .map(|_| self.ids.at(index))
    }

    /// Every collider with its id and its data, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (ColliderId, &Collider<V>, &T)> {
        self.entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| {
                let (collider, data) = entry.as_ref()?;
                Some((self.ids.at(index), collider, data))
            })
    }

    /// How many colliders there are. [`len`](crate::ShapeSet::len) is a bound on their indices.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// A box around the collider, counted from the centre of the world and rounded outwards. For a
    /// geometry with parts it is the box around its own box, once that is posed.
    ///
    /// `None` for a plane or a half-space, and for a collider that is removed, invalid or empty.
    #[must_use]
    pub fn aabb_of(&self, id: ColliderId) -> Option<Aabb<V>> {
        self.entry(id)?;
        self.proxies[id.index()].bounds().map(Aabb::convert)
    }

    /// About how much the world has allocated, without its hulls, meshes, grids and compounds, or
    /// what the caller's data points to.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        let ids = bytes_of(&self.ids.generations) + bytes_of(&self.ids.free);
        ids + bytes_of(&self.entries) + bytes_of(&self.proxies) + self.broad_phase.heap_bytes()
    }

    #[inline]
    fn entry(&self, id: ColliderId) -> Option<&(Collider<V>, T)> {
        self.entries
            .get(id.index())?
            .as_ref()
            .filter(|_| self.ids.is_current(id))
    }

    #[inline]
    fn entry_mut(&mut self, id: ColliderId) -> Option<&mut (Collider<V>, T)> {
        self.entries
            .get_mut(id.index())?
            .as_mut()
            .filter(|_| self.ids.is_current(id))
    }

    /// Empties an index that the broad phase no longer has.
    fn vacate(&mut self, index: usize) -> Option<T> {
        let (_, data) = self.entries[index].take()?;
        self.proxies[index] = Proxy::VACANT;
        self.ids.release(index);
        self.count -= 1;
        Some(data)
    }
}

impl<V: Vector, T> Default for CollisionWorld<V, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V, T> fmt::Debug for CollisionWorld<V, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CollisionWorld")
            .field("count", &self.count)
            .finish_non_exhaustive()
    }
}
