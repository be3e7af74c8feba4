//! A close box around a patch of a hull's corners, and the cut across its longest side.

use alloc::vec::Vec;

use glam::{DMat3, DVec2, DVec3};

use crate::math::{Xyz, bounds_of, index_of_greatest, normalize_or_y, ordered_bits, to_f64};

/// About how many of the points decide the axes.
const SAMPLES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct OrientedBox {
    pub center: DVec3,
    /// From the centre to the middle of three faces.
    pub half_axes: [DVec3; 3],
}

impl OrientedBox {
    /// Its centre counts from `origin`. `points` is not empty.
    pub fn around(points: &[Xyz], origin: DVec3) -> Self {
        // The axes are those of a large triangle.
        let (start, along) = long_chord(points);
        let (p, q) = along.any_orthonormal_pair();
        let across = |point: DVec3| DVec2::new(p.dot(point - start), q.dot(point - start));
        let side = across(farthest(points, |point| across(point).length_squared()));
        let DVec2 { x, y } = side.normalize_or(DVec2::X);
        let axes = DMat3::from_cols(along, p * x + q * y, q * x - p * y);

        let local = |&point: &Xyz| axes.transpose_mul_vec3(to_f64(point) - origin);
        let (low, high) = bounds_of(points.iter().map(local));
        let half = (high - low) * 0.5;
        Self {
            center: axes * (low + half),
            half_axes: [0, 1, 2].map(|axis| axes.col(axis) * half[axis]),
        }
    }
}

/// Moves the points to the two sides of their median. Each side keeps its order, so that nothing
/// depends on how the standard library selects.
pub(super) fn split_in_half(points: &mut [Xyz]) -> [&mut [Xyz]; 2] {
    let ((start, along), middle) = (long_chord(points), points.len() / 2);
    let height = |point: Xyz| along.dot(to_f64(point) - start) as f32;
    let key = |(index, &point): (usize, &Xyz)| {
        u64::from(ordered_bits(height(point))) << 32 | index as u64
    };
    let keys: Vec<u64> = points.iter().enumerate().map(key).collect();
    let median = *keys.clone().select_nth_unstable(middle).1;
    let (given, mut ends) = (points.to_vec(), [0, middle]);
    for (point, key) in given.into_iter().zip(keys) {
        let end = &mut ends[usize::from(key >= median)];
        points[*end] = point;
        *end += 1;
    }
    points.split_at_mut(middle).into()
}

/// One end, and the unit direction to the other.
fn long_chord(points: &[Xyz]) -> (DVec3, DVec3) {
    let farthest_from = |from: DVec3| farthest(points, |point| point.distance_squared(from));
    let start = farthest_from(to_f64(points[0]));
    (start, normalize_or_y(farthest_from(start) - start))
}

/// The sample of the points with the greatest measure.
fn farthest(points: &[Xyz], measure: impl Fn(DVec3) -> f64) -> DVec3 {
    let step = (points.len() / SAMPLES).max(1);
    let sample = index_of_greatest(points.iter().step_by(step), |&point| measure(to_f64(point)));
    to_f64(points[sample * step])
}
