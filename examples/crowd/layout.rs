//! A stand-in for the level designer: it finds room in any level for the crowd and its furniture.

use std::error::Error;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::world::Geometry;
use sweepcast::{Aabb, Cone, ConvexPolyhedron, Cylinder, Mesh, Ray, ShapeSet};

use super::game::Game;
use super::level::Level;
use super::machines::Lift;
use super::things::{Thing, Zone, object, zone};

const DOORS: usize = 20;
const CHECKPOINTS: usize = 4;
const PROPS: usize = 200;

/// Square metres of floor.
const ROOM_PER_WALKER: f32 = 4.5;

/// How uneven the ground under anything may be.
const UNEVENNESS: f32 = 0.25;

const NO_FLOOR: &str = "the level has no floor with room to stand; is Y up?";

/// The level about the origin, stretched along the ground until it has room, and by how much. Its
/// heights stay, so that its stairs can still be climbed.
pub fn widened(level: &Level, walkers: usize) -> Result<(Mesh<Vec3>, f32), Box<dyn Error>> {
    const SAMPLES: usize = 4_000;

    let vertices: Vec<Vec3> = level.vertices.iter().map(|&vertex| vertex.into()).collect();
    let mesh = Mesh::new(&vertices, &level.triangles)?;
    let bounds = mesh.aabb().ok_or(NO_FLOOR)?;
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let floors = (0..SAMPLES).filter_map(|_| floor_below(&mesh, above(&bounds, random)));
    let size = bounds.max - bounds.min;
    let area = size.x * size.z * floors.count() as f32 / SAMPLES as f32;
    if area == 0.0 {
        return Err(NO_FLOOR.into());
    }
    let widening = (ROOM_PER_WALKER * walkers as f32 / area).sqrt().max(1.0);
    let widen = |vertex: &Vec3| (vertex - bounds.center()) * vec3(widening, 1.0, widening);
    let vertices: Vec<Vec3> = vertices.iter().map(widen).collect();
    Ok((Mesh::new(&vertices, &level.triangles)?, widening))
}

/// Places the largest things first. Those that find no room are left out.
pub fn populate(level: Mesh<Vec3>, walkers: usize) -> Result<Game, Box<dyn Error>> {
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    let any_turn = |random: &mut Pcg64Mcg| Quat::from_rotation_y(random.random_range(0.0..TAU));
    let mut game = Game::new(level);

    if let Some(ground) = find_site(&game, Lift::RADIUS + 1.5, Lift::RISE + 2.2, random) {
        game.add_lift(ground);
        for (x, z) in [
            (-1.0, -1.0),
            (-1.0, 1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (0.0, 0.0),
        ] {
            game.add_walker(
                ground + vec3(x, UNEVENNESS, z) * 0.7,
                any_turn(random) * Vec3::X,
            );
        }
    }
    for number in 0..CHECKPOINTS {
        let Some(ground) = find_site(&game, 3.0, 2.0, random) else {
            break;
        };
        let pad = zone(Cylinder::new(ground, ground + Vec3::Y * 0.4, 3.0));
        game.world
            .insert(pad, Thing::Zone(Zone::Checkpoint(number)));
    }
    for _ in 0..DOORS {
        let Some(ground) = find_site(&game, 2.4, 2.7, random) else {
            break;
        };
        game.add_door(ground, any_turn(random));
    }
    let models = models(random)?;
    for (model, geometry) in models.iter().enumerate().cycle().take(PROPS) {
        let scale = random.random_range(0.8..1.3);
        let Some(ground) = find_site(&game, scale, 2.0, random) else {
            break;
        };
        let prop = object(geometry.clone())
            .with_scale(Vec3::splat(scale))
            .with_fixed(true);
        game.world
            .insert(prop.with_pose(any_turn(random), ground), Thing::Prop(model));
    }
    while game.walkers.len() < walkers {
        let Some(ground) = find_site(&game, 0.45, 2.1, random) else {
            break;
        };
        game.add_walker(ground + Vec3::Y * UNEVENNESS, any_turn(random) * Vec3::X);
    }
    if game.walkers.is_empty() {
        return Err(NO_FLOOR.into());
    }
    Ok(game)
}

/// A monument, a barrel, a cone and a rock, each within 1 of the Y axis. Clones share their data.
fn models(random: &mut Pcg64Mcg) -> Result<[Geometry<Vec3>; 4], Box<dyn Error>> {
    let footing = Vec3::NEG_Y * UNEVENNESS;
    let mut monument = Level::default();
    monument.add_block([-0.7, footing.y, -0.7], [0.7, 0.7, 0.7]);
    monument.add_pillar([0.0, 0.7, 0.0], 0.35, 1.3);
    let corners: Vec<Vec3> = monument.vertices.into_iter().map(Vec3::from).collect();
    let on_rock = |_| {
        let direction = Vec3::from(random.random::<[f32; 3]>()) - 0.5;
        direction.normalize_or(Vec3::Y) * vec3(1.0, 0.9, 0.8) + Vec3::Y * 0.3
    };
    let rock: Vec<Vec3> = (0..24).map(on_rock).collect();
    Ok([
        Arc::new(Mesh::new(&corners, &monument.triangles)?).into(),
        Cylinder::new(footing, Vec3::Y * 1.2, 0.55).into(),
        Cone::new(footing, Vec3::Y * 1.4, 0.65).into(),
        ConvexPolyhedron::from_points(&rock)?.into(),
    ])
}

/// The middle of a level patch of floor, with nothing in a cylinder above it.
fn find_site(game: &Game, radius: f32, height: f32, random: &mut Pcg64Mcg) -> Option<Vec3> {
    const ATTEMPTS: usize = 5_000;

    let bounds = game.level.aabb()?;
    (0..ATTEMPTS).find_map(|_| {
        let sky = above(&bounds, random);
        let ground = floor_below(&game.level, sky)?;
        let is_level = |side: Vec3| {
            let rim = floor_below(&game.level, sky + side * radius);
            rim.is_some_and(|rim| (rim.y - ground.y).abs() < UNEVENNESS)
        };
        let room = Cylinder::new(
            ground + Vec3::Y * UNEVENNESS,
            ground + Vec3::Y * height,
            radius,
        );
        let sides = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        (sides.into_iter().all(is_level) && !game.world.any_overlap(&room)).then_some(ground)
    })
}

fn above(bounds: &Aabb<Vec3>, random: &mut Pcg64Mcg) -> Vec3 {
    let shares = vec3(random.random(), 1.0, random.random());
    bounds.min + (bounds.max - bounds.min) * shares + Vec3::Y
}

/// The first surface that faces up, unless it is steep. Ceilings face down, and are seen through.
fn floor_below(level: &Mesh<Vec3>, point: Vec3) -> Option<Vec3> {
    let first = level
        .one_sided()
        .ray_cast(&Ray::new(point, Vec3::NEG_Y), f32::INFINITY)?;
    (first.hit.normal.y > 0.8).then_some(first.hit.point)
}
