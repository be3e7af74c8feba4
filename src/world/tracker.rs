//! When colliders begin and cease to touch.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use super::collision_world::CollisionWorld;
use super::id::ColliderId;
use crate::math::Vector;

/// A change in whether two colliders touch. The lower id comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TouchEvent {
    /// They are an overlapping pair, and at the last update were not.
    Began(ColliderId, ColliderId),
    /// They were, and no longer are. Either may have been removed.
    Ended(ColliderId, ColliderId),
}

/// Remembers a world's [overlapping pairs](CollisionWorld::for_each_overlapping_pair), and reports
/// the changes: for triggers.
///
/// ```
/// use sweepcast::world::{Collider, CollisionWorld, TouchEvent, TouchTracker};
/// use sweepcast::{Aabb, Sphere};
///
/// let mut world = CollisionWorld::new();
/// let zone = world.insert(Collider::new(Aabb::new([-2.0; 3], [2.0; 3])), ());
/// let player = world.insert(Collider::new(Sphere::new([0.0; 3], 0.5)), ());
///
/// let (mut touches, mut events) = (TouchTracker::new(), Vec::new());
/// for x in [9.0, 1.0, 0.0, -9.0] {
///     world.set_pose(player, [0.0, 0.0, 0.0, 1.0], [x, 0.0, 0.0]);
///     touches.update(&world, |event| events.push(event));
/// }
/// assert_eq!(events, [TouchEvent::Began(zone, player), TouchEvent::Ended(zone, player)]);
/// ```
#[doc(alias = "trigger", alias = "sensor", alias = "collision_events")]
#[derive(Clone, Default)]
pub struct TouchTracker {
    /// In order.
    pub(super) pairs: Vec<(ColliderId, ColliderId)>,
    /// Those of the update before. Only their memory is of use.
    earlier: Vec<(ColliderId, ColliderId)>,
}

impl TouchTracker {
    /// A tracker that knows of no touch.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            pairs: Vec::new(),
            earlier: Vec::new(),
        }
    }

    /// Calls `visit` for each pair that has begun or ceased to touch since the last update, in the
    /// order of their ids. Removing a collider ends its touches. Ids belong to one world, so give
    /// each world a tracker of its own.
    ///
    /// It allocates only when there are more pairs than it has had room for.
    pub fn update<V: Vector, T>(
        &mut self,
        world: &CollisionWorld<V, T>,
        mut visit: impl FnMut(TouchEvent),
    ) {
        core::mem::swap(&mut self.pairs, &mut self.earlier);
        self.pairs.clear();
        world.for_each_overlapping_pair(|a, b| self.pairs.push((a, b)));
        self.report_changes(&mut visit);
    }

    /// Whether two colliders, in either order, touched at the last update.
    #[must_use]
    pub fn contains(&self, a: ColliderId, b: ColliderId) -> bool {
        self.pairs.binary_search(&(a.min(b), a.max(b))).is_ok()
    }

    /// The pairs that touched at the last update, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ColliderId, ColliderId)> {
        self.pairs.iter().copied()
    }

    /// The exact size of the tracker's allocations.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        (self.pairs.capacity() + self.earlier.capacity()) * size_of::<(ColliderId, ColliderId)>()
    }

    /// Sorts the new pairs, and merges them with the earlier ones.
    fn report_changes(&mut self, visit: &mut dyn FnMut(TouchEvent)) {
        // One world has one id for each index, so this is the order of the ids.
        self.pairs
            .sort_unstable_by_key(|(a, b)| u64::from(a.index) << u32::BITS | u64::from(b.index));
        self.earlier
            .reserve(self.pairs.len().saturating_sub(self.earlier.len()));
        let (mut old, mut new) = (&self.earlier[..], &self.pairs[..]);
        loop {
            let order = match (old.first(), new.first()) {
                (Some(old), Some(new)) => old.cmp(new),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => return,
            };
            match order {
                Ordering::Less => visit(TouchEvent::Ended(old[0].0, old[0].1)),
                Ordering::Greater => visit(TouchEvent::Began(new[0].0, new[0].1)),
                Ordering::Equal => {}
            }
            old = &old[usize::from(order.is_le())..];
            new = &new[usize::from(order.is_ge())..];
        }
    }
}

/// Trackers are equal when they know of the same touches.
impl PartialEq for TouchTracker {
    fn eq(&self, other: &Self) -> bool {
        self.pairs == other.pairs
    }
}

impl Eq for TouchTracker {}

impl fmt::Debug for TouchTracker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(&self.pairs).finish()
    }
}
