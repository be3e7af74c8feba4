//! The way into the kernels: one function for each question, on any shapes.
//!
//! In a release build these are inlined, so that the choice of kernel folds away. With debug
//! assertions they are not, so that an unoptimised game calls code that was compiled here.

use glam::DVec3;

use super::cores::{Face, Point};
use super::direct::{aabb, ball, capsule, obb, point, ray_triangle, triangle_overlap};
use super::nearest::triangle::Outline;
use super::operand::Operand;
use super::pair::Pair;
use super::plane;
use super::request::Sweep;
use super::table::route;
use super::verdict::Verdict;
use crate::math::{Span, Xyz, is_finite, max, to_f32, to_f64, unit, with_simd};
use crate::options::SweepOptions;
use crate::primitives::{Aabb, Ray, ShapeRef, Sphere, Triangle};
use crate::results::{ClosestPoints, Contact, Interval, RayHit, Side, SweepHit, TriangleHit};

const STILL: Xyz = [0.0; 3];

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_point(point: Xyz, shape: &ShapeRef<'_>) -> Xyz {
    point::closest(point, shape)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn distance<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> f32 {
    let (kernels, first, second, _) = route(a, b);
    (kernels.distance)(&first, &second)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_points<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> ClosestPoints<Xyz> {
    let (kernels, first, second, order) = route(a, b);
    (kernels.closest_points)(&first, &second, order)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn overlap<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> bool {
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => return ball::overlap(a, b),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) => return aabb::overlap(a, b),
        (ShapeRef::Triangle(a), ShapeRef::Triangle(b)) => triangle_overlap::with_triangle(a, b),
        (ShapeRef::Aabb(aabb), ShapeRef::Triangle(triangle))
        | (ShapeRef::Triangle(triangle), ShapeRef::Aabb(aabb)) => {
            triangle_overlap::with_aabb(triangle, aabb)
        }
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => false,
        Verdict::Hit(()) => true,
        Verdict::Unsure => {
            let (kernels, first, second, _) = route(a, b);
            (kernels.overlap)(&first, &second)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn plane_side(a: &ShapeRef<'_>, plane: &ShapeRef<'_>) -> Side {
    plane::side(&Operand::new(a), &Operand::new(plane))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contact<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, margin: f32) -> Option<Contact<Xyz>> {
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => return ball::contact(a, b, margin),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) => aabb::contact(a, b, margin),
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => None,
        Verdict::Hit(contact) => Some(contact),
        Verdict::Unsure => {
            let (kernels, first, second, order) = route(a, b);
            (kernels.contact)(&first, &second, order, margin)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep<'a>(
    a: &ShapeRef<'a>,
    motion_a: Xyz,
    b: &ShapeRef<'a>,
    motion_b: Xyz,
    options: SweepOptions,
) -> Option<SweepHit<Xyz>> {
    local_sweep(a, motion_a, b, motion_b, options, 0.0)
}

/// A sweep by a shape that came from coordinates as large as `outer_reach`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn local_sweep<'a>(
    a: &ShapeRef<'a>,
    motion_a: Xyz,
    b: &ShapeRef<'a>,
    motion_b: Xyz,
    options: SweepOptions,
    outer_reach: f32,
) -> Option<SweepHit<Xyz>> {
    let sweep = Sweep {
        outer_reach,
        ..Sweep::new(motion_a, motion_b, options)
    };
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Aabb(b)) if aabb::is_missed_by_sphere(a, b, &sweep) => {
            Verdict::Miss
        }
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => ball::sweep(a, b, &sweep),
        (ShapeRef::Sphere(a), ShapeRef::Capsule(b)) => capsule::sweep(a, b, &sweep),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) if options.skin == 0.0 => aabb::sweep(a, b, &sweep),
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => None,
        Verdict::Hit(hit) if !options.ignore_separating => Some(hit),
        // The general kernel only says whether to skip it, so that the option never moves a hit.
        Verdict::Hit(hit) => general_sweep(a, b, sweep).and(Some(hit)),
        Verdict::Unsure => general_sweep(a, b, sweep),
    }
}

#[inline(always)]
fn general_sweep<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, sweep: Sweep) -> Option<SweepHit<Xyz>> {
    let (kernels, first, second, order) = route(a, b);
    (kernels.sweep)(&first, &second, order, &sweep)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep_interval(
    a: &ShapeRef<'_>,
    motion_a: Xyz,
    b: &ShapeRef<'_>,
    motion_b: Xyz,
) -> Option<Interval> {
    let options = SweepOptions::new();
    let enter = sweep(a, motion_a, b, motion_b, options)?.t;
    interval_from(enter, a, b, &Sweep::new(motion_a, motion_b, options))
}

fn interval_from<'a>(
    enter: f32,
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    sweep: &Sweep,
) -> Option<Interval> {
    let (kernels, first, second, order) = route(a, b);
    // A graze that only one direction's rounding finds ends where it begins.
    Some(Interval::new(
        enter,
        max((kernels.exit)(&first, &second, order, sweep)? as f32, enter),
    ))
}

