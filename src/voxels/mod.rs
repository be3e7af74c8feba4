//! A grid of solid boxes that can be dug: [`Voxels`].

mod bricks;
mod search;
#[cfg(feature = "serde")]
mod stored;
mod tree;

use core::fmt;
use core::marker::PhantomData;

use glam::UVec3;

use crate::filter::Probe;
use crate::grid::{self, Grid, GridError, MAX_MEMBERS, checked_cell, to_indices};
use crate::math::{Vector, Xyz, convert};
use crate::primitives::{Aabb, ShapeRef};
use crate::set::{Members, Query, Searchable, ShapeSet, Sink};
use tree::{Tree, checked_lattice};

/// A grid of boxes, each filled or empty, at about a bit each. Ask it through [`ShapeSet`].
///
/// Voxel `[x, y, z]` is member `x + dimensions[0] * (y + dimensions[1] * z)`: a solid [`Aabb`] when
/// it is filled, and nothing when it is empty. Corners are computed in `f64` and rounded once, so
/// neighbours share them exactly. Every query sees every change made before it.
///
/// ```
/// use sweepcast::{Ray, ShapeSet, Voxels};
///
/// let mut ground = Voxels::from_fn([0.0; 3], [0.5; 3], [64, 16, 64], |[_, y, _]| y < 8)?;
/// let pick = Ray::new([3.2, 9.0, 7.7], [0.0, -1.0, 0.0]);
///
/// let first = ground.ray_cast(&pick, 100.0).unwrap();
/// assert_eq!((ground.coordinates(first.index), first.hit.t), (Some([6, 7, 15]), 5.0));
///
/// ground.set([6, 7, 15], false)?;
/// assert_eq!(ground.ray_cast(&pick, 100.0).unwrap().hit.t, 5.5);
/// # Ok::<(), sweepcast::GridError>(())
/// ```
#[doc(alias = "VoxelGrid", alias = "blocks")]
#[derive(Clone, PartialEq)]
pub struct Voxels<V> {
    tree: Tree,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector> Voxels<V> {
    /// The most voxels, filled or not, that one grid holds: 2³⁰, as in a cube 1,024 wide.
    pub const MAX_VOXELS: usize = MAX_MEMBERS;

    /// A grid of empty voxels, whose least corner is `origin`.
    ///
    /// # Errors
    ///
    /// If a dimension is zero, there are more than [`MAX_VOXELS`](Self::MAX_VOXELS), a size is not
    /// positive, or the grid is not finite or reaches beyond 1e12.
    pub fn new(origin: V, voxel_size: V, dimensions: [usize; 3]) -> Result<Self, GridError> {
        let lattice = checked_lattice(origin.into(), voxel_size.into(), dimensions)?;
        Ok(Self::of(Tree::new(lattice)))
    }

    /// A grid with the voxels filled that `is_filled` accepts. It is asked about each once, in the
    /// order of their indices.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), before `is_filled` is called.
    pub fn from_fn(
        origin: V,
        voxel_size: V,
        dimensions: [usize; 3],
        mut is_filled: impl FnMut([usize; 3]) -> bool,
    ) -> Result<Self, GridError> {
        let lattice = checked_lattice(origin.into(), voxel_size.into(), dimensions)?;
        let tree = Tree::from_fn(lattice, |voxel| is_filled(to_indices(voxel)));
        Ok(Self::of(tree))
    }

    /// The corner with the least coordinates.
    #[must_use]
    pub fn origin(&self) -> V {
        convert(self.tree.lattice.origin)
    }

    /// The size of one voxel.
    #[must_use]
    pub fn voxel_size(&self) -> V {
        convert(self.tree.lattice.step)
    }

    /// The number of voxels along each axis.
    #[must_use]
    pub fn dimensions(&self) -> [usize; 3] {
        to_indices(self.tree.lattice.counts)
    }

    /// Whether a voxel is filled. One that is out of range is not.
    #[inline]
    #[must_use]
    pub fn get(&self, voxel: [usize; 3]) -> bool {
        checked_cell(voxel, self.tree.lattice.counts).is_some_and(|voxel| self.tree.get(voxel))
    }

    /// Fills or empties a voxel, in place and without allocating.
    ///
    /// # Errors
    ///
    /// If it is out of range. Nothing changes then.
    #[inline]
    pub fn set(&mut self, voxel: [usize; 3], filled: bool) -> Result<(), GridError> {
        let Some(voxel) = checked_cell(voxel, self.tree.lattice.counts) else {
            let dimensions = self.dimensions();
            return Err(GridError::VoxelOutOfRange { voxel, dimensions });
        };
        self.tree.set(voxel, filled);
        Ok(())
    }

    /// The member at `index`, or `None` if it is empty or out of range.
    #[must_use]
    pub fn voxel(&self, index: usize) -> Option<Aabb<V>> {
        let voxel = checked_cell(self.coordinates(index)?, self.tree.lattice.counts)?;
        (self.tree.get(voxel)).then(|| self.tree.lattice.cell(voxel).convert())
    }

    /// Which voxel `index` is, filled or not. `None` if it is out of range.
    #[must_use]
    pub fn coordinates(&self, index: usize) -> Option<[usize; 3]> {
        let [along_x, along_y, along_z] = self.dimensions();
        let (x, row) = (index % along_x, index / along_x);
        let (y, z) = (row % along_y, row / along_y);
        (z < along_z).then_some([x, y, z])
    }

    /// The voxel that holds a point, filled or not, or `None` outside the grid. Here a voxel has its
    /// three lower faces and not its upper ones, so no point is in two.
    #[must_use]
    pub fn coordinates_at(&self, point: V) -> Option<[usize; 3]> {
        let (point, Aabb { min, max }): (Xyz, _) = (point.into(), self.tree.bounds);
        let is_inside = (0..3).all(|axis| (min[axis]..max[axis]).contains(&point[axis]));
        let along = |axis: usize| self.tree.lattice.last_cell_up_to(axis, point[axis]);
        is_inside.then(|| to_indices(UVec3::new(along(0), along(1), along(2))))
    }

    /// The box around the whole grid, or `None` if no voxel is filled.
    #[must_use]
    pub fn aabb(&self) -> Option<Aabb<V>> {
        self.tree.bounds().map(|bounds| bounds.convert())
    }

    /// The exact size of the grid's allocations: about 1.02 bits a voxel, once each dimension above 2
    /// is rounded up to a multiple of 4. A sheet takes 1.07, and a single row 1.34. Edits do not
    /// change it.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes()
    }

