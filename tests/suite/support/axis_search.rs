//! The best axis of shapes that have too many to list, by branch and bound over all directions.
//!
//! A support point w of B − A bounds the gap along every unit axis m by −w·m. So each one cuts away
//! the directions that cannot beat the best gap so far.

use std::collections::VecDeque;

use glam::DVec3;

use super::body::Hull;

/// A convex polygon of unit directions.
type Cell = Vec<DVec3>;

/// The part of the cell where `normal · m` is negative.
fn clipped(cell: &[DVec3], normal: DVec3) -> Cell {
    let mut kept = Vec::with_capacity(cell.len() + 1);
    for (&from, &to) in cell.iter().zip(cell.iter().cycle().skip(1)) {
        let (here, there) = (normal.dot(from), normal.dot(to));
        if here < 0.0 {
            kept.push(from);
        }
        if (here < 0.0) != (there < 0.0) {
            kept.push(from.lerp(to, here / (here - there)).normalize());
        }
    }
    kept
}

/// `None` for a cell whose area is lost in rounding.
fn centroid(cell: &[DVec3]) -> Option<DVec3> {
    let (&first, rest) = cell.split_first()?;
    let (mut moment, mut area) = (DVec3::ZERO, 0.0);
    let mut longest: f64 = 0.0;
    for pair in rest.windows(2) {
        let (u, v) = (pair[0] - first, pair[1] - first);
        let weight = u.cross(v).dot(first).abs();
        (moment, area) = (moment + (u + v) * (weight / 3.0), area + weight);
        longest = longest.max(u.length()).max(v.length());
    }
    (area > 1e-14 * longest).then(|| (first + moment / area).normalize())
}

/// The axis from `b` towards `a` that parts their cores most, to within `precision(gap)`.
pub fn best_axis(a: &Hull, b: &Hull, precision: impl Fn(f64) -> f64) -> DVec3 {
    let octant = |bits: usize| (0..3).map(move |i| DVec3::AXES[i] * [1.0, -1.0][bits >> i & 1]);
    let mut cells: VecDeque<Cell> = (0..8).map(|bits| octant(bits).collect()).collect();
    let (mut best, mut best_gap) = (DVec3::X, f64::NEG_INFINITY);
    while let Some(cell) = cells.pop_front() {
        let Some(axis) = centroid(&cell) else {
            continue;
        };
        let support = b.support(axis) - a.support(-axis);
        if -support.dot(axis) > best_gap {
            (best, best_gap) = (axis, -support.dot(axis));
        }
        // A better m has w·m + wanted·|m| < 0, and axis·m ≤ |m| ≤ axis·m / cos of the cell's radius.
        let wanted = best_gap + precision(best_gap);
        let by_distance = |p: &&DVec3, q: &&DVec3| p.distance(axis).total_cmp(&q.distance(axis));
        let farthest = *cell.iter().max_by(by_distance).unwrap();
        let cut = support + axis * wanted.min(wanted / farthest.dot(axis));
        let rest = clipped(&cell, cut);
        if cut.dot(axis) >= 0.0 {
            cells.push_back(rest);
        } else {
            let across = axis.cross(farthest - axis).cross(axis);
            cells.extend([clipped(&rest, across), clipped(&rest, -across)]);
        }
    }
    best
}
