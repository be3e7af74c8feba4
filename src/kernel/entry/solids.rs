//! Entries for boxes, and for two triangles.
//!
//! Moving the difference's faces out by the radius gives a solid that differs from the inflated
//! one only at its edges. Either the line enters both at once, or it enters by an edge's capsule.

use glam::DVec3;

use super::view::{MISS, View};
use super::{Course, Entry};
use crate::kernel::axes::Axes;
use crate::kernel::cores::{Block, Core, Cuboid, Edge, Face, Movable, Point};
use crate::kernel::nearest::Nearest;
use crate::kernel::slabs::{Inflated, Passage};
use crate::kernel::tolerance::NEAR;
use crate::math::min;

#[inline(always)]
fn entry<A: Movable + Axes<B> + Nearest<B>, B: Core>(a: &A, b: &B, course: &Course) -> f64 {
    let mut faces = Inflated {
        fold: Passage::new(course.motion, course.window),
        radius: course.radius,
    };
    a.fold_axes(b, course.slack(), &mut faces);
    if faces.fold.is_empty() {
        return MISS;
    }
    let (t, near) = (faces.fold.enter(), NEAR * course.size);
    let there = a
        .shifted(course.motion * t)
        .nearest(b, faces.fold.normal(), near);
    let reach = course.radius + near;
    if there.distance_squared() <= reach * reach {
        t
    } else {
        edge_entry(a, b, course)
    }
}

/// Every edge of the difference is a corner of one core less an edge of the other.
#[inline(never)]
fn edge_entry<A: Core, B: Core>(a: &A, b: &B, course: &Course) -> f64 {
    let view = course.view();
    let (mut corners_a, mut corners_b) = (a.corners(), b.corners());
    // Negating A turns the difference into a sum, in which both cores play the same part.
    corners_a
        .as_mut()
        .iter_mut()
        .for_each(|corner| *corner = -view.see(*corner));
    corners_b
        .as_mut()
        .iter_mut()
        .for_each(|corner| *corner = view.see(*corner));
    let (corners_a, corners_b) = (corners_a.as_ref(), corners_b.as_ref());
    view.time(min(
        shifted_edges_entry(&view, corners_a, A::EDGES, corners_b),
        shifted_edges_entry(&view, corners_b, B::EDGES, corners_a),
    ))
}

fn shifted_edges_entry(
    view: &View,
    corners: &[DVec3],
    edges: &[[usize; 2]],
    shifts: &[DVec3],
) -> f64 {
    let mut entry = MISS;
    for &[from, to] in edges {
        let edge = corners[to] - corners[from];
        for &shift in shifts {
            let start = corners[from] + shift;
            if view.cylinder_overlap(start, edge).0 >= 0.0 {
                entry = min(view.capsule(start, edge), entry);
            }
        }
    }
    entry
}

macro_rules! by_faces_then_edges {
    ($($a:ty, $b:ty;)*) => {$(
        impl Entry<$b> for $a {
            #[inline(always)]
            fn entry(&self, b: &$b, course: &Course) -> f64 {
                entry(self, b, course)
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
    fn entry(&self, b: &Block, course: &Course) -> f64 {
        let mut faces = Passage::new(course.motion, course.window);
        self.fold_axes(&b.grown(course.radius), course.slack(), &mut faces);
        if faces.is_empty() {
            return MISS;
        }
        let point = self[0] + course.motion * faces.enter();
        let beyond = point.abs().cmpgt(b.half);
        match beyond.bitmask().count_ones() {
            0 | 1 => faces.enter(),
            2 => {
                // Beside an edge, the line can only go on to the corner that it is heading for.
                let corner = b.half.copysign(DVec3::select(beyond, point, course.motion));
                let view = course.view();
                let start = view.see(corner - self[0]);
                let edge = |axis: DVec3| (start, view.see(axis * corner * -2.0));
                view.time(view.capsules([edge(DVec3::X), edge(DVec3::Y), edge(DVec3::Z)]))
            }
            _ => edge_entry(self, b, course),
        }
    }
}
