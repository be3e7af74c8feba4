//! Turns two shapes into a pair of cores, and that pair's answers back into results.

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::{Core, Edge};
use super::nearest::Witness;
use super::nearest::segments::edge_edge_with_parameters;
use super::operand::Operand;
use super::pair::{Against, Arrival, Outlook, Pair, Touch};
use super::request::{NO_POINTS, Order, Sweep, contact};
use super::separating::{self, Slide};
use super::space::{Guest, Host, Space};
use crate::math::{Xyz, is_preferred, max, to_f32};
use crate::results::{ClosestParameters, ClosestPoints, Contact, SweepHit};

pub(super) struct Scene<'a, A, B> {
    pair: Pair<A, B>,
    space: Space<'a>,
    order: Order,
    /// The radii around the pair's A and B.
    radii: [f64; 2],
}

impl<'a, A: Against<B> + Guest, B: Core + Host> Scene<'a, A, B> {
    /// Takes the shapes in the pair's order.
    #[inline(always)]
    fn unchecked(first: &Operand<'a>, second: &Operand<'a>, order: Order, skin: f64) -> Self {
        let (core_b, space) = B::read_with_space(second);
        let core_a = A::read(first, &space);
        let (radius_a, radius_b) = (A::radius_of(first), B::radius_of(second));
        let radii = match order {
            Order::Same => [radius_a + skin, radius_b],
            Order::Mirrored => [radius_a, radius_b + skin],
        };
        Self {
            pair: Pair::unchecked(core_a, core_b, radii[0] + radii[1]),
            space,
            order,
            radii,
        }
    }

    /// `None` if anything is not finite.
    #[inline(always)]
    fn new(first: &Operand<'a>, second: &Operand<'a>, order: Order, skin: f64) -> Option<Self> {
        let scene = Self::unchecked(first, second, order, skin);
        scene.pair.is_finite().then_some(scene)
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
        self.order
            .arrange(
                self.space.world_point(first),
                self.space.world_point(second),
            )
            .into()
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
    pub fn overlap<S: Simd>(simd: S, first: &Operand<'a>, second: &Operand<'a>) -> bool {
        let Some(scene) = Self::new(first, second, Order::Same, 0.0) else {
            return false;
        };
        scene.pair.overlaps(simd)
    }

    #[inline(always)]
    pub fn distance<S: Simd>(simd: S, first: &Operand<'a>, second: &Operand<'a>) -> f32 {
        let Some(scene) = Self::new(first, second, Order::Same, 0.0) else {
            return f32::NAN;
        };
        scene.pair.distance(simd) as f32
    }

    #[inline(always)]
    pub fn closest_points<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
    ) -> ClosestPoints<Xyz> {
        let Some(scene) = Self::new(first, second, order, 0.0) else {
            return NO_POINTS;
        };
        scene.points(
            &scene
                .pair
                .witness_at(simd, DVec3::ZERO, scene.pair.first_guess(simd).0),
        )
    }

    /// The shapes' nearest points, given their cores'.
    #[inline(always)]
    fn points(&self, witness: &Witness) -> ClosestPoints<Xyz> {
        let (pair, [radius_a, radius_b]) = (&self.pair, self.radii);
        let distance = pair.clearance(witness);
        // Each surface takes its share of the way between the cores; if they overlap, all of it.
        let way = max(distance + pair.radius, f64::MIN_POSITIVE);
        let on_b = witness.b + witness.offset() * (radius_b / way);
        let on_a = if distance > 0.0 {
            witness.a - witness.offset() * (radius_a / way)
        } else {
            on_b
        };
        let [point_a, point_b] = self.ordered(on_a, on_b);
        ClosestPoints::new(to_f32(point_a), to_f32(point_b), distance as f32)
    }

    #[inline(always)]
    pub fn contact<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        margin: f32,
    ) -> Option<Contact<Xyz>> {
        let scene = Self::new(first, second, order, 0.0).filter(|_| !margin.is_nan())?;
        let touch = scene.pair.touch::<S, true>(simd, f64::from(margin))?;
        let (points, normal) = scene.surfaces(&touch);
        contact(points, normal, scene.pair.radius - touch.gap, margin)
    }

    #[inline(always)]
    pub fn sweep<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        sweep: &Sweep,
    ) -> Option<SweepHit<Xyz>> {
        let mut is_past = false;
        if const { is_preferred::<S>() } {
            let scene = Self::new(first, second, order, sweep.options.growth())?;
            match scene
                .pair
                .quick_touch(simd, scene.motion(sweep)?, sweep.options.max_t)
            {
                Outlook::Miss => return None,
                Outlook::Hit(arrival) if !sweep.options.ignore_separating => {
                    return scene.hit(&arrival, sweep);
                }
                Outlook::Past => is_past = true,
                Outlook::Hit(_) | Outlook::Unsure => {}
            }
        }
        Self::any_sweep(simd, first, second, order, sweep, is_past)
    }

    /// Starts again from the shapes, so that the quick path need keep nothing for it.
    #[inline(never)]
    fn any_sweep<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        sweep: &Sweep,
        is_past: bool,
    ) -> Option<SweepHit<Xyz>> {
        let scene = Self::new(first, second, order, sweep.options.growth())?;
        let motion = scene.motion(sweep)?;
        let arrival = if is_past {
            scene.pair.past_touch(simd)?
        } else {
            scene.pair.first_touch(simd, motion, sweep.options.max_t)?
        };
        if sweep.options.ignore_separating {
            let (a, b) = order.arrange(first, second);
            let slide = Slide::new(a, b, sweep, arrival.t, scene.depth(&arrival));
            if separating::is_skipped(simd, scene.pair, order, motion, arrival, &slide) {
                return None;
            }
        }
        scene.hit(&arrival, sweep)
    }

    #[inline(always)]
    fn depth(&self, arrival: &Arrival) -> Option<f64> {
        arrival
            .started_overlapping
            .then_some(self.pair.radius - arrival.touch.gap)
    }

    #[inline(always)]
    fn hit(&self, arrival: &Arrival, sweep: &Sweep) -> Option<SweepHit<Xyz>> {
        let ([_, point], normal) = self.surfaces(&arrival.touch);
        sweep.hit(arrival.t, point, normal, self.depth(arrival))
    }

    #[inline(always)]
    pub fn exit<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        sweep: &Sweep,
    ) -> Option<f64> {
        let scene = Self::new(first, second, order, 0.0)?;
        Some(scene.pair.last_touch(simd, scene.motion(sweep)?))
    }
}

impl<'a> Scene<'a, Edge, Edge> {
    #[inline(always)]
    pub fn closest_parameters(a: &Operand<'a>, b: &Operand<'a>) -> ClosestParameters<Xyz> {
        let scene = Self::unchecked(a, b, Order::Same, 0.0);
        let (witness, s, t) = edge_edge_with_parameters(&scene.pair.a, &scene.pair.b);
        let distance = scene.pair.clearance(&witness);
        let on_a = if distance > 0.0 { witness.a } else { witness.b };
        let [point_a, point_b] = scene.ordered(on_a, witness.b);
        ClosestParameters::new(
            s as f32,
            t as f32,
            to_f32(point_a),
            to_f32(point_b),
            distance as f32,
        )
    }
}
