//! A collider as it is seen from some origin.

use glam::DVec3;

use super::collision_world::CollisionWorld;
use super::geometry::{BoundingShape, Geometry};
use super::proxy::Content;
use crate::math::{EPSILON, Vector, Xyz, to_f64};
use crate::primitives::{Aabb, ShapeBuf, ShapeRef};
use crate::set::{Instance, ScaledPose};

pub(super) type Parts<'a, V> = Instance<'a, Geometry<V>>;

/// A shape and a growth that hold whatever parts lie within a box in their own space.
pub(super) fn region_of<V>(parts: &Parts<'_, V>, aabb: &Aabb<Xyz>) -> (ShapeBuf, f64) {
    let around = parts.pose.apply(&ShapeRef::Aabb(*aabb));
    let (low, high) = around.shape_ref().exact_bounds();
    let growth = 8.0 * EPSILON * high.max(-low).max_element() + 4.0 * parts.pose.rounding();
    (around, growth)
}

pub(super) enum Posed<'a, V> {
    Shape(ShapeRef<'a>),
    /// With the box around the parts, in their own space.
    Parts(Parts<'a, V>, Aabb<Xyz>),
}

impl<V: Vector, T> CollisionWorld<V, T> {
    /// The shape at `index`, if it is a single one whose own origin is `origin`. That is most often
    /// so, and then nothing has to be posed.
    #[inline(always)]
    pub(super) fn stored_shape(&self, index: usize, origin: DVec3) -> Option<ShapeRef<'_>> {
        let proxy = &self.proxies[index];
        match &proxy.content {
            Content::Shape(shape) if proxy.origin == origin => Some(shape.shape_ref()),
            Content::Shape(_) | Content::Parts(_) | Content::Nothing => None,
        }
    }

    /// The collider at `index`, unless it hits nothing. A single shape is kept in `slot`.
    pub(super) fn posed<'a>(
        &'a self,
        index: usize,
        origin: DVec3,
        slot: &'a mut Option<ShapeBuf>,
    ) -> Option<Posed<'a, V>> {
        let (proxy, (collider, _)) = (&self.proxies[index], self.entries[index].as_ref()?);
        let pose = match &proxy.content {
            Content::Nothing => return None,
            Content::Shape(shape) if proxy.origin == origin => {
                return Some(Posed::Shape(shape.shape_ref()));
            }
            Content::Parts(pose) if proxy.origin == origin => *pose,
            Content::Shape(_) | Content::Parts(_) => collider.placement.pose_from(origin),
        };
        let (members, scale) = (&collider.geometry, to_f64(collider.placement.scale));
        match members.bounding_shape() {
            BoundingShape::Empty => None,
            BoundingShape::Shape(shape) => Some(Posed::Shape(
                slot.insert(shape.scaled_and_transformed(scale, &pose))
                    .shape_ref(),
            )),
            BoundingShape::Parts(bounds) => {
                let mut pose = ScaledPose::new(pose, scale, &bounds);
                if let Geometry::Voxels(_) = members {
                    pose = pose.sealed(&bounds);
                }
                Some(Posed::Parts(Instance { members, pose }, bounds))
            }
        }
    }
}
