//! Nothing passes between the triangles of a mesh, and nothing catches on their seams.

use glam::{DQuat, DVec3, Vec3};
use sweepcast::{
    AnyConvex, Capsule, Mesh, Obb, Ray, Segment, ShapeSet, Sphere, SweepOptions, Triangle,
};

use super::scenes::{Member, mesh};
use crate::level::Level;
use crate::support::random::Random;

/// A lumpy ball about `center`, from every point near which all of its surface can be seen.
fn closed_surface(center: DVec3, radius: f64, random: &mut Random) -> Vec<Triangle<Vec3>> {
    let signs = (0..8)
        .map(|octant| DVec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 })));
    let mut faces: Vec<[DVec3; 3]> = signs
        .map(|signs| DVec3::AXES.map(|axis| axis * signs))
        .collect();
    for _ in 0..4 {
        let quarters = |&[a, b, c]: &[DVec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(DVec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        faces = faces.iter().flat_map(quarters).collect();
    }
    let turned = random.rotation();
    let rotation = random.pick(&[turned, turned, DQuat::IDENTITY]);
    let place = |p: DVec3| (center + rotation * p * radius * (1.0 + 0.2 * p.x * p.y)).as_vec3();
    faces
        .iter()
        .map(|face| Triangle::from_numbers(face.map(place), 0.0))
        .collect()
}

/// Calls `gets_through` with starts inside closed meshes, and motions through edges and corners.
fn count_leaks(
    shots: usize,
    mut gets_through: impl FnMut(&Mesh<Vec3>, Vec3, Vec3, &mut Random) -> bool,
) -> usize {
    let mut random = Random::new(1);
    let mut leaks = 0;
    for (offset, radius) in [
        (0.0, 1.0),
        (5e3, 10.0),
        (0.0, 1e-9),
        (1e11, 1e11),
        (3.0, 300.0),
    ] {
        let center = random.direction() * offset;
        let triangles = closed_surface(center, radius, &mut random);
        let mesh = mesh(&triangles);
        for _ in 0..shots / 5 {
            let Triangle { a, b, .. } = random.pick(&triangles);
            let along = random.range(0.0, 1.0) as f32;
            let target = a.lerp(b, random.pick(&[0.0, 0.5, along]));
            let start =
                (center + random.within(0.3 * radius) * random.pick(&[0.0, 1.0, 1.0])).as_vec3();
            leaks += usize::from(gets_through(
                &mesh,
                start,
                (target - start) * 2.0,
                &mut random,
            ));
        }
    }
    leaks
}

#[test]
fn no_ray_gets_through_an_edge_or_a_corner() {
    let leaks = count_leaks(100_000, |mesh, start, motion, _| {
        let ray = Ray::new(start, motion);
        mesh.ray_cast(&ray, 1.0).is_none() || !mesh.ray_blocked(&ray, 0.25, 1.0)
    });
    assert_eq!(leaks, 0);
}

/// Any convex shape about `center`, reaching exactly `size` along the rotation's -Y.
fn shape(center: DVec3, size: f64, rotation: DQuat, random: &mut Random) -> AnyConvex<Vec3> {
    let at = |x: f64, y: f64, z: f64| (center + rotation * DVec3::new(x, y, z) * size).as_vec3();
    let lean: f64 = random.pick(&[-1.0, 0.3, 1.0]);
    // A shape that lies wholly in a floor is on neither side of it, and may leave downwards.
    let tip = lean.max(-0.9);
    match random.whole(0, 5) {
        0 | 1 => Sphere::new(center.as_vec3(), size as f32).into(),
        2 => Capsule::new(
            at(0.0, -0.5, 0.0),
            at(0.5 - 0.5 * lean, 0.5 * lean, 0.0),
            size as f32 / 2.0,
        )
        .into(),
        3 => Obb::new(
            center.as_vec3(),
            Vec3::splat(size as f32),
            rotation.as_quat(),
        )
        .into(),
        4 => Segment::new(at(0.0, -1.0, 0.0), at(1.0, tip, 0.0)).into(),
        _ => Triangle::new(at(0.0, -1.0, 0.0), at(1.0, tip, 0.0), at(0.0, tip, 1.0)).into(),
    }
}

#[test]
fn no_sweep_gets_through_an_edge_or_a_corner() {
    let leaks = count_leaks(50_000, |mesh, start, motion, random| {
        let size = motion.as_dvec3().length() * random.pick(&[0.0, 1e-8, 1e-6, 1e-3, 0.05]);
        let shape = shape(start.as_dvec3(), size, random.rotation(), random);
        let options = SweepOptions::new().ignore_separating(random.chance(0.5));
        let leaks = mesh.sweep_with(&shape, motion, options).is_none();
        if leaks {
            eprintln!("{shape:?} got through along {motion} with {options:?}");
        }
        leaks
    });
    assert_eq!(leaks, 0);
}

#[test]
fn slides_catch_on_no_seam_and_dives_are_stopped() {
    slide_and_dive(false);
}

#[test]
fn a_placed_floor_has_no_seams_either() {
    slide_and_dive(true);
}

fn slide_and_dive(is_placed: bool) {
    let mut random = Random::new(2);
    let mut grid = Level::default();
    grid.add_ground(24, 1.0, |_, _| 0.0);
    let corners: Vec<Vec3> = grid.vertices.iter().copied().map(Vec3::from).collect();
    let flat = Mesh::new(&corners, &grid.triangles).unwrap();
    let options = SweepOptions::new().ignore_separating(true);
    for distance in [0.0, 1000.0].repeat(20) {
        let (tilt, center) = (random.rotation(), random.direction() * distance);
        let place = |&vertex: &[f32; 3]| (center + tilt * Vec3::from(vertex).as_dvec3()).as_vec3();
        let vertices: Vec<Vec3> = grid.vertices.iter().map(place).collect();
        let floor = Mesh::new(&vertices, &grid.triangles).unwrap();
        let placed = flat.placed(tilt.as_quat(), center.as_vec3());
        let sweep = |shape: &AnyConvex<Vec3>, motion: Vec3| {
            if is_placed {
                placed.sweep_with(shape, motion, options)
            } else {
                floor.sweep_with(shape, motion, options)
            }
        };
        for _ in 0..500 {
            let size = random.range(0.2, 0.8);
            let resting = center + tilt * random.within(6.0).with_y(size);
            let shape = shape(resting, size, tilt, &mut random);
            let slide = random.within(4.0).with_y(0.0);
            let caught = sweep(&shape, (tilt * slide).as_vec3());
            assert_eq!(caught, None, "{shape:?} sliding by {}", tilt * slide);

            let dive = (tilt * slide.with_y(-random.magnitude(0.02, 3.0))).as_vec3();
            let stopped = sweep(&shape, dive);
            let stopped = stopped.unwrap_or_else(|| panic!("{shape:?} went through along {dive}"));
            let sunk = f64::from(stopped.hit.t) * -dive.as_dvec3().dot(tilt * DVec3::Y);
            let tolerance = 8.0 * f64::from(f32::EPSILON) * (distance + 17.0);
            // A thin shape next to a seam may clear the first triangle sideways, and meet the next.
            let is_thin = matches!(shape, AnyConvex::Segment(_) | AnyConvex::Triangle(_));
            assert!(
                is_thin || sunk <= 2.0 * tolerance,
                "{shape:?} sank {sunk} on its way along {dive}"
            );
        }
    }
}
