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
        if self.sharing == 0 {
            return (number as usize, 0);
        }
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
        let (bricks, offset) = (bits.blocks(1), bits.first % 4);
        let low = self.joined_layers(bricks, bricks.first.y, offset);
        let high = self.joined_layers(bricks, bricks.last.y, offset);
        let both = u128::from(high) << u64::BITS | u128::from(low);
        (both >> (LAYER * offset.y)) as u64 & first_lanes(bits.counts())
    }

    /// The four bricks at one `y`, joined along x and then along z.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn joined_layers(&self, Cells { first, last }: Cells, y: u32, offset: UVec3) -> u64 {
        // The lanes that come from the first brick on each axis.
        let own_x = first_lanes(UVec3::new(4 - offset.x, 4, 4));
        let own_z = first_lanes(UVec3::new(4, 4, 4 - offset.z));
        let (a, b) = (
            self.brick(first.with_y(y)),
            self.brick(UVec3::new(last.x, y, first.z)),
        );
        let (c, d) = (
            self.brick(UVec3::new(first.x, y, last.z)),
            self.brick(last.with_y(y)),
        );
        let (near, far) = (
            join([a, b], own_x, offset.x, 4),
            join([c, d], own_x, offset.x, 4),
        );
        join([near, far], own_z, 4 * offset.z, LAYER)
    }
}

/// Moves two neighbours down by `shift` lanes, along an axis that is `width` lanes long.
#[inline(always)]
fn join([low, high]: [u64; 2], own: u64, shift: u32, width: u32) -> u64 {
    (low >> shift & own) | (high << (width - shift) & !own)
}
