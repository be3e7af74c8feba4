//! Levels for the examples, tests and benches: generated in code, or read from an OBJ file.
//!
//! Y is up, and triangles are counter-clockwise seen from the open side. Everything is plain
//! arrays, so any package that depends on `tobj` can include this file through `#[path]`.

#![allow(
    dead_code,
    reason = "each program that includes this uses a part of it"
)]

#[path = "level/courtyard.rs"]
mod courtyard;
#[path = "level/noise.rs"]
pub mod noise;
#[path = "level/obj.rs"]
mod obj;
#[path = "level/solids.rs"]
mod solids;

use std::path::{Path, PathBuf};

/// A position.
pub type Point = [f32; 3];

/// An indexed triangle mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Level {
    /// A walled courtyard, 60 across and open to the sky, with rooms, pillars, ramps, stairs and
    /// hills. The ground at the origin is flat, clear and at height 0.
    pub fn generate(seed: u64) -> Self {
        courtyard::build(seed)
    }

    /// Rolling hills of exactly `triangle_count` triangles, in unit cells around the origin.
    pub fn terrain(triangle_count: usize, seed: u64) -> Self {
        let cells = (triangle_count as f64 / 2.0).sqrt().ceil() as u32;
        let mut level = Self::default();
        level.add_ground(cells, 1.0, |x, z| Self::terrain_height(seed, x, z));
        level.triangles.truncate(triangle_count);
        level
    }

    /// The height of [`terrain`](Self::terrain)'s hills, which stay within 16 of zero.
    pub fn terrain_height(seed: u64, x: f32, z: f32) -> f32 {
        let octave = |size: f32| noise::smooth(seed ^ size as u64, x / size, z / size);
        12.0 * octave(64.0) + 3.0 * octave(16.0) + 0.6 * octave(4.0)
    }

    /// Reads the faces of an OBJ file. The error names the file and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, String> {
        let path = path.as_ref();
        std::fs::read(path)
            .map_err(|error| error.to_string())
            .and_then(|bytes| obj::parse(&bytes))
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    /// The OBJ files in the directory that `SWEEPCAST_LEVELS` names, in order. None if it is unset.
    pub fn files_from_environment() -> Vec<PathBuf> {
        let Some(directory) = std::env::var_os("SWEEPCAST_LEVELS").filter(|name| !name.is_empty())
        else {
            return Vec::new();
        };
        let mut files: Vec<PathBuf> = std::fs::read_dir(&directory)
            .unwrap_or_else(|error| panic!("SWEEPCAST_LEVELS={}: {error}", directory.display()))
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| path.extension().is_some_and(|suffix| suffix == "obj"))
            .collect();
        files.sort();
        files
    }

    /// The corners of one triangle.
    pub fn corners(&self, triangle: usize) -> [Point; 3] {
        self.triangles[triangle].map(|vertex| self.vertices[vertex as usize])
    }

    /// The least and the greatest coordinates of the vertices.
    pub fn bounds(&self) -> (Point, Point) {
        let fold = |start: f32, pick: fn(f32, f32) -> f32| -> Point {
            [0, 1, 2].map(|axis| self.vertices.iter().map(|v| v[axis]).fold(start, pick))
        };
        (
            fold(f32::INFINITY, f32::min),
            fold(f32::NEG_INFINITY, f32::max),
        )
    }
}
