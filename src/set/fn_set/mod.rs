//! A set whose members a closure finds: [`FnSet`].

mod regions;

use core::fmt;
use core::marker::PhantomData;

use super::members::{Members, search_candidates};
use super::protocol::{Query, Sink};
use super::sealed::Searchable;
use super::shape_set::ShapeSet;
use crate::filter::Probe;
use crate::math::Vector;
use crate::primitives::{Aabb, Shape, ShapeError, ShapeRef};
use regions::Regions;

/// The caller's own storage as a [`ShapeSet`]: a tile map, an octree, or another engine's broad
/// phase. A closure says which members are in a region, and the set asks it only near each query.
///
/// ```
/// use sweepcast::{Aabb, FnSet, Ray, ShapeSet};
///
/// // A row of tiles along x, each 1 wide.
/// let is_wall = [false, false, false, true, false, true];
/// let bounds = Aabb::new([0.0; 3], [6.0, 1.0, 1.0]);
/// let walls = FnSet::new(is_wall.len(), bounds, 2.0, |region, visit| {
///     // A region that starts on the line between two tiles touches both.
///     let first = (region.min[0].ceil() - 1.0) as usize;
///     for x in first..is_wall.len().min(region.max[0] as usize + 1) {
///         if is_wall[x] {
///             visit(x, &Aabb::new([x as f32, 0.0, 0.0], [x as f32 + 1.0, 1.0, 1.0]));
///         }
///     }
/// });
///
/// let first = walls.ray_cast(&Ray::new([0.5; 3], [1.0, 0.0, 0.0]), f32::INFINITY).unwrap();
/// assert_eq!((first.index, first.hit.t), (3, 2.5));
/// ```
#[doc(alias = "custom", alias = "callback", alias = "tilemap")]
pub struct FnSet<V, S, F> {
    len: usize,
    regions: Regions,
    members_in: F,
    member: PhantomData<fn() -> (V, S)>,
}

impl<V, S, F> FnSet<V, S, F>
where
    V: Vector,
    S: Shape<Vector = V>,
    F: Fn(Aabb<V>, &mut dyn FnMut(usize, &S)),
{
    /// A set of members with indices below `len`, all within `bounds`, which may be infinite.
    ///
    /// `members_in(region, visit)` must call `visit` with the index and the shape of at least each
    /// member that touches the region, once each. The region is finite, and within `bounds`. An
    /// index that is not below `len` is ignored.
    ///
    /// A long ray or sweep asks in pieces about `step` long, nearest first, and stops once it has
    /// its answer; after 65,536 pieces they double in length. A few cells of a grid is a good step.
    /// A `step` that is not positive asks for the whole way at once. With NaN in `bounds`, or a
    /// `min` above its `max`, the set hits nothing.
    ///
    /// With endless `bounds`, give rays and sweeps a finite `max_t`: for one that misses, the
    /// regions would otherwise grow to about 1e38.
    #[must_use]
    pub fn new(len: usize, bounds: Aabb<V>, step: f32, members_in: F) -> Self {
        Self {
            len,
            regions: Regions {
                bounds: bounds.convert(),
                step,
            },
            members_in,
            member: PhantomData,
        }
    }

    /// The box that was given to hold all members.
    #[must_use]
    pub fn bounds(&self) -> Aabb<V> {
        self.regions.bounds.convert()
    }

    /// The length of the pieces in which a long query asks.
    #[must_use]
    pub fn step(&self) -> f32 {
        self.regions.step
    }

    /// Checks `bounds` and `step`.
    ///
    /// # Errors
    ///
    /// If either holds NaN, `bounds` has a `min` above its `max`, or `step` is not positive.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let Regions { bounds, step } = self.regions;
        if bounds
            .min
            .iter()
            .chain(&bounds.max)
            .any(|value| value.is_nan())
        {
            Err(ShapeError::NotFinite { field: "bounds" })
        } else if let Some(axis) = (0..3).find(|&axis| bounds.min[axis] > bounds.max[axis]) {
            Err(ShapeError::MinAboveMax { axis })
        } else if step.is_nan() {
            Err(ShapeError::NotFinite { field: "step" })
        } else if step < 0.0 {
            Err(ShapeError::Negative { field: "step" })
        } else if step == 0.0 {
            Err(ShapeError::ZeroLength { field: "step" })
        } else {
            Ok(())
        }
    }
}

impl<V, S, F: Clone> Clone for FnSet<V, S, F> {
    fn clone(&self) -> Self {
        Self {
            members_in: self.members_in.clone(),
            ..*self
        }
    }
}

impl<V, S, F: Copy> Copy for FnSet<V, S, F> {}

impl<V, S, F> fmt::Debug for FnSet<V, S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnSet")
            .field("len", &self.len)
            .field("bounds", &self.regions.bounds)
            .field("step", &self.regions.step)
            .finish_non_exhaustive()
    }
}

impl<V, S, F> ShapeSet for FnSet<V, S, F>
where
    V: Vector,
    S: Shape<Vector = V>,
    F: Fn(Aabb<V>, &mut dyn FnMut(usize, &S)),
{
    type Vector = V;

    fn len(&self) -> usize {
        self.len
    }
}

impl<V, S, F> Members for FnSet<V, S, F>
where
    V: Vector,
    S: Shape<Vector = V>,
    F: Fn(Aabb<V>, &mut dyn FnMut(usize, &S)),
{
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        mut limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        self.regions.for_each(probe, limit, &mut |region, is_due| {
            (self.members_in)(region.convert(), &mut |index, member| {
                let member = member.shape_ref();
                if limit >= 0.0 && index < self.len && is_due(&member) {
                    limit = visit(index, &member);
                }
            });
            limit
        });
    }
}

impl<V, S, F> Searchable for FnSet<V, S, F>
where
    V: Vector,
    S: Shape<Vector = V>,
    F: Fn(Aabb<V>, &mut dyn FnMut(usize, &S)),
{
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        search_candidates(self, query, sink);
    }
}
