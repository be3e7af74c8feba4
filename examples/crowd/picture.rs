//! The world from above, ray traced, and beside it close views of the lift and of two doors.

use glam::{Vec3, vec3};
use image::RgbImage;
use sweepcast::{Aabb, Ray, ShapeSet};

use crate::game::Game;
use crate::render::{BACKDROP, Camera, SKY, STONE, daylight, pixel, render, shadow_bias, sunbeam};
use crate::things::{OBJECTS, Thing, WALKERS, ZONES};

const PLAN_SIDE: u32 = 1008;
const VIEWS: u32 = 3;
const VIEW_SIZE: [u32; 2] = [440, PLAN_SIDE / VIEWS];
const GUTTER: u32 = 4;

const WALKER: Vec3 = vec3(0.04, 0.25, 0.9);
const WALKER_IN_ZONE: Vec3 = vec3(0.0, 0.75, 0.15);
const RIDER: Vec3 = vec3(1.0, 0.75, 0.0);
const DOOR: Vec3 = vec3(0.9, 0.03, 0.05);
const DOOR_FRAME: Vec3 = vec3(0.12, 0.03, 0.02);
const LIFT: Vec3 = vec3(0.5, 0.1, 0.7);
const ZONE: Vec3 = vec3(0.1, 1.0, 0.3);
const PROPS: [Vec3; 4] = [
    vec3(0.9, 0.9, 0.85),
    vec3(0.3, 0.12, 0.03),
    vec3(1.0, 0.25, 0.0),
    vec3(0.16, 0.16, 0.17),
];

pub fn draw(game: &Game) -> RgbImage {
    let bounds = game.level.aabb().expect("the walkers stand on something");
    let scene = Scene::new(game, &bounds);
    let plan = Camera::overview(&game.level, &bounds, vec3(0.0, -1.0, -0.25), 1.0);

    let lifts = game.lifts.iter().map(|lift| lift.id);
    let doors = game.doors.iter().map(|door| door.id);
    let walkers = game.walkers.iter().map(|walker| walker.id);
    let ahead = vec3(0.15, -0.75, -0.65).normalize();
    let views: Vec<Camera> = (lifts.chain(doors).chain(walkers))
        .filter_map(|id| game.world.aabb_of(id))
        .map(|subject| subject.center().with_y(subject.max.y - 1.0))
        .map(|target| Camera::new(target - ahead * 12.0, ahead, 0.6))
        .take(VIEWS as usize)
        .collect();

    let [width, height] = VIEW_SIZE;
    render(PLAN_SIDE + width, PLAN_SIDE, |x, y| {
        let Some(x) = x.checked_sub(PLAN_SIDE) else {
            return pixel(&plan, [x, y], [PLAN_SIDE; 2], |ray| {
                scene.colour(&ray, BACKDROP)
            });
        };
        match views.get((y / height) as usize) {
            Some(view) if x >= GUTTER && y % height >= GUTTER => {
                pixel(view, [x, y % height], VIEW_SIZE, |ray| {
                    scene.colour(&ray, SKY)
                })
            }
            _ => BACKDROP,
        }
    })
}

struct Scene<'a> {
    game: &'a Game,
    /// By the index of the collider.
    paints: Vec<Vec3>,
    bias: f32,
    /// Longer than any way through the level and what stands on it.
    reach: f32,
}

impl<'a> Scene<'a> {
    fn new(game: &'a Game, bounds: &Aabb<Vec3>) -> Self {
        let mut paints = vec![STONE; game.world.len()];
        for (id, _, &thing) in game.world.iter() {
            paints[id.index()] = match thing {
                Thing::Level => STONE,
                Thing::Prop(model) => PROPS[model],
                Thing::DoorFrame => DOOR_FRAME,
                Thing::Door => DOOR,
                Thing::Lift => LIFT,
                Thing::Walker(number) if game.walkers[number].is_riding => RIDER,
                Thing::Walker(_) => WALKER,
                Thing::Zone(_) => ZONE,
            };
        }
        for id in game.touches.iter().flat_map(|(a, b)| [a, b]) {
            if paints[id.index()] == WALKER {
                paints[id.index()] = WALKER_IN_ZONE;
            }
        }
        Self {
            game,
            paints,
            bias: shadow_bias(bounds),
            reach: bounds.min.distance(bounds.max) + 10.0,
        }
    }

    fn colour(&self, ray: &Ray<Vec3>, background: Vec3) -> Vec3 {
        // The level is seen from one side only, to look into rooms through their ceilings.
        let (level, world) = (self.game.level.one_sided(), &self.game.world);
        let rest = world.on_layers(OBJECTS | WALKERS);
        let solids = rest.chain(&level);
        let Some(first) = solids.ray_cast(ray, f32::INFINITY) else {
            return background;
        };
        let beam = sunbeam(first.hit.point + first.hit.normal * self.bias, self.reach);
        let light = daylight(first.hit.normal, solids.ray_blocked(&beam, 0.0, 1.0));
        let colour = light * self.paints.get(first.index).unwrap_or(&STONE);
        let is_behind_zone = world.on_layers(ZONES).ray_blocked(ray, 0.0, first.hit.t);
        colour.lerp(ZONE, if is_behind_zone { 0.25 } else { 0.0 })
    }
}
