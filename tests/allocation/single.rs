//! Queries on single shapes allocate nothing, on any input.

use crate::assert_no_allocation;
use crate::support::families::{Family, Recipe};
use crate::support::hostile::{for_each_hostile_case, for_each_spoiling};
use crate::support::named::NAMED;
use crate::support::polyhedra::prism;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::Kind;
use crate::support::specials::{Arguments, SPECIALS};
use glam::{Quat, Vec3};
use std::hint::black_box;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{
    ConvexPolyhedron, RigidMotion, ShapeSet, polyhedron_polyhedron_overlap,
    polyhedron_polyhedron_separating_axis, rigid_sweep,
};

#[test]
fn generic_queries() {
    let mut random = Random::new(1);
    for query in Query::ALL {
        for pair in query.pairs() {
            let ask = |case: &_| {
                let prepared = query.prepared(case);
                assert_no_allocation(|| _ = black_box(prepared()));
            };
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
fn rigid_sweeps() {
    let mut random = Random::new(4);
    for (a, b) in Kind::CONVEX
        .into_iter()
        .flat_map(|a| Kind::CONVEX.map(|b| (a, b)))
    {
        for spin in [0.5, 5.0, 1e12].repeat(3) {
            let case = Recipe::new(a, b, Family::Uniform).draw(&mut random);
            let (a, b) = (&case.a.convex(), &case.b.convex());
            let [motion_a, motion_b] = [case.motion_a, case.motion_b]
                .map(|motion| RigidMotion::new(motion, Vec3::ONE * spin, motion));
            assert_no_allocation(|| _ = black_box(rigid_sweep(a, motion_a, b, motion_b, 0.001)));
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

#[test]
fn describing_and_placing_a_polyhedron() {
    let hull = prism(300).build();
    let mut world = CollisionWorld::new();
    world.insert(
        Collider::new(hull.clone()).with_scale(Vec3::new(1.0, -2.0, 3.0)),
        (),
    );
    assert_no_allocation(|| {
        let mut lines = 0;
        hull.for_each_outline_segment(|_, _| lines += 1);
        assert!(lines == 900 && hull.mass_properties(1.0).mass > 6.0);
        assert!(world.around([0.0, 2.5, 0.0]).any_overlap(&hull));
    });
}

#[test]
fn a_polyhedron_knows_its_heap_bytes() {
    for sides in [3, 50, 2000] {
        let (solid, mut hulls) = (prism(sides), Vec::with_capacity(2));
        let allocated = allocation_counter::measure(|| {
            hulls.push(solid.build());
            hulls.push(ConvexPolyhedron::from_points(&solid.vertices).unwrap());
        });
        let stated: usize = hulls.iter().map(ConvexPolyhedron::heap_bytes).sum();
        assert_eq!(stated as i64, allocated.bytes_current);
    }
}
