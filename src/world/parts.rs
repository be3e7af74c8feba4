//! A collider's parts as shapes, where the world has them.

use alloc::vec::Vec;

use glam::DVec3;

use super::collider::Collider;
use super::geometry::Geometry;
use crate::math::{IDENTITY_QUATERNION, Vector, Xyz, to_f32, to_f64};
use crate::primitives::{AnyConvex, ConvexPolyhedron, Sealed, Segment, ShapeBuf};

impl<V: Vector> Collider<V> {
    /// The shape that a hit's `part` names, scaled and posed: a triangle, a voxel, a part of a
    /// compound, or for 0 a convex collider's one shape. It counts from the [origin](Self::origin).
    ///
    /// `None` for a hole, an empty voxel, a `part` out of range, a plane, a half-space, or a collider
    /// that is not [valid](Self::validate). An aabb that is turned becomes an obb. Only a polyhedron
    /// that is scaled allocates, because its hull is built again.
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Aabb, Ray, ShapeSet, Voxels};
    ///
    /// let blocks = Voxels::from_fn([0.0; 3], [1.0; 3], [8; 3], |_| true)?;
    /// let mut world = CollisionWorld::new();
    /// let id = world.insert(Collider::new(blocks).with_scale([2.0; 3]), ());
    ///
    /// let first = world.ray_cast(&Ray::new([3.0, 20.0, 1.0], [0.0, -1.0, 0.0]), 9.0).unwrap();
    /// let block = world.get(id).unwrap().part(first.part).unwrap();
    /// assert_eq!(block, Aabb::new([2.0, 14.0, 0.0], [4.0, 16.0, 2.0]).into());
    /// block.for_each_outline_segment(|from, to| println!("a line from {from:?} to {to:?}"));
    /// # Ok::<(), sweepcast::GridError>(())
    /// ```
    #[doc(alias = "subshape", alias = "debug_draw")]
    #[must_use]
    pub fn part(&self, part: usize) -> Option<AnyConvex<V>> {
        let own: AnyConvex<V> = match &self.geometry {
            Geometry::Mesh(mesh) => (part < mesh.len()).then(|| mesh.triangle(part))?.into(),
            Geometry::HeightField(field) => field.triangle(part)?.into(),
            Geometry::Voxels(voxels) => voxels.voxel(part)?.into(),
            geometry => geometry.convex_parts()?.get(part)?.clone(),
        };
        self.validate().ok()?;
        let shape = scaled(own, to_f64(self.placement.scale))?;
        Some(match self.placement.rotation {
            [0.0, 0.0, 0.0, _] => shape.translated(self.translation()),
            rotation => shape.transformed(rotation, self.translation()),
        })
    }

    /// A bound on the indices of its [parts](Self::part), which counts holes and empty voxels. It is
    /// 1 for a convex shape, and 0 for a plane or a half-space.
    #[must_use]
    pub fn parts_len(&self) -> usize {
        match &self.geometry {
            Geometry::Convex(_) => 1,
            geometry => geometry.parts_len(),
        }
    }
}

/// The scale must be one that a collider of this shape takes.
fn scaled<V: Vector>(shape: AnyConvex<V>, scale: DVec3) -> Option<AnyConvex<V>> {
    if scale == DVec3::ONE {
        return Some(shape);
    }
    Some(match (&shape, shape.shape_ref().scaled(scale)) {
        (_, ShapeBuf::Aabb(aabb)) => aabb.convert().into(),
        (_, ShapeBuf::Triangle(triangle)) => triangle.convert().into(),
        (AnyConvex::Segment(_), ShapeBuf::Capsule(ends)) => {
            Segment::new(ends.a.into(), ends.b.into()).into()
        }
        (AnyConvex::Polyhedron(hull), _) => {
            let stretch = |vertex: V| to_f32(to_f64(vertex) * scale);
            let vertices: Vec<V> = hull.vertices().map(stretch).collect();
            ConvexPolyhedron::from_points(&vertices).ok()?.into()
        }
        // Any three signs are their product, times no turn or half a turn about one axis.
        _ => {
            let sign = DVec3::ONE.copysign(scale).element_product();
            let turn = match to_f32::<Xyz>(DVec3::ONE.copysign(scale * sign)) {
                [1.0, 1.0, 1.0] => IDENTITY_QUATERNION,
                [x, y, z] => [x.max(0.0), y.max(0.0), z.max(0.0), 0.0],
            };
            let factor = sign * scale.abs().min_element();
            (shape.scaled(factor as f32)).transformed(turn, [0.0; 3].into())
        }
    })
}
