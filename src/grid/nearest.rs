//! The search of a grid for the member nearest to a point.

use glam::{DVec3, UVec3};

use super::blocks::{Grid, Visit, search_blocks};
use super::bound::{corners_and_margin, squared_distance};
use super::lattice::{Cells, Lattice};
use crate::math::{Xyz, is_finite, sqrt, to_f64};
use crate::primitives::Aabb;

/// The cells this far around the point are searched first. Most often they are enough, and the
/// levels above them are never read.
const NEAR_CELLS: u32 = 3;

/// See [`Grid::search_nearest`].
#[inline]
pub(crate) fn search_nearest(
    grid: &impl Grid,
    point: Xyz,
    margins: f64,
    mut limit: f64,
    visit: Visit<'_, f64>,
) {
    let (lattice, Some(bounds), true) = (grid.lattice(), grid.bounds(), is_finite(point)) else {
        return;
    };
    let point = to_f64(point);
    let reach = point.abs().max_element();
    let key = |aabb: &Aabb<Xyz>, _: u32, _: f64| Some(squared_distance(point, aabb, margins));
    let middle = nearest_cell(lattice, point);
    let near = Cells {
        first: middle.saturating_sub(UVec3::splat(NEAR_CELLS)),
        last: (middle + NEAR_CELLS).min(lattice.counts - 1),
    };
    limit = search_blocks(grid, near, key, limit, visit);
    if limit >= 0.0 {
        let distance = sqrt(limit) + 2.0 * corners_and_margin(&bounds, reach).2;
        let first = nearest_cell(lattice, point - distance);
        let last = nearest_cell(lattice, point + distance);
        if (first.cmplt(near.first) | last.cmpgt(near.last)).any() {
            search_blocks(grid, Cells { first, last }, key, limit, visit);
        }
    }
}

#[inline]
fn nearest_cell(lattice: &Lattice, point: DVec3) -> UVec3 {
    let position = (point - to_f64(lattice.origin)) / to_f64(lattice.step);
    position.as_uvec3().min(lattice.counts - 1)
}
