//! A mover's settings in the form that a move uses.

use glam::DVec3;

use crate::math::{EPSILON, sqrt};

/// How far a cosine may be off because a normal or an angle was rounded to f32.
const COSINE_ROUNDING: f64 = 2.0 * EPSILON;

/// A surface whose normal rises less than this is upright.
pub(super) const UPRIGHT: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rules {
    /// Unit.
    pub up: DVec3,
    pub skin: f64,
    /// The least that a walkable normal rises.
    pub walkable_cosine: f64,
    pub step_height: f64,
    pub snap_distance: f64,
}

impl Rules {
    /// How far `vector` points up.
    pub fn height(&self, vector: DVec3) -> f64 {
        self.up.dot(vector)
    }

    /// `vector` without its part along `up`.
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * self.height(vector)
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.height(normal) >= self.walkable_cosine
    }

    /// The rise of a walkable plane is this vector's dot product with a level motion.
    pub fn gradient(&self, normal: DVec3) -> DVec3 {
        self.level(normal) / -self.height(normal)
    }

    /// The most that the steepest walkable slope runs while it rises by one.
    pub fn steepest_run(&self) -> f64 {
        let cosine = self.walkable_cosine;
        cosine / sqrt(1.0 - cosine * cosine)
    }
}

/// The least rise of a walkable normal, for a slope limit from 0 to a right angle.
///
/// The cosine is its Taylor series, because a platform's `cos` differs between machines.
pub(super) fn walkable_cosine(max_slope: f64) -> f64 {
    let square = max_slope * max_slope;
    let cosine = (1..=9).rev().fold(1.0, |tail, term: i32| {
        1.0 - tail * square / f64::from(2 * term * (2 * term - 1))
    });
    (cosine - COSINE_ROUNDING).max(UPRIGHT)
}
