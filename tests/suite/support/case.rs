//! One input to a query, and the oracle's view of it through time.

use super::body::{Body, wide};
use super::oracle::{EPSILON, swept_gap};
use super::spec::Spec;
use glam::{DVec3, Vec3};

/// Its `Debug` output gives every number exactly. A ray is a `Point` and its motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub a: Spec,
    pub motion_a: Vec3,
    pub b: Spec,
    pub motion_b: Vec3,
    pub skin: f32,
    pub max_t: f32,
}

impl Case {
    pub fn new(a: Spec, motion_a: Vec3, b: Spec, motion_b: Vec3) -> Self {
        Self {
            a,
            motion_a,
            b,
            motion_b,
            skin: 0.0,
            max_t: 1.0,
        }
    }

    /// Scaled about the origin, then moved, then rounded to f32.
    pub fn mapped(&self, scale: f64, offset: DVec3) -> Self {
        Self {
            a: self.a.mapped(scale, offset),
            motion_a: (wide(self.motion_a) * scale).as_vec3(),
            b: self.b.mapped(scale, offset),
            motion_b: (wide(self.motion_b) * scale).as_vec3(),
            skin: (f64::from(self.skin) * scale) as f32,
            max_t: self.max_t,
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

    /// The promised bound, in units of ε·S.
    pub fn bound(&self) -> f64 {
        self.a.bound().max(self.b.bound())
    }

    pub fn scene(&self) -> Scene {
        Scene {
            a: self.a.body().grown(self.skin.into()),
            motion_a: wide(self.motion_a),
            b: self.b.body(),
            motion_b: wide(self.motion_b),
            bound: self.bound(),
        }
    }
}

/// Two moving bodies. The skin is part of `a`.
#[derive(Clone, Debug)]
pub struct Scene {
    pub a: Body,
    pub motion_a: DVec3,
    pub b: Body,
    pub motion_b: DVec3,
    /// The promised bound, in units of ε·S.
    pub bound: f64,
}

impl Scene {
    /// The motion of `a` as `b` sees it.
    pub fn motion(&self) -> DVec3 {
        self.motion_a - self.motion_b
    }

    /// S for a motion that ends at time `end`.
    pub fn size(&self, end: f64) -> f64 {
        let start = self.a.reach().max(self.b.reach());
        let a = self.a.reach_after(self.motion_a * end);
        start.max(a).max(self.b.reach_after(self.motion_b * end))
    }

    /// ε·S for a motion that ends at time `end`.
    pub fn unit(&self, end: f64) -> f64 {
        EPSILON * self.size(end)
    }

    pub fn at(&self, t: f64) -> (Body, Body) {
        (
            self.a.moved(self.motion_a * t),
            self.b.moved(self.motion_b * t),
        )
    }

    /// The signed gap between `b` and all that `a` covers between two times.
    pub fn gap_during(&self, from: f64, to: f64) -> f64 {
        let motion = self.motion();
        swept_gap(&self.a.moved(motion * from), motion * (to - from), &self.b)
    }
}
