//! Sweeps along straight lines.

use crate::kernel::{self, SweepRequest};
use crate::math::Vector;
use crate::options::SweepOptions;
use crate::primitives::{Aabb, Capsule, Convex, Plane, Shape, Sphere, Triangle};
use crate::results::{Interval, SweepHit};

/// First contact between two moving shapes, or `None` if they stay apart.
///
/// Each shape moves by its motion while `t` goes from 0 to 1. Shapes that start in contact hit at
/// `t = 0`, even without motion; [`sweep_with`] can let them part.
///
/// ```
/// # use sweepcast::{Aabb, Capsule, sweep};
/// let player = Capsule::new([0.0, 0.5, 0.0], [0.0, 1.5, 0.0], 0.5);
/// let wall = Aabb::new([2.5, 0.0, -5.0], [3.0, 4.0, 5.0]);
/// let hit = sweep(&player, [4.0, 0.0, 0.0], &wall, [0.0; 3]).unwrap();
/// assert_eq!((hit.t, hit.normal), (0.5, [-1.0, 0.0, 0.0]));
/// ```
#[doc(
    alias = "shape_cast",
    alias = "cast_shapes",
    alias = "time_of_impact",
    alias = "trace",
    alias = "CCD"
)]
#[inline(always)]
#[must_use]
pub fn sweep<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    motion_a: A::Vector,
    b: &B,
    motion_b: A::Vector,
) -> Option<SweepHit<A::Vector>> {
    sweep_with(a, motion_a, b, motion_b, SweepOptions::new())
}

/// Like [`sweep`], with a time limit, a skin, or leave to slide: see [`SweepOptions`].
///
/// ```
/// # use sweepcast::{Sphere, SweepOptions, sweep_with};
/// let (a, b) = (Sphere::new([0.0; 3], 1.0), Sphere::new([2.0, 0.0, 0.0], 1.0));
/// let options = SweepOptions::new().ignore_separating(true);
/// assert!(sweep_with(&a, [-1.0, 0.0, 0.0], &b, [0.0; 3], options).is_none());
/// assert!(sweep_with(&a, [1.0, 0.0, 0.0], &b, [0.0; 3], options).is_some());
/// ```
#[inline(always)]
#[must_use]
pub fn sweep_with<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    motion_a: A::Vector,
    b: &B,
    motion_b: A::Vector,
    options: SweepOptions,
) -> Option<SweepHit<A::Vector>> {
    let request = SweepRequest::new(motion_a.into(), motion_b.into(), options);
    kernel::sweep(&a.shape_ref(), &b.shape_ref(), &request).map(SweepHit::convert)
}

/// When two moving shapes first and last touch, or `None` if they do not by `t = 1`.
///
/// `exit` is not clamped to 1, and is infinite if they never part.
#[inline(always)]
#[must_use]
pub fn sweep_interval<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    motion_a: A::Vector,
    b: &B,
    motion_b: A::Vector,
) -> Option<Interval> {
    let request = SweepRequest::new(motion_a.into(), motion_b.into(), SweepOptions::new());
    kernel::sweep_interval(&a.shape_ref(), &b.shape_ref(), &request)
}

/// Gives [`sweep`] a name for each classic pair.
macro_rules! named_sweeps {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident);)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<V: Vector>(a: &$a<V>, motion_a: V, b: &$b<V>, motion_b: V) -> Option<SweepHit<V>> {
            sweep(a, motion_a, b, motion_b)
        }
    )*};
}

named_sweeps! {
    /// First contact between two moving spheres, or `None` if they stay apart.
    ///
    /// Each sphere moves by its motion while `t` goes from 0 to 1. Spheres that start in contact
    /// hit at `t = 0`, even without motion.
    ///
    /// ```
    /// # use sweepcast::{Sphere, sphere_sphere_sweep};
    /// let (a, b) = (Sphere::new([0.0; 3], 1.0), Sphere::new([6.0, 0.0, 0.0], 1.0));
    /// let hit = sphere_sphere_sweep(&a, [4.0, 0.0, 0.0], &b, [-4.0, 0.0, 0.0]).unwrap();
    /// assert_eq!((hit.t, hit.point), (0.5, [3.0, 0.0, 0.0]));
    /// ```
    #[doc(alias = "sphere_cast")]
    sphere_sphere_sweep(Sphere, Sphere);
    /// First contact of a moving sphere with a plane, from either side; `t = 0` if it starts on it.
    sphere_plane_sweep(Sphere, Plane);
    /// First contact of a moving sphere with a box's face, edge or corner; `t = 0` if it starts in
    /// contact.
    sphere_aabb_sweep(Sphere, Aabb);
    /// First contact of a moving sphere with a triangle, from either side; `t = 0` if it starts in
    /// contact.
    sphere_triangle_sweep(Sphere, Triangle);
    /// First contact between two moving boxes; `t = 0` if they start in contact.
    aabb_aabb_sweep(Aabb, Aabb);
    /// First contact of a moving capsule with a triangle, from either side; `t = 0` if it starts
    /// in contact.
    #[doc(alias = "capsule_cast")]
    capsule_triangle_sweep(Capsule, Triangle);
}
