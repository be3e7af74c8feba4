//! A mover's settings in the form that a move uses.

use glam::DVec3;

use crate::math::{EPSILON, cos, sqrt};

/// How far a cosine may be off because a normal or an angle was rounded to f32.
const COSINE_ROUNDING: f64 = 2.0 * EPSILON;

/// A motion that rises by less than this share of its length is level, but for rounding.
const LEVEL: f64 = 8.0 * EPSILON;

/// The slack is this share of the skin, where f32 is fine enough.
const SLACK_SHARE: f64 = 1.0 / 32.0;

/// The least slack, as a share of the largest coordinate: a few roundings of a position.
pub(super) const ROUNDING: f64 = 4.0 * EPSILON;

/// The gaps that a move keeps, which grow where f32 is too coarse for the mover's skin.
#[derive(Clone, Copy)]
pub(super) struct Clearance {
    pub skin: f64,
    /// How much of the skin a sweep may use up.
    pub slack: f64,
}

impl Clearance {
    /// Ground within a second skin still counts as stood on.
    pub fn contact_margin(&self) -> f64 {
        2.0 * self.skin + self.slack
    }
}

/// A surface whose normal rises less than this is upright.
pub(super) const UPRIGHT: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    /// Unit.
    pub up: DVec3,
    pub skin: f64,
    /// The least that a walkable normal rises.
    pub walkable_cosine: f64,
    pub step_height: f64,
    pub snap_distance: f64,
    /// May be infinite.
    pub max_push: f64,
    /// `None` for a share of the shape's width.
    pub min_tread: Option<f64>,
}

impl Settings {
    /// For a shape whose coordinates reach `magnitude`.
    pub fn clearance(&self, magnitude: f64) -> Clearance {
        let rounding = ROUNDING * magnitude;
        let skin = self.skin.max(4.0 * rounding);
        let slack = (skin * SLACK_SHARE).max(rounding);
        Clearance { skin, slack }
    }

    pub fn is_rising(&self, motion: DVec3) -> bool {
        let rise = self.height(motion);
        rise > 0.0 && rise > LEVEL * motion.length()
    }

    /// How far `vector` points up.
    pub fn height(&self, vector: DVec3) -> f64 {
        self.up.dot(vector)
    }

    /// `vector` without its part along `up`.
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector - self.up * self.height(vector)
    }

    /// The level part of a motion: zero if it is only the rounding of a fall along a slanting `up`.
    pub fn level_motion(&self, motion: DVec3) -> DVec3 {
        let level = self.level(motion);
        if level.length_squared() > LEVEL * LEVEL * motion.length_squared() {
            level
        } else {
            DVec3::ZERO
        }
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.height(normal) >= self.walkable_cosine
    }

    /// The normal of the slope that turns a unit fall into `slide`, if that slope is walkable.
    ///
    /// On a plane, slide = −up + (up·n) n. So up + slide lies along n, and its length is up·n.
    pub fn walkable_normal_under(&self, slide: DVec3) -> Option<DVec3> {
        let normal = (self.up + slide).try_normalize()?;
        let is_held = (self.up + slide).length() > 0.5 * self.walkable_cosine;
        (is_held && self.is_walkable(normal)).then_some(normal)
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
pub(super) fn walkable_cosine(max_slope: f64) -> f64 {
    (cos(max_slope) - COSINE_ROUNDING).max(UPRIGHT)
}
