//! A collider's parts as shapes, against what the world's queries find.

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, Cone, ConvexPolyhedron, Cylinder, HeightField, Obb, Plane,
    Segment, ShapeSet, Sphere, Triangle, Voxels, contact_within,
};

use super::colliders::floor;

const A: Vec3 = vec3(0.5, 0.25, -1.0);
const B: Vec3 = vec3(1.5, 2.0, 0.5);
const C: Vec3 = vec3(-1.0, 1.0, 2.0);

/// Each geometry, how many parts it really has, and whether it takes an uneven scale.
fn geometries() -> Vec<(Geometry<Vec3>, usize, bool)> {
    let hull = ConvexPolyhedron::from_points(&[A, B, C, Vec3::ZERO]).unwrap();
    let hull = hull.transformed(Quat::from_rotation_x(0.4), A);
    let parts: [AnyConvex<Vec3>; 2] = [hull.clone().into(), Cone::new(B, C, 0.5).into()];
    let mut field = HeightField::new(A, [1.0, 2.0], [3, 2], &[0., 1., 0., 2., 1., 3.]).unwrap();
    field.set_hole([0, 0], true).unwrap();
    let voxels = Voxels::from_fn(A, B, [3, 3, 1], |[x, y, _]| x == y).unwrap();
    vec![
        (Sphere::new(A, 0.5).into(), 1, false),
        (Capsule::new(A, B, 0.5).into(), 1, false),
        (Obb::new(A, B, Quat::from_rotation_z(0.7)).into(), 1, false),
        (Cylinder::new(A, B, 0.5).into(), 1, false),
        (Cone::new(A, B, 0.5).into(), 1, false),
        (Compound::new(parts).unwrap().into(), 2, false),
        (Aabb::new(A, B).into(), 1, true),
        (Segment::new(A, B).into(), 1, true),
        (Triangle::new(A, B, C).into(), 1, true),
        (hull.into(), 1, true),
        (floor().into(), 2, true),
        (field.into(), 2, true),
        (voxels.into(), 3, true),
    ]
}

fn assert_parts_are_where_the_world_has_them(collider: &Collider<Vec3>, count: usize) {
    let mut world = CollisionWorld::new();
    world.insert(collider.clone(), ());
    let parts = (0..collider.parts_len()).filter_map(|part| collider.part(part));
    assert_eq!(parts.count(), count);
    assert_eq!(collider.part(collider.parts_len()), None);

    for corner in Aabb::new(Vec3::splat(-30.0), Vec3::splat(25.0)).vertices() {
        let (probe, mut seen) = (Sphere::new(corner, 1.0), 0);
        world.for_each_contact_within(&probe, 1e3, |found| {
            let part = collider.part(found.part).unwrap();
            let own = contact_within(&probe, &part, 1e3).unwrap();
            assert!((own.depth - found.hit.depth).abs() < 1e-3, "{collider:?}");
            seen += 1;
        });
        assert_eq!(seen, count);
    }
}

#[test]
fn parts_follow_every_scale_mirror_and_pose() {
    for (geometry, count, takes_any_scale) in geometries() {
        let stretch = vec3(2.0, if takes_any_scale { 0.5 } else { 2.0 }, 2.0);
        for signs in Aabb::new(Vec3::NEG_ONE, Vec3::ONE).vertices() {
            for scale in [signs, signs * stretch] {
                for rotation in [Quat::IDENTITY, Quat::from_scaled_axis(B)] {
                    let collider = Collider::new(geometry.clone()).with_scale(scale);
                    assert_parts_are_where_the_world_has_them(
                        &collider.with_pose(rotation, C),
                        count,
                    );
                }
            }
        }
    }
}

#[test]
fn a_mirrored_triangle_keeps_its_front() {
    let mirrored = Collider::new(floor()).with_scale(vec3(-1.0, 1.0, 3.0));
    let Some(AnyConvex::Triangle(triangle)) = mirrored.part(1) else {
        panic!("a mesh's part is a triangle");
    };
    assert_eq!(triangle.normal(), Some(Vec3::Y));
}

#[test]
fn planes_and_invalid_colliders_have_no_parts() {
    let plane = Collider::new(Plane::new(Vec3::Y, 0.0));
    assert_eq!((plane.parts_len(), plane.part(0)), (0, None));
    let mut ball = Collider::new(Sphere::new(A, 1.0));
    ball.set_scale(B);
    assert_eq!(ball.part(0), None);
    ball.set_scale(Vec3::ONE);
    ball.set_pose([0.0; 4], A);
    assert_eq!(ball.part(0), None);
}

#[test]
fn each_getter_gives_only_its_own_kind() {
    for (geometry, ..) in geometries() {
        let mut collider = Collider::new(geometry);
        let sizes = [
            collider.mesh().map(|mesh| mesh.len()),
            collider.height_field().map(|field| field.len()),
            collider.voxels().map(|voxels| voxels.len()),
        ];
        let expected = [
            collider.mesh_mut().map(|_| 2),
            collider.height_field_mut().map(|_| 4),
            collider.voxels_mut().map(|_| 9),
        ];
        assert_eq!(sizes, expected);
    }
}
