//! A sphere, or a ray, against a capsule.

use glam::DVec3;

use super::{Verdict, sphere};
use crate::kernel::operand::Order;
use crate::kernel::output;
use crate::kernel::pair::cast::ThickLine;
use crate::kernel::pair::closest::closest_on_segment;
use crate::kernel::request::SweepRequest;
use crate::kernel::tolerance::{CLEAR, NEAR, TOUCH};
use crate::math::{Xyz, inverse_power_of_two, l1_norm, to_f64};
use crate::primitives::{Capsule, Sphere};
use crate::results::SweepHit;

/// The cast multiplies eight lengths, which for a smaller radius can underflow even an `f64`.
const TINY: f64 = inverse_power_of_two(70);

/// `order` says whether the caller's `a` is the sphere.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn sweep(
    a: &Sphere<Xyz>,
    b: &Capsule<Xyz>,
    order: Order,
    request: &SweepRequest,
) -> Verdict<SweepHit<Xyz>> {
    let (start, edge) = (to_f64(b.a) - to_f64(a.center), to_f64(b.b) - to_f64(b.a));
    let motion = match order {
        Order::Same => request.relative_motion(),
        Order::Swapped => -request.relative_motion(),
    };
    let radius = f64::from(a.radius.abs()) + f64::from(b.radius.abs()) + request.options.growth();
    let size = (start.abs() + edge.abs()).element_sum() + radius;
    let line = ThickLine::new(motion, radius, TOUCH * size);
    let axis = line.project(start, edge);
    if !line.may_hit_capsule(&axis) {
        return Verdict::Miss;
    }
    let entry = line.enter_capsule(&axis);
    let is_ordinary = (entry * l1_norm(motion) > NEAR * size) & (radius > CLEAR * size + TINY);
    if !is_ordinary {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(entry, request.limit) else {
        return Verdict::Miss;
    };
    let center = motion * entry - start;
    let core = closest_on_segment(center, &[DVec3::ZERO, edge]);
    let normal = sphere::normal(center - core, radius, size * size);
    match order {
        Order::Same => sphere::hit(t, to_f64(b.a), core, b.radius, normal, size, request),
        Order::Swapped => sphere::hit(
            t,
            to_f64(a.center),
            DVec3::ZERO,
            a.radius,
            order.orient(normal),
            size,
            request,
        ),
    }
}
