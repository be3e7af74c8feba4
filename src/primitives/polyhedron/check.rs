//! Checks that given faces are flat and make a closed, convex surface, to within rounding.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;

use super::exact_hull::sort_key;
use super::faces::{Faces, area_normal, sides};
use super::support::SupportMap;
use crate::math::{EPSILON, Xyz, is_finite, normalize_or_y, sort_by_key, to_f64};
use crate::primitives::{ShapeError, first_out_of_range};

/// How many times the vertices may be read through for faces in doubt, and how many reads any
/// polyhedron is allowed beside those.
const SCANS: usize = 64;
const FREE_READS: usize = 1 << 22;

/// The most vertices or points that a polyhedron is built from.
pub(super) const MAX_POINTS: usize = 1 << 26;

pub(super) fn check_count(count: usize) -> Result<(), ShapeError> {
    if count > MAX_POINTS {
        return Err(ShapeError::TooManyPoints { limit: MAX_POINTS });
    }
    Ok(())
}

pub(super) fn check_finite(vertices: &[Xyz]) -> Result<(), ShapeError> {
    let first = vertices.iter().position(|&vertex| !is_finite(vertex));
    first.map_or(Ok(()), |vertex| Err(ShapeError::VertexNotFinite { vertex }))
}

pub(super) fn check_range(vertices: &[Xyz]) -> Result<(), ShapeError> {
    match first_out_of_range(vertices) {
        Some(vertex) if is_finite(vertices[vertex]) => Err(ShapeError::VertexTooLarge { vertex }),
        Some(vertex) => Err(ShapeError::VertexNotFinite { vertex }),
        None => Ok(()),
    }
}

/// `magnitude` is the vertices' largest absolute coordinate.
pub(super) fn check_faces(
    vertices: &[Xyz],
    faces: &Faces,
    support: &SupportMap,
    magnitude: f64,
) -> Result<(), ShapeError> {
    let mut scans_left = SCANS + FREE_READS / vertices.len();
    for (face, corners) in faces.iter().enumerate() {
        let plane = FacePlane::new(face, corners, vertices, magnitude)?;
        let is_off = |&vertex: &usize| plane.height(to_f64(vertices[vertex])).abs() > 1.0;
        if let Some(vertex) = corners.iter().map(|&corner| corner as usize).find(is_off) {
            return Err(ShapeError::NotPlanar { face, vertex });
        }
        // The highest vertex settles nearly every face. Only if it passes thanks to its distance
        // could a lower one fail, and to look for that on every face would take quadratic time.
        if let Some(highest) = support.corner_above(plane.origin, plane.normal, plane.tolerance)
            && (scans_left > 0 || plane.height(to_f64(highest)) > 1.0)
        {
            scans_left = scans_left.saturating_sub(1);
            if let Some(vertex) = vertices
                .iter()
                .position(|&vertex| plane.height(to_f64(vertex)) > 1.0)
            {
                return Err(ShapeError::NotConvex { face, vertex });
            }
        }
    }
    check_closed(vertices, faces)
}

/// Checks that a face has corners, and that they exist.
pub(super) fn check_indices(
    face: usize,
    corners: &[u32],
    vertex_count: usize,
) -> Result<(), ShapeError> {
    match corners
        .iter()
        .find(|&&index| index as usize >= vertex_count)
    {
        Some(&index) => Err(ShapeError::IndexOutOfRange {
            face,
            index,
            vertex_count,
        }),
        None if corners.is_empty() => Err(ShapeError::DegenerateFace { face }),
        None => Ok(()),
    }
}

struct FacePlane {
    origin: DVec3,
    normal: DVec3,
    /// How far a vertex beside the origin may be off the plane.
    tolerance: f64,
    /// How that grows with distance: rounded corners tilt a face, the more the narrower it is.
    tilt: f64,
}

impl FacePlane {
    fn new(
        face: usize,
        corners: &[u32],
        vertices: &[Xyz],
        magnitude: f64,
    ) -> Result<Self, ShapeError> {
        check_indices(face, corners, vertices.len())?;
        let origin = to_f64(vertices[corners[0] as usize]);
        let offset = |vertex: usize| to_f64(vertices[vertex]) - origin;
        let (mut normal, mut perimeter) = (DVec3::ZERO, 0.0);
        for (from, to) in sides(corners) {
            normal += offset(from).cross(offset(to));
            perimeter += (offset(to) - offset(from)).length();
        }
        // Offsets round too, which can hide a sliver's area.
        if normal == DVec3::ZERO {
            normal = area_normal(corners, vertices);
        }
        if normal == DVec3::ZERO {
            return Err(ShapeError::DegenerateFace { face });
        }
        Ok(Self {
            origin,
            normal: normalize_or_y(normal),
            tolerance: 8.0 * EPSILON * magnitude,
            tilt: perimeter / normal.length(),
        })
    }

    /// A point's height over the plane, in units of what it is allowed.
    fn height(&self, point: DVec3) -> f64 {
        let offset = point - self.origin;
        offset.dot(self.normal) / (self.tolerance * (1.0 + self.tilt * offset.length()))
    }
}

/// Pairs sides by position, since exported meshes repeat a vertex for each of its faces.
fn check_closed(vertices: &[Xyz], faces: &Faces) -> Result<(), ShapeError> {
    let mut order: Vec<(u128, usize)> = vertices.iter().copied().map(sort_key).zip(0..).collect();
    sort_by_key(&mut order, |(key, _)| key);
    let mut ranks = vec![0; vertices.len()];
    for (rank, equal) in (0_u64..).zip(order.chunk_by(|a, b| a.0 == b.0)) {
        equal.iter().for_each(|&(_, vertex)| ranks[vertex] = rank);
    }
    // Each side's edge, with its way along that in the lowest bit; and its place in the faces.
    let mut edges: Vec<(u64, usize)> = Vec::with_capacity(faces.corners.len());
    for (place, (from, to)) in faces.iter().flat_map(sides).enumerate() {
        let (from, to) = (ranks[from], ranks[to]);
        if from != to {
            edges.push((
                from.min(to) << 33 | from.max(to) << 1 | u64::from(from < to),
                place,
            ));
        }
    }
    sort_by_key(&mut edges, |(edge, _)| edge);
    let repeated = edges
        .windows(2)
        .filter(|pair| pair[0].0 == pair[1].0)
        .map(|pair| pair[1].1)
        .min();
    let unpaired = || {
        edges
            .chunk_by(|a, b| a.0 >> 1 == b.0 >> 1)
            .filter(|edge| edge.len() == 1)
            .map(|edge| edge[0].1)
            .min()
    };
    repeated.or_else(unpaired).map_or(Ok(()), |place| {
        Err(ShapeError::NotClosed {
            face: (0..faces.len())
                .take_while(|&face| faces.range(face).end <= place)
                .count(),
            vertex: faces.corners[place] as usize,
        })
    })
}
