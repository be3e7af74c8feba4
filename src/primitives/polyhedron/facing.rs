//! The edge and the face of a polyhedron that look in a direction. Corners and faces are numbered as
//! in the exact hull.

use core::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::DVec3;

use super::data::PolyhedronData;
use super::fans::{FLAT_COSINE, FaceKind, Shell, SmallFace};
use super::rows::MAX_SCANNED;
use crate::math::{inverse_power_of_two, l1_norm, to_f64};
use crate::simd::{prefetch_line, prefetch_value};

/// Added to a direction, it decides symmetric cases the same way however they are rounded.
const TIE_BREAKER: DVec3 = DVec3::new(2.3e-5, 3.7e-5, 4.3e-5);

/// Of more fans, too few of the lines would be read.
const MAX_PREFETCHED_FANS: usize = 20;

pub(crate) struct Facing<Face> {
    /// The support corner, and the other end of its most level edge.
    pub edge: [usize; 2],
    pub face: Face,
}

/// The one with the higher score, or else the first.
#[inline(always)]
fn higher(best: (f64, usize), next: (f64, usize)) -> (f64, usize) {
    select_unpredictable(next.0 > best.0, next, best)
}

/// Orders vectors by their cosine with a direction, without a root.
#[inline(always)]
fn alignment(vector: DVec3, direction: DVec3) -> f64 {
    let along = vector.dot(direction);
    along * along.abs() / vector.length_squared()
}

impl PolyhedronData {
    #[inline(always)]
    pub(crate) fn corner(&self, corner: usize) -> DVec3 {
        self.pose().transform_point(self.local_corner(corner))
    }

    /// Counter-clockwise seen from outside, unless the polyhedron is mirrored.
    #[inline(always)]
    pub(crate) fn face_corners(&self, face: usize) -> &[u32] {
        self.hull.exact.faces().get(face)
    }

    /// Unit, and outwards.
    #[inline(always)]
    pub(crate) fn face_normal(&self, face: usize) -> DVec3 {
        let normal = self.hull.normals[face];
        if self.is_rigid() {
            self.linear * normal
        } else {
            (self.inverse_transpose() * normal).normalize()
        }
    }

    /// Starts to load what a manifold will read, for which it would otherwise wait line by line.
    #[inline(always)]
    pub(crate) fn prefetch_for_manifold(&self) {
        prefetch_value(&*self.hull);
        if self.hull.fans.len() <= MAX_PREFETCHED_FANS {
            self.hull.fans.iter().for_each(prefetch_line);
        }
    }

