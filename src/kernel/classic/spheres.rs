//! The questions that only two spheres are asked.

use glam::DVec3;

use crate::kernel::fast::sphere::{self, Quadratic, offset_and_radius};
use crate::kernel::request::SweepRequest;
use crate::kernel::tolerance::TOUCH;
use crate::kernel::{dispatch, output};
use crate::math::{
    Span, Xyz, l1_norm, max, min, normalize_or_y, quadratic_roots, rising_root, sqrt, to_f64,
};
use crate::options::SweepOptions;
use crate::primitives::{ShapeRef, Sphere};
use crate::results::{Approach, SweepHit};

pub(crate) fn approach(
    a: &Sphere<Xyz>,
    velocity_a: Xyz,
    b: &Sphere<Xyz>,
    velocity_b: Xyz,
) -> Approach {
    let ((offset, radius), velocity) = (
        offset_and_radius(a, b),
        to_f64(velocity_a) - to_f64(velocity_b),
    );
    let t = min(
        max(-offset.dot(velocity) / velocity.length_squared(), 0.0),
        f64::from(f32::MAX),
    );
    Approach::new(
        t as f32,
        max(0.0, (offset + velocity * t).length() - radius) as f32,
    )
}

pub(crate) fn ever_touch(a: &Sphere<Xyz>, rate_a: Xyz, b: &Sphere<Xyz>, rate_b: Xyz) -> bool {
    let ((offset, radius), rate) = (offset_and_radius(a, b), to_f64(rate_a) - to_f64(rate_b));
    if rate == DVec3::ZERO {
        return sphere::overlap(a, b);
    }
    l1_norm(offset) + l1_norm(rate) + radius < f64::INFINITY
        && Quadratic::new(a, b, rate, radius).may_touch_by(f64::INFINITY)
}

pub(crate) fn halving_sweep(
    a: &Sphere<Xyz>,
    motion: Xyz,
    b: &Sphere<Xyz>,
    tolerance: f32,
) -> Option<f32> {
    const LEVELS: u32 = 24;

    let ((offset, radius), motion) = (offset_and_radius(a, b), to_f64(motion));
    let (speed, slack) = (motion.length(), TOUCH * (l1_norm(offset) + radius));
    if !(speed + slack).is_finite() || tolerance.is_nan() {
        return None;
    }
    let (mut start, mut width) = (0.0, 1.0);
    for _ in 0..LEVELS {
        if speed * width <= f64::from(tolerance) {
            break;
        }
        width *= 0.5;
        // Distance is convex in time, so only one half can hold the first touch.
        let middle = offset + motion * (start + width);
        if middle.length() > radius + slack && middle.dot(motion) < 0.0 {
            start += width;
        }
    }
    ((offset + motion * start).length() - radius <= speed * width + slack).then_some(start as f32)
}

/// A sphere under constant acceleration.
pub(crate) struct AcceleratedSphere {
    pub sphere: Sphere<Xyz>,
    pub velocity: Xyz,
    pub acceleration: Xyz,
}

pub(crate) fn accelerated_sweep(
    a: &AcceleratedSphere,
    b: &AcceleratedSphere,
    max_t: f32,
) -> Option<SweepHit<Xyz>> {
    let (offset, radius) = offset_and_radius(&a.sphere, &b.sphere);
    let velocity = to_f64(a.velocity) - to_f64(b.velocity);
    let acceleration = to_f64(a.acceleration) - to_f64(b.acceleration);
    if !(l1_norm(offset) + l1_norm(velocity) + l1_norm(acceleration) + radius).is_finite() {
        return None;
    }
    let options = SweepOptions::new().max_t(max_t);
    let request = SweepRequest::new(a.velocity, b.velocity, options);
    // Without relative acceleration, or any time for it to act, the sweep is a linear one.
    let (t, normal, depth) =
        if acceleration == DVec3::ZERO || offset.length_squared() <= radius * radius {
            let (shape_a, shape_b) = (ShapeRef::Sphere(a.sphere), ShapeRef::Sphere(b.sphere));
            let hit = dispatch::sweep(&shape_a, &shape_b, &request)?;
            (
                hit.t,
                to_f64(hit.normal),
                hit.started_overlapping.then_some(f64::from(hit.depth)),
            )
        } else {
            let arc = Parabola {
                offset,
                velocity,
                acceleration,
            };
            let entry = arc.first_within(radius)?;
            (
                output::time(entry, max_t)?,
                normalize_or_y(arc.position(entry)),
                None,
            )
        };
    let fall = to_f64(b.acceleration) * (0.5 * f64::from(t) * f64::from(t));
    output::sweep_hit(
        &request,
        t,
        to_f64(b.sphere.center) + fall + normal * f64::from(b.sphere.radius.abs()),
        normal,
        depth,
    )
}

struct Parabola {
    offset: DVec3,
    velocity: DVec3,
    acceleration: DVec3,
}

impl Parabola {
    fn position(&self, t: f64) -> DVec3 {
        self.offset + (self.velocity + self.acceleration * (0.5 * t)) * t
    }

    /// The first and second derivatives of half the squared distance from the origin. Working
    /// from positions avoids the cancellation in the quartic's own coefficients.
    fn derivatives(&self, t: f64) -> (f64, f64) {
        let (position, velocity) = (self.position(t), self.velocity + self.acceleration * t);
        (
            position.dot(velocity),
            velocity.length_squared() + position.dot(self.acceleration),
        )
    }

    /// The first root of the quartic, for a start outside `radius`. The distance has at most two
    /// dips, one on each stretch where its derivative rises.
    fn first_within(&self, radius: f64) -> Option<f64> {
        let (speed, pull, distance) = (
            self.velocity.length(),
            self.acceleration.length(),
            self.offset.length(),
        );
        // By this time the acceleration has carried the sphere away for good.
        let end = 2.0 * (speed + sqrt(speed * speed + 2.0 * pull * (distance + radius))) / pull;
        let (linear, constant) = (
            3.0 * self.velocity.dot(self.acceleration),
            self.derivatives(0.0).1,
        );
        let [first, second] = quadratic_roots(1.5 * pull * pull, linear, constant)
            .map_or([end; 2], |bends| bends.map(|t| min(max(t, 0.0), end)));

        let touching = radius + TOUCH * (distance + radius);
        let dip = [Span::new(0.0, first), Span::new(second, end)]
            .into_iter()
            .map(|stretch| rising_root(stretch, |t| self.derivatives(t)))
            .find(|&t| self.position(t).length() <= touching)?;
        // No earlier dip reaches, so the surface is crossed once on the way to this one.
        Some(rising_root(Span::new(0.0, dip), |t| {
            let distance = self.position(t).length();
            (radius - distance, -self.derivatives(t).0 / distance)
        }))
    }
}
