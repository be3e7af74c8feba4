//! The mover on height fields and voxels.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, AnyConvex, Capsule, Cylinder, Mesh, ShapeSet};

use super::scenes::{field_of, voxel_floor};
use crate::level::Level;
use crate::support::random::Random;

const SKIN: f32 = 0.01;
const FRAME_RATES: [f32; 3] = [20.0, 60.0, 240.0];

/// Each is 0.6 wide and 1.8 tall, with its feet at the origin.
fn bodies() -> [AnyConvex<Vec3>; 3] {
    [
        Capsule::new(Vec3::Y * 0.3, Vec3::Y * 1.5, 0.3).into(),
        Aabb::new(vec3(-0.3, 0.0, -0.3), vec3(0.3, 1.8, 0.3)).into(),
        Cylinder::new(Vec3::ZERO, Vec3::Y * 1.8, 0.3).into(),
    ]
}

fn mover(step_height: f32) -> Mover<Vec3> {
    Mover::new(Vec3::Y, SKIN)
        .step_height(step_height)
        .snap_distance(step_height)
}

/// Walks for two seconds, on the ground in every frame. Returns where the feet end.
#[track_caller]
fn walk(
    set: &impl ShapeSet<Vector = Vec3>,
    (mover, body): (Mover<Vec3>, &AnyConvex<Vec3>),
    mut feet: Vec3,
    velocity: Vec3,
    rate: f32,
) -> Vec3 {
    for _ in 0..(2.0 * rate) as usize {
        let motion = (velocity - Vec3::Y * 9.81 / rate) / rate;
        let movement = mover.move_and_slide(&body.translated(feet), motion, set);
        feet += movement.displacement;
        assert!(
            movement.ground.is_some() && !movement.wedged,
            "{body:?} at {feet}"
        );
        assert!(!set.any_overlap(&body.translated(feet)));
    }
    feet
}

#[test]
fn a_field_is_walked_as_a_mesh_of_its_triangles_is() {
    let hills = |x: f32, z: f32| Level::terrain_height(1, x, z);
    let field = field_of(vec3(-40.0, 0.0, -30.0), [0.5, 0.75], [161, 81], hills);
    let mesh = Mesh::from_triangles((0..field.len()).filter_map(|i| field.triangle(i))).unwrap();
    for body in bodies() {
        let mut feet = Vec3::Y * (field.height_at([0.0; 2]).unwrap() + 0.5);
        let mut grounded = 0;
        for frame in 0..1500 {
            let (sine, cosine) = ((frame / 100) as f32 * 2.0).sin_cos();
            let (body, motion) = (body.translated(feet), vec3(sine, -0.3, cosine) * 0.1);
            let movement = mover(0.3).move_and_slide(&body, motion, &field);
            let on_mesh = mover(0.3).move_and_slide(&body, motion, &mesh);
            assert_abs_diff_eq!(movement.displacement, on_mesh.displacement, epsilon = 1e-4);
            feet += movement.displacement;
            grounded += usize::from(movement.ground.is_some());
        }
        assert!(grounded > 1400, "{grounded}");
    }
}

#[test]
fn no_speed_is_lost_on_a_flat_field_or_along_a_voxel_floor_or_wall() {
    let (start, velocity) = (vec3(-4.0, SKIN, -3.0), vec3(4.0, 0.0, 3.0));
    for size in [0.125, 0.4, 1.0] {
        let count = (16.0 / size) as usize;
        let field = field_of(vec3(-8.0, 0.0, -8.0), [size; 2], [count; 2], |_, _| 0.0);
        let room = voxel_floor(size, |center| center.z > 0.0);
        let (floor, at_wall) = (voxel_floor(size, |_| false), vec3(4.0, SKIN, -0.3 - SKIN));
        for (body, rate) in bodies()
            .iter()
            .flat_map(|body| FRAME_RATES.map(|rate| (body, rate)))
        {
            let (walker, end) = ((mover(0.3), body), start + 2.0 * velocity);
            assert_abs_diff_eq!(
                walk(&field, walker, start, velocity, rate),
                end,
                epsilon = 2e-3
            );
            assert_abs_diff_eq!(
                walk(&floor, walker, start, velocity, rate),
                end,
                epsilon = 2e-3
            );
            assert_abs_diff_eq!(
                walk(&room, walker, start, velocity, rate),
                at_wall,
                epsilon = 2e-3
            );
        }
    }
}

