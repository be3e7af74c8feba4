//! A box for the part of a plane or a half-space that matters. Filters take only bounded shapes.

use glam::{DMat3, DVec3};

use crate::math::{EPSILON, to_f32, to_f64};
use crate::primitives::{ObbData, ShapeRef};

/// A box that holds each point of the sphere around `region` that is within `margin` of the plane or
/// half-space. `None` if there is no such point.
pub(super) fn plane_bounds(
    plane: &ShapeRef<'_>,
    margin: f32,
    region: &ShapeRef<'_>,
) -> Option<ObbData> {
    let (normal, heights) = plane.slab()?;
    let sphere = region.bounding_sphere();
    let (center, radius) = (to_f64(sphere.center), f64::from(sphere.radius));
    let padding = 8.0 * EPSILON * (center.abs().max_element() + radius);
    let (radius, middle) = (radius + padding, normal.dot(center));
    let reach = f64::from(margin) + padding;
    let low = (heights.low - reach).max(middle - radius);
    let high = (heights.high + reach).min(middle + radius);
    let (side, up) = normal.any_orthonormal_pair();
    (low <= high).then(|| ObbData {
        center: to_f32(center + normal * ((low + high) * 0.5 - middle)),
        half_extents: to_f32(DVec3::new(radius, radius, (high - low) * 0.5)),
        rotation: DMat3::from_cols(side, up, normal),
    })
}
