//! One query against a batch, and against a loop of parry's fastest function. Times are per shape.

use glam::Vec3;
use parry3d::query::{PointQuery, RayCast};
use sweepcast::ShapeSet;
use sweepcast::batch::{Aabbs, MovingSpheres, Triangles};

use crate::parry;
use crate::race::{Outcome, Race};
use crate::table::{Table, Target::Times};
use crate::workloads::batches::{Crowd, MEMBERS, PACKED, SPREAD};
use crate::workloads::random::RandomShape;

pub fn rows(table: &mut Table) {
    for crowd in [SPREAD, PACKED] {
        let mut row = |name: &str, target: f64, measure: &dyn Fn(Race) -> Outcome| {
            let name = format!("batch {name}, {}", crowd.name);
            table.row(&name, Times(target), |race| measure(race).per(MEMBERS));
        };
        row("sweep moving spheres", 9.0, &|race| sweep(race, crowd));
        row("ray aabbs", 15.0, &|race| {
            ray::<Aabbs<Vec3>, _, _>(race, crowd, parry::aabb)
        });
        row("ray triangles", 20.0, &|race| {
            ray::<Triangles<Vec3>, _, _>(race, crowd, parry::triangle)
        });
        row("closest triangles", 10.0, &|race| closest(race, crowd));
    }
}

/// The earliest hit among `members`. Each is asked only for a hit no later than the best so far.
#[inline]
fn earliest<M, T>(
    members: &[M],
    mut max_t: f32,
    cast: impl Fn(&M, f32) -> Option<(f32, T)>,
) -> Option<(f32, T)> {
    let mut best = None;
    for member in members {
        if let Some(hit) = cast(member, max_t) {
            max_t = hit.0;
            best = Some(hit);
        }
    }
    best
}

fn sweep(race: Race, crowd: Crowd) -> Outcome {
    let members = crowd.moving_members();
    let batch: MovingSpheres<Vec3> = members.iter().copied().collect();
    race.run(
        &crowd.sweeps(&members),
        |(sphere, motion)| {
            let first = batch.sweep(sphere, *motion)?;
            Some((first.hit.t, first.hit.normal))
        },
        |query| *query,
        |(a, motion_a)| {
            earliest(&members, 1.0, |(b, motion_b), max_t| {
                parry::sweep_balls((a, *motion_a), (b, *motion_b), max_t)
            })
        },
    )
}

fn ray<Batch, S, P>(race: Race, crowd: Crowd, to_parry: fn(&S) -> P) -> Outcome
where
    Batch: ShapeSet<Vector = Vec3> + FromIterator<S>,
    S: RandomShape,
    P: RayCast,
{
    let members = crowd.members::<S>();
    let batch: Batch = members.iter().copied().collect();
    let peers: Vec<P> = members.iter().map(to_parry).collect();
    race.run(
        &crowd.rays(&members),
        |ray| Some((batch.ray_cast(ray, f32::INFINITY)?.hit.t, ())),
        parry::ray,
        |ray| {
            earliest(&peers, f32::MAX, |peer, max_t| {
                Some((peer.cast_local_ray(ray, max_t, true)?, ()))
            })
        },
    )
}

fn closest(race: Race, crowd: Crowd) -> Outcome {
    let members = crowd.members();
    let batch: Triangles<Vec3> = members.iter().copied().collect();
    let peers: Vec<_> = members.iter().map(parry::triangle).collect();
    race.run(
        &crowd.points(),
        |point| Some(batch.closest_point(*point)?.hit),
        |point| *point,
        |point| {
            let nearest = earliest(&peers, f32::MAX, |peer, least| {
                let closest = peer.project_local_point(*point, true).point;
                let distance_squared = closest.distance_squared(*point);
                (distance_squared < least).then_some((distance_squared, closest))
            });
            nearest.map(|(_, closest)| closest)
        },
    )
}
