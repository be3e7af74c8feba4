//! The start of a move: leave any overlap, and restore the skin.

use glam::DVec3;

use super::character::Character;
use super::ground::Contacts;
use super::hits::Hit;
use super::list::List;
use super::planes::{Constraint, nearest_allowed};
use super::surface::Surface;

pub(super) const MAX_PUSHES: usize = 12;

/// A push is at most this many times the overlap, so that a thin wedge cannot shoot a shape out.
const LEVERAGE: f64 = 16.0;

/// The shares of its skin that a shape tries to keep where the whole does not fit.
const SKIN_SHARES: [f64; 5] = [1.0, 0.5, 0.25, 0.125, 0.0];

impl Character<'_> {
    /// Moves to the nearest free place and describes it, or gives `None` if there is none.
    pub fn depenetrate(&mut self) -> Option<Contacts> {
        let contacts = self.find_contacts();
        let Some((surface, gap)) = self.deepest_overlap(&contacts) else {
            return Some(contacts);
        };

        let center = self.center();
        let need = self.skin - gap;
        // Restoring the skin is no push out of an overlap.
        let max_push = (self.settings.max_push).max(if gap >= -self.slack {
            self.full_skin + self.slack
        } else {
            0.0
        });

        let pushed = self.push_by_planes(surface, gap, max_push).filter(|_| {
            self.offset.length() <= self.skin || !self.queries.segment_enters(center, self.offset)
        });
        let push_length = pushed.map_or(f64::INFINITY, |_| self.offset.length());
        if push_length <= 2.0 * need.max(self.skin) {
            return pushed;
        }
        // The planes failed, or went a long way round.
        if let Some(room) = self.search_for_room(center, need, push_length) {
            let by_planes = (self.offset, self.skin);
            (self.offset, self.skin) = (room, self.full_skin);
            self.advance(-room);
            if self.offset.length() <= max_push {
                self.hits.truncate(0);
                self.note_overlap(surface, gap);
                return Some(self.find_contacts());
            }
            (self.offset, self.skin) = by_planes;
        }
        if pushed.is_none() {
            self.offset = DVec3::ZERO;
        }
        pushed
    }

    /// The nearest member, if a sweep would start in contact with it.
    fn deepest_overlap(&self, contacts: &Contacts) -> Option<(Surface, f64)> {
        contacts
            .nearest
            .filter(|&(_, gap)| gap < self.skin - self.slack)
    }

    /// Adds the plane of the deepest overlap and solves again, until nothing overlaps.
    ///
    /// One plane at a time, because the shallower contacts include the inner edges of a surface,
    /// whose normals point anywhere, and leaving the deepest usually leaves those too.
    fn push_by_planes(
        &mut self,
        mut surface: Surface,
        mut gap: f64,
        max_push: f64,
    ) -> Option<Contacts> {
        let need = self.skin - gap;
        let farthest = (LEVERAGE * need.max(self.skin))
            .min(2.0 * need + self.size)
            .min(max_push);
        // Straight up from walkable ground, or the push would be a slide down the slope.
        let lift = match self.settings.is_walkable(surface.normal) {
            true => self.settings.up / self.settings.height(surface.normal).max(0.5),
            false => DVec3::ZERO,
        };
        let start_gap = gap;

        let mut touching = List::<Constraint, MAX_PUSHES>::new();
        for _ in 0..MAX_PUSHES {
            self.note_overlap(surface, gap);
            touching.push(Constraint {
                normal: surface.normal,
                least: surface.normal.dot(self.offset) - gap,
            });
            (self.skin, self.offset) = SKIN_SHARES.iter().find_map(|share| {
                let skin = share * self.full_skin;
                // With no skin left, an exact fit must not fail by rounding.
                let wanted_gap = if skin > 0.0 { skin } else { -0.25 * self.slack };
                let mut constraints = List::<Constraint, MAX_PUSHES>::new();
                for constraint in touching.iter() {
                    constraints.push(Constraint {
                        least: constraint.least + wanted_gap,
                        ..*constraint
                    });
                }
                let offset = nearest_allowed(lift * (skin - start_gap).max(0.0), &constraints)?;
                (offset.length() <= farthest).then_some((skin, offset))
            })?;

            let contacts = self.find_contacts();
            match self.deepest_overlap(&contacts) {
                Some(overlap) => (surface, gap) = overlap,
                None => return Some(contacts),
            }
        }
        None
    }

    /// Tries a few places nearby, up first. Planes fail for a shape sunk so deep in a surface of
    /// many members that the shortest way out of each leads into the next.
    fn search_for_room(&self, center: DVec3, need: f64, farthest: f64) -> Option<DVec3> {
        let up = self.settings.up;
        let (side, ahead) = up.any_orthonormal_pair();
        let directions = [up, side, -side, ahead, -ahead, -up];
        let is_free = |&offset: &DVec3| {
            let mut is_free = !self.queries.segment_enters(center, offset);
            let margin = self.full_skin - self.slack;
            (self.queries).for_each_contact(offset, margin, &mut |_, _| is_free = false);
            is_free
        };
        [need, 2.0 * need, 4.0 * need]
            .into_iter()
            .filter(|&distance| distance < farthest)
            .flat_map(|distance| directions.map(|direction| direction * distance))
            .find(is_free)
    }

    fn note_overlap(&mut self, surface: Surface, gap: f64) {
        if gap < 0.0 {
            self.hits.push(Hit {
                surface,
                t: 0.0,
                depth: Some(-gap as f32),
            });
        }
    }
}
