//! Named functions, `AnyConvex` and other vector types give the bits of the generic query.

use crate::support::answer::Answer;
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::Grade;
use crate::support::named::NAMED;
use crate::support::query::Query;
use crate::support::spec::Kind;
use crate::support::survey::{Graded, assert_all_pass, check_all, check_pairs, survey};
use glam::{Vec3, Vec3A};
use sweepcast::{AnyConvex, Capsule, Triangle, Vector, sphere_static_sphere_sweep, sweep};

fn compared(aspect: &'static str, answer: Answer, generic: Answer) -> Graded {
    (
        answer,
        Grade::rule(aspect, answer.has_the_bits_of(&generic)),
    )
}

#[test]
fn named_functions_match_the_generic_ones() {
    let mut cells = Vec::new();
    for named in NAMED {
        cells.extend(survey(
            named.query,
            &[named.pair],
            &Family::ALL,
            500,
            &|case| {
                let max_t = f32::INFINITY;
                let generic = named.query.ask(&Case { max_t, ..*case });
                compared(named.name, (named.ask)(case), generic)
            },
        ));
    }
    assert_all_pass(&cells);
}

#[test]
fn a_static_sphere_is_one_without_motion() {
    let pair = (Kind::Sphere, Kind::Sphere);
    check_pairs(Query::Sweep, &[pair], 500, &|case| {
        let hit = sphere_static_sphere_sweep(&case.a.shape(), case.motion_a, &case.b.shape());
        let still = Case::new(case.a, case.motion_a, case.b, Vec3::ZERO);
        compared(
            "static sphere",
            Answer::Sweep(hit),
            Query::Sweep.ask(&still),
        )
    });
}

#[test]
fn any_convex_matches_the_shape_it_holds() {
    for query in Query::ALL {
        let mut pairs = query.pairs();
        pairs.retain(|(a, b)| !a.is_iterated() && !b.is_iterated());
        check_pairs(query, &pairs, 20, &|case| {
            compared("AnyConvex", query.ask_any(case), query.ask(case))
        });
    }
}

#[test]
fn any_convex_matches_the_cylinder_cone_or_polyhedron_it_holds() {
    check_pairs(
        Query::Sweep,
        &[
            (Kind::Cylinder, Kind::Polyhedron),
            (Kind::Polyhedron, Kind::Cone),
        ],
        20,
        &|case| {
            let hit = match (case.a.convex(), case.b.convex()) {
                (AnyConvex::Cylinder(a), AnyConvex::Polyhedron(b)) => {
                    sweep(&a, case.motion_a, &b, case.motion_b)
                }
                (AnyConvex::Polyhedron(a), AnyConvex::Cone(b)) => {
                    sweep(&a, case.motion_a, &b, case.motion_b)
                }
                pair => panic!("{pair:?} was not asked for"),
            };
            compared("AnyConvex", Query::Sweep.ask_any(case), Answer::Sweep(hit))
        },
    );
}

#[test]
fn default_options_match_the_plain_sweep() {
    check_all(Query::Sweep, 20, &|case| {
        compared(
            "options",
            Query::SweepWith.ask(case),
            Query::Sweep.ask(case),
        )
    });
}

#[test]
fn max_t_only_cuts_a_hit_off_and_is_inclusive() {
    for query in [Query::RayCast, Query::SweepWith] {
        check_all(query, 40, &|case| {
            let until = |max_t: f32| query.ask(&Case { max_t, ..*case });
            let answer = query.ask(case);
            let t = match answer {
                Answer::Ray(Some(hit)) => hit.t,
                Answer::Sweep(Some(hit)) => hit.t,
                _ => return (answer, Grade::EXACT),
            };
            let grades = [
                Grade::rule("max_t at the hit", until(t).has_the_bits_of(&answer)),
                Grade::rule("no max_t", until(f32::INFINITY).has_the_bits_of(&answer)),
                Grade::rule("max_t just short", !until(t.next_down()).is_hit()),
            ];
            (answer, Grade::worst(grades))
        });
    }
}

#[test]
fn a_sweep_that_starts_overlapping_has_the_normal_and_depth_of_the_contact() {
    check_all(Query::Sweep, 60, &|case| {
        let answer = Query::Sweep.ask(case);
        let same = match (answer, Query::Contact.ask(case)) {
            (Answer::Sweep(Some(hit)), Answer::Contact(Some(contact)))
                if hit.started_overlapping =>
            {
                (hit.normal, hit.depth) == (contact.normal, contact.depth)
            }
            _ => true,
        };
        (answer, Grade::rule("contact's normal and depth", same))
    });
}

#[test]
fn the_vector_type_does_not_change_the_answer() {
    fn hit<V: Vector>() -> (f32, [f32; 3], [f32; 3]) {
        let v = |x: f32, y: f32, z: f32| V::from([x, y, z]);
        let a = Capsule::new(v(0.1, 2.0, 0.3), v(0.4, 3.0, -0.2), 0.3);
        let b = Triangle::new(v(-1.0, 0.1, -1.0), v(0.0, 0.3, 2.0), v(2.0, -0.2, -1.0));
        let hit = sweep(&a, v(0.1, -3.0, 0.0), &b, v(0.0, 0.1, 0.2)).unwrap();
        (hit.t, hit.point.into(), hit.normal.into())
    }
    assert_eq!(hit::<Vec3>(), hit::<[f32; 3]>());
    assert_eq!(hit::<Vec3>(), hit::<Vec3A>());
    assert_eq!(hit::<Vec3>(), hit::<(f32, f32, f32)>());
}
