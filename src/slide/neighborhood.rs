//! The members around a move, copied out of the set once.
//!
//! They are kept in world space, so their kinds, poses and scales no longer matter. A query that
//! leaves the region, and every query once the buffer has overflowed, asks the set for its
//! candidates instead. The answers are the same either way.

use glam::Vec3A;

use super::surface::rounded;
use crate::filter::{CachedAxes, CachedProbe, CachedSlabs, POOL_SIZE, TRIANGLE_ROWS, WIDTH};
use crate::math::Xyz;
use crate::primitives::{Aabb, MAX_COORDINATE, ShapeBuf, ShapeRef};
use crate::set::{Candidate, CandidateQuery, DONE, ErasedSet, Indexed, Sink};

const BLOCKS: usize = 14;

const _: () = assert!(BLOCKS <= POOL_SIZE && size_of::<Neighborhood<'_>>() < 24 * 1024);

pub(super) type Member = Indexed<Candidate>;

/// Any set. Behind `dyn`, the mover is compiled once, and each set for only one query.
pub(super) type Set<'a> = &'a dyn for<'q> ErasedSet<CandidateQuery<'q>>;

/// Is given a member that a query may touch. Returns the latest time that matters from then on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&Member) -> f32;

/// A box in world space.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Region {
    #[inline]
    pub fn around(shape: &ShapeRef<'_>) -> Self {
        let (min, max) = shape.exact_bounds();
        Self {
            min: rounded(min).into(),
            max: rounded(max).into(),
        }
    }

    #[inline]
    fn around_corners([a, b, c]: [Xyz; 3]) -> Self {
        let (a, b, c) = (Vec3A::from(a), Vec3A::from(b), Vec3A::from(c));
        Self {
            min: a.min(b).min(c),
            max: a.max(b).max(c),
        }
    }

    #[inline]
    pub fn magnitude(&self) -> f32 {
        self.max.max(-self.min).max_element()
    }
}

/// Blocks are filled in as they are needed, so that a few members cost little to set up.
pub(super) struct Neighborhood<'a> {
    set: Set<'a>,
    members: [Option<[Option<Member>; WIDTH]>; BLOCKS],
    slabs: [Option<CachedSlabs>; BLOCKS],
    len: usize,
    region: Region,
    /// The shape's bounds at the start.
    bounds: Region,
    /// `None` unless the buffer holds every member that touches the region.
    axes: Option<CachedAxes>,
    has_one_sided: bool,
}

