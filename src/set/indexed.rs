//! The answer of a set.

/// What a query found, and on which member of the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Indexed<T> {
    /// The member's index, as the caller gave it.
    pub index: usize,
    /// The answer of the single query on that member.
    pub hit: T,
    /// In a collision world, the triangle, voxel or part within the collider. In any other set, 0.
    pub part: usize,
}

impl<T> Indexed<T> {
    /// Builds one from its fields, with a `part` of 0.
    #[inline]
    #[must_use]
    pub const fn new(index: usize, hit: T) -> Self {
        Self {
            index,
            hit,
            part: 0,
        }
    }

    /// Sets [`part`](#structfield.part).
    #[inline]
    #[must_use]
    pub const fn with_part(mut self, part: usize) -> Self {
        self.part = part;
        self
    }

    #[inline]
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Indexed<U> {
        Indexed::new(self.index, convert(self.hit)).with_part(self.part)
    }
}
