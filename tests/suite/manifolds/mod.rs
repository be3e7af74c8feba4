//! Contact manifolds.

mod corners;
mod ghosts;
mod grade;
mod grids;
mod properties;
mod sets;
mod stack;
mod steady;
mod surfaces;
mod world;

use glam::{Quat, Vec3};
use sweepcast::{Convex, ConvexPolyhedron, Indexed, Manifold, Obb, ShapeSet};

use crate::support::random::Random;

const MARGIN: f32 = 0.02;

/// A box that is turned about the vertical.
fn block(center: [f32; 3], half: [f32; 3], degrees: f32) -> Obb<Vec3> {
    Obb::new(
        center.into(),
        half.into(),
        Quat::from_rotation_y(degrees.to_radians()),
    )
}

fn hull(points: impl IntoIterator<Item = Vec3>) -> ConvexPolyhedron<Vec3> {
    ConvexPolyhedron::from_points(&Vec::from_iter(points)).unwrap()
}

/// The corners of an upright prism about the origin.
fn prism(sides: u32, radius: f32, half_height: f32) -> impl Iterator<Item = Vec3> {
    (0..2 * sides).map(move |corner| {
        let turn =
            Quat::from_rotation_y(std::f32::consts::TAU * (corner / 2) as f32 / sides as f32);
        (turn * Vec3::X * radius).with_y([-half_height, half_height][corner as usize % 2])
    })
}

/// The hull of points that were turned, written with so many decimals, and turned back.
fn exported(points: &[Vec3], decimals: i32, random: &mut Random) -> ConvexPolyhedron<Vec3> {
    let (turn, scale) = (random.rotation().as_quat(), 10f32.powi(decimals));
    let rounded = points
        .iter()
        .map(|&point| (turn * point * scale).round() / scale);
    hull(rounded).transformed(turn.inverse(), Vec3::ZERO)
}

/// In the order of the members, and of their parts.
fn manifolds(
    set: &impl ShapeSet<Vector = Vec3>,
    shape: &impl Convex<Vector = Vec3>,
    margin: f32,
) -> Vec<Indexed<Manifold<Vec3>>> {
    let mut found = Vec::new();
    set.for_each_manifold(shape, margin, |manifold| found.push(manifold));
    found.sort_by_key(|found| (found.index, found.part));
    found
}
