//! Decides whether `ignore_separating` skips a hit.
//!
//! A shape may sink to the tolerance, and one that starts deeper may go no deeper. Nothing else is
//! granted afresh by each call, so skipped sweeps cannot add up to a way through.

use core::f64::consts::E;

use glam::{DVec3, Vec3A};

use super::table::{is_iterated, look_up};
use super::thin::passes_through;
use crate::kernel::fast::aabb;
use crate::kernel::request::SweepRequest;
use crate::kernel::support::project;
use crate::kernel::tolerance::{TOLERANCE, TOUCH};
use crate::math::{
    EPSILON, Xyz, axes_of, inverse_power_of_two, l1_norm, max, min, to_f64, to_vec3a,
};
use crate::primitives::{Capsule, ShapeRef};
use crate::results::SweepHit;

/// How much deeper than the rule allows a shape may be at a seam, as a share of the tolerance.
/// Neighbours' tolerances differ a little, so a shape that has sunk to one may be past the other.
const SEAM_MARGIN: f64 = 0.5;

/// How well a depth is known, as shares of the tolerance and of itself.
const DEPTH_NOISE: [f64; 2] = [inverse_power_of_two(12), EPSILON];

/// The same, where it is found by iteration.
const ITERATED_DEPTH_NOISE: [f64; 2] = [inverse_power_of_two(5), inverse_power_of_two(11)];

/// A hit, as the rule sees it.
#[derive(Clone, Copy)]
struct Penetration {
    normal: DVec3,
    /// At the start; 0 for shapes that start apart.
    depth: f64,
    /// How fast the motion goes against the normal.
    closing: f64,
    /// From the hit to `max_t`.
    time_left: f64,
    /// 8·ε·S.
    tolerance: f64,
}

