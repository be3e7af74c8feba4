//! What a grid says of itself.

use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3, vec3};
use sweepcast::{Aabb, HeightField, Ray, ShapeSet, Triangle, Voxels};

use super::scenes::{FieldScene, Scene, VoxelScene, below};
use crate::support::random::Random;

#[test]
fn a_field_has_the_members_and_heights_of_a_worked_case() {
    let (origin, heights) = (vec3(10.0, 100.0, -4.0), [0.0, 1.0, 2.0, 4.0, 8.0, 16.0]);
    let mut field = HeightField::new(origin, [2.0, 0.5], [3, 2], &heights).unwrap();
    assert_eq!(
        (field.origin(), field.cell_size(), field.samples()),
        (origin, [2.0, 0.5], [3, 2])
    );
    assert_eq!((field.len(), field.heights()), (4, &heights[..]));
    let (near, far) = (vec3(14.0, 102.0, -4.0), vec3(12.0, 108.0, -3.5));
    let last = Triangle::new(near, far, vec3(14.0, 116.0, -3.5));
    assert_eq!(field.triangle(3), Some(last));
    assert!(last.normal().unwrap().y > 0.0);
    assert_eq!((field.cell(3), field.cell(4)), (Some([1, 0]), None));
    assert_eq!(
        (field.triangle(4), field.triangle(usize::MAX)),
        (None, None)
    );
    assert_eq!(
        (field.height([2, 1]), field.height([3, 0])),
        (Some(16.0), None)
    );
    assert_eq!(field.aabb(), Some(Aabb::new(origin, last.c)));

    for (position, y) in [
        ([10.0, -4.0], Some(100.0)),
        ([14.0, -3.5], Some(116.0)),
        ([10.5, -3.875], Some(101.25)),
        ([11.5, -3.625], Some(105.25)),
        ([14_f32.next_up(), -3.5], None),
        ([12.0, (-4_f32).next_down()], None),
        ([f32::NAN, -4.0], None),
        ([12.0, f32::INFINITY], None),
    ] {
        assert_eq!(field.height_at(position), y, "at {position:?}");
    }

    field.set_hole([1, 0], true).unwrap();
    assert!(field.is_hole([1, 0]) && !field.is_hole([0, 0]) && !field.is_hole([1, 1]));
    assert_eq!((field.triangle(2), field.cell(2)), (None, Some([1, 0])));
    assert_eq!(field.height_at([12.0, -4.0]), Some(101.0));
    assert_eq!(field.height_at([12_f32.next_up(), -4.0]), None);
    assert_eq!(field.aabb().unwrap().max.y, 108.0);
    field.set_hole([0, 0], true).unwrap();
    assert_eq!((field.aabb(), field.len()), (None, 4));
    assert_eq!(field.closest_point(origin), None);
}

#[test]
fn height_at_is_where_a_ray_lands() {
    let random = &mut Random::new(1);
    for center in [DVec3::ZERO, DVec3::new(3e3, 0.0, -7e3)].repeat(10) {
        let mut scene = FieldScene::draw([13, 0, 6], 0.7, center, random);
        let members = scene.members();
        (0..4).for_each(|_| scene.edit(random));
        for _ in 0..500 {
            let Aabb { min, max } = members[below(members.len(), random)].1.aabb();
            let mut along = |low: f32, high: f32| {
                let inside = random.range(-0.3, 1.3) as f32;
                random.pick(&[low, high, low + (high - low) * inside])
            };
            let (x, z) = (along(min.x, max.x), along(min.z, max.z));
            let down = Ray::new(vec3(x, 100.0, z), Vec3::NEG_Y);
            match (
                scene.field.height_at([x, z]),
                scene.field.ray_cast(&down, 1e3),
            ) {
                (Some(y), Some(first)) => assert_abs_diff_eq!(y, first.hit.point.y, epsilon = 1e-5),
                (y, first) => assert!(y.is_none() && first.is_none(), "{y:?} and {first:?}"),
            }
        }
    }
}