#[test]
fn voxel_steps_are_climbed_and_descended_but_a_higher_one_is_not() {
    for (size, tread) in [(0.25, 0.5), (0.5, 1.0), (1.0, 1.0)] {
        let rise = |x: f32| (x / tread).ceil().clamp(0.0, 3.0) * size;
        let stairs = voxel_floor(size, |center| center.y < rise(center.x));
        for (body, rate) in bodies()
            .iter()
            .flat_map(|body| FRAME_RATES.map(|rate| (body, rate)))
        {
            for velocity in [Vec3::X * 3.5, vec3(3.5, 0.0, 1.3)] {
                let (start, walker) = (vec3(-1.5, SKIN, 0.0), (mover(1.1 * size), body));
                let top = walk(&stairs, walker, start, velocity, rate);
                assert_abs_diff_eq!(top.y, 3.0 * size + SKIN, epsilon = 2e-3);
                assert!(top.x > 4.0, "{body:?} got to {top}");
                let bottom = walk(&stairs, walker, top, -velocity, rate);
                assert_abs_diff_eq!(bottom.y, SKIN, epsilon = 2e-3);
                let stopped = walk(&stairs, (mover(0.5 * size), body), start, velocity, rate);
                assert!(
                    stopped.x < 0.0 && stopped.y < 0.5 * size,
                    "{body:?} got to {stopped}"
                );
            }
        }
    }
}

#[test]
fn a_character_walks_through_a_tunnel_that_is_dug_as_it_goes() {
    for (size, yaw) in [(1.0, 0.0), (0.25, 0.0), (0.5, 0.6)] {
        let hill = Collider::new(voxel_floor(size, |center| {
            center.x.abs() < 4.0 && center.y < 5.0
        }));
        let turn = Quat::from_rotation_y(yaw);
        for body in bodies() {
            let mut world = CollisionWorld::new();
            let id = world.insert(hill.clone().with_pose(turn, Vec3::ZERO), ());
            let (start, motion) = (turn * vec3(-6.0, SKIN, 0.5), turn * vec3(0.05, -0.003, 0.0));
            let (mut feet, mut dug, mut was_under_a_roof) = (start, 0, false);
            for frame in 0..600 {
                let movement = mover(0.2).move_and_slide(&body.translated(feet), motion, &world);
                feet += movement.displacement;
                assert_eq!(movement.ground.map(|ground| ground.index), Some(id.index()));
                assert!(!world.any_overlap(&body.translated(feet)));
                was_under_a_roof |= world.sweep(&body.translated(feet), Vec3::Y * 9.0).is_some();
                if (turn.inverse() * feet).x > 6.0 {
                    break;
                } else if frame % 10 == 0 {
                    let reach = Cylinder::new(feet + Vec3::Y * 0.05, feet + Vec3::Y * 1.9, 0.7);
                    let mut parts = Vec::new();
                    world.for_each_contact(&reach, |contact| parts.push(contact.part));
                    dug += parts.len();
                    world.edit(id, |hill| {
                        let voxels = hill.voxels_mut().unwrap();
                        for part in parts {
                            voxels
                                .set(voxels.coordinates(part).unwrap(), false)
                                .unwrap();
                        }
                    });
                }
            }
            assert!(
                (turn.inverse() * feet).x > 6.0 && dug >= 16 && was_under_a_roof,
                "{feet}"
            );
            assert_abs_diff_eq!(feet.y, SKIN, epsilon = 1e-3);
        }
    }
}

