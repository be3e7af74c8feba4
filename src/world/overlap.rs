//! Whether two colliders of any kinds touch.

use glam::DVec3;

use super::geometry::Geometry;
use super::plane_bounds::plane_bounds;
use super::posed::{Parts, Posed, region_of};
use crate::filter::Probe;
use crate::grid::any_member;
use crate::kernel;
use crate::math::{Vector, Xyz, axes_of, round_up};
use crate::primitives::{Aabb, MAX_COORDINATE, ShapeRef};
use crate::set::{DONE, Members};

/// Up to this many parts, each asks a grid for itself.
const FEW_PARTS: usize = 64;

/// Both are seen from the same origin.
pub(super) fn colliders_overlap<V: Vector>(a: &Posed<'_, V>, b: &Posed<'_, V>) -> bool {
    match (a, b) {
        (Posed::Shape(a), Posed::Shape(b)) => shapes_overlap(a, b),
        (Posed::Shape(shape), Posed::Parts(parts, bounds))
        | (Posed::Parts(parts, bounds), Posed::Shape(shape)) => {
            if let ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) = shape {
                let around = parts.pose.apply(&ShapeRef::Aabb(*bounds));
                return plane_bounds(shape, 0.0, &around.shape_ref()).is_some_and(|obb| {
                    any_part(parts, &ShapeRef::Obb(&obb), 0.0, &|part| {
                        kernel::overlap(part, shape)
                    })
                });
            }
            touches_a_part(shape, parts)
        }
        (Posed::Parts(a, bounds_a), Posed::Parts(b, bounds_b)) => {
            if let Some(answer) = meshes_overlap(a, b) {
                return answer;
            }
            // Each part of the set that has fewer, if it is near the other set, asks that one.
            let (few, many, bounds) = if a.members.parts_len() <= b.members.parts_len() {
                (a, b, bounds_b)
            } else {
                (b, a, bounds_a)
            };
            if few.members.parts_len() > FEW_PARTS
                && let Some(answer) = grid_overlaps(few, many).or_else(|| grid_overlaps(many, few))
            {
                return answer;
            }
            any_part_near_box(few, many, bounds, &|part| touches_a_part(part, many))
        }
    }
}

#[inline]
pub(super) fn shapes_overlap<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> bool {
    let (first, second) = if a.is_bounded() { (a, b) } else { (b, a) };
    first.is_bounded() && kernel::overlap(first, second)
}

fn touches_a_part<V: Vector>(convex: &ShapeRef<'_>, parts: &Parts<'_, V>) -> bool {
    any_part(parts, convex, 0.0, &|part| kernel::overlap(convex, part))
}

/// Whether `test` holds for any part within `growth` of a convex `region`.
fn any_part<V: Vector>(
    parts: &Parts<'_, V>,
    region: &ShapeRef<'_>,
    growth: f32,
    test: &dyn Fn(&ShapeRef<'_>) -> bool,
) -> bool {
    let mut is_found = false;
    parts.for_each_candidate(&Probe::still(region, growth), f32::INFINITY, |_, part| {
        is_found = is_found || test(part);
        if is_found { DONE } else { f32::INFINITY }
    });
    is_found
}

/// Whether `test` holds for any part that is near a box in the own space of `other`.
fn any_part_near_box<V: Vector>(
    parts: &Parts<'_, V>,
    other: &Parts<'_, V>,
    aabb: &Aabb<Xyz>,
    test: &dyn Fn(&ShapeRef<'_>) -> bool,
) -> bool {
    let (around, growth) = region_of(other, aabb);
    any_part(parts, &around.shape_ref(), round_up(growth), test)
}

/// Descends a grid, into the blocks that a part of the other set is near. `None` if `a` is no grid.
fn grid_overlaps<V: Vector>(a: &Parts<'_, V>, b: &Parts<'_, V>) -> Option<bool> {
    Some(any_member(
        a.members.grid()?,
        &|block| any_part_near_box(b, a, block, &|_| true),
        &|member| touches_a_part(&a.pose.apply(member).shape_ref(), b),
    ))
}

/// Descends the trees of two meshes at once. `None` for other sets, and where the map between the
/// two is too extreme for the filters.
fn meshes_overlap<V: Vector>(a: &Parts<'_, V>, b: &Parts<'_, V>) -> Option<bool> {
    let (Geometry::Mesh(mesh_a), Geometry::Mesh(mesh_b)) = (a.members, b.members) else {
        return None;
    };
    let (b_to_a, rounding) = b.pose.relative_to(&a.pose);
    let is_in_range = |column: DVec3| column.abs().max_element() <= f64::from(MAX_COORDINATE);
    if !(axes_of(&b_to_a.matrix3).into_iter().all(is_in_range) && is_in_range(b_to_a.translation)) {
        return None;
    }
    Some(
        mesh_a.any_triangle_pair(mesh_b, &b_to_a, round_up(rounding), &mut |of_a, of_b| {
            let (of_a, of_b) = (
                a.pose.apply(&ShapeRef::Triangle(of_a)),
                b.pose.apply(&ShapeRef::Triangle(of_b)),
            );
            kernel::overlap(&of_a.shape_ref(), &of_b.shape_ref())
        }),
    )
}
