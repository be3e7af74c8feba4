//! The manifolds between a world's colliders.

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld, Geometry, PairManifold};
use sweepcast::{Aabb, AnyConvex, Compound, HalfSpace, Plane, contact_within, manifold};

use super::grade::Pair;
use super::sets::any_shape;
use super::surfaces::floor;
use super::{MARGIN, block, exported, hull, manifolds};
use crate::support::body::Body;
use crate::support::random::Random;
use crate::support::spec::Kind;

fn between(
    world: &CollisionWorld<Vec3>,
    a: ColliderId,
    b: ColliderId,
    margin: f32,
) -> Vec<PairManifold<Vec3>> {
    let mut found = Vec::new();
    world.for_each_manifold_between(a, b, margin, |pair| found.push(pair));
    found.sort_by_key(|pair| (pair.part_a, pair.part_b));
    found
}

fn all_pairs(world: &CollisionWorld<Vec3>, margin: f32) -> Vec<PairManifold<Vec3>> {
    let mut found = Vec::new();
    world.for_each_manifold_pair(margin, |pair| found.push(pair));
    found.sort_by_key(|pair| (pair.a, pair.b, pair.part_a, pair.part_b));
    found
}

#[test]
fn all_pairs_are_those_of_a_loop() {
    let (mut random, mut world) = (Random::new(13), CollisionWorld::new());
    let mut colliders = Vec::new();
    for number in 0..80 {
        let mut shape = || any_shape(&Kind::CONVEX, &mut random);
        let geometry: Geometry<Vec3> = match number % 20 {
            3 => Plane::new(Vec3::Y, 0.0).into(),
            7 => HalfSpace::new(Plane::new(Vec3::X, -3.0)).into(),
            1 | 11 => floor(2.0).into(),
            2 | 9 | 15 => Compound::new([shape(), shape(), shape()]).unwrap().into(),
            _ => shape().into(),
        };
        let (layers, mask, is_fixed) = (
            1 << random.whole(0, 1),
            random.whole(1, 3) as u32,
            random.chance(0.2),
        );
        let collider = Collider::new(geometry)
            .with_pose(random.rotation().as_quat(), random.within(5.0).as_vec3())
            .with_origin(random.pick(&[[0.0; 3], [1.0, 0.0, -2.0]]))
            .with_scale(Vec3::splat(random.pick(&[1.0, 1.0, -0.8])));
        let collider = collider
            .with_layers(layers)
            .with_mask(mask)
            .with_fixed(is_fixed);
        colliders.push((world.insert(collider, ()), layers, mask, is_fixed));
    }
    for margin in [0.0, 0.4, -0.1] {
        let mut expected = Vec::new();
        for (place, a) in colliders.iter().enumerate() {
            let pairs_with = |b: &&(ColliderId, u32, u32, bool)| {
                a.1 & b.2 != 0 && b.1 & a.2 != 0 && !(a.3 && b.3)
            };
            for b in colliders[place + 1..].iter().filter(pairs_with) {
                expected.extend(between(&world, a.0, b.0, margin));
            }
        }
        assert!(expected.len() > 100);
        assert_eq!(all_pairs(&world, margin), expected);
    }
    assert_eq!(all_pairs(&world, f32::NAN), []);
}

#[test]
fn parts_meet_parts_as_their_shapes_do() {
    let mut random = Random::new(14);
    for _ in 0..40 {
        let lists =
            [(); 2].map(|()| Vec::from_iter((0..6).map(|_| any_shape(&Kind::CONVEX, &mut random))));
        let ground = HalfSpace::new(Plane::new(Vec3::Y, -1.0));
        let mut world = CollisionWorld::new();
        let [a, b] = lists
            .clone()
            .map(|list| world.insert(Collider::new(Compound::new(list).unwrap()), ()));
        let (single, solid) = (
            world.insert(Collider::new(lists[1][0].clone()), ()),
            world.insert(Collider::new(ground), ()),
        );
        let expect =
            |other: ColliderId, of: &dyn Fn(&AnyConvex<Vec3>, usize) -> Option<_>, parts: usize| {
                let pairs = (0..6).flat_map(|i| (0..parts).map(move |j| (i, j)));
                let expected = pairs.filter_map(|(i, j)| {
                    Some(PairManifold::new(
                        a,
                        other,
                        i,
                        j,
                        [0.0; 3],
                        of(&lists[0][i], j)?,
                    ))
                });
                assert_eq!(between(&world, a, other, 0.3), Vec::from_iter(expected));
            };
        expect(b, &|part, j| manifold(part, &lists[1][j], 0.3), 6);
        expect(solid, &|part, _| manifold(part, &ground, 0.3), 1);
        let as_a_set = manifolds(&lists[0], &lists[1][0], 0.3)
            .into_iter()
            .map(|found| (found.index, found.hit));
        assert!(
            as_a_set.eq(between(&world, single, a, 0.3)
                .iter()
                .map(|pair| (pair.part_b, pair.manifold)))
        );
    }
}

