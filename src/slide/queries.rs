//! The questions that a move asks of its neighbourhood. An `offset` is from where the shape started.

use glam::DVec3;

use super::neighborhood::{Member, Neighborhood};
use super::one_sided::{Footing, OneSidedRules};
use super::seam::{contact_normal, face_normal};
use super::settings::UPRIGHT;
use super::surface::{CastHit, Surface, rounded};
use crate::math::{Xyz, to_f64};
use crate::options::SweepOptions;
use crate::primitives::{Ray, ShapeBuf};
use crate::set::{ContactQuery, Query, RayQuery, SweepQuery};

/// How many skins outside a one-sided edge the surface that joins it is looked for.
const EDGE_PROBE_SKINS: f64 = 4.0;

/// Gives the shape at an offset, rounded as the caller's own translation would round it.
pub(super) type ShapeAt<'a> = &'a dyn Fn(Xyz) -> ShapeBuf;

pub(super) struct Queries<'a> {
    neighborhood: &'a Neighborhood<'a>,
    shape_at: ShapeAt<'a>,
    one_sided: OneSidedRules<'a>,
}

impl<'a> Queries<'a> {
    pub fn new(
        neighborhood: &'a Neighborhood<'a>,
        shape_at: ShapeAt<'a>,
        mut one_sided: OneSidedRules<'a>,
    ) -> Self {
        if neighborhood.may_have_one_sided() {
            let start = shape_at([0.0; 3]);
            let query = ContactQuery {
                shape: start.shape_ref(),
                margin: 0.0,
            };
            neighborhood.along_sweep(&query.shape, [0.0; 3], [0.0; 3], 0.0, &mut |member| {
                if let Some(front) = one_sided_front(member)
                    && let Some(contact) = query.answer(&member.hit.shape.shape_ref(), 1.0)
                {
                    one_sided.note_overlap(to_f64(contact.point_b), contact.depth.into(), front);
                }
                1.0
            });
        }
        Self {
            neighborhood,
            shape_at,
            one_sided,
        }
    }

    pub fn set_footing(&self, footing: Footing) {
        self.one_sided.footing.set(footing);
    }

    /// Whether the edge of a one-sided floor holds the shape at `offset`, whose feet are below it.
    /// A ridge or the top of a wall does. A rim does only if the shape may be stepping on to it.
    fn is_edge_supported(&self, offset: DVec3, edge: &Surface) -> bool {
        let (settings, skin) = (self.one_sided.settings, self.one_sided.skin);
        let (up, probe) = (settings.up, EDGE_PROBE_SKINS * skin);
        let outwards = settings.level(edge.normal).normalize_or_zero() * probe;
        let (outside, drop) = (edge.point + outwards, 2.0 * probe);
        let down = || self.segment_cast(outside + up * drop, up * (-2.0 * drop));
        let inwards = || self.segment_cast(outside - up * drop, -2.0 * outwards);
        if let Some(beyond) = down().or_else(inwards) {
            // At a seam, the floor goes on through the plane of the contact.
            return edge.normal.dot(beyond.surface.point - edge.point) <= 0.5 * skin;
        }
        if self.one_sided.footing.get() != Footing::Unknown {
            return false;
        }
        let step = settings.step_height + skin;
        self.set_footing(Footing::InTheAir);
        let below = self.sweep(offset, up * -step, SweepOptions::new());
        self.set_footing(Footing::Unknown);
        below.is_some_and(|below| settings.height(edge.point - below.surface.point) <= step)
            || self.segment_cast(outside, up * -step).is_some()
    }

    /// `max_t` is at most 1.
    pub fn sweep(&self, offset: DVec3, motion: DVec3, options: SweepOptions) -> Option<CastHit> {
        let (offset, way) = (rounded(offset), rounded(motion));
        let moved = (self.shape_at)(offset);
        let shape = moved.shape_ref();
        let query = SweepQuery::new(shape, way, options);
        let cast = |member: &Member, limit: f32| {
            let hit = query.answer(&member.hit.shape.shape_ref(), limit)?;
            let (surface, t) = (surface(member, hit.point, hit.normal), f64::from(hit.t));
            if let Some(front) = one_sided_front(member) {
                let travel = motion * t;
                let is_supported = || self.is_edge_supported(to_f64(offset) + travel, &surface);
                // Even a shape that touches already cannot pass the wrong way by moving outwards.
                let blocks = motion.dot(front) <= 0.0
                    && (query.cull_back_face(hit, front).is_some() || is_edge_on(&surface, front))
                    && self
                        .one_sided
                        .blocks(&shape, travel, &surface, front, &is_supported);
                blocks.then_some(())?;
            }
            Some(CastHit {
                surface,
                t,
                started_inside: hit.started_overlapping,
                face_normal: face_normal(&member.hit.shape, surface.normal),
            })
        };
        let mut first = First::new(options.max_t);
        self.neighborhood
            .along_sweep(&shape, offset, way, options.skin, &mut |member| {
                first.offer(cast(member, first.limit))
            });
        first.hit
    }

