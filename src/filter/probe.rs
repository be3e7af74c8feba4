//! What a filter needs to know of a query.

use crate::math::Xyz;
use crate::primitives::{Ray, ShapeRef, Sphere};

/// Where a query looks. It is `pub` only because a sealed trait names it.
pub enum Probe<'a> {
    /// With how far it may miss a member that is then hit all the same. Limits are times.
    Ray(&'a Ray<Xyz>, f32),
    /// Limits are times.
    Shape(MovingShape<'a>),
    /// Limits are squared distances.
    Point(Xyz),
}

/// A convex shape, grown by a radius that is not negative.
pub struct MovingShape<'a> {
    pub shape: &'a ShapeRef<'a>,
    pub motion: Xyz,
    pub growth: f32,
}

impl<'a> Probe<'a> {
    /// No filter can judge it, so every member is a candidate.
    pub(crate) const EVERYWHERE: Self = Self::Shape(MovingShape {
        shape: &ShapeRef::Sphere(Sphere {
            center: [0.0; 3],
            radius: 0.0,
        }),
        motion: [0.0; 3],
        growth: f32::INFINITY,
    });

    /// A convex shape at rest.
    #[inline]
    pub(crate) fn still(shape: &'a ShapeRef<'a>, growth: f32) -> Self {
        Self::Shape(MovingShape {
            shape,
            motion: [0.0; 3],
            growth,
        })
    }
}
