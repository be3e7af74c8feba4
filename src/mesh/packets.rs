//! The triangles of a mesh, stored leaf by leaf.

use alloc::boxed::Box;
use alloc::vec;

use crate::bvh::{Item, Leaf};
use crate::filter::{TRIANGLE_ROWS, TrianglePacket, WIDTH};
use crate::math::{Vector, Xyz};
use crate::primitives::Triangle;
use crate::simd::prefetch_line;

/// The coordinates, then the caller's index.
const ROWS: usize = TRIANGLE_ROWS + 1;

/// Each leaf is `ROWS` rows only as long as it has triangles, so a part-filled leaf wastes nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Packets {
    words: Box<[f32]>,
    /// For each of the caller's indices, its leaf times `WIDTH`, plus its lane.
    places: Box<[u32]>,
}

impl Packets {
    pub fn new(
        items: &[Item],
        leaves: impl Iterator<Item = Leaf>,
        corners: &dyn Fn(usize) -> [Xyz; 3],
    ) -> Self {
        if items.is_empty() {
            return Self::default();
        }
        // The last leaf is read as if it were full, like every other.
        let mut words = vec![0.0; (items.len() + WIDTH - 1) * ROWS].into_boxed_slice();
        let mut places = vec![0; items.len()].into_boxed_slice();
        for leaf in leaves {
            let rows = &mut words[leaf.first() * ROWS..][..WIDTH * ROWS];
            for (lane, item) in items[leaf.items()].iter().enumerate() {
                let index = item.index() as usize;
                for (row, &coordinate) in corners(index).as_flattened().iter().enumerate() {
                    rows[row * leaf.len() + lane] = coordinate;
                }
                rows[TRIANGLE_ROWS * leaf.len() + lane] = f32::from_bits(item.index());
                places[index] = leaf.0 * WIDTH as u32 + lane as u32;
            }
        }
        Self { words, places }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.places)
    }

    #[inline(always)]
    pub fn packet(&self, leaf: Leaf) -> TrianglePacket<'_> {
        TrianglePacket::new(self.rows(leaf), leaf.len())
    }

    /// Where a leaf's rows start, for prefetching.
    #[inline(always)]
    pub fn address(&self, leaf: Leaf) -> *const u8 {
        self.words.as_ptr().wrapping_add(leaf.first() * ROWS).cast()
    }

    /// Starts to load a leaf's indices, which are read only after its corners have been judged.
    #[inline(always)]
    pub fn prefetch_indices(&self, leaf: Leaf) {
        prefetch_line(&self.rows(leaf)[ROWS * leaf.len() - 1]);
    }

    /// The caller's index of a triangle in a leaf.
    #[inline(always)]
    pub fn index(&self, leaf: Leaf, lane: usize) -> usize {
        self.rows(leaf)[TRIANGLE_ROWS * leaf.len() + lane].to_bits() as usize
    }

    /// The leaf and the lane of one of the caller's indices.
    #[inline]
    pub fn place(&self, index: usize) -> (Leaf, usize) {
        let place = self.places[index];
        (Leaf(place / WIDTH as u32), place as usize % WIDTH)
    }

    pub fn triangle<V: Vector>(&self, index: usize) -> Triangle<V> {
        let (leaf, lane) = self.place(index);
        self.packet(leaf).triangle(lane)
    }

    /// Moves one of a leaf's triangles.
    #[inline]
    pub fn set_corners(&mut self, leaf: Leaf, lane: usize, corners: &[Xyz; 3]) {
        let rows = &mut self.words[leaf.first() * ROWS..][..WIDTH * ROWS];
        for (row, &coordinate) in corners.as_flattened().iter().enumerate() {
            rows[row * leaf.len() + lane] = coordinate;
        }
    }

    #[inline(always)]
    fn rows(&self, leaf: Leaf) -> &[f32] {
        &self.words[leaf.first() * ROWS..][..WIDTH * ROWS]
    }
}
