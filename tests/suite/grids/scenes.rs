//! Seeded grids, each with a plain record of what it was told.

use glam::{DVec3, Vec3};
use sweepcast::world::Geometry;
use sweepcast::{Aabb, AnyConvex, HeightField, ShapeSet, Triangle, Voxels};

use crate::sets::answers::Inquiry;
use crate::sets::scenes::inquiry_near;
use crate::support::random::Random;

/// A member's index and its shape.
pub type Members = Vec<(usize, AnyConvex<Vec3>)>;

pub trait Scene: Clone {
    type Set: ShapeSet<Vector = Vec3> + Clone + Into<Geometry<Vec3>>;

    /// With about `counts` cells, each about `unit` wide, around `center`.
    fn draw(counts: [usize; 3], unit: f64, center: DVec3, random: &mut Random) -> Self;

    fn set(&self) -> &Self::Set;

    /// Makes one change, to the set and to the record.
    fn edit(&mut self, random: &mut Random);

    /// From the record alone, in the order of their indices.
    fn members(&self) -> Members;

    /// As the set gives it.
    fn member(&self, index: usize) -> Option<AnyConvex<Vec3>>;
}

pub fn below(count: usize, random: &mut Random) -> usize {
    random.whole(0, count as i32 - 1) as usize
}

/// An origin and a cell's size. Half the time they are round, so that ties abound.
fn lattice(counts: [usize; 3], unit: f64, center: DVec3, random: &mut Random) -> (Vec3, Vec3) {
    let uneven = random.vector(|random| random.magnitude(0.3, 3.0));
    let size = random.pick(&[DVec3::ONE, uneven]) * unit;
    let half = DVec3::from(counts.map(|count| (count / 2) as f64));
    ((center - size * half).as_vec3(), size.as_vec3())
}

#[derive(Clone)]
pub struct FieldScene {
    pub field: HeightField<Vec3>,
    origin: Vec3,
    size: Vec3,
    cells: [usize; 2],
    heights: Vec<f32>,
    holes: Vec<bool>,
}

impl Scene for FieldScene {
    type Set = HeightField<Vec3>;

    fn draw([x, _, z]: [usize; 3], unit: f64, center: DVec3, random: &mut Random) -> Self {
        let (origin, size) = lattice([x, 0, z], unit, center, random);
        let (slope, roughness) = (random.pick(&[0.0, 0.25]), random.pick(&[0.0, 0.5, 4.0]));
        let mut height = |index: usize| {
            let bump = (random.range(-1.0, 1.0) * roughness * 4.0).round() / 4.0;
            ((slope * (index % (x + 1)).min(20) as f64 + bump) * unit) as f32
        };
        let heights: Vec<f32> = (0..(x + 1) * (z + 1)).map(&mut height).collect();
        Self {
            field: HeightField::new(origin, [size.x, size.z], [x + 1, z + 1], &heights).unwrap(),
            origin,
            size,
            cells: [x, z],
            heights,
            holes: vec![false; x * z],
        }
    }

    fn set(&self) -> &Self::Set {
        &self.field
    }

    fn edit(&mut self, random: &mut Random) {
        let [along_x, along_z] = self.cells;
        if random.chance(0.6) {
            let (x, z) = (below(along_x + 1, random), below(along_z + 1, random));
            let height = random.pick(&[0.0, 0.0, 1.0, -2.5, 9.0, -30.0]) * self.size.y;
            self.field.set_height([x, z], height).unwrap();
            self.heights[z * (along_x + 1) + x] = height;
            return;
        }
        let (first, width) = (
            self.cells.map(|count| below(count, random)),
            below(7, random),
        );
        let is_hole = random.chance(0.4);
        for z in first[1]..along_z.min(first[1] + width + 1) {
            for x in first[0]..along_x.min(first[0] + width + 1) {
                self.field.set_hole([x, z], is_hole).unwrap();
                self.holes[z * along_x + x] = is_hole;
            }
        }
    }

    fn members(&self) -> Members {
        let along_x = self.cells[0];
        let corner = |x: usize, z: usize| {
            let height = self.heights[z * (along_x + 1) + x];
            let offset = DVec3::new(x as f64, 0.0, z as f64) * self.size.as_dvec3();
            (self.origin.as_dvec3() + offset.with_y(height.into())).as_vec3()
        };
        let solid = (0..self.holes.len()).filter(|&cell| !self.holes[cell]);
        let halves = solid.flat_map(|cell| {
            let (x, z) = (cell % along_x, cell / along_x);
            let first = Triangle::new(corner(x, z), corner(x, z + 1), corner(x + 1, z));
            let second = Triangle::new(corner(x + 1, z), corner(x, z + 1), corner(x + 1, z + 1));
            [(2 * cell, first.into()), (2 * cell + 1, second.into())]
        });
        halves.collect()
    }

