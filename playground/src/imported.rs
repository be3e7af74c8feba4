//! A level from an OBJ file. It is set on a lawn, and the props go wherever they find room near the
//! player: on the level's floors if they can, and otherwise on the lawn.

use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use sweepcast::{Aabb, AnyConvex, Cylinder, Mesh, Ray, ShapeSet};

use crate::camera::Camera;
use crate::crates::Crates;
use crate::level::Level;
use crate::machines::{Door, Lift};
use crate::props::{self, FOOTING, HILL_RADIUS, STAIRS_LENGTH};
use crate::scene::Scene;
use crate::things::{SCENERY, Thing, World, fixture};

/// The least and the greatest size of a level, in metres.
const SIZES: [f64; 2] = [2.0, 2_000.0];
/// How far the island reaches beyond the level.
const LAWN: f32 = 34.0;
/// How far from the player props are placed, along each axis.
const SEARCH_REACH: f32 = 64.0;
/// The room between two props.
const AISLE: f32 = 1.6;
const PLAYER_ROOM: f32 = 2.0;

/// The level's least corner and its extent, in which no `f32` overflows.
fn measure(level: &Level) -> (DVec3, DVec3) {
    let (min, max) = level.bounds();
    let [min, max] = [min, max].map(|corner| Vec3::from(corner).as_dvec3());
    (min, max - min)
}

/// 1 if the level can be in metres, or else the power of ten that brings it to such a size.
pub fn natural_scale(level: &Level) -> f64 {
    match measure(level).1.max_element() {
        size if size > SIZES[1] => 10_f64.powf((0.1 * SIZES[1] / size).log10().floor()),
        size if size < SIZES[0] && size > 0.0 => 10_f64.powf((SIZES[0] / size).log10().ceil()),
        _ => 1.0,
    }
}

pub fn build(level: &Level, scale: f64) -> Result<Scene, String> {
    let (min, extent) = measure(level);
    if !level.vertices.as_flattened().iter().all(|x| x.is_finite()) {
        return Err("a vertex is not finite".into());
    }
    let size = extent.max_element() * scale;
    if size > SIZES[1] {
        return Err(format!(
            "it would be {size:.3e} m across, and the most is {} m",
            SIZES[1]
        ));
    }
    // At the origin, where `f32` is finest, and just above the lawn, so that a floor hides that.
    let base = min + extent.with_y(0.0) / 2.0;
    let place =
        |&vertex| ((Vec3::from(vertex).as_dvec3() - base) * scale).as_vec3() + Vec3::Y * 0.05;
    let vertices: Vec<Vec3> = level.vertices.iter().map(place).collect();
    let mesh = Mesh::new(&vertices, &level.triangles).map_err(|error| error.to_string())?;
    let bounds = mesh.aabb().ok_or("it has no faces")?;

    let mut scene = Scene::new(bounds.max.xz() + LAWN, |_| 0.0);
    // Rays at even steps can miss narrow floors, so some triangles are aimed at too.
    let centroids = mesh.triangles().step_by(mesh.len() / 2_000 + 1);
    let mut spots: Vec<Vec2> = centroids.map(|triangle| triangle.centroid().xz()).collect();
    spots.extend(grid(Vec2::ZERO, bounds.max.xz(), 32));
    scene.world.insert(fixture(mesh), Thing::Level);

    let beside = vec3(0.0, 0.0, bounds.max.z + 5.0);
    scene.spawn = find_spawn(&scene.world, &spots, &bounds).unwrap_or(beside) + Vec3::Y * 0.3;
    furnish(&mut scene, &bounds);
    Ok(scene)
}

/// On the level, low and near its middle, and with room to look around if there is any.
fn find_spawn(world: &World, spots: &[Vec2], bounds: &Aabb<Vec3>) -> Option<Vec3> {
    let mut floors = floors_under(world, spots.iter().copied(), bounds);
    floors.retain(|&(_, thing)| thing == Thing::Level);
    let floors = ranked(floors, |at, _| effort(Vec3::ZERO, at));
    let find = |radius: f32| {
        floors
            .iter()
            .copied()
            .find(|&at| fits(world, at, radius, 2.2, 0.3))
    };
    [3.0, 1.2, 0.5].into_iter().find_map(find)
}

