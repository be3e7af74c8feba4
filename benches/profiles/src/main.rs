//! Prints the nanoseconds that a few queries take, in whichever profile this was built.

#[path = "../../workloads/mod.rs"]
mod workloads;

use std::hint::black_box;
use std::time::Instant;

use glam::Vec3;
use sweepcast::{Capsule, Obb, ShapeSet, Triangle};

use workloads::meshes::Scene;
use workloads::pairs::{self, ask};

fn report<I, T>(name: &str, inputs: &[I], query: impl Fn(&I) -> T) {
    let pass = |_| {
        let start = Instant::now();
        for input in inputs {
            black_box(query(input));
        }
        start.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64
    };
    let least = (0..5).map(pass).fold(f64::INFINITY, f64::min);
    println!("{name}\t{least:.1}");
}

fn main() {
    report("sweep sphere-sphere", &pairs::swept(), |pair| {
        ask!(sweepcast::sphere_sphere_sweep, pair)
    });
    report("sweep sphere-triangle", &pairs::swept(), |pair| {
        ask!(sweepcast::sphere_triangle_sweep, pair)
    });
    let capsules = pairs::swept::<Capsule<Vec3>, Triangle<Vec3>>();
    report("sweep capsule-triangle", &capsules, |pair| {
        ask!(sweepcast::sweep, pair)
    });
    let boxes = pairs::still::<Obb<Vec3>, Obb<Vec3>>();
    report("contact obb-obb", &boxes, |(a, b)| sweepcast::contact(a, b));
    report("ray aabb", &pairs::rays(), |(ray, aabb)| {
        sweepcast::ray_aabb_intersect(ray, aabb)
    });
    report("closest point-triangle", &pairs::points(), |(point, b)| {
        sweepcast::point_triangle_closest(*point, b)
    });
    let scene = Scene::level();
    report("mesh ray", &scene.rays(), |ray| {
        scene.mesh.ray_cast(ray, f32::INFINITY)
    });
    report(
        "mesh sweep capsule",
        &scene.capsule_sweeps(),
        |(a, motion)| scene.mesh.sweep(a, *motion),
    );
}
