//! A convex shape against a plane or a half-space, which need only its two extreme points.

use core::hint::select_unpredictable;

use glam::DVec3;

use super::cores::{Block, Core, Edge, Face, Point};
use super::operand::{Kind, Operand};
use super::pair::in_time;
use super::request::{self, NO_POINTS, Order, Sweep};
use super::separating::Slide;
use super::space::{Guest, Host, Space};
use super::tolerance::{TOLERANCE, TOUCH};
use crate::math::{EPSILON, Real, Span, Xyz, l1_norm, max, to_f32, to_f64};
use crate::primitives::ShapeRef;
use crate::results::{ClosestPoints, Contact, Side, SweepHit};

/// The shape as one side of the plane sees it.
#[derive(Clone, Copy)]
struct Stance {
    normal: DVec3,
    distance: f64,
    /// The shape's point farthest against the normal.
    lowest: DVec3,
    /// The rounding error of `lowest`.
    noise: f64,
}

impl Stance {
    #[inline(always)]
    fn gap(&self) -> f64 {
        self.normal.dot(self.lowest) - self.distance
    }

    /// What rounding the plane to `f32` may have added to the gap of a point that touched it. A
    /// normal along an axis was not rounded.
    #[inline(always)]
    fn rounding(&self, point: DVec3) -> f64 {
        let normal = self.normal.abs();
        let precision = if normal.element_sum() == 1.0 {
            0.0
        } else {
            0.5 * EPSILON
        };
        precision * (normal.dot(point.abs()) + self.distance.abs()) + self.noise
    }

    #[inline(always)]
    fn is_clear(&self) -> bool {
        self.gap() > self.rounding(self.lowest)
    }

    #[inline(always)]
    fn foot(&self) -> DVec3 {
        self.lowest - self.normal * self.gap()
    }
}

struct Standing {
    front: Stance,
    back: Stance,
    solid_behind: bool,
}

impl Standing {
    /// `None` if anything is not finite.
    #[inline(always)]
    fn new(a: &Operand<'_>, b: &Operand<'_>, skin: f64) -> Option<Self> {
        let (normal, distance) = b.plane()?;
        let (low, high, magnitude) = extremes(a, normal);
        let radius = a.radius() + skin;
        let noise = TOUCH * (magnitude + radius + distance.abs()) * l1_norm(normal);
        (noise < f64::INFINITY).then(|| Self {
            front: Stance {
                normal,
                distance,
                lowest: low - normal * radius,
                noise,
            },
            back: Stance {
                normal: 0.0 - normal,
                distance: -distance,
                lowest: high + normal * radius,
                noise,
            },
            solid_behind: matches!(b.kind, Kind::HalfSpace),
        })
    }

    /// The side that the shape is on, or can get to with the shorter push.
    #[inline(always)]
    fn nearer(&self) -> Stance {
        let to_front = self.solid_behind || self.front.gap() + self.front.noise >= self.back.gap();
        if to_front { self.front } else { self.back }
    }
}

/// The core's points least and farthest along `normal`, and its magnitude.
#[inline(always)]
fn extremes(shape: &Operand<'_>, normal: DVec3) -> (DVec3, DVec3, f64) {
    #[inline(always)]
    fn of_corners<const N: usize>(corners: [DVec3; N], normal: DVec3) -> (DVec3, DVec3, f64) {
        let (mut low, mut high) = (0, 0);
        for (index, corner) in corners.iter().enumerate().skip(1) {
            low = select_unpredictable(corner.dot(normal) < corners[low].dot(normal), index, low);
            high =
                select_unpredictable(corner.dot(normal) > corners[high].dot(normal), index, high);
        }
        (corners[low], corners[high], corners.magnitude())
    }

    let world = Space::at(DVec3::ZERO);
    match shape.kind {
        Kind::Sphere => of_corners(Point::read(shape, &world), normal),
        Kind::Capsule => of_corners(Edge::read(shape, &world), normal),
        Kind::Triangle => of_corners(Face::read(shape, &world), normal),
        _ => {
            let (block, space) = Block::read_with_space(shape);
            let local = space.local_direction(normal);
            // A face or an edge that lies flat touches at its middle.
            let top = DVec3::select(
                local.cmpeq(DVec3::ZERO),
                DVec3::ZERO,
                block.half.copysign(local),
            );
            let (low, high) = (space.world_point(-top), space.world_point(top));
            (low, high, l1_norm(high) + block.magnitude())
        }
    }
}

/// The heights of a convex shape's lowest and highest points, along a unit vector.
pub(crate) fn heights(form: &ShapeRef<'_>, up: DVec3) -> Span {
    let (low, high, _) = extremes(&Operand::new(form), up);
    Span::new(up.dot(low), up.dot(high)).widened(form.radius())
}

