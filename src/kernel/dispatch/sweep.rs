//! Linear sweeps: one request in, and one hit out.

use super::separating::is_skipped;
use super::table::{general_sweep, interval_from};
use crate::kernel::fast::{Verdict, aabb, capsule, sphere};
use crate::kernel::operand::Order::{Same, Swapped};
use crate::kernel::request::SweepRequest;
use crate::math::Xyz;
use crate::primitives::ShapeRef;
use crate::results::{Interval, SweepHit};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: &SweepRequest,
) -> Option<SweepHit<Xyz>> {
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Aabb(b))
            if aabb::is_missed_by_sphere(a, b, Same, request) =>
        {
            Verdict::Miss
        }
        (ShapeRef::Aabb(a), ShapeRef::Sphere(b))
            if aabb::is_missed_by_sphere(b, a, Swapped, request) =>
        {
            Verdict::Miss
        }
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => sphere::sweep(a, b, request),
        (ShapeRef::Sphere(a), ShapeRef::Capsule(b)) => capsule::sweep(a, b, Same, request),
        (ShapeRef::Capsule(a), ShapeRef::Sphere(b)) => capsule::sweep(b, a, Swapped, request),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) if request.options.skin == 0.0 => {
            aabb::sweep(a, b, request)
        }
        _ => Verdict::Unsure,
    };
    let hit = match verdict {
        Verdict::Miss => return None,
        Verdict::Hit(hit) => hit,
        Verdict::Unsure => general_sweep(a, b, *request)?,
    };
    if request.options.ignore_separating && is_skipped(a, b, request, &hit) {
        return None;
    }
    Some(hit)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sweep_interval<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: &SweepRequest,
) -> Option<Interval> {
    interval_from(sweep(a, b, request)?.t, a, b, request)
}
