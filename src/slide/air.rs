//! Moving without ground: straight along the motion, and along whatever is too steep to stand on.

use glam::DVec3;

use super::character::Character;
use super::list::List;
use super::planes::{CollisionPlane, Constraint, nearest_allowed};
use super::settings::UPRIGHT;
use super::surface::Surface;

pub(super) const MAX_LEGS: usize = 6;

/// The end of a flight on ground.
pub(super) struct Landing {
    pub ground: Surface,
    /// Whether the contact is on that ground's slope, rather than on an edge beside it.
    pub is_on_slope: bool,
    /// The share of the motion that is still to go.
    pub left: f64,
}

impl Character<'_> {
    /// Moves by the share `left` of `motion`, or until the shape lands no higher than `highest`.
    pub fn move_in_air(&mut self, motion: DVec3, mut left: f64, highest: f64) -> Option<Landing> {
        let is_falling = self.settings.height(motion) <= 0.0;
        let mut planes = List::<CollisionPlane, MAX_LEGS>::new();
        let mut leg = motion * left;
        for _ in 0..MAX_LEGS {
            if !self.is_worth_moving(leg, motion) {
                break;
            }
            let stop = self.advance(leg)?;
            left *= 1.0 - stop.share;
            let is_on_slope = self.settings.is_walkable(stop.surface.normal);
            // An edge holds only what comes down on it: a jump carries on past.
            if (is_falling || is_on_slope)
                && let Some(ground) = self.ground_at(stop.surface, highest)
            {
                self.report(ground, left);
                return Some(Landing {
                    ground,
                    is_on_slope,
                    left,
                });
            }
            self.report(stop.surface, left);
            planes.push(self.collision_plane(stop.surface));
            if is_falling && let Some(ground) = self.land_in_crease(&mut planes, stop.surface) {
                return Some(Landing {
                    ground,
                    is_on_slope: true,
                    left,
                });
            }
            leg = self.deflect(motion * left, &planes)?;
            if !is_falling && leg.dot(motion) < 0.0 {
                // An overhang has turned a jump back, and the next move would only undo that.
                break;
            }
        }
        None
    }

    /// The ground that the planes give together, the last of which is `surface`'s. Drops those that
    /// only seem to hold the shape, because it has slid past their surfaces' ends.
    fn land_in_crease(
        &self,
        planes: &mut List<CollisionPlane, MAX_LEGS>,
        surface: Surface,
    ) -> Option<Surface> {
        self.crease_normal(planes)?;
        self.crease(self.skin + 2.0 * self.slack).or_else(|| {
            planes.retain(|plane| plane.offset == self.offset);
            // Sweeps and contacts can disagree about a crease that is right at the slope limit.
            let normal = self.crease_normal(planes)?;
            Some(Surface { normal, ..surface })
        })
    }

    /// `Some` if the planes that the shape still lies against stop a fall as walkable ground does.
    fn crease_normal(&self, planes: &[CollisionPlane]) -> Option<DVec3> {
        let mut constraints = List::<Constraint, MAX_LEGS>::new();
        for plane in planes {
            if plane.constraint(self.offset).least >= -2.0 * self.slack {
                constraints.push(Constraint {
                    normal: plane.normal,
                    least: 0.0,
                });
            }
        }
        if constraints.len() < 2 {
            return None;
        }
        let slide = nearest_allowed(-self.settings.up, &constraints).unwrap_or(DVec3::ZERO);
        self.settings.walkable_normal_under(slide)
    }

    /// The part of `wanted` that the planes allow.
    fn deflect(&self, wanted: DVec3, planes: &[CollisionPlane]) -> Option<DVec3> {
        let settings = self.settings;
        let mut constraints = List::<Constraint, { MAX_LEGS + 1 }>::new();
        // A steep slope is a wall to the level part, so pushing at it neither climbs nor clings.
        // Other walls must count here too, or the slope could turn the push back along them.
        if (planes.iter()).any(|plane| settings.height(plane.normal) > UPRIGHT) {
            let is_wall = |plane: &&CollisionPlane| !settings.is_walkable(-plane.normal);
            for plane in planes.iter().filter(is_wall) {
                constraints.push(Constraint {
                    normal: settings.level(plane.normal),
                    ..plane.constraint(self.offset)
                });
            }
        }
        let rise = settings.height(wanted);
        let wanted = nearest_allowed(settings.level(wanted), &constraints)? + settings.up * rise;

        constraints.truncate(0);
        // Nor may a crease turn the motion upwards.
        constraints.push(Constraint {
            normal: -settings.up,
            least: -rise.max(0.0),
        });
        for plane in planes {
            constraints.push(plane.constraint(self.offset));
        }
        nearest_allowed(wanted, &constraints)
    }
}
