//! A ray against a cylinder, a cone or a polyhedron, in closed form.
//!
//! Each is unsure of a start inside, and of a solid that is nearly flat or a needle. Each grows its
//! solid by a little slack, which keeps exact touches.

use core::ops::Range;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::axial::Profile;
use crate::kernel::fast::Verdict;
use crate::kernel::output;
use crate::kernel::tolerance::{NEAR, TOUCH};
use crate::math::{
    Compare, Xyz, inverse_power_of_two, l1_norm, max, min, normalize_or_y, sqrt, to_f32, to_f64,
};
use crate::primitives::{AxialSolid, PolyhedronData, Ray};
use crate::results::RayHit;
use crate::simd::{DVec3x4, Reduce, prefetch_lines, with_simd};

/// The least share of a solid's size that its half height or its radius may be.
const SLENDER: f64 = inverse_power_of_two(10);

/// As a share of a solid's size, twice the most slack of a ray that [is ordinary](is_ordinary).
const CULLING_MARGIN: f64 = 2.0 * TOUCH / NEAR;

/// Where no product of lengths leaves the range of an `f64`, nor a hit that of an `f32`.
const SIZES: Range<f64> = 1e-20..1e30;

/// Whether a solid of this size can be resolved from `offset` away, by a ray with a direction.
#[inline(always)]
fn is_ordinary(size: f64, offset: DVec3, direction: DVec3) -> bool {
    let speed = l1_norm(direction);
    SIZES.contains(&size)
        & (NEAR * l1_norm(offset) < size)
        & (speed > 0.0)
        & (speed < f64::INFINITY)
}

/// Whether a line clearly misses a cylinder about the origin. With no division, it settles most misses
/// sooner than clipping does.
///
/// Seen along the line, the cylinder is an ellipse that is drawn out along the axis. So the line must be
/// within the radius sideways, and no farther beyond the axis' end than the ellipse reaches there.
#[inline(always)]
fn misses_cylinder(solid: &AxialSolid, offset: DVec3, direction: DVec3) -> bool {
    let ((half_height, radius), axis) = (solid.dimensions(), solid.axis);
    let (across, rise, speed_squared) = (
        axis.cross(direction),
        axis.dot(direction),
        direction.length_squared(),
    );
    let (size, sideways) = (half_height + radius, offset.dot(across));
    let margin = CULLING_MARGIN * size * speed_squared;
    let room = (radius * radius * across.length_squared() + margin * size) - sideways * sideways;
    let lengthways = speed_squared * axis.dot(offset) - rise * offset.dot(direction);
    let beyond = max(
        lengthways.abs() - (half_height * across.length_squared() + margin),
        0.0,
    );
    beyond * beyond > rise * rise * room
}

