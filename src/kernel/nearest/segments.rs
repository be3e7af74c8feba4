//! Nearest points on segments.

use glam::DVec3;

use super::Witness;
use crate::kernel::cores::Edge;
use crate::math::clamp_unit;

#[inline(always)]
pub(crate) fn point_on_edge(point: DVec3, &[start, end]: &Edge) -> DVec3 {
    let along = end - start;
    start + along * clamp_unit((point - start).dot(along) / along.length_squared())
}

/// Where a line along `d` comes nearest to one along `e` that starts `offset` away, in units of
/// `d`. Written with cross products, since the usual d²e² − (d·e)² cancels near parallel.
#[inline(always)]
pub(crate) fn line_parameter(offset: DVec3, d: DVec3, e: DVec3) -> f64 {
    let normal = d.cross(e);
    offset.cross(e).dot(normal) / normal.length_squared()
}

/// The parameters of the nearest points of two segments.
#[inline(always)]
pub(crate) fn parameters(a: &Edge, b: &Edge) -> (f64, f64) {
    let (d, e, offset) = (a[1] - a[0], b[1] - b[0], b[0] - a[0]);
    let (per_dd, per_ee, de) = (1.0 / d.length_squared(), 1.0 / e.length_squared(), d.dot(e));
    // For parallel segments the first value is arbitrary; projecting there and back mends it.
    let s = clamp_unit(line_parameter(offset, d, e));
    let t = clamp_unit((s * de - offset.dot(e)) * per_ee);
    (clamp_unit((t * de + offset.dot(d)) * per_dd), t)
}

#[inline(always)]
pub(crate) fn edge_edge(a: &Edge, b: &Edge) -> Witness {
    let (s, t) = parameters(a, b);
    Witness {
        a: a[0] + (a[1] - a[0]) * s,
        b: b[0] + (b[1] - b[0]) * t,
    }
}
