//! A box of bits, in bricks of 4 × 4 × 4.

use alloc::boxed::Box;
use alloc::vec;

use glam::UVec3;

use crate::grid::{Cells, LAYER, first_lanes, lane_of};

/// The most bricks that share a word: those of a single row of bits, which use four lanes each.
const MOST_SHARING: usize = 16;

/// A brick is the lanes of a node. In a box that is only one or two bits thick, several bricks
/// share a word, each in the lanes that the others leave unused.
#[derive(Clone, PartialEq)]
pub(super) struct Bricks {
    words: Box<[u64]>,
    /// The number of bricks along each axis.
    pub counts: UVec3,
    /// The lanes that a brick may use.
    used: u64,
    /// 2 to this power of bricks share a word.
    sharing: u32,
    /// How far up its word each of them lies.
    shifts: [u8; MOST_SHARING],
}

impl Bricks {
    /// So many bits along each axis, all clear.
    pub fn new(bits: UVec3) -> Self {
        let counts = (bits + 3) / 4;
        let thickness = bits.map(|count| count.min(4).next_power_of_two());
        // The bits of a lane's number that are 0 in every used lane.
        let spare = !lane_of(thickness - 1) % u64::BITS;
        let mut places = (0..u64::BITS).filter(|shift| shift & !spare == 0);
        let sharing = spare.count_ones().min(MOST_SHARING.ilog2());
        Self {
            words: vec![0; counts.element_product().div_ceil(1 << sharing) as usize].into(),
            counts,
            used: first_lanes(thickness),
            sharing,
            shifts: core::array::from_fn(|_| places.next().unwrap_or(0) as u8),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// The word that a brick is in, and how far up.
    #[inline(always)]
    fn place(&self, at: UVec3) -> (usize, u32) {
        let number = at.x + self.counts.x * (at.z + self.counts.z * at.y);
        let within = (number & ((1 << self.sharing) - 1)) as usize % MOST_SHARING;
        (
            (number >> self.sharing) as usize,
            self.shifts[within].into(),
        )
    }

    #[inline(always)]
    pub fn brick(&self, at: UVec3) -> u64 {
        let (word, shift) = self.place(at);
        self.words[word] >> shift & self.used
    }

    /// Flips some lanes of a brick.
    #[inline(always)]
    pub fn flip(&mut self, at: UVec3, lanes: u64) {
        let (word, shift) = self.place(at);
        self.words[word] ^= lanes << shift;
    }

    #[inline(always)]
    pub fn get(&self, bit: UVec3) -> bool {
        self.brick(bit / 4) >> lane_of(bit) & 1 != 0
    }

    /// Up to 4 × 4 × 4 bits from anywhere, as the lanes of one node. They lie in up to eight
    /// bricks, which are joined along one axis after another, without a branch.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn node(&self, bits: Cells) -> u64 {
        let (Cells { first, last }, offset) = (bits.blocks(1), bits.first % 4);
        // The lanes that come from the first brick on each axis.
        let own_x = first_lanes(UVec3::new(4 - offset.x, 4, 4));
        let own_z = first_lanes(UVec3::new(4, 4, 4 - offset.z));
        let join = |low: u64, high: u64, own: u64, shift: u32, width: u32| {
            (low >> shift & own) | (high << (width - shift) & !own)
        };
        let row = |y: u32, z: u32| {
            let low = self.brick(UVec3::new(first.x, y, z));
            let high = self.brick(UVec3::new(last.x, y, z));
            join(low, high, own_x, offset.x, 4)
        };
        let layers = |y: u32| join(row(y, first.z), row(y, last.z), own_z, 4 * offset.z, LAYER);
        let both = u128::from(layers(last.y)) << u64::BITS | u128::from(layers(first.y));
        (both >> (LAYER * offset.y)) as u64 & first_lanes(bits.counts())
    }
}
