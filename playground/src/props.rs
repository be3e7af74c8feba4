//! The things that stand still: stairs, rocks, trees, the hill, and the fence around it all.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use sweepcast::world::ColliderId;
use sweepcast::{Aabb, Compound, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, Plane, Voxels};

use crate::level::{Level, noise};
use crate::things::{FENCES, Thing, World, fixture};

pub const STAIRS_HEIGHT: f32 = 2.5;
pub const STAIRS_LENGTH: f32 = 5.0;
pub const HILL_RADIUS: f32 = 6.5;
const HILL_HEIGHT: f32 = 6.0;
const VOXEL: f32 = 0.375;

/// How far below the ground a building reaches, so that a crater does not leave it in the air.
pub const FOOTING: f32 = 2.0;

/// A number from 0 to 1 that looks unrelated to those of other seeds.
pub fn random(seed: u32) -> f32 {
    noise::hash(0, seed.into(), 0)
}

pub fn block(world: &mut World, min: [f32; 3], max: [f32; 3]) {
    world.insert(fixture(Aabb::new(min.into(), max.into())), Thing::Masonry);
}

/// A mesh of ten steps that rise along -Z from `foot`.
pub fn stairs(world: &mut World, foot: Vec3) {
    let mut flight = Level::default();
    flight.add_stairs([-1.6, 0.0, 0.0], [1.6, STAIRS_HEIGHT, STAIRS_LENGTH], 10);
    flight.add_block([-1.6, -FOOTING, 0.0], [1.6, 0.0, STAIRS_LENGTH]);
    let corners: Vec<Vec3> = flight.vertices.into_iter().map(Vec3::from).collect();
    let mesh = fixture(Mesh::new(&corners, &flight.triangles).expect("the flight is valid"));
    let about_face = [0.0, 1.0, 0.0, 0.0];
    world.insert(mesh.with_pose(about_face, foot), Thing::Stairs);
}

/// The hull of a few points, squashed and half buried.
pub fn rock(world: &mut World, ground: Vec3, radius: f32, seed: u32) {
    let point = |number: u32| {
        let shares = [0, 1, 2].map(|axis| random(100 * seed + 3 * number + axis));
        (Vec3::from(shares) - 0.5).normalize_or(Vec3::Y)
    };
    let points: Vec<Vec3> = (0..30).map(point).collect();
    let hull = ConvexPolyhedron::from_points(&points).expect("the points are finite");
    let rock = fixture(hull).with_scale(vec3(1.0, 0.85, 0.8) * radius);
    let rotation = Quat::from_rotation_y(TAU * random(seed));
    let center = ground + Vec3::Y * 0.2 * radius;
    world.insert(rock.with_pose(rotation, center), Thing::Rock);
}

pub fn tree(world: &mut World, ground: Vec3, scale: f32) {
    let trunk = fixture(Cylinder::new(Vec3::NEG_Y * FOOTING, Vec3::Y * 2.4, 0.24));
    let tiers = [(2.2, 1.7), (3.4, 1.35), (4.5, 0.95)].map(|(base, radius)| {
        Cone::new(
            Vec3::Y * base,
            Vec3::Y * (base + 1.2 + 0.7 * radius),
            radius,
        )
    });
    let leaves = fixture(Compound::new(tiers).expect("the cones are valid"));
    for (part, thing) in [(trunk, Thing::Trunk), (leaves, Thing::Leaves)] {
        let part = part.with_scale(Vec3::splat(scale));
        world.insert(part.with_pose(Quat::IDENTITY, ground), thing);
    }
}

/// A lumpy dome of voxels.
pub fn hill(world: &mut World, ground: Vec3) -> ColliderId {
    // One layer ends just under the ground, so that a tunnel's floor is level with it.
    let origin = vec3(-HILL_RADIUS, -4.0 * VOXEL - 0.03, -HILL_RADIUS);
    let size = vec3(HILL_RADIUS, HILL_HEIGHT + 1.0, HILL_RADIUS) - origin;
    let dimensions = (size / VOXEL).to_array().map(|count| count as usize);
    let is_filled = |voxel: [usize; 3]| {
        let center = origin + (Vec3::from(voxel.map(|index| index as f32)) + 0.5) * VOXEL;
        let lumps = 0.1 * Level::terrain_height(2, 11.0 * center.x, 11.0 * center.z);
        let dome = 1.0 - (center.xz() / HILL_RADIUS).length_squared();
        dome > 0.0 && center.y < dome.powf(0.6) * (HILL_HEIGHT + lumps)
    };
    let voxels = Voxels::from_fn(origin, Vec3::splat(VOXEL), dimensions, is_filled);
    let hill = fixture(voxels.expect("the grid is small"));
    world.insert(hill.with_pose(Quat::IDENTITY, ground), Thing::Hill)
}

/// Four half-spaces, which keep the player and the crates within `reach` of the origin.
pub fn fence(world: &mut World, reach: Vec2) {
    for inwards in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let outside = HalfSpace::new(Plane::new(inwards, -reach.dot(inwards.xz().abs())));
        world.insert(fixture(outside).with_layers(FENCES), Thing::Fence);
    }
}
