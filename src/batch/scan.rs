//! The search of a batch: every block of eight in turn.

use fearless_simd::Simd;

use super::rows::Block;
use crate::lanes::{self, Boxes, Queue, Search, Sieve, TRIANGLE_ROWS, TrianglePacket, WIDTH};
use crate::set::Probe;

pub(super) struct Scan<'a> {
    pub len: usize,
    pub boxes: &'a [Boxes],
    /// The members if they are triangles, which fill their boxes so poorly that a second filter pays.
    pub triangles: &'a [Block<TRIANGLE_ROWS>],
    /// Is given a member that may answer the query. Returns the limit from then on.
    pub visit: &'a mut dyn FnMut(usize) -> f32,
}

impl Scan<'_> {
    /// Visits at least every member that answers the probe within the limit.
    pub fn run(self, probe: &Probe<'_>, limit: f32) {
        lanes::search(probe, limit, self);
    }
}

impl Search for Scan<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sift<S: Simd, V: Sieve>(self, simd: S, sieve: &V, mut limit: f32) {
        let mut blocks = self.boxes.iter().enumerate();
        while limit >= 0.0 {
            // A loop without a call in it keeps the query in registers.
            let (block, mut passed) = loop {
                let Some((block, boxes)) = blocks.next() else {
                    return;
                };
                let passed = sieve.boxes(simd, boxes, limit);
                if passed.lanes() != 0 {
                    break (block, passed);
                }
            };
            if let Some(Block(rows)) = self.triangles.get(block) {
                let packet = TrianglePacket::new(rows.as_flattened(), WIDTH);
                passed = sieve.triangles(simd, packet, limit).only(passed.mask);
            }
            let mut queue = Queue::new(passed);
            while let Some(lane) = queue.pop(limit) {
                limit = sieve.key((self.visit)(block * WIDTH + lane));
            }
        }
    }

    #[inline(never)]
    fn visit_all(self) {
        (0..self.len).find(|&index| (self.visit)(index) < 0.0);
    }
}
