//! Triangle meshes: [`Mesh`], for levels and other still geometry.

mod deform;
mod error;
mod inside;
mod one_sided;
mod packets;
mod pairs;
mod search;
#[cfg(feature = "serde")]
mod stored;
mod tree;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use glam::DAffine3;

pub use error::MeshError;
pub use one_sided::OneSided;

use crate::bvh;
use crate::filter::Probe;
use crate::math::{Vector, Xyz};
use crate::primitives::{Aabb, ShapeRef, Triangle};
use crate::set::{Members, Query, Searchable, ShapeSet, Sink, search_candidates};
use tree::Tree;

/// Triangles in a tree that finds the few near a query. Ask it through [`ShapeSet`].
///
/// A mesh is a surface, not a solid, and its triangles are two-sided. They may have no area, repeat
/// or cross, and each keeps the index that it was given. Move a mesh with
/// [`placed`](ShapeSet::placed), and deform it with [`update_triangles`](Self::update_triangles).
/// Any number of threads may query it at once.
///
/// ```
/// use sweepcast::{Mesh, ShapeSet, Sphere};
///
/// let corners = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
/// let floor = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]])?;
///
/// let ball = Sphere::new([3.0, 2.5, 0.0], 0.5);
/// let landing = floor.sweep(&ball, [0.0, -4.0, 0.0]).unwrap();
/// assert_eq!((landing.index, landing.hit.t), (1, 0.5));
/// # Ok::<(), sweepcast::MeshError>(())
/// ```
#[doc(alias = "TriMesh", alias = "bvh", alias = "level")]
#[derive(Clone)]
pub struct Mesh<V> {
    tree: Tree,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector> Mesh<V> {
    /// The most triangles that one mesh holds: 2²⁶, about 67 million.
    pub const MAX_TRIANGLES: usize = bvh::MAX_ITEMS;

    /// Builds a mesh from vertices, and three indices into them for each triangle.
    ///
    /// # Errors
    ///
    /// If an index is out of range, a vertex (even an unused one) is not finite or is beyond 1e12, or
    /// there are more than [`MAX_TRIANGLES`](Self::MAX_TRIANGLES). An empty mesh is fine.
    pub fn new(vertices: &[V], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        Self::build(&to_arrays(vertices), triangles.len(), &|i| triangles[i])
    }

    /// Builds a mesh from vertices and a flat buffer of `u16` or `u32` indices, three to a triangle.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if the number of indices is no multiple of three.
    pub fn from_flat_indices<I>(vertices: &[V], indices: &[I]) -> Result<Self, MeshError>
    where
        I: Copy + Into<u32>,
    {
        let triangles = in_threes(indices)?;
        let indices = |i: usize| triangles[i].map(Into::into);
        Self::build(&to_arrays(vertices), triangles.len(), &indices)
    }

    /// Builds a mesh from a flat list of corners, three to a triangle.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if the number of corners is no multiple of three.
    pub fn from_soup(corners: &[V]) -> Result<Self, MeshError> {
        Self::build_soup(&to_arrays(corners))
    }

    /// Builds a mesh from separate triangles, or references to them.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn from_triangles(
        triangles: impl IntoIterator<Item: core::borrow::Borrow<Triangle<V>>>,
    ) -> Result<Self, MeshError> {
        let mut corners = Vec::new();
        for triangle in triangles {
            let &Triangle { a, b, c } = core::borrow::Borrow::borrow(&triangle);
            corners.extend([a.into(), b.into(), c.into()]);
            tree::check_count(corners.len() / 3)?;
        }
        Self::build_soup(&corners)
    }

    /// The number of triangles.
    #[must_use]
    pub fn len(&self) -> usize {
        self.tree.packets.len()
    }

    /// Whether there are no triangles.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The tightest axis-aligned box around the triangles, or `None` if there are none.
    #[must_use]
    pub fn aabb(&self) -> Option<Aabb<V>> {
        self.tree.aabb.map(|aabb| aabb.convert())
    }

