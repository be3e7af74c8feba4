//! Every query of a set, and the loops of single queries that they must equal.

use glam::Vec3;
use sweepcast::{
    AnyConvex, Contact, Ray, RayHit, Shape, ShapeSet, SweepHit, SweepOptions, closest_point,
    contact, contact_within, overlap, ray_cast, ray_interval, sweep_with,
};

use crate::support::body::wide;

/// The arguments of all queries at once.
#[derive(Clone, Debug)]
pub struct Inquiry {
    pub shape: AnyConvex<Vec3>,
    /// Of the ray, and of the search for the closest point.
    pub origin: Vec3,
    /// Of the shape and of the ray.
    pub motion: Vec3,
    /// Its `max_t` is also the ray's, and its skin the contacts' margin.
    pub options: SweepOptions,
    pub min_t: f32,
}

impl Inquiry {
    pub fn new(shape: impl Into<AnyConvex<Vec3>>, origin: Vec3, motion: Vec3) -> Self {
        Self {
            shape: shape.into(),
            origin,
            motion,
            options: SweepOptions::new(),
            min_t: 0.0,
        }
    }

    fn ray(&self) -> Ray<Vec3> {
        let (origin, direction) = (self.origin, self.motion);
        Ray { origin, direction }
    }
}

/// A member's index and the bits of its hit, of which the first are the time's.
pub type Record = (usize, Vec<u32>);

#[derive(Debug, Default, PartialEq)]
pub struct Answers {
    pub first_ray_hit: Option<Record>,
    pub first_sweep_hit: Option<Record>,
    pub closest: Option<Record>,
    pub deepest: Option<Record>,
    pub blocked: bool,
    pub any_overlap: bool,
    pub overlaps: Vec<usize>,
    pub ray_hits: Vec<Record>,
    pub sweep_hits: Vec<Record>,
    pub contacts: Vec<Record>,
    pub near_contacts: Vec<Record>,
}

fn record(index: usize, scalars: &[f32], vectors: &[Vec3]) -> Record {
    let coordinates = vectors.iter().flat_map(Vec3::to_array);
    let numbers = scalars.iter().copied().chain(coordinates);
    let bits = numbers
        .inspect(|number| assert!(number.is_finite()))
        .map(f32::to_bits);
    (index, bits.collect())
}

fn ray_record(index: usize, hit: RayHit<Vec3>) -> Record {
    record(
        index,
        &[hit.t, hit.started_inside.into()],
        &[hit.point, hit.normal],
    )
}

pub fn sweep_record(index: usize, hit: SweepHit<Vec3>) -> Record {
    let scalars = [hit.t, hit.depth, hit.started_overlapping.into()];
    record(index, &scalars, &[hit.point, hit.normal])
}

fn contact_record(index: usize, hit: Contact<Vec3>) -> Record {
    record(index, &[hit.depth], &[hit.point_a, hit.point_b, hit.normal])
}

/// The earliest of records that are in the order of their indices.
pub fn earliest(records: &[Record]) -> Option<Record> {
    let time = |record: &Record| f32::from_bits(record.1[0]);
    let earlier = |best, next| if time(next) < time(best) { next } else { best };
    records.iter().reduce(earlier).cloned()
}

/// The deepest of contacts that are in the order of their indices.
fn deepest(records: &[Record]) -> Option<Record> {
    let depth = |record: &Record| f32::from_bits(record.1[0]);
    let deeper = |best, next| {
        if depth(next) > depth(best) {
            next
        } else {
            best
        }
    };
    records.iter().reduce(deeper).cloned()
}

