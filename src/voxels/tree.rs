//! Voxels without their vector type: a bit for each, and a bit above for each brick that has any.

use alloc::boxed::Box;
use core::iter::successors;

use glam::UVec3;

use super::bricks::Bricks;
use crate::grid::{GridError, Lattice, MAX_MEMBERS, lane_of};
use crate::math::Xyz;
use crate::primitives::Aabb;

#[derive(Clone, PartialEq)]
pub(super) struct Tree {
    pub lattice: Lattice,
    /// The box around the whole grid.
    pub bounds: Aabb<Xyz>,
    /// The voxels first, and one brick last.
    pub levels: Box<[Bricks]>,
}

/// Checks all that `Voxels::new` is given.
pub(super) fn checked_lattice(
    origin: Xyz,
    voxel_size: Xyz,
    dimensions: [usize; 3],
) -> Result<Lattice, GridError> {
    if let Some(axis) = dimensions.iter().position(|&count| count == 0) {
        return Err(GridError::ZeroDimension { axis });
    }
    let limit = MAX_MEMBERS;
    if dimensions.into_iter().fold(1, usize::saturating_mul) > limit {
        return Err(GridError::TooManyVoxels { dimensions, limit });
    }
    let lattice = Lattice {
        origin: origin.into(),
        step: voxel_size.into(),
        counts: dimensions.map(|count| count as u32).into(),
    };
    lattice.validate("voxel_size").map(|()| lattice)
}

impl Tree {
    /// With no voxel filled.
    pub fn new(lattice: Lattice) -> Self {
        let above =
            |below: &Bricks| (below.counts != UVec3::ONE).then(|| Bricks::new(below.counts));
        Self {
            lattice,
            bounds: lattice.bounds(),
            levels: successors(Some(Bricks::new(lattice.counts)), above).collect(),
        }
    }

    /// Asks about each voxel once, in the order of their indices.
    #[inline]
    pub fn from_fn(lattice: Lattice, mut is_filled: impl FnMut(UVec3) -> bool) -> Self {
        let (mut tree, counts) = (Self::new(lattice), lattice.counts);
        for z in 0..counts.z {
            for y in 0..counts.y {
                for first in (0..counts.x).step_by(4) {
                    let mut row = 0;
                    for x in first..counts.x.min(first + 4) {
                        row |= u64::from(is_filled(UVec3::new(x, y, z))) << (x - first);
                    }
                    if row != 0 {
                        let voxel = UVec3::new(first, y, z);
                        tree.flip(voxel / 4, row << lane_of(voxel));
                    }
                }
            }
        }
        tree
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.levels) + self.levels.iter().map(Bricks::heap_bytes).sum::<usize>()
    }

    pub fn any_filled(&self) -> bool {
        (self.levels.last()).is_some_and(|top| top.brick(UVec3::ZERO) != 0)
    }

    #[inline]
    pub fn get(&self, voxel: UVec3) -> bool {
        self.levels[0].get(voxel)
    }

    #[inline]
    pub fn set(&mut self, voxel: UVec3, is_filled: bool) {
        let differs = self.get(voxel) != is_filled;
        self.flip(voxel / 4, u64::from(differs) << lane_of(voxel));
    }

    /// Flips some lanes of a brick of voxels, and goes up while a brick gains its first bit or
    /// loses its last.
    #[inline]
    fn flip(&mut self, mut at: UVec3, mut lanes: u64) {
        for level in &mut self.levels {
            let before = level.brick(at);
            level.flip(at, lanes);
            if (before == 0) == (before == lanes) {
                return;
            }
            (at, lanes) = (at / 4, 1 << lane_of(at));
        }
    }
}
