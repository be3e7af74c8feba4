//! The view that turns and moves a set, by moving each query the other way.

use core::fmt;

use crate::math::{Isometry, Xyz};
use crate::set::protocol::{Query, Sink};
use crate::set::sealed::Searchable;
use crate::set::sink::SinkAdapter;

/// A set that is turned and moved. Made by [`ShapeSet::placed`](crate::ShapeSet::placed).
#[derive(Clone, Copy)]
#[must_use = "a view does nothing until it is queried"]
pub struct Placed<S> {
    pub(in crate::set) set: S,
    /// `None` if the rotation or the translation is senseless.
    pose: Option<Isometry>,
}

impl<S> Placed<S> {
    pub(crate) fn new(set: S, rotation: [f32; 4], translation: Xyz) -> Self {
        let pose = Some(Isometry::new(rotation, translation)).filter(Isometry::is_finite);
        Self { set, pose }
    }
}

impl<S: fmt::Debug> fmt::Debug for Placed<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placed")
            .field("set", &self.set)
            .finish_non_exhaustive()
    }
}

impl<S: Searchable> Searchable for Placed<S> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        let Some(pose) = &self.pose else { return };
        let mut adapter = SinkAdapter {
            sink,
            offset: 0,
            keep: |_| true,
            map_hit: |_, hit| query.hit_to_world(hit, pose),
        };
        self.set
            .search_members(&query.to_local(pose, &mut None), &mut adapter);
    }
}
