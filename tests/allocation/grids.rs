//! Grids allocate nothing in queries or edits, and know what they have allocated.

use std::hint::black_box;

use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{
    Aabb, AnyConvex, Capsule, ConvexPolyhedron, Cylinder, HalfSpace, HeightField, Mesh, Plane,
    Sphere, Voxels,
};

use crate::assert_no_allocation;
use crate::level::Level;
use crate::sets::count_hits;

type P = [f32; 3];

fn field(samples: [usize; 2]) -> HeightField<P> {
    let height = |index: usize| (index % 7) as f32 * 0.05;
    let heights: Vec<f32> = (0..samples[0] * samples[1]).map(height).collect();
    HeightField::new([-9.0, 0.0, -9.0], [0.25; 2], samples, &heights).unwrap()
}

fn voxels() -> Voxels<P> {
    Voxels::from_fn([-9.0, -1.0, -9.0], [0.5; 3], [36, 20, 36], |[_, y, _]| {
        y < 2
    })
    .unwrap()
}

#[test]
fn queries_pairs_and_the_mover_do_not_allocate() {
    let (field, voxels) = (field([73; 2]), voxels());
    let level = Level::terrain(200, 1);
    let mesh = Mesh::new(&level.vertices, &level.triangles).unwrap();
    let hull = ConvexPolyhedron::from_points(&Aabb::new([0.0; 3], [9.0; 3]).vertices()).unwrap();
    let kinds: [Geometry<P>; 5] = [
        field.clone().into(),
        voxels.clone().into(),
        mesh.clone().into(),
        hull.clone().into(),
        HalfSpace::new(Plane::new([0.0, 1.0, 0.0], -1.0)).into(),
    ];
    let mut world = CollisionWorld::new();
    for (index, geometry) in kinds.into_iter().enumerate() {
        let scale = if index < 4 {
            [-1.0, 0.5, 2.0]
        } else {
            [1.0; 3]
        };
        let plain = Collider::new(geometry);
        world.insert(
            plain
                .clone()
                .with_scale(scale)
                .with_pose([0.1, 0.6, 0.0, 0.8], [0.5; 3]),
            (),
        );
        world.insert(plain, ());
    }
    let mover = Mover::new([0.0, 1.0, 0.0], 0.01).step_height(0.3);
    assert_no_allocation(|| {
        for height in [20.0, 0.0, 1e30, f32::NAN] {
            let (a, b) = ([0.0, height, 0.0], [1.0, height + 1.0, 1.0]);
            let barrel = Cylinder::new([0.0; 3], [1.0, 3.0, 0.0], 6.0);
            for shape in [
                AnyConvex::from(Capsule { a, b, radius: 0.5 }),
                Sphere {
                    center: a,
                    radius: 7.0,
                }
                .into(),
                Aabb { min: a, max: b }.into(),
                barrel.translated(a).into(),
                hull.translated(a).into(),
            ] {
                let hits = [
                    count_hits(&field, &shape, a),
                    count_hits(&voxels, &shape, a),
                    count_hits(&world, &shape, a),
                ];
                assert!(!hits.contains(&0) || height != 20.0);
                black_box(mover.move_and_slide(&shape, [0.3, -30.0, 0.1], &world));
            }
            black_box((field.height_at([height; 2]), voxels.coordinates_at(a)));
            black_box(mesh.contains_point(a));
        }
        let mut pairs = 0;
        world.for_each_overlapping_pair(|_, _| pairs += 1);
        assert!(pairs > 15);
    });
}

#[test]
fn edits_do_not_allocate() {
    let (mut field, mut voxels) = (field([73; 2]), voxels());
    assert_no_allocation(|| {
        for step in 0..36 {
            field.set_height([step, 2 * step], step as f32).unwrap();
            field.set_hole([2 * step, step], true).unwrap();
            voxels.set([step, step / 2, step], step > 9).unwrap();
        }
    });
}

#[test]
fn heap_bytes_is_exact_and_within_5_bytes_a_cell_and_1_point_3_bits_a_voxel() {
    for samples in [[2, 2], [65, 65], [300, 41], [1025, 1025]] {
        let mut built = None;
        let kept = allocation_counter::measure(|| built = Some(field(samples))).bytes_current;
        let (bytes, cells) = (
            built.unwrap().heap_bytes(),
            (samples[0] - 1) * (samples[1] - 1),
        );
        assert_eq!(bytes as i64, kept);
        assert!(
            cells == 1 || bytes <= 5 * cells,
            "{bytes} bytes for {samples:?}"
        );
    }
    for dimensions in [
        [1; 3],
        [32; 3],
        [256; 3],
        [101, 63, 77],
        [500, 1, 500],
        [2, 300, 300],
    ] {
        let mut built = None;
        let build = || built = Voxels::new([0.0; 3], [1.0; 3], dimensions).ok();
        let kept = allocation_counter::measure(build).bytes_current;
        let (bytes, count) = (
            built.unwrap().heap_bytes(),
            dimensions.iter().product::<usize>(),
        );
        assert_eq!(bytes as i64, kept);
        assert!(
            count == 1 || 80 * bytes <= 13 * count,
            "{bytes} bytes for {dimensions:?}"
        );
    }
}

#[test]
fn a_grid_that_is_refused_allocates_nothing() {
    let heights = [f32::NAN; 4];
    assert_no_allocation(|| {
        for samples in [[2, 2], [20_000; 2], [usize::MAX; 2]] {
            assert!(HeightField::new([0.0; 3], [1.0; 2], samples, &heights).is_err());
        }
        assert!(Voxels::new([0.0; 3], [1.0; 3], [1025; 3]).is_err());
        assert!(Voxels::new([0.0; 3], [0.0; 3], [1024; 3]).is_err());
    });
}
