//! The way back from two cores in a local frame to the caller's two shapes in world space.

use glam::{DMat3, DVec3};

use super::operand::Order;
use super::output;
use super::request::SweepRequest;
use super::witness::{CoreContact, WitnessPoints};
use crate::math::{Isometry, Xyz, max, to_f32};
use crate::results::{ClosestPoints, Contact, SweepHit};

/// From a core's own frame to the world. Only an oriented box has a rotation.
pub(crate) type LocalFrame<'a> = Isometry<Option<&'a DMat3>>;

/// What a kernel's A and B leave out: their frame, their order and their radii.
pub(super) struct PairFrame<'a> {
    frame: LocalFrame<'a>,
    order: Order,
    /// The radii around the pair's A and B.
    radii: [f64; 2],
}

impl<'a> PairFrame<'a> {
    /// The skin goes to the caller's `a`.
    #[inline(always)]
    pub fn new(
        frame: LocalFrame<'a>,
        order: Order,
        [radius_a, radius_b]: [f64; 2],
        skin: f64,
    ) -> Self {
        let radii = match order {
            Order::Same => [radius_a + skin, radius_b],
            Order::Swapped => [radius_a, radius_b + skin],
        };
        Self {
            frame,
            order,
            radii,
        }
    }

    /// The sum of both radii.
    #[inline(always)]
    pub fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    /// The motion of the pair's A in B's frame, from that of the caller's `a` relative to `b`.
    #[inline(always)]
    pub fn local_motion(&self, motion: DVec3) -> DVec3 {
        self.frame
            .inverse_transform_vector(self.order.orient(motion))
    }

    /// A point of the pair's A and one of B, as the caller's `a`'s and `b`'s.
    #[inline(always)]
    pub fn world_points(&self, first: DVec3, second: DVec3) -> [DVec3; 2] {
        let (first, second) = (
            self.frame.transform_point(first),
            self.frame.transform_point(second),
        );
        self.order.arrange(first, second).into()
    }

    /// The surface points of the caller's `a` and `b`, and the normal between them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn world_contact(&self, contact: &CoreContact) -> ([DVec3; 2], DVec3) {
        let CoreContact {
            witness, normal, ..
        } = *contact;
        let points = self.world_points(
            witness.a - normal * self.radii[0],
            witness.b + normal * self.radii[1],
        );
        (points, self.world_normal(normal))
    }

    /// From the caller's `b` towards `a`.
    #[inline(always)]
    pub fn world_normal(&self, normal: DVec3) -> DVec3 {
        self.order.orient(self.frame.transform_vector(normal))
    }

    /// The surfaces' closest points, from the cores' and the `distance` between the surfaces.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn closest_points(&self, witness: WitnessPoints, distance: f64) -> ClosestPoints<Xyz> {
        let [radius_a, radius_b] = self.radii;
        // Each surface takes its share of the way between the cores; if they overlap, all of it.
        let way = max(distance + self.radius(), f64::MIN_POSITIVE);
        let on_b = witness.b + witness.offset() * (radius_b / way);
        let on_a = if distance > 0.0 {
            witness.a - witness.offset() * (radius_a / way)
        } else {
            on_b
        };
        let [point_a, point_b] = self.world_points(on_a, on_b);
        ClosestPoints::new(to_f32(point_a), to_f32(point_b), distance as f32)
    }

    #[inline(always)]
    pub fn contact(&self, contact: &CoreContact, margin: f32) -> Option<Contact<Xyz>> {
        let (points, normal) = self.world_contact(contact);
        output::contact(points, normal, self.radius() - contact.gap, margin)
    }

    /// The hit, from the contact once A has gone `travel`. A depth means that it began there.
    #[inline(always)]
    pub fn sweep_hit(
        &self,
        request: &SweepRequest,
        t: f32,
        travel: DVec3,
        mut contact: CoreContact,
        depth: Option<f64>,
    ) -> Option<SweepHit<Xyz>> {
        contact.witness.a -= travel;
        let ([_, point], normal) = self.world_contact(&contact);
        output::sweep_hit(request, t, point, normal, depth)
    }
}
