//! A mesh has no ghost normals, and keeps its real edges.

use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{AnyConvex, Capsule, Mesh, Obb, ShapeSet, Sphere, Triangle, contact_within};

use super::grade::Pair;
use super::surfaces::{
    assert_has_a_real_rim, assert_smooth, assert_stopped_by_wall, floor, sheet, sliders,
};
use super::{MARGIN, block, manifolds};
use crate::level::Level;
use crate::support::body::Body;
use crate::support::oracle::{BOUND, EPSILON, gap};
use crate::support::random::Random;

const UNMOVED: (Quat, Vec3) = (Quat::IDENTITY, Vec3::ZERO);

/// A floor up to x = 1, which there turns up or down into a wall.
fn folded(rise: f32) -> Mesh<Vec3> {
    let at = |x: f32, z: f32| {
        vec3(
            x.min(10.0) * 0.5 - 4.0,
            (x - 10.0).max(0.0) * 0.5 * rise,
            z * 0.5 - 4.0,
        )
    };
    Mesh::from_triangles(sheet([16, 16], at)).unwrap()
}

#[test]
fn a_triangulated_floor_shows_only_its_own_normal() {
    for (cell, rounds) in [(8.0, 200), (1.0, 600), (0.25, 300), (0.0625, 20)] {
        assert_smooth(&floor(cell), UNMOVED, rounds);
    }
}

#[test]
fn so_does_one_that_is_seen_from_below_or_placed() {
    let over = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
    assert_smooth(&floor(0.5), (over, Vec3::ZERO), 100);
    let pose = (
        Quat::from_scaled_axis(vec3(0.3, 1.0, -0.6)),
        vec3(3.0, -2.0, 1.0),
    );
    assert_smooth(&floor(0.5).placed(pose.0, pose.1), pose, 100);
    let turned = floor(0.5)
        .triangles()
        .map(|triangle| triangle.transformed(pose.0, pose.1))
        .collect::<Vec<_>>();
    assert_smooth(&Mesh::from_triangles(turned).unwrap(), pose, 100);
}

#[test]
fn so_does_one_that_is_scaled_or_mirrored_in_a_world() {
    let pose = (
        Quat::from_scaled_axis(vec3(-0.4, 0.2, 0.9)),
        vec3(1.0, 2.0, -3.0),
    );
    for scale in [
        Vec3::ONE,
        vec3(2.0, 0.5, 1.0),
        vec3(-1.0, 1.0, 1.5),
        vec3(1.0, -3.0, 1.0),
    ] {
        let mut world = CollisionWorld::new();
        world.insert(
            Collider::new(floor(0.5))
                .with_scale(scale)
                .with_pose(pose.0, pose.1),
            (),
        );
        assert_smooth(&world, pose, 100);
    }
}

#[test]
fn triangles_without_area_make_no_seam() {
    let mut triangles = floor(1.0).triangles().collect::<Vec<_>>();
    for place in 0..triangles.len() {
        let Triangle { a, b, c } = triangles[place];
        match place % 3 {
            0 => triangles.push(Triangle::new(a, a, b)),
            // One side of an edge is split, and a triangle along the edge joins the two sides.
            1 if a.midpoint(b).abs().max_element() < 4.0 && place % 2 == 0 => {
                let middle = a.midpoint(b);
                triangles[place] = Triangle::new(a, middle, c);
                triangles.extend([Triangle::new(middle, b, c), Triangle::new(a, b, middle)]);
            }
            _ => {}
        }
    }
    assert_smooth(&Mesh::from_triangles(triangles).unwrap(), UNMOVED, 200);
}

#[test]
fn a_wall_stops_what_slides() {
    assert_stopped_by_wall(&folded(1.0));
}

#[test]
fn a_convex_edge_is_real() {
    assert_has_a_real_rim(&folded(-1.0));
}

