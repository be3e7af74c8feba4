//! Entries for the pairs whose difference has few enough pieces to list.

use fearless_simd::Simd;

use super::{Course, Entry};
use crate::kernel::cores::{Edge, Face, Movable, Point, sides};

use crate::math::{Across, Quads, Real, quad};

impl Entry<Point> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, _simd: S, b: &Point, course: &Course) -> f64 {
        course.beam().ball(b[0] - self[0])
    }
}

impl Entry<Edge> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, _simd: S, b: &Edge, course: &Course) -> f64 {
        course
            .beam()
            .capsule((b[0] - self[0]).into(), (b[1] - b[0]).into())
    }
}

impl Entry<Face> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Face, course: &Course) -> f64 {
        let (starts, edges) = sides(simd, b);
        course
            .beam()
            .polygon(starts - starts.filled(self[0]), edges)
    }
}

/// The difference of two segments is a parallelogram.
impl Entry<Edge> for Edge {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Edge, course: &Course) -> f64 {
        let ([p, q], [u, v]) = (*b, *self);
        let starts = Quads::gather(simd, [p, q, q, p]) - Quads::gather(simd, [u, u, v, v]);
        course.beam().polygon(
            starts,
            Quads::gather(simd, [q, u, p, v]) - Quads::gather(simd, [p, v, q, u]),
        )
    }
}

/// The difference of a triangle and a segment is a prism.
impl Entry<Face> for Edge {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Face, course: &Course) -> f64 {
        let (beam, height) = (course.beam(), self[0] - self[1]);
        let base @ [p, q, r] = b.shifted(-self[0]);
        let ((starts, edges), heights) = (sides(simd, &base), Quads::splat(simd, height));
        let rim = beam
            .link(&beam.sight(starts, edges))
            .lesser(beam.link(&beam.sight(starts + heights, edges)));
        let rim = rim.lesser(beam.side(&beam.sight(starts, heights)));

        // Of the two ends, only the one that faces the motion can be entered.
        let (e, f) = (b[0] - b[2], b[1] - b[2]);
        let normal = e.cross(f);
        let is_top = normal.dot(height) * normal.dot(course.motion) < 0.0;
        let corners = Quads::gather(simd, [p, q, r, r + height * f64::from(u8::from(is_top))]);
        let spans = Quads::gather(simd, [height, height, height, f]);
        rim.lesser(beam.faces(corners, edges, spans, quad(simd, [0.0, 0.0, 0.0, 1.0])))
            .least()
    }
}
