//! A shape's outline lies on it, spans it, and has no loose ends.

use super::clouds::{lattice, turned};
use super::grade::Hull;
use super::shapes::one_of_each;
use crate::support::polyhedra::prism;
use crate::support::random::Random;
use glam::Vec3;
use sweepcast::{Convex, Sphere, contact_within};

fn lines(shape: &impl Convex<Vector = Vec3>) -> Vec<[Vec3; 2]> {
    let mut lines = Vec::new();
    shape.for_each_outline_segment(|from, to| lines.push([from, to]));
    lines
}

#[test]
fn every_kind_of_shape_is_drawn_on_its_surface() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let shapes = one_of_each(random.within(3.0).as_vec3(), 0.2, &mut random);
        for (shape, count) in shapes.iter().zip([96, 12, 1, 132, 3, 12, 68, 36, 54]) {
            let ends = lines(shape).concat();
            assert_eq!(ends.len(), 2 * count, "{shape:?}");
            for &end in &ends {
                let contact = contact_within(&Sphere::new(end, 0.0), shape, 1.0).unwrap();
                assert!(contact.depth.abs() < 1e-5, "{end} {shape:?}");
                assert!(count == 1 || ends.iter().filter(|&&other| other == end).count() >= 2);
            }
            // Between three great circles, a ball stands out by 1 − √(2/3) of its radius.
            let allowed = match shape {
                sweepcast::AnyConvex::Sphere(_) | sweepcast::AnyConvex::Capsule(_) => 0.2,
                _ => 0.005,
            };
            let direction = random.direction().as_vec3();
            let reach = ends
                .iter()
                .map(|end| end.dot(direction))
                .fold(f32::MIN, f32::max);
            assert!(
                shape.support_point(direction).dot(direction) - reach
                    <= allowed * shape.bounding_sphere().radius
            );
            assert!(lines(&shape.translated(Vec3::NAN)).is_empty());
        }
    }
}

#[test]
fn a_polyhedron_draws_each_edge_once() {
    let turn = Random::new(2).rotation();
    for (counts, edges) in [
        ([4, 4, 4], 12),
        ([4, 4, 1], 4),
        ([4, 1, 1], 1),
        ([1, 1, 1], 1),
    ] {
        assert_eq!(
            lines(&Hull::from_points(&turned(&lattice(counts), turn)).unwrap()).len(),
            edges
        );
    }
    // As an exporter writes it: each face has vertices of its own.
    let cube = prism(4);
    let vertices: Vec<Vec3> = cube
        .faces
        .concat()
        .iter()
        .map(|&corner| cube.vertices[corner as usize])
        .collect();
    let faces: Vec<[u32; 4]> = (0..6)
        .map(|face| [0, 1, 2, 3].map(|corner| 4 * face + corner))
        .collect();
    assert_eq!(lines(&Hull::new(&vertices, &faces).unwrap()).len(), 12);
}
