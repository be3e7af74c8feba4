//! Whether a shape touches a member.

use crate::filter::Probe;
use crate::kernel;
use crate::math::Isometry;
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::set::protocol::Query;

pub struct OverlapQuery<'a>(pub ShapeRef<'a>);

impl Query for OverlapQuery<'_> {
    type Hit = ();
    type Local<'a> = OverlapQuery<'a>;

    const ONCE_PER_MEMBER: bool = true;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::still(&self.0, 0.0)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, _limit: f32) -> Option<()> {
        kernel::overlap(&self.0, member).then_some(())
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> OverlapQuery<'a> {
        OverlapQuery(slot.insert(self.0.transformed(&pose.inverse())).shape_ref())
    }

    fn hit_to_world(&self, hit: (), _pose: &Isometry) -> Option<()> {
        Some(hit)
    }
}
