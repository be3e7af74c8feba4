//! Filters for bounding boxes.

mod distance;
mod filter;
mod overlap;
mod packet;
mod search;
mod slabs;
mod viewpoint;

pub(super) use distance::DistanceFilter;
pub(crate) use filter::BoxFilter;
pub(crate) use overlap::OverlapFilter;
pub(crate) use packet::Boxes;
pub(crate) use search::{BoxSearch, search_boxes};
pub(crate) use slabs::SlabFilter;
pub(crate) use viewpoint::Viewpoint;
