//! A line against the pieces of an inflated solid: balls, capsules and offset faces.
//!
//! Every piece lies inside the whole solid, so the first piece entered gives the solid's entry.
//! Crossing a vector with the motion leaves the part that is seen along the line, times the speed.

use fearless_simd::Simd;
use glam::DVec3;

use crate::kernel::tolerance::SLIVER;
use crate::math::{Across, Quad, Quads, Real, Triple, inverse_power_of_two, length};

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

/// When the line enters the piece around an edge, and at what fraction of the edge.
#[derive(Clone, Copy)]
pub(crate) struct Crossing<T> {
    pub t: T,
    pub place: T,
}

/// When the line enters a polygon's solid, and what tells where.
pub(crate) struct PolygonCrossing<S: Simd> {
    pub t: f64,
    /// The time for the face alone.
    pub face: f64,
    pub rim: Crossing<Quad<S>>,
    /// The way from where the line enters the moved face to the polygon.
    pub lift: DVec3,
    /// How far inside each side that point is, times the side's length and a common factor.
    pub windings: Quad<S>,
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

    /// Whether the line may meet an edge's capsule, which is known long before the time is.
    #[inline(always)]
    pub fn may_meet(&self, seen: &Sighting<f64>) -> bool {
        // Multiplying through by the squared drift spares a division, but cancels.
        const ROUNDING: f64 = inverse_power_of_two(48);
        let closing = -seen.aside.dot(seen.drift);
        let nearest = closing.greater(0.0).lesser(seen.drift_squared);
        let excess = seen.aside.length_squared() * (1.0 - ROUNDING) - self.reach_squared(2.0);
        nearest * (2.0 * closing - nearest) >= excess * seen.drift_squared
    }

    /// Where the line enters an edge's endless cylinder: the place along the edge, the time times
    /// the squared speed, and a measure that is negative if the line passes it by.
    #[inline(always)]
    fn cylinder<T: Real>(&self, seen: &Sighting<T>) -> (T, T, T) {
        let Sighting {
            start,
            edge,
            aside,
            drift,
            drift_squared,
        } = *seen;
        let (motion, lanes) = (start.filled(self.motion), drift_squared);
        // The slack puts a line that starts on the side inside it, however nearly parallel it is.
        // The balls have more, so that they cover the seams.
        let reach_squared = lanes.filled(self.reach_squared(1.0 / 16.0));
        let overlap = drift_squared * reach_squared - aside.cross(drift).length_squared();
        let scale = (edge.length_squared() * lanes.filled(self.speed_squared)).inverse();
        let (rise, half_chord) = (
            edge.dot(motion),
            (overlap.greater(lanes.filled(0.0)) * scale).root(),
        );
        let place = (aside.dot(drift) + rise * half_chord) * -drift_squared.inverse();
        (
            place,
            start.dot(motion) - half_chord + rise * place,
            overlap,
        )
    }

    /// The part of that cylinder beside the edge.
    #[inline(always)]
    pub fn side<T: Real>(&self, seen: &Sighting<T>) -> Crossing<T> {
        let (place, ahead, overlap) = self.cylinder(seen);
        // The last term is NaN for an edge with no length.
        let cover = overlap.lesser(place).lesser(place.filled(1.0) - place);
        let t = ahead * place.filled(1.0 / self.speed_squared);
        Crossing {
            t: cover.if_at_least(place.filled(0.0), t, place.filled(MISS)),
            place,
        }
    }

    /// An edge's cylinder and the ball at its start: all that a closed chain of edges needs.
    #[inline(always)]
    pub fn link<T: Real>(&self, seen: &Sighting<T>) -> Crossing<T> {
        let ahead = seen.start.dot(seen.start.filled(self.motion));
        let (ball, side) = (
            self.ball_at(seen.aside.length_squared(), ahead),
            self.side(seen),
        );
        Crossing {
            t: side.t.lesser(ball),
            place: side.t.if_at_least(ball, ball.filled(0.0), side.place),
        }
    }

    /// A capsule is a ball slid along an edge, and that ball's entry is convex in its place. So
    /// the first ball entered is the cylinder's, clamped to the edge.
    #[inline(always)]
    pub fn enter<T: Real>(&self, seen: &Sighting<T>) -> T {
        let (place, motion) = (
            self.cylinder(seen).0.clamp_unit(),
            seen.start.filled(self.motion),
        );
        let ahead = seen.start.dot(motion) + seen.edge.dot(motion) * place;
        self.ball_at((seen.aside + seen.drift * place).length_squared(), ahead)
    }

    #[inline(always)]
    pub fn capsule<T: Real>(&self, start: Triple<T>, edge: Triple<T>) -> T {
        self.enter(&self.sight(start, edge))
    }

    /// A flat convex polygon, given by its sides in order, with its edges and corners.
    ///
    /// The face counts when the point at which the line meets it, once it is moved by the radius
    /// towards the line's start, is inside every side. That holds up however flat the line comes in.
    #[inline(always)]
    pub fn polygon<S: Simd>(&self, starts: Quads<S>, edges: Quads<S>) -> PolygonCrossing<S> {
        let (seen, normal) = (
            self.sight(starts, edges),
            edges.lane(0).cross(edges.lane(1)),
        );
        let rim = self.link(&seen);
        let (closing, area) = (normal.dot(self.motion), length(normal));
        let lift = self.radius.copysign(closing);
        let face = (normal.dot(starts.lane(0)) - lift * area) * (1.0 / closing);

        let (normals, lengths) = (starts.filled(normal), edges.length_squared());
        let windings = normals.dot(seen.drift) * face - normals.dot(edges.cross(starts));
        let width = -(lengths * lengths * SLIVER + f64::MIN_POSITIVE) + normal.length_squared();
        // The last term is NaN for a line that runs along the face.
        let cover = width.lesser(windings);
        // Choosing in lanes, unlike choosing between two numbers, does not become a branch.
        let face = cover.filled(face);
        let face = cover
            .if_at_least(cover.filled(0.0), face, cover.filled(MISS))
            .greatest();
        PolygonCrossing {
            t: face.lesser(rim.t.least()),
            face,
            rim,
            lift: normal * (lift / area),
            windings,
        }
    }

    /// Four faces, each `corner + s·e + t·f` moved by the radius towards the line's start. With a
    /// `cut` of 1 a face is a triangle, and with 0 a parallelogram. Gives the time with `s`, and `t`.
    #[inline(always)]
    pub fn faces<S: Simd>(
        &self,
        corner: Quads<S>,
        e: Quads<S>,
        f: Quads<S>,
        cut: Quad<S>,
    ) -> (Crossing<Quad<S>>, Quad<S>) {
        let (motion, normal) = (corner.filled(self.motion), e.cross(f));
        let (closing, area_squared) = (normal.dot(motion), normal.length_squared());
        let lift = area_squared.root() * cut.filled(self.radius).with_sign_of(closing);
        let entry = (normal.dot(corner) - lift) * closing.inverse();
        let turned = normal.cross(motion * entry - corner);
        let (s, t) = (turned.dot(f), -turned.dot(e));
        let width =
            area_squared - (e.length_squared() * f.length_squared() * SLIVER + f64::MIN_POSITIVE);
        // The last term is NaN if anything is, as for a line that runs along the face.
        let cover = width
            .lesser(s)
            .lesser(t.lesser(area_squared - t))
            .lesser(area_squared - s - cut * t);
        let per_area = area_squared.inverse();
        let crossing = Crossing {
            t: cover.if_at_least(cut.filled(0.0), entry, cut.filled(MISS)),
            place: s * per_area,
        };
        (crossing, t * per_area)
    }
}
