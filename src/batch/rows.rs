//! Structure-of-arrays storage: records of `FIELDS` numbers, eight to a block.

use alloc::vec::Vec;

use crate::filter::{Row, WIDTH};

/// One row for each field.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Block<const FIELDS: usize>(pub [Row; FIELDS]);

#[derive(Clone, Debug, Default)]
pub(super) struct Rows<const FIELDS: usize> {
    blocks: Vec<Block<FIELDS>>,
    len: usize,
}

impl<const FIELDS: usize> Rows<FIELDS> {
    pub const fn new() -> Self {
        Self {
            blocks: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Lanes beyond the last record mean nothing.
    pub fn blocks(&self) -> &[Block<FIELDS>] {
        &self.blocks
    }

    pub fn reserve(&mut self, additional: usize) {
        let blocks = self.len.saturating_add(additional).div_ceil(WIDTH);
        self.blocks.reserve(blocks - self.blocks.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<[f32; FIELDS]> {
        (index < self.len).then(|| self.record(index))
    }

    #[inline]
    pub fn record(&self, index: usize) -> [f32; FIELDS] {
        let rows = &self.blocks[index / WIDTH].0;
        core::array::from_fn(|field| rows[field][index % WIDTH])
    }

    #[track_caller]
    pub fn set(&mut self, index: usize, record: [f32; FIELDS]) {
        self.check(index);
        for (row, value) in self.blocks[index / WIDTH].0.iter_mut().zip(record) {
            row[index % WIDTH] = value;
        }
    }

    pub fn push(&mut self, record: [f32; FIELDS]) {
        if self.len.is_multiple_of(WIDTH) {
            self.blocks.push(Block([[0.0; WIDTH]; FIELDS]));
        }
        self.len += 1;
        self.set(self.len - 1, record);
    }

    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> [f32; FIELDS] {
        self.check(index);
        let removed = self.record(index);
        self.set(index, self.record(self.len - 1));
        self.len -= 1;
        self.blocks.truncate(self.len.div_ceil(WIDTH));
        removed
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.len = 0;
    }

    #[track_caller]
    fn check(&self, index: usize) {
        let len = self.len;
        assert!(
            index < len,
            "index {index} is out of range for a batch of {len}"
        );
    }
}
