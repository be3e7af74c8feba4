//! One shape's view of the patch, and what a point, an edge, a triangle or a box shows in it.

use fearless_simd::Simd;
use glam::{DVec2, DVec3};

use crate::kernel::manifold::box_face::BoxFace;
use crate::kernel::manifold::edge::Rounding;
use crate::kernel::manifold::feature::{Feature, Kind};
use crate::kernel::manifold::frame::Frame;
use crate::kernel::operand::{CoreKind, Operand};
use crate::math::index_of_greatest;
use crate::simd::outlined;

/// A face that is turned farther from the normal than this cosine shows only an edge.
pub(in crate::kernel::manifold) const LEAST_COSINE: f64 = 0.23;

/// An edge that is steeper than this shows only an end.
const GREATEST_SLOPE: f64 = 60.0;

type Corner = (DVec3, usize);

/// One shape's view of the patch.
#[derive(Clone, Copy)]
pub(in crate::kernel::manifold) struct View<'a> {
    pub frame: &'a Frame,
    /// 1 if the shape lies below, and −1 if above.
    pub side: f64,
    /// A polyhedron's support corner towards the other shape.
    pub(super) top: usize,
}

impl<'f> View<'f> {
    /// Making both views before either feature lets two polyhedra wait for memory together.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new<S: Simd>(simd: S, shape: &Operand<'_>, frame: &'f Frame, side: f64) -> Self {
        let top = match shape.kind {
            CoreKind::Polyhedron(polyhedron) => {
                outlined!(simd, polyhedron.support_corner(simd, frame.normal() * side))
            }
            _ => 0,
        };
        Self { frame, side, top }
    }

    #[inline(always)]
    pub(super) fn point<'a, const ROWS: usize>(self, corner: Corner) -> Feature<'a, ROWS> {
        Feature::new(Kind::Point, self.side, 1, |_| corner)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn edge<'a, const ROWS: usize>(
        self,
        from: Corner,
        to: Corner,
        rounding: Rounding,
    ) -> Feature<'a, ROWS> {
        let way = to.0 - from.0;
        let width = extent(way.truncate());
        if width <= way.z.abs() / GREATEST_SLOPE + self.frame.thin() {
            let leads = way.z * self.side > self.frame.weld();
            return self.point(if leads { to } else { from });
        }
        Feature {
            width,
            ..Feature::new(Kind::Edge(rounding), self.side, 2, |end| [from, to][end])
        }
    }

    /// A sharp edge, which runs the same way whichever end was found first.
    #[inline(never)]
    pub(super) fn sharp_edge<'a, const ROWS: usize>(
        self,
        one: Corner,
        other: Corner,
    ) -> Feature<'a, ROWS> {
        let (from, to) = if one.1 < other.1 {
            (one, other)
        } else {
            (other, one)
        };
        self.edge(from, to, Rounding::default())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn triangle<'a, const ROWS: usize>(self, corners: [Corner; 3]) -> Feature<'a, ROWS> {
        let [a, b, c] = [corners[0].0, corners[1].0, corners[2].0];
        let normal = (b - a).cross(c - a);
        let spread = a.max(b).max(c) - a.min(b).min(c);
        let width = normal.z.abs() / extent(spread.truncate());
        if !(is_level(normal) && width > self.frame.thin()) {
            return self.triangle_edge(corners, normal.length() / spread.length());
        }
        let turn = usize::from(normal.z < 0.0);
        let ring = [corners[0], corners[1 + turn], corners[2 - turn]];
        let mut face = Feature::new(Kind::Polygon, self.side, 3, |place| ring[place]);
        face.set_plane(a, normal);
        face.width = width;
        face
    }

    /// A sliver's longest edge, or else the one that leaves out the corner that trails.
    #[inline(never)]
    fn triangle_edge<'a, const ROWS: usize>(
        self,
        corners: [Corner; 3],
        width: f64,
    ) -> Feature<'a, ROWS> {
        let across = |corner: usize| (corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
        let left_out = index_of_greatest(0..3, |corner| {
            if width > 2.0 * self.frame.thin() {
                self.frame.thin() * corner as f64 - corners[corner].0.z * self.side
            } else {
                (across(corner).0.0 - across(corner).1.0).length_squared()
            }
        });
        self.sharp_edge(across(left_out).0, across(left_out).1)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn cuboid<'a, const ROWS: usize>(self, face: &BoxFace) -> Feature<'a, ROWS> {
        let (middle, [u, v, normal]) = (self.frame.point(face.middle), face.axes);
        let (u, v) = (
            self.frame.vector(u * face.half.x),
            self.frame.vector(v * face.half.y),
        );
        let ring = [
            middle - u - v,
            middle + u - v,
            middle + u + v,
            middle - u + v,
        ];
        let corner = |place: usize| (ring[place], face.numbers[place] as usize);
        if face.width() <= self.frame.thin() {
            return self.sharp_edge(
                corner(0),
                corner(if face.half.x > face.half.y { 1 } else { 3 }),
            );
        }
        let mut polygon = Feature::new(Kind::Polygon, self.side, 4, corner);
        polygon.set_plane(middle, self.frame.vector(normal));
        polygon.width = face.width();
        polygon
    }
}

/// Whether a face with this normal, of any length, shows more than an edge.
#[inline(always)]
pub(super) fn is_level(normal: DVec3) -> bool {
    normal.z * normal.z > LEAST_COSINE * LEAST_COSINE * normal.length_squared()
}

/// About the length.
#[inline(always)]
pub(super) fn extent(vector: DVec2) -> f64 {
    vector.x.abs() + vector.y.abs()
}
