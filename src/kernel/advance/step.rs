//! How long a plane is sure to part two turning shapes.
//!
//! Let the plane's normal after a time τ be N = n + τ·w, for a unit n and any w square to it. A point
//! at r from its pivot, which turns at ω, is then this high above the pivot, by Taylor's theorem:
//!
//! ```text
//! r·n + τ·r·(w + n × ω) + τ²·r·(w × ω + ½·(n × ω) × ω) + remainder
//! ```
//!
//! Over a step of length T the remainder is at most a multiple of τ², so the gap between any two points
//! is at least a parabola. That is positive if its three Bézier control values are. Each of those is
//! linear in r, so its least over a whole shape is a support point's.

use fearless_simd::Simd;
use glam::DVec3;

use super::body::Body;
use crate::math::{Isometry, max, min, sqrt};
use crate::simd::with_simd;

/// How many times a step may be shortened for a corner that comes sooner.
const MAX_CORNERS: u32 = 3;

/// A step that is proved for this share of its length is not worth another try.
const GOOD_SHARE: f64 = 0.75;

/// Two bodies at one time.
pub(super) struct Instant<'a> {
    pub bodies: [&'a Body<'a>; 2],
    pub t: f64,
    pub poses: [Isometry; 2],
}

/// A plane that may part two bodies, and how to bound them along it.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// Unit, from B towards A.
    pub normal: DVec3,
    /// How fast the normal changes: w. It is square to the normal.
    pub rate: DVec3,
    /// For each body, whether to take the cylinder that it turns within, which holds for any
    /// number of turns. The rate must then be zero.
    pub in_cylinder: [bool; 2],
}

impl Trial {
    #[inline(always)]
    pub fn new(normal: DVec3, rate: DVec3) -> Self {
        Self {
            normal,
            rate,
            in_cylinder: [false; 2],
        }
    }
}

/// height + slope·τ + bend·τ².
#[derive(Clone, Copy)]
struct Parabola {
    height: f64,
    slope: f64,
    bend: f64,
}

impl Parabola {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self {
            height: self.height + other.height,
            slope: self.slope + other.slope,
            bend: self.bend + other.bend,
        }
    }

    /// For a positive height, the longest time over which no control value is negative: up to the
    /// first root, if there is one.
    #[inline(always)]
    fn positive_time(&self) -> f64 {
        let discriminant = self.slope * self.slope - 4.0 * self.bend * self.height;
        // Adding like signs avoids cancellation.
        let sum = self.slope.abs() + sqrt(max(discriminant, 0.0));
        let (numerator, denominator) = if self.slope > 0.0 {
            (sum, max(-2.0 * self.bend, 0.0))
        } else {
            (2.0 * self.height, sum)
        };
        numerator / denominator
    }
}

/// The heights of a body's points above its pivot, along a normal that points at it.
struct Side<'a> {
    body: &'a Body<'a>,
    /// The factors of r, τ·r and τ²·r, in the body's pose at the start.
    terms: [DVec3; 3],
    /// How far the bound lies below the support point.
    sink: f64,
    /// ρ·|ω|² times the parts of n and of w that are square to the axis.
    tilt: f64,
    tilting: f64,
}

impl<'a> Side<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(instant: &Instant<'a>, index: usize, trial: &Trial) -> Self {
        let (body, pose) = (instant.bodies[index], &instant.poses[index]);
        let sign = if index == 0 { 1.0 } else { -1.0 };
        let normal = pose.inverse_transform_vector(trial.normal * sign);
        let (axis, spin) = (body.trajectory.axis, body.trajectory.spin());
        let across = normal.cross(spin);
        if trial.in_cylinder[index] {
            return Self {
                body,
                terms: [axis * axis.dot(normal), DVec3::ZERO, DVec3::ZERO],
                sink: body.swing * normal.cross(axis).length(),
                tilt: 0.0,
                tilting: 0.0,
            };
        }
        let rate = pose.inverse_transform_vector(trial.rate * sign);
        let speed = body.swing * body.trajectory.angle;
        Self {
            body,
            terms: [normal, rate + across, (rate + across * 0.5).cross(spin)],
            sink: 0.0,
            tilt: speed * across.length(),
            tilting: speed * rate.cross(spin).length(),
        }
    }

    /// The remainder's multiple of τ², over a step of length `time`.
    #[inline(always)]
    fn remainder(&self, time: f64) -> f64 {
        // After an angle θ, a unit circle is within θ²/2 of its tangent. It is within θ³/6 of its
        // second-order curve, and for any θ within 0.54·θ².
        let angle = self.body.trajectory.angle * time;
        self.tilt * min(angle * (1.0 / 6.0), 0.54) + self.tilting * (0.5 * time)
    }

    /// The parabola with the least height + slope·`first` + bend·`second`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lowest<S: Simd>(&self, simd: S, first: f64, second: f64) -> Parabola {
        let [height, slope, bend] = self.terms;
        let down = -(height + slope * first + bend * second);
        let point = self.body.arm + self.body.core.point(simd, down);
        Parabola {
            height: point.dot(height) - self.sink,
            slope: point.dot(slope),
            bend: point.dot(bend),
        }
    }
}

