//! Casts for boxes, and for two triangles.
//!
//! Moving the Minkowski difference's faces out by the radius gives a solid that differs from the
//! inflated one only at its edges. Either the line enters both at once, or it enters by an edge's
//! capsule.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::thick_line::MISS;
use super::{Cast, CastInput};
use crate::kernel::pair::closest::{Closest, closest_points_after};
use crate::kernel::pair::cores::{
    BoxCore, Core, Movable, ObbCore, PointCore, SegmentCore, TriangleCore,
};
use crate::kernel::pair::sat::{Fold, Inflated, SeparatingAxes, SlabCast};
use crate::kernel::tolerance::NEAR;
use crate::kernel::witness::CoreContact;
use crate::math::Compare;
use crate::simd::{DVec3x4, Reduce, outlined};

#[cfg_attr(not(unoptimized), inline(always))]
fn enter<S: Simd, A: Movable + SeparatingAxes<B> + Closest<B>, B: Core>(
    simd: S,
    a: &A,
    b: &B,
    input: &CastInput,
) -> f64 {
    let mut faces = Inflated {
        fold: SlabCast::new(simd, input.motion, input.window),
        radius: input.radius,
    };
    a.fold_axes(simd, b, input.slack(), &mut faces);
    if faces.is_separated() {
        return MISS;
    }
    let (t, near) = (faces.fold.times().low, NEAR * input.size);
    let there = closest_points_after(simd, a, b, input.motion * t, faces.fold.axis(), near);
    // A line that is already leaving has only come near an edge.
    let (radius, is_closing) = (input.radius + near, there.offset().dot(input.motion) <= 0.0);
    if is_closing & (there.distance_squared() <= radius * radius) {
        t
    } else {
        enter_by_edges(simd, a, b, input)
    }
}

/// Every edge of the difference is an edge of one core less a corner of the other. B has the most
/// of both, so its features fill the lanes.
#[cfg_attr(not(unoptimized), inline(always))]
fn enter_by_edges<S: Simd, A: Core, B: Core>(simd: S, a: &A, b: &B, input: &CastInput) -> f64 {
    outlined!(simd, {
        let (line, corners_a, corners_b) = (input.thick_line(), a.corners(), b.corners());
        let (corners_a, corners_b) = (corners_a.as_ref(), corners_b.as_ref());
        let mut times = f64x4::splat(simd, MISS);
        for edges in B::EDGES.chunks(4) {
            let starts = DVec3x4::gather(simd, four(edges, |[from, _]| corners_b[from]));
            let edges = DVec3x4::gather(simd, four(edges, |[_, to]| corners_b[to])) - starts;
            for &corner in corners_a {
                times = times.lesser(line.enter_capsule(&line.project(starts - corner, edges)));
            }
        }
        for corners in corners_b.chunks(4) {
            let corners = DVec3x4::gather(simd, four(corners, |corner| corner));
            for &[from, to] in A::EDGES {
                let edge = DVec3x4::splat(simd, corners_a[from] - corners_a[to]);
                let axes = line.project(corners - corners_a[from], edge);
                times = times.lesser(line.enter_capsule(&axes));
            }
        }
        times.min_element()
    })
}

/// A point for each of up to four items, repeating the last.
#[inline(always)]
fn four<T: Copy>(items: &[T], point: impl Fn(T) -> DVec3) -> [DVec3; 4] {
    let at = |index: usize| point(items[index.min(items.len() - 1)]);
    [at(0), at(1), at(2), at(3)]
}

/// The contact at `t`, where the closest points have a formula.
#[cfg_attr(not(unoptimized), inline(always))]
fn contact_at<S: Simd, A: Movable + Closest<B>, B>(
    simd: S,
    a: &A,
    b: &B,
    input: &CastInput,
    t: f64,
) -> Option<CoreContact> {
    if A::IS_SEARCHED {
        return None;
    }
    let witness = a
        .translated(input.motion * t)
        .closest_points(simd, b, DVec3::ZERO, 0.0);
    input.contact(witness.b, witness.offset())
}

macro_rules! impl_cast {
    ($($a:ty, $b:ty => $enter:ident;)*) => {$(
        impl Cast<$b> for $a {
            #[inline(always)]
            fn cast<S: Simd>(&self, simd: S, b: &$b, input: &CastInput) -> (f64, impl FnOnce() -> Option<CoreContact>) {
                let t = $enter(simd, self, b, input);
                (t, #[inline(always)] move || contact_at(simd, self, b, input, t))
            }
        }
    )*};
}

impl_cast! {
    PointCore, BoxCore => enter_from_point;
    SegmentCore, BoxCore => enter;
    TriangleCore, TriangleCore => enter;
    TriangleCore, BoxCore => enter;
    ObbCore, BoxCore => enter;
}

/// The same steps, but where the line enters the outer box tells which edges it can meet.
#[cfg_attr(not(unoptimized), inline(always))]
fn enter_from_point<S: Simd>(simd: S, a: &PointCore, b: &BoxCore, input: &CastInput) -> f64 {
    let mut faces = SlabCast::new(simd, input.motion, input.window);
    a.fold_axes(simd, &b.grown(input.radius), input.slack(), &mut faces);
    if faces.is_separated() {
        return MISS;
    }
    let times = faces.times();
    let point = a[0] + input.motion * times.low;
    let beyond = point.abs().cmpgt(b.half);
    if beyond.bitmask().count_ones() < 2 {
        return times.low;
    }
    // Beside an edge, the line can only go on to the corner that it is heading for.
    let heading = point - b.clamp(point) + input.motion * DVec3::from(!beyond);
    let corner = b.half.copysign(heading);
    let [x, y, z] = DVec3::AXES.map(|axis| axis * corner * -2.0);
    let line = input.thick_line();
    let axes = line.project(
        DVec3x4::splat(simd, corner - a[0]),
        DVec3x4::gather(simd, [x, y, z, z]),
    );
    let t = line.enter_capsule(&axes).min_element();

    // From a corner, a line may run past the far end of an edge and meet another.
    let end = a[0] + input.motion * t.lesser(times.high);
    let runs_past = beyond.all() & (end * DVec3::ONE.copysign(heading)).cmplt(-b.half).any();
    if runs_past {
        enter_by_edges(simd, a, b, input)
    } else {
        t
    }
}
