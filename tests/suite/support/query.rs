//! The generic queries behind one signature, so that a test can loop over all of them.

use super::answer::Answer;
use super::case::Case;
use super::families::{Family, Recipe};
use super::oracle::BOUND;
use super::random::Random;
use super::spec::{Axis, Kind, Spec};
use glam::{DVec3, Vec3};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, Convex, ConvexPolyhedron, Cylinder, HalfSpace, Obb, Plane, Ray,
    Segment, Shape, Sphere, SweepOptions, Triangle,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    ClosestPoint,
    ContainsPoint,
    RayCast,
    SegmentCast,
    RayInterval,
    Distance,
    ClosestPoints,
    Overlap,
    SeparatingAxis,
    PlaneSide,
    Contact,
    /// The case's skin is the margin.
    ContactWithin,
    Sweep,
    SweepInterval,
    /// `sweep_with`, with a skin and a `max_t`.
    SweepWith,
    /// `sweep_with`, with `ignore_separating` too.
    IgnoreSeparating,
}

impl Query {
    pub const ALL: [Self; 16] = [
        Self::ClosestPoint,
        Self::ContainsPoint,
        Self::RayCast,
        Self::SegmentCast,
        Self::RayInterval,
        Self::Distance,
        Self::ClosestPoints,
        Self::Overlap,
        Self::SeparatingAxis,
        Self::PlaneSide,
        Self::Contact,
        Self::ContactWithin,
        Self::Sweep,
        Self::SweepInterval,
        Self::SweepWith,
        Self::IgnoreSeparating,
    ];

    pub fn casts_a_ray(self) -> bool {
        matches!(self, Self::RayCast | Self::SegmentCast | Self::RayInterval)
    }

    pub fn takes_a_point(self) -> bool {
        self.casts_a_ray() || matches!(self, Self::ClosestPoint | Self::ContainsPoint)
    }

    pub fn takes_options(self) -> bool {
        matches!(self, Self::SweepWith | Self::IgnoreSeparating)
    }

    pub fn sweeps(self) -> bool {
        self.takes_options() || matches!(self, Self::Sweep | Self::SweepInterval)
    }

    /// Every pair of shapes that the query takes.
    pub fn pairs(self) -> Vec<(Kind, Kind)> {
        let (first, second): (&[Kind], &[Kind]) = match self {
            Self::PlaneSide => (&Kind::CONVEX, &[Kind::Plane]),
            _ if self.takes_a_point() => (&[Kind::Point], &Kind::SHAPES),
            _ => (&Kind::CONVEX, &Kind::SHAPES),
        };
        let row = |&a: &Kind| second.iter().map(move |&b| (a, b));
        first.iter().flat_map(row).collect()
    }

    /// An input of the family, with only the options that this query takes.
    pub fn draw(self, (a, b): (Kind, Kind), family: Family, random: &mut Random) -> Case {
        let skin = self == Self::ContactWithin || (self.takes_options() && random.chance(0.5));
        let mut case = Recipe { a, b, family, skin }.draw(random);
        let limited = self.takes_options() || self == Self::RayCast;
        if limited {
            let beyond = if family == Family::Largest { 1.0 } else { 4.0 };
            let some = random.range(0.0, beyond) as f32;
            case.max_t = random.pick(&[0.0, some, some, 1.0, 1.0, 1.0]);
        }
        if self == Self::RayInterval || (limited && random.chance(0.35)) {
            case.max_t = f32::INFINITY;
        }
        // The same path at another pace: directions need not be unit, nor times near 1.
        if (limited || self == Self::RayInterval) && random.chance(0.3) {
            let pace = 2f32.powi(random.whole(-20, 20));
            case.motion_a *= pace;
            case.motion_b *= pace;
            case.max_t /= pace;
        }
        if !self.sweeps() && !self.casts_a_ray() {
            (case.motion_a, case.motion_b) = (Vec3::ZERO, Vec3::ZERO);
        }
        case
    }

