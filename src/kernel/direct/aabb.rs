//! Two axis-aligned boxes, in `f32` lanes. A ray's origin is a box with no size.

use glam::Vec3A;

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::scene::Sweep;
use crate::math::{Xyz, lanes, min};
use crate::primitives::Aabb;
use crate::results::SweepHit;

#[inline(always)]
pub(crate) fn overlap(a: &Aabb<Xyz>, b: &Aabb<Xyz>) -> bool {
    let [a_min, a_max, b_min, b_max] = [lanes(a.min), lanes(a.max), lanes(b.min), lanes(b.max)];
    // The comparisons reject NaN; only infinity needs a look.
    let finite = a_min
        .abs()
        .max(a_max.abs())
        .max(b_min.abs().max(b_max.abs()))
        .cmplt(Vec3A::INFINITY);
    (a_min.cmple(b_max) & b_min.cmple(a_max) & finite).all()
}

#[inline(always)]
pub(crate) fn sweep(a: &Aabb<Xyz>, b: &Aabb<Xyz>, sweep: &Sweep) -> Verdict<SweepHit<Xyz>> {
    let [a_min, a_max, b_min, b_max] = [lanes(a.min), lanes(a.max), lanes(b.min), lanes(b.max)];
    // Adding zero turns -0 into +0, so that a still axis divides as a forward one.
    let motion = lanes(sweep.motion_a) - lanes(sweep.motion_b) + Vec3A::ZERO;
    let (low, high, backward) = (b_min - a_max, b_max - a_min, motion.cmplt(Vec3A::ZERO));
    // True division keeps exact touches. Sliding in a face gives 0/0, which as the first operand
    // of `max` and `min` drops out.
    let entries = (Vec3A::select(backward, high, low) / motion).max(Vec3A::ZERO);
    let limit = Vec3A::splat(min(f32::MAX, sweep.options.max_t));
    let exits = (Vec3A::select(backward, low, high) / motion).min(limit);
    let t = entries.max_element();
    if !Vec3A::splat(t).cmple(exits).all() {
        return Verdict::Miss;
    }
    let drift = lanes(sweep.motion_b) * t;
    let magnitude = low.abs() + high.abs() + b_min.abs() + b_max.abs() + motion.abs() + drift.abs();
    if t == 0.0 || !(magnitude.cmplt(Vec3A::splat(SAFE_MAGNITUDE)) & limit.cmpge(Vec3A::ZERO)).all()
    {
        return Verdict::Unsure;
    }

    const FIRST_AXIS: [Vec3A; 8] = [
        Vec3A::X,
        Vec3A::X,
        Vec3A::Y,
        Vec3A::Y,
        Vec3A::Z,
        Vec3A::X,
        Vec3A::Y,
        Vec3A::Y,
    ];
    let axis = FIRST_AXIS[entries.cmpeq(Vec3A::splat(t)).bitmask() as usize & 7];
    let normal = Vec3A::select(backward, axis, Vec3A::ZERO - axis);
    // The middle of what the boxes share, on the face that was hit.
    let travel = motion * t;
    let middle = ((a_min + travel).max(b_min) + (a_max + travel).min(b_max)) * 0.5;
    let face = Vec3A::select(backward, b_max, b_min);
    let point = Vec3A::select(axis.cmpeq(Vec3A::ONE), face, middle.max(b_min).min(b_max)) + drift;
    Verdict::Hit(SweepHit::new(t, point.into(), normal.into(), 0.0, false))
}