impl<'a> Instant<'a> {
    #[inline]
    pub fn new(bodies: [&'a Body<'a>; 2], t: f32) -> Self {
        let (t, [a, b]) = (f64::from(t), bodies);
        Self {
            bodies,
            t,
            poses: [a.trajectory.pose_at(t), b.trajectory.pose_at(t)],
        }
    }

    /// From B's pivot to A's, and how fast that changes.
    #[inline(always)]
    fn pivot_offset(&self) -> (DVec3, DVec3) {
        let [a, b] = self.bodies.map(|body| &body.trajectory);
        (
            a.pivot_at(self.t) - b.pivot_at(self.t),
            a.translation - b.translation,
        )
    }

    /// A bound on the distance from B's centre to any point of A, from now to the end.
    pub fn reach(&self) -> f64 {
        let ([a, b], (offset, velocity)) = (self.bodies, self.pivot_offset());
        let pivots = max(
            offset.length(),
            (offset + velocity * (1.0 - self.t)).length(),
        );
        pivots + a.arm.length() + a.extent + a.shape.radius() + b.arm.length()
    }

    /// For how long the plane is sure to part the bodies, up to the end of the motion. The step
    /// ends where the bound on their gap falls to `aim`, and keeps at least half of that.
    #[inline(never)]
    pub fn clear_time(&self, trial: &Trial, aim: f64) -> f64 {
        with_simd!(f64x4, simd => self.search(simd, trial, aim))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn search<S: Simd>(&self, simd: S, trial: &Trial, aim: f64) -> f64 {
        let ([a, b], Trial { normal, rate, .. }) = (self.bodies, *trial);
        let sides = [Side::new(self, 0, trial), Side::new(self, 1, trial)];
        let (offset, velocity) = self.pivot_offset();
        // The radii count |N| times, and |N| ≤ 1 + ½·τ²·|w|².
        let radius = a.shape.radius() + b.shape.radius() + aim;
        let mut of_pivots = Parabola {
            height: normal.dot(offset) - radius,
            slope: normal.dot(velocity) + rate.dot(offset),
            bend: rate.dot(velocity) - 0.5 * radius * rate.length_squared(),
        };
        if b.plane_normal.is_some() {
            // A plane's own normal leaves N by up to ½·τ²·|ω|·|w|.
            of_pivots.bend -= 0.5 * b.trajectory.angle * rate.length() * self.reach();
        }
        // A macro, since a closure would be compiled without the wider instructions.
        macro_rules! lowest {
            ($first:expr, $second:expr, $time:expr) => {{
                let mut sum = of_pivots
                    .plus(sides[0].lowest(simd, $first, $second))
                    .plus(sides[1].lowest(simd, $first, $second));
                sum.bend -= sides[0].remainder($time) + sides[1].remainder($time);
                sum
            }};
        }

        let left = 1.0 - self.t;
        let nearest = lowest!(0.0, 0.0, left);
        // From within twice the aim, steps would only dwindle.
        if nearest.height <= aim {
            return 0.0;
        }
        let (start, mut time, mut proved) =
            (nearest.height, min(nearest.positive_time(), left), 0.0);
        for _ in 0..MAX_CORNERS {
            let (at_middle, at_end) = (
                lowest!(0.5 * time, 0.0, time),
                lowest!(time, time * time, time),
            );
            let middle = at_middle.height + 0.5 * time * at_middle.slope;
            let end = at_end.height + time * (at_end.slope + time * at_end.bend);
            if min(middle, end) >= -0.5 * aim {
                return time;
            }
            // The Bézier curve of the three least values lies below every parabola.
            let below_all = Parabola {
                height: start,
                slope: 2.0 * (middle - start),
                bend: (start - middle) + (end - middle),
            };
            proved = time * min(below_all.positive_time(), 1.0);
            if proved >= GOOD_SHARE * time {
                break;
            }
            time = min(min(at_middle.positive_time(), at_end.positive_time()), time);
        }
        proved
    }
}
