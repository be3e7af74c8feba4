//! Decides whether `ignore_separating` skips a touch.
//!
//! A plane keeps the shapes apart for the whole motion, to within an allowance, exactly when A
//! drawn out along its motion overlaps B by no more than that allowance.

use fearless_simd::Simd;
use glam::{DVec3, Vec3A};

use super::axes::slabs;
use super::cores::{Core, Face};
use super::operand::Operand;
use super::pair::{Against, Arrival, Pair};
use super::request::{Order, Sweep};
use super::slabs::{Extruded, Fold, WidestGap};
use super::tolerance::TOLERANCE;
use crate::math::{Quads, Span, length, max, min, outlined, to_f64};

pub(super) struct Slide {
    pub max_t: f64,
    tolerance: f64,
    starting_depth: f64,
    /// How deep the shapes may go.
    pub allowance: f64,
}

impl Slide {
    /// For shapes that first touch at `t`, with a `depth` if they start that way.
    pub fn new(
        a: &Operand<'_>,
        b: &Operand<'_>,
        sweep: &Sweep,
        t: f32,
        depth: Option<f64>,
    ) -> Self {
        let max_t = f64::from(sweep.options.max_t);
        let end = if max_t < f64::INFINITY {
            max_t
        } else {
            f64::from(t)
        };
        let reach_a =
            max(reach(a, sweep.motion_a, end), sweep.outer_reach.into()) + sweep.options.growth();
        let tolerance = TOLERANCE * max(reach_a, reach(b, sweep.motion_b, end));
        let starting_depth = max(depth.unwrap_or(0.0), 0.0);
        // The extra half covers the rounding of a motion that is meant to keep its depth.
        let allowance = max(tolerance, starting_depth + 0.5 * tolerance);
        Self {
            max_t,
            tolerance,
            starting_depth,
            allowance,
        }
    }
}

/// The largest absolute coordinate of a shape at the start or the `end` of its motion.
#[inline(always)]
fn reach(shape: &Operand<'_>, motion: Vec3A, end: f64) -> f64 {
    let travel = to_f64(motion) * end;
    if let Some((normal, distance)) = shape.plane() {
        return max(distance.abs(), (distance + normal.dot(travel)).abs());
    }
    let (low, high) = shape.bounds();
    (-low)
        .max(high)
        .max(-(low + travel))
        .max(high + travel)
        .max_element()
}

#[inline(never)]
pub(super) fn is_skipped<S: Simd, A: Against<B>, B: Core>(
    simd: S,
    pair: Pair<A, B>,
    order: Order,
    motion: DVec3,
    arrival: Arrival,
    slide: &Slide,
) -> bool {
    if motion == DVec3::ZERO {
        return true;
    }
    if pair.radius > slide.tolerance {
        // Most slides are settled by the plane of the touch itself.
        let closing = -arrival.touch.normal.dot(motion);
        let sinking = max(closing * (slide.max_t - f64::from(arrival.t)), 0.0);
        if slide.starting_depth + sinking <= slide.allowance {
            return true;
        }
    }
    let shrunk = Pair {
        radius: pair.radius - slide.allowance,
        ..pair
    };
    if !shrunk.is_sharp() {
        let (entry, _) = shrunk.entry(simd, motion, Span::new(0.0, slide.max_t));
        return entry < 0.0 || entry > min(slide.max_t, f64::MAX);
    }

    // By this time A is far past B, and going on changes nothing.
    let travel = motion * min(slide.max_t, 4.0 * pair.size / length(motion));
    let axis = outlined!(simd, best_extruded_axis(simd, &pair, travel));
    let gap = pair
        .slab(axis)
        .minus(Span::point(0.0).including(axis.dot(travel)))
        .gap();
    let passes_through = || match order {
        Order::Same => pierces(
            simd,
            pair.a.corners().as_ref(),
            travel,
            pair.b.face(),
            slide.tolerance,
        ),
        Order::Mirrored => pierces(
            simd,
            pair.b.corners().as_ref(),
            -travel,
            pair.a.face(),
            slide.tolerance,
        ),
    };
    gap >= shrunk.radius && !(slide.starting_depth <= slide.tolerance && passes_through())
}

/// Drawing A out gives it one more edge, which crosses with all the others to make more axes.
#[inline(always)]
fn best_extruded_axis<S: Simd, A: Against<B>, B: Core>(
    simd: S,
    pair: &Pair<A, B>,
    travel: DVec3,
) -> DVec3 {
    let mut extruded = pair.fold(
        simd,
        Extruded {
            fold: WidestGap::new(simd, f64::INFINITY),
            travel,
        },
    );
    for [x, y, z] in [DVec3::AXES, pair.a.directions(), pair.b.directions()] {
        let axes = Quads::gather(simd, [x, y, z, z]).cross(Quads::splat(simd, travel));
        extruded.add(axes, slabs(&pair.a, &pair.b, axes, pair.slack()));
    }
    extruded.fold.axis()
}

/// Whether `surface` is a triangle that the middle of `corners` goes right through. A shape about as
/// thin as the allowance could otherwise slide past every triangle at a seam, and so escape.
#[inline(never)]
fn pierces<S: Simd>(
    simd: S,
    corners: &[DVec3],
    travel: DVec3,
    surface: Option<Face>,
    tolerance: f64,
) -> bool {
    let Some((face, normal)) = surface.and_then(|face| Some((face, face.face_normal()?))) else {
        return false;
    };
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let start = normal.dot(middle - face[0]);
    let heights = Span::new(start, start).including(start + normal.dot(travel));
    heights.gap() < -tolerance * length(normal)
        && Pair::new([middle], face, 0.0)
            .is_some_and(|pair| pair.passage(simd, travel, Span::new(0.0, 1.0)).is_some())
}
