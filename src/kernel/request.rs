//! What every kernel is asked, and how its answer is rounded and checked on the way out.

use glam::{DVec3, Vec3A};

use crate::math::{Xyz, l1_norm, max, to_f32, to_f64};
use crate::options::SweepOptions;
use crate::results::{ClosestPoints, Contact, SweepHit};

/// Which of the caller's shapes a pair's kernel takes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Same,
    Mirrored,
}

impl Order {
    /// Converts two things between the caller's order and the pair's.
    #[inline(always)]
    pub fn arrange<T>(self, first: T, second: T) -> (T, T) {
        if self == Self::Same {
            (first, second)
        } else {
            (second, first)
        }
    }
}

/// The motions of the caller's `a` and `b`, and how far to follow them.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub motion_a: Vec3A,
    pub motion_b: Vec3A,
    pub options: SweepOptions,
    /// The size of the coordinates that `a` was rounded in, if it has since changed space.
    pub outer_reach: f32,
}

impl Sweep {
    #[inline(always)]
    pub fn new(motion_a: Xyz, motion_b: Xyz, options: SweepOptions) -> Self {
        Self {
            motion_a: motion_a.into(),
            motion_b: motion_b.into(),
            options,
            outer_reach: 0.0,
        }
    }

    /// `a`'s motion as `b` sees it.
    #[inline(always)]
    pub fn motion(&self) -> DVec3 {
        to_f64(self.motion_a) - to_f64(self.motion_b)
    }

    /// The same, unless the sweep is not one that can hit.
    #[inline(always)]
    pub fn relative_motion(&self) -> Option<DVec3> {
        let motion = self.motion();
        (l1_norm(motion) < f64::INFINITY && self.options.max_t >= 0.0).then_some(motion)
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
        let point = point + to_f64(self.motion_b) * f64::from(t);
        let reported = max(depth.unwrap_or(0.0), 0.0);
        fits(point.abs().max(DVec3::splat(reported))).then(|| {
            SweepHit::new(
                t,
                to_f32(point),
                to_f32(normal),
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
            to_f32(point_a),
            to_f32(point_b),
            to_f32(normal),
            depth as f32,
        )
    })
}

/// The answer for shapes that are not finite.
pub(super) const NO_POINTS: ClosestPoints<Xyz> =
    ClosestPoints::new([f32::NAN; 3], [f32::NAN; 3], f32::NAN);
