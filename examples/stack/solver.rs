//! Sequential impulses with soft contacts, in several substeps on one set of manifolds.

use std::collections::HashMap;

use glam::{Mat3, Quat, Vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld, PairManifold};
use sweepcast::{AnyConvex, ManifoldPoint, ShapeSet};

pub const TICK: f32 = 1.0 / 60.0;
pub const SUBSTEPS: u32 = 12;
pub const SUBSTEP: f32 = TICK / SUBSTEPS as f32;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
const DENSITY: f32 = 500.0;
const FRICTION: f32 = 0.6;

/// Points this near are kept from closing too fast, so that nothing lands deep.
const MARGIN: f32 = 0.05;

/// A contact is a heavily damped spring, of this angular frequency and damping ratio. A spring that
/// turns by much more than a radian in a substep makes a stack hum.
const STIFFNESS: f32 = 600.0;
const DAMPING_RATIO: f32 = 10.0;

#[derive(Clone, Copy, Default)]
pub struct Body {
    /// Of the centre of mass.
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// The share of its spin that it loses in a second, in place of rolling friction.
    pub drag: f32,
    inverse_mass: f32,
    /// In its own axes, and in the world's.
    inverse_inertia: [Mat3; 2],
    /// How far it has moved and turned since the manifolds were found.
    moved: [Vec3; 2],
}

impl Body {
    /// One that the solver never moves. If the game does, it sets the velocity and the spin.
    pub fn immovable() -> Self {
        Self {
            inverse_inertia: [Mat3::ZERO; 2],
            ..Self::default()
        }
    }

    /// Applies an impulse at `arm` from its centre.
    pub fn push(&mut self, impulse: Vec3, arm: Vec3) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += self.inverse_inertia[1] * arm.cross(impulse);
    }
}

/// The two colliders, their parts, and the point's id.
type Key = (ColliderId, ColliderId, usize, usize, u32);

struct Point {
    key: Key,
    /// The normal and two tangents.
    axes: [Vec3; 3],
    /// From each body's centre.
    arms: [Vec3; 2],
    /// Along each axis.
    masses: [f32; 3],
    depth: f32,
    /// The sum for one substep, along each axis.
    impulse: Vec3,
}

#[derive(Default)]
pub struct Solver {
    /// By the index of the collider. None is ever removed.
    pub bodies: Vec<Body>,
    /// How many points there have been, and how many of them were known from the step before.
    pub point_counts: [usize; 2],
    points: Vec<Point>,
    impulses: HashMap<Key, Vec3>,
}

impl Solver {
    /// Adds a solid with its centre of mass at `position`. All other colliders are immovable.
    pub fn add<T: Default>(
        &mut self,
        world: &mut CollisionWorld<Vec3, T>,
        shape: impl Into<AnyConvex<Vec3>>,
        rotation: Quat,
        position: Vec3,
    ) -> ColliderId {
        let shape = shape.into();
        let mass = shape.mass_properties(DENSITY);
        let collider = Collider::new(shape.translated(-mass.center)).with_pose(rotation, position);
        let id = world.insert(collider, T::default());
        self.bodies.resize(world.len(), Body::immovable());
        self.bodies[id.index()] = Body {
            position,
            rotation,
            inverse_mass: 1.0 / mass.mass,
            inverse_inertia: [Mat3::from_cols_array_2d(&mass.inertia).inverse(); 2],
            ..Body::default()
        };
        id
    }

    /// Advances by up to [`SUBSTEPS`] substeps.
    pub fn step<T>(&mut self, world: &mut CollisionWorld<Vec3, T>, substeps: u32) {
        self.bodies.resize(world.len(), Body::immovable());
        for body in &mut self.bodies {
            let axes = Mat3::from_quat(body.rotation);
            body.inverse_inertia[1] = axes * body.inverse_inertia[0] * axes.transpose();
            body.moved = [Vec3::ZERO; 2];
        }
        self.find_points(world);
        for _ in 0..substeps {
            self.substep();
        }
        self.impulses.clear();
        self.impulses.extend(
            self.points
                .iter()
                .map(|point| (point.key, point.in_world(point.impulse))),
        );

        let mut poses = Vec::new();
        for (id, ..) in world.iter() {
            let body = &mut self.bodies[id.index()];
            if body.inverse_mass == 0.0 {
                continue;
            }
            body.position += body.moved[0];
            body.rotation = (Quat::from_scaled_axis(body.moved[1]) * body.rotation).normalize();
            poses.push((id, body.rotation, body.position));
        }
        world.set_poses(poses);
    }

