//! Grids as colliders: scaled, mirrored, shared, edited, and in pairs with every other kind.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry, TouchEvent, TouchTracker};
use sweepcast::{
    Aabb, AnyConvex, Compound, HalfSpace, Mesh, Plane, Ray, ShapeSet, Sphere, SweepOptions,
    Triangle,
};

use super::scenes::{FieldScene, Members, Scene, VoxelScene, field_of, inquiry_among, voxel_floor};
use crate::sets::answers::{Answers, key};
use crate::sets::scenes::{Member, mixed_shapes};
use crate::support::random::Random;

type World = CollisionWorld<Vec3>;

fn placed(geometry: impl Into<Geometry<Vec3>>, turn: Quat, random: &mut Random) -> Collider<Vec3> {
    let uneven = random.vector(|random| random.sign() * random.magnitude(0.1, 3.0));
    let mirror = random.vector(Random::sign);
    Collider::new(geometry)
        .with_scale(random.pick(&[DVec3::ONE, mirror * 0.7, uneven]).as_vec3())
        .with_pose(turn, random.within(2.0).as_vec3())
}

/// Each member where the collider puts it. Only a turned voxel is not rounded in the same way.
fn posed(members: Members, collider: &Collider<Vec3>) -> Members {
    let (scale, rotation, shift) = (
        collider.scale(),
        collider.rotation(),
        collider.translation(),
    );
    let pose = |shape: AnyConvex<Vec3>| match shape {
        AnyConvex::Triangle(Triangle { a, b, c }) => {
            let (b, c) = if scale.element_product() < 0.0 {
                (c, b)
            } else {
                (b, c)
            };
            Triangle::new(a * scale, b * scale, c * scale)
                .transformed(rotation, shift)
                .into()
        }
        other => {
            let Aabb { min, max } = other.aabb();
            let scaled = Aabb::from_points([min * scale, max * scale]).unwrap();
            match rotation == Quat::IDENTITY.to_array() {
                true => scaled.translated(shift).into(),
                false => scaled.transformed(rotation, shift).into(),
            }
        }
    };
    (members
        .into_iter()
        .map(|(index, shape)| (index, pose(shape))))
    .collect()
}

fn check_queries<S: Scene>(turn: fn(&mut Random) -> Quat) {
    let (random, mut hits) = (&mut Random::new(1), 0);
    for _ in 0..40 {
        let mut scene = S::draw([19, 6, 9], 1.0, DVec3::ZERO, random);
        (0..5).for_each(|_| scene.edit(random));
        let site = random.pick(&[DVec3::ZERO, DVec3::new(7e6, -1e5, 3e6)]);
        let collider = placed(scene.set().clone(), turn(random), random).with_origin(site.into());
        let (members, mut world) = (posed(scene.members(), &collider), World::new());
        world.insert(collider, ());
        for _ in 0..25 {
            let inquiry = inquiry_among(&members, 1.0, random);
            let parts = members.iter().map(|(part, shape)| (key(0, *part), shape));
            let expected = Answers::of_loop(parts, &inquiry).without_signed_zeros();
            let found = Answers::of_set(&world.around(site.into()), &inquiry);
            assert_eq!(found.without_signed_zeros(), expected, "{inquiry:?}");
            hits += usize::from(expected.first_sweep_hit.is_some());
        }
    }
    assert!(hits > 300);
}

#[test]
fn scaled_and_mirrored_grids_equal_a_loop_over_their_posed_members() {
    check_queries::<FieldScene>(|random| random.rotation().as_quat());
    check_queries::<FieldScene>(|_| Quat::IDENTITY);
    check_queries::<VoxelScene>(|_| Quat::IDENTITY);
}

