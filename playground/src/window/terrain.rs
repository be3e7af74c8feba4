//! Models of the height field and of the voxels.

use macroquad::prelude::{IVec3, UVec3, Vec2, Vec3, ivec3, vec3};
use playground::level::noise::{ease, hash, smooth};
use playground::scene::SEA_LEVEL;
use sweepcast::{HeightField, Voxels};

use super::models::{Model, vertex};
use super::paint::{GRASS, Paint, Pattern, SAND, SOIL};

/// Cells along each side of one mesh.
const TILE: usize = 24;

/// Soil shows where the field is lower than the `untouched` one.
pub fn ground(field: &HeightField<Vec3>, untouched: &HeightField<Vec3>) -> Model {
    let ([columns, rows], cell) = (field.samples(), field.cell_size()[0]);
    let height =
        |x: usize, z: usize| field.heights()[z.min(rows - 1) * columns + x.min(columns - 1)];
    let corner = |x: usize, z: usize| {
        let point = field.origin() + vec3(x as f32 * cell, height(x, z), z as f32 * cell);
        let normal = vec3(
            height(x.saturating_sub(1), z) - height(x + 1, z),
            2.0 * cell,
            height(x, z.saturating_sub(1)) - height(x, z + 1),
        );
        let dug = untouched.height([x, z]).unwrap_or(point.y) - point.y;
        let patches = smooth(3, point.x / 6.0, point.z / 6.0) + 0.4 * smooth(4, point.x, point.z);
        let grass = GRASS + vec3(0.045, 0.03, 0.0) * patches;
        let color = SAND
            .lerp(grass, ease(2.5 * (point.y - SEA_LEVEL - 0.35)))
            .lerp(SOIL, ease(8.0 * dug));
        vertex(
            point,
            normal.normalize(),
            Vec2::ZERO,
            Paint::new(color, Pattern::Turf),
        )
    };

    let mut model = Model::default();
    let spans = |count: usize| {
        (0..count - 1)
            .step_by(TILE)
            .map(move |first| first..count.min(first + TILE + 1))
    };
    for (xs, zs) in spans(rows).flat_map(|zs| spans(columns).map(move |xs| (xs, zs.clone()))) {
        let corners: Vec<_> = zs
            .clone()
            .flat_map(|z| xs.clone().map(move |x| corner(x, z)))
            .collect();
        // A cell is split as the library splits it.
        let (width, cells) = (xs.len(), xs.len() - 1);
        let index = |number: usize| {
            let cell = number / 6;
            cell / cells * width + cell % cells + [0, width, 1, 1, width, width + 1][number % 6]
        };
        model.add(&corners, (0..6 * cells * (zs.len() - 1)).map(index));
    }
    model
}

/// The open faces, darker in the corners. Grass grows on those that were open in the `untouched` hill.
pub fn hill(voxels: &Voxels<Vec3>, untouched: &Voxels<Vec3>, translation: Vec3) -> Model {
    // Below 0 a coordinate wraps to one that is out of range, and so empty.
    let indices = |at: IVec3| at.to_array().map(|index| index as usize);
    let is_filled = |at: IVec3| voxels.get(indices(at));
    let size = UVec3::from(voxels.dimensions().map(|count| count as u32)).as_ivec3();
    let all = (0..size.x * size.y * size.z).map(|index| {
        ivec3(
            index % size.x,
            index / size.x % size.y,
            index / (size.x * size.y),
        )
    });

    let mut model = Model::default();
    for at in all.filter(|&at| is_filled(at)) {
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
            let [out, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
            let (out, u, open) = (out * sign, u * sign, at + out * sign);
            if is_filled(open) {
                continue;
            }
            let base = match (untouched.get(indices(open)), out.y) {
                (false, 1) => GRASS,
                (false, _) => GRASS.lerp(SOIL, 0.2) * 0.9,
                (true, _) => SOIL,
            };
            let tint = 0.92 + 0.16 * hash(at.y as u64, at.x.into(), at.z.into());
            let corners = [(-u, -v), (u, -v), (u, v), (-u, v)].map(|(a, b)| {
                let crowding = [a, b, a + b]
                    .iter()
                    .filter(|&&side| is_filled(open + side))
                    .count();
                let place = at.as_vec3() + 0.5 * (out + a + b + 1).as_vec3();
                let point = translation + voxels.origin() + place * voxels.voxel_size();
                let paint = Paint::plain(base * tint * (1.0 - 0.09 * crowding as f32));
                vertex(point, out.as_vec3(), Vec2::ZERO, paint)
            });
            model.add_polygon(&corners);
        }
    }
    model
}
