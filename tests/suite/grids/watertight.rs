//! Nothing passes between a grid's members, and nothing catches on their seams.

use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cylinder, HeightField, Obb, Ray, ShapeSet, Sphere, SweepOptions,
    Voxels,
};

use super::scenes::{below, field_of};
use crate::support::random::Random;

/// Origins and cell sizes, most of which do not give round corners.
const LATTICES: [([f32; 3], [f32; 2]); 4] = [
    ([0.0; 3], [1.0; 2]),
    ([-3.3, 0.7, 1.9], [0.1, 0.37]),
    ([5e3, -1e3, -7e3], [0.3, 1.1]),
    ([1e-7, 0.0, -1e-6], [3e-8, 7e-8]),
];

fn rough_field(origin: Vec3, size: [f32; 2], samples: [usize; 2]) -> HeightField<Vec3> {
    let random = &mut Random::new(1);
    field_of(origin, size, samples, |_, _| {
        random.range(-0.2, 0.2) as f32 * size[0]
    })
}

/// Whether a ray, a point and a small sphere that come down through `target` are all stopped.
fn stops(set: &impl ShapeSet<Vector = Vec3>, target: Vec3, from: Vec3) -> bool {
    let (start, motion) = (target + from, -2.0 * from);
    let ray = Ray::new(start, motion);
    let is_stopped = |radius: f32| set.sweep(&Sphere::new(start, radius), motion).is_some();
    set.ray_cast(&ray, 1.0).is_some()
        && set.ray_blocked(&ray, 0.0, f32::INFINITY)
        && is_stopped(0.0)
        && is_stopped(1e-3 * from.y)
}

#[test]
fn every_border_and_corner_of_a_field_stops_a_ray_straight_down_and_so_does_a_rim() {
    for (origin, size) in LATTICES {
        for samples in [[2, 2], [2, 19], [18, 5], [33, 17]] {
            let mut field = rough_field(origin.into(), size, samples);
            for cell in [[1, 1], [2, 1], [3, 2], [samples[0] - 2, 0]] {
                // The smaller fields lack some of these cells.
                let _ = field.set_hole(cell, samples != [2, 2]);
            }
            for triangle in (0..field.len()).filter_map(|index| field.triangle(index)) {
                let [a, b, c] = triangle.vertices();
                // The diagonal's middle is rounded to either side, and the others stay on their edges.
                for target in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                    assert!(
                        stops(&field, target, Vec3::Y * size[0]),
                        "{target} of {field:?}"
                    );
                    assert!(field.height_at([target.x, target.z]).is_some());
                }
            }
        }
    }
}

#[test]
fn no_slanting_ray_gets_through_a_field_or_a_sheet_of_voxels() {
    let random = &mut Random::new(2);
    for (origin, [x, z]) in LATTICES {
        let field = rough_field(origin.into(), [x, z], [70, 41]);
        let sheet = Voxels::from_fn(origin.into(), vec3(x, 0.1 * x, z), [69, 1, 40], |_| true);
        let sheet = sheet.unwrap();
        for _ in 0..5000 {
            let cell = 3 + below(63, random) + 69 * (3 + below(34, random));
            let [a, b, c] = field.triangle(2 * cell).unwrap().vertices();
            let target = a.lerp(random.pick(&[b, c]), random.pick(&[0.0, 0.0, 0.3]));
            let slant = random.pick(&[DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::ONE]);
            let from = (random.within(0.5) * slant).with_y(1.0).as_vec3() * x;
            assert!(stops(&field, target, from), "{target} from {from}");
            assert!(
                stops(&sheet, target.with_y(origin[1]), from),
                "{target} from {from}"
            );
        }
    }
}

/// Rays and sweeps down the seams of a collider's own lattice, and a rounding to either side.
fn count_leaks(world: &CollisionWorld<Vec3>, seam: impl Fn(&mut Random) -> DVec3) -> usize {
    let (random, (_, collider, ())) = (&mut Random::new(3), world.iter().next().unwrap());
    let turn = Quat::from_array(collider.rotation()).as_dquat().normalize();
    let leaks = |_: &usize| {
        let own = seam(random) * collider.scale().as_dvec3();
        let target = (turn * own + collider.translation().as_dvec3()).as_vec3();
        let nudged = target
            .to_array()
            .map(|x| random.pick(&[x, x.next_up(), x.next_down()]));
        !stops(world, nudged.into(), Vec3::Y * 3.0)
    };
    (0..3000).filter(leaks).count()
}

fn placements() -> [(Quat, Vec3, Vec3); 4] {
    [
        (Quat::IDENTITY, Vec3::ZERO, Vec3::ONE),
        (Quat::IDENTITY, vec3(0.1, 7.0, -900.3), vec3(-1.3, 0.5, 0.7)),
        (Quat::from_rotation_y(0.7), vec3(3.1, 0.0, 0.2), Vec3::ONE),
        (
            Quat::from_rotation_y(2.2),
            vec3(-4e3, 5.0, 1e3),
            vec3(0.9, -1.0, 2.3),
        ),
    ]
}

