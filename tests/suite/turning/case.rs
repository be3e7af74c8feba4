//! One input to a rigid sweep, and its grade by the oracle at dense times.

use glam::{DQuat, DVec3, Vec3};
use sweepcast::{HalfSpace, RigidHit, RigidMotion, rigid_sweep};

use crate::support::body::{Body, wide};
use crate::support::grade::Grade;
use crate::support::oracle::{EPSILON, gap, gap_along, point_gap, separation};
use crate::support::spec::Spec;

pub type Motion = RigidMotion<Vec3>;

/// The shortest step of the oracle's walk, as a share of its way.
const LEAST_STEP: f64 = 1.0 / 2000.0;

pub fn turn(spin: Vec3, pivot: Vec3) -> Motion {
    Motion::new(Vec3::ZERO, spin, pivot)
}

/// The body at time `t`, by glam's quaternions in f64.
pub fn body_at(body: &Body, motion: &Motion, t: f64) -> Body {
    let (rotation, pivot) = (
        DQuat::from_scaled_axis(wide(motion.spin()) * t),
        wide(motion.pivot()),
    );
    let mut body = body.moved(-pivot);
    match &mut body {
        Body::Hull(hull) => {
            let rims = hull.rims.iter_mut();
            let of_rims = rims.flat_map(|rim| [&mut rim.center, &mut rim.axis]);
            for vector in of_rims.chain(&mut hull.points).chain(&mut hull.directions) {
                *vector = rotation * *vector;
            }
        }
        Body::Flat { normal, .. } => *normal = rotation * *normal,
    }
    body.moved(pivot + wide(motion.translation()) * t)
}

/// The greatest distance of a bounded body's points from `point`.
fn farthest(body: &Body, point: DVec3) -> f64 {
    let hull = body.as_hull();
    let rims = (hull.rims.iter()).map(|rim| rim.center.distance(point) + rim.radius);
    let corners = hull.points.iter().map(|corner| corner.distance(point));
    rims.chain(corners).fold(0.0, f64::max) + hull.radius
}

#[derive(Clone, Copy, Debug)]
pub struct Turning {
    pub a: Spec,
    pub motion_a: Motion,
    pub b: Spec,
    pub motion_b: Motion,
    pub tolerance: f32,
}

impl Turning {
    /// Against a `b` that is still.
    pub fn new(a: Spec, motion_a: Motion, b: Spec, tolerance: f32) -> Self {
        Self {
            a,
            motion_a,
            b,
            motion_b: Motion::still(),
            tolerance,
        }
    }

    pub fn swapped(&self) -> Self {
        Self {
            a: self.b,
            motion_a: self.motion_b,
            b: self.a,
            motion_b: self.motion_a,
            ..*self
        }
    }

    pub fn sweep(&self) -> Option<RigidHit<Vec3>> {
        let (a, motion_a, motion_b) = (&self.a.convex(), self.motion_a, self.motion_b);
        match self.b {
            Spec::Plane(..) => rigid_sweep(a, motion_a, &self.b.plane(), motion_b, self.tolerance),
            Spec::HalfSpace(..) => {
                let solid = HalfSpace::new(self.b.plane());
                rigid_sweep(a, motion_a, &solid, motion_b, self.tolerance)
            }
            _ => rigid_sweep(a, motion_a, &self.b.convex(), motion_b, self.tolerance),
        }
    }

    /// Sweeps, and fails unless the answer keeps every promise.
    #[track_caller]
    pub fn checked(&self) -> Option<RigidHit<Vec3>> {
        let hit = self.sweep();
        let grade = self.grade(hit);
        assert!(grade.passes(), "{grade:?} of {hit:?} for {self:?}");
        hit
    }

    /// In units of the pair's accuracy over its bound.
    pub fn grade(&self, hit: Option<RigidHit<Vec3>>) -> Grade {
        let (a, b) = (self.a.body(), self.b.body());
        let at = |t: f64| {
            (
                body_at(&a, &self.motion_a, t),
                body_at(&b, &self.motion_b, t),
            )
        };
        let (mut size, mut travels) = (0.0, [0.0f64; 2]);
        for t in (0..=16).map(|step| f64::from(step) / 16.0) {
            let (a, b) = &at(t);
            for (side, (body, motion)) in
                [(a, self.motion_a), (b, self.motion_b)].iter().enumerate()
            {
                let (translation, spin) = (wide(motion.translation()), wide(motion.spin()));
                let pivot = wide(motion.pivot()) + translation * t;
                size = (body.reach().max(pivot.abs().max_element())).max(size);
                // Of a plane, only the part beside `a` counts.
                let arm = farthest(
                    if let Body::Flat { .. } = body {
                        a
                    } else {
                        body
                    },
                    pivot,
                );
                travels[side] = travels[side].max(translation.length() + spin.length() * arm);
            }
        }
        let bound = self.a.bound().max(self.b.bound());
        let accuracy = EPSILON * (bound * size + travels[0].max(travels[1]));
        let excess = |aspect, excess: f64| Grade::of(aspect, excess, accuracy / bound).up_to(bound);
        let tolerance = f64::from(self.tolerance).max(0.0);

        let start_gap = gap(&a, &b);
        let end = hit.map_or(1.0, |hit| hit.t.into());
        let mut grades = vec![Grade::rule("time", (0.0..=1.0).contains(&end))];
        if end > 0.0 {
            let least = least_gap(&at, end, travels[0] + travels[1]);
            grades.push(excess("late", -least));
            grades.push(excess(
                "started within the tolerance",
                tolerance - start_gap,
            ));
        }
        let Some(hit) = hit else {
            return Grade::worst(grades);
        };
        let (a, b) = &at(end);
        let (truth, normal) = (gap(a, b), wide(hit.normal));
        grades.extend([
            Grade::rule("unit normal", (normal.length() - 1.0).abs() < 4.0 * EPSILON),
            Grade::rule("depth", hit.started_overlapping || hit.depth == 0.0),
            Grade::rule("start", !hit.started_overlapping || hit.t == 0.0),
        ]);
        if hit.started_overlapping {
            grades.push(excess("started apart", truth));
        } else {
            let point = wide(hit.point);
            grades.extend([
                excess("started overlapping", -truth),
                excess("point off b", point_gap(point, b).abs()),
                excess("point not nearest", point_gap(point, a) - truth.max(0.0)),
                excess("normal", truth - gap_along(a, b, normal.normalize())),
            ]);
        }
        if hit.converged {
            grades.push(excess("early", truth - tolerance));
        }
        Grade::worst(grades)
    }
}

/// The least gap up to time `end`, where that is below zero. Between two samples the shapes either
/// cannot meet at this `speed`, or the samples are dense.
fn least_gap(at: &impl Fn(f64) -> (Body, Body), end: f64, speed: f64) -> f64 {
    let (mut t, mut least, mut axis) = (0.0, f64::INFINITY, DVec3::Y);
    loop {
        let (a, b) = &at(t);
        let mut bound = gap_along(a, b, axis);
        if bound <= 0.0 {
            let found = separation(a, b);
            (bound, axis) = (found.gap, found.axis);
        }
        least = least.min(bound);
        if t == end {
            return least;
        }
        t = end.min(t + (bound / speed).max(LEAST_STEP * end));
    }
}
