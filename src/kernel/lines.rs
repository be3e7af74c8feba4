//! The nearest points of lines and segments, with their parameters.

use glam::DVec3;

use super::nearest::segments::{line_parameter, parameters, point_on_edge};
use crate::math::{EPSILON, Xyz, length, narrow, wide};
use crate::primitives::{Ray, Segment};
use crate::results::ClosestParameters;

#[inline(always)]
fn result(s: f64, t: f64, point_a: DVec3, point_b: DVec3) -> ClosestParameters<Xyz> {
    let distance = length(point_a - point_b) as f32;
    ClosestParameters::new(
        s as f32,
        t as f32,
        narrow(point_a),
        narrow(point_b),
        distance,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn segment_segment(a: &Segment<Xyz>, b: &Segment<Xyz>) -> ClosestParameters<Xyz> {
    let (a, b) = ([wide(a.a), wide(a.b)], [wide(b.a), wide(b.b)]);
    let (s, t) = parameters(&a, &b);
    result(s, t, a[0] + (a[1] - a[0]) * s, b[0] + (b[1] - b[0]) * t)
}

pub(crate) fn line_line(a: &Ray<Xyz>, b: &Ray<Xyz>) -> ClosestParameters<Xyz> {
    let (d, e, offset) = (
        wide(a.direction),
        wide(b.direction),
        wide(b.origin) - wide(a.origin),
    );
    let (dd, ee) = (d.length_squared(), e.length_squared());
    // Lines that are parallel but for the rounding of their directions count as parallel.
    let s = if d.cross(e).length_squared() > EPSILON * EPSILON * dd * ee {
        line_parameter(offset, d, e)
    } else if ee == 0.0 && dd > 0.0 {
        offset.dot(d) / dd
    } else {
        0.0
    };
    let t = if ee > 0.0 {
        (d * s - offset).dot(e) / ee
    } else {
        0.0
    };
    result(s, t, wide(a.origin) + d * s, wide(b.origin) + e * t)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn point_segment_distance_squared(point: Xyz, segment: &Segment<Xyz>) -> f32 {
    let point = wide(point);
    point_on_edge(point, &[wide(segment.a), wide(segment.b)]).distance_squared(point) as f32
}
