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

/// What lies past a contact that is not at the edge of a tread.
enum Beyond {
    Tread(Touch),
    /// The obstacle tops out, but has nothing to stand on.
    Air,
    Wall,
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
        let outwards = || {
            rules
                .level(self.center() - ground.point)
                .normalize_or_zero()
        };
        let is_in_reach = is_on_slope
            || height <= self.sole() + rules.step_height + self.slack
            || self.has_stair_below(ground.point + outwards() * (2.0 * self.full_skin));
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
        if hang == 0.0 || height > highest || rules.height(touch.normal) < BRUSH {
            return None;
        }
        let inwards = self.inwards(touch)?;
        let inset = inwards * self.full_skin;
        let edge = || self.tread(touch, inset, height + 2.0 * self.full_skin);
        if height > within(hang) {
            return self.has_stair_below(touch.point - inset).then(edge)?;
        }
        edge().or_else(
            || match self.beyond(touch, inwards, within(rules.step_height)) {
                Beyond::Tread(tread) => Some(tread),
                // Only with a floor close below, or a steep ridge could be climbed to any height.
                Beyond::Air => {
                    self.floor_below(self.center(), height - rules.step_height - self.slack)
                }
                Beyond::Wall => None,
            },
        )
    }

    /// Whether a step below `point` there is a floor that is itself within a step of the sole. On
    /// steep stairs, a rounded shape meets the next edge before it is up on the last.
    fn has_stair_below(&self, point: DVec3) -> bool {
        let (rules, step) = (self.rules, self.rules.step_height + self.slack);
        let floor = self.floor_below(point, rules.height(point) - step);
        floor.is_some_and(|floor| rules.height(floor.point) <= self.sole() + step)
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
            None => match self.beyond(touch, inwards, limit) {
                Beyond::Tread(tread) => Some(tread),
                Beyond::Air => None,
                Beyond::Wall => return None,
            },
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

    /// Walkable ground at `offset` from a contact, below `limit` but not far below the contact.
    fn tread(&self, touch: Touch, offset: DVec3, limit: f64) -> Option<Touch> {
        let (above, height) = (
            self.at_height(touch.point + offset, limit),
            self.rules.height(touch.point),
        );
        let tread = self.floor_below(above, height - 2.0 * self.full_skin)?;
        // A lower one may be the floor that goes on behind a wall.
        let is_behind_wall = self.rules.height(tread.point) < height - self.slack
            && self.world.segment_cast(above, -offset).is_some();
        (!is_behind_wall).then_some(tread)
    }

    /// Looks over an obstacle, at the height `limit`.
    fn beyond(&self, touch: Touch, inwards: DVec3, limit: f64) -> Beyond {
        let (rise, skin) = (limit - self.rules.height(touch.point), self.full_skin);
        if rise < 0.0 {
            return Beyond::Wall;
        }
        // A slope that is too steep, and goes on, reaches the limit within this run.
        let run = rise * self.rules.steepest_run() + skin;
        let outside = self.at_height(touch.point - inwards * skin, limit);
        let wall = self.world.segment_cast(outside, inwards * (run + skin));
        let room = wall.map_or(run, |wall| (run + skin) * wall.t - skin);
        let reach = room.min(self.rules.step_height + skin);
        // Half way finds the tread between two risers that lean back.
        let tread_at = |distance: f64| {
            self.tread(touch, inwards * distance, limit)
                .map(Beyond::Tread)
        };
        match wall {
            None => tread_at(reach)
                .or_else(|| tread_at(0.5 * reach))
                .unwrap_or(Beyond::Air),
            Some(_) if reach > 2.0 * skin => tread_at(0.5 * reach).unwrap_or(Beyond::Wall),
            Some(_) => Beyond::Wall,
        }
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
