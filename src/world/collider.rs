//! A geometry, where it is, and what it collides with.

use alloc::sync::Arc;

use super::geometry::{BoundingShape, Geometry};
use super::layers::Layers;
use super::placement::Placement;
use crate::height_field::HeightField;
use crate::math::{EPSILON, IDENTITY_QUATERNION, Vector, compose_quaternions, to_f64};
use crate::mesh::Mesh;
use crate::primitives::{
    MAX_COORDINATE, ShapeError, ShapeRef, debug_assert_sound, except_range, is_uniform,
};
use crate::voxels::Voxels;

/// A [`Geometry`] that is scaled, turned and moved, in that order, and is on some layers.
///
/// One that is not [valid](Self::validate) can be in a world, where it hits nothing and hides
/// nothing. `with_pose`, `with_scale` and `with_origin` assert validity in debug builds; the `set_`
/// methods never do.
///
/// ```
/// use sweepcast::Aabb;
/// use sweepcast::world::Collider;
///
/// let door = Collider::new(Aabb::new([0.0; 3], [1.0; 3]))
///     .with_scale([0.9, 2.1, 0.05])
///     .with_pose([0.0, 0.6, 0.0, 0.8], [4.0, 0.0, 7.0])
///     .with_layers(0b10);
/// assert_eq!(door.validate(), Ok(()));
/// ```
#[derive(Clone, Debug)]
pub struct Collider<V> {
    pub(super) geometry: Geometry<V>,
    pub(super) placement: Placement,
    pub(super) layers: Layers,
}

impl<V: Vector> Collider<V> {
    /// A collider at the origin, on layer 1, that pairs with every layer and is not fixed.
    #[must_use]
    pub fn new(geometry: impl Into<Geometry<V>>) -> Self {
        Self {
            geometry: geometry.into(),
            placement: Placement::IDENTITY,
            layers: Layers::DEFAULT,
        }
    }

    /// What it is made of, in its own space.
    #[inline]
    #[must_use]
    pub fn geometry(&self) -> &Geometry<V> {
        &self.geometry
    }

    /// Replaces what it is made of.
    pub fn set_geometry(&mut self, geometry: impl Into<Geometry<V>>) {
        self.geometry = geometry.into();
    }

