use super::{
    Aabb, Capsule, Cone, ConvexPolyhedron, Cylinder, Obb, Segment, ShapeError, Sphere, Triangle,
    Vector,
};

/// Any convex shape, chosen at run time: for lists of hitboxes.
///
/// A query on it gives the same bits as on the shape inside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyConvex<V> {
    /// A sphere.
    Sphere(Sphere<V>),
    /// An axis-aligned box.
    Aabb(Aabb<V>),
    /// A segment.
    Segment(Segment<V>),
    /// A capsule.
    Capsule(Capsule<V>),
    /// A triangle.
    Triangle(Triangle<V>),
    /// An oriented box.
    Obb(Obb<V>),
    /// A cylinder.
    Cylinder(Cylinder<V>),
    /// A cone.
    Cone(Cone<V>),
    /// A convex polyhedron.
    Polyhedron(ConvexPolyhedron<V>),
}

/// Evaluates one expression on whichever shape is inside.
macro_rules! with_inner {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            AnyConvex::Sphere($shape) => $body,
            AnyConvex::Aabb($shape) => $body,
            AnyConvex::Segment($shape) => $body,
            AnyConvex::Capsule($shape) => $body,
            AnyConvex::Triangle($shape) => $body,
            AnyConvex::Obb($shape) => $body,
            AnyConvex::Cylinder($shape) => $body,
            AnyConvex::Cone($shape) => $body,
            AnyConvex::Polyhedron($shape) => $body,
        }
    };
}
pub(super) use with_inner;

impl<V: Vector> AnyConvex<V> {
    /// Checks every field of the shape inside.
    ///
    /// # Errors
    /// As that shape's `validate`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        with_inner!(self, shape => shape.validate())
    }

    /// The shape moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        with_inner!(self, shape => shape.translated(offset).into())
    }

    /// The shape scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        with_inner!(self, shape => shape.scaled(factor).into())
    }

    /// The shape turned about the origin by a quaternion (x, y, z, w), and then moved. An
    /// [`Aabb`] becomes an [`Obb`].
    ///
    /// With a zero quaternion, the result hits nothing.
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        with_inner!(self, shape => shape.transformed(rotation, translation).into())
    }
}

macro_rules! impl_from {
    ($($shape:ident),*) => {$(
        impl<V> From<$shape<V>> for AnyConvex<V> {
            #[inline]
            fn from(shape: $shape<V>) -> Self {
                Self::$shape(shape)
            }
        }
    )*};
}

impl_from!(
    Sphere, Aabb, Segment, Capsule, Triangle, Obb, Cylinder, Cone
);

impl<V> From<ConvexPolyhedron<V>> for AnyConvex<V> {
    #[inline]
    fn from(shape: ConvexPolyhedron<V>) -> Self {
        Self::Polyhedron(shape)
    }
}
