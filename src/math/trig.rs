//! Trigonometry by series, because a platform's own differs between machines.

/// The cosine of an angle from −π/2 to π/2, to within 4e-15, by its Taylor series in Horner's form.
pub(crate) fn cos(radians: f64) -> f64 {
    let square = radians * radians;
    (1..=9).rev().fold(1.0, |tail, term: i32| {
        1.0 - tail * square / f64::from(2 * term * (2 * term - 1))
    })
}
