//! What holds a shape up, and what it can step on to.
//!
//! A contact's normal cannot tell: a rounded shape meets the edge of a stair at the same angle as
//! a cliff. So where the normal is steep, short rays feel what lies beyond the contact.

use glam::DVec3;

use super::body::Body;
use super::rules::UPRIGHT;
use super::world::Touch;

/// An edge whose contact normal rises less than this only brushes the shape's side.
const BRUSH: f64 = 1.0 / 32.0;

/// The contacts that matter where the shape stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// The nearest member, with its gap.
    pub nearest: Option<(Touch, f64)>,
    /// The nearest contact with a walkable normal.
    floor: Option<(Touch, f64)>,
    /// Of the contacts that are too steep, the one that faces up the most.
    perch: Option<Touch>,
}

/// What a walk starts from.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// With the normal of the slope to follow.
    pub ground: Touch,
    /// The height that steps are measured from.
    pub base: f64,
}

impl Body<'_> {
    /// Looks at all that is within a second skin. Ground that near still counts as stood on.
    pub fn survey(&self) -> Surroundings {
        let rules = self.rules;
        let mut around = Surroundings::default();
        let margin = 2.0 * self.full_skin + self.slack;
        self.world
            .for_each_near(self.offset, margin, &mut |touch, gap| {
                // A set's order of visits is unspecified, so the index settles ties.
                let keep_nearer = |best: &mut Option<(Touch, f64)>| {
                    if best.is_none_or(|(best, least)| (gap, touch.index) < (least, best.index)) {
                        *best = Some((touch, gap));
                    }
                };
                keep_nearer(&mut around.nearest);
                let rank = |touch: Touch| (-rules.height(touch.normal), touch.index);
                if rules.is_walkable(touch.normal) {
                    keep_nearer(&mut around.floor);
                } else if around.perch.is_none_or(|best| rank(touch) < rank(best)) {
                    around.perch = Some(touch);
                }
            });
        around
    }

    /// The footing among the surroundings, for a motion that drops by `fall`.
    pub fn footing_in(&self, around: &Surroundings, fall: f64) -> Option<Footing> {
        let Some((floor, gap)) = around.floor else {
            let ground = self.ground_at(around.perch?, f64::INFINITY)?;
            return Some(self.footing(ground, false));
        };
        let is_touching = gap <= self.full_skin + self.slack;
        // A fast fall lands by itself, and may pass where a walk could not.
        (is_touching || fall <= self.full_skin).then(|| self.footing(floor, is_touching))
    }

    /// Above the ground, or on its edge, the shape is not on its slope.
    pub fn footing(&self, ground: Touch, is_on_slope: bool) -> Footing {
        let rules = self.rules;
        let height = rules.height(ground.point);
        // Snapping lets a shape hang on an edge that it must not step up on to.
        let is_in_reach = is_on_slope || height <= self.sole() + rules.step_height + self.slack;
        let normal = if is_on_slope { ground.normal } else { rules.up };
        Footing {
            ground: Touch { normal, ..ground },
            base: if is_in_reach { height } else { self.sole() },
        }
    }

    /// The ground that a contact gives, if it holds the shape up. No edge above `highest` does.
    pub fn ground_at(&self, touch: Touch, highest: f64) -> Option<Touch> {
        let rules = self.rules;
        if rules.is_walkable(touch.normal) {
            return Some(touch);
        }
        let height = rules.height(touch.point);
        let within = |rise: f64| self.sole() + rise + self.slack;
        // A shape on its way down stairs hangs on their edges as it does on its way up.
        let hang = rules.step_height.max(rules.snap_distance);
        if hang == 0.0 || height > within(hang).min(highest) || rules.height(touch.normal) < BRUSH {
            return None;
        }
        let inwards = self.inwards(touch)?;
        let edge = self.tread(
            touch,
            inwards * self.full_skin,
            height + 2.0 * self.full_skin,
        );
        edge.or_else(|| {
            let limit = within(rules.step_height);
            let beyond = self.way_over(touch, inwards, limit)?;
            self.tread(touch, beyond, limit).or_else(|| {
                // Only with a floor close below, or a steep ridge could be climbed to any height.
                let center = self.center();
                self.floor_below(center, height - rules.step_height - self.slack)
            })
        })
    }

    /// The height to lift the sole to, to get over an obstacle that reaches no higher than `limit`,
    /// and whether there is ground at that height.
    pub fn top_of_step(&self, touch: Touch, limit: f64) -> Option<(f64, bool)> {
        let rules = self.rules;
        if rules.height(touch.point) > limit {
            return None;
        }
        let inwards = self.inwards(touch)?;
        let inset = inwards * self.full_skin;
        let tread = match self.tread(touch, inset, limit) {
            Some(tread) => Some(tread),
            None => self.tread(touch, self.way_over(touch, inwards, limit)?, limit),
        };
        let top = tread.map_or(limit, |tread| rules.height(tread.point));

        // Aslant from outside the step, to meet a wall that stands flush on it as well as a ceiling.
        let outside = self.at_height(touch.point - inset, top + self.skin);
        let headroom = rules.up * self.tallness + 2.0 * inset;
        let has_headroom = self.world.segment_cast(outside, headroom).is_none();
        has_headroom.then_some((top, tread.is_some()))
    }

    /// The height of the floor at the foot of an obstacle, if it is above `lowest`.
    pub fn floor_before(&self, touch: Touch, lowest: f64) -> Option<f64> {
        let outside = touch.point - self.inwards(touch)? * self.full_skin;
        let floor = self.floor_below(outside, lowest)?;
        Some(self.rules.height(floor.point))
    }

    /// The level, unit direction from a contact into what it touches.
    fn inwards(&self, touch: Touch) -> Option<DVec3> {
        let outwards = self.rules.level(touch.normal);
        let length = outwards.length();
        (length > UPRIGHT).then(|| outwards / -length)
    }

    /// Walkable ground at `beyond` from a contact, below `limit` but not below the contact.
    fn tread(&self, touch: Touch, beyond: DVec3, limit: f64) -> Option<Touch> {
        let above = self.at_height(touch.point + beyond, limit);
        self.floor_below(above, self.rules.height(touch.point) - 2.0 * self.full_skin)
    }

    /// If an obstacle tops out below `limit`, the offset from the contact to look for its top at.
    fn way_over(&self, touch: Touch, inwards: DVec3, limit: f64) -> Option<DVec3> {
        let rise = limit - self.rules.height(touch.point);
        // A slope that is too steep, and goes on, reaches the limit within this run.
        let run = rise * self.rules.steepest_run() + self.full_skin;
        let outside = self.at_height(touch.point - inwards * self.full_skin, limit);
        let way = inwards * (run + self.full_skin);
        let is_clear = rise >= 0.0 && self.world.segment_cast(outside, way).is_none();
        is_clear.then(|| inwards * run.min(self.rules.step_height + self.full_skin))
    }

    /// The first surface straight below `from` and above the height `lowest`, if it is walkable.
    fn floor_below(&self, from: DVec3, lowest: f64) -> Option<Touch> {
        let drop = (self.rules.height(from) - lowest).max(0.0);
        let strike = self.world.segment_cast(from, self.rules.up * -drop)?;
        let is_floor = !strike.started_inside && self.rules.is_walkable(strike.touch.normal);
        is_floor.then_some(strike.touch)
    }

    fn at_height(&self, point: DVec3, height: f64) -> DVec3 {
        point + self.rules.up * (height - self.rules.height(point))
    }
}
