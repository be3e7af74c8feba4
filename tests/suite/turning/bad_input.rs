//! Numbers that are not finite, and spins that no search can follow.

use glam::{Vec3, vec3};

use super::case::{Motion, Turning, turn};
use super::pairs::draw;
use crate::support::families::{Family, Recipe};
use crate::support::hostile::{can_be_made, for_each_spoiling};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};

#[test]
fn any_bits_give_a_finite_hit_or_none() {
    let mut random = Random::new(1);
    for (a, b) in Kind::CONVEX
        .into_iter()
        .flat_map(|a| Kind::SHAPES.map(|b| (a, b)))
    {
        let mut case = draw(Recipe::new(a, b, Family::Uniform), &mut random);
        let vectors =
            [case.motion_a, case.motion_b].map(|m| [m.translation(), m.spin(), m.pivot()]);
        let mut base: Vec<f32> = vectors
            .as_flattened()
            .iter()
            .flat_map(Vec3::to_array)
            .collect();
        base.extend(
            case.a
                .numbers()
                .into_iter()
                .chain(case.b.numbers())
                .map(|number| *number),
        );
        base.push(case.tolerance);
        for_each_spoiling(&base, &mut random, |numbers| {
            let vector = |index: usize| Vec3::from_slice(&numbers[3 * index..]);
            [case.motion_a, case.motion_b] =
                [0, 3].map(|at| Motion::new(vector(at), vector(at + 1), vector(at + 2)));
            let of_shapes = case.a.numbers().into_iter().chain(case.b.numbers());
            of_shapes
                .zip(&numbers[18..])
                .for_each(|(number, &value)| *number = value);
            let (&tolerance, rest) = numbers.split_last().unwrap();
            case.tolerance = tolerance;
            if can_be_made(case.a)
                && can_be_made(case.b)
                && let Some(hit) = case.sweep()
            {
                let is_finite =
                    hit.point.is_finite() && hit.normal.is_normalized() && hit.depth.is_finite();
                assert!(
                    is_finite && (0.0..=1.0).contains(&hit.t),
                    "{hit:?} for {case:?}"
                );
                assert!(
                    !tolerance.is_nan() && rest.iter().all(|n| n.is_finite()),
                    "{case:?}"
                );
            }
        });
    }
}

#[test]
fn a_negative_tolerance_is_raised_and_an_infinite_one_hits_at_once() {
    let (a, b) = (
        Spec::Sphere(Vec3::ZERO, 1.0),
        Spec::Sphere(Vec3::X * 4.0, 1.0),
    );
    let time = |tolerance| {
        Turning::new(a, Motion::linear(Vec3::X * 4.0), b, tolerance)
            .sweep()
            .map(|hit| hit.t)
    };
    assert!(time(-1.0).is_some_and(|t| (0.499_999..=0.5).contains(&t)));
    assert_eq!((time(f32::INFINITY), time(f32::NAN)), (Some(0.0), None));
}

#[test]
fn a_huge_spin_stops_on_the_safe_side() {
    let blade = Spec::Capsule(Vec3::NEG_X, Vec3::X, 0.01);
    let post = Spec::Aabb(vec3(6.0, -0.1, -1.0), vec3(6.2, 0.1, 1.0));
    for spin in [1e7, 1e9, 1e12, 1e20, f32::MAX] {
        let motion = Motion::new(Vec3::X * 10.0, Vec3::Z * spin, Vec3::ZERO);
        // The disc that the blade fills reaches the post at 0.499.
        let hit = Turning::new(blade, motion, post, 0.001).sweep().unwrap();
        assert!((0.49..0.499_01).contains(&hit.t), "{hit:?}");
        assert!(!hit.converged || spin < 1e9, "{hit:?}");
        let passing = Turning::new(blade, motion, post.moved(Vec3::Y.as_dvec3() * 1.2), 0.001);
        assert_eq!(passing.sweep(), None);
    }
}

#[test]
fn an_orbit_of_a_million_turns_is_followed_once_or_given_up() {
    let (moon, planet) = (
        Spec::Sphere(Vec3::X * 2.0, 0.5),
        Spec::Sphere(Vec3::ZERO, 1.0),
    );
    let orbit = turn(Vec3::Y * 6e6, Vec3::ZERO);
    assert_eq!(Turning::new(moon, orbit, planet, 0.001).sweep(), None);

    // Drifting, it touches at 0.5.
    let drifting = Motion::new(Vec3::X, orbit.spin(), Vec3::ZERO);
    let hit = Turning::new(moon, drifting, planet, 0.001).sweep().unwrap();
    assert!(
        !hit.converged && !hit.started_overlapping && hit.t < 0.5,
        "{hit:?}"
    );
}
