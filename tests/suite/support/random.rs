//! Seeded random numbers, vectors and rotations.

use glam::{DQuat, DVec3, DVec4};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    /// Both ends are included.
    pub fn whole(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high)
    }

    /// Uniform in the logarithm, so that every order of magnitude is as likely.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        self.range(low.ln(), high.ln()).exp()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[-1.0, 1.0])
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    pub fn vector(&mut self, mut component: impl FnMut(&mut Self) -> f64) -> DVec3 {
        DVec3::new(component(self), component(self), component(self))
    }

    /// A point of the cube from `-half` to `half`.
    pub fn within(&mut self, half: f64) -> DVec3 {
        self.vector(|random| random.range(-half, half))
    }

    pub fn direction(&mut self) -> DVec3 {
        self.rotation() * DVec3::X
    }

    pub fn rotation(&mut self) -> DQuat {
        loop {
            let point: DVec4 = self.within(1.0).extend(self.range(-1.0, 1.0));
            if (0.01..1.0).contains(&point.length_squared()) {
                return DQuat::from_vec4(point.normalize());
            }
        }
    }
}
