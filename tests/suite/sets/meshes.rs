//! A mesh answers as a loop over its triangles would.

use glam::{DVec3, Vec3};
use sweepcast::{Mesh, Ray, ShapeSet, Sphere, Triangle};

use super::answers::{Answers, assert_equals_loop};
use super::scenes::{Member, for_hard_cases, inquiry, inquiry_near, mesh, triangles};
use crate::level::Level;
use crate::support::random::Random;

fn check_level(level: &Level, scale: f64, offset: DVec3, inquiries: usize) {
    let triangles = triangles(level, scale, offset);
    let (mesh, mut random) = (mesh(&triangles), Random::new(triangles.len() as u64));
    let hits = (0..inquiries)
        .filter(|_| {
            assert_equals_loop(
                &mesh,
                &triangles,
                &inquiry_near(&triangles, scale, &mut random),
            )
        })
        .count();
    assert!(hits > inquiries / 4, "{hits} of {inquiries} sweeps hit");
}

/// A ray through every triangle passes every box, so all that can wait on its stack does. Gaps that grow
/// make the tree deep.
#[test]
fn a_ray_through_a_pile_of_triangles_meets_each_once() {
    let even: fn(usize) -> f32 = |layer| layer as f32;
    let growing: fn(usize) -> f32 = |layer| 1.001_f32.powi(layer as i32 - 20_000);
    for (count, height) in [(64, even), (4096, even), (300_000, even), (40_000, growing)] {
        let layers = (0..count).map(|layer| {
            let [a, b, c] = [Vec3::X, Vec3::Z, -Vec3::ONE].map(|at| at.with_y(height(layer)));
            Triangle::new(a, b, c)
        });
        let (pile, top) = (Mesh::from_triangles(layers).unwrap(), height(count - 1));
        for (from, way, first) in [(0.0, 1.0, 0), (top, -1.0, count - 1)] {
            let ray = Ray::new(Vec3::Y * from, Vec3::Y * way);
            let mut visits = vec![0; count];
            pile.for_each_ray_hit(&ray, f32::INFINITY, |found| visits[found.index] += 1);
            assert!(visits.iter().all(|&visits| visits == 1), "{count}");
            // The limit falls once, when the stack is at its fullest.
            let hidden = pile.filtered(|index| index == first || index == count / 2);
            assert_eq!(hidden.ray_cast(&ray, f32::INFINITY).unwrap().index, first);
        }
    }
}

#[test]
fn equals_the_loop_on_generated_levels() {
    check_level(&Level::generate(1), 1.0, DVec3::ZERO, 250);
    check_level(&Level::generate(2), 1.0, DVec3::new(5e3, -1e3, 1e4), 150);
    check_level(&Level::terrain(2001, 3), 1.0, DVec3::ZERO, 400);
}

#[test]
fn equals_the_loop_at_every_promised_scale() {
    for scale in [1e-11, 1e-6, 1e5, 3e10] {
        check_level(&Level::terrain(400, 4), scale, DVec3::ZERO, 600);
    }
}

#[test]
fn equals_the_loop_on_real_levels() {
    for file in Level::files_from_environment() {
        check_level(&Level::load(file).unwrap(), 1.0, DVec3::ZERO, 200);
    }
}

#[test]
fn equals_the_loop_at_every_length() {
    let mut random = Random::new(1);
    for len in (0..=33).chain([64, 65, 1000]) {
        let triangles: Vec<_> = (0..len).map(|_| Triangle::scattered(&mut random)).collect();
        let mesh = mesh(&triangles);
        for _ in 0..40 {
            assert_equals_loop(&mesh, &triangles, &inquiry(&mut random));
        }
    }
}

#[test]
fn equals_the_loop_on_hard_cases() {
    let mut built = 0;
    for_hard_cases::<Triangle<Vec3>>(150, |members, inquiry| {
        // A near copy may stray just past the largest coordinate allowed.
        if let Ok(mesh) = Mesh::from_triangles(members) {
            assert_equals_loop(&mesh, members, inquiry);
            built += 1;
        }
    });
    assert!(built > 15_000);
}

#[test]
fn a_far_triangle_does_not_slow_queries_elsewhere() {
    let mut triangles = triangles(&Level::terrain(20_000, 1), 1.0, DVec3::ZERO);
    triangles.push(triangles[0].translated(Vec3::splat(1e11)));
    let (mesh, asked) = (mesh(&triangles), std::cell::Cell::new(0));
    let counting = mesh.filtered(|_| {
        asked.set(asked.get() + 1);
        true
    });
    let ball = Sphere::new(Vec3::Y * 50.0, 0.4);
    assert!(counting.sweep(&ball, Vec3::Y * -100.0).is_some());
    assert!(counting.closest_point(ball.center).is_some());
    assert!(asked.get() < 100, "{} triangles were asked", asked.get());
}

#[test]
fn threads_share_a_mesh() {
    let triangles = triangles(&Level::terrain(500, 1), 1.0, DVec3::ZERO);
    let mesh = std::sync::Arc::new(mesh(&triangles));
    let inquiry = inquiry_near(&triangles, 1.0, &mut Random::new(1));
    let workers = [(); 2].map(|()| {
        let (mesh, inquiry) = (mesh.clone(), inquiry.clone());
        std::thread::spawn(move || Answers::of_set(&*mesh, &inquiry))
    });
    for worker in workers {
        assert_eq!(
            worker.join().unwrap(),
            Answers::of_loop(triangles.iter().enumerate(), &inquiry)
        );
    }
}
