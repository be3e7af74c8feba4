//! Ids and points last from frame to frame.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use glam::{DQuat, Quat, Vec3, vec3};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, Cylinder, Manifold, ManifoldPoint, Obb, Triangle, manifold,
};

use super::{MARGIN, block, exported, hull, prism};
use crate::support::random::Random;

/// Shapes that rest at a height of 0, each with one that it rests on.
fn resting_pairs(random: &mut Random) -> Vec<(&'static str, AnyConvex<Vec3>, AnyConvex<Vec3>)> {
    let cube = |x: f32, degrees: f32| block([x, 0.5, 0.0], [0.5; 3], degrees);
    let below = |shape: AnyConvex<Vec3>| shape.translated(Vec3::NEG_Y);
    let base = below(cube(0.0, 0.0).into());
    let corners = cube(0.0, 0.0).aabb().vertices();
    let barrel = |x: f32, radius: f32| Cylinder::new(vec3(x, 0.0, 0.0), vec3(x, 1.0, 0.0), radius);
    let drum = below(barrel(0.0, 0.5).into());
    let log = Cylinder::new(vec3(-0.5, 0.5, 0.0), vec3(0.5, 0.5, 0.0), 0.5);
    let pill = |z: f32| Capsule::new(vec3(-0.3, 0.5, z), vec3(0.8, 0.5, z), 0.5);
    let nut = |sides: u32| hull(prism(sides, 0.5, 0.5)).translated(Vec3::Y * 0.5);
    let on_edge = Obb::new(
        Vec3::Y * SQRT_2 / 2.0,
        Vec3::splat(0.5),
        Quat::from_rotation_z(FRAC_PI_4),
    );
    let half = Triangle::new(
        vec3(-0.5, 0.0, -0.5),
        vec3(0.5, 0.0, -0.5),
        vec3(0.5, 0.0, 0.5),
    );
    let [rough, other] = [(); 2].map(|()| exported(&corners, 4, random));
    vec![
        ("flush", cube(0.0, 0.0).into(), base.clone()),
        (
            "flush, a quarter turn",
            cube(0.0, 90.0).into(),
            base.clone(),
        ),
        ("overhanging", cube(0.3, 0.0).into(), base.clone()),
        ("turned 45°", cube(0.0, 45.0).into(), base.clone()),
        (
            "turned 30° and overhanging",
            cube(0.2, 30.0).into(),
            base.clone(),
        ),
        (
            "crossed",
            block([0.0, 0.5, 0.0], [2.0, 0.5, 0.1], 90.0).into(),
            base.clone(),
        ),
        ("on an edge", on_edge.into(), base.clone()),
        ("on a triangle", cube(0.0, 0.0).into(), half.into()),
        ("standing", barrel(0.0, 0.3).into(), base.clone()),
        ("standing, flush", barrel(0.0, 0.5).into(), base.clone()),
        (
            "standing, overhanging",
            barrel(0.3, 0.5).into(),
            base.clone(),
        ),
        (
            "standing on its like",
            barrel(0.0, 0.5).into(),
            below(barrel(0.0, 0.5).into()),
        ),
        (
            "on a cap",
            cube(0.0, 0.0).into(),
            below(barrel(0.0, 0.6).into()),
        ),
        (
            "cone",
            Cone::new(Vec3::ZERO, Vec3::Y, 0.4).into(),
            base.clone(),
        ),
        ("lying", log.into(), base.clone()),
        ("lying on its like", log.into(), below(log.into())),
        ("capsule", pill(0.0).into(), base.clone()),
        ("capsule along an edge", pill(0.5).into(), base.clone()),
        ("capsules", pill(0.0).into(), below(pill(0.0).into())),
        ("hulls", hull(corners).into(), below(hull(corners).into())),
        ("hexagons", nut(6).into(), below(nut(6).into())),
        ("many sides", nut(100).into(), base.clone()),
        ("6 sides in a rim", nut(6).into(), drum.clone()),
        ("32 sides in a rim", nut(32).into(), drum.clone()),
        ("200 sides in a rim", nut(200).into(), drum),
        ("exported", rough.clone().into(), base),
        ("both exported", rough.into(), below(other.into())),
    ]
}

