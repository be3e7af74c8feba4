//! Building a mesh from any buffers, sound or not.

use glam::{DVec3, Vec3};
use sweepcast::{Mesh, MeshError, ShapeSet, Triangle};

use super::answers::{Answers, assert_equals_loop};
use super::scenes::{Member, inquiry, inquiry_near, mesh, triangles};
use crate::level::Level;
use crate::support::random::Random;

const CORNERS: [Vec3; 3] = Vec3::AXES;

#[track_caller]
fn assert_holds(mesh: &Mesh<Vec3>, triangles: &[Triangle<Vec3>]) {
    assert!(
        (0..mesh.len())
            .map(|index| mesh.triangle(index))
            .eq(triangles.iter().copied())
    );
    assert!(mesh.triangles().eq(triangles.iter().copied()));
    let corners = || {
        triangles
            .iter()
            .flat_map(|triangle| [triangle.a, triangle.b, triangle.c])
    };
    let bounds = corners().reduce(Vec3::min).zip(corners().reduce(Vec3::max));
    assert_eq!(mesh.aabb().map(|aabb| (aabb.min, aabb.max)), bounds);
    assert!(
        mesh.heap_bytes() <= 60 * mesh.len() + 536,
        "{} bytes",
        mesh.heap_bytes()
    );
}

#[test]
fn every_kind_of_buffer_gives_the_same_triangles() {
    let level = Level::generate(1);
    let expected = triangles(&level, 1.0, DVec3::ZERO);
    let vertices: Vec<Vec3> = level.vertices.iter().map(|&vertex| vertex.into()).collect();
    let wide_indices = level.triangles.as_flattened();
    let narrow_indices: Vec<u16> = wide_indices.iter().map(|&index| index as u16).collect();
    let soup: Vec<Vec3> = expected.iter().flat_map(|t| [t.a, t.b, t.c]).collect();
    for mesh in [
        Mesh::new(&vertices, &level.triangles),
        Mesh::from_flat_indices(&vertices, wide_indices),
        Mesh::from_flat_indices(&vertices, &narrow_indices),
        Mesh::from_soup(&soup),
        Mesh::from_triangles(&expected),
        Mesh::from_triangles(expected.iter().copied()),
    ] {
        assert_holds(&mesh.unwrap(), &expected);
    }
}

#[test]
fn errors_name_the_place() {
    let with_vertex =
        |x: f32| Mesh::new(&[Vec3::ZERO, Vec3::Y, Vec3::ZERO.with_z(x)], &[[0, 1, 2]]);
    let not_finite = Triangle::from_numbers([Vec3::X, Vec3::NAN, Vec3::Z], 0.0);
    for (built, message) in [
        (
            Mesh::new(&CORNERS, &[[0, 1, 2], [0, 3, 1]]),
            "triangle 1 uses vertex 3, but there are only 3 vertices",
        ),
        (
            Mesh::new(&[], &[[u32::MAX; 3]]),
            "triangle 0 uses vertex 4294967295, but there are only 0 vertices",
        ),
        (with_vertex(f32::NAN), "vertex 2 is not finite"),
        (with_vertex(f32::NEG_INFINITY), "vertex 2 is not finite"),
        (
            with_vertex(-1.1e12),
            "vertex 2 has a coordinate beyond 1e12",
        ),
        (
            Mesh::from_triangles([Triangle::from_numbers(CORNERS, 0.0), not_finite]),
            "vertex 4 is not finite",
        ),
        (
            Mesh::from_flat_indices(&CORNERS, &[0_u16, 1, 2, 0]),
            "triangle 1 is incomplete: the list's length, 4, is no multiple of three",
        ),
        (
            Mesh::from_soup(&CORNERS[..2]),
            "triangle 0 is incomplete: the list's length, 2, is no multiple of three",
        ),
    ] {
        assert_eq!(built.unwrap_err().to_string(), message);
    }
    assert!(with_vertex(1e12).is_ok());
}

#[test]
fn too_many_triangles_are_refused() {
    let limit = Mesh::<Vec3>::MAX_TRIANGLES;
    // Zeroed memory that is never touched costs nothing.
    let indices = vec![0_u16; 3 * (limit + 1)];
    let error = Mesh::from_flat_indices(&CORNERS, &indices).unwrap_err();
    assert_eq!(
        error,
        MeshError::TooManyTriangles {
            count: limit + 1,
            limit
        }
    );
}

#[test]
fn an_empty_mesh_hits_nothing() {
    let mut random = Random::new(1);
    for mesh in [Mesh::new(&CORNERS, &[]).unwrap(), Mesh::default()] {
        assert_eq!((mesh.is_empty(), mesh.heap_bytes()), (true, 0));
        assert_eq!(mesh.aabb(), None);
        assert_eq!(
            Answers::of_set(&mesh, &inquiry(&mut random)),
            Answers::default()
        );
    }
}

#[test]
fn collapsed_and_repeated_triangles_keep_their_indices() {
    let indices = [[0, 0, 0], [0, 1, 2], [1, 1, 2], [0, 1, 2], [2, 1, 0]].repeat(5);
    let expected: Vec<_> = (indices.iter())
        .map(|face: &[u32; 3]| Triangle::from_numbers(face.map(|i| CORNERS[i as usize]), 0.0))
        .collect();
    let (mesh, mut random) = (Mesh::new(&CORNERS, &indices).unwrap(), Random::new(1));
    assert_holds(&mesh, &expected);
    for _ in 0..300 {
        assert_equals_loop(&mesh, &expected, &inquiry_near(&expected, 1.0, &mut random));
    }
}

/// Builds and searches on a small stack. At these counts a quadratic build would take hours.
fn check_awkward(count: usize, corners: fn(usize) -> [Vec3; 3]) {
    let check = move || {
        let triangles: Vec<_> = (0..count)
            .map(|i| Triangle::from_numbers(corners(i), 0.0))
            .collect();
        let (mesh, mut random) = (mesh(&triangles), Random::new(1));
        assert_holds(&mesh, &triangles);
        for _ in 0..(100_000 / count).min(30) {
            assert_equals_loop(
                &mesh,
                &triangles,
                &inquiry_near(&triangles, 1.0, &mut random),
            );
        }
        let point = triangles[count / 2].b;
        assert_eq!(mesh.closest_point(point), triangles.closest_point(point));
    };
    let thread = std::thread::Builder::new().stack_size(128 * 1024);
    thread.spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_million_identical_triangles_build() {
    check_awkward(1_000_000, |_| CORNERS);
}

#[test]
fn a_long_thin_fan_builds() {
    for count in [3000, 300_000] {
        check_awkward(count, |i| {
            let rim = |i: usize| Vec3::new(1e4, 1e4, i as f32 * 0.01);
            [Vec3::ZERO, rim(i), rim(i + 1)]
        });
    }
}

#[test]
fn sizes_that_grow_exponentially_build() {
    for count in [150, 3000, 300_000] {
        check_awkward(count, |i| {
            let size = 1e-30 * 1.9_f64.powf((i % 150) as f64 + (i / 150) as f64 / 2000.0);
            CORNERS.map(|corner| corner * size as f32)
        });
    }
}

#[test]
fn clusters_that_shed_one_triangle_at_each_split_stay_small() {
    check_awkward(24_000, |i| {
        let (cluster, member) = (i / 24, i as i32 % 24);
        let size = 4_f32.powi(-member);
        CORNERS.map(|corner| {
            (corner.with_y(0.0) + Vec3::X * 4.0) * size + Vec3::Y * cluster as f32 * 99.0
        })
    });
}
