//! A height field without its vector type: the samples, under a min-max pyramid.

use alloc::boxed::Box;
use alloc::vec;
use core::iter::successors;

use glam::UVec3;

use super::samples::{NO_SPAN, Samples, Span, merge_square};
use crate::grid::Cells;
use crate::math::Xyz;
use crate::primitives::Aabb;
use crate::simd::prefetch_line;

/// Rows are read four at a time, which from the last block goes this far past the end.
const PADDING: usize = 3;

/// The span of each block of one level, row by row.
#[derive(Clone, PartialEq)]
pub(super) struct Level {
    pub counts: UVec3,
    spans: Box<[Span]>,
}

impl Level {
    /// For so many blocks of the level below.
    fn above(below: UVec3) -> Self {
        let counts = (below + 3) / 4;
        let spans = vec![NO_SPAN; counts.element_product() as usize + PADDING].into();
        Self { counts, spans }
    }

    #[inline(always)]
    fn place(&self, at: UVec3) -> usize {
        (at.z * self.counts.x + at.x) as usize
    }

    /// Four spans along x, from a block on, or from `rows` further along z. Those outside the field
    /// mean nothing.
    #[inline(always)]
    pub fn row(&self, first: UVec3, rows: u32) -> &[f32] {
        let at = first.with_z((first.z + rows).min(self.counts.z - 1));
        self.spans[self.place(at)..][..4].as_flattened()
    }
}

/// Level 0 is the cells, whose spans are worked out when they are needed. Holes have none.
#[derive(Clone, PartialEq)]
pub(super) struct Pyramid {
    pub samples: Samples,
    /// From level 1 up to a single block.
    pub levels: Box<[Level]>,
    /// `None` if every cell is a hole.
    pub bounds: Option<Aabb<Xyz>>,
}

impl Pyramid {
    pub fn new(samples: Samples) -> Self {
        let above =
            |below: &Level| (below.counts != UVec3::ONE).then(|| Level::above(below.counts));
        let mut pyramid = Self {
            levels: successors(Some(Level::above(samples.lattice.counts)), above).collect(),
            samples,
            bounds: None,
        };
        pyramid.refresh(pyramid.samples.lattice.all_cells());
        pyramid
    }

    pub fn heap_bytes(&self) -> usize {
        let spans = self.levels.iter().map(|level| size_of_val(&*level.spans));
        self.samples.heap_bytes() + size_of_val(&*self.levels) + spans.sum::<usize>()
    }

    /// The number of blocks along each axis.
    #[inline(always)]
    pub fn counts(&self, level: u32) -> UVec3 {
        ((self.samples.lattice.counts - 1) >> (2 * level)) + 1
    }

    /// Starts to load the two lowest nodes over a cell. Those levels are too large for the cache.
    #[inline(always)]
    pub fn prefetch(&self, cell: UVec3) {
        for z in 0..5 {
            prefetch_line(self.samples.row::<1>(cell / 4 * 4, z));
        }
        for z in 0..4 {
            prefetch_line(&self.levels[0].row(cell / 16 * 4, z)[0]);
        }
    }

    /// The span of `WIDTH` by `WIDTH` blocks of a level, as far as they are in the field.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn span<const WIDTH: u32>(&self, level: u32, first: UVec3) -> Span {
        let last = self.counts(level) - 1;
        let Some(index) = level.checked_sub(1) else {
            return self.samples.span::<WIDTH>(first);
        };
        let level = &self.levels[index as usize];
        merge_square(first, WIDTH, last, |at| level.spans[level.place(at)])
    }

    /// The box around some cells' triangles, unless they have none.
    #[inline]
    pub fn with_span(mut cells: Aabb<Xyz>, [low, high]: Span) -> Option<Aabb<Xyz>> {
        (cells.min[1], cells.max[1]) = (low, high);
        (low <= high).then_some(cells)
    }

    /// Brings the blocks above some cells up to date, as far up as any of them changes.
    pub fn refresh(&mut self, mut changed: Cells) {
        self.prefetch(changed.first);
        for below in 0..self.levels.len() {
            let mut is_changed = false;
            changed = changed.blocks(1);
            changed.for_each(|at| {
                let span = self.span::<4>(below as u32, at * 4);
                let level = &mut self.levels[below];
                let place = level.place(at);
                is_changed |= core::mem::replace(&mut level.spans[place], span) != span;
            });
            if !is_changed {
                return;
            }
        }
        let span = self.span::<1>(self.levels.len() as u32, UVec3::ZERO);
        self.bounds = Self::with_span(self.samples.lattice.bounds(), span);
    }
}