impl Answers {
    pub fn of_set(set: &(impl ShapeSet<Vector = Vec3> + ?Sized), inquiry: &Inquiry) -> Self {
        let (shape, motion, options) = (&inquiry.shape, inquiry.motion, inquiry.options);
        let ray = inquiry.ray();
        let mut all = Self {
            first_ray_hit: (set.ray_cast(&ray, options.max_t)).map(|h| ray_record(h.index, h.hit)),
            first_sweep_hit: (set.sweep_with(shape, motion, options))
                .map(|h| sweep_record(h.index, h.hit)),
            closest: (set.closest_point(inquiry.origin)).map(|h| record(h.index, &[], &[h.hit])),
            deepest: (set.deepest_contact(shape)).map(|h| contact_record(h.index, h.hit)),
            blocked: set.ray_blocked(&ray, inquiry.min_t, options.max_t),
            any_overlap: set.any_overlap(shape),
            ..Self::default()
        };
        set.for_each_overlap(shape, |index| all.overlaps.push(index));
        set.for_each_ray_hit(&ray, options.max_t, |h| {
            all.ray_hits.push(ray_record(h.index, h.hit))
        });
        set.for_each_sweep_hit(shape, motion, options, |h| {
            all.sweep_hits.push(sweep_record(h.index, h.hit));
        });
        set.for_each_contact(shape, |h| all.contacts.push(contact_record(h.index, h.hit)));
        set.for_each_contact_within(shape, options.skin, |h| {
            all.near_contacts.push(contact_record(h.index, h.hit));
        });
        all.overlaps.sort();
        all.ray_hits.sort();
        all.sweep_hits.sort();
        all.contacts.sort();
        all.near_contacts.sort();
        all
    }

    /// `members` come in the order of their indices, and are all finite.
    pub fn of_loop<'a, S: Shape<Vector = Vec3> + 'a>(
        members: impl IntoIterator<Item = (usize, &'a S)>,
        inquiry: &Inquiry,
    ) -> Self {
        let (shape, motion, options) = (&inquiry.shape, inquiry.motion, inquiry.options);
        let (ray, min_t) = (inquiry.ray(), inquiry.min_t);
        let mut all = Self::default();
        let mut least_distance = f64::INFINITY;
        for (index, member) in members {
            if let Some(hit) = ray_cast(&ray, member, options.max_t) {
                let exit = ray_interval(&ray, member).map_or(hit.t, |span| span.exit.max(hit.t));
                all.blocked |= min_t <= exit && min_t <= options.max_t;
                all.ray_hits.push(ray_record(index, hit));
            }
            let swept = sweep_with(shape, motion, member, Vec3::ZERO, options);
            all.sweep_hits
                .extend(swept.map(|hit| sweep_record(index, hit)));
            all.overlaps.extend(overlap(shape, member).then_some(index));
            all.contacts
                .extend(contact(shape, member).map(|hit| contact_record(index, hit)));
            let near = contact_within(shape, member, options.skin);
            all.near_contacts
                .extend(near.map(|hit| contact_record(index, hit)));
            let point = closest_point(inquiry.origin, member);
            let distance = wide(point).distance_squared(wide(inquiry.origin));
            if distance < least_distance {
                (least_distance, all.closest) = (distance, Some(record(index, &[], &[point])));
            }
        }
        Self {
            first_ray_hit: earliest(&all.ray_hits),
            first_sweep_hit: earliest(&all.sweep_hits),
            deepest: deepest(&all.contacts),
            any_overlap: !all.overlaps.is_empty(),
            ..all
        }
    }
}

/// Checks every query of a set against loops over `members`. Returns whether the sweep hit.
#[track_caller]
pub fn assert_equals_loop<S: Shape<Vector = Vec3> + std::fmt::Debug>(
    set: &(impl ShapeSet<Vector = Vec3> + ?Sized),
    members: &[S],
    inquiry: &Inquiry,
) -> bool {
    let expected = Answers::of_loop(members.iter().enumerate(), inquiry);
    let shown = &members[..members.len().min(12)];
    assert_eq!(set.len(), members.len());
    assert_eq!(
        Answers::of_set(set, inquiry),
        expected,
        "{inquiry:?} on {shown:?}"
    );
    expected.first_sweep_hit.is_some()
}