impl Penetration {
    fn noise(&self, [of_tolerance, of_depth]: [f64; 2]) -> f64 {
        of_tolerance * self.tolerance + of_depth * self.depth
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn is_skipped<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: &SweepRequest,
    hit: &SweepHit<Xyz>,
) -> bool {
    let (motion, normal) = (request.relative_motion(), to_f64(hit.normal));
    let penetration = Penetration {
        normal,
        depth: f64::from(hit.depth),
        closing: -normal.dot(motion),
        time_left: f64::from(request.options.max_t) - f64::from(hit.t),
        tolerance: tolerance(a, b, request, hit.t),
    };
    let rounding = closing_noise(normal, motion);
    let is_level = penetration.closing <= rounding
        || penetration.time_left <= 0.0
        || penetration.depth + (penetration.closing + rounding) * penetration.time_left
            <= penetration.tolerance;
    if !is_level {
        let deepest =
            max(penetration.tolerance, penetration.depth) + SEAM_MARGIN * penetration.tolerance;
        if plainly_goes_deeper(a, b, request, &penetration, deepest)
            || plainly_enters_a_box(a, b, request, hit, &penetration)
            || !stays_within(a, b, *request, deepest)
            || !is_borderline_skipped(*a, *b, *request, penetration)
        {
            return false;
        }
    }
    let is_thin =
        max(a.radius() + request.options.growth(), penetration.depth) <= penetration.tolerance;
    let is_sinking = penetration.closing > rounding;
    !(is_thin && passes_through(*a, *b, *request, penetration.tolerance, is_sinking))
}

/// A motion that the caller has reflected or projected with this normal closes by at most its
/// rounding. Calling that level is what makes a loop of bounces end.
#[inline(always)]
fn closing_noise(normal: DVec3, motion: DVec3) -> f64 {
    2.0 * EPSILON * normal.abs().dot(motion.abs()) + TOUCH * l1_norm(motion)
}

/// 8·ε·S, for shapes that first touch at `t`.
#[cfg_attr(not(unoptimized), inline(always))]
fn tolerance(a: &ShapeRef<'_>, b: &ShapeRef<'_>, request: &SweepRequest, t: f32) -> f64 {
    let max_t = request.options.max_t;
    let end = if max_t < f32::INFINITY { max_t } else { t };
    let magnitude_a = max(
        magnitude(a, request.motion_a * end),
        request.outer_magnitude,
    );
    let magnitude_b = magnitude(b, request.motion_b * end);
    TOLERANCE
        * max(
            f64::from(magnitude_a) + request.options.growth(),
            magnitude_b.into(),
        )
}

/// The largest absolute coordinate of a shape, before or after it goes `travel`.
#[cfg_attr(not(unoptimized), inline(always))]
fn magnitude(shape: &ShapeRef<'_>, travel: Vec3A) -> f32 {
    let of_box = |low: Vec3A, high: Vec3A| {
        (high + travel.max(Vec3A::ZERO))
            .max(-(low + travel.min(Vec3A::ZERO)))
            .max_element()
    };
    let of_points = |[a, b, c]: [Xyz; 3]| {
        let (a, b, c) = (to_vec3a(a), to_vec3a(b), to_vec3a(c));
        of_box(a.min(b).min(c), a.max(b).max(c))
    };
    let of_bounds = || {
        let (low, high) = shape.exact_bounds();
        of_box(low.as_vec3a(), high.as_vec3a())
    };
    match *shape {
        ShapeRef::Sphere(sphere) => of_points([sphere.center; 3]) + sphere.radius.abs(),
        ShapeRef::Capsule(Capsule { a, b, radius }) => of_points([a, b, b]) + radius.abs(),
        ShapeRef::Triangle(triangle) => of_points(triangle.vertices()),
        ShapeRef::Aabb(aabb) => of_points([aabb.min, aabb.max, aabb.max]),
        // Rounding its rotation moves it in proportion to its coordinates before the pose.
        ShapeRef::Polyhedron(polyhedron) if polyhedron.is_rigid() => {
            max(of_bounds(), polyhedron.hull.magnitude as f32)
        }
        ShapeRef::Obb(_) | ShapeRef::Cylinder(_) | ShapeRef::Cone(_) | ShapeRef::Polyhedron(_) => {
            of_bounds()
        }
        ShapeRef::Plane(plane) | ShapeRef::HalfSpace(plane) => {
            let (normal, distance) = plane.exact();
            max(
                distance.abs(),
                (distance + normal.dot(travel.as_dvec3())).abs(),
            ) as f32
        }
    }
}

/// Whether `point` is more than `depth` inside a shape that is a box.
#[cfg_attr(not(unoptimized), inline(always))]
fn is_deep_in_box(point: DVec3, shape: &ShapeRef<'_>, depth: f64) -> bool {
    let inside = match shape {
        ShapeRef::Aabb(aabb) => (point - to_f64(aabb.min)).min(to_f64(aabb.max) - point),
        ShapeRef::Obb(obb) => {
            to_f64(obb.half_extents)
                - obb
                    .rotation
                    .transpose_mul_vec3(point - to_f64(obb.center))
                    .abs()
        }
        _ => return false,
    };
    inside.cmpgt(DVec3::splat(depth)).all()
}

/// A short cut for a box: the point that touches it goes on into it. That point is known to within
/// the tolerance.
#[cfg_attr(not(unoptimized), inline(always))]
fn plainly_enters_a_box(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    request: &SweepRequest,
    hit: &SweepHit<Xyz>,
    penetration: &Penetration,
) -> bool {
    let depth = (2.0 + SEAM_MARGIN) * penetration.tolerance;
    let later = min(64.0 * depth / penetration.closing, penetration.time_left);
    let (point, t, way) = (
        to_f64(hit.point),
        f64::from(hit.t),
        request.relative_motion() * later,
    );
    !hit.started_overlapping
        & (is_deep_in_box(point - to_f64(request.motion_b) * t + way, b, depth)
            | is_deep_in_box(point - to_f64(request.motion_a) * t - way, a, depth))
}

/// A short cut that spares most hits the kernel.
#[cfg_attr(not(unoptimized), inline(always))]
fn plainly_goes_deeper(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    request: &SweepRequest,
    penetration: &Penetration,
    depth: f64,
) -> bool {
    if let (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) = (a, b) {
        // Doubled, for the rounding in `f32`.
        return aabb::goes_deeper(a, b, request, 2.0 * depth as f32);
    }
    // The inflated Minkowski difference holds the sphere of both radii at the witness points, whose
    // centre is `gap` behind the hit. A time s later it is √(gap² − 2·s·gap·closing + s²·speed²) away,
    // and that is least at s·speed² = gap·closing.
    let radius = a.radius() + b.radius() + request.options.growth();
    let (gap, eroded) = (radius - penetration.depth, radius - depth);
    let (speed_squared, approach) = (
        request.relative_motion().length_squared(),
        gap * penetration.closing,
    );
    let nearest = min(approach, penetration.time_left * speed_squared);
    eroded > 0.0
        && nearest * (2.0 * approach - nearest) > (gap * gap - eroded * eroded) * speed_squared
}

#[inline(always)]
fn stays_within<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, request: SweepRequest, depth: f64) -> bool {
    let (kernels, first, second, order) = look_up(a, b);
    (kernels.stays_within)(&first, &second, order, &request, depth)
}

