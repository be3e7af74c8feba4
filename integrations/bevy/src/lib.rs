//! sweepcast in a Bevy app: colliders that follow their entities, Bevy's meshes, triggers as
//! messages, and a walking character. Copy what you need; docs/bevy.md explains it.

mod character;
mod colliders;
mod meshes;
mod touches;

use bevy_app::{App, FixedUpdate, Plugin, PostStartup, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

pub use character::Character;
pub use colliders::{Collisions, Hitbox};
pub use meshes::{ConversionError, LevelMesh, collision_mesh};
pub use touches::Touch;

/// Keeps [`Collisions`] up to date, writes [`Touch`] messages and walks each [`Character`].
///
/// It needs Bevy's `TransformPlugin` and `TimePlugin`, which are among its `DefaultPlugins`.
#[derive(Debug)]
pub struct CollisionPlugin;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        let follow = || {
            (
                meshes::build_level_meshes,
                colliders::store_changed,
                colliders::follow_transforms,
            )
                .chain()
                .after(TransformSystems::Propagate)
        };
        app.init_resource::<Collisions>()
            .add_message::<Touch>()
            .add_observer(colliders::remove)
            .add_observer(colliders::disable)
            .add_observer(colliders::enable)
            .add_systems(PostStartup, follow())
            .add_systems(PostUpdate, (follow(), touches::report).chain())
            .add_systems(FixedUpdate, character::walk);
    }
}