    /// The corner that is farthest along a direction of any length.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn support_corner<S: Simd>(&self, simd: S, direction: DVec3) -> usize {
        let (hull, local) = (&self.hull, self.linear.transpose_mul_vec3(direction));
        let (place, corners) = (hull.support.place(simd, local), &hull.exact.corners);
        if corners.len() > MAX_SCANNED {
            return hull.curve.position(corners, hull.support.corner_at(place));
        }
        let corner = place.min(corners.len() - 1);
        if let Some(fan) = hull.fans.get(corner) {
            prefetch_line(fan);
        }
        corner
    }

    /// What a shape that lies in `direction` rests on, given the support corner that way. A segment
    /// or a point has no face.
    ///
    /// The face is the better of the two at the most level edge, so that it holds the edge that two
    /// crossed shapes meet on. A face that all but looks that way wins even so.
    #[inline(never)]
    pub(crate) fn facing(&self, top: usize, direction: DVec3) -> Facing<Option<usize>> {
        let (hull, local) = (&self.hull, self.local_direction(direction));
        let Some(&first) = hull.leaving_sides.get(top) else {
            return Facing {
                edge: [top, hull.exact.corners.len() - 1 - top],
                face: None,
            };
        };
        let (surface, origin) = (&hull.exact.surface, self.local_corner(top));
        let scored = |face: usize| (hull.normals[face].dot(local), face);
        let mut level = (f64::NEG_INFINITY, first as usize);
        let mut aligned = scored(surface.face(level.1));
        for side in surface.around(first as usize) {
            let edge = self.local_corner(surface.end(side)) - origin;
            level = higher(level, (alignment(edge, local), side));
            aligned = higher(aligned, scored(surface.face(side)));
        }
        let at_edge = higher(
            scored(surface.face(level.1)),
            scored(surface.neighbor(level.1)),
        );
        let is_flush = aligned.0 * aligned.0.abs() > FLAT_COSINE * local.length_squared();
        Facing {
            edge: [top, surface.end(level.1)],
            face: Some(if is_flush { aligned.1 } else { at_edge.1 }),
        }
    }

    /// The same from the corner's fan, if it has one and the face is small.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn small_facing(&self, top: usize, direction: DVec3) -> Option<Facing<SmallFace>> {
        let (spokes, support) = (self.hull.fans.get(top)?.spokes(), &self.hull.support);
        let last = spokes.len().checked_sub(1)?;
        let (local, origin) = (self.local_direction(direction), support.offset_at(top));
        let edge = |spoke: usize| support.offset_at(spokes[spoke].end.into()) - origin;
        let mut level = (f64::NEG_INFINITY, 0);
        for spoke in 0..spokes.len() {
            level = higher(level, (alignment(edge(spoke), local), spoke));
        }
        let own = level.1;
        let before = select_unpredictable(own == 0, last, own.wrapping_sub(1));
        let after = select_unpredictable(own == last, 0, own + 1);
        let (_, better) = higher(
            (alignment(edge(own).cross(edge(before)), local), own),
            (alignment(edge(after).cross(edge(own)), local), after),
        );
        let is_sliver = |spoke: usize| spokes[spoke].face.kind == FaceKind::Sliver;
        let face = spokes[better].face;
        // The two faces of a polygon have the same edges, which do not tell them apart.
        (last > 1 && face.kind != FaceKind::Larger && !is_sliver(own) && !is_sliver(after)).then(
            || Facing {
                edge: [top, spokes[own].end.into()],
                face,
            },
        )
    }

    /// A corner of a hull that has fans, from its centre and in its own space. It is read from memory
    /// that finding a support point has just loaded.
    #[inline(always)]
    pub(crate) fn small_offset(&self, corner: usize) -> DVec3 {
        self.hull.support.offset_at(corner)
    }

    /// Whether the face goes on in a neighbour that is all but in its plane.
    #[inline]
    pub(crate) fn is_bent(&self, face: usize) -> bool {
        let shell = Shell {
            exact: &self.hull.exact,
            normals: &self.hull.normals,
            radius: self.hull.radius,
        };
        shell
            .exact
            .faces()
            .range(face)
            .any(|side| shell.is_flat(side))
    }

    /// The parameter at which a line leaves the solid, near a face that looks its way.
    ///
    /// That is the least over the planes of all such faces. If the line passes a face beyond one of
    /// its edges, it meets the neighbour's plane sooner; so walking downhill finds the least.
    pub(crate) fn exit_near(&self, mut face: usize, origin: DVec3, direction: DVec3) -> f64 {
        let (surface, to_local) = (&self.hull.exact.surface, self.inverse_transpose());
        let origin = to_local.transpose_mul_vec3(origin - to_f64(self.translation));
        let direction = to_local.transpose_mul_vec3(direction);
        let grazing = inverse_power_of_two(14) * l1_norm(direction);
        let exit = |face: usize| {
            let normal = self.hull.normals[face];
            let to_plane = self.local_corner(self.face_corners(face)[0] as usize) - origin;
            (normal.dot(to_plane) / normal.dot(direction), face)
        };
        let mut least = exit(face).0;
        loop {
            let sides = surface.faces.range(face);
            let mut exits = (sides.map(|side| surface.neighbor(side)))
                .filter(|&face| self.hull.normals[face].dot(direction) > grazing)
                .map(exit);
            match exits.find(|&(parameter, _)| parameter < least) {
                Some(sooner) => (least, face) = sooner,
                None => return least,
            }
        }
    }

    #[inline(always)]
    fn local_direction(&self, direction: DVec3) -> DVec3 {
        let local = self.linear.transpose_mul_vec3(direction);
        local + TIE_BREAKER * l1_norm(local)
    }

    #[inline(always)]
    fn local_corner(&self, corner: usize) -> DVec3 {
        to_f64(self.hull.exact.corners[corner])
    }
}
