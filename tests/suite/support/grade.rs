//! Graders: by how many ε·S a shape would have to shift for an answer to be right.

use super::answer::Answer;
use super::body::{Body, wide};
use super::case::{Case, Scene};
use super::grade_motion::Course;
use super::oracle::{
    BOUND, EPSILON, Separation, depth_allowance, gap_along, point_gap, separation,
};
use super::query::Query;
use glam::{DVec3, Vec3};
use sweepcast::{ClosestPoints, Contact, Side};

/// The worst error of an answer, in units of ε·S, and the part of the answer that has it.
#[derive(Clone, Copy, Debug)]
pub struct Grade {
    pub error: f64,
    /// The most that is promised.
    pub bound: f64,
    pub aspect: &'static str,
}

impl Grade {
    pub const EXACT: Self = Self {
        error: 0.0,
        bound: BOUND,
        aspect: "exact",
    };

    /// An `excess` of zero or less is no error, and NaN is an infinite one.
    pub fn of(aspect: &'static str, excess: f64, unit: f64) -> Self {
        let error = match excess {
            _ if excess <= 0.0 => 0.0,
            _ if excess.is_nan() => f64::INFINITY,
            _ => excess / unit,
        };
        Self {
            error,
            aspect,
            ..Self::EXACT
        }
    }

    pub fn up_to(self, bound: f64) -> Self {
        Self { bound, ..self }
    }

    pub fn is_worse_than(self, other: Self) -> bool {
        self.error / self.bound > other.error / other.bound
    }

    /// A rule that no rounding excuses.
    pub fn rule(aspect: &'static str, kept: bool) -> Self {
        Self::of(aspect, if kept { 0.0 } else { f64::INFINITY }, 1.0)
    }

    pub fn worst(grades: impl IntoIterator<Item = Self>) -> Self {
        let worse = |a: Self, b: Self| if b.is_worse_than(a) { b } else { a };
        grades.into_iter().fold(Self::EXACT, worse)
    }

    pub fn passes(self) -> bool {
        self.error <= self.bound
    }
}

pub fn grade(query: Query, case: &Case, answer: &Answer) -> Grade {
    if query.sweeps() || query.casts_a_ray() {
        return Course::new(query, case).grade(answer);
    }
    let still = Still::new(&Case { skin: 0.0, ..*case }.scene(), 0.0, 0.0);
    match *answer {
        Answer::Point(point) => still.closest_point(wide(point)),
        Answer::Flag(overlaps) => still.within(overlaps, 0.0),
        Answer::Distance(distance) => still.distance(distance),
        Answer::Points(points) => still.closest_points(&points),
        Answer::Axis(None) => still.within(true, 0.0),
        Answer::Axis(Some(axis)) => still.separated_by(axis, still.truth.gap.max(0.0)),
        Answer::Side(side) => still.side(side),
        Answer::Contact(None) => still.within(false, case.skin.into()),
        Answer::Contact(Some(contact)) => still.contact(&contact, case.skin),
        _ => panic!("{query:?} cannot answer {answer:?}"),
    }
}

/// Two bodies at one moment, and the truth about them.
pub struct Still {
    pub a: Body,
    pub b: Body,
    pub truth: Separation,
    pub unit: f64,
    pub bound: f64,
}

impl Still {
    /// The scene at time `t` of a motion that ends at `end`.
    pub fn new(scene: &Scene, t: f64, end: f64) -> Self {
        let (a, b) = scene.at(t);
        Self {
            truth: separation(&a, &b),
            unit: scene.unit(end),
            bound: scene.bound,
            a,
            b,
        }
    }

    pub fn excess(&self, aspect: &'static str, excess: f64) -> Grade {
        Grade::of(aspect, excess, self.unit).up_to(self.bound)
    }

    /// Whether the answer is graded by its certificate: points that lie on the shapes, and a normal
    /// that parts them by as much. A closed form must also have the one right direction.
    fn by_certificate(&self) -> bool {
        self.bound > BOUND
    }

    /// How far `offset` is from the shortest way from `b` to `a`.
    fn off_the_way(&self, offset: DVec3) -> f64 {
        let distance = self.truth.gap.max(0.0);
        if self.by_certificate() {
            (offset.length() - distance).abs()
        } else {
            offset.distance(self.truth.axis * distance)
        }
    }

    /// How much longer than the shortest a push of this depth may be.
    fn allowance(&self, depth: f32) -> f64 {
        depth_allowance(&self.a, &self.b).min(depth.max(0.0).into())
    }

    /// The claim that the shapes are, or are not, within `margin` of each other.
    pub fn within(&self, claimed: bool, margin: f64) -> Grade {
        if claimed {
            self.excess("false hit", self.truth.gap - margin)
        } else {
            self.excess("false miss", margin - self.truth.gap)
        }
    }

