//! The questions that a set can be asked, without the caller's vector type.

use glam::DVec3;

use super::sink::DONE;
use crate::kernel::{self, SweepRequest};
use crate::math::{Isometry, Vector, Xyz, to_f64, to_vec3a};
use crate::options::SweepOptions;
use crate::primitives::{ObbData, Ray, ShapeRef};
use crate::results::{Contact, RayHit, SweepHit};

/// What a filter needs to know of a query.
pub enum Probe<'a> {
    /// Limits are times.
    Ray(&'a Ray<Xyz>),
    /// Limits are times.
    Shape(MovingShape<'a>),
    /// Limits are squared distances.
    Point(Xyz),
}

/// A convex shape, grown by a radius that is not negative.
pub struct MovingShape<'a> {
    pub form: &'a ShapeRef<'a>,
    pub motion: Xyz,
    pub growth: f32,
}

/// A question that each member answers by itself.
pub trait Query {
    type Hit;

    /// The same type, borrowing from elsewhere.
    type Local<'a>: Query<Hit = Self::Hit>;

    fn probe(&self) -> Probe<'_>;

    /// The latest time, or greatest squared distance, of a hit. Never NaN.
    #[inline]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }

    /// The single query, which alone decides.
    fn answer(&self, member: &ShapeRef<'_>) -> Option<Self::Hit>;

    /// Whether a hit is on the back of a triangle that faces `front`.
    #[inline]
    fn is_from_behind(&self, _hit: &Self::Hit, _front: DVec3) -> bool {
        false
    }

    /// The query as a set with this pose sees it. A box is kept in `frame`.
    fn to_local<'a>(&self, pose: &Isometry, frame: &'a mut Option<ObbData>) -> Self::Local<'a>;

    /// A hit of the local query in world space, unless it overflows there.
    fn hit_to_world(&self, hit: Self::Hit, pose: &Isometry) -> Option<Self::Hit>;
}

/// A hit that can be better than another.
pub trait Rank {
    /// Its time or its squared distance: the lower, the better.
    fn rank(&self) -> f64;
}

#[inline]
fn time_limit(max_t: f32) -> f32 {
    if max_t >= 0.0 { max_t } else { DONE }
}

pub struct RayQuery {
    ray: Ray<Xyz>,
    max_t: f32,
}

impl RayQuery {
    #[inline]
    pub fn new<V: Vector>(ray: &Ray<V>, max_t: f32) -> Self {
        let ray = ray.convert();
        Self { ray, max_t }
    }

    #[inline]
    fn goes_along(&self, front: DVec3) -> bool {
        to_f64(self.ray.direction).dot(front) > 0.0
    }
}

impl Query for RayQuery {
    type Hit = RayHit<Xyz>;
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Ray(&self.ray)
    }

    #[inline]
    fn limit(&self) -> f32 {
        time_limit(self.max_t)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<RayHit<Xyz>> {
        kernel::ray_cast(&self.ray, member, self.max_t)
    }

    #[inline]
    fn is_from_behind(&self, _hit: &RayHit<Xyz>, front: DVec3) -> bool {
        self.goes_along(front)
    }

    fn to_local(&self, pose: &Isometry, _frame: &mut Option<ObbData>) -> Self {
        let ray = Ray {
            origin: pose.point_to_local(self.ray.origin),
            direction: pose.vector_to_local(self.ray.direction),
        };
        Self { ray, ..*self }
    }

    fn hit_to_world(&self, hit: RayHit<Xyz>, pose: &Isometry) -> Option<RayHit<Xyz>> {
        Some(RayHit {
            point: pose.point_to_world(hit.point)?,
            normal: pose.vector_to_world(hit.normal),
            ..hit
        })
    }
}

impl Rank for RayHit<Xyz> {
    #[inline]
    fn rank(&self) -> f64 {
        self.t.into()
    }
}

/// Whether a part of a ray meets a member.
pub struct SightQuery {
    pub ray: RayQuery,
    pub min_t: f32,
}

impl Query for SightQuery {
    type Hit = ();
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        self.ray.probe()
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.ray.limit()
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<()> {
        // A solid that is entered before the range may still fill it.
        let hit = self.ray.answer(member)?;
        (hit.t >= self.min_t || kernel::ray_interval(&self.ray.ray, member)?.exit >= self.min_t)
            .then_some(())
    }

    #[inline]
    fn is_from_behind(&self, _hit: &(), front: DVec3) -> bool {
        self.ray.goes_along(front)
    }

    fn to_local(&self, pose: &Isometry, frame: &mut Option<ObbData>) -> Self {
        let ray = self.ray.to_local(pose, frame);
        Self { ray, ..*self }
    }

    fn hit_to_world(&self, hit: (), _pose: &Isometry) -> Option<()> {
        Some(hit)
    }
}

pub struct SweepQuery<'a> {
    shape: ShapeRef<'a>,
    motion: Xyz,
    options: SweepOptions,
    /// The shape's largest coordinate outside any placed set, which its rounding goes by.
    outer_reach: f32,
}

impl<'a> SweepQuery<'a> {
    #[inline]
    pub fn new(shape: ShapeRef<'a>, motion: Xyz, options: SweepOptions) -> Self {
        Self {
            shape,
            motion,
            options,
            outer_reach: 0.0,
        }
    }
}

