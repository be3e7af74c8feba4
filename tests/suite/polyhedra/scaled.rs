//! `scaled` moves every point of a shape by one factor.

use super::clouds::clouds;
use super::grade::{Hull, assert_holds, assert_well_formed};
use super::shapes::one_of_each;
use crate::support::body::wide;
use crate::support::polyhedra::prism;
use crate::support::random::Random;
use glam::Vec3;
use sweepcast::{Convex, Sphere, overlap};

#[test]
fn every_kind_of_shape_scales_its_support_planes() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        for shape in one_of_each(random.within(3.0).as_vec3(), 0.01, &mut random) {
            let factor = (random.magnitude(1e-6, 1e6) * random.sign()) as f32;
            let scaled = Convex::scaled(&shape, factor);
            assert_eq!(scaled.validate(), Ok(()));
            for _ in 0..10 {
                let direction = random.direction().as_vec3();
                let expected = wide(shape.support_point(direction * factor.signum()));
                let error = wide(scaled.support_point(direction)) / f64::from(factor) - expected;
                assert!(
                    error.dot(wide(direction)).abs() < 2e-6,
                    "{factor} {shape:?}"
                );
            }
            assert_eq!(shape.scaled(1.0), shape);
            assert_eq!(shape.scaled(-4.0).scaled(-0.25), shape);
        }
    }
}

#[test]
fn zero_leaves_the_origin_and_what_is_not_finite_hits_nothing() {
    let everything = Sphere::new(Vec3::ZERO, 1e12);
    for shape in one_of_each(Vec3::splat(9.0), 0.1, &mut Random::new(2)) {
        let point = shape.scaled(0.0);
        assert_eq!(point.validate(), Ok(()));
        assert_eq!(point.bounding_sphere(), Sphere::new(Vec3::ZERO, 0.0));
        for factor in [f32::NAN, f32::INFINITY, f32::MIN] {
            let lost = shape.scaled(factor);
            assert!(
                lost.validate().is_err() && !overlap(&lost, &everything),
                "{lost:?}"
            );
        }
    }
}

#[test]
fn a_mirrored_polyhedron_keeps_its_vertices_and_turns_its_faces() {
    let mut solid = prism(5);
    let mirrored = solid.build().scaled(-3.0);
    solid.vertices.iter_mut().for_each(|vertex| *vertex *= -3.0);
    solid.faces.iter_mut().for_each(|face| face.reverse());
    assert_eq!(mirrored, solid.build());
}

#[test]
fn a_polyhedron_stays_sound_however_often_it_is_scaled() {
    let mut random = Random::new(3);
    for (name, points) in clouds(4).take(300) {
        let mut hull = Hull::from_points(&points).unwrap();
        for _ in 0..10 {
            let factor = (random.magnitude(0.3, 3.0) * random.sign()) as f32;
            let points: Vec<Vec3> = hull.vertices().map(|vertex| vertex * factor).collect();
            if !points.iter().all(|point| point.is_finite()) {
                break;
            }
            hull = hull.scaled(factor);
            assert_holds(&hull, &points, name);
            // Rounding may have made two vertices equal, which is no fault.
            if (1..points.len()).all(|index| !points[..index].contains(&points[index])) {
                assert_well_formed(&hull, &points, name);
            }
        }
    }
}