/// The solid is the part of a slab where |radial|² ≤ width², and the width is linear in the height.
/// Along the ray that is a quadratic. Clipping to the slab first leaves out the mirrored cone.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::kernel) fn axial(
    ray: &Ray<Xyz>,
    profile: Profile<'_>,
    max_t: f32,
) -> Verdict<RayHit<Xyz>> {
    let (solid, direction) = (profile.solid(), to_f64(ray.direction));
    let ((half_height, radius), axis) = (solid.dimensions(), solid.axis);
    let (offset, size) = (
        to_f64(ray.origin) - to_f64(solid.center),
        half_height + radius,
    );
    if !(is_ordinary(size, offset, direction) & (min(half_height, radius) > SLENDER * size)) {
        return Verdict::Unsure;
    }
    // A cone lies inside its cylinder.
    if misses_cylinder(solid, offset, direction) {
        return Verdict::Miss;
    }
    let slack = TOUCH * (size + l1_norm(offset));
    let (middle_width, slope) = match profile {
        Profile::Cylinder(_) => (radius + slack, 0.0),
        Profile::Cone(_) => {
            // Wider by enough that its apex lies past the slab.
            let slope = -0.5 * radius / half_height;
            (0.5 * radius + slack * (1.0 - slope), slope)
        }
    };
    let (height, rise) = (axis.dot(offset), axis.dot(direction));
    let (far_end, per_rise) = ((half_height + slack).copysign(rise), 1.0 / rise);
    let (slab_entry, slab_exit) = (
        (-far_end - height) * per_rise,
        (far_end - height) * per_rise,
    );

    // Going on from near the solid keeps a far start from cancelling. 0 × ∞ drops out.
    let closest = -offset.dot(direction) / direction.length_squared();
    let lead = size / direction.abs().max_element();
    let from = max(slab_entry, max(closest - lead, 0.0));
    let (start, height) = (offset + direction * from, height + rise * from);
    let (radial, drift) = (start - axis * height, direction - axis * rise);
    let (width, widening) = (middle_width + slope * height, slope * rise);

    // The first root of a·t² − 2·closing·t + excess is excess / (closing + √discriminant), whatever
    // the sign of a. In this form the discriminant does not cancel near the apex.
    let (closing, excess) = (
        width * widening - radial.dot(drift),
        radial.length_squared() - width * width,
    );
    let discriminant =
        (drift * width - radial * widening).length_squared() - radial.cross(drift).length_squared();
    let divisor = closing + sqrt(max(discriminant, 0.0));
    let time_left = min(slab_exit, closest + lead) - from;
    let is_by_side = (discriminant >= 0.0) & (divisor > 0.0) & (excess <= divisor * time_left);
    if !((time_left >= 0.0) & (is_by_side | (excess <= 0.0))) {
        return Verdict::Miss;
    }
    let onwards = max(excess / divisor, 0.0) * f64::from(u8::from(excess > 0.0));
    if max(from + onwards, 0.0) == 0.0 {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(from + onwards, max_t) else {
        return Verdict::Miss;
    };
    let point = start + direction * onwards;
    let outwards = solid.radial(point);
    let side = outwards - axis * (slope * outwards.length());
    let normal = if excess > 0.0 && outwards != DVec3::ZERO {
        normalize_or_y(side)
    } else {
        axis * -1f64.copysign(rise)
    };
    Verdict::Hit(RayHit::new(
        t,
        to_f32(point + to_f64(solid.center)),
        to_f32(normal + 0.0),
        false,
    ))
}

/// Clips the ray to the planes of the faces, four at a time.
pub(in crate::kernel) fn polyhedron(
    ray: &Ray<Xyz>,
    polyhedron: &PolyhedronData,
    max_t: f32,
) -> Verdict<RayHit<Xyz>> {
    with_simd!(f64x4, simd => cast_by_clipping(simd, ray, polyhedron, max_t))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn cast_by_clipping<S: Simd>(
    simd: S,
    ray: &Ray<Xyz>,
    polyhedron: &PolyhedronData,
    max_t: f32,
) -> Verdict<RayHit<Xyz>> {
    prefetch_lines::<4>(polyhedron.hull.planes.as_ptr().cast());
    let (hull, center, direction) = (
        &*polyhedron.hull,
        polyhedron.center(),
        to_f64(ray.direction),
    );
    let offset = to_f64(ray.origin) - center;
    let radius = polyhedron.radius();
    if hull.planes.is_empty() || !is_ordinary(radius, offset, direction) {
        return Verdict::Unsure;
    }
    let reach = radius * (1.0 + NEAR) + TOUCH * l1_norm(offset);
    if offset.cross(direction).length_squared() > reach * reach * direction.length_squared() {
        return Verdict::Miss;
    }
    let Some(normal_matrix) = polyhedron.normal_matrix() else {
        return Verdict::Unsure;
    };
    let (start, along) = (
        normal_matrix.transpose_mul_vec3(offset),
        normal_matrix.transpose_mul_vec3(direction),
    );
    let slack = TOUCH * (hull.radius + l1_norm(start));
    let planes = hull.planes.as_slice();
    let Some((entry, plane)) = clip(simd, planes, start, along, slack) else {
        return Verdict::Miss;
    };
    if entry <= 0.0 {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(entry, max_t) else {
        return Verdict::Miss;
    };
    let [x, y, z, _] = &planes[plane / 4];
    let mut normal = normal_matrix * DVec3::new(x[plane % 4], y[plane % 4], z[plane % 4]);
    if !polyhedron.is_rigid() {
        normal = normalize_or_y(normal);
    }
    let point = to_f64(ray.origin) + direction * entry;
    Verdict::Hit(RayHit::new(t, to_f32(point), to_f32(normal + 0.0), false))
}

/// When the ray is first behind every plane, or 0 if it starts so, and the last plane that it passes.
#[cfg_attr(not(unoptimized), inline(always))]
fn clip<S: Simd>(
    simd: S,
    planes: &[[[f64; 4]; 4]],
    start: DVec3,
    direction: DVec3,
    slack: f64,
) -> Option<(f64, usize)> {
    let zero = f64x4::splat(simd, 0.0);
    let (mut entries, mut exits, mut entry_rows, mut row) = (zero, zero + f64::MAX, zero, zero);
    for &[x, y, z, distances] in planes {
        let normals = DVec3x4::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd));
        let (depths, rates) = (
            f64x4::simd_from(simd, distances) + slack - normals.dot(start),
            normals.dot(direction),
        );
        // Running along a plane, the ray leaves it before all time or never; 0/0 drops out.
        let (times, is_entering) = (depths / (rates + 0.0), rates.simd_lt(0.0));
        let is_later = is_entering & times.simd_gt(entries);
        (entries, entry_rows) = (
            is_later.select(times, entries),
            is_later.select(row, entry_rows),
        );
        exits = is_entering.select(exits, times).lesser(exits);
        row += 1.0;
    }
    let entry = entries.max_element();
    let lane = entries.lane_of(entry);
    (entry <= exits.min_element()).then(|| (entry, entry_rows[lane] as usize * 4 + lane))
}
