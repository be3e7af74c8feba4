//! A character controller: move a convex shape through a set, sliding along what it hits.
//!
//! ```
//! use glam::Vec3;
//! use sweepcast::slide::Mover;
//! use sweepcast::{Aabb, Capsule};
//!
//! let level = [
//!     Aabb::new(Vec3::new(-9.0, -1.0, -9.0), Vec3::new(9.0, 0.0, 9.0)), // floor
//!     Aabb::new(Vec3::new(1.0, 0.0, -9.0), Vec3::new(9.0, 0.2, 9.0)),   // step
//! ];
//! let mover = Mover::new(Vec3::Y, 0.01).step_height(0.3).snap_distance(0.2);
//! let player = Capsule::new(Vec3::Y * 0.41, Vec3::Y * 1.41, 0.4);
//!
//! let movement = mover.move_and_slide(&player, Vec3::new(2.0, -0.1, 0.0), &level);
//! assert!(movement.displacement.abs_diff_eq(Vec3::new(2.0, 0.2, 0.0), 1e-4));
//! assert_eq!(movement.ground.unwrap().index, 1);
//! ```

mod air;
mod character;
mod depenetrate;
mod frame;
mod ground;
mod grounded;
mod hits;
mod list;
mod movement;
mod mover;
mod neighborhood;
mod one_sided;
mod planes;
mod queries;
mod seam;
mod settings;
mod surface;
mod tread;
mod walk;

pub use movement::{Ground, Movement};
pub use mover::Mover;
