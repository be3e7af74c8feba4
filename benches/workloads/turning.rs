//! Inputs of the rigid sweep.

use std::f32::consts::PI;

use glam::Vec3;
use sweepcast::{RigidHit, RigidMotion, rigid_sweep};

use super::pairs::SweptPair;
use super::random::{Random, Sample};
use super::{COUNT, HIT_SHARE, mixed};

pub const TOLERANCE: f32 = 0.001;

/// Two shapes that each turn about their own centre.
pub struct TurningPair<A, B> {
    pub a: A,
    pub motion_a: RigidMotion<Vec3>,
    pub b: B,
    pub motion_b: RigidMotion<Vec3>,
}

impl<A: Sample, B: Sample> TurningPair<A, B> {
    #[inline(always)]
    pub fn sweep(&self) -> Option<RigidHit<Vec3>> {
        let (a, b) = (self.a.shape(), self.b.shape());
        rigid_sweep(a, self.motion_a, b, self.motion_b, TOLERANCE)
    }
}

/// The pairs of a linear sweep, with each shape turning by up to π.
pub fn turning<A: Sample, B: Sample>() -> Vec<TurningPair<A, B>> {
    let draw = |random: &mut Random| {
        let (pair, [center_a, center_b]) = SweptPair::draw(random);
        TurningPair {
            a: pair.a,
            motion_a: RigidMotion::new(pair.motion_a, random.offset(0.0, PI), center_a),
            b: pair.b,
            motion_b: RigidMotion::new(pair.motion_b, random.offset(0.0, PI), center_b),
        }
    };
    mixed(COUNT, HIT_SHARE, draw, |pair| pair.sweep().is_some())
}
