//! What a release has stored must load for ever, so the fixture is never edited.

use std::fmt::Debug;

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sweepcast::{
    Aabb, AnyConvex, Capsule, ConvexPolyhedron, HalfSpace, Line, Obb, Plane, Ray, Segment,
    ShapeError, Sphere, Triangle,
};

type Xyz = [f32; 3];

const FIXTURE: &str = include_str!("../fixtures/shapes-v1.json");

/// Through text, as a user would: a `Value` would widen each `f32`.
fn stored(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, shape: T) {
    let fixture: Value = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(T::deserialize(&fixture[name]).unwrap(), shape);
    assert_eq!(
        serde_json::from_str::<Value>(&stored(&shape)).unwrap(),
        fixture[name]
    );
}

#[test]
fn every_shape_loads_from_and_stores_as_the_fixture() {
    let (near, far) = ([0.0, 0.1, 0.2], [1.0, 2.0, 3.0]);
    let sphere = Sphere::new(far, 0.5);
    let aabb = Aabb::new([-1.0, -2.0, -3.0], far);
    let (segment, capsule) = (Segment::new(near, far), Capsule::new(near, far, 0.25));
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let triangle = Triangle::new(corners[0], corners[1], corners[2]);
    let obb = Obb::new(far, [0.5, 1.5, 2.5], [0.0, 0.6, 0.0, 0.8]);
    let plane = Plane::new([0.0, 3.0, 4.0], 10.0);
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let polyhedron = ConvexPolyhedron::new(&corners, &faces).unwrap();
    let hitboxes: Vec<AnyConvex<Xyz>> = vec![
        sphere.into(),
        aabb.into(),
        segment.into(),
        capsule.into(),
        triangle.into(),
        obb.into(),
    ];

    assert_stored_as("sphere", sphere);
    assert_stored_as("aabb", aabb);
    assert_stored_as("segment", segment);
    assert_stored_as("capsule", capsule);
    assert_stored_as("triangle", triangle);
    assert_stored_as("obb", obb);
    assert_stored_as("plane", plane);
    assert_stored_as("half_space", HalfSpace::new(plane));
    assert_stored_as("ray", Ray::new(far, [0.0, 0.0, -2.0]));
    assert_stored_as("line", Line::new(far, [0.0, 0.0, -2.0]));
    assert_stored_as("any_convex", hitboxes);
    assert_stored_as(
        "polyhedron",
        polyhedron.transformed([0.0, 1.0, 0.0, 0.0], far),
    );
}

/// Binary formats store fields by position, as JSON arrays do.
#[test]
fn fields_keep_their_order() {
    let text = r#"[[0,0,0],[1,2,3],4]"#;
    assert_eq!(
        serde_json::from_str(text).ok(),
        Some(Capsule::new([0.0; 3], [1.0, 2.0, 3.0], 4.0))
    );
    let text = r#"[[1,2,3],[4,5,6],[0,1,0,0]]"#;
    let obb = Obb::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [0.0, 1.0, 0.0, 0.0]);
    assert_eq!(serde_json::from_str(text).ok(), Some(obb));
}

#[test]
fn one_vector_type_loads_what_another_stored() {
    let loaded: Sphere<Vec3> =
        serde_json::from_str(&stored(&Sphere::new([1.0, 2.0, 3.0], 4.0))).unwrap();
    assert_eq!(loaded, Sphere::new(Vec3::new(1.0, 2.0, 3.0), 4.0));
}

#[test]
fn an_invalid_shape_fails_with_its_own_error() {
    #[track_caller]
    fn assert_fails<T: DeserializeOwned + Debug>(value: Value, error: ShapeError) {
        assert_eq!(
            T::deserialize(value).unwrap_err().to_string(),
            error.to_string()
        );
    }
    let zero = [0; 3];
    let negative = json!({ "center": zero, "radius": -1 });
    assert_fails::<Sphere<Xyz>>(negative.clone(), ShapeError::Negative { field: "radius" });
    assert_fails::<AnyConvex<Xyz>>(
        json!({ "Sphere": negative }),
        ShapeError::Negative { field: "radius" },
    );
    assert_fails::<Aabb<Xyz>>(
        json!({ "min": [0, 1, 0], "max": zero }),
        ShapeError::MinAboveMax { axis: 1 },
    );
    assert_fails::<Aabb<Xyz>>(
        json!({ "min": [1e13, 0, 0], "max": zero }),
        ShapeError::MinAboveMax { axis: 0 },
    );
    assert_fails::<Ray<Xyz>>(
        json!({ "origin": zero, "direction": [1e99, 0, 0] }),
        ShapeError::NotFinite { field: "direction" },
    );
    assert_fails::<HalfSpace<Xyz>>(
        json!({ "plane": { "normal": zero, "distance": 1 } }),
        ShapeError::ZeroLength { field: "normal" },
    );
    assert_fails::<Obb<Xyz>>(
        json!({ "center": zero, "half_extents": zero, "rotation": [0, 0, 0, 0] }),
        ShapeError::ZeroLength { field: "rotation" },
    );
    assert_fails::<ConvexPolyhedron<Xyz>>(
        json!({ "vertices": [zero], "faces": [[0, 0, 7]], "rotation": [0, 0, 0, 1], "translation": zero }),
        ShapeError::IndexOutOfRange {
            face: 0,
            index: 7,
            vertex_count: 1,
        },
    );
}

#[test]
fn a_shape_beyond_the_range_loads_as_it_was() {
    macro_rules! assert_loads {
        ($($shape:expr => $field:literal,)*) => {$(
            let shape = $shape;
            assert_eq!(reloaded(&shape), shape);
            assert_eq!(reloaded(&shape).validate(), Err(ShapeError::TooLarge { field: $field }));
        )*};
    }
    fn reloaded<T: Serialize + DeserializeOwned>(shape: &T) -> T {
        serde_json::from_str(&stored(shape)).unwrap()
    }
    let (near, far, turn) = ([1.0; 3], [2.0, 3e13, f32::MAX], [0.0, 0.6, 0.0, 0.8]);
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let polyhedron = ConvexPolyhedron::new(&corners, &faces).unwrap();
    assert_loads! {
        Sphere::new(near, 1e20) => "radius",
        Aabb::new(near, far) => "max",
        Segment::new(near, far) => "b",
        Capsule::new(far, near, 1.0) => "a",
        Triangle::new(near, near, far) => "c",
        Obb::new(far, near, turn) => "center",
        AnyConvex::from(Obb::new(near, far, turn)) => "half_extents",
        Plane::new([0.0, 3.0, 4.0], 1e20) => "distance",
        HalfSpace::new(Plane::new(near, -1e20)) => "distance",
        Ray::new(far, near) => "origin",
        Line::new(far, near) => "origin",
        polyhedron.translated(far) => "translation",
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn normalised_shapes_load_unchanged(
        vector in prop::array::uniform3(0.01f32..9.0),
        rotation in prop::array::uniform4(-9.0f32..9.0),
    ) {
        let plane = Plane::new(vector, 3.0).transformed(rotation, vector);
        prop_assert_eq!(serde_json::from_str(&stored(&plane)).ok(), Some(plane));
        let obb = Obb::new(vector, vector, rotation);
        prop_assert_eq!(serde_json::from_str(&stored(&obb)).ok(), Some(obb));
    }
}