    /// A point whose id is known starts from the impulse that it ended the last step with.
    fn find_points<T>(&mut self, world: &CollisionWorld<Vec3, T>) {
        self.points.clear();
        world.for_each_manifold_pair(MARGIN, |pair| {
            let is_immovable = |id: ColliderId| self.bodies[id.index()].inverse_mass == 0.0;
            if is_immovable(pair.a) && is_immovable(pair.b) {
                return;
            }
            for corner in pair.manifold.points() {
                let mut point = Point::new(&pair, corner, &self.bodies);
                if let Some(&impulse) = self.impulses.get(&point.key) {
                    point.impulse = Vec3::from(point.axes.map(|axis| axis.dot(impulse)));
                    self.point_counts[1] += 1;
                }
                self.points.push(point);
            }
        });
        self.point_counts[0] += self.points.len();
    }

    fn substep(&mut self) {
        for body in self
            .bodies
            .iter_mut()
            .filter(|body| body.inverse_mass > 0.0)
        {
            body.velocity += GRAVITY * SUBSTEP;
            body.spin /= 1.0 + body.drag * SUBSTEP;
        }
        for point in &self.points {
            point.apply(point.impulse, &mut self.bodies);
        }
        for point in &mut self.points {
            point.solve(&mut self.bodies, true);
        }
        for body in &mut self.bodies {
            body.moved[0] += body.velocity * SUBSTEP;
            body.moved[1] += body.spin * SUBSTEP;
        }
        // Takes back the speed that pushing out has added.
        for point in &mut self.points {
            point.solve(&mut self.bodies, false);
        }
    }
}

impl Point {
    fn new(pair: &PairManifold<Vec3>, corner: &ManifoldPoint<Vec3>, bodies: &[Body]) -> Self {
        let (normal, sides) = (
            pair.manifold.normal,
            [pair.a, pair.b].map(|id| &bodies[id.index()]),
        );
        let (tangent, other_tangent) = normal.any_orthonormal_pair();
        let axes = [normal, tangent, other_tangent];
        let arms = [
            corner.point_a - sides[0].position,
            corner.point_b - sides[1].position,
        ];
        let give = |side: usize, axis: Vec3| {
            let lever = arms[side].cross(axis);
            sides[side].inverse_mass + lever.dot(sides[side].inverse_inertia[1] * lever)
        };
        Self {
            key: (pair.a, pair.b, pair.part_a, pair.part_b, corner.id),
            axes,
            arms,
            masses: axes.map(|axis| 1.0 / (give(0, axis) + give(1, axis))),
            depth: corner.depth,
            impulse: Vec3::ZERO,
        }
    }

    fn in_world(&self, along_axes: Vec3) -> Vec3 {
        self.axes[0] * along_axes.x + self.axes[1] * along_axes.y + self.axes[2] * along_axes.z
    }

    /// How `a`'s point moves against `b`'s, given each body's linear and angular motion.
    fn relative(&self, bodies: &[Body], motion: impl Fn(&Body) -> [Vec3; 2]) -> Vec3 {
        let at = |id: ColliderId, arm: Vec3| {
            let [linear, angular] = motion(&bodies[id.index()]);
            linear + angular.cross(arm)
        };
        at(self.key.0, self.arms[0]) - at(self.key.1, self.arms[1])
    }

    fn apply(&self, along_axes: Vec3, bodies: &mut [Body]) {
        let impulse = self.in_world(along_axes);
        for (id, arm, impulse) in [
            (self.key.0, self.arms[0], impulse),
            (self.key.1, self.arms[1], -impulse),
        ] {
            bodies[id.index()].push(impulse, arm);
        }
    }

    fn solve(&mut self, bodies: &mut [Body], pushes_out: bool) {
        let ([normal, tangent, other_tangent], before) = (self.axes, self.impulse);
        let gap = normal.dot(self.relative(bodies, |body| body.moved)) - self.depth;
        // The spring, integrated implicitly, as a target speed and a share of the impulse to forget.
        let rate = 2.0 * DAMPING_RATIO + SUBSTEP * STIFFNESS;
        let (bias, softness) = match (gap > 0.0, pushes_out) {
            (true, _) => (gap / SUBSTEP, 0.0),
            (false, true) => (
                gap * STIFFNESS / rate,
                1.0 / (1.0 + SUBSTEP * STIFFNESS * rate),
            ),
            (false, false) => (0.0, 0.0),
        };
        let velocity = |point: &Self, bodies: &[Body]| {
            point.relative(bodies, |body| [body.velocity, body.spin])
        };
        let rigid = before.x - self.masses[0] * (normal.dot(velocity(self, bodies)) + bias);
        let pressure = (rigid * (1.0 - softness)).max(0.0);
        self.apply(Vec3::X * (pressure - before.x), bodies);

        let slip = velocity(self, bodies);
        let stop = Vec3::new(
            0.0,
            self.masses[1] * tangent.dot(slip),
            self.masses[2] * other_tangent.dot(slip),
        );
        let friction = (before.with_x(0.0) - stop).clamp_length_max(FRICTION * pressure);
        self.apply(friction - before.with_x(0.0), bodies);
        self.impulse = friction.with_x(pressure);
    }
}