#[test]
fn turned_voxels_are_within_the_tolerance_of_their_posed_members() {
    let (random, mut near_misses) = (&mut Random::new(2), 0);
    for _ in 0..40 {
        let scene = VoxelScene::draw([9, 6, 7], 1.0, DVec3::ZERO, random);
        let collider = placed(scene.voxels.clone(), random.rotation().as_quat(), random);
        let (members, mut world) = (posed(scene.members(), &collider), World::new());
        let id = world.insert(collider, ());
        let bounds = world.aabb_of(id).unwrap();
        let tolerance = 32.0 * f32::EPSILON * bounds.max.max(-bounds.min).max_element();
        for _ in 0..25 {
            let ball = Sphere::new(inquiry_among(&members, 0.1, random).origin, 0.1);
            let mut gaps = vec![f32::INFINITY; scene.voxels.len()];
            world.for_each_contact_within(&ball, 1.0, |near| gaps[near.part] = -near.hit.depth);
            for (part, shape) in &members {
                let gap = -sweepcast::contact_within(&ball, shape, 1e3).unwrap().depth;
                assert!(gap > 0.99 || (gaps[*part] - gap).abs() <= tolerance);
                near_misses += usize::from(gap <= 0.99);
            }
        }
    }
    assert!(near_misses > 1000);
}

#[test]
fn an_edit_copies_shared_geometry_and_moves_the_collider_s_box() {
    let field = Arc::new(field_of(Vec3::ZERO, [1.0; 2], [5; 2], |_, _| 0.0));
    let voxels = Arc::new(voxel_floor(1.0, |_| false));
    let mut world = World::new();
    let far = |collider: Collider<Vec3>| collider.with_pose(Quat::IDENTITY, Vec3::X * 100.0);
    let lawn = world.insert(Collider::new(field.clone()).with_fixed(true), ());
    let floor = world.insert(far(Collider::new(voxels.clone())).with_fixed(true), ());
    let bird = world.insert(Collider::new(Sphere::new(vec3(2.0, 50.0, 2.0), 1.0)), ());
    let mole = world.insert(
        far(Collider::new(Sphere::new(vec3(0.5, -0.5, 0.5), 0.2))),
        (),
    );
    let (mut tracker, mut events) = (TouchTracker::new(), Vec::new());
    tracker.update(&world, |_| {});

    world.edit(lawn, |lawn| {
        assert!(lawn.voxels_mut().is_none() && lawn.mesh_mut().is_none());
        lawn.height_field_mut()
            .unwrap()
            .set_height([2, 2], 49.5)
            .unwrap();
    });
    world.edit(floor, |floor| {
        assert!(floor.height_field_mut().is_none());
        floor.voxels_mut().unwrap().set([8, 2, 8], false).unwrap();
    });
    assert!(field.height([2, 2]) == Some(0.0) && voxels.get([8, 2, 8]));
    assert_eq!(world.aabb_of(lawn).unwrap().max, vec3(4.0, 49.5, 4.0));
    tracker.update(&world, |event| events.push(event));
    assert_eq!(
        events,
        [
            TouchEvent::Began(lawn, bird),
            TouchEvent::Ended(floor, mole)
        ]
    );

    let fall = world
        .sweep_collider(mole, Vec3::NEG_Y, SweepOptions::new())
        .unwrap()
        .unwrap();
    assert_eq!(
        (fall.index, voxels.coordinates(fall.part)),
        (floor.index(), Some([8, 1, 8]))
    );
    assert!(
        world
            .sweep_collider(floor, Vec3::Y, SweepOptions::new())
            .is_err()
    );
}

#[test]
fn voxels_that_start_empty_are_hit_once_filled_and_not_once_emptied() {
    let empty = sweepcast::Voxels::new(Vec3::ZERO, Vec3::ONE, [20; 3]).unwrap();
    let mut world = World::new();
    let id = world.insert(Collider::new(empty), ());
    let down = Ray::new(vec3(3.5, 30.0, 9.5), Vec3::NEG_Y);
    for filled in [false, true, false, true] {
        world.edit(id, |it| {
            it.voxels_mut().unwrap().set([3, 17, 9], filled).unwrap()
        });
        let first = world
            .ray_cast(&down, 99.0)
            .map(|first| (first.part, first.hit.t));
        assert_eq!(first, filled.then_some((3 + 20 * (17 + 20 * 9), 12.0)));
    }
}