    fn member(&self, index: usize) -> Option<AnyConvex<Vec3>> {
        self.field.triangle(index).map(Into::into)
    }
}

#[derive(Clone)]
pub struct VoxelScene {
    pub voxels: Voxels<Vec3>,
    origin: Vec3,
    size: Vec3,
    dimensions: [usize; 3],
    filled: Vec<bool>,
}

impl Scene for VoxelScene {
    type Set = Voxels<Vec3>;

    fn draw(dimensions: [usize; 3], unit: f64, center: DVec3, random: &mut Random) -> Self {
        let (origin, size) = lattice(dimensions, unit, center, random);
        let count: usize = dimensions.iter().product();
        let share = (random.pick(&[20.0, 200.0, 900.0]) / count as f64).min(0.9);
        let mut filled = Vec::new();
        let voxels = Voxels::from_fn(origin, size, dimensions, |[x, y, z]| {
            assert_eq!(x + dimensions[0] * (y + dimensions[1] * z), filled.len());
            filled.push(random.chance(share));
            filled[filled.len() - 1]
        });
        Self {
            voxels: voxels.unwrap(),
            origin,
            size,
            dimensions,
            filled,
        }
    }

    fn set(&self) -> &Self::Set {
        &self.voxels
    }

    fn edit(&mut self, random: &mut Random) {
        let [along_x, along_y, _] = self.dimensions;
        let is_filled = random.chance(0.5);
        let width = random.pick(if is_filled { &[1, 1, 3] } else { &[1, 5, 20] });
        let [xs, ys, zs] = self.dimensions.map(|count| {
            let first = below(count, random);
            first..count.min(first + width)
        });
        for z in zs {
            for y in ys.clone() {
                for x in xs.clone() {
                    self.voxels.set([x, y, z], is_filled).unwrap();
                    self.filled[x + along_x * (y + along_y * z)] = is_filled;
                }
            }
        }
    }

    fn members(&self) -> Members {
        let [along_x, along_y, _] = self.dimensions;
        let corner = |at: DVec3| (self.origin.as_dvec3() + at * self.size.as_dvec3()).as_vec3();
        let filled = (0..self.filled.len()).filter(|&index| self.filled[index]);
        let boxes = filled.map(|index| {
            let row = index / along_x;
            let at = DVec3::from([index % along_x, row % along_y, row / along_y].map(|i| i as f64));
            (index, Aabb::new(corner(at), corner(at + 1.0)).into())
        });
        boxes.collect()
    }

    fn member(&self, index: usize) -> Option<AnyConvex<Vec3>> {
        self.voxels.voxel(index).map(Into::into)
    }
}

/// An inquiry at a member's corner, edge or face. One in five has a shape many cells wide.
pub fn inquiry_among(members: &Members, unit: f64, random: &mut Random) -> Inquiry {
    let target = match members.get(below(members.len().max(1), random)) {
        Some((_, AnyConvex::Triangle(triangle))) => *triangle,
        Some((_, other)) => {
            let corners = other.aabb().vertices();
            Triangle::new(random.pick(&corners), random.pick(&corners), corners[0])
        }
        None => Triangle::new(Vec3::X, Vec3::Y, Vec3::Z),
    };
    let reach = random.pick(&[0.3, 1.0, 1.0, 2.0, 30.0]);
    inquiry_near(&[target], unit * reach, random)
}

/// Solid up to y = 0, 16 wide around the origin, with whatever `also` adds by a voxel's centre.
pub fn voxel_floor(size: f32, also: impl Fn(Vec3) -> bool) -> Voxels<Vec3> {
    let count = (8.0 / size).round();
    let origin = Vec3::new(-count, -3.0, -count) * size;
    let dimensions = [2 * count as usize; 3];
    let is_filled = |at: [usize; 3]| {
        let center = origin + (Vec3::from(at.map(|index| index as f32)) + 0.5) * size;
        center.y < 0.0 || also(center)
    };
    Voxels::from_fn(origin, Vec3::splat(size), dimensions, is_filled).unwrap()
}

/// A field whose heights are a function of the offset from its origin.
pub fn field_of(
    origin: Vec3,
    size: [f32; 2],
    samples: [usize; 2],
    mut height: impl FnMut(f32, f32) -> f32,
) -> HeightField<Vec3> {
    let offset = |index: usize| [index % samples[0], index / samples[0]].map(|step| step as f32);
    let offsets = (0..samples[0] * samples[1]).map(offset);
    let heights: Vec<f32> = (offsets.map(|[x, z]| height(x * size[0], z * size[1]))).collect();
    HeightField::new(origin, size, samples, &heights).unwrap()
}
