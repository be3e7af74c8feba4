//! Ground from a grid of heights, which can be edited: [`HeightField`].

mod pyramid;
mod samples;
mod search;
#[cfg(feature = "serde")]
mod stored;

use core::fmt;
use core::marker::PhantomData;

use glam::UVec3;

use crate::filter::Probe;
use crate::grid::{self, Cells, Grid, GridError, MAX_MEMBERS, checked_cell};
use crate::math::Vector;
use crate::primitives::{Aabb, ShapeRef, Triangle};
use crate::set::{Members, Query, Searchable, ShapeSet, Sink};
use pyramid::Pyramid;
use samples::{Samples, height_error, is_in_range};

/// Ground from a grid of heights, at under 5 bytes a cell from 65 × 65 samples up. Ask it through
/// [`ShapeSet`].
///
/// Y is up. It is a surface, not a solid, and its triangles are two-sided, with their fronts
/// upwards. Cell `[x, z]` is member `2 * (z * (samples[0] - 1) + x)` and the next:
///
/// ```text
///     (x, z) +-------+ (x + 1, z)
///            | 1st / |
///            |   /   |
///            | / 2nd |
/// (x, z + 1) +-------+ (x + 1, z + 1)
/// ```
///
/// Corners are computed in `f64` and rounded once, so neighbours share them exactly. Every query
/// sees every change made before it.
///
/// ```
/// use sweepcast::{HeightField, Ray, ShapeSet};
///
/// let mut ground = HeightField::new([0.0; 3], [2.0, 2.0], [3, 3], &[1.0; 9])?;
/// ground.set_height([1, 1], -3.0)?; // a crater
/// assert_eq!(ground.height_at([2.0, 1.0]), Some(-1.0));
///
/// let down = Ray::new([3.5, 9.0, 3.5], [0.0, -1.0, 0.0]);
/// let first = ground.ray_cast(&down, 100.0).unwrap();
/// assert_eq!((ground.cell(first.index), first.hit.t), (Some([1, 1]), 8.0));
///
/// ground.set_hole([1, 1], true)?;
/// assert!(ground.ray_cast(&down, 100.0).is_none());
/// # Ok::<(), sweepcast::GridError>(())
/// ```
#[doc(alias = "heightmap", alias = "terrain")]
#[derive(Clone, PartialEq)]
pub struct HeightField<V> {
    pyramid: Pyramid,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector> HeightField<V> {
    /// The most triangles, two to a cell, that one field holds: 2³⁰, as in 23,170 cells square.
    pub const MAX_TRIANGLES: usize = MAX_MEMBERS;

    /// A field without holes, from a copy of the heights. Sample `[x, z]` is
    /// `heights[z * samples[0] + x]`, at `origin + (x * cell_size[0], height, z * cell_size[1])`.
    ///
    /// # Errors
    ///
    /// If there are fewer than two samples along an axis, more than
    /// [`MAX_TRIANGLES`](Self::MAX_TRIANGLES), or another number of heights than of samples; if a
    /// size is not positive; or if a sample is not finite or is beyond 1e12.
    pub fn new(
        origin: V,
        cell_size: [f32; 2],
        samples: [usize; 2],
        heights: &[f32],
    ) -> Result<Self, GridError> {
        Samples::new(origin.into(), cell_size, samples, heights).map(Self::of)
    }

    /// The corner with the least x and z, at height 0.
    #[must_use]
    pub fn origin(&self) -> V {
        let Samples { lattice, base, .. } = self.pyramid.samples;
        [lattice.origin.x, base, lattice.origin.z].into()
    }

    /// The size of a cell along x and z.
    #[must_use]
    pub fn cell_size(&self) -> [f32; 2] {
        let step = self.pyramid.samples.lattice.step;
        [step.x, step.z]
    }

    /// The number of samples along x and z. There is one cell fewer along each.
    #[must_use]
    pub fn samples(&self) -> [usize; 2] {
        level_indices(self.pyramid.samples.counts())
    }

    /// The heights as they are now, in the order that [`new`](Self::new) takes them.
    #[must_use]
    pub fn heights(&self) -> &[f32] {
        self.pyramid.samples.heights()
    }

    /// The height of a sample above the origin, or `None` if it is out of range.
    #[must_use]
    pub fn height(&self, sample: [usize; 2]) -> Option<f32> {
        Some(self.pyramid.samples.height(self.checked_sample(sample)?))
    }

    /// Changes the height of a sample, in place and without allocating.
    ///
    /// # Errors
    ///
    /// If the sample is out of range, or would not be finite or be beyond 1e12. Nothing changes then.
    pub fn set_height(&mut self, sample: [usize; 2], height: f32) -> Result<(), GridError> {
        let Some(at) = self.checked_sample(sample) else {
            let samples = self.samples();
            return Err(GridError::SampleOutOfRange { sample, samples });
        };
        let samples = &mut self.pyramid.samples;
        if !is_in_range(samples.base, height) {
            return Err(height_error(sample, height));
        }
        samples.set_height(at, height);
        let (first, last) = (
            at.saturating_sub(UVec3::ONE),
            at.min(samples.lattice.counts - 1),
        );
        self.pyramid.refresh(Cells { first, last });
        Ok(())
    }

    /// Whether a cell is a hole. One that is out of range is not.
    #[must_use]
    pub fn is_hole(&self, cell: [usize; 2]) -> bool {
        (self.checked_cell(cell)).is_some_and(|cell| self.pyramid.samples.is_hole(cell))
    }

    /// Takes a cell's two triangles away, or puts them back. Its heights are kept.
    ///
    /// # Errors
    ///
    /// If the cell is out of range. Nothing changes then.
    pub fn set_hole(&mut self, cell: [usize; 2], is_hole: bool) -> Result<(), GridError> {
        let Some(first @ last) = self.checked_cell(cell) else {
            let cells = level_indices(self.pyramid.samples.lattice.counts);
            return Err(GridError::CellOutOfRange { cell, cells });
        };
        self.pyramid.samples.set_hole(first, is_hole);
        self.pyramid.refresh(Cells { first, last });
        Ok(())
    }

    /// The surface's y at `[x, z]`, or `None` outside the field and in a hole. The field's border
    /// and a hole's rim are part of the surface.
    #[must_use]
    pub fn height_at(&self, position: [f32; 2]) -> Option<f32> {
        self.pyramid.samples.height_at(position)
    }

    /// The member at `index`, or `None` if it is in a hole or out of range.
    #[must_use]
    pub fn triangle(&self, index: usize) -> Option<Triangle<V>> {
        let (cell, samples) = (self.checked_cell(self.cell(index)?)?, &self.pyramid.samples);
        (!samples.is_hole(cell)).then(|| samples.triangle(cell, index as u32 % 2).convert())
    }

    /// The cell that member `index` is in, hole or not. `None` if it is out of range.
    #[must_use]
    pub fn cell(&self, index: usize) -> Option<[usize; 2]> {
        let [along_x, along_z] = level_indices(self.pyramid.samples.lattice.counts);
        let (x, z) = (index / 2 % along_x, index / 2 / along_x);
        (z < along_z).then_some([x, z])
    }

    /// The box over all the cells, from the lowest triangle to the highest. `None` if every cell is
    /// a hole.
    #[must_use]
    pub fn aabb(&self) -> Option<Aabb<V>> {
        self.pyramid.bounds.map(|bounds| bounds.convert())
    }

    /// The exact size of the field's allocations: 4 bytes a sample and, in a wide field, about
    /// 0.66 a cell. Edits do not change it.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        self.pyramid.heap_bytes()
    }

