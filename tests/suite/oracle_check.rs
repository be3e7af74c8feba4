//! The oracle itself, against worked values and against a search that needs no candidate axes.

use crate::support::body::{Body, Hull};
use crate::support::families::{Family, Recipe};
use crate::support::oracle::{first_touch, gap, gap_along, is_searched, separation, swept_gap};
use crate::support::random::Random;
use crate::support::spec::Kind;
use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, Vec3};

#[test]
fn gaps_match_worked_values() {
    let cube = Body::aabb(Vec3::NEG_ONE, Vec3::ONE);
    let rod = Body::capsule(Vec3::ZERO, Vec3::X * 4.0, 0.5);
    let rows = [
        (Body::sphere([4.0, 5.0, 0.0], 1.0), &cube, 4.0),
        (Body::sphere([2.0, 3.0, 3.0], 0.5), &cube, 2.5),
        (Body::sphere([0.25, 0.0, 0.0], 0.5), &cube, -1.25),
        (Body::aabb([0.5; 3], [3.0; 3]), &cube, -0.5),
        (Body::capsule(Vec3::X, Vec3::X * 9.0, 0.25), &rod, -0.75),
        (
            Body::capsule(Vec3::ONE, Vec3::ONE.with_y(-1.0), 0.0),
            &rod,
            0.5,
        ),
        (cube.clone(), &Body::flat(Vec3::Y * 2.0, 1.0, false), -0.5),
        (cube.clone(), &Body::flat(Vec3::Y * 2.0, 1.0, true), -1.5),
    ];
    for (a, b, expected) in rows {
        assert_abs_diff_eq!(gap(&a, b), expected, epsilon = 1e-14);
    }
    let ball = Body::sphere([-5.0, 0.0, 0.0], 1.0);
    assert_abs_diff_eq!(swept_gap(&ball, DVec3::X * 10.0, &cube), -2.0);
    let touch = first_touch(&ball, DVec3::X * 10.0, &cube, 0.0).unwrap();
    assert_abs_diff_eq!(touch, 0.3, epsilon = 1e-12);
}

#[test]
fn slivers_and_nearly_parallel_edges_keep_their_gap_in_any_frame() {
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let (width, height) = (random.magnitude(1e-15, 1e-2), random.magnitude(1e-12, 1.0));
        let (turn, shift): (DQuat, DVec3) = (random.rotation(), random.within(1.0));
        let hull = |points: &[[f64; 3]]| {
            let placed: Vec<DVec3> = points
                .iter()
                .map(|&p| turn * DVec3::from(p) + shift)
                .collect();
            Body::hull(&placed, 0.0)
        };
        let sliver = hull(&[[-1.0, 0.0, 0.0], [1.0, width, 0.0], [1.0, -width, 0.0]]);
        let edge = hull(&[[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
        let crossing = hull(&[[-1.0, -width, height], [1.0, width, height]]);
        let above = hull(&[[0.3, 0.0, height]]);
        // A hundredth of ε·S.
        assert_abs_diff_eq!(gap(&above, &sliver), height, epsilon = 1e-9);
        assert_abs_diff_eq!(gap(&crossing, &edge), height, epsilon = 1e-9);
    }
}

/// The same hull with no edge left out.
fn with_every_chord(body: &Body) -> Body {
    let Hull { points, radius, .. } = body.as_hull();
    Body::hull(points, *radius)
}

#[test]
fn no_other_axis_beats_the_chosen_one() {
    let mut random = Random::new(2);
    for family in Family::ALL {
        for (a, b) in Kind::CONVEX
            .into_iter()
            .flat_map(|a| Kind::CONVEX.map(|b| (a, b)))
        {
            for round in 0..if a.is_iterated() || b.is_iterated() {
                2
            } else {
                6
            } {
                let scene = Recipe::new(a, b, family).draw(&mut random).scene();
                let swept = scene.a.extruded(scene.motion() * f64::from(round % 2));
                let (best, mut noise) = (separation(&swept, &scene.b), 0.02 * scene.unit(1.0));
                if is_searched(&swept, &scene.b) {
                    noise += 1e-5 * (-best.gap).max(0.0);
                }
                if round == 0 && !a.is_iterated() && !b.is_iterated() {
                    let full = gap(&with_every_chord(&scene.a), &with_every_chord(&scene.b));
                    assert_abs_diff_eq!(full, best.gap, epsilon = noise);
                }
                for _ in 0..100 {
                    let nudge = random.direction() * random.magnitude(1e-8, 10.0);
                    let other = gap_along(&swept, &scene.b, (best.axis + nudge).normalize());
                    assert!(
                        other <= best.gap + noise,
                        "{other} beats {best:?}: {scene:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_search_over_directions_finds_what_the_list_of_axes_does() {
    let mut random = Random::new(5);
    for family in Family::ALL.repeat(100) {
        let [a, b] = [(); 2].map(|()| random.pick(&Kind::SIMPLE));
        let scene = Recipe::new(a, b, family).draw(&mut random).scene();
        let mut without_edges = scene.b.as_hull().clone();
        without_edges.edges.clear();
        let (listed, searched) = (
            gap(&scene.a, &scene.b),
            gap(&scene.a, &Body::Hull(without_edges)),
        );
        let share = if listed < scene.unit(0.0) { 1.01 } else { 0.02 };
        assert_abs_diff_eq!(searched, listed, epsilon = share * scene.unit(0.0));
    }
}

#[test]
fn gaps_to_rims_match_worked_values() {
    let ends = [DVec3::ZERO, DVec3::Y * 4.0];
    let [cylinder, cone] = [3.0, 0.0].map(|top| Body::frustum(ends, DVec3::Y, [3.0, top]));
    let rows = [
        ([3.6, 8.0, 4.8], &cylinder, 5.0),
        ([0.0, 2.5, 0.0], &cylinder, -1.5),
        ([0.0, 4.0, 5.0], &cone, 4.0),
        ([0.0, 2.0, 0.0], &cone, -1.2),
    ];
    for (point, body, expected) in rows {
        assert_abs_diff_eq!(gap(&Body::point(point), body), expected, epsilon = 1e-6);
    }
}

/// The share of a family's sweeps, over all bounded pairs, whose least gap passes `test`, in ε·S.
fn share(family: Family, test: impl Fn(f64) -> bool) -> f64 {
    let mut random = Random::new(4);
    let passes = |_: &i32| {
        let [a, b] = [(); 2].map(|()| random.pick(&Kind::CONVEX));
        let scene = Recipe::new(a, b, family).draw(&mut random).scene();
        test(scene.gap_during(0.0, 1.0) / scene.unit(1.0))
    };
    (0..1000).filter(passes).count() as f64 / 1000.0
}

#[test]
fn the_families_hold_what_they_are_for() {
    for family in Family::ALL {
        let hits = share(family, |gap| gap <= 0.0);
        assert!((0.15..0.9).contains(&hits), "{family:?}: {hits}");
    }
    assert!(share(Family::Lattice, |gap| gap.abs() < 1e-6) > 0.05);
    assert!(share(Family::Grazing, |gap| gap.abs() < 30.0) > 0.6);
    assert!(share(Family::Resting, |gap| gap.abs() < 30.0) > 0.4);
}
