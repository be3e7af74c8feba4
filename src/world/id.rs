//! The name of a collider.

/// Names a collider of a [`CollisionWorld`](super::CollisionWorld) for as long as it is there.
///
/// Its index may be used again, but a removed id never matches another collider of that world. Ids
/// are ordered by index, and then by age.
#[doc(alias = "ColliderHandle", alias = "BodyID")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ColliderId {
    pub(super) index: u32,
    /// How many colliders had the index before.
    pub(super) generation: u32,
}

impl ColliderId {
    /// The collider's index as a member of the world, which hits report.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The id as one number, for a network or a script.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        (self.index as u64) << u32::BITS | self.generation as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave. A world treats one that it never issued as removed.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self {
            index: (bits >> u32::BITS) as u32,
            generation: bits as u32,
        }
    }
}
