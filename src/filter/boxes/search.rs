//! Choosing the box filter for a query.

use fearless_simd::Simd;

use super::distance::DistanceFilter;
use super::filter::BoxFilter;
use super::slabs::SlabFilter;
use crate::filter::margin::Unfilterable;
use crate::filter::probe::Probe;
use crate::simd::with_simd;

/// A walk over boxes.
pub(crate) trait BoxSearch {
    /// Visits the members that pass the filter, with `limit` as a key. Must be inlined.
    fn run<S: Simd>(self, simd: S, filter: &impl BoxFilter, limit: f32);

    /// Visits every member, for a query that lanes cannot judge.
    fn visit_all(self);
}

/// Runs a search with the filter that suits the probe, on the best instructions that the CPU has.
#[inline(always)]
pub(crate) fn search_boxes(probe: &Probe<'_>, limit: f32, search: impl BoxSearch) {
    // The filter is built after the choice of instructions, so that it stays in registers.
    macro_rules! run {
        ($filter:expr) => {
            with_simd!(f32x8, simd => match $filter {
                Ok(filter) => search.run(simd, &filter, filter.key(limit)),
                Err(Unfilterable::OutOfRange) => search.visit_all(),
                Err(Unfilterable::NotFinite) => {}
            })
        };
    }
    match probe {
        Probe::Ray(ray, growth) => run!(SlabFilter::of_ray(ray, *growth)),
        Probe::Point(point) => run!(DistanceFilter::new(*point)),
        Probe::Shape(moving) => run!(SlabFilter::of_shape(moving).map(|(filter, _)| filter)),
    }
}
