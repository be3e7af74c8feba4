//! A large simplex among a set of points, which tells how many dimensions they span.

use glam::DVec3;

use crate::math::{Xyz, exact, index_of_greatest, to_f64};
use crate::primitives::polyhedron::faces::positions;

pub(crate) struct Simplex {
    corners: [u32; 4],
    len: usize,
    /// That of the first three corners, twice as long as their area.
    pub normal: DVec3,
}

impl Simplex {
    /// `points` are finite and not empty.
    pub fn new(points: &[Xyz]) -> Self {
        let farthest_from =
            |from: DVec3| index_of_greatest(points, |&point| to_f64(point).distance_squared(from));
        let a = farthest_from(to_f64(points[0]));
        let origin = to_f64(points[a]);
        let b = farthest_from(origin);
        let mut simplex = Self {
            corners: [a as u32, b as u32, 0, 0],
            len: 1 + usize::from(a != b),
            normal: DVec3::ZERO,
        };

        let along = to_f64(points[b]) - origin;
        let normal_with = |point: Xyz| exact::area_normal([points[a], points[b], point]);
        let has_area = simplex.extend(
            points,
            |point| along.cross(to_f64(point) - origin).length_squared(),
            |point| normal_with(point) != DVec3::ZERO,
        );
        if has_area {
            let triangle = positions([0, 1, 2].map(|corner| simplex.corners[corner]), points);
            let normal = normal_with(triangle[2]);
            simplex.normal = normal;
            simplex.extend(
                points,
                |point| normal.dot(to_f64(point) - origin).abs(),
                |point| exact::side(triangle, point) != 0.0,
            );
        }
        simplex
    }

    /// Adds the point of the greatest `distance` from the simplex so far. If that is mere rounding,
    /// it adds any that `is_off` it; and tells whether there was one.
    fn extend(
        &mut self,
        points: &[Xyz],
        distance: impl Fn(Xyz) -> f64,
        is_off: impl Fn(Xyz) -> bool,
    ) -> bool {
        let farthest = index_of_greatest(points, |&point| distance(point));
        let mut candidates = [farthest].into_iter().chain(0..points.len());
        let Some(corner) = candidates.find(|&index| is_off(points[index])) else {
            return false;
        };
        self.corners[self.len] = corner as u32;
        self.len += 1;
        true
    }

    /// One to four indices: one more than the dimensions that the points span.
    pub fn corners(&self) -> &[u32] {
        &self.corners[..self.len]
    }
}
