//! Choosing the triangle filter for a query.

use fearless_simd::Simd;

use super::filter::TriangleFilter;
use super::point::PointFilter;
use super::ray::RayFilter;
use super::swept::SweptFilter;
use crate::filter::boxes::BoxFilter;
use crate::filter::margin::Unfilterable;
use crate::filter::probe::Probe;
use crate::simd::with_simd;

/// A walk over triangles and the boxes around them.
pub(crate) trait TriangleSearch {
    /// Visits the members that pass the filter, with `limit` as a key. Must be inlined.
    fn run<S: Simd, F: TriangleFilter>(self, simd: S, filter: &F, limit: f32);

    /// Visits every member, for a query that lanes cannot judge.
    fn visit_all(self);
}

/// Runs a search with the filter that suits the probe, on the best instructions that the CPU has.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn search_triangles(probe: &Probe<'_>, limit: f32, search: impl TriangleSearch) {
    macro_rules! run {
        ($filter:expr) => {
            with_simd!(f32x8, simd => match $filter {
                Ok(filter) => search.run(simd, &filter, filter.box_filter().key(limit)),
                Err(Unfilterable::OutOfRange) => search.visit_all(),
                Err(Unfilterable::NotFinite) => {}
            })
        };
    }
    match probe {
        Probe::Ray(ray, growth) => run!(RayFilter::new(ray, *growth)),
        Probe::Point(point) => run!(PointFilter::new(*point)),
        Probe::Shape(moving) => run!(SweptFilter::new(moving)),
    }
}
