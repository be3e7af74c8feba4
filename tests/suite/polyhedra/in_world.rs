//! A polyhedron collider takes any scale without a zero.

use super::grade::Hull;
use crate::support::body::{Body, wide};
use crate::support::oracle::{EPSILON, gap, point_gap, swept_gap};
use crate::support::random::Random;
use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Compound, Mesh, Ray, ShapeSet, Sphere, Triangle};

/// A posed hull, alone or in a compound, in a scaled and posed collider; and its points.
fn draw(random: &mut Random) -> (Collider<Vec3>, Vec<DVec3>) {
    let size = random.vector(|random| random.pick(&[1.0, 1.0, 1.0, 1e-3, 0.0]));
    let points: Vec<Vec3> = (0..6)
        .map(|_| (random.within(1.0) * size).as_vec3())
        .collect();
    let (own_turn, own_offset) = (random.rotation().as_quat(), random.within(1.0).as_vec3());
    let hull = Hull::from_points(&points)
        .unwrap()
        .transformed(own_turn, own_offset);
    let (collider, scale) = match random.whole(0, 3) {
        0 => (
            Collider::new(Compound::new([hull]).unwrap()),
            DVec3::splat(random.magnitude(0.1, 4.0)),
        ),
        1 => (
            Collider::new(hull),
            random.vector(|random| random.magnitude(1e-5, 4.0)),
        ),
        _ => (
            Collider::new(hull),
            random.vector(|random| random.range(0.2, 3.0)),
        ),
    };
    let scale = (scale * random.vector(Random::sign)).as_vec3();
    let (turn, offset) = (random.rotation().as_quat(), random.within(1.0).as_vec3());
    let place = |&point: &Vec3| {
        let own = own_turn.as_dquat().normalize() * wide(point) + wide(own_offset);
        turn.as_dquat().normalize() * (own * wide(scale)) + wide(offset)
    };
    (
        collider.with_scale(scale).with_pose(turn, offset),
        points.iter().map(place).collect(),
    )
}

#[test]
fn rays_sweeps_and_contacts_match_the_oracle() {
    let mut random = Random::new(1);
    let mut hits = [0; 2];
    for _ in 0..1500 {
        let (collider, points) = draw(&mut random);
        let body = Body::hull(&points, 0.0);
        let mut world = CollisionWorld::new();
        world.insert(collider, ());

        let target = random.pick(&points).midpoint(random.pick(&points)) + random.within(0.1);
        let motion = (random.direction() * 4.0).as_vec3();
        let start = (target - wide(motion) * 0.5).as_vec3();
        let allowed = 32.0 * EPSILON * body.reach().max(target.abs().max_element() + 2.0);
        let (ball, ray) = (Sphere::new(start, 0.05), Ray::new(start, motion));
        let swept = world
            .sweep(&ball, motion)
            .map(|first| (first.hit.t, first.hit.normal));
        let cast = world
            .ray_cast(&ray, 1.0)
            .map(|first| (first.hit.t, first.hit.normal));
        for (hits, (radius, hit)) in hits.iter_mut().zip([(ball.radius, swept), (0.0, cast)]) {
            let (moving, t) = (
                Body::sphere(start, radius),
                hit.map_or(1.0, |(t, _)| t.into()),
            );
            assert!(t == 0.0 || swept_gap(&moving, wide(motion) * t, &body) >= -allowed);
            if let Some((1e-9.., normal)) = hit {
                let center = wide(start) + wide(motion) * t;
                assert!(
                    point_gap(center, &body) <= f64::from(radius) + allowed
                        && normal.is_normalized()
                );
                assert!(
                    points
                        .iter()
                        .all(|point| (point - center).dot(wide(normal)) <= allowed)
                );
                *hits += 1;
            }
        }
        let (probe, mut depth) = (Sphere::new(target.as_vec3(), 0.05), f64::NAN);
        world.for_each_contact_within(&probe, 9.0, |near| depth = near.hit.depth.into());
        assert_abs_diff_eq!(
            -depth,
            gap(&Body::sphere(probe.center, 0.05), &body),
            epsilon = allowed
        );
    }
    assert!(hits[0] > 700 && hits[1] > 200, "{hits:?}");
}

#[test]
fn it_touches_a_scaled_mesh_when_the_oracle_says() {
    let mut random = Random::new(2);
    let mut touches = 0;
    for _ in 0..1500 {
        let (collider, points) = draw(&mut random);
        let near = random.pick(&points);
        let [a, b, c] = [(); 3].map(|()| (near + random.within(0.7)).as_vec3());
        let scale = random.pick(&[Vec3::ONE, Vec3::splat(-2.0), Vec3::new(1.0, 4.0, 0.5)]);
        let mesh = Mesh::from_triangles([Triangle::new(a / scale, b / scale, c / scale)]).unwrap();
        let mut world = CollisionWorld::new();
        let ids = [collider, Collider::new(mesh).with_scale(scale)].map(|it| world.insert(it, ()));
        let gap = gap(&Body::hull(&points, 0.0), &Body::triangle(a, b, c));
        assert!(
            gap.abs() < 3e-5 || world.overlaps(ids[0], ids[1]) == (gap < 0.0),
            "{gap}"
        );
        touches += usize::from(gap < -3e-5);
    }
    assert!((150..1200).contains(&touches), "{touches}");
}
