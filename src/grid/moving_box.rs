//! The box around a ray or a small shape, and the cells that it passes over.

use glam::Vec3A;

use super::lattice::Lattice;
use crate::filter::{MAX_MAGNITUDE, MovingShape, Probe, SlabFilter, margin};
use crate::math::{Xyz, min, to_f32};
use crate::primitives::{Aabb, ShapeRef};

/// A shape that is no more than this many cells wide is small in any grid.
const FEW_ACROSS: f32 = 7.0;

/// It has the whole margin, the grid's share too. The motion adds none: a kernel's error goes by
/// where the shapes start and where they meet.
#[derive(Clone, Copy)]
pub(crate) struct MovingBox {
    pub(super) padded: Aabb<Vec3A>,
    pub(super) motion: Vec3A,
    /// Holds the grid's members.
    pub(super) bounds: Aabb<Vec3A>,
}

impl MovingBox {
    /// `None` for a probe that no such box serves: a point, a shape whose box holds more than
    /// `most_cells` that it may be far from, or what lanes cannot judge.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(
        probe: &Probe<'_>,
        lattice: &Lattice,
        bounds: &Aabb<Xyz>,
        most_cells: f32,
    ) -> Option<Self> {
        let (low, high, motion, growth): (Vec3A, Vec3A, Vec3A, f32) = match *probe {
            Probe::Point(_) => return None,
            Probe::Ray(ray, growth) => {
                let origin = ray.origin.into();
                (origin, origin, ray.direction.into(), growth)
            }
            Probe::Shape(MovingShape {
                shape,
                motion,
                growth,
            }) => {
                let (one, other): (Vec3A, Vec3A) = match shape {
                    ShapeRef::Aabb(aabb) => (aabb.min.into(), aabb.max.into()),
                    _ => {
                        let (low, high) = shape.exact_bounds();
                        (to_f32(low), to_f32(high))
                    }
                };
                let size = (other - one).abs() + 2.0 * growth;
                if !size.cmple(lattice.step * FEW_ACROSS).all() {
                    let across = (size / lattice.step + 1.0).min(lattice.counts.as_vec3a());
                    let is_still_box = matches!(shape, ShapeRef::Aabb(_)) && motion == [0.0; 3];
                    if across.element_product() > most_cells && !is_still_box {
                        return None;
                    }
                }
                (one.min(other), one.max(other), motion.into(), growth)
            }
        };
        // At a hit, the far side of the shape is a whole diameter beyond the member. A product with
        // zero keeps a motion that is not finite.
        let reach = high.max(-low) + (high - low) + (motion * 0.0 + 2.0 * growth);
        let bounds: Aabb<Vec3A> = bounds.convert();
        let own_margin = margin(reach.max_element());
        let grid_margin = margin(bounds.max.max(-bounds.min).max_element());
        // One very tall sample must not make the margin many cells wide everywhere else.
        let is_even =
            grid_margin <= FEW_ACROSS * min(lattice.step.x, lattice.step.z) + 16.0 * own_margin;
        let padding = growth + own_margin + grid_margin;
        (is_even & reach.cmple(Vec3A::splat(MAX_MAGNITUDE)).all()).then_some(Self {
            padded: Aabb {
                min: low - padding,
                max: high + padding,
            },
            motion,
            bounds,
        })
    }

    /// How far it has gone by a time that is not negative.
    #[inline(always)]
    pub fn travel(&self, time: f32) -> Vec3A {
        self.motion * time.clamp(SlabFilter::LEAST_TIME, f32::MAX)
    }

    /// The least and the greatest [position](Lattice::position) that it covers between two
    /// offsets. `None` if that is clear of the grid.
    #[inline(always)]
    pub fn positions(&self, lattice: &Lattice, from: Vec3A, to: Vec3A) -> Option<[Vec3A; 2]> {
        let (low, high) = (
            self.padded.min + from.min(to),
            self.padded.max + from.max(to),
        );
        (low.cmple(self.bounds.max) & high.cmpge(self.bounds.min))
            .all()
            .then_some([lattice.position(low), lattice.position(high)])
    }
}
