//! Queries on single shapes allocate nothing, on any input.

use crate::assert_no_allocation;
use crate::support::families::Family;
use crate::support::hostile::{for_each_hostile_case, for_each_spoiling};
use crate::support::named::NAMED;
use crate::support::polyhedra::prism;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::specials::{Arguments, SPECIALS};
use glam::{Quat, Vec3};
use std::hint::black_box;
use sweepcast::{polyhedron_polyhedron_overlap, polyhedron_polyhedron_separating_axis};

#[test]
fn generic_queries() {
    let mut random = Random::new(1);
    for query in Query::ALL {
        for pair in query.pairs() {
            let ask = |case: &_| assert_no_allocation(|| _ = black_box(query.ask_any(case)));
            for family in Family::ALL.repeat(10) {
                ask(&query.draw(pair, family, &mut random));
            }
            for_each_hostile_case(query, pair, &mut random, |case, _| ask(case));
        }
    }
}

#[test]
fn named_queries() {
    let mut random = Random::new(2);
    for named in NAMED {
        for family in Family::ALL.repeat(20) {
            let case = named.query.draw(named.pair, family, &mut random);
            assert_no_allocation(|| _ = black_box((named.ask)(&case)));
        }
    }
}

#[test]
fn the_other_functions() {
    let mut random = Random::new(3);
    for special in SPECIALS {
        for_each_spoiling(&special.base.concat(), &mut random, |numbers| {
            assert_no_allocation(|| _ = black_box((special.call)(&mut Arguments(numbers.iter()))));
        });
    }
}

#[test]
fn moving_and_testing_polyhedra() {
    let still = prism(7).build();
    assert_no_allocation(|| {
        let near = still.transformed(Quat::from_rotation_x(1.0), Vec3::X);
        let far = near.translated(Vec3::Y * 9.0);
        assert!(polyhedron_polyhedron_overlap(&near, &still));
        assert!(polyhedron_polyhedron_separating_axis(&far, &still).is_some());
    });
}
