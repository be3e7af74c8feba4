//! Building convex hulls.

use criterion::Criterion;
use sweepcast::ConvexPolyhedron;

use crate::workloads::clouds::{IN_A_BALL, ON_A_SPHERE, POINTS, clouds};
use crate::{bench, group};

/// An element is one point.
pub fn benches(criterion: &mut Criterion) {
    let group = &mut group(criterion, "from_points", POINTS);
    for (name, size, spread) in [
        ("100 on a sphere", 100, ON_A_SPHERE),
        ("10,000 in a ball", 10_000, IN_A_BALL),
    ] {
        bench(
            group,
            name,
            || clouds(size, spread),
            |cloud| ConvexPolyhedron::from_points(cloud).ok(),
        );
    }
}
