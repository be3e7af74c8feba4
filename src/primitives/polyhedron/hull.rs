//! Checks a polyhedron's faces, and derives its normals and edges.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use fearless_simd::Simd;
use glam::DVec3;

use super::support::VertexRows;
use crate::math::{EPSILON, Xyz, is_finite, max, normalize_or_y, to_f64};
use crate::primitives::{ShapeError, first_out_of_range};

/// The part of a polyhedron that its copies share, in its own space.
#[derive(Debug, PartialEq)]
pub(crate) struct Hull {
    pub vertices: Vec<Xyz>,
    pub faces: Vec<Vec<u32>>,
    /// One outward unit normal for each face.
    pub normals: Vec<DVec3>,
    pub edges: Vec<HullEdge>,
    /// The largest absolute coordinate.
    pub magnitude: f64,
    /// Of a sphere around the vertices. The centre lies in the hull.
    pub center: DVec3,
    pub radius: f64,
    /// Half of the box about `center` that holds the vertices.
    pub half_extents: DVec3,
    /// In rows of four, the faces' unit normals' x, y and z, and their distances from `center`. It is
    /// empty where clipping a ray to them would be inexact or slow.
    pub planes: Vec<[[f64; 4]; 4]>,
    /// The vertices, from `center`.
    rows: VertexRows,
}

#[derive(Debug, PartialEq)]
pub(crate) struct HullEdge {
    pub direction: DVec3,
    /// Unit vectors that lead away from the edge, into each of its two faces.
    pub inwards: [DVec3; 2],
}

impl Hull {
    pub fn new(vertices: Vec<Xyz>, faces: Vec<Vec<u32>>) -> Result<Self, ShapeError> {
        if let Some(vertex) = first_out_of_range(&vertices) {
            return Err(if is_finite(vertices[vertex]) {
                ShapeError::VertexTooLarge { vertex }
            } else {
                ShapeError::VertexNotFinite { vertex }
            });
        }
        let magnitude = vertices
            .iter()
            .map(|&vertex| to_f64(vertex).abs().max_element())
            .fold(0.0, max);
        let center = vertices.iter().copied().map(to_f64).sum::<DVec3>() / vertices.len() as f64;
        let offsets: Vec<DVec3> = vertices
            .iter()
            .map(|&vertex| to_f64(vertex) - center)
            .collect();
        let mut hull = Self {
            center,
            radius: offsets.iter().map(|offset| offset.length()).fold(0.0, max),
            half_extents: offsets
                .iter()
                .map(|offset| offset.abs())
                .fold(DVec3::ZERO, DVec3::max),
            planes: Vec::new(),
            rows: VertexRows::new(&offsets),
            vertices,
            faces,
            normals: Vec::new(),
            edges: Vec::new(),
            magnitude,
        };
        hull.normals = (0..hull.faces.len())
            .map(|face| hull.checked_normal(face))
            .collect::<Result<_, _>>()?;
        hull.edges = hull.paired_edges()?;
        if hull.faces.len() < 4 {
            return Err(ShapeError::TooFewFaces {
                count: hull.faces.len(),
            });
        }
        Ok(hull)
    }

    /// The farthest vertex along a direction of any length, from `center`.
    #[inline(always)]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        self.rows.support(simd, direction)
    }

    /// The vertex indices at the two ends of each side of a face.
    fn sides(&self, face: usize) -> impl Iterator<Item = (usize, usize)> {
        let corners = self.faces[face].iter().map(|&index| index as usize);
        corners.clone().zip(corners.cycle().skip(1))
    }

    fn checked_normal(&self, face: usize) -> Result<DVec3, ShapeError> {
        let vertex_count = self.vertices.len();
        if let Some(&index) = self.faces[face]
            .iter()
            .find(|&&index| index as usize >= vertex_count)
        {
            return Err(ShapeError::IndexOutOfRange {
                face,
                index,
                vertex_count,
            });
        }
        let (first, _) = self
            .sides(face)
            .next()
            .ok_or(ShapeError::DegenerateFace { face })?;
        let offset = |vertex: usize| to_f64(self.vertices[vertex]) - to_f64(self.vertices[first]);
        let (mut area_normal, mut perimeter) = (DVec3::ZERO, 0.0);
        for (from, to) in self.sides(face) {
            area_normal += offset(from).cross(offset(to));
            perimeter += (offset(to) - offset(from)).length();
        }
        if area_normal == DVec3::ZERO {
            return Err(ShapeError::DegenerateFace { face });
        }
        let normal = normalize_or_y(area_normal);
        // Rounded corners tilt a face, the more the narrower it is.
        let tilt = perimeter / area_normal.length();
        let height_in_tolerances = |vertex: usize| {
            let tolerance = 8.0 * EPSILON * self.magnitude * (1.0 + tilt * offset(vertex).length());
            offset(vertex).dot(normal) / tolerance
        };
        if let Some((vertex, _)) = self
            .sides(face)
            .find(|side| height_in_tolerances(side.0).abs() > 1.0)
        {
            return Err(ShapeError::NotPlanar { face, vertex });
        }
        match (0..self.vertices.len()).find(|&vertex| height_in_tolerances(vertex) > 1.0) {
            Some(vertex) => Err(ShapeError::NotConvex { face, vertex }),
            None => Ok(normal),
        }
    }

    /// Pairs sides by position, since exported meshes repeat a vertex for each of its faces.
    fn paired_edges(&self) -> Result<Vec<HullEdge>, ShapeError> {
        // Adding zero turns -0 into +0.
        let key = |vertex: usize| self.vertices[vertex].map(|value| (value + 0.0).to_bits());
        let sides = || {
            (0..self.faces.len())
                .flat_map(|face| self.sides(face).map(move |(from, to)| (face, from, to)))
                .filter(|&(_, from, to)| key(from) != key(to))
        };
        let mut owners = BTreeMap::new();
        for (face, from, to) in sides() {
            if owners.insert((key(from), key(to)), face).is_some() {
                return Err(ShapeError::NotClosed { face, vertex: from });
            }
        }
        let mut edges = Vec::new();
        for (face, from, to) in sides() {
            let &other = owners
                .get(&(key(to), key(from)))
                .ok_or(ShapeError::NotClosed { face, vertex: from })?;
            if face < other {
                let direction =
                    normalize_or_y(to_f64(self.vertices[to]) - to_f64(self.vertices[from]));
                let inwards = [
                    self.normals[face].cross(direction),
                    direction.cross(self.normals[other]),
                ];
                edges.push(HullEdge { direction, inwards });
            }
        }
        Ok(edges)
    }
}
