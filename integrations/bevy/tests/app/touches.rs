//! Triggers become messages.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use sweepcast_bevy::{Hitbox, Touch};

use crate::support::{app, ball, block, spawn, transform};

/// Runs a frame, and returns its messages.
fn frame(app: &mut App) -> Vec<Touch> {
    app.update();
    let mut messages = app.world_mut().resource_mut::<Messages<Touch>>();
    messages.drain().collect()
}

/// A zone from x = 2 to 4, and a ball of radius 0.5 at `x`. The zone has the lower id.
fn zone_and_ball(app: &mut App, x: f32) -> [Entity; 2] {
    let zone = spawn(app, block([2.0, -1.0, -1.0], [4.0, 1.0, 1.0]));
    app.update();
    [
        zone,
        spawn(app, (ball(0.5), Transform::from_xyz(x, 0.0, 0.0))),
    ]
}

#[test]
fn a_ball_that_crosses_a_zone_enters_once_and_leaves_once() {
    let mut app = app();
    let pair = zone_and_ball(&mut app, 0.0);
    let mut log = Vec::new();
    for x in (0..24).map(|step| step as f32 / 4.0) {
        transform(&mut app, pair[1]).translation.x = x;
        log.extend(frame(&mut app).into_iter().map(|touch| (x, touch)));
    }
    assert_eq!(log, [(1.5, Touch::Began(pair)), (4.75, Touch::Ended(pair))]);
}

#[test]
fn a_despawn_ends_a_touch_though_another_entity_takes_the_index() {
    let mut app = app();
    let [zone, first] = zone_and_ball(&mut app, 3.0);
    assert_eq!(frame(&mut app), [Touch::Began([zone, first])]);

    app.world_mut().despawn(first);
    let second = spawn(&mut app, (ball(0.5), Transform::from_xyz(3.0, 0.0, 0.0)));
    let handover = [Touch::Ended([zone, first]), Touch::Began([zone, second])];
    assert_eq!(frame(&mut app), handover);

    app.world_mut().despawn(zone);
    app.world_mut().despawn(second);
    assert_eq!(frame(&mut app), [Touch::Ended([zone, second])]);
    assert_eq!(frame(&mut app), []);
}

#[test]
fn a_touch_outlasts_a_new_shape_but_not_a_new_mask_or_a_removal() {
    let mut app = app();
    let pair = zone_and_ball(&mut app, 3.0);
    assert_eq!(frame(&mut app), [Touch::Began(pair)]);

    for (hitbox, expected) in [
        (ball(0.25), None),
        (Hitbox(ball(0.25).0.with_mask(2)), Some(Touch::Ended(pair))),
        (ball(0.25), Some(Touch::Began(pair))),
    ] {
        app.world_mut().entity_mut(pair[1]).insert(hitbox);
        assert_eq!(frame(&mut app), expected.as_slice());
    }
    app.world_mut().entity_mut(pair[1]).remove::<Hitbox>();
    assert_eq!(frame(&mut app), [Touch::Ended(pair)]);
}
