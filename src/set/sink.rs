//! What becomes of the hits that a search finds.

use super::Indexed;
use super::query::{Query, Rank};
use crate::primitives::ShapeRef;

/// The limit of a search that needs nothing more.
pub const DONE: f32 = -1.0;

/// Receives hits, in any order.
pub trait Sink<Hit> {
    /// Whether this member is worth asking.
    #[inline]
    fn wants(&self, _index: usize) -> bool {
        true
    }

    fn take(&mut self, index: usize, hit: Hit);

    /// The time or squared distance beyond which hits no longer matter. Negative when none does.
    #[inline]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }
}

/// The time or squared distance up to which a search has to look.
#[inline]
pub fn limit_of<Q: Query>(query: &Q, sink: &impl Sink<Q::Hit>) -> f32 {
    query.limit().min(sink.limit())
}

/// Asks one member, hands on its answer, and returns the limit from then on.
#[inline(always)]
pub fn offer<Q: Query>(
    query: &Q,
    sink: &mut impl Sink<Q::Hit>,
    index: usize,
    member: &ShapeRef<'_>,
) -> f32 {
    if sink.wants(index)
        && let Some(hit) = query.answer(member)
    {
        sink.take(index, hit);
    }
    limit_of(query, sink)
}

/// Keeps the earliest or nearest hit, and of equals the one with the lowest index.
pub struct Best<Hit>(pub Option<Indexed<Hit>>);

impl<Hit: Rank> Sink<Hit> for Best<Hit> {
    /// Nothing comes before zero, so only a lower index could still win.
    #[inline]
    fn wants(&self, index: usize) -> bool {
        (self.0.as_ref()).is_none_or(|best| best.hit.rank() > 0.0 || index < best.index)
    }

    #[inline]
    fn take(&mut self, index: usize, hit: Hit) {
        let beats = |best: &Indexed<Hit>| (hit.rank(), index) < (best.hit.rank(), best.index);
        if self.0.as_ref().is_none_or(beats) {
            self.0 = Some(Indexed::new(index, hit));
        }
    }

    #[inline]
    fn limit(&self) -> f32 {
        (self.0.as_ref()).map_or(f32::INFINITY, |best| best.hit.rank() as f32)
    }
}

/// Ends the search at the first hit.
pub struct Any(pub bool);

impl<Hit> Sink<Hit> for Any {
    #[inline]
    fn take(&mut self, _index: usize, _hit: Hit) {
        self.0 = true;
    }

    #[inline]
    fn limit(&self) -> f32 {
        if self.0 { DONE } else { f32::INFINITY }
    }
}

/// Hands every hit to a function.
pub struct Each<F>(pub F);

impl<Hit, F: FnMut(usize, Hit)> Sink<Hit> for Each<F> {
    #[inline]
    fn take(&mut self, index: usize, hit: Hit) {
        (self.0)(index, hit);
    }
}

/// Stands between a view's inner set and the sink of the search.
pub struct Relay<'a, K, Wants, Pass> {
    pub sink: &'a mut K,
    /// Is added to each index.
    pub offset: usize,
    /// Whether a member of the inner set is in the view.
    pub wants: Wants,
    /// What the view makes of an inner member's hit.
    pub pass: Pass,
}

impl<Hit, K, Wants, Pass> Sink<Hit> for Relay<'_, K, Wants, Pass>
where
    K: Sink<Hit>,
    Wants: Fn(usize) -> bool,
    Pass: Fn(usize, Hit) -> Option<Hit>,
{
    #[inline]
    fn wants(&self, index: usize) -> bool {
        self.sink.wants(index + self.offset) && (self.wants)(index)
    }

    #[inline]
    fn take(&mut self, index: usize, hit: Hit) {
        if let Some(hit) = (self.pass)(index, hit) {
            self.sink.take(index + self.offset, hit);
        }
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.sink.limit()
    }
}
