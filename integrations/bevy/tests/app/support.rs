//! An app, and questions to ask of it.

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, Ray, ShapeSet, Sphere};
use sweepcast_bevy::{CollisionPlugin, Collisions, Hitbox};

/// An app that has started, and takes one fixed step in each frame.
pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .add_plugins(CollisionPlugin)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.update();
    app
}

pub fn ball(radius: f32) -> Hitbox {
    Hitbox(Collider::new(Sphere::new(Vec3::ZERO, radius)))
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Hitbox {
    Hitbox(Collider::new(Aabb::new(min.into(), max.into())))
}

pub fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

pub fn transform(app: &mut App, entity: Entity) -> Mut<'_, Transform> {
    app.world_mut().get_mut(entity).unwrap()
}

pub fn colliders(app: &App) -> &CollisionWorld<Vec3, Entity> {
    &app.world().resource::<Collisions>().world
}

/// The entity that a ray hits first, and where.
pub fn shoot(app: &App, origin: Vec3, direction: Vec3) -> Option<(Entity, Vec3)> {
    let found = colliders(app).ray_cast(&Ray::new(origin, direction), f32::INFINITY)?;
    Some((colliders(app)[found.index], found.hit.point))
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    let is_near = actual.abs_diff_eq(expected.into(), 1e-4);
    assert!(is_near, "{actual} is not {expected:?}");
}

/// Asserts that a ray along `direction` from 100 before `point` hits `entity` there.
#[track_caller]
pub fn assert_surface(app: &App, entity: Entity, point: [f32; 3], direction: Vec3) {
    let origin = Vec3::from(point) - direction * 100.0;
    let (hit, at) = shoot(app, origin, direction).expect("the ray hits something");
    assert_eq!(hit, entity);
    assert_near(at, point);
}