#[test]
fn a_character_falls_when_the_ground_is_dug_away_and_is_lifted_when_it_rises() {
    for body in bodies() {
        let settle = |set: &CollisionWorld<Vec3>, mut feet: Vec3| {
            for _ in 0..60 {
                let body = body.translated(feet);
                feet += mover(0.3)
                    .move_and_slide(&body, Vec3::Y * -0.1, set)
                    .displacement;
            }
            feet
        };
        let (start, mut world) = (vec3(0.5, SKIN, 0.5), CollisionWorld::new());
        let field = field_of(vec3(-4.0, 0.0, -4.0), [1.0; 2], [9; 2], |_, _| 0.0);
        let id = world.insert(Collider::new(field), ());
        for sample in [[4, 4], [4, 5], [5, 4], [5, 5]] {
            world.edit(id, |it| {
                it.height_field_mut()
                    .unwrap()
                    .set_height(sample, 0.2)
                    .unwrap()
            });
        }
        let lifted = settle(&world, start);
        assert_abs_diff_eq!(lifted, start + Vec3::Y * 0.2, epsilon = 1e-3);
        world.edit(id, |it| {
            it.height_field_mut()
                .unwrap()
                .set_hole([4, 4], true)
                .unwrap()
        });
        assert!(settle(&world, lifted).y < -5.0);

        world.edit(id, |it| it.set_geometry(voxel_floor(1.0, |_| false)));
        for sunk in [
            start - Vec3::Y * 0.2,
            vec3(0.28, -0.1, 0.1),
            vec3(0.0, -0.6, 0.0),
        ] {
            let freed = settle(&world, sunk);
            assert_abs_diff_eq!(freed.y, SKIN, epsilon = 1e-3);
            assert_abs_diff_eq!(freed, sunk.with_y(SKIN), epsilon = 0.05);
        }
        world.edit(id, |it| {
            it.voxels_mut().unwrap().set([8, 2, 8], false).unwrap()
        });
        assert_abs_diff_eq!(settle(&world, start), start - Vec3::Y, epsilon = 1e-3);
    }
}

#[test]
fn a_character_that_wanders_over_rough_voxels_is_never_in_them() {
    let random = &mut Random::new(1);
    for (size, step_height) in [(0.2, 0.45), (0.5, 0.5), (1.0, 1.0), (1.0, 0.3)] {
        let ground = voxel_floor(size, |center| {
            let hills = 0.25 * Level::terrain_height(3, 9.0 * center.x, 9.0 * center.z);
            center.y < 2.0 + hills || center.x.abs().max(center.z.abs()) > 7.0
        });
        for (body, rate) in bodies()
            .iter()
            .flat_map(|body| FRAME_RATES.map(|rate| (body, rate)))
        {
            let (mut feet, mut velocity, mut distance) = (Vec3::Y * 6.0, Vec3::ZERO, 0.0);
            for frame in 0..(10.0 * rate) as usize {
                if frame % (rate as usize / 2) == 0 {
                    velocity = random.within(6.0).as_vec3().with_y(velocity.y);
                }
                velocity.y -= 9.81 / rate;
                let movement = mover(step_height).move_and_slide(
                    &body.translated(feet),
                    velocity / rate,
                    &ground,
                );
                feet += movement.displacement;
                distance += movement.displacement.with_y(0.0).length();
                velocity.y *= f32::from(movement.ground.is_none());
                assert!(!movement.wedged && feet.y >= 0.0, "{body:?} at {feet}");
                assert!(
                    !ground.any_overlap(&body.translated(feet)),
                    "{body:?} at {feet}"
                );
            }
            assert!(distance > 8.0, "{body:?} went {distance}");
        }
    }
}

#[test]
fn a_step_of_just_the_step_height_is_climbed_and_a_tight_corridor_is_passed() {
    // A step, and on it a corridor one voxel wide and two high.
    let is_corridor = |center: Vec3| (1.0..3.0).contains(&center.y) && center.z == 0.5;
    let house = voxel_floor(1.0, |center| {
        (center.x > -3.0 && center.y < 1.0) || (center.x > 0.0 && !is_corridor(center))
    });
    for (body, rate) in bodies()
        .iter()
        .flat_map(|body| FRAME_RATES.map(|rate| (body, rate)))
    {
        let inside = walk(
            &house,
            (mover(1.0), body),
            vec3(-5.0, SKIN, 0.5),
            Vec3::X * 3.5,
            rate,
        );
        assert!(inside.x > 1.0, "{body:?} got to {inside}");
        let end = walk(
            &house,
            (mover(1.0), body),
            inside,
            vec3(2.0, 0.0, 1.0),
            rate,
        );
        assert_abs_diff_eq!(
            end,
            vec3(inside.x + 4.0, 1.0 + SKIN, 0.7 - SKIN),
            epsilon = 2e-3
        );
    }
}
