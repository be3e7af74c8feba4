//! Sweeping one of a world's own colliders through the rest.

use super::broad_phase::Scope;
use super::collision_world::CollisionWorld;
use super::error::WorldError;
use super::id::ColliderId;
use crate::math::{Vector, to_f64};
use crate::options::SweepOptions;
use crate::primitives::Sealed;
use crate::results::SweepHit;
use crate::set::{Best, Indexed, SinkAdapter, SweepQuery};

impl<V: Vector, T> CollisionWorld<V, T> {
    /// The first collider that a convex or compound one would touch if it moved by `motion`, among
    /// those that it could [pair](Self::for_each_nearby_pair) with. Nothing is moved.
    ///
    /// The hit's `part` is that of the collider that is hit, and its point counts from the
    /// [origin](super::Collider::origin) of the one that is swept. An invalid collider hits nothing.
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Aabb, Sphere, SweepOptions};
    ///
    /// let mut world = CollisionWorld::new();
    /// let ball = world.insert(Collider::new(Sphere::new([0.0; 3], 1.0)), "ball");
    /// world.insert(Collider::new(Aabb::new([5.0, -9.0, -9.0], [6.0, 9.0, 9.0])), "wall");
    ///
    /// let first = world.sweep_collider(ball, [8.0, 0.0, 0.0], SweepOptions::new())?.unwrap();
    /// assert_eq!((world[first.index], first.hit.t), ("wall", 0.5));
    /// # Ok::<(), sweepcast::world::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the collider has been removed, or is neither convex nor a compound.
    #[doc(alias = "test_motion", alias = "cast_collider")]
    pub fn sweep_collider(
        &self,
        id: ColliderId,
        motion: V,
        options: SweepOptions,
    ) -> Result<Option<Indexed<SweepHit<V>>>, WorldError> {
        let collider = self.get(id).ok_or(WorldError::NoSuchCollider { id })?;
        let parts = collider
            .geometry
            .convex_parts()
            .ok_or(WorldError::NotSweepable { id })?;
        let (placement, layers) = (&collider.placement, &collider.layers);
        let Some(pose) = placement
            .valid_pose()
            .filter(|_| self.proxies[id.index()].is_valid)
        else {
            return Ok(None);
        };
        let scope = Scope {
            origin: placement.origin,
            layers: Some(layers.mask),
        };
        let mut best = Best(None);
        let mut sink = SinkAdapter {
            sink: &mut best,
            offset: 0,
            keep: |index: usize| {
                index != id.index() && layers.pairs_with(&self.proxies[index].layers)
            },
            map_hit: |_, hit| Some(hit),
        };
        for part in parts {
            let part = part
                .shape_ref()
                .scaled_and_transformed(to_f64(placement.scale), &pose);
            self.search(
                &scope,
                &SweepQuery::new(part.shape_ref(), motion.into(), options),
                &mut sink,
            );
        }
        Ok(best.0.map(|best| best.map(SweepHit::convert)))
    }
}
