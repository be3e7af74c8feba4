//! Points to build hulls from.

use glam::Vec3;

use super::drawn;
use super::random::Random;

/// Where a cloud's points lie.
pub type Spread = fn(&mut Random) -> Vec3;

pub const IN_A_BALL: Spread = |random| random.direction() * random.between(0.0, 1.0).cbrt();
pub const ON_A_SPHERE: Spread = Random::direction;
pub const IN_A_PLANE: Spread = |random| random.point(1.0).reject_from(Vec3::new(1.0, 2.0, 3.0));

/// In all of a workload's clouds: too many for the branch predictor to memorise.
pub const POINTS: usize = 30_000;

/// Clouds of `size` points each, and at least one.
pub fn clouds(size: usize, spread: Spread) -> Vec<Vec<Vec3>> {
    drawn(POINTS.div_ceil(size), |random| {
        (0..size).map(|_| spread(random)).collect()
    })
}
