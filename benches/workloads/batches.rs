//! Inputs of the queries on a batch of shapes.

use glam::Vec3;
use sweepcast::{Ray, Sphere, ray_cast, sweep};

use super::random::{Random, RandomShape};
use super::{HIT_SHARE, drawn, mixed};

/// Shapes in a batch.
pub const MEMBERS: usize = 1_024;

/// Queries in a workload. Each meets every member, so there are too many branches to memorise.
pub const QUERIES: usize = 4_096;

/// How closely the members of a batch stand.
#[derive(Clone, Copy)]
pub struct Crowd {
    pub name: &'static str,
    reach: f32,
    hit_share: f32,
}

/// Members stand apart, as in a game's scene.
pub const SPREAD: Crowd = Crowd {
    name: "spread",
    reach: 40.0,
    hit_share: HIT_SHARE,
};

/// Members fill half of the space, so that nearly every query hits several.
pub const PACKED: Crowd = Crowd {
    name: "packed",
    reach: 10.0,
    hit_share: 1.0,
};

/// A sphere and its motion.
pub type MovingSphere = (Sphere<Vec3>, Vec3);

impl Crowd {
    fn shape<S: RandomShape>(self, random: &mut Random) -> S {
        let center = random.point(self.reach);
        S::random(random, center)
    }

    fn moving_sphere(self, random: &mut Random) -> MovingSphere {
        (self.shape(random), random.offset(0.5, 5.0))
    }

    pub fn members<S: RandomShape>(self) -> Vec<S> {
        drawn(MEMBERS, |random| self.shape(random))
    }

    pub fn moving_members(self) -> Vec<MovingSphere> {
        drawn(MEMBERS, |random| self.moving_sphere(random))
    }

    /// Spheres that move among `members`.
    pub fn sweeps(self, members: &[MovingSphere]) -> Vec<MovingSphere> {
        let draw = |random: &mut Random| self.moving_sphere(random);
        mixed(QUERIES, self.hit_share, draw, |(a, motion_a)| {
            let mut members = members.iter();
            members.any(|(b, motion_b)| sweep(a, *motion_a, b, *motion_b).is_some())
        })
    }

    /// Rays that start among `members`, in any direction.
    pub fn rays<S: RandomShape>(self, members: &[S]) -> Vec<Ray<Vec3>> {
        let draw = |random: &mut Random| Ray::new(random.point(self.reach), random.direction());
        mixed(QUERIES, self.hit_share, draw, |ray| {
            let mut members = members.iter();
            members.any(|member| ray_cast(ray, member, f32::INFINITY).is_some())
        })
    }

    /// Points among the members.
    pub fn points(self) -> Vec<Vec3> {
        let mut random = Random::new(3);
        (0..QUERIES).map(|_| random.point(self.reach)).collect()
    }
}
