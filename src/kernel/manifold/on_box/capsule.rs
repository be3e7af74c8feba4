//! A capsule or a segment that touches a box at one point.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::face::{OnBox, slab};
use crate::kernel::manifold::alongside::PARALLEL_SLOPE;
use crate::kernel::manifold::names::{Names, corner_name, edge_name, id};
use crate::math::{Compare, Xyz, max, min, to_f64};
use crate::results::Contact;
use crate::simd::DVec3x4;

impl OnBox<'_> {
    /// The id of the contact with a capsule or a segment, if that is all of the patch.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn lone_id<S: Simd>(&self, simd: S, contact: &Contact<Xyz>) -> Option<u32> {
        let ends = [
            self.point(to_f64(self.other.points[0])),
            self.point(to_f64(self.other.points[1])),
        ];
        let witness = self.point(to_f64(if self.side > 0.0 {
            contact.point_b
        } else {
            contact.point_a
        }));
        let (way, half) = (ends[1] - ends[0], self.face.half);
        let (run, reach) = (way.abs(), ends[0].abs().max(ends[1].abs()));
        let (weld, near) = self
            .frame
            .weld_and_near(min(self.face.width(), max(run.x + run.y, run.z)));

        // It runs there in the first lane, and back in the second.
        let (starts, edges) = (
            DVec3x4::gather(simd, [ends[0], ends[1], ends[0], ends[1]]),
            DVec3x4::gather(simd, [way, -way, way, -way]),
        );
        let ((enter_x, exit_x), (enter_y, exit_y)) = (
            slab(starts.x, edges.x, half.x),
            slab(starts.y, edges.y, half.y),
        );
        let enter = enter_x.greater(enter_y.greater(0.0));
        let offsets = starts + edges * enter - witness;
        let least_depth = self.least_depth - self.frame.tie() - self.other.radius() - witness.z;
        let is_another = enter.simd_le(exit_x.lesser(exit_y.lesser(1.0)))
            & offsets.z.simd_ge(least_depth)
            & (offsets.x * offsets.x + offsets.y * offsets.y).simd_gt(weld * weld);
        let is_alongside = ((run.x < run.y * PARALLEL_SLOPE) & (reach.x >= half.x))
            | ((run.y < run.x * PARALLEL_SLOPE) & (reach.y >= half.y));
        if is_another.any_true() | is_alongside {
            return None;
        }

        // On a level capsule either end may lead, but only one is near.
        let distance = |end: usize| (ends[end] - witness).truncate().length_squared();
        let (leading, nearer) = (
            usize::from(way.z > 0.0),
            usize::from(distance(1) < distance(0)),
        );
        let end = select_unpredictable(distance(leading) <= near * near, leading, nearer);
        let names = Names {
            corner: select_unpredictable(distance(end) <= near * near, corner_name(end as u32), 0),
            edge: edge_name(0, 1),
        };
        Some(id(
            names,
            self.names(witness.truncate(), near),
            self.side > 0.0,
        ))
    }
}
