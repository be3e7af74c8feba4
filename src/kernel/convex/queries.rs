//! Each query, from a distance, a depth or a cast. These are one row of the table.

use fearless_simd::Simd;
use glam::DVec3;

use super::advance::Entry;
use super::axial::Profile;
use super::cast;
use super::depth;
use super::difference::Difference;
use super::enclose::enclose;
use super::gjk::{self, Distance, DistanceGoal};
use super::simplex::Simplex;
use super::support::Support;
use crate::kernel::fast::Verdict;
use crate::kernel::operand::{Operand, Order};
use crate::kernel::output::{self, NO_POINTS};
use crate::kernel::pair_frame::{LocalFrame, PairFrame};
use crate::kernel::request::SweepRequest;
use crate::kernel::witness::{CoreContact, WitnessPoints};
use crate::math::{Span, Xyz, max, min};
use crate::results::{ClosestPoints, Contact, SweepHit};
use crate::simd::{outlined, with_simd};

/// The two cores about a point of the second, unless anything is not finite.
#[cfg_attr(not(unoptimized), inline(always))]
fn local_pair<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    skin: f64,
) -> Option<(Difference<'a>, PairFrame<'a>)> {
    let ((a, center_a), (b, center_b)) = (Support::new(first), Support::new(second));
    let frame = PairFrame::new(
        LocalFrame::from_translation(center_b),
        order,
        [first.radius(), second.radius()],
        skin,
    );
    Some((
        Difference::new(a, b, center_b - center_a, frame.radius())?,
        frame,
    ))
}

/// The same, with A's motion, unless the sweep is not one that can hit.
#[inline(always)]
fn moving_pair<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    request: &SweepRequest,
) -> Option<(Difference<'a>, PairFrame<'a>, DVec3)> {
    let (difference, frame) = local_pair(first, second, order, request.options.growth())?;
    let motion = frame.local_motion(request.checked_motion()?);
    Some((difference, frame, motion))
}

impl Difference<'_> {
    /// The contact, if it has a closed form.
    #[inline(always)]
    fn axial_contact(&self) -> Option<CoreContact> {
        Some(Profile::of_pair(self)?.contact(-self.center))
    }

    /// The distance between the surfaces, from that between the cores. One that cannot be told from
    /// none is none, which keeps exact touches.
    #[inline(always)]
    fn surface_distance(&self, core_distance: f64) -> f64 {
        let noise = if Profile::of_pair(self).is_some() {
            0.0
        } else {
            self.tolerance()
        };
        let distance = core_distance - self.radius;
        if distance > noise + self.slack() {
            distance
        } else {
            0.0
        }
    }

    /// The cores' distance, or 0 if that is at most `range.low`; `None` if it is above the range.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn core_distance(&self, range: Span, simplex: &mut Simplex) -> Option<f64> {
        let goal = &DistanceGoal {
            range,
            tolerance: Span::new(self.tolerance(), self.coarse_tolerance()),
            needs_normal: false,
        };
        let found =
            with_simd!(f64x4, simd => gjk::distance(simd, self, DVec3::ZERO, goal, simplex));
        match found {
            Distance::Below => Some(0.0),
            Distance::Found { distance, .. } => Some(distance),
            Distance::Above => None,
        }
    }

    /// How the cores lie, unless the surfaces are more than `margin` apart.
    #[inline(always)]
    fn contact<S: Simd>(&self, simd: S, margin: f64) -> Option<CoreContact> {
        outlined!(simd, {
            let (limit, tolerance) = (self.radius + margin, self.fine_tolerance());
            if let Some(contact) = self.axial_contact() {
                return (contact.gap <= limit + self.slack()).then_some(contact);
            }
            let mut simplex = Simplex::default();
            let enclosure = if self.radius == 0.0 && !self.is_curved() {
                enclose(simd, self, max(limit, 0.0) + 2.0 * tolerance)
            } else {
                Verdict::Unsure
            };
            let distance = match enclosure {
                Verdict::Miss => Distance::Above,
                Verdict::Hit(tetrahedron) => {
                    simplex = tetrahedron;
                    Distance::Below
                }
                Verdict::Unsure => {
                    let goal = DistanceGoal::with_normal(Span::new(0.0, limit), tolerance);
                    gjk::distance(simd, self, DVec3::ZERO, &goal, &mut simplex)
                }
            };
            let contact = match distance {
                Distance::Above => return None,
                Distance::Found { distance, normal } => {
                    let witness = simplex.closest_vertex(DVec3::ZERO).witness(DVec3::ZERO);
                    CoreContact {
                        witness,
                        normal,
                        gap: distance,
                    }
                }
                Distance::Below => depth::contact(simd, self, &simplex),
            };
            (contact.gap <= limit + 2.0 * tolerance).then_some(contact)
        })
    }
}

pub(in crate::kernel) fn overlap<'a>(first: &Operand<'a>, second: &Operand<'a>) -> bool {
    let Some((difference, _)) = local_pair(first, second, Order::Same, 0.0) else {
        return false;
    };
    if difference.is_plainly_beyond(difference.radius) {
        return false;
    }
    if difference.plainly_overlaps() {
        return true;
    }
    match difference.axial_contact() {
        Some(contact) => difference.surface_distance(contact.gap) == 0.0,
        None => difference
            .core_distance(Span::point(difference.radius), &mut Simplex::default())
            .is_some(),
    }
}

