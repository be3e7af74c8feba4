//! The surfaces that a move reports, kept until it ends, because a part of it may be undone.

use super::list::List;
use super::world::Surface;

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

pub(super) type Hits = List<Hit, MAX_HITS>;
