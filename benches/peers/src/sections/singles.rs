//! The classic queries, each against parry's fastest function for it.

#![allow(
    clippy::redundant_closure,
    reason = "a function passed as a value is called through a shim that rows share, and may not inline"
)]

use glam::{Vec2, Vec3};
use parry3d::math::Pose;
use parry3d::query::{PointQuery, Ray as ParryRay, RayCast, details};
use parry3d::shape::Ball;
use sweepcast::{Aabb, Capsule, Obb, Ray, Sphere, SweepHit, Triangle};

use crate::parry::{self, Posed, ToParry};
use crate::race::{Outcome, Race};
use crate::table::Table;
use crate::table::Target::{self, Times};
use crate::workloads::pairs::{self, SweptPair, ask};
use crate::workloads::random::RandomShape;

pub fn rows(table: &mut Table) {
    iterated_sweeps(table);
    table.row("single sweep sphere-sphere", Times(1.0), sweep_spheres);
    table.row("single sweep sphere-capsule", Times(1.2), sweep_at_capsule);
    table.row("single sweep aabb-aabb", Times(1.2), sweep_aabbs);
    closest_points(table);
    overlaps(table);
    rays(table);
}

/// The sweeps for which parry has only its general, iterative cast.
fn iterated_sweeps(table: &mut Table) {
    use sweepcast::{capsule_triangle_sweep, sphere_aabb_sweep, sphere_triangle_sweep, sweep};
    iterated_sweep(table, 25.0, |pair| ask!(sphere_triangle_sweep, pair));
    iterated_sweep(table, 30.0, |pair| ask!(sphere_aabb_sweep, pair));
    iterated_sweep::<Capsule<Vec3>, Capsule<Vec3>>(table, 35.0, |pair| ask!(sweep, pair));
    iterated_sweep(table, 15.0, |pair| ask!(capsule_triangle_sweep, pair));
    iterated_sweep::<Obb<Vec3>, Obb<Vec3>>(table, 10.0, |pair| ask!(sweep, pair));
    iterated_sweep::<Obb<Vec3>, Triangle<Vec3>>(table, 9.0, |pair| ask!(sweep, pair));
}

fn iterated_sweep<A: ToParry, B: ToParry>(
    table: &mut Table,
    target: f64,
    sweep: impl Fn(&SweptPair<A, B>) -> Option<SweepHit<Vec3>>,
) {
    // The shapes swap places for parry, which is faster with a sphere as its second.
    let theirs = |pair: &SweptPair<Posed<A::Parry>, Posed<B::Parry>>| {
        details::cast_shapes_support_map_support_map(
            &pair.b.pose.inv_mul(&pair.a.pose),
            pair.b.pose.rotation.inverse() * (pair.motion_a - pair.motion_b),
            &pair.b.shape,
            &pair.a.shape,
            parry::until(1.0),
        )
        .map(parry::time_and_normal)
    };
    let name = format!("single sweep {}-{}", A::NAME, B::NAME);
    table.row(&name, Times(target), |race| {
        race.run(
            &pairs::swept(),
            |pair| sweep(pair).map(|hit| (hit.t, hit.normal)),
            parry::posed_sweep,
            theirs,
        )
    });
}

fn sweep_spheres(race: Race) -> Outcome {
    race.run(
        &pairs::swept(),
        |pair| {
            let hit = ask!(sweepcast::sphere_sphere_sweep, pair)?;
            Some((hit.t, hit.normal))
        },
        |pair| *pair,
        |pair| parry::sweep_balls((&pair.a, pair.motion_a), (&pair.b, pair.motion_b), 1.0),
    )
}

/// For parry, a ray against a capsule of the summed radii.
fn sweep_at_capsule(race: Race) -> Outcome {
    race.run(
        &pairs::swept::<Sphere<Vec3>, Capsule<Vec3>>(),
        |pair| ask!(sweepcast::sweep, pair).map(|hit| (hit.t, hit.normal)),
        |pair| pair.map(|sphere| *sphere, parry::capsule),
        |pair| {
            let mut summed = pair.b;
            summed.radius += pair.a.radius;
            let ray = ParryRay::new(pair.a.center, pair.motion_a - pair.motion_b);
            let hit = summed.cast_local_ray_and_get_normal(&ray, 1.0, true)?;
            Some((hit.time_of_impact, hit.normal))
        },
    )
}

/// For parry, a ray against the summed box.
fn sweep_aabbs(race: Race) -> Outcome {
    race.run(
        &pairs::swept(),
        |pair| ask!(sweepcast::aabb_aabb_sweep, pair).map(|hit| hit.t),
        |pair| pair.map(parry::aabb, parry::aabb),
        |pair| {
            let mut summed = pair.b;
            summed.mins -= pair.a.maxs;
            summed.maxs -= pair.a.mins;
            let ray = ParryRay::new(Vec3::ZERO, pair.motion_a - pair.motion_b);
            summed.cast_local_ray(&ray, 1.0, true)
        },
    )
}

