//! The checks that all shapes share.

use super::ShapeError;

/// The largest coordinate for which accuracy is promised.
pub(crate) const MAX_COORDINATE: f32 = 1e12;

/// A field's name and its numbers.
pub(crate) type Field<'a> = (&'static str, &'a [f32]);

fn first_with(fields: &[Field<'_>], fault: impl Fn(f32) -> bool) -> Option<&'static str> {
    let (name, _) = fields
        .iter()
        .find(|(_, values)| values.iter().any(|&value| fault(value)))?;
    Some(name)
}

pub(super) fn check_finite(fields: &[Field<'_>]) -> Result<(), ShapeError> {
    first_with(fields, |value| !value.is_finite())
        .map_or(Ok(()), |field| Err(ShapeError::NotFinite { field }))
}

/// Checks a vector or a quaternion that has to be normalised.
pub(crate) fn check_direction(direction @ (field, values): Field<'_>) -> Result<(), ShapeError> {
    check_finite(&[direction])?;
    if values.iter().all(|&value| value == 0.0) {
        return Err(ShapeError::ZeroLength { field });
    }
    Ok(())
}

/// The index of the first vertex that is not finite, or is beyond the promised range.
pub(crate) fn first_out_of_range(vertices: &[[f32; 3]]) -> Option<usize> {
    let in_range = |vertex: &[f32; 3]| vertex.iter().all(|value| value.abs() <= MAX_COORDINATE);
    vertices.iter().position(|vertex| !in_range(vertex))
}

/// Checks positions, and sizes that cannot be negative. Range comes last, so that it never hides
/// a fault that constructors assert.
pub(crate) fn check(positions: &[Field<'_>], sizes: &[Field<'_>]) -> Result<(), ShapeError> {
    check_finite(positions)?;
    check_finite(sizes)?;
    if let Some(field) = first_with(sizes, |value| value < 0.0) {
        return Err(ShapeError::Negative { field });
    }
    let too_large = |value: f32| value.abs() > MAX_COORDINATE;
    first_with(positions, too_large)
        .or_else(|| first_with(sizes, too_large))
        .map_or(Ok(()), |field| Err(ShapeError::TooLarge { field }))
}

/// The outcome of `validate`, but for range: what constructors assert, and loading checks.
pub(crate) fn except_range(outcome: Result<(), ShapeError>) -> Result<(), ShapeError> {
    match outcome {
        Err(ShapeError::TooLarge { .. } | ShapeError::VertexTooLarge { .. }) => Ok(()),
        other => other,
    }
}

/// In a debug build, panics on any fault but range.
#[inline]
#[track_caller]
pub(crate) fn debug_assert_sound(validate: impl FnOnce() -> Result<(), ShapeError>) {
    if cfg!(debug_assertions)
        && let Err(error) = except_range(validate())
    {
        panic!("invalid shape: {error}");
    }
}
