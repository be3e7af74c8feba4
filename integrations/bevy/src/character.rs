//! A character that walks through the other entities' hitboxes.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::Transform;
use sweepcast::slide::Mover;
use sweepcast::world::Geometry;

use crate::colliders::{Collisions, Hitbox};

const GRAVITY: f32 = 9.81;

/// Walks an entity that has a convex [`Hitbox`], no parent and a scale of 1, with Y up.
#[derive(Component, Clone, Debug)]
pub struct Character {
    /// Set `x` and `z` to walk, and `y` to jump.
    pub velocity: Vec3,
    /// The layers that stop it.
    pub solid: u32,
    /// Its skin, slope and steps.
    pub mover: Mover<Vec3>,
    /// What it stood on after its last step.
    pub ground: Option<Entity>,
}

impl Character {
    /// A character that is stopped by the `solid` layers, and takes stairs of up to 0.3.
    #[must_use]
    pub fn new(velocity: Vec3, solid: u32) -> Self {
        let mover = Mover::new(Vec3::Y, 0.01);
        Self {
            velocity,
            solid,
            mover: mover.step_height(0.3).snap_distance(0.3),
            ground: None,
        }
    }
}

pub(crate) fn walk(
    mut characters: Query<(Entity, &mut Character, &Hitbox, &mut Transform)>,
    collisions: Res<Collisions>,
    time: Res<Time>,
) {
    let (world, dt) = (&collisions.world, time.delta_secs());
    for (entity, mut character, hitbox, mut transform) in &mut characters {
        let Geometry::Convex(shape) = hitbox.0.geometry() else {
            continue;
        };
        let body = shape.transformed(transform.rotation, transform.translation);
        let solid = world.on_layers(character.solid);
        let others = solid.filtered(|index| world[index] != entity);

        character.velocity.y -= GRAVITY * dt;
        let (mover, motion) = (character.mover, character.velocity * dt);
        let movement = mover.move_and_slide_with(&body, motion, &others, |found| {
            if found.hit.normal.y < -0.5 {
                character.velocity.y = character.velocity.y.min(0.0); // a ceiling ends a jump
            }
        });
        transform.translation += movement.displacement;
        character.ground = movement.ground.map(|ground| world[ground.index]);
        if character.ground.is_some() {
            character.velocity.y = character.velocity.y.max(0.0);
        }
    }
}