    pub(crate) fn grid(&self) -> &dyn Grid {
        &self.tree
    }

    fn of(tree: Tree) -> Self {
        let vector = PhantomData;
        Self { tree, vector }
    }
}

impl<V> fmt::Debug for Voxels<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lattice = &self.tree.lattice;
        f.debug_struct("Voxels")
            .field("origin", &lattice.origin.to_array())
            .field("voxel_size", &lattice.step.to_array())
            .field("dimensions", &lattice.counts.to_array())
            .finish_non_exhaustive()
    }
}

impl<V: Vector> ShapeSet for Voxels<V> {
    type Vector = V;

    fn len(&self) -> usize {
        self.tree.lattice.counts.element_product() as usize
    }
}

impl<V: Vector> Searchable for Voxels<V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        grid::search_members(self, &self.tree, query, sink);
    }
}

impl<V: Vector> Members for Voxels<V> {
    #[inline]
    fn is_surface(&self) -> bool {
        true
    }

    fn neighbor(&self, index: usize, axis: usize, is_along: bool) -> Option<usize> {
        let (mut voxel, [along_x, along_y, _]) = (self.coordinates(index)?, self.dimensions());
        voxel[axis] = voxel[axis].checked_add_signed(if is_along { 1 } else { -1 })?;
        let [x, y, z] = voxel;
        self.get(voxel).then(|| x + along_x * (y + along_y * z))
    }

    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        grid::for_each_candidate(&self.tree, probe, limit, visit);
    }
}