    /// Asks with each shape as its own type, unless the pair has no closed form. All such pairs
    /// share one kernel, and each typed call takes long to compile.
    pub fn ask(self, case: &Case) -> Answer {
        match case.a {
            _ if case.bound() > BOUND => self.ask_any(case),
            Spec::Point(_) => self.with_b(&(), case),
            _ => match case.a.convex() {
                AnyConvex::Segment(a) => self.with_b(&Swept(a), case),
                AnyConvex::Sphere(a) => self.with_b(&Swept(a), case),
                AnyConvex::Capsule(a) => self.with_b(&Swept(a), case),
                AnyConvex::Aabb(a) => self.with_b(&Swept(a), case),
                AnyConvex::Obb(a) => self.with_b(&Swept(a), case),
                AnyConvex::Triangle(a) => self.with_b(&Swept(a), case),
                other => panic!("no test knows {other:?}"),
            },
        }
    }

    /// Asks with each bounded shape as an `AnyConvex`.
    pub fn ask_any(self, case: &Case) -> Answer {
        self.prepared(case)()
    }

    /// The same, with the shapes built beforehand, which may allocate.
    pub fn prepared(self, case: &Case) -> impl Fn() -> Answer {
        let a = Swept(case.a.convex());
        let is_flat = matches!(case.b, Spec::Plane(..) | Spec::HalfSpace(..));
        let b = (!is_flat).then(|| case.b.convex());
        move || match case.a {
            Spec::Point(_) => self.with_any_b(&(), b.as_ref(), case),
            _ => self.with_any_b(&a, b.as_ref(), case),
        }
    }

    fn with_any_b(self, a: &impl Asker, b: Option<&AnyConvex<Vec3>>, case: &Case) -> Answer {
        match (b, case.b) {
            (Some(b), _) => a.ask(self, b, case),
            (None, Spec::Plane(..)) => a.ask(self, &case.b.plane(), case),
            (None, _) => a.ask(self, &HalfSpace::new(case.b.plane()), case),
        }
    }

    fn with_b(self, a: &impl Asker, case: &Case) -> Answer {
        match case.b {
            Spec::Plane(..) => a.ask(self, &case.b.plane(), case),
            Spec::HalfSpace(..) => a.ask(self, &HalfSpace::new(case.b.plane()), case),
            _ => match case.b.convex() {
                AnyConvex::Segment(b) => a.ask(self, &b, case),
                AnyConvex::Sphere(b) => a.ask(self, &b, case),
                AnyConvex::Capsule(b) => a.ask(self, &b, case),
                AnyConvex::Aabb(b) => a.ask(self, &b, case),
                AnyConvex::Obb(b) => a.ask(self, &b, case),
                AnyConvex::Triangle(b) => a.ask(self, &b, case),
                other => panic!("no test knows {other:?}"),
            },
        }
    }
}

/// The first argument of a query, once its type is known: `()` for a point or a ray.
trait Asker {
    fn ask(&self, query: Query, b: &impl Shape<Vector = Vec3>, case: &Case) -> Answer;
}

impl Asker for () {
    fn ask(&self, query: Query, b: &impl Shape<Vector = Vec3>, case: &Case) -> Answer {
        let point = case.a.position();
        match query {
            Query::ClosestPoint => Answer::Point(sweepcast::closest_point(point, b)),
            Query::ContainsPoint => Answer::Flag(sweepcast::contains_point(b, point)),
            Query::RayCast => Answer::Ray(sweepcast::ray_cast(&case.ray(), b, case.max_t)),
            Query::SegmentCast => Answer::Ray(sweepcast::segment_cast(&case.segment(), b)),
            Query::RayInterval => Answer::Interval(sweepcast::ray_interval(&case.ray(), b)),
            _ => panic!("{query:?} takes no point"),
        }
    }
}

struct Swept<A>(A);