pub(super) fn side(a: &Operand<'_>, b: &Operand<'_>) -> Side {
    match Standing::new(a, b, 0.0) {
        Some(standing) if standing.front.is_clear() => Side::Front,
        Some(standing) if standing.back.is_clear() => Side::Back,
        _ => Side::Straddling,
    }
}

pub(super) fn overlap(a: &Operand<'_>, b: &Operand<'_>) -> bool {
    Standing::new(a, b, 0.0).is_some_and(|standing| !standing.nearer().is_clear())
}

pub(super) fn distance(a: &Operand<'_>, b: &Operand<'_>) -> f32 {
    closest_points(a, b, Order::Same).distance
}

#[inline(always)]
pub(super) fn closest_points(
    a: &Operand<'_>,
    b: &Operand<'_>,
    _order: Order,
) -> ClosestPoints<Xyz> {
    let Some(standing) = Standing::new(a, b, 0.0) else {
        return NO_POINTS;
    };
    let Standing {
        front,
        back,
        solid_behind,
    } = standing;
    let nearer = standing.nearer();
    if nearer.is_clear() {
        return ClosestPoints::new(
            to_f32(nearer.lowest),
            to_f32(nearer.foot()),
            nearer.gap() as f32,
        );
    }
    let crossing = if solid_behind {
        0.0
    } else {
        (front.gap() / (front.gap() + back.gap())).clamp_unit()
    };
    let shared = to_f32(front.lowest + (back.lowest - front.lowest) * crossing);
    ClosestPoints::new(shared, shared, 0.0)
}

pub(super) fn contact(
    a: &Operand<'_>,
    b: &Operand<'_>,
    _order: Order,
    margin: f32,
) -> Option<Contact<Xyz>> {
    let stance = Standing::new(a, b, 0.0)?.nearer();
    let within = stance.gap() <= f64::from(margin) + stance.rounding(stance.lowest);
    request::contact(
        [stance.lowest, stance.foot()],
        stance.normal,
        0.0 - stance.gap(),
        margin,
    )
    .filter(|_| within)
}

pub(super) fn sweep(
    a: &Operand<'_>,
    b: &Operand<'_>,
    _order: Order,
    sweep: &Sweep,
) -> Option<SweepHit<Xyz>> {
    let standing = Standing::new(a, b, sweep.options.growth())?;
    let (stance, motion, max_t) = (
        standing.nearer(),
        sweep.relative_motion()?,
        sweep.options.max_t,
    );
    let (t, point, depth) = if stance.is_clear() {
        let closing = -stance.normal.dot(motion);
        // Slower than this, only the rounding of the normal makes the motion seem to close.
        if closing <= 0.5 * EPSILON * stance.normal.abs().dot(motion.abs()) {
            return None;
        }
        let entry = stance.gap() / closing;
        // The touch counts from where the gap is within the rounding. For a graze that can be much
        // nearer the origin than the crossing, and the rounding there is less.
        let early =
            |t: f64| entry - stance.rounding(stance.lowest + motion * max(t, 0.0)) / closing;
        let entry = max(early(entry), early(early(entry)));
        let lowest = stance.lowest + motion * entry;
        (
            in_time(max(entry, 0.0), max_t)?,
            Stance { lowest, ..stance }.foot(),
            None,
        )
    } else {
        (0.0, stance.foot(), Some(-stance.gap()))
    };
    if sweep.options.ignore_separating {
        let slide = Slide::new(a, b, sweep, t, depth);
        let stays = |stance: &Stance| {
            let closing = -stance.normal.dot(motion);
            // An endless motion reaches coordinates, and so a tolerance, in step with its depth.
            let is_level = slide.max_t.is_infinite()
                && closing <= 0.5 * TOLERANCE * to_f64(sweep.motion_a).abs().max_element();
            let sinking = if is_level {
                0.0
            } else {
                max(closing * slide.max_t, 0.0)
            };
            sinking - stance.gap() <= slide.allowance
        };
        if stays(&standing.front) || (!standing.solid_behind && stays(&standing.back)) {
            return None;
        }
    }
    sweep.hit(t, point, stance.normal, depth)
}

pub(super) fn exit(a: &Operand<'_>, b: &Operand<'_>, _order: Order, sweep: &Sweep) -> Option<f64> {
    let Standing {
        front,
        back,
        solid_behind,
    } = Standing::new(a, b, 0.0)?;
    let rising = front.normal.dot(sweep.relative_motion()?);
    Some(if rising > 0.0 {
        -front.gap() / rising
    } else if rising < 0.0 && !solid_behind {
        back.gap() / rising
    } else {
        f64::INFINITY
    })
}
