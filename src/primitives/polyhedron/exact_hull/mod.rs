//! The convex hull of a set of points, with no tolerance at all.

mod order;
mod polygon;
mod quickhull;
mod simplex;
mod surface;

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;

use super::faces::{Faces, positions};
use crate::math::{Xyz, exact, to_f64};
pub(super) use order::{Curve, sort_key, sorted};
pub(super) use polygon::{convex_ring, facing_axis};
pub(super) use quickhull::Quickhull;
pub(super) use simplex::Simplex;
pub(super) use surface::{Surface, UNGROUPED};

/// A solid's form depends on its corners alone: neither on their order, nor on the other points
/// that it was built from. So a hull that is loaded answers with the bits of the one stored.
pub(super) struct ExactHull {
    /// The extreme points, as [`sorted`] leaves them.
    pub corners: Vec<Xyz>,
    /// Strictly convex faces, no two in one plane. A polygon has two, a segment or a point none.
    pub surface: Surface,
}

impl ExactHull {
    /// `points` are finite, [`sorted`] and not empty.
    pub fn new(points: &[Xyz]) -> Self {
        Self::from_simplex(points, &Simplex::new(points))
    }

    /// The same, given the simplex of those points.
    pub fn from_simplex(points: &[Xyz], simplex: &Simplex) -> Self {
        let surface = match *simplex.corners() {
            [a, b, c, d] => Quickhull::new(points, [a, b, c, d]).finish(),
            [_, _, _] => Surface::of_polygon(&convex_ring(points, facing_axis(simplex.normal))),
            _ => {
                // Along a line, the order of x, y and z is that of the line.
                let along = || points.iter().copied();
                let ends = [
                    along().min_by_key(|&end| sort_key(end)),
                    along().max_by_key(|&end| sort_key(end)),
                ];
                let corners = sorted(&ends.map(Option::unwrap_or_default));
                return Self {
                    corners,
                    surface: Surface::none(),
                };
            }
        };
        Self::without_unused(points, surface)
    }

    fn without_unused(points: &[Xyz], mut surface: Surface) -> Self {
        const UNUSED: u32 = u32::MAX;
        let mut places = vec![UNUSED; points.len()];
        for &corner in &surface.faces.corners {
            places[corner as usize] = 0;
        }
        let mut corners = Vec::with_capacity(points.len().min(surface.faces.corners.len()));
        for (place, &point) in places.iter_mut().zip(points) {
            if *place != UNUSED {
                *place = corners.len() as u32;
                corners.push(point);
            }
        }
        for corner in &mut surface.faces.corners {
            *corner = places[*corner as usize];
        }
        corners.shrink_to_fit();
        Self { corners, surface }
    }

    pub fn faces(&self) -> &Faces {
        &self.surface.faces
    }

    /// The mean of the corners, which lies inside.
    pub fn mean(&self) -> DVec3 {
        self.corners.iter().copied().map(to_f64).sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Xyz>() * self.corners.capacity() + self.surface.heap_bytes()
    }

    /// Each face's outward unit normal.
    pub fn normals(&self) -> Vec<DVec3> {
        let mut normals = Vec::with_capacity(self.faces().len());
        for face in self.faces().iter() {
            normals.push(exact::area_normal(positions(
                [face[0], face[1], face[2]],
                &self.corners,
            )));
        }
        // In a loop of its own, the roots and divisions overlap.
        normals
            .iter_mut()
            .for_each(|normal| *normal = normal.normalize());
        normals
    }
}
