//! The lift and the door: colliders that the game moves, and that move what is on or before them.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, ColliderId};
use sweepcast::{Aabb, Compound, Cylinder, RigidMotion, ShapeSet};

use crate::level::noise::ease;
use crate::things::{PLAYER, Thing, World, ZONES, fixture, machine};

/// A column that rises out of the ground while it is stood on, and makes a quarter turn on the way.
pub struct Lift {
    pub id: ColliderId,
    /// The middle of its deck when it is down.
    pub bottom: Vec3,
    /// From 0 at the bottom to 1 at the top.
    pub progress: f32,
    /// Below 0 it sinks, and above 0 it rises. A rider raises it, so that the lift waits a little.
    demand: f32,
}

impl Lift {
    pub const RADIUS: f32 = 1.7;
    pub const RISE: f32 = 3.5;
    const TRAVEL_TIME: f32 = 3.0;
    /// Seconds that it waits for a rider to step on, and then after they have stepped off.
    const WAITS: [f32; 2] = [0.5, 2.0];

    /// At the top, its column still reaches `footing` below the deck's lowest place.
    pub fn new(world: &mut World, bottom: Vec3, footing: f32) -> Self {
        let base = Vec3::NEG_Y * (Self::RISE + footing);
        let column = machine(Cylinder::new(base, Vec3::ZERO, Self::RADIUS));
        Self {
            id: world.insert(column.with_pose(Quat::IDENTITY, bottom), Thing::Lift),
            bottom,
            progress: 0.0,
            demand: -Self::WAITS[0],
        }
    }

    pub fn advance(
        &mut self,
        is_ridden: bool,
        seconds: f32,
        world: &mut World,
    ) -> RigidMotion<Vec3> {
        let change = if is_ridden { seconds } else { -seconds };
        self.demand = (self.demand + change).clamp(-Self::WAITS[0], Self::WAITS[1]);
        let (turned, deck) = self.pose();
        let step = (seconds / Self::TRAVEL_TIME).copysign(self.demand);
        self.progress = (self.progress + step).clamp(0.0, 1.0);
        let (rotation, translation) = self.pose();
        world.set_pose(self.id, rotation, translation);
        RigidMotion::between(turned, deck, rotation, translation)
    }

    fn pose(&self) -> (Quat, Vec3) {
        let eased = ease(self.progress);
        let deck = self.bottom + Vec3::Y * Self::RISE * eased;
        (Quat::from_rotation_y(-FRAC_PI_2 * eased), deck)
    }
}

/// A door across the X axis. It swings away from a player who comes near, and never into them.
pub struct Door {
    pub id: ColliderId,
    /// The trigger around it.
    pub zone: ColliderId,
    /// The middle of its threshold.
    pub middle: Vec3,
    /// In radians, and 0 when it is shut.
    pub angle: f32,
    wanted_angle: f32,
}

impl Door {
    pub const WIDTH: f32 = 2.4;
    pub const HEIGHT: f32 = 3.2;
    /// In radians a second.
    const SPEED: f32 = 2.2;
    /// From the hinge.
    const LEAF: Aabb<Vec3> = Aabb {
        min: vec3(-0.08, 0.05, 0.0),
        max: vec3(0.08, Self::HEIGHT - 0.05, Self::WIDTH - 0.03),
    };

    pub fn new(world: &mut World, middle: Vec3) -> Self {
        let (side, top) = (0.5 * Self::WIDTH, Self::HEIGHT);
        let frame = Compound::new([
            Aabb::new(vec3(-0.4, -0.6, -side - 0.7), vec3(0.4, top, -side)),
            Aabb::new(vec3(-0.4, -0.6, side), vec3(0.4, top, side + 0.7)),
            Aabb::new(
                vec3(-0.5, top, -side - 0.8),
                vec3(0.5, top + 0.7, side + 0.8),
            ),
        ]);
        let frame = fixture(frame.expect("the boxes are valid"));
        world.insert(frame.with_pose(Quat::IDENTITY, middle), Thing::Masonry);

        let around = Aabb::new(vec3(-2.8, 0.1, -side), vec3(2.8, top, side)).translated(middle);
        let zone = Collider::new(around).with_layers(ZONES).with_mask(PLAYER);
        let leaf = machine(Self::LEAF).with_pose(Quat::IDENTITY, middle - Vec3::Z * side);
        Self {
            id: world.insert(leaf, Thing::Door),
            zone: world.insert(zone.with_fixed(true), Thing::Zone),
            middle,
            angle: 0.0,
            wanted_angle: 0.0,
        }
    }

    pub fn open_away_from(&mut self, caller: Vec3) {
        self.wanted_angle = FRAC_PI_2.copysign(self.middle.x - caller.x);
    }

    pub fn shut(&mut self) {
        self.wanted_angle = 0.0;
    }

    /// Swings as far as a turning sweep finds the way free of the player.
    pub fn advance(&mut self, seconds: f32, world: &mut World) -> RigidMotion<Vec3> {
        let hinge = self.middle - Vec3::Z * 0.5 * Self::WIDTH;
        let most = Self::SPEED * seconds;
        let mut turn = (self.wanted_angle - self.angle).clamp(-most, most);
        let swing = |turn: f32| RigidMotion::new(Vec3::ZERO, Vec3::Y * turn, hinge);
        if turn != 0.0 {
            let leaf = Self::LEAF.transformed(Quat::from_rotation_y(self.angle), hinge);
            let blocked = (world.on_layers(PLAYER)).rigid_sweep(&leaf, swing(turn), 0.002);
            turn *= blocked.map_or(1.0, |first| first.hit.t);
            self.angle += turn;
            world.set_pose(self.id, Quat::from_rotation_y(self.angle), hinge);
        }
        swing(turn)
    }
}
