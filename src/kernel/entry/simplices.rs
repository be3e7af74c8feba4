//! Entries for the pairs whose difference has few enough pieces to list.

use fearless_simd::Simd;

use super::{Course, Entry};
use crate::kernel::cores::{Edge, Face, Movable, Point, sides};
use crate::kernel::patch::{PARALLELOGRAM, Patch, TRIANGLE};
use crate::math::{Across, Quads, Real, min, quad};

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
        let (beam, (starts, edges)) = (course.beam(), sides(simd, b));
        let rim = beam.capsule(starts - starts.filled(self[0]), edges).least();
        min(
            rim,
            beam.face(
                (b[0] - self[0]).into(),
                &Patch::new(b[1] - b[0], b[2] - b[0]),
                TRIANGLE,
            ),
        )
    }
}

/// The difference of two segments is a parallelogram.
impl Entry<Edge> for Edge {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Edge, course: &Course) -> f64 {
        let (beam, corner, e, f) = (
            course.beam(),
            b[0] - self[0],
            b[1] - b[0],
            self[0] - self[1],
        );
        let starts = Quads::gather(simd, [corner, b[0] - self[1], corner, b[1] - self[0]]);
        let rim = beam
            .capsule(starts, Quads::gather(simd, [e, e, f, f]))
            .least();
        min(
            rim,
            beam.face(corner.into(), &Patch::new(e, f), PARALLELOGRAM),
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
            .capsule(starts, edges)
            .lesser(beam.capsule(starts + heights, edges));
        let rim = rim.lesser(beam.capsule(starts, heights));

        // Of the two ends, only the one that faces the motion can be entered.
        let (e, f) = (b[0] - b[2], b[1] - b[2]);
        let normal = e.cross(f);
        let is_top = normal.dot(height) * normal.dot(course.motion) < 0.0;
        let corners = Quads::gather(simd, [p, q, r, r + height * f64::from(u8::from(is_top))]);
        let patches = Patch::new(edges, Quads::gather(simd, [height, height, height, f]));
        let kinds = quad(
            simd,
            [PARALLELOGRAM, PARALLELOGRAM, PARALLELOGRAM, TRIANGLE],
        );
        rim.lesser(beam.face(corners, &patches, kinds)).least()
    }
}
