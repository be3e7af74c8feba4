//! The questions that a move asks, behind `dyn`, so that the algorithm is compiled only once.

use glam::DVec3;

use crate::math::{Vector, to_f32, to_f64};
use crate::options::SweepOptions;
use crate::primitives::{Convex, Ray};
use crate::set::ShapeSet;

/// A place on a member of the set.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub point: DVec3,
    pub normal: DVec3,
    pub index: usize,
}

impl Surface {
    #[inline]
    fn new<V: Vector>(point: V, normal: V, index: usize) -> Self {
        Self {
            point: to_f64(point),
            normal: to_f64(normal),
            index,
        }
    }
}

/// The first thing that a sweep or a ray meets.
#[derive(Clone, Copy)]
pub(super) struct CastHit {
    pub surface: Surface,
    pub t: f64,
    pub started_inside: bool,
}

/// The moving shape and the set. An `offset` is from where the shape started.
pub(super) trait World {
    fn sweep(&self, offset: DVec3, motion: DVec3, options: SweepOptions) -> Option<CastHit>;

    /// Visits each member within `margin`, with its gap: negative in an overlap.
    fn for_each_contact(&self, offset: DVec3, margin: f64, visit: &mut dyn FnMut(Surface, f64));

    fn segment_cast(&self, from: DVec3, way: DVec3) -> Option<CastHit>;

    /// Whether the segment enters a member that it did not start in.
    fn segment_enters(&self, from: DVec3, way: DVec3) -> bool;
}

pub(super) struct ShapeInSet<'a, A, S: ?Sized> {
    pub shape: &'a A,
    pub set: &'a S,
}

impl<A: Convex, S: ShapeSet<Vector = A::Vector> + ?Sized> World for ShapeInSet<'_, A, S> {
    fn sweep(&self, offset: DVec3, motion: DVec3, options: SweepOptions) -> Option<CastHit> {
        let shape = self.shape.translated(rounded(offset));
        let found = self.set.sweep_with(&shape, rounded(motion), options)?;
        Some(CastHit {
            surface: Surface::new(found.hit.point, found.hit.normal, found.index),
            t: found.hit.t.into(),
            started_inside: found.hit.started_overlapping,
        })
    }

    fn for_each_contact(&self, offset: DVec3, margin: f64, visit: &mut dyn FnMut(Surface, f64)) {
        let shape = self.shape.translated(rounded(offset));
        self.set
            .for_each_contact_within(&shape, margin as f32, |found| {
                let surface = Surface::new(found.hit.point_b, found.hit.normal, found.index);
                visit(surface, (-found.hit.depth).into());
            });
    }

    fn segment_cast(&self, from: DVec3, way: DVec3) -> Option<CastHit> {
        let found = self.set.ray_cast(&ray(from, way), 1.0)?;
        Some(CastHit {
            surface: Surface::new(found.hit.point, found.hit.normal, found.index),
            t: found.hit.t.into(),
            started_inside: found.hit.started_inside,
        })
    }

    fn segment_enters(&self, from: DVec3, way: DVec3) -> bool {
        let mut enters = false;
        self.set.for_each_ray_hit(&ray(from, way), 1.0, |found| {
            enters |= !found.hit.started_inside;
        });
        enters
    }
}

/// A literal, because `Ray::new` asserts, and an overflow here must only miss.
#[inline]
fn ray<V: Vector>(from: DVec3, way: DVec3) -> Ray<V> {
    Ray {
        origin: rounded(from),
        direction: rounded(way),
    }
}

/// Adding zero clears the sign of a zero, which `min` and `max` leave to the CPU.
#[inline]
pub(super) fn rounded<V: Vector>(vector: DVec3) -> V {
    to_f32(vector + 0.0)
}
