//! The first contact of two shapes that turn, by conservative advancement.
//!
//! Each step asks the table for the shapes' normal, and goes on for as long as a plane with that
//! normal is sure to part them. The table sees a rounded shape, but the proof in `step` uses the exact
//! ones, so a poor normal costs time and never safety.

use core::f64::consts::TAU;

use glam::DVec3;

use super::body::{Body, LinearBound};
use super::step::{Instant, Trial};
use crate::kernel::dispatch::{contact, sweep};
use crate::kernel::request::SweepRequest;
use crate::kernel::tolerance::TOLERANCE;
use crate::math::{EPSILON, Trajectory, Xyz, max, min, round_up, sqrt, to_f32, to_f64};
use crate::options::SweepOptions;
use crate::primitives::ShapeRef;
use crate::results::{Contact, RigidHit};

const MAX_STEPS: u32 = 4096;

/// Most pairs need no more steps than this, and are spared the planes that only a slow one gains from.
const USUAL_STEPS: u32 = 4;

/// The share of the tolerance that a step leaves between the shapes.
const AIM: f64 = 0.125;

/// Past this angle, `f32` times are too coarse to follow a turn, and a hit that is held back by them
/// does not count as converged.
const MAX_RESOLVED_ANGLE: f64 = 1024.0;

/// What a rigid sweep is asked.
#[derive(Clone, Copy)]
pub(crate) struct RigidRequest {
    pub motion_a: Trajectory,
    pub motion_b: Trajectory,
    pub tolerance: f32,
    /// The latest time of a hit that is still wanted. It only ever drops a hit.
    pub limit: f32,
}

impl RigidRequest {
    /// The tolerance, raised to where rounding lets steps go on. A set's members have no say in it.
    fn raised_tolerance(&self, a: &Body<'_>, pivot_magnitude_b: f64) -> Option<f64> {
        let least = 0.5 * TOLERANCE * max(a.magnitude(), pivot_magnitude_b);
        (!self.tolerance.is_nan()).then(|| max(self.tolerance.into(), least))
    }

    /// What touches, no later, every still shape that `a` hits. `None` if it hits none.
    pub fn linear_bound<'a>(&self, a: &ShapeRef<'a>) -> Option<LinearBound<'a>> {
        let a = Body::new(a, &self.motion_a)?;
        a.linear_bound(self.raised_tolerance(&a, 0.0)?)
    }
}

pub(crate) fn rigid_sweep<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: &RigidRequest,
) -> Option<RigidHit<Xyz>> {
    // Borrowed where they are, since they are large to move.
    let (a, b) = (
        Body::new(a, &request.motion_a),
        Body::new(b, &request.motion_b),
    );
    let (a, b) = (a.as_ref()?, b.as_ref()?);
    let tolerance = request.raised_tolerance(a, b.pivot_magnitude())?;
    let (aim, end) = (AIM * tolerance, period(&a.trajectory, &b.trajectory));
    let start = match b.plane_normal {
        Some(_) => 0.0,
        None => spheres_meet(a, b, 2.0 * tolerance)?,
    };
    let mut t = -round_up(-start);
    let mut previous: Option<Separation> = None;
    for step in 0..MAX_STEPS {
        if t > request.limit {
            return None;
        }
        let instant = &Instant::new([a, b], t);
        let now = Separation::at(instant)?;
        if now.gap <= tolerance {
            return now.hit(instant, previous.as_ref(), true);
        }
        let is_slow = step >= USUAL_STEPS || a.trajectory.angle + b.trajectory.angle > 2.0 * TAU;
        let time = longest_step(instant, &now, previous.as_ref(), aim, is_slow);
        if time >= end - instant.t {
            return None;
        }
        let next = -round_up(-(instant.t + time));
        if next <= t {
            break;
        }
        (t, previous) = (next, Some(now));
    }
    last_safe_hit([a, b], t, tolerance, request.limit, previous.as_ref())
}

