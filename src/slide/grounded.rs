//! A move that starts on ground: walk, step down, and try again if that ends badly.

use glam::DVec3;

use super::character::{Character, Checkpoint};
use super::ground::{GroundState, MIN_EDGE_RISE};
use super::settings::UPRIGHT;
use super::surface::Surface;
use super::walk::{Restriction, Walk};

/// How many slacks below the shape ground is looked for, even with no fall and no snap.
const PROBE_SLACKS: f64 = 4.0;

/// A move goes at most this many times as far across `up` as its motion is long.
const MAX_STRETCH: f64 = 1.25;

/// A walk is hindered if it makes less than this share of its way.
const HINDERED: f64 = 0.625;

/// A hindered move of up to this many skins may be one of an endless to and fro.
const TREMBLE_SKINS: f64 = 2.0;

/// Stairs are looked for at this many places in each snap distance of a stride.
const PIECES_PER_SNAP: f64 = 3.0;

const MAX_PIECES: usize = 32;

/// How a shape came down after a walk.
enum Descent {
    Landed(Surface),
    InTheAir,
    /// With the offset at which the shape met it.
    OnSteepSlope(Surface, DVec3),
}

impl Character<'_> {
    /// A whole move from the ground. If it is a short one against an obstacle, and the same motion
    /// would then take it back, the shape stays.
    pub fn move_without_trembling(&mut self, motion: DVec3, state: GroundState) -> Option<Surface> {
        let (settings, start) = (self.settings, self.offset);
        let ground = self.move_on_ground(motion, 1.0, state, false)?;
        let (end, moved) = (self.checkpoint(), self.offset - start);
        let longest =
            (TREMBLE_SKINS * self.full_skin).min(HINDERED * settings.level(motion).length());
        if moved == DVec3::ZERO || settings.level(moved).length() >= longest {
            return Some(ground);
        }
        // The trial reports nothing.
        let hits = self.hits.0.take();
        if let Some(next) = self.ground_state_from(&self.find_contacts(), -settings.height(motion))
        {
            self.move_on_ground(motion, 1.0, next, false);
        }
        let turns_back = moved.dot(self.offset - end.offset) < -0.25 * moved.length_squared();
        self.hits.0 = hits;
        self.return_to(end);
        if turns_back {
            // The walls stay reported: they are what stopped it.
            self.offset = start;
            return Some(state.ground);
        }
        Some(ground)
    }

    /// Moves by the share `left` of `motion` from `state`, and gives the ground at the end.
    pub fn move_on_ground(
        &mut self,
        motion: DVec3,
        left: f64,
        state: GroundState,
        is_rising: bool,
    ) -> Option<Surface> {
        let settings = self.settings;
        let start = self.checkpoint();
        let rise = settings.height(motion) * left;
        let snap = if is_rising {
            0.0
        } else {
            settings.snap_distance
        };
        let level_motion = settings.level_motion(motion);
        let max_stride = MAX_STRETCH * motion.length() * left + self.slack;
        let is_in_range =
            |offset: DVec3| settings.level(offset - start.offset).length() <= max_stride;

        // Each try is more cautious than the last. When none ends well, the shape stays.
        let mut restriction = Restriction::None;
        loop {
            let mut walk = self.walk(level_motion, left, state, restriction);
            let progress = level_motion.dot(self.offset - start.offset);
            let length = level_motion.length();
            let is_hindered =
                length * left > self.slack && progress < HINDERED * length * length * left;
            if is_hindered && -rise > self.full_skin && self.try_straight(start, motion * left) {
                walk.lifted = 0.0;
            }
            let stride = settings.level(self.offset - start.offset);
            let above_goal = settings.height(self.offset - start.offset) - rise;
            if is_rising && above_goal < 0.0 {
                // A jump that met a slope first still gets its whole height.
                let on_slope = self.offset;
                self.move_in_air(settings.up * -above_goal, 1.0, f64::INFINITY);
                if motion.dot(self.offset - on_slope) < 0.0 {
                    // An overhang has turned it back, and the next move would only undo that.
                    self.offset = on_slope;
                }
                return None;
            }
            let fall = (walk.lifted + (-rise).max(0.0)).min(above_goal);
            let walked = self.checkpoint();
            let mut descent = self.step_down(&walk, fall, above_goal + snap, stride, &is_in_range);
            let has_left_ground = match descent {
                Descent::Landed(_) => false,
                Descent::InTheAir => true,
                Descent::OnSteepSlope(slope, at) => {
                    !self.has_climbed(&walk, at - start.offset, slope)
                }
            };
            if has_left_ground && snap > 0.0 && PIECES_PER_SNAP * stride.length() > snap {
                self.return_to(walked);
                descent = match self.follow_stairs(&walk, state, above_goal, stride, &is_in_range) {
                    Some(ground) => Descent::Landed(ground),
                    None => self.step_down(&walk, fall, above_goal + snap, stride, &is_in_range),
                };
            }
            match descent {
                // The lift, or the way down from it, has thrown the shape aside.
                _ if walk.lifted > 0.0 && !is_in_range(self.offset) => {
                    self.return_to(start);
                    restriction = Restriction::NoSteps;
                }
                // A shape that never loses ground cannot shuffle to and fro in a pocket.
                Descent::Landed(ground)
                    if self.has_lost_ground(start, level_motion * left, [state.ground, ground]) =>
                {
                    // The walls stay reported: they are what stopped it.
                    self.offset = start.offset;
                    break;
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
                    match restriction {
                        Restriction::None if walk.lifted > 0.0 => {
                            restriction = Restriction::NoSteps
                        }
                        Restriction::None | Restriction::NoSteps => {
                            restriction = Restriction::Avoid(slope)
                        }
                        Restriction::Avoid(slope) => {
                            self.report(slope, left);
                            break;
                        }
                    }
                }
                Descent::OnSteepSlope(..) if self.offset == start.offset => break,
                Descent::OnSteepSlope(..) | Descent::InTheAir => return None,
            }
        }
        let ground = self.settle(state);
        self.report(ground, 0.0);
        Some(ground)
    }

    /// Whether a move between two grounds went against the level motion `wanted`.
    fn has_lost_ground(&self, start: Checkpoint, wanted: DVec3, [from, to]: [Surface; 2]) -> bool {
        let stride = self.settings.level(self.offset - start.offset);
        let progress = wanted.dot(stride);
        // Where the ground bends, so does the foot of a wall, and a gain within the slack may be none.
        progress < 0.0
            || (self.is_coarse_and_head_on(stride, wanted)
                && progress < self.slack * wanted.length()
                && !from.normal.abs_diff_eq(to.normal, UPRIGHT))
    }

    /// Makes `leg` from `start` instead of the walk, if nothing is in its way. A falling shape may
    /// pass below what stops the level part of its motion.
    fn try_straight(&mut self, start: Checkpoint, leg: DVec3) -> bool {
        let walked = core::mem::replace(&mut self.offset, start.offset);
        let is_free = self.advance(leg).is_none();
        if is_free {
            self.return_to(start);
        }
        self.offset = if is_free { start.offset + leg } else { walked };
        is_free
    }

    /// Stays on the ground of `state`, and comes down to it if that is a very short way.
    fn settle(&mut self, state: GroundState) -> Surface {
        if state.is_on_slope {
            return state.ground;
        }
        let (start, settings) = (self.checkpoint(), self.settings);
        let highest = settings.height(state.ground.point) + self.slack;
        match self.move_in_air(settings.up * -self.contact_margin, 1.0, highest) {
            Some(landing) if landing.is_on_slope => landing.ground,
            _ => {
                self.return_to(start);
                state.ground
            }
        }
    }

    /// Whether a walk that came down on a steep slope after moving by `moved` has gone up it,
    /// rather than over its brink or down to its foot.
    fn has_climbed(&self, walk: &Walk, moved: DVec3, slope: Surface) -> bool {
        let settings = self.settings;
        let is_uphill = slope.normal.dot(settings.level(moved)) < 0.0;
        let is_above_steps = settings.height(slope.point) > walk.highest_step;
        let has_risen = settings.height(moved) > UPRIGHT * moved.length();
        has_risen && (is_uphill || (walk.lifted > 0.0 && is_above_steps))
    }

    /// Lands below the end of a `stride` that has passed several drops, if there is ground all along
    /// it and no drop is taller than the snap. The shape is `depth` above where it meant to end.
    fn follow_stairs(
        &mut self,
        walk: &Walk,
        state: GroundState,
        mut depth: f64,
        stride: DVec3,
        is_in_range: &dyn Fn(DVec3) -> bool,
    ) -> Option<Surface> {
        let (settings, end) = (self.settings, self.checkpoint());
        let (snap, mut last) = (settings.snap_distance, state.ground);
        let count = ((PIECES_PER_SNAP * stride.length() / snap) as usize).min(MAX_PIECES - 1) + 1;
        for pieces_left in (0..count).rev() {
            // Only the last descent is kept, so the others need no way to their start.
            self.return_to(end);
            self.offset -= stride * (pieces_left as f64 / count as f64);
            match self.step_down(walk, 0.0, depth + snap, stride, is_in_range) {
                // Between the grounds, because a rounded shape sinks over an edge bit by bit.
                Descent::Landed(ground)
                    if settings.height(last.point - ground.point) <= snap + self.slack =>
                {
                    (last, depth) = (ground, settings.height(end.offset - self.offset));
                }
                _ => {
                    self.return_to(end);
                    return None;
                }
            }
        }
        Some(last)
    }

    /// The ground on an edge that a descent has only brushed. The sweep's thinner skin met it from
    /// the side, but the shape has stopped higher, where the edge may well hold it.
    fn ground_on_brushed_edge(&self, edge: Surface, highest: f64) -> Option<Surface> {
        let mut contact = None;
        if self.settings.height(edge.normal) < MIN_EDGE_RISE {
            (self.queries).for_each_contact(self.offset, 2.0 * self.skin, &mut |surface, _| {
                if surface.id() == edge.id() && self.settings.height(surface.point) <= highest {
                    contact = Some(surface);
                }
            });
        }
        self.ground_at(contact?, highest)
    }

    /// Lands on ground within `reach` below, or else moves down by `fall` only.
    fn step_down(
        &mut self,
        walk: &Walk,
        fall: f64,
        reach: f64,
        stride: DVec3,
        is_in_range: &dyn Fn(DVec3) -> bool,
    ) -> Descent {
        let settings = self.settings;
        let start = self.checkpoint();
        let reach = reach.max(0.0) + PROBE_SLACKS * self.slack;
        let down = -settings.up;
        let highest = walk.highest_step;

        let Some(stop) = self.advance(down * reach) else {
            self.offset = start.offset + down * fall.max(0.0);
            return Descent::InTheAir;
        };
        if let Some(ground) = self.ground_at(stop.surface, highest) {
            return Descent::Landed(ground);
        }
        // Sliding off would undo the step, and the next move would be the same.
        if walk.lifted > 0.0
            && let Some(ground) = self.ground_on_brushed_edge(stop.surface, highest)
        {
            return Descent::Landed(ground);
        }

        let met_at = self.offset;
        // At the foot of a steep slope, the ground is a short slide away. A slide covers less
        // height than it is asked for, hence the doubling.
        if let Some(landing) = self.move_in_air(down * (2.0 * reach), 1.0, highest) {
            let slide = self.offset - start.offset;
            let is_near = is_in_range(self.offset);
            let setback = -slide.dot(stride.normalize_or_zero());
            let keeps_stride = setback <= 0.25 * stride.length() + self.slack;
            if is_near && keeps_stride && -settings.height(slide) <= reach {
                return Descent::Landed(landing.ground);
            }
        }
        self.return_to(start);
        match self.move_in_air(down * fall.max(0.0), 1.0, highest) {
            Some(landing) => Descent::Landed(landing.ground),
            None => Descent::OnSteepSlope(stop.surface, met_at),
        }
    }
}
