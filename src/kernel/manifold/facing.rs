//! The feature that each kind of shape shows along the normal.
//!
//! No threshold lies at an angle that people build, so that rounding does not flip the choice.

use core::f64::consts::FRAC_1_SQRT_2;

use fearless_simd::Simd;
use glam::{DAffine2, DMat3, DVec2, DVec3};

use super::box_face::BoxFace;
use super::edge::Rounding;
use super::feature::{Feature, Kind, plane_through};
use super::frame::{Frame, SKEW};
use super::outline::{MAX_CORNERS, outline};
use crate::kernel::operand::{CoreKind, Operand};
use crate::math::{axes_of, index_of_greatest, max, sqrt, to_f64};
use crate::primitives::{AxialSolid, FaceKind, PolyhedronData};
use crate::simd::outlined;

/// A face that is turned farther from the normal than this cosine shows only an edge.
pub(super) const LEAST_COSINE: f64 = 0.23;

/// An edge that is steeper than this shows only an end.
const GREATEST_SLOPE: f64 = 60.0;

/// A cylinder shows its cap if the normal is nearer to its axis than this cosine.
const CAP_COSINE: f64 = 0.72;

/// The cosines of the angles at which a rim is sampled.
const RIM: [f64; 16] = {
    let (a, b, c) = (
        0.923_879_532_511_286_7,
        FRAC_1_SQRT_2,
        0.382_683_432_365_089_8,
    );
    [
        1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a,
    ]
};

type Corner = (DVec3, usize);

