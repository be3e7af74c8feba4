//! A stand-in for the player: it tries the mover on a grid to learn where the character can go,
//! and then steers it to one interesting place after another.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{Vec3, Vec3Swizzles, vec3};
use sweepcast::{Aabb, Mesh, ShapeSet, Sphere};

use crate::character::{Character, TICK, capsule, mover};
use crate::scenery::Scenery;

const SPEED: f32 = 4.0;
const GOALS: usize = 7;
/// Unoptimised, a move takes some hundred times as long.
const MOST_PLACES: usize = if cfg!(unoptimized) { 400 } else { 40_000 };

/// A place to stand, with the places next to it and what it costs to walk there.
struct Place {
    feet: Vec3,
    /// How much there is to see there.
    interest: f32,
    ways: Vec<(usize, u32)>,
}

/// Every frame of a tour, or `None` if there is nowhere to walk.
pub fn walk(level: &Scenery, bounds: &Aabb<Vec3>) -> Option<Vec<Character>> {
    let spacing = ((bounds.max - bounds.min).xz().max_element() / 80.0).clamp(0.25, 1.5);
    let places = largest_region(level, bounds, spacing)?;
    let mut frames = vec![Character::new(places[0].feet)];
    let mut remoteness = vec![f32::INFINITY; places.len()];
    let (mut route, mut velocity) = (vec![0], Vec3::ZERO);
    for _ in 0..GOALS {
        for (place, remoteness) in places.iter().zip(&mut remoteness) {
            let distances = route.iter().map(|&on| places[on].feet.distance(place.feet));
            *remoteness = distances.fold(*remoteness, f32::min);
        }
        route = best_route(&places, *route.last()?, &remoteness);
        for &place in &route {
            steer(
                &mut frames,
                &mut velocity,
                places[place].feet,
                spacing,
                level,
            );
        }
    }
    (frames.len() > 1).then_some(frames)
}

/// From 0 to 3, by the number of upright triangles close by: walls, pillars and steps.
pub fn interest(level: &Mesh<Vec3>, around: Vec3) -> f32 {
    let mut count = 0.0_f32;
    level.for_each_overlap(&Sphere::new(around, 2.5), |index| {
        let is_upright = level
            .triangle(index)
            .normal()
            .is_some_and(|normal| normal.y.abs() < 0.3);
        count += f32::from(is_upright);
    });
    (count.sqrt() / 2.0).min(3.0)
}

/// Walks until the target is near, or for a few seconds.
fn steer(
    frames: &mut Vec<Character>,
    velocity: &mut Vec3,
    target: Vec3,
    spacing: f32,
    level: &Scenery,
) {
    let mut character = frames[frames.len() - 1];
    for _ in 0..200 {
        let way = (target - character.feet).with_y(0.0);
        if way.length() < 1.3 * spacing {
            return;
        }
        let response = (SPEED * TICK * 1.5 / spacing).min(1.0);
        *velocity = velocity.lerp(way.normalize() * SPEED, response);
        character.update(*velocity, &level.solids());
        frames.push(character);
    }
}

/// A short, fresh route to the most tempting place: high, busy, new, and not too far.
fn best_route(places: &[Place], from: usize, remoteness: &[f32]) -> Vec<usize> {
    let mut came_from: Vec<Option<usize>> = vec![None; places.len()];
    let mut queue = BinaryHeap::from([Reverse((0, from, from))]);
    let mut best = (f32::NEG_INFINITY, from);
    while let Some(Reverse((cost, place, previous))) = queue.pop() {
        if came_from[place].is_some() {
            continue;
        }
        came_from[place] = Some(previous);
        let height = (places[place].feet.y - places[0].feet.y).clamp(0.0, 3.0);
        let is_open = places[place].ways.len() == 8;
        let novelty = remoteness[place].min(12.0) * (1.0 + 0.5 * height + places[place].interest);
        let appeal = novelty * if is_open { 1.0 } else { 0.5 } - 0.002 * cost as f32;
        if appeal > best.0 {
            best = (appeal, place);
        }
        let ways = places[place].ways.iter();
        let boredom = if remoteness[place] < 1.5 { 4 } else { 1 };
        queue.extend(ways.map(|&(next, step)| Reverse((cost + step * boredom, next, place))));
    }
    let back = |&place: &usize| came_from[place].filter(|_| place != from);
    let mut route: Vec<usize> = std::iter::successors(Some(best.1), back).collect();
    route.reverse();
    route
}

