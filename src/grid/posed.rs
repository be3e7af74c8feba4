//! The search of a grid that is scaled and posed, where a probe in its own space would serve badly.
//!
//! An uneven scale turns a shape into a box and a distance into its worst case, and a query far away
//! may overflow there. So the blocks are brought to the query instead.

use glam::UVec3;

use super::blocks::{Grid, search_blocks};
use super::bound::squared_distance;
use super::members::{CLOSEST_POINT_MARGINS, search_moving};
use crate::filter::{MovingShape, Probe, margin};
use crate::math::{Xyz, to_f64, to_vec3a};
use crate::primitives::{Aabb, ShapeRef};
use crate::set::{PosedVisit, ScaledPose};

/// A probe's box that holds more cells than this may be far from most of them.
const MOST_CELLS: f32 = 4096.0;

/// Whether a probe that stands in for another in the grid's own space covers too much of it.
#[inline]
pub(crate) fn is_too_wide(grid: &dyn Grid, local_probe: &Probe<'_>) -> bool {
    let (low, high, growth) = match *local_probe {
        Probe::Point(_) => return false,
        Probe::Ray(ray, growth) => (ray.origin, ray.origin, growth),
        Probe::Shape(MovingShape { shape, growth, .. }) => match shape {
            ShapeRef::Aabb(aabb) => (aabb.min, aabb.max, growth),
            _ => ([0.0; 3], [0.0; 3], growth),
        },
    };
    // The margin goes by the longest axis, which an uneven scale may have stretched.
    let (low, high) = (to_vec3a(low), to_vec3a(high));
    let width = high - low + 2.0 * (growth + margin(high.max(-low).max_element()));
    let lattice = grid.lattice();
    let across = width / lattice.step + 1.0;
    across.min(lattice.counts.as_vec3a()).element_product() > MOST_CELLS
}

/// Visits at least every posed member that answers the probe within the limit.
#[inline(never)]
pub(crate) fn search_posed(
    grid: &dyn Grid,
    pose: &ScaledPose,
    probe: &Probe<'_>,
    mut limit: f64,
    visit: PosedVisit<'_>,
) {
    let start = limit;
    let visit = &mut |cell: UVec3, which: u32| {
        if let Some((index, member)) = grid.member(cell, which) {
            limit = match pose.is_identity() {
                true => visit(index, &member),
                false => visit(index, &pose.apply(&member).shape_ref()),
            };
        }
        limit
    };
    if let Probe::Point(point) = *probe {
        // Distances are the same before the turn, and there a block is still its own box.
        let point = pose.unposed(to_f64(point));
        let key = |block: &Aabb<Xyz>, _: u32, _: f64| {
            Some(squared_distance(
                point,
                &pose.scaled_bounds(block),
                CLOSEST_POINT_MARGINS,
            ))
        };
        if point.is_finite() {
            search_blocks(grid, grid.lattice().all_cells(), key, start, visit);
        }
    } else {
        search_moving(grid, &|block| pose.posed_bounds(block), probe, start, visit);
    }
}
