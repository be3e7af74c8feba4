//! Five scripted seconds: a player picks up a coin, climbs a terrace and stops at a wall.

use std::f32::consts::FRAC_PI_2;

use bevy_app::{App, Last, Startup, TaskPoolPlugin, Update};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_shape::{Cuboid, Plane3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use sweepcast::world::Collider;
use sweepcast::{Capsule, Ray, ShapeSet, Sphere};
use sweepcast_bevy::{Character, CollisionPlugin, Collisions, Hitbox, LevelMesh, Touch};

const LEVEL: u32 = 1;
const PLAYERS: u32 = 2;
const PICKUPS: u32 = 4;

/// Bevy's fixed steps in a second.
const RATE: usize = 64;

#[derive(Component)]
struct Coin;

fn main() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .add_plugins(CollisionPlugin)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Assets<Mesh>>()
        .add_systems(Startup, (spawn_level, spawn_player_and_coin))
        .add_systems(Update, pick_up)
        .add_systems(Last, (print_touches, print_ground).chain());
    for _frame in 0..5 * RATE {
        app.update();
    }
    app.add_systems(Last, look_ahead);
    app.update();
}

fn spawn_level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let floor = Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(20.0))));
    commands.spawn((Name::new("floor"), floor, LevelMesh));

    // The house's -Z is the world's -X, so its terrace reaches from x = 4 to 8, where its wall is.
    let house = Transform::from_xyz(8.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let house = commands.spawn(house).id();
    let cube = Mesh3d(meshes.add(Cuboid::from_length(1.0)));
    for (name, center, size) in [
        ("terrace", [0.0, 0.125, -2.0], [6.0, 0.25, 4.0]),
        ("wall", [0.0, 1.5, 0.25], [6.0, 3.0, 0.5]),
    ] {
        let place = Transform::from_translation(center.into()).with_scale(size.into());
        let part = (Name::new(name), cube.clone(), LevelMesh);
        commands.spawn((part, place, ChildOf(house)));
    }
}

fn spawn_player_and_coin(mut commands: Commands) {
    let body = Collider::new(Capsule::new(Vec3::Y * 0.4, Vec3::Y * 1.4, 0.4));
    commands.spawn((
        Name::new("player"),
        Hitbox(body.with_layers(PLAYERS).with_mask(PICKUPS)),
        Character::new(Vec3::X * 2.0, LEVEL | PLAYERS),
        Transform::from_xyz(0.0, 0.01, 0.0),
    ));
    let ball = Collider::new(Sphere::new(Vec3::ZERO, 0.25));
    commands.spawn((
        Name::new("coin"),
        Coin,
        Hitbox(ball.with_layers(PICKUPS).with_mask(PLAYERS)),
        Transform::from_xyz(2.0, 1.0, 0.0),
    ));
}

fn pick_up(mut touches: MessageReader<Touch>, coins: Query<&Coin>, mut commands: Commands) {
    for touch in touches.read() {
        if let Touch::Began(pair) = *touch {
            for coin in pair.into_iter().filter(|&entity| coins.contains(entity)) {
                commands.entity(coin).try_despawn();
            }
        }
    }
}

fn print_touches(
    mut touches: MessageReader<Touch>,
    player: Single<(Entity, &Transform), With<Character>>,
    names: Query<&Name>,
) {
    let (player, transform) = *player;
    for touch in touches.read() {
        let (verb, [a, b]) = match *touch {
            Touch::Began(pair) => ("touches", pair),
            Touch::Ended(pair) => ("no longer touches", pair),
        };
        let other = names.get(if a == player { b } else { a });
        let other = other.map_or("despawned entity", Name::as_str);
        let x = transform.translation.x;
        println!("At x = {x:.3} the player {verb} the {other}.");
    }
}

fn print_ground(player: Single<&Character>, names: Query<&Name>, mut last: Local<Option<Entity>>) {
    if let Some(ground) = player.ground
        && last.replace(ground) != Some(ground)
        && let Ok(name) = names.get(ground)
    {
        println!("The player stands on the {name}.");
    }
}

fn look_ahead(
    player: Single<&Transform, With<Character>>,
    collisions: Res<Collisions>,
    names: Query<&Name>,
) -> Result {
    let Vec3 { x, y, .. } = player.translation;
    println!("The player has stopped at x = {x:.3}, y = {y:.3}.");

    let gaze = Ray::new(player.translation + Vec3::Y * 1.6, Vec3::X);
    if let Some(seen) = collisions.world.on_layers(LEVEL).ray_cast(&gaze, 100.0) {
        let name = names.get(collisions.world[seen.index])?;
        println!("The {name} is {:.3} ahead.", seen.hit.t);
    }
    Ok(())
}
