//! A ray or a line against a triangle, with the hit's barycentric coordinates.

use glam::DVec3;

use crate::kernel::dispatch::general_ray_cast;
use crate::kernel::fast::ray_triangle::cast;
use crate::kernel::pair::closest::TriangleLanes;
use crate::kernel::pair::line_triangle;
use crate::math::{Span, Xyz, is_finite, normalize_or_y, to_f32, to_f64};
use crate::primitives::{Ray, ShapeRef, Triangle};
use crate::results::TriangleHit;
use crate::simd::with_simd;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray(
    ray: &Ray<Xyz>,
    triangle: &Triangle<Xyz>,
    max_t: f32,
) -> Option<TriangleHit<Xyz>> {
    cast(ray, triangle, max_t, false).or_else(|| {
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
pub(crate) fn line(line: &Ray<Xyz>, triangle: &Triangle<Xyz>) -> Option<TriangleHit<Xyz>> {
    cast(line, triangle, f32::INFINITY, true).or_else(|| general_line(*line, *triangle))
}

fn general_line(line: Ray<Xyz>, triangle: Triangle<Xyz>) -> Option<TriangleHit<Xyz>> {
    let (origin, direction) = (to_f64(line.origin), to_f64(line.direction));
    if direction == DVec3::ZERO {
        return ray(&line, &triangle, 0.0);
    }
    let corners = triangle.vertices().map(|corner| to_f64(corner) - origin);
    let (times, axis) = line_triangle(direction, corners, Span::EVERYTHING)?;
    let (t, point): (f32, Xyz) = (times.low as f32, to_f32(origin + direction * times.low));
    (t.is_finite() && is_finite(point)).then(|| {
        triangle_hit(
            t,
            point,
            to_f32(normalize_or_y(axis)),
            line.direction,
            triangle,
        )
    })
}

fn triangle_hit(
    t: f32,
    point: Xyz,
    normal: Xyz,
    direction: Xyz,
    triangle: Triangle<Xyz>,
) -> TriangleHit<Xyz> {
    let corners = triangle.vertices().map(to_f64);
    let weights =
        with_simd!(f64x4, simd => TriangleLanes::new(simd, &corners).barycentric(to_f64(point)));
    let is_front = triangle.area_normal().dot(to_f64(direction)) < 0.0;
    TriangleHit::new(t, point, normal, to_f32(weights), is_front)
}
