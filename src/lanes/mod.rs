//! Eight-wide filters, shared by batches and meshes.
//!
//! Lanes only reject. Whatever passes is decided by the single-query kernel, so a set gives the
//! bits of a loop on every CPU. A filter may therefore pass too much, but never too little: each
//! pads its shapes by [`margin`], and lets through what is too large or too odd for it to judge.

mod boxes;
mod dispatch;
mod hull;
mod moving;
mod point;
mod queue;
mod ray;
mod swept;
mod triangles;
mod vector;

use fearless_simd::Simd;
use glam::Vec3A;

pub(crate) use boxes::Boxes;
pub(crate) use dispatch::{Task, run};
pub(crate) use moving::{MOVING_ROWS, MovingSieve};
pub(crate) use queue::{Passed, Queue};
pub(crate) use triangles::{TRIANGLE_ROWS, TrianglePacket};

use crate::set::Probe;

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
pub(crate) trait Sieve {
    /// The finite key of a time or a distance. It is negative if that is.
    fn key(&self, limit: f32) -> f32;

    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S>;

    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S>;
}

/// A walk over the members of a set.
pub(crate) trait Search {
    /// Visits the members that pass the sieve, with `limit` as a key. Must be `#[inline(always)]`.
    fn sift<S: Simd>(self, simd: S, sieve: &impl Sieve, limit: f32);

    /// Visits every member, for a query that lanes cannot judge.
    fn visit_all(self);
}

/// Why a query has no sieve.
enum Unfit {
    /// Nothing can answer it.
    NotFinite,
    /// It is huge or malformed, and what it hits is for the kernels to say.
    OutOfRange,
}

/// Checks the greatest coordinate of a query, whose vectors add up to `total`.
#[inline(always)]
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
    match *probe {
        Probe::Ray(ray) => search_with(ray::RaySieve::new(ray), limit, search),
        Probe::Point(point) => search_with(point::PointSieve::new(point), limit, search),
        Probe::Shape {
            form,
            motion,
            growth,
        } => search_with(swept::SweptSieve::new(form, motion, growth), limit, search),
    }
}

#[inline(always)]
fn search_with(sieve: Result<impl Sieve, Unfit>, limit: f32, search: impl Search) {
    match &sieve {
        Ok(sieve) => run(Sifting {
            limit: sieve.key(limit),
            sieve,
            search,
        }),
        Err(Unfit::OutOfRange) => search.visit_all(),
        Err(Unfit::NotFinite) => {}
    }
}

struct Sifting<'a, V, W> {
    sieve: &'a V,
    limit: f32,
    search: W,
}

impl<V: Sieve, W: Search> Task for Sifting<'_, V, W> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.search.sift(simd, self.sieve, self.limit);
    }
}
