//! The point of a shape that is nearest to a given point.

use glam::{DVec3, Vec3A};

use crate::kernel::cores::Block;
use crate::kernel::nearest::segments::point_on_edge;
use crate::kernel::nearest::triangle::Outline;
use crate::kernel::operand::Operand;
use crate::kernel::space::Host;
use crate::math::{Xyz, lanes, length, max, min, narrow, wide, with_simd};
use crate::primitives::{Capsule, Form, Triangle};

#[inline(always)]
pub(crate) fn closest(point: Xyz, form: &Form<'_>) -> Xyz {
    match form {
        Form::Sphere(sphere) => within_radius(point, wide(sphere.center), form.radius()),
        Form::Capsule(Capsule { a, b, radius: 0.0 }) => on_segment(point, *a, *b),
        Form::Capsule(capsule) => {
            let core = point_on_edge(wide(point), &[wide(capsule.a), wide(capsule.b)]);
            within_radius(point, core, form.radius())
        }
        Form::Triangle(triangle) => on_triangle(&point.into(), &triangle.convert()),
        Form::Aabb(aabb) => lanes(point)
            .max(lanes(aabb.min))
            .min(lanes(aabb.max))
            .into(),
        Form::Obb(_) => in_box(point, form),
        Form::Plane(plane) | Form::HalfSpace(plane) => {
            let (normal, distance) = plane.exact();
            let height = normal.dot(wide(point)) - distance;
            let drop = if matches!(form, Form::Plane(_)) {
                height
            } else {
                max(0.0, height)
            };
            narrow(wide(point) - normal * drop)
        }
    }
}

#[inline(always)]
fn within_radius(point: Xyz, center: DVec3, radius: f64) -> Xyz {
    let offset = wide(point) - center;
    // Moving the point, by nothing if it is inside, returns it exactly there.
    narrow(wide(point) - offset * max(1.0 - radius / length(offset), 0.0))
}

/// Nothing cancels here, so `f32` is enough.
#[inline(always)]
fn on_segment(point: Xyz, a: Xyz, b: Xyz) -> Xyz {
    let (start, along) = (lanes(a), lanes(b) - lanes(a));
    let t = (lanes(point) - start).dot(along) / along.dot(along);
    (start + along * min(max(t, 0.0), 1.0)).into()
}

fn on_triangle(point: &Vec3A, triangle: &Triangle<Vec3A>) -> Xyz {
    with_simd!(simd => {
        let face = [wide(triangle.a), wide(triangle.b), wide(triangle.c)];
        narrow(Outline::new(simd, &face).nearest(wide(*point)))
    })
}

#[inline]
fn in_box(point: Xyz, form: &Form<'_>) -> Xyz {
    let (block, space) = Block::read_with_space(&Operand::new(form));
    let local = space.local_point(point);
    narrow(wide(point) - space.world_direction(local - block.clamp(local)))
}
