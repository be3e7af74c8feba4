//! Which point of a member is closest to a given one.

use crate::filter::Probe;
use crate::kernel;
use crate::math::{Isometry, Xyz, to_f32, to_f64};
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::set::protocol::{Query, Rank};

pub struct ClosestPointQuery(pub Xyz);

pub struct ClosestPoint {
    pub point: Xyz,
    distance_squared: f64,
}

impl Query for ClosestPointQuery {
    type Hit = ClosestPoint;
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Point(self.0)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, _limit: f32) -> Option<ClosestPoint> {
        let point = kernel::closest_point(self.0, member);
        let distance_squared = to_f64(point).distance_squared(to_f64(self.0));
        // The closest point of a member that is not finite means nothing, but may look sound.
        (distance_squared.is_finite() && member.is_finite()).then_some(ClosestPoint {
            point,
            distance_squared,
        })
    }

    fn to_local(&self, pose: &Isometry, _slot: &mut Option<ShapeBuf>) -> Self {
        Self(to_f32(pose.inverse_transform_point(to_f64(self.0))))
    }

    fn hit_to_world(&self, hit: ClosestPoint, pose: &Isometry) -> Option<ClosestPoint> {
        let is_inside = hit.distance_squared == 0.0;
        let point = if is_inside {
            self.0
        } else {
            pose.transform_checked(hit.point)?
        };
        Some(ClosestPoint { point, ..hit })
    }
}

impl Rank for ClosestPoint {
    #[inline]
    fn rank(&self) -> f64 {
        self.distance_squared
    }
}
