//! Boxes that fly about in a cube, and bounce off its walls.

use glam::Vec3;
use sweepcast::world::BoxTree;
use sweepcast::{Aabb, Ray};

use super::drawn;
use super::random::Random;

/// Boxes in a unit of volume.
const DENSITY: f32 = 0.35;

/// The farthest that a box goes along each axis in a frame.
const MOST_SPEED: f32 = 0.1;

/// A frame's time is the mean over so many.
pub const FRAMES: usize = 96;

/// How many rays or box queries there are.
pub const QUERIES: usize = 16_384;

#[derive(Clone)]
pub struct Swarm {
    pub boxes: Vec<Aabb<Vec3>>,
    velocities: Vec<Vec3>,
    /// Half the side of the cube.
    pub reach: f32,
}

impl Swarm {
    pub fn new(count: usize) -> Self {
        let random = &mut Random::new(3);
        let reach = (count as f32 / DENSITY).cbrt() / 2.0;
        let draw = |_| {
            let half_extents = Vec3::from_array([(); 3].map(|()| random.between(0.2, 0.7)));
            let aabb = Aabb::from_center_half_extents(random.point(reach), half_extents);
            (aabb, random.point(MOST_SPEED))
        };
        let (boxes, velocities) = (0..count).map(draw).unzip();
        Self {
            boxes,
            velocities,
            reach,
        }
    }

    pub fn indexed(&self) -> impl Iterator<Item = (usize, Aabb<Vec3>)> {
        self.boxes.iter().copied().enumerate()
    }

    pub fn tree(&self) -> BoxTree<Vec3> {
        self.indexed().collect()
    }

    /// Moves one box by a frame.
    pub fn advance(&mut self, index: usize) {
        let (aabb, velocity) = (&mut self.boxes[index], &mut self.velocities[index]);
        let is_leaving = (aabb.center() * velocity.signum()).cmpgt(Vec3::splat(self.reach));
        *velocity = Vec3::select(is_leaving, -*velocity, *velocity);
        *aabb = aabb.translated(*velocity);
    }

    pub fn advance_all(&mut self) {
        (0..self.boxes.len()).for_each(|index| self.advance(index));
    }

    /// The boxes that move when only one in a hundred does: others in each frame.
    pub fn few(&self, frame: usize) -> impl Iterator<Item = usize> + use<> {
        (frame % 100..self.boxes.len()).step_by(100)
    }

    /// From a random point to a random box.
    pub fn rays(&self) -> Vec<Ray<Vec3>> {
        drawn(QUERIES, |random| {
            let (from, to) = (
                random.point(self.reach),
                self.boxes[random.index(self.boxes.len())],
            );
            Ray::new(from, (to.center() - from).normalize())
        })
    }

    /// Boxes 2 across.
    pub fn regions(&self) -> Vec<Aabb<Vec3>> {
        drawn(QUERIES, |random| {
            Aabb::from_center_half_extents(random.point(self.reach), Vec3::ONE)
        })
    }
}