/// A collider of each kind, and its shapes in its own space. Planes have none.
fn any_kind(kind: usize, random: &mut Random) -> (Geometry<Vec3>, Vec<AnyConvex<Vec3>>) {
    fn grid<S: Scene>(random: &mut Random) -> (Geometry<Vec3>, Vec<AnyConvex<Vec3>>) {
        let counts = random.pick(&[[2, 2, 3], [9, 5, 8]]);
        let scene = S::draw(counts, 0.5, DVec3::ZERO, random);
        let shapes = scene.members().into_iter().map(|(_, shape)| shape);
        (scene.set().clone().into(), shapes.collect())
    }
    let count = random.pick(&[3, 100]);
    match kind {
        0 => grid::<FieldScene>(random),
        1 => grid::<VoxelScene>(random),
        2 => {
            let triangles: Vec<_> = (0..count).map(|_| Triangle::scattered(random)).collect();
            let shapes = triangles.iter().map(|&triangle| triangle.into()).collect();
            (Mesh::from_triangles(triangles).unwrap().into(), shapes)
        }
        3 => {
            let parts = mixed_shapes(count, 1.0, random);
            (Compound::new(parts.clone()).unwrap().into(), parts)
        }
        4 => {
            let shape = mixed_shapes(1, 0.0, random);
            (shape[0].clone().into(), shape)
        }
        5 => (Plane::new(Vec3::NEG_Y, 0.0).into(), Vec::new()),
        _ => (
            HalfSpace::new(Plane::new(Vec3::NEG_Y, 0.0)).into(),
            Vec::new(),
        ),
    }
}

fn check_pairs<S: Scene>() {
    let (random, mut touching) = (&mut Random::new(3), 0);
    for kind in (0..7).cycle().take(84) {
        let scene = S::draw([11, 4, 10], 1.0, DVec3::ZERO, random);
        let turned = random.rotation().as_quat();
        let ground = placed(
            scene.set().clone(),
            random.pick(&[turned, Quat::IDENTITY]),
            random,
        );
        let members = posed(scene.members(), &ground);
        let members = Compound::new(members.into_iter().map(|(_, shape)| shape)).unwrap();
        let (geometry, shapes) = any_kind(kind, random);
        let turn = if kind < 5 {
            random.rotation().as_quat()
        } else {
            Quat::IDENTITY
        };
        let mut world = World::new();
        let (a, b) = (
            world.insert(ground, ()),
            world.insert(Collider::new(geometry), ()),
        );

        // The loop's answer, if the other collider were grown by `margin`.
        let touches = |height: f32, margin: f32| {
            let meets_plane = |Aabb { min, max }: Aabb<Vec3>| {
                kind >= 5 && height - margin <= max.y && (kind == 6 || min.y <= height + margin)
            };
            let mut is_found = members.parts().iter().any(|part| meets_plane(part.aabb()));
            for shape in &shapes {
                let shape = shape.transformed(turn, Vec3::Y * height);
                members.for_each_contact_within(&shape, margin, |_| is_found = true);
            }
            is_found
        };
        // Halving the height finds two that only just touch, and two that only just do not.
        let (mut low, mut high) = (0.0, 100.0);
        for _ in 0..18 {
            let height = (low + high) / 2.0;
            world.set_pose(b, turn, Vec3::Y * height);
            let (found, mut pairs) = (world.overlaps(a, b), 0);
            world.for_each_overlapping_pair(|_, _| pairs += 1);
            assert_eq!((world.overlaps(b, a), pairs), (found, usize::from(found)));
            if found {
                assert!(touches(height, 1e-4), "kind {kind} at {height}");
            } else {
                let is_clear = [-1e-4, 1e-4].map(|shift| !touches(height + shift, 0.0));
                assert!(is_clear.contains(&true), "kind {kind} at {height}");
            }
            (low, high) = if found { (height, high) } else { (low, height) };
        }
        touching += usize::from(low > 0.0);
    }
    assert!(touching > 40, "{touching}");
}

