//! Everything that moves: a [`CollisionWorld`] of [`Collider`]s, a [`TouchTracker`] for its
//! triggers, and the [`BoxTree`] alone, for engines that keep their own shapes.

mod box_tree;
mod broad_phase;
mod collider;
mod collision_world;
mod error;
mod geometry;
mod id;
mod ids;
mod indexing;
mod layer_masks;
mod layers;
mod manifolds;
mod overlap;
mod pairs;
mod parts;
mod placement;
mod plane_bounds;
mod posed;
mod proxy;
mod refresh;
mod search;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_tracker;
mod sweep;
mod tracker;
mod view;

pub use box_tree::BoxTree;
pub use collider::Collider;
pub use collision_world::CollisionWorld;
pub use error::WorldError;
pub use geometry::Geometry;
pub use id::ColliderId;
pub use manifolds::PairManifold;
pub use tracker::{TouchEvent, TouchTracker};
pub use view::WorldView;
