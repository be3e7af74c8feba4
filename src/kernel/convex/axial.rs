//! A point against a cylinder or a cone.
//!
//! In the half plane through the axis and the point, the solid is a rectangle or a right triangle.
//! Coordinates there are x, out from the axis, and y, along it from the centre.

use glam::{DVec2, DVec3};

use super::difference::Difference;
use super::support::Support;
use crate::kernel::witness::{CoreContact, WitnessPoints};
use crate::math::{Compare, max, min};
use crate::primitives::AxialSolid;

/// A solid of revolution, by its outline.
#[derive(Clone, Copy)]
pub(in crate::kernel) enum Profile<'a> {
    Cylinder(&'a AxialSolid),
    Cone(&'a AxialSolid),
}

impl<'a> Profile<'a> {
    /// B's, if it has one and A is a point.
    #[inline(always)]
    pub(super) fn of_pair(difference: &Difference<'a>) -> Option<Self> {
        match (&difference.a, &difference.b) {
            (Support::Point, Support::Cylinder(solid)) => Some(Self::Cylinder(solid)),
            (Support::Point, Support::Cone(solid)) => Some(Self::Cone(solid)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn solid(self) -> &'a AxialSolid {
        let (Self::Cylinder(solid) | Self::Cone(solid)) = self;
        solid
    }

    /// The way from the solid to a point that is `offset` from its centre; zero inside. It has no
    /// branch, where [`contact`](Self::contact) has several.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn way_to(self, offset: DVec3) -> DVec3 {
        let (solid, (half_height, radius)) = (self.solid(), self.solid().dimensions());
        let y = solid.axis.dot(offset);
        let radial = offset - solid.axis * y;
        let x = radial.length();
        let (out, up) = match self {
            Self::Cylinder(_) => (
                max(x - radius, 0.0),
                y - max(min(y, half_height), -half_height),
            ),
            Self::Cone(_) => {
                let (height, drop) = (2.0 * half_height, half_height - y);
                let share = ((x * radius + drop * height) / (radius * radius + height * height))
                    .clamp_unit();
                // Beneath the slant, a point is inside or under the base.
                let is_beneath = (x * height <= drop * radius) & (x <= radius) & (drop >= 0.0);
                let on_slant = f64::from(u8::from(!is_beneath));
                let under = min(height - drop, 0.0) * (1.0 - on_slant);
                (
                    (x - share * radius) * on_slant,
                    (share * height - drop) * on_slant + under,
                )
            }
        };
        radial * (out / max(x, f64::MIN_POSITIVE)) + solid.axis * up
    }

    /// How a point that is `offset` from the centre lies to the surface, from outside or inside.
    #[inline]
    pub fn contact(self, offset: DVec3) -> CoreContact {
        let (solid, radial) = (self.solid(), self.solid().radial(offset));
        let point = DVec2::new(radial.length(), solid.axis.dot(offset));
        let (normal, gap) = match self {
            Self::Cylinder(_) => from_rectangle(point, solid.dimensions()),
            Self::Cone(_) => from_triangle(point, solid.dimensions()),
        };
        let outwards = if point.x > 0.0 {
            radial / point.x
        } else {
            solid.axis.any_orthonormal_vector()
        };
        let normal = outwards * normal.x + solid.axis * normal.y;
        CoreContact {
            witness: WitnessPoints {
                a: offset,
                b: offset - normal * gap,
            },
            normal,
            gap,
        }
    }
}

/// The normal and the signed distance at a corner that is `offset` behind the point.
#[inline(always)]
fn from_corner(offset: DVec2) -> (DVec2, f64) {
    (offset / offset.length(), offset.length())
}

#[inline(always)]
fn from_rectangle(point: DVec2, (half_height, radius): (f64, f64)) -> (DVec2, f64) {
    let (side, cap, end) = (
        point.x - radius,
        point.y.abs() - half_height,
        1f64.copysign(point.y),
    );
    if side > 0.0 && cap > 0.0 {
        from_corner(DVec2::new(side, cap * end))
    } else if side > cap {
        (DVec2::X, side)
    } else {
        (DVec2::Y * end, cap)
    }
}

#[inline(always)]
fn from_triangle(point: DVec2, (half_height, radius): (f64, f64)) -> (DVec2, f64) {
    let (from_apex, from_rim) = (
        point - DVec2::new(0.0, half_height),
        point - DVec2::new(radius, -half_height),
    );
    let down = DVec2::new(radius, -2.0 * half_height).normalize_or(DVec2::X);
    let (slant, base) = (from_apex.dot(down.perp()), -from_rim.y);
    if from_apex.dot(down) < 0.0 {
        from_corner(from_apex)
    } else if from_rim.dot(down) > 0.0 && from_rim.x > 0.0 {
        from_corner(from_rim)
    } else if slant >= base {
        (down.perp(), slant)
    } else {
        (DVec2::NEG_Y, base)
    }
}
