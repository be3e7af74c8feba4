//! Cylinders, cones and polyhedra as colliders, against the same shapes built where they end up.

use approx::assert_abs_diff_eq;
use glam::{DAffine3, DVec3, Vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{
    AnyConvex, Compound, Cone, Cylinder, Ray, ShapeSet, Sphere, SweepOptions, contact_within,
    distance,
};

use super::model::Solid;
use crate::support::body::wide;
use crate::support::random::Random;

/// Twice a cylinder's own bound, for coordinates up to 16.
const TOLERANCE: f32 = 128.0 * f32::EPSILON * 16.0;

/// A collider that is scaled, mirrored and posed, and what it is once seen from `viewpoint`.
fn draw(viewpoint: DVec3, random: &mut Random) -> (Collider<Vec3>, AnyConvex<Vec3>) {
    let (solid, is_part) = (Solid::draw(random), random.chance(0.3));
    let magnitudes = match solid {
        Solid::Polyhedron(_) if !is_part => random.vector(|random| random.magnitude(0.01, 2.0)),
        _ => DVec3::splat(random.magnitude(0.1, 2.0)),
    };
    let scale = (random.vector(Random::sign) * magnitudes).as_vec3();
    let (rotation, translation) = (random.rotation().as_quat(), random.within(1.0).as_vec3());
    let shift = random.pick(&[0.0, 1.0]) * random.within(1.0).round();
    let geometry: Geometry<Vec3> = if is_part {
        Compound::new([solid.shape()]).unwrap().into()
    } else {
        solid.shape().into()
    };
    let collider = Collider::new(geometry)
        .with_scale(scale)
        .with_pose(rotation, translation)
        .with_origin((viewpoint + shift).into());
    let (turn, offset) = (rotation.as_dquat().normalize(), wide(translation) + shift);
    let map = DAffine3::from_scale_rotation_translation(wide(scale), turn, offset);
    (collider, solid.mapped(&map).shape())
}

#[test]
fn queries_and_pairs_equal_those_of_the_shape_built_in_place() {
    let mut random = Random::new(1);
    let mut found = [0; 3];
    for viewpoint in [DVec3::ZERO, DVec3::new(3e6, 0.3, -4e6)].repeat(1_000) {
        let [(first, a), (second, b)] = [(); 2].map(|()| draw(viewpoint, &mut random));
        let mut world = CollisionWorld::new();
        let id = world.insert(first, ());
        let view = world.around(viewpoint.into());

        let mut depth = f32::NAN;
        view.for_each_contact_within(&b, 99.0, |near| depth = near.hit.depth);
        let expected = contact_within(&b, &a, 99.0).unwrap().depth;
        // A push out of a round shape may be longer than the shortest by a thousandth of its size.
        let slack = if expected > 0.0 {
            2e-3 * a.bounding_sphere().radius
        } else {
            0.0
        };
        assert_abs_diff_eq!(depth, expected, epsilon = TOLERANCE + slack);

        let from = (random.direction() * 12.0).as_vec3();
        let gap_at = |point: Vec3| distance(&Sphere::new(point, 0.0), &a);
        let nearest = view.closest_point(from).unwrap().hit;
        assert_abs_diff_eq!(nearest.distance(from), gap_at(from), epsilon = TOLERANCE);
        let ray = Ray::between(from, a.aabb().center());
        let expected = sweepcast::ray_cast(&ray, &a, 2.0);
        if let Some(first) = view.ray_cast(&ray, 2.0) {
            assert!(gap_at(first.hit.point) <= TOLERANCE);
            found[0] += usize::from(expected.is_some());
        }

        let other = world.insert(second, ());
        let gap = -contact_within(&a, &b, 99.0).unwrap().depth;
        if gap.abs() > TOLERANCE + slack {
            assert_eq!(world.overlaps(id, other), gap < 0.0);
            assert_eq!(
                super::overlapping_pairs(&world).len(),
                usize::from(gap < 0.0)
            );
            found[1] += usize::from(gap < 0.0);
        }
        let motion = (b.aabb().center() - a.aabb().center()) * 2.0;
        let swept = world
            .sweep_collider(id, motion, SweepOptions::new())
            .unwrap();
        if let Some(first) = swept.filter(|first| !first.hit.started_overlapping) {
            let gap = contact_within(&a.translated(motion * first.hit.t), &b, 99.0)
                .unwrap()
                .depth;
            assert_abs_diff_eq!(gap, 0.0, epsilon = TOLERANCE);
            found[2] += 1;
        }
    }
    assert!(
        found[0] > 1_800 && found[1] > 100 && found[2] > 500,
        "{found:?}"
    );
}

#[test]
fn a_mirrored_cone_points_the_other_way() {
    let cone = Cone::new(Vec3::ZERO, Vec3::Y, 1.0);
    let mut world = CollisionWorld::new();
    let id = world.insert(
        Collider::new(cone).with_scale(Vec3::new(2.0, -2.0, 2.0)),
        (),
    );
    let up = Ray::new(Vec3::new(1.0, -9.0, 0.0), Vec3::Y);
    assert_abs_diff_eq!(
        world.ray_cast(&up, 99.0).unwrap().hit.t,
        8.0,
        epsilon = 1e-5
    );
    world.edit(id, |collider| {
        collider.set_geometry(Cylinder::new(Vec3::ZERO, Vec3::Y, 1.0))
    });
    assert_abs_diff_eq!(
        world.ray_cast(&up, 99.0).unwrap().hit.t,
        7.0,
        epsilon = 1e-5
    );
}
