//! What queries return.

mod contacts;
mod declare;
mod hits;
mod intersections;
mod manifold;

pub use contacts::*;
pub use hits::*;
pub use intersections::*;
pub use manifold::*;
