//! Rays. A ray is a point that moves by its direction.

use super::table::{general_sweep, interval_from};
use crate::kernel::convex::{self, axial::Profile};
use crate::kernel::fast::{Verdict, aabb, capsule, obb, ray_triangle, sphere};
use crate::kernel::operand::Order;
use crate::kernel::request::SweepRequest;
use crate::math::{Xyz, normalize_or_y, to_f32, to_f64};
use crate::options::SweepOptions;
use crate::primitives::{Aabb, Ray, ShapeRef, Sphere};
use crate::results::{Interval, RayHit, SweepHit};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_cast(ray: &Ray<Xyz>, shape: &ShapeRef<'_>, max_t: f32) -> Option<RayHit<Xyz>> {
    let (origin, request) = (ray.origin, as_sweep(ray, max_t));
    let as_sphere = Sphere {
        center: origin,
        radius: 0.0,
    };
    let as_aabb = Aabb {
        min: origin,
        max: origin,
    };
    let as_ray_hit = |hit: SweepHit<Xyz>| ray_hit(ray, hit);
    let verdict = match shape {
        ShapeRef::Sphere(b) => sphere::sweep(&as_sphere, b, &request).map(as_ray_hit),
        ShapeRef::Capsule(b) => {
            capsule::sweep(&as_sphere, b, Order::Same, &request).map(as_ray_hit)
        }
        ShapeRef::Aabb(b) => aabb::sweep(&as_aabb, b, &request).map(as_ray_hit),
        ShapeRef::Obb(b) => obb::cast(ray, b, max_t),
        ShapeRef::Triangle(b) => ray_triangle::cast(ray, b, max_t, false)
            .map(|hit| RayHit::new(hit.t, hit.point, hit.normal, false)),
        ShapeRef::Cylinder(b) => convex::ray::axial(ray, Profile::Cylinder(b), max_t),
        ShapeRef::Cone(b) => convex::ray::axial(ray, Profile::Cone(b), max_t),
        ShapeRef::Polyhedron(b) => convex::ray::polyhedron(ray, b, max_t),
        ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => None,
        Verdict::Hit(hit) => Some(hit),
        Verdict::Unsure => general_ray_cast(ray, shape, max_t),
    }
}

#[inline(always)]
pub(in crate::kernel) fn general_ray_cast(
    ray: &Ray<Xyz>,
    shape: &ShapeRef<'_>,
    max_t: f32,
) -> Option<RayHit<Xyz>> {
    let hit = general_sweep(&ShapeRef::point(ray.origin), shape, as_sweep(ray, max_t))?;
    Some(ray_hit(ray, hit))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_interval(ray: &Ray<Xyz>, shape: &ShapeRef<'_>) -> Option<Interval> {
    let enter = ray_cast(ray, shape, f32::INFINITY)?.t;
    let request = as_sweep(ray, f32::INFINITY);
    interval_from(enter, &ShapeRef::point(ray.origin), shape, &request)
}

#[inline(always)]
fn as_sweep(ray: &Ray<Xyz>, max_t: f32) -> SweepRequest {
    SweepRequest::new(ray.direction, [0.0; 3], SweepOptions::new().max_t(max_t))
}

#[inline(always)]
fn ray_hit(ray: &Ray<Xyz>, hit: SweepHit<Xyz>) -> RayHit<Xyz> {
    if hit.started_overlapping {
        let normal = normalize_or_y(0.0 - to_f64(ray.direction));
        RayHit::new(hit.t, ray.origin, to_f32(normal), true)
    } else {
        RayHit::new(hit.t, hit.point, hit.normal, false)
    }
}
