//! The functions that no generic query stands behind, each called with a plain list of numbers.

use glam::Vec3;
use sweepcast::*;

/// Hands out a call's arguments, unchecked.
pub struct Arguments<'a>(pub std::slice::Iter<'a, f32>);

impl Arguments<'_> {
    fn number(&mut self) -> f32 {
        *self.0.next().expect("enough numbers")
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    fn sphere(&mut self) -> Sphere<Vec3> {
        let (center, radius) = (self.vector(), self.number());
        Sphere { center, radius }
    }

    fn segment(&mut self) -> Segment<Vec3> {
        let (a, b) = (self.vector(), self.vector());
        Segment { a, b }
    }

    fn aabb(&mut self) -> Aabb<Vec3> {
        let (min, max) = (self.vector(), self.vector());
        Aabb { min, max }
    }

    fn ray(&mut self) -> Ray<Vec3> {
        let (origin, direction) = (self.vector(), self.vector());
        Ray { origin, direction }
    }

    fn line(&mut self) -> Line<Vec3> {
        let (origin, direction) = (self.vector(), self.vector());
        Line { origin, direction }
    }

    fn triangle(&mut self) -> Triangle<Vec3> {
        let (a, b, c) = (self.vector(), self.vector(), self.vector());
        Triangle { a, b, c }
    }

    fn plane(&mut self) -> Option<Plane<Vec3>> {
        Plane::try_new(self.vector(), self.number()).ok()
    }
}

pub struct Special {
    pub name: &'static str,
    /// Arguments that give a hit, in groups.
    pub base: &'static [&'static [f32]],
    /// How many of the last arguments may be infinite, being neither coordinates nor radii.
    pub limits: usize,
    /// `None` for a miss, or else whether the hit is finite. Answers that cannot miss count as misses.
    pub call: fn(&mut Arguments) -> Option<bool>,
}

const BALL: &[f32] = &[0.5, 3.0, 0.25, 0.5];
const TARGET: &[f32] = &[0.25, 0.0, 0.0, 1.0];
const DOWN: &[f32] = &[0.0, -4.0, 0.125];
const DRIFT: &[f32] = &[0.125, 0.0, 0.0];
const ABOVE: &[f32] = &[0.5, 3.0, 0.25];
const BELOW: &[f32] = &[0.5, -1.0, 0.0];
const FLOOR: &[f32] = &[-2.0, 0.0, -2.0, 0.0, 0.0, 3.0, 3.0, 0.0, -2.0];
const OTHER_FLOOR: &[f32] = &[-1.0, 0.0, 2.0, 0.5, 0.0, -3.0, 2.0, 0.0, 2.0];
const PLANES: &[f32] = &[1.0, 0.0, 0.5, 2.0, 0.0, 1.0, 0.0, 1.0];

fn finite_hit(hit: TriangleHit<Vec3>) -> bool {
    let weights = Vec3::from(hit.barycentric);
    hit.t.is_finite() && hit.point.is_finite() && hit.normal.is_finite() && weights.is_finite()
}

fn triangles_meet(n: &mut Arguments) -> Option<bool> {
    let finite = |points: &[Vec3]| points.iter().all(|point| point.is_finite());
    triangle_triangle_intersect(&n.triangle(), &n.triangle()).map(|shared| match shared {
        TriangleIntersection::Point(point) => point.is_finite(),
        TriangleIntersection::Segment(segment) => finite(&[segment.a, segment.b]),
        TriangleIntersection::Polygon(polygon) => finite(polygon.vertices()),
    })
}

fn no_miss<T>(answer: T) -> Option<bool> {
    std::hint::black_box(answer);
    None
}

macro_rules! specials {
    ($($name:literal, $base:expr, $limits:literal, $call:expr;)*) => {
        &[$(Special { name: $name, base: &$base, limits: $limits, call: $call }),*]
    };
}

