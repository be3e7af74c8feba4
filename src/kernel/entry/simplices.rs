//! Entries for the pairs whose difference has few enough pieces to list.

use glam::DVec3;

use super::view::{MISS, View};
use super::{Course, Entry};
use crate::kernel::cores::{Edge, Face, Point};
use crate::kernel::nearest::triangle::Patch;
use crate::kernel::slabs::Slabs;
use crate::math::min;

/// B's corners as seen from a point of A.
#[inline(always)]
fn seen<const N: usize>(view: &View, corners: &[DVec3; N], from: DVec3) -> [DVec3; N] {
    let mut corners = *corners;
    for corner in &mut corners {
        *corner = view.see(*corner - from);
    }
    corners
}

#[inline(always)]
fn bounds<const N: usize>(corners: &[DVec3; N]) -> Slabs {
    Slabs::of(corners, |corner| corner)
}

impl Entry<Point> for Point {
    #[inline(always)]
    fn entry(&self, b: &Point, course: &Course) -> f64 {
        let view = course.view();
        view.time(view.ball(view.see(b[0] - self[0])))
    }
}

impl Entry<Edge> for Point {
    #[inline(always)]
    fn entry(&self, b: &Edge, course: &Course) -> f64 {
        let view = course.view();
        let [p, q] = seen(&view, b, self[0]);
        view.time(view.capsule(p, q - p))
    }
}

impl Entry<Face> for Point {
    #[inline(always)]
    fn entry(&self, b: &Face, course: &Course) -> f64 {
        let view = course.view();
        let corners @ [p, q, r] = seen(&view, b, self[0]);
        if view.misses(bounds(&corners), course.window) {
            return MISS;
        }
        let rim = view.capsules([(p, q - p), (q, r - q), (p, r - p)]);
        view.time(min(rim, view.triangle(p, &Patch::new(q - p, r - p))))
    }
}

/// The difference of two segments is a parallelogram.
impl Entry<Edge> for Edge {
    #[inline(always)]
    fn entry(&self, b: &Edge, course: &Course) -> f64 {
        let view = course.view();
        let [p, q] = seen(&view, b, self[0]);
        let (e, f) = (q - p, view.see(self[0] - self[1]));
        if view.misses(
            bounds(&[p, q]).minus(bounds(&[DVec3::ZERO, -f])),
            course.window,
        ) {
            return MISS;
        }
        let rim = view.capsules([(p, e), (p + f, e), (p, f), (q, f)]);
        view.time(min(rim, view.parallelogram(p, &Patch::new(e, f))))
    }
}

/// The difference of a triangle and a segment is a prism.
impl Entry<Face> for Edge {
    #[inline(always)]
    fn entry(&self, b: &Face, course: &Course) -> f64 {
        let view = course.view();
        let corners @ [p, q, r] = seen(&view, b, self[0]);
        let f = view.see(self[0] - self[1]);
        if view.misses(
            bounds(&corners).minus(bounds(&[DVec3::ZERO, -f])),
            course.window,
        ) {
            return MISS;
        }
        let (pq, qr, pr) = (q - p, r - q, r - p);
        let base = Patch::new(pq, pr);
        let mut entry = min(view.triangle(p, &base), view.triangle(p + f, &base));
        for (corner, edge) in [(p, pq), (q, qr), (p, pr)] {
            entry = min(entry, view.parallelogram(corner, &Patch::new(edge, f)));
        }
        #[rustfmt::skip]
        let rim = view.capsules([
            (p, pq), (p + f, pq), (q, qr), (q + f, qr), (p, pr), (p + f, pr), (p, f), (q, f), (r, f),
        ]);
        view.time(min(entry, rim))
    }
}
