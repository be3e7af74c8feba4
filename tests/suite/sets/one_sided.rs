//! The view of a mesh without hits from behind.

use glam::{Quat, Vec3};
use sweepcast::{Mesh, Ray, ShapeSet, Sphere};

use crate::level::Level;
use crate::support::random::Random;

/// Triangle 0 is at y = 0 and faces up. Triangle 1 is at y = 4 and faces down.
fn floor_and_ceiling() -> Mesh<Vec3> {
    let [a, b, c] = [(-8.0, -8.0), (-8.0, 16.0), (16.0, -8.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Mesh::from_soup(&[a, b, c, a.with_y(4.0), c.with_y(4.0), b.with_y(4.0)]).unwrap()
}

#[test]
fn rays_and_sweeps_pass_a_back_and_stop_at_the_next_front() {
    let mesh = floor_and_ceiling();
    let (ray, ball) = (
        Ray::new(Vec3::Y * -2.0, Vec3::Y),
        Sphere::new(Vec3::Y * 7.0, 1.0),
    );
    assert_eq!(
        mesh.ray_cast(&ray, 9.0).map(|h| (h.index, h.hit.t)),
        Some((0, 2.0))
    );
    assert_eq!(
        mesh.one_sided()
            .ray_cast(&ray, 9.0)
            .map(|h| (h.index, h.hit.t)),
        Some((1, 6.0))
    );
    assert!(mesh.ray_blocked(&ray, 0.0, 5.0) && !mesh.one_sided().ray_blocked(&ray, 0.0, 5.0));
    let landing = mesh.one_sided().sweep(&ball, Vec3::Y * -8.0).unwrap();
    assert_eq!(
        (landing.index, landing.hit.t, landing.hit.normal),
        (0, 0.75, Vec3::Y)
    );
}

#[test]
fn a_touch_counts_only_from_the_front() {
    let mesh = floor_and_ceiling();
    for (height, is_in_front) in [(0.5, true), (-0.5, false)] {
        let ball = Sphere::new(Vec3::Y * height, 1.0);
        let mut contacts = 0;
        mesh.one_sided().for_each_contact(&ball, |_| contacts += 1);
        assert_eq!(contacts, usize::from(is_in_front));
        for motion in [Vec3::ZERO, Vec3::Y, Vec3::NEG_Y, Vec3::X] {
            assert_eq!(mesh.one_sided().sweep(&ball, motion).is_some(), is_in_front);
        }
        assert!(mesh.one_sided().any_overlap(&ball));
        assert_eq!(
            mesh.one_sided().closest_point(ball.center).unwrap().hit,
            Vec3::ZERO
        );
    }
}

#[test]
fn it_composes_with_the_other_views() {
    let mesh = floor_and_ceiling();
    let upside_down = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
    let world = (mesh.one_sided().filtered(|index| index == 1))
        .chain(mesh.one_sided().placed(upside_down, Vec3::Y * -10.0));
    let first = world
        .ray_cast(&Ray::new(Vec3::Y * 9.0, Vec3::NEG_Y), 99.0)
        .unwrap();
    assert_eq!(
        (first.index, first.hit.t, first.hit.normal),
        (3, 23.0, Vec3::Y)
    );
}

#[test]
fn a_solid_with_sharp_edges_stops_from_outside_what_it_would_stop_anyway() {
    let mut wedge = Level::default();
    wedge.add_ramp([-1.0, 0.0, -1.0], [1.0, 0.3, 1.0]);
    let mesh = Mesh::new(&wedge.vertices, &wedge.triangles).unwrap();
    let mut random = Random::new(1);
    let mut hits = 0;
    for _ in 0..5000 {
        let start = random.direction() * 3.0;
        let ball = Sphere::new(start.as_vec3().to_array(), random.range(0.0, 0.5) as f32);
        let motion = ((random.within(1.2) - start) * 2.0).as_vec3().to_array();
        if let Some(expected) = mesh.sweep(&ball, motion) {
            let found = mesh.one_sided().sweep(&ball, motion).unwrap();
            approx::assert_abs_diff_eq!(found.hit.t, expected.hit.t, epsilon = 1e-4);
            hits += 1;
        }
    }
    assert!(hits > 1000);
}