pub const SPECIALS: &[Special] = specials! {
    "point_segment_distance_squared", [DRIFT, ABOVE, BELOW], 0,
        |n| no_miss(point_segment_distance_squared(n.vector(), &n.segment()));
    "point_aabb_distance_squared", [DRIFT, BELOW, ABOVE], 0,
        |n| no_miss(point_aabb_distance_squared(n.vector(), &n.aabb()));
    "line_line_closest", [ABOVE, DOWN, BELOW, DRIFT], 0,
        |n| no_miss(line_line_closest(&n.line(), &n.line()));
    "segment_segment_closest", [ABOVE, DOWN, BELOW, DRIFT], 0,
        |n| no_miss(segment_segment_closest(&n.segment(), &n.segment()));
    "sphere_sphere_approach", [BALL, DOWN, TARGET, DRIFT], 0,
        |n| no_miss(sphere_sphere_approach(&n.sphere(), n.vector(), &n.sphere(), n.vector()));
    "closest_t", [ABOVE, BELOW, DRIFT], 0, |n| no_miss(n.segment().closest_t(n.vector()));
    "normal", [FLOOR], 0, |n| n.triangle().normal().map(Vec3::is_finite);
    "barycentric", [FLOOR, ABOVE], 0,
        |n| n.triangle().barycentric(n.vector()).map(|weights| Vec3::from(weights).is_finite());
    "from_points", [FLOOR], 0, |n| Plane::from_points(n.vector(), n.vector(), n.vector())
        .map(|plane| plane.normal().is_finite() && plane.distance().is_finite());
    "ray_triangle_intersect", [ABOVE, DOWN, FLOOR], 0,
        |n| ray_triangle_intersect(&n.ray(), &n.triangle()).map(finite_hit);
    "segment_triangle_intersect", [ABOVE, BELOW, FLOOR], 0,
        |n| segment_triangle_intersect(&n.segment(), &n.triangle()).map(finite_hit);
    "line_triangle_intersect", [BELOW, DOWN, FLOOR], 0,
        |n| line_triangle_intersect(&n.line(), &n.triangle()).map(finite_hit);
    "plane_plane_intersect", [PLANES], 0, |n| match plane_plane_intersect(&n.plane()?, &n.plane()?) {
        PlaneIntersection::Line(line) => Some(line.origin.is_finite() && line.direction.is_finite()),
        _ => None,
    };
    "three_planes_intersect", [PLANES, BALL], 0,
        |n| three_planes_intersect(&n.plane()?, &n.plane()?, &n.plane()?).map(Vec3::is_finite);
    "triangle_triangle_intersect", [FLOOR, ABOVE, BELOW, DOWN], 0, triangles_meet;
    "triangle_triangle_intersect, coplanar", [FLOOR, OTHER_FLOOR], 0, triangles_meet;
    "sphere_static_sphere_sweep", [BALL, DOWN, TARGET], 0,
        |n| sphere_static_sphere_sweep(&n.sphere(), n.vector(), &n.sphere())
            .map(|hit| hit.t.is_finite() && hit.point.is_finite() && hit.normal.is_finite());
    "sphere_sphere_ever_touch", [BALL, DOWN, TARGET, DRIFT], 0,
        |n| sphere_sphere_ever_touch(&n.sphere(), n.vector(), &n.sphere(), n.vector()).then_some(true);
    "sphere_sphere_accelerated_sweep", [BALL, DRIFT, DOWN, TARGET, DRIFT, DRIFT, &[2.0]], 1,
        |n| sphere_sphere_accelerated_sweep(
            &n.sphere(), n.vector(), n.vector(), &n.sphere(), n.vector(), n.vector(), n.number(),
        ).map(|hit| [hit.point, hit.normal, Vec3::new(hit.t, hit.depth, 0.0)].iter().all(|v| v.is_finite()));
    "sphere_sphere_halving_sweep", [BALL, DOWN, TARGET, &[0.001]], 1,
        |n| sphere_sphere_halving_sweep(&n.sphere(), n.vector(), &n.sphere(), n.number())
            .map(f32::is_finite);
    "sampled_sweep", [BALL, DOWN, FLOOR, DRIFT], 0,
        |n| sampled_sweep(&n.sphere(), n.vector(), &n.triangle(), n.vector(), 8).map(f32::is_finite);
    "path_sweep", [BALL, FLOOR, &[4.0, 0.001]], 2, |n| {
        let (ball, floor) = (n.sphere(), n.triangle());
        let path = |t: f32| Sphere { center: ball.center - Vec3::Y * 4.0 * t, ..ball };
        match path_sweep(path, n.number(), &floor, n.number(), 200) {
            PathSweep::Hit(t) => Some(t.is_finite()),
            PathSweep::Undecided(t) if !t.is_finite() => Some(false),
            _ => None,
        }
    };
};
