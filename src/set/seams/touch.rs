//! How a shape touches one member of a surface.

use glam::DVec3;

use crate::kernel::{self, PatchRequest};
use crate::math::{EPSILON, Xyz, inverse_power_of_two, l1_norm, max, to_f32, to_f64, to_vec3a};
use crate::primitives::{ShapeBuf, ShapeRef, Triangle};
use crate::results::{Contact, Manifold};
use crate::set::surface::Surface;

/// Directions that differ by a smaller angle differ only by rounding.
pub(super) const LEAST_ANGLE: f64 = inverse_power_of_two(20);

/// An iteration's normal may be off by this angle.
pub(super) const ITERATION_ANGLE: f64 = inverse_power_of_two(10);

/// Normals that are nearer than this cosine push much alike, so neither overrules the other.
pub(super) const ALIKE_COSINE: f64 = 0.995;

/// What is asked of a surface.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub surface: &'a dyn Surface,
    pub shape: &'a ShapeRef<'a>,
    pub margin: f32,
    /// See [`least_half_extent`].
    pub least_half_extent: f64,
    /// Whether a member is in the view. One that is not leaves its neighbours' edges real.
    pub is_shown: &'a dyn Fn(usize) -> bool,
}

/// What a contact's normal is to the surface.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Normal {
    /// That of the member's face.
    Face,
    /// That of a real edge or corner.
    Edge,
    /// That of a seam. The surface has this one there instead, if it has any: the normal of the
    /// member's face, or of a real edge that runs through the seam.
    Ghost(Option<DVec3>),
}

pub(super) struct Touch {
    pub index: usize,
    pub member: ShapeBuf,
    /// With the member by itself.
    pub contact: Contact<Xyz>,
    pub normal: Normal,
}

/// The largest coordinate of a bounded shape, times ε.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn rounding(shape: &ShapeRef<'_>) -> f64 {
    if let ShapeRef::Triangle(Triangle { a, b, c }) = *shape {
        let corner = to_vec3a(a)
            .abs()
            .max(to_vec3a(b).abs())
            .max(to_vec3a(c).abs());
        return EPSILON * f64::from(corner.max_element());
    }
    let (low, high) = shape.exact_bounds();
    EPSILON * high.max(-low).max_element()
}

/// That of a box, less its rounding; and 0 for any other shape.
pub(super) fn least_half_extent(shape: &ShapeRef<'_>) -> f64 {
    let (center, half) = match *shape {
        ShapeRef::Aabb(aabb) => (
            to_f64(aabb.min),
            0.5 * (to_f64(aabb.max) - to_f64(aabb.min)),
        ),
        ShapeRef::Obb(obb) => (to_f64(obb.center), to_f64(obb.half_extents)),
        _ => return 0.0,
    };
    half.abs().min_element() - 4.0 * EPSILON * (l1_norm(center) + l1_norm(half))
}

/// A convex shape's greatest height along a unit normal.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn top(shape: &ShapeRef<'_>, normal: DVec3) -> f64 {
    let height = |point: Xyz| normal.dot(to_f64(point));
    // The commonest two are asked several times for each member.
    match *shape {
        ShapeRef::Triangle(Triangle { a, b, c }) => max(max(height(a), height(b)), height(c)),
        ShapeRef::Obb(obb) => {
            height(obb.center)
                + obb
                    .rotation
                    .transpose_mul_vec3(normal)
                    .abs()
                    .dot(to_f64(obb.half_extents).abs())
        }
        _ => kernel::project(shape, normal).high,
    }
}

impl Request<'_> {
    /// How far the shape must move along a unit normal to be clear of the member.
    pub fn overlap_along(&self, member: &ShapeRef<'_>, normal: DVec3) -> f64 {
        top(member, normal) + top(self.shape, -normal)
    }

    /// Whether a face's normal could not stand in for that of an edge of it. A box has a patch along any
    /// that is alike, but a round side may then lie beside the face. A ball never has one at a seam.
    pub fn needs_edge_normal(&self, of_edge: DVec3, face: DVec3) -> bool {
        let greatest_cosine = match self.shape {
            ShapeRef::Sphere(_) => return false,
            ShapeRef::Capsule(_) | ShapeRef::Cylinder(_) | ShapeRef::Cone(_) => {
                1.0 - LEAST_ANGLE * LEAST_ANGLE
            }
            _ => ALIKE_COSINE,
        };
        of_edge.dot(face) < greatest_cosine
    }

    /// The contact of the shape's lowest point along a normal, if that lies over the member and
    /// within the margin.
    fn lowest_over(
        &self,
        member: &ShapeRef<'_>,
        normal: DVec3,
        tolerance: f64,
    ) -> Option<Contact<Xyz>> {
        let lowest = self.shape.support_point(to_f32(-normal));
        let depth = top(member, normal) - normal.dot(to_f64(lowest));
        let above = to_f64(lowest) + normal * depth;
        let on_member = kernel::closest_point(to_f32(above), member);
        let is_over = above.distance(to_f64(on_member)) <= tolerance;
        (is_over && depth as f32 >= -self.margin)
            .then(|| Contact::new(lowest, on_member, to_f32(normal), depth as f32))
    }

    /// The patch with a member along a normal that is not its contact's.
    pub fn patch_along(&self, touch: &Touch, normal: DVec3) -> Option<Manifold<Xyz>> {
        let member = &touch.member.shape_ref();
        let rounding = rounding(member);
        // Clipping finds the lowest point of a box that has faces, but not that of a round shape.
        let deepest = if self.least_half_extent > 4.0 * rounding {
            None
        } else {
            self.lowest_over(member, normal, 3.0 * rounding)
        };
        let request = PatchRequest::new(to_f32(normal), self.margin, deepest, true);
        // A shape that is clear of the member can reach behind it only from beyond its edges.
        kernel::patch(self.shape, member, &request).filter(|patch| {
            touch.contact.depth >= 0.0 || f64::from(patch.depth()) <= 32.0 * rounding
        })
    }
}