/// The crease runs along Z. In a valley there are only the two sides' normals, and on a ridge those
/// between them too. A normal that leans along the crease would come from a corner on it.
#[test]
fn a_valley_or_a_ridge_has_only_the_normals_of_its_sides() {
    let (mut random, mut faults, mut count) = (Random::new(18), Vec::new(), 0);
    for slope in [0.03125_f32, 0.25, 1.0, -0.03125, -0.25, -1.0] {
        let at = |x: f32, z: f32| vec3(0.5 * x - 4.0, (0.5 * x - 4.0).abs() * slope, 0.5 * z - 4.0);
        let mesh = Mesh::from_triangles(sheet([16, 16], at)).unwrap();
        let side = vec3(slope.abs(), 1.0, 0.0).normalize();
        for shape in sliders().iter().cycle().take(3300) {
            let tilt = random.within(1.0) * random.pick(&[0.0, 1e-4, 0.02, 1.0]);
            let near_a_corner = 0.5 + random.range(-0.01, 0.01);
            let places = [
                random.within(0.7),
                random.within(0.02),
                DVec3::Z * near_a_corner,
            ];
            let start = random.pick(&places).as_vec3().with_y(5.0);
            let above = shape.transformed(Quat::from_scaled_axis(tilt.as_vec3()), start);
            let fall = 9.0 * mesh.sweep(&above, Vec3::NEG_Y * 9.0).unwrap().hit.t;
            let sunk = random.pick(&[-0.005, 0.0, 0.002, 0.02]);
            let placed = above.translated(Vec3::NEG_Y * (fall + sunk));

            let found = manifolds(&mesh, &placed, MARGIN);
            let is_right = |normal: Vec3| {
                let is_of_a_side = normal.with_x(normal.x.abs()).abs_diff_eq(side, 2e-3);
                is_of_a_side || (slope < 0.0 && normal.z.abs() < 2e-3 && normal.y > side.y)
            };
            let held = found
                .iter()
                .map(|found| found.hit.points()[0].depth)
                .fold(f32::MIN, f32::max);
            // A tip that is under a valley's crease lies over neither side, and only its flanks are held.
            let is_held =
                (sunk - 0.75 * sunk.abs() - 1e-4..=sunk + 0.5 * sunk.abs() + 1e-4).contains(&held);
            count += found.len();
            if !(is_held && found.iter().all(|found| is_right(found.hit.normal))) {
                let summary = Vec::from_iter(
                    found
                        .iter()
                        .map(|found| (found.index, found.hit.normal, found.hit.points()[0].depth)),
                );
                faults.push(format!(
                    "{slope} {sunk} {is_held}: {summary:?}\n  {placed:?}"
                ));
            }
        }
    }
    let shown = Vec::from_iter(
        faults
            .iter()
            .step_by(faults.len() / 12 + 1)
            .map(String::as_str),
    );
    assert!(
        count > 20_000 && faults.is_empty(),
        "{}:\n{}",
        faults.len(),
        shown.join("\n")
    );
}

#[test]
fn an_edge_with_one_triangle_or_three_is_real() {
    let (near, far) = (vec3(0.0, 0.0, -2.0), vec3(0.0, 0.0, 2.0));
    let [left, right, fin] =
        [Vec3::NEG_X, Vec3::X, Vec3::NEG_Y].map(|way| Triangle::new(near, far, way * 2.0));
    let ball = Sphere::new(vec3(-0.06, 0.49, 0.0), 0.5);
    let normal_of_first = |triangles: &[Triangle<Vec3>], keep: fn(usize) -> bool| {
        let found = manifolds(
            &Mesh::from_triangles(triangles).unwrap().filtered(keep),
            &ball,
            0.0,
        );
        found
            .iter()
            .find(|found| found.index == 0)
            .map(|found| found.hit.normal)
    };
    let plain = contact_within(&ball, &right, 0.0).map(|contact| contact.normal);
    assert!(plain.is_some_and(|normal| normal.x < -0.1));
    assert_eq!(normal_of_first(&[right, left], |_| true), None);
    assert_eq!(normal_of_first(&[right], |_| true), plain);
    assert_eq!(normal_of_first(&[right, left, fin], |_| true), plain);
    assert_eq!(normal_of_first(&[right, left], |index| index != 1), plain);
    assert_eq!(
        normal_of_first(&[right, left.translated(Vec3::Z * 1e-3)], |_| true),
        plain
    );
}

#[test]
fn a_one_sided_floor_holds_only_from_the_front() {
    let corners =
        [[-2.0, -2.0], [-2.0, 2.0], [2.0, 2.0], [2.0, -2.0]].map(|[x, z]| vec3(x, 0.0, z));
    let mesh = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
    let count = |height: f32| {
        manifolds(
            &mesh.one_sided(),
            &block([0.0, height, 0.0], [0.5; 3], 0.0),
            MARGIN,
        )
        .len()
    };
    assert_eq!((count(0.49), count(-0.49)), (2, 0));
}

#[test]
fn the_margin_may_be_negative_endless_or_nan() {
    let (mesh, sunk) = (floor(1.0), block([0.501, 0.4, 0.501], [0.5; 3], 0.0));
    let count = |margin: f32| manifolds(&mesh, &sunk, margin).len();
    assert!(count(-0.05) == count(0.0) && count(0.0) >= 4 && count(f32::INFINITY) >= count(0.0));
    assert_eq!((count(-0.2), count(f32::NAN)), (0, 0));
    assert!(
        manifolds(&mesh, &sunk, f32::INFINITY)
            .iter()
            .all(|found| found.hit.normal == Vec3::Y)
    );
}

