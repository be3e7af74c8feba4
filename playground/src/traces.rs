//! The last sweeps, kept to be drawn.

use glam::Vec3;
use sweepcast::AnyConvex;

/// In seconds.
pub const LIFETIME: f32 = 1.0;

pub struct Trace {
    /// Where it started.
    pub shape: AnyConvex<Vec3>,
    /// As far as it came.
    pub motion: Vec3,
    /// The point and the normal of each surface that it met.
    pub hits: Vec<[Vec3; 2]>,
    pub age: f32,
}

#[derive(Default)]
pub struct Traces(pub Vec<Trace>);

impl Traces {
    pub fn add(&mut self, shape: impl Into<AnyConvex<Vec3>>, motion: Vec3, hits: Vec<[Vec3; 2]>) {
        self.0.push(Trace {
            shape: shape.into(),
            motion,
            hits,
            age: 0.0,
        });
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.retain_mut(|trace| {
            trace.age += seconds;
            trace.age < LIFETIME
        });
    }
}
