//! A straight feature, and the surface beside it if that is round.

use glam::{DVec2, DVec3};

use super::frame::Frame;
use crate::math::{Compare, max, sqrt};

/// How far round a curved side a patch may reach, as a share of its radius.
const ROUND_REACH: f64 = 0.25;

/// How the surface curves away to each side of an edge. The default is a sharp edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounding {
    /// At each end.
    pub radii: [f64; 2],
    /// Whether the edge is a capsule's core. Otherwise it lies in the surface.
    pub is_core: bool,
    /// The error of taking the cross-section for a circle, as a share of how far that drops.
    pub skew: f64,
}

impl Rounding {
    /// The greatest distance to one side at which the surface can be asked for.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        ROUND_REACH * max(self.radii[0], self.radii[1])
    }
}

/// In the patch's frame, where it has some length seen from above.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: DVec3,
    pub to: DVec3,
    pub rounding: Rounding,
    /// 1 if the shape lies below, and −1 if above.
    pub side: f64,
}

impl Edge {
    #[inline(always)]
    pub fn start(&self) -> DVec2 {
        self.from.truncate()
    }

    #[inline(always)]
    pub fn direction(&self) -> DVec2 {
        (self.to - self.from).truncate()
    }

    /// The parameter of the point that is nearest to `at`, seen from above.
    #[inline(always)]
    pub fn parameter(&self, at: DVec2) -> f64 {
        (at - self.start()).dot(self.direction()) / self.direction().length_squared()
    }

    #[inline(always)]
    pub fn radius(&self, t: f64) -> f64 {
        let [first, last] = self.rounding.radii;
        first + (last - first) * t
    }

    /// The height of the surface at `at`, if that is on the edge or the round side beside it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn height(&self, at: DVec2, frame: &Frame) -> Option<f64> {
        let (run, rise) = (self.direction().length_squared(), self.to.z - self.from.z);
        let (unclamped, tolerance) = (self.parameter(at), frame.lateral() * frame.lateral());
        let t = unclamped.clamp_unit();
        let (radius, height) = (self.radius(t), self.from.z + rise * t);
        let across = self.direction().perp_dot(at - self.start());
        let beside = across * across / run;
        let mut drop = 0.0;
        if beside > tolerance {
            drop = radius - sqrt(radius * radius - beside);
            let is_round = beside <= (ROUND_REACH * radius) * (ROUND_REACH * radius);
            if !(is_round && drop * self.rounding.skew <= frame.lateral()) {
                return None;
            }
        }
        if (unclamped - t) * (unclamped - t) * run > tolerance {
            return None;
        }
        if !self.rounding.is_core {
            return Some(height - self.side * drop);
        }

        // A capsule that is tilted by θ has its side r / cos θ from the core, from r · sin θ past
        // the end that leads. Up to there is that end's ball, of which only the tip counts.
        let (leading_height, from_leading) = if rise * self.side > 0.0 {
            (self.to.z, 1.0 - t)
        } else {
            (self.from.z, t)
        };
        let (past, length) = (from_leading * from_leading * run, run + rise * rise);
        if past <= tolerance {
            Some(leading_height + self.side * (radius - drop))
        } else if past * length >= (radius * rise) * (radius * rise) {
            Some(height + self.side * (radius - drop) * sqrt(length / run))
        } else {
            None
        }
    }
}
