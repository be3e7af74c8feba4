//! Nearest points on segments.

use glam::DVec3;

use super::Witness;
use crate::kernel::cores::Edge;
use crate::math::{Real, Triple, inverse_power_of_two};

/// The parameter, on a segment from the origin, of the point nearest to `offset`.
#[inline(always)]
pub(crate) fn place_on<T: Real>(offset: Triple<T>, along: Triple<T>) -> T {
    (offset.dot(along) / along.length_squared()).clamp_unit()
}

#[inline(always)]
pub(crate) fn point_on_edge(point: DVec3, &[start, end]: &Edge) -> DVec3 {
    let along = end - start;
    start + along * place_on((point - start).into(), along.into())
}

/// Where a line along `d` comes nearest to one along `e` that starts `offset` away, in units of
/// `d`. Written with cross products, since the usual d²e² − (d·e)² cancels near parallel.
#[inline(always)]
pub(crate) fn line_parameter<T: Real>(offset: Triple<T>, d: Triple<T>, e: Triple<T>) -> T {
    let normal = d.cross(e);
    offset.cross(e).dot(normal) / normal.length_squared()
}

/// The same for two segments, with the parameter on each.
#[inline(always)]
pub(crate) fn parameters<T: Real>(offset: Triple<T>, d: Triple<T>, e: Triple<T>) -> (T, T) {
    clamped(line_parameter(offset, d, e), offset, d, e)
}

/// For parallel segments the lines' `s` is arbitrary; projecting there and back mends it.
#[inline(always)]
fn clamped<T: Real>(s: T, offset: Triple<T>, d: Triple<T>, e: Triple<T>) -> (T, T) {
    let (per_dd, per_ee, de) = (
        d.length_squared().inverse(),
        e.length_squared().inverse(),
        d.dot(e),
    );
    let t = (s.clamp_unit() * (de * per_ee) - offset.dot(e) * per_ee).clamp_unit();
    ((t * (de * per_dd) + offset.dot(d) * per_dd).clamp_unit(), t)
}

#[inline(always)]
pub(crate) fn edge_edge_with_parameters(a: &Edge, b: &Edge) -> (Witness, f64, f64) {
    /// Above this squared sine, the cheaper form cancels too little to matter.
    const ASKEW: f64 = inverse_power_of_two(12);
    let (offset, d, e) = (b[0] - a[0], a[1] - a[0], b[1] - b[0]);
    let (ee, de) = (e.length_squared(), d.dot(e));
    let squares = d.length_squared() * ee;
    let s = if squares - de * de > ASKEW * squares {
        (offset.dot(d) * ee - offset.dot(e) * de) / (squares - de * de)
    } else {
        line_parameter(offset.into(), d.into(), e.into())
    };
    let (s, t) = clamped(s, offset.into(), d.into(), e.into());
    (
        Witness {
            a: a[0] + d * s,
            b: b[0] + e * t,
        },
        s,
        t,
    )
}

#[inline(always)]
pub(crate) fn edge_edge(a: &Edge, b: &Edge) -> Witness {
    edge_edge_with_parameters(a, b).0
}