/// Explores from the middle of the level and from a sample of its triangles.
fn largest_region(level: &Scenery, bounds: &Aabb<Vec3>, spacing: f32) -> Option<Vec<Place>> {
    let middle = bounds.min.midpoint(bounds.max).with_y(bounds.max.y);
    let samples = (0..level.mesh.len())
        .step_by(level.mesh.len() / 200 + 1)
        .map(|index| {
            let triangle = level.mesh.triangle(index);
            (triangle.a + triangle.b + triangle.c) / 3.0
        });
    let mut regions: Vec<Vec<Place>> = Vec::new();
    for start in std::iter::once(middle).chain(samples) {
        let mut known = regions.iter().flatten();
        let is_known = known.any(|place| place.feet.distance(start) < 2.0 * spacing);
        let (above, fall) = (start + Vec3::Y * 0.3, bounds.min - bounds.max - 1.0);
        let drop = mover().move_and_slide(&capsule(above), fall * Vec3::Y, &level.solids());
        if !is_known && drop.ground.is_some() && regions.len() < 12 {
            let region = explore(level, above + drop.displacement, spacing);
            if region.len() >= MOST_PLACES {
                return Some(region);
            }
            regions.push(region);
        }
    }
    regions.into_iter().rev().max_by_key(Vec::len)
}

/// Floods outwards from `start`, over every stride that ends on ground where it was aimed.
fn explore(level: &Scenery, start: Vec3, spacing: f32) -> Vec<Place> {
    let cell = |feet: Vec3| ((feet - start) / vec3(spacing, 1.0, spacing)).round();
    let key = |feet: Vec3| cell(feet).to_array().map(|steps| steps as i32);
    let place = |feet| Place {
        feet,
        interest: interest(&level.mesh, feet),
        ways: Vec::new(),
    };
    let mut places = vec![place(start)];
    let mut numbers = HashMap::from([([0; 3], 0)]);
    let mut next = 0;
    while next < places.len() && places.len() < MOST_PLACES {
        for [x, z] in [
            [1, 0],
            [0, 1],
            [-1, 0],
            [0, -1],
            [1, 1],
            [1, -1],
            [-1, 1],
            [-1, -1],
        ] {
            let from = places[next].feet;
            let target = start + (cell(from) + vec3(x as f32, 0.0, z as f32)) * spacing;
            let Some(feet) = stride(level, from, target) else {
                continue;
            };
            let number = *numbers.entry(key(feet)).or_insert_with(|| {
                places.push(place(feet));
                places.len() - 1
            });
            let cost = (100.0 * feet.distance(from)) as u32;
            places[next].ways.push((number, cost));
        }
        next += 1;
    }
    // Keep away from walls and drops, which steering would cut into.
    let crowding: Vec<u32> = (places.iter().map(|place| 8 - place.ways.len() as u32)).collect();
    for (next, cost) in places.iter_mut().flat_map(|place| &mut place.ways) {
        *cost += *cost * crowding[*next];
    }
    places
}

fn stride(level: &Scenery, mut feet: Vec3, target: Vec3) -> Option<Vec3> {
    // Three moves: a slope shortens each, and snapping has a limit.
    for share in [0.5, 1.0, 1.0] {
        let motion = (target - feet).with_y(0.0) * share;
        let movement = mover().move_and_slide(&capsule(feet), motion, &level.solids());
        movement.ground?;
        feet += movement.displacement;
    }
    (feet.xz().distance(target.xz()) < 0.05).then_some(feet)
}
