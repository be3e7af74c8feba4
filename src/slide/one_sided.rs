//! Which contacts with one-sided triangles count, so that a shape can pass through a platform.
//!
//! A set skips a triangle by the direction of each query. That is not enough for a shape that is
//! partly through: it meets the platform's inner edges from every side.

use core::cell::Cell;

use glam::DVec3;

use super::list::List;
use super::settings::Settings;
use super::surface::Surface;
use crate::kernel::project;
use crate::primitives::ShapeRef;

/// The most platforms, or parts of a curved one, that a shape is known to be passing through.
const MAX_PLATFORMS: usize = 8;

/// An edge belongs to a platform if it is within this slope of the platform's plane.
const BEND: f64 = 0.5;

/// A normal that has less than this along a triangle's front only brushes the triangle's rim.
const SIDEWAYS: f64 = 1.0 / 32.0;

/// A point of a triangle that the shape is passing through, and the unit normal of its front.
#[derive(Clone, Copy, Default)]
struct Platform {
    point: DVec3,
    front: DVec3,
}

/// What is known of the ground under the shape, which decides whether a rim is a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// At the start of a move, when the shape may be part of the way up a step.
    Unknown,
    InTheAir,
    OnGround,
}

pub(super) struct OneSidedRules<'a> {
    pub settings: &'a Settings,
    pub skin: f64,
    pub footing: Cell<Footing>,
    /// The move's motion if that points up, and otherwise zero.
    jump: DVec3,
    platforms: List<Platform, MAX_PLATFORMS>,
}

impl<'a> OneSidedRules<'a> {
    pub fn new(settings: &'a Settings, skin: f64, motion: DVec3) -> Self {
        Self {
            settings,
            skin,
            footing: Cell::new(Footing::Unknown),
            jump: if settings.is_rising(motion) {
                motion
            } else {
                DVec3::ZERO
            },
            platforms: List::new(),
        }
    }

    /// Notes an overlap at the start. One that is deeper than the skin is a passage.
    pub fn note_overlap(&mut self, point: DVec3, depth: f64, front: DVec3) {
        let is_known = |known: &Platform| known.front.dot(point - known.point).abs() <= self.skin;
        if depth > self.skin
            && self.platforms.len() < MAX_PLATFORMS
            && !self.platforms.iter().any(is_known)
        {
            self.platforms.push(Platform { point, front });
        }
    }

    /// Whether a triangle that faces `front` stops the shape, which is `shape` moved by `travel`.
    /// Off the ground, `is_supported` decides for the edge of a floor that is above the feet.
    pub fn blocks(
        &self,
        shape: &ShapeRef<'_>,
        travel: DVec3,
        surface: &Surface,
        front: DVec3,
        is_supported: &dyn Fn() -> bool,
    ) -> bool {
        let reach_past = |axis: DVec3| axis.dot(surface.point - travel) - project(shape, axis).low;
        let behind = reach_past(front);
        if behind <= self.skin {
            return true;
        }
        let is_being_passed = self.platforms.iter().any(|platform| {
            let offset = surface.point - platform.point;
            platform.front.dot(offset).abs() <= BEND * offset.length() + self.skin
        });
        let is_rim_above_steps = self.settings.is_walkable(front)
            && surface.normal.dot(front) < SIDEWAYS
            && behind > self.settings.step_height + self.skin;
        if is_being_passed || is_rim_above_steps {
            return false;
        }
        self.footing.get() == Footing::OnGround
            || !self.settings.is_walkable(front)
            || reach_past(self.settings.up) <= self.skin
            || is_supported()
    }

    /// Whether the shape is jumping out of a floor that faces `front`, and so needs no push from it.
    pub fn is_being_left(&self, front: DVec3) -> bool {
        self.settings.is_walkable(front) && self.jump.dot(front) > 0.0
    }
}
