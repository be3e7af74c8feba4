//! The contents of a batch of still shapes: their fields, and a box around each.

use alloc::vec::Vec;

use super::record::Record;
use super::rows::{Block, Rows};
use super::scan::Scan;
use crate::filter::{Boxes, Probe, TRIANGLE_ROWS, WIDTH};
use crate::primitives::{Shape, ShapeRef};

#[derive(Clone, Debug)]
pub(super) struct Store<const FIELDS: usize> {
    pub rows: Rows<FIELDS>,
    boxes: Vec<Boxes>,
}

impl<const FIELDS: usize> Store<FIELDS> {
    pub const fn new() -> Self {
        Self {
            rows: Rows::new(),
            boxes: Vec::new(),
        }
    }

    pub fn reserve(&mut self, additional: usize) {
        self.rows.reserve(additional);
        self.boxes.reserve(additional.div_ceil(WIDTH));
    }

    pub fn push(&mut self, shape: &(impl Record<FIELDS> + Shape)) {
        self.rows.push(shape.to_record());
        self.boxes.resize(self.rows.blocks().len(), Boxes::EMPTY);
        enclose(&mut self.boxes, self.rows.len() - 1, &shape.shape_ref());
    }

    #[track_caller]
    pub fn set(&mut self, index: usize, shape: &(impl Record<FIELDS> + Shape)) {
        self.rows.set(index, shape.to_record());
        enclose(&mut self.boxes, index, &shape.shape_ref());
    }

    #[track_caller]
    pub fn swap_remove<T: Record<FIELDS> + Shape>(&mut self, index: usize) -> T {
        let removed = self.rows.swap_remove(index);
        if let Some(moved) = self.rows.get(index) {
            enclose(&mut self.boxes, index, &T::from_record(moved).shape_ref());
        }
        let vacant = self.rows.len();
        self.boxes[vacant / WIDTH].clear(vacant % WIDTH);
        self.boxes.truncate(self.rows.blocks().len());
        T::from_record(removed)
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.boxes.clear();
    }

    /// Searches the members, which are `T`s. `triangles` are their rows, if that is what they are.
    #[inline]
    pub fn for_each_candidate<T: Record<FIELDS> + Shape>(
        &self,
        triangles: &[Block<TRIANGLE_ROWS>],
        probe: &Probe<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        let scan = Scan {
            len: self.rows.len(),
            boxes: &self.boxes,
            triangles,
            visit: &mut |index| visit(index, &T::from_record(self.rows.record(index)).shape_ref()),
        };
        scan.search(probe, limit);
    }
}

fn enclose(boxes: &mut [Boxes], index: usize, shape: &ShapeRef<'_>) {
    let (boxes, lane) = (&mut boxes[index / WIDTH], index % WIDTH);
    if shape.is_finite() {
        let bounds = shape.bounds();
        boxes.set(lane, bounds.min, bounds.max);
    } else {
        boxes.clear(lane);
    }
}
