mod check;
mod cloud;
mod data;
mod exact_hull;
mod faces;
mod facing;
mod fans;
mod hull;
mod moments;
mod oriented_box;
mod rows;
mod smallest_sphere;
mod support;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::validate::{MAX_COORDINATE, check, check_direction};
use super::{ShapeError, Vector};
use crate::math::{
    IDENTITY_QUATERNION, Isometry, Xyz, compose_quaternions, convert, rotation_matrix, times,
    to_f32, to_f64,
};
use check::{MAX_POINTS, check_count, check_finite, check_range};
pub use data::PolyhedronData;
pub(super) use faces::Faces;
pub(crate) use fans::{FLAT_ANGLE, FaceKind};
pub(super) use hull::Hull;

/// A solid convex polyhedron: shared vertices and faces, and a pose.
///
/// It is the convex hull of its vertices, and may be a polygon, a segment or a point. Cloning or
/// moving one allocates nothing. Queries on it are right to 16·ε·S, where S covers the vertices
/// before their pose too.
#[doc(alias = "ConvexHull")]
#[derive(Clone, PartialEq)]
pub struct ConvexPolyhedron<V> {
    data: PolyhedronData,
    /// As it was given, so that storing and loading reproduces the rotation exactly.
    quaternion: [f32; 4],
    vector: PhantomData<V>,
}

impl<V: Vector> ConvexPolyhedron<V> {
    /// The most points or vertices that one is built from: 2²⁶, about 67 million.
    pub const MAX_POINTS: usize = MAX_POINTS;

    /// Builds a polyhedron from faces that list indices into `vertices`, counter-clockwise seen
    /// from outside. Faces may share a plane, vertices may be repeated, and the solid may be flat.
    ///
    /// Faces must be flat and convex to within the rounding of an `f32`. For a model that was
    /// exported with fewer digits, use [`from_points`](Self::from_points).
    ///
    /// # Errors
    /// Names the face or vertex that keeps the surface from being finite, flat-faced, closed and
    /// convex.
    pub fn new(vertices: &[V], faces: &[impl AsRef<[u32]>]) -> Result<Self, ShapeError> {
        let vertices = to_arrays(vertices)?;
        check_range(&vertices)?;
        let hull = Hull::from_faces(vertices, Faces::from_lists(faces))?;
        match faces.len() {
            count @ ..4 => Err(ShapeError::TooFewFaces { count }),
            _ => Ok(Self::unposed(hull)),
        }
    }

    /// The convex hull of points in any order, which may be repeated, coplanar or collinear.
    ///
    /// Its vertices are some of the points, and no point is more than 8·ε·S outside. Faces that
    /// are in one plane but for the rounding of `f32` are merged. A polygon has two faces, and a
    /// segment or a point none. It takes time close to n log n. Points beyond 1e12 are taken, and
    /// [`validate`](Self::validate) names them.
    ///
    /// ```
    /// # use sweepcast::{Aabb, ConvexPolyhedron};
    /// let mut points = Aabb::new([0.0; 3], [2.0; 3]).vertices().to_vec();
    /// points.extend([[1.0, 1.0, 1.0], [1.0, 2.0, 0.5], [0.0, 0.0, 1.0]]);
    /// let cube = ConvexPolyhedron::from_points(&points)?;
    /// assert_eq!((cube.vertices().len(), cube.faces().len()), (8, 6));
    /// # Ok::<(), sweepcast::ShapeError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no points or more than [`MAX_POINTS`](Self::MAX_POINTS), or one is not finite.
    #[doc(alias = "convex_hull", alias = "quickhull")]
    pub fn from_points(points: &[V]) -> Result<Self, ShapeError> {
        Self::from_points_limited(points, usize::MAX)
    }

    /// Like [`from_points`](Self::from_points), but with at most `max_vertices`, which counts as at
    /// least 4. Queries are faster on fewer vertices.
    ///
    /// It keeps the points that hold the most volume, or area if they are flat, as far as a local
    /// search finds them. The others may be well outside.
    ///
    /// # Errors
    /// As [`from_points`](Self::from_points).
    pub fn from_points_limited(points: &[V], max_vertices: usize) -> Result<Self, ShapeError> {
        if points.is_empty() {
            return Err(ShapeError::NoPoints);
        }
        let points = to_arrays(points)?;
        check_finite(&points)?;
        Ok(Self::unposed(Hull::from_points(
            &points,
            max_vertices.max(4),
        )))
    }

    /// The vertices in world space. [`new`](Self::new) keeps the order given.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = V> {
        let pose = self.data.pose();
        self.data
            .hull
            .vertices
            .iter()
            .map(move |&vertex| pose.transform_rounded(vertex).into())
    }

    /// The faces, as indices into [`vertices`](Self::vertices), counter-clockwise seen from outside.
    /// [`new`](Self::new) keeps them as they were given.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.data.hull.faces.iter()
    }

    /// The size of the allocations that its clones and moved copies share.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        // An `Arc` holds two counts.
        size_of::<(Hull, [usize; 2])>() + self.data.hull.heap_bytes()
    }

    /// Checks the pose and the range; the faces were checked when it was built.
    ///
    /// # Errors
    /// Names the part of the pose that is not finite, or the part or vertex that is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check_direction(("rotation", &self.quaternion))?;
        check(&[("translation", &self.data.translation)], &[])?;
        if self.data.hull.magnitude > MAX_COORDINATE.into() {
            check_range(&self.data.hull.vertices)?;
        }
        Ok(())
    }

    /// The polyhedron moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let mut moved = self.clone();
        moved.data.translation = to_f32(to_f64(self.data.translation) + to_f64(offset));
        moved
    }

    /// The polyhedron scaled about the origin. A negative factor mirrors it.
    ///
    /// This builds new shared data. The vertices keep their order and the faces their corners,
    /// unless rounding spoils a face: then it is built as by [`from_points`](Self::from_points).
    /// If a vertex is no longer finite, the result hits nothing.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let (hull, translation) = match self.data.hull.scaled(factor) {
            Some(hull) => (Arc::new(hull), times(self.data.translation, factor)),
            None => (Arc::clone(&self.data.hull), [f32::NAN; 3]),
        };
        Self::posed(hull, self.quaternion, translation)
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

    fn unposed(hull: Hull) -> Self {
        Self::posed(Arc::new(hull), IDENTITY_QUATERNION, [0.0; 3])
    }

    pub(super) fn posed(hull: Arc<Hull>, quaternion: [f32; 4], translation: Xyz) -> Self {
        let data = PolyhedronData::new(hull, rotation_matrix(quaternion), translation);
        Self {
            data,
            quaternion,
            vector: PhantomData,
        }
    }

    /// The quaternion as it was given.
    #[cfg(feature = "serde")]
    pub(crate) fn quaternion(&self) -> [f32; 4] {
        self.quaternion
    }

    /// The same shared data, in another pose.
    #[cfg(feature = "serde")]
    pub(crate) fn with_pose(&self, quaternion: [f32; 4], translation: Xyz) -> Self {
        Self::posed(Arc::clone(&self.data.hull), quaternion, translation)
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> &PolyhedronData {
        &self.data
    }
}

/// Checks their count before it reads any.
fn to_arrays<V: Vector>(points: &[V]) -> Result<Vec<Xyz>, ShapeError> {
    check_count(points.len())?;
    Ok(points.iter().map(|&point| convert(point)).collect())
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
