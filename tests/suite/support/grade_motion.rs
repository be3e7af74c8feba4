//! Graders for rays and sweeps. A hit must touch at `t` and go no deeper before it; a miss must
//! never go deeper.

use super::answer::Answer;
use super::body::{Body, Hull, wide};
use super::case::{Case, Scene};
use super::grade::{Grade, Still};
use super::oracle::{
    BOUND, EPSILON, depth_allowance, first_touch, gap, gap_along, is_searched, point_gap,
    separation,
};
use super::query::Query;
use glam::{DVec3, Vec3};
use sweepcast::{Interval, RayHit, SweepHit};

/// `ignore_separating` must skip a touch this shallow, in ε·S. The rest of the tolerance is left
/// for rounding the shapes, and for measuring the touch.
const SURELY_SKIPPED: f64 = 6.0;

/// A scene, and how far through time the query looks.
pub struct Course {
    pub scene: Scene,
    pub max_t: f64,
    /// S ends at the hit or the closest approach, not at `max_t`.
    pub open_ended: bool,
    pub ignore_separating: bool,
}

impl Course {
    pub fn new(query: Query, case: &Case) -> Self {
        let mut scene = case.scene();
        if query == Query::SegmentCast {
            scene.motion_a = case.segment_motion();
        }
        let is_ray = matches!(query, Query::RayCast | Query::RayInterval);
        Self {
            scene,
            max_t: case.max_t.into(),
            open_ended: is_ray || case.max_t == f32::INFINITY,
            ignore_separating: query == Query::IgnoreSeparating,
        }
    }

    pub fn grade(&self, answer: &Answer) -> Grade {
        match *answer {
            Answer::Ray(Some(hit)) => self.ray_hit(&hit),
            Answer::Sweep(Some(hit)) => self.sweep_hit(&hit),
            Answer::Interval(Some(interval)) => self.interval(interval),
            _ if self.ignore_separating => self.skipped(),
            _ => self.clear("false miss", 0.0, self.max_t),
        }
    }

    /// The time at which S stops being measured, for something that happens at `t`.
    fn end(&self, t: f64) -> f64 {
        if self.open_ended {
            t
        } else {
            t.max(self.max_t)
        }
    }

    pub fn still(&self, t: f64) -> Still {
        Still::new(&self.scene, t, self.end(t))
    }

    /// Finite times that stand in for `to`.
    ///
    /// A bounded shape is passed for good at some time. A plane never is, and S grows on the way,
    /// so it is tried at ever greater distances.
    fn horizons(&self, from: f64, to: f64) -> Vec<f64> {
        let motion = self.scene.motion();
        let speed = motion.length();
        match self.scene.b {
            _ if speed == 0.0 => vec![from],
            Body::Hull(_) => {
                let behind = -gap_along(&self.scene.a, &self.scene.b, motion / speed);
                let passed = (behind + self.scene.size(0.0)) / speed;
                vec![passed.clamp(from, to)]
            }
            Body::Flat { .. } if to.is_finite() => vec![to],
            Body::Flat { .. } => {
                let crossing = self.scene.size(from) / speed;
                (-4..20).map(|k| from + crossing * 4f64.powi(k)).collect()
            }
        }
    }

    /// The claim that the shapes do not overlap between two times.
    pub fn clear(&self, aspect: &'static str, from: f64, to: f64) -> Grade {
        let scene = &self.scene;
        Grade::worst(self.horizons(from, to).into_iter().map(|until| {
            let depth = -scene.gap_during(from, until);
            let mut end = until;
            if depth > 0.0 && self.open_ended && matches!(scene.b, Body::Hull(_)) {
                let (start, way) = (scene.motion() * from, scene.motion() * (until - from));
                let touch = first_touch(&scene.a.moved(start), way, &scene.b, 0.0);
                end = from + (until - from) * touch.unwrap_or(1.0);
            }
            Grade::of(aspect, depth, scene.unit(self.end(end))).up_to(scene.bound)
        }))
    }

    /// The claim that the shapes first meet at `still`'s time, which is `t`.
    pub fn arrival(&self, t: f64, still: &Still) -> Grade {
        let before = if t > 0.0 {
            -self.scene.gap_during(0.0, t)
        } else {
            0.0
        };
        Grade::worst([
            Grade::rule(
                "t in range",
                t.is_finite() && (0.0..=self.max_t).contains(&t),
            ),
            still.within(true, 0.0),
            still.excess("late", before),
        ])
    }

