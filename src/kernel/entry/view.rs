//! A line against the pieces of an inflated solid: balls, capsules and offset faces.
//!
//! Seen along the line, the line is the origin and its length is z, so most of each test is 2D.
//! Every piece lies inside the whole solid, so the first piece entered gives the solid's entry.

use glam::DVec3;

use crate::kernel::nearest::triangle::Patch;
use crate::kernel::slabs::Slabs;
use crate::math::{Rotation, Span, clamp_unit, inverse_power_of_two, length, max, min, sqrt};

/// What a piece that is not entered returns.
pub(crate) const MISS: f64 = f64::INFINITY;

pub(super) struct View {
    rotation: Rotation,
    speed: f64,
    slowness: f64,
    radius: f64,
    slack: f64,
}

impl View {
    /// `motion` must not be zero.
    #[inline(always)]
    pub fn new(motion: DVec3, radius: f64, slack: f64) -> Self {
        let speed = length(motion);
        let slowness = 1.0 / speed;
        // The reflection that swaps the motion with the nearer end of the Z axis.
        let mirror = DVec3::new(motion.x, motion.y, motion.z + speed.copysign(motion.z));
        let scale = slowness / mirror.z.abs();
        let axes = [
            DVec3::X - mirror * (motion.x * scale),
            DVec3::Y - mirror * (motion.y * scale),
            motion * slowness,
        ];
        Self {
            rotation: Rotation { axes },
            speed,
            slowness,
            radius,
            slack,
        }
    }

    #[inline(always)]
    pub fn see(&self, vector: DVec3) -> DVec3 {
        self.rotation.undo(vector)
    }

    /// The time at which the line has gone `length`.
    #[inline(always)]
    pub fn time(&self, length: f64) -> f64 {
        length * self.slowness
    }

    /// Whether the line stays out of reach of a box for the whole `window` of time.
    #[inline(always)]
    pub fn misses(&self, bounds: Slabs, window: Span) -> bool {
        let aside = max(
            max(bounds.low.x, -bounds.high.x),
            max(bounds.low.y, -bounds.high.y),
        );
        let along = max(
            bounds.low.z - window.high * self.speed,
            window.low * self.speed - bounds.high.z,
        );
        max(aside, along) > self.radius + 2.0 * self.slack
    }

    #[inline(always)]
    pub fn ball(&self, center: DVec3) -> f64 {
        let aside_squared = center.x * center.x + center.y * center.y;
        let reach = self.radius + 2.0 * self.slack;
        let entry = center.z - sqrt(max(self.radius * self.radius - aside_squared, 0.0));
        max(entry, MISS.copysign(aside_squared - reach * reach))
    }

    /// Negative when the line misses the endless cylinder around an edge.
    #[inline(always)]
    pub fn cylinder_overlap(&self, start: DVec3, edge: DVec3) -> (f64, f64) {
        // Makes an edge that is seen end-on lean a little, so that its nearer end is chosen.
        const LEAN: f64 = inverse_power_of_two(200);
        let seen_squared = edge.x * edge.x + edge.y * edge.y + LEAN * (edge.z * edge.z);
        let (reach, aside) = (
            self.radius + self.slack,
            start.x * edge.y - start.y * edge.x,
        );
        (reach * reach * seen_squared - aside * aside, seen_squared)
    }

    /// A capsule is a ball slid along an edge, and that ball's entry is convex in its place. So
    /// the first ball entered is the endless cylinder's, clamped to the edge: there is no seam.
    #[inline(always)]
    pub fn capsule(&self, start: DVec3, edge: DVec3) -> f64 {
        let (overlap, seen_squared) = self.cylinder_overlap(start, edge);
        let lead = edge.z * sqrt(max(overlap, 0.0) / (seen_squared + edge.z * edge.z));
        let place = clamp_unit(-(start.x * edge.x + start.y * edge.y + lead) / seen_squared);
        self.ball(start + edge * place)
    }

    /// The first entry into `N` capsules. Laying them out by component lets them share registers.
    #[inline(always)]
    pub fn capsules<const N: usize>(&self, edges: [(DVec3, DVec3); N]) -> f64 {
        let mut parts = [[0.0; N]; 6];
        for (i, (start, edge)) in edges.into_iter().enumerate() {
            for (part, value) in parts
                .iter_mut()
                .zip([start.x, start.y, start.z, edge.x, edge.y, edge.z])
            {
                part[i] = value;
            }
        }
        let mut entries = [MISS; N];
        for (i, entry) in entries.iter_mut().enumerate() {
            let vector = |first: usize| {
                DVec3::new(parts[first][i], parts[first + 1][i], parts[first + 2][i])
            };
            *entry = self.capsule(vector(0), vector(3));
        }
        entries.into_iter().fold(MISS, min)
    }

    /// Where the line meets a face's plane once that is moved towards it by the radius.
    #[inline(always)]
    fn offset_plane(&self, corner: DVec3, patch: &Patch) -> (f64, DVec3) {
        let lift = (self.radius * sqrt(patch.area_squared)).copysign(patch.normal.z);
        let entry = (patch.normal.dot(corner) - lift) / patch.normal.z;
        (entry, DVec3::new(-corner.x, -corner.y, entry - corner.z))
    }

    #[inline(always)]
    pub fn triangle(&self, corner: DVec3, patch: &Patch) -> f64 {
        let (entry, point) = self.offset_plane(corner, patch);
        [MISS, entry][usize::from(patch.triangle_covers(point))]
    }

    #[inline(always)]
    pub fn parallelogram(&self, corner: DVec3, patch: &Patch) -> f64 {
        let (entry, point) = self.offset_plane(corner, patch);
        [MISS, entry][usize::from(patch.parallelogram_covers(point))]
    }
}
