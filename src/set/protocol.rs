//! The two halves of a search: a query, which members answer, and a sink for their hits.
//!
//! Both have a limit: the time, or the squared distance, beyond which hits do not matter.

use glam::DVec3;

use super::indexed::Indexed;
use super::surface::Surface;
use crate::filter::Probe;
use crate::math::Isometry;
use crate::primitives::{ShapeBuf, ShapeRef};

/// The limit of a search that needs nothing more.
pub const DONE: f32 = -1.0;

/// A question that each member answers by itself. It has no vector type.
pub trait Query {
    type Hit;

    /// The same type, borrowing from elsewhere.
    type Local<'a>: Query<Hit = Self::Hit>;

    /// Whether one hit is enough from a member that has parts.
    const ONCE_PER_MEMBER: bool = false;

    /// Whether the members of a surface answer together, by [`search_surface`](Self::search_surface).
    const JOINS_MEMBERS: bool = false;

    fn probe(&self) -> Probe<'_>;

    /// The latest time, or greatest squared distance, of a hit. Never NaN.
    #[inline]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }

    /// The single query, which alone decides. It may drop a hit beyond `limit`, which is at most
    /// its own, but a hit's bits do not depend on that.
    fn answer(&self, member: &ShapeRef<'_>, limit: f32) -> Option<Self::Hit>;

    /// Takes the place of a loop over the members, if the query [joins them](Self::JOINS_MEMBERS).
    fn search_surface(&self, _surface: &dyn Surface, _sink: &mut dyn Sink<Self::Hit>) {}

    /// What is left of a hit on a one-sided triangle that faces `front`.
    #[inline]
    fn cull_back_face(&self, hit: Self::Hit, _front: DVec3) -> Option<Self::Hit> {
        Some(hit)
    }

    /// The query as a set with this pose sees it. Its shape is kept in `slot`.
    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> Self::Local<'a>;

    /// A hit of the local query in world space, unless it overflows there.
    fn hit_to_world(&self, hit: Self::Hit, pose: &Isometry) -> Option<Self::Hit>;
}

/// A hit that can be better than another.
pub trait Rank {
    /// Its time or its squared distance: the lower, the better.
    fn rank(&self) -> f64;
}

/// Receives hits, in any order.
pub trait Sink<Hit> {
    /// Whether this part of this member is worth asking. If part 0 is not, no part is.
    #[inline]
    fn wants(&self, _index: usize, _part: usize) -> bool {
        true
    }

    fn take(&mut self, found: Indexed<Hit>);

    /// Negative when no hit matters any more. Only `take` changes it.
    #[inline]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }

    /// The limit before it is rounded, or one above that.
    #[inline]
    fn exact_limit(&self) -> f64 {
        self.limit().next_up().into()
    }
}

/// The time or squared distance up to which a search has to look.
#[inline]
pub fn limit_of<Q: Query>(query: &Q, sink: &(impl Sink<Q::Hit> + ?Sized)) -> f32 {
    query.limit().min(sink.limit())
}

/// The limit of a query that ends at `max_t`.
#[inline]
pub fn time_limit(max_t: f32) -> f32 {
    if max_t >= 0.0 { max_t } else { DONE }
}
