//! The nearest points of lines and segments, with their parameters.

use crate::kernel::operand::Operand;
use crate::kernel::pair::LocalPair;
use crate::kernel::pair::closest::{closest_on_segment, line_parameter};
use crate::math::{EPSILON, Xyz, to_f32, to_f64};
use crate::primitives::{Ray, Sealed, Segment};
use crate::results::ClosestParameters;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn segment_segment(a: &Segment<Xyz>, b: &Segment<Xyz>) -> ClosestParameters<Xyz> {
    LocalPair::closest_parameters(&Operand::new(&a.shape_ref()), &Operand::new(&b.shape_ref()))
}

pub(crate) fn line_line(a: &Ray<Xyz>, b: &Ray<Xyz>) -> ClosestParameters<Xyz> {
    let (d, e, offset) = (
        to_f64(a.direction),
        to_f64(b.direction),
        to_f64(b.origin) - to_f64(a.origin),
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
    let (point_a, point_b) = (to_f64(a.origin) + d * s, to_f64(b.origin) + e * t);
    ClosestParameters::new(
        s as f32,
        t as f32,
        to_f32(point_a),
        to_f32(point_b),
        (point_a - point_b).length() as f32,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn point_segment_distance_squared(point: Xyz, segment: &Segment<Xyz>) -> f32 {
    let point = to_f64(point);
    closest_on_segment(point, &[to_f64(segment.a), to_f64(segment.b)]).distance_squared(point)
        as f32
}
