//! The level part of a motion on ground: along walls, up slopes and over steps.

use glam::DVec3;

use super::character::{Character, Stop};
use super::ground::GroundState;
use super::list::List;
use super::planes::{CollisionPlane, Constraint, nearest_allowed};
use super::settings::UPRIGHT;
use super::surface::Surface;

const MAX_LEGS: usize = 20;
pub(super) const MAX_WALLS: usize = MAX_LEGS + 1;

/// The most legs of the lift on to a step.
const MAX_LEANS: usize = 3;

/// A leg up a slope rises by at most this share of the shape's size before it checks that the slope
/// goes on. Otherwise a pebble would launch a fast shape.
const HOP_SHARE: f64 = 1.0 / 16.0;

/// Two normals with a dot product above this belong to one slope.
const SAME_SLOPE: f64 = 0.999;

/// What a walk gives up, after an earlier try has ended up a steep slope.
#[derive(Clone, Copy)]
pub(super) enum Restriction {
    None,
    /// Every step is a wall.
    NoSteps,
    /// So is this slope, from the start.
    Avoid(Surface),
}

/// The state of a walk, and afterwards what the way down needs to know.
pub(super) struct Walk {
    /// The height of the highest edge that the shape may end on.
    pub highest_step: f64,
    /// How far steps have lifted the shape.
    pub lifted: f64,
    ground: Surface,
    /// The height of the last ground, which steps are measured from.
    base: f64,
    /// The gradient of the slope that the next leg follows; zero for none.
    gradient: DVec3,
    /// Downhill is left to the snap until the walk meets something that cuts the slope.
    follows_downhill: bool,
    hop: f64,
    /// The base that the last lift earns, once the shape has got forward from it.
    next_base: Option<f64>,
}

