//! Storing grids. What a release has stored must load for ever, so the fixtures are never edited.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{HeightField, Voxels};

use super::scenes::{FieldScene, Scene, VoxelScene};
use crate::stored_sets::{assert_cuts_and_edits_are_refused, assert_fails, through_fixtures};
use crate::support::random::Random;

type Xyz = [f32; 3];

const FIELD_JSON: &str = include_str!("../../fixtures/height-field-v1.json");
const FIELD_POSTCARD: &[u8] = include_bytes!("../../fixtures/height-field-v1.postcard");
const VOXELS_JSON: &str = include_str!("../../fixtures/voxels-v1.json");
const VOXELS_POSTCARD: &[u8] = include_bytes!("../../fixtures/voxels-v1.postcard");
const WORLD_JSON: &str = include_str!("../../fixtures/world-grids-v1.json");
const WORLD_POSTCARD: &[u8] = include_bytes!("../../fixtures/world-grids-v1.postcard");

fn field() -> HeightField<Xyz> {
    let heights = [0.0, 0.1, -2.0, 3.5, -0.0, 1.0, 2.0, 4.0];
    let mut field = HeightField::new([1.0, 2.0, -3.0], [0.5, 0.25], [4, 2], &heights).unwrap();
    field.set_hole([2, 0], true).unwrap();
    field
}

fn voxels() -> Voxels<Xyz> {
    let is_filled = |[x, y, z]: [usize; 3]| y == 0 || x == z;
    Voxels::from_fn([1.0, 2.0, -3.0], [0.5, 0.25, 2.0], [5, 2, 3], is_filled).unwrap()
}

#[test]
fn grids_load_from_and_store_as_the_fixtures() {
    assert_eq!(
        through_fixtures(&field(), FIELD_JSON, FIELD_POSTCARD),
        [field(), field()]
    );
    assert_eq!(
        through_fixtures(&voxels(), VOXELS_JSON, VOXELS_POSTCARD),
        [voxels(), voxels()]
    );
}

#[test]
fn a_world_stores_shared_grids_once_and_shares_them_again() {
    let shared: [Geometry<Xyz>; 2] = [field().into(), voxels().into()];
    let mut world = CollisionWorld::new();
    for scale in [[1.0; 3], [-1.0, 2.0, 0.5]] {
        for geometry in &shared {
            world.insert(Collider::new(geometry.clone()).with_scale(scale), ());
        }
    }
    for loaded in through_fixtures(&world, WORLD_JSON, WORLD_POSTCARD) {
        use Geometry::{HeightField, Voxels};
        let geometry: Vec<_> = loaded.iter().map(|(_, it, ())| it.geometry()).collect();
        let [HeightField(a), Voxels(b), HeightField(c), Voxels(d)] = geometry[..] else {
            panic!("{geometry:?}");
        };
        assert!(Arc::ptr_eq(a, c) && Arc::ptr_eq(b, d) && **a == field() && **b == voxels());
    }
    assert_cuts_and_edits_are_refused::<CollisionWorld<Xyz>>(WORLD_JSON, WORLD_POSTCARD);
}

#[test]
fn edited_grids_load_as_they_were_from_a_bit_a_voxel() {
    let random = &mut Random::new(1);
    for counts in [[1, 1, 1], [37, 2, 21], [19, 23, 18]] {
        let mut field = FieldScene::draw(counts, 1.0, DVec3::ZERO, random);
        let mut voxels = VoxelScene::draw(counts, 1.0, DVec3::ZERO, random);
        for _ in 0..30 {
            field.edit(random);
            voxels.edit(random);
        }
        let text = serde_json::to_string(&field.field).unwrap();
        assert_eq!(
            serde_json::from_str::<HeightField<Vec3>>(&text).unwrap(),
            field.field
        );
        let bytes = postcard::to_allocvec(&voxels.voxels).unwrap();
        assert!(bytes.len() < 32 + counts.iter().product::<usize>() / 8);
        assert_eq!(
            postcard::from_bytes::<Voxels<Vec3>>(&bytes).unwrap(),
            voxels.voxels
        );
    }
}

#[test]
fn damaged_data_gives_an_error_that_names_the_fault() {
    assert_cuts_and_edits_are_refused::<HeightField<Xyz>>(FIELD_JSON, FIELD_POSTCARD);
    assert_cuts_and_edits_are_refused::<Voxels<Xyz>>(VOXELS_JSON, VOXELS_POSTCARD);
    for (edit, fault) in [
        (
            ["[4,2]", "[4,3]"],
            "`heights` has a length of 8, but the grid needs 12",
        ),
        (["[4,2]", "[8,1]"], "`samples` is 1 along z"),
        (
            ["[4,2]", "[4000000000,4000000000]"],
            "more than the 1073741824 triangles",
        ),
        (["0.25", "0"], "`cell_size` along z"),
        (["3.5", "1e99"], "sample [3, 0] is not finite"),
        (["[[2,0]]", "[[3,0]]"], "cell [3, 0] is outside"),
        (["holes", "pits"], "missing field `holes`"),
    ] {
        assert_fails::<HeightField<Xyz>>(FIELD_JSON, edit, fault);
    }
    for (edit, fault) in [
        (
            ["[5,2,3]", "[1024,1024,1024]"],
            "`bits` has a length of 4, but the grid needs",
        ),
        (["[5,2,3]", "[5,0,3]"], "`dimensions` is 0 along y"),
        (
            ["[5,2,3]", "[2147483648,2147483648,4]"],
            "more than the 1073741824 voxels",
        ),
        (["0.25", "-1"], "`voxel_size` along y"),
        (["-3.0", "1e99"], "the z of `origin` is not finite"),
    ] {
        assert_fails::<Voxels<Xyz>>(VOXELS_JSON, edit, fault);
    }
    let edit = ["[5,2,3]", "[5,0,3]"];
    assert_fails::<CollisionWorld<Xyz>>(WORLD_JSON, edit, "`dimensions` is 0 along y");
}
