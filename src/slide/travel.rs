//! One whole move: push out, fly until there is ground, walk, and come down.

use glam::DVec3;

use super::body::{Body, Hit};
use super::footing::Footing;
use super::rules::{Rules, UPRIGHT};
use super::walk::{Caution, Walk};
use super::world::{Touch, World, rounded};
use super::{Ground, Movement};
use crate::math::{EPSILON, Xyz, to_f64};
use crate::primitives::{MAX_COORDINATE, ShapeRef};
use crate::results::SweepHit;
use crate::set::Indexed;

/// A motion that rises by less than this share of its length is level, but for rounding.
const LEVEL: f64 = 8.0 * EPSILON;

/// How many slacks below the shape ground is looked for, even with no fall and no snap.
const PROBE_SLACKS: f64 = 4.0;

/// How a shape came down after a walk.
enum Descent {
    Landed(Touch),
    InTheAir,
    /// With the offset at which the shape met it.
    OnSteepSlope(Touch, DVec3),
}

/// Moves a valid shape by a finite motion.
pub(super) fn travel(
    world: &dyn World,
    rules: &Rules,
    form: &ShapeRef<'_>,
    motion: Xyz,
    on_hit: &mut dyn FnMut(Indexed<SweepHit<Xyz>>),
) -> Movement<Xyz> {
    let mut body = Body::new(world, rules, form);
    let around = body.push_out();
    let ground = around.and_then(|around| {
        // Once turned, a longer one could overflow `f32`, and then hit nothing.
        let motion = to_f64(motion).clamp_length_max(MAX_COORDINATE.into());
        let rise = rules.height(motion);
        let is_rising = rise > LEVEL * motion.length();
        if !is_rising && let Some(footing) = body.footing_in(&around, -rise) {
            return body.go_on_ground(motion, 1.0, footing, false);
        }
        let landing = body.fly(motion, 1.0, f64::INFINITY)?;
        let footing = body.footing(landing.ground, landing.is_on_slope);
        body.go_on_ground(motion, landing.left, footing, is_rising)
    });

    for &Hit { touch, t, depth } in body.hits.iter() {
        let (point, normal) = (rounded(touch.point), rounded(touch.normal));
        let hit = SweepHit::new(t, point, normal, depth.unwrap_or(0.0), depth.is_some());
        on_hit(Indexed::new(touch.index, hit));
    }
    let ground = ground
        .map(|ground| Ground::new(rounded(ground.point), rounded(ground.normal), ground.index));
    Movement::new(rounded(body.offset), ground, around.is_none())
}

impl Body<'_> {
    /// Moves by the share `left` of `motion` from `footing`, and gives the ground at the end.
    fn go_on_ground(
        &mut self,
        motion: DVec3,
        left: f64,
        footing: Footing,
        is_rising: bool,
    ) -> Option<Touch> {
        let rules = self.rules;
        let start = self.checkpoint();
        let rise = rules.height(motion) * left;
        let snap = if is_rising { 0.0 } else { rules.snap_distance };
        let mut level_motion = rules.level(motion);

        // Each try is more cautious than the last, and the one on the spot always ends the loop.
        let mut caution = Caution::None;
        loop {
            let walk = self.walk(level_motion, left, footing, caution);
            let stride = rules.level(self.offset - start.offset);
            let above_goal = rules.height(self.offset - start.offset) - rise;
            if is_rising && above_goal < 0.0 {
                // A jump that met a slope first still gets its whole height.
                self.fly(rules.up * -above_goal, 1.0, f64::INFINITY);
                return None;
            }
            let fall = (walk.lifted + (-rise).max(0.0)).min(above_goal);
            match self.come_down(&walk, fall, above_goal + snap, stride) {
                // A shape that never loses ground cannot shuffle to and fro in a pocket.
                Descent::Landed(_) if level_motion.dot(self.offset - start.offset) < 0.0 => {
                    // The walls stay reported: they are what stopped it.
                    self.offset = start.offset;
                    (level_motion, caution) = (DVec3::ZERO, Caution::None);
                }
                Descent::Landed(ground) => {
                    self.report(ground, 0.0);
                    return Some(ground);
                }
                // It would only slide back.
                Descent::OnSteepSlope(slope, at)
                    if level_motion != DVec3::ZERO
                        && self.has_climbed(&walk, at - start.offset, slope) =>
                {
                    self.return_to(start);
                    match caution {
                        Caution::None if walk.lifted > 0.0 => caution = Caution::NoSteps,
                        Caution::None | Caution::NoSteps => caution = Caution::Avoid(slope),
                        Caution::Avoid(_) => level_motion = DVec3::ZERO,
                    }
                }
                Descent::OnSteepSlope(..) | Descent::InTheAir => return None,
            }
        }
    }

    /// Whether a walk that came down on a steep slope after moving by `moved` has gone up it,
    /// rather than over its brink or down to its foot.
    fn has_climbed(&self, walk: &Walk, moved: DVec3, slope: Touch) -> bool {
        let rules = self.rules;
        let is_uphill = slope.normal.dot(rules.level(moved)) < 0.0;
        let is_above_steps = rules.height(slope.point) > walk.highest_step;
        let has_risen = rules.height(moved) > UPRIGHT * moved.length();
        has_risen && (is_uphill || (walk.lifted > 0.0 && is_above_steps))
    }

    /// Lands on ground within `reach` below, or else moves down by `fall` only.
    fn come_down(&mut self, walk: &Walk, fall: f64, reach: f64, stride: DVec3) -> Descent {
        let rules = self.rules;
        let start = self.checkpoint();
        let reach = reach.max(0.0) + PROBE_SLACKS * self.slack;
        let down = -rules.up;
        let highest = walk.highest_step;

        let Some(stop) = self.advance(down * reach) else {
            self.offset = start.offset + down * fall.max(0.0);
            return Descent::InTheAir;
        };
        if let Some(ground) = self.ground_at(stop.touch, highest) {
            return Descent::Landed(ground);
        }

        let met_at = self.offset;
        // At the foot of a steep slope, the ground is a short slide away. A slide covers less
        // height than it is asked for, hence the doubling.
        if let Some(landing) = self.fly(down * (2.0 * reach), 1.0, highest) {
            let slide = self.offset - start.offset;
            let is_near = rules.level(slide).length() <= stride.length() + self.full_skin;
            let setback = -slide.dot(stride.normalize_or_zero());
            let keeps_stride = setback <= 0.25 * stride.length() + self.slack;
            if is_near && keeps_stride && -rules.height(slide) <= reach {
                return Descent::Landed(landing.ground);
            }
        }
        self.return_to(start);
        match self.fly(down * fall.max(0.0), 1.0, highest) {
            Some(landing) => Descent::Landed(landing.ground),
            None => Descent::OnSteepSlope(stop.touch, met_at),
        }
    }
}
