//! The part of a polyhedron that its copies share: what is stored, and what kernels read.

use alloc::vec::Vec;
use core::fmt;

use glam::DVec3;

use super::check::{check_count, check_faces, check_finite, check_indices};
use super::cloud::CloudHull;
use super::exact_hull::{Curve, ExactHull, sorted};
use super::faces::{Faces, sides};
use super::fans::{Fan, Shell};
use super::moments::moments;
use super::smallest_sphere::smallest_sphere;
use super::support::SupportMap;
use crate::math::{Xyz, bounds_of, inverse_power_of_two, max, min, times, to_f64};
use crate::primitives::ShapeError;
use crate::primitives::moments::Moments;

/// Beyond this many faces, casting a ray by support points is faster than clipping it.
const MAX_PLANES: usize = 2048;

/// The least thickness for clipping, as a share of the size. An error in a plane moves a sharp edge
/// by as much more as the hull is thin.
const LEAST_THICKNESS: f64 = inverse_power_of_two(14);

/// In its own space. The solid is the exact hull of the vertices; `faces` only describe it.
pub(crate) struct Hull {
    pub vertices: Vec<Xyz>,
    /// Flat and convex to within rounding.
    pub faces: Faces,
    /// The largest absolute coordinate.
    pub magnitude: f64,
    /// Of the smallest sphere around the vertices. The centre lies in the hull.
    pub center: DVec3,
    pub radius: f64,
    /// The mean of the corners. Unlike `center`, it is never on the surface of a solid.
    pub mean: DVec3,
    /// Of some sphere about `center` that the hull holds.
    pub inner_radius: f64,
    /// Half of the box about `center` that holds the vertices.
    pub half_extents: DVec3,
    /// In rows of four, the exact faces' unit normals' x, y and z, and their distances from
    /// `center`. It is empty where clipping a ray to them would be inexact or slow.
    pub planes: Vec<[[f64; 4]; 4]>,
    pub support: SupportMap,
    pub(super) exact: ExactHull,
    /// Those of `exact`.
    pub normals: Vec<DVec3>,
    /// For each corner of `exact`, a side that starts there.
    pub(super) leaving_sides: Vec<u32>,
    /// The same corners' fans, unless there are too many.
    pub(super) fans: Vec<Fan>,
    /// The one that those corners are sorted along.
    pub(super) curve: Curve,
}

pub(crate) struct HullEdge {
    /// From one end to the other.
    pub direction: DVec3,
    /// Vectors that lead away from the edge, into each of its two faces.
    pub inwards: [DVec3; 2],
}

impl Hull {
    /// From faces that close a solid, a polygon's two, or none for a point or a segment.
    pub fn from_faces(vertices: Vec<Xyz>, faces: Faces) -> Result<Self, ShapeError> {
        check_count(vertices.len())?;
        check_finite(&vertices)?;
        let count = faces.len();
        if vertices.is_empty() {
            if count > 0 {
                check_indices(0, faces.get(0), 0)?;
            }
            return Err(ShapeError::TooFewFaces { count });
        }
        let exact = ExactHull::new(&sorted(&vertices));
        let hull = Self::new(vertices, faces, exact.normals(), exact);
        check_faces(&hull.vertices, &hull.faces, &hull.support, hull.magnitude)?;
        match count {
            0 if hull.vertices.len() <= 2 => Ok(hull),
            2 | 4.. => Ok(hull),
            _ => Err(ShapeError::TooFewFaces { count }),
        }
    }

    /// `points` are finite and not empty, and `max_vertices` is at least 4.
    pub fn from_points(points: &[Xyz], max_vertices: usize) -> Self {
        let cloud = CloudHull::new(&sorted(points), max_vertices);
        Self::new(cloud.vertices, cloud.faces, cloud.normals, cloud.exact)
    }

    fn new(vertices: Vec<Xyz>, faces: Faces, normals: Vec<DVec3>, exact: ExactHull) -> Self {
        let (low, high) = bounds_of(exact.corners.iter().copied().map(to_f64));
        let (center, radius) = smallest_sphere(&exact.corners);
        let planes = clipping_planes(&exact, &normals, center, radius);
        let distances = planes.iter().flat_map(|&[.., distances]| distances);
        let leaving_sides = exact.surface.leaving_sides(exact.corners.len());
        let shell = Shell {
            exact: &exact,
            normals: &normals,
            radius,
        };
        Self {
            vertices,
            faces,
            magnitude: high.max(-low).max_element(),
            center,
            radius,
            mean: exact.mean(),
            half_extents: (high - center).max(center - low),
            inner_radius: distances.reduce(min).map_or(0.0, |least| max(least, 0.0)),
            planes,
            support: SupportMap::new(&exact.corners, center),
            fans: shell.fans(&leaving_sides),
            leaving_sides,
            curve: Curve::new((low, high)),
            exact,
            normals,
        }
    }

