//! Dividing a list of boxes in two.

use glam::Vec4;

use super::bounds::{Bounds, Item};
use crate::filter::WIDTH;
use crate::math::{lexicographic, ordered_bits};

/// A longer list is judged by a sample of this many boxes.
const SAMPLE_SIZE: usize = 256;

/// Reorders more than a leaf's worth of items into two halves, all of whose leaves but one can be
/// full, and returns the length of the first.
pub(super) fn evenly(items: &mut [Item]) -> usize {
    let centers = center_bounds(items);
    let axis = (centers.max - centers.min).truncate().max_position();
    let middle = items.len().div_ceil(2 * WIDTH) * WIDTH;
    // Ties go by index, so that the halves do not depend on how the standard library selects.
    items.select_nth_unstable_by_key(middle, |item| {
        lexicographic([ordered_bits(item.center()[axis]), item.index()])
    });
    middle
}

/// Reorders the items into the two parts that queries meet least often (the surface area
/// heuristic), and returns the length of the first. `None` if their centres do not differ.
pub(super) fn by_area(items: &mut [Item]) -> Option<usize> {
    let cut = match items.len() {
        ..=32 => best_cut::<8>(items),
        33..=SAMPLE_SIZE => best_cut::<16>(items),
        _ => best_cut::<16>(&sample(items)),
    }?;
    // Every item is swapped, because a branch here would be mispredicted half of the time.
    let mut first_len = 0;
    for next in 0..items.len() {
        let is_first = (cut.grid.position(&items[next]).cmplt(cut.before)).any();
        items.swap(first_len, next);
        first_len += usize::from(is_first);
    }
    Some(first_len)
}

/// Steps by the golden ratio: an even stride could pick a single column of a grid.
fn sample(items: &[Item]) -> [Item; SAMPLE_SIZE] {
    core::array::from_fn(|step| {
        let fraction = u64::from((step as u32).wrapping_mul(0x9E37_79B9));
        items[((fraction * items.len() as u64) >> 32) as usize]
    })
}

fn center_bounds(items: &[Item]) -> Bounds {
    let centers = items.iter().map(|item| Bounds::around(item.center()));
    centers.fold(Bounds::EMPTY, Bounds::merge)
}

/// Sorts centres into equal bins along each axis.
#[derive(Clone, Copy)]
struct Grid {
    origin: Vec4,
    scale: Vec4,
}

impl Grid {
    /// Adding this rounds a small number to a whole one, and leaves it in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;

    fn new(items: &[Item], bins: usize) -> Self {
        let centers = center_bounds(items);
        let scale = Vec4::splat(bins as f32 - 1.0) / (centers.max - centers.min);
        Self {
            origin: centers.min,
            scale: Vec4::select(scale.cmplt(Vec4::INFINITY), scale, Vec4::ZERO),
        }
    }

    /// The item's bin on each axis, plus `ROUNDER`.
    #[inline]
    fn position(&self, item: &Item) -> Vec4 {
        (item.center() - self.origin) * self.scale + Self::ROUNDER
    }
}

/// Items whose position is below `before`, which is finite on one axis, go first.
struct Cut {
    grid: Grid,
    before: Vec4,
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self {
        bounds: Bounds::EMPTY,
        count: 0,
    };

    #[inline]
    fn add(&mut self, bounds: Bounds, count: u32) {
        self.bounds = self.bounds.merge(bounds);
        self.count += count;
    }

    /// A leaf costs the same however full it is.
    #[inline]
    fn cost(&self) -> f32 {
        self.bounds.area() * self.count.div_ceil(WIDTH as u32) as f32
    }
}

fn best_cut<const BINS: usize>(items: &[Item]) -> Option<Cut> {
    let grid = Grid::new(items, BINS);
    let mut axes = [[Bin::EMPTY; BINS]; 3];
    for item in items {
        let position = grid.position(item).to_array();
        for (bins, position) in axes.iter_mut().zip(position) {
            bins[position.to_bits() as usize % BINS].add(item.0, 1);
        }
    }

    // An empty side costs infinity times zero, which is never the least.
    let (mut least_cost, mut best) = (f32::INFINITY, (0, 0));
    for (axis, bins) in axes.iter().enumerate() {
        let mut costs_from = [0.0; BINS];
        let mut side = Bin::EMPTY;
        for bin in (1..BINS).rev() {
            side.add(bins[bin].bounds, bins[bin].count);
            costs_from[bin] = side.cost();
        }
        side = Bin::EMPTY;
        for bin in 1..BINS {
            side.add(bins[bin - 1].bounds, bins[bin - 1].count);
            let cost = side.cost() + costs_from[bin];
            (least_cost, best) = core::hint::select_unpredictable(
                cost < least_cost,
                (cost, (axis, bin)),
                (least_cost, best),
            );
        }
    }
    let mut before = Vec4::NEG_INFINITY;
    before[best.0] = Grid::ROUNDER + best.1 as f32;
    (least_cost < f32::INFINITY).then_some(Cut { grid, before })
}
