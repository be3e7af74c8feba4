//! The built-in level: a castle wall, a hill and a stack on an island.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use sweepcast::{Cone, ConvexPolyhedron, Cylinder, ShapeSet};

use crate::level::Level;
use crate::level::noise::ease;
use crate::machines::{Door, Lift};
use crate::props::{self, FOOTING, STAIRS_HEIGHT, STAIRS_LENGTH, block, random};
use crate::scene::Scene;
use crate::things::{Thing, World, fixture};

const REACH: Vec2 = vec2(48.0, 45.0);
/// The level ground in the middle reaches this far from the origin.
const MEADOW: Vec2 = vec2(22.0, 18.0);

/// The Z of the middle of the wall, and the height of the walk on top of it.
const WALL: f32 = -9.0;
const WALK: f32 = STAIRS_HEIGHT + Lift::RISE;

pub const STAIRS: Vec3 = vec3(-12.0, 0.0, 1.5);
pub const LIFT: Vec3 = vec3(STAIRS.x, STAIRS_HEIGHT + 0.04, WALL);
pub const DOOR: Vec3 = vec3(-5.0, WALK, WALL);
pub const RAMP_FOOT: Vec3 = vec3(11.0, 0.0, WALL);
pub const HILL: Vec3 = vec3(12.0, 0.0, -0.5);
pub const STACK: Vec3 = vec3(2.0, 0.0, 10.0);
pub const SPAWN: Vec3 = vec3(1.0, 0.0, 19.0);

pub fn build() -> Scene {
    let mut scene = Scene::new(REACH, height);
    let world = &mut scene.world;
    castle(world);
    props::stairs(world, STAIRS);
    scene.stairs = Some(STAIRS);
    scene.lift = Some(Lift::new(world, LIFT, STAIRS_HEIGHT + FOOTING));
    scene.door = Some(Door::new(world, DOOR));
    scene.hill = Some(props::hill(world, HILL));
    scene.crates.stack(world, 5, STACK, Quat::IDENTITY);
    scene.spawn = SPAWN.with_y(height(SPAWN.xz()) + 0.1);

    let boulders = [
        (-5.5, 6.5, 1.3),
        (-3.9, 7.6, 0.6),
        (2.6, -1.0, 1.5),
        (4.2, 0.6, 0.7),
        (19.5, 9.0, 1.4),
        (-17.0, 5.0, 1.7),
    ];
    for (seed, (x, z, radius)) in (1..).zip(boulders) {
        props::rock(world, vec3(x, 0.0, z), radius, seed);
    }
    strew(&mut scene);
    scene
}

fn height(at: Vec2) -> f32 {
    let wildness = ease((at.abs() - MEADOW).max(Vec2::ZERO).length() / 9.0);
    let hills = 2.2 + 0.22 * Level::terrain_height(5, 3.0 * at.x, 3.0 * at.y);
    hills.max(0.0) * wildness
}

/// A terrace at the head of the stairs, a wall on piers beside the lift, and a ramp down from it.
fn castle(world: &mut World) {
    let (near, far) = (WALL + 2.0, WALL - 2.0);
    let (west, east) = (LIFT.x + Lift::RADIUS + 0.02, 0.0);
    let terrace = [LIFT.z + Lift::RADIUS - 0.5, STAIRS.z - STAIRS_LENGTH];
    block(
        world,
        [LIFT.x - 2.5, -FOOTING, terrace[0]],
        [LIFT.x + 1.7, STAIRS_HEIGHT, terrace[1]],
    );

    block(world, [west, WALK - 1.5, far], [east, WALK, near]);
    for x in [west, 0.5 * (west + east) - 0.75, east - 1.5] {
        block(world, [x, -FOOTING, far], [x + 1.5, WALK - 1.5, near]);
    }
    for x in [0.0, 1.4, 2.8, 6.7, 8.1, 9.5].map(|along| west + along) {
        for z in [far, near - 0.4] {
            block(world, [x, WALK, z], [x + 0.78, WALK + 0.8, z + 0.4]);
        }
    }
    for z in [far - 0.45, near + 0.45] {
        let at = |y: f32| vec3(DOOR.x, y, z);
        let turret = Cylinder::new(at(-FOOTING), at(WALK + 4.2), 1.1);
        let roof = Cone::new(at(WALK + 4.2), at(WALK + 6.8), 1.5);
        world.insert(fixture(turret), Thing::Masonry);
        world.insert(fixture(roof), Thing::Roof);
    }

    let side = [
        (east, WALK),
        (east, -FOOTING),
        (RAMP_FOOT.x, -FOOTING),
        (RAMP_FOOT.x, 0.0),
    ];
    let corners = [far + 0.4, near - 0.4].map(|z| side.map(|(x, y)| vec3(x, y, z)));
    let ramp = ConvexPolyhedron::from_points(corners.as_flattened()).expect("they are finite");
    world.insert(fixture(ramp), Thing::Masonry);
}

/// Trees and rocks around the meadow, wherever they find room on dry land.
fn strew(scene: &mut Scene) {
    for seed in 10..330 {
        let [x, z, size] = [0, 1, 2].map(|draw| random(7_000 + 3 * seed + draw));
        let at = (2.0 * vec2(x, z) - 1.0) * REACH;
        let ground = vec3(
            at.x,
            scene.field().height_at(at.into()).unwrap_or(0.0),
            at.y,
        );
        let room = Cylinder::new(ground + Vec3::Y * 1.5, ground + Vec3::Y * 6.0, 2.0);
        let is_in_the_way = (at - vec2(0.0, 5.0))
            .abs()
            .cmplt(MEADOW + vec2(0.0, 5.0))
            .all();
        if is_in_the_way || ground.y < -0.3 || scene.world.any_overlap(&room) {
            continue;
        }
        match seed % 4 {
            0 => props::rock(&mut scene.world, ground, 0.7 + 1.3 * size, seed),
            _ => props::tree(&mut scene.world, ground, 0.9 + 0.6 * size),
        }
    }
}
