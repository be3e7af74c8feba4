//! The oracle's gap for a cylinder, which is no hull of points: Gilbert's iteration in f64.

use glam::{DMat3, DVec3};

use crate::support::body::Hull;

/// A centre, the way from there to the middle of a cap, and a radius.
pub type Cylinder = (DVec3, DVec3, f64);

/// The distance from a hull to all that a cylinder covers as it moves, or 0 if they overlap.
///
/// What is returned is a gap between projections, so it is never too large. The search ends once
/// that is beyond `far`.
pub fn cylinder_gap((center, axis, radius): Cylinder, motion: DVec3, hull: &Hull, far: f64) -> f64 {
    let (u, v) = axis.normalize().any_orthonormal_pair();
    // The point of the Minkowski difference that is lowest along a direction.
    let lowest = |direction: DVec3| {
        let across = (u * u.dot(direction) + v * v.dot(direction)).normalize_or_zero();
        let travel = if motion.dot(direction) < 0.0 {
            motion
        } else {
            DVec3::ZERO
        };
        let higher = |a: &&DVec3, b: &&DVec3| a.dot(direction).total_cmp(&b.dot(direction));
        let corner = hull.points.iter().max_by(higher).unwrap();
        center - corner + travel - axis * axis.dot(direction).signum() - across * radius
    };
    let mut simplex = vec![lowest(center - hull.points[0])];
    let (mut nearest, mut gap) = (simplex[0], 0.0_f64);
    for _ in 0..200 {
        if nearest.length() - gap < 1e-7 * radius {
            break;
        }
        let point = lowest(nearest);
        gap = gap.max(point.dot(nearest.normalize()));
        if gap > far {
            return gap;
        }
        (nearest, simplex) = nearest_with(point, &simplex);
    }
    let doubt = nearest.length() - gap;
    assert!(
        doubt < 1e-4 * radius,
        "the gap of {gap} is in doubt by {doubt}"
    );
    gap
}

/// Tries each face that `point` makes with up to three others, and keeps the nearest to the origin.
fn nearest_with(point: DVec3, others: &[DVec3]) -> (DVec3, Vec<DVec3>) {
    let mut best = (point, vec![point]);
    for subset in 1..1 << others.len() {
        let chosen = others
            .iter()
            .enumerate()
            .filter(|(i, _)| subset >> i & 1 == 1);
        let mut face: Vec<DVec3> = chosen.map(|(_, &other)| other).collect();
        let edge = |i: usize| face[i] - point;
        // The edges, filled up to a basis with directions square to them.
        let basis = match face.len() {
            1 => {
                let (u, v) = edge(0).normalize_or(DVec3::X).any_orthonormal_pair();
                DMat3::from_cols(edge(0), u, v)
            }
            2 => DMat3::from_cols(edge(0), edge(1), edge(0).cross(edge(1))),
            3 => DMat3::from_cols(edge(0), edge(1), edge(2)),
            _ => continue,
        };
        let weights = &(basis.inverse() * -point).to_array()[..face.len()];
        let foot = (0..face.len()).fold(point, |foot, i| foot + edge(i) * weights[i]);
        let is_inside =
            weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f64>() <= 1.0;
        if is_inside && foot.length() < best.0.length() {
            face.push(point);
            best = (foot, face);
        }
    }
    best
}

#[test]
fn worked_gaps() {
    let corner = crate::support::body::Body::aabb([4.0, 6.0, 0.0], [9.0, 9.0, 9.0]);
    let gap = |motion: DVec3| {
        cylinder_gap(
            (DVec3::ZERO, DVec3::Y * 2.0, 1.0),
            motion,
            corner.as_hull(),
            9.0,
        )
    };
    approx::assert_abs_diff_eq!(gap(DVec3::ZERO), 5.0, epsilon = 1e-6);
    approx::assert_abs_diff_eq!(gap(DVec3::Y * 20.0), 3.0, epsilon = 1e-6);
    assert_eq!(gap(DVec3::splat(20.0)), 0.0);
}
