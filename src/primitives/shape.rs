//! The traits that generic queries are written against, and each shape's part in them.

use super::any_convex::with_inner;
use super::outline;
use super::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, HalfSpace, MassProperties, Obb,
    Plane, Segment, ShapeError, ShapeRef, Sphere, Triangle, Vector,
};

/// Keeps [`Shape`] closed, and hands kernels a shape without its vector type.
pub trait Sealed {
    #[doc(hidden)]
    fn shape_ref(&self) -> ShapeRef<'_>;
}

/// Anything that a query can be asked about: a [`Convex`] shape, a [`Plane`] or a
/// [`HalfSpace`].
///
/// The trait is sealed. Each shape also has these methods itself, so only generic code needs it.
pub trait Shape: Sealed {
    /// The vector type that the shape is made of.
    type Vector: Vector;

    /// Checks every field.
    ///
    /// # Errors
    /// Names the first field that is not finite, negative, out of order or beyond 1e12.
    fn validate(&self) -> Result<(), ShapeError>;

    /// The shape moved by `offset`.
    #[must_use]
    fn translated(&self, offset: Self::Vector) -> Self;
}

/// A bounded [`Shape`], which can be the first argument of a query.
pub trait Convex: Shape {
    /// The shape once turned: itself, except that an [`Aabb`] becomes an [`Obb`].
    type Transformed: Convex<Vector = Self::Vector>;

    /// The shape turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// A quaternion that cannot be normalised gives a shape that hits nothing.
    #[must_use]
    fn transformed(
        &self,
        rotation: impl Into<[f32; 4]>,
        translation: Self::Vector,
    ) -> Self::Transformed;

    /// The shape scaled about the origin. A negative factor mirrors it.
    #[must_use]
    fn scaled(&self, factor: f32) -> Self;

    /// The tightest axis-aligned box around the shape, rounded outwards. For a shape that
    /// is not finite, it hits nothing.
    #[must_use]
    fn aabb(&self) -> Aabb<Self::Vector>;

    /// The smallest sphere around the shape, rounded outwards. For a shape that is not
    /// finite, it hits nothing.
    #[must_use]
    fn bounding_sphere(&self) -> Sphere<Self::Vector>;

    /// A point of the shape that is farthest along `direction`, which need not be unit. A zero
    /// direction counts as +Y.
    #[doc(alias = "support_map")]
    #[inline]
    #[must_use]
    fn support_point(&self, direction: Self::Vector) -> Self::Vector {
        self.shape_ref().support_point(direction.into()).into()
    }

    /// The mass, its centre and the inertia at an even `density`, to a relative 1e-4. A flat
    /// shape weighs 0.
    #[must_use]
    fn mass_properties(&self, density: f32) -> MassProperties<Self::Vector> {
        MassProperties::of(&self.shape_ref(), density)
    }

    /// Calls `visit` with the ends of each line of a debug drawing: edges once each, and circles
    /// in 32 pieces. A shape that is not finite has none.
    #[doc(alias = "wireframe")]
    fn for_each_outline_segment(&self, mut visit: impl FnMut(Self::Vector, Self::Vector)) {
        outline::for_each_segment(&self.shape_ref(), &mut |from, to| {
            visit(from.into(), to.into())
        });
    }
}

/// Implements [`Shape`] through the inherent methods of the same names.
macro_rules! impl_shape {
    ($shape:ident, |$this:ident| $shape_ref:expr) => {
        impl<V: Vector> Sealed for $shape<V> {
            #[inline(always)]
            fn shape_ref(&self) -> ShapeRef<'_> {
                let $this = self;
                $shape_ref
            }
        }

        impl<V: Vector> Shape for $shape<V> {
            type Vector = V;

            #[inline]
            fn validate(&self) -> Result<(), ShapeError> {
                Self::validate(self)
            }

            #[inline]
            fn translated(&self, offset: V) -> Self {
                Self::translated(self, offset)
            }
        }
    };
}

/// Implements [`Shape`] and [`Convex`], and adds the methods that all share to the shape itself.
macro_rules! impl_convex {
    ($shape:ident => $transformed:ident, |$this:ident| $shape_ref:expr) => {
        impl_shape!($shape, |$this| $shape_ref);

        impl<V: Vector> $shape<V> {
            /// The tightest axis-aligned box around the shape, rounded outwards. For a shape that
            /// is not finite, it hits nothing.
            #[inline]
            #[must_use]
            pub fn aabb(&self) -> Aabb<V> {
                self.shape_ref().checked_bounds().convert()
            }

            /// The smallest sphere around the shape, rounded outwards. For a shape that is not
            /// finite, it hits nothing.
            #[inline]
            #[must_use]
            pub fn bounding_sphere(&self) -> Sphere<V> {
                self.shape_ref().bounding_sphere().convert()
            }

            /// A point of the shape that is farthest along `direction`, which need not be unit. A zero
            /// direction counts as +Y.
            #[doc(alias = "support_map")]
            #[inline]
            #[must_use]
            pub fn support_point(&self, direction: V) -> V {
                Convex::support_point(self, direction)
            }

            /// The mass, its centre and the inertia at an even `density`, to a relative 1e-4. A flat
            /// shape weighs 0.
            #[must_use]
            pub fn mass_properties(&self, density: f32) -> MassProperties<V> {
                Convex::mass_properties(self, density)
            }

            /// Calls `visit` with the ends of each line of a debug drawing: edges once each, and circles
            /// in 32 pieces. A shape that is not finite has none.
            #[doc(alias = "wireframe")]
            pub fn for_each_outline_segment(&self, visit: impl FnMut(V, V)) {
                Convex::for_each_outline_segment(self, visit);
            }
        }

        impl<V: Vector> Convex for $shape<V> {
            type Transformed = $transformed<V>;

            #[inline]
            fn transformed(
                &self,
                rotation: impl Into<[f32; 4]>,
                translation: V,
            ) -> $transformed<V> {
                Self::transformed(self, rotation, translation)
            }

            #[inline]
            fn scaled(&self, factor: f32) -> Self {
                Self::scaled(self, factor)
            }

            #[inline]
            fn aabb(&self) -> Aabb<V> {
                Self::aabb(self)
            }

            #[inline]
            fn bounding_sphere(&self) -> Sphere<V> {
                Self::bounding_sphere(self)
            }
        }
    };
}

impl_convex!(Sphere => Sphere, |sphere| ShapeRef::Sphere(sphere.convert()));
impl_convex!(Aabb => Obb, |aabb| ShapeRef::Aabb(aabb.convert()));
impl_convex!(Segment => Segment, |segment| ShapeRef::segment(segment.convert()));
impl_convex!(Capsule => Capsule, |capsule| ShapeRef::Capsule(capsule.convert()));
impl_convex!(Triangle => Triangle, |triangle| ShapeRef::Triangle(triangle.convert()));
impl_convex!(Obb => Obb, |obb| ShapeRef::Obb(obb.data()));
impl_convex!(Cylinder => Cylinder, |cylinder| ShapeRef::Cylinder(cylinder.solid()));
impl_convex!(Cone => Cone, |cone| ShapeRef::Cone(cone.solid()));
impl_convex!(ConvexPolyhedron => ConvexPolyhedron, |hull| ShapeRef::Polyhedron(hull.data()));
impl_convex!(AnyConvex => AnyConvex, |any| with_inner!(any, shape => shape.shape_ref()));
impl_shape!(Plane, |plane| ShapeRef::Plane(plane.convert()));
impl_shape!(HalfSpace, |solid| ShapeRef::HalfSpace(
    solid.plane.convert()
));
