//! A collider's settings, its faults, and its parts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use glam::{Quat, Vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{
    Aabb, Capsule, Compound, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, Obb, Plane, Ray,
    ShapeError, ShapeSet, Sphere,
};

use super::{ball_at, overlapping_pairs};

/// Two triangles at y = 0, facing up. The second has the greater x.
pub fn floor() -> Mesh<Vec3> {
    let corners =
        [(-4.0, -4.0), (-4.0, 4.0), (4.0, -4.0), (4.0, 4.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Mesh::new(&corners, &[[0, 1, 2], [2, 1, 3]]).unwrap()
}

#[test]
fn settings_have_defaults_and_come_back() {
    let plain = Collider::new(Sphere::new(Vec3::ZERO, 1.0));
    assert_eq!(
        (
            plain.rotation(),
            plain.translation(),
            plain.scale(),
            plain.origin()
        ),
        ([0.0, 0.0, 0.0, 1.0], Vec3::ZERO, Vec3::ONE, [0.0; 3])
    );
    assert_eq!(
        (plain.layers(), plain.mask(), plain.is_fixed()),
        (1, u32::MAX, false)
    );
    let turn = Quat::from_rotation_y(0.7);
    let set = plain
        .with_pose(turn, Vec3::X)
        .with_scale(Vec3::splat(-2.0))
        .with_origin([1e7; 3])
        .with_layers(6)
        .with_mask(9)
        .with_fixed(true);
    assert_eq!(
        (set.rotation(), set.translation(), set.scale(), set.origin()),
        (turn.to_array(), Vec3::X, Vec3::splat(-2.0), [1e7; 3])
    );
    assert_eq!((set.layers(), set.mask(), set.is_fixed()), (6, 9, true));
    assert_eq!(
        set.with_pose([0.0, 3.0, 0.0, 4.0], Vec3::X).rotation(),
        [0.0, 0.6, 0.0, 0.8]
    );
}

#[test]
fn an_invalid_collider_names_its_fault_hits_nothing_and_hides_nothing() {
    use ShapeError::{Negative, NotFinite, TooLarge, UnevenScale, ZeroLength, ZeroScale};
    type Spoil = fn(&mut Collider<Vec3>);
    let faults: [(Spoil, ShapeError); 10] = [
        (
            |it| it.set_pose([0.0; 4], Vec3::ZERO),
            ZeroLength { field: "rotation" },
        ),
        (
            |it| it.set_pose(Quat::NAN, Vec3::ZERO),
            NotFinite { field: "rotation" },
        ),
        (
            |it| it.set_pose(Quat::IDENTITY, Vec3::INFINITY),
            NotFinite {
                field: "translation",
            },
        ),
        (
            |it| it.set_pose(Quat::IDENTITY, Vec3::Y * 1e13),
            TooLarge {
                field: "translation",
            },
        ),
        (
            |it| it.set_scale(Vec3::new(1.0, 0.0, 1.0)),
            ZeroScale { axis: 1 },
        ),
        (|it| it.set_scale(Vec3::new(1.0, 1.001, 1.0)), UnevenScale),
        (
            |it| it.set_scale(Vec3::splat(1e30)),
            TooLarge { field: "scale" },
        ),
        (
            |it| it.set_origin([f64::NAN; 3]),
            NotFinite { field: "origin" },
        ),
        (|it| it.set_origin([1e300; 3]), TooLarge { field: "origin" }),
        (
            |it| {
                it.set_geometry(Sphere {
                    center: Vec3::ZERO,
                    radius: -1.0,
                })
            },
            Negative { field: "radius" },
        ),
    ];
    let ray = Ray::new(Vec3::X * -5.0, Vec3::X);
    for (spoil, fault) in faults {
        let mut world = CollisionWorld::new();
        let [bad, good] = [0.0, 1.0].map(|x| world.insert(ball_at(x), ()));
        world.edit(bad, spoil);
        assert_eq!(world.get(bad).unwrap().validate(), Err(fault));
        assert_eq!(world.ray_cast(&ray, 99.0).unwrap().index, good.index());
        assert_eq!(
            world.closest_point(Vec3::X * -5.0).unwrap().index,
            good.index()
        );
        assert!(overlapping_pairs(&world).is_empty() && !world.overlaps(bad, good));
        assert_eq!((world.aabb_of(bad), world.count()), (None, 2));

        world.edit(bad, |collider| *collider = ball_at(0.0));
        assert_eq!(overlapping_pairs(&world), [(bad, good)]);
    }
}

#[test]
fn only_some_geometry_takes_an_uneven_scale() {
    let (ball, plane) = (Sphere::new(Vec3::ZERO, 1.0), Plane::new(Vec3::Y, 0.0));
    let kinds: [(Geometry<Vec3>, bool); 11] = [
        (
            ConvexPolyhedron::from_points(&ball.aabb().vertices())
                .unwrap()
                .into(),
            true,
        ),
        (Cylinder::new(Vec3::ZERO, Vec3::Y, 1.0).into(), false),
        (Cone::new(Vec3::ZERO, Vec3::Y, 1.0).into(), false),
        (floor().into(), true),
        (ball.aabb().into(), true),
        (floor().triangle(0).into(), true),
        (Capsule::new(Vec3::ZERO, Vec3::Y, 0.0).into(), false),
        (Obb::from(ball.aabb()).into(), false),
        (plane.into(), false),
        (HalfSpace::new(plane).into(), false),
        (Compound::new([ball.aabb()]).unwrap().into(), false),
    ];
    for (geometry, takes_any) in kinds {
        let mut collider = Collider::new(geometry).with_scale(Vec3::new(-2.0, 2.0, 2f32.next_up()));
        collider.set_scale(Vec3::new(1.0, -2.0, 3.0));
        assert_eq!(collider.validate().is_ok(), takes_any, "{collider:?}");
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "`scale` must have three equal magnitudes")]
fn a_builder_asserts_in_a_debug_build() {
    let _ = ball_at(0.0).with_scale(Vec3::new(1.0, 2.0, 1.0));
}

#[test]
fn a_hit_names_its_collider_and_part_through_any_view() {
    let mut world = CollisionWorld::new();
    world.insert(ball_at(20.0), "ball");
    let mirrored = Collider::new(floor()).with_scale(Vec3::new(-2.0, 1.0, 1.0));
    let ground = world.insert(mirrored, "ground");
    let down = Ray::new(Vec3::new(-7.0, 3.0, 0.0), Vec3::NEG_Y);
    let first = world.ray_cast(&down, 9.0).unwrap();
    assert_eq!(
        (
            world[first.index],
            world.id(first.index),
            first.part,
            first.hit.t
        ),
        ("ground", Some(ground), 1, 3.0)
    );

    let props = [Sphere::new(Vec3::Z * 50.0, 1.0)];
    let view = world
        .on_layers(1)
        .filtered(|index| index > 0)
        .placed(Quat::IDENTITY, Vec3::Y);
    let first = props.chain(view).ray_cast(&down, 9.0).unwrap();
    assert_eq!((first.index, first.part, first.hit.t), (2, 1, 2.0));
    assert_eq!(world.on_layers(3).on_layers(2).ray_cast(&down, 9.0), None);

    let (ball, mut overlaps, mut parts) = (Sphere::new(Vec3::ZERO, 1.0), Vec::new(), Vec::new());
    world.for_each_overlap(&ball, |index| overlaps.push(index));
    world.for_each_contact(&ball, |contact| parts.push(contact.part));
    parts.sort();
    assert_eq!((overlaps, parts), (vec![1], vec![0, 1]));
    assert_eq!(world.sweep(&ball, Vec3::X).unwrap().part, 0);
}

#[test]
fn editing_a_shared_mesh_copies_it() {
    let (mesh, mut world) = (Arc::new(floor()), CollisionWorld::new());
    let [edited, kept] = [(); 2].map(|()| world.insert(Collider::new(mesh.clone()), ()));
    assert_eq!(Arc::strong_count(&mesh), 3);
    world.edit(edited, |collider| {
        *collider.mesh_mut().unwrap() = Mesh::default()
    });
    assert_eq!((Arc::strong_count(&mesh), world.aabb_of(edited)), (2, None));
    assert_eq!(
        world.aabb_of(kept),
        Some(Aabb::new(
            Vec3::new(-4.0, 0.0, -4.0),
            Vec3::new(4.0, 0.0, 4.0)
        ))
    );
    assert!(ball_at(0.0).mesh_mut().is_none());
}

#[test]
fn an_extreme_scale_or_query_still_gets_the_loops_answer() {
    for (scale, speed) in [(1e-30, 1e30), (1e10, 1e-36), (1e-40, 1.0)] {
        let mut world = CollisionWorld::new();
        world.insert(
            Collider::new(floor()).with_scale(Vec3::new(1.0, scale, 1.0)),
            (),
        );
        let down = Ray::new(Vec3::new(2.0, 3.0, 1.0), Vec3::NEG_Y * speed);
        assert_eq!(
            world
                .ray_cast(&down, f32::INFINITY)
                .map(|first| (first.part, first.hit)),
            floor()
                .ray_cast(&down, f32::INFINITY)
                .map(|first| (first.index, first.hit))
        );
        assert_eq!(
            world
                .sweep(&Sphere::new(down.origin, 1.0), Vec3::Y * -4.0)
                .unwrap()
                .hit
                .t,
            0.5
        );
        assert_eq!(
            world.closest_point(down.origin).unwrap().hit,
            Vec3::new(2.0, 0.0, 1.0)
        );
        assert_eq!(world.closest_point(Vec3::NAN), None);
        assert_eq!(
            world.around([f64::NAN; 3]).ray_cast(&down, f32::INFINITY),
            None
        );
    }
}

#[test]
fn a_scale_from_a_product_of_matrices_counts_as_even() {
    let mut ball = ball_at(0.0);
    for (scale, is_even) in [
        (Vec3::new(2.209_600_7, 2.209_599_5, 2.209_600_7), true),
        (Vec3::new(1.0, -1.0, 1.0 + 16.0 * f32::EPSILON), true),
        (Vec3::new(1.0, -1.0, 1.0 + 17.0 * f32::EPSILON), false),
    ] {
        ball.set_scale(scale);
        assert_eq!(ball.validate().is_ok(), is_even, "{scale}");
    }
}

#[test]
fn queries_see_an_edit_that_panicked() {
    let mut world = CollisionWorld::new();
    let [moved, other] = [0.0, 9.0].map(|x| world.insert(ball_at(x), ()));
    let edit = AssertUnwindSafe(|| {
        world.edit::<()>(moved, |collider| {
            *collider = ball_at(8.0);
            panic!("the caller's own fault")
        })
    });
    assert!(catch_unwind(edit).is_err());
    assert_eq!(overlapping_pairs(&world), [(moved, other)]);
    let first = world.ray_cast(&Ray::new(Vec3::X * -5.0, Vec3::X), 99.0);
    assert_eq!(first.unwrap().hit.t, 12.0);
}
