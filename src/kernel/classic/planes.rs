//! Where planes meet.

use glam::DVec3;

use crate::kernel::tolerance::TOLERANCE;
use crate::math::{Xyz, is_finite, max, to_f32};
use crate::primitives::{Line, Plane};
use crate::results::PlaneIntersection;

pub(crate) fn two(a: &Plane<Xyz>, b: &Plane<Xyz>) -> PlaneIntersection<Xyz> {
    let ((n1, d1), (n2, d2)) = (a.exact(), b.exact());
    let direction = n1.cross(n2);
    let sine = direction.length();
    if sine <= TOLERANCE {
        let apart = (d1 - d2 * 1f64.copysign(n1.dot(n2))).abs();
        let coincide = apart <= 0.5 * TOLERANCE * max(d1.abs(), d2.abs()) && apart.is_finite();
        return if coincide {
            PlaneIntersection::Coincident
        } else {
            PlaneIntersection::Parallel
        };
    }
    let origin: Xyz = to_f32((n2 * d1 - n1 * d2).cross(direction) / (sine * sine));
    if is_finite(origin) {
        PlaneIntersection::Line(Line {
            origin,
            direction: to_f32(direction / sine),
        })
    } else {
        PlaneIntersection::Parallel
    }
}

pub(crate) fn three(a: &Plane<Xyz>, b: &Plane<Xyz>, c: &Plane<Xyz>) -> Option<Xyz> {
    let ((n1, d1), (n2, d2), (n3, d3)) = (a.exact(), b.exact(), c.exact());
    let crosses = [n2.cross(n3), n3.cross(n1), n1.cross(n2)];
    let volume = n1.dot(crosses[0]);
    // Over the longest cross, the volume is the sine between that line and the remaining plane.
    let longest = crosses.map(DVec3::length).into_iter().fold(0.0, max);
    let point: Xyz = to_f32((crosses[0] * d1 + crosses[1] * d2 + crosses[2] * d3) / volume + 0.0);
    (volume.abs() > TOLERANCE * longest && is_finite(point)).then_some(point)
}