#[test]
fn the_normal_points_at_a_whichever_comes_first() {
    let cube = block([0.0, 0.49, 0.0], [0.5; 3], 10.0);
    let slab = Aabb::new(vec3(-4.0, -1.0, -4.0), vec3(4.0, 0.0, 4.0));
    let grounds: [Geometry<Vec3>; 5] = [
        slab.into(),
        Plane::new(Vec3::Y, 0.0).into(),
        HalfSpace::new(Plane::new(Vec3::Y, 0.0)).into(),
        floor(1.0).into(),
        Compound::new([slab.translated(Vec3::X * 99.0), slab])
            .unwrap()
            .into(),
    ];
    let cart = Compound::new([
        cube.translated(Vec3::Y * 5.0),
        cube.translated(Vec3::Y * 7.0),
        cube,
    ])
    .unwrap();
    for ground in grounds {
        for (body, part) in [(Geometry::from(cube), 0), (cart.clone().into(), 2)] {
            // The two are 5,000 km out, and have origins 2 apart.
            let (mut world, site) = (CollisionWorld::new(), [5e6, 0.0, -3e6]);
            let body = Collider::new(body)
                .with_origin([5e6, 2.0, -3e6])
                .with_pose(Quat::IDENTITY, Vec3::Y * -2.0);
            let ground = world.insert(
                Collider::new(ground.clone()).with_origin(site).with_mask(0),
                (),
            );
            let body = world.insert(body, ());
            let (up, down) = (
                between(&world, body, ground, MARGIN),
                between(&world, ground, body, MARGIN),
            );
            assert!(
                !up.is_empty() && up.len() == down.len() && all_pairs(&world, MARGIN).is_empty()
            );
            for (up, down) in up.iter().zip(&down) {
                assert_eq!(
                    (up.a, up.b, up.part_a, up.origin),
                    (body, ground, part, [5e6, 2.0, -3e6])
                );
                assert_eq!(
                    (down.a, down.part_a, down.part_b, down.origin),
                    (ground, up.part_b, part, site)
                );
                assert!(
                    up.manifold.normal.abs_diff_eq(Vec3::Y, 1e-6)
                        && down.manifold.normal.abs_diff_eq(-Vec3::Y, 1e-6)
                );
                for (found, heights) in [(up, [-2.01, -2.0]), (down, [0.0, -0.01])] {
                    for point in found.manifold.points() {
                        assert!(
                            (point.point_a.y - heights[0]).abs() < 1e-5
                                && (point.point_b.y - heights[1]).abs() < 1e-5
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn some_colliders_have_no_manifold() {
    let mut world = CollisionWorld::new();
    let [mesh, other_mesh] = [(); 2].map(|()| world.insert(Collider::new(floor(4.0)), ()));
    let [plane, other_plane] =
        [Vec3::X, Vec3::Y].map(|normal| world.insert(Collider::new(Plane::new(normal, 0.0)), ()));
    assert_eq!(all_pairs(&world, 1.0), []);
    let [cube, removed, invalid] =
        [(); 3].map(|()| world.insert(Collider::new(block([0.0; 3], [1.0; 3], 0.0)), ()));
    world.remove(removed);
    world.set_pose(invalid, [0.0; 4], Vec3::ZERO);
    for (a, b) in [
        (mesh, other_mesh),
        (mesh, plane),
        (plane, other_plane),
        (cube, cube),
        (cube, removed),
        (cube, invalid),
    ] {
        assert!(between(&world, a, b, 1.0).is_empty() && between(&world, b, a, 1.0).is_empty());
    }
}

#[test]
fn a_hull_takes_any_scale() {
    let mut random = Random::new(15);
    let corners = Aabb::new(Vec3::splat(-0.5), Vec3::splat(0.5)).vertices();
    for round in 0..200 {
        let solid = if round % 2 == 0 {
            hull(corners)
        } else {
            exported(&corners, 4, &mut random)
        };
        let scale = random
            .vector(|random| random.sign() * random.magnitude(0.3, 3.0))
            .as_vec3();
        let scale = if round % 10 == 0 {
            scale.with_y(0.002)
        } else {
            scale
        };
        let (turn, mut world) = (random.rotation().as_quat(), CollisionWorld::new());
        let (center, half) = (
            turn * Vec3::Y * (scale.y.abs() / 2.0 + 0.0995),
            vec3(3.0, 0.1, 0.1),
        );
        let plank = sweepcast::Obb::new(center, half, turn);
        let points = Vec::from_iter(solid.vertices().map(|vertex| vertex * scale));
        let a = world.insert(Collider::new(plank), ());
        let b = world.insert(
            Collider::new(solid)
                .with_scale(scale)
                .with_pose(turn, Vec3::ZERO),
            (),
        );
        let found = between(&world, a, b, MARGIN)[0].manifold;
        let pair = Pair {
            a: &Body::obb(center, half, turn),
            b: &Body::polyhedron(&points, turn.into(), Vec3::ZERO),
            bound: 32.0,
            margin: MARGIN,
        };
        assert_eq!(
            (pair.check_points(&found), found.points().len()),
            (Ok(()), 4),
            "{scale} {found:?}"
        );
        let plain =
            contact_within(&plank, &hull(points).transformed(turn, Vec3::ZERO), MARGIN).unwrap();
        assert!(found.normal.abs_diff_eq(plain.normal, 1e-2));
        let ends = found
            .points()
            .iter()
            .filter(|point| (turn.inverse() * point.point_b).x.abs() > 0.49 * scale.x.abs());
        assert!(ends.count() >= 3, "{scale} {found:?}");
    }
}