/// When the spheres that the bodies turn within first come within `gap`, if they do in time.
#[inline]
fn spheres_meet(a: &Body<'_>, b: &Body<'_>, gap: f64) -> Option<f64> {
    let ((center_a, radius_a), (center_b, radius_b)) = (a.turning_sphere(), b.turning_sphere());
    let (offset, radius) = (center_a - center_b, radius_a + radius_b + gap);
    if offset.length_squared() <= radius * radius {
        return Some(0.0);
    }
    // Measured from the closest approach: b² − 4ac cancels for a small, far sphere.
    let motion = a.trajectory.translation - b.trajectory.translation;
    let inverse = 1.0 / motion.length_squared();
    let closest = -offset.dot(motion) * inverse;
    let inside = radius * radius - (offset + motion * closest).length_squared();
    let enter = closest - sqrt(inside * inverse);
    (closest > 0.0 && enter <= 1.0).then(|| max(enter, 0.0))
}

/// The time after which the pair only repeats itself, or else the end of the motion.
#[inline]
fn period(a: &Trajectory, b: &Trajectory) -> f64 {
    if a.translation == b.translation && a.turns() != b.turns() {
        min(TAU / (a.angle + b.angle), 1.0)
    } else {
        1.0
    }
}

/// How the shapes lie at one time.
struct Separation {
    t: f64,
    gap: f64,
    /// In world space.
    normal: DVec3,
    /// In B's pose at the start.
    contact: Contact<Xyz>,
}

impl Separation {
    /// `None` if a coordinate overflows.
    fn at(instant: &Instant<'_>) -> Option<Self> {
        let ([a, b], [pose_a, pose_b]) = (instant.bodies, &instant.poses);
        let moved;
        let shape = if instant.t == 0.0 {
            &a.shape
        } else {
            moved = a.shape.transformed(&pose_a.relative_to(pose_b));
            &moved.shape_ref()
        };
        let contact = contact_within(shape, &b.shape, f32::INFINITY)?;
        let rounded = to_f64(contact.normal);
        let normal = match b.plane_normal {
            Some(exact) => exact * 1f64.copysign(exact.dot(rounded)),
            // One step of Newton's method for 1/√x, from 1.
            None => rounded * (1.5 - 0.5 * rounded.length_squared()),
        };
        Some(Self {
            t: instant.t,
            gap: -f64::from(contact.depth),
            normal: pose_b.transform_vector(normal),
            contact,
        })
    }

    /// How fast the normal has turned, unless it has jumped to another feature or cannot turn.
    #[inline]
    fn rate_since(&self, previous: &Self, [a, b]: [&Body<'_>; 2]) -> Option<DVec3> {
        let change = self.normal * self.normal.dot(previous.normal) - previous.normal;
        let (rate, fastest) = (
            change / (self.t - previous.t),
            2.0 * (a.trajectory.angle + b.trajectory.angle),
        );
        (rate.length_squared() < fastest * fastest && b.plane_normal.is_none()).then_some(rate)
    }

    fn hit(
        &self,
        instant: &Instant<'_>,
        previous: Option<&Self>,
        converged: bool,
    ) -> Option<RigidHit<Xyz>> {
        let ([a, b], t) = (instant.bodies, instant.t as f32);
        if t == 0.0 {
            let touch = contact_within(&a.shape, &b.shape, 0.0);
            let (start, depth) = touch.map_or((self.contact, 0.0), |touch| (touch, touch.depth));
            let (point, normal) = (start.point_b, start.normal);
            return Some(RigidHit::new(
                t,
                point,
                normal,
                depth,
                touch.is_some(),
                converged,
            ));
        }
        // Where the next `f32` time is a radian further on, `t` says nothing of how a shape lies.
        let is_resolved = |body: &Body<'_>| EPSILON * instant.t * body.trajectory.angle <= 1.0;
        let converged = converged && is_resolved(a) && is_resolved(b);
        // Rounding can take one thin shape just through another, which turns their normal round.
        let is_through = previous.is_some_and(|previous| previous.normal.dot(self.normal) < 0.0)
            && self.gap <= EPSILON * max(a.magnitude(), b.magnitude())
            && instant.clear_time(&Trial::new(-self.normal, DVec3::ZERO), 0.0) > 0.0;
        let normal = if is_through {
            -self.normal
        } else {
            self.normal
        };
        let point = instant.poses[1].transform_checked(self.contact.point_b)?;
        Some(RigidHit::new(
            t,
            point,
            to_f32(normal + 0.0),
            0.0,
            false,
            converged,
        ))
    }
}

/// The one copy of the table's way in.
#[inline(never)]
fn contact_within<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, margin: f32) -> Option<Contact<Xyz>> {
    contact(a, b, margin)
}