    pub(crate) fn grid(&self) -> &dyn Grid {
        &self.pyramid
    }

    fn of(samples: Samples) -> Self {
        Self {
            pyramid: Pyramid::new(samples),
            vector: PhantomData,
        }
    }

    fn checked_sample(&self, [x, z]: [usize; 2]) -> Option<UVec3> {
        checked_cell([x, 0, z], self.pyramid.samples.counts())
    }

    fn checked_cell(&self, [x, z]: [usize; 2]) -> Option<UVec3> {
        checked_cell([x, 0, z], self.pyramid.samples.lattice.counts)
    }
}

/// The x and the z.
#[inline]
fn level_indices(at: UVec3) -> [usize; 2] {
    [at.x as usize, at.z as usize]
}

impl<V> fmt::Debug for HeightField<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let samples @ Samples { lattice, base, .. } = &self.pyramid.samples;
        f.debug_struct("HeightField")
            .field("origin", &lattice.origin.with_y(*base).to_array())
            .field("cell_size", &[lattice.step.x, lattice.step.z])
            .field("samples", &level_indices(samples.counts()))
            .finish_non_exhaustive()
    }
}

impl<V: Vector> ShapeSet for HeightField<V> {
    type Vector = V;

    fn len(&self) -> usize {
        2 * self.pyramid.samples.lattice.counts.element_product() as usize
    }
}

impl<V: Vector> Searchable for HeightField<V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        grid::search_members(self, &self.pyramid, query, sink);
    }
}

impl<V> Members for HeightField<V> {
    #[inline]
    fn is_surface(&self) -> bool {
        true
    }

    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        grid::for_each_candidate(&self.pyramid, probe, limit, visit);
    }
}
