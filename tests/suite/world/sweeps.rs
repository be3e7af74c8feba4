//! Sweeping a collider through its own world.

use glam::{DVec3, Quat, Vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry, WorldError};
use sweepcast::{Compound, Plane, Sphere, SweepOptions};

use super::ball_at;
use super::colliders::floor;
use super::model::{Maker, Shapes, can_pair};
use crate::sets::answers::{Answers, Inquiry, key, sweep_record};
use crate::sets::scenes::options;

#[test]
fn the_first_part_to_arrive_gives_the_hit_from_its_own_origin() {
    let dumbbell = Compound::new([0.0, 4.0].map(|x| Sphere::new(Vec3::X * x, 1.0))).unwrap();
    let mut world = CollisionWorld::new();
    let swept = world.insert(Collider::new(dumbbell).with_origin([1e7, 0.0, 0.0]), ());
    let ball = world.insert(ball_at(0.0).with_origin([1e7 + 8.5, 0.0, 0.0]), ());
    let first = world
        .sweep_collider(swept, Vec3::X * 10.0, SweepOptions::new())
        .unwrap()
        .unwrap();
    assert_eq!(
        (first.index, first.hit.t, first.hit.point),
        (ball.index(), 0.25, Vec3::X * 7.5)
    );

    world.set_pose(swept, [0.0; 4], Vec3::ZERO);
    assert_eq!(
        world.sweep_collider(swept, Vec3::X * 10.0, SweepOptions::new()),
        Ok(None)
    );
    world.set_pose(swept, Quat::IDENTITY, Vec3::ZERO);
    assert_eq!(
        world.sweep_collider(swept, Vec3::NAN, SweepOptions::new()),
        Ok(None)
    );
}

#[test]
fn a_mesh_or_a_plane_cannot_be_swept() {
    let mut world = CollisionWorld::new();
    for geometry in [Geometry::from(floor()), Plane::new(Vec3::Y, 0.0).into()] {
        let id = world.insert(Collider::new(geometry), ());
        let error = world
            .sweep_collider(id, Vec3::X, SweepOptions::new())
            .unwrap_err();
        assert_eq!(error, WorldError::NotSweepable { id });
        assert!(error.to_string().contains("neither convex nor a compound"));
    }
}

#[test]
fn it_equals_a_loop_over_those_it_could_pair_with() {
    let mut hits = 0;
    for seed in 0..6 {
        let mut maker = Maker::new(seed, DVec3::X * 3e6 * (seed % 2) as f64, 4.0);
        let mut world = CollisionWorld::new();
        (0..40).for_each(|_| _ = world.insert(maker.collider(), ()));
        for (id, collider, ()) in world.iter() {
            let (motion, options) = (
                maker.random.within(6.0).as_vec3(),
                options(1.0, &mut maker.random),
            );
            let Ok(found) = world.sweep_collider(id, motion, options) else {
                continue;
            };
            let origin = collider.origin().into();
            let Shapes::Convex(parts) = Shapes::of(collider, origin) else {
                unreachable!()
            };
            let of_part = |shape| {
                let inquiry = Inquiry {
                    options,
                    ..Inquiry::new(shape, Vec3::ZERO, motion)
                };
                let mut answers = Answers::default();
                for (other, second, ()) in world
                    .iter()
                    .filter(|(other, second, ())| *other != id && can_pair(collider, second))
                {
                    Shapes::of(second, origin).answer(other.index(), &inquiry, &mut answers);
                }
                answers.finished().first_sweep_hit
            };
            let expected = parts
                .into_iter()
                .filter_map(of_part)
                .min_by_key(|(key, bits)| (bits[0], key.rotate_right(24)));
            let found = found.map(|first| sweep_record(key(first.index, first.part), first.hit));
            hits += usize::from(found.is_some());
            let [found, expected] = [found, expected].map(|first_sweep_hit| Answers {
                first_sweep_hit,
                ..Answers::default()
            });
            assert_eq!(
                found.without_signed_zeros(),
                expected.without_signed_zeros()
            );
        }
    }
    assert!(hits > 30);
}
