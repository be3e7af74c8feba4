//! A convex shape against a plane or a half-space, which need only its two support points.

use glam::DVec3;

use super::operand::{CoreKind, Operand, Order};
use super::output::{self, NO_POINTS};
use super::request::SweepRequest;
use super::support::SupportPoints;
use super::tolerance::{TOLERANCE, TOUCH};
use crate::math::{Compare, EPSILON, Xyz, l1_norm, max, to_f32};
use crate::results::{ClosestPoints, Contact, Side, SweepHit};

/// The shape, and the plane as it faces one way.
#[derive(Clone, Copy)]
struct Facing {
    normal: DVec3,
    distance: f64,
    /// The shape's support point against the normal.
    lowest: DVec3,
    /// The rounding error of `lowest`.
    noise: f64,
}

impl Facing {
    #[inline(always)]
    fn gap(&self) -> f64 {
        self.normal.dot(self.lowest) - self.distance
    }

    /// What rounding the plane to `f32` may have added to the gap of a point that touched it. A
    /// normal along an axis was not rounded.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn rounding(&self, point: DVec3) -> f64 {
        let normal = self.normal.abs();
        let precision = if normal.element_sum() == 1.0 {
            0.0
        } else {
            0.5 * EPSILON
        };
        precision * (normal.dot(point.abs()) + self.distance.abs()) + self.noise
    }

    #[inline(always)]
    fn is_clear(&self) -> bool {
        self.gap() > self.rounding(self.lowest)
    }

    /// The lowest point's projection on the plane.
    #[inline(always)]
    fn point_on_plane(&self) -> DVec3 {
        self.lowest - self.normal * self.gap()
    }
}

struct PlanePair {
    front: Facing,
    back: Facing,
    is_solid_behind: bool,
}

impl PlanePair {
    /// `None` if anything is not finite.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(a: &Operand<'_>, plane: &Operand<'_>, skin: f64) -> Option<Self> {
        let (normal, distance) = plane.plane();
        let SupportPoints {
            low,
            high,
            magnitude,
        } = SupportPoints::new(a, normal);
        let radius = a.radius() + skin;
        let noise = TOUCH * (magnitude + radius + distance.abs()) * l1_norm(normal);
        (noise < f64::INFINITY).then(|| Self {
            front: Facing {
                normal,
                distance,
                lowest: low - normal * radius,
                noise,
            },
            back: Facing {
                normal: 0.0 - normal,
                distance: -distance,
                lowest: high + normal * radius,
                noise,
            },
            is_solid_behind: matches!(
                plane.kind,
                CoreKind::Plane {
                    is_solid_behind: true
                }
            ),
        })
    }

    /// The side that the shape is on, or can get to with the shorter push.
    #[inline(always)]
    fn nearer(&self) -> Facing {
        let to_front =
            self.is_solid_behind || self.front.gap() + self.front.noise >= self.back.gap();
        if to_front { self.front } else { self.back }
    }
}

pub(super) fn side(a: &Operand<'_>, plane: &Operand<'_>) -> Side {
    match PlanePair::new(a, plane, 0.0) {
        Some(pair) if pair.front.is_clear() => Side::Front,
        Some(pair) if pair.back.is_clear() => Side::Back,
        _ => Side::Straddling,
    }
}

pub(super) fn overlap(a: &Operand<'_>, plane: &Operand<'_>) -> bool {
    PlanePair::new(a, plane, 0.0).is_some_and(|pair| !pair.nearer().is_clear())
}

