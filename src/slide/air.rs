//! Moving without ground: straight along the motion, and along whatever is too steep to stand on.

use glam::DVec3;

use super::body::Body;
use super::list::List;
use super::planes::{Barrier, Limit, nearest_allowed};
use super::rules::UPRIGHT;
use super::world::Touch;

pub(super) const MOST_LEGS: usize = 6;

/// The end of a flight on ground.
pub(super) struct Landing {
    pub ground: Touch,
    /// Whether the contact is on that ground's slope, rather than on an edge beside it.
    pub is_on_slope: bool,
    /// The share of the motion that is still to go.
    pub left: f64,
}

impl Body<'_> {
    /// Moves by the share `left` of `motion`, or until the shape lands no higher than `highest`.
    pub fn fly(&mut self, motion: DVec3, mut left: f64, highest: f64) -> Option<Landing> {
        let is_falling = self.rules.height(motion) <= 0.0;
        let mut barriers = List::<Barrier, MOST_LEGS>::new();
        let mut leg = motion * left;
        for _ in 0..MOST_LEGS {
            if !self.is_worth_moving(leg, motion) {
                break;
            }
            let stop = self.advance(leg)?;
            left *= 1.0 - stop.share;
            let is_on_slope = self.rules.is_walkable(stop.touch.normal);
            // An edge holds only what comes down on it: a jump carries on past.
            if (is_falling || is_on_slope)
                && let Some(ground) = self.ground_at(stop.touch, highest)
            {
                self.report(ground, left);
                return Some(Landing {
                    ground,
                    is_on_slope,
                    left,
                });
            }
            self.report(stop.touch, left);
            barriers.push(self.barrier(stop.touch));
            leg = self.deflect(motion * left, &barriers)?;
        }
        None
    }

    /// The part of `wanted` that the barriers allow.
    fn deflect(&self, wanted: DVec3, barriers: &[Barrier]) -> Option<DVec3> {
        let rules = self.rules;
        let mut limits = List::<Limit, { MOST_LEGS + 1 }>::new();
        // A steep slope is a wall to the level part, so pushing at it neither climbs nor clings.
        // Other walls must count here too, or the slope could turn the push back along them.
        if (barriers.iter()).any(|barrier| rules.height(barrier.normal) > UPRIGHT) {
            let is_wall = |barrier: &&Barrier| !rules.is_walkable(-barrier.normal);
            for barrier in barriers.iter().filter(is_wall) {
                limits.push(Limit {
                    normal: rules.level(barrier.normal),
                    ..barrier.limit(self.offset)
                });
            }
        }
        let rise = rules.height(wanted);
        let wanted = nearest_allowed(rules.level(wanted), &limits)? + rules.up * rise;

        limits.truncate(0);
        // Nor may a crease turn the motion upwards.
        limits.push(Limit {
            normal: -rules.up,
            least: -rise.max(0.0),
        });
        for barrier in barriers {
            limits.push(barrier.limit(self.offset));
        }
        nearest_allowed(wanted, &limits)
    }
}
