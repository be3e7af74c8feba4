//! What a polyhedron shows: a face, which may be folded or bent, or an edge.

use fearless_simd::Simd;
use glam::{DMat3, DVec2};

use super::view::{LEAST_COSINE, View, extent, is_level};
use crate::kernel::manifold::feature::{Feature, Kind, plane_through};
use crate::kernel::manifold::frame::SKEW;
use crate::kernel::manifold::outline::{MAX_CORNERS, outline};
use crate::kernel::operand::Operand;
use crate::math::{axes_of, max};
use crate::primitives::{FaceKind, PolyhedronData};

impl View<'_> {
    /// A polyhedron's feature, if its face has up to four corners.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn small_face<'a, const ROWS: usize>(
        self,
        polyhedron: &PolyhedronData,
    ) -> Option<Feature<'a, ROWS>> {
        let facing = polyhedron.small_facing(self.top, self.frame.normal() * self.side)?;
        let center = self.frame.point(polyhedron.center());
        let [x, y, z] = axes_of(&polyhedron.linear);
        let linear = DMat3::from_cols(
            self.frame.vector(x),
            self.frame.vector(y),
            self.frame.vector(z),
        );
        let corner = |number: usize| (center + linear * polyhedron.small_offset(number), number);
        let [a, b, c, d] = facing.face.corners;
        let (a, b, c) = (corner(a.into()), corner(b.into()), corner(c.into()));
        if facing.face.kind == FaceKind::Triangle {
            return Some(self.triangle([a, b, c]));
        }
        let d = corner(d.into());
        let halves = [(b.0 - a.0).cross(c.0 - a.0), (c.0 - a.0).cross(d.0 - a.0)];
        let spread = a.0.max(b.0).max(c.0.max(d.0)) - a.0.min(b.0).min(c.0.min(d.0));
        let normal = halves[0] + halves[1];
        let width = 0.5 * normal.z.abs() / extent(spread.truncate());
        // A scale can bend a fold sharply, so both halves must be level.
        let is_folded = facing.face.kind == FaceKind::Folded;
        let [normal, other_normal] = if is_folded { halves } else { [normal; 2] };
        if !(is_level(normal)
            && is_level(other_normal)
            && normal.z * other_normal.z > 0.0
            && width > self.frame.thin())
        {
            return Some(self.sharp_edge(corner(facing.edge[0]), corner(facing.edge[1])));
        }
        let ring = if normal.z > 0.0 {
            [a, b, c, d]
        } else {
            [a, d, c, b]
        };
        let kind = if is_folded {
            Kind::Folded(plane_through(a.0, other_normal))
        } else {
            Kind::Polygon
        };
        let mut face = Feature::new(kind, self.side, 4, |place| ring[place]);
        face.set_plane(a.0, normal);
        face.width = width;
        Some(face)
    }

    #[inline(never)]
    pub(super) fn polyhedron<'a, S: Simd, const ROWS: usize>(
        self,
        simd: S,
        polyhedron: &'a PolyhedronData,
        other: &Operand<'_>,
    ) -> Option<Feature<'a, ROWS>> {
        let facing = polyhedron.facing(self.top, self.frame.normal() * self.side);
        let corner = |number: usize| (self.frame.point(polyhedron.corner(number)), number);
        let edge = || Some(self.sharp_edge(corner(facing.edge[0]), corner(facing.edge[1])));
        let Some(face) = facing.face else {
            return edge();
        };
        let normal = self.frame.vector(polyhedron.face_normal(face));
        if normal.z * self.side <= LEAST_COSINE {
            return edge();
        }

        let (own, is_bent) = (polyhedron.face_corners(face), polyhedron.is_bent(face));
        let is_plain = !is_bent && own.len() <= 4 * ROWS;
        if !is_plain && 4 * ROWS < MAX_CORNERS {
            return None;
        }
        let traced = (!is_plain).then(|| outline(simd, polyhedron, face, other));
        let ring = traced.as_ref().map_or(own, |traced| traced.corners());
        // The ring is counter-clockwise seen from outside the hull, before any mirror.
        let is_mirrored =
            is_plain && !polyhedron.is_rigid() && polyhedron.linear.determinant() < 0.0;
        let is_reversed = (self.side < 0.0) != is_mirrored;
        let place_of = |place: usize| {
            if is_reversed {
                ring.len() - 1 - place
            } else {
                place
            }
        };
        let kind = if is_bent {
            Kind::Bent(polyhedron, face)
        } else {
            Kind::Polygon
        };
        let mut polygon = Feature::new(kind, self.side, ring.len(), |place| {
            corner(ring[place_of(place)] as usize)
        });

        let first = polygon.corner(0);
        let (mut area, mut reach, mut last) = (0.0, 0.0, DVec2::ZERO);
        for place in 1..ring.len() {
            let next = (polygon.corner(place) - first).truncate();
            (area, reach, last) = (area + last.perp_dot(next), max(extent(next), reach), next);
        }
        polygon.width = area / reach;
        polygon.set_plane(first, normal);
        // Which edge comes first may depend on the other shape, if there are many.
        if !is_plain && ring.len() > MAX_CORNERS / 4 {
            let fixed = polyhedron.face_normal(face).cross(polyhedron.linear * SKEW);
            polygon.bearing = self.frame.vector(fixed).truncate();
        }
        if polygon.width > self.frame.thin() {
            Some(polygon)
        } else {
            edge()
        }
    }
}
