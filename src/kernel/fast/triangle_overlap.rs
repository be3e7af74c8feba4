//! A triangle against a box or another triangle, in `f32` lanes.
//!
//! Each test bounds its own rounding error, and is unsure inside that bound. NaN and overflow fail
//! every comparison, and so are unsure too.

use glam::{Vec3A, Vec3Swizzles};

use super::Verdict;
use crate::math::{Xyz, to_vec3a};
use crate::primitives::{Aabb, Triangle};
use crate::simd::Vec3Lanes;

/// `a × b`, with its components in the order z, x, y, which saves a shuffle.
#[inline(always)]
fn cross_zxy(a: Vec3A, b: Vec3A) -> Vec3A {
    a * b.yzx() - a.yzx() * b
}

/// The sum of the components, in every lane.
#[inline(always)]
fn total(vector: Vec3A) -> Vec3A {
    vector + vector.yzx() + vector.zxy()
}

/// The 13 separating axes, three at a time.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn with_aabb(triangle: &Triangle<Xyz>, aabb: &Aabb<Xyz>) -> Verdict<()> {
    let (low, high) = (to_vec3a(aabb.min), to_vec3a(aabb.max));
    // An inverted box counts by its corners, as it does in the other kernels.
    let (low, half) = (low.min(high), (high - low).abs() * 0.5);
    let [a, b, c] = [
        to_vec3a(triangle.a),
        to_vec3a(triangle.b),
        to_vec3a(triangle.c),
    ];
    let edges @ [e, f, _] = [b - a, c - b, a - c];
    // Measuring from a corner of the box, not its rounded centre, keeps errors relative.
    let [a, b, c] = [a - low - half, b - low - half, c - low - half];
    let error = total(a.abs() + e.abs() + f.abs() + half) * (8.0 * f32::EPSILON);

    let gaps = a.min(b).min(c).max(-a.max(b).max(c)) - half;
    let (mut least, mut most) = (gaps - error, gaps + error);
    for (edge, start, far) in [(edges[0], a, c), (edges[1], b, a), (edges[2], c, b)] {
        let (start, far, size) = (cross_zxy(start, edge), cross_zxy(far, edge), edge.abs());
        let gaps = start.min(far).max(-start.max(far)) - (half * size.yzx() + half.yzx() * size);
        let error = (size + size.yzx()) * error;
        (least, most) = ((gaps - error).max(least), (gaps + error).max(most));
    }
    let normal = cross_zxy(e, f).yzx();
    let gap = total(normal * a).abs() - total(normal.abs() * half);
    let error = total(e.abs()) * total(f.abs()) * error + f32::MIN_POSITIVE;

    if (gap - error)
        .max(least)
        .cmpgt(Vec3A::splat(f32::MIN_POSITIVE))
        .any()
    {
        Verdict::Miss
    } else if most.max(gap + error).cmple(Vec3A::ZERO).all() {
        Verdict::Hit(())
    } else {
        Verdict::Unsure
    }
}

/// Triangles in general position meet when an edge of one pierces the other: its ends are on
/// opposite sides of the plane, and it winds the same way around all three sides.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn with_triangle(a: &Triangle<Xyz>, b: &Triangle<Xyz>) -> Verdict<()> {
    let origin = to_vec3a(a.a);
    let (e, f) = (to_vec3a(a.b) - origin, to_vec3a(a.c) - origin);
    let [p, q, r] = [
        to_vec3a(b.a) - origin,
        to_vec3a(b.b) - origin,
        to_vec3a(b.c) - origin,
    ];
    let corners = Vec3Lanes::new(
        Vec3A::new(p.x, q.x, r.x),
        Vec3A::new(p.y, q.y, r.y),
        Vec3A::new(p.z, q.z, r.z),
    );
    let splat = |vector: Vec3A| Vec3Lanes::new(vector.xxx(), vector.yyy(), vector.zzz());
    let moments = corners.cross(Vec3Lanes::new(
        corners.x.yzx(),
        corners.y.yzx(),
        corners.z.yzx(),
    ));

    // Signed volumes: of each triangle's corners over the other's plane, and of each edge of `a`
    // with the three of `b`. With the origin at a corner, most are sums of the others.
    let heights_b = corners.dot(splat(cross_zxy(e, f).yzx()));
    let (first, third) = (moments.dot(splat(e)), -moments.dot(splat(f)));
    let second = heights_b.yzx() - heights_b - first - third;
    let volume = moments.dot(splat(r)).x;
    let heights_a = Vec3A::new(0.0, first.element_sum(), -third.element_sum()) - volume;

    let sizes = e.abs().max(f.abs()).max(p.abs()).max(q.abs().max(r.abs()));
    let size = sizes.max(sizes.yzx()).max(sizes.zxy());
    let error = size * size * (size * (256.0 * f32::EPSILON)) + f32::MIN_POSITIVE;
    // `second` depends on every input, and as the last operand it keeps any NaN.
    let smallest = heights_a
        .abs()
        .min(heights_b.abs())
        .min(first.abs().min(third.abs()))
        .min(second.abs());
    if !(smallest.cmpgt(error) & second.abs().cmplt(Vec3A::INFINITY)).all() {
        return Verdict::Unsure;
    }

    let signs = |volumes: Vec3A| volumes.is_negative_bitmask();
    let crossing = |heights: Vec3A| signs(heights) ^ signs(heights.yzx());
    let [first, second, third] = [signs(first), signs(second), signs(third)];
    let all_alike = |signs: u32| (0b1000_0001 >> signs) & 1;
    let winding_a = all_alike(first) | all_alike(second) << 1 | all_alike(third) << 2;
    let winding_b = !((first ^ second) | (first ^ third));
    if crossing(heights_a) & winding_a | crossing(heights_b) & winding_b == 0 {
        Verdict::Miss
    } else {
        Verdict::Hit(())
    }
}
