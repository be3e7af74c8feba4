//! Convex polyhedra about two units across, as lists of vertices and counter-clockwise faces.

use glam::Vec3;
use sweepcast::ConvexPolyhedron;

#[derive(Clone, Debug)]
pub struct Solid {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Vec<u32>>,
}

impl Solid {
    pub fn build(&self) -> ConvexPolyhedron<Vec3> {
        ConvexPolyhedron::new(&self.vertices, &self.faces).expect("a valid polyhedron")
    }
}

fn ring(sides: u32, z: f32) -> impl Iterator<Item = Vec3> {
    let angle = move |corner: u32| std::f32::consts::TAU * corner as f32 / sides as f32;
    (0..sides).map(move |corner| glam::Vec2::from_angle(angle(corner)).extend(z))
}

pub fn prism(sides: u32) -> Solid {
    let wall = |i: u32| vec![i, (i + 1) % sides, (i + 1) % sides + sides, i + sides];
    let caps = [(0..sides).rev().collect(), (sides..2 * sides).collect()];
    Solid {
        vertices: ring(sides, -1.0).chain(ring(sides, 1.0)).collect(),
        faces: (0..sides).map(wall).chain(caps).collect(),
    }
}

pub fn pyramid(sides: u32) -> Solid {
    let slope = |i: u32| vec![i, (i + 1) % sides, sides];
    Solid {
        vertices: ring(sides, -0.5).chain([Vec3::Z]).collect(),
        faces: (0..sides)
            .map(slope)
            .chain([(0..sides).rev().collect()])
            .collect(),
    }
}
