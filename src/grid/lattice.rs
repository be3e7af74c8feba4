//! Where a grid's cells are.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::{UVec3, Vec3A};

use super::error::GridError;
use crate::math::{Xyz, to_f32, to_f64};
use crate::primitives::{Aabb, MAX_COORDINATE};

/// The most triangles or voxels in a grid.
pub(crate) const MAX_MEMBERS: usize = 1 << 30;

/// Equal cells side by side, from `origin` upwards on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub origin: Vec3A,
    pub step: Vec3A,
    /// The number of cells, which is not zero on any axis.
    pub counts: UVec3,
}

impl Lattice {
    /// Checks the origin and the extent. `step_name` is what the caller calls the step.
    pub fn validate(&self, step_name: &'static str) -> Result<(), GridError> {
        let far = self.corner(self.counts);
        (0..3).try_for_each(|axis| {
            let (origin, step) = (self.origin[axis], self.step[axis]);
            if !(step > 0.0 && step.is_finite()) {
                let field = step_name;
                Err(GridError::InvalidSize { field, axis })
            } else if !origin.is_finite() {
                Err(GridError::OriginNotFinite { axis })
            } else if origin.abs().max(far[axis].abs()) > MAX_COORDINATE {
                Err(GridError::TooLarge { axis })
            } else {
                Ok(())
            }
        })
    }

    /// The least corner of a cell, rounded once, so that all that meet there get the same bits.
    #[inline(always)]
    pub fn corner(&self, cell: UVec3) -> Xyz {
        to_f32(to_f64(self.origin) + cell.as_dvec3() * to_f64(self.step))
    }

    #[inline(always)]
    pub fn cell(&self, cell: UVec3) -> Aabb<Xyz> {
        Aabb {
            min: self.corner(cell),
            max: self.corner(cell + 1),
        }
    }

    pub fn bounds(&self) -> Aabb<Xyz> {
        Aabb {
            min: self.corner(UVec3::ZERO),
            max: self.corner(self.counts),
        }
    }

    /// The box around the cells of some blocks that are each 2 to the power of `shift` of them wide.
    #[inline(always)]
    pub fn around(&self, shift: u32, blocks: Cells) -> Aabb<Xyz> {
        Aabb {
            min: self.corner(blocks.first << shift),
            max: self.corner(((blocks.last + 1) << shift).min(self.counts)),
        }
    }

    /// A point in units of cells, to within a few roundings.
    #[inline(always)]
    pub fn position(&self, point: Vec3A) -> Vec3A {
        (point - self.origin) / self.step
    }

    /// The cells between two [positions](Self::position), or the nearest ones.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn cells<S: Simd>(&self, simd: S, [low, high]: [Vec3A; 2]) -> Cells {
        // In lanes, because a cast of one number also checks its range, with a branch or two selects.
        let both = f32x8::load_array(
            simd,
            [low.x, low.y, low.z, 0.0, high.x, high.y, high.z, 0.0],
        );
        let whole: i32x8<S> = both.max(0.0).min(MAX_MEMBERS as f32).to_int();
        let [x, y, z] = (self.counts - 1).to_array().map(u32::cast_signed);
        let cells = whole.min(i32x8::load_array(simd, [x, y, z, 0, x, y, z, 0]));
        let at = |lane: usize| cells[lane].cast_unsigned();
        Cells {
            first: UVec3::new(at(0), at(1), at(2)),
            last: UVec3::new(at(4), at(5), at(6)),
        }
    }

    pub fn all_cells(&self) -> Cells {
        Cells {
            first: UVec3::ZERO,
            last: self.counts - 1,
        }
    }

    /// The last cell along an axis whose least corner is at most `value`, or else the first cell.
    pub fn last_cell_up_to(&self, axis: usize, value: f32) -> u32 {
        let (origin, step) = (f64::from(self.origin[axis]), f64::from(self.step[axis]));
        let starts_by = |cell: u32| self.corner(UVec3::splat(cell))[axis] <= value;
        let last = self.counts[axis] - 1;
        let guess = (((f64::from(value) - origin) / step) as u32).min(last);
        // The corners are rounded, and far from zero many of them may be equal.
        let (mut low, mut high) = match starts_by(guess) {
            true if guess == last || !starts_by(guess + 1) => return guess,
            true => (guess + 1, last),
            false => (0, guess),
        };
        while low < high {
            let middle = (low + high).div_ceil(2);
            (low, high) = match starts_by(middle) {
                true => (middle, high),
                false => (low, middle - 1),
            };
        }
        low
    }
}

/// A box of cells or blocks, with both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub first: UVec3,
    pub last: UVec3,
}

impl Cells {
    /// The lowest level at which the blocks that hold them fit in a node.
    #[inline(always)]
    pub fn level(&self) -> u32 {
        let level = ((self.last - self.first).max_element() | 1).ilog2() / 2;
        level + u32::from(self.blocks(level).counts().max_element() > 4)
    }

    /// The blocks of a level that hold them.
    #[inline(always)]
    pub fn blocks(&self, level: u32) -> Self {
        self.shifted(2 * level)
    }

    /// The blocks that hold them, of those that are 2 to the power of `shift` cells wide.
    #[inline(always)]
    pub fn shifted(&self, shift: u32) -> Self {
        Self {
            first: self.first >> shift,
            last: self.last >> shift,
        }
    }

    #[inline(always)]
    pub fn counts(&self) -> UVec3 {
        self.last - self.first + 1
    }

    /// With x changing fastest, and z slowest.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(UVec3)) {
        let (first, end) = (self.first, self.last + 1);
        for z in first.z..end.z {
            for y in first.y..end.y {
                for x in first.x..end.x {
                    visit(UVec3::new(x, y, z));
                }
            }
        }
    }
}

/// The caller's indices, if each is below its count.
#[inline(always)]
pub(crate) fn checked_cell([x, y, z]: [usize; 3], counts: UVec3) -> Option<UVec3> {
    let [along_x, along_y, along_z] = to_indices(counts);
    (x < along_x && y < along_y && z < along_z).then(|| UVec3::new(x as u32, y as u32, z as u32))
}

#[inline(always)]
pub(crate) fn to_indices(cell: UVec3) -> [usize; 3] {
    [cell.x as usize, cell.y as usize, cell.z as usize]
}
