//! The shape during one move: where it is, and how it advances without losing its skin.
//!
//! The shape rests one skin from a surface, but is swept with a skin that is thinner by the
//! *slack*, and backs off from a hit by that much. So a sweep along a surface touches neither it
//! nor its seams, whatever the rounding and however large the surface is.

use glam::DVec3;

use super::hits::{Hit, Hits};
use super::neighborhood::Region;
use super::planes::CollisionPlane;
use super::queries::Queries;
use super::seam::is_on_seam;
use super::settings::{ROUNDING, Settings};
use super::surface::{CastHit, Surface};
use crate::kernel::project;
use crate::math::{EPSILON, Span, to_f64};
use crate::options::SweepOptions;
use crate::primitives::ShapeRef;

/// A leg that closes on a surface by less than this share of its length was meant to run along it.
const GRAZE: f64 = 1.0 / 4096.0;

/// A hit is glancing if the shape backs off from it by more than this many slacks.
const GLANCING_SLACKS: f64 = 8.0;

/// How many slacks of its skin a leg may use up: two for a graze, and a little for rounding.
const MOST_SLACKS: f64 = 2.125;

const MAX_APPROACH_STEPS: usize = 3;

/// A slack above this share of the skin was set by rounding.
const COARSE: f64 = 1.0 / 16.0;

/// A push is head-on if walls leave less than this share of it.
const HEAD_ON: f64 = 1.0 / 8.0;

/// Whether `leg` was meant to run along a surface with this normal.
fn runs_along(leg: DVec3, normal: DVec3) -> bool {
    -normal.dot(leg) < GRAZE * leg.length()
}

/// Where a leg ends early.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub surface: Surface,
    /// The share of the leg that keeps the whole skin.
    pub share: f64,
}

/// A moment of the move to return to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub offset: DVec3,
    hit_count: usize,
}

pub(super) struct Character<'a> {
    pub queries: &'a Queries<'a>,
    pub settings: &'a Settings,
    /// From where the shape started.
    pub offset: DVec3,
    /// The gap that the shape keeps: less than `full_skin` only where that does not fit.
    pub skin: f64,
    /// The mover's skin, or the least that f32 can hold this far from the origin.
    pub full_skin: f64,
    pub slack: f64,
    pub contact_margin: f64,
    /// The shape's extent along `up`.
    pub height: f64,
    /// The diagonal of the shape's bounds.
    pub size: f64,
    pub hits: Hits<'a>,
    shape: &'a ShapeRef<'a>,
    start_center: DVec3,
    start_foot: f64,
}

impl<'a> Character<'a> {
    pub fn new(
        queries: &'a Queries<'a>,
        settings: &'a Settings,
        shape: &'a ShapeRef<'a>,
        bounds: Region,
        hits: Hits<'a>,
    ) -> Self {
        let (min, max) = (to_f64(bounds.min), to_f64(bounds.max));
        let clearance = settings.clearance(bounds.magnitude().into());
        let Span {
            low: foot,
            high: head,
        } = project(shape, settings.up);
        Self {
            queries,
            settings,
            offset: DVec3::ZERO,
            skin: clearance.skin,
            full_skin: clearance.skin,
            slack: clearance.slack,
            contact_margin: clearance.contact_margin(),
            height: head - foot,
            size: min.distance(max),
            hits,
            shape,
            start_center: shape.centroid(),
            start_foot: foot,
        }
    }

    /// A point in the middle of the shape.
    pub fn center(&self) -> DVec3 {
        self.start_center + self.offset
    }

    /// The height of the floor that the shape would rest on where it is now.
    pub fn foot_height(&self) -> f64 {
        self.start_foot + self.settings.height(self.offset) - self.skin
    }

    /// The shape's least extent across `up`, among eight directions.
    pub fn width(&self) -> f64 {
        let (side, ahead) = self.settings.up.any_orthonormal_pair();
        let extent = |axis: DVec3| {
            let Span { low, high } = project(self.shape, axis.normalize());
            high - low
        };
        [[1.0, 0.0], [5.0, 2.0], [1.0, 1.0], [2.0, 5.0]]
            .into_iter()
            .map(|[x, y]| extent(side * x + ahead * y).min(extent(ahead * x - side * y)))
            .fold(f64::INFINITY, f64::min)
    }

