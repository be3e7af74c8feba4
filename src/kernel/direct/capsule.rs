//! A sphere, or a ray, against a capsule.

use glam::DVec3;

use super::{Verdict, ball};
use crate::kernel::entry::beam::Beam;
use crate::kernel::nearest::segments::point_on_edge;
use crate::kernel::pair::in_time;
use crate::kernel::request::Sweep;
use crate::kernel::tolerance::{CLEAR, NEAR, TOUCH};
use crate::math::{Xyz, l1_norm, to_f64};
use crate::primitives::{Capsule, Sphere};
use crate::results::SweepHit;

#[inline(always)]
pub(crate) fn sweep(a: &Sphere<Xyz>, b: &Capsule<Xyz>, sweep: &Sweep) -> Verdict<SweepHit<Xyz>> {
    let (start, edge, motion) = (
        to_f64(b.a) - to_f64(a.center),
        to_f64(b.b) - to_f64(b.a),
        sweep.motion(),
    );
    let radius = f64::from(a.radius.abs()) + f64::from(b.radius.abs()) + sweep.options.growth();
    let size = (start.abs() + edge.abs()).element_sum() + radius;
    let beam = Beam::new(motion, radius, TOUCH * size);
    let seen = beam.sight(start.into(), edge.into());
    if !beam.may_meet(&seen) {
        return Verdict::Miss;
    }
    let entry = beam.enter(&seen);
    let is_ordinary = (entry * l1_norm(motion) > NEAR * size) & (radius > CLEAR * size);
    if !is_ordinary {
        return Verdict::Unsure;
    }
    let Some(t) = in_time(entry, sweep.options.max_t) else {
        return Verdict::Miss;
    };
    let center = motion * entry - start;
    let core = point_on_edge(center, &[DVec3::ZERO, edge]);
    let normal = ball::normal(center - core, radius, size * size);
    ball::hit(t, to_f64(b.a), core, b.radius, normal, size, sweep)
}
