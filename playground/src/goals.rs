//! What there is to do, and whether the player has done it.

use glam::Vec3;
use sweepcast::{Aabb, Ray, Segment, ShapeSet, overlap};

use crate::machines::{Door, Lift};
use crate::player::Player;
use crate::props::{HILL_RADIUS, STAIRS_HEIGHT};
use crate::scene::Scene;
use crate::things::Thing;
use crate::weapons::Weapons;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Stairs,
    Lift,
    Door,
    Hill,
    Crater,
    Stack,
}

impl Goal {
    pub fn description(self) -> &'static str {
        match self {
            Self::Stairs => "Climb the stairs",
            Self::Lift => "Ride the lift",
            Self::Door => "Pass the door",
            Self::Hill => "Dig through the hill",
            Self::Crater => "Dig a crater",
            Self::Stack => "Topple the stack",
        }
    }
}

pub struct Goals {
    /// Those that the scene has the props for, and whether each is met.
    pub list: Vec<(Goal, bool)>,
    last_feet: Vec3,
    /// How far the player has risen on the lift since stepping on.
    ride: f32,
    /// Where the player came under the hill's roof, while they are under it.
    tunnel_entry: Option<Vec3>,
}

impl Goals {
    pub fn new(scene: &Scene) -> Self {
        let offered = [
            scene.stairs.map(|_| Goal::Stairs),
            scene.lift.as_ref().map(|_| Goal::Lift),
            scene.door.as_ref().map(|_| Goal::Door),
            scene.hill.map(|_| Goal::Hill),
            Some(Goal::Crater),
            scene.stack_center().map(|_| Goal::Stack),
        ];
        Self {
            list: offered
                .into_iter()
                .flatten()
                .map(|goal| (goal, false))
                .collect(),
            last_feet: scene.spawn,
            ride: 0.0,
            tunnel_entry: None,
        }
    }

    pub fn is_met(&self, goal: Goal) -> bool {
        self.list.contains(&(goal, true))
    }

    pub fn update(&mut self, scene: &Scene, player: &Player, weapons: &Weapons) {
        let (feet, world) = (player.feet, &scene.world);
        let step = Segment::new(std::mem::replace(&mut self.last_feet, feet), feet);
        let ground = player.ground.map(|id| world[id]);
        if ground.is_some_and(|thing| thing != Thing::Lift) {
            self.ride = 0.0;
        } else {
            self.ride += step.b.y - step.a.y;
        }

        let hill = world.filtered(|index| world[index] == Thing::Hill);
        let is_in_tunnel = hill.ray_blocked(&Ray::new(player.head(), Vec3::Y), 0.0, f32::INFINITY);
        let entry = self.tunnel_entry;
        self.tunnel_entry = is_in_tunnel.then_some(entry.unwrap_or(feet));

        let is_at_the_top = |foot: Vec3| feet.y > foot.y + STAIRS_HEIGHT - 0.3;
        let is_crossed = |door: &Door| {
            let corner = Vec3::new(0.0, 0.5 * Door::HEIGHT, 0.5 * Door::WIDTH);
            overlap(&step, &Aabb::from_center_half_extents(door.middle, corner))
        };
        for (goal, is_met) in &mut self.list {
            *is_met |= match goal {
                Goal::Stairs => {
                    ground == Some(Thing::Stairs) && scene.stairs.is_some_and(is_at_the_top)
                }
                Goal::Lift => ground == Some(Thing::Lift) && self.ride > 0.8 * Lift::RISE,
                Goal::Door => scene.door.as_ref().is_some_and(is_crossed),
                Goal::Hill => {
                    !is_in_tunnel && entry.is_some_and(|at| at.distance(feet) > HILL_RADIUS)
                }
                Goal::Crater => weapons.craters > 0,
                Goal::Stack => 2 * scene.crates.fallen_count() > scene.crates.homes.len(),
            };
        }
    }
}
