//! Hulls, cylinders and cones, against parry's functions on support maps.

use std::borrow::Borrow;

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::{PointQuery, RayCast, details};

use crate::parry::{self, Peer, Posed, ToParry};
use crate::table::{Table, Target::Times};
use crate::workloads::pairs::{self, SweptPair};
use crate::workloads::rocks::{Rock16, Rock64};

type Capsule = sweepcast::Capsule<Vec3>;
type Cone = sweepcast::Cone<Vec3>;
type Cylinder = sweepcast::Cylinder<Vec3>;
type Obb = sweepcast::Obb<Vec3>;
type Sphere = sweepcast::Sphere<Vec3>;

pub fn rows(table: &mut Table) {
    pair::<Rock16, Rock16>(table, [2.0, 1.5, 2.5, 3.0]);
    pair::<Rock64, Rock64>(table, [3.5, 2.5, 3.0, 4.5]);
    sweep::<Sphere, Rock16>(table, 3.5);
    sweep::<Sphere, Rock64>(table, 5.0);
    sweep::<Capsule, Rock16>(table, 3.5);
    sweep::<Capsule, Rock64>(table, 5.0);
    ray::<Rock16>(table, 10.0);
    ray::<Rock64>(table, 10.0);
    ray::<Cylinder>(table, 25.0);
    ray::<Cone>(table, 15.0);
    closest_point::<Cylinder>(table);
    closest_point::<Cone>(table);
    sweep::<Sphere, Cylinder>(table, 10.0);
    sweep::<Sphere, Cone>(table, 8.0);
    let curved = [2.3, 1.4, 2.3, 3.5];
    pair::<Cylinder, Obb>(table, curved);
    pair::<Cylinder, Cylinder>(table, curved);
    pair::<Cone, Obb>(table, curved);
    pair::<Cone, Cylinder>(table, curved);
}

/// The arguments of parry's functions on two support maps.
#[inline(always)]
fn relative<A: Peer, B: Peer>(
    (a, b): &(Posed<A::Held>, Posed<B::Held>),
) -> (Pose, &A::Parry, &B::Parry) {
    (a.pose.inv_mul(&b.pose), a.shape.borrow(), b.shape.borrow())
}

/// The targets are for overlap, distance, contact and sweep.
fn pair<A: Peer, B: Peer>(table: &mut Table, targets: [f64; 4]) {
    let name = |query: &str| format!("convex {query} {}-{}", A::name(), B::name());
    let held = |(a, b): &(A, B)| (a.held(), b.held());
    table.row(&name("overlap"), Times(targets[0]), |race| {
        race.run(
            &pairs::still::<A, B>(),
            |(a, b)| sweepcast::overlap(a.shape(), b.shape()).then_some(()),
            held,
            |pair| {
                let (pose, a, b) = relative::<A, B>(pair);
                details::intersection_test_support_map_support_map(&pose, a, b).then_some(())
            },
        )
    });
    table.row(&name("distance"), Times(targets[1]), |race| {
        race.run(
            &pairs::still::<A, B>(),
            |(a, b)| Some(sweepcast::distance(a.shape(), b.shape())),
            held,
            |pair| {
                let (pose, a, b) = relative::<A, B>(pair);
                Some(details::distance_support_map_support_map(&pose, a, b))
            },
        )
    });
    table.row(&name("contact"), Times(targets[2]), |race| {
        race.run(
            &pairs::still::<A, B>(),
            |(a, b)| {
                let contact = sweepcast::contact(a.shape(), b.shape())?;
                Some((
                    contact.depth,
                    [contact.normal, contact.point_a, contact.point_b],
                ))
            },
            held,
            |pair| {
                let (pose, a, b) = relative::<A, B>(pair);
                let contact = details::contact_support_map_support_map(&pose, a, b, 0.0)?;
                Some((
                    -contact.dist,
                    [contact.normal2, contact.point1, contact.point2],
                ))
            },
        )
    });
    sweep::<A, B>(table, targets[3]);
}

fn sweep<A: Peer, B: Peer>(table: &mut Table, target: f64) {
    // The shapes swap places for parry, which is faster with a sphere as its second.
    let theirs = |pair: &SweptPair<Posed<A::Held>, Posed<B::Held>>| {
        details::cast_shapes_support_map_support_map::<B::Parry, A::Parry>(
            &pair.b.pose.inv_mul(&pair.a.pose),
            pair.b.pose.rotation.inverse() * (pair.motion_a - pair.motion_b),
            pair.b.shape.borrow(),
            pair.a.shape.borrow(),
            parry::until(1.0),
        )
        .map(parry::time_and_normal)
    };
    let name = format!("convex sweep {}-{}", A::name(), B::name());
    table.row(&name, Times(target), |race| {
        race.run(
            &pairs::swept::<A, B>(),
            |pair| pair.sweep().map(|hit| (hit.t, hit.normal)),
            |pair| pair.map(A::held, B::held),
            theirs,
        )
    });
}

fn ray<B: Peer<Parry: RayCast>>(table: &mut Table, target: f64) {
    table.row(
        &format!("convex ray {}", B::name()),
        Times(target),
        |race| {
            race.run(
                &pairs::rays::<B>(),
                |(ray, b)| sweepcast::ray_cast(ray, b.shape(), f32::MAX).map(|hit| hit.t),
                |(ray, b)| (parry::ray(ray), b.held()),
                |(ray, b)| b.shape.borrow().cast_ray(&b.pose, ray, f32::MAX, true),
            )
        },
    );
}

fn closest_point<B: ToParry>(table: &mut Table) {
    table.row(&format!("convex closest {}", B::NAME), Times(1.2), |race| {
        race.run(
            &pairs::points::<B>(),
            |(point, b)| Some(sweepcast::closest_point(*point, b)),
            |(point, b)| (*point, b.posed()),
            |(point, b)| Some(b.shape.project_point(&b.pose, *point, true).point),
        )
    });
}
