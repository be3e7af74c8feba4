//! Sweeps made of static tests.

use crate::closest::distance;
use crate::kernel::advance::path;
use crate::math::{convert, to_vec3a};
use crate::primitives::{Convex, Shape};
use crate::results::PathSweep;
use crate::test::overlap;

/// Follows a shape on any path, turning too, to a time when it is within `tolerance` of `b` and
/// has not touched it before. A near miss may count as a hit or as clear.
///
/// `shape_at` gives the shape for a `t` in [0, 1], and is called at most `max_steps` times.
/// `max_speed` must bound the speed of every point of the shape, in distance per unit of `t`.
/// Then the answer is never late, and nothing is tunnelled through. For a steady turn,
/// [`rigid_sweep`](crate::rigid_sweep) is faster.
///
/// A path that skims `b` needs about `max_speed / gap` steps. When they run out, or on NaN or a
/// negative speed, the answer is [`PathSweep::Undecided`].
///
/// ```
/// # use sweepcast::{Capsule, PathSweep, Sphere, path_sweep};
/// // A sword of length 1 swings through 3 radians, so its tip moves at speed 3.
/// let sword = |t: f32| Capsule::new([0.0; 3], [(3.0 * t).cos(), (3.0 * t).sin(), 0.0], 0.02);
/// let melon = Sphere::new([0.0, 0.8, 0.0], 0.1);
/// assert!(matches!(path_sweep(sword, 3.0, &melon, 0.001, 64), PathSweep::Hit(_)));
/// ```
#[doc(alias = "nonlinear_shape_cast", alias = "conservative_advancement")]
#[inline(always)]
#[must_use]
pub fn path_sweep<A: Convex, B: Shape<Vector = A::Vector>>(
    mut shape_at: impl FnMut(f32) -> A,
    max_speed: f32,
    b: &B,
    tolerance: f32,
    max_steps: u32,
) -> PathSweep {
    path::sweep(
        &mut |t| distance(&shape_at(t), b),
        max_speed,
        tolerance,
        max_steps,
    )
}

/// The first of `samples + 1` even times from 0 to 1 at which two moving shapes overlap.
///
/// It can tunnel, and is late by up to one step; [`sweep`](fn@crate::sweep) does neither. With no
/// samples it tests only `t = 0`.
#[inline(always)]
#[must_use]
pub fn sampled_sweep<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    motion_a: A::Vector,
    b: &B,
    motion_b: A::Vector,
    samples: u32,
) -> Option<f32> {
    let by = |motion: A::Vector, t: f32| convert(to_vec3a(motion) * t);
    path::first_sample(
        &mut |t| {
            overlap(
                &a.translated(by(motion_a, t)),
                &b.translated(by(motion_b, t)),
            )
        },
        samples,
    )
}
