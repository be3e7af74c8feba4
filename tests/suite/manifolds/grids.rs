//! Height fields, voxels and deformed meshes have no ghost normals, also after an edit.

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{HeightField, Mesh, ShapeSet, Sphere, Triangle, Voxels, contact};

use super::sets::any_shape;
use super::surfaces::{assert_has_a_real_rim, assert_smooth, assert_stopped_by_wall, floor};
use super::{MARGIN, block, manifolds};
use crate::support::random::Random;
use crate::support::spec::Kind;

const UNMOVED: (Quat, Vec3) = (Quat::IDENTITY, Vec3::ZERO);

/// From −4 to 4, at a height of 0.
fn flat_field() -> HeightField<Vec3> {
    HeightField::new(
        vec3(-4.0, 0.0, -4.0),
        [0.5, 0.25],
        [17, 33],
        &[0.0; 17 * 33],
    )
    .unwrap()
}

/// From −4 to 4 across and from −2 to 2 up, filled where a voxel's centre is.
fn voxels(size: Vec3, is_filled: impl Fn(Vec3) -> bool) -> Voxels<Vec3> {
    let origin = vec3(-4.0, -2.0, -4.0);
    let dimensions = (origin * -2.0 / size)
        .to_array()
        .map(|count| count as usize);
    let center =
        |voxel: [usize; 3]| origin + (Vec3::from(voxel.map(|place| place as f32)) + 0.5) * size;
    Voxels::from_fn(origin, size, dimensions, |voxel| is_filled(center(voxel))).unwrap()
}

fn in_world(
    geometry: impl Into<Geometry<Vec3>>,
    scale: Vec3,
    pose: (Quat, Vec3),
) -> CollisionWorld<Vec3> {
    let mut world = CollisionWorld::new();
    world.insert(
        Collider::new(geometry)
            .with_scale(scale)
            .with_pose(pose.0, pose.1),
        (),
    );
    world
}

#[test]
fn a_flat_field_or_a_voxel_floor_shows_only_its_own_normal() {
    assert_smooth(&flat_field(), UNMOVED, 300);
    for (size, rounds) in [
        (Vec3::ONE, 400),
        (vec3(0.5, 0.25, 1.0), 200),
        (Vec3::splat(0.0625), 10),
    ] {
        assert_smooth(&voxels(size, |center| center.y < 0.0), UNMOVED, rounds);
    }
    assert_smooth(
        &voxels(Vec3::splat(0.5), |center| center.y == -0.25),
        UNMOVED,
        200,
    );
}

#[test]
fn also_when_it_is_scaled_or_mirrored_in_a_world() {
    let turned = (
        Quat::from_scaled_axis(vec3(-0.4, 0.2, 0.9)),
        vec3(1.0, 2.0, -3.0),
    );
    for pose in [UNMOVED, turned] {
        for scale in [
            vec3(2.0, 0.5, 1.0),
            vec3(-1.0, 1.0, 1.5),
            vec3(1.0, -2.0, -1.0),
        ] {
            assert_smooth(&in_world(flat_field(), scale, pose), pose, 50);
            let ground = voxels(Vec3::splat(0.5), |center| center.y * scale.y < 0.0);
            assert_smooth(&in_world(ground, scale, pose), pose, 50);
        }
    }
}

#[test]
fn a_wall_of_voxels_stops_what_slides_and_a_ledge_is_real() {
    for size in [Vec3::ONE, Vec3::splat(0.25)] {
        for mirror in [1.0, -1.0] {
            let posed = |voxels: Voxels<Vec3>| in_world(voxels, vec3(mirror, 1.0, 1.0), UNMOVED);
            assert_stopped_by_wall(&posed(voxels(size, |center| {
                center.y < 0.0 || center.x * mirror > 1.0
            })));
            assert_has_a_real_rim(&posed(voxels(size, |center| {
                center.y < 0.0 && center.x * mirror < 1.0
            })));
        }
    }
}

#[test]
fn digging_makes_real_edges_and_filling_removes_them() {
    let mut ground = voxels(Vec3::ONE, |center| center.y < 0.0);
    let mut field = flat_field();
    // It is over the voxel or the cell that starts at the origin, and sunk into the one before.
    let ball = Sphere::new(vec3(0.03, 0.09, 0.125), 0.1);
    let leans = |found: Vec<sweepcast::Indexed<sweepcast::Manifold<Vec3>>>| {
        assert!(!found.is_empty());
        found.iter().any(|found| found.hit.normal.x > 0.3)
    };
    for is_dug in [false, true, false] {
        ground.set([4, 1, 4], !is_dug).unwrap();
        field.set_hole([8, 16], is_dug).unwrap();
        assert_eq!(leans(manifolds(&ground, &ball, 0.0)), is_dug);
        assert_eq!(leans(manifolds(&field, &ball, 0.0)), is_dug);
    }
    let hidden = 4 + 8 * (1 + 4 * 4);
    assert!(leans(manifolds(
        &ground.filtered(|index| index != hidden),
        &ball,
        0.0
    )));

    field.set_height([8, 16], 0.5).unwrap();
    let on_the_peak = Sphere::new(vec3(0.01, 0.59, 0.0), 0.1);
    let found = manifolds(&field, &on_the_peak, 0.0);
    let expected = vec3(0.01, 0.09, 0.0).normalize();
    assert!(
        !found.is_empty()
            && found
                .iter()
                .all(|found| found.hit.normal.abs_diff_eq(expected, 1e-5))
    );
    field.set_height([8, 16], 0.0).unwrap();
    assert_smooth(&field, UNMOVED, 50);
}

