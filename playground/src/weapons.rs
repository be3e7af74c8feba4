//! The gun, whose bullets are swept, and the spade, which edits the voxels and the height field.

use glam::Vec3;
use sweepcast::world::Collider;
use sweepcast::{Ray, ShapeSet, Sphere};

use crate::input::Input;
use crate::scene::{SEA_BED, Scene};
use crate::things::{Thing, VISIBLE};
use crate::tools;
use crate::traces::Traces;

pub const BULLET_RADIUS: f32 = 0.08;
/// A bullet goes several times its size in a frame, and further than a door is thick.
const BULLET_SPEED: f32 = 45.0;
const BULLET_GRAVITY: Vec3 = Vec3::new(0.0, -3.0, 0.0);
const BULLET_LIFETIME: f32 = 3.0;
/// In newton-seconds. A crate weighs 256 kg.
const BULLET_IMPULSE: f32 = 1_300.0;
const SHOT_INTERVAL: f32 = 0.2;

const SPADE_REACH: f32 = 5.5;
const SPADE_RADIUS: f32 = 1.6;
const CRATER_DEPTH: f32 = 0.7;
const DIG_INTERVAL: f32 = 0.35;

pub const BURST_LIFETIME: f32 = 0.7;

pub struct Bullet {
    pub position: Vec3,
    pub velocity: Vec3,
    age: f32,
}

/// The chips that fly from a hit.
pub struct Burst {
    pub point: Vec3,
    pub normal: Vec3,
    pub thing: Thing,
    /// How large they are, and how far they fly.
    pub strength: f32,
    pub age: f32,
}

#[derive(Default)]
pub struct Weapons {
    pub bullets: Vec<Bullet>,
    pub bursts: Vec<Burst>,
    pub voxels_dug: usize,
    pub craters: usize,
    /// Seconds until either can be used again.
    wait: f32,
}

impl Weapons {
    /// Shoots from `muzzle`, or digs, at what is in sight.
    pub fn operate(&mut self, input: &Input, muzzle: Vec3, sight: &Ray<Vec3>, scene: &mut Scene) {
        if self.wait > 0.0 || !(input.shoot || input.dig) {
            return;
        }
        if input.dig {
            self.dig(sight, scene);
            return;
        }
        let first = scene.world.on_layers(VISIBLE).ray_cast(sight, 100.0);
        let target = sight.at(first.map_or(100.0, |first| first.hit.t.max(2.0)));
        self.bullets.push(Bullet {
            position: muzzle,
            velocity: (target - muzzle).normalize_or(sight.direction) * BULLET_SPEED,
            age: 0.0,
        });
        self.wait = SHOT_INTERVAL;
    }

    fn dig(&mut self, sight: &Ray<Vec3>, scene: &mut Scene) {
        let world = &mut scene.world;
        let Some(first) = world.on_layers(VISIBLE).ray_cast(sight, SPADE_REACH) else {
            return;
        };
        let (point, thing) = (first.hit.point, world[first.index]);
        if let (Thing::Hill, Some(hill)) = (thing, scene.hill) {
            let spade = Sphere::new(point, SPADE_RADIUS);
            self.voxels_dug += tools::dig(world, hill, &spade).expect("they are in the grid");
        } else if thing == Thing::Ground {
            let rim = point.with_y(point.y.max(SEA_BED + CRATER_DEPTH));
            let blast = |ground: &mut Collider<Vec3>| {
                let field = ground.height_field_mut().expect("it is a field");
                tools::blast(field, rim, SPADE_RADIUS, CRATER_DEPTH).expect("the bowl is finite");
            };
            world.edit(scene.ground, blast);
            self.craters += 1;
        } else {
            return;
        }
        self.bursts
            .push(Burst::new(point, first.hit.normal, thing, 1.0));
        self.wait = DIG_INTERVAL;
    }

    pub fn advance(&mut self, seconds: f32, scene: &mut Scene, traces: &mut Traces) {
        self.wait -= seconds;
        self.bursts.retain_mut(|burst| {
            burst.age += seconds;
            burst.age < BURST_LIFETIME
        });
        self.bullets.retain_mut(|bullet| {
            bullet.velocity += BULLET_GRAVITY * seconds;
            let (ball, motion) = (
                Sphere::new(bullet.position, BULLET_RADIUS),
                bullet.velocity * seconds,
            );
            let Some(first) = scene.world.on_layers(VISIBLE).sweep(&ball, motion) else {
                traces.add(ball, motion, Vec::new());
                bullet.position += motion;
                bullet.age += seconds;
                return bullet.age < BULLET_LIFETIME;
            };
            let (point, normal) = (first.hit.point, first.hit.normal);
            traces.add(ball, motion * first.hit.t, vec![[point, normal]]);
            let impulse = bullet.velocity.normalize() * BULLET_IMPULSE;
            scene.crates.push(first.index, impulse, point);
            self.bursts
                .push(Burst::new(point, normal, scene.world[first.index], 0.5));
            false
        });
    }
}

impl Burst {
    fn new(point: Vec3, normal: Vec3, thing: Thing, strength: f32) -> Self {
        Self {
            point,
            normal,
            thing,
            strength,
            age: 0.0,
        }
    }
}