pub(super) fn distance(a: &Operand<'_>, plane: &Operand<'_>) -> f32 {
    closest_points(a, plane, Order::Same).distance
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn closest_points(
    a: &Operand<'_>,
    plane: &Operand<'_>,
    _order: Order,
) -> ClosestPoints<Xyz> {
    let Some(pair) = PlanePair::new(a, plane, 0.0) else {
        return NO_POINTS;
    };
    let (front, back, nearer) = (pair.front, pair.back, pair.nearer());
    if nearer.is_clear() {
        let (point_a, point_b) = (to_f32(nearer.lowest), to_f32(nearer.point_on_plane()));
        return ClosestPoints::new(point_a, point_b, nearer.gap() as f32);
    }
    let fraction = if pair.is_solid_behind {
        0.0
    } else {
        (front.gap() / (front.gap() + back.gap())).clamp_unit()
    };
    let shared = to_f32(front.lowest + (back.lowest - front.lowest) * fraction);
    ClosestPoints::new(shared, shared, 0.0)
}

pub(super) fn contact(
    a: &Operand<'_>,
    plane: &Operand<'_>,
    _order: Order,
    margin: f32,
) -> Option<Contact<Xyz>> {
    let facing = PlanePair::new(a, plane, 0.0)?.nearer();
    let is_within = facing.gap() <= f64::from(margin) + facing.rounding(facing.lowest);
    let points = [facing.lowest, facing.point_on_plane()];
    output::contact(points, facing.normal, 0.0 - facing.gap(), margin).filter(|_| is_within)
}

pub(super) fn sweep(
    a: &Operand<'_>,
    plane: &Operand<'_>,
    _order: Order,
    request: &SweepRequest,
) -> Option<SweepHit<Xyz>> {
    let facing = PlanePair::new(a, plane, request.options.growth())?.nearer();
    let (motion, normal) = (request.checked_motion()?, facing.normal);
    if !facing.is_clear() {
        return output::sweep_hit(
            request,
            0.0,
            facing.point_on_plane(),
            normal,
            Some(-facing.gap()),
        );
    }
    let closing = -normal.dot(motion);
    // Slower than this, only the rounding of the normal makes the motion seem to close.
    if closing <= 0.5 * EPSILON * normal.abs().dot(motion.abs()) {
        return None;
    }
    let crossing = facing.gap() / closing;
    // The touch counts from where the gap is within the rounding. For a graze that can be much
    // nearer the origin than the crossing, and the rounding there is less.
    let early = |t: f64| crossing - facing.rounding(facing.lowest + motion * max(t, 0.0)) / closing;
    let entry = max(early(crossing), early(early(crossing)));
    let t = output::time(max(entry, 0.0), request.limit)?;
    let lowest = facing.lowest + motion * entry;
    output::sweep_hit(
        request,
        t,
        Facing { lowest, ..facing }.point_on_plane(),
        normal,
        None,
    )
}

pub(super) fn exit_time(
    a: &Operand<'_>,
    plane: &Operand<'_>,
    _order: Order,
    request: &SweepRequest,
) -> Option<f64> {
    let pair = PlanePair::new(a, plane, 0.0)?;
    let rising = pair.front.normal.dot(request.checked_motion()?);
    Some(if rising > 0.0 {
        -pair.front.gap() / rising
    } else if rising < 0.0 && !pair.is_solid_behind {
        pair.back.gap() / rising
    } else {
        f64::INFINITY
    })
}

pub(super) fn stays_within(
    a: &Operand<'_>,
    plane: &Operand<'_>,
    _order: Order,
    request: &SweepRequest,
    depth: f64,
) -> bool {
    let stays = |facing: &Facing| {
        let (motion, max_t) = (request.relative_motion(), f64::from(request.options.max_t));
        let closing = -facing.normal.dot(motion);
        // On an endless path the tolerance grows too, and may do so faster than the depth.
        let level = if max_t < f64::INFINITY {
            0.0
        } else {
            0.25 * TOLERANCE * motion.abs().max_element()
        };
        // Rounding the plane can break a tie between its sides, which must not stop a way out.
        let sinking = if closing > level {
            closing * max_t
        } else {
            -2.0 * facing.rounding(facing.lowest)
        };
        sinking - facing.gap() <= depth
    };
    PlanePair::new(a, plane, request.options.growth())
        .is_some_and(|pair| stays(&pair.front) || (!pair.is_solid_behind && stays(&pair.back)))
}
