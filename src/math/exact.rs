//! Determinants of `f32` points, with the exact sign. Each is worked out in plain `f64`, and
//! again without rounding if that cancels, in Shewchuk's floating-point expansions.
//!
//! A product of two `f32` is exact in `f64`, and one of three neither overflows nor underflows.

use glam::{DVec3, Vec3Swizzles};

use super::scalar::inverse_power_of_two;
use super::vector::{Xyz, l1_norm, to_f64};

/// Bounds the rounding of a plain determinant of differences, as a share of its permanent: the sum
/// of its terms' magnitudes.
const DETERMINANT_ERROR: f64 = inverse_power_of_two(49);

/// An exact sum of up to `N` terms, as parts that share no bits, the smallest first.
struct Expansion<const N: usize> {
    parts: [f64; N],
    len: usize,
}

impl<const N: usize> Expansion<N> {
    const ZERO: Self = Self {
        parts: [0.0; N],
        len: 0,
    };

    fn add(&mut self, mut term: f64) {
        if term == 0.0 {
            return;
        }
        let mut len = 0;
        for index in 0..self.len {
            // Knuth's two-sum: `sum + error` is exactly `term + part`.
            let part = self.parts[index];
            let sum = term + part;
            let of_part = sum - term;
            let error = (term - (sum - of_part)) + (part - of_part);
            self.parts[len] = error;
            len += usize::from(error != 0.0);
            term = sum;
        }
        self.parts[len] = term;
        self.len = len + usize::from(term != 0.0);
    }

    /// Adds `factor · (to − from)`, which counts as four terms.
    fn add_scaled_difference(&mut self, factor: f64, from: f32, to: f32) {
        // Halves of 26 and 27 bits, whose products with 24 bits are exact.
        let high = f64::from_bits(factor.to_bits() & !((1 << 27) - 1));
        for half in [high, factor - high] {
            self.add(half * f64::from(to));
            self.add(half * f64::from(-from));
        }
    }

    fn parts(&self) -> &[f64] {
        &self.parts[..self.len]
    }

    fn rounded(&self) -> f64 {
        self.parts().iter().fold(0.0, |sum, part| sum + part)
    }
}

/// One coordinate of (b − a) × (c − a), as a × b + b × c + c × a.
fn exact_area([a, b, c]: [Xyz; 3], axis: usize) -> Expansion<6> {
    let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
    let mut area = Expansion::ZERO;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        area.add(f64::from(from[i]) * f64::from(to[j]));
        area.add(f64::from(-from[j]) * f64::from(to[i]));
    }
    area
}

#[cold]
fn exact_volume(triangle: [Xyz; 3], point: Xyz) -> f64 {
    let mut volume = Expansion::<72>::ZERO;
    for (axis, (from, to)) in triangle[0].into_iter().zip(point).enumerate() {
        if from != to {
            for &part in exact_area(triangle, axis).parts() {
                volume.add_scaled_difference(part, from, to);
            }
        }
    }
    volume.rounded()
}

/// (b − a) × (c − a) in plain `f64`, and each coordinate's permanent.
#[inline(always)]
fn plain_area_normal([a, b, c]: [Xyz; 3]) -> (DVec3, DVec3) {
    let (u, v) = (to_f64(b) - to_f64(a), to_f64(c) - to_f64(a));
    let (plus, minus) = (u.yzx() * v.zxy(), u.zxy() * v.yzx());
    (plus - minus, plus.abs() + minus.abs())
}

/// (b − a) × (c − a), to about 2⁻⁴² of its length. It is zero only for collinear points.
#[inline(always)]
pub(crate) fn area_normal(triangle: [Xyz; 3]) -> DVec3 {
    #[cold]
    fn exactly(triangle: [Xyz; 3]) -> DVec3 {
        DVec3::from_array([0, 1, 2].map(|axis| exact_area(triangle, axis).rounded()))
    }
    let (normal, permanents) = plain_area_normal(triangle);
    if l1_norm(normal) >= inverse_power_of_two(8) * permanents.element_sum() {
        normal
    } else {
        exactly(triangle)
    }
}

/// Whether the triangle runs counter-clockwise, seen from far along a coordinate axis.
#[inline]
pub(crate) fn turns_left(triangle: [Xyz; 3], axis: usize) -> bool {
    let (normal, permanents) = plain_area_normal(triangle);
    if normal[axis].abs() >= DETERMINANT_ERROR * permanents[axis] {
        return normal[axis] > 0.0;
    }
    exact_area(triangle, axis).rounded() > 0.0
}

/// About six times the volume between a triangle and a point: positive if the point is in front,
/// and zero only if it is in the triangle's plane.
#[inline]
pub(crate) fn side(triangle: [Xyz; 3], point: Xyz) -> f64 {
    volume_to_within(triangle, point, 1.0)
}

/// The same, to a relative 2⁻²⁰.
#[inline]
pub(crate) fn six_volumes(triangle: [Xyz; 3], point: Xyz) -> f64 {
    volume_to_within(triangle, point, inverse_power_of_two(20))
}

#[inline(always)]
fn volume_to_within(triangle: [Xyz; 3], point: Xyz, share: f64) -> f64 {
    let (normal, permanents) = plain_area_normal(triangle);
    let offset = to_f64(point) - to_f64(triangle[0]);
    let volume = normal.dot(offset);
    if volume.abs() * share >= DETERMINANT_ERROR * permanents.dot(offset.abs()) {
        return volume;
    }
    exact_volume(triangle, point)
}
