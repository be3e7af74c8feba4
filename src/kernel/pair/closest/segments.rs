//! Closest points on segments.

use glam::DVec3;

use crate::kernel::pair::cores::SegmentCore;
use crate::kernel::witness::WitnessPoints;
use crate::math::{Compare, Real, RealVec3, inverse_power_of_two};

/// The parameter, on a segment from the origin, of the point nearest to `offset`.
#[inline(always)]
pub(crate) fn segment_parameter<V: RealVec3>(offset: V, along: V) -> V::Real {
    (offset.dot(along) / along.length_squared()).clamp_unit()
}

#[inline(always)]
pub(crate) fn closest_on_segment(point: DVec3, &[start, end]: &SegmentCore) -> DVec3 {
    let along = end - start;
    start + along * segment_parameter(point - start, along)
}

/// Where a line along `d` comes nearest to one along `e` that starts `offset` away, in units of
/// `d`. Written with cross products, since the usual d²e² − (d·e)² cancels near parallel.
#[inline(always)]
pub(crate) fn line_parameter<V: RealVec3>(offset: V, d: V, e: V) -> V::Real {
    let normal = d.cross(e);
    offset.cross(e).dot(normal) / normal.length_squared()
}

/// The same for two segments, with the parameter on each.
#[inline(always)]
pub(crate) fn parameters<V: RealVec3>(offset: V, d: V, e: V) -> (V::Real, V::Real) {
    clamped(line_parameter(offset, d, e), offset, d, e)
}

/// For parallel segments the lines' `s` is arbitrary; projecting there and back mends it.
#[cfg_attr(not(unoptimized), inline(always))]
fn clamped<V: RealVec3>(s: V::Real, offset: V, d: V, e: V) -> (V::Real, V::Real) {
    let (per_dd, per_ee, de) = (
        d.length_squared().recip(),
        e.length_squared().recip(),
        d.dot(e),
    );
    let t = (s.clamp_unit() * (de * per_ee) - offset.dot(e) * per_ee).clamp_unit();
    ((t * (de * per_dd) + offset.dot(d) * per_dd).clamp_unit(), t)
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn segment_segment_with_parameters(
    a: &SegmentCore,
    b: &SegmentCore,
) -> (WitnessPoints, f64, f64) {
    /// Above this squared sine, the cheaper form cancels too little to matter.
    const ASKEW: f64 = inverse_power_of_two(12);
    let (offset, d, e) = (b[0] - a[0], a[1] - a[0], b[1] - b[0]);
    let (ee, de) = (e.length_squared(), d.dot(e));
    let squares = d.length_squared() * ee;
    let s = if squares - de * de > ASKEW * squares {
        (offset.dot(d) * ee - offset.dot(e) * de) / (squares - de * de)
    } else {
        line_parameter(offset, d, e)
    };
    let (s, t) = clamped(s, offset, d, e);
    (
        WitnessPoints {
            a: a[0] + d * s,
            b: b[0] + e * t,
        },
        s,
        t,
    )
}

#[inline(always)]
pub(crate) fn segment_segment(a: &SegmentCore, b: &SegmentCore) -> WitnessPoints {
    segment_segment_with_parameters(a, b).0
}
