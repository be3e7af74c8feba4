//! One-way platforms, and whole levels without back faces.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::slide::{Movement, Mover};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cylinder, HalfSpace, Mesh, Obb, Plane, ShapeSet, Sphere,
};

use super::stage::{FRAME_RATES, blocks};
use crate::level::Level;

const ORIGINS: [Vec3; 2] = [Vec3::ZERO, vec3(3000.0, 0.0, -2000.0)];

fn mesh(level: &Level, origin: Vec3) -> Mesh<Vec3> {
    let vertices: Vec<Vec3> = level
        .vertices
        .iter()
        .map(|&at| origin + Vec3::from(at))
        .collect();
    Mesh::new(&vertices, &level.triangles).unwrap()
}

/// A platform 6 wide that faces up: as one quad, as tiles, and as more tiles than a move keeps.
fn platforms(height: f32, origin: Vec3) -> [Mesh<Vec3>; 3] {
    [1, 6, 60].map(|cells| {
        let mut level = Level::default();
        level.add_ground(cells, 6.0 / cells as f32, |_, _| height);
        mesh(&level, origin)
    })
}

struct Player {
    shape: AnyConvex<Vec3>,
    rise: f32,
    rate: f32,
}

impl Player {
    /// Shapes of each kind, one skin above `feet`, at each frame rate.
    fn all(feet: Vec3) -> impl Iterator<Item = Self> {
        let at = move |height: f32| feet + Vec3::Y * (height + 0.01);
        let shapes: [AnyConvex<Vec3>; 6] = [
            Cylinder::from_center(at(0.9), 0.9, 0.4, Quat::IDENTITY).into(),
            Capsule::new(at(0.4), at(1.4), 0.4).into(),
            Capsule::new(at(0.2), at(1.3), 0.2).into(),
            Sphere::new(at(0.7), 0.7).into(),
            Aabb::from_center_half_extents(at(0.9), vec3(0.4, 0.9, 0.4)).into(),
            Obb::new(at(0.75), vec3(0.3, 0.75, 0.2), Quat::from_rotation_y(0.6)).into(),
        ];
        shapes.into_iter().flat_map(|shape| {
            FRAME_RATES.map(|rate| Self {
                shape: shape.clone(),
                rise: 0.0,
                rate: rate as f32,
            })
        })
    }

    fn height(&self) -> f32 {
        self.shape.aabb().min.y - 0.01
    }

    /// One frame. Gives the motion that was asked for too.
    fn run(
        &mut self,
        velocity: Vec3,
        set: &impl ShapeSet<Vector = Vec3>,
    ) -> (Vec3, Movement<Vec3>) {
        self.rise -= 9.81 / self.rate;
        let motion = (velocity + Vec3::Y * self.rise) / self.rate;
        let mover = Mover::new(Vec3::Y, 0.01)
            .step_height(0.3)
            .snap_distance(0.3);
        let movement = mover.move_and_slide(&self.shape, motion, set);
        assert!(!movement.wedged, "{:?}", self.shape);
        self.shape = self.shape.translated(movement.displacement);
        if movement.ground.is_some() {
            self.rise = 0.0;
        }
        (motion, movement)
    }
}

fn floor() -> [HalfSpace<Vec3>; 1] {
    [HalfSpace::new(Plane::new(Vec3::Y, 0.0))]
}

#[test]
fn a_jump_goes_through_at_its_own_speed_and_lands_only_if_the_feet_cleared() {
    let floor = floor();
    for origin in ORIGINS {
        for platform in platforms(2.0, origin) {
            let world = floor.chain(platform.one_sided());
            for (apex, drift) in [
                (0.5, 0.0),
                (1.3, 1.0),
                (1.75, 0.0),
                (1.96, 0.7),
                (2.03, 0.0),
                (2.6, 1.0),
            ] {
                for mut player in Player::all(origin + vec3(-0.37, 0.0, 0.21)) {
                    // Each frame slows the jump before it moves, which costs half a frame's rise.
                    player.rise = f32::sqrt(2.0 * 9.81 * apex) + 0.5 * 9.81 / player.rate;
                    loop {
                        let (motion, movement) = player.run(vec3(drift, 0.0, -drift), &world);
                        if movement.ground.is_some() {
                            break;
                        }
                        assert_abs_diff_eq!(movement.displacement, motion, epsilon = 1e-6);
                    }
                    let end = if apex > 2.0 { 2.0 } else { 0.0 };
                    assert_abs_diff_eq!(player.height(), end, epsilon = 2e-3);
                }
            }
        }
    }
}

#[test]
fn a_shape_walks_in_under_a_low_platform_and_out_again() {
    let floor = floor();
    for origin in ORIGINS {
        for platform in [0.8, 1.2, 1.45]
            .into_iter()
            .flat_map(|height| platforms(height, origin))
        {
            let world = floor.chain(platform.one_sided());
            for mut player in Player::all(origin + vec3(-4.0, 0.0, -0.7)) {
                for _ in 0..player.rate as usize {
                    let (motion, movement) = player.run(vec3(8.0, 0.0, 1.0), &world);
                    assert_abs_diff_eq!(movement.displacement, motion.with_y(0.0), epsilon = 1e-4);
                    assert_eq!(movement.ground.unwrap().index, 0);
                }
            }
        }
    }
}