impl Query for SweepQuery<'_> {
    type Hit = SweepHit<Xyz>;
    type Local<'a> = SweepQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Shape(MovingShape {
            form: &self.shape,
            motion: self.motion,
            growth: self.options.skin.max(0.0),
        })
    }

    #[inline]
    fn limit(&self) -> f32 {
        time_limit(self.options.max_t)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<SweepHit<Xyz>> {
        let request = SweepRequest {
            outer_magnitude: self.outer_reach,
            ..SweepRequest::new(self.motion, [0.0; 3], self.options)
        };
        kernel::sweep(&self.shape, member, &request)
    }

    /// The motion decides, where it can. By the normal, both faces of a sharp edge could be skipped.
    #[inline]
    fn is_from_behind(&self, hit: &SweepHit<Xyz>, front: DVec3) -> bool {
        let rate = to_f64(self.motion).dot(front);
        if hit.started_overlapping || rate == 0.0 {
            to_f64(hit.normal).dot(front) < 0.0
        } else {
            rate > 0.0
        }
    }

    fn to_local<'a>(&self, pose: &Isometry, frame: &'a mut Option<ObbData>) -> SweepQuery<'a> {
        let bounds = self.shape.bounds();
        let reach = to_vec3a(bounds.max)
            .max(-to_vec3a(bounds.min))
            .max_element();
        SweepQuery {
            shape: pose.form_to_local(&self.shape, frame),
            motion: pose.vector_to_local(self.motion),
            options: self.options,
            outer_reach: reach.max(self.outer_reach),
        }
    }

    fn hit_to_world(&self, hit: SweepHit<Xyz>, pose: &Isometry) -> Option<SweepHit<Xyz>> {
        Some(SweepHit {
            point: pose.point_to_world(hit.point)?,
            normal: pose.vector_to_world(hit.normal),
            ..hit
        })
    }
}

impl Rank for SweepHit<Xyz> {
    #[inline]
    fn rank(&self) -> f64 {
        self.t.into()
    }
}

pub struct OverlapQuery<'a>(pub ShapeRef<'a>);

impl Query for OverlapQuery<'_> {
    type Hit = ();
    type Local<'a> = OverlapQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::still(&self.0, 0.0)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<()> {
        kernel::overlap(&self.0, member).then_some(())
    }

    fn to_local<'a>(&self, pose: &Isometry, frame: &'a mut Option<ObbData>) -> OverlapQuery<'a> {
        OverlapQuery(pose.form_to_local(&self.0, frame))
    }

    fn hit_to_world(&self, hit: (), _pose: &Isometry) -> Option<()> {
        Some(hit)
    }
}

impl<'a> Probe<'a> {
    #[inline]
    fn still(form: &'a ShapeRef<'a>, growth: f32) -> Self {
        Self::Shape(MovingShape {
            form,
            motion: [0.0; 3],
            growth,
        })
    }
}

pub struct ContactQuery<'a> {
    pub shape: ShapeRef<'a>,
    pub margin: f32,
}

impl Query for ContactQuery<'_> {
    type Hit = Contact<Xyz>;
    type Local<'a> = ContactQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::still(&self.shape, self.margin.max(0.0))
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<Contact<Xyz>> {
        kernel::contact(&self.shape, member, self.margin)
    }

    #[inline]
    fn is_from_behind(&self, hit: &Contact<Xyz>, front: DVec3) -> bool {
        to_f64(hit.normal).dot(front) < 0.0
    }

    fn to_local<'a>(&self, pose: &Isometry, frame: &'a mut Option<ObbData>) -> ContactQuery<'a> {
        ContactQuery {
            shape: pose.form_to_local(&self.shape, frame),
            margin: self.margin,
        }
    }

    fn hit_to_world(&self, hit: Contact<Xyz>, pose: &Isometry) -> Option<Contact<Xyz>> {
        Some(Contact {
            point_a: pose.point_to_world(hit.point_a)?,
            point_b: pose.point_to_world(hit.point_b)?,
            normal: pose.vector_to_world(hit.normal),
            ..hit
        })
    }
}

pub struct PointQuery(pub Xyz);

/// A member's closest point.
pub struct Nearest {
    pub point: Xyz,
    distance_squared: f64,
}

impl Query for PointQuery {
    type Hit = Nearest;
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Point(self.0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn answer(&self, member: &ShapeRef<'_>) -> Option<Nearest> {
        let point = kernel::closest_point(self.0, member);
        let distance_squared = to_f64(point).distance_squared(to_f64(self.0));
        // The closest point of a member that is not finite means nothing, but may look sound.
        (distance_squared.is_finite() && member.is_finite()).then_some(Nearest {
            point,
            distance_squared,
        })
    }

    fn to_local(&self, pose: &Isometry, _frame: &mut Option<ObbData>) -> Self {
        Self(pose.point_to_local(self.0))
    }

    fn hit_to_world(&self, hit: Nearest, pose: &Isometry) -> Option<Nearest> {
        let is_inside = hit.distance_squared == 0.0;
        let point = if is_inside {
            self.0
        } else {
            pose.point_to_world(hit.point)?
        };
        Some(Nearest { point, ..hit })
    }
}

impl Rank for Nearest {
    #[inline]
    fn rank(&self) -> f64 {
        self.distance_squared
    }
}
