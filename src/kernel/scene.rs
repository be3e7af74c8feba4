//! Turns two shapes into a pair of cores, and that pair's answers back into results.

use glam::DVec3;

use super::cores::Core;
use super::pair::{Against, Pair, Touch};
use super::separating::{self, Slide};
use super::space::{Guest, Host, Space};
use crate::math::{Xyz, abs_sum, max, narrow, wide};
use crate::options::SweepOptions;
use crate::primitives::Form;
use crate::results::{ClosestPoints, Contact, SweepHit};

/// Which of the caller's shapes a pair's kernel takes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Same,
    Mirrored,
}

/// The motions of the caller's `a` and `b`, and how far to follow them.
pub(super) struct Sweep {
    pub motion_a: Xyz,
    pub motion_b: Xyz,
    pub options: SweepOptions,
}

impl Sweep {
    /// `a`'s motion as `b` sees it, unless the sweep is not one that can hit.
    #[inline(always)]
    pub fn relative_motion(&self) -> Option<DVec3> {
        let motion = wide(self.motion_a) - wide(self.motion_b);
        (abs_sum(motion) < f64::INFINITY && self.options.max_t >= 0.0).then_some(motion)
    }

    /// The hit, given the point of `b` as it lies at the start. A depth means it began there.
    #[inline(always)]
    pub fn hit(
        &self,
        t: f32,
        point: DVec3,
        normal: DVec3,
        depth: Option<f64>,
    ) -> Option<SweepHit<Xyz>> {
        let point = point + wide(self.motion_b) * f64::from(t);
        let reported = max(depth.unwrap_or(0.0), 0.0);
        fits(point.abs().max(DVec3::splat(reported))).then(|| {
            SweepHit::new(
                t,
                narrow(point),
                narrow(normal),
                reported as f32,
                depth.is_some(),
            )
        })
    }
}

/// Whether magnitudes stay finite as `f32`.
#[inline(always)]
fn fits(magnitudes: DVec3) -> bool {
    magnitudes.max_element() <= f64::from(f32::MAX)
}

/// The contact, unless it overflows. A touch that was allowed by rounding has no depth.
#[inline(always)]
pub(super) fn contact(
    points: [DVec3; 2],
    normal: DVec3,
    depth: f64,
    margin: f32,
) -> Option<Contact<Xyz>> {
    let [point_a, point_b] = points;
    let depth = max(depth, 0.0 - f64::from(margin));
    fits(
        point_a
            .abs()
            .max(point_b.abs())
            .max(DVec3::splat(depth.abs())),
    )
    .then(|| {
        Contact::new(
            narrow(point_a),
            narrow(point_b),
            narrow(normal),
            depth as f32,
        )
    })
}

/// The answer for shapes that are not finite.
pub(super) const NO_POINTS: ClosestPoints<Xyz> =
    ClosestPoints::new([f32::NAN; 3], [f32::NAN; 3], f32::NAN);

pub(super) struct Scene<'a, A, B> {
    pair: Pair<A, B>,
    space: Space<'a>,
    order: Order,
    /// The radii around the pair's A and B.
    radii: [f64; 2],
}

impl<'a, A: Against<B> + Guest, B: Core + Host> Scene<'a, A, B> {
    /// `None` if anything is not finite.
    #[inline(always)]
    fn new(a: &Form<'a>, b: &Form<'a>, order: Order, skin: f64) -> Option<Self> {
        let (first, second, radii) = match order {
            Order::Same => (a, b, [a.radius() + skin, b.radius()]),
            Order::Mirrored => (b, a, [b.radius(), a.radius() + skin]),
        };
        let (core_b, space) = B::read_with_space(second)?;
        let pair = Pair::new(A::read(first, &space)?, core_b, radii[0] + radii[1])?;
        Some(Self {
            pair,
            space,
            order,
            radii,
        })
    }

    /// Converts a direction between the pair's order and the caller's.
    #[inline(always)]
    fn directed(&self, direction: DVec3) -> DVec3 {
        // Subtracting from zero, unlike negating, leaves no -0 in a normal.
        if self.order == Order::Same {
            direction + 0.0
        } else {
            0.0 - direction
        }
    }

