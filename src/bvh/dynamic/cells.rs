//! The order in which a rebuild covers space: the cells of a k-d tree, from the low side of each
//! plane to the high side. The planes are medians of a sample, found only as they are needed.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec3A;

use super::arena::{Arena, NodeId, bytes_of};
use super::build::child_capacity;
use super::median::{self, Center};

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
    /// Its greatest corner. It needs no least one: all below has been covered before it, and what
    /// has since strayed there is best taken along.
    corner: Vec3A,
}

/// A plane above the current cell in the k-d tree.
#[derive(Clone, Debug)]
struct Plane {
    axis: usize,
    coordinate: f32,
    /// The high side, unless the current cell is in it.
    pending: Option<Region>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    samples: Vec<Center>,
    path: Vec<Plane>,
    /// The greatest corner of the current cell. `None` when all are covered.
    pub current: Option<Vec3A>,
}

impl Cells {
    pub const fn new() -> Self {
        Self {
            samples: Vec::new(),
            path: Vec::new(),
            current: None,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.samples) + bytes_of(&self.path)
    }

    /// Divides the space of the `count` members under a node, and goes to the first cell.
    pub fn start(&mut self, arena: &Arena, top: NodeId, count: usize) {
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
            corner: Vec3A::INFINITY,
        });
    }

    /// Counts all space as covered.
    pub fn stop(&mut self) {
        self.path.clear();
        self.current = None;
    }

    /// Goes on to the next cell. The last one reaches to infinity.
    pub fn advance(&mut self) {
        self.current = None;
        while let Some(plane) = self.path.last_mut() {
            if let Some(region) = plane.pending.take() {
                return self.enter(region);
            }
            self.path.pop();
        }
    }

    /// Whether a point is in a cell before the current one.
    pub fn has_covered(&self, point: Vec3A) -> bool {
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
            self.path.push(Plane {
                axis,
                coordinate,
                pending: Some(Region {
                    samples: middle..region.samples.end,
                    cells: region.cells - low_cells,
                    corner: region.corner,
                }),
            });
            (region.samples.end, region.cells) = (middle, low_cells);
            region.corner[axis] = coordinate;
        }
        self.current = Some(region.corner);
    }

    /// Samples in the order of the tree, which spreads the samples more evenly than chance would.
    fn sample(&mut self, arena: &Arena, id: NodeId, to_skip: &mut u32) {
        let link = &arena.links[id];
        if !link.is_leaf {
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