#[test]
fn a_buried_shape_has_no_manifold() {
    let (ground, pebble) = (
        voxels(Vec3::ONE, |_| true),
        block([0.1, 0.0, 0.0], [0.2; 3], 10.0),
    );
    assert!(
        ground.deepest_contact(&pebble).is_some() && manifolds(&ground, &pebble, MARGIN).is_empty()
    );
}

#[test]
fn a_mesh_that_is_deformed_has_the_edges_of_its_new_form() {
    let (flat, mut mesh) = (floor(0.5), floor(0.5));
    let mut fold = |rise: f32| {
        let moved = |at: Vec3| vec3(at.x.min(1.0), (at.x - 1.0).max(0.0) * rise, at.z);
        let folded = |Triangle { a, b, c }| Triangle::new(moved(a), moved(b), moved(c));
        mesh.update_triangles(|index| folded(flat.triangle(index)))
            .unwrap();
        mesh.clone()
    };
    assert_has_a_real_rim(&fold(-1.0));
    assert_stopped_by_wall(&fold(1.0));
    mesh.update_triangles(|index| flat.triangle(index)).unwrap();
    assert_smooth(&mesh, UNMOVED, 50);

    // Two triangles that come apart are no longer neighbours.
    let corners = [
        vec3(0.0, 0.0, -2.0),
        vec3(0.0, 0.0, 2.0),
        Vec3::X,
        Vec3::NEG_X,
    ];
    let mut pair = Mesh::new(&corners, &[[0, 1, 2], [1, 0, 3]]).unwrap();
    let (ball, joined) = (Sphere::new(vec3(-0.06, 0.49, 0.0), 0.5), pair.clone());
    assert_eq!(manifolds(&pair, &ball, 0.0).len(), 1);
    pair.update_triangles(|index| {
        joined
            .triangle(index)
            .translated(Vec3::NEG_Y * index as f32)
    })
    .unwrap();
    assert_eq!(
        manifolds(&pair, &ball, 0.0)[0].hit.normal,
        contact(&ball, &pair.triangle(0)).unwrap().normal
    );
}

#[test]
fn a_rough_field_answers_as_the_mesh_of_its_triangles() {
    let mut random = Random::new(16);
    let heights = Vec::from_iter((0..81).map(|_| random.range(-0.3, 0.3) as f32));
    let field = HeightField::new(vec3(-4.0, 0.0, -4.0), [1.0; 2], [9; 2], &heights).unwrap();
    let mesh =
        Mesh::from_triangles((0..field.len()).flat_map(|index| field.triangle(index))).unwrap();
    let mut count = 0;
    for _ in 0..1000 {
        let above = any_shape(&Kind::CONVEX, &mut random)
            .scaled(0.5)
            .translated(Vec3::Y * 9.0);
        let Some(first) = field.sweep(&above, Vec3::NEG_Y * 20.0) else {
            continue;
        };
        let shape = above.translated(Vec3::NEG_Y * (20.0 * first.hit.t + 0.005));
        let found = manifolds(&field, &shape, MARGIN);
        assert!(!found.is_empty(), "{shape:?}");
        assert_eq!(found, manifolds(&mesh, &shape, MARGIN));
        count += found.len();
    }
    assert!(count > 1000);
}

#[test]
fn no_normal_points_through_a_filled_voxel() {
    let mut random = Random::new(17);
    let cave = Voxels::from_fn(Vec3::splat(-3.0), Vec3::splat(0.5), [12; 3], |_| {
        random.chance(0.5)
    })
    .unwrap();
    let mut count = 0;
    for _ in 0..1500 {
        let shape = any_shape(&Kind::CONVEX, &mut random)
            .scaled(0.2)
            .translated(random.within(2.0).as_vec3());
        for found in manifolds(&cave, &shape, MARGIN) {
            let center = cave.voxel(found.index).unwrap().center();
            for axis in Vec3::AXES {
                let along = found.hit.normal.dot(axis);
                let beyond = cave.coordinates_at(center + axis * 0.5f32.copysign(along));
                assert!(
                    along.abs() < 0.01 || !beyond.is_some_and(|voxel| cave.get(voxel)),
                    "{shape:?} {found:?}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 2000);
}
