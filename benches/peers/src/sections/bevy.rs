//! The queries that bevy_shape has too. It gives a time and nothing else.

use bevy_math::Dir3A;
use bevy_shape::{Aabb3d, AabbCast3d, BoundingSphere, BoundingSphereCast, RayCast3d, Segment3d};
use glam::Vec3;
use sweepcast::{Aabb, Ray, Sphere, SweepHit};

use crate::table::{Table, Target};
use crate::workloads::pairs::{self, SweptPair, ask};
use crate::workloads::random::RandomShape;

const LEVEL: Target = Target::Times(1.0);

fn bevy_sphere(sphere: &Sphere<Vec3>) -> BoundingSphere {
    BoundingSphere::new(sphere.center, sphere.radius)
}

fn bevy_aabb(aabb: &Aabb<Vec3>) -> Aabb3d {
    Aabb3d {
        min: aabb.min.into(),
        max: aabb.max.into(),
    }
}

/// It holds the reciprocal of its direction, which bevy_shape so gets outside the timing.
fn bevy_ray(ray: &Ray<Vec3>) -> RayCast3d {
    let direction = Dir3A::new_unchecked(ray.direction.into());
    RayCast3d::new(ray.origin, direction, f32::MAX)
}

/// The relative motion, as the unit direction and the length that bevy_shape casts along.
#[inline]
fn path<S>(pair: &SweptPair<S, S>) -> RayCast3d {
    let motion = pair.motion_a - pair.motion_b;
    let (direction, length) = Dir3A::new_and_length(motion.into()).expect("every pair closes");
    RayCast3d::new(Vec3::ZERO, direction, length)
}

pub fn rows(table: &mut Table) {
    sweeps(
        table,
        |pair| ask!(sweepcast::sphere_sphere_sweep, pair),
        bevy_sphere,
        |ray, sphere| BoundingSphereCast { ray, sphere },
        |cast, b| Some(cast.sphere_collision_at(b)? / cast.ray.max),
    );
    sweeps(
        table,
        |pair| ask!(sweepcast::aabb_aabb_sweep, pair),
        bevy_aabb,
        |ray, aabb| AabbCast3d { ray, aabb },
        |cast, b| Some(cast.aabb_collision_at(b)? / cast.ray.max),
    );
    table.row("bevy ray sphere", LEVEL, |race| {
        race.run(
            &pairs::rays(),
            |(ray, sphere)| sweepcast::ray_sphere_intersect(ray, sphere).map(|hit| hit.t),
            |(ray, sphere)| (bevy_ray(ray), bevy_sphere(sphere)),
            |(ray, sphere)| ray.sphere_intersection_at(sphere),
        )
    });
    table.row("bevy ray aabb", LEVEL, |race| {
        race.run(
            &pairs::rays(),
            |(ray, aabb)| sweepcast::ray_aabb_intersect(ray, aabb).map(|hit| hit.t),
            |(ray, aabb)| (bevy_ray(ray), bevy_aabb(aabb)),
            |(ray, aabb)| ray.aabb_intersection_at(aabb),
        )
    });
    table.row("bevy closest point-segment", LEVEL, |race| {
        race.run(
            &pairs::points(),
            |(point, segment)| Some(sweepcast::point_segment_closest(*point, segment)),
            |(point, segment)| (*point, Segment3d::new(segment.a, segment.b)),
            |(point, segment)| Some(segment.closest_point(*point)),
        )
    });
}

/// Two rows. In the first, both sides start from two shapes and two motions. In the second,
/// bevy_shape's cast is built beforehand, its direction already normalised and inverted.
fn sweeps<S: RandomShape, P: Copy, Cast>(
    table: &mut Table,
    sweep: impl Fn(&SweptPair<S, S>) -> Option<SweepHit<Vec3>>,
    to_bevy: fn(&S) -> P,
    new_cast: impl Fn(RayCast3d, P) -> Cast,
    time_of_hit: impl Fn(&Cast, P) -> Option<f32>,
) {
    let name = format!("bevy sweep {0}-{0}", S::NAME);
    let ours = |pair: &SweptPair<S, S>| sweep(pair).map(|hit| hit.t);
    table.row(&name, LEVEL, |race| {
        race.run(
            &pairs::swept(),
            ours,
            |pair| pair.map(to_bevy, to_bevy),
            |pair| time_of_hit(&new_cast(path(pair), pair.a), pair.b),
        )
    });
    table.row(&format!("{name}, cast prebuilt"), LEVEL, |race| {
        race.run(
            &pairs::swept(),
            ours,
            |pair| (new_cast(path(pair), to_bevy(&pair.a)), to_bevy(&pair.b)),
            |(cast, b)| time_of_hit(cast, *b),
        )
    });
}
