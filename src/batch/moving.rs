//! A batch of spheres that each have a motion of their own.

use core::marker::PhantomData;

use fearless_simd::Simd;

use super::containers::impl_collection;
use super::record::{flatten, vector};
use super::rows::Rows;
use crate::filter::{MOVING_ROWS, MovingSphereFilter, WIDTH};
use crate::kernel::{self, SweepRequest};
use crate::math::{Vector, Xyz};
use crate::options::SweepOptions;
use crate::primitives::{ShapeRef, Sphere};
use crate::results::SweepHit;
use crate::set::{Best, Each, Indexed, Sink};
use crate::simd::with_simd;

/// A list of `(sphere, motion)` that tests eight at a time, for sweeps in which both sides move.
///
/// Each answer is what a loop of [`sweep_with`](crate::sweep_with) would give, bit for bit, and the
/// lowest index wins a tie. A member that is not finite is never hit, and hides no other.
///
/// ```
/// use sweepcast::Sphere;
/// use sweepcast::batch::MovingSpheres;
///
/// let mut ducks = MovingSpheres::new();
/// ducks.push((Sphere::new([10.0, 0.0, -4.0], 0.5), [0.0, 0.0, 8.0]));
///
/// let pellet = Sphere::new([0.0; 3], 0.01);
/// assert!(ducks.sweep(&pellet, [20.0, 0.0, 0.0]).is_some());
/// assert!(ducks.sweep(&pellet, [90.0, 0.0, 0.0]).is_none()); // too early
/// ```
#[derive(Clone)]
pub struct MovingSpheres<V> {
    rows: Rows<MOVING_ROWS>,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector> MovingSpheres<V> {
    /// An empty batch.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            rows: Rows::new(),
            vector: PhantomData,
        }
    }

    /// How many members there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Makes room for `additional` more members.
    pub fn reserve(&mut self, additional: usize) {
        self.rows.reserve(additional);
    }

    /// Adds a sphere and its motion, whose index is the length before.
    pub fn push(&mut self, member: (Sphere<V>, V)) {
        self.rows.push(to_record(member));
    }

    /// Replaces a sphere and its motion.
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    #[track_caller]
    pub fn set(&mut self, index: usize, member: (Sphere<V>, V)) {
        self.rows.set(index, to_record(member));
    }

    /// A copy of a sphere and its motion, or `None` if `index` is out of range.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<(Sphere<V>, V)> {
        self.rows.get(index).map(from_record)
    }

    /// Removes and returns a sphere and its motion. The last member takes its index.
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> (Sphere<V>, V) {
        from_record(self.rows.swap_remove(index))
    }

    /// Removes all members, and keeps the memory.
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// The first member that `sphere` touches while each moves by its own motion. One that it
    /// touches from the start is hit at `t = 0`.
    #[must_use]
    pub fn sweep(&self, sphere: &Sphere<V>, motion: V) -> Option<Indexed<SweepHit<V>>> {
        self.sweep_with(sphere, motion, SweepOptions::new())
    }

    /// [`sweep`](Self::sweep) with options, which apply to each member by itself.
    #[must_use]
    pub fn sweep_with(
        &self,
        sphere: &Sphere<V>,
        motion: V,
        options: SweepOptions,
    ) -> Option<Indexed<SweepHit<V>>> {
        let mut best = Best(None);
        self.search_members(sphere, motion, options, &mut best);
        (best.0).map(|best| best.map(SweepHit::convert))
    }

    /// Calls `visit` with the first touch of `sphere` on each member, as if no other were in the
    /// way. The order is repeatable but unspecified.
    pub fn for_each_sweep_hit(
        &self,
        sphere: &Sphere<V>,
        motion: V,
        options: SweepOptions,
        mut visit: impl FnMut(Indexed<SweepHit<V>>),
    ) {
        let each = |found: Indexed<SweepHit<Xyz>>| visit(found.map(SweepHit::convert));
        self.search_members(sphere, motion, options, &mut Each(each));
    }

    fn search_members(
        &self,
        sphere: &Sphere<V>,
        motion: V,
        options: SweepOptions,
        sink: &mut dyn Sink<SweepHit<Xyz>>,
    ) {
        let scan = MovingScan {
            rows: &self.rows,
            sphere: sphere.convert(),
            motion: motion.into(),
            options,
            sink,
        };
        scan.start();
    }

    fn member(&self, index: usize) -> (Sphere<V>, V) {
        from_record(self.rows.record(index))
    }
}

impl_collection!(MovingSpheres, (Sphere<V>, V));

fn to_record<V: Vector>((sphere, motion): (Sphere<V>, V)) -> [f32; MOVING_ROWS] {
    let (sphere, motion) = (sphere.convert(), motion.into());
    let padded_radius = MovingSphereFilter::padded_radius(&sphere, motion);
    flatten(&[sphere.center, motion], &[sphere.radius, padded_radius])
}

fn from_record<V: Vector>(record: [f32; MOVING_ROWS]) -> (Sphere<V>, V) {
    let (center, radius) = (vector(&record, 0), record[6]);
    (Sphere { center, radius }, vector(&record, 1))
}

struct MovingScan<'a> {
    rows: &'a Rows<MOVING_ROWS>,
    sphere: Sphere<Xyz>,
    motion: Xyz,
    options: SweepOptions,
    sink: &'a mut dyn Sink<SweepHit<Xyz>>,
}

impl MovingScan<'_> {
    fn start(self) {
        if self.options.max_t >= 0.0 {
            with_simd!(f32x8, simd => self.run(simd));
        }
    }

    /// Decides for the lanes of a block that passed, and returns the limit from then on.
    #[inline(never)]
    fn decide(&mut self, block: usize, mut lanes: u8) -> f32 {
        while lanes != 0 {
            let index = block * WIDTH + lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            if let Some((member, motion)) = self.rows.get(index).map(from_record::<Xyz>) {
                let (a, b) = (ShapeRef::Sphere(self.sphere), ShapeRef::Sphere(member));
                let request = SweepRequest::new(self.motion, motion, self.options);
                if let Some(hit) = kernel::sweep(&a, &b, &request) {
                    self.sink.take(Indexed::new(index, hit));
                }
            }
        }
        self.sink.limit().min(self.options.max_t)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<S: Simd>(mut self, simd: S) {
        let filter = MovingSphereFilter::new(&self.sphere, self.motion, self.options.skin);
        let mut limit = self.options.max_t;
        for (index, block) in self.rows.blocks().iter().enumerate() {
            let lanes = filter.lanes(simd, &block.0, limit);
            if lanes != 0 {
                limit = self.decide(index, lanes);
            }
        }
    }
}
