//! How to push overlapping shapes apart.
//!
//! With NaN or infinity in a shape, the result is `None`.

use crate::kernel;
use crate::primitives::{Convex, Shape};
use crate::results::Contact;

/// The shortest push that frees `a` from `b`, or `None` if they are apart.
///
/// The depth is the exact least one, however deep the overlap. Where several pushes are equally
/// short it gives one of them: +Y for concentric spheres, and the front for a shape centred on a
/// [`Plane`](crate::Plane).
///
/// ```
/// # use sweepcast::{Aabb, Sphere, contact};
/// let floor = Aabb::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
/// let push = contact(&Sphere::new([0.0, 0.75, 0.0], 1.0), &floor).unwrap();
/// assert_eq!((push.normal, push.depth), ([0.0, 1.0, 0.0], 0.25));
/// ```
#[doc(alias = "MTV", alias = "penetration", alias = "depenetrate")]
#[inline(always)]
#[must_use]
pub fn contact<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    b: &B,
) -> Option<Contact<A::Vector>> {
    contact_within(a, b, 0.0)
}

/// Like [`contact`], but also for shapes up to `margin` apart, whose depth is then negative.
///
/// `margin` may be infinite. A negative one keeps only overlaps at least that deep.
#[doc(alias = "prediction", alias = "speculative_contact")]
#[inline(always)]
#[must_use]
pub fn contact_within<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    b: &B,
    margin: f32,
) -> Option<Contact<A::Vector>> {
    kernel::contact(&a.shape_ref(), &b.shape_ref(), margin).map(Contact::convert)
}