    pub fn distance(&self, distance: f32) -> Grade {
        let error = f64::from(distance) - self.truth.gap.max(0.0);
        Grade::worst([
            Grade::rule("negative distance", distance >= 0.0),
            self.excess("distance", error.abs()),
        ])
    }

    fn closest_point(&self, point: DVec3) -> Grade {
        let from = self.a.as_hull().points[0];
        let well_inside = self.truth.gap < -self.bound * self.unit;
        Grade::worst([
            self.excess("point", self.off_the_way(from - point)),
            self.excess("point on b", point_gap(point, &self.b)),
            Grade::rule("inside, so itself", !well_inside || point == from),
        ])
    }

    pub fn closest_points(&self, points: &ClosestPoints<Vec3>) -> Grade {
        let (on_a, on_b) = (wide(points.point_a), wide(points.point_b));
        let apart = points.distance > 0.0;
        Grade::worst([
            self.distance(points.distance),
            self.excess("way", self.off_the_way(on_a - on_b)),
            Grade::rule("one shared point", apart || on_a == on_b),
            self.excess("point on a", point_gap(on_a, &self.a)),
            self.excess("point on b", point_gap(on_b, &self.b)),
            if apart && self.truth.gap > 0.0 && !self.by_certificate() {
                self.witnesses(on_a, on_b, self.truth.axis)
            } else {
                Grade::EXACT
            },
        ])
    }

    /// Each point must be one radius from its shape's core, along the normal.
    ///
    /// "On the surface" would be too lax: it lets a point slip round a sphere by √ε.
    pub fn witnesses(&self, on_a: DVec3, on_b: DVec3, normal: DVec3) -> Grade {
        let off_core = |body: &Body, point: DVec3, outwards: DVec3| {
            point_gap(point - outwards * body.radius(), body) + body.radius()
        };
        Grade::worst([
            self.excess("point on a", off_core(&self.a, on_a, -normal)),
            self.excess("point on b", off_core(&self.b, on_b, normal)),
        ])
    }

    /// The claim that `axis` is unit, and that `a` is at least `gap` ahead of `b` along it.
    pub fn separated_by(&self, axis: Vec3, gap: f64) -> Grade {
        let axis = wide(axis);
        let tilt = match self.b {
            Body::Hull(_) => 0.0,
            Body::Flat { normal, solid, .. } => {
                let front = solid || axis.dot(normal) > 0.0;
                axis.distance(if front { normal } else { -normal })
            }
        };
        let ahead = gap_along(&self.a, &self.b, axis.normalize());
        Grade::worst([
            Grade::of("unit normal", (axis.length() - 1.0).abs(), EPSILON),
            Grade::of("plane's normal", tilt, EPSILON),
            self.excess("normal separates", gap - ahead),
        ])
    }

    /// The normal and depth of a contact. Where the cores are apart, only one normal is right.
    pub fn push(&self, normal: Vec3, depth: f32) -> Grade {
        let between_cores = self.truth.gap + self.a.radius() + self.b.radius();
        let (way, along) = (self.truth.axis * between_cores.max(0.0), wide(normal));
        let nearest = along * way.dot(along).max(0.0) / along.length_squared();
        let too_long = f64::from(depth) + self.truth.gap;
        Grade::worst([
            self.excess("depth", too_long.abs() - self.allowance(depth)),
            self.separated_by(normal, -f64::from(depth)),
            if self.by_certificate() {
                Grade::EXACT
            } else {
                self.excess("normal", way.distance(nearest))
            },
        ])
    }

    pub fn contact(&self, contact: &Contact<Vec3>, margin: f32) -> Grade {
        let (on_a, on_b) = (wide(contact.point_a), wide(contact.point_b));
        let normal = wide(contact.normal);
        let pushed = on_a + normal * f64::from(contact.depth);
        Grade::worst([
            Grade::rule("depth beyond the margin", contact.depth >= -margin),
            self.push(contact.normal, contact.depth),
            self.witnesses(on_a, on_b, normal),
            self.excess(
                "push joins the points",
                pushed.distance(on_b) - self.allowance(contact.depth),
            ),
        ])
    }

    fn side(&self, side: Side) -> Grade {
        let Body::Flat { normal, .. } = self.b else {
            panic!("only a plane has sides")
        };
        let ahead = |axis: DVec3| gap_along(&self.a, &self.b, axis);
        match side {
            Side::Front => self.excess("front", -ahead(normal)),
            Side::Back => self.excess("back", -ahead(-normal)),
            Side::Straddling => self.within(true, 0.0),
        }
    }
}
