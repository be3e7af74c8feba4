//! Sweeps of shapes that turn.

use crate::kernel::advance::{self, RigidRequest};
use crate::motion::RigidMotion;
use crate::primitives::{Convex, Shape};
use crate::results::RigidHit;

/// First contact between two shapes that move and turn, or `None` if they stay apart.
///
/// It never tunnels: before `t` the shapes do not overlap, to within the pair's accuracy. At `t` they
/// are at most `tolerance` apart, so a near miss may count, and shapes that start that close hit at 0.
/// A tolerance below the pair's accuracy is raised to it. That accuracy counts the whole path and the
/// pivots in S, and gains ε times the travel of the fastest point, since `t` is an `f32`.
///
/// The work is bounded. If it runs out, as under a huge spin, the hit is at the last safe time and
/// is not [`converged`](RigidHit::converged).
///
/// ```
/// use glam::Vec3;
/// use sweepcast::{Capsule, RigidMotion, Sphere, rigid_sweep};
///
/// let sword = Capsule::new(Vec3::ZERO, Vec3::X, 0.02);
/// let swing = RigidMotion::new(Vec3::ZERO, Vec3::Z * 3.0, Vec3::ZERO);
/// let melon = Sphere::new(Vec3::Y * 0.8, 0.1);
/// let hit = rigid_sweep(&sword, swing, &melon, RigidMotion::still(), 0.001).unwrap();
/// assert!((hit.t * 3.0 - (0.12f32 / 0.8).acos()).abs() < 0.002);
/// ```
#[doc(
    alias = "cast_shapes_nonlinear",
    alias = "time_of_impact",
    alias = "ccd"
)]
#[inline]
#[must_use]
pub fn rigid_sweep<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    motion_a: RigidMotion<A::Vector>,
    b: &B,
    motion_b: RigidMotion<A::Vector>,
    tolerance: f32,
) -> Option<RigidHit<A::Vector>> {
    let request = RigidRequest {
        motion_a: motion_a.trajectory(),
        motion_b: motion_b.trajectory(),
        tolerance,
        limit: 1.0,
    };
    advance::rigid_sweep(&a.shape_ref(), &b.shape_ref(), &request).map(RigidHit::convert)
}
