//! Meshes, and queries scattered over the whole of one, each starting near a surface.

use glam::Vec3;
use sweepcast::{Capsule, Convex, Mesh, Ray, ShapeSet, Sphere};

use super::level::Level;
use super::random::Random;
use super::{COUNT, drawn, mixed};

/// The size of the large terrain.
pub const TERRAIN_TRIANGLES: usize = 1_000_000;

const RADIUS: f32 = 0.4;

/// From the centre of an upright capsule, 1.8 tall, to the top of its axis.
const HALF_AXIS: Vec3 = Vec3::new(0.0, 0.9 - RADIUS, 0.0);

fn dungeon_file() -> Option<std::path::PathBuf> {
    let mut files = Level::files_from_environment().into_iter();
    files.find(|file| file.ends_with("dungeon.obj"))
}

/// What [`Scene::level`] is called in a table.
pub fn level_name() -> &'static str {
    dungeon_file().map_or("courtyard", |_| "dungeon")
}

/// Triangles, and the mesh built of them.
pub struct Scene {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub mesh: Mesh<Vec3>,
}

impl Scene {
    /// `dungeon.obj` from the directory `SWEEPCAST_LEVELS`, or else the generated courtyard.
    pub fn level() -> Self {
        Self::new(match dungeon_file() {
            Some(file) => Level::load(file).unwrap_or_else(|error| panic!("{error}")),
            None => Level::generate(1),
        })
    }

    pub fn scaled(&self, factor: f32) -> Self {
        let scaled = |&vertex: &Vec3| (vertex * factor).to_array();
        Self::new(Level {
            vertices: self.vertices.iter().map(scaled).collect(),
            triangles: self.triangles.clone(),
        })
    }

    pub fn terrain(triangle_count: usize) -> Self {
        Self::new(Level::terrain(triangle_count, 1))
    }

    fn new(level: Level) -> Self {
        let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from_array).collect();
        Self {
            mesh: Mesh::new(&vertices, &level.triangles).expect("a level is a valid mesh"),
            vertices,
            triangles: level.triangles,
        }
    }

    /// A point on any triangle, and that triangle's unit normal.
    pub fn on_surface(&self, random: &mut Random) -> (Vec3, Vec3) {
        loop {
            let triangle = self.triangles[random.index(self.triangles.len())];
            let [a, b, c] = triangle.map(|vertex| self.vertices[vertex as usize]);
            let (u, v) = (random.between(0.0, 1.0), random.between(0.0, 1.0));
            if let Some(normal) = (b - a).cross(c - a).try_normalize()
                && u + v <= 1.0
            {
                return (a + (b - a) * u + (c - a) * v, normal);
            }
        }
    }

    fn above_surface(&self, random: &mut Random) -> Vec3 {
        above(self.on_surface(random), random)
    }

    /// Points 0.5 to 2 above a surface.
    pub fn points(&self) -> Vec<Vec3> {
        drawn(COUNT, |random| self.above_surface(random))
    }

    /// Rays that start 0.5 to 2 above a surface, in any direction.
    pub fn rays(&self) -> Vec<Ray<Vec3>> {
        drawn(COUNT, |random| {
            Ray::new(self.above_surface(random), random.direction())
        })
    }

    pub fn sphere_sweeps(&self) -> Vec<(Sphere<Vec3>, Vec3)> {
        let (on_surface, ball) = (
            |random: &mut _| self.on_surface(random),
            |at| Sphere::new(at, RADIUS),
        );
        sweeps(&self.mesh, on_surface, |_| RADIUS, ball)
    }

    pub fn capsule_sweeps(&self) -> Vec<(Capsule<Vec3>, Vec3)> {
        capsule_sweeps(&self.mesh, |random| self.on_surface(random))
    }
}

/// 0.5 to 2 above a point of a surface, along its normal.
pub fn above((point, normal): (Vec3, Vec3), random: &mut Random) -> Vec3 {
    point + normal * random.between(0.5, 2.0)
}

pub fn capsule_sweeps(
    set: &impl ShapeSet<Vector = Vec3>,
    on_surface: impl Fn(&mut Random) -> (Vec3, Vec3),
) -> Vec<(Capsule<Vec3>, Vec3)> {
    sweeps(
        set,
        on_surface,
        |normal| RADIUS + HALF_AXIS.dot(normal).abs(),
        |center| Capsule::new(center - HALF_AXIS, center + HALF_AXIS, RADIUS),
    )
}

/// Shapes that start free, just off a surface, and move 0.1 to 0.3. A third of them hit.
/// `reach` is how far a shape extends from its centre along a normal.
pub fn sweeps<A: Convex<Vector = Vec3>>(
    set: &impl ShapeSet<Vector = Vec3>,
    on_surface: impl Fn(&mut Random) -> (Vec3, Vec3),
    reach: impl Fn(Vec3) -> f32,
    shape_at: impl Fn(Vec3) -> A,
) -> Vec<(A, Vec3)> {
    let draw = |random: &mut Random| loop {
        let (point, normal) = on_surface(random);
        let shape = shape_at(point + normal * (reach(normal) + random.between(0.0, 0.15)));
        if !set.any_overlap(&shape) {
            return (shape, random.offset(0.1, 0.3));
        }
    };
    mixed(COUNT, 1.0 / 3.0, draw, |(shape, motion)| {
        set.sweep(shape, *motion).is_some()
    })
}
