//! What lies on top of an obstacle.
//!
//! A contact's normal cannot tell: a rounded shape meets the edge of a stair at the same angle as
//! a cliff. So where the normal is steep, short rays probe what lies beyond the contact.

use glam::DVec3;

use super::character::Character;
use super::settings::UPRIGHT;
use super::surface::Surface;

/// The default least depth of a tread, as a share of the shape's width.
const TREAD_SHARE: f64 = 0.1;

/// A wall ends a tread if its normal points back along the tread by more than this. The others
/// stand beside it.
const FACING: f64 = 0.5;

/// The top of an obstacle.
pub(super) enum Top {
    Tread(Surface),
    /// The obstacle tops out, but has nothing to stand on.
    Ridge,
    Wall,
}

impl Character<'_> {
    /// The height to lift the feet to, to get over an obstacle that reaches no higher than `limit`,
    /// and whether there is ground at that height.
    pub fn top_of_step(&self, surface: Surface, limit: f64) -> Option<(f64, bool)> {
        let settings = self.settings;
        if settings.height(surface.point) > limit {
            return None;
        }
        let inwards = self.inwards(surface)?;
        let tread = match self.tread_at_edge(surface, inwards, limit) {
            Some(tread) => Some(tread),
            None => match self.top_beyond(surface, inwards, limit) {
                Top::Tread(tread) => Some(tread),
                Top::Ridge => None,
                Top::Wall => return None,
            },
        };
        let top = tread.map_or(limit, |tread| settings.height(tread.point));

        // Aslant from outside the step, to meet a wall that stands flush on it as well as a ceiling.
        let inset = inwards * self.full_skin;
        let outside = self.at_height(surface.point - inset, top + self.skin);
        let headroom = settings.up * self.height + 2.0 * inset;
        let has_headroom = self.queries.segment_cast(outside, headroom).is_none();
        has_headroom.then_some((top, tread.is_some()))
    }

    /// The tread that starts right at a contact, below `limit`.
    pub fn tread_at_edge(&self, surface: Surface, inwards: DVec3, limit: f64) -> Option<Surface> {
        let ledge = self.ledge(surface, inwards * self.full_skin, limit)?;
        self.is_deep_enough(ledge, inwards).then_some(ledge)
    }

    /// Looks over an obstacle, at the height `limit`.
    pub fn top_beyond(&self, surface: Surface, inwards: DVec3, limit: f64) -> Top {
        let (rise, skin) = (limit - self.settings.height(surface.point), self.full_skin);
        if rise < 0.0 {
            return Top::Wall;
        }
        // A slope that is too steep, and goes on, reaches the limit within this run.
        let run = rise * self.settings.steepest_run() + skin;
        let outside = self.at_height(surface.point - inwards * skin, limit);
        let wall = self.queries.segment_cast(outside, inwards * (run + skin));
        let room = wall.map_or(run, |wall| (run + skin) * wall.t - skin);
        let reach = room.min(self.settings.step_height + skin);
        let ledge_at = |distance: f64| self.ledge(surface, inwards * distance, limit);
        // Half way finds the tread between two risers that lean back.
        let ledge = match wall {
            None => ledge_at(reach).or_else(|| ledge_at(0.5 * reach)),
            Some(_) => (reach > 2.0 * skin)
                .then(|| ledge_at(0.5 * reach))
                .flatten(),
        };
        match ledge {
            Some(ledge) if self.is_deep_enough(ledge, inwards) => Top::Tread(ledge),
            None if wall.is_none() => Top::Ridge,
            _ => Top::Wall,
        }
    }

    /// Walkable ground at `offset` from a contact, below `limit` but not far below the contact.
    fn ledge(&self, surface: Surface, offset: DVec3, limit: f64) -> Option<Surface> {
        let above = self.at_height(surface.point + offset, limit);
        let height = self.settings.height(surface.point);
        let ledge = self.floor_below(above, height - 2.0 * self.full_skin)?;
        // A lower one may be the floor that goes on behind a wall.
        let is_behind_wall = self.settings.height(ledge.point) < height - self.slack
            && self.queries.segment_cast(above, -offset).is_some();
        (!is_behind_wall).then_some(ledge)
    }

    /// Whether a ledge reaches `min_tread` out from the wall behind it, if there is such a wall.
    fn is_deep_enough(&self, ledge: Surface, inwards: DVec3) -> bool {
        let settings = self.settings;
        let depth = (settings.min_tread).unwrap_or_else(|| TREAD_SHARE * self.width());
        // The slack keeps a tread of exactly that depth a step.
        let depth = depth - self.slack;
        if depth <= 0.0 {
            return true;
        }
        let along = (inwards + settings.up * settings.gradient(ledge.normal).dot(inwards)) * depth;
        let start = ledge.point + settings.up * (2.0 * self.slack);
        let wall = self.queries.segment_cast(start, along).filter(|wall| {
            let normal = wall.surface.normal;
            let facing = -settings.level(normal).normalize_or_zero().dot(inwards);
            !settings.is_walkable(normal) && facing > FACING
        });
        wall.is_none_or(|wall| {
            let front = start + along * (wall.t - 1.0);
            let lowest = settings.height(front) - self.full_skin - 2.0 * self.slack;
            self.floor_below(front + settings.up * self.full_skin, lowest)
                .is_some()
        })
    }

    /// The height of the floor at the foot of an obstacle, if it is above `lowest`.
    pub fn floor_before(&self, surface: Surface, lowest: f64) -> Option<f64> {
        let outside = surface.point - self.inwards(surface)? * self.full_skin;
        let floor = self.floor_below(outside, lowest)?;
        Some(self.settings.height(floor.point))
    }

    /// The first surface straight below `from` and above the height `lowest`, if it is walkable.
    pub fn floor_below(&self, from: DVec3, lowest: f64) -> Option<Surface> {
        let drop = (self.settings.height(from) - lowest).max(0.0);
        let hit = self.queries.segment_cast(from, self.settings.up * -drop)?;
        let is_floor = !hit.started_inside && self.settings.is_walkable(hit.surface.normal);
        is_floor.then_some(hit.surface)
    }

    /// The level, unit direction from a contact into what it touches.
    pub fn inwards(&self, surface: Surface) -> Option<DVec3> {
        let outwards = self.settings.level(surface.normal);
        let length = outwards.length();
        (length > UPRIGHT).then(|| outwards / -length)
    }

    fn at_height(&self, point: DVec3, height: f64) -> DVec3 {
        point + self.settings.up * (height - self.settings.height(point))
    }
}