/// A ray is a point that moves by its direction.
#[inline(always)]
fn ray_sweep(ray: &Ray<Xyz>, max_t: f32) -> Sweep {
    Sweep::new(ray.direction, STILL, SweepOptions::new().max_t(max_t))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_cast(ray: &Ray<Xyz>, shape: &ShapeRef<'_>, max_t: f32) -> Option<RayHit<Xyz>> {
    let (origin, sweep) = (ray.origin, ray_sweep(ray, max_t));
    let point = Sphere {
        center: origin,
        radius: 0.0,
    };
    let as_ray_hit = |hit: SweepHit<Xyz>| ray_hit(ray, hit);
    let verdict = match shape {
        ShapeRef::Sphere(sphere) => ball::sweep(&point, sphere, &sweep).map(as_ray_hit),
        ShapeRef::Capsule(capsule) => capsule::sweep(&point, capsule, &sweep).map(as_ray_hit),
        ShapeRef::Aabb(aabb) => aabb::sweep(
            &Aabb {
                min: origin,
                max: origin,
            },
            aabb,
            &sweep,
        )
        .map(as_ray_hit),
        ShapeRef::Obb(frame) => obb::cast(ray, frame, max_t),
        ShapeRef::Triangle(triangle) => ray_triangle::cast(ray, triangle, max_t, false)
            .map(|hit| RayHit::new(hit.t, hit.point, hit.normal, false)),
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => None,
        Verdict::Hit(hit) => Some(hit),
        Verdict::Unsure => general_ray_cast(ray, shape, max_t),
    }
}

#[inline(always)]
fn general_ray_cast(ray: &Ray<Xyz>, shape: &ShapeRef<'_>, max_t: f32) -> Option<RayHit<Xyz>> {
    Some(ray_hit(
        ray,
        general_sweep(&ShapeRef::point(ray.origin), shape, ray_sweep(ray, max_t))?,
    ))
}

#[inline(always)]
fn ray_hit(ray: &Ray<Xyz>, hit: SweepHit<Xyz>) -> RayHit<Xyz> {
    if hit.started_overlapping {
        RayHit::new(
            hit.t,
            ray.origin,
            to_f32(unit(0.0 - to_f64(ray.direction))),
            true,
        )
    } else {
        RayHit::new(hit.t, hit.point, hit.normal, false)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_interval(ray: &Ray<Xyz>, shape: &ShapeRef<'_>) -> Option<Interval> {
    let enter = ray_cast(ray, shape, f32::INFINITY)?.t;
    interval_from(
        enter,
        &ShapeRef::point(ray.origin),
        shape,
        &ray_sweep(ray, f32::INFINITY),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_triangle(
    ray: &Ray<Xyz>,
    triangle: &Triangle<Xyz>,
    max_t: f32,
) -> Option<TriangleHit<Xyz>> {
    ray_triangle::cast(ray, triangle, max_t, false).or_else(|| {
        let hit = general_ray_cast(ray, &ShapeRef::Triangle(*triangle), max_t)?;
        Some(triangle_hit(
            hit.t,
            hit.point,
            hit.normal,
            ray.direction,
            *triangle,
        ))
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn line_triangle(line: &Ray<Xyz>, triangle: &Triangle<Xyz>) -> Option<TriangleHit<Xyz>> {
    ray_triangle::cast(line, triangle, f32::INFINITY, true)
        .or_else(|| general_line_triangle(*line, *triangle))
}

fn general_line_triangle(line: Ray<Xyz>, triangle: Triangle<Xyz>) -> Option<TriangleHit<Xyz>> {
    let (origin, direction) = (to_f64(line.origin), to_f64(line.direction));
    if direction == DVec3::ZERO {
        return ray_triangle(&line, &triangle, 0.0);
    }
    let face = triangle.vertices().map(|corner| to_f64(corner) - origin);
    let pair = Pair::<Point, Face>::new([DVec3::ZERO], face, 0.0)?;
    let (times, axis) = with_simd!(simd => pair.passage(simd, direction, Span::EVERYTHING))?;
    let (t, point): (f32, Xyz) = (times.low as f32, to_f32(origin + direction * times.low));
    (t.is_finite() && is_finite(point))
        .then(|| triangle_hit(t, point, to_f32(unit(axis)), line.direction, triangle))
}

fn triangle_hit(
    t: f32,
    point: Xyz,
    normal: Xyz,
    direction: Xyz,
    triangle: Triangle<Xyz>,
) -> TriangleHit<Xyz> {
    let barycentric = to_f32(
        with_simd!(simd => Outline::new(simd, &triangle.vertices().map(to_f64)).weights(to_f64(point))),
    );
    TriangleHit::new(
        t,
        point,
        normal,
        barycentric,
        triangle.area_normal().dot(to_f64(direction)) < 0.0,
    )
}