/// The longest time that any of a few planes proves clear.
///
/// A plane that stays still is soon reached by the far corner of a face that turns. So it turns as the
/// normal did in the last step, which follows whichever face or pair of edges is nearest.
fn longest_step(
    instant: &Instant<'_>,
    now: &Separation,
    previous: Option<&Separation>,
    aim: f64,
    is_slow: bool,
) -> f64 {
    let ([a, b], normal) = (instant.bodies, now.normal);
    let clear_time = |rate: DVec3| instant.clear_time(&Trial::new(normal, rate), aim);
    if b.plane_normal.is_some() && b.trajectory.turns() {
        return clear_time(b.trajectory.spin().cross(normal));
    }
    let followed = previous.and_then(|previous| now.rate_since(previous, instant.bodies));
    let mut time = clear_time(followed.unwrap_or(DVec3::ZERO));
    if !is_slow || previous.is_some_and(|previous| now.gap < 0.5 * previous.gap) {
        return time;
    }
    // The shapes skim, or pass each other again and again.
    if followed.is_some() {
        time = max(clear_time(DVec3::ZERO), time);
    }
    for in_cylinder @ [for_a, for_b] in [[true, false], [false, true], [true, true]] {
        let is_of_use = |is_used: bool, body: &Body<'_>| !is_used || body.trajectory.turns();
        if is_of_use(for_a, a) && is_of_use(for_b, b) && time < 1.0 - now.t {
            let trial = Trial {
                in_cylinder,
                ..Trial::new(normal, DVec3::ZERO)
            };
            time = max(instant.clear_time(&trial, aim), time);
        }
    }
    time
}

/// The hit once no step goes any further. Rounding may be what stopped them, and then the shapes are
/// as close as the pair's accuracy can tell.
#[cold]
fn last_safe_hit(
    bodies @ [a, b]: [&Body<'_>; 2],
    mut t: f32,
    tolerance: f64,
    limit: f32,
    previous: Option<&Separation>,
) -> Option<RigidHit<Xyz>> {
    // Nothing happens before the bounds touch. A set's filters know only them, so this also keeps its
    // answer that of a loop.
    let bounds = [a.linear_bound(tolerance), b.linear_bound(0.0)];
    if let [Some(bound_a), Some(bound_b)] = bounds.map(|bound| bound.filter(LinearBound::is_finite))
    {
        let growth_b = if b.trajectory.turns() {
            bound_b.growth
        } else {
            0.0
        };
        let options = SweepOptions::new().skin(bound_a.growth + growth_b);
        let request = SweepRequest::new(bound_a.motion, bound_b.motion, options);
        t = max(sweep(&bound_a.shape, &bound_b.shape, &request)?.t, t);
    }
    let instant = &Instant::new(bodies, t);
    let now = Separation::at(instant).filter(|_| t <= limit)?;
    let travel = |body: &Body<'_>| {
        let swing = body.plane_normal.map_or(body.swing, |_| instant.reach());
        body.trajectory.translation.length()
            + min(body.trajectory.angle, MAX_RESOLVED_ANGLE) * swing
    };
    let place = instant.poses[1].transform_point(to_f64(now.contact.point_b));
    let magnitude = [a, b]
        .map(|body| max(body.magnitude(), coordinate_bound(&body.shape)))
        .into_iter()
        .fold(place.abs().max_element(), max);
    let accuracy = TOLERANCE * magnitude + EPSILON * max(travel(a), travel(b));
    now.hit(instant, previous, now.gap <= max(tolerance, accuracy))
}

/// The largest coordinate of a convex shape, or 0 for a plane.
fn coordinate_bound(shape: &ShapeRef<'_>) -> f64 {
    let (low, high) = shape.exact_bounds();
    if shape.is_bounded() {
        high.max(-low).max_element()
    } else {
        0.0
    }
}
