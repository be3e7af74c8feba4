//! Motions that have no closed form, followed by conservative advancement.

pub(crate) mod path;