#[test]
fn nothing_gets_between_two_tiles_or_between_turned_voxels() {
    let seam = |random: &mut Random| {
        let (x, z) = (random.pick(&[16, 16, 3, 20]), random.range(1.0, 7.0));
        DVec3::new(f64::from(x) * 0.75, 0.0, random.pick(&[z, z.round()]))
    };
    let wave = |x: f32, z: f32| 0.3 * (x + 2.0 * z).sin();
    for (rotation, translation, scale) in placements() {
        let (mut fields, mut sheets) = (CollisionWorld::new(), CollisionWorld::new());
        let placed =
            |collider: Collider<Vec3>| collider.with_scale(scale).with_pose(rotation, translation);
        for origin in [Vec3::ZERO, Vec3::X * 12.0] {
            let field = field_of(origin, [0.75, 1.0], [17, 9], |x, z| wave(origin.x + x, z));
            let sheet = Voxels::from_fn(origin, vec3(0.75, 0.5, 1.0), [16, 1, 8], |_| true);
            fields.insert(placed(Collider::new(field)), ());
            sheets.insert(placed(Collider::new(sheet.unwrap())), ());
        }
        assert_eq!(
            (count_leaks(&fields, seam), count_leaks(&sheets, seam)),
            (0, 0)
        );
    }

    // One tile, shared by instances that are moved side by side.
    let tile = Collider::new(field_of(Vec3::ZERO, [0.75, 1.0], [17, 9], |_, z| {
        wave(0.0, z)
    }));
    let mut instances = CollisionWorld::new();
    for x in [0.0, 12.0] {
        instances.insert(tile.clone().with_pose(Quat::IDENTITY, Vec3::X * x), ());
    }
    assert_eq!(count_leaks(&instances, seam), 0);
}

/// A shape that reaches `size` from `center` along each axis, or nearly.
fn resting_shape(center: Vec3, size: f32, up: Vec3, random: &mut Random) -> AnyConvex<Vec3> {
    let yaw = Quat::from_axis_angle(up, random.range(0.0, 6.0) as f32);
    match random.whole(0, 4) {
        0 => Sphere::new(center, size).into(),
        1 => Capsule::new(center, center + up, size).into(),
        2 => Aabb::from_center_half_extents(center, Vec3::splat(size)).into(),
        3 => Obb::new(center, Vec3::splat(size), yaw).into(),
        _ => Cylinder::new(center - up * size, center + up, size).into(),
    }
}

/// The set is flat for 10 around `point`, and faces the axis `up`.
fn assert_slides(set: &impl ShapeSet<Vector = Vec3>, point: Vec3, up: Vec3) {
    let (random, options) = (
        &mut Random::new(4),
        SweepOptions::new().ignore_separating(true),
    );
    for _ in 0..1500 {
        let mut level = |reach: f64| {
            let (any, round) = (random.within(reach), random.within(reach).round());
            random.pick(&[any, round]).as_vec3().reject_from(up)
        };
        let (start, slide, size) = (level(4.0), level(4.0), random.pick(&[0.25, 0.4, 0.5]));
        let shape = resting_shape(point + start + up * size, size, up, random);
        assert_eq!(
            set.sweep_with(&shape, slide, options),
            None,
            "{shape:?} by {slide}"
        );
        let dive = set.sweep_with(&shape, slide - up * 0.5, options);
        assert!(
            dive.is_some_and(|first| first.hit.t < 0.02),
            "{shape:?} by {slide}: {dive:?}"
        );
    }
}

#[test]
fn a_shape_slides_over_a_flat_field_and_along_a_voxel_floor_or_wall() {
    for (point, size) in [
        (Vec3::ZERO, 0.5),
        (Vec3::ZERO, 0.3),
        (vec3(900.0, 33.3, -700.1), 1.0),
    ] {
        let count = (24.0 / size) as usize;
        let field = field_of(
            point - vec3(12.0, 0.0, 12.0),
            [size; 2],
            [count; 2],
            |_, _| 0.0,
        );
        assert_slides(&field, point, Vec3::Y);
        for axis in 0..3 {
            let (up, mut dimensions) = (Vec3::AXES[axis], [count; 3]);
            dimensions[axis] = 2;
            let origin = point - (Vec3::ONE - up) * 12.0;
            let slab = Voxels::from_fn(origin, Vec3::splat(size), dimensions, |_| true).unwrap();
            let top = point + up * (slab.aabb().unwrap().max - point);
            assert_slides(&slab, top, up);
            assert_slides(&slab, point, -up);
        }
    }
}
