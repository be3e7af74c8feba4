//! Laws that tie one query to another, with proptest.

use crate::support::answer::{Answer, Measure};
use crate::support::body::wide;
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::grade;
use crate::support::oracle::{depth_allowance, gap};
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};
use glam::DVec3;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SYMMETRIC: &[Query] = &[
    Query::Distance,
    Query::ClosestPoints,
    Query::Overlap,
    Query::SeparatingAxis,
    Query::Contact,
    Query::ContactWithin,
    Query::Sweep,
    Query::SweepInterval,
];

/// The families of ordinary sizes.
const ORDINARY: &[Family] = Family::ALL.split_at(Family::Smallest as usize).0;

fn inputs(
    queries: &'static [Query],
    second: &'static [Kind],
    families: &'static [Family],
) -> impl Strategy<Value = (Query, Case)> {
    let choices = (select(queries), select(families), any::<u64>());
    choices.prop_map(move |(query, family, seed)| {
        let mut random = Random::new(seed);
        let mut pairs = query.pairs();
        pairs.retain(|(_, b)| second.contains(b));
        let mut case = query.draw(random.pick(&pairs), family, &mut random);
        for shape in [&mut case.a, &mut case.b] {
            if let Spec::Cylinder(axis, _) | Spec::Cone(axis, _) = shape {
                *axis = axis.turned();
            }
        }
        (query, case)
    })
}

/// The answer as the other shape sees it.
fn mirrored(mut answer: Answer) -> Answer {
    answer.visit(&mut |measure, number| {
        if measure == Measure::Direction {
            *number = -*number;
        }
    });
    match &mut answer {
        Answer::Points(p) => (p.point_a, p.point_b) = (p.point_b, p.point_a),
        Answer::Contact(Some(c)) => (c.point_a, c.point_b) = (c.point_b, c.point_a),
        Answer::Sweep(Some(hit)) => hit.point += hit.normal * hit.depth,
        _ => {}
    }
    answer
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn swapping_the_shapes_mirrors_the_answer(
        (query, case) in inputs(SYMMETRIC, &Kind::CONVEX, &Family::ALL),
    ) {
        // Where several answers are right, the two orders may choose differently.
        let answer = mirrored(query.ask(&case.swapped()));
        let grade = grade(query, &case, &answer);
        prop_assert!(grade.passes(), "{grade:?} {answer:?}");
    }

    #[test]
    fn scaling_by_a_power_of_two_scales_the_answer_exactly(
        (query, case) in inputs(&Query::ALL, &Kind::SHAPES, ORDINARY),
        exponent in -10..=10,
    ) {
        let scale = 2f32.powi(exponent);
        let mut expected = query.ask(&case);
        expected.visit(&mut |measure, number| {
            if measure == Measure::Length {
                *number *= scale;
            }
        });
        prop_assert_eq!(query.ask(&case.mapped(scale.into(), DVec3::ZERO)), expected);
    }

    #[test]
    fn pushing_by_the_contact_frees_the_shapes(
        (query, case) in inputs(&[Query::Contact], &Kind::SHAPES, &Family::ALL),
    ) {
        if let Answer::Contact(Some(contact)) = query.ask(&case) {
            let (scene, normal) = (case.scene(), wide(contact.normal));
            let (depth, tolerance) = (f64::from(contact.depth), case.bound() * scene.unit(0.0));
            let pushed = scene.a.moved(normal * depth);
            let spare = tolerance + depth_allowance(&scene.a, &scene.b);
            prop_assert!((-tolerance..=spare).contains(&gap(&pushed, &scene.b)));

            // The library agrees, once the push also covers its tolerance where the shape ends up.
            let beyond = 3.0 * tolerance * (pushed.reach() / scene.size(0.0)).max(1.0);
            let freed = Case { a: case.a.moved(normal * (depth + beyond)), ..case };
            prop_assert!(tolerance == 0.0 || !Query::Overlap.ask(&freed).is_hit());
        }
    }

    #[test]
    fn the_hit_of_a_sweep_is_a_touch(
        (query, case) in inputs(&[Query::Sweep], &Kind::SHAPES, &Family::ALL),
    ) {
        if let Answer::Sweep(Some(hit)) = query.ask(&case) {
            // One tolerance for the sweep, and one for moving the shapes and asking again.
            let margin = (2.0 * case.bound() * case.scene().unit(1.0)) as f32;
            let way = |motion| wide(motion) * f64::from(hit.t);
            let (a, b) = (case.a.moved(way(case.motion_a)), case.b.moved(way(case.motion_b)));
            let near = Query::ContactWithin.ask(&Case { a, b, skin: margin, ..case });
            let Answer::Contact(Some(contact)) = near else {
                return Err(TestCaseError::fail(format!("no touch at {hit:?}")));
            };
            let spare = margin + depth_allowance(&a.body(), &b.body()) as f32;
            prop_assert!((contact.depth - hit.depth).abs() <= spare, "{hit:?} {contact:?}");
        }
    }
}
