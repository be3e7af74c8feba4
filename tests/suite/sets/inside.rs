//! Which points a closed mesh contains.

use glam::{DVec3, Vec3};
use sweepcast::{ConvexPolyhedron, Mesh, Triangle, closest_surface_point};

use super::scenes::{Member, mesh};
use crate::level::Level;
use crate::support::random::Random;

/// The faces between filled and empty unit cubes, split and wound at random.
fn skin(cubes: &[Vec3], random: &mut Random) -> Vec<Triangle<Vec3>> {
    let mut triangles = Vec::new();
    for (&cube, axis) in cubes
        .iter()
        .flat_map(|cube| [0, 1, 2].map(|axis| (cube, axis)))
    {
        let [out, u, v] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        for (neighbor, corner) in [(cube - out, cube), (cube + out, cube + out)] {
            if !cubes.contains(&neighbor) {
                let mut quad = [corner, corner + u, corner + u + v, corner + v];
                quad.rotate_left(random.whole(0, 1) as usize);
                let [a, b, c, d] = quad;
                let first = random.pick(&[Triangle::new(a, b, c), Triangle::new(a, c, b)]);
                triangles.extend([first, Triangle::new(a, c, d)]);
            }
        }
    }
    triangles
}

fn lattice(low: i32, high: i32) -> impl Iterator<Item = Vec3> {
    let range = move || low..=high;
    range().flat_map(move |x| {
        range().flat_map(move |y| range().map(move |z| Vec3::from([x, y, z].map(|i| i as f32))))
    })
}

#[test]
fn points_in_line_with_edges_and_corners_are_judged_exactly() {
    // Each keeps halves exact. The first leaves walls upright, and the others slant or shrink them.
    let maps: [fn(Vec3) -> Vec3; 4] = [
        |p| p,
        |p| Vec3::new(p.x + p.y, p.y, p.z - p.y),
        |p| Vec3::new(p.y - p.z, p.x + p.y + p.z, p.x - p.y) + 4096.0,
        |p| p / 1073741824.0,
    ];
    let random = &mut Random::new(1);
    for (share, map) in [0.2, 0.5, 0.9]
        .into_iter()
        .flat_map(|share| maps.map(|map| (share, map)))
    {
        let cubes: Vec<Vec3> = lattice(0, 4).filter(|_| random.chance(share)).collect();
        let mapped =
            |triangle: &Triangle<Vec3>| Triangle::from_numbers(triangle.vertices().map(map), 0.0);
        let mesh = Mesh::from_triangles(skin(&cubes, random).iter().map(mapped)).unwrap();
        for halves in lattice(-1, 11) {
            let holds = |cube: &Vec3| (halves - 2.0 * cube - 1.0).abs().max_element() <= 1.0;
            let point = map(halves / 2.0);
            assert_eq!(
                mesh.contains_point(point),
                cubes.iter().any(holds),
                "{point}"
            );
        }
    }
}

#[test]
fn a_round_mesh_contains_what_its_hull_does() {
    let random = &mut Random::new(2);
    for center in [DVec3::ZERO, DVec3::new(300.0, -900.0, 50.0)] {
        let mut corners: Vec<DVec3> = Vec::new();
        for signs in lattice(0, 1).map(|bits| (2.0 * bits - 1.0).as_dvec3()) {
            corners.extend(DVec3::AXES.map(|axis| axis * signs));
        }
        let turn = random.rotation();
        let corners: Vec<Vec3> = corners
            .iter()
            .map(|&p| (center + turn * p).as_vec3())
            .collect();
        let (mesh, hull) = (
            Mesh::from_soup(&corners).unwrap(),
            ConvexPolyhedron::from_points(&corners).unwrap(),
        );
        for _ in 0..20_000 {
            // Most are straight under or over a corner or an edge.
            let (a, b) = (random.pick(&corners), random.pick(&corners));
            let (any, y) = (
                (center + random.within(1.0)).as_vec3(),
                random.range(-1.0, 1.0),
            );
            let point = random
                .pick(&[a, a.midpoint(b), any])
                .with_y((center.y + y) as f32);
            let depth = -closest_surface_point(point, &hull).signed_distance;
            assert!(
                depth.abs() < 1e-3 || mesh.contains_point(point) == (depth > 0.0),
                "{point}"
            );
            assert!(mesh.contains_point(a));
        }
    }
}

#[test]
fn a_cavity_is_outside_and_so_is_a_point_that_is_not_finite() {
    let mut level = Level::default();
    level.add_block([-2.0; 3], [2.0; 3]);
    level.add_block([-1.0; 3], [1.0; 3]);
    let mut shell = Mesh::new(&level.vertices, &level.triangles).unwrap();
    let after = |x: f32| x.next_up();
    for (x, is_inside) in [
        (0.0, false),
        (1.0, true),
        (1.5, true),
        (2.0, true),
        (after(2.0), false),
    ] {
        assert_eq!(shell.contains_point([x, 0.0, 0.0]), is_inside, "{x}");
    }
    for y in [f32::NAN, f32::NEG_INFINITY, -1e30] {
        assert!(!shell.contains_point([1.5, y, 0.0]));
    }
    assert!(!mesh(&[]).contains_point(Vec3::ZERO));

    let rest = shell.clone();
    shell
        .update_triangles(|index| rest.triangle(index).translated([1.5, 0.0, 0.0]))
        .unwrap();
    assert!(shell.contains_point([0.0; 3]) && !shell.contains_point([1.5, 0.0, 0.0]));
}
