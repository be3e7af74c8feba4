//! A stored length of billions allocates nothing large.

use serde::de::DeserializeOwned;
use sweepcast::world::{CollisionWorld, TouchTracker};
use sweepcast::{Compound, HeightField, Mesh, Voxels};

#[track_caller]
fn assert_refused_cheaply<T: DeserializeOwned>(before: &[u8]) {
    let four_billion = [0x80, 0xD0, 0xAC, 0xF3, 0x0E];
    let bytes = [before, &four_billion, &[0; 100]].concat();
    let used = allocation_counter::measure(|| assert!(postcard::from_bytes::<T>(&bytes).is_err()));
    // The zeros are real entries, such as empty meshes of three bytes, and may take their room.
    assert!(used.bytes_max < 200 * bytes.len() as u64, "{used:?}");
}

#[test]
fn a_stored_length_of_billions_allocates_little() {
    assert_refused_cheaply::<Mesh<[f32; 3]>>(&[]);
    assert_refused_cheaply::<Mesh<[f32; 3]>>(&[0]);
    assert_refused_cheaply::<TouchTracker>(&[]);
    for empty_lists in 0..4 {
        assert_refused_cheaply::<CollisionWorld<[f32; 3]>>(&[0; 3][..empty_lists]);
    }
    assert_refused_cheaply::<Compound<[f32; 3]>>(&[]);
}

#[test]
fn a_large_grid_with_little_data_allocates_little() {
    let (origin, one) = ([0; 12].as_slice(), 1_f32.to_le_bytes());
    // 16,384 and 1,024, as postcard writes them.
    let field = [origin, &one.repeat(2), &[0x80, 0x80, 0x01].repeat(2)].concat();
    let voxels = [origin, &one.repeat(3), &[0x80, 0x08].repeat(3)].concat();
    for list in [&[][..], &[0], &[0, 0]] {
        assert_refused_cheaply::<HeightField<[f32; 3]>>(&[&field, list].concat());
        assert_refused_cheaply::<Voxels<[f32; 3]>>(&[&voxels, list].concat());
    }
}
