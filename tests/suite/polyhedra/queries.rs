//! What kernels read from a hull: its support points, bounds and planes.

use super::clouds::{self, clouds, turned};
use super::grade::{Hull, distance_outside, rounding, triangles};
use crate::support::body::{Body, wide};
use crate::support::oracle::{EPSILON, gap, point_gap};
use crate::support::random::Random;
use glam::{DQuat, DVec3, Vec3, dvec3};
use sweepcast::{Ray, Sphere, distance, ray_cast};

/// On both sides of the size from which a tree is searched.
fn large_hulls(random: &mut Random) -> Vec<Hull> {
    let mut clouds = vec![clouds::prism(700), clouds::cone(1500)];
    clouds.push(clouds::ring(1000).map(|point| point.extend(0.0)).collect());
    for count in [255, 256, 257, 1024, 1025, 5000] {
        let size = random.vector(|random| random.magnitude(0.01, 1.0));
        clouds.push((0..count).map(|_| random.direction() * size).collect());
    }
    let turns = [DQuat::IDENTITY, random.rotation()];
    let points = clouds
        .iter()
        .flat_map(|cloud| turns.map(|turn| turned(cloud, turn)));
    points
        .map(|points| Hull::from_points(&points).unwrap())
        .collect()
}

fn hulls(random: &mut Random) -> impl Iterator<Item = Hull> + use<> {
    let small = clouds(9)
        .take(500)
        .map(|(_, points)| Hull::from_points(&points).unwrap());
    small.chain(large_hulls(random))
}

#[test]
fn the_support_point_is_a_highest_vertex() {
    let mut random = Random::new(10);
    for hull in hulls(&mut random) {
        let vertices: Vec<Vec3> = hull.vertices().collect();
        let allowed = 1e-5 * rounding(&vertices);
        for _ in 0..200 {
            let (any, axis) = (
                random.direction(),
                random.pick(&DVec3::AXES) * random.sign(),
            );
            let direction = random.pick(&[any, any, axis, axis + any * 1e-6]).as_vec3();
            let point = hull.support_point(direction);
            let is_lower =
                |&vertex: &Vec3| (wide(vertex) - wide(point)).dot(wide(direction)) <= allowed;
            assert!(
                vertices.contains(&point) && vertices.iter().all(is_lower),
                "{direction} {hull:?}"
            );
        }
    }
}

#[test]
fn the_box_and_the_sphere_are_the_smallest() {
    for hull in hulls(&mut Random::new(11)) {
        let vertices: Vec<Vec3> = hull.vertices().collect();
        let allowed = 4.0 * rounding(&vertices) + 1e-44;
        let (low, high) = vertices
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| {
                (low.min(at), high.max(at))
            });
        for margin in [low - hull.aabb().min, hull.aabb().max - high] {
            assert!(margin.min_element() >= 0.0 && f64::from(margin.max_element()) <= allowed);
        }

        // Any weights bound the radius from below, by their deviation. Frank and Wolfe's steps
        // towards the farthest vertex near the best weights.
        let sphere = hull.bounding_sphere();
        let offsets: Vec<DVec3> = vertices
            .iter()
            .map(|&vertex| wide(vertex) - wide(sphere.center))
            .collect();
        assert!(
            offsets
                .iter()
                .all(|offset| offset.length() <= f64::from(sphere.radius) * (1.0 + 1e-12))
        );
        let (mut mean, mut mean_square) = (DVec3::ZERO, 0.0);
        for step in 0..1000 {
            let distance = |offset: &&DVec3| offset.distance_squared(mean);
            let farthest = offsets
                .iter()
                .max_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap();
            let share = 2.0 / f64::from(step + 2);
            mean += (farthest - mean) * share;
            mean_square += (farthest.length_squared() - mean_square) * share;
        }
        let least = (mean_square - mean.length_squared()).max(0.0).sqrt();
        assert!(
            f64::from(sphere.radius) <= 1.002 * least + allowed,
            "{sphere:?} {least} {hull:?}"
        );
    }
}

