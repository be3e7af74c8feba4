//! The order in which a rebuild covers space: the cells of a k-d tree, from the low side of each
//! plane to the high side. The planes are medians of a sample, found only as they are needed.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec3A;

use super::arena::{Arena, NodeId, bytes_of};
use super::build::child_capacity;
use super::median::{self, Center};
use crate::primitives::Aabb;

const ALL_SPACE: Aabb<Vec3A> = Aabb {
    min: Vec3A::NEG_INFINITY,
    max: Vec3A::INFINITY,
};

/// A little below the 512 that three levels hold, since a sample misjudges.
const MEMBERS_PER_CELL: usize = 470;

/// One member in so many is sampled. It is odd, so that the lanes take turns.
const SAMPLE_STRIDE: u32 = 19;

/// A part of space.
#[derive(Clone, Debug)]
struct Region {
    samples: Range<usize>,
    /// One to eight times a power of eight, so that the cells fill whole nodes.
    cells: usize,
    space: Aabb<Vec3A>,
}

/// A plane above the current cell in the k-d tree.
#[derive(Clone, Debug)]
struct Split {
    axis: usize,
    coordinate: f32,
    /// The high side, unless the current cell is in it.
    pending: Option<Region>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    samples: Vec<Center>,
    path: Vec<Split>,
    /// How far the members have moved on the whole since the planes were placed. The cells go along.
    offset: Vec3A,
    /// How many cells are covered.
    number: usize,
    /// `None` when all cells are covered.
    current: Option<Aabb<Vec3A>>,
}

impl Cells {
    pub const fn new() -> Self {
        Self {
            samples: Vec::new(),
            path: Vec::new(),
            offset: Vec3A::ZERO,
            number: 0,
            current: None,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.samples) + bytes_of(&self.path)
    }

    /// Divides the space of the `count` members under a node, and goes to the first cell.
    pub fn start(&mut self, arena: &Arena, top: NodeId, count: usize) {
        (self.offset, self.number) = (Vec3A::ZERO, 0);
        self.samples.clear();
        self.path.clear();
        let mut cells = count.div_ceil(MEMBERS_PER_CELL);
        if cells > 1 {
            cells = cells.next_multiple_of(child_capacity(cells));
            self.sample(arena, top, &mut 0);
        }
        self.enter(Region {
            samples: 0..self.samples.len(),
            cells,
            space: ALL_SPACE,
        });
    }

    /// The current cell, or all space once the cells are covered.
    pub fn current(&self) -> Aabb<Vec3A> {
        self.current.map_or(ALL_SPACE, |Aabb { min, max }| Aabb {
            min: min + self.offset,
            max: max + self.offset,
        })
    }

    /// Cells whose numbers agree in their leading octal digits make up a box.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Moves all cells, unless that would overflow.
    pub fn translate(&mut self, offset: Vec3A) {
        let offset = self.offset + offset;
        if offset.is_finite() {
            self.offset = offset;
        }
    }

    /// Counts all space as covered.
    pub fn stop(&mut self) {
        self.path.clear();
        self.current = None;
    }

    /// Goes on to the next cell. The last one reaches to infinity.
    pub fn advance(&mut self) {
        (self.current, self.number) = (None, self.number + 1);
        while let Some(plane) = self.path.last_mut() {
            if let Some(region) = plane.pending.take() {
                return self.enter(region);
            }
            self.path.pop();
        }
    }

    /// Whether a point is in a cell before the current one.
    pub fn has_covered(&self, point: Vec3A) -> bool {
        let point = point - self.offset;
        for plane in &self.path {
            let is_low = point[plane.axis] <= plane.coordinate;
            if is_low != plane.pending.is_some() {
                return is_low;
            }
        }
        self.current.is_none()
    }

    /// Goes to a region's first cell.
    fn enter(&mut self, mut region: Region) {
        while region.cells > 1 {
            let unit = child_capacity(region.cells);
            let low_cells = region.cells / unit / 2 * unit;
            let samples = &mut self.samples[region.samples.clone()];
            let rank = (samples.len() as u64 * low_cells as u64 / region.cells as u64) as usize;
            let axis = median::split(samples, rank);
            let low_side = samples[..rank].iter().map(|sample| sample.on(axis));
            let coordinate = low_side.fold(f32::NEG_INFINITY, crate::math::max);
            let middle = region.samples.start + rank;
            let mut high_side = region.space;
            high_side.min[axis] = coordinate;
            self.path.push(Split {
                axis,
                coordinate,
                pending: Some(Region {
                    samples: middle..region.samples.end,
                    cells: region.cells - low_cells,
                    space: high_side,
                }),
            });
            (region.samples.end, region.cells) = (middle, low_cells);
            region.space.max[axis] = coordinate;
        }
        self.current = Some(region.space);
    }

    /// Samples in the order of the tree, which spreads the samples more evenly than chance would.
    fn sample(&mut self, arena: &Arena, id: NodeId, to_skip: &mut u32) {
        let link = &arena.links[id];
        if !link.is_leaf() {
            for slot in arena.used_slots(id) {
                self.sample(arena, arena.child(slot), to_skip);
            }
            return;
        }
        let len = link.used.count_ones();
        if *to_skip < len {
            let chosen = arena.used_slots(id).nth(*to_skip as usize);
            let position = self.samples.len();
            (self.samples)
                .extend(chosen.map(|slot| Center::new(arena.entry(slot).bounds, position)));
            *to_skip += SAMPLE_STRIDE;
        }
        *to_skip -= len;
    }
}