    /// The triangles, in the order given.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle<V>> {
        (0..self.len()).map(|index| self.triangle(index))
    }

    /// The triangle that was given at `index`, with the same bits.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`len`](Self::len).
    #[must_use]
    pub fn triangle(&self, index: usize) -> Triangle<V> {
        self.tree.packets.triangle(index)
    }

    /// Deforms the mesh: each triangle becomes what `triangle` gives for its index. It is called once
    /// for each, in order.
    ///
    /// The tree keeps its shape and only its boxes change, which is several times quicker than a
    /// build. Answers stay exact, but queries slow down if neighbours move far apart: build again then.
    ///
    /// # Errors
    ///
    /// If a corner is not finite or is beyond 1e12. The mesh is then unchanged, as it is if `triangle`
    /// panics.
    ///
    /// ```
    /// use sweepcast::{Mesh, Ray, ShapeSet};
    ///
    /// let rest = Mesh::from_soup(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?;
    /// let mut sea = rest.clone();
    /// sea.update_triangles(|index| rest.triangle(index).translated([0.0, 1.5, 0.0]))?;
    ///
    /// let down = Ray::new([0.0, 4.0, 0.0], [0.0, -1.0, 0.0]);
    /// assert_eq!(sea.ray_cast(&down, 9.0).unwrap().hit.t, 2.5);
    /// # Ok::<(), sweepcast::MeshError>(())
    /// ```
    #[doc(alias = "refit", alias = "deform", alias = "skinning")]
    pub fn update_triangles(
        &mut self,
        mut triangle: impl FnMut(usize) -> Triangle<V>,
    ) -> Result<(), MeshError> {
        let corners = |index: usize| triangle(index).vertices().map(Into::into);
        let triangles: Vec<[Xyz; 3]> = (0..self.len()).map(corners).collect();
        self.tree.deform(&triangles)
    }

    /// Whether a point is inside a closed mesh, or on its surface. `false` if it is not finite.
    ///
    /// It is inside when an odd number of triangles lie straight above it, so their winding does not
    /// matter, and a shell within a shell is a cavity. The count is exact, at edges and corners too.
    /// For a mesh that is not closed, the answer off the surface means little.
    #[doc(alias = "is_inside", alias = "point_in_mesh")]
    #[must_use]
    pub fn contains_point(&self, point: V) -> bool {
        inside::contains_point(&self.tree, point.into())
    }

    /// The exact size of the mesh's allocations, geometry included: at most 60 bytes for each
    /// triangle, plus 536.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes()
    }

    /// See [`pairs::any_triangle_pair`].
    pub(crate) fn any_triangle_pair(
        &self,
        other: &Self,
        other_to_self: &DAffine3,
        reach: f32,
        visit: &mut dyn FnMut(Triangle<Xyz>, Triangle<Xyz>) -> bool,
    ) -> bool {
        pairs::any_triangle_pair(&self.tree, &other.tree, other_to_self, reach, visit)
    }

    fn build_soup(corners: &[Xyz]) -> Result<Self, MeshError> {
        let indices = |i: usize| [0, 1, 2].map(|corner| 3 * i as u32 + corner);
        Self::build(corners, in_threes(corners)?.len(), &indices)
    }

    fn build(
        vertices: &[Xyz],
        count: usize,
        indices: &dyn Fn(usize) -> [u32; 3],
    ) -> Result<Self, MeshError> {
        Ok(Self {
            tree: Tree::new(vertices, count, indices)?,
            vector: PhantomData,
        })
    }
}

fn to_arrays<V: Vector>(vertices: &[V]) -> Vec<Xyz> {
    vertices.iter().map(|&vertex| vertex.into()).collect()
}

fn in_threes<T>(list: &[T]) -> Result<&[[T; 3]], MeshError> {
    match list.as_chunks() {
        (threes, []) => Ok(threes),
        _ => Err(MeshError::IncompleteTriangle { len: list.len() }),
    }
}

/// An empty mesh.
impl<V> Default for Mesh<V> {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            vector: PhantomData,
        }
    }
}

impl<V> fmt::Debug for Mesh<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("len", &self.tree.packets.len())
            .finish_non_exhaustive()
    }
}

impl<V: Vector> ShapeSet for Mesh<V> {
    type Vector = V;

    fn len(&self) -> usize {
        Self::len(self)
    }
}

impl<V: Vector> Searchable for Mesh<V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        search_candidates(self, query, sink);
    }
}

impl<V> Members for Mesh<V> {
    #[inline]
    fn is_surface(&self) -> bool {
        true
    }

    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        let packets = &self.tree.packets;
        search::search(&self.tree, probe, limit, &mut |leaf, lane| {
            let triangle = ShapeRef::Triangle(packets.packet(leaf).triangle(lane));
            visit(packets.index(leaf, lane), &triangle)
        });
    }
}
