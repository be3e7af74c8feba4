//! Roots of polynomials.

use super::{Span, inverse_power_of_two, max, min, sqrt};

/// The real roots of a·x² + b·x + c, the smaller first.
pub(crate) fn quadratic_roots(a: f64, b: f64, c: f64) -> Option<[f64; 2]> {
    let discriminant = b * b - 4.0 * a * c;
    // Adding like signs, then using the product of the roots, avoids cancellation.
    let q = -0.5 * (b + sqrt(discriminant).copysign(b));
    (discriminant > 0.0).then(|| [min(q / a, c / q), max(q / a, c / q)])
}

/// Where a function, given as its value and slope, passes upwards through zero in a `bracket` of
/// non-negative arguments. Returns an end of the bracket if it does not.
pub(crate) fn rising_root(mut bracket: Span, function: impl Fn(f64) -> (f64, f64)) -> f64 {
    const NEWTON_STEPS: u32 = 24;
    const CONVERGED: f64 = inverse_power_of_two(48);

    let mut x = bracket.low;
    for step in 0..NEWTON_STEPS + u64::BITS {
        let (value, slope) = function(x);
        if value < 0.0 {
            bracket.low = x;
        } else {
            bracket.high = x;
        }
        let newton = x - value / slope;
        if slope > 0.0 && (newton - x).abs() <= CONVERGED * x {
            break;
        }
        // Halving the bits, not the values, ends within 64 steps at any scale.
        let middle = f64::from_bits(bracket.low.to_bits().midpoint(bracket.high.to_bits()));
        if middle <= bracket.low {
            return bracket.high;
        }
        let inside = bracket.low < newton && newton < bracket.high;
        x = match (step < NEWTON_STEPS, inside) {
            (true, true) => newton,
            (true, false) => bracket.low.midpoint(bracket.high),
            (false, _) => middle,
        };
    }
    x
}
