//! A collider for each entity with a [`Hitbox`], which follows its `GlobalTransform`.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use sweepcast::ShapeError;
use sweepcast::world::{Collider, ColliderId, CollisionWorld};

/// A collider in its entity's own space. The entity's transform replaces its pose and its scale.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Hitbox(pub Collider<Vec3>);

/// Every [`Hitbox`], where it was at the end of the last frame.
#[derive(Resource, Default, Debug)]
pub struct Collisions {
    /// `world[hit.index]` is the entity that was hit.
    pub world: CollisionWorld<Vec3, Entity>,
    ids: EntityHashMap<ColliderId>,
}

impl Collisions {
    /// The entity's collider, if it has one yet.
    #[must_use]
    pub fn id(&self, entity: Entity) -> Option<ColliderId> {
        self.ids.get(&entity).copied()
    }

    fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.world.remove(id);
        }
    }
}

/// A hitbox that is replaced keeps its id, so its touches go on.
pub(crate) fn store_changed(
    changed: Query<(Entity, &Hitbox, &GlobalTransform), Changed<Hitbox>>,
    mut collisions: ResMut<Collisions>,
) {
    let Collisions { world, ids } = &mut *collisions;
    for (entity, hitbox, transform) in &changed {
        let mut collider = hitbox.0.clone();
        place(&mut collider, transform);
        if let Some(&id) = ids.get(&entity) {
            world.edit(id, |stored| *stored = collider);
        } else {
            ids.insert(entity, world.insert(collider, entity));
        }
    }
}

type Moved = (With<Hitbox>, Changed<GlobalTransform>);

pub(crate) fn follow_transforms(
    moved: Query<(Entity, &GlobalTransform), Moved>,
    mut collisions: ResMut<Collisions>,
) {
    let Collisions { world, ids } = &mut *collisions;
    let mut poses = Vec::new();
    for (entity, transform) in &moved {
        let Some(&id) = ids.get(&entity) else {
            continue;
        };
        let (scale, rotation, translation) = transform.to_scale_rotation_translation();
        // A scale that is taken from a matrix changes in its last bits as the entity turns.
        let has_scale = |old: &Collider<Vec3>| (scale / old.scale()).abs_diff_eq(Vec3::ONE, 1e-6);
        if world.get(id).is_some_and(has_scale) {
            poses.push((id, rotation, translation));
        } else {
            world.edit(id, |collider| place(collider, transform));
        }
    }
    world.set_poses(poses);
}

fn place(collider: &mut Collider<Vec3>, transform: &GlobalTransform) {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    collider.set_pose(rotation, translation);
    collider.set_scale(scale);
    if collider.validate() == Err(ShapeError::UnevenScale) {
        collider.set_scale(scale.signum() * scale.abs().max_element());
    }
}

/// An observer runs at once, so no query finds an entity that has been despawned.
pub(crate) fn remove(event: On<Remove<Hitbox>>, mut collisions: ResMut<Collisions>) {
    collisions.remove(event.entity);
}

pub(crate) fn disable(event: On<Add<Disabled>>, mut collisions: ResMut<Collisions>) {
    collisions.remove(event.entity);
}

/// [`store_changed`] then puts the collider back.
pub(crate) fn enable(
    event: On<Remove<Disabled>>,
    mut hitboxes: Query<&mut Hitbox, Allow<Disabled>>,
) {
    if let Ok(mut hitbox) = hitboxes.get_mut(event.entity) {
        hitbox.set_changed();
    }
}