    /// `None` if a vertex is no longer finite.
    pub fn scaled(&self, factor: f32) -> Option<Self> {
        let vertices: Vec<Xyz> = self
            .vertices
            .iter()
            .map(|&vertex| times(vertex, factor))
            .collect();
        let faces = if factor < 0.0 {
            self.faces.reversed()
        } else {
            self.faces.clone()
        };
        match Self::from_faces(vertices.clone(), faces) {
            Ok(hull) => Some(hull),
            Err(ShapeError::VertexNotFinite { .. }) => None,
            Err(_) => Some(Self::from_points(&vertices, usize::MAX)),
        }
    }

    pub(in crate::primitives) fn moments(&self) -> Moments {
        // Rounding leaves a slanted polygon a little thickness.
        if self.faces.len() < 4 {
            Moments::flat(self.mean)
        } else {
            moments(&self.exact)
        }
    }

    /// Visits the ends of each edge of `faces` once. A segment or a point is its own edge.
    pub fn for_each_face_edge(&self, mut visit: impl FnMut(Xyz, Xyz)) {
        if self.faces.len() == 0 {
            visit(self.vertices[0], self.vertices[self.vertices.len() - 1]);
        }
        for (from, to) in self.faces.iter().flat_map(sides) {
            // Each edge runs once each way between its positions, whatever their indices.
            let (from, to) = (self.vertices[from], self.vertices[to]);
            if from < to {
                visit(from, to);
            }
        }
    }

    pub fn edge_count(&self) -> usize {
        self.exact.surface.side_count() / 2
    }

    /// The exact hull's edges. A segment has none.
    pub fn edges(&self) -> impl Iterator<Item = HullEdge> {
        let (surface, corners) = (&self.exact.surface, &self.exact.corners);
        let sides = (0..surface.side_count()).filter(|&side| side < surface.twin(side));
        sides.map(|side| {
            let direction =
                to_f64(corners[surface.end(side)]) - to_f64(corners[surface.start(side)]);
            let inwards = [
                self.normals[surface.face(side)].cross(direction),
                direction.cross(self.normals[surface.neighbor(side)]),
            ];
            HullEdge { direction, inwards }
        })
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Xyz>() * self.vertices.capacity()
            + self.faces.heap_bytes()
            + size_of_val(&*self.planes)
            + self.support.heap_bytes()
            + self.exact.heap_bytes()
            + size_of_val(&*self.normals)
            + size_of_val(&*self.leaving_sides)
            + size_of_val(&*self.fans)
    }
}

/// The rest follows from the vertices.
impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices && self.faces == other.faces
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hull")
            .field("vertices", &self.vertices)
            .field("faces", &self.faces)
            .finish_non_exhaustive()
    }
}

/// The last row is filled up by repeating its last plane.
fn clipping_planes(
    exact: &ExactHull,
    normals: &[DVec3],
    center: DVec3,
    radius: f64,
) -> Vec<[[f64; 4]; 4]> {
    if !(4..=MAX_PLANES).contains(&normals.len()) {
        return Vec::new();
    }
    let inside = exact.mean() - center;
    let mut rows = Vec::with_capacity(normals.len().div_ceil(4));
    for first in (0..normals.len()).step_by(4) {
        let mut row = [[0.0; 4]; 4];
        for lane in 0..4 {
            let face = (first + lane).min(normals.len() - 1);
            let (normal, corner) = (normals[face], exact.faces().get(face)[0]);
            let distance = normal.dot(to_f64(exact.corners[corner as usize]) - center);
            if distance - normal.dot(inside) < LEAST_THICKNESS * radius {
                return Vec::new();
            }
            for (values, value) in row.iter_mut().zip(normal.extend(distance).to_array()) {
                values[lane] = value;
            }
        }
        rows.push(row);
    }
    rows
}
