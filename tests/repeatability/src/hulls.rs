//! Building hulls, and what they tell of themselves.

use sweepcast::ConvexPolyhedron;

use crate::inputs::{Inputs, Point};
use crate::{Answers, record};

/// The largest has enough corners to be searched through a tree.
pub fn built(answers: &mut Answers, inputs: &mut Inputs) {
    for count in [1, 2, 3, 10, 100, 3_000] {
        let mut points: Vec<Point> = (0..count).map(|_| inputs.point()).collect();
        if count > 100 {
            // On a paraboloid, nearly every point is a corner.
            let size = points
                .iter()
                .fold(0.0, |size, point| point[0].abs().max(size));
            points
                .iter_mut()
                .for_each(|[x, y, z]| *z = (*x * *x + *y * *y) / size);
        }
        let hull = ConvexPolyhedron::from_points(&points).expect("the points are finite");
        record!(answers;
            hull,
            ConvexPolyhedron::from_points_limited(&points, 12),
            hull.bounding_sphere(),
            hull.scaled(-0.3).mass_properties(1e-6),
        );
        for _ in 0..100 {
            record!(answers; hull.support_point(inputs.point()));
        }
    }
}
