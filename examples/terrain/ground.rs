//! A height field with a hill of voxels on it, as two colliders of a world, and the edits to them.

use std::error::Error;
use std::path::Path;

use glam::{Vec2, Vec3, vec2, vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld};
use sweepcast::{Convex, GridError, HeightField, Voxels};

use crate::level::Level;
use crate::tools;

/// The field is at least this many metres each way, around the origin.
pub const LEAST_WIDTH: f32 = 96.0;
const LEAST_CELL: f32 = 0.375;

/// The hill stands at the origin.
pub const HILL_RADIUS: f32 = 12.0;
const HILL_HEIGHT: f32 = 9.0;
const VOXEL: f32 = 0.375;

/// Spreads the samples over the field, with square cells.
fn field_of(
    samples: [usize; 2],
    height: impl Fn(usize, usize, f32) -> f32,
) -> Result<HeightField<Vec3>, GridError> {
    let cells = Vec2::from(samples.map(|count| count.max(2) as f32 - 1.0));
    let cell = (LEAST_WIDTH / cells.min_element()).max(LEAST_CELL);
    let (corner, width) = (-0.5 * cell * cells, cell * cells.min_element());
    let heights: Vec<f32> = (0..samples[0] * samples[1])
        .map(|index| height(index % samples[0], index / samples[0], width))
        .collect();
    HeightField::new(vec3(corner.x, 0.0, corner.y), [cell; 2], samples, &heights)
}

pub fn landscape() -> Result<HeightField<Vec3>, GridError> {
    field_of([257; 2], |x, z, _| {
        0.55 * Level::terrain_height(1, 0.6 * x as f32, 0.6 * z as f32)
    })
}

/// A pixel is a sample, and white is a sixth of the field's width above black. Colours count by their
/// brightness.
pub fn read_height_map(file: &Path) -> Result<HeightField<Vec3>, Box<dyn Error>> {
    let map = image::open(file)?.into_luma16();
    let samples = [map.width() as usize, map.height() as usize];
    Ok(field_of(samples, |x, z, width| {
        f32::from(map[(x as u32, z as u32)].0[0]) / f32::from(u16::MAX) * width / 6.0
    })?)
}

/// A dome that follows the ground, and reaches a little way into it.
fn hill_on(field: &HeightField<Vec3>) -> Result<Voxels<Vec3>, GridError> {
    let width = (2.0 * HILL_RADIUS / VOXEL) as usize;
    let columns: Vec<[f32; 2]> = (0..width * width)
        .map(|index| {
            let at =
                (vec2((index % width) as f32, (index / width) as f32) + 0.5) * VOXEL - HILL_RADIUS;
            let ground = field.height_at(at.into()).unwrap_or_default();
            let lumps = 0.12 * Level::terrain_height(2, 8.0 * at.x, 8.0 * at.y);
            let dome = (1.0 - (at / HILL_RADIUS).length_squared()).max(0.0).sqrt();
            [ground - 1.0, ground - 1.0 + dome * (HILL_HEIGHT + lumps)]
        })
        .collect();
    let ends = || columns.as_flattened().iter().copied();
    let (low, high) = (
        ends().fold(f32::MAX, f32::min),
        ends().fold(f32::MIN, f32::max),
    );
    let origin = vec3(-HILL_RADIUS, low, -HILL_RADIUS);
    let dimensions = [width, ((high - low) / VOXEL) as usize + 1, width];
    Voxels::from_fn(origin, Vec3::splat(VOXEL), dimensions, |[x, y, z]| {
        let [bottom, top] = columns[z * width + x];
        (bottom..top).contains(&(low + (y as f32 + 0.5) * VOXEL))
    })
}

pub struct Ground {
    pub world: CollisionWorld<Vec3>,
    pub field_id: ColliderId,
    hill_id: ColliderId,
}

impl Ground {
    pub fn new(field: HeightField<Vec3>) -> Result<Self, GridError> {
        let mut world = CollisionWorld::new();
        Ok(Self {
            hill_id: world.insert(Collider::new(hill_on(&field)?).with_fixed(true), ()),
            field_id: world.insert(Collider::new(field).with_fixed(true), ()),
            world,
        })
    }

    pub fn field(&self) -> &HeightField<Vec3> {
        let collider = self.world.get(self.field_id);
        collider.and_then(Collider::height_field).expect("it stays")
    }

    pub fn hill(&self) -> &Voxels<Vec3> {
        let collider = self.world.get(self.hill_id);
        collider.and_then(Collider::voxels).expect("it stays")
    }

    pub fn blast(&mut self, point: Vec3, radius: f32, depth: f32) -> Result<(), GridError> {
        let edit = |collider: &mut Collider<Vec3>| {
            let field = collider.height_field_mut().expect("it is a field");
            tools::blast(field, point, radius, depth)
        };
        self.world.edit(self.field_id, edit).unwrap_or(Ok(()))
    }

    pub fn dig(&mut self, tool: &impl Convex<Vector = Vec3>) -> Result<usize, GridError> {
        tools::dig(&mut self.world, self.hill_id, tool)
    }
}
