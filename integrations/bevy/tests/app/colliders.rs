//! Colliders follow their entities.

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};
use sweepcast::world::Collider;
use sweepcast::{ShapeSet, Sphere};
use sweepcast_bevy::Hitbox;

use crate::support::{app, assert_surface, ball, block, colliders, shoot, spawn, transform};

#[test]
fn a_child_follows_its_parent_and_then_another() {
    let mut app = app();
    let parent = spawn(&mut app, Transform::from_xyz(10.0, 0.0, 0.0));
    let arm = Transform::from_xyz(2.0, 0.0, 0.0);
    let child = spawn(&mut app, (ball(0.5), arm, ChildOf(parent)));
    app.update();
    assert_surface(&app, child, [11.5, 0.0, 0.0], Vec3::X);

    // A quarter turn about Y takes +X to -Z.
    transform(&mut app, parent).rotate_y(FRAC_PI_2);
    app.update();
    assert_surface(&app, child, [9.5, 0.0, -2.0], Vec3::X);

    transform(&mut app, parent).scale = Vec3::splat(3.0);
    app.update();
    assert_surface(&app, child, [8.5, 0.0, -6.0], Vec3::X);

    let other = spawn(&mut app, Transform::from_xyz(0.0, 7.0, 0.0));
    app.world_mut().entity_mut(child).insert(ChildOf(other));
    app.update();
    assert_surface(&app, child, [1.5, 7.0, 0.0], Vec3::X);
    assert_eq!(colliders(&app).count(), 1);
}

#[test]
fn every_mirror_puts_a_lopsided_box_where_bevy_draws_it() {
    let (min, max) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(2.0, 4.0, 7.0));
    let mut app = app();
    let turn = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.0);
    let parent = Transform::from_xyz(5.0, -1.0, 2.0).with_rotation(turn);
    let parent = spawn(&mut app, parent);
    let child = spawn(&mut app, (block(min.into(), max.into()), ChildOf(parent)));

    let signs =
        |bits: u32| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }));
    for mirror in 0..8 {
        transform(&mut app, parent).scale = signs(mirror) * Vec3::new(2.0, 0.5, 3.0);
        app.update();
        let global = app.world().get::<GlobalTransform>(child).unwrap();
        let is_solid = |local: Vec3| {
            colliders(&app).any_overlap(&Sphere::new(global.transform_point(local), 0.0))
        };
        for corner in 0..8 {
            let (center, half) = (min.midpoint(max), signs(corner) * (max - min) / 2.0);
            assert!(is_solid(center + half * 0.999), "mirror {mirror}");
            assert!(!is_solid(center + half * 1.001), "mirror {mirror}");
        }
    }
}

#[test]
fn a_round_shape_takes_the_largest_of_uneven_scales_and_still_mirrors() {
    let mut app = app();
    let hitbox = Hitbox(Collider::new(Sphere::new(Vec3::Y * 2.0, 1.0)));
    let squashed = Transform::from_scale(Vec3::new(1.0, -3.0, 2.0));
    let entity = spawn(&mut app, (hitbox, squashed));
    app.update();
    assert_surface(&app, entity, [-3.0, -6.0, 0.0], Vec3::X);
}

#[test]
fn a_ball_stays_solid_when_its_quaternion_has_drifted() {
    let mut app = app();
    let entity = spawn(&mut app, ball(1.0));
    app.update();
    // Its matrix is 1.00004 long across the turn's axis, and 1 along it.
    transform(&mut app, entity).rotation = Quat::from_rotation_y(FRAC_PI_2) * 1.000_02;
    app.update();
    assert_surface(&app, entity, [-1.0, 0.0, 0.0], Vec3::X);
}

#[test]
fn a_scale_of_zero_or_a_nan_hides_only_that_collider_and_only_while_it_lasts() {
    let mut app = app();
    let near = spawn(&mut app, ball(1.0));
    let far = spawn(&mut app, (ball(1.0), Transform::from_xyz(5.0, 0.0, 0.0)));
    for broken in [
        Transform::from_scale(Vec3::ZERO),
        Transform::from_scale(Vec3::new(1.0, 0.0, 1.0)),
        Transform::from_translation(Vec3::NAN),
    ] {
        *transform(&mut app, near) = broken;
        app.update();
        assert_surface(&app, far, [4.0, 0.0, 0.0], Vec3::X);

        *transform(&mut app, near) = Transform::IDENTITY;
        app.update();
        assert_surface(&app, near, [-1.0, 0.0, 0.0], Vec3::X);
    }
}

#[test]
fn a_changed_hitbox_replaces_the_collider() {
    let mut app = app();
    let entity = spawn(&mut app, (ball(1.0), Transform::from_xyz(5.0, 0.0, 0.0)));
    app.update();
    *app.world_mut().get_mut(entity).unwrap() = ball(2.0);
    app.update();
    assert_surface(&app, entity, [3.0, 0.0, 0.0], Vec3::X);

    let mut same_frame = app.world_mut().entity_mut(entity);
    same_frame.remove::<Hitbox>().insert(ball(3.0));
    app.update();
    assert_surface(&app, entity, [2.0, 0.0, 0.0], Vec3::X);
    assert_eq!(colliders(&app).count(), 1);
}

#[test]
fn a_collider_goes_at_once_with_its_component_its_entity_or_its_parent() {
    let mut app = app();
    let parent = spawn(&mut app, Transform::IDENTITY);
    let [first, second, third] = [2.0, 4.0, 6.0].map(|x| {
        let place = Transform::from_xyz(x, 0.0, 0.0);
        spawn(&mut app, (ball(0.5), place, ChildOf(parent)))
    });
    app.update();
    assert_surface(&app, first, [1.5, 0.0, 0.0], Vec3::X);

    app.world_mut().entity_mut(first).remove::<Hitbox>();
    assert_surface(&app, second, [3.5, 0.0, 0.0], Vec3::X);
    app.world_mut().despawn(second);
    assert_surface(&app, third, [5.5, 0.0, 0.0], Vec3::X);
    app.world_mut().despawn(parent);
    assert_eq!(shoot(&app, Vec3::ZERO, Vec3::X), None);

    let fleeting = spawn(&mut app, ball(1.0));
    app.world_mut().despawn(fleeting);
    app.update();
    assert_eq!(colliders(&app).count(), 0);
}

#[test]
fn a_disabled_entity_has_no_collider() {
    let mut app = app();
    let entity = spawn(&mut app, (ball(1.0), Transform::from_xyz(5.0, 0.0, 0.0)));
    app.update();
    app.world_mut().entity_mut(entity).insert(Disabled);
    app.update();
    assert_eq!(colliders(&app).count(), 0);

    app.world_mut().entity_mut(entity).remove::<Disabled>();
    app.update();
    assert_surface(&app, entity, [4.0, 0.0, 0.0], Vec3::X);
}
