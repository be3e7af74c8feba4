//! Random vectors and shapes.

use glam::{Quat, Vec3};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::{Aabb, Capsule, Cone, Convex, Cylinder, Obb, Segment, Sphere, Triangle};

/// A seeded source of random values.
#[derive(Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.0.random_range(0..length)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// A point whose coordinates are all within `reach` of zero.
    pub fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(-reach, reach)))
    }

    /// A unit vector, every one as likely.
    pub fn direction(&mut self) -> Vec3 {
        Vec3::from_array(self.in_unit_ball()).normalize()
    }

    /// A vector in any direction, from `shortest` to `longest` in length.
    pub fn offset(&mut self, shortest: f32, longest: f32) -> Vec3 {
        self.direction() * self.between(shortest, longest)
    }

    /// Half the size of a shape that is 0.4 to 3 across.
    fn half_size(&mut self) -> f32 {
        self.between(0.2, 1.5)
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_array(self.in_unit_ball()).normalize()
    }

    pub fn half_extents(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.half_size()))
    }

    fn in_unit_ball<const N: usize>(&mut self) -> [f32; N] {
        loop {
            let point = [(); N].map(|()| self.between(-1.0, 1.0));
            if (0.01..=1.0).contains(&point.iter().map(|x| x * x).sum::<f32>()) {
                return point;
            }
        }
    }
}

/// A shape that can be drawn at random: 0.4 to 3 across, and turned any way.
pub trait RandomShape: Convex<Vector = Vec3> + Copy {
    const NAME: &'static str;

    fn random(random: &mut Random, center: Vec3) -> Self;
}

impl RandomShape for Segment<Vec3> {
    const NAME: &'static str = "segment";

    fn random(random: &mut Random, center: Vec3) -> Self {
        let half = random.direction() * random.half_size();
        Self::new(center - half, center + half)
    }
}

impl RandomShape for Sphere<Vec3> {
    const NAME: &'static str = "sphere";

    fn random(random: &mut Random, center: Vec3) -> Self {
        Self::new(center, random.half_size())
    }
}

impl RandomShape for Capsule<Vec3> {
    const NAME: &'static str = "capsule";

    fn random(random: &mut Random, center: Vec3) -> Self {
        let half_size = random.half_size();
        let radius = half_size * random.between(0.2, 0.6);
        let half = random.direction() * (half_size - radius);
        Self::new(center - half, center + half, radius)
    }
}

impl RandomShape for Aabb<Vec3> {
    const NAME: &'static str = "aabb";

    fn random(random: &mut Random, center: Vec3) -> Self {
        Self::from_center_half_extents(center, random.half_extents())
    }
}

impl RandomShape for Obb<Vec3> {
    const NAME: &'static str = "obb";

    fn random(random: &mut Random, center: Vec3) -> Self {
        Self::new(center, random.half_extents(), random.in_unit_ball::<4>())
    }
}

impl RandomShape for Triangle<Vec3> {
    const NAME: &'static str = "triangle";

    fn random(random: &mut Random, center: Vec3) -> Self {
        let half_size = random.half_size();
        let [a, b, c] = [(); 3].map(|()| center + random.direction() * half_size);
        Self::new(a, b, c)
    }
}

impl RandomShape for Cylinder<Vec3> {
    const NAME: &'static str = "cylinder";

    fn random(random: &mut Random, center: Vec3) -> Self {
        let [half_height, radius] = [(); 2].map(|()| random.between(0.3, 1.0));
        Self::from_center(center, half_height, radius, random.rotation())
    }
}

impl RandomShape for Cone<Vec3> {
    const NAME: &'static str = "cone";

    fn random(random: &mut Random, center: Vec3) -> Self {
        let like = Cylinder::random(random, center);
        Self::new(like.a(), like.b(), like.radius())
    }
}

/// A random shape, with whatever a peer needs to make its own.
pub trait Sample {
    type Shape: Convex<Vector = Vec3>;

    fn name() -> String;
    fn draw(random: &mut Random, center: Vec3) -> Self;
    fn shape(&self) -> &Self::Shape;
}

impl<S: RandomShape> Sample for S {
    type Shape = S;

    fn name() -> String {
        S::NAME.into()
    }

    fn draw(random: &mut Random, center: Vec3) -> Self {
        S::random(random, center)
    }

    #[inline(always)]
    fn shape(&self) -> &S {
        self
    }
}
