//! Every pair of convex shapes, against parry's ordinary `query::` functions.

use parry3d::query;

use super::every_pair::{Query, every_pair};
use crate::parry::{self, ToParry};
use crate::table::{Table, Target::Times};
use crate::workloads::pairs::{self, ask};

const SUPPORTED: &str = "parry supports every convex pair";

pub fn rows(table: &mut Table) {
    every_pair::<Sweep>(table);
    every_pair::<Contact>(table);
    every_pair::<Overlap>(table);
    every_pair::<Distance>(table);
}

struct Sweep;

impl Query for Sweep {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        // parry has a closed form for two spheres.
        let target = if pair_name == "sphere-sphere" {
            2.8
        } else {
            4.0
        };
        table.row(&format!("pair sweep {pair_name}"), Times(target), |race| {
            race.run(
                &pairs::swept::<A, B>(),
                |pair| ask!(sweepcast::sweep, pair).map(|hit| (hit.t, hit.normal)),
                parry::posed_sweep,
                |pair| {
                    let (a, b, options) = (&pair.a, &pair.b, parry::until(1.0));
                    let hit = query::cast_shapes(
                        &a.pose,
                        pair.motion_a,
                        &a.shape,
                        &b.pose,
                        pair.motion_b,
                        &b.shape,
                        options,
                    );
                    hit.expect(SUPPORTED).map(parry::time_and_normal)
                },
            )
        });
    }
}

struct Contact;

impl Query for Contact {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        table.row(&format!("pair contact {pair_name}"), Times(2.5), |race| {
            race.run(
                &pairs::still::<A, B>(),
                |(a, b)| {
                    let contact = sweepcast::contact(a, b)?;
                    let points = [contact.point_a, contact.point_b];
                    Some((contact.depth, (contact.normal, points)))
                },
                parry::posed_pair,
                |(a, b)| {
                    let contact = query::contact(&a.pose, &a.shape, &b.pose, &b.shape, 0.0)
                        .expect(SUPPORTED)?;
                    let points = [contact.point1, contact.point2];
                    Some((-contact.dist, (contact.normal2, points)))
                },
            )
        });
    }
}

struct Overlap;

impl Query for Overlap {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        table.row(&format!("pair overlap {pair_name}"), Times(2.4), |race| {
            race.run(
                &pairs::still::<A, B>(),
                |(a, b)| sweepcast::overlap(a, b).then_some(()),
                parry::posed_pair,
                |(a, b)| {
                    let test = query::intersection_test(&a.pose, &a.shape, &b.pose, &b.shape);
                    test.expect(SUPPORTED).intersecting.then_some(())
                },
            )
        });
    }
}

struct Distance;

impl Query for Distance {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str) {
        let target = match pair_name {
            "aabb-aabb" => 40.0,
            "sphere-sphere" => 5.0,
            _ => 2.5,
        };
        table.row(
            &format!("pair distance {pair_name}"),
            Times(target),
            |race| {
                race.run(
                    &pairs::still::<A, B>(),
                    |(a, b)| Some(sweepcast::distance(a, b)),
                    parry::posed_pair,
                    |(a, b)| {
                        let gap = query::distance(&a.pose, &a.shape, &b.pose, &b.shape);
                        Some(gap.expect(SUPPORTED).distance)
                    },
                )
            },
        );
    }
}
