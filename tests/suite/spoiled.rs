//! The graders can fail: they catch answers that were spoiled by a little more than the bound.

use crate::support::answer::{Answer, Measure};
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::grade;
use crate::support::oracle::{BOUND, depth_allowance, gap, separation};
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::Spec;
use glam::Vec3;
use sweepcast::{Interval, Side};

/// One input for each query, with one right answer: a ball that meets a ball, well off the axes.
fn plain_case(query: Query) -> Case {
    let center = Vec3::new(1.0, 0.8, 0.9);
    let a = match query {
        _ if query.takes_a_point() => Spec::Point(center),
        Query::Contact => Spec::Sphere(center, 1.0),
        _ => Spec::Sphere(center, 0.25),
    };
    Case {
        skin: if query == Query::ContactWithin {
            1.0
        } else {
            0.0
        },
        ..Case::new(
            a,
            Vec3::splat(-1.0),
            Spec::Sphere(Vec3::ZERO, 1.0),
            Vec3::ZERO,
        )
    }
}

#[test]
fn each_number_of_an_answer_is_graded() {
    let mut spoiled_numbers = 0;
    for query in Query::ALL {
        if query == Query::PlaneSide {
            continue;
        }
        let case = plain_case(query);
        let mut answer = query.ask(&case);
        assert!(grade(query, &case, &answer).passes(), "{query:?}");
        let mut count = 0;
        answer.visit(&mut |_, _| count += 1);
        // S is at most 3, speeds and radii are at least 1, and a slip along one axis is oblique.
        let slip = 6.0 * BOUND as f32 * f32::EPSILON;
        for (target, change) in (0..count).flat_map(|i| [slip, -slip, f32::NAN].map(|c| (i, c))) {
            let (mut spoiled, mut index) = (answer, 0);
            spoiled.visit(&mut |_, number| {
                *number += if index == target { change } else { 0.0 };
                index += 1;
            });
            assert!(
                !grade(query, &case, &spoiled).passes(),
                "{query:?} {spoiled:?}"
            );
            spoiled_numbers += 1;
        }
    }
    assert!(spoiled_numbers > 200, "{spoiled_numbers}");
}

/// The share of the query's uniform inputs on which the grader rejects a spoiled answer.
fn share_caught(query: Query, spoil: impl Fn(&Case, Answer) -> Option<Answer>) -> f64 {
    let mut random = Random::new(3);
    let (mut tried, mut caught) = (0, 0);
    for pair in query.pairs() {
        for _ in 0..40 {
            let case = query.draw(pair, Family::Uniform, &mut random);
            if let Some(spoiled) = spoil(&case, query.ask(&case)) {
                tried += 1;
                caught += i32::from(!grade(query, &case, &spoiled).passes());
            }
        }
    }
    assert!(tried > 20, "{query:?} was spoiled only {tried} times");
    f64::from(caught) / f64::from(tried)
}

#[test]
fn a_hit_turned_into_a_miss_is_caught() {
    for query in Query::ALL {
        if matches!(
            query,
            Query::ClosestPoint | Query::Distance | Query::ClosestPoints
        ) {
            continue;
        }
        let share = share_caught(query, |_, answer| {
            answer.is_hit().then_some(match answer {
                Answer::Flag(_) => Answer::Flag(false),
                Answer::Axis(_) => Answer::Axis(Some(Vec3::X)),
                Answer::Side(_) => Answer::Side(Side::Front),
                Answer::Contact(_) => Answer::Contact(None),
                Answer::Ray(_) => Answer::Ray(None),
                Answer::Sweep(_) => Answer::Sweep(None),
                _ => Answer::Interval(None),
            })
        });
        assert!(share > 0.99, "{query:?}: {share}");
    }
}

#[test]
fn the_answer_for_a_shifted_shape_is_caught() {
    // Shifted towards each other or apart by three times the bound, where that must show.
    for query in [Query::Distance, Query::ClosestPoints, Query::Contact] {
        for sign in [-1.0, 1.0] {
            let share = share_caught(query, |case, answer| {
                let scene = case.scene();
                let axis = separation(&scene.a, &scene.b).axis;
                let allowance =
                    depth_allowance(&scene.a, &scene.b) * f64::from(query == Query::Contact);
                let shift = 3.0 * (case.bound() * scene.unit(0.0) + allowance);
                let a = case.a.moved(axis * sign * shift);
                // Deep inside, another way out may become the shortest.
                let change = gap(&a.body(), &scene.b) - gap(&scene.a, &scene.b);
                let shows =
                    answer.is_hit() == (query == Query::Contact) && change.abs() > 0.9 * shift;
                shows.then(|| query.ask(&Case { a, ..*case }))
            });
            assert_eq!(share, 1.0, "{query:?}");
        }
    }
}

#[test]
fn a_reversed_normal_is_caught() {
    for query in [
        Query::SeparatingAxis,
        Query::Contact,
        Query::RayCast,
        Query::Sweep,
    ] {
        let share = share_caught(query, |case, mut answer| {
            let before = answer;
            answer.visit(&mut |measure, number| {
                *number *= if measure == Measure::Direction {
                    -1.0
                } else {
                    1.0
                };
            });
            // Without a direction, a ray may have any normal.
            let unique = query != Query::RayCast || case.motion_a != Vec3::ZERO;
            (answer != before && unique).then_some(answer)
        });
        assert!(share > 0.99, "{query:?}: {share}");
    }
}

#[test]
fn the_exit_given_as_the_entry_is_caught() {
    let share = share_caught(Query::SweepInterval, |_, answer| match answer {
        Answer::Interval(Some(mut interval)) if interval.exit < 1.0 => {
            interval.enter = interval.exit;
            Some(Answer::Interval(Some(interval)))
        }
        _ => None,
    });
    assert!(share > 0.99, "{share}");
}

#[test]
fn a_hit_that_should_have_been_ignored_is_caught() {
    let share = share_caught(Query::IgnoreSeparating, |case, answer| {
        let scene = case.scene();
        let leaves = !answer.is_hit() && gap(&scene.a, &scene.b) < 0.0;
        leaves.then(|| Query::SweepWith.ask(case))
    });
    assert!(share > 0.99, "{share}");
}

#[test]
fn an_invented_hit_is_caught() {
    for query in [
        Query::ContainsPoint,
        Query::Overlap,
        Query::SeparatingAxis,
        Query::PlaneSide,
        Query::SweepInterval,
    ] {
        let share = share_caught(query, |_, answer| {
            (!answer.is_hit()).then_some(match answer {
                Answer::Flag(_) => Answer::Flag(true),
                Answer::Axis(_) => Answer::Axis(None),
                Answer::Side(_) => Answer::Side(Side::Straddling),
                _ => Answer::Interval(Some(Interval::new(0.5, 0.5))),
            })
        });
        assert!(share > 0.99, "{query:?}: {share}");
    }
}