    /// What would stop a move by `leg`. The sweep looks further by `look_ahead`.
    fn cast(&self, leg: DVec3, look_ahead: f64) -> Option<Stop> {
        let length = leg.length();
        let way = leg * (1.0 + look_ahead / length);
        let options = |slack: f64| SweepOptions::new().skin((self.skin - slack).max(0.0) as f32);
        let mut slack = self.slack;
        let mut hit = self.queries.sweep(self.offset, way, options(slack))?;
        // What a drop meets on a wall may be the very edge of a step.
        let is_drop = self.settings.level(leg).length() < -GRAZE * self.settings.height(leg);
        let is_graze = |hit: &CastHit| {
            hit.started_inside
                || runs_along(leg, hit.surface.normal)
                || (!is_drop
                    && runs_along(leg, hit.face_normal)
                    && self.is_on_seam(hit, way * hit.t))
        };
        if is_graze(&hit) {
            // Rounding has used up the slack. Take more now; the next move restores the skin.
            slack *= 2.0;
            hit = self.queries.sweep(self.offset, way, options(slack))?;
            // Last, because far from the origin what this skips is a large part of the skin.
            if hit.started_inside || runs_along(leg, hit.surface.normal) {
                let later = self.sweep_past_grazes(way, options(slack));
                let stop = later.and_then(|hit| self.back_off(&hit, leg, way, slack));
                return self.too_near_after(leg, stop).or(stop);
            }
        }
        self.back_off(&hit, leg, way, slack)
    }

    /// Where `leg` ends, for a hit on its extension `way` by a skin that was thinner by `slack`.
    fn back_off(&self, hit: &CastHit, leg: DVec3, way: DVec3, slack: f64) -> Option<Stop> {
        let length = leg.length();
        let (mut surface, travel) = (hit.surface, way * hit.t);
        let rounding = ROUNDING * (self.offset + travel).abs().max_element();
        let room = -surface.normal.dot(travel) - slack.max(rounding);
        // Ignoring a sliver of room is what lets a shape at rest keep exactly its position.
        let mut share = if room > 0.5 * self.slack {
            room / -surface.normal.dot(leg)
        } else {
            0.0
        };
        let hit_share = travel.length() / length;
        if share < 1.0 && (hit_share - share) * length > self.skin.min(GLANCING_SLACKS * slack) {
            share = self.approach(&surface, leg, share, hit_share);
        }
        if share < 1.0 && !runs_along(leg, hit.face_normal) && self.is_on_seam(hit, leg * share) {
            surface.normal = hit.face_normal;
        }
        (share < 1.0).then_some(Stop { surface, share })
    }

    fn is_on_seam(&self, hit: &CastHit, travel: DVec3) -> bool {
        is_on_seam(
            hit,
            self.shape,
            self.offset + travel,
            self.skin - 2.0 * self.slack,
        )
    }

    /// A stop before `leg` begins, if the grazes that were skipped would use up too much of the skin.
    fn too_near_after(&self, leg: DVec3, stop: Option<Stop>) -> Option<Stop> {
        let share = stop.map_or(1.0, |stop| stop.share);
        let (mut least, mut nearest) = (self.skin - MOST_SLACKS * self.slack, None);
        if share > 0.0 && self.slack > COARSE * self.full_skin {
            let end = self.offset + leg * share;
            self.queries
                .for_each_contact(end, self.skin, &mut |surface, gap| {
                    let is_first = |other: Surface| gap == least && surface.id() < other.id();
                    if surface.normal.dot(leg) < 0.0
                        && (gap < least || nearest.is_some_and(is_first))
                    {
                        (least, nearest) = (gap, Some(surface));
                    }
                });
        }
        nearest.map(|surface| Stop {
            surface,
            share: 0.0,
        })
    }

