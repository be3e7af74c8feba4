//! The meshes' terrain as a height field and as voxels, and queries and edits near its surface.

use glam::Vec3;
use sweepcast::{Aabb, Capsule, HeightField, Ray, ShapeSet, Voxels};

use super::level::Level;
use super::meshes::{above, capsule_sweeps, sweeps};
use super::random::Random;
use super::{COUNT, drawn};

/// Along each axis of the field, and of one with ten times the cells.
pub const SAMPLES: [usize; 2] = [1025, 3241];

/// Along each axis of the voxels, and of ten times as many.
pub const DIMENSIONS: [usize; 2] = [256, 552];

const HALF_BOX: Vec3 = Vec3::new(0.3, 0.9, 0.3);

/// Unit cells around the origin.
pub struct Hills {
    pub field: HeightField<Vec3>,
}

impl Hills {
    pub fn new(samples: usize) -> Self {
        let half = (samples - 1) as f32 / 2.0;
        let height = |index: usize| {
            let (x, z) = ((index % samples) as f32, (index / samples) as f32);
            Level::terrain_height(1, x - half, z - half)
        };
        let heights: Vec<f32> = (0..samples * samples).map(height).collect();
        let origin = Vec3::new(-half, 0.0, -half);
        let field = HeightField::new(origin, [1.0; 2], [samples; 2], &heights);
        Self {
            field: field.expect("the hills are a valid field"),
        }
    }

    /// A point on any triangle, and that triangle's unit normal.
    fn on_surface(&self, random: &mut Random) -> (Vec3, Vec3) {
        let triangle = self.field.triangle(random.index(self.field.len()));
        let triangle = triangle.expect("there is no hole");
        let (u, v) = (random.between(0.0, 1.0), random.between(0.0, 1.0));
        let (u, v) = if u + v <= 1.0 {
            (u, v)
        } else {
            (1.0 - u, 1.0 - v)
        };
        let [a, b, c] = triangle.vertices();
        (
            a + (b - a) * u + (c - a) * v,
            (b - a).cross(c - a).normalize(),
        )
    }

    pub fn points(&self) -> Vec<Vec3> {
        drawn(COUNT, |random| above(self.on_surface(random), random))
    }

    /// Rays that start 0.5 to 2 above the surface, in any direction.
    pub fn rays(&self) -> Vec<Ray<Vec3>> {
        drawn(COUNT, |random| {
            Ray::new(above(self.on_surface(random), random), random.direction())
        })
    }

    pub fn rays_down(&self) -> Vec<Ray<Vec3>> {
        let down = |origin: Vec3| Ray::new(origin, Vec3::NEG_Y);
        self.points().into_iter().map(down).collect()
    }

    pub fn capsule_sweeps(&self) -> Vec<(Capsule<Vec3>, Vec3)> {
        capsule_sweeps(&self.field, |random| self.on_surface(random))
    }

    /// Samples that are lowered or raised by up to 2, and then put back.
    pub fn edits(&self) -> Vec<([usize; 2], f32)> {
        let samples = drawn(COUNT / 2, |random| {
            let sample = self.field.samples().map(|count| random.index(count));
            let height = self.field.height(sample).expect("it is in range");
            (sample, height, random.between(-2.0, 2.0))
        });
        let changed = samples
            .iter()
            .map(|&(at, height, rise)| (at, height + rise));
        changed
            .chain(samples.iter().map(|&(at, height, _)| (at, height)))
            .collect()
    }
}

/// A cube of unit voxels from the origin up, filled as far as the hills, which are halfway up it.
pub struct Blocks {
    pub voxels: Voxels<Vec3>,
    /// How many are filled in each column, row by row.
    pub columns: Vec<usize>,
    pub width: usize,
}

impl Blocks {
    pub fn new(width: usize) -> Self {
        let half = width as f32 / 2.0;
        let column = |index: usize| {
            let (x, z) = ((index % width) as f32, (index / width) as f32);
            (half + Level::terrain_height(1, x - half, z - half)).round() as usize
        };
        let columns: Vec<usize> = (0..width * width).map(column).collect();
        let is_filled = |[x, y, z]: [usize; 3]| y < columns[z * width + x];
        let voxels = Voxels::from_fn(Vec3::ZERO, Vec3::ONE, [width; 3], is_filled);
        Self {
            voxels: voxels.expect("the cube is a valid grid"),
            columns,
            width,
        }
    }

    /// A point on top of any column, and the normal there.
    fn on_surface(&self, random: &mut Random) -> (Vec3, Vec3) {
        let (x, z) = (random.index(self.width), random.index(self.width));
        let corner = Vec3::new(x as f32, self.columns[z * self.width + x] as f32, z as f32);
        (corner + (random.point(0.5) + 0.5).with_y(0.0), Vec3::Y)
    }

    pub fn points(&self) -> Vec<Vec3> {
        drawn(COUNT, |random| above(self.on_surface(random), random))
    }

    /// Rays that start 0.5 to 2 above the surface, in any direction.
    pub fn rays(&self) -> Vec<Ray<Vec3>> {
        drawn(COUNT, |random| {
            Ray::new(above(self.on_surface(random), random), random.direction())
        })
    }

    pub fn box_sweeps(&self) -> Vec<(Aabb<Vec3>, Vec3)> {
        sweeps(
            &self.voxels,
            |random| self.on_surface(random),
            |normal| HALF_BOX.dot(normal.abs()),
            |center| Aabb::from_center_half_extents(center, HALF_BOX),
        )
    }

    /// Voxels within 2 of the surface that are toggled, each with its new state. The second half
    /// undoes the first.
    pub fn edits(&self) -> Vec<([usize; 3], bool)> {
        let mut voxels = drawn(COUNT / 2, |random| {
            let point = self.on_surface(random).0 + Vec3::Y * random.between(-2.0, 2.0);
            point
                .to_array()
                .map(|coordinate| (coordinate as usize).min(self.width - 1))
        });
        voxels.extend_from_within(..);
        let mut scratch = self.voxels.clone();
        let toggle = |voxel: [usize; 3]| {
            let filled = !scratch.get(voxel);
            scratch.set(voxel, filled).expect("it is in range");
            (voxel, filled)
        };
        voxels.into_iter().map(toggle).collect()
    }
}
