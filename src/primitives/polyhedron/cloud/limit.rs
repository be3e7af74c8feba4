//! Chooses a few of a hull's corners that hold much of it.
//!
//! Corners are added one by one, each time the one that adds most. Then each in turn moves to the
//! corner where it holds most, given the others. That finds a local optimum, so it is tried from
//! several starts.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;

use crate::math::{Xyz, exact, index_of_greatest, lexicographic, sort_by_key, to_f32, to_f64};
use crate::primitives::polyhedron::exact_hull::{ExactHull, Quickhull, Simplex, sorted};
use crate::primitives::polyhedron::faces::{fan, positions};
use crate::primitives::polyhedron::moments::moments;
use crate::primitives::polyhedron::support::SupportMap;

/// How often each corner may move. Later passes gain little.
const PASSES: usize = 8;

/// The most tetrahedra to start from. A large hull has fewer, in proportion to its work.
const MAX_STARTS: usize = 16;
const WORK_FOR_STARTS: usize = 1 << 15;

/// At most `count` corners of a solid that has more.
pub(super) fn largest_solid(hull: &ExactHull, count: usize) -> Vec<Xyz> {
    let (corners, support) = (&hull.corners, SupportMap::new(&hull.corners, hull.mean()));
    let starts = (WORK_FOR_STARTS / (corners.len() + 16 * count)).clamp(1, MAX_STARTS);
    let first = Simplex::new(corners).corners().try_into().ok();
    let tetrahedra = first
        .into_iter()
        .chain(scattered_tetrahedra(corners))
        .take(starts);
    let mut optima: Vec<(f64, ExactHull)> = tetrahedra
        .map(|start| local_optimum(&greedy_corners(corners, start, count), &support))
        .collect();
    optima
        .swap_remove(index_of_greatest(&optima, |&(volume, _)| volume))
        .1
        .corners
}

/// Corners of tetrahedra that have a volume, from a linear congruential generator.
fn scattered_tetrahedra(corners: &[Xyz]) -> impl Iterator<Item = [u32; 4]> {
    let mut state = 0_u32;
    let mut draw = move |()| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((u64::from(state) * corners.len() as u64) >> 32) as u32
    };
    let tries = (0..8 * MAX_STARTS).map(move |_| [(); 4].map(&mut draw));
    tries.filter(|&[a, b, c, d]| {
        exact::side(positions([a, b, c], corners), corners[d as usize]) != 0.0
    })
}

fn greedy_corners(corners: &[Xyz], start: [u32; 4], count: usize) -> Vec<Xyz> {
    let (mut chosen, mut hull) = (start.to_vec(), Quickhull::new(corners, start));
    let mut candidates: BinaryHeap<_> = hull.new_candidates().collect();
    while chosen.len() < count
        && let Some(candidate) = candidates.pop()
    {
        if hull.add(candidate) {
            chosen.push(candidate.point);
            candidates.extend(hull.new_candidates());
        }
    }
    chosen
        .iter()
        .map(|&corner| corners[corner as usize])
        .collect()
}

/// Moves the corners for as long as that gains, and gives the volume too.
fn local_optimum(corners: &[Xyz], whole: &SupportMap) -> (f64, ExactHull) {
    let measured = |corners: &[Xyz]| {
        let hull = ExactHull::new(&sorted(corners));
        (moments(&hull).volume, hull)
    };
    let (mut volume, mut best) = measured(corners);
    for _ in 0..PASSES {
        let (moved_volume, moved) = measured(&moved_corners(&best, whole));
        if moved_volume <= volume || moved.corners.len() < best.corners.len() {
            break;
        }
        (best, volume) = (moved, moved_volume);
    }
    (volume, best)
}

/// With its triangles fixed, the volume is linear in one corner, and the gradient is the sum of
/// their area normals. So the best place for the corner is the support point that way.
fn moved_corners(part: &ExactHull, whole: &SupportMap) -> Vec<Xyz> {
    let triangles = part.faces().iter().flat_map(fan);
    let mut around: Vec<[u32; 3]> = triangles
        .flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
        .collect();
    sort_by_key(&mut around, lexicographic);
    let mut corners: Vec<DVec3> = part.corners.iter().copied().map(to_f64).collect();
    for triangles in around.chunk_by(|one, other| one[0] == other[0]) {
        let moving = triangles[0][0] as usize;
        let spoke = |end: u32| corners[end as usize] - corners[moving];
        let gradient = triangles
            .iter()
            .map(|&[_, b, c]| spoke(b).cross(spoke(c)))
            .sum();
        corners[moving] = to_f64(whole.corner(gradient));
    }
    corners.into_iter().map(to_f32).collect()
}

/// At most `count` corners of a convex polygon that has more.
pub(super) fn largest_polygon(ring: &[Xyz], count: usize) -> Vec<Xyz> {
    // Places count on past the end of the ring.
    let position = |place: usize| to_f64(ring[place % ring.len()]);
    let best_between = |from: usize, to: usize| {
        let area = |place: usize| {
            let offset = position(place) - position(from);
            if to - from == ring.len() {
                offset
            } else {
                offset.cross(position(to) - position(from))
            }
            .length()
        };
        let best = from + 1 + index_of_greatest(from + 1..to, area);
        (area(best).to_bits(), from, best, to)
    };
    let mut chosen = vec![0];
    let mut gaps = BinaryHeap::from([best_between(0, ring.len())]);
    while chosen.len() < count
        && let Some((_, from, best, to)) = gaps.pop()
    {
        chosen.push(best);
        let halves = [(from, best), (best, to)].into_iter();
        gaps.extend(
            halves
                .filter(|(from, to)| to - from > 1)
                .map(|(from, to)| best_between(from, to)),
        );
    }
    sort_by_key(&mut chosen, |place| place as u64);
    for _ in 0..PASSES {
        let mut previous = chosen[chosen.len() - 1];
        chosen.iter_mut().for_each(|place| *place += ring.len());
        for index in 0..chosen.len() {
            let next = chosen
                .get(index + 1)
                .copied()
                .unwrap_or(chosen[0] + ring.len());
            (_, _, previous, _) = best_between(previous, next);
            chosen[index] = previous;
        }
    }
    chosen
        .iter()
        .map(|&place| ring[place % ring.len()])
        .collect()
}