    /// Raises `share`, up to `hit_share`, to where the shape is one skin from a surface's member.
    ///
    /// Backing off along a glancing hit's plane goes too far where the member curves away. This is
    /// Newton's method on the gap, which is convex along the leg, so it never overshoots.
    fn approach(&self, surface: &Surface, leg: DVec3, mut share: f64, hit_share: f64) -> f64 {
        for _ in 0..MAX_APPROACH_STEPS {
            let (mut found, margin) = (None, self.skin + (hit_share - share) * leg.length());
            self.queries.for_each_contact(
                self.offset + leg * share,
                margin,
                &mut |contact, gap| {
                    if contact.id() == surface.id() {
                        found = Some((gap - self.skin, -contact.normal.dot(leg)));
                    }
                },
            );
            let Some((room, closing)) = found else { break };
            if hit_share >= 1.0 && room >= closing * (1.0 - share) {
                return 1.0;
            } else if room <= 0.5 * self.slack || room >= closing * (hit_share - share) {
                break;
            }
            share += room / closing;
        }
        share
    }

    /// What is skipped grows with the far end of a sweep, however near the hit is. So a long one
    /// is tried in growing lengths, from one at which that is a small part of the skin.
    fn sweep_past_grazes(&self, way: DVec3, options: SweepOptions) -> Option<CastHit> {
        let mut share = (self.full_skin / (8.0 * ROUNDING * way.length())).max(EPSILON * EPSILON);
        loop {
            let options = options.ignore_separating(true).max_t(share.min(1.0) as f32);
            let hit = self.queries.sweep(self.offset, way, options);
            if hit.is_some() || share >= 1.0 {
                return hit;
            }
            share *= 4.0;
        }
    }

    /// Moves by `leg`, or until something stops it.
    pub fn advance(&mut self, leg: DVec3) -> Option<Stop> {
        // Looking a skin further stops even the slowest push before it has crept through the slack.
        self.advance_looking(leg, self.skin)
    }

    /// [`advance`](Self::advance), for a leg that walls have left of the motion `wanted`.
    ///
    /// Pushed into a blunt corner, a shape slides along each wall in turn and into the other's
    /// slack. Far from the origin rounding gives that back, so it must look far enough to see both.
    pub fn slide(&mut self, leg: DVec3, wanted: DVec3) -> Option<Stop> {
        if self.is_coarse_and_head_on(leg, wanted) {
            self.advance_looking(leg, self.skin.max(wanted.length()))
        } else {
            self.advance(leg)
        }
    }

    /// Whether so little is left of a push that rounding, this far out, may decide its direction.
    pub fn is_coarse_and_head_on(&self, leg: DVec3, wanted: DVec3) -> bool {
        self.slack > COARSE * self.full_skin && leg.length() < HEAD_ON * wanted.length()
    }

    fn advance_looking(&mut self, leg: DVec3, look_ahead: f64) -> Option<Stop> {
        let stop = self.cast(leg, look_ahead);
        self.offset += leg * stop.map_or(1.0, |stop| stop.share);
        stop
    }

    /// The plane of a surface that has stopped the shape here.
    pub fn collision_plane(&self, surface: Surface) -> CollisionPlane {
        CollisionPlane {
            normal: surface.normal,
            offset: self.offset,
        }
    }

    /// Whether a leg that remains after a hit is more than the rounding of the solver.
    pub fn is_worth_moving(&self, leg: DVec3, wanted: DVec3) -> bool {
        leg.length_squared() > ROUNDING * ROUNDING * wanted.length_squared()
    }

    /// Notes a surface, hit with the share `left` of the motion still to go.
    pub fn report(&mut self, surface: Surface, left: f64) {
        self.hits.push(Hit {
            surface,
            t: (1.0 - left) as f32,
            depth: None,
        });
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            offset: self.offset,
            hit_count: self.hits.len(),
        }
    }

    pub fn return_to(&mut self, checkpoint: Checkpoint) {
        self.offset = checkpoint.offset;
        self.hits.truncate(checkpoint.hit_count);
    }
}
