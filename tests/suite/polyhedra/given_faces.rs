//! `ConvexPolyhedron::new` on large solids, and on ones that are slightly wrong.

use super::grade::Hull;
use crate::support::polyhedra::{Solid, prism, pyramid};
use crate::support::random::Random;
use glam::Vec3;
use sweepcast::ShapeError;

fn turned(mut solid: Solid, random: &mut Random) -> Solid {
    let turn = random.rotation();
    solid
        .vertices
        .iter_mut()
        .for_each(|vertex| *vertex = (turn * vertex.as_dvec3()).as_vec3());
    solid
}

/// To hold every vertex against every face would take minutes.
#[test]
fn a_solid_with_very_many_faces_builds() {
    for solid in [prism(100_000), pyramid(100_000)] {
        for solid in [solid.clone(), turned(solid, &mut Random::new(1))] {
            let hull = solid.build();
            assert!(hull.vertices().eq(solid.vertices) && hull.faces().eq(&solid.faces));
        }
    }
}

#[test]
fn one_stray_vertex_among_many_is_named() {
    let mut random = Random::new(2);
    for sides in [5, 100, 2000] {
        let mut solid = prism(sides);
        solid.vertices.push(Vec3::new(0.3, 0.2, 1.0001));
        let solid = turned(solid, &mut random);
        let (face, vertex) = (sides as usize + 1, 2 * sides as usize);
        assert_eq!(
            Hull::new(&solid.vertices, &solid.faces),
            Err(ShapeError::NotConvex { face, vertex })
        );
    }
}

#[test]
fn an_exported_cube_is_sent_to_from_points() {
    let mut cube = turned(prism(4), &mut Random::new(3));
    cube.vertices
        .iter_mut()
        .for_each(|vertex| *vertex = (*vertex * 1e4 + 0.3).round() / 1e4);
    cube.vertices[0].x += 1e-4;
    let error = Hull::new(&cube.vertices, &cube.faces).unwrap_err();
    assert!(error.to_string().contains("from_points"), "{error}");
    assert_eq!(
        Hull::from_points(&cube.vertices).unwrap().vertices().len(),
        8
    );
}

#[test]
fn a_point_a_segment_and_a_polygon_have_too_few_faces() {
    let (corners, none): (_, [[u32; 3]; 0]) = ([Vec3::X, Vec3::Y, Vec3::Z], []);
    for count in 0..=3 {
        assert_eq!(
            Hull::new(&corners[..count], &none),
            Err(ShapeError::TooFewFaces { count: 0 })
        );
    }
    assert_eq!(
        Hull::new(&corners, &[[0, 1, 2], [0, 2, 1]]),
        Err(ShapeError::TooFewFaces { count: 2 })
    );
}