#[test]
fn voxels_have_the_members_of_a_worked_case() {
    let (origin, size) = (vec3(-1.0, 2.0, 3.0), vec3(0.5, 1.0, 2.0));
    let mut voxels = Voxels::new(origin, size, [2, 3, 4]).unwrap();
    assert_eq!(
        (voxels.origin(), voxels.voxel_size(), voxels.dimensions()),
        (origin, size, [2, 3, 4])
    );
    assert_eq!(
        (voxels.len(), voxels.aabb(), voxels.voxel(23)),
        (24, None, None)
    );

    voxels.set([1, 2, 3], true).unwrap();
    let last = Aabb::new(vec3(-0.5, 4.0, 9.0), vec3(0.0, 5.0, 11.0));
    assert_eq!((voxels.voxel(23), voxels.voxel(24)), (Some(last), None));
    assert_eq!(voxels.aabb(), Some(Aabb::new(origin, last.max)));
    assert_eq!(voxels.coordinates(9), Some([1, 1, 1]));
    assert_eq!(
        (voxels.coordinates(24), voxels.coordinates(usize::MAX)),
        (None, None)
    );
    assert!(voxels.get([1, 2, 3]) && !voxels.get([3, 1, 3]) && !voxels.get([usize::MAX; 3]));
    assert_eq!(voxels.coordinates_at(origin), Some([0; 3]));
    assert_eq!(voxels.coordinates_at(last.min), Some([1, 2, 3]));
    for outside in [last.max, last.min.with_x(0.0), origin - 1e-3, Vec3::NAN] {
        assert_eq!(voxels.coordinates_at(outside), None);
    }
    voxels.set([1, 2, 3], false).unwrap();
    assert_eq!(voxels, Voxels::new(origin, size, [2, 3, 4]).unwrap());
}

#[test]
fn a_point_is_in_the_one_voxel_whose_rounded_box_holds_it() {
    let random = &mut Random::new(2);
    for (origin, size) in [(-0.7, 0.1), (1234.5, 0.013), (1e6, 0.01), (-3e9, 1.0)] {
        let grid = Voxels::from_fn(
            Vec3::splat(origin),
            Vec3::splat(size),
            [400, 150, 3],
            |_| true,
        );
        let grid = grid.unwrap();
        let bounds = grid.aabb().unwrap();
        let holds = |aabb: Aabb<Vec3>, p: Vec3| (aabb.min.cmple(p) & p.cmplt(aabb.max)).all();
        for _ in 0..2000 {
            let corner = grid.voxel(below(grid.len(), random)).unwrap().min;
            let point = corner
                .to_array()
                .map(|x| random.pick(&[x, x, x.next_down()]));
            let found = grid.coordinates_at(point.into());
            assert_eq!(found.is_some(), holds(bounds, point.into()));
            if let Some([x, y, z]) = found {
                assert!(holds(
                    grid.voxel(x + 400 * (y + 150 * z)).unwrap(),
                    point.into()
                ));
            }
        }
    }
}

#[test]
fn an_edited_grid_equals_one_that_is_built_that_way() {
    let random = &mut Random::new(3);
    let mut field = FieldScene::draw([70, 0, 37], 1.0, DVec3::ZERO, random);
    let mut voxels = VoxelScene::draw([70, 2, 37], 1.0, DVec3::ZERO, random);
    for _ in 0..30 {
        for _ in 0..20 {
            field.edit(random);
            voxels.edit(random);
        }
        let (field, voxels) = (&field.field, &voxels.voxels);
        let fresh = HeightField::new(field.origin(), field.cell_size(), [71, 38], field.heights());
        let mut fresh = fresh.unwrap();
        for cell in (0..field.len()).filter_map(|index| field.cell(index)) {
            fresh.set_hole(cell, field.is_hole(cell)).unwrap();
        }
        assert_eq!(&fresh, field);
        let (origin, size) = (voxels.origin(), voxels.voxel_size());
        let fresh = Voxels::from_fn(origin, size, [70, 2, 37], |voxel| voxels.get(voxel));
        assert_eq!(&fresh.unwrap(), voxels);
    }
}

#[test]
fn grids_can_be_shared_between_threads() {
    fn assert_shareable<T: Send + Sync + Clone + std::fmt::Debug>(value: T, text: &str) {
        assert!(format!("{value:?}").contains(text));
    }
    let field = HeightField::new([0.0; 3], [1.0; 2], [2, 3], &[0.0; 6]);
    assert_shareable(field, "samples: [2, 3]");
    assert_shareable(
        Voxels::new([0.0; 3], [1.0; 3], [2, 3, 4]),
        "dimensions: [2, 3, 4]",
    );
}