/// For a sweep that goes at most [`SEAM_MARGIN`] deeper than the rule allows.
#[cold]
fn is_borderline_skipped<'a>(
    a: ShapeRef<'a>,
    b: ShapeRef<'a>,
    request: SweepRequest,
    penetration: Penetration,
) -> bool {
    let noise = if !is_iterated(&a, &b) {
        penetration.noise(DEPTH_NOISE)
    } else if is_level_on_an_exact_axis(&a, &b, &request, &penetration) {
        return true;
    } else {
        penetration.noise(ITERATED_DEPTH_NOISE)
    };
    let sinking = penetration.closing * penetration.time_left;
    // A path that goes much less deep than it set out to has passed its deepest point, which is
    // known less well. Such steps do not add up.
    let graze = min(sinking, 0.5 * penetration.tolerance) / 8.0;
    let allowed = max(penetration.tolerance, penetration.depth + max(noise, graze));
    // Steps within the noise could add up. So just past each of four depths an octave, in a band too
    // wide for such a step to cross, a shape that sinks by so little is stopped. The factor keeps
    // the bands away from round numbers.
    let scaled = penetration.depth * E;
    let last_stop = f64::from_bits(scaled.to_bits() & (u64::MAX << (f64::MANTISSA_DIGITS - 3)));
    let is_stopped = penetration.depth > penetration.tolerance
        && max((scaled - last_stop) / E, sinking) <= 3.0 * noise;
    (!is_stopped && stays_within(&a, &b, request, allowed))
        || is_at_a_seam(&a, &b, &request, &penetration)
}

/// An iteration's normal is a little tilted, so that a level motion may seem to sink. This tries the
/// faces' own normals instead, and the nearest direction that is square to the motion.
fn is_level_on_an_exact_axis(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    request: &SweepRequest,
    penetration: &Penetration,
) -> bool {
    let motion = request.relative_motion();
    let is_level = |axis: DVec3| {
        let axis = axis * 1f64.copysign(axis.dot(penetration.normal));
        let depth = || project(b, axis).high - project(a, axis).low + request.options.growth();
        -axis.dot(motion) <= closing_noise(axis, motion)
            && depth() <= penetration.depth + penetration.noise(DEPTH_NOISE)
    };
    is_level(penetration.normal.reject_from(motion).normalize())
        || any_face_normal(a, is_level)
        || any_face_normal(b, is_level)
}

/// Whether `a` meets `b` from the side, while it skims one of `b`'s faces.
fn is_at_a_seam(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    request: &SweepRequest,
    penetration: &Penetration,
) -> bool {
    any_face_normal(b, |axis| {
        let swept = request
            .swept(project(a, axis), axis)
            .widened(request.options.growth());
        let is_from_the_side = axis.cross(penetration.normal).length() > TOLERANCE;
        is_from_the_side
            && -project(b, axis).minus(swept).gap() <= (1.0 + SEAM_MARGIN) * penetration.tolerance
    })
}

/// Whether a bounded shape has a flat face whose unit normal, of either sign, passes `test`.
fn any_face_normal(shape: &ShapeRef<'_>, test: impl Fn(DVec3) -> bool) -> bool {
    match shape {
        ShapeRef::Triangle(triangle) => test(triangle.area_normal().normalize()),
        ShapeRef::Aabb(_) => DVec3::AXES.into_iter().any(test),
        ShapeRef::Obb(obb) => axes_of(&obb.rotation).into_iter().any(test),
        ShapeRef::Cylinder(solid) | ShapeRef::Cone(solid) => test(solid.axis),
        ShapeRef::Polyhedron(polyhedron) => polyhedron.normal_matrix().is_some_and(|matrix| {
            let mut normals = polyhedron.hull.normals.iter();
            normals.any(|&normal| test((matrix * normal).normalize()))
        }),
        ShapeRef::Sphere(_)
        | ShapeRef::Capsule(_)
        | ShapeRef::Plane(_)
        | ShapeRef::HalfSpace(_) => false,
    }
}