    #[inline(always)]
    fn ordered(&self, first: DVec3, second: DVec3) -> [DVec3; 2] {
        let (first, second) = (
            self.space.world_point(first),
            self.space.world_point(second),
        );
        if self.order == Order::Same {
            [first, second]
        } else {
            [second, first]
        }
    }

    /// The surface points of the caller's `a` and `b`, and the normal between them.
    #[inline(always)]
    fn surfaces(
        &self,
        &Touch {
            witness, normal, ..
        }: &Touch,
    ) -> ([DVec3; 2], DVec3) {
        let points = self.ordered(
            witness.a - normal * self.radii[0],
            witness.b + normal * self.radii[1],
        );
        (points, self.directed(self.space.world_direction(normal)))
    }

    #[inline(always)]
    fn motion(&self, sweep: &Sweep) -> Option<DVec3> {
        Some(
            self.space
                .local_direction(self.directed(sweep.relative_motion()?)),
        )
    }

    #[inline(always)]
    pub fn overlap(a: &Form<'a>, b: &Form<'a>, order: Order) -> bool {
        Self::new(a, b, order, 0.0).is_some_and(|scene| scene.pair.overlaps())
    }

    #[inline(always)]
    pub fn distance(a: &Form<'a>, b: &Form<'a>, order: Order) -> f32 {
        Self::new(a, b, order, 0.0).map_or(f32::NAN, |scene| scene.pair.distance() as f32)
    }

    #[inline(always)]
    pub fn closest_points(a: &Form<'a>, b: &Form<'a>, order: Order) -> ClosestPoints<Xyz> {
        let Some(scene) = Self::new(a, b, order, 0.0) else {
            return NO_POINTS;
        };
        let (pair, [radius_a, radius_b]) = (&scene.pair, scene.radii);
        let witness = pair.witness(pair.first_guess().0);
        let distance = pair.clearance(&witness);
        // Each surface takes its share of the way between the cores; if they overlap, all of it.
        let way = max(distance + pair.radius, f64::MIN_POSITIVE);
        let on_b = witness.b + witness.offset() * (radius_b / way);
        let on_a = if distance > 0.0 {
            witness.a - witness.offset() * (radius_a / way)
        } else {
            on_b
        };
        let [point_a, point_b] = scene.ordered(on_a, on_b);
        ClosestPoints::new(narrow(point_a), narrow(point_b), distance as f32)
    }

    #[inline(always)]
    pub fn contact(a: &Form<'a>, b: &Form<'a>, order: Order, margin: f32) -> Option<Contact<Xyz>> {
        let scene = Self::new(a, b, order, 0.0).filter(|_| !margin.is_nan())?;
        let touch = scene.pair.touch(f64::from(margin))?;
        let (points, normal) = scene.surfaces(&touch);
        contact(points, normal, scene.pair.radius - touch.gap, margin)
    }

    #[inline(always)]
    pub fn sweep(a: &Form<'a>, b: &Form<'a>, order: Order, sweep: &Sweep) -> Option<SweepHit<Xyz>> {
        let scene = Self::new(a, b, order, sweep.options.growth())?;
        let motion = scene.motion(sweep)?;
        let arrival = scene.pair.first_touch(motion, sweep.options.max_t)?;
        let depth = arrival
            .started_overlapping
            .then_some(scene.pair.radius - arrival.touch.gap);
        if sweep.options.ignore_separating {
            let slide = Slide::new(a, b, sweep, arrival.t, depth);
            if separating::is_skipped(&scene.pair, order, motion, &arrival, &slide) {
                return None;
            }
        }
        let ([_, point], normal) = scene.surfaces(&arrival.touch);
        sweep.hit(arrival.t, point, normal, depth)
    }

    #[inline(always)]
    pub fn exit(a: &Form<'a>, b: &Form<'a>, order: Order, sweep: &Sweep) -> Option<f64> {
        let scene = Self::new(a, b, order, 0.0)?;
        Some(scene.pair.last_touch(scene.motion(sweep)?))
    }
}