fn furnish(scene: &mut Scene, bounds: &Aabb<Vec3>) {
    let (world, spawn) = (&mut scene.world, scene.spawn);
    let spots = grid(spawn.xz(), Vec2::splat(SEARCH_REACH), SEARCH_REACH as i32);
    // The lawn, and what is out of sight, count as farther.
    let sites = ranked(floors_under(world, spots, bounds), |at, thing| {
        let sight = Ray::new(spawn + Vec3::Y * 1.5, at - spawn);
        let is_hidden = world.on_layers(SCENERY).ray_blocked(&sight, 0.0, 1.0);
        effort(spawn, at) + 10.0 * f32::from(thing != Thing::Level) + 20.0 * f32::from(is_hidden)
    });
    // A small stack that is near is better than a large one that has to be searched for.
    let has_room = |&rows: &u32| {
        let radius = Crates::radius(rows);
        let mut near = sites
            .iter()
            .take(400)
            .filter(|at| at.distance(spawn) > PLAYER_ROOM + radius + AISLE);
        near.any(|&at| fits(world, at, radius + 0.5 * AISLE, rows as f32, 0.9))
    };
    let rows = [5, 4].into_iter().find(has_room).unwrap_or(3);

    // Each prop claims a circle, with room to walk around it. The player has the first.
    let mut claims = vec![(spawn, PLAYER_ROOM)];
    let mut claim = |world: &World, radius: f32, height: f32, unevenness: f32| {
        let is_free = |at: Vec3| {
            let is_clear =
                |&(other, reach): &(Vec3, f32)| at.distance(other) > reach + radius + AISLE;
            claims.iter().all(is_clear) && fits(world, at, radius + 0.5 * AISLE, height, unevenness)
        };
        let site = sites.iter().copied().find(|&at| is_free(at))?;
        claims.push((site, radius));
        Some(site)
    };

    if let Some(site) = claim(world, Crates::radius(rows), rows as f32, 0.9) {
        let broadside = Quat::from_rotation_y(-Camera::angles_of(site - spawn).x);
        let seat = highest_ground(world, site, Crates::radius(rows), 0.9);
        scene.crates.stack(world, rows, seat, broadside);
    }
    scene.hill = claim(world, HILL_RADIUS, 7.0, 1.2).map(|site| props::hill(world, site));
    scene.lift = claim(world, Lift::RADIUS, Lift::RISE + 3.0, 0.6).map(|site| {
        let deck = highest_ground(world, site, Lift::RADIUS, 0.6) + Vec3::Y * 0.1;
        Lift::new(world, deck, FOOTING)
    });
    scene.door = claim(world, Door::WIDTH, 4.0, 0.25).map(|site| Door::new(world, site));
    scene.stairs = claim(world, 3.0, 4.6, 0.25).map(|site| site + Vec3::Z * 0.5 * STAIRS_LENGTH);
    if let Some(foot) = scene.stairs {
        props::stairs(world, foot);
    }
    for seed in 1..=6 {
        let radius = 0.7 + 0.7 * props::random(seed);
        if let Some(site) = claim(world, radius + 0.8, 2.0, 0.9) {
            props::rock(world, site, radius, seed);
        }
    }
}

/// Where a disc comes to rest when it is let down on a site.
fn highest_ground(world: &World, site: Vec3, radius: f32, unevenness: f32) -> Vec3 {
    let (start, fall) = (site + Vec3::Y * unevenness, Vec3::NEG_Y * unevenness);
    let landing = world
        .on_layers(SCENERY)
        .sweep(&Cylinder::new(start, start, radius), fall);
    start + fall * landing.map_or(1.0, |first| first.hit.t)
}

/// `2 * steps + 1` points along each axis, out to `reach` from the middle.
fn grid(middle: Vec2, reach: Vec2, steps: i32) -> impl Iterator<Item = Vec2> {
    let shares = move || (-steps..=steps).map(move |step| step as f32 / steps as f32);
    shares().flat_map(move |z| shares().map(move |x| middle + reach * vec2(x, z)))
}

/// Every dry and gentle surface under the spots that can be stood on: the top one, and each one
/// below a ceiling. Under a face that looks up is the inside of a solid.
fn floors_under(
    world: &World,
    spots: impl Iterator<Item = Vec2>,
    bounds: &Aabb<Vec3>,
) -> Vec<(Vec3, Thing)> {
    let (mut floors, mut hits) = (Vec::new(), Vec::new());
    for spot in spots {
        let down = Ray::new(vec3(spot.x, bounds.max.y + 1.0, spot.y), Vec3::NEG_Y);
        (world.on_layers(SCENERY)).for_each_ray_hit(&down, f32::INFINITY, |hit| hits.push(hit));
        hits.sort_by(|a, b| a.hit.t.total_cmp(&b.hit.t));
        let mut is_open = true;
        for found in hits.drain(..) {
            // A hit's normal faces the ray, so the triangle is asked which way its front is.
            let part = world
                .id(found.index)
                .and_then(|id| world.get(id)?.part(found.part));
            let is_ceiling = matches!(part, Some(AnyConvex::Triangle(triangle))
                if triangle.normal().is_some_and(|front| front.y < 0.0));
            let point = found.hit.point;
            if is_open && !is_ceiling && found.hit.normal.y > 0.85 && point.y > -0.01 {
                floors.push((point, world[found.index]));
            }
            is_open = is_ceiling;
        }
    }
    floors
}

/// The length of a walk, in which a climb counts for more.
fn effort(from: Vec3, to: Vec3) -> f32 {
    from.xz().distance(to.xz()) + 4.0 * (to.y - from.y).abs()
}

/// Cheapest first.
fn ranked(mut floors: Vec<(Vec3, Thing)>, cost: impl Fn(Vec3, Thing) -> f32) -> Vec<Vec3> {
    floors.sort_by_cached_key(|&(at, thing)| (100.0 * cost(at, thing)) as u32);
    floors.into_iter().map(|(at, _)| at).collect()
}

/// Whether there is floor all around a point, and nothing in a cylinder above it.
fn fits(world: &World, at: Vec3, radius: f32, height: f32, unevenness: f32) -> bool {
    let (scenery, above) = (world.on_layers(SCENERY), at + Vec3::Y * unevenness);
    let is_supported = |number: u8| {
        let spoke = Quat::from_rotation_y(TAU * f32::from(number) / 12.0) * Vec3::X * radius;
        scenery.ray_blocked(&Ray::new(above + spoke, Vec3::NEG_Y), 0.0, 2.0 * unevenness)
    };
    let room = Cylinder::new(above, at + Vec3::Y * height, radius);
    (0..12).all(is_supported) && !world.any_overlap(&room)
}