pub(in crate::kernel) fn distance<'a>(first: &Operand<'a>, second: &Operand<'a>) -> f32 {
    let Some((difference, _)) = local_pair(first, second, Order::Same, 0.0) else {
        return f32::NAN;
    };
    if difference.plainly_overlaps() {
        return 0.0;
    }
    let core_distance = match difference.axial_contact() {
        Some(contact) => Some(contact.gap),
        None => difference.core_distance(
            Span::new(difference.radius, f64::INFINITY),
            &mut Simplex::default(),
        ),
    };
    core_distance.map_or(f32::NAN, |distance| {
        difference.surface_distance(distance) as f32
    })
}

pub(in crate::kernel) fn closest_points<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
) -> ClosestPoints<Xyz> {
    let Some((difference, frame)) = local_pair(first, second, order, 0.0) else {
        return NO_POINTS;
    };
    let (witness, core_distance) = match difference.axial_contact() {
        Some(CoreContact { witness, gap, .. }) if gap > 0.0 => (witness, gap),
        Some(CoreContact {
            witness: WitnessPoints { a, .. },
            ..
        }) => (WitnessPoints { a, b: a }, 0.0),
        None => {
            let mut simplex = Simplex::default();
            let distance = difference.core_distance(Span::EVERYTHING, &mut simplex);
            (
                simplex.closest_vertex(DVec3::ZERO).witness(DVec3::ZERO),
                distance.unwrap_or(f64::NAN),
            )
        }
    };
    let distance = difference.surface_distance(core_distance);
    frame.closest_points(witness, distance)
}

pub(in crate::kernel) fn contact<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    margin: f32,
) -> Option<Contact<Xyz>> {
    let (difference, frame) = local_pair(first, second, order, 0.0).filter(|_| !margin.is_nan())?;
    if difference.is_plainly_beyond(difference.radius + f64::from(margin)) {
        return None;
    }
    let difference = &difference;
    frame.contact(
        &with_simd!(f64x4, simd => difference.contact(simd, margin.into()))?,
        margin,
    )
}

pub(in crate::kernel) fn sweep<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    request: &SweepRequest,
) -> Option<SweepHit<Xyz>> {
    let (difference, frame, motion) = moving_pair(first, second, order, request)?;
    let difference = &difference;
    let margin = if motion == DVec3::ZERO {
        0.0
    } else {
        match with_simd!(f64x4, simd => cast::enter(simd, difference, motion, request.window())) {
            Entry::Miss => return None,
            Entry::At(t, contact) => {
                return frame.sweep_hit(
                    request,
                    output::time(t, request.limit)?,
                    motion * t,
                    contact,
                    None,
                );
            }
            Entry::Inside => f64::INFINITY,
        }
    };
    let contact = with_simd!(f64x4, simd => difference.contact(simd, margin))?;
    frame.sweep_hit(
        request,
        0.0,
        DVec3::ZERO,
        contact,
        Some(difference.radius - contact.gap),
    )
}

/// The last time of contact, or a time before 0 if there is none.
pub(in crate::kernel) fn exit_time<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    request: &SweepRequest,
) -> Option<f64> {
    let (difference, _, motion) = moving_pair(first, second, order, request)?;
    if motion == DVec3::ZERO {
        return Some(f64::INFINITY);
    }
    let difference = &difference;
    Some(
        match with_simd!(f64x4, simd => cast::enter(simd, difference, -motion, Span::EVERYTHING)) {
            Entry::At(t, _) => -t,
            // Only a difference that is smaller than the rounding of its place can start inside.
            Entry::Inside => difference.center.dot(motion) / motion.length_squared(),
            Entry::Miss => f64::NEG_INFINITY,
        },
    )
}

/// Whether the volume that A sweeps is at most `depth` deep in B.
pub(in crate::kernel) fn stays_within<'a>(
    first: &Operand<'a>,
    second: &Operand<'a>,
    order: Order,
    request: &SweepRequest,
    depth: f64,
) -> bool {
    let Some((difference, _, motion)) = moving_pair(first, second, order, request) else {
        return false;
    };
    // Only the part of the way that is near B counts, and the rest would cost precision.
    let Some(near) = cast::bounding_times(&difference, motion) else {
        return true;
    };
    let (from, to) = (
        max(near.low, 0.0),
        min(near.high, request.options.max_t.into()),
    );
    let half_travel = motion * (0.5 * max(to - from, 0.0));
    let swept = &Difference {
        center: difference.center - (motion * from + half_travel),
        extent: difference.extent + half_travel.length(),
        half_travel: Some(half_travel),
        ..difference
    };
    let (least_gap, mut simplex) = (difference.radius - depth, Simplex::default());
    with_simd!(f64x4, simd => {
        let goal = DistanceGoal::with_normal(Span::point(max(least_gap, 0.0)), swept.fine_tolerance());
        match gjk::distance(simd, swept, DVec3::ZERO, &goal, &mut simplex) {
            Distance::Above | Distance::Found { .. } => true,
            Distance::Below => least_gap <= 0.0 && depth::is_within(simd, swept, &simplex, -least_gap),
        }
    })
}
