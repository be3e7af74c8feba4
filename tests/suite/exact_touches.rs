//! Shapes, rays and sweeps that touch exactly at small whole or half coordinates do touch.

use crate::support::answer::Answer;
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::Grade;
use crate::support::query::Query;
use crate::support::survey::{assert_all_pass, survey};

/// On the lattice, a gap that the oracle puts below this is exactly zero.
const NO_GAP: f64 = 1e-12;

/// Whether the shapes touch at the start, and whether they do by the end of one motion.
fn touches(case: &Case) -> (bool, bool) {
    let scene = case.scene();
    let on_lattice = (case.motion_a * 2.0).fract() == glam::Vec3::ZERO
        && case.motion_a.abs().max_element() <= 32.0
        && case.max_t >= 1.0;
    let at_start = scene.gap_during(0.0, 0.0) < NO_GAP;
    (
        at_start,
        at_start || (on_lattice && scene.gap_during(0.0, 1.0) < NO_GAP),
    )
}

#[test]
fn exact_touches_count_in_every_query() {
    let mut cells = Vec::new();
    for query in Query::ALL {
        if query == Query::IgnoreSeparating {
            continue;
        }
        let inputs = 24_000 / query.pairs().len();
        cells.extend(survey(
            query,
            &query.pairs(),
            &[Family::Lattice],
            inputs,
            &|case| {
                let (answer, (at_start, on_the_way)) = (query.ask(case), touches(case));
                let says_so = match answer {
                    Answer::Ray(Some(hit)) => hit.started_inside,
                    Answer::Sweep(Some(hit)) => hit.started_overlapping,
                    Answer::Interval(Some(interval)) => interval.enter == 0.0,
                    _ => true,
                };
                let grades = [
                    Grade::rule("touch missed", answer.is_hit() || !on_the_way),
                    Grade::rule("touch at the start not reported", says_so || !at_start),
                ];
                (answer, Grade::worst(grades))
            },
        ));
    }
    assert_all_pass(&cells);
}
