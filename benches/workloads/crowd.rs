//! A whole game frame: a crowd that walks a level with doors and props in it.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3};
use sweepcast::slide::Movement;
use sweepcast::world::{Collider, ColliderId, CollisionWorld};
use sweepcast::{Aabb, Capsule, Mesh, ShapeSet};

use super::level::Level;
use super::meshes::Scene;
use super::random::Random;
use super::walk::{self, GRAVITY};

pub const WALKERS: usize = 3_000;
const DOORS: usize = 20;
const PROPS: usize = 200;

/// Radians a frame.
const DOOR_SPEED: f32 = 0.02;

#[derive(Clone)]
struct Walker {
    id: ColliderId,
    /// Where it starts, and starts again after a fall off the level.
    home: Capsule<Vec3>,
    offset: Vec3,
    velocity: Vec3,
    fall: f32,
}

/// Its walkers wander as those of [`walk::frames`] do.
#[derive(Clone)]
pub struct Crowd {
    level: Arc<Mesh<Vec3>>,
    world: CollisionWorld<Vec3>,
    walkers: Vec<Walker>,
    /// Each with its hinge and its angle.
    doors: Vec<(ColliderId, Vec3, f32)>,
    random: Random,
}

impl Crowd {
    /// Nothing starts inside anything else, unless it is a door or a prop.
    pub fn new() -> Self {
        let (scene, mut random) = (Scene::level().scaled(2.0), Random::new(4));
        let (level, mut world) = (Arc::new(scene.mesh.clone()), CollisionWorld::new());
        world.insert(Collider::new(level.clone()).with_fixed(true), ());

        let mut site = || {
            let ground = walk::spawn(&scene, &mut random).a - Vec3::Y * 0.45;
            (ground, random.between(0.0, TAU))
        };
        let prop = Collider::new(prop()).with_fixed(true);
        for (ground, angle) in (0..PROPS).map(|_| site()) {
            world.insert(
                prop.clone().with_pose(Quat::from_rotation_y(angle), ground),
                (),
            );
        }
        let door = Collider::new(Aabb::new(
            Vec3::new(0.0, 0.0, -0.05),
            Vec3::new(1.5, 2.5, 0.05),
        ));
        let doors = (0..DOORS).map(|_| site()).map(|(hinge, angle)| {
            let door = door.clone().with_pose(Quat::from_rotation_y(angle), hinge);
            (world.insert(door, ()), hinge, angle)
        });
        let doors = doors.collect();

        let mut walkers = Vec::new();
        while walkers.len() < WALKERS {
            let home = walk::spawn(&scene, &mut random);
            if !world.any_overlap(&home) {
                walkers.push(Walker {
                    id: world.insert(Collider::new(home), ()),
                    home,
                    offset: Vec3::ZERO,
                    velocity: walk::any_velocity(&mut random),
                    fall: GRAVITY,
                });
            }
        }
        Self {
            level,
            world,
            walkers,
            doors,
            random,
        }
    }

    /// Moves each walker among the level, the doors, the props and the others.
    pub fn walk_through_world(&mut self) {
        let mover = walk::mover();
        for walker in &mut self.walkers {
            let own = walker.id.index();
            let others = self.world.filtered(|index| index != own);
            walker.walk(|body, motion| mover.move_and_slide(body, motion, &others));
        }
    }

    /// Moves each walker as if there were only the level.
    pub fn walk_on_mesh(&mut self) {
        let mover = walk::mover();
        for walker in &mut self.walkers {
            walker.walk(|body, motion| mover.move_and_slide(body, motion, &*self.level));
        }
    }

    /// The rest of a frame: some walkers turn, the doors swing, and the world gets the new poses.
    pub fn end_frame(&mut self) {
        for walker in &mut self.walkers {
            if self.random.index(60) == 0 {
                walker.velocity = walk::any_velocity(&mut self.random);
            }
        }
        let doors = self.doors.iter_mut().map(|(id, hinge, angle)| {
            *angle += DOOR_SPEED;
            (*id, Quat::from_rotation_y(*angle), *hinge)
        });
        let walkers =
            (self.walkers.iter()).map(|walker| (walker.id, Quat::IDENTITY, walker.offset));
        self.world.set_poses(walkers.chain(doors));
    }
}

impl Walker {
    fn walk(&mut self, move_and_slide: impl Fn(&Capsule<Vec3>, Vec3) -> Movement<Vec3>) {
        let body = self.home.translated(self.offset);
        let movement = move_and_slide(&body, self.velocity - Vec3::Y * self.fall);
        self.offset += movement.displacement;
        self.fall = GRAVITY + movement.ground.map_or(self.fall, |_| 0.0);
        if self.fall > 120.0 * GRAVITY {
            (self.offset, self.fall) = (Vec3::ZERO, GRAVITY);
        }
    }
}

/// A pillar and a ramp against it: 52 triangles.
fn prop() -> Mesh<Vec3> {
    let mut model = Level::default();
    model.add_pillar([0.0; 3], 0.5, 1.2);
    model.add_ramp([-0.2, 0.0, -0.8], [0.2, 0.8, -0.4]);
    let vertices: Vec<Vec3> = model.vertices.into_iter().map(Vec3::from_array).collect();
    Mesh::new(&vertices, &model.triangles).expect("the prop is a valid mesh")
}
