//! The surfaces that a move reports, kept until it ends, because a part of it may be undone.

use super::list::List;
use super::surface::{Surface, rounded};
use crate::math::Xyz;
use crate::results::SweepHit;
use crate::set::Indexed;

/// At least the sum of the bounds on the loops that report hits.
pub(super) const MAX_HITS: usize = 64;

/// A surface to tell the caller about.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    pub surface: Surface,
    /// The share of the motion that was used up.
    pub t: f32,
    /// `Some` for an overlap at the start.
    pub depth: Option<f32>,
}

impl Hit {
    pub fn to_sweep_hit(self) -> Indexed<SweepHit<Xyz>> {
        let Self { surface, t, depth } = self;
        let (point, normal) = (rounded(surface.point), rounded(surface.normal));
        let hit = SweepHit::new(t, point, normal, depth.unwrap_or(0.0), depth.is_some());
        Indexed::new(surface.index, hit).with_part(surface.part)
    }
}

pub(super) type HitList = List<Hit, MAX_HITS>;

/// Holds `None` when the caller wants no hits.
pub(super) struct Hits<'a>(pub Option<&'a mut HitList>);

impl Hits<'_> {
    /// Leaves out a hit that only repeats the last.
    pub fn push(&mut self, hit: Hit) {
        let key = |hit: &Hit| (hit.surface.id(), hit.surface.normal, hit.depth);
        if let Some(list) = &mut self.0
            && list.last().is_none_or(|last| key(last) != key(&hit))
        {
            list.push(hit);
        }
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |list| list.len())
    }

    pub fn truncate(&mut self, len: usize) {
        if let Some(list) = &mut self.0 {
            list.truncate(len);
        }
    }
}
