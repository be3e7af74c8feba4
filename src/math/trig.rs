//! Trigonometry by series, because a platform's own differs between machines.

use super::sqrt;

/// The Taylor coefficients ±1/k! of every second k from `first`.
const fn taylor_coefficients(first: usize) -> [f64; 10] {
    let (mut coefficients, mut term) = ([1.0; 10], 1);
    while term < coefficients.len() {
        let power = first + 2 * term;
        coefficients[term] = -coefficients[term - 1] / (power * (power - 1)) as f64;
        term += 1;
    }
    coefficients
}

/// A polynomial by Estrin's scheme, whose products wait less for each other than Horner's.
#[inline(always)]
fn polynomial(c: &[f64; 10], x: f64) -> f64 {
    let (x2, pair) = (x * x, |low: usize| c[low] + c[low + 1] * x);
    let x4 = x2 * x2;
    (pair(0) + pair(2) * x2) + (pair(4) + pair(6) * x2) * x4 + pair(8) * (x4 * x4)
}

/// The sine of an angle from −π/2 to π/2, to within 4e-15.
#[inline(always)]
pub(crate) fn sin(radians: f64) -> f64 {
    radians * polynomial(&const { taylor_coefficients(1) }, radians * radians)
}

/// The cosine of an angle from −π/2 to π/2, to within 4e-15.
#[inline(always)]
pub(crate) fn cos(radians: f64) -> f64 {
    polynomial(&const { taylor_coefficients(0) }, radians * radians)
}

/// The angle of a point (x, y) whose x is not negative, to a relative 1e-15. The origin's is NaN.
pub(crate) fn atan2(y: f64, mut x: f64) -> f64 {
    // Adding the length to x halves the angle. After three times, the tangent is at most 0.2.
    for _ in 0..3 {
        x += sqrt(x * x + y * y);
    }
    let tangent = y / x;
    let series = (0..11).rev().fold(0.0, |tail: f64, term: i32| {
        1.0 / f64::from(2 * term + 1) - tail * tangent * tangent
    });
    8.0 * tangent * series
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    #[test]
    fn the_series_match_the_platform() {
        for step in -1000..=1000 {
            let angle = core::f64::consts::FRAC_PI_2 * f64::from(step) / 1000.0;
            let (sine, cosine) = angle.sin_cos();
            assert!((sin(angle) - sine).abs() <= 4e-15 && (cos(angle) - cosine).abs() <= 4e-15);
            assert!((atan2(3.0 * sine, 3.0 * cosine) - angle).abs() <= 1e-15 * angle.abs());
        }
    }
}
