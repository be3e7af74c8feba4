//! Why a world could not answer.

use core::fmt;

use super::id::ColliderId;

/// Why [`sweep_collider`](super::CollisionWorld::sweep_collider) could not sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WorldError {
    /// The collider has been removed, or was never in this world.
    NoSuchCollider {
        /// The id that was given.
        id: ColliderId,
    },
    /// The collider is neither convex nor a compound.
    NotSweepable {
        /// The collider.
        id: ColliderId,
    },
}

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchCollider {
                id: ColliderId { index, generation },
            } => {
                write!(
                    f,
                    "collider {index} of generation {generation} is not in the world"
                )
            }
            Self::NotSweepable { id } => {
                write!(
                    f,
                    "collider {} cannot be swept: it is neither convex nor a compound",
                    id.index
                )
            }
        }
    }
}

impl core::error::Error for WorldError {}
