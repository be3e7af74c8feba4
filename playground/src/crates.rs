//! The stack of crates, which the `stack` example's solver moves.

use glam::{Quat, Vec3, vec3};
use sweepcast::world::ColliderId;
use sweepcast::{Aabb, RigidMotion};

use crate::props::FOOTING;
use crate::solver::{Body, SUBSTEP, SUBSTEPS, Solver};
use crate::things::{CRATES, Thing, World, fixture};

pub const SIZE: f32 = 0.8;
const PLINTH_HEIGHT: f32 = 0.3;

#[derive(Default)]
pub struct Crates {
    /// Each one, and its centre in the stack.
    pub homes: Vec<(ColliderId, Vec3)>,
    solver: Solver,
    /// Seconds that have passed and are not yet simulated: less than a substep.
    backlog: f32,
}

impl Crates {
    /// The radius of the ground that a stack of so many rows takes.
    pub fn radius(rows: u32) -> f32 {
        0.5 * rows as f32 + 0.1
    }

    /// Builds a pyramid on a plinth. It is wide along X, before it is turned.
    pub fn stack(&mut self, world: &mut World, rows: u32, ground: Vec3, rotation: Quat) {
        let reach = Self::radius(rows) - 0.2;
        let plinth = Aabb::new(
            vec3(-reach, -FOOTING, -0.8),
            vec3(reach, PLINTH_HEIGHT, 0.8),
        );
        world.insert(fixture(plinth).with_pose(rotation, ground), Thing::Masonry);
        let cube = Aabb::from_center_half_extents(Vec3::ZERO, Vec3::splat(0.5 * SIZE));
        for (row, column) in (0..rows).flat_map(|row| (row..rows).map(move |at| (row, at))) {
            let x = 1.06 * (column as f32 - 0.5 * (row + rows - 1) as f32);
            let place = vec3(x, row as f32 + 0.5, 0.0) * SIZE + Vec3::Y * PLINTH_HEIGHT;
            let home = ground + rotation * place;
            let id = self.solver.add(world, cube, rotation, home);
            world.edit(id, |collider| collider.set_layers(CRATES));
            self.homes.push((id, home));
        }
    }

    pub fn body(&self, id: ColliderId) -> &Body {
        &self.solver.bodies[id.index()]
    }

    /// How many are lower than they were stacked by more than half their size.
    pub fn fallen_count(&self) -> usize {
        let has_fallen =
            |(id, home): &&(ColliderId, Vec3)| self.body(*id).position.y < home.y - 0.5 * SIZE;
        self.homes.iter().filter(has_fallen).count()
    }

    /// Applies an impulse at a point of the collider at `index`. Only a crate yields to it.
    pub fn push(&mut self, index: usize, impulse: Vec3, point: Vec3) {
        if let Some(body) = self.solver.bodies.get_mut(index) {
            body.push(impulse, point - body.position);
        }
    }

    /// Tells the solver how a machine has moved in this frame, so that it takes crates along.
    pub fn drive(&mut self, machine: ColliderId, motion: RigidMotion<Vec3>, seconds: f32) {
        if let Some(body) = self.solver.bodies.get_mut(machine.index()) {
            body.position = motion.pivot() + motion.translation();
            body.velocity = motion.translation() / seconds;
            body.spin = motion.spin() / seconds;
        }
    }

    /// Substeps have one length at every frame rate, so the stack is always as stiff.
    pub fn advance(&mut self, seconds: f32, world: &mut World) {
        self.backlog += seconds;
        while self.backlog >= SUBSTEP {
            let substeps = ((self.backlog / SUBSTEP) as u32).min(SUBSTEPS);
            self.solver.step(world, substeps);
            self.backlog -= substeps as f32 * SUBSTEP;
        }
    }
}
