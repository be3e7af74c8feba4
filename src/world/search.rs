//! The world as a set: the broad phase lists colliders, and each answers as a shape or as a set.

use glam::DVec3;

use super::broad_phase::Scope;
use super::collision_world::CollisionWorld;
use super::posed::Posed;
use crate::math::Vector;
use crate::primitives::ShapeBuf;
use crate::set::{DONE, ErasedSet, Indexed, Query, Searchable, ShapeSet, Sink, limit_of};

impl<V: Vector, T> CollisionWorld<V, T> {
    #[inline]
    pub(super) fn search<Q: Query>(
        &self,
        scope: &Scope,
        query: &Q,
        sink: &mut (impl Sink<Q::Hit> + ?Sized),
    ) {
        let mut limit = limit_of(query, sink);
        self.broad_phase
            .for_each_candidate(scope, &query.probe(), limit, &mut |index| {
                if sink.wants(index, 0) {
                    self.search_collider(index, scope.origin, query, limit, sink);
                    limit = limit_of(query, sink);
                }
                limit
            });
    }

    #[inline]
    fn search_collider<Q: Query>(
        &self,
        index: usize,
        origin: DVec3,
        query: &Q,
        limit: f32,
        sink: &mut (impl Sink<Q::Hit> + ?Sized),
    ) {
        let mut slot: Option<ShapeBuf> = None;
        let shape = match self.stored_shape(index, origin) {
            Some(shape) => shape,
            None => match self.posed(index, origin, &mut slot) {
                Some(Posed::Shape(shape)) => shape,
                Some(Posed::Parts(parts, _)) => {
                    let mut sink = PartSink {
                        sink,
                        index,
                        takes_one: Q::ONCE_PER_MEMBER,
                        is_done: false,
                    };
                    return parts.search_erased(query, &mut sink);
                }
                None => return,
            },
        };
        if let Some(hit) = query.answer(&shape, limit) {
            sink.take(Indexed::new(index, hit));
        }
    }
}

/// Hands on the hits of a collider's set, whose indices become parts.
struct PartSink<'a, K: ?Sized> {
    sink: &'a mut K,
    index: usize,
    takes_one: bool,
    is_done: bool,
}

impl<Hit, K: Sink<Hit> + ?Sized> Sink<Hit> for PartSink<'_, K> {
    #[inline]
    fn wants(&self, part: usize, _part_of_part: usize) -> bool {
        !self.is_done && self.sink.wants(self.index, part)
    }

    #[inline]
    fn take(&mut self, found: Indexed<Hit>) {
        self.sink
            .take(Indexed::new(self.index, found.hit).with_part(found.index));
        self.is_done = self.takes_one;
    }

    #[inline]
    fn limit(&self) -> f32 {
        if self.is_done {
            DONE
        } else {
            self.sink.limit()
        }
    }

    #[inline]
    fn exact_limit(&self) -> f64 {
        if self.is_done {
            DONE.into()
        } else {
            self.sink.exact_limit()
        }
    }
}

impl<V: Vector, T> ShapeSet for CollisionWorld<V, T> {
    type Vector = V;

    fn len(&self) -> usize {
        if self.count() == 0 {
            0
        } else {
            self.entries.len()
        }
    }
}

impl<V: Vector, T> Searchable for CollisionWorld<V, T> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        self.search(&Scope::WHOLE, query, sink);
    }
}
