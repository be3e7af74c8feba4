//! Closed-form 3D collision geometry for games.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(not(any(feature = "std", feature = "libm")))]
compile_error!("sweepcast needs a square root: enable its `std` or its `libm` feature");

mod kernel;
mod lanes;
mod math;
mod mesh;
mod options;
mod results;
mod set;

pub mod batch;
pub mod closest;
pub mod contact;
pub mod intersect;
pub mod primitives;
pub mod slide;
pub mod sweep;
pub mod test;

pub use closest::*;
pub use contact::*;
pub use intersect::*;
pub use mesh::{Mesh, MeshError, OneSided};
pub use options::SweepOptions;
pub use primitives::*;
pub use results::*;
pub use set::{Chain, Filtered, Indexed, Placed, ShapeSet};
pub use sweep::*;
pub use test::*;
