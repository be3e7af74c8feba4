//! A world's touches as messages.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use sweepcast::world::{ColliderId, TouchEvent, TouchTracker};

use crate::colliders::Collisions;

/// A change in whether two entities' hitboxes touch. Every `Began` is followed by one `Ended` with
/// the entities in the same order, also when one is despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// They touch, and in the last frame did not.
    Began([Entity; 2]),
    /// They have parted, or one has lost its hitbox.
    Ended([Entity; 2]),
}

pub(crate) fn report(
    collisions: Res<Collisions>,
    mut tracker: Local<TouchTracker>,
    mut touching: Local<HashMap<[ColliderId; 2], [Entity; 2]>>,
    mut messages: MessageWriter<Touch>,
) {
    let world = &collisions.world;
    tracker.update(world, |event| match event {
        TouchEvent::Began(a, b) => {
            touching.insert([a, b], [world[a], world[b]]);
            messages.write(Touch::Began([world[a], world[b]]));
        }
        // The world no longer knows the entity of a collider that was removed.
        TouchEvent::Ended(a, b) => {
            messages.write_batch(touching.remove(&[a, b]).map(Touch::Ended));
        }
    });
}
