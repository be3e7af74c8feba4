//! A sphere, or a ray, against a capsule.

use glam::DVec3;

use super::{Verdict, sphere};
use crate::kernel::output;
use crate::kernel::pair::cast::ThickLine;
use crate::kernel::pair::closest::closest_on_segment;
use crate::kernel::request::SweepRequest;
use crate::kernel::tolerance::{CLEAR, NEAR, TOUCH};
use crate::math::{Xyz, l1_norm, to_f64};
use crate::primitives::{Capsule, Sphere};
use crate::results::SweepHit;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn sweep(
    a: &Sphere<Xyz>,
    b: &Capsule<Xyz>,
    request: &SweepRequest,
) -> Verdict<SweepHit<Xyz>> {
    let (start, edge, motion) = (
        to_f64(b.a) - to_f64(a.center),
        to_f64(b.b) - to_f64(b.a),
        request.relative_motion(),
    );
    let radius = f64::from(a.radius.abs()) + f64::from(b.radius.abs()) + request.options.growth();
    let size = (start.abs() + edge.abs()).element_sum() + radius;
    let line = ThickLine::new(motion, radius, TOUCH * size);
    let axis = line.project(start, edge);
    if !line.may_hit_capsule(&axis) {
        return Verdict::Miss;
    }
    let entry = line.enter_capsule(&axis);
    let is_ordinary = (entry * l1_norm(motion) > NEAR * size) & (radius > CLEAR * size);
    if !is_ordinary {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(entry, request.limit) else {
        return Verdict::Miss;
    };
    let center = motion * entry - start;
    let core = closest_on_segment(center, &[DVec3::ZERO, edge]);
    let normal = sphere::normal(center - core, radius, size * size);
    sphere::hit(t, to_f64(b.a), core, b.radius, normal, size, request)
}