    /// The point and normal of a touch from outside.
    fn touch(&self, still: &Still, point: Vec3, normal: Vec3) -> Grade {
        let (point, unit_normal) = (wide(point), wide(normal).normalize());
        let ahead_at_start = gap_along(&self.scene.a, &self.scene.b, unit_normal);
        Grade::worst([
            still.push(normal, 0.0),
            still.witnesses(point, point, unit_normal),
            still.excess("normal faces the motion", -ahead_at_start),
        ])
    }

    fn ray_hit(&self, hit: &RayHit<Vec3>) -> Grade {
        let still = self.still(hit.t.into());
        let detail = if hit.started_inside {
            let normal = wide(hit.normal);
            let back = -self.scene.motion().normalize_or(-normal.normalize());
            let origin = still.a.as_hull().points[0];
            Grade::worst([
                Grade::rule("inside, so t = 0", hit.t == 0.0),
                Grade::of("normal opposes the ray", normal.distance(back), EPSILON),
                still.excess("point", wide(hit.point).distance(origin)),
            ])
        } else {
            self.touch(&still, hit.point, hit.normal)
        };
        Grade::worst([self.arrival(hit.t.into(), &still), detail])
    }

    fn sweep_hit(&self, hit: &SweepHit<Vec3>) -> Grade {
        let still = self.still(hit.t.into());
        let detail = if hit.started_overlapping {
            Grade::worst([
                Grade::rule("overlapping, so t = 0", hit.t == 0.0 && hit.depth >= 0.0),
                still.push(hit.normal, hit.depth),
                still.excess("point on b", point_gap(wide(hit.point), &still.b)),
            ])
        } else {
            Grade::worst([
                Grade::rule("apart, so no depth", hit.depth == 0.0),
                self.touch(&still, hit.point, hit.normal),
            ])
        };
        let caught = self.ignore_separating
            && self.surely_separating(hit, still.unit)
            && !self.could_creep(hit, still.unit)
            && !self.could_slip_through_a_seam(still.unit);
        Grade::worst([
            self.arrival(hit.t.into(), &still),
            detail,
            Grade::rule("caught while separating", !caught),
        ])
    }

    fn starting_depth(&self) -> f64 {
        -gap(&self.scene.a, &self.scene.b)
    }

    fn surely_separating(&self, hit: &SweepHit<Vec3>, unit: f64) -> bool {
        // The thousandth is for the oracle's own rounding.
        let mut allowed = (SURELY_SKIPPED * unit).max(self.starting_depth() + 1e-3 * unit);
        let Scene { a, b, .. } = &self.scene;
        if is_searched(a, b) {
            // Two depths that are searched for cannot be compared so finely. A plane that `a`
            // plainly leaves can stand in, unless the hit's own, which may be as near, says otherwise.
            let start = separation(a, b);
            let leaving = |axis: DVec3| axis.dot(self.scene.motion().normalize_or(axis));
            let leaving = leaving(start.axis).min(leaving(wide(hit.normal)));
            if start.gap < 0.0 && (leaving > 1e-2 || self.max_t == 0.0) {
                return true;
            }
            allowed = SURELY_SKIPPED * unit;
        }
        let mut horizons = self.horizons(0.0, self.max_t).into_iter();
        horizons.all(|until| -self.scene.gap_during(0.0, until) < allowed)
    }

    /// A shape past the tolerance that sinks by less than the oracle can see does still sink. If
    /// every such step were skipped, they would add up without end.
    fn could_creep(&self, hit: &SweepHit<Vec3>, unit: f64) -> bool {
        let sinking = -wide(hit.normal).dot(self.scene.motion()) * self.max_t;
        self.starting_depth() > SURELY_SKIPPED * unit && 0.0 < sinking && sinking < 1e-2 * unit
    }

