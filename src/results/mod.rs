//! What queries return.

mod contacts;
mod declare;
mod hits;
mod intersections;

pub use contacts::*;
pub use hits::*;
pub use intersections::*;
