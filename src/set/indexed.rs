//! The answer of a set.

/// What a query found, and on which member of the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Indexed<T> {
    /// The member's index, as the caller gave it.
    pub index: usize,
    /// The answer of the single query on that member.
    pub hit: T,
}

impl<T> Indexed<T> {
    /// Builds one from its fields.
    #[inline]
    #[must_use]
    pub const fn new(index: usize, hit: T) -> Self {
        Self { index, hit }
    }
}
