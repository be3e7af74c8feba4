//! The nearest points of each pair of cores; one shared point if they overlap.

mod block;
mod meeting;
mod polytopes;
pub(super) mod segments;
pub(super) mod triangle;

use core::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::{Block, Cuboid, Edge, Face, Movable, Point};
use crate::math::{min, outlined};
use triangle::Outline;

#[derive(Clone, Copy)]
pub(super) struct Witness {
    pub a: DVec3,
    pub b: DVec3,
}

impl Witness {
    #[inline(always)]
    pub fn offset(&self) -> DVec3 {
        self.a - self.b
    }

    #[inline(always)]
    pub fn distance_squared(&self) -> f64 {
        self.offset().length_squared()
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self {
            a: self.b,
            b: self.a,
        }
    }

    /// The closest candidate, and the first of equals.
    #[inline(always)]
    fn closest<const N: usize>(candidates: [Self; N]) -> Self {
        let (mut best, mut least) = (0, candidates[0].distance_squared());
        for (index, candidate) in candidates.iter().enumerate().skip(1) {
            best = select_unpredictable(candidate.distance_squared() < least, index, best);
            least = min(candidate.distance_squared(), least);
        }
        candidates[best]
    }
}

pub(super) trait Nearest<B> {
    /// Whether the search starts from a guess at the normal.
    const NEEDS_GUESS: bool;

    /// `guess` points from B towards A. Points within `near` of the optimum are good enough.
    fn nearest<S: Simd>(&self, simd: S, b: &B, guess: DVec3, near: f64) -> Witness;

    /// For cores that just touch, a point of B within a few `margin`s of A, if one is plain to see.
    #[inline(always)]
    fn meeting<S: Simd>(&self, _simd: S, _b: &B, _normal: DVec3, _margin: f64) -> Option<DVec3> {
        None
    }
}

/// The nearest points once A is moved by `offset`, in a function that all its callers share.
#[inline(always)]
pub(super) fn nearest_at<S: Simd, B>(
    simd: S,
    a: &(impl Movable + Nearest<B>),
    b: &B,
    offset: DVec3,
    guess: DVec3,
    near: f64,
) -> Witness {
    outlined!(simd, a.shifted(offset).nearest(simd, b, guess, near))
}

/// Pairs whose nearest points have a formula.
macro_rules! by_formula {
    ($($first:ty, $second:ty => |$simd:pat_param, $a:pat_param, $b:pat_param| $formula:expr;)*) => {$(
        impl Nearest<$second> for $first {
            const NEEDS_GUESS: bool = false;

            #[inline(always)]
            fn nearest<S: Simd>(&self, $simd: S, $b: &$second, _guess: DVec3, _near: f64) -> Witness {
                let $a = self;
                $formula
            }
        }
    )*};
}

by_formula! {
    Point, Point => |_, &[a], &[b]| Witness { a, b };
    Point, Edge => |_, &[a], b| Witness { a, b: segments::point_on_edge(a, b) };
    Point, Face => |simd, &[a], b| Witness { a, b: Outline::new(simd, b).nearest(a) };
    Point, Block => |_, &[a], b| Witness { a, b: b.clamp(a) };
    Edge, Edge => |_, a, b| segments::edge_edge(a, b);
    Edge, Face => |simd, a, b| Outline::new(simd, b).nearest_to_edge(a);
    Edge, Block => |simd, a, b| block::edge_block(simd, a, b);
}

/// Pairs that are searched feature by feature.
macro_rules! by_search {
    ($($a:ty, $b:ty $(=> $meeting:path)?;)*) => {$(
        impl Nearest<$b> for $a {
            const NEEDS_GUESS: bool = true;

            #[inline(always)]
            fn nearest<S: Simd>(&self, simd: S, b: &$b, guess: DVec3, near: f64) -> Witness {
                polytopes::nearest(simd, self, b, guess, near)
            }

            $(#[inline(always)]
            fn meeting<S: Simd>(&self, simd: S, b: &$b, normal: DVec3, margin: f64) -> Option<DVec3> {
                $meeting(simd, self, b, normal, margin)
            })?
        }
    )*};
}

by_search! {
    Face, Face;
    Face, Block => meeting::face_block;
    Cuboid, Block => meeting::cuboid_block;
}
