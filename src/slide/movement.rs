//! What a move returns.

use crate::math::Vector;

/// The outcome of [`Mover::move_and_slide`](super::Mover::move_and_slide).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement<V> {
    /// How far the shape moves, any push out of an overlap included. Add it to the position.
    #[doc(alias = "translation")]
    pub displacement: V,
    /// What the shape stands on at the end. `None` in the air and on a steep slope.
    #[doc(alias = "grounded", alias = "is_on_floor")]
    pub ground: Option<Ground<V>>,
    /// The shape started in an overlap with no way out within `max_push`, so it has not moved and
    /// has no ground.
    #[doc(alias = "stuck", alias = "crushed")]
    pub wedged: bool,
}

impl<V: Vector> Movement<V> {
    /// A movement with these fields.
    #[must_use]
    pub const fn new(displacement: V, ground: Option<Ground<V>>, wedged: bool) -> Self {
        Self {
            displacement,
            ground,
            wedged,
        }
    }
}

/// A surface that holds a shape up.
///
/// For a shape perched on the edge of a step this is the step's top, and for one part of the way
/// over a low obstacle it is the floor below. Between steep slopes that hold it together, as in a
/// gutter, it is one of them, with the normal of the crease.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "floor")]
pub struct Ground<V> {
    /// A point of the surface, at or beside the contact.
    pub point: V,
    /// The unit normal, never steeper than the mover's `max_slope`.
    pub normal: V,
    /// The member of the set.
    pub index: usize,
    /// In a collision world, the triangle or the part within the collider. In any other set, 0.
    pub part: usize,
}

impl<V: Vector> Ground<V> {
    /// A ground with these fields, and a `part` of 0.
    #[must_use]
    pub const fn new(point: V, normal: V, index: usize) -> Self {
        Self {
            point,
            normal,
            index,
            part: 0,
        }
    }

    /// Sets [`part`](#structfield.part).
    #[must_use]
    pub const fn with_part(mut self, part: usize) -> Self {
        self.part = part;
        self
    }
}
