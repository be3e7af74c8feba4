//! Inputs of the queries on one shape or two.

use glam::Vec3;
use sweepcast::{Ray, Segment, SweepHit, overlap, ray_cast, sweep};

use super::random::{Random, Sample};
use super::{COUNT, HIT_SHARE, drawn, mixed};

/// How far from the origin the shapes lie.
const REACH: f32 = 10.0;

/// Two shapes and their motions.
#[derive(Clone, Copy)]
pub struct SweptPair<A, B> {
    pub a: A,
    pub motion_a: Vec3,
    pub b: B,
    pub motion_b: Vec3,
}

/// Puts a [`SweptPair`] to a function that takes the arguments of `sweep`. The call is direct, as in
/// a game: passed as a value, the function would go through a shim that keeps it from inlining.
macro_rules! ask {
    ($query:path, $pair:ident) => {
        $query(&$pair.a, $pair.motion_a, &$pair.b, $pair.motion_b)
    };
}
pub(crate) use ask;

impl<A, B> SweptPair<A, B> {
    /// The same motions, with each shape converted.
    pub fn map<C, D>(&self, a: impl Fn(&A) -> C, b: impl Fn(&B) -> D) -> SweptPair<C, D> {
        SweptPair {
            a: a(&self.a),
            motion_a: self.motion_a,
            b: b(&self.b),
            motion_b: self.motion_b,
        }
    }
}

impl<A: Sample, B: Sample> SweptPair<A, B> {
    /// A pair, and the centres of its shapes.
    pub fn draw(random: &mut Random) -> (Self, [Vec3; 2]) {
        let center_b = random.point(REACH);
        let (center_a, heading) = approach(random, center_b);
        let closing = heading * random.between(0.5, 5.0);
        let motion_b = random.point(0.5) - closing * random.between(0.0, 0.5);
        let pair = Self {
            a: A::draw(random, center_a),
            motion_a: motion_b + closing,
            b: B::draw(random, center_b),
            motion_b,
        };
        (pair, [center_a, center_b])
    }

    #[inline(always)]
    pub fn sweep(&self) -> Option<SweepHit<Vec3>> {
        sweep(self.a.shape(), self.motion_a, self.b.shape(), self.motion_b)
    }
}

/// A start 2 to 4 from `target`, and a unit direction roughly at it.
fn approach(random: &mut Random, target: Vec3) -> (Vec3, Vec3) {
    let start = target + random.offset(2.0, 4.0);
    let aim = target + random.offset(0.0, 1.9);
    (start, (aim - start).normalize())
}

/// Pairs whose centres start 2 to 4 apart. Both move, roughly at each other.
pub fn swept<A: Sample, B: Sample>() -> Vec<SweptPair<A, B>> {
    let draw = |random: &mut Random| SweptPair::draw(random).0;
    mixed(COUNT, HIT_SHARE, draw, |pair| pair.sweep().is_some())
}

/// Two places 0 to 2.5 apart.
fn neighbours(random: &mut Random) -> (Vec3, Vec3) {
    let first = random.point(REACH);
    (first, first + random.offset(0.0, 2.5))
}

fn still_pair<A: Sample, B: Sample>(random: &mut Random) -> (A, B) {
    let (center_a, center_b) = neighbours(random);
    (A::draw(random, center_a), B::draw(random, center_b))
}

/// Pairs whose centres are 0 to 2.5 apart.
pub fn still<A: Sample, B: Sample>() -> Vec<(A, B)> {
    mixed(COUNT, HIT_SHARE, still_pair, |(a, b): &(A, B)| {
        overlap(a.shape(), b.shape())
    })
}

/// Segments whose centres are 0 to 2.5 apart, with no search for the few that touch.
pub fn segments() -> Vec<(Segment<Vec3>, Segment<Vec3>)> {
    drawn(COUNT, still_pair)
}

/// Rays of unit direction that start 2 to 4 from a shape's centre and head roughly at it.
pub fn rays<B: Sample>() -> Vec<(Ray<Vec3>, B)> {
    let draw = |random: &mut Random| {
        let center = random.point(REACH);
        let (origin, direction) = approach(random, center);
        (Ray::new(origin, direction), B::draw(random, center))
    };
    mixed(COUNT, HIT_SHARE, draw, |(ray, shape)| {
        ray_cast(ray, shape.shape(), f32::INFINITY).is_some()
    })
}

/// Points 0 to 2.5 from a shape's centre.
pub fn points<B: Sample>() -> Vec<(Vec3, B)> {
    drawn(COUNT, |random| {
        let (point, center) = neighbours(random);
        (point, B::draw(random, center))
    })
}