impl<A: Convex<Vector = Vec3>> Asker for Swept<A> {
    fn ask(&self, query: Query, b: &impl Shape<Vector = Vec3>, case: &Case) -> Answer {
        let (a, motion_a, motion_b) = (&self.0, case.motion_a, case.motion_b);
        match query {
            Query::Distance => Answer::Distance(sweepcast::distance(a, b)),
            Query::ClosestPoints => Answer::Points(sweepcast::closest_points(a, b)),
            Query::Overlap => Answer::Flag(sweepcast::overlap(a, b)),
            Query::SeparatingAxis => Answer::Axis(sweepcast::separating_axis(a, b)),
            Query::PlaneSide => Answer::Side(sweepcast::plane_side(a, &case.b.plane())),
            Query::Contact => Answer::Contact(sweepcast::contact(a, b)),
            Query::ContactWithin => Answer::Contact(sweepcast::contact_within(a, b, case.skin)),
            Query::Sweep => Answer::Sweep(sweepcast::sweep(a, motion_a, b, motion_b)),
            Query::SweepInterval => {
                Answer::Interval(sweepcast::sweep_interval(a, motion_a, b, motion_b))
            }
            Query::SweepWith | Query::IgnoreSeparating => {
                let mut options = SweepOptions::new();
                (options.max_t, options.skin) = (case.max_t, case.skin);
                options.ignore_separating = query == Query::IgnoreSeparating;
                Answer::Sweep(sweepcast::sweep_with(a, motion_a, b, motion_b, options))
            }
            _ => panic!("{query:?} takes a point"),
        }
    }
}

impl Spec {
    /// The library's shape. Literals are used where there are any, so that nothing is checked.
    pub fn convex(&self) -> AnyConvex<Vec3> {
        match *self {
            Self::Segment(a, b) => Segment { a, b }.into(),
            Self::Sphere(center, radius) => Sphere { center, radius }.into(),
            Self::Capsule(a, b, radius) => Capsule { a, b, radius }.into(),
            Self::Aabb(min, max) => Aabb { min, max }.into(),
            Self::Obb(center, half, rotation) => Obb::new(center, half, rotation).into(),
            Self::Triangle(a, b, c) => Triangle { a, b, c }.into(),
            Self::Point(center) => Self::Sphere(center, 0.0).convex(),
            Self::Cylinder(Axis::Ends(a, b), radius) => Cylinder::new(a, b, radius).into(),
            Self::Cylinder(Axis::Turned(center, half, turn), radius) => {
                Cylinder::from_center(center, half, radius, turn).into()
            }
            Self::Cone(Axis::Ends(base, apex), radius) => Cone::new(base, apex, radius).into(),
            Self::Cone(Axis::Turned(center, half, turn), radius) => {
                Cone::from_center(center, half, radius, turn).into()
            }
            Self::Polyhedron(cloud, turn, place) => {
                let built = ConvexPolyhedron::from_points(cloud.points());
                built.unwrap().transformed(turn, place).into()
            }
            Self::Plane(..) | Self::HalfSpace(..) => panic!("{self:?} is not bounded"),
        }
    }

    pub fn plane(&self) -> Plane<Vec3> {
        match *self {
            Self::Plane(normal, distance) | Self::HalfSpace(normal, distance) => {
                Plane::new(normal, distance)
            }
            _ => panic!("{self:?} is not flat"),
        }
    }
}

impl Case {
    pub fn ray(&self) -> Ray<Vec3> {
        Ray {
            origin: self.a.position(),
            direction: self.motion_a,
        }
    }

    pub fn segment(&self) -> Segment<Vec3> {
        let a = self.a.position();
        Segment {
            a,
            b: a + self.motion_a,
        }
    }

    /// The way along `segment`, whose far end was rounded.
    pub fn segment_motion(&self) -> DVec3 {
        let Segment { a, b } = self.segment();
        b.as_dvec3() - a.as_dvec3()
    }
}
