//! What a collider is made of.

use alloc::sync::Arc;

use crate::compound::Compound;
use crate::filter::Probe;
use crate::grid::{self, Grid};
use crate::height_field::HeightField;
use crate::math::{Vector, Xyz};
use crate::mesh::Mesh;
use crate::primitives::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Obb, Plane, Sealed,
    Segment, ShapeError, ShapeRef, Sphere, Triangle,
};
use crate::set::{Members, PosedVisit, ScaledPose, ShapeSet};
use crate::voxels::Voxels;

/// What a [`Collider`](super::Collider) is made of, in its own space.
///
/// It converts from any shape, and from a mesh, a compound, a height field or voxels, by value or
/// in an `Arc` that many colliders share.
#[doc(alias = "SharedShape")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Geometry<V> {
    /// A convex shape.
    Convex(AnyConvex<V>),
    /// A plane.
    Plane(Plane<V>),
    /// A half-space.
    HalfSpace(HalfSpace<V>),
    /// A mesh, whose parts are its triangles.
    Mesh(Arc<Mesh<V>>),
    /// A compound.
    Compound(Arc<Compound<V>>),
    /// A height field, whose parts are its triangles.
    HeightField(Arc<HeightField<V>>),
    /// Voxels, each of which is a part.
    Voxels(Arc<Voxels<V>>),
}

/// What the broad phase needs of a geometry.
pub(super) enum BoundingShape<'a> {
    Empty,
    Shape(ShapeRef<'a>),
    /// The box around the parts of a set.
    Parts(Aabb<Xyz>),
}

impl<V: Vector> Geometry<V> {
    #[inline]
    pub(super) fn bounding_shape(&self) -> BoundingShape<'_> {
        let parts = |aabb: Option<Aabb<V>>| {
            aabb.map_or(BoundingShape::Empty, |aabb| {
                BoundingShape::Parts(aabb.convert())
            })
        };
        match self {
            Self::Convex(shape) => BoundingShape::Shape(shape.shape_ref()),
            Self::Plane(shape) => BoundingShape::Shape(shape.shape_ref()),
            Self::HalfSpace(shape) => BoundingShape::Shape(shape.shape_ref()),
            Self::Mesh(mesh) => parts(mesh.aabb()),
            Self::Compound(compound) => parts(compound.aabb()),
            Self::HeightField(field) => parts(field.aabb()),
            Self::Voxels(voxels) => parts(voxels.aabb()),
        }
    }

    /// A single shape has none.
    pub(super) fn parts_len(&self) -> usize {
        match self {
            Self::Mesh(mesh) => mesh.len(),
            Self::Compound(compound) => compound.len(),
            Self::HeightField(field) => field.len(),
            Self::Voxels(voxels) => voxels.len(),
            Self::Convex(_) | Self::Plane(_) | Self::HalfSpace(_) => 0,
        }
    }

    pub(super) fn grid(&self) -> Option<&dyn Grid> {
        match self {
            Self::HeightField(field) => Some(field.grid()),
            Self::Voxels(voxels) => Some(voxels.grid()),
            Self::Convex(_)
            | Self::Plane(_)
            | Self::HalfSpace(_)
            | Self::Mesh(_)
            | Self::Compound(_) => None,
        }
    }

    /// The geometry as convex shapes, if it is a solid made of them.
    pub(super) fn convex_parts(&self) -> Option<&[AnyConvex<V>]> {
        match self {
            Self::Convex(shape) => Some(core::slice::from_ref(shape)),
            Self::Compound(compound) => Some(compound.parts()),
            Self::Plane(_)
            | Self::HalfSpace(_)
            | Self::Mesh(_)
            | Self::HeightField(_)
            | Self::Voxels(_) => None,
        }
    }

    pub(super) fn validate(&self) -> Result<(), ShapeError> {
        match self {
            Self::Convex(shape) => shape.validate(),
            Self::Plane(shape) => shape.validate(),
            Self::HalfSpace(shape) => shape.validate(),
            // They were checked when they were built.
            Self::Mesh(_) | Self::Compound(_) | Self::HeightField(_) | Self::Voxels(_) => Ok(()),
        }
    }

    /// Whether it stays the same kind of geometry when its axes are scaled apart.
    pub(super) fn takes_any_scale(&self) -> bool {
        use AnyConvex::{
            Aabb, Capsule, Cone, Cylinder, Obb, Polyhedron, Segment, Sphere, Triangle,
        };
        match self {
            Self::Convex(Aabb(_) | Segment(_) | Triangle(_) | Polyhedron(_))
            | Self::Mesh(_)
            | Self::HeightField(_)
            | Self::Voxels(_) => true,
            Self::Convex(Sphere(_) | Capsule(_) | Obb(_) | Cylinder(_) | Cone(_))
            | Self::Plane(_)
            | Self::HalfSpace(_)
            | Self::Compound(_) => false,
        }
    }
}

/// The members are the parts of a set. A single shape has none.
impl<V: Vector> Members for Geometry<V> {
    #[inline]
    fn is_surface(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::HeightField(_) | Self::Voxels(_))
    }

    fn neighbor(&self, index: usize, axis: usize, is_along: bool) -> Option<usize> {
        let Self::Voxels(voxels) = self else {
            return None;
        };
        voxels.neighbor(index, axis, is_along)
    }

    #[inline]
    fn has_blocks(&self) -> bool {
        self.grid().is_some()
    }

    #[inline]
    fn is_too_wide(&self, local_probe: &Probe<'_>) -> bool {
        self.grid()
            .is_some_and(|grid| grid::is_too_wide(grid, local_probe))
    }

    fn search_posed(
        &self,
        pose: &ScaledPose,
        probe: &Probe<'_>,
        limit: f64,
        visit: PosedVisit<'_>,
    ) {
        if let Some(grid) = self.grid() {
            grid::search_posed(grid, pose, probe, limit, visit);
        }
    }

    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        match self {
            Self::Mesh(mesh) => mesh.for_each_candidate(probe, limit, visit),
            Self::Compound(compound) => compound.for_each_candidate(probe, limit, visit),
            Self::HeightField(field) => field.for_each_candidate(probe, limit, visit),
            Self::Voxels(voxels) => voxels.for_each_candidate(probe, limit, visit),
            Self::Convex(_) | Self::Plane(_) | Self::HalfSpace(_) => {}
        }
    }
}

macro_rules! impl_from {
    ($($variant:ident: $($source:ty),+;)*) => {$($(
        impl<V> From<$source> for Geometry<V> {
            #[inline]
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )+)*};
}

impl_from! {
    Convex: AnyConvex<V>, Sphere<V>, Aabb<V>, Segment<V>, Capsule<V>, Triangle<V>, Obb<V>,
        Cylinder<V>, Cone<V>, ConvexPolyhedron<V>;
    Plane: Plane<V>;
    HalfSpace: HalfSpace<V>;
    Mesh: Mesh<V>, Arc<Mesh<V>>;
    Compound: Compound<V>, Arc<Compound<V>>;
    HeightField: HeightField<V>, Arc<HeightField<V>>;
    Voxels: Voxels<V>, Arc<Voxels<V>>;
}
