//! The nearest points of lines and segments, with their parameters.

use super::nearest::segments::{line_parameter, point_on_edge};
use super::operand::Operand;
use super::scene::Scene;
use crate::math::{EPSILON, Xyz, length, narrow, wide};
use crate::primitives::{Ray, Sealed, Segment};
use crate::results::ClosestParameters;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn segment_segment(a: &Segment<Xyz>, b: &Segment<Xyz>) -> ClosestParameters<Xyz> {
    Scene::closest_parameters(
        &Operand::new(&a.kernel_form()),
        &Operand::new(&b.kernel_form()),
    )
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
        line_parameter(offset.into(), d.into(), e.into())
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
    let (point_a, point_b) = (wide(a.origin) + d * s, wide(b.origin) + e * t);
    ClosestParameters::new(
        s as f32,
        t as f32,
        narrow(point_a),
        narrow(point_b),
        length(point_a - point_b) as f32,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn point_segment_distance_squared(point: Xyz, segment: &Segment<Xyz>) -> f32 {
    let point = wide(point);
    point_on_edge(point, &[wide(segment.a), wide(segment.b)]).distance_squared(point) as f32
}
