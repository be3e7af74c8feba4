//! Every query of a set, and the loops of single queries that they must equal.

use glam::Vec3;
use sweepcast::{
    AnyConvex, Contact, Ray, RayHit, RigidHit, RigidMotion, Shape, ShapeSet, SweepHit,
    SweepOptions, closest_point, contact, contact_within, overlap, ray_cast, ray_interval,
    rigid_sweep, sweep_with,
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
    /// Its `max_t` is also the ray's, and its skin the contacts' margin and a rigid sweep's tolerance.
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

    /// The motion with a turn about the origin: a slight one, a wide one or several, by its bits.
    fn rigid_motion(&self) -> RigidMotion<Vec3> {
        let angle = [0.02, 0.4, 2.0, 9.0][self.motion.x.to_bits().count_ones() as usize % 4];
        RigidMotion::new(self.motion, Vec3::new(0.6, 0.0, 0.8) * angle, self.origin)
    }
}

const INDEX_BITS: u32 = 24;

/// An index and a part as one number, which for part 0 is the index.
pub fn key(index: usize, part: usize) -> usize {
    index | part << INDEX_BITS
}

/// A member's key and the bits of its hit, of which the first are the time's.
pub type Record = (usize, Vec<u32>);

#[derive(Debug, Default, PartialEq)]
pub struct Answers {
    pub first_ray_hit: Option<Record>,
    pub first_sweep_hit: Option<Record>,
    pub first_rigid_hit: Option<Record>,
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

fn rigid_record(index: usize, hit: RigidHit<Vec3>) -> Record {
    let scalars = [
        hit.t,
        hit.depth,
        hit.started_overlapping.into(),
        hit.converged.into(),
    ];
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
            first_ray_hit: (set.ray_cast(&ray, options.max_t))
                .map(|h| ray_record(key(h.index, h.part), h.hit)),
            first_sweep_hit: (set.sweep_with(shape, motion, options))
                .map(|h| sweep_record(key(h.index, h.part), h.hit)),
            first_rigid_hit: (set.rigid_sweep(shape, inquiry.rigid_motion(), options.skin))
                .map(|h| rigid_record(key(h.index, h.part), h.hit)),
            closest: (set.closest_point(inquiry.origin))
                .map(|h| record(key(h.index, h.part), &[], &[h.hit])),
            deepest: (set.deepest_contact(shape))
                .map(|h| contact_record(key(h.index, h.part), h.hit)),
            blocked: set.ray_blocked(&ray, inquiry.min_t, options.max_t),
            any_overlap: set.any_overlap(shape),
            ..Self::default()
        };
        set.for_each_overlap(shape, |index| all.overlaps.push(index));
        set.for_each_ray_hit(&ray, options.max_t, |h| {
            all.ray_hits.push(ray_record(key(h.index, h.part), h.hit))
        });
        set.for_each_sweep_hit(shape, motion, options, |h| {
            all.sweep_hits
                .push(sweep_record(key(h.index, h.part), h.hit));
        });
        set.for_each_contact(shape, |h| {
            all.contacts
                .push(contact_record(key(h.index, h.part), h.hit))
        });
        set.for_each_contact_within(shape, options.skin, |h| {
            all.near_contacts
                .push(contact_record(key(h.index, h.part), h.hit));
        });
        all.sorted()
    }

    /// `members` come in the order of their indices, and are all finite.
    pub fn of_loop<'a, S: Shape<Vector = Vec3> + 'a>(
        members: impl IntoIterator<Item = (usize, &'a S)>,
        inquiry: &Inquiry,
    ) -> Self {
        let mut all = Self::default();
        for (index, member) in members {
            all.add(index, member, inquiry);
        }
        all.finished()
    }

    /// One turn of a loop that goes in the order of the indices, and then of the parts.
    pub fn add(&mut self, key: usize, member: &impl Shape<Vector = Vec3>, inquiry: &Inquiry) {
        let (shape, motion, options) = (&inquiry.shape, inquiry.motion, inquiry.options);
        let (ray, min_t) = (inquiry.ray(), inquiry.min_t);
        if let Some(hit) = ray_cast(&ray, member, options.max_t) {
            let exit = ray_interval(&ray, member).map_or(hit.t, |span| span.exit.max(hit.t));
            self.blocked |= min_t <= exit && min_t <= options.max_t;
            self.ray_hits.push(ray_record(key, hit));
        }
        let swept = sweep_with(shape, motion, member, Vec3::ZERO, options);
        self.sweep_hits
            .extend(swept.map(|hit| sweep_record(key, hit)));
        let (turning, still) = (inquiry.rigid_motion(), RigidMotion::still());
        if let Some(hit) = rigid_sweep(shape, turning, member, still, options.skin) {
            let hits = self
                .first_rigid_hit
                .take()
                .into_iter()
                .chain([rigid_record(key, hit)]);
            self.first_rigid_hit = earliest(&hits.collect::<Vec<_>>());
        }
        let index = key % (1 << INDEX_BITS);
        if overlap(shape, member) && self.overlaps.last() != Some(&index) {
            self.overlaps.push(index);
        }
        self.contacts
            .extend(contact(shape, member).map(|hit| contact_record(key, hit)));
        let near = contact_within(shape, member, options.skin);
        self.near_contacts
            .extend(near.map(|hit| contact_record(key, hit)));
        let distance = |point: Vec3| wide(point).distance_squared(wide(inquiry.origin));
        let least = self.closest.as_ref().map_or(f64::INFINITY, |(_, bits)| {
            distance([0, 1, 2].map(|axis| f32::from_bits(bits[axis])).into())
        });
        let point = closest_point(inquiry.origin, member);
        if distance(point) < least {
            self.closest = Some(record(key, &[], &[point]));
        }
    }

    /// The answers once the loop is over.
    pub fn finished(self) -> Self {
        let all = Self {
            first_ray_hit: earliest(&self.ray_hits),
            first_sweep_hit: earliest(&self.sweep_hits),
            deepest: deepest(&self.contacts),
            any_overlap: !self.overlaps.is_empty(),
            ..self
        };
        all.sorted()
    }

    fn sorted(mut self) -> Self {
        self.overlaps.sort();
        self.ray_hits.sort();
        self.sweep_hits.sort();
        self.contacts.sort();
        self.near_contacts.sort();
        self
    }

    /// For members that were posed in another way, which may change the sign of a zero.
    pub fn without_signed_zeros(mut self) -> Self {
        let firsts = [
            &mut self.first_ray_hit,
            &mut self.first_sweep_hit,
            &mut self.first_rigid_hit,
            &mut self.closest,
            &mut self.deepest,
        ];
        let lists = [
            &mut self.ray_hits,
            &mut self.sweep_hits,
            &mut self.contacts,
            &mut self.near_contacts,
        ];
        for (_, numbers) in firsts
            .into_iter()
            .flatten()
            .chain(lists.into_iter().flatten())
        {
            for bits in numbers {
                *bits = (f32::from_bits(*bits) + 0.0).to_bits();
            }
        }
        self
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
