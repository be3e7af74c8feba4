//! The oracle: signed gaps by brute force in f64, sharing nothing with the library.
//!
//! The signed gap of two convex shapes is the largest gap between their projections on any axis:
//! their distance when apart, and minus their least depth when they overlap.

use super::axis_search::best_axis;
use super::body::{Body, Hull};
use glam::DVec3;

/// ε of the accuracy promise.
pub const EPSILON: f64 = f32::EPSILON as f64;
/// The promised bound for shapes with closed forms, in units of ε·S.
pub const BOUND: f64 = 8.0;

/// 8·ε·S for shapes that do not move.
pub fn tolerance(a: &Body, b: &Body) -> f64 {
    BOUND * EPSILON * a.reach().max(b.reach())
}

/// By how much more a push may be too long: a thousandth of the smaller size, if a shape has a rim.
pub fn depth_allowance(a: &Body, b: &Body) -> f64 {
    match (a, b) {
        (Body::Hull(a), Body::Hull(b)) if a.rims.len() + b.rims.len() > 0 => {
            1e-3 * a.size().min(b.size())
        }
        _ => 0.0,
    }
}

/// A signed gap, and the unit axis from `b` towards `a` that has it.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    pub gap: f64,
    pub axis: DVec3,
}

/// The distance between the shapes, or minus their least depth.
pub fn gap(a: &Body, b: &Body) -> f64 {
    separation(a, b).gap
}

/// The signed gap between `b` and all that `a` covers as it moves.
pub fn swept_gap(a: &Body, motion: DVec3, b: &Body) -> f64 {
    gap(&a.extruded(motion), b)
}

/// The signed gap between a point and a shape.
pub fn point_gap(point: DVec3, body: &Body) -> f64 {
    gap(&Body::hull(&[point], 0.0), body)
}

/// The first fraction of `motion` at which the gap is at most `level`, by bisection.
pub fn first_touch(a: &Body, motion: DVec3, b: &Body, level: f64) -> Option<f64> {
    let touched = |t: f64| swept_gap(a, motion * t, b) <= level;
    if touched(0.0) {
        return Some(0.0);
    }
    touched(1.0).then(|| {
        let (mut clear, mut hit) = (0.0, 1.0);
        for _ in 0..44 {
            let middle = 0.5 * (clear + hit);
            *(if touched(middle) {
                &mut hit
            } else {
                &mut clear
            }) = middle;
        }
        hit
    })
}

/// How far `a` lies ahead of `b` along a unit axis.
///
/// A plane has two axes at most, so the nearer of those stands in for `axis`.
pub fn gap_along(a: &Body, b: &Body, axis: DVec3) -> f64 {
    let a = a.as_hull();
    match *b {
        Body::Hull(ref b) => a.project(axis).0 - b.project(axis).1,
        Body::Flat {
            normal,
            distance,
            solid,
        } => {
            let (low, high) = a.project(normal);
            if solid || axis.dot(normal) > 0.0 {
                low - distance
            } else {
                distance - high
            }
        }
    }
}

/// Whether the pair's axes are too many to list.
pub fn is_searched(a: &Body, b: &Body) -> bool {
    matches!((a, b), (Body::Hull(a), Body::Hull(b)) if a.edges.is_empty() || b.edges.is_empty())
}

pub fn separation(a: &Body, b: &Body) -> Separation {
    let mut best = Separation {
        gap: f64::NEG_INFINITY,
        axis: DVec3::X,
    };
    let mut consider = |gap: f64, axis: DVec3| {
        if gap > best.gap {
            best = Separation { gap, axis };
        }
    };
    match *b {
        Body::Flat { normal, .. } => {
            for axis in [normal, -normal] {
                consider(gap_along(a, b, axis), axis);
            }
        }
        Body::Hull(ref other) if is_searched(a, b) => {
            let (hull, unit) = (a.as_hull(), EPSILON * a.reach().max(b.reach()));
            // A ring of equal depths takes long to search, and they need to be known less well.
            let coarse = unit.max(0.05 * depth_allowance(a, b));
            let precision = |gap: f64| (-1e-5 * gap).min(coarse).max(2e-3 * unit + 1e-300);
            let axis = best_axis(hull, other, precision);
            consider(gap_along(a, b, axis), axis);
        }
        Body::Hull(ref other) => {
            let hull = a.as_hull();
            let slack = 1e-12 * a.reach().max(b.reach());
            for_each_axis(hull, other, slack, &mut |axis| {
                if let Some(axis) = axis.try_normalize() {
                    let ((a_low, a_high), (b_low, b_high)) =
                        (hull.project(axis), other.project(axis));
                    consider(a_low - b_high, axis);
                    consider(b_low - a_high, -axis);
                }
            });
        }
    }
    best
}

/// Offers every axis that can be the best one. A needless axis is harmless: none overstates the gap.
fn for_each_axis(a: &Hull, b: &Hull, slack: f64, offer: &mut impl FnMut(DVec3)) {
    // Shapes that lie on one line, or at one point, have no other axis of depth 0.
    offer(DVec3::X);
    let directions = || {
        let all = a.directions.iter().chain(&b.directions);
        all.filter(|direction| **direction != DVec3::ZERO)
    };
    for (index, &first) in directions().enumerate() {
        offer(first.any_orthogonal_vector());
        for &second in directions().take(index) {
            offer(first.cross(across(second, first)));
        }
    }

    // Of the ways from a vertex to an edge, only the shortest can be the way between the shapes.
    let mut shortest = f64::INFINITY;
    for (vertices, edges) in [(a, b), (b, a)] {
        for &[from, to] in &edges.edges {
            let (start, end) = (edges.points[from], edges.points[to]);
            let edge = end - start;
            for &vertex in &vertices.points {
                let way = if (vertex - start).dot(edge) <= 0.0 {
                    vertex - start
                } else if (vertex - end).dot(edge) >= 0.0 {
                    vertex - end
                } else {
                    across(vertex - start, edge)
                };
                if way.length_squared() <= (shortest + slack) * (shortest + slack) {
                    shortest = shortest.min(way.length());
                    offer(way);
                }
            }
        }
    }
}

/// The part of `vector` at right angles to `direction`.
///
/// The last step is a cross product of perpendicular vectors, so the result is square to
/// `direction` to the last bits however much the first step cancelled. Without that, an axis of a
/// sliver or of nearly parallel edges would tilt, and the long edge would magnify the tilt.
fn across(vector: DVec3, direction: DVec3) -> DVec3 {
    direction.cross(vector).cross(direction) / direction.length_squared()
}
