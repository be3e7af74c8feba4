//! How to push overlapping shapes apart, and where they touch.
//!
//! With NaN or infinity in a shape, the result is `None`.

use crate::kernel;
use crate::primitives::{Convex, Shape};
use crate::results::{Contact, Manifold};

/// The shortest push that frees `a` from `b`, or `None` if they are apart.
///
/// The depth is the least one, however deep the overlap. With a cylinder or a cone it may be too
/// long by a thousandth of the smaller shape's size. Where several pushes are equally short it gives
/// one of them: +Y for concentric spheres, and the front for a shape centred on a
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

/// The patch over which `a` and `b` touch or are up to `margin` apart, as one to four points.
///
/// It is `Some` exactly when [`contact_within`] is, and has that normal and that first depth. Only
/// where a polyhedron overlaps with a face that is not quite flat may a face's normal be preferred,
/// and then the first depth is within a hundredth of the smaller shape's size.
///
/// The points are those corners of the facing features' overlap that are within `margin`: all of up
/// to four, a line's two ends, or four that are spread over a larger or a round patch.
///
/// ```
/// # use sweepcast::{Aabb, manifold};
/// let table = Aabb::new([0.0, 0.0, 0.0], [2.0, 1.0, 2.0]);
/// let book = Aabb::new([1.5, 1.0, 0.5], [2.5, 1.25, 1.0]); // half over the edge
/// let patch = manifold(&book, &table, 0.01).unwrap();
/// assert_eq!((patch.normal, patch.points().len()), ([0.0, 1.0, 0.0], 4));
/// assert!(patch.points().iter().any(|point| point.point_b == [2.0, 1.0, 0.5]));
/// ```
#[doc(alias = "contact_manifold", alias = "contact_points")]
#[inline(always)]
#[must_use]
pub fn manifold<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    b: &B,
    margin: f32,
) -> Option<Manifold<A::Vector>> {
    kernel::manifold(&a.shape_ref(), &b.shape_ref(), margin).map(Manifold::convert)
}
