//! Every pair in every family, with turns of all sizes, against the oracle.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};

use super::case::{Motion, Turning};
use crate::support::body::{Body, wide};
use crate::support::families::{Family, Recipe};
use crate::support::grade::Grade;
use crate::support::random::Random;
use crate::support::spec::Kind;

/// Adds a turn to a translation: about the shape or near it, by a hair or by several turns.
fn turned(body: &Body, translation: Vec3, random: &mut Random) -> Motion {
    let (center, size) = match body {
        Body::Hull(hull) => (
            hull.points.iter().sum::<DVec3>() / hull.points.len() as f64,
            hull.size(),
        ),
        Body::Flat {
            normal, distance, ..
        } => (normal * *distance, distance.abs()),
    };
    let angles = [
        0.0,
        random.magnitude(1e-6, 1.0),
        random.range(0.0, PI),
        random.range(0.0, PI),
        random.range(PI, 6.0 * PI),
    ];
    let axes = [random.direction(), random.pick(&DVec3::AXES)];
    let spin = random.pick(&axes) * random.pick(&angles);
    let pivot = center + random.within(1.0) * size * random.pick(&[0.0, 0.0, 0.5, 2.0]);
    let translation = random.pick(&[translation, translation, translation, Vec3::ZERO]);
    Motion::new(translation, spin.as_vec3(), pivot.as_vec3())
}

pub fn draw(recipe: Recipe, random: &mut Random) -> Turning {
    let case = recipe.draw(random);
    let (a, b) = (case.a.body(), case.b.body());
    let (motion_a, motion_b) = (
        turned(&a, case.motion_a, random),
        turned(&b, case.motion_b, random),
    );
    let scale = a.as_hull().size().max(0.01 * wide(case.motion_a).length());
    Turning {
        a: case.a,
        motion_a,
        b: case.b,
        motion_b: random.pick(&[motion_b, motion_b, Motion::still()]),
        tolerance: (scale * random.pick(&[0.0, 1e-4, 1e-3, 1e-3, 0.05])) as f32,
    }
}

/// Grades `rounds` inputs of each pair in each family.
fn survey(is_iterated: bool, rounds: usize) {
    let mut random = Random::new(u64::from(is_iterated));
    let (mut hits, mut undecided, mut worst) = (0, Vec::new(), Grade::EXACT);
    let pairs = Kind::CONVEX
        .into_iter()
        .flat_map(|a| Kind::SHAPES.map(|b| (a, b)));
    for (a, b) in pairs.filter(|(a, b)| (a.is_iterated() || b.is_iterated()) == is_iterated) {
        for family in Family::ALL.repeat(rounds) {
            let case = draw(Recipe::new(a, b, family), &mut random);
            let hit = case.sweep();
            let grade = case.grade(hit);
            assert!(
                grade.passes(),
                "{grade:?} of {hit:?} in {family:?}: {case:?}"
            );
            worst = Grade::worst([worst, grade]);
            hits += usize::from(hit.is_some_and(|hit| hit.t > 0.0));
            undecided.extend(hit.filter(|hit| !hit.converged).map(|hit| (case, hit)));
        }
    }
    println!(
        "{hits} hits after the start, {} not converged, worst {worst:?}",
        undecided.len()
    );
    assert!(hits > 50 * rounds);
    assert!(
        undecided.len() * 1000 <= hits,
        "{} of {hits}: {:?}",
        undecided.len(),
        undecided[0]
    );
}

#[test]
fn simple_pairs_are_never_late_and_converge() {
    survey(false, 40);
}

#[test]
fn pairs_with_a_hull_a_cylinder_or_a_cone_are_never_late_and_converge() {
    survey(true, 3);
}

#[test]
#[ignore = "takes minutes"]
fn long_run() {
    survey(false, 1000);
    survey(true, 60);
}

#[test]
fn scaling_by_a_power_of_two_scales_the_hit() {
    let mut random = Random::new(2);
    for kind in Kind::CONVEX.repeat(60) {
        let case = draw(
            Recipe::new(kind, random.pick(&Kind::SHAPES), Family::Uniform),
            &mut random,
        );
        let factor = random.pick(&[1.0 / 1_048_576.0, 1_048_576.0]);
        let scaled =
            |m: Motion| Motion::new(m.translation() * factor, m.spin(), m.pivot() * factor);
        let large = Turning {
            a: case.a.mapped(factor.into(), DVec3::ZERO),
            motion_a: scaled(case.motion_a),
            b: case.b.mapped(factor.into(), DVec3::ZERO),
            motion_b: scaled(case.motion_b),
            tolerance: case.tolerance * factor,
        };
        assert_eq!(
            large.sweep().map(|hit| (hit.t, hit.point, hit.normal)),
            case.sweep()
                .map(|hit| (hit.t, hit.point * factor, hit.normal)),
            "{case:?}"
        );
    }
}
