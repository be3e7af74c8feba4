//! A world as it is built, and the parts of it that the game needs to find again.

use glam::{Vec2, Vec3, vec2, vec3};
use sweepcast::HeightField;
use sweepcast::world::{Collider, ColliderId};

use crate::crates::Crates;
use crate::level::noise::ease;
use crate::machines::{Door, Lift};
use crate::props;
use crate::things::{Thing, World, fixture};

/// The sea is shallow enough to wade in, and no crater goes below its bed.
pub const SEA_LEVEL: f32 = -0.9;
pub const SEA_BED: f32 = -1.8;

const LEAST_CELL: f32 = 0.625;
const MOST_CELLS: f32 = 256.0;
/// How far in from the field's border the land starts to sink into the sea, and where it has.
const SHORE: [f32; 2] = [12.0, 2.0];

/// A level that lacks room for one of the optional parts goes without it.
pub struct Scene {
    pub world: World,
    pub ground: ColliderId,
    pub spawn: Vec3,
    pub crates: Crates,
    pub lift: Option<Lift>,
    pub door: Option<Door>,
    /// The foot of the stairs.
    pub stairs: Option<Vec3>,
    pub hill: Option<ColliderId>,
}

impl Scene {
    /// A bare island: a height field that reaches this far from the origin, and a fence around it.
    pub fn new(reach: Vec2, height: impl Fn(Vec2) -> f32) -> Self {
        let cell = (2.0 * reach.max_element() / MOST_CELLS).max(LEAST_CELL);
        let cells = (2.0 * reach / cell).ceil();
        let (reach, [columns, rows]) =
            (0.5 * cell * cells, cells.to_array().map(|n| n as usize + 1));
        let sample = |index: usize| {
            let at = vec2((index % columns) as f32, (index / columns) as f32) * cell - reach;
            // The distance from the border, with rounded corners and a wavy coast.
            let rounding = 2.0 * SHORE[0];
            let inland = rounding - (at.abs() - reach + rounding).max(Vec2::ZERO).length();
            let bays = 1.5 + 1.5 * (0.21 * at.x).sin() * (0.17 * at.y + 1.0).cos();
            let share = ease((inland - bays - SHORE[1]) / (SHORE[0] - SHORE[1]));
            SEA_BED + (height(at) - SEA_BED) * share
        };
        let heights: Vec<f32> = (0..columns * rows).map(sample).collect();
        let corner = vec3(-reach.x, 0.0, -reach.y);
        let field = HeightField::new(corner, [cell; 2], [columns, rows], &heights);

        let mut world = World::new();
        let ground = world.insert(fixture(field.expect("it is finite")), Thing::Ground);
        props::fence(&mut world, reach - 1.0);
        Self {
            world,
            ground,
            spawn: Vec3::ZERO,
            crates: Crates::default(),
            lift: None,
            door: None,
            stairs: None,
            hill: None,
        }
    }

    pub fn field(&self) -> &HeightField<Vec3> {
        let ground = self.world.get(self.ground);
        ground.and_then(Collider::height_field).expect("it stays")
    }

    pub fn hill_center(&self) -> Option<Vec3> {
        Some(self.world.get(self.hill?)?.translation())
    }

    /// The middle of the stack as it was built.
    pub fn stack_center(&self) -> Option<Vec3> {
        let homes = &self.crates.homes;
        let sum: Vec3 = homes.iter().map(|(_, home)| *home).sum();
        (!homes.is_empty()).then(|| sum / homes.len() as f32)
    }
}
