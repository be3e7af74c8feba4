//! Covering a query with boxes, nearest first.

use glam::DVec3;

use crate::filter::Probe;
use crate::kernel;
use crate::math::{EPSILON, Xyz, inverse_power_of_two, max, min, sqrt, to_f64};
use crate::primitives::{Aabb, ShapeRef};

/// Is given a region, and a test of whether a member found there is due to be asked. Returns the
/// limit from then on.
type Ask<'a> = &'a mut dyn FnMut(Aabb<Xyz>, &dyn Fn(&ShapeRef<'_>) -> bool) -> f32;

/// After so many pieces each is twice the last, so that any way ends.
const EVEN_PIECES: u32 = 1 << 16;

/// Members are taken to be no more steps across than this. The tolerance of a query grows with a
/// member's coordinates, but endless bounds must not make every region endless.
const MAX_MEMBER_STEPS: f64 = 1024.0;

const LARGEST: DVec3 = DVec3::splat(f32::MAX as f64);

#[derive(Clone, Copy)]
pub(super) struct Regions {
    pub bounds: Aabb<Xyz>,
    pub step: f32,
}

impl Regions {
    /// Asks about regions until they hold every member that answers the probe within the limit. For
    /// a ray or a shape, each member is due in one region at most.
    pub fn for_each(&self, probe: &Probe<'_>, limit: f32, ask: Ask<'_>) {
        let (low, high) = (to_f64(self.bounds.min), to_f64(self.bounds.max));
        if !(low.cmple(high).all() && limit >= 0.0) {
            return;
        }
        let (low, high) = (low.max(-LARGEST), high.min(LARGEST));
        let step = if self.step > 0.0 {
            self.step.into()
        } else {
            f64::INFINITY
        };
        let space = Space {
            low,
            high,
            step,
            member_magnitude: min(magnitude(low, high), MAX_MEMBER_STEPS * step),
        };
        let (start, motion) = match *probe {
            Probe::Point(point) => return space.around(to_f64(point), limit, ask),
            Probe::Ray(ray, _) => ([to_f64(ray.origin); 2], ray.direction),
            Probe::Shape(ref moving) if moving.shape.is_finite() => {
                let ((a, b), growth) = (moving.shape.exact_bounds(), f64::from(moving.growth));
                let growth = min(growth, 2.0 * LARGEST.x);
                ([a.min(b) - growth, a.max(b) + growth], moving.motion)
            }
            Probe::Shape(_) => return,
        };
        if let Some(way) = Way::new(&space, start, to_f64(motion), limit) {
            way.follow(ask);
        }
    }
}

fn magnitude(low: DVec3, high: DVec3) -> f64 {
    high.max(-low).max_element()
}

/// The bounds and the step, checked and finite.
struct Space {
    low: DVec3,
    high: DVec3,
    step: f64,
    member_magnitude: f64,
}

impl Space {
    /// Covers the tolerance of a query, that of an overlap test, and the rounding of a time.
    fn margin(&self, magnitude: f64) -> f64 {
        32.0 * EPSILON * max(magnitude, self.member_magnitude) + f64::from(f32::MIN_POSITIVE)
    }

    /// The part of a box that is within the bounds, if there is any.
    fn clip(&self, low: DVec3, high: DVec3) -> Option<Aabb<Xyz>> {
        let (low, high) = (low.max(self.low), high.min(self.high));
        low.cmple(high).all().then(|| Aabb::enclosing(low, high))
    }

    /// Asks about ever larger cubes around a point, until one holds the nearest member found.
    fn around(&self, point: DVec3, limit: f32, ask: Ask<'_>) {
        if !point.is_finite() {
            return;
        }
        let outside = magnitude(self.high - point, self.low - point);
        let enough = magnitude(self.low - point, self.high - point);
        let (mut limit, mut beyond) = (limit, self.step / 2.0);
        while limit >= 0.0 {
            let reach = min(max(outside, 0.0) + beyond, sqrt(limit.into()));
            let padded = reach + self.margin(point.abs().max_element() + reach);
            if let Some(region) = self.clip(point - padded, point + padded) {
                limit = ask(region, &|_| true);
            }
            if reach >= enough || reach >= sqrt(max(limit, 0.0).into()) {
                return;
            }
            beyond *= 2.0;
        }
    }
}

/// The part of a moving box's way that is within the bounds, cut into pieces.
struct Way<'a> {
    space: &'a Space,
    start: [DVec3; 2],
    motion: DVec3,
    enter: f64,
    exit: f64,
    time_per_piece: f64,
}

impl<'a> Way<'a> {
    fn new(space: &'a Space, start: [DVec3; 2], motion: DVec3, limit: f32) -> Option<Self> {
        let [low, high] = start;
        if !(low.is_finite() && high.is_finite() && motion.is_finite()) {
            return None;
        }
        // The slab test.
        let margin = space.margin(max(magnitude(low, high), magnitude(space.low, space.high)));
        let (behind, ahead) = (space.low - high - margin, space.high - low + margin);
        let (mut enter, mut exit) = (0.0, latest_time(limit));
        for axis in (0..3).filter(|&axis| motion[axis] != 0.0) {
            let (first, second) = (behind[axis] / motion[axis], ahead[axis] / motion[axis]);
            (enter, exit) = (
                max(enter, min(first, second)),
                min(exit, max(first, second)),
            );
        }
        // Pieces shorter than their margin would be one region over and over.
        let length = max(space.step, space.margin(magnitude(low, high)));
        (enter <= exit).then_some(Self {
            space,
            start,
            motion,
            enter,
            exit,
            time_per_piece: length / sqrt(motion.length_squared()),
        })
    }

    fn follow(&self, ask: Ask<'_>) {
        for piece in 0.. {
            let (end, (low, high, margin)) = (self.time(piece + 1), self.piece(piece));
            let is_last = end >= self.exit;
            let is_due = |member: &ShapeRef<'_>| {
                (piece == 0 && is_last) || self.is_first_touch(piece, member)
            };
            // The second margin is for members that only the overlap test's tolerance lets touch.
            let region = self.space.clip(low - 2.0 * margin, high + 2.0 * margin);
            let limit = region.map_or(f32::INFINITY, |region| ask(region, &is_due));
            if is_last || limit < 0.0 || latest_time(limit) <= end {
                return;
            }
        }
    }

    /// When a piece starts.
    fn time(&self, piece: u32) -> f64 {
        let doublings = piece.saturating_sub(EVEN_PIECES);
        let pieces = f64::from(piece - doublings) / inverse_power_of_two(doublings.into());
        match piece {
            0 => self.enter,
            _ => min(self.enter + pieces * self.time_per_piece, self.exit),
        }
    }

    /// The corners of the box around a piece, and the margin that it needs.
    fn piece(&self, piece: u32) -> (DVec3, DVec3, f64) {
        let [from, to] = [piece, piece + 1].map(|piece| self.motion * self.time(piece));
        let [start_low, start_high] = self.start;
        let (low, high) = (start_low + from.min(to), start_high + from.max(to));
        let reach = max(magnitude(low, high), magnitude(start_low, start_high));
        (low, high, self.space.margin(reach))
    }

    /// Whether this is the first piece that a member touches. The closure finds a long member in
    /// several, and nothing may be allocated to remember it by.
    fn is_first_touch(&self, piece: u32, member: &ShapeRef<'_>) -> bool {
        let (member_low, member_high) = member.exact_bounds();
        let (member_low, member_high) = (member_low.min(member_high), member_low.max(member_high));
        let box_if_near = |piece: u32| {
            let (low, high, margin) = self.piece(piece);
            let (low, high) = ((low - margin).max(-LARGEST), (high + margin).min(LARGEST));
            (low.cmple(member_high) & member_low.cmple(high))
                .all()
                .then(|| Aabb::enclosing(low, high))
        };
        let touches = |aabb: Aabb<Xyz>| kernel::overlap(&ShapeRef::Aabb(aabb), member);
        // The pieces near a member's box follow one another.
        box_if_near(piece).is_some_and(touches)
            && !(0..piece).rev().map_while(box_if_near).any(touches)
    }
}

/// A time that has underflowed may stand for any below the least normal one.
fn latest_time(limit: f32) -> f64 {
    limit.clamp(f32::MIN_POSITIVE, f32::MAX).into()
}
