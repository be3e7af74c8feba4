//! `ConvexPolyhedron::from_points` against parry's `ConvexPolyhedron::from_convex_hull`. Both give
//! a shape that is ready for queries.

use std::time::Duration;

use glam::Vec3;
use parry3d::shape::{ConvexPolyhedron as PeerHull, SupportMap};
use sweepcast::ConvexPolyhedron;

use crate::race::{Outcome, Race, time};
use crate::table::Table;
use crate::table::Target::{self, Times};
use crate::workloads::clouds::{IN_A_BALL, IN_A_PLANE, ON_A_SPHERE, Spread, clouds};

pub fn rows(table: &mut Table) {
    let rows = [
        ("100 in a ball", 100, IN_A_BALL, 1.3),
        ("100 on a sphere", 100, ON_A_SPHERE, 1.3),
        ("10,000 in a ball", 10_000, IN_A_BALL, 1.5),
        ("10,000 on a sphere", 10_000, ON_A_SPHERE, 2.5),
    ];
    for (name, size, spread, target) in rows {
        table.row(&format!("hull from {name}"), Times(target), |race| {
            build(race, &clouds(size, spread))
        });
    }
}

/// A million points against a tenth as many, which stand as the peer. By n log n the time for a
/// point would grow by a fifth, and so the ratio would be 0.83.
pub fn scaling(table: &mut Table) {
    for (name, spread) in [("on a sphere", ON_A_SPHERE), ("in a plane", IN_A_PLANE)] {
        table.row(
            &format!("scaling hull, 1M to 100k {name}"),
            Target::None,
            |race| per_point(race, spread),
        );
    }
}

fn ours(clouds: &[Vec<Vec3>]) -> Duration {
    clouds
        .iter()
        .map(|cloud| time(|| ConvexPolyhedron::from_points(cloud)))
        .sum()
}

fn build(race: Race, clouds: &[Vec<Vec3>]) -> Outcome {
    // parry's volume is up to 2% off once it has merged faces, so this compares the support planes.
    let is_same = |cloud: &&Vec<Vec3>| {
        let (Ok(our), Some(their)) = (
            ConvexPolyhedron::from_points(cloud),
            PeerHull::from_convex_hull(cloud),
        ) else {
            return false;
        };
        let gap = |&way: &Vec3| way.dot(our.support_point(way) - their.local_support_point(way));
        cloud.iter().take(100).map(gap).all(|gap| gap.abs() < 1e-5)
    };
    let mut theirs = || {
        clouds
            .iter()
            .map(|cloud| time(|| PeerHull::from_convex_hull(cloud)))
            .sum()
    };
    let seconds = race.take_turns(&mut || ours(clouds), &mut theirs);
    Outcome {
        agreement: Some(clouds.iter().filter(is_same).count() as f64 / clouds.len() as f64),
        ..Outcome::costs(seconds.map(|time| time * 1e6), "µs").per(clouds.len())
    }
}

fn per_point(race: Race, spread: Spread) -> Outcome {
    let (large, small) = (clouds(1_000_000, spread), clouds(100_000, spread));
    let [large, small] = race.take_turns(&mut || ours(&large), &mut || ours(&small));
    Outcome::costs([large * 1e3, small * 1e4], "ns")
}
