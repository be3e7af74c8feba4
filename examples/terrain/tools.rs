//! The two edits to terrain in a world: a crater in a height field, and a hollow in voxels.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sweepcast::world::{Collider, ColliderId, CollisionWorld};
use sweepcast::{Convex, GridError, HeightField, ShapeSet};

/// In metres: the most that a crater is widened to in a coarse field.
const WIDEST_CRATER: f32 = 12.0;

/// Lowers a field of square cells within `radius` of a point to a bowl, which is `depth` below that
/// point in the middle.
pub fn blast(
    field: &mut HeightField<Vec3>,
    point: Vec3,
    radius: f32,
    depth: f32,
) -> Result<(), GridError> {
    let (corner, cell) = (field.origin().xz(), field.cell_size()[0]);
    // In a coarse field the whole cell that was hit goes down, unless that is too wide.
    let least_reach = (WIDEST_CRATER / cell).min(1.5);
    let (center, reach) = (
        (point.xz() - corner) / cell,
        (radius / cell).max(least_reach),
    );
    let span = |middle: f32| (middle - 2.0 * reach) as usize..=(middle + 2.0 * reach) as usize;
    for sample in span(center.y).flat_map(|z| span(center.x).map(move |x| [x, z])) {
        let offset = (Vec2::from(sample.map(|index| index as f32)) - center) / reach;
        let wall = 8.0 * (offset.length() - 1.0).max(0.0) * radius;
        let bowl = point.y + depth * (offset.length_squared() - 1.0) + wall;
        if field.height(sample).is_some_and(|height| bowl < height) {
            field.set_height(sample, bowl)?;
        }
    }
    Ok(())
}

/// Empties the voxels of a collider that a tool touches, and counts them.
pub fn dig<T>(
    world: &mut CollisionWorld<Vec3, T>,
    id: ColliderId,
    tool: &impl Convex<Vector = Vec3>,
) -> Result<usize, GridError> {
    // A contact names its voxel, in whatever pose the collider is.
    let (collider, mut touched) = (world.filtered(|index| index == id.index()), Vec::new());
    collider.for_each_contact(tool, |found| touched.push(found.part));
    let edit = |collider: &mut Collider<Vec3>| {
        let voxels = collider.voxels_mut().expect("it is voxels");
        touched
            .iter()
            .try_for_each(|&part| voxels.set(voxels.coordinates(part).expect("it was hit"), false))
    };
    world.edit(id, edit).unwrap_or(Ok(()))?;
    Ok(touched.len())
}
