//! A character walks.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::TimeUpdateStrategy;
use bevy_transform::components::Transform;
use sweepcast::Capsule;
use sweepcast::world::Collider;
use sweepcast_bevy::{Character, Hitbox};

use crate::support::{app, assert_near, assert_surface, block, spawn, transform};

/// A floor at y = 0, and a capsule 1.8 tall with a radius of 0.4 on it. Both are on layer 1.
fn floor_and_player(app: &mut App, velocity: Vec3) -> [Entity; 2] {
    let floor = spawn(app, block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]));
    let body = Collider::new(Capsule::new(Vec3::Y * 0.4, Vec3::Y * 1.4, 0.4));
    let player = spawn(app, (Hitbox(body), Transform::from_xyz(0.0, 0.01, 0.0)));
    app.update();
    let character = Character::new(velocity, 1);
    app.world_mut().entity_mut(player).insert(character);
    [floor, player]
}

fn ground(app: &App, player: Entity) -> Option<Entity> {
    app.world().get::<Character>(player).unwrap().ground
}

#[test]
fn it_climbs_a_step_and_slides_along_a_wall_at_any_frame_rate() {
    for rate in [16, 64, 256] {
        let mut app = app();
        let step = spawn(&mut app, block([2.0, 0.0, -50.0], [9.0, 0.25, 50.0]));
        spawn(&mut app, block([5.0, 0.0, -50.0], [6.0, 3.0, 50.0]));
        let [floor, player] = floor_and_player(&mut app, Vec3::new(2.0, 0.0, 1.0));
        let frame = Duration::from_secs(1) / rate;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));

        (0..rate / 2).for_each(|_| app.update());
        assert_near(transform(&mut app, player).translation, [1.0, 0.01, 0.5]);
        assert_eq!(ground(&app, player), Some(floor));

        (0..3 * rate).for_each(|_| app.update());
        let Vec3 { x, y, z } = transform(&mut app, player).translation;
        assert_near(Vec3::new(x, y, 0.0), [4.59, 0.26, 0.0]);
        assert_eq!(ground(&app, player), Some(step));
        assert_surface(&app, player, [4.59, 2.06, z], Vec3::NEG_Y);

        (0..rate).for_each(|_| app.update());
        assert_near(
            transform(&mut app, player).translation,
            [4.59, 0.26, z + 1.0],
        );
    }
}

#[test]
fn it_walks_through_other_layers_and_falls_when_the_floor_is_despawned() {
    let mut app = app();
    let mist = block([1.0, 0.0, -1.0], [1.5, 3.0, 1.0]).0.with_layers(2);
    spawn(&mut app, Hitbox(mist));
    let [floor, player] = floor_and_player(&mut app, Vec3::X * 2.0);
    (0..64).for_each(|_| app.update());
    assert_near(transform(&mut app, player).translation, [2.0, 0.01, 0.0]);

    // Step k of 32 falls k·g/64², and the k sum to 528.
    app.world_mut().despawn(floor);
    (0..32).for_each(|_| app.update());
    let y = 0.01 - 9.81 * 528.0 / 4096.0;
    assert_near(transform(&mut app, player).translation, [3.0, y, 0.0]);
    assert_eq!(ground(&app, player), None);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut app = app();
    spawn(&mut app, block([-9.0, 2.0, -9.0], [9.0, 3.0, 9.0]));
    let [floor, player] = floor_and_player(&mut app, Vec3::Y * 6.0);
    let mut top = 0.0;
    // Up 0.18 takes 2 steps, and down 12. Without the ceiling's stop it would rise for 39.
    for _ in 0..16 {
        app.update();
        top = transform(&mut app, player).translation.y.max(top);
    }
    assert_near(Vec3::Y * top, [0.0, 0.19, 0.0]);
    assert_eq!(ground(&app, player), Some(floor));
}
