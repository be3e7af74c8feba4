//! What becomes of the hits that a search finds.

use super::indexed::Indexed;
use super::protocol::{DONE, Rank, Sink};
use crate::math::Xyz;
use crate::results::Contact;

/// Keeps the hit with the lower rank. Ties go to the lowest index, and then to the lowest part.
#[inline]
fn keep_lower<Hit>(
    kept: &mut Option<Indexed<Hit>>,
    found: Indexed<Hit>,
    rank: impl Fn(&Hit) -> f64,
) {
    let order = |of: &Indexed<Hit>| (rank(&of.hit), of.index, of.part);
    if kept.as_ref().is_none_or(|kept| order(&found) < order(kept)) {
        *kept = Some(found);
    }
}

/// Keeps the earliest or nearest hit.
pub struct Best<Hit>(pub Option<Indexed<Hit>>);

impl<Hit: Rank> Sink<Hit> for Best<Hit> {
    /// Nothing comes before zero, so only a lower index could still win.
    #[inline]
    fn wants(&self, index: usize, part: usize) -> bool {
        (self.0.as_ref())
            .is_none_or(|best| best.hit.rank() > 0.0 || (index, part) < (best.index, best.part))
    }

    #[inline]
    fn take(&mut self, found: Indexed<Hit>) {
        keep_lower(&mut self.0, found, Hit::rank);
    }

    #[inline]
    fn limit(&self) -> f32 {
        (self.0.as_ref()).map_or(f32::INFINITY, |best| best.hit.rank() as f32)
    }

    #[inline]
    fn exact_limit(&self) -> f64 {
        (self.0.as_ref()).map_or(f64::INFINITY, |best| best.hit.rank())
    }
}

/// Keeps the deepest contact.
pub struct Deepest(pub Option<Indexed<Contact<Xyz>>>);

impl Sink<Contact<Xyz>> for Deepest {
    #[inline]
    fn take(&mut self, found: Indexed<Contact<Xyz>>) {
        keep_lower(&mut self.0, found, |contact| (-contact.depth).into());
    }
}

/// Ends the search at the first hit.
pub struct Any(pub bool);

impl<Hit> Sink<Hit> for Any {
    #[inline]
    fn take(&mut self, _found: Indexed<Hit>) {
        self.0 = true;
    }

    #[inline]
    fn limit(&self) -> f32 {
        if self.0 { DONE } else { f32::INFINITY }
    }
}

/// Hands every hit to a function.
pub struct Each<F>(pub F);

impl<Hit, F: FnMut(Indexed<Hit>)> Sink<Hit> for Each<F> {
    #[inline]
    fn take(&mut self, found: Indexed<Hit>) {
        (self.0)(found);
    }
}

/// Stands between a view's inner set and the sink of the search.
pub struct SinkAdapter<'a, K: ?Sized, Keep, MapHit> {
    pub sink: &'a mut K,
    /// Is added to each index.
    pub offset: usize,
    /// Whether a member of the inner set is in the view.
    pub keep: Keep,
    /// What the view makes of an inner member's hit.
    pub map_hit: MapHit,
}

impl<Hit, K, Keep, MapHit> Sink<Hit> for SinkAdapter<'_, K, Keep, MapHit>
where
    K: Sink<Hit> + ?Sized,
    Keep: Fn(usize) -> bool,
    MapHit: Fn(usize, Hit) -> Option<Hit>,
{
    #[inline]
    fn wants(&self, index: usize, part: usize) -> bool {
        self.sink.wants(index + self.offset, part) && (self.keep)(index)
    }

    #[inline]
    fn take(&mut self, Indexed { index, hit, part }: Indexed<Hit>) {
        if let Some(hit) = (self.map_hit)(index, hit) {
            self.sink
                .take(Indexed::new(index + self.offset, hit).with_part(part));
        }
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.sink.limit()
    }

    #[inline]
    fn exact_limit(&self) -> f64 {
        self.sink.exact_limit()
    }
}
