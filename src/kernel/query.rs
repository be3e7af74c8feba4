//! The way into the kernels: one function for each question, on any shapes.
//!
//! In a release build these are inlined, so that the choice of kernel folds away. With debug
//! assertions they are not, so that an unoptimised game calls code that was compiled here.

use glam::DVec3;

use super::cores::{Face, Point};
use super::direct::{aabb, ball, point, ray_triangle};
use super::nearest::triangle::weights;
use super::pair::Pair;
use super::plane;
use super::scene::Sweep;
use super::table::kernels;
use crate::math::{Xyz, is_finite, max, narrow, unit, wide};
use crate::options::SweepOptions;
use crate::primitives::{Aabb, Form, Ray, Sphere, Triangle};
use crate::results::{ClosestPoints, Contact, Interval, RayHit, Side, SweepHit, TriangleHit};

const STILL: Xyz = [0.0; 3];

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_point(point: Xyz, shape: &Form<'_>) -> Xyz {
    point::closest(point, shape)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn distance(a: &Form<'_>, b: &Form<'_>) -> f32 {
    let (kernels, order) = kernels(a, b);
    (kernels.distance)(a, b, order)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_points(a: &Form<'_>, b: &Form<'_>) -> ClosestPoints<Xyz> {
    let (kernels, order) = kernels(a, b);
    (kernels.closest_points)(a, b, order)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn overlap(a: &Form<'_>, b: &Form<'_>) -> bool {
    let (kernels, order) = kernels(a, b);
    match (a, b) {
        (Form::Sphere(a), Form::Sphere(b)) => ball::overlap(a, b),
        (Form::Aabb(a), Form::Aabb(b)) => aabb::overlap(a, b),
        _ => (kernels.overlap)(a, b, order),
    }
}

pub(crate) fn plane_side(a: &Form<'_>, plane: &Form<'_>) -> Side {
    plane::side(a, plane)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contact(a: &Form<'_>, b: &Form<'_>, margin: f32) -> Option<Contact<Xyz>> {
    let (kernels, order) = kernels(a, b);
    (kernels.contact)(a, b, order, margin)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep(
    a: &Form<'_>,
    motion_a: Xyz,
    b: &Form<'_>,
    motion_b: Xyz,
    options: SweepOptions,
) -> Option<SweepHit<Xyz>> {
    let sweep = || Sweep {
        motion_a,
        motion_b,
        options,
    };
    let (kernels, order) = kernels(a, b);
    // Copies keep the shapes out of memory unless the general kernel is called.
    let general = |a: Form<'_>, b: Form<'_>| (kernels.sweep)(&a, &b, order, &sweep());
    match (*a, *b) {
        (Form::Sphere(a), Form::Sphere(b)) if !options.ignore_separating => {
            ball::sweep(&a, &b, &sweep()).or_else(|| general(Form::Sphere(a), Form::Sphere(b)))
        }
        (Form::Aabb(a), Form::Aabb(b)) if !options.ignore_separating && options.skin == 0.0 => {
            aabb::sweep(&a, &b, &sweep()).or_else(|| general(Form::Aabb(a), Form::Aabb(b)))
        }
        _ => (kernels.sweep)(a, b, order, &sweep()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep_interval(
    a: &Form<'_>,
    motion_a: Xyz,
    b: &Form<'_>,
    motion_b: Xyz,
) -> Option<Interval> {
    let options = SweepOptions::new();
    let enter = sweep(a, motion_a, b, motion_b, options)?.t;
    interval_from(
        enter,
        a,
        b,
        &Sweep {
            motion_a,
            motion_b,
            options,
        },
    )
}

fn interval_from(enter: f32, a: &Form<'_>, b: &Form<'_>, sweep: &Sweep) -> Option<Interval> {
    let (kernels, order) = kernels(a, b);
    // A graze that only one direction's rounding finds ends where it begins.
    Some(Interval::new(
        enter,
        max((kernels.exit)(a, b, order, sweep)? as f32, enter),
    ))
}

/// A ray is a point that moves by its direction.
#[inline(always)]
fn ray_sweep(ray: &Ray<Xyz>, max_t: f32) -> Sweep {
    Sweep {
        motion_a: ray.direction,
        motion_b: STILL,
        options: SweepOptions::new().max_t(max_t),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_cast(ray: &Ray<Xyz>, shape: &Form<'_>, max_t: f32) -> Option<RayHit<Xyz>> {
    let origin = ray.origin;
    let from_outside = |t: f32, point: Xyz, normal: Xyz| RayHit::new(t, point, normal, false);
    let as_ray_hit = |hit: SweepHit<Xyz>| from_outside(hit.t, hit.point, hit.normal);
    match *shape {
        Form::Sphere(sphere) => ball::sweep(
            &Sphere {
                center: origin,
                radius: 0.0,
            },
            &sphere,
            &ray_sweep(ray, max_t),
        )
        .map(as_ray_hit)
        .or_else(|| general_ray_cast(*ray, Form::Sphere(sphere), max_t)),
        Form::Aabb(aabb) => aabb::sweep(
            &Aabb {
                min: origin,
                max: origin,
            },
            &aabb,
            &ray_sweep(ray, max_t),
        )
        .map(as_ray_hit)
        .or_else(|| general_ray_cast(*ray, Form::Aabb(aabb), max_t)),
        Form::Triangle(triangle) => ray_triangle::cast(ray, &triangle, max_t, false)
            .map(|hit| from_outside(hit.t, hit.point, hit.normal))
            .or_else(|| general_ray_cast(*ray, Form::Triangle(triangle), max_t)),
        _ => general_ray_cast(*ray, *shape, max_t),
    }
}

fn general_ray_cast(ray: Ray<Xyz>, shape: Form<'_>, max_t: f32) -> Option<RayHit<Xyz>> {
    let origin = Form::point(ray.origin);
    let (kernels, order) = kernels(&origin, &shape);
    let hit = (kernels.sweep)(&origin, &shape, order, &ray_sweep(&ray, max_t))?;
    Some(if hit.started_overlapping {
        RayHit::new(
            0.0,
            ray.origin,
            narrow(unit(0.0 - wide(ray.direction))),
            true,
        )
    } else {
        RayHit::new(hit.t, hit.point, hit.normal, false)
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_interval(ray: &Ray<Xyz>, shape: &Form<'_>) -> Option<Interval> {
    let enter = ray_cast(ray, shape, f32::INFINITY)?.t;
    interval_from(
        enter,
        &Form::point(ray.origin),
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
        let hit = general_ray_cast(*ray, Form::Triangle(*triangle), max_t)?;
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
    let (origin, direction) = (wide(line.origin), wide(line.direction));
    if direction == DVec3::ZERO {
        return ray_triangle(&line, &triangle, 0.0);
    }
    let face = triangle.vertices().map(|corner| wide(corner) - origin);
    let passage = Pair::<Point, Face>::new([DVec3::ZERO], face, 0.0)?.passage(direction);
    let (t, point): (f32, Xyz) = (
        passage.enter() as f32,
        narrow(origin + direction * passage.enter()),
    );
    (!passage.is_empty() && t.is_finite() && is_finite(point))
        .then(|| triangle_hit(t, point, narrow(passage.normal()), line.direction, triangle))
}

fn triangle_hit(
    t: f32,
    point: Xyz,
    normal: Xyz,
    direction: Xyz,
    triangle: Triangle<Xyz>,
) -> TriangleHit<Xyz> {
    let barycentric = narrow(weights(wide(point), &triangle.vertices().map(wide)));
    TriangleHit::new(
        t,
        point,
        normal,
        barycentric,
        triangle.area_normal().dot(wide(direction)) < 0.0,
    )
}
