//! A grid as a container of members.

use glam::UVec3;

use super::blocks::{Grid, Visit, search_blocks};
use super::bound::TimeBound;
use crate::filter::{MovingShape, Probe};
use crate::math::{Xyz, inverse_power_of_two};
use crate::primitives::{Aabb, ShapeRef};
use crate::set::{DONE, Members, Query, Sink, ask_exactly, search_candidates};

/// The share of a filter's margin that covers the `f64` arithmetic of a closest point. Rounding the
/// point adds nothing, since the member's box has `f32` corners too.
pub(super) const CLOSEST_POINT_MARGINS: f64 = inverse_power_of_two(25);

/// See [`Members::for_each_candidate`].
#[inline]
pub(crate) fn for_each_candidate(
    grid: &impl Grid,
    probe: &Probe<'_>,
    mut limit: f32,
    mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
) {
    if limit >= 0.0 {
        grid.search(probe, limit, &mut |cell, which| {
            if let Some((index, member)) = grid.member(cell, which) {
                limit = visit(index, &member);
            }
            limit
        });
    }
}

/// Answers a query of `set`, which holds `grid`.
///
/// Seen from afar, much of a grid is equally near in `f32`. So a search for the closest point
/// keeps its limit in `f64`.
#[inline]
pub(crate) fn search_members<Q: Query>(
    set: &impl Members,
    grid: &impl Grid,
    query: &Q,
    sink: &mut (impl Sink<Q::Hit> + ?Sized),
) {
    let Probe::Point(point) = query.probe() else {
        return search_candidates(set, query, sink);
    };
    let limit = sink.exact_limit();
    let visit = &mut |cell: UVec3, which: u32| match grid.member(cell, which) {
        Some((index, member)) => ask_exactly(query, sink, index, &member),
        None => sink.exact_limit(),
    };
    grid.search_nearest(point, CLOSEST_POINT_MARGINS, limit, visit);
}

/// [`Grid::search`] for any probe, block by block.
#[inline(never)]
pub(crate) fn search_by_blocks(grid: &dyn Grid, probe: &Probe<'_>, limit: f32, visit: Visit<'_>) {
    let visit = &mut |cell: UVec3, which: u32| f64::from(visit(cell, which));
    match *probe {
        Probe::Point(point) => grid.search_nearest(point, 1.0, limit.into(), visit),
        Probe::Ray(..) | Probe::Shape(_) => {
            search_moving(grid, &|block| *block, probe, limit.into(), visit)
        }
    }
}

/// For a ray or a shape. `place` gives a box that holds a block's members in the space of the probe.
pub(super) fn search_moving(
    grid: &dyn Grid,
    place: &dyn Fn(&Aabb<Xyz>) -> Aabb<Xyz>,
    probe: &Probe<'_>,
    limit: f64,
    visit: Visit<'_, f64>,
) {
    let moving = match *probe {
        Probe::Point(_) => return,
        Probe::Ray(ray, growth) => &MovingShape {
            shape: &ShapeRef::point(ray.origin),
            motion: ray.direction,
            growth,
        },
        Probe::Shape(ref moving) => moving,
    };
    if let Some(bound) = TimeBound::new(moving) {
        let key = |aabb: &Aabb<Xyz>, shift: u32, limit: f64| {
            Some(
                bound
                    .earliest(&place(aabb), shift == 0, limit as f32)?
                    .into(),
            )
        };
        search_blocks(grid, grid.lattice().all_cells(), key, limit, visit);
    }
}

/// Whether `test` holds for any member, leaving out the blocks whose boxes `may_hold` refuses.
pub(crate) fn any_member(
    grid: &dyn Grid,
    may_hold: &dyn Fn(&Aabb<Xyz>) -> bool,
    test: &dyn Fn(&ShapeRef<'_>) -> bool,
) -> bool {
    let mut is_found = false;
    let key = |aabb: &Aabb<Xyz>, shift: u32, _| (shift == 0 || may_hold(aabb)).then_some(0.0);
    search_blocks(
        grid,
        grid.lattice().all_cells(),
        key,
        0.0,
        &mut |cell, which| {
            is_found = (grid.member(cell, which)).is_some_and(|(_, member)| test(&member));
            if is_found { DONE.into() } else { 0.0 }
        },
    );
    is_found
}