fn by_id(manifold: Option<Manifold<Vec3>>) -> Vec<ManifoldPoint<Vec3>> {
    let mut points = manifold.unwrap().points().to_vec();
    points.sort_by_key(|point| point.id);
    points
}

fn ids(points: &[ManifoldPoint<Vec3>]) -> Vec<u32> {
    points.iter().map(|point| point.id).collect()
}

#[test]
fn a_jitter_of_a_few_roundings_changes_no_id_and_moves_no_point() {
    let (mut random, mut unsteady) = (Random::new(6), Vec::new());
    for (name, a, b) in resting_pairs(&mut random) {
        for round in 0..12 {
            let turn = if round < 4 {
                Quat::IDENTITY
            } else {
                random.rotation().as_quat()
            };
            let place = random.direction().as_vec3() * [0.0, 0.0, 5.0, 100.0][round % 4];
            let lift = Vec3::Y * if round % 3 == 0 { 0.004 } else { -0.004 };
            let unit = f32::EPSILON * (place.abs().max_element() + 1.0);
            let (a, b) = (a.translated(lift), &b);
            let mut frame = |amount: f64| {
                let mut jittered = |shape: &AnyConvex<Vec3>| {
                    let wobble = DQuat::from_scaled_axis(
                        random.within(2.0) * amount * f64::from(f32::EPSILON),
                    );
                    let shift = (random.within(3.0) * amount).as_vec3() * unit;
                    shape.transformed((wobble * turn.as_dquat()).as_quat(), place + shift)
                };
                let (a, b) = (jittered(&a), jittered(b));
                [
                    by_id(manifold(&a, &b, MARGIN)),
                    by_id(manifold(&b, &a, MARGIN)),
                ]
            };
            let still = frame(0.0);
            // An iteration finds the line between two round sides to a thousandth of their size.
            let tolerance = if name == "lying on its like" {
                2e-3
            } else {
                100.0 * unit
            };
            let is_same =
                |(first, next): (&Vec<ManifoldPoint<Vec3>>, &Vec<ManifoldPoint<Vec3>>)| {
                    let mut pairs = first.iter().zip(next);
                    ids(first) == ids(next)
                        && pairs.all(|(p, q)| p.point_a.distance(q.point_a) <= tolerance)
                };
            let changed = (0..60)
                .map(|_| frame(1.0))
                .find(|next| !still.iter().zip(next).all(is_same));
            if let Some(next) = changed {
                unsteady.push(format!("{name}, round {round}:\n  {still:?}\n  {next:?}"));
                break;
            }
        }
    }
    assert!(unsteady.is_empty(), "{}", unsteady.join("\n"));
}

#[test]
fn ids_last_while_a_shape_slides_turns_and_rocks() {
    let table = Aabb::new(vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
    for (name, shape, _) in resting_pairs(&mut Random::new(7)) {
        let at = |frame: u32| {
            let time = frame as f32 / 200.0;
            let rocking = Quat::from_rotation_x(2e-6 * (50.0 * time).sin());
            let turn = rocking * Quat::from_rotation_y(7.0 * time);
            let place = vec3(2.0 * time, -0.004, time);
            ids(&by_id(manifold(
                &shape.transformed(turn, place),
                &table,
                MARGIN,
            )))
        };
        // A cylinder or a cone has no turn about its axis, so its ids do not follow one.
        assert!((1..200).all(|frame| at(frame) == at(0)), "{name}");
    }
}

#[test]
fn a_corner_keeps_its_id_as_a_box_tips_over_it() {
    let floor = Aabb::new(vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
    let cube = Aabb::new(vec3(0.0, 0.0, -0.5), vec3(1.0, 1.0, 0.5));
    let at = |degrees: u32| {
        let tipped = cube.transformed(
            Quat::from_rotation_z((degrees as f32).to_radians()),
            Vec3::ZERO,
        );
        let mut points = by_id(manifold(&tipped, &floor, MARGIN));
        points.retain(|point| point.point_a.x.abs() < 1e-5);
        ids(&points)
    };
    assert!(at(0).len() == 2 && (1..=90).all(|degrees| at(degrees) == at(0)));
}
