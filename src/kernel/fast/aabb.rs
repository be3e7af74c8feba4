//! Two axis-aligned boxes, in `f32` lanes. A ray's origin is a box with no size.

use glam::{BVec3A, Vec3A, Vec3Swizzles};

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::operand::Order;
use crate::kernel::request::SweepRequest;
use crate::math::{Xyz, min, to_f64, to_vec3a};
use crate::primitives::{Aabb, Sphere};
use crate::results::{Contact, SweepHit};

#[derive(Clone, Copy)]
struct BoxPair {
    a: Aabb<Vec3A>,
    b: Aabb<Vec3A>,
    /// The boxes touch when `a` is moved by anything from `low` to `high`.
    low: Vec3A,
    high: Vec3A,
}

impl BoxPair {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(a: &Aabb<Xyz>, b: &Aabb<Xyz>) -> Self {
        let (a, b): (Aabb<Vec3A>, Aabb<Vec3A>) = (a.convert(), b.convert());
        Self {
            a,
            b,
            low: b.min - a.max,
            high: b.max - a.min,
        }
    }

    #[inline(always)]
    fn is_safe(&self, more: Vec3A) -> BVec3A {
        (self.low.abs() + self.high.abs() + more).cmplt(Vec3A::splat(SAFE_MAGNITUDE))
    }

    /// The point and normal on the first of `axes`, on `b`'s upper face if `a` is `above` it. The
    /// point is the middle of what the boxes share once `a` has gone `travel`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn touch(&self, axes: BVec3A, above: BVec3A, travel: Vec3A) -> (Vec3A, Vec3A) {
        const FIRST: [Vec3A; 8] = [
            Vec3A::Y,
            Vec3A::X,
            Vec3A::Y,
            Vec3A::Y,
            Vec3A::Z,
            Vec3A::X,
            Vec3A::Y,
            Vec3A::Y,
        ];
        let (Self { a, b, .. }, axis) = (self, FIRST[axes.bitmask() as usize & 7]);
        let middle = ((a.min + travel).max(b.min) + (a.max + travel).min(b.max)) * 0.5;
        let face = Vec3A::select(above, b.max, b.min);
        let point = Vec3A::select(axis.cmpeq(Vec3A::ONE), face, middle.max(b.min).min(b.max));
        (point, Vec3A::select(above, axis, Vec3A::ZERO - axis))
    }

    /// For boxes that overlap.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn contact(&self) -> Contact<Xyz> {
        let depths = self.high.min(-self.low).max(Vec3A::ZERO);
        let depth = depths.min_element();
        let (point, normal) = self.touch(
            depths.cmpeq(Vec3A::splat(depth)),
            self.high.cmple(-self.low),
            Vec3A::ZERO,
        );
        Contact::new(
            (point - normal * depth).into(),
            point.into(),
            normal.into(),
            depth,
        )
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn overlap(a: &Aabb<Xyz>, b: &Aabb<Xyz>) -> bool {
    let [a_min, a_max, b_min, b_max] = [
        to_vec3a(a.min),
        to_vec3a(a.max),
        to_vec3a(b.min),
        to_vec3a(b.max),
    ];
    // The comparisons reject NaN; only infinity needs a look.
    let finite = a_min
        .abs()
        .max(a_max.abs())
        .max(b_min.abs().max(b_max.abs()))
        .cmplt(Vec3A::INFINITY);
    (a_min.cmple(b_max) & b_min.cmple(a_max) & finite).all()
}

