//! `validate`, `try_new` and `ConvexPolyhedron::new` name the field and the fault.

use crate::support::polyhedra::{Solid, prism};
use glam::{Quat, Vec3, vec3};
use sweepcast::ShapeError::{MinAboveMax, Negative, NotFinite, TooLarge, ZeroLength};
use sweepcast::*;

const FINE: Vec3 = Vec3::ONE;

type Check = fn(f32) -> Result<(), ShapeError>;

fn with(number: f32) -> Vec3 {
    FINE.with_y(number)
}

#[rustfmt::skip]
const COORDINATES: [(&str, Check); 14] = [
    ("center", |n| Sphere { center: with(n), radius: 1.0 }.validate()),
    ("min", |n| Aabb { min: with(-n), max: FINE }.validate()),
    ("max", |n| Aabb { min: -FINE, max: with(n) }.validate()),
    ("a", |n| Segment { a: with(n), b: FINE }.validate()),
    ("b", |n| Segment { a: FINE, b: with(-n) }.validate()),
    ("a", |n| Capsule { a: with(n), b: FINE, radius: 1.0 }.validate()),
    ("b", |n| Capsule { a: FINE, b: with(n), radius: 1.0 }.validate()),
    ("a", |n| Triangle { a: with(n), b: FINE, c: FINE }.validate()),
    ("b", |n| Triangle { a: FINE, b: with(n), c: FINE }.validate()),
    ("c", |n| AnyConvex::from(Triangle { a: FINE, b: FINE, c: with(n) }).validate()),
    ("origin", |n| Ray { origin: with(n), direction: FINE }.validate()),
    ("origin", |n| Line { origin: with(n), direction: FINE }.validate()),
    ("center", |n| Obb::try_new(with(n), FINE, Quat::IDENTITY)?.validate()),
    ("distance", |n| HalfSpace::new(Plane::try_new(Vec3::Y, n)?).validate()),
];

#[rustfmt::skip]
const LENGTHS: [(&str, Check); 3] = [
    ("radius", |radius| Sphere { center: FINE, radius }.validate()),
    ("radius", |radius| Capsule { a: FINE, b: FINE, radius }.validate()),
    ("half_extents", |n| Obb::try_new(FINE, with(n), Quat::IDENTITY)?.validate()),
];

#[test]
fn each_field_is_named_with_its_fault() {
    for (field, check) in COORDINATES.into_iter().chain(LENGTHS) {
        for fine in [0.0, -0.0, 1e-45, 1.0, 1e12] {
            assert_eq!(check(fine), Ok(()), "{field} = {fine}");
        }
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert_eq!(check(bad), Err(NotFinite { field }));
        }
        for huge in [1.001e12, f32::MAX] {
            assert_eq!(check(huge), Err(TooLarge { field }));
        }
    }
    for (field, check) in LENGTHS {
        assert_eq!(check(-1e-45), Err(Negative { field }));
    }
}

#[test]
fn an_inverted_box_names_the_axis() {
    for (axis, direction) in Vec3::AXES.into_iter().enumerate() {
        let (min, max) = (direction * 2.0, FINE);
        assert_eq!(Aabb { min, max }.validate(), Err(MinAboveMax { axis }));
    }
}

#[test]
fn a_normal_or_rotation_must_have_a_direction() {
    assert_eq!(
        Plane::try_new(Vec3::ZERO, 1.0),
        Err(ZeroLength { field: "normal" })
    );
    assert_eq!(
        Plane::try_new(with(f32::NAN), 1.0),
        Err(NotFinite { field: "normal" })
    );
    assert_eq!(
        Obb::try_new(FINE, FINE, [0.0; 4]),
        Err(ZeroLength { field: "rotation" })
    );
    assert_eq!(
        Obb::try_new(FINE, FINE, Quat::NAN),
        Err(NotFinite { field: "rotation" })
    );
    // Any length at all will do.
    for length in [1e-45, 1e-25, 1e25, f32::MAX] {
        assert_eq!(
            Plane::try_new(Vec3::Y * length, 0.0).unwrap().normal(),
            Vec3::Y
        );
        assert_eq!(
            Obb::try_new(FINE, FINE, [0.0, 0.0, 0.0, length])
                .unwrap()
                .axes(),
            Vec3::AXES
        );
    }
}

#[test]
fn errors_read_as_sentences() {
    let rows = [
        (NotFinite { field: "center" }, ["center", "finite"]),
        (Negative { field: "radius" }, ["radius", "negative"]),
        (MinAboveMax { axis: 1 }, ["min", "max"]),
        (TooLarge { field: "center" }, ["center", "1e12"]),
        (ZeroLength { field: "normal" }, ["normal", "zero"]),
    ];
    for (error, words) in rows {
        let text = Box::<dyn std::error::Error>::from(error).to_string();
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
    }
}

#[test]
fn new_checks_in_debug_builds_only() {
    let senseless: [fn() -> bool; 8] = [
        || hits(&Sphere::new(with(f32::NAN), 1.0)),
        || hits(&Sphere::new(FINE * 99.0, -1.0)),
        || hits(&Aabb::new(FINE * 99.0, FINE * 98.0)),
        || hits(&Segment::new(FINE, with(f32::INFINITY))),
        || hits(&Capsule::new(FINE, FINE, f32::NAN)),
        || hits(&Triangle::new(FINE, FINE, with(f32::NAN))),
        || hits(&Obb::new(FINE, FINE, [0.0; 4])),
        || hits(&Plane::new(Vec3::ZERO, 0.0)),
    ];
    fn hits(shape: &impl Shape<Vector = Vec3>) -> bool {
        overlap(&Sphere::new(Vec3::ZERO, 9.0), shape)
    }
    for (index, make) in senseless.into_iter().enumerate() {
        let expected = if cfg!(debug_assertions) {
            None
        } else {
            Some(false)
        };
        assert_eq!(
            std::panic::catch_unwind(make).ok(),
            expected,
            "shape {index}"
        );
    }
    // Size alone is not asserted.
    assert!(Sphere::new(FINE, 1e20).validate().is_err());
}

#[test]
fn a_literal_checks_nothing_and_works_in_const() {
    const BROKEN: Sphere<Vec3> = Sphere {
        center: Vec3::ZERO,
        radius: -1.0,
    };
    assert_eq!(BROKEN.validate(), Err(Negative { field: "radius" }));
}

/// Why a cube cannot be built once `spoil` has been at it.
fn cube_error(spoil: impl FnOnce(&mut Solid)) -> String {
    let mut cube = prism(4);
    assert_eq!(cube.build().validate(), Ok(()));
    spoil(&mut cube);
    ConvexPolyhedron::new(&cube.vertices, &cube.faces)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_polyhedron_that_cannot_be_built_names_the_face_or_vertex() {
    let rows = [
        (cube_error(|cube| cube.vertices[5].y = f32::NAN), "vertex 5"),
        (cube_error(|cube| cube.vertices[6].y = 2e12), "vertex 6"),
        (cube_error(|cube| cube.faces[3][1] = 8), "face 3"),
        (cube_error(|cube| cube.faces[2].truncate(2)), "face 2"),
        (cube_error(|cube| cube.faces[4].reverse()), "face 4"),
        (
            cube_error(|cube| cube.vertices[4] = vec3(0.1, 0.0, 0.2)),
            "face",
        ),
        (cube_error(|cube| _ = cube.faces.pop()), "face"),
        (cube_error(|cube| cube.faces.clear()), "face"),
    ];
    for (text, place) in rows {
        assert!(text.contains(place), "{text:?} does not name {place}");
    }
}
