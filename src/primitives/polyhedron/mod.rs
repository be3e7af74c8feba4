mod hull;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use glam::DVec3;

use super::validate::{check, check_direction};
use super::{Aabb, ShapeError, Vector};
use crate::math::{
    IDENTITY_QUATERNION, Isometry, Xyz, compose_quaternions, convert, to_f32, to_f64,
};
pub(crate) use hull::Hull;

/// A solid convex polyhedron: shared vertices and faces, and a pose.
///
/// Cloning or moving one allocates nothing. It is not yet a [`Convex`](super::Convex) shape: its
/// queries are [`polyhedron_polyhedron_overlap`](crate::polyhedron_polyhedron_overlap) and
/// [`polyhedron_polyhedron_separating_axis`](crate::polyhedron_polyhedron_separating_axis).
#[doc(alias = "ConvexHull")]
#[derive(Clone, PartialEq)]
pub struct ConvexPolyhedron<V> {
    data: PolyhedronData,
    vector: PhantomData<V>,
}

/// A [`ConvexPolyhedron`] without its vector type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PolyhedronData {
    pub hull: Arc<Hull>,
    pub quaternion: [f32; 4],
    pub translation: Xyz,
}

impl PolyhedronData {
    /// From the hull's own frame to the world.
    pub fn pose(&self) -> Isometry {
        Isometry::new(self.quaternion, self.translation)
    }
}

impl<V: Vector> ConvexPolyhedron<V> {
    /// Builds a polyhedron from faces that list indices into `vertices`, counter-clockwise seen
    /// from outside. Faces may share a plane, vertices may be repeated, and the solid may be flat.
    ///
    /// The check of convexity takes time in proportion to faces times vertices.
    ///
    /// # Errors
    /// Names the face or vertex that keeps the surface from being finite, flat-faced, closed and
    /// convex.
    pub fn new(vertices: &[V], faces: &[impl AsRef<[u32]>]) -> Result<Self, ShapeError> {
        let vertices: Vec<Xyz> = vertices.iter().map(|&vertex| convert(vertex)).collect();
        let faces = faces.iter().map(|face| face.as_ref().to_vec()).collect();
        let hull = Arc::new(Hull::new(vertices, faces)?);
        Ok(Self::from_data(PolyhedronData {
            hull,
            quaternion: IDENTITY_QUATERNION,
            translation: [0.0; 3],
        }))
    }

    /// The vertices in world space, in the order given.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = V> {
        self.exact_vertices().map(to_f32)
    }

    /// The faces as they were given: indices into [`vertices`](Self::vertices).
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.data.hull.faces.iter().map(Vec::as_slice)
    }

    fn exact_vertices(&self) -> impl ExactSizeIterator<Item = DVec3> {
        let pose = self.data.pose();
        self.data
            .hull
            .vertices
            .iter()
            .map(move |&vertex| pose.transform_point(to_f64(vertex)))
    }

    /// The tightest axis-aligned box around the polyhedron, rounded outwards.
    #[must_use]
    pub fn aabb(&self) -> Aabb<V> {
        let nothing = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let (low, high) = self.exact_vertices().fold(nothing, |(low, high), vertex| {
            (low.min(vertex), high.max(vertex))
        });
        Aabb::enclosing(low, high)
    }

    /// Checks the pose; the faces were checked when it was built.
    ///
    /// # Errors
    /// Names the part of the pose that is not finite or is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check_direction(("rotation", &self.data.quaternion))?;
        check(&[("translation", &self.data.translation)], &[])
    }

    /// The polyhedron moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let translation = to_f32(to_f64(self.data.translation) + to_f64(offset));
        Self::from_data(PolyhedronData {
            translation,
            ..self.data.clone()
        })
    }

    /// The polyhedron turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let rotation = rotation.into();
        Self::from_data(PolyhedronData {
            hull: Arc::clone(&self.data.hull),
            quaternion: compose_quaternions(self.data.quaternion, rotation),
            translation: Isometry::new(rotation, translation)
                .transform_rounded(self.data.translation),
        })
    }

    pub(super) fn from_data(data: PolyhedronData) -> Self {
        Self {
            data,
            vector: PhantomData,
        }
    }

    pub(crate) fn data(&self) -> &PolyhedronData {
        &self.data
    }
}

impl<V> fmt::Debug for ConvexPolyhedron<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConvexPolyhedron")
            .field("vertices", &self.data.hull.vertices)
            .field("faces", &self.data.hull.faces)
            .field("rotation", &self.data.quaternion)
            .field("translation", &self.data.translation)
            .finish()
    }
}
