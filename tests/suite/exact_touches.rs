//! Shapes, rays and sweeps that touch exactly at small whole or half coordinates do touch.

use crate::support::answer::Answer;
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::Grade;
use crate::support::query::Query;
use crate::support::spec::Kind;
use crate::support::survey::{assert_all_pass, survey};
use glam::Vec3;
use sweepcast::*;

/// On the lattice, a gap that the oracle puts below this is exactly zero.
const NO_GAP: f64 = 1e-12;

/// Whether the shapes touch at the start, and whether they do by the end of one motion.
fn touches(case: &Case) -> (bool, bool) {
    let scene = case.scene();
    let on_lattice = (case.motion_a * 2.0).fract() == Vec3::ZERO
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

#[test]
fn exact_touches_count_in_the_other_sphere_sweeps() {
    let pair = [(Kind::Sphere, Kind::Sphere)];
    assert_all_pass(&survey(
        Query::Sweep,
        &pair,
        &[Family::Lattice],
        30_000,
        &|case| {
            let (a, b, rest) = (case.a.shape(), case.b.shape(), Vec3::ZERO);
            let motion = case.motion_a - case.motion_b;
            let hits = [
                (
                    "ever_touch",
                    sphere_sphere_ever_touch(&a, case.motion_a, &b, case.motion_b),
                ),
                (
                    "approach",
                    sphere_sphere_approach(&a, motion, &b, rest).distance == 0.0,
                ),
                (
                    "halving",
                    sphere_sphere_halving_sweep(&a, motion, &b, 0.0).is_some(),
                ),
                (
                    "steady",
                    sphere_sphere_accelerated_sweep(&a, motion, rest, &b, rest, rest, 1.0)
                        .is_some(),
                ),
                // From rest, and out and back: each covers the same line once.
                (
                    "from rest",
                    sphere_sphere_accelerated_sweep(&a, rest, motion * 2.0, &b, rest, rest, 1.0)
                        .is_some(),
                ),
                (
                    "out and back",
                    sphere_sphere_accelerated_sweep(
                        &a,
                        motion * 4.0,
                        motion * -8.0,
                        &b,
                        rest,
                        rest,
                        1.0,
                    )
                    .is_some(),
                ),
            ];
            let must_hit = touches(case).1;
            let grades = hits.map(|(name, hit)| Grade::rule(name, hit || !must_hit));
            (Answer::Flag(hits[0].1), Grade::worst(grades))
        },
    ));
}

#[test]
fn exact_touches_count_for_lines() {
    let pair = [(Kind::Point, Kind::Triangle)];
    assert_all_pass(&survey(
        Query::SegmentCast,
        &pair,
        &[Family::Lattice],
        30_000,
        &|case| {
            let line = |sign: f32| Line::new(case.a.position(), case.motion_a * sign);
            let hit = [1.0, -1.0]
                .map(|sign| line_triangle_intersect(&line(sign), &case.b.shape()).is_some());
            let hit = hit == [true; 2];
            (
                Answer::Flag(hit),
                Grade::rule("touch missed", hit || !touches(case).1),
            )
        },
    ));
}