    /// The mesh, if it is made of one.
    #[must_use]
    pub fn mesh(&self) -> Option<&Mesh<V>> {
        match &self.geometry {
            Geometry::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }

    /// The mesh, if it is made of one. A mesh that is shared is copied first.
    pub fn mesh_mut(&mut self) -> Option<&mut Mesh<V>> {
        match &mut self.geometry {
            Geometry::Mesh(mesh) => Some(Arc::make_mut(mesh)),
            _ => None,
        }
    }

    /// The height field, if it is made of one.
    #[must_use]
    pub fn height_field(&self) -> Option<&HeightField<V>> {
        match &self.geometry {
            Geometry::HeightField(field) => Some(field),
            _ => None,
        }
    }

    /// The height field, if it is made of one. A field that is shared is copied first.
    pub fn height_field_mut(&mut self) -> Option<&mut HeightField<V>> {
        match &mut self.geometry {
            Geometry::HeightField(field) => Some(Arc::make_mut(field)),
            _ => None,
        }
    }

    /// The voxels, if it is made of them.
    #[must_use]
    pub fn voxels(&self) -> Option<&Voxels<V>> {
        match &self.geometry {
            Geometry::Voxels(voxels) => Some(voxels),
            _ => None,
        }
    }

    /// The voxels, if it is made of them. Voxels that are shared are copied first.
    pub fn voxels_mut(&mut self) -> Option<&mut Voxels<V>> {
        match &mut self.geometry {
            Geometry::Voxels(voxels) => Some(Arc::make_mut(voxels)),
            _ => None,
        }
    }

    /// Turns it by a quaternion (x, y, z, w) of any length, and then moves it.
    ///
    /// # Panics
    /// In debug builds, if [`validate`](Self::validate) then finds a fault other than range.
    #[must_use]
    #[track_caller]
    pub fn with_pose(mut self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        self.set_pose(rotation, translation);
        self.checked()
    }

    /// [`with_pose`](Self::with_pose), in place and unchecked.
    #[inline]
    pub fn set_pose(&mut self, rotation: impl Into<[f32; 4]>, translation: V) {
        (self.placement.rotation, self.placement.translation) =
            (rotation.into(), translation.into());
    }

    /// The unit quaternion (x, y, z, w) that it is turned by, or NaN if there is none.
    #[inline]
    #[must_use]
    pub fn rotation(&self) -> [f32; 4] {
        let given = self.placement.rotation;
        let length_squared: f64 = given.map(f64::from).iter().map(|part| part * part).sum();
        // Leaving a rounded unit quaternion alone gives the caller's own bits back.
        let is_unit = (length_squared - 1.0).abs() <= 4.0 * EPSILON;
        if is_unit {
            given
        } else {
            compose_quaternions(given, IDENTITY_QUATERNION)
        }
    }

    /// Where it is, counted from its [`origin`](Self::origin).
    #[inline]
    #[must_use]
    pub fn translation(&self) -> V {
        self.placement.translation.into()
    }

    /// Scales it along its own axes, before the pose. A negative factor mirrors it, and keeps the
    /// fronts of its triangles outwards.
    ///
    /// A mesh, a height field, voxels, an aabb, a segment, a triangle or a polyhedron takes any scale
    /// without a zero. Other geometry needs three magnitudes that are equal, to within 16·ε. A
    /// scale that is taken from a matrix can be more uneven than that.
    ///
    /// # Panics
    /// In debug builds, if [`validate`](Self::validate) then finds a fault other than range.
    #[must_use]
    #[track_caller]
    pub fn with_scale(mut self, scale: V) -> Self {
        self.set_scale(scale);
        self.checked()
    }

    /// [`with_scale`](Self::with_scale), in place and unchecked.
    #[inline]
    pub fn set_scale(&mut self, scale: V) {
        self.placement.scale = scale.into();
    }

    /// The scale along each of its own axes.
    #[inline]
    #[must_use]
    pub fn scale(&self) -> V {
        self.placement.scale.into()
    }

    /// Counts its translation from this point, so that it is as exact far out as near the centre.
    /// See [`around`](super::CollisionWorld::around).
    ///
    /// # Panics
    /// In debug builds, if [`validate`](Self::validate) then finds a fault other than range.
    #[must_use]
    #[track_caller]
    pub fn with_origin(mut self, origin: [f64; 3]) -> Self {
        self.set_origin(origin);
        self.checked()
    }

    /// [`with_origin`](Self::with_origin), in place and unchecked.
    #[inline]
    pub fn set_origin(&mut self, origin: [f64; 3]) {
        self.placement.origin = origin.into();
    }

    /// The point that its translation counts from.
    #[inline]
    #[must_use]
    pub fn origin(&self) -> [f64; 3] {
        self.placement.origin.into()
    }

    /// Puts it on these layers, one for each bit.
    #[must_use]
    pub fn with_layers(mut self, layers: u32) -> Self {
        self.set_layers(layers);
        self
    }

    /// [`with_layers`](Self::with_layers), in place.
    #[inline]
    pub fn set_layers(&mut self, layers: u32) {
        self.layers.own = layers;
    }

    /// The layers that it is on.
    #[inline]
    #[must_use]
    pub fn layers(&self) -> u32 {
        self.layers.own
    }

    /// Sets the layers that it pairs with. A pair counts when each is on a layer in the other's mask.
    #[must_use]
    pub fn with_mask(mut self, mask: u32) -> Self {
        self.set_mask(mask);
        self
    }

    /// [`with_mask`](Self::with_mask), in place.
    #[inline]
    pub fn set_mask(&mut self, mask: u32) {
        self.layers.mask = mask;
    }

    /// The layers that it pairs with.
    #[inline]
    #[must_use]
    pub fn mask(&self) -> u32 {
        self.layers.mask
    }

    /// Says that it seldom moves. Two fixed colliders are never a pair, and cost a frame nothing.
    #[doc(alias = "static")]
    #[must_use]
    pub fn with_fixed(mut self, is_fixed: bool) -> Self {
        self.set_fixed(is_fixed);
        self
    }

    /// [`with_fixed`](Self::with_fixed), in place.
    #[inline]
    pub fn set_fixed(&mut self, is_fixed: bool) {
        self.layers.is_fixed = is_fixed;
    }

    /// Whether it is [fixed](Self::with_fixed).
    #[inline]
    #[must_use]
    pub fn is_fixed(&self) -> bool {
        self.layers.is_fixed
    }

    /// Checks the geometry and every setting.
    ///
    /// # Errors
    /// Names the geometry's own fault, a field that is not finite or is beyond 1e12, a zero
    /// `rotation`, or a `scale` that has a zero, is uneven for this geometry or takes it beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let (rest, pose) = (self.validate_all_but_pose(), self.placement.validate_pose());
        except_range(rest)
            .and(except_range(pose))
            .and(rest)
            .and(pose)
    }

    pub(super) fn validate_all_but_pose(&self) -> Result<(), ShapeError> {
        let (geometry, placement) = (
            self.geometry.validate(),
            self.placement.validate_scale_and_origin(),
        );
        except_range(geometry).and(except_range(placement))?;
        let scale = to_f64(self.placement.scale);
        if !(self.geometry.takes_any_scale() || is_uniform(scale)) {
            return Err(ShapeError::UnevenScale);
        }
        geometry.and(placement)?;
        let is_in_range = |shape: ShapeRef<'_>| {
            let (low, high) = shape.exact_bounds();
            let corner = if shape.is_bounded() {
                high.max(-low)
            } else {
                shape.centroid().abs()
            };
            (corner * scale.abs()).max_element() <= f64::from(MAX_COORDINATE)
        };
        let is_in_range = match self.geometry.bounding_shape() {
            _ if scale.abs().max_element() <= 1.0 => true,
            BoundingShape::Empty => true,
            BoundingShape::Shape(shape) => is_in_range(shape),
            BoundingShape::Parts(aabb) => is_in_range(ShapeRef::Aabb(aabb)),
        };
        is_in_range
            .then_some(())
            .ok_or(ShapeError::TooLarge { field: "scale" })
    }

    #[track_caller]
    fn checked(self) -> Self {
        debug_assert_sound(|| self.validate());
        self
    }
}
