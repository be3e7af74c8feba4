//! What holds a shape up: a walkable slope, the edge of a step, or a crease between steep slopes.

use glam::DVec3;

use super::character::Character;
use super::list::List;
use super::planes::{Constraint, nearest_allowed};
use super::settings::UPRIGHT;
use super::surface::Surface;
use super::tread::Top;

/// An edge whose contact normal rises less than this only brushes the shape's side.
pub(super) const MIN_EDGE_RISE: f64 = 1.0 / 32.0;

/// Three contacts fix a point; the rest replace those that turn out not to matter.
const MAX_CREASE_CONTACTS: usize = 6;

/// The contacts that matter where the shape stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    /// The nearest member, with its gap.
    pub nearest: Option<(Surface, f64)>,
    /// The nearest contact with a walkable normal.
    floor: Option<(Surface, f64)>,
    /// Of the contacts that are too steep, the one that faces up the most.
    steep: Option<Surface>,
    steep_count: usize,
}

/// What a walk starts from.
#[derive(Clone, Copy)]
pub(super) struct GroundState {
    pub ground: Surface,
    /// Above the ground, or on its edge, the shape is not on its slope.
    pub is_on_slope: bool,
    /// The height that steps are measured from.
    pub base: f64,
}

impl Character<'_> {
    pub fn find_contacts(&self) -> Contacts {
        let settings = self.settings;
        let mut contacts = Contacts::default();
        let mut visit = |surface: Surface, gap: f64| {
            keep_least(&mut contacts.nearest, surface, gap);
            if settings.is_walkable(surface.normal) {
                keep_least(&mut contacts.floor, surface, gap);
            } else {
                let rank = |surface: Surface| (-settings.height(surface.normal), surface.id());
                if contacts.steep.is_none_or(|best| rank(surface) < rank(best)) {
                    contacts.steep = Some(surface);
                }
                contacts.steep_count += 1;
            }
        };
        (self.queries).for_each_contact(self.offset, self.contact_margin, &mut visit);
        contacts
    }

    /// The ground among the contacts, for a motion that drops by `fall`.
    pub fn ground_state_from(&self, contacts: &Contacts, fall: f64) -> Option<GroundState> {
        if let Some((floor, gap)) = contacts.floor {
            let is_touching = gap <= self.full_skin + self.slack;
            // A fast fall lands by itself, and may pass where a walk could not.
            if is_touching || fall <= self.full_skin.max(self.settings.snap_distance) {
                return Some(self.ground_state(floor, is_touching));
            }
        }
        if let Some(ground) = self.ground_at(contacts.steep?, f64::INFINITY) {
            return Some(self.ground_state(ground, false));
        }
        let crease = (contacts.steep_count > 1).then(|| self.crease(self.contact_margin))??;
        Some(self.ground_state(crease, true))
    }

    pub fn ground_state(&self, ground: Surface, is_on_slope: bool) -> GroundState {
        let settings = self.settings;
        let height = settings.height(ground.point);
        // Snapping lets a shape hang on an edge that it must not step up on to.
        let outwards = || (settings.level(self.center() - ground.point)).normalize_or_zero();
        let is_in_reach = is_on_slope
            || height <= self.foot_height() + settings.step_height + self.slack
            || self.has_stair_below(ground.point + outwards() * (2.0 * self.full_skin));
        GroundState {
            ground,
            is_on_slope,
            base: if is_in_reach {
                height
            } else {
                self.foot_height()
            },
        }
    }

    /// The ground that one contact gives, if it holds the shape up. No edge above `highest` does.
    pub fn ground_at(&self, surface: Surface, highest: f64) -> Option<Surface> {
        let settings = self.settings;
        if settings.is_walkable(surface.normal) {
            return Some(surface);
        }
        let height = settings.height(surface.point);
        let within = |rise: f64| self.foot_height() + rise + self.slack;
        // A shape on its way down stairs hangs on their edges as it does on its way up.
        let hang = settings.step_height.max(settings.snap_distance);
        if hang == 0.0 || height > highest || settings.height(surface.normal) < MIN_EDGE_RISE {
            return None;
        }
        let inwards = self.inwards(surface)?;
        let edge = || self.tread_at_edge(surface, inwards, height + 2.0 * self.full_skin);
        if height > within(hang) {
            let outside = surface.point - inwards * self.full_skin;
            return self.has_stair_below(outside).then(edge)?;
        }
        edge().or_else(
            || match self.top_beyond(surface, inwards, within(settings.step_height)) {
                Top::Tread(tread) => Some(tread),
                // Only with a floor close below, or a steep ridge could be climbed to any height.
                Top::Ridge => {
                    self.floor_below(self.center(), height - settings.step_height - self.slack)
                }
                Top::Wall => None,
            },
        )
    }

    /// Whether a step below `point` there is a floor that is itself within a step of the feet. On
    /// steep stairs, a rounded shape meets the next edge before it is up on the last.
    fn has_stair_below(&self, point: DVec3) -> bool {
        let (settings, step) = (self.settings, self.settings.step_height + self.slack);
        let floor = self.floor_below(point, settings.height(point) - step);
        floor.is_some_and(|floor| settings.height(floor.point) <= self.foot_height() + step)
    }

    /// The ground that the contacts within `margin` give together, as the sides of a gutter do.
    ///
    /// An active-set search: add the contact that the fall runs into most, until there is none.
    pub fn crease(&self, margin: f64) -> Option<Surface> {
        let mut constraints = List::<Constraint, MAX_CREASE_CONTACTS>::new();
        let (mut fall, mut first) = (-self.settings.up, None);
        for _ in 0..MAX_CREASE_CONTACTS {
            let mut blocker = None;
            self.queries
                .for_each_contact(self.offset, margin, &mut |surface, _| {
                    keep_least(&mut blocker, surface, surface.normal.dot(fall));
                });
            let Some((surface, _)) = blocker.filter(|&(_, rate)| rate < -UPRIGHT) else {
                break;
            };
            first.get_or_insert(surface);
            constraints.push(Constraint {
                normal: surface.normal,
                least: 0.0,
            });
            fall = nearest_allowed(-self.settings.up, &constraints).unwrap_or(DVec3::ZERO);
        }
        let normal = self.settings.walkable_normal_under(fall)?;
        Some(Surface { normal, ..first? })
    }
}

fn keep_least(best: &mut Option<(Surface, f64)>, surface: Surface, value: f64) {
    if best.is_none_or(|(best, least)| (value, surface.id()) < (least, best.id())) {
        *best = Some((surface, value));
    }
}
