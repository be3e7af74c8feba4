//! The nearest points of each pair of cores; one shared point if they overlap.

mod block;
mod polytopes;
pub(super) mod segments;
pub(super) mod triangle;

use glam::DVec3;

use super::cores::{Block, Cuboid, Edge, Face, Point};
use super::slabs::Best;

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
        let mut best = Best::new(-candidates[0].distance_squared(), candidates[0]);
        for candidate in &candidates[1..] {
            best.offer(-candidate.distance_squared(), *candidate);
        }
        best.item()
    }
}

pub(super) trait Nearest<B> {
    /// Whether the search starts from a guess at the normal.
    const NEEDS_GUESS: bool;

    /// `guess` points from B towards A. Points within `near` of the optimum are good enough.
    fn nearest(&self, b: &B, guess: DVec3, near: f64) -> Witness;
}

/// Pairs whose nearest points have a formula.
macro_rules! by_formula {
    ($($a:ty, $b:ty => $formula:expr;)*) => {$(
        impl Nearest<$b> for $a {
            const NEEDS_GUESS: bool = false;

            #[inline(always)]
            fn nearest(&self, b: &$b, _guess: DVec3, _near: f64) -> Witness {
                $formula(self, b)
            }
        }
    )*};
}

by_formula! {
    Point, Point => |&[a]: &Point, &[b]: &Point| Witness { a, b };
    Point, Edge => |&[a]: &Point, b: &Edge| Witness { a, b: segments::point_on_edge(a, b) };
    Point, Face => |&[a]: &Point, b: &Face| Witness { a, b: triangle::point_on_face(a, b) };
    Point, Block => |&[a]: &Point, b: &Block| Witness { a, b: b.clamp(a) };
    Edge, Edge => segments::edge_edge;
    Edge, Face => triangle::edge_face;
    Edge, Block => block::edge_block;
}

/// Pairs that are searched feature by feature.
macro_rules! by_search {
    ($($a:ty, $b:ty;)*) => {$(
        impl Nearest<$b> for $a {
            const NEEDS_GUESS: bool = true;

            #[inline(always)]
            fn nearest(&self, b: &$b, guess: DVec3, near: f64) -> Witness {
                polytopes::nearest(self, b, guess, near)
            }
        }
    )*};
}

by_search! {
    Face, Face;
    Face, Block;
    Cuboid, Block;
}