#[test]
fn a_shape_walks_over_a_platform_and_off_its_edge() {
    let floor = floor();
    for origin in ORIGINS {
        for platform in platforms(2.0, origin) {
            let world = floor.chain(platform.one_sided());
            for mut player in Player::all(origin + vec3(-2.0, 2.0, 0.3)) {
                for _ in 0..player.rate as usize {
                    assert!(player.run(vec3(4.5, 0.0, 0.5), &world).1.ground.is_some());
                    assert_abs_diff_eq!(player.height(), 2.0, epsilon = 2e-3);
                }
                for _ in 0..2 * player.rate as usize {
                    player.run(Vec3::X * 2.0, &world);
                }
                assert_abs_diff_eq!(player.height(), 0.0, epsilon = 2e-3);
            }
        }
    }
}

#[test]
fn a_one_sided_level_has_stairs_and_walls_while_the_head_is_in_a_platform() {
    let mut level = blocks(&[
        [[-5.0, 0.0, 2.6], [5.0, 0.6, 9.0]],
        [[-5.0, 0.0, 4.0], [5.0, 5.0, 9.0]],
    ]);
    level.add_stairs([-5.0, 0.0, 1.4], [5.0, 0.6, 2.6], 3);
    level.add_ground(12, 1.0, |_, _| 1.7);
    for origin in ORIGINS {
        let level = mesh(&level, origin);
        for mut player in Player::all(origin) {
            for _ in 0..2 * player.rate as usize {
                assert!(
                    player
                        .run(vec3(0.3, 0.0, 3.0), &level.one_sided())
                        .1
                        .ground
                        .is_some()
                );
            }
            assert_abs_diff_eq!(player.height(), 0.6, epsilon = 2e-3);
            assert_abs_diff_eq!(player.shape.aabb().max.z - origin.z, 3.99, epsilon = 2e-3);
        }
    }
}

#[test]
fn a_placed_platform_turned_upside_down_is_a_ceiling() {
    let (floor, [platform, ..]) = (floor(), platforms(0.0, Vec3::ZERO));
    let flipped =
        (platform.one_sided()).placed(Quat::from_rotation_x(std::f32::consts::PI), Vec3::Y * 2.5);
    for mut player in Player::all(Vec3::ZERO) {
        player.rise = 9.0;
        for _ in 0..player.rate as usize / 2 {
            player.run(Vec3::ZERO, &floor.chain(flipped));
        }
        assert_abs_diff_eq!(player.shape.aabb().max.y, 2.49, epsilon = 1e-3);
    }
}

#[test]
fn a_rim_neither_stops_nor_catches_a_shape_in_the_air() {
    let floor = floor();
    for platform in platforms(2.0, Vec3::ZERO) {
        let world = floor.chain(platform.one_sided());
        for (below, away) in [
            (0.05, 0.3),
            (0.05, 0.45),
            (0.12, 0.5),
            (0.24, 0.48),
            (0.1, 0.75),
        ] {
            for mut player in Player::all(vec3(-3.0 - away, 2.0 - below, 0.3)) {
                loop {
                    let (motion, movement) = player.run(Vec3::X * 3.0, &world);
                    if movement.ground.is_some() {
                        break;
                    }
                    assert_abs_diff_eq!(movement.displacement, motion, epsilon = 1e-6);
                }
                assert_abs_diff_eq!(player.height(), 0.0, epsilon = 2e-3);
            }
        }
    }
}

#[test]
fn a_low_rim_is_a_step_from_the_ground_even_across_a_gap() {
    for end in [9.0, -3.1] {
        let floor = [Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(end, 0.0, 9.0))];
        for platform in platforms(0.25, Vec3::ZERO) {
            let world = floor.chain(platform.one_sided());
            for mut player in Player::all(vec3(-4.0, 0.0, 0.3)) {
                for _ in 0..player.rate as usize {
                    assert!(player.run(Vec3::X * 2.0, &world).1.ground.is_some());
                }
                assert_abs_diff_eq!(player.height(), 0.25, epsilon = 2e-3);
            }
        }
    }
}

#[test]
fn a_one_sided_ridge_holds_a_shape_that_falls_on_it() {
    let mut level = Level::default();
    level.add_ground(2, 4.0, |x, _| -0.9 * x.abs());
    let roof = mesh(&level, Vec3::ZERO);
    for aside in [0.0, 0.08, 0.15, 0.22, 0.3] {
        for mut player in Player::all(vec3(aside, 0.5, 0.7)) {
            for _ in 0..player.rate as usize {
                player.run(Vec3::ZERO, &roof.one_sided());
            }
            assert!(player.height() > -0.3, "{:?}", player.shape);
        }
    }
}
