//! Storing meshes and compounds. What a release has stored must load for ever, so the fixtures are
//! never edited.

use std::fmt::Debug;

use glam::Vec3;
use serde::Serialize;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, DeserializeOwned};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, ConvexPolyhedron, Mesh, MeshError, Obb, Ray, Segment,
    ShapeSet, Sphere, Triangle,
};

use crate::level::Level;

type Xyz = [f32; 3];

const MESH_JSON: &str = include_str!("../fixtures/mesh-v1.json");
const MESH_POSTCARD: &[u8] = include_bytes!("../fixtures/mesh-v1.postcard");
const COMPOUND_JSON: &str = include_str!("../fixtures/compound-v1.json");
const COMPOUND_POSTCARD: &[u8] = include_bytes!("../fixtures/compound-v1.postcard");

fn mesh() -> Mesh<Xyz> {
    let vertices = [[0.0; 3], [0.0, 0.1, 2.0], [3.0, -0.0, 0.0], [3.0, 4.0, 2.0]];
    Mesh::new(&vertices, &[[0, 1, 2], [2, 1, 3], [3, 3, 3]]).unwrap()
}

fn rock() -> ConvexPolyhedron<Xyz> {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(Xyz::from);
    ConvexPolyhedron::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap()
}

fn compound() -> Compound<Xyz> {
    let (near, far) = ([0.0, 0.1, 0.2], [1.0, 2.0, 3.0]);
    let rock = rock();
    let parts: [AnyConvex<Xyz>; 8] = [
        Sphere::new(far, 0.5).into(),
        Aabb::new(near, far).into(),
        Segment::new(near, far).into(),
        Capsule::new(near, far, 0.25).into(),
        Triangle::new(near, far, [4.0; 3]).into(),
        Obb::new(far, [0.5, 1.5, 2.5], [0.0, 0.6, 0.0, 0.8]).into(),
        rock.clone().into(),
        rock.translated([2.0, 0.0, 0.5]).into(),
    ];
    Compound::new(parts).unwrap()
}

/// With the sign of each zero.
fn triangles_of(mesh: &Mesh<Xyz>) -> String {
    format!("{:?}", mesh.triangles().collect::<Vec<_>>())
}

/// Checks that a value is stored as its fixtures, and returns what those load as.
#[track_caller]
pub fn through_fixtures<T: Serialize + DeserializeOwned>(
    value: &T,
    json: &str,
    bytes: &[u8],
) -> [T; 2] {
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim_end());
    assert_eq!(postcard::to_allocvec(value).unwrap(), bytes);
    [
        serde_json::from_str(json).unwrap(),
        postcard::from_bytes(bytes).unwrap(),
    ]
}

/// Checks that one replacement in the JSON gives an error that names `fault`.
#[track_caller]
pub fn assert_fails<T: DeserializeOwned + Debug>(json: &str, [from, to]: [&str; 2], fault: &str) {
    let error = serde_json::from_str::<T>(&json.replacen(from, to, 1)).unwrap_err();
    assert!(error.to_string().contains(fault), "{error}");
}

#[track_caller]
pub fn assert_cuts_and_edits_are_refused<T: DeserializeOwned + Debug>(json: &str, bytes: &[u8]) {
    for len in 0..json.trim_end().len() {
        assert!(
            serde_json::from_str::<T>(&json[..len])
                .unwrap_err()
                .is_eof()
        );
    }
    let mut refused = 0;
    for len in 0..bytes.len() {
        let error = postcard::from_bytes::<T>(&bytes[..len]).unwrap_err();
        assert_eq!(error, postcard::Error::DeserializeUnexpectedEnd);
        for byte in [0x00, 0x7F, 0x80, 0xFF] {
            let edited = [&bytes[..len], &[byte], &bytes[len + 1..]].concat();
            refused += usize::from(postcard::from_bytes::<T>(&edited).is_err());
        }
    }
    assert!(refused > 20);
}

#[test]
fn a_mesh_and_a_compound_load_from_and_store_as_the_fixtures() {
    for loaded in through_fixtures(&mesh(), MESH_JSON, MESH_POSTCARD) {
        assert_eq!(triangles_of(&loaded), triangles_of(&mesh()));
    }
    for loaded in through_fixtures(&compound(), COMPOUND_JSON, COMPOUND_POSTCARD) {
        assert_eq!(loaded.parts(), compound().parts());
    }
}