impl<'a> Neighborhood<'a> {
    /// Holds nothing yet.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(set: Set<'a>, bounds: Region) -> Self {
        Self {
            set,
            // Unlike `[None; BLOCKS]`, this writes only the tags.
            members: Default::default(),
            slabs: Default::default(),
            len: 0,
            region: bounds,
            bounds,
            axes: None,
            has_one_sided: false,
        }
    }

    /// Copies the members that touch `region`, for queries with `shape`.
    pub fn gather(&mut self, shape: &ShapeRef<'_>, region: Region) {
        let Some(axes) = CachedAxes::new(shape, region.magnitude()) else {
            return;
        };
        self.region = region;
        let query = CandidateQuery {
            shape: ShapeRef::Aabb(Aabb {
                min: region.min.into(),
                max: region.max.into(),
            }),
            motion: [0.0; 3],
            growth: 0.0,
        };
        let set = self.set;
        set.search_erased(&query, self);
        if self.has_overflowed() {
            return;
        }
        for (members, slabs) in self
            .members
            .iter()
            .map_while(Option::as_ref)
            .zip(&mut self.slabs)
        {
            find_slabs(&axes, members, slabs.insert(CachedSlabs::default()));
        }
        self.axes = Some(axes);
    }

    fn has_overflowed(&self) -> bool {
        self.len > BLOCKS * WIDTH
    }

    /// Whether a one-sided triangle could be near the start.
    pub fn may_have_one_sided(&self) -> bool {
        self.has_one_sided || self.axes.is_none()
    }

    /// Visits at least every member that the shape touches, grown by `growth`, as it moves by
    /// `motion`. `moved` is the shape at `offset` from its start.
    pub fn along_sweep(
        &self,
        moved: &ShapeRef<'_>,
        offset: Xyz,
        motion: Xyz,
        growth: f32,
        visit: Visit<'_>,
    ) {
        let probe = CachedProbe {
            offset: offset.into(),
            motion: motion.into(),
            growth,
            is_ray: false,
        };
        let start = Region {
            min: self.bounds.min + probe.offset - growth,
            max: self.bounds.max + probe.offset + growth,
        };
        match self.axes_for(start, probe.motion) {
            Some(axes) => self.search_buffer(axes, &probe, visit),
            None => self.search_set(*moved, motion, growth, visit),
        }
    }

    /// Visits at least every member that the segment from `origin` to `origin + motion` touches.
    pub fn along_segment(&self, origin: Xyz, motion: Xyz, visit: Visit<'_>) {
        let (min, max) = (Vec3A::from(origin), Vec3A::from(origin));
        let Some(axes) = self.axes_for(Region { min, max }, motion.into()) else {
            return self.search_set(ShapeRef::point(origin), motion, 0.0, visit);
        };
        let probe = CachedProbe {
            offset: min - axes.center,
            motion: motion.into(),
            growth: 0.0,
            is_ray: true,
        };
        self.search_buffer(axes, &probe, visit);
    }

    /// `Some` if the buffer can answer for a box that moves by `motion`.
    #[inline]
    fn axes_for(&self, start: Region, motion: Vec3A) -> Option<&CachedAxes> {
        let is_inside = (start.min + motion.min(Vec3A::ZERO)).cmpge(self.region.min)
            & (start.max + motion.max(Vec3A::ZERO)).cmple(self.region.max);
        self.axes.as_ref().filter(|_| is_inside.all())
    }

    fn search_buffer(&self, axes: &CachedAxes, probe: &CachedProbe, visit: Visit<'_>) {
        axes.search((&self.slabs, self.len), probe, &mut |place| {
            let block = self.members[place / WIDTH].as_ref();
            let member = block.and_then(|block| block[place % WIDTH].as_ref());
            member.map_or(1.0, &mut *visit)
        });
    }

    #[cold]
    fn search_set(&self, shape: ShapeRef<'_>, motion: Xyz, growth: f32, visit: Visit<'_>) {
        let query = CandidateQuery {
            shape,
            motion,
            growth,
        };
        self.set
            .search_erased(&query, &mut Unbuffered { visit, limit: 1.0 });
    }
}

impl Sink<Candidate> for Neighborhood<'_> {
    fn take(&mut self, member: Member) {
        // A plain list has no filter, and offers all that it has.
        let Region { min, max } = match &member.hit.shape {
            ShapeBuf::Triangle(triangle) => Region::around_corners(triangle.vertices()),
            other => Region::around(&other.shape_ref()),
        };
        if !(min.cmple(self.region.max) & max.cmpge(self.region.min)).all() {
            return;
        }
        self.has_one_sided |= member.hit.is_one_sided;
        if let Some(block) = self.members.get_mut(self.len / WIDTH) {
            block.get_or_insert_default()[self.len % WIDTH] = Some(member);
        }
        self.len += 1;
    }

    fn limit(&self) -> f32 {
        if self.has_overflowed() { DONE } else { 1.0 }
    }
}

/// Does the triangles of a block together, and then the other members one by one.
fn find_slabs(axes: &CachedAxes, members: &[Option<Member>; WIDTH], slabs: &mut CachedSlabs) {
    let mut rows = [[0.0; WIDTH]; TRIANGLE_ROWS];
    let mut others = [None; WIDTH];
    for (lane, member) in members.iter().map_while(Option::as_ref).enumerate() {
        match &member.hit.shape {
            ShapeBuf::Triangle(triangle) if is_in_range(triangle.vertices()) => {
                for (row, &value) in rows.iter_mut().zip(triangle.vertices().as_flattened()) {
                    row[lane] = value;
                }
            }
            other => others[lane] = Some(other),
        }
    }
    axes.set_triangles(slabs, &rows);
    for (lane, other) in others.into_iter().enumerate() {
        if let Some(other) = other {
            axes.set_lane(slabs, lane, &other.shape_ref());
        }
    }
}

#[inline]
fn is_in_range([a, b, c]: [Xyz; 3]) -> bool {
    let sum = Vec3A::from(a).abs() + Vec3A::from(b).abs() + Vec3A::from(c).abs();
    sum.cmple(Vec3A::splat(MAX_COORDINATE)).all()
}

/// Hands a set's candidates straight on.
struct Unbuffered<'a> {
    visit: Visit<'a>,
    limit: f32,
}

impl Sink<Candidate> for Unbuffered<'_> {
    fn take(&mut self, member: Member) {
        self.limit = (self.visit)(&member);
    }

    fn limit(&self) -> f32 {
        self.limit
    }
}
