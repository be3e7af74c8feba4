//! No query panics or hangs, whatever the bits. Input that is not finite never hits, and every hit is finite.

use crate::support::answer::{Answer, Measure};
use crate::support::case::Case;
use crate::support::hostile::{for_each_hostile_case, for_each_spoiling};
use crate::support::named::NAMED;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::specials::{Arguments, SPECIALS};
use glam::Vec3;
use std::collections::BTreeMap;
use sweepcast::{Aabb, Obb, Side, Sphere};

/// How often each fault came up, and its first input.
#[derive(Default)]
struct Faults(BTreeMap<String, (usize, String)>);

impl Faults {
    fn note(&mut self, fault: String, input: impl FnOnce() -> String) {
        self.0.entry(fault).or_insert_with(|| (0, input())).0 += 1;
    }

    fn check(&mut self, name: &str, case: &Case, must_miss: bool, ask: impl Fn(&Case) -> Answer) {
        let answer = ask(case);
        if let Some(fault) = fault(answer, must_miss) {
            self.note(format!("{name}: {fault}"), || {
                format!("{case:?}\n  {answer:?}")
            });
        }
    }

    #[track_caller]
    fn assert_none(&self) {
        let lines = self
            .0
            .iter()
            .map(|(fault, (count, input))| format!("{fault}, {count} times\n  {input}\n"));
        assert!(self.0.is_empty(), "{}", lines.collect::<String>());
    }
}

fn fault(mut answer: Answer, must_miss: bool) -> Option<&'static str> {
    let reported = match answer {
        // These mean nothing for such input.
        Answer::Point(_) | Answer::Distance(_) | Answer::Points(_) => return None,
        Answer::Axis(axis) => axis.is_some(),
        Answer::Side(side) => side != Side::Straddling,
        _ => answer.is_hit(),
    };
    let (mut finite, mut forwards, mut normal) = (true, true, None);
    answer.visit(&mut |measure, number| {
        finite &= number.is_finite() || (measure == Measure::Exit && *number == f32::INFINITY);
        forwards &= measure != Measure::Time || *number >= 0.0;
        if measure == Measure::Direction {
            *normal.get_or_insert(0.0) += *number * *number;
        }
    });
    let unit = normal.is_none_or(|squared: f32| (squared - 1.0).abs() <= 16.0 * f32::EPSILON);
    let faults = [
        (reported && must_miss, "answers input that must miss"),
        (!finite, "a hit is not finite"),
        (!forwards, "a time is negative"),
        (!unit, "a normal is not unit"),
    ];
    faults
        .into_iter()
        .find(|fault| fault.0)
        .map(|fault| fault.1)
}

#[test]
fn generic_queries_are_total() {
    let (mut random, mut faults) = (Random::new(7), Faults::default());
    for query in Query::ALL {
        let name = format!("{query:?}");
        for pair in query.pairs() {
            for_each_hostile_case(query, pair, &mut random, |case, must_miss| {
                faults.check(&name, case, must_miss, |case| query.ask(case));
            });
        }
    }
    faults.assert_none();
}

#[test]
fn named_queries_are_total() {
    let (mut random, mut faults) = (Random::new(8), Faults::default());
    for named in NAMED {
        for_each_hostile_case(named.query, named.pair, &mut random, |case, must_miss| {
            // Named rays take no `max_t`, so a spoiled one is not their input.
            faults.check(named.name, case, must_miss && case.max_t >= 0.0, named.ask);
        });
    }
    faults.assert_none();
}

#[test]
fn the_other_functions_are_total() {
    let (mut random, mut faults) = (Random::new(9), Faults::default());
    for special in SPECIALS {
        let base = special.base.concat();
        for _ in 0..10 {
            for_each_spoiling(&base, &mut random, |numbers| {
                let (geometry, limits) = numbers.split_at(numbers.len() - special.limits);
                let must_miss = geometry.iter().any(|number| !number.is_finite())
                    || limits.iter().any(|limit| limit.is_nan());
                let fault = match (special.call)(&mut Arguments(numbers.iter())) {
                    Some(_) if must_miss => "answers input that must miss",
                    Some(false) => "a hit is not finite",
                    _ => return,
                };
                faults.note(format!("{}: {fault}", special.name), || {
                    format!("{numbers:?}")
                });
            });
        }
    }
    faults.assert_none();
}

#[test]
fn a_box_made_from_one_that_is_not_finite_hits_nothing() {
    let ball = Sphere::new(Vec3::ZERO, 1.0);
    for bad in [f32::NAN, f32::INFINITY] {
        let (min, max) = (Vec3::NEG_ONE, Vec3::new(1.0, bad, 1.0));
        let obb = Obb::from(Aabb { min, max });
        assert!(obb.validate().is_err());
        assert!(!sweepcast::overlap(&ball, &obb) && !sweepcast::overlap(&obb, &obb));
        assert_eq!(sweepcast::contact(&obb, &ball), None);
        assert_eq!(sweepcast::sweep(&obb, Vec3::X, &ball, Vec3::ZERO), None);
    }
}

#[test]
fn a_hit_that_would_overflow_is_a_miss() {
    let ball = Sphere::new(Vec3::X * 1e10, 1.0);
    let creeping = sweepcast::Ray::new(Vec3::ZERO, Vec3::X * 1e-35);
    assert_eq!(sweepcast::ray_cast(&creeping, &ball, f32::INFINITY), None);
    assert_eq!(sweepcast::ray_interval(&creeping, &ball), None);
}
