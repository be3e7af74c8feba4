//! Filters for triangles, which fill their boxes so poorly that a second filter pays.

mod cached;
mod corners;
mod filter;
mod packet;
mod point;
mod ray;
mod search;
mod still_box;
mod swept;

pub(crate) use cached::{CachedAxes, CachedProbe, CachedSlabs};
pub(crate) use filter::TriangleFilter;
pub(crate) use packet::{TRIANGLE_ROWS, TrianglePacket};
pub(crate) use search::{TriangleSearch, search_triangles};
pub(crate) use swept::SweptFilter;
