//! Each corner's edges and small faces, in one cache line.
//!
//! Finding the face that a hull rests on through its half-edges waits for a dozen loads in turn, from
//! memory that no other query has touched. A small hull therefore has this table too.

use alloc::vec::Vec;

use glam::DVec3;

use super::exact_hull::ExactHull;
use super::rows::MAX_SCANNED;
use crate::math::{inverse_power_of_two, min, to_f64};

/// The angle below which two faces count as one.
pub(crate) const FLAT_ANGLE: f64 = inverse_power_of_two(6);

/// The cosine of twice that.
pub(super) const FLAT_COSINE: f64 = 1.0 - 2.0 * FLAT_ANGLE * FLAT_ANGLE;

/// How far an exporter may have bent a face, as a share of the hull's radius. That covers a cube of
/// size 1 whose corners have three decimals.
const BEND: f64 = 1.0 / 384.0;

const MAX_SPOKES: usize = 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum FaceKind {
    Triangle,
    Quadrilateral,
    /// Two triangles that are all but in one plane, on either side of corners 0 and 2.
    Folded,
    /// One so narrow that its normal says nothing.
    Sliver,
    #[default]
    Larger,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SmallFace {
    pub kind: FaceKind,
    /// Counter-clockwise from outside.
    pub corners: [u8; 4],
}

/// An edge that leaves a corner, and the face between it and the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Spoke {
    pub end: u8,
    pub face: SmallFace,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Fan {
    len: u8,
    spokes: [Spoke; MAX_SPOKES],
}

impl Fan {
    /// None for a corner that has too many.
    #[inline(always)]
    pub fn spokes(&self) -> &[Spoke] {
        self.spokes.get(..self.len.into()).unwrap_or(&[])
    }
}

/// A hull with its faces' normals and its radius.
#[derive(Clone, Copy)]
pub(super) struct Shell<'a> {
    pub exact: &'a ExactHull,
    pub normals: &'a [DVec3],
    pub radius: f64,
}

impl Shell<'_> {
    /// Whether the faces at a side are one, but for an exporter's rounding.
    #[inline]
    pub fn is_flat(&self, side: usize) -> bool {
        let surface = &self.exact.surface;
        let depth_beyond = |side: usize| {
            let way = self.corner(surface.start(side)) - self.corner(surface.corner_beyond(side));
            self.normals[surface.face(side)].dot(way)
        };
        self.normals[surface.face(side)].dot(self.normals[surface.neighbor(side)]) > FLAT_COSINE
            && min(depth_beyond(side), depth_beyond(surface.twin(side))) <= BEND * self.radius
    }

    /// One for each corner; but none if their numbers would not fit.
    pub fn fans(&self, leaving_sides: &[u32]) -> Vec<Fan> {
        let surface = &self.exact.surface;
        if leaving_sides.len() > MAX_SCANNED {
            return Vec::new();
        }
        let faces: Vec<SmallFace> = (0..surface.faces.len())
            .map(|face| self.small_face(face))
            .collect();
        let fan = |&first: &u32| {
            let mut fan = Fan::default();
            for side in surface.around(first as usize).take(MAX_SPOKES + 1) {
                if let Some(spoke) = fan.spokes.get_mut(usize::from(fan.len)) {
                    (spoke.end, spoke.face) = (surface.end(side) as u8, faces[surface.face(side)]);
                }
                fan.len += 1;
            }
            fan
        };
        leaving_sides.iter().map(fan).collect()
    }

    fn small_face(&self, face: usize) -> SmallFace {
        let (surface, faces) = (&self.exact.surface, self.exact.faces());
        let flat_sides = |face: usize| faces.range(face).filter(|&side| self.is_flat(side));
        let (kind, corners) = match (faces.get(face), flat_sides(face).next()) {
            _ if self.is_sliver(face) => (FaceKind::Sliver, [0; 4]),
            (&[a, b, c], None) => (FaceKind::Triangle, [a, b, c, a]),
            (&[a, b, c, d], None) => (FaceKind::Quadrilateral, [a, b, c, d]),
            (_, Some(side))
                if [face, surface.neighbor(side)].into_iter().all(|face| {
                    faces.get(face).len() == 3
                        && flat_sides(face).count() == 1
                        && !self.is_sliver(face)
                }) =>
            {
                let (side, twin) = (side.min(surface.twin(side)), side.max(surface.twin(side)));
                let ring = [
                    surface.start(side),
                    surface.corner_beyond(side),
                    surface.start(twin),
                    surface.corner_beyond(twin),
                ];
                (FaceKind::Folded, ring.map(|corner| corner as u32))
            }
            _ => (FaceKind::Larger, [0; 4]),
        };
        SmallFace {
            kind,
            corners: corners.map(|corner| corner as u8),
        }
    }

    fn is_sliver(&self, face: usize) -> bool {
        let &[a, b, c] = self.exact.faces().get(face) else {
            return false;
        };
        let [to_b, to_c] =
            [b, c].map(|corner| self.corner(corner as usize) - self.corner(a as usize));
        let width = 0.25 * BEND * self.radius;
        to_b.cross(to_c).length_squared()
            < width * width * (to_b.length_squared() + to_c.length_squared())
    }

    #[inline(always)]
    fn corner(&self, corner: usize) -> DVec3 {
        to_f64(self.exact.corners[corner])
    }
}
