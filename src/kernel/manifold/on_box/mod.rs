//! Short cuts for a box, a triangle or a capsule against a box. They give the points and the ids that
//! the general way does, and leave every awkward case to it.
//!
//! A point is known by where the normal takes it to on the box's face, and by its depth there. That map
//! is affine, and the face is then a rectangle along the axes, which clips as by Liang and Barsky.

mod capsule;
mod face;
mod ids;
mod incident;
mod patch;

pub(super) use face::OnBox;
