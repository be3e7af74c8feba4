//! Storing cylinders, cones and built polyhedra. What a release has stored must load for ever, so
//! the fixtures are never edited.

use super::grade::Hull;
use crate::stored_sets::{assert_cuts_and_edits_are_refused, assert_fails, through_fixtures};
use glam::{Quat, Vec3, vec3};
use serde::Deserialize;
use serde_json::{Value, json};
use sweepcast::{AnyConvex, Cone, Cylinder, ShapeError};

const JSON: &str = include_str!("../../fixtures/convex-v1.json");
const POSTCARD: &[u8] = include_bytes!("../../fixtures/convex-v1.postcard");

type Fixture = (Cylinder<Vec3>, Cone<Vec3>, Hull, Vec<AnyConvex<Vec3>>);

/// A later builder may put the vertices in another order.
#[track_caller]
fn assert_is_hull_of(shape: &AnyConvex<Vec3>, points: &[Vec3], faces: usize) {
    let AnyConvex::Polyhedron(hull) = shape else {
        panic!("{shape:?} is no polyhedron")
    };
    assert_eq!(
        (hull.vertices().len(), hull.faces().len()),
        (points.len(), faces)
    );
    assert!(
        points
            .iter()
            .all(|&point| hull.vertices().any(|vertex| vertex == point))
    );
}

#[test]
fn the_shapes_load_from_and_store_as_the_fixtures() {
    let (a, b) = (vec3(1.0, 2.0, 3.0), vec3(1.0, 8.0, 11.0));
    let base = [
        [0.0, 0.1, 0.0],
        [2.0, 0.1, 0.0],
        [0.0, 0.1, 3.0],
        [2.0, 0.1, 3.0],
    ]
    .map(Vec3::from);
    let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    let pyramid: Vec<Vec3> = base
        .into_iter()
        .chain([vec3(1.0, 4.0, 1.5)])
        .map(|at| half_turn * at + a)
        .collect();

    let fixture: Fixture = serde_json::from_str(JSON).unwrap();
    for (cylinder, cone, hull, any) in through_fixtures(&fixture, JSON, POSTCARD) {
        assert_eq!(
            (cylinder, cone),
            (Cylinder::new(a, b, 0.25), Cone::new(b, a, 1.5))
        );
        assert_eq!(
            any[..3],
            [
                cylinder.into(),
                Cylinder::new(a, a, 2.0).into(),
                cone.into()
            ]
        );
        assert_is_hull_of(&any[3], &base[..1], 0);
        assert_is_hull_of(&any[4], &base[..2], 0);
        assert_is_hull_of(&any[5], &base, 2);
        assert_is_hull_of(&any[6], &pyramid, 5);
        assert_eq!(any[6], hull.into());
    }
    assert_cuts_and_edits_are_refused::<Fixture>(JSON, POSTCARD);
}

/// postcard stores a variant as its number.
#[test]
fn the_first_six_variants_keep_their_numbers() {
    let bytes = include_bytes!("../../fixtures/shapes-v1.postcard");
    let named: Value = serde_json::from_str(include_str!("../../fixtures/shapes-v1.json")).unwrap();
    let shapes = (
        Vec::<AnyConvex<Vec3>>::deserialize(&named["any_convex"]).unwrap(),
        Hull::deserialize(&named["polyhedron"]).unwrap(),
    );
    assert_eq!(postcard::to_allocvec(&shapes).unwrap(), bytes);
    assert_eq!(postcard::from_bytes(bytes), Ok(shapes));
}

#[test]
fn an_invalid_shape_fails_with_its_own_error() {
    assert_fails::<Fixture>(JSON, ["0.25", "-0.25"], "`radius` is negative");
    assert_fails::<Fixture>(JSON, ["-3.0,-4.0", "0,0"], "`axis` is zero");
    assert_fails::<Fixture>(JSON, ["1.0,4.0,1.5", "1,-4,1.5"], "not convex");
    assert_fails::<Fixture>(JSON, ["1.0,4.0,1.5", "1,4e99,1.5"], "is not finite");

    let corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
    let rows = [
        (0, json!([]), ShapeError::TooFewFaces { count: 0 }),
        (3, json!([]), ShapeError::TooFewFaces { count: 0 }),
        (
            3,
            json!([[0, 1, 2]]),
            ShapeError::NotClosed { face: 0, vertex: 0 },
        ),
        (
            4,
            json!([[0, 1, 2], [0, 2, 1]]),
            ShapeError::NotConvex { face: 0, vertex: 3 },
        ),
    ];
    for (count, faces, error) in rows {
        let stored = json!([corners[..count], faces, [0, 0, 0, 1], [0, 0, 0]]);
        assert_eq!(
            Hull::deserialize(stored).unwrap_err().to_string(),
            error.to_string()
        );
    }
}
