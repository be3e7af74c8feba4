//! Moving a query into a placed set's own space, and its hits back.

use crate::math::{Rotation, Xyz, is_finite, to_f32, to_f64};
use crate::primitives::{Aabb, Capsule, Obb, ObbData, ShapeRef, Sphere, Triangle};

/// A turn about the origin, then a move. It is `pub` only because the sealed trait names it.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    rotation: Rotation,
    /// The quaternion that undoes the rotation.
    inverse: [f32; 4],
    translation: Xyz,
}

impl Pose {
    pub(super) fn new(quaternion: [f32; 4], translation: Xyz) -> Option<Self> {
        let (rotation, [x, y, z, w]) = (Rotation::new(quaternion), quaternion);
        (rotation.axes[0].is_finite() && is_finite(translation)).then_some(Self {
            rotation,
            inverse: [-x, -y, -z, w],
            translation,
        })
    }

    pub(super) fn point_to_local(&self, point: Xyz) -> Xyz {
        to_f32(self.rotation.undo(to_f64(point) - to_f64(self.translation)))
    }

    pub(super) fn vector_to_local(&self, vector: Xyz) -> Xyz {
        to_f32(self.rotation.undo(to_f64(vector)))
    }

    /// `None` if the point overflows.
    pub(super) fn point_to_world(&self, point: Xyz) -> Option<Xyz> {
        Some(self.rotation.place(point, self.translation)).filter(|&point| is_finite(point))
    }

    pub(super) fn vector_to_world(&self, vector: Xyz) -> Xyz {
        to_f32(self.rotation.apply(to_f64(vector)))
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
            ShapeRef::Aabb(aabb) if self.rotation == Rotation::IDENTITY => ShapeRef::Aabb(Aabb {
                min: local(aabb.min),
                max: local(aabb.max),
            }),
            ShapeRef::Aabb(aabb) => {
                let obb = Obb::from(aabb);
                ShapeRef::Obb(slot.insert(self.frame_to_local(obb.frame())))
            }
            ShapeRef::Obb(frame) => ShapeRef::Obb(slot.insert(self.frame_to_local(frame))),
            // Planes are members, never queries. A point at NaN hits nothing.
            ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => ShapeRef::point([f32::NAN; 3]),
        }
    }

    fn frame_to_local(&self, frame: &ObbData) -> ObbData {
        let axes = frame.rotation.axes.map(|axis| self.rotation.undo(axis));
        ObbData {
            center: self.point_to_local(frame.center),
            half_extents: frame.half_extents,
            quaternion: Rotation::compose(frame.quaternion, self.inverse),
            rotation: Rotation { axes },
        }
    }
}
