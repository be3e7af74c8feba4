//! Shapes that touch, 0 to 2 cm deep, as a physics step finds them.

use glam::{Quat, Vec3};
use sweepcast::{Obb, ShapeSet, SweepHit, sweep};

use super::meshes::Scene;
use super::random::{Random, RandomShape, Sample};
use super::{COUNT, drawn};

pub const MARGIN: f32 = 0.02;

/// Queries on a level take longer, so there are fewer.
pub const LEVEL_COUNT: usize = COUNT / 4;

/// The way to a sweep's hit, and on into the surface.
fn sinking(motion: Vec3, hit: &SweepHit<Vec3>, random: &mut Random) -> Vec3 {
    motion * hit.t - hit.normal * random.between(0.0, 0.02)
}

/// Pairs that are turned any way, and meet from any side.
pub fn tumbled<A: Sample, B: Sample>() -> Vec<(A, B)> {
    drawn(COUNT, |random| {
        loop {
            let (center, motion) = (random.point(10.0), random.direction() * 6.0);
            let b = B::draw(random, center);
            let mut same_again = random.clone();
            let a = A::draw(random, center - motion);
            if let Some(hit) = sweep(a.shape(), motion, b.shape(), Vec3::ZERO) {
                let place = center - motion + sinking(motion, &hit, random);
                return (A::draw(&mut same_again, place), b);
            }
        }
    })
}

/// A box that lies flat on another, turned about the vertical, with its centre over the lower one.
pub fn stacked() -> Vec<(Obb<Vec3>, Obb<Vec3>)> {
    drawn(COUNT, |random| {
        let [upper, lower] = [(); 2].map(|()| random.half_extents());
        let [turn, lower_turn] = [(); 2].map(|()| Quat::from_rotation_y(random.between(0.0, 6.3)));
        let (center, height) = (
            random.point(10.0),
            upper.y + lower.y - random.between(0.0, 0.02),
        );
        let offset = lower_turn * (random.point(1.0) * lower).with_y(height);
        (
            Obb::new(center + offset, upper, turn),
            Obb::new(center, lower, lower_turn),
        )
    })
}

/// How a box comes down on a triangle.
#[derive(Clone, Copy)]
pub enum Landing {
    /// Turned any way.
    Tumbled,
    /// As an upright character, 0.6 by 1.8 by 0.6.
    Upright,
    /// With a whole face.
    Flat,
}

/// Boxes that have come down on a level.
pub fn landed(scene: &Scene, landing: Landing) -> Vec<Obb<Vec3>> {
    drawn(LEVEL_COUNT, |random| {
        loop {
            let (point, normal) = scene.on_surface(random);
            let yaw = Quat::from_rotation_y(random.between(0.0, 6.3));
            let shape = match landing {
                Landing::Tumbled => Obb::random(random, Vec3::ZERO),
                Landing::Upright => Obb::new(Vec3::ZERO, Vec3::new(0.3, 0.9, 0.3), yaw),
                Landing::Flat => {
                    let turn = Quat::from_rotation_arc(Vec3::Y, normal) * yaw;
                    Obb::new(Vec3::ZERO, random.half_extents(), turn)
                }
            };
            let motion = -normal * (shape.half_extents().length() + 0.1);
            let start = shape.translated(point - motion);
            if let Some(first) = scene
                .mesh
                .sweep(&start, motion)
                .filter(|first| first.hit.t > 0.0)
            {
                return start.translated(sinking(motion, &first.hit, random));
            }
        }
    })
}
