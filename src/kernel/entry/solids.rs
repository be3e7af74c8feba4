//! Entries for boxes, and for two triangles.
//!
//! Moving the difference's faces out by the radius gives a solid that differs from the inflated
//! one only at its edges. Either the line enters both at once, or it enters by an edge's capsule.

use fearless_simd::Simd;
use glam::DVec3;

use super::beam::MISS;
use super::{Course, Entry, Trace, untraced};
use crate::kernel::axes::Axes;
use crate::kernel::cores::{Block, Core, Cuboid, Edge, Face, Movable, Point};
use crate::kernel::nearest::{Nearest, nearest_at};
use crate::kernel::slabs::{Fold, Inflated, Passage};
use crate::kernel::tolerance::NEAR;
use crate::math::{Across, Quads, Real, outlined, quad};

#[inline(always)]
fn entry<S: Simd, A: Movable + Axes<B> + Nearest<B>, B: Core>(
    simd: S,
    a: &A,
    b: &B,
    course: &Course,
) -> f64 {
    let mut faces = Inflated {
        fold: Passage::new(simd, course.motion, course.window),
        radius: course.radius,
    };
    a.fold_axes(simd, b, course.slack(), &mut faces);
    if faces.is_settled() {
        return MISS;
    }
    let (t, near) = (faces.fold.times().low, NEAR * course.size);
    let there = nearest_at(simd, a, b, course.motion * t, faces.fold.axis(), near);
    // A line that is already leaving has only come near an edge.
    let (reach, is_closing) = (
        course.radius + near,
        there.offset().dot(course.motion) <= 0.0,
    );
    if is_closing & (there.distance_squared() <= reach * reach) {
        t
    } else {
        edge_entry(simd, a, b, course)
    }
}

/// Every edge of the difference is an edge of one core less a corner of the other. B has the most
/// of both, so its features fill the lanes.
#[inline(always)]
fn edge_entry<S: Simd, A: Core, B: Core>(simd: S, a: &A, b: &B, course: &Course) -> f64 {
    outlined!(simd, {
        let (beam, corners_a, corners_b) = (course.beam(), a.corners(), b.corners());
        let (corners_a, corners_b) = (corners_a.as_ref(), corners_b.as_ref());
        let mut entries = quad(simd, [MISS; 4]);
        for edges in B::EDGES.chunks(4) {
            let starts = Quads::gather(simd, four(edges, |[from, _]| corners_b[from]));
            let edges = Quads::gather(simd, four(edges, |[_, to]| corners_b[to])) - starts;
            for &corner in corners_a {
                entries = entries.lesser(beam.capsule(starts - starts.filled(corner), edges));
            }
        }
        for corners in corners_b.chunks(4) {
            let corners = Quads::gather(simd, four(corners, |corner| corner));
            for &[from, to] in A::EDGES {
                let (start, edge) = (corners_a[from], corners_a[from] - corners_a[to]);
                entries = entries
                    .lesser(beam.capsule(corners - corners.filled(start), corners.filled(edge)));
            }
        }
        entries.least()
    })
}

/// A point for each of up to four items, repeating the last.
#[inline(always)]
fn four<T: Copy>(items: &[T], point: impl Fn(T) -> DVec3) -> [DVec3; 4] {
    let at = |index: usize| point(items[index.min(items.len() - 1)]);
    [at(0), at(1), at(2), at(3)]
}

macro_rules! by_faces_then_edges {
    ($($a:ty, $b:ty;)*) => {$(
        impl Entry<$b> for $a {
            #[inline(always)]
            fn entry<S: Simd>(&self, simd: S, b: &$b, course: &Course) -> (f64, impl Trace) {
                untraced(entry(simd, self, b, course))
            }
        }
    )*};
}

by_faces_then_edges! {
    Edge, Block;
    Face, Face;
    Face, Block;
    Cuboid, Block;
}

/// The same steps, but where the line enters the outer box tells which edges it can meet.
impl Entry<Block> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Block, course: &Course) -> (f64, impl Trace) {
        let mut faces = Passage::new(simd, course.motion, course.window);
        self.fold_axes(simd, &b.grown(course.radius), course.slack(), &mut faces);
        if faces.is_settled() {
            return untraced(MISS);
        }
        let times = faces.times();
        let point = self[0] + course.motion * times.low;
        let beyond = point.abs().cmpgt(b.half);
        if beyond.bitmask().count_ones() < 2 {
            return untraced(times.low);
        }
        // Beside an edge, the line can only go on to the corner that it is heading for.
        let heading = point - b.clamp(point) + course.motion * DVec3::from(!beyond);
        let corner = b.half.copysign(heading);
        let [x, y, z] = DVec3::AXES.map(|axis| axis * corner * -2.0);
        let (starts, edges) = (
            Quads::splat(simd, corner - self[0]),
            Quads::gather(simd, [x, y, z, z]),
        );
        let t = course.beam().capsule(starts, edges).least();

        // From a corner, a line may run past the far end of an edge and meet another.
        let end = self[0] + course.motion * t.lesser(times.high);
        let strays = beyond.all() & (end * DVec3::ONE.copysign(heading)).cmplt(-b.half).any();
        untraced(if strays {
            edge_entry(simd, self, b, course)
        } else {
            t
        })
    }
}
