//! What a cylinder or a cone shows: a disc, a line of its side, or the apex.

use core::f64::consts::FRAC_1_SQRT_2;

use glam::{DAffine2, DVec3};

use super::view::{LEAST_COSINE, View};
use crate::kernel::manifold::edge::Rounding;
use crate::kernel::manifold::feature::{Feature, Kind};
use crate::kernel::manifold::frame::SKEW;
use crate::math::{max, sqrt, to_f64};
use crate::primitives::AxialSolid;

/// A cylinder shows its cap if the normal is nearer to its axis than this cosine.
const CAP_COSINE: f64 = 0.72;

/// The cosines of the angles at which a rim is sampled.
const RIM: [f64; 16] = {
    let (a, b, c) = (
        0.923_879_532_511_286_7,
        FRAC_1_SQRT_2,
        0.382_683_432_365_089_8,
    );
    [
        1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a,
    ]
};

impl View<'_> {
    /// The axis and the centre, and the unit way from the axis towards the other shape.
    #[inline]
    fn axial(self, solid: &AxialSolid) -> (DVec3, DVec3, DVec3) {
        let radial = solid.radial(self.frame.normal() * self.side);
        (
            self.frame.vector(solid.axis),
            self.frame.point(to_f64(solid.center)),
            self.frame.vector(radial.normalize_or_zero()),
        )
    }

    #[inline(never)]
    pub(super) fn cylinder<'a, const ROWS: usize>(
        self,
        solid: &AxialSolid,
    ) -> Option<Feature<'a, ROWS>> {
        let ((axis, center, outwards), (half_height, radius)) =
            (self.axial(solid), solid.dimensions());
        if axis.z.abs() > CAP_COSINE {
            let end = half_height.copysign(axis.z * self.side);
            return self.disc(solid, center + axis * end);
        }
        let (middle, half) = (center + outwards * radius, axis * half_height);
        let rounding = Rounding {
            radii: [radius; 2],
            is_core: false,
            skew: axis.z.abs(),
        };
        Some(self.edge((middle - half, 0), (middle + half, 1), rounding))
    }

    #[inline(never)]
    pub(super) fn cone<'a, const ROWS: usize>(
        self,
        solid: &AxialSolid,
    ) -> Option<Feature<'a, ROWS>> {
        let ((axis, center, outwards), (half_height, radius)) =
            (self.axial(solid), solid.dimensions());
        let (base, apex) = (center - axis * half_height, center + axis * half_height);
        // The cosines between the way to the other shape, and the normals of the base and the side.
        let of_base = -axis.z * self.side;
        let slant = sqrt(radius * radius + 4.0 * half_height * half_height);
        let of_side = (2.0 * half_height * outwards.z * self.side - radius * of_base) / slant;
        let is_flat = half_height <= self.frame.thin() && of_base.abs() > LEAST_COSINE;
        if is_flat || of_base > max(of_side + 0.002, LEAST_COSINE) {
            return self.disc(solid, base);
        } else if outwards.z.abs() < 0.001 {
            // It points straight at the other shape, so no line of its side is nearer than the rest.
            return Some(self.point((apex, 1)));
        }
        let rounding = Rounding {
            radii: [radius, 0.0],
            is_core: false,
            skew: axis.z.abs() + radius / slant,
        };
        Some(self.edge((base + outwards * radius, 0), (apex, 1), rounding))
    }

    /// The samples depend only on the axis, since the solid has no turn about it.
    fn disc<'a, const ROWS: usize>(
        self,
        solid: &AxialSolid,
        center: DVec3,
    ) -> Option<Feature<'a, ROWS>> {
        let (radius, axis) = (solid.dimensions().1, self.frame.vector(solid.axis));
        if radius <= self.frame.thin() {
            return Some(self.point((center, 1)));
        } else if 4 * ROWS < RIM.len() {
            return None;
        }
        let is_along = solid.axis.dot(SKEW).abs() > 0.999;
        let across = solid.axis.cross(if is_along { DVec3::X } else { SKEW });
        let u = self.frame.vector(across.normalize() * radius);
        let v = axis.cross(u) * 1f64.copysign(axis.z);
        let from_unit = DAffine2::from_cols(u.truncate(), v.truncate(), center.truncate());
        let sample = |place: usize| {
            let (cosine, sine) = (RIM[place], RIM[(place + 12) % RIM.len()]);
            (center + u * cosine + v * sine, place + 2)
        };
        let mut disc = Feature::new(
            Kind::Disc(from_unit.inverse()),
            self.side,
            RIM.len(),
            sample,
        );
        disc.set_plane(center, axis);
        (disc.width, disc.bearing) = (2.0 * radius, u.truncate());
        Some(disc)
    }
}
