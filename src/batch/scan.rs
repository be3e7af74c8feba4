//! The search of a batch: every block of eight in turn.

use fearless_simd::Simd;

use super::rows::Block;
use crate::filter::{
    BoxFilter, BoxSearch, Boxes, Passed, Probe, Queue, TRIANGLE_ROWS, TriangleFilter,
    TrianglePacket, TriangleSearch, WIDTH, search_boxes, search_triangles,
};

pub(super) struct Scan<'a> {
    pub len: usize,
    pub boxes: &'a [Boxes],
    /// The members if they are triangles, and otherwise empty.
    pub triangles: &'a [Block<TRIANGLE_ROWS>],
    /// Is given a member that may answer the query. Returns the limit from then on.
    pub visit: &'a mut dyn FnMut(usize) -> f32,
}

impl Scan<'_> {
    /// Visits at least every member that answers the probe within the limit.
    pub fn search(self, probe: &Probe<'_>, limit: f32) {
        if self.triangles.is_empty() {
            search_boxes(probe, limit, self);
        } else {
            search_triangles(probe, limit, self);
        }
    }

    /// `refine` filters again the lanes of a block whose boxes passed.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<S: Simd>(
        self,
        simd: S,
        filter: &impl BoxFilter,
        mut limit: f32,
        refine: impl Fn(usize, Passed<S>, f32) -> Passed<S>,
    ) {
        let mut blocks = self.boxes.iter().enumerate();
        while limit >= 0.0 {
            // A loop without a call in it keeps the query in registers.
            let (block, passed) = loop {
                let Some((block, boxes)) = blocks.next() else {
                    return;
                };
                let passed = filter.boxes(simd, boxes, limit);
                if passed.lanes() != 0 {
                    break (block, passed);
                }
            };
            let mut queue = Queue::new(refine(block, passed, limit));
            while let Some(lane) = queue.pop(limit) {
                limit = filter.key((self.visit)(block * WIDTH + lane));
            }
        }
    }
}

impl BoxSearch for Scan<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, filter: &impl BoxFilter, limit: f32) {
        self.scan(simd, filter, limit, |_, passed, _| passed);
    }

    #[inline(never)]
    fn visit_all(self) {
        (0..self.len).find(|&index| (self.visit)(index) < 0.0);
    }
}

impl TriangleSearch for Scan<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<S: Simd, F: TriangleFilter>(self, simd: S, filter: &F, limit: f32) {
        let triangles = self.triangles;
        self.scan(
            simd,
            filter.box_filter(),
            limit,
            #[inline(always)]
            |block, passed, limit| {
                let packet = TrianglePacket::new(triangles[block].0.as_flattened(), WIDTH);
                filter.triangles(simd, packet, limit).only(passed.mask)
            },
        );
    }

    fn visit_all(self) {
        BoxSearch::visit_all(self);
    }
}