/// NaN for boxes that are not finite. Each gap is one subtraction, so `f32` is enough for it; its
/// square could leave that range.
#[inline(always)]
pub(in crate::kernel) fn distance(a: &Aabb<Xyz>, b: &Aabb<Xyz>) -> f32 {
    let BoxPair { low, high, .. } = BoxPair::new(a, b);
    let gaps = low.max(-high).max(Vec3A::ZERO) + low * 0.0 * high;
    to_f64(gaps).length() as f32
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn contact(
    a: &Aabb<Xyz>,
    b: &Aabb<Xyz>,
    margin: f32,
) -> Verdict<Contact<Xyz>> {
    let boxes = BoxPair::new(a, b);
    let gaps = boxes.low.max(-boxes.high);
    if !gaps.cmple(Vec3A::splat(margin)).all() {
        Verdict::Miss
    } else if (gaps.cmple(Vec3A::ZERO) & boxes.is_safe(Vec3A::ZERO)).all() {
        Verdict::Hit(boxes.contact())
    } else {
        Verdict::Unsure
    }
}

/// When a point that starts at the origin enters each slab, and the latest of those times in every
/// lane, if it is inside the box by `limit`.
#[cfg_attr(not(unoptimized), inline(always))]
fn clip(low: Vec3A, high: Vec3A, motion: Vec3A, limit: f32) -> Option<(Vec3A, Vec3A)> {
    let (backward, speeds) = (motion.cmplt(Vec3A::ZERO), motion.abs());
    // True division keeps exact touches. Sliding in a face gives 0/0, which as the first operand
    // of `max` and `min` drops out.
    let entries = (Vec3A::select(backward, -high, low) / speeds).max(Vec3A::ZERO);
    let exits =
        (Vec3A::select(backward, -low, high) / speeds).min(Vec3A::splat(min(f32::MAX, limit)));
    let latest = entries.max(entries.yzx()).max(entries.zxy());
    latest.cmple(exits).all().then_some((entries, latest))
}

/// Whether the box around a sphere clearly misses, which spares most misses the exact test.
/// `order` says whether the caller's `a` is the sphere.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn is_missed_by_sphere(
    a: &Sphere<Xyz>,
    b: &Aabb<Xyz>,
    order: Order,
    request: &SweepRequest,
) -> bool {
    let (low, high) = (
        to_vec3a(b.min) - to_vec3a(a.center),
        to_vec3a(b.max) - to_vec3a(a.center),
    );
    let radius = Vec3A::splat(a.radius.abs() + request.options.skin.abs());
    let sizes = (low.abs() + high.abs()) * (4.0 * f32::EPSILON);
    let margin = (radius * (1.0 + 4.0 * f32::EPSILON) + sizes) + (sizes.yzx() + sizes.zxy());
    let (motion_a, motion_b) = order.arrange(request.motion_a, request.motion_b);
    // The kernel takes an inverted box by its corners; so must this, or a limit would change a hit.
    clip(
        low.min(high) - margin,
        low.max(high) + margin,
        motion_a - motion_b,
        request.limit,
    )
    .is_none()
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn sweep(
    a: &Aabb<Xyz>,
    b: &Aabb<Xyz>,
    request: &SweepRequest,
) -> Verdict<SweepHit<Xyz>> {
    let (boxes, motion) = (BoxPair::new(a, b), request.motion_a - request.motion_b);
    let Some((entries, latest)) = clip(boxes.low, boxes.high, motion, request.limit) else {
        return Verdict::Miss;
    };
    let (t, drift) = (latest.x, request.motion_b * latest);
    if !boxes.is_safe(motion.abs() + drift.abs()).all() {
        return Verdict::Unsure;
    }
    Verdict::Hit(if t == 0.0 {
        let Contact {
            point_b,
            normal,
            depth,
            ..
        } = boxes.contact();
        SweepHit::new(t, point_b, normal, depth, true)
    } else {
        let (point, normal) =
            boxes.touch(entries.cmpeq(latest), motion.cmplt(Vec3A::ZERO), motion * t);
        SweepHit::new(t, (point + drift).into(), normal.into(), 0.0, false)
    })
}

/// Whether the boxes are more than `depth` deep at some time up to `max_t`.
#[inline(always)]
pub(in crate::kernel) fn goes_deeper(
    a: &Aabb<Xyz>,
    b: &Aabb<Xyz>,
    request: &SweepRequest,
    depth: f32,
) -> bool {
    let (BoxPair { low, high, .. }, motion) =
        (BoxPair::new(a, b), request.motion_a - request.motion_b);
    clip(low + depth, high - depth, motion, request.options.max_t).is_some()
}
