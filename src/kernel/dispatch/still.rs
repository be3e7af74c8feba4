//! The queries on shapes at rest.

use super::table::look_up;
use crate::kernel::convex::axial::Profile;
use crate::kernel::fast::{Verdict, aabb, point, sphere, triangle_overlap};
use crate::kernel::operand::Operand;
use crate::kernel::plane;
use crate::math::{Xyz, to_f32, to_f64};
use crate::primitives::ShapeRef;
use crate::results::{ClosestPoints, Contact, Side};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_point(point: Xyz, shape: &ShapeRef<'_>) -> Xyz {
    let outside = |profile: Profile<'_>| {
        let point = to_f64(point);
        to_f32(point - profile.way_to(point - to_f64(profile.solid().center)))
    };
    match *shape {
        ShapeRef::Sphere(sphere) => point::in_sphere(point, &sphere),
        ShapeRef::Capsule(capsule) => point::in_capsule(point, &capsule),
        ShapeRef::Triangle(triangle) => point::on_triangle(&point.into(), &triangle.convert()),
        ShapeRef::Aabb(aabb) => point::in_aabb(point, &aabb),
        ShapeRef::Obb(obb) => point::in_obb(point, obb),
        ShapeRef::Cylinder(solid) => outside(Profile::Cylinder(solid)),
        ShapeRef::Cone(solid) => outside(Profile::Cone(solid)),
        ShapeRef::Polyhedron(_) => {
            let found = closest_points(&ShapeRef::point(point), shape);
            if found.distance == 0.0 {
                point
            } else {
                found.point_b
            }
        }
        ShapeRef::Plane(plane) => point::on_plane(point, &plane, false),
        ShapeRef::HalfSpace(plane) => point::on_plane(point, &plane, true),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn distance<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> f32 {
    match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => sphere::distance(a, b),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) => aabb::distance(a, b),
        _ => {
            let (kernels, first, second, _) = look_up(a, b);
            (kernels.distance)(&first, &second)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_points<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> ClosestPoints<Xyz> {
    let (kernels, first, second, order) = look_up(a, b);
    (kernels.closest_points)(&first, &second, order)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn overlap<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> bool {
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => return sphere::overlap(a, b),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) => return aabb::overlap(a, b),
        (ShapeRef::Triangle(a), ShapeRef::Triangle(b)) => triangle_overlap::with_triangle(a, b),
        (ShapeRef::Aabb(aabb), ShapeRef::Triangle(triangle))
        | (ShapeRef::Triangle(triangle), ShapeRef::Aabb(aabb)) => {
            triangle_overlap::with_aabb(triangle, aabb)
        }
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => false,
        Verdict::Hit(()) => true,
        Verdict::Unsure => {
            let (kernels, first, second, _) = look_up(a, b);
            (kernels.overlap)(&first, &second)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn plane_side(a: &ShapeRef<'_>, plane: &ShapeRef<'_>) -> Side {
    plane::side(&Operand::new(a), &Operand::new(plane))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contact<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, margin: f32) -> Option<Contact<Xyz>> {
    let verdict = match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => return sphere::contact(a, b, margin),
        (ShapeRef::Aabb(a), ShapeRef::Aabb(b)) => aabb::contact(a, b, margin),
        _ => Verdict::Unsure,
    };
    match verdict {
        Verdict::Miss => None,
        Verdict::Hit(contact) => Some(contact),
        Verdict::Unsure => {
            let (kernels, first, second, order) = look_up(a, b);
            (kernels.contact)(&first, &second, order, margin)
        }
    }
}