    /// Visits each member within `margin`, with its gap: negative in an overlap.
    pub fn for_each_contact(
        &self,
        offset: DVec3,
        margin: f64,
        visit: &mut dyn FnMut(Surface, f64),
    ) {
        let (offset, margin) = (rounded(offset), margin as f32);
        let moved = (self.shape_at)(offset);
        let shape = moved.shape_ref();
        let query = ContactQuery { shape, margin };
        self.neighborhood
            .along_sweep(&shape, offset, [0.0; 3], margin, &mut |member| {
                if let Some(contact) = query.answer(&member.hit.shape.shape_ref(), 1.0) {
                    let mut surface = surface(member, contact.point_b, contact.normal);
                    surface.normal = contact_normal(&member.hit.shape, surface.normal);
                    let is_supported = || self.is_edge_supported(to_f64(offset), &surface);
                    let counts = |front: DVec3| {
                        (query.cull_back_face(contact, front).is_some()
                            || is_edge_on(&surface, front))
                            && !self.one_sided.is_being_left(front)
                            && self.one_sided.blocks(
                                &shape,
                                DVec3::ZERO,
                                &surface,
                                front,
                                &is_supported,
                            )
                    };
                    if one_sided_front(member).is_none_or(counts) {
                        visit(surface, (-contact.depth).into());
                    }
                }
                1.0
            });
    }

    pub fn segment_cast(&self, from: DVec3, way: DVec3) -> Option<CastHit> {
        self.first_on_segment(from, way, true)
    }

    /// Whether the segment enters a member that it did not start in.
    pub fn segment_enters(&self, from: DVec3, way: DVec3) -> bool {
        self.first_on_segment(from, way, false).is_some()
    }

    fn first_on_segment(&self, from: DVec3, way: DVec3, counts_start: bool) -> Option<CastHit> {
        // A literal, because `Ray::new` asserts, and an overflow here must only miss.
        let (origin, direction) = (rounded(from), rounded(way));
        let query = RayQuery::new(&Ray { origin, direction }, 1.0);
        let cast = |member: &Member, limit: f32| {
            let hit = query.answer(&member.hit.shape.shape_ref(), limit)?;
            if let Some(front) = one_sided_front(member) {
                query.cull_back_face(hit, front)?;
            }
            let surface = surface(member, hit.point, hit.normal);
            (counts_start || !hit.started_inside).then_some(CastHit {
                surface,
                t: hit.t.into(),
                started_inside: hit.started_inside,
                face_normal: surface.normal,
            })
        };
        let mut first = First::new(1.0);
        (self.neighborhood).along_segment(origin, direction, &mut |member| {
            first.offer(cast(member, first.limit))
        });
        first.hit
    }
}

/// The earliest hit so far.
struct First {
    hit: Option<CastHit>,
    limit: f32,
}

impl First {
    fn new(limit: f32) -> Self {
        Self { hit: None, limit }
    }

    /// Of two triangles that are hit on their shared edge, the one that faces the hit wins.
    #[inline]
    fn offer(&mut self, hit: Option<CastHit>) -> f32 {
        let rank = |hit: &CastHit| {
            (
                hit.t,
                -hit.face_normal.dot(hit.surface.normal),
                hit.surface.id(),
            )
        };
        if let Some(hit) = hit
            && self
                .hit
                .as_ref()
                .is_none_or(|first| rank(&hit) < rank(first))
        {
            (self.hit, self.limit) = (Some(hit), hit.t as f32);
        }
        self.limit
    }
}

#[inline]
fn surface(member: &Member, point: Xyz, normal: Xyz) -> Surface {
    Surface {
        point: to_f64(point),
        normal: to_f64(normal),
        index: member.index,
        part: member.part,
    }
}

/// Whether a contact is in a triangle's plane, where rounding must not decide that it is behind.
#[inline]
fn is_edge_on(surface: &Surface, front: DVec3) -> bool {
    surface.normal.dot(front).abs() < UPRIGHT
}

/// The unit normal of a one-sided triangle's front. A triangle without area has no back.
#[inline]
fn one_sided_front(member: &Member) -> Option<DVec3> {
    match &member.hit.shape {
        ShapeBuf::Triangle(triangle) if member.hit.is_one_sided => {
            triangle.area_normal().try_normalize()
        }
        _ => None,
    }
}