#[test]
fn a_field_pairs_with_every_kind_as_its_triangles_would() {
    check_pairs::<FieldScene>();
}

#[test]
fn voxels_pair_with_every_kind_as_their_boxes_would() {
    check_pairs::<VoxelScene>();
}

/// A test of each voxel would be millions of queries for each answer.
#[test]
fn a_large_ship_of_voxels_over_a_valley_is_clear_until_it_lands() {
    let valley = field_of(vec3(-256.0, 0.0, -256.0), [1.0; 2], [513; 2], |x, _| {
        ((x - 256.0).abs() - 150.0).max(0.0) * 3.0
    });
    let ship = sweepcast::Voxels::from_fn(vec3(-80.0, 0.0, -80.0), Vec3::ONE, [160; 3], |_| true);
    let mut world = World::new();
    let a = world.insert(Collider::new(valley), ());
    let b = world.insert(Collider::new(ship.unwrap()), ());
    for frame in (-1..300).rev() {
        let height = frame as f32 * 0.1 + 0.05;
        world.set_pose(b, Quat::from_rotation_y(height), Vec3::Y * height);
        assert_eq!(world.overlaps(a, b), height < 0.0);
    }
}

#[test]
fn a_box_slides_over_turned_voxels_far_from_their_own_origin() {
    let floor = Arc::new(
        sweepcast::Voxels::from_fn(Vec3::ZERO, Vec3::ONE, [256, 2, 256], |[_, y, _]| y < 1)
            .unwrap(),
    );
    let (random, options) = (
        &mut Random::new(7),
        SweepOptions::new().ignore_separating(true),
    );
    for yaw in [0.5, std::f32::consts::FRAC_PI_2, -2.0] {
        let (turn, mut world) = (Quat::from_rotation_y(yaw), World::new());
        let shift = (turn * vec3(-128.0, 0.0, -128.0)).with_y(-1.0);
        world.insert(Collider::new(floor.clone()).with_pose(turn, shift), ());
        for _ in 0..300 {
            let [place, motion] =
                [5.0, 2.0].map(|reach| random.within(reach).as_vec3().with_y(0.0));
            let body = Aabb::new(place, place + Vec3::ONE);
            assert!(world.any_overlap(&body));
            assert_eq!(
                world.sweep_with(&body, motion, options),
                None,
                "{body:?} by {motion}"
            );
        }
    }
}

#[test]
fn large_queries_of_unevenly_scaled_grids_equal_the_loop() {
    fn check<S: Scene>(dimensions: [usize; 3], turn: fn(&mut Random) -> Quat) {
        let random = &mut Random::new(8);
        for _ in 0..4 {
            let scene = S::draw(dimensions, 1.0, DVec3::ZERO, random);
            let collider = placed(scene.set().clone(), turn(random), random)
                .with_scale(vec3(0.05, -0.4, 0.02));
            let (members, mut world) = (posed(scene.members(), &collider), World::new());
            world.insert(collider, ());
            for _ in 0..6 {
                let inquiry = inquiry_among(&members, 5.0, random);
                let parts = members.iter().map(|(part, shape)| (key(0, *part), shape));
                let expected = Answers::of_loop(parts, &inquiry).without_signed_zeros();
                assert_eq!(
                    Answers::of_set(&world, &inquiry).without_signed_zeros(),
                    expected,
                    "{inquiry:?}"
                );
            }
        }
    }
    check::<FieldScene>([70, 4, 70], |random| random.rotation().as_quat());
    check::<VoxelScene>([40, 6, 40], |_| Quat::IDENTITY);
}
