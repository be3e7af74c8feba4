//! Choosing up to four of a patch's corners.
//!
//! The choice does not depend on the depths, which in a resting pair differ only by chance. Each
//! score leans a little towards a direction that turns with the shapes, so no symmetry leaves a tie.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec2;

use super::candidates::Row;
use crate::math::{Compare, max, min};
use crate::simd::{Highest, Reduce};

/// The cosine and the sine of an angle that no regular polygon has.
const ASKEW: DVec2 = DVec2::new(0.9548, 0.2974);

/// Across the patch, a score leans by one part in this many.
const LEAN: f64 = 64.0;

/// If one side of a diagonal has less than this share of the other's area, the other may get two corners.
const BALANCE: f64 = 0.27;

/// The score of a candidate that is no corner. It is finite, as [`Highest`] requires.
const NO_SCORE: f64 = f64::MIN;

/// The candidates that are deep enough.
#[derive(Clone, Copy)]
pub(super) struct Corners<'a> {
    pub rows: &'a [Row],
    pub least_depth: f64,
    /// Some direction that turns with the shapes.
    pub bearing: DVec2,
}

/// Evaluates a score for the corners at `$x` and `$y`, and gives the greatest and its place.
macro_rules! highest {
    ($simd:ident, $corners:expr, |$x:ident, $y:ident| $score:expr) => {{
        let mut highest = Highest::new($simd);
        for row in $corners.rows {
            let ($x, $y) = (
                f64x4::simd_from($simd, row.x),
                f64x4::simd_from($simd, row.y),
            );
            let is_corner = f64x4::simd_from($simd, row.depth).simd_ge($corners.least_depth);
            highest.offer(is_corner.select($score, f64x4::splat($simd, NO_SCORE)));
        }
        highest.finish()
    }};
}

impl Corners<'_> {
    /// Those that are also at least this deep.
    #[inline(always)]
    pub fn at_least(self, depth: f64) -> Self {
        Self {
            least_depth: max(depth, self.least_depth),
            ..self
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn greatest_depth<S: Simd>(&self, simd: S) -> f64 {
        let mut depths = f64x4::splat(simd, f64::NEG_INFINITY);
        for row in self.rows {
            depths = depths.greater(f64x4::simd_from(simd, row.depth));
        }
        depths.max_element()
    }

    /// The place of the corner that lies farthest in the favoured direction, if there is any.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn first<S: Simd>(&self, simd: S) -> Option<usize> {
        let ahead = ASKEW.rotate(self.bearing);
        let (farthest, place) = highest!(simd, self, |x, y| x * ahead.x + y * ahead.y);
        (farthest > 0.5 * NO_SCORE).then_some(place)
    }

    /// The places of the corners to keep, and their number: all of up to four that are more than
    /// `weld` out of line, and otherwise four that span much of the patch.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn spread<S: Simd>(&self, simd: S, weld: f64) -> ([usize; 4], usize) {
        let mut count = 0;
        for row in self.rows {
            count += row.lanes(simd, self.least_depth).count_ones();
        }
        let ahead = ASKEW.rotate(self.bearing);
        let (front, first) = highest!(simd, self, |x, y| x * ahead.x + y * ahead.y);
        if count <= 1 {
            return ([first; 4], count as usize);
        }
        let (back, _) = highest!(simd, self, |x, y| -(x * ahead.x + y * ahead.y));
        let base = LEAN * (front + back + weld * (ahead.x.abs() + ahead.y.abs())) - front;
        macro_rules! leaning {
            (|$x:ident, $y:ident| $score:expr) => {
                highest!(simd, self, |$x, $y| $score
                    * ($x * ahead.x + $y * ahead.y + base))
                .1
            };
        }

        let a = self.at(first);
        let second = leaning!(|x, y| (x - a.x) * (x - a.x) + (y - a.y) * (y - a.y));
        let b = self.at(second);
        let length = a.distance_squared(b);
        if length <= weld * weld || count == 2 {
            return ([first, second, 0, 0], 1 + usize::from(length > weld * weld));
        }
        let is_wide = |area: f64| area * area.abs() > weld * weld * length;

        // Most often the farthest corner on each side of that line will do, and both are found at once.
        let (left, right) = (
            leaning!(|x, y| areas(a, b - a, x, y)),
            leaning!(|x, y| areas(a, a - b, x, y)),
        );
        let (to_left, to_right) = (
            (b - a).perp_dot(self.at(left) - a),
            (a - b).perp_dot(self.at(right) - a),
        );
        let (lesser, greater) = (min(to_left, to_right), max(to_left, to_right));
        if is_wide(lesser) && lesser > BALANCE * greater {
            return ([first, second, left, right], 4);
        } else if !is_wide(greater) {
            return ([first, second, 0, 0], 2);
        }
        let (third, out) = if to_left > to_right {
            (left, -1.0)
        } else {
            (right, 1.0)
        };
        let c = self.at(third);

        // The fourth adds the most area, beyond any side of the triangle.
        let sides = [(b - a) * out, (c - b) * out, (a - c) * out];
        let fourth = leaning!(|x, y| {
            let beyond = areas(b, sides[1], x, y).greater(areas(c, sides[2], x, y));
            areas(a, sides[0], x, y).greater(beyond)
        });
        let d = self.at(fourth);
        let added = max(
            max(sides[1].perp_dot(d - b), sides[2].perp_dot(d - c)),
            sides[0].perp_dot(d - a),
        );
        let len = 3 + usize::from(is_wide(added));
        ([first, second, third, fourth], len)
    }

    #[inline(always)]
    fn at(&self, place: usize) -> DVec2 {
        self.rows[place / 4].at(place % 4)
    }
}

/// Twice the signed areas of the triangles between an edge and four points.
#[inline(always)]
fn areas<S: Simd>(from: DVec2, way: DVec2, x: f64x4<S>, y: f64x4<S>) -> f64x4<S> {
    (y - from.y) * way.x - (x - from.x) * way.y
}
