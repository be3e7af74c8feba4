//! Nearest points on a triangle: its face if that is in reach, or else the best of its edges.
//!
//! Trying all three edges is what makes obtuse, thin and collapsed triangles work.

use glam::DVec3;

use super::Witness;
use super::segments::{edge_edge, point_on_edge};
use crate::kernel::cores::{Edge, Face};
use crate::kernel::slabs::Best;
use crate::kernel::tolerance::SLIVER;
use crate::math::{clamp_unit, min};

/// The points `s·e + t·f` of a plane through the origin.
pub(crate) struct Patch {
    e: DVec3,
    f: DVec3,
    pub normal: DVec3,
    pub area_squared: f64,
}

impl Patch {
    #[inline(always)]
    pub fn new(e: DVec3, f: DVec3) -> Self {
        let normal = e.cross(f);
        Self {
            e,
            f,
            normal,
            area_squared: normal.length_squared(),
        }
    }

    /// `s` and `t` of a point's projection, times `area_squared`.
    #[inline(always)]
    pub fn coordinates(&self, point: DVec3) -> (f64, f64) {
        let turned = self.normal.cross(point);
        (turned.dot(self.f), -turned.dot(self.e))
    }

    #[inline(always)]
    fn has_width(&self) -> bool {
        self.area_squared > SLIVER * self.e.length_squared() * self.f.length_squared()
    }

    #[inline(always)]
    pub fn triangle_covers(&self, point: DVec3) -> bool {
        let (s, t) = self.coordinates(point);
        self.has_width() & (min(s, t) >= 0.0) & (s + t <= self.area_squared)
    }

    #[inline(always)]
    pub fn parallelogram_covers(&self, point: DVec3) -> bool {
        let (s, t) = self.coordinates(point);
        self.has_width() & (min(s, t) >= 0.0) & (s <= self.area_squared) & (t <= self.area_squared)
    }

    #[inline(always)]
    pub fn drop_from(&self, point: DVec3) -> DVec3 {
        self.normal * (self.normal.dot(point) / self.area_squared)
    }
}

#[inline(always)]
pub(crate) fn point_on_face(point: DVec3, &[a, b, c]: &Face) -> DVec3 {
    let first = point_on_edge(point, &[a, b]);
    let mut best = Best::new(-first.distance_squared(point), first);
    for edge in [[b, c], [a, c]] {
        let candidate = point_on_edge(point, &edge);
        best.offer(-candidate.distance_squared(point), candidate);
    }
    let patch = Patch::new(b - a, c - a);
    best.replace_if(
        patch.triangle_covers(point - a),
        point - patch.drop_from(point - a),
    );
    best.item()
}

#[inline(always)]
pub(crate) fn edge_face(edge: &Edge, &[a, b, c]: &Face) -> Witness {
    // Inside the face, only the point of the segment that is nearest the plane can be nearest.
    let patch = Patch::new(b - a, c - a);
    let (start_height, end_height) = (patch.normal.dot(edge[0] - a), patch.normal.dot(edge[1] - a));
    let lowest =
        edge[0] + (edge[1] - edge[0]) * clamp_unit(start_height / (start_height - end_height));
    if patch.triangle_covers(lowest - a) {
        return Witness {
            a: lowest,
            b: lowest - patch.drop_from(lowest - a),
        };
    }
    Witness::closest([
        edge_edge(edge, &[a, b]),
        edge_edge(edge, &[b, c]),
        edge_edge(edge, &[a, c]),
    ])
}

/// The corners' weights at the point of the triangle nearest to `point`.
pub(crate) fn weights(point: DVec3, face: &Face) -> DVec3 {
    let patch = Patch::new(face[1] - face[0], face[2] - face[0]);
    if patch.triangle_covers(point - face[0]) {
        let (s, t) = patch.coordinates(point - face[0]);
        return DVec3::new(patch.area_squared - (s + t), s, t) / patch.area_squared;
    }
    let mut best = Best::new(f64::NEG_INFINITY, DVec3::X);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let (along, offset) = (face[to] - face[from], point - face[from]);
        let t = clamp_unit(offset.dot(along) / along.length_squared());
        let weights = DVec3::AXES[from] * (1.0 - t) + DVec3::AXES[to] * t;
        best.offer(-offset.distance_squared(along * t), weights);
    }
    best.item()
}
