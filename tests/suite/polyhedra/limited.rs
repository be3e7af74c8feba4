//! `from_points_limited` keeps the points that hold the most.

use std::f32::consts::PI;

use super::clouds::{clouds, lattice, prism, ring, turned};
use super::grade::{Hull, assert_well_formed, triangles};
use crate::support::random::Random;
use glam::{DVec3, Vec3};

fn volume(points: &[Vec3], limit: usize) -> f32 {
    Hull::from_points_limited(points, limit)
        .unwrap()
        .mass_properties(1.0)
        .mass
}

#[test]
fn every_cloud_gives_a_sound_hull_within_the_limit() {
    for ((name, points), limit) in clouds(5)
        .take(2000)
        .zip([0, 3, 4, 5, 8, 13, 40].into_iter().cycle())
    {
        let (hull, whole) = (
            Hull::from_points_limited(&points, limit).unwrap(),
            Hull::from_points(&points).unwrap(),
        );
        assert_well_formed(&hull, &points, name);
        assert!(hull.vertices().len() <= limit.max(4), "{name}");
        assert!(
            hull == whole || whole.vertices().len() > limit.max(4),
            "{name}"
        );
    }
}

#[test]
fn bumps_on_a_box_are_dropped_before_its_corners() {
    let mut random = Random::new(6);
    for _ in 0..100 {
        let bump = random.magnitude(1e-4, 0.05);
        let mut cloud = lattice([2; 3]);
        cloud.extend(
            DVec3::AXES
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .map(|axis| axis * (1.0 + bump)),
        );
        approx::assert_relative_eq!(
            volume(&turned(&cloud, random.rotation()), 8),
            8.0,
            max_relative = 1e-5
        );
    }
}

/// Of all polyhedra in a unit sphere, these hold the most for their count of vertices.
#[test]
fn on_a_sphere_it_nears_the_known_best() {
    let mut random = Random::new(7);
    let points: Vec<Vec3> = (0..5000).map(|_| random.direction().as_vec3()).collect();
    for (limit, best) in [(4, 0.5132), (6, 4.0 / 3.0), (8, 1.8157), (12, 2.5362)] {
        let volume = volume(&points, limit);
        assert!((0.95 * best..=best).contains(&volume), "{limit}: {volume}");
    }
}

#[test]
fn a_disc_nears_the_regular_polygon() {
    let disc: Vec<DVec3> = ring(720).map(|point| point.extend(0.0)).collect();
    let points = turned(&disc, Random::new(8).rotation());
    for limit in [4, 5, 7, 12] {
        let hull = Hull::from_points_limited(&points, limit).unwrap();
        assert_eq!((hull.vertices().len(), hull.faces().len()), (limit, 2));
        let area: f64 = triangles(&hull)
            .iter()
            .map(|&[a, b, c]| (b - a).cross(c - a).length() / 4.0)
            .sum();
        let best = 0.5 * limit as f32 * (2.0 * PI / limit as f32).sin();
        approx::assert_relative_eq!(area as f32, best, max_relative = 0.005);
    }
}

#[test]
fn of_few_points_it_nears_the_best_of_all_choices() {
    let mut random = Random::new(9);
    let mut shares = Vec::new();
    for _ in 0..20 {
        let scattered = (0..10).map(|_| random.direction()).collect();
        for cloud in [lattice([2; 3]), prism(5), scattered] {
            let (points, limit) = (turned(&cloud, random.rotation()), random.whole(4, 7) as u32);
            let chosen = |set: u32| -> Vec<Vec3> {
                (0..points.len())
                    .filter(|bit| set >> bit & 1 == 1)
                    .map(|bit| points[bit])
                    .collect()
            };
            let choices = (0_u32..1 << points.len()).filter(|set| set.count_ones() == limit);
            let best = choices
                .map(|set| volume(&chosen(set), usize::MAX))
                .fold(0.0, f32::max);
            shares.push(volume(&points, limit as usize) / best);
        }
    }
    assert!(
        shares.iter().all(|&share| share > 0.85) && shares.iter().sum::<f32>() > 0.99 * 60.0,
        "{shares:?}"
    );
}
