//! Whether a point is inside a closed mesh: the parity of the triangles straight above it.
//!
//! Every sign is exact. Seen from above, a point on an edge or a corner is taken to lie a vanishing
//! step to one side, the same for all triangles, so each crossing of the surface counts once. That
//! is simulation of simplicity.

use super::search::search;
use super::tree::Tree;
use crate::filter::Probe;
use crate::kernel;
use crate::math::Xyz;
use crate::math::exact::{side, turns_left};
use crate::primitives::{Ray, ShapeRef, Triangle};
use crate::set::DONE;

const Y: usize = 1;

pub(super) fn contains_point(tree: &Tree, point: Xyz) -> bool {
    let as_shape = ShapeRef::point(point);
    if !(tree.aabb).is_some_and(|aabb| kernel::overlap(&as_shape, &ShapeRef::Aabb(aabb))) {
        return false;
    }
    let up = Ray {
        origin: point,
        direction: [0.0, 1.0, 0.0],
    };
    let mut is_inside = false;
    let visit = &mut |leaf, lane| {
        let triangle: Triangle<Xyz> = tree.packets.packet(leaf).triangle(lane);
        if kernel::overlap(&as_shape, &ShapeRef::Triangle(triangle)) {
            is_inside = true;
            return DONE;
        }
        is_inside ^= is_above(triangle.vertices(), point);
        f32::INFINITY
    };
    search(tree, &Probe::Ray(&up, 0.0), f32::INFINITY, visit);
    is_inside
}

/// Whether a triangle is straight above a point that is not on it.
fn is_above(triangle @ [a, b, c]: [Xyz; 3], point: Xyz) -> bool {
    let Some(faces_up) = is_left_of(a, b, point) else {
        return false;
    };
    is_left_of(b, c, point) == Some(faces_up)
        && is_left_of(c, a, point) == Some(faces_up)
        && (side(triangle, point) < 0.0) == faces_up
}

/// The side of an edge that a point is on, seen from above. `None` for an upright edge.
fn is_left_of(from: Xyz, to: Xyz, point: Xyz) -> Option<bool> {
    if turns_left([from, to, point], Y) {
        return Some(true);
    } else if turns_left([to, from, point], Y) {
        return Some(false);
    }
    // The area is Δz·(x − x₀) − Δx·(z − z₀). Adding δ to x and δ² to z adds Δz·δ − Δx·δ².
    let ([from_x, _, from_z], [to_x, _, to_z]) = (from, to);
    if to_z == from_z {
        (to_x != from_x).then_some(to_x < from_x)
    } else {
        Some(to_z > from_z)
    }
}
