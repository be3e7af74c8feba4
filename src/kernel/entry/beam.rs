//! A line against the pieces of an inflated solid: balls, capsules and offset faces.
//!
//! Every piece lies inside the whole solid, so the first piece entered gives the solid's entry.
//! Crossing a vector with the motion leaves the part that is seen along the line, times the speed.

use glam::DVec3;

use crate::kernel::patch::Patch;
use crate::math::{Real, Triple, inverse_power_of_two};

/// What a piece that is not entered returns.
pub(crate) const MISS: f64 = f64::INFINITY;

/// A line from the origin, with a radius.
pub(crate) struct Beam {
    motion: DVec3,
    speed_squared: f64,
    radius: f64,
    slack: f64,
}

/// An edge, as it is seen along a beam.
pub(crate) struct Sighting<T> {
    start: Triple<T>,
    edge: Triple<T>,
    aside: Triple<T>,
    drift: Triple<T>,
    drift_squared: T,
}

impl Beam {
    #[inline(always)]
    pub fn new(motion: DVec3, radius: f64, slack: f64) -> Self {
        Self {
            motion,
            speed_squared: motion.length_squared(),
            radius,
            slack,
        }
    }

    /// The square of the radius and some slacks, as it is seen.
    #[inline(always)]
    fn reach_squared(&self, slacks: f64) -> f64 {
        let reach = self.radius + slacks * self.slack;
        reach * reach * self.speed_squared
    }

    #[inline(always)]
    pub fn ball(&self, center: DVec3) -> f64 {
        self.ball_at(
            center.cross(self.motion).length_squared(),
            center.dot(self.motion),
        )
    }

    #[inline(always)]
    fn ball_at<T: Real>(&self, aside_squared: T, ahead: T) -> T {
        let chord_squared =
            ahead.filled(self.radius * self.radius * self.speed_squared) - aside_squared;
        let entry = (ahead - chord_squared.greater(ahead.filled(0.0)).root())
            * ahead.filled(1.0 / self.speed_squared);
        ahead
            .filled(self.reach_squared(2.0))
            .if_at_least(aside_squared, entry, ahead.filled(MISS))
    }

    #[inline(always)]
    pub fn sight<T: Real>(&self, start: Triple<T>, edge: Triple<T>) -> Sighting<T> {
        // Makes an edge that is seen end-on lean a little, so that its nearer end is chosen.
        const LEAN: f64 = inverse_power_of_two(130);
        let motion = start.filled(self.motion);
        let (aside, drift) = (start.cross(motion), edge.cross(motion));
        let lean = edge.length_squared() * edge.x.filled(LEAN * self.speed_squared);
        Sighting {
            start,
            edge,
            aside,
            drift,
            drift_squared: drift.length_squared() + lean,
        }
    }

    /// Whether the line meets an edge's capsule at all, which is known long before the time is.
    #[inline(always)]
    pub fn meets(&self, seen: &Sighting<f64>) -> bool {
        let place = (-seen.aside.dot(seen.drift) / seen.drift_squared).clamp_unit();
        (seen.aside + seen.drift * place).length_squared() <= self.reach_squared(2.0)
    }

    /// A capsule is a ball slid along an edge, and that ball's entry is convex in its place. So
    /// the first ball entered is the endless cylinder's, clamped to the edge: there is no seam.
    #[inline(always)]
    pub fn enter<T: Real>(&self, seen: &Sighting<T>) -> T {
        let Sighting {
            start,
            edge,
            aside,
            drift,
            drift_squared,
        } = *seen;
        let (motion, lanes) = (start.filled(self.motion), drift_squared);
        let overlap = drift_squared * lanes.filled(self.reach_squared(1.0))
            - aside.cross(drift).length_squared();
        let (rise, scale) = (
            edge.dot(motion),
            (edge.length_squared() * lanes.filled(self.speed_squared)).inverse(),
        );
        let lead = rise * (overlap.greater(lanes.filled(0.0)) * scale).root();
        let place = ((aside.dot(drift) + lead) * -drift_squared.inverse()).clamp_unit();
        self.ball_at(
            (aside + drift * place).length_squared(),
            start.dot(motion) + rise * place,
        )
    }

    #[inline(always)]
    pub fn capsule<T: Real>(&self, start: Triple<T>, edge: Triple<T>) -> T {
        self.enter(&self.sight(start, edge))
    }

    /// A face, moved by the radius towards the line's start.
    #[inline(always)]
    pub(in crate::kernel) fn face<T: Real>(
        &self,
        corner: Triple<T>,
        patch: &Patch<T>,
        kind: T,
    ) -> T {
        let motion = corner.filled(self.motion);
        let closing = patch.normal.dot(motion);
        let lift = patch.area_squared.root() * kind.filled(self.radius).with_sign_of(closing);
        let entry = (patch.normal.dot(corner) - lift) * closing.inverse();
        patch.cover(motion * entry - corner, kind).if_at_least(
            kind.filled(0.0),
            entry,
            kind.filled(MISS),
        )
    }
}
