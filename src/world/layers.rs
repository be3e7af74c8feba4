//! Which colliders can be a pair.

#[derive(Clone, Copy, Debug)]
pub(super) struct Layers {
    /// Those that the collider is on.
    pub own: u32,
    /// Those that it pairs with.
    pub mask: u32,
    pub is_fixed: bool,
}

impl Layers {
    pub const DEFAULT: Self = Self {
        own: 1,
        mask: u32::MAX,
        is_fixed: false,
    };

    pub const NONE: Self = Self {
        own: 0,
        mask: 0,
        is_fixed: false,
    };

    #[inline]
    pub fn can_pair(&self) -> bool {
        (self.own != 0) & (self.mask != 0)
    }

    #[inline]
    pub fn pairs_with(&self, other: &Self) -> bool {
        (self.own & other.mask != 0)
            & (other.own & self.mask != 0)
            & !(self.is_fixed & other.is_fixed)
    }
}
