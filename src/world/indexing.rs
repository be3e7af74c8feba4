//! `world[index]` and `world[id]`: from a hit to the caller's data.

use core::ops::{Index, IndexMut};

use super::collision_world::CollisionWorld;
use super::error::WorldError;
use super::id::ColliderId;
use crate::math::Vector;

impl<V: Vector, T> CollisionWorld<V, T> {
    #[track_caller]
    fn id_or_panic(&self, index: usize) -> ColliderId {
        let Some(id) = self.id(index) else {
            panic!("there is no collider at index {index}")
        };
        id
    }
}

/// The caller's data for the collider at a hit's `index`. Panics if there is none.
impl<V: Vector, T> Index<usize> for CollisionWorld<V, T> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: usize) -> &T {
        &self[self.id_or_panic(index)]
    }
}

impl<V: Vector, T> IndexMut<usize> for CollisionWorld<V, T> {
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let id = self.id_or_panic(index);
        &mut self[id]
    }
}

/// The caller's data for a collider. Panics if it has been removed.
impl<V: Vector, T> Index<ColliderId> for CollisionWorld<V, T> {
    type Output = T;

    #[track_caller]
    fn index(&self, id: ColliderId) -> &T {
        let Some(data) = self.data(id) else {
            panic!("{}", WorldError::NoSuchCollider { id })
        };
        data
    }
}

impl<V: Vector, T> IndexMut<ColliderId> for CollisionWorld<V, T> {
    #[track_caller]
    fn index_mut(&mut self, id: ColliderId) -> &mut T {
        let Some(data) = self.data_mut(id) else {
            panic!("{}", WorldError::NoSuchCollider { id })
        };
        data
    }
}