/// The generated level, rough terrain, and any levels on disk.
fn levels() -> impl Iterator<Item = Mesh<Vec3>> {
    let files = Level::files_from_environment()
        .into_iter()
        .map(|file| Level::load(file).unwrap());
    [Level::generate(1), Level::terrain(2000, 1)]
        .into_iter()
        .chain(files)
        .map(|level| {
            let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from).collect();
            Mesh::new(&vertices, &level.triangles).unwrap()
        })
}

#[test]
fn shapes_that_land_on_a_level_are_held_and_never_thrown() {
    let mut random = Random::new(10);
    for mesh in levels() {
        let (mut landed, mut faults) = (0, Vec::new());
        for round in 0..3000 {
            let target = mesh.triangle(random.whole(0, mesh.len() as i32 - 1) as usize);
            let aim = [
                target.a,
                target.a.midpoint(target.b),
                (target.a + target.b + target.c) / 3.0,
            ][round / 3 % 3];
            let (way, half) = (
                random.direction().as_vec3(),
                random.vector(|random| random.range(0.1, 0.6)).as_vec3(),
            );
            let turns = [Quat::IDENTITY, random.rotation().as_quat()];
            let turn = random.pick(&turns);
            let shape_at = |center: Vec3| -> (AnyConvex<Vec3>, Body) {
                let (a, b) = (
                    center - turn * Vec3::X * half.x,
                    center + turn * Vec3::X * half.x,
                );
                match round % 3 {
                    0 => (
                        Sphere::new(center, half.x).into(),
                        Body::sphere(center, half.x),
                    ),
                    1 => (
                        Capsule::new(a, b, half.y).into(),
                        Body::capsule(a, b, half.y),
                    ),
                    _ => (
                        Obb::new(center, half, turn).into(),
                        Body::obb(center, half, turn),
                    ),
                }
            };
            let start = aim - way * 1.5;
            let Some(first) = mesh
                .sweep(&shape_at(start).0, way * 2.0)
                .filter(|first| first.hit.t > 0.0)
            else {
                continue;
            };
            let sunk = random.range(-0.01, 0.01) as f32;
            let (shape, body) = shape_at(
                start + way * (2.0 * first.hit.t + sunk.min(0.0))
                    - first.hit.normal * sunk.max(0.0),
            );
            landed += 1;

            let found = manifolds(&mesh, &shape, MARGIN);
            for found in &found {
                let Triangle { a, b, c } = mesh.triangle(found.index);
                let pair = Pair {
                    a: &body,
                    b: &Body::triangle(a, b, c),
                    bound: 8.0,
                    margin: MARGIN,
                };
                assert_eq!(pair.check_points(&found.hit), Ok(()), "{shape:?} {found:?}");
                // A ball has a ghost if another triangle at its point is nearer to its centre.
                if let AnyConvex::Sphere(ball) = shape {
                    let point = found.hit.points()[0];
                    let gap_to = |other: Triangle<Vec3>| {
                        gap(&body, &Body::triangle(other.a, other.b, other.c))
                    };
                    let joined = mesh.triangles().filter(|other| {
                        let shared = Vec::from_iter(
                            [a, b, c]
                                .into_iter()
                                .filter(|corner| other.vertices().contains(corner)),
                        );
                        matches!(shared[..], [corner] if corner == point.point_b)
                    });
                    let nearest = joined.map(gap_to).fold(f64::INFINITY, f64::min);
                    assert!(
                        nearest >= f64::from(-point.depth) - pair.tolerance(),
                        "{ball:?} {found:?}"
                    );
                }
            }
            // Moving back by `sunk` frees it, so no push is much longer. None is much too short either.
            let mut deepest = f32::MIN;
            mesh.for_each_contact_within(&shape, MARGIN, |found| {
                deepest = deepest.max(found.hit.depth)
            });
            let held = found
                .iter()
                .map(|found| found.hit.points()[0].depth)
                .fold(f32::MIN, f32::max);
            let slack = (BOUND * EPSILON * body.reach()).max(1e-4) as f32;
            if held > 4.0 * sunk.max(0.0) + slack || held < deepest - 0.5 * deepest.abs() - slack {
                faults.push(format!("{sunk} {deepest} {held}: {shape:?}\n{found:?}"));
            }
        }
        assert!(
            landed > 500 && faults.is_empty(),
            "{} of {landed}:\n{}",
            faults.len(),
            faults[..faults.len().min(3)].join("\n")
        );
    }
}
