//! Thresholds, each a fraction of the size of the problem, so that none depends on the unit of
//! length.

use crate::math::{EPSILON, inverse_power_of_two};

/// The promised tolerance, 2⁻²⁰, as a fraction of the largest coordinate.
pub(super) const TOLERANCE: f64 = 8.0 * EPSILON;

/// Above the rounding error of `f64` arithmetic. Allowing this much keeps exact touches, and
/// makes neighbouring triangles overlap rather than leave a crack.
pub(super) const TOUCH: f64 = inverse_power_of_two(44);

/// About the square root of `f64`'s precision, which is what near-parallel features keep. Shorter
/// offsets have no direction, and smaller radii count as none.
pub(super) const NEAR: f64 = inverse_power_of_two(27);

/// A longer offset between nearest points is a normal that needs no checking.
pub(super) const CLEAR: f64 = inverse_power_of_two(20);

/// The squared sine of a corner below which a face is left to its edges: its normal would be
/// more wrong than the face is wide.
pub(super) const SLIVER: f64 = inverse_power_of_two(56);
