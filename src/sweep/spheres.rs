//! The classic questions about two moving spheres.

use super::{sweep, sweep_interval};
use crate::kernel::classic::spheres::{self, AcceleratedSphere};
use crate::math::Vector;
use crate::primitives::Sphere;
use crate::results::{Approach, Interval, SweepHit};

/// When two moving spheres first and last touch, as [`sweep_interval`].
#[inline(always)]
#[must_use]
pub fn sphere_sphere_sweep_interval<V: Vector>(
    a: &Sphere<V>,
    motion_a: V,
    b: &Sphere<V>,
    motion_b: V,
) -> Option<Interval> {
    sweep_interval(a, motion_a, b, motion_b)
}

/// First contact of a moving sphere with a still one; `t = 0` if they start in contact.
#[inline(always)]
#[must_use]
pub fn sphere_static_sphere_sweep<V: Vector>(
    a: &Sphere<V>,
    motion_a: V,
    b: &Sphere<V>,
) -> Option<SweepHit<V>> {
    sweep(a, motion_a, b, V::from([0.0; 3]))
}

/// When two spheres at constant velocities are closest, from now on, and how close.
///
/// Spheres that are parting, or have the same velocity, are closest at `t = 0`. With input that is
/// not finite, the answer means nothing.
#[doc(alias = "closest_point_of_approach", alias = "CPA")]
#[inline(always)]
#[must_use]
pub fn sphere_sphere_approach<V: Vector>(
    a: &Sphere<V>,
    velocity_a: V,
    b: &Sphere<V>,
    velocity_b: V,
) -> Approach {
    spheres::approach(
        &a.convert(),
        velocity_a.into(),
        &b.convert(),
        velocity_b.into(),
    )
}

/// Whether two spheres touch now or at any later time.
///
/// The rates are constant velocities, or constant accelerations from rest: both trace the same
/// line. For acceleration with a starting velocity, use [`sphere_sphere_accelerated_sweep`].
#[inline(always)]
#[must_use]
pub fn sphere_sphere_ever_touch<V: Vector>(
    a: &Sphere<V>,
    rate_a: V,
    b: &Sphere<V>,
    rate_b: V,
) -> bool {
    spheres::ever_touch(&a.convert(), rate_a.into(), &b.convert(), rate_b.into())
}

/// First contact between two spheres under constant acceleration, by `max_t`, which may be
/// infinite.
///
/// At time `t` a centre has moved by `velocity · t + acceleration · t² / 2`. Spheres that start
/// in contact hit at `t = 0`.
///
/// ```
/// # use sweepcast::{Sphere, sphere_sphere_accelerated_sweep};
/// let (apple, head) = (Sphere::new([0.0, 6.0, 0.0], 0.5), Sphere::new([0.0; 3], 0.5));
/// let (rest, gravity) = ([0.0; 3], [0.0, -10.0, 0.0]);
/// let hit = sphere_sphere_accelerated_sweep(&apple, rest, gravity, &head, rest, rest, 5.0);
/// assert_eq!(hit.unwrap().t, 1.0);
/// ```
#[doc(alias = "ballistic")]
#[inline(always)]
#[must_use]
pub fn sphere_sphere_accelerated_sweep<V: Vector>(
    a: &Sphere<V>,
    velocity_a: V,
    acceleration_a: V,
    b: &Sphere<V>,
    velocity_b: V,
    acceleration_b: V,
    max_t: f32,
) -> Option<SweepHit<V>> {
    let a = AcceleratedSphere {
        sphere: a.convert(),
        velocity: velocity_a.into(),
        acceleration: acceleration_a.into(),
    };
    let b = AcceleratedSphere {
        sphere: b.convert(),
        velocity: velocity_b.into(),
        acceleration: acceleration_b.into(),
    };
    spheres::accelerated_sweep(&a, &b, max_t).map(SweepHit::convert)
}

/// When a moving sphere reaches a still one, by halving the time at most 24 times.
///
/// `tolerance` is a distance. The answer is never late, but may be early by that much, or report
/// a miss that is closer than that. [`sphere_static_sphere_sweep`] is exact, and faster.
#[inline(always)]
#[must_use]
pub fn sphere_sphere_halving_sweep<V: Vector>(
    a: &Sphere<V>,
    motion_a: V,
    b: &Sphere<V>,
    tolerance: f32,
) -> Option<f32> {
    spheres::halving_sweep(&a.convert(), motion_a.into(), &b.convert(), tolerance)
}