/// Rays graze the edges and corners of wedges and spikes, and of boxes with merged faces.
#[test]
fn rays_are_right_at_sharp_edges() {
    let mut random = Random::new(12);
    let mut hits = 0;
    for _ in 0..400 {
        let any = (0..6).map(|_| random.direction()).collect();
        let shapes: [Vec<DVec3>; 4] = [clouds::prism(3), clouds::prism(4), clouds::cone(5), any];
        let (thin, turn) = (random.magnitude(1e-6, 1.0), random.rotation());
        let size = random.pick(&[
            dvec3(1.0, thin, 1.0),
            dvec3(thin, thin, 1.0),
            dvec3(1.0, 1.0, thin),
        ]);
        let cloud: Vec<DVec3> = shapes[random.whole(0, 3) as usize]
            .iter()
            .map(|point| point * size)
            .collect();
        let hull = Hull::from_points(&turned(&cloud, turn)).unwrap();
        let vertices: Vec<DVec3> = hull.vertices().map(wide).collect();
        let body = Body::hull(&vertices, 0.0);
        for _ in 0..10 {
            let target = random
                .pick(&vertices)
                .lerp(random.pick(&vertices), random.range(-1.0, 1.0).max(0.0));
            let miss = random.direction() * random.magnitude(1e-8, 1e-2);
            let (any, flat) = (
                random.direction(),
                (turn * (random.direction() * size)).normalize(),
            );
            let direction = random.pick(&[any, flat]);
            let ray = Ray::new(
                (target + miss - direction * 3.0).as_vec3(),
                direction.as_vec3(),
            );
            let at = |t: f32| wide(ray.origin) + wide(ray.direction) * f64::from(t);
            let allowed = 16.0 * EPSILON * body.reach().max(at(0.0).abs().max_element());
            let hit = ray_cast(&ray, &hull, 6.0);
            let path = Body::hull(&[at(0.0), at(hit.map_or(6.0, |hit| hit.t))], 0.0);
            assert!(gap(&path, &body) >= -allowed, "{ray:?} {hull:?}");
            if let Some(hit) = hit {
                assert!(point_gap(at(hit.t), &body) <= allowed, "{ray:?} {hull:?}");
                assert!(
                    vertices
                        .iter()
                        .all(|vertex| (vertex - at(hit.t)).dot(wide(hit.normal)) <= allowed)
                );
                hits += 1;
            }
        }
    }
    assert!((1000..3500).contains(&hits), "{hits}");
}

#[test]
fn distances_and_rays_are_right_on_large_hulls() {
    let mut random = Random::new(13);
    for hull in large_hulls(&mut random) {
        let (triangles, vertices) = (
            triangles(&hull),
            hull.vertices().map(wide).collect::<Vec<_>>(),
        );
        for _ in 0..10 {
            let start = (random.direction() * 3.0).as_vec3();
            let allowed = 16.0 * rounding(&[start]);
            let found = f64::from(distance(&Sphere::new(start, 0.0), &hull));
            approx::assert_abs_diff_eq!(
                found,
                distance_outside(wide(start), &triangles),
                epsilon = allowed
            );

            // A point between four vertices is well inside, or within a polygon's rim.
            let target = [(); 4]
                .map(|()| random.pick(&vertices))
                .iter()
                .sum::<DVec3>()
                / 4.0;
            let ray = Ray::between(start, target.as_vec3());
            let hit = ray_cast(&ray, &hull, 2.0).unwrap();
            let point = wide(start) + wide(ray.direction) * f64::from(hit.t);
            assert!(distance_outside(point, &triangles) <= allowed);
            assert!(hit.normal.dot(ray.direction) < 0.0);
            assert!(
                vertices
                    .iter()
                    .all(|vertex| (vertex - point).dot(wide(hit.normal)) <= allowed)
            );
        }
    }
}