/// One shape's view of the patch.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub frame: &'a Frame,
    /// 1 if the shape lies below, and −1 if above.
    pub side: f64,
    /// A polyhedron's support corner towards the other shape.
    top: usize,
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

    /// `None` if the feature has too many corners.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn feature<'a, S: Simd, const ROWS: usize>(
        self,
        simd: S,
        shape: &Operand<'a>,
        other: &Operand<'_>,
    ) -> Option<Feature<'a, ROWS>> {
        let corner = |place: usize| (self.frame.point(to_f64(shape.points[place])), place);
        Some(match shape.kind {
            CoreKind::Point => self.point(corner(0)),
            CoreKind::Segment => {
                let rounding = Rounding {
                    radii: [shape.radius(); 2],
                    is_core: shape.radius() > 0.0,
                    skew: 0.0,
                };
                self.edge(corner(0), corner(1), rounding)
            }
            CoreKind::Triangle => self.triangle([corner(0), corner(1), corner(2)]),
            CoreKind::Box(_) => self.cuboid(&BoxFace::new(shape, self.frame.normal(), self.side)),
            CoreKind::Cylinder(solid) => self.cylinder(solid)?,
            CoreKind::Cone(solid) => self.cone(solid)?,
            CoreKind::Polyhedron(polyhedron) => match self.small_face(polyhedron) {
                Some(face) => face,
                None => self.polyhedron(simd, polyhedron, other)?,
            },
            CoreKind::Plane { .. } => {
                let (normal, distance) = shape.plane();
                let mut plane = Feature::new(Kind::Polygon, self.side, 0, |_| (DVec3::ZERO, 0));
                plane.set_plane(
                    self.frame.point(normal * distance),
                    self.frame.vector(normal),
                );
                plane
            }
        })
    }

    #[inline(always)]
    fn point<'a, const ROWS: usize>(self, corner: Corner) -> Feature<'a, ROWS> {
        Feature::new(Kind::Point, self.side, 1, |_| corner)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn edge<'a, const ROWS: usize>(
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
    fn sharp_edge<'a, const ROWS: usize>(self, one: Corner, other: Corner) -> Feature<'a, ROWS> {
        let (from, to) = if one.1 < other.1 {
            (one, other)
        } else {
            (other, one)
        };
        self.edge(from, to, Rounding::default())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn triangle<'a, const ROWS: usize>(self, corners: [Corner; 3]) -> Feature<'a, ROWS> {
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
    fn cuboid<'a, const ROWS: usize>(self, face: &BoxFace) -> Feature<'a, ROWS> {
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

    /// The axis and the centre, and the unit way from the axis towards the other shape.
    #[inline]
    fn axial(self, solid: &AxialSolid) -> (DVec3, DVec3, DVec3) {
        let radial = solid.radial(self.frame.normal() * self.side);
        (
            self.frame.vector(solid.axis),
            self.frame.point(to_f64(solid.center)),
            self.frame.vector(radial.normalize_or_zero()),
        )
    }

    #[inline(never)]
    fn cylinder<'a, const ROWS: usize>(self, solid: &AxialSolid) -> Option<Feature<'a, ROWS>> {
        let ((axis, center, outwards), (half_height, radius)) =
            (self.axial(solid), solid.dimensions());
        if axis.z.abs() > CAP_COSINE {
            let end = half_height.copysign(axis.z * self.side);
            return self.disc(solid, center + axis * end);
        }
        let (middle, half) = (center + outwards * radius, axis * half_height);
        let rounding = Rounding {
            radii: [radius; 2],
            is_core: false,
            skew: axis.z.abs(),
        };
        Some(self.edge((middle - half, 0), (middle + half, 1), rounding))
    }

    #[inline(never)]
    fn cone<'a, const ROWS: usize>(self, solid: &AxialSolid) -> Option<Feature<'a, ROWS>> {
        let ((axis, center, outwards), (half_height, radius)) =
            (self.axial(solid), solid.dimensions());
        let (base, apex) = (center - axis * half_height, center + axis * half_height);
        // The cosines between the way to the other shape, and the normals of the base and the side.
        let of_base = -axis.z * self.side;
        let slant = sqrt(radius * radius + 4.0 * half_height * half_height);
        let of_side = (2.0 * half_height * outwards.z * self.side - radius * of_base) / slant;
        let is_flat = half_height <= self.frame.thin() && of_base.abs() > LEAST_COSINE;
        if is_flat || of_base > max(of_side + 0.002, LEAST_COSINE) {
            return self.disc(solid, base);
        } else if outwards.z.abs() < 0.001 {
            // It points straight at the other shape, so no line of its side is nearer than the rest.
            return Some(self.point((apex, 1)));
        }
        let rounding = Rounding {
            radii: [radius, 0.0],
            is_core: false,
            skew: axis.z.abs() + radius / slant,
        };
        Some(self.edge((base + outwards * radius, 0), (apex, 1), rounding))
    }

    /// The samples depend only on the axis, since the solid has no turn about it.
    fn disc<'a, const ROWS: usize>(
        self,
        solid: &AxialSolid,
        center: DVec3,
    ) -> Option<Feature<'a, ROWS>> {
        let (radius, axis) = (solid.dimensions().1, self.frame.vector(solid.axis));
        if radius <= self.frame.thin() {
            return Some(self.point((center, 1)));
        } else if 4 * ROWS < RIM.len() {
            return None;
        }
        let is_along = solid.axis.dot(SKEW).abs() > 0.999;
        let across = solid.axis.cross(if is_along { DVec3::X } else { SKEW });
        let u = self.frame.vector(across.normalize() * radius);
        let v = axis.cross(u) * 1f64.copysign(axis.z);
        let from_unit = DAffine2::from_cols(u.truncate(), v.truncate(), center.truncate());
        let sample = |place: usize| {
            let (cosine, sine) = (RIM[place], RIM[(place + 12) % RIM.len()]);
            (center + u * cosine + v * sine, place + 2)
        };
        let mut disc = Feature::new(
            Kind::Disc(from_unit.inverse()),
            self.side,
            RIM.len(),
            sample,
        );
        disc.set_plane(center, axis);
        (disc.width, disc.bearing) = (2.0 * radius, u.truncate());
        Some(disc)
    }

    /// A polyhedron's feature, if its face has up to four corners.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn small_face<'a, const ROWS: usize>(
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
    fn polyhedron<'a, S: Simd, const ROWS: usize>(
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

/// Whether a face with this normal, of any length, shows more than an edge.
#[inline(always)]
fn is_level(normal: DVec3) -> bool {
    normal.z * normal.z > LEAST_COSINE * LEAST_COSINE * normal.length_squared()
}

/// About the length.
#[inline(always)]
fn extent(vector: DVec2) -> f64 {
    vector.x.abs() + vector.y.abs()
}