    /// A shape thin enough to fit in the seam between two triangles only ever grazes each of them.
    /// Where it crosses their plane, being watertight comes before skipping.
    fn could_slip_through_a_seam(&self, unit: f64) -> bool {
        let Scene { a, b, .. } = &self.scene;
        // A shape's depth in itself is its least width.
        let is_thin = |body: &Body, widest: f64| -gap(body, body) <= widest * BOUND * unit;
        let thin = is_thin(a, 2.0);
        let (first, second, third) = match b {
            Body::Hull(Hull { points, .. }) if points.len() == 3 => {
                (points[0], points[1], points[2])
            }
            // Any other flat shape stops a thin one that gets to its middle.
            Body::Hull(_) => return thin && is_thin(b, 3.5) && self.reaches_middle_plane(unit),
            Body::Flat { solid, .. } => return thin && !solid && self.reaches_middle_plane(unit),
        };
        // A flat path may get behind the plane only long after this triangle.
        let until = self.max_t.min(1e6 * self.horizons(0.0, self.max_t)[0]);
        let swept = a.extruded(self.scene.motion() * until);
        // A round shape whose core gets to the plane is on its way through.
        let round = Some(a.radius()).filter(|&radius| radius > 0.5 * unit);
        let allowed = (SURELY_SKIPPED * unit).min(round.unwrap_or(f64::INFINITY) * 0.999);
        let slides = |normal: DVec3| {
            let is_steep = normal.dot(self.scene.motion().normalize()).abs() > 1e-2;
            let allowed = if is_steep { -0.01 * unit } else { allowed };
            let ahead = |axis: DVec3| gap_along(&swept, b, axis) > -allowed;
            ahead(normal) || ahead(-normal)
        };
        let normal = (second - first).cross(third - first).try_normalize();
        thin && !normal.is_some_and(slides)
    }

    /// Whether `a`'s middle gets to the plane through the middle of a flat `b`, steeply or for good.
    fn reaches_middle_plane(&self, unit: f64) -> bool {
        let Scene { a, b, .. } = &self.scene;
        let (normal, middle) = match b {
            Body::Flat {
                normal, distance, ..
            } => (*normal, *distance),
            Body::Hull(hull) => {
                let normal = separation(b, b).axis;
                (
                    normal,
                    0.5 * (hull.project(normal).0 + hull.project(normal).1),
                )
            }
        };
        let until = self.max_t.min(1e6 * self.horizons(0.0, self.max_t)[0]);
        // A polyhedron's middle may be anywhere in it.
        let Hull {
            points,
            unposed_reach,
            ..
        } = a.as_hull();
        let center = Body::hull(&[points.iter().sum::<DVec3>() / points.len() as f64], 0.0);
        let moving = if *unposed_reach > 0.0 { a } else { &center };
        let (low, high) = moving
            .extruded(self.scene.motion() * until)
            .as_hull()
            .project(normal);
        let crossing = (middle - low).min(high - middle);
        let is_steep = normal.dot(self.scene.motion().normalize()).abs() > 1e-2;
        crossing
            > if is_steep || a.radius() > 0.5 * unit {
                -BOUND * unit
            } else {
                SURELY_SKIPPED * unit
            }
    }

    /// The claim that the motion goes no deeper than the tolerance, or than it starts.
    fn skipped(&self) -> Grade {
        let mut starting_depth = self.starting_depth();
        // The depth that a sweep starts from is a contact's, which may be a little long.
        starting_depth += depth_allowance(&self.scene.a, &self.scene.b).min(1e-3 * starting_depth);
        Grade::worst(self.horizons(0.0, self.max_t).into_iter().map(|until| {
            let unit = self.scene.unit(self.end(until));
            let depth = -self.scene.gap_during(0.0, until);
            Grade::of(
                "skipped a dive",
                depth - starting_depth.max(BOUND * unit),
                unit,
            )
            .up_to(self.scene.bound)
        }))
    }

    fn interval(&self, interval: Interval) -> Grade {
        let (enter, exit) = (f64::from(interval.enter), f64::from(interval.exit));
        let ordered = Grade::rule("exit after enter", exit >= enter && enter.is_finite());
        if !ordered.passes() {
            return ordered;
        }
        let parting = if exit.is_finite() {
            let still = self.still(exit);
            Grade::worst([
                still.excess("exit is a touch", still.truth.gap.abs()),
                self.clear("exit is early", exit, f64::INFINITY),
            ])
        } else {
            self.never_part(enter)
        };
        Grade::worst([self.arrival(enter, &self.still(enter)), parting])
    }

    fn never_part(&self, from: f64) -> Grade {
        if matches!(self.scene.b, Body::Hull(_)) {
            return Grade::rule("they do part", self.scene.motion() == DVec3::ZERO);
        }
        Grade::worst(self.horizons(from, f64::INFINITY).into_iter().map(|t| {
            let still = self.still(t);
            still.excess("they do part", still.truth.gap)
        }))
    }
}