#[test]
fn a_level_loads_with_another_vector_type_and_stores_each_vertex_once() {
    let level = Level::terrain(2_000, 1);
    let mesh = Mesh::new(&level.vertices, &level.triangles).unwrap();
    let bytes = postcard::to_allocvec(&mesh).unwrap();
    assert!(bytes.len() <= 12 * level.vertices.len() + 6 * level.triangles.len() + 4);
    let loaded: Mesh<Vec3> = postcard::from_bytes(&bytes).unwrap();
    for index in 0..mesh.len() {
        let corners = loaded.triangle(index).vertices();
        assert_eq!(corners.map(Xyz::from), level.corners(index));
        let down = Ray::new(corners.iter().sum::<Vec3>() / 3.0 + Vec3::Y, Vec3::NEG_Y);
        assert_eq!(loaded.ray_cast(&down, 2.0).unwrap().index, index);
    }
    let empty = postcard::to_allocvec(&Mesh::<Xyz>::default()).unwrap();
    assert!(
        postcard::from_bytes::<Mesh<Xyz>>(&empty)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_compound_stores_each_hull_once_and_shares_it_again() {
    let on_parabola = |i: u8| [f32::from(i % 10), f32::from(i / 10)];
    let points: Vec<Xyz> = (0..200)
        .map(on_parabola)
        .map(|[x, z]| [x, x * x + z * z, z])
        .collect();
    let hulls = [ConvexPolyhedron::from_points(&points).unwrap(), rock()];
    let parts = (0..500).map(|index| hulls[index % 2].translated([index as f32, 0.0, 0.0]));
    let compound = Compound::new(parts).unwrap();
    let bytes = postcard::to_allocvec(&compound).unwrap();
    // A part is a tag, a position and seven floats, and two lists have a length.
    assert!(bytes.len() <= postcard::to_allocvec(&hulls).unwrap().len() + 500 * 30 + 3);
    let loaded: Compound<Xyz> = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(loaded.parts(), compound.parts());
    assert_eq!(postcard::to_allocvec(&loaded).unwrap(), bytes);
}

#[test]
fn a_part_with_a_damaged_hull_or_pose_is_named() {
    for (edit, fault) in [
        (
            ["\"shared\":0", "\"shared\":4000000000"],
            "part 6 uses shared geometry 4000000000, but there are only 1",
        ),
        (
            ["1.0],\"translation\":[2.0", "0.0],\"translation\":[2.0"],
            "part 7 has an invalid polyhedron: `rotation`",
        ),
    ] {
        assert_fails::<Compound<Xyz>>(COMPOUND_JSON, edit, fault);
    }
}

#[test]
fn data_that_is_cut_short_says_so_and_a_changed_byte_never_panics() {
    assert_cuts_and_edits_are_refused::<Mesh<Xyz>>(MESH_JSON, MESH_POSTCARD);
    assert_cuts_and_edits_are_refused::<Compound<Xyz>>(COMPOUND_JSON, COMPOUND_POSTCARD);
}

#[test]
fn edited_data_gives_an_error_that_names_the_fault() {
    let (triangle, index, vertex_count) = (1, 4, 4);
    let out_of_range = MeshError::IndexOutOfRange {
        triangle,
        index,
        vertex_count,
    };
    assert_fails::<Mesh<Xyz>>(MESH_JSON, ["[2,1,3]", "[2,1,4]"], &out_of_range.to_string());
    assert_fails::<Mesh<Xyz>>(MESH_JSON, ["0.1", "1e99"], "vertex 1 is not finite");
    assert_fails::<Mesh<Xyz>>(
        MESH_JSON,
        ["0.1", "1e13"],
        "vertex 1 has a coordinate beyond",
    );
    assert_fails::<Mesh<Xyz>>(
        MESH_JSON,
        ["triangles", "faces"],
        "missing field `triangles`",
    );
    assert_fails::<Compound<Xyz>>(COMPOUND_JSON, ["0.25", "-1"], "`radius` is negative");
    assert_fails::<Compound<Xyz>>(COMPOUND_JSON, ["0.25", "1e13"], "`radius` is beyond 1e12");
    assert_fails::<Compound<Xyz>>(
        COMPOUND_JSON,
        ["Segment", "Torus"],
        "unknown variant `Torus`",
    );
}

/// Some binary formats pass on whatever length they read.
#[test]
fn a_length_of_billions_is_refused_before_any_element() {
    let billions = |field: &'static str| {
        struct Billions;
        impl serde::de::IntoDeserializer<'_, Error> for Billions {
            type Deserializer = SeqDeserializer<std::ops::Range<u32>, Error>;
            fn into_deserializer(self) -> Self::Deserializer {
                SeqDeserializer::new(0..4_000_000_000)
            }
        }
        MapDeserializer::<_, Error>::new(std::iter::once((field, Billions)))
    };
    for error in [
        Mesh::<Xyz>::deserialize(billions("vertices")).unwrap_err(),
        Mesh::<Xyz>::deserialize(billions("triangles")).unwrap_err(),
        Compound::<Xyz>::deserialize(billions("shared")).unwrap_err(),
        Compound::<Xyz>::deserialize(billions("parts")).unwrap_err(),
    ] {
        let message = error.to_string();
        assert!(message.starts_with("invalid length 4000000000, expected a list of at most"));
    }
}
