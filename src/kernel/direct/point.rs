//! The point of a shape that is nearest to a given point.

use glam::{DVec3, Vec3A};

use crate::kernel::cores::Block;
use crate::kernel::nearest::segments::point_on_edge;
use crate::kernel::nearest::triangle::Outline;
use crate::kernel::operand::Operand;
use crate::kernel::space::Host;
use crate::math::{Xyz, length, max, min, to_f32, to_f64, to_vec3a, with_simd};
use crate::primitives::{Capsule, ShapeRef, Triangle};

#[inline(always)]
pub(crate) fn closest(point: Xyz, form: &ShapeRef<'_>) -> Xyz {
    match form {
        ShapeRef::Sphere(sphere) => within_radius(point, to_f64(sphere.center), form.radius()),
        ShapeRef::Capsule(Capsule { a, b, radius: 0.0 }) => on_segment(point, *a, *b),
        ShapeRef::Capsule(capsule) => {
            let core = point_on_edge(to_f64(point), &[to_f64(capsule.a), to_f64(capsule.b)]);
            within_radius(point, core, form.radius())
        }
        ShapeRef::Triangle(triangle) => on_triangle(&point.into(), &triangle.convert()),
        ShapeRef::Aabb(aabb) => to_vec3a(point)
            .max(to_vec3a(aabb.min))
            .min(to_vec3a(aabb.max))
            .into(),
        ShapeRef::Obb(_) => in_box(point, form),
        ShapeRef::Plane(plane) | ShapeRef::HalfSpace(plane) => {
            let (normal, distance) = plane.exact();
            let height = normal.dot(to_f64(point)) - distance;
            let drop = if matches!(form, ShapeRef::Plane(_)) {
                height
            } else {
                max(0.0, height)
            };
            to_f32(to_f64(point) - normal * drop)
        }
    }
}

#[inline(always)]
fn within_radius(point: Xyz, center: DVec3, radius: f64) -> Xyz {
    let offset = to_f64(point) - center;
    // Moving the point, by nothing if it is inside, returns it exactly there.
    to_f32(to_f64(point) - offset * max(1.0 - radius / length(offset), 0.0))
}

/// Nothing cancels here, so `f32` is enough.
#[inline(always)]
fn on_segment(point: Xyz, a: Xyz, b: Xyz) -> Xyz {
    let (start, along) = (to_vec3a(a), to_vec3a(b) - to_vec3a(a));
    let t = (to_vec3a(point) - start).dot(along) / along.dot(along);
    (start + along * min(max(t, 0.0), 1.0)).into()
}

fn on_triangle(point: &Vec3A, triangle: &Triangle<Vec3A>) -> Xyz {
    with_simd!(simd => {
        let face = [to_f64(triangle.a), to_f64(triangle.b), to_f64(triangle.c)];
        to_f32(Outline::new(simd, &face).nearest(to_f64(*point)))
    })
}

#[inline]
fn in_box(point: Xyz, form: &ShapeRef<'_>) -> Xyz {
    let (block, space) = Block::read_with_space(&Operand::new(form));
    let local = space.local_point(point);
    to_f32(to_f64(point) - space.world_direction(local - block.clamp(local)))
}
