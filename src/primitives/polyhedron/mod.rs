mod data;
mod hull;
mod support;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::validate::{check, check_direction};
use super::{ShapeError, Vector};
use crate::math::{
    IDENTITY_QUATERNION, Isometry, Xyz, compose_quaternions, convert, rotation_matrix, to_f32,
    to_f64,
};
pub use data::PolyhedronData;
pub(crate) use hull::Hull;

/// A solid convex polyhedron: shared vertices and faces, and a pose.
///
/// It is the convex hull of its vertices. Cloning or moving one allocates nothing. Queries on it are
/// right to 16·ε·S, where S covers the vertices before their pose too.
#[doc(alias = "ConvexHull")]
#[derive(Clone, PartialEq)]
pub struct ConvexPolyhedron<V> {
    data: PolyhedronData,
    /// As it was given, so that storing and loading reproduces the rotation exactly.
    quaternion: [f32; 4],
    vector: PhantomData<V>,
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
        Ok(Self::posed(hull, IDENTITY_QUATERNION, [0.0; 3]))
    }

    /// The vertices in world space, in the order given.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = V> {
        let pose = self.data.pose();
        self.data
            .hull
            .vertices
            .iter()
            .map(move |&vertex| pose.transform_rounded(vertex).into())
    }

    /// The faces as they were given: indices into [`vertices`](Self::vertices).
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.data.hull.faces.iter().map(Vec::as_slice)
    }

    /// Checks the pose; the faces were checked when it was built.
    ///
    /// # Errors
    /// Names the part of the pose that is not finite or is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check_direction(("rotation", &self.quaternion))?;
        check(&[("translation", &self.data.translation)], &[])
    }

    /// The polyhedron moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let translation = to_f32(to_f64(self.data.translation) + to_f64(offset));
        Self {
            data: PolyhedronData {
                translation,
                ..self.data.clone()
            },
            ..*self
        }
    }

    /// The polyhedron turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let rotation = rotation.into();
        let translation =
            Isometry::new(rotation, translation).transform_rounded(self.data.translation);
        Self::posed(
            Arc::clone(&self.data.hull),
            compose_quaternions(self.quaternion, rotation),
            translation,
        )
    }

    pub(super) fn posed(hull: Arc<Hull>, quaternion: [f32; 4], translation: Xyz) -> Self {
        let data = PolyhedronData {
            hull,
            rotation: rotation_matrix(quaternion),
            translation,
        };
        Self {
            data,
            quaternion,
            vector: PhantomData,
        }
    }

    /// The quaternion as it was given.
    #[cfg(feature = "serde")]
    pub(super) fn quaternion(&self) -> [f32; 4] {
        self.quaternion
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> &PolyhedronData {
        &self.data
    }
}

impl<V> fmt::Debug for ConvexPolyhedron<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConvexPolyhedron")
            .field("vertices", &self.data.hull.vertices)
            .field("faces", &self.data.hull.faces)
            .field("rotation", &self.quaternion)
            .field("translation", &self.data.translation)
            .finish()
    }
}
