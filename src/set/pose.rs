//! Moving a query into a placed set's own space, and its hits back.

use glam::DMat3;

use crate::math::{Isometry, Xyz, is_finite, to_f32, to_f64};
use crate::primitives::{Aabb, Capsule, Obb, ObbData, ShapeRef, Sphere, Triangle};

impl Isometry {
    pub(super) fn point_to_local(&self, point: Xyz) -> Xyz {
        to_f32(self.inverse_transform_point(to_f64(point)))
    }

    pub(super) fn vector_to_local(&self, vector: Xyz) -> Xyz {
        to_f32(self.inverse_transform_vector(to_f64(vector)))
    }

    /// `None` if the point overflows.
    pub(super) fn point_to_world(&self, point: Xyz) -> Option<Xyz> {
        Some(self.transform_rounded(point)).filter(|&point| is_finite(point))
    }

    pub(super) fn vector_to_world(&self, vector: Xyz) -> Xyz {
        to_f32(self.transform_vector(to_f64(vector)))
    }

    /// A convex shape in the set's space. A turned box is kept in `slot`.
    pub(super) fn form_to_local<'a>(
        &self,
        form: &ShapeRef<'_>,
        slot: &'a mut Option<ObbData>,
    ) -> ShapeRef<'a> {
        let local = |point: Xyz| self.point_to_local(point);
        match *form {
            ShapeRef::Sphere(sphere) => ShapeRef::Sphere(Sphere {
                center: local(sphere.center),
                ..sphere
            }),
            ShapeRef::Capsule(capsule) => ShapeRef::Capsule(Capsule {
                a: local(capsule.a),
                b: local(capsule.b),
                ..capsule
            }),
            ShapeRef::Triangle(triangle) => {
                let [a, b, c] = triangle.vertices().map(local);
                ShapeRef::Triangle(Triangle { a, b, c })
            }
            ShapeRef::Aabb(aabb) if self.rotation == DMat3::IDENTITY => ShapeRef::Aabb(Aabb {
                min: local(aabb.min),
                max: local(aabb.max),
            }),
            ShapeRef::Aabb(aabb) => {
                let obb = Obb::from(aabb);
                ShapeRef::Obb(slot.insert(self.obb_to_local(obb.data())))
            }
            ShapeRef::Obb(frame) => ShapeRef::Obb(slot.insert(self.obb_to_local(frame))),
            // Planes are members, never queries. A point at NaN hits nothing.
            ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => ShapeRef::point([f32::NAN; 3]),
        }
    }

    fn obb_to_local(&self, obb: &ObbData) -> ObbData {
        let local = obb.pose().relative_to(self);
        ObbData {
            center: to_f32(local.translation),
            half_extents: obb.half_extents,
            rotation: local.rotation,
        }
    }
}
