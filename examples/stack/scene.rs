//! What is stacked, dropped and rolled, and how far it moves.

use std::ops::Range;
use std::time::{Duration, Instant};

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, AnyConvex, Cone, ConvexPolyhedron, Cylinder, Mesh, Sphere};

use super::solver::{SUBSTEPS, Solver, TICK};

pub const BALL_RADIUS: f32 = 0.5;
const BALL_VELOCITY: Vec3 = vec3(0.3, 0.0, 0.03);

/// Each group is a range of the solver's bodies. Body 0 is the floor.
pub struct Scene {
    pub world: CollisionWorld<Vec3>,
    pub solver: Solver,
    pub tower: Range<usize>,
    pub pyramid: Range<usize>,
    pub tumblers: Range<usize>,
    pub ball: usize,
}

/// Lengths are in metres.
#[derive(Default)]
pub struct Report {
    /// The farthest that a box's centre has been from where it started.
    pub tower_drift: f32,
    pub pyramid_drift: f32,
    /// The greatest speed at the end, of a point 1 from a centre.
    pub tumbler_speed: f32,
    /// Between the highest and the lowest that the ball has been.
    pub ball_bump: f32,
    pub ball_path: Vec<Vec3>,
    /// The share of the points that had an id from the step before.
    pub warm_share: f32,
    pub step_time: Duration,
}

/// Without the path.
impl std::fmt::Debug for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        [
            self.tower_drift,
            self.pyramid_drift,
            self.tumbler_speed,
            self.ball_bump,
            self.warm_share,
        ]
        .fmt(f)
    }
}

impl Scene {
    pub fn new() -> Self {
        let (mut world, mut solver) = (CollisionWorld::new(), Solver::default());
        world.insert(Collider::new(floor()).with_fixed(true), ());
        let cube = Aabb::new(Vec3::splat(-0.5), Vec3::splat(0.5));

        // Some boxes are flush with the one below, and some are turned or overhang.
        for (level, degrees) in [0, 0, 45, 45, 10, 0, 0, 30, 75, 90].into_iter().enumerate() {
            let place = vec3(
                -7.0 + 0.04 * (level / 2 % 2) as f32,
                level as f32 + 0.5,
                -1.0,
            );
            solver.add(
                &mut world,
                cube,
                Quat::from_rotation_y((degrees as f32).to_radians()),
                place,
            );
        }
        let tower = 1..solver.bodies.len();

        for row in 0..10 {
            for column in 0..10 - row {
                let x = 1.05 * (column as f32 + 0.5 * row as f32) - 2.7;
                solver.add(
                    &mut world,
                    cube,
                    Quat::IDENTITY,
                    vec3(x, row as f32 + 0.5, -2.3),
                );
            }
        }
        let pyramid = tower.end..solver.bodies.len();

        for (number, shape) in tumblers().into_iter().enumerate() {
            let tilt = if number < 3 {
                0.05
            } else {
                0.4 * number as f32
            };
            // The first three land on each other.
            let (column, height) = (number.saturating_sub(2), 1.0 + 1.1 * (number % 3) as f32);
            let place = vec3(2.2 * column as f32 - 8.5, height, 2.5);
            let body = solver.add(&mut world, shape, Quat::from_rotation_x(tilt), place);
            solver.bodies[body.index()].drag = 3.0;
        }
        let tumblers = pyramid.end..solver.bodies.len();

        let ball = solver.add(
            &mut world,
            Sphere::new(Vec3::ZERO, BALL_RADIUS),
            Quat::IDENTITY,
            vec3(-10.0, BALL_RADIUS, 5.0),
        );
        let ball = ball.index();
        solver.bodies[ball].velocity = BALL_VELOCITY;
        solver.bodies[ball].spin = Vec3::Y.cross(BALL_VELOCITY) / BALL_RADIUS;
        Self {
            world,
            solver,
            tower,
            pyramid,
            tumblers,
            ball,
        }
    }

    pub fn run(&mut self, seconds: f32) -> Report {
        let (start, steps) = (self.solver.bodies.clone(), (seconds / TICK).round() as u32);
        let mut report = Report::default();
        for _ in 0..steps {
            let clock = Instant::now();
            self.solver.step(&mut self.world, SUBSTEPS);
            report.step_time += clock.elapsed();

            let bodies = &self.solver.bodies;
            let drift = |body: usize| bodies[body].position.distance(start[body].position);
            report.tower_drift = self
                .tower
                .clone()
                .map(drift)
                .fold(report.tower_drift, f32::max);
            report.pyramid_drift = self
                .pyramid
                .clone()
                .map(drift)
                .fold(report.pyramid_drift, f32::max);
            report.ball_path.push(bodies[self.ball].position);
        }
        let tumblers = &self.solver.bodies[self.tumblers.clone()];
        let speeds = tumblers
            .iter()
            .map(|body| body.velocity.length() + body.spin.length());
        let path = Aabb::from_points(report.ball_path.iter().copied());
        let [points, warm] = self.solver.point_counts;
        Report {
            tumbler_speed: speeds.fold(0.0, f32::max),
            ball_bump: path.map_or(0.0, |path| path.max.y - path.min.y),
            warm_share: warm as f32 / points as f32,
            step_time: report.step_time / steps.max(1),
            ..report
        }
    }
}

/// A soup of triangles, two to a square metre.
fn floor() -> Mesh<Vec3> {
    let corners = (-12..12).flat_map(|x| (-6..9).map(move |z| vec3(x as f32, 0.0, z as f32)));
    let offsets = [
        Vec3::ZERO,
        Vec3::Z,
        Vec3::X,
        Vec3::X,
        Vec3::Z,
        Vec3::X + Vec3::Z,
    ];
    let soup: Vec<Vec3> = corners
        .flat_map(|corner| offsets.map(|offset| corner + offset))
        .collect();
    Mesh::from_soup(&soup).expect("the corners come in threes")
}

fn tumblers() -> Vec<AnyConvex<Vec3>> {
    let barrel =
        |height: f32, radius: f32| Cylinder::new(Vec3::ZERO, Vec3::Y * height, radius).into();
    // Rounded as a model's file is, so that no face is quite flat.
    let hull = |count: u32, point: fn(f32) -> Vec3| {
        let turn = Quat::from_scaled_axis(vec3(0.1, 0.2, 0.05));
        let points = (0..count).map(|number| (turn * point(number as f32) * 1e4).round() / 1e4);
        ConvexPolyhedron::from_points(&Vec::from_iter(points))
            .expect("they are finite")
            .into()
    };
    let nut = |number: f32| {
        let corner = Quat::from_rotation_y((60.0 * number).to_radians()) * Vec3::X * 0.6;
        corner.with_y(if number < 6.0 { 0.0 } else { 0.5 })
    };
    let rock = |number: f32| {
        let height = number / 7.5 - 1.0;
        let around = Quat::from_rotation_y(2.4 * number) * Vec3::X * (1.0 - height * height).sqrt();
        around.with_y(height) * vec3(0.7, 0.45, 0.55)
    };
    vec![
        barrel(0.8, 0.7),
        barrel(0.7, 0.55),
        hull(12, nut),
        hull(16, rock),
        barrel(1.3, 0.4),
        hull(12, nut),
        Cone::new(Vec3::ZERO, Vec3::Y * 1.2, 0.55).into(),
        hull(16, rock),
        barrel(0.4, 0.6),
        barrel(1.1, 0.45),
    ]
}
