//! The building blocks of generated levels.

use super::{Level, Point};

impl Level {
    /// A square height field around the origin, of `cells` by `cells` cells.
    pub fn add_ground(&mut self, cells: u32, cell_size: f32, height: impl Fn(f32, f32) -> f32) {
        let first = self.vertices.len() as u32;
        let coordinate = |step: u32| (step as f32 - cells as f32 / 2.0) * cell_size;
        for z in (0..=cells).map(coordinate) {
            let row = (0..=cells).map(coordinate);
            self.vertices.extend(row.map(|x| [x, height(x, z), z]));
        }
        for row in 0..cells {
            for column in 0..cells {
                let near = first + row * (cells + 1) + column;
                let far = near + cells + 1;
                self.add_convex_face(&[near, far, far + 1, near + 1]);
            }
        }
    }

    /// A closed, axis-aligned block.
    pub fn add_block(&mut self, min: Point, max: Point) {
        let outline = [
            [min[0], min[1], min[2]],
            [min[0], min[1], max[2]],
            [max[0], min[1], max[2]],
            [max[0], min[1], min[2]],
        ];
        self.add_prism(&outline, |[x, _, z]| [x, max[1], z]);
    }

    /// A closed wedge that fills the box's floor and rises along Z to its top.
    pub fn add_ramp(&mut self, min: Point, max: Point) {
        let side = [min, [min[0], max[1], max[2]], [min[0], min[1], max[2]]];
        self.add_prism(&side, |[_, y, z]| [max[0], y, z]);
    }

    /// A flight of equal steps that fills the box's floor and rises along Z to its top.
    pub fn add_stairs(&mut self, min: Point, max: Point, steps: u32) {
        let along = |axis: usize, step: u32| {
            min[axis] + (max[axis] - min[axis]) * step as f32 / steps as f32
        };
        for step in 0..steps {
            self.add_block(
                [min[0], min[1], along(2, step)],
                [max[0], along(1, step + 1), along(2, step + 1)],
            );
        }
    }

    /// A closed, upright, twelve-sided pillar.
    pub fn add_pillar(&mut self, [x, y, z]: Point, radius: f32, height: f32) {
        const COS_30: f32 = 0.866_025_4;
        const SINES: [f32; 12] = [
            0.0, 0.5, COS_30, 1.0, COS_30, 0.5, 0.0, -0.5, -COS_30, -1.0, -COS_30, -0.5,
        ];
        let outline: [Point; 12] =
            std::array::from_fn(|i| [x + radius * SINES[i], y, z + radius * SINES[(i + 3) % 12]]);
        self.add_prism(&outline, |[x, y, z]| [x, y + height, z]);
    }

    /// Adds another level, with each vertex moved by `place`, which must not mirror.
    pub fn append(&mut self, other: &Level, place: impl Fn(Point) -> Point) {
        let first = self.vertices.len() as u32;
        self.vertices
            .extend(other.vertices.iter().map(|&vertex| place(vertex)));
        self.triangles
            .extend(other.triangles.iter().map(|face| face.map(|i| first + i)));
    }

    /// Joins a convex outline to its lifted copy, seen from which it is counter-clockwise.
    fn add_prism(&mut self, outline: &[Point], lift: impl Fn(Point) -> Point) {
        let (base, sides) = (self.vertices.len() as u32, outline.len() as u32);
        let top = base + sides;
        self.vertices.extend(outline);
        self.vertices.extend(outline.iter().map(|&p| lift(p)));
        self.add_convex_face(&(base..top).rev().collect::<Vec<u32>>());
        self.add_convex_face(&(top..top + sides).collect::<Vec<u32>>());
        for side in 0..sides {
            let next = (side + 1) % sides;
            self.add_convex_face(&[base + side, base + next, top + next, top + side]);
        }
    }

    pub(super) fn add_convex_face(&mut self, corners: &[u32]) {
        for edge in corners.windows(2).skip(1) {
            self.triangles.push([corners[0], edge[0], edge[1]]);
        }
    }
}
