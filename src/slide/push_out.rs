//! The start of a move: leave any overlap, and restore the skin.

use glam::DVec3;

use super::body::{Body, Hit};
use super::footing::Surroundings;
use super::list::List;
use super::planes::{Limit, nearest_allowed};
use super::world::Touch;

pub(super) const MOST_PUSHES: usize = 12;

/// A push is at most this many times the overlap, so that a thin wedge cannot shoot a shape out.
const LEVERAGE: f64 = 16.0;

/// The shares of its skin that a shape tries to keep where the whole does not fit.
const SKIN_SHARES: [f64; 5] = [1.0, 0.5, 0.25, 0.125, 0.0];

impl Body<'_> {
    /// Moves to the nearest free place and describes it, or gives `None` if there is none.
    pub fn push_out(&mut self) -> Option<Surroundings> {
        let around = self.survey();
        let Some((touch, gap)) = self.intruder(&around) else {
            return Some(around);
        };
        let start = self.checkpoint();
        let center = self.center();
        let need = self.skin - gap;

        let pushed = self.push_by_planes(touch, gap).filter(|_| {
            self.offset.length() <= self.skin || !self.world.segment_enters(center, self.offset)
        });
        let push_length = pushed.map_or(f64::INFINITY, |_| self.offset.length());
        if push_length <= 2.0 * need.max(self.skin) {
            return pushed;
        }
        // The planes failed, or went a long way round.
        if let Some(room) = self.search_for_room(center, need, push_length) {
            self.return_to(start);
            self.note_overlap(touch, gap);
            (self.offset, self.skin) = (room, self.full_skin);
            self.advance(-room);
            return Some(self.survey());
        }
        if pushed.is_none() {
            self.offset = DVec3::ZERO;
        }
        pushed
    }

    /// The nearest member, if a sweep would start in contact with it.
    fn intruder(&self, around: &Surroundings) -> Option<(Touch, f64)> {
        around
            .nearest
            .filter(|&(_, gap)| gap < self.skin - self.slack)
    }

    /// Adds the plane of the deepest overlap and solves again, until nothing overlaps.
    ///
    /// One plane at a time, because the shallower contacts include the inner edges of a surface,
    /// whose normals point anywhere, and leaving the deepest usually leaves those too.
    fn push_by_planes(&mut self, mut touch: Touch, mut gap: f64) -> Option<Surroundings> {
        let need = self.skin - gap;
        let farthest = (LEVERAGE * need.max(self.skin)).min(2.0 * need + self.size);
        // Straight up from walkable ground, or the push would be a slide down the slope.
        let lift = match self.rules.is_walkable(touch.normal) {
            true => self.rules.up / self.rules.height(touch.normal).max(0.5),
            false => DVec3::ZERO,
        };
        let start_gap = gap;

        let mut touching = List::<Limit, MOST_PUSHES>::new();
        for _ in 0..MOST_PUSHES {
            self.note_overlap(touch, gap);
            touching.push(Limit {
                normal: touch.normal,
                least: touch.normal.dot(self.offset) - gap,
            });
            (self.skin, self.offset) = SKIN_SHARES.iter().find_map(|share| {
                let skin = share * self.full_skin;
                // With no skin left, an exact fit must not fail by rounding.
                let wanted_gap = if skin > 0.0 { skin } else { -0.25 * self.slack };
                let mut limits = List::<Limit, MOST_PUSHES>::new();
                for limit in touching.iter() {
                    limits.push(Limit {
                        least: limit.least + wanted_gap,
                        ..*limit
                    });
                }
                let offset = nearest_allowed(lift * (skin - start_gap).max(0.0), &limits)?;
                (offset.length() <= farthest).then_some((skin, offset))
            })?;

            let around = self.survey();
            match self.intruder(&around) {
                Some(intruder) => (touch, gap) = intruder,
                None => return Some(around),
            }
        }
        None
    }

    /// Tries a few places nearby, up first. Planes fail for a shape sunk so deep in a surface of
    /// many members that the shortest way out of each leads into the next.
    fn search_for_room(&self, center: DVec3, need: f64, farthest: f64) -> Option<DVec3> {
        let up = self.rules.up;
        let (side, ahead) = up.any_orthonormal_pair();
        let directions = [up, side, -side, ahead, -ahead, -up];
        let is_free = |&offset: &DVec3| {
            let mut is_free = !self.world.segment_enters(center, offset);
            let margin = self.full_skin - self.slack;
            (self.world).for_each_near(offset, margin, &mut |_, _| is_free = false);
            is_free
        };
        [need, 2.0 * need, 4.0 * need]
            .into_iter()
            .filter(|&distance| distance < farthest)
            .flat_map(|distance| directions.map(|direction| direction * distance))
            .find(is_free)
    }

    fn note_overlap(&mut self, touch: Touch, gap: f64) {
        if gap < 0.0 {
            self.hits.push(Hit {
                touch,
                t: 0.0,
                depth: Some(-gap as f32),
            });
        }
    }
}
