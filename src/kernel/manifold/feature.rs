//! The part of a shape that faces the other, in the patch's frame.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::{DAffine2, DVec2, DVec3};

use super::edge::{Edge, Rounding};
use super::frame::Frame;
use super::names::{corner_name, edge_name};
use crate::math::min;
use crate::primitives::PolyhedronData;
use crate::simd::DVec3x4;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Point,
    /// Its outline runs there and back.
    Edge(Rounding),
    /// One without corners is a whole plane.
    Polygon,
    /// Its corners are samples of the rim. The map takes it to the unit circle.
    Disc(DAffine2),
    /// Two triangles that are all but in one plane, and the second one's.
    Folded(DVec3),
    /// Several faces of a polyhedron that are all but in one plane, and one of them.
    Bent(&'a PolyhedronData, usize),
}

/// It has up to `4 * ROWS` corners, counter-clockwise seen from above. The places that are left
/// repeat the first, so that their edges have no length.
pub(super) struct Feature<'a, const ROWS: usize> {
    pub x: [[f64; 4]; ROWS],
    pub y: [[f64; 4]; ROWS],
    pub z: [[f64; 4]; ROWS],
    /// Each corner's number within its shape.
    pub numbers: [[u32; 4]; ROWS],
    pub len: usize,
    pub kind: Kind<'a>,
    /// 1 if the shape lies below, and −1 if above.
    pub side: f64,
    /// About its least extent, or an edge's length.
    pub width: f64,
    /// Some direction that turns with the shape.
    pub bearing: DVec2,
    /// A face's height is this times (x, y, 1).
    pub plane: DVec3,
}

/// The height of the plane through `point` that is square to `normal` is this times (x, y, 1).
#[inline(always)]
pub(super) fn plane_through(point: DVec3, normal: DVec3) -> DVec3 {
    DVec3::new(-normal.x, -normal.y, normal.dot(point)) * (1.0 / normal.z)
}

impl<'a, const ROWS: usize> Feature<'a, ROWS> {
    /// Without a width or a plane. `corner` is asked only for places below `len`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(
        kind: Kind<'a>,
        side: f64,
        len: usize,
        corner: impl Fn(usize) -> (DVec3, usize),
    ) -> Self {
        let (first, number) = corner(0);
        let mut feature = Self {
            x: [[first.x; 4]; ROWS],
            y: [[first.y; 4]; ROWS],
            z: [[first.z; 4]; ROWS],
            numbers: [[number as u32; 4]; ROWS],
            len,
            kind,
            side,
            width: f64::INFINITY,
            bearing: DVec2::X,
            plane: DVec3::ZERO,
        };
        for place in 1..len {
            let ((point, number), row, lane) = (corner(place), place / 4, place % 4);
            feature.x[row][lane] = point.x;
            feature.y[row][lane] = point.y;
            feature.z[row][lane] = point.z;
            feature.numbers[row][lane] = number as u32;
        }
        feature.bearing = (feature.corner(1) - first).truncate();
        feature
    }

    #[inline(always)]
    pub fn set_plane(&mut self, point: DVec3, normal: DVec3) {
        self.plane = plane_through(point, normal);
    }

    #[inline(always)]
    pub fn is_edge(&self) -> bool {
        matches!(self.kind, Kind::Edge(_))
    }

    /// How many rows hold a corner. Saying that one row always does unrolls every loop.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        if ROWS == 1 { 1 } else { self.len.div_ceil(4) }
    }

    /// Places wrap around.
    #[inline(always)]
    pub fn corner(&self, place: usize) -> DVec3 {
        let (row, lane) = (place / 4 % ROWS, place % 4);
        DVec3::new(self.x[row][lane], self.y[row][lane], self.z[row][lane])
    }

    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S, row: usize) -> DVec3x4<S> {
        DVec3x4::new(
            self.x[row].simd_into(simd),
            self.y[row].simd_into(simd),
            self.z[row].simd_into(simd),
        )
    }

    /// The corner that follows each of a row's.
    #[inline(always)]
    pub fn next_corners<S: Simd>(&self, simd: S, row: usize) -> DVec3x4<S> {
        let at = |lane: usize| self.corner(4 * row + lane);
        DVec3x4::gather(simd, [at(1), at(2), at(3), at(4)])
    }

    /// 0 in a row's lanes that hold a corner, and minus infinity in the rest.
    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S, row: usize) -> f64x4<S> {
        const NO: f64 = f64::NEG_INFINITY;
        const LANES: [f64; 8] = [0.0, 0.0, 0.0, 0.0, NO, NO, NO, NO];
        let unused = 4 - self.len.saturating_sub(4 * row).min(4);
        f64x4::from_slice(simd, &LANES[unused..unused + 4])
    }

    /// The edge from one corner to the next.
    #[inline(always)]
    pub fn edge(&self, place: usize) -> Edge {
        let mut rounding = match self.kind {
            Kind::Edge(rounding) => rounding,
            Kind::Point | Kind::Polygon | Kind::Disc(_) | Kind::Folded(_) | Kind::Bent(..) => {
                Rounding::default()
            }
        };
        if place == 1 {
            rounding.radii.reverse();
        }
        Edge {
            from: self.corner(place),
            to: self.corner(place + 1),
            rounding,
            side: self.side,
        }
    }

    #[inline(always)]
    pub fn plane_heights<S: Simd>(&self, points: &DVec3x4<S>) -> f64x4<S> {
        points.x * self.plane.x + points.y * self.plane.y + self.plane.z
    }

    /// Whether the shape's surface strays from the corners' outline and plane.
    #[inline(always)]
    pub fn is_uneven(&self) -> bool {
        match self.kind {
            Kind::Edge(rounding) => rounding.is_core,
            Kind::Folded(_) | Kind::Bent(..) => true,
            Kind::Point | Kind::Polygon | Kind::Disc(_) => false,
        }
    }

    /// The height of the shape's surface, where that of the outline or the plane is `height`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn surface_height(&self, at: DVec2, height: f64, frame: &Frame) -> Option<f64> {
        match self.kind {
            Kind::Edge(rounding) if rounding.is_core => self.edge(0).height(at, frame),
            Kind::Folded(plane) => {
                let on = |plane: DVec3| plane.dot(at.extend(1.0)) * self.side;
                Some(min(on(plane), on(self.plane)) * self.side)
            }
            Kind::Bent(polyhedron, face) => {
                let (origin, outwards) = (frame.to_world(at, height), frame.normal() * self.side);
                Some(height + self.side * polyhedron.exit_near(face, origin, outwards))
            }
            Kind::Point | Kind::Edge(_) | Kind::Polygon | Kind::Disc(_) => Some(height),
        }
    }

    /// The name of the first corner within `distance` of a point, or 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn corner_name<S: Simd>(&self, simd: S, at: DVec2, distance: f64) -> u32 {
        let mut near = 0;
        for row in 0..self.rows() {
            let corners = self.corners(simd, row);
            let (x, y) = (corners.x - at.x, corners.y - at.y);
            near |= (x * x + y * y).simd_le(distance * distance).to_bitmask() << (4 * row);
        }
        let place = near.trailing_zeros() as usize;
        let name = corner_name(self.number(place));
        core::hint::select_unpredictable(place < self.len, name, 0)
    }

    #[inline(always)]
    pub fn edge_name(&self, place: usize) -> u32 {
        edge_name(self.number(place), self.number(place + 1))
    }

    #[inline(always)]
    fn number(&self, place: usize) -> u32 {
        self.numbers[place / 4 % ROWS][place % 4]
    }
}
