//! Issuing ids, and taking them back.

use alloc::vec::Vec;

use super::id::ColliderId;
use crate::bvh::DynamicTree;

pub(super) const MAX_COLLIDERS: usize = DynamicTree::MAX_LEN;

/// An index that reaches this generation is never used again.
pub(super) const RETIRED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Ids {
    /// For each index, the generation of its collider, or of the next one.
    pub generations: Vec<u32>,
    /// The indices to use again, last first.
    pub free: Vec<u32>,
}

impl Ids {
    pub const fn new() -> Self {
        Self {
            generations: Vec::new(),
            free: Vec::new(),
        }
    }

    /// The id that a collider at `index` has, if there is one.
    #[inline]
    pub fn at(&self, index: usize) -> ColliderId {
        ColliderId {
            index: index as u32,
            generation: self.generations[index],
        }
    }

    /// Whether a collider at the id's index, if there is one, has this id.
    #[inline]
    pub fn is_current(&self, id: ColliderId) -> bool {
        self.generations.get(id.index()) == Some(&id.generation)
    }

    #[track_caller]
    pub fn issue(&mut self) -> ColliderId {
        if let Some(index) = self.free.pop() {
            return self.at(index as usize);
        }
        let index = self.generations.len();
        assert!(
            index < MAX_COLLIDERS,
            "a world holds at most {MAX_COLLIDERS} colliders"
        );
        self.generations.push(0);
        self.at(index)
    }

    /// `index` must be in use.
    pub fn release(&mut self, index: usize) {
        self.generations[index] += 1;
        if self.generations[index] != RETIRED {
            self.free.push(index as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A world that full would take gigabytes.
    #[test]
    #[should_panic(expected = "a world holds at most 16777216 colliders")]
    fn one_more_than_the_limit_is_refused() {
        let mut ids = Ids::new();
        ids.generations.resize(MAX_COLLIDERS - 1, 0);
        assert_eq!(ids.issue().index(), MAX_COLLIDERS - 1);
        ids.release(7);
        assert_eq!(ids.issue().index(), 7);
        ids.issue();
    }
}
