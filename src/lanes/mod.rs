//! Eight-wide filters, shared by batches and meshes.
//!
//! Lanes only reject. Whatever passes is decided by the single-query kernel, so a set gives the
//! bits of a loop on every CPU. A filter may therefore pass too much, but never too little: each
//! pads its shapes by [`margin`], and lets through what is too large or too odd for it to judge.

mod boxes;
mod envelope;
mod moving;
mod point;
mod queue;
mod ray;
mod swept;
mod triangles;

use fearless_simd::Simd;
use glam::Vec3A;

pub(crate) use boxes::Boxes;
pub(crate) use moving::{MOVING_ROWS, MovingSieve};
pub(crate) use queue::{Entry, POOL_SIZE, Passed, Pool, Queue};
pub(crate) use triangles::{TRIANGLE_ROWS, TrianglePacket};

use crate::set::Probe;
use crate::simd::with_simd;
use point::PointSieve;
use ray::RaySieve;
use swept::SweptSieve;

/// The number of lanes.
pub(crate) const WIDTH: usize = 8;

/// One number for each lane.
pub(crate) type Row = [f32; WIDTH];

/// Up to this size, sums of products of two lengths do not overflow.
const MAX_MAGNITUDE: f32 = 1e15;

/// How far to grow a shape whose coordinates reach `magnitude`. Half is for the kernels, which may
/// report a touch across 8·ε·S, and half for the filter's own rounding.
const MARGIN_PER_UNIT: f32 = 16.0 * f32::EPSILON;

/// Below this length squares underflow, and rounding errors stop shrinking with the shapes.
const LEAST_MARGIN: f32 = 1e-18;

#[inline(always)]
fn margin(magnitude: f32) -> f32 {
    magnitude * MARGIN_PER_UNIT + LEAST_MARGIN
}

/// A query, prepared to reject eight members at a time.
///
/// It gives each lane a key that is at most that of the member's answer, and passes the lanes whose
/// keys are within a limit. Keys rise with the time or the distance, and none is negative.
pub(crate) trait Sieve: Sized {
    type Query<'a>;

    /// Whether [`forecast`](Self::forecast) says anything. If so, a member may be visited twice.
    const FORECASTS: bool = false;

    fn new(query: &Self::Query<'_>) -> Result<Self, Unfit>;

    /// Whether the query stays so close to its start that the order of the boxes hardly matters.
    #[inline(always)]
    fn is_local(&self, _limit: f32) -> bool {
        false
    }

    /// The finite key of a time or a squared distance. It is negative if that is.
    fn key(&self, limit: f32) -> f32;

    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S>;

    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S>;

    /// Filters triangles, and guesses the limit that will be left once they have been visited.
    #[inline(always)]
    fn forecast<S: Simd>(
        &self,
        simd: S,
        packet: TrianglePacket<'_>,
        limit: f32,
    ) -> (Passed<S>, f32) {
        (self.triangles(simd, packet, limit), limit)
    }
}

/// A walk over the members of a set.
pub(crate) trait Search {
    /// Visits the members that pass the sieve, with `limit` as a key. Must be `#[inline(always)]`.
    fn sift<S: Simd, V: Sieve>(self, simd: S, sieve: &V, limit: f32);

    /// Visits every member, for a query that lanes cannot judge.
    fn visit_all(self);
}

/// Why a query has no sieve.
pub(crate) enum Unfit {
    /// Nothing can answer it.
    NotFinite,
    /// It is huge or malformed, and what it hits is for the kernels to say.
    OutOfRange,
}

/// Checks the greatest coordinate of a query, and the vectors that it is made of.
#[cfg_attr(not(unoptimized), inline(always))]
fn check_magnitude(magnitude: f32, parts: &[Vec3A]) -> Result<(), Unfit> {
    // A product with zero keeps a NaN, which a maximum would drop.
    let poison: Vec3A = parts.iter().map(|&part| part * 0.0).sum();
    if poison.is_nan() {
        Err(Unfit::NotFinite)
    } else if magnitude <= MAX_MAGNITUDE {
        Ok(())
    } else {
        Err(Unfit::OutOfRange)
    }
}

/// Runs a search with the sieve that suits the probe, on the best instructions that the CPU has.
#[inline(always)]
pub(crate) fn search(probe: &Probe<'_>, limit: f32, search: impl Search) {
    match probe {
        Probe::Ray(ray) => sift::<RaySieve>(ray, limit, search),
        Probe::Point(point) => sift::<PointSieve>(point, limit, search),
        Probe::Shape(shape) => sift::<SweptSieve>(shape, limit, search),
    }
}

#[inline(always)]
fn sift<V: Sieve>(query: &V::Query<'_>, limit: f32, search: impl Search) {
    with_simd!(f32x8, simd => match V::new(query) {
        Ok(sieve) => search.sift(simd, &sieve, sieve.key(limit)),
        Err(Unfit::OutOfRange) => search.visit_all(),
        Err(Unfit::NotFinite) => {}
    });
}