impl Character<'_> {
    /// Moves by the share `left` of the level `motion`. The shape may end above the ground.
    pub fn walk(
        &mut self,
        motion: DVec3,
        mut left: f64,
        state: GroundState,
        restriction: Restriction,
    ) -> Walk {
        let GroundState {
            mut ground,
            is_on_slope,
            base,
        } = state;
        if !is_on_slope {
            ground.normal = self.settings.up;
        }
        let mut walk = Walk {
            highest_step: self.settings.height(ground.point) + self.slack,
            base,
            lifted: 0.0,
            ground,
            gradient: self.settings.gradient(ground.normal),
            follows_downhill: false,
            hop: (HOP_SHARE * self.size).max(self.full_skin),
            next_base: None,
        };
        let mut walls = List::<CollisionPlane, MAX_WALLS>::new();
        if let Restriction::Avoid(slope) = restriction {
            // Upright, because the shape is not at that slope, nor at its crease with the ground.
            let normal = self.settings.level(slope.normal);
            walls.push(self.collision_plane(Surface { normal, ..slope }));
            walk.follows_downhill = true;
            self.report(slope, left);
        }
        for _ in 0..MAX_LEGS {
            let level_leg = self.along_walls(motion * left, &walls, walk.gradient);
            if !self.is_worth_moving(level_leg, motion) {
                break;
            }
            let (leg, leg_share) = self.along_slope(level_leg, &walk);
            let (start, stop) = (self.offset, self.slide(leg, motion * left * leg_share));
            let is_ceiling = |stop: Stop| self.settings.height(stop.surface.normal) < -UPRIGHT;
            if !walk.follows_downhill
                && walk.gradient.dot(level_leg) < 0.0
                && stop.is_some_and(is_ceiling)
            {
                // Down on the slope there may be room to pass under it.
                (self.offset, walk.follows_downhill) = (start, true);
                continue;
            }
            let share = stop.map_or(1.0, |stop| stop.share);
            left *= 1.0 - leg_share * share;
            if share > 0.0 {
                walk.base = walk.next_base.take().unwrap_or(walk.base);
            }

            let Some(stop) = stop else {
                walk.gradient = DVec3::ZERO;
                continue;
            };
            if self.settings.is_walkable(stop.surface.normal) {
                self.take_slope(&mut walk, stop.surface);
            } else if matches!(restriction, Restriction::None)
                && self.step_up(&mut walk, stop.surface)
            {
                continue;
            } else {
                // Its constraint assumes that the legs keep to the ground.
                walls.push(self.collision_plane(stop.surface));
                walk.follows_downhill = true;
            }
            self.report(stop.surface, left);
        }
        let reachable = walk.base + self.settings.step_height + self.slack;
        walk.highest_step = walk.highest_step.max(reachable);
        walk
    }

    /// The level motion nearest to `wanted` that the walls allow.
    fn along_walls(&self, wanted: DVec3, walls: &[CollisionPlane], gradient: DVec3) -> DVec3 {
        if walls.is_empty() {
            return wanted;
        }
        let mut constraints = List::<Constraint, MAX_WALLS>::new();
        for wall in walls {
            // The wall as it cuts the ground: a slope brings a ceiling nearer, for one.
            let normal =
                self.settings.level(wall.normal) + gradient * self.settings.height(wall.normal);
            constraints.push(Constraint {
                normal,
                ..wall.constraint(self.offset)
            });
        }
        nearest_allowed(wanted, &constraints).unwrap_or(DVec3::ZERO)
    }

    /// Tilts a level leg along the slope, keeping its heading, and cuts it at the hop. Also gives
    /// the share of it that was kept.
    fn along_slope(&self, level_leg: DVec3, walk: &Walk) -> (DVec3, f64) {
        let rise = walk.gradient.dot(level_leg);
        if rise == 0.0 || (rise < 0.0 && !walk.follows_downhill) {
            return (level_leg, 1.0);
        }
        let mut leg = level_leg + self.settings.up * rise;
        if rise > 0.0 {
            leg *= level_leg.length() / leg.length();
        }
        let share = (walk.hop / self.settings.height(leg).abs()).min(1.0);
        (leg * share, share)
    }

    fn take_slope(&self, walk: &mut Walk, slope: Surface) {
        if slope.normal.dot(walk.ground.normal) > SAME_SLOPE {
            walk.hop *= 2.0;
        }
        walk.ground = slope;
        walk.base = self.settings.height(slope.point);
        walk.gradient = self.settings.gradient(slope.normal);
        walk.next_base = None;
    }

    /// Lifts the shape to the top of an obstacle, if that is a step.
    fn step_up(&mut self, walk: &mut Walk, obstacle: Surface) -> bool {
        let settings = self.settings;
        let limit = self.base_at(walk, obstacle) + settings.step_height + self.slack;
        let Some((top, is_ground)) = self.top_of_step(obstacle, limit) else {
            return false;
        };
        let mut lift = top - self.foot_height();
        if walk.next_base.is_some() || lift <= self.slack {
            // The top was higher elsewhere under the shape, as on the side of a ramp.
            lift = lift
                .max(0.25 * settings.step_height)
                .min(limit - self.foot_height());
        }
        if lift <= self.slack {
            return false;
        }
        let risen = self.rise(lift);
        if risen == 0.0 {
            return false;
        }
        walk.lifted += risen;
        walk.highest_step = walk.highest_step.max(limit);
        walk.gradient = DVec3::ZERO;
        walk.next_base = Some(if is_ground { top } else { walk.base });
        true
    }

    /// Lifts the shape by up to `lift`, giving way to walls that lean in, and says by how much.
    fn rise(&mut self, lift: f64) -> f64 {
        let settings = self.settings;
        let mut walls = List::<CollisionPlane, MAX_LEANS>::new();
        let (mut left, mut aside) = (lift, DVec3::ZERO);
        for _ in 0..MAX_LEANS {
            let Some(stop) = self.advance(settings.up * left + aside) else {
                return lift;
            };
            left *= 1.0 - stop.share;
            if settings.is_walkable(-stop.surface.normal) {
                break;
            }
            walls.push(self.collision_plane(stop.surface));
            let mut constraints = List::<Constraint, MAX_LEANS>::new();
            for wall in walls.iter() {
                constraints.push(Constraint {
                    normal: settings.level(wall.normal),
                    least: wall.constraint(self.offset).least - settings.height(wall.normal) * left,
                });
            }
            match nearest_allowed(DVec3::ZERO, &constraints) {
                Some(way) if way.length() <= left => aside = way,
                _ => break,
            }
        }
        lift - left
    }

    /// The height that an obstacle is measured from: uphill of the shape, the floor is higher.
    fn base_at(&self, walk: &Walk, obstacle: Surface) -> f64 {
        let gradient = self.settings.gradient(walk.ground.normal);
        let rise = gradient.dot(obstacle.point - walk.ground.point);
        let foreseen = self.settings.height(walk.ground.point) + rise;
        let could_matter = foreseen > walk.base + self.slack
            && self.settings.height(obstacle.point)
                <= foreseen + self.settings.step_height + self.slack;
        let floor = could_matter.then(|| self.floor_before(obstacle, walk.base));
        floor
            .flatten()
            .map_or(walk.base, |floor| floor.min(foreseen))
    }
}