fn closest_points(table: &mut Table) {
    use sweepcast::{point_aabb_closest, point_segment_closest, point_triangle_closest};
    closest_point(table, 1.8, parry::triangle, |point, shape| {
        point_triangle_closest(point, shape)
    });
    closest_point(table, 2.5, parry::segment, |point, shape| {
        point_segment_closest(point, shape)
    });
    closest_point(table, 6.0, parry::aabb, |point, shape| {
        point_aabb_closest(point, shape)
    });
    table.row("single closest segment-segment", Times(2.8), |race| {
        race.run(
            &pairs::segments(),
            |(a, b)| {
                let closest = sweepcast::segment_segment_closest(a, b);
                Some(Vec2::new(closest.s, closest.t))
            },
            |(a, b)| (parry::segment(a), parry::segment(b)),
            |(a, b)| {
                let (on_a, on_b) =
                    details::closest_points_segment_segment_with_locations(&Pose::IDENTITY, a, b);
                let [s, t] = [on_a, on_b].map(|place| place.barycentric_coordinates()[1]);
                Some(Vec2::new(s, t))
            },
        )
    });
}

fn closest_point<B: RandomShape, P: PointQuery>(
    table: &mut Table,
    target: f64,
    to_parry: fn(&B) -> P,
    closest: impl Fn(Vec3, &B) -> Vec3,
) {
    let name = format!("single closest point-{}", B::NAME);
    table.row(&name, Times(target), |race| {
        race.run(
            &pairs::points(),
            |(point, shape)| Some(closest(*point, shape)),
            |(point, shape)| (*point, to_parry(shape)),
            |(point, shape)| Some(shape.project_local_point(*point, true).point),
        )
    });
}

fn overlaps(table: &mut Table) {
    table.row("single overlap aabb-triangle", Times(10.0), |race| {
        race.run(
            &pairs::still::<Aabb<Vec3>, Triangle<Vec3>>(),
            |(a, b)| sweepcast::aabb_triangle_overlap(a, b).then_some(()),
            |(a, b)| (parry::aabb(a), parry::triangle(b)),
            |(a, b)| details::intersection_test_aabb_triangle(a, b).then_some(()),
        )
    });
    posed_overlap(
        table,
        6.0,
        |a, b| sweepcast::triangle_triangle_overlap(a, b),
        details::intersection_test_support_map_support_map,
    );
    posed_overlap(
        table,
        5.0,
        |a, b| sweepcast::obb_obb_overlap(a, b),
        details::intersection_test_cuboid_cuboid,
    );
}

fn posed_overlap<S: ToParry>(
    table: &mut Table,
    target: f64,
    ours: impl Fn(&S, &S) -> bool,
    theirs: impl Fn(&Pose, &S::Parry, &S::Parry) -> bool,
) {
    let name = format!("single overlap {0}-{0}", S::NAME);
    table.row(&name, Times(target), |race| {
        race.run(
            &pairs::still(),
            |(a, b)| ours(a, b).then_some(()),
            parry::posed_pair,
            |(a, b)| theirs(&a.pose.inv_mul(&b.pose), &a.shape, &b.shape).then_some(()),
        )
    });
}

fn rays(table: &mut Table) {
    use sweepcast::{ray_aabb_intersect, ray_cast, ray_sphere_intersect, ray_triangle_intersect};
    table.row("single ray sphere", Times(1.0), |race| {
        race.run(
            &pairs::rays(),
            |(ray, sphere)| ray_sphere_intersect(ray, sphere).map(|hit| hit.t),
            |(ray, sphere)| (parry::ray(ray), sphere.center, Ball::new(sphere.radius)),
            |(ray, center, ball)| ball.cast_local_ray(&ray.translate_by(-*center), f32::MAX, true),
        )
    });
    ray(table, 1.3, parry::aabb, |ray, aabb| {
        ray_aabb_intersect(ray, aabb).map(|hit| hit.t)
    });
    ray(table, 1.2, parry::triangle, |ray, triangle| {
        ray_triangle_intersect(ray, triangle).map(|hit| hit.t)
    });
    ray(table, 1.2, parry::capsule, |ray, capsule| {
        ray_cast(ray, capsule, f32::INFINITY).map(|hit| hit.t)
    });
    table.row("single ray obb", Target::None, |race| {
        race.run(
            &pairs::rays::<Obb<Vec3>>(),
            |(ray, obb)| ray_cast(ray, obb, f32::INFINITY).map(|hit| hit.t),
            |(ray, obb)| (parry::ray(ray), obb.posed()),
            |(ray, posed)| posed.shape.cast_ray(&posed.pose, ray, f32::MAX, true),
        )
    });
}

fn ray<B: RandomShape, P: RayCast>(
    table: &mut Table,
    target: f64,
    to_parry: fn(&B) -> P,
    cast: impl Fn(&Ray<Vec3>, &B) -> Option<f32>,
) {
    table.row(&format!("single ray {}", B::NAME), Times(target), |race| {
        race.run(
            &pairs::rays(),
            |(ray, shape)| cast(ray, shape),
            |(ray, shape)| (parry::ray(ray), to_parry(shape)),
            |(ray, shape)| shape.cast_local_ray(ray, f32::MAX, true),
        )
    });
}
