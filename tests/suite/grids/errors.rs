//! Bad input gets an error that names it, and changes nothing.

use sweepcast::{GridError, HeightField, Ray, ShapeSet, Voxels};

type Xyz = [f32; 3];

const BAD_SIZES: [f32; 5] = [0.0, -0.0, -1.0, f32::NAN, f32::INFINITY];

#[track_caller]
fn assert_error<T: std::fmt::Debug>(
    outcome: Result<T, GridError>,
    expected: GridError,
    text: &str,
) {
    let error = outcome.unwrap_err();
    assert_eq!(error, expected);
    assert!(error.to_string().contains(text), "{error}");
}

#[test]
fn a_field_that_cannot_be_built_names_the_fault() {
    let sized = |samples| HeightField::<Xyz>::new([0.0; 3], [1.0; 2], samples, &[0.0; 6]);
    for (samples, axis, count) in [([0, 6], 0, 0), ([6, 1], 2, 1), ([usize::MAX, 0], 2, 0)] {
        let error = GridError::TooFewSamples { axis, count };
        assert_error(sized(samples), error, "at least 2");
    }
    let limit = HeightField::<Xyz>::MAX_TRIANGLES;
    let half = 1 << (usize::BITS / 2);
    for samples in [
        [32_769, 16_386],
        [half + 1; 2],
        [usize::MAX; 2],
        [2, limit / 2 + 2],
    ] {
        let error = GridError::TooManyTriangles { samples, limit };
        assert_error(sized(samples), error, &samples[1].to_string());
    }
    for (samples, expected) in [([2, 2], 4), ([32_769, 16_385], 536_920_065)] {
        let (field, len) = ("heights", 6);
        let error = GridError::WrongLength {
            field,
            len,
            expected,
        };
        assert_error(sized(samples), error, "length of 6");
    }

    let placed = |origin, size| HeightField::<Xyz>::new(origin, size, [3, 2], &[0.0; 6]);
    for size in BAD_SIZES {
        let (field, axis) = ("cell_size", 2);
        let error = GridError::InvalidSize { field, axis };
        assert_error(placed([0.0; 3], [1.0, size]), error, "`cell_size` along z");
    }
    let error = GridError::OriginNotFinite { axis: 1 };
    assert_error(
        placed([0.0, f32::NAN, 0.0], [1.0; 2]),
        error,
        "y of `origin`",
    );
    for (x, size) in [(-2e12, 1e12), (0.0, 6e11), (0.0, f32::MAX)] {
        let error = GridError::TooLarge { axis: 0 };
        assert_error(placed([x, 0.0, 0.0], [size, 1.0]), error, "1e12 along x");
    }
}

#[test]
fn a_bad_height_is_named_and_a_failed_edit_changes_nothing() {
    let build = |heights: &[f32]| HeightField::new([0.0, 6e11, 0.0], [1.0; 2], [3, 2], heights);
    let mut field = build(&[0.0; 6]).unwrap();
    let (before, sample) = (field.clone(), [2, 1]);
    for (height, error) in [
        (f32::NAN, GridError::HeightNotFinite { sample }),
        (f32::NEG_INFINITY, GridError::HeightNotFinite { sample }),
        (6e11, GridError::HeightTooLarge { sample }),
        (f32::MIN, GridError::HeightTooLarge { sample }),
    ] {
        assert_error(build(&[0.0, 0.0, 0.0, 0.0, 0.0, height]), error, "[2, 1]");
        assert_error(field.set_height(sample, height), error, "[2, 1]");
    }
    for at in [[3, 0], [0, 2], [usize::MAX; 2]] {
        let (sample, samples) = (at, [3, 2]);
        let error = GridError::SampleOutOfRange { sample, samples };
        assert_error(field.set_height(at, 1.0), error, &format!("{at:?}"));
    }
    for cell in [[2, 0], [0, 1], [usize::MAX; 2]] {
        let error = GridError::CellOutOfRange {
            cell,
            cells: [2, 1],
        };
        assert_error(field.set_hole(cell, true), error, "2 × 1 cells");
    }
    assert_eq!(field, before);
}

#[test]
fn voxels_that_cannot_be_built_name_the_fault_before_asking_about_any() {
    let build = |origin: Xyz, size: Xyz, dimensions: [usize; 3]| {
        let outcome = Voxels::from_fn(origin, size, dimensions, |_| unreachable!());
        assert_eq!(outcome, Voxels::new(origin, size, dimensions));
        outcome
    };
    let error = GridError::ZeroDimension { axis: 1 };
    assert_error(
        build([0.0; 3], [1.0; 3], [usize::MAX, 0, 9]),
        error,
        "0 along y",
    );
    let (limit, half) = (Voxels::<Xyz>::MAX_VOXELS, 1 << (usize::BITS / 2));
    for dimensions in [
        [1024, 1025, 1024],
        [half, half, 1],
        [usize::MAX; 3],
        [1, 1, limit + 1],
    ] {
        let error = GridError::TooManyVoxels { dimensions, limit };
        let text = dimensions[1].to_string();
        assert_error(build([0.0; 3], [1.0; 3], dimensions), error, &text);
    }
    for size in BAD_SIZES {
        let (field, axis) = ("voxel_size", 1);
        let error = GridError::InvalidSize { field, axis };
        assert_error(
            build([0.0; 3], [1.0, size, 1.0], [2; 3]),
            error,
            "`voxel_size` along y",
        );
    }
    let error = GridError::OriginNotFinite { axis: 2 };
    assert_error(
        build([0.0, 0.0, f32::INFINITY], [1.0; 3], [2; 3]),
        error,
        "z of `origin`",
    );
    let error = GridError::TooLarge { axis: 1 };
    assert_error(
        build([0.0; 3], [1e10; 3], [2, 101, 2]),
        error,
        "1e12 along y",
    );
}

#[test]
fn a_voxel_out_of_range_is_named_and_nothing_changes() {
    let dimensions = [3, 2, 5];
    let mut voxels = Voxels::new([0.0; 3], [1.0; 3], dimensions).unwrap();
    let before = voxels.clone();
    for voxel in [[3, 0, 0], [0, 2, 0], [0, 0, 5], [0, usize::MAX / 2 + 1, 0]] {
        let error = GridError::VoxelOutOfRange { voxel, dimensions };
        assert_error(voxels.set(voxel, true), error, &format!("{voxel:?}"));
    }
    assert_eq!(voxels, before);
}

#[test]
fn the_most_voxels_fit_in_any_shape_and_the_last_is_found() {
    let limit = Voxels::<Xyz>::MAX_VOXELS;
    for dimensions in [
        [1024; 3],
        [32_768, 1, 32_768],
        [limit, 1, 1],
        [1, limit / 2, 2],
    ] {
        let mut voxels = Voxels::new([0.0; 3], [1.0; 3], dimensions).unwrap();
        // Each level of a single row has a quarter of the bits below it.
        assert!(voxels.heap_bytes() < limit / 8 / 3 * 4 + 2000);
        voxels.set(dimensions.map(|count| count - 1), true).unwrap();
        assert_eq!(voxels.closest_point([0.0; 3]).unwrap().index, limit - 1);
        let center = voxels.voxel(limit - 1).unwrap().center();
        let first = voxels.ray_cast(&Ray::new([0.0; 3], center), 2.0);
        assert_eq!(first.unwrap().index, limit - 1);
    }
}
