//! sweepcast against itself: a pair's slower argument order against its faster one, and a hit with
//! `ignore_separating` against a plain one.

use sweepcast::{SweepHit, SweepOptions, contact, distance, overlap, sweep, sweep_with};

use super::every_pair::{Query, every_pair};
use crate::parry::ToParry;
use crate::race::{Outcome, Race};
use crate::table::{Table, Target::Times};
use crate::workloads::pairs::{self, SweptPair, ask};

pub fn rows(table: &mut Table) {
    every_pair::<Orders>(table);
    every_pair::<IgnoreSeparating>(table);
}

fn time_and_normal<V>(hit: SweepHit<V>) -> (f32, V) {
    (hit.t, hit.normal)
}

struct Orders;

impl Query for Orders {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        if A::NAME == B::NAME {
            return;
        }
        let mut row = |query: &str, run: &dyn Fn(Race) -> Outcome| {
            table.row(&format!("order {query} {pair_name}"), Times(0.87), |race| {
                let outcome @ Outcome { ours, theirs, .. } = run(race);
                Outcome {
                    ours: ours.max(theirs),
                    theirs: ours.min(theirs),
                    ..outcome
                }
            });
        };
        row("sweep", &|race| {
            race.run(
                &pairs::swept::<A, B>(),
                |pair| ask!(sweep, pair).map(time_and_normal),
                |pair| SweptPair {
                    a: pair.b,
                    motion_a: pair.motion_b,
                    b: pair.a,
                    motion_b: pair.motion_a,
                },
                |pair| ask!(sweep, pair).map(time_and_normal),
            )
        });
        macro_rules! still_row {
            ($query:literal, |$a:ident, $b:ident| $answer:expr) => {
                row($query, &|race| {
                    let swapped = |(a, b): &(A, B)| (*b, *a);
                    race.run(
                        &pairs::still(),
                        |($a, $b)| $answer,
                        swapped,
                        |($a, $b)| $answer,
                    )
                });
            };
        }
        still_row!("contact", |a, b| contact(a, b)
            .map(|found| (found.depth, found)));
        still_row!("overlap", |a, b| overlap(a, b).then_some(()));
        still_row!("distance", |a, b| Some(distance(a, b)));
    }
}

struct IgnoreSeparating;

impl Query for IgnoreSeparating {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        // These two take only a dozen nanoseconds for a plain hit.
        let target = if matches!(pair_name, "sphere-sphere" | "aabb-aabb") {
            0.25
        } else {
            0.67
        };
        table.row(
            &format!("separating sweep {pair_name}"),
            Times(target),
            |race| {
                let mut hits = pairs::swept::<A, B>();
                hits.retain(|pair| ask!(sweep, pair).is_some_and(|hit| !hit.started_overlapping));
                race.run(
                    &hits,
                    |pair| {
                        let options = SweepOptions::new().ignore_separating(true);
                        sweep_with(&pair.a, pair.motion_a, &pair.b, pair.motion_b, options)
                            .map(time_and_normal)
                    },
                    Clone::clone,
                    |pair| ask!(sweep, pair).map(time_and_normal),
                )
            },
        );
    }
}
