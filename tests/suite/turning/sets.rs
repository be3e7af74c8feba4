//! Rigid sweeps through sets. That each equals its loop is among the tests of all sets.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Capsule, Mesh, Segment, ShapeSet};

use super::case::{Motion, turn};
use crate::level::Level;
use crate::sets::scenes::{mesh, triangles};
use crate::support::random::Random;

/// Triangle 0 is at y = 1 and faces up. Triangle 1 is at y = 1.5 and faces down.
fn two_sheets() -> Mesh<Vec3> {
    let [a, b, c] = [(-8.0, -8.0), (-8.0, 16.0), (16.0, -8.0)].map(|(x, z)| vec3(x, 1.0, z));
    Mesh::from_soup(&[a, b, c, a.with_y(1.5), c.with_y(1.5), b.with_y(1.5)]).unwrap()
}

#[test]
fn a_sword_swings_up_through_views_and_a_world() {
    let sheets = two_sheets();
    let (sword, swing) = (
        Segment::new(Vec3::ZERO, Vec3::X * 2.0),
        turn(Vec3::Z * 3.0, Vec3::ZERO),
    );
    let check =
        |found: Option<sweepcast::Indexed<sweepcast::RigidHit<Vec3>>>, member, height: f32| {
            let found = found.unwrap();
            assert_eq!((found.index, found.part), member);
            assert_abs_diff_eq!(found.hit.t * 3.0, (height / 2.0).asin(), epsilon = 1e-3);
            let tip = vec3((4.0 - height * height).sqrt(), height, 0.0);
            assert_abs_diff_eq!(found.hit.point, tip, epsilon = 1e-3);
            assert_abs_diff_eq!(found.hit.normal, Vec3::NEG_Y, epsilon = 1e-5);
        };
    check(sheets.rigid_sweep(&sword, swing, 1e-4), (0, 0), 1.0);
    check(
        sheets.one_sided().rigid_sweep(&sword, swing, 1e-4),
        (1, 0),
        1.5,
    );
    check(
        sheets
            .filtered(|index| index == 1)
            .rigid_sweep(&sword, swing, 1e-4),
        (1, 0),
        1.5,
    );
    let (over, lift) = (Quat::from_rotation_x(std::f32::consts::PI), Vec3::Y * 2.25);
    check(
        sheets.placed(over, lift).rigid_sweep(&sword, swing, 1e-4),
        (1, 0),
        0.75,
    );

    let site = [5e6, -3e6, 1e6];
    let mut world = CollisionWorld::new();
    world.insert(Collider::new(Segment::new(Vec3::Y, Vec3::ONE)), ());
    world.insert(
        Collider::new(sheets)
            .with_pose(over, lift)
            .with_origin(site),
        (),
    );
    check(
        world.around(site).rigid_sweep(&sword, swing, 1e-4),
        (1, 1),
        0.75,
    );
}

#[test]
fn a_spinning_blade_that_drops_on_a_terrain_stays_above_it() {
    let triangles = triangles(&Level::terrain(2000, 1), 1.0, Default::default());
    let (terrain, mut random) = (mesh(&triangles), Random::new(1));
    let top = terrain.aabb().unwrap().max.y;
    for rate in [15.0, 60.0, 240.0].repeat(20) {
        let mut center = random.within(3.0).as_vec3().with_y(top + 2.0);
        let half = random.direction().as_vec3();
        let mut blade = Capsule::new(center - half, center + half, 0.001);
        let spin = (random.direction() * random.magnitude(1.0, 300.0)).as_vec3();
        let landed = (0..1000).any(|_| {
            let motion = Motion::new(Vec3::NEG_Y * 30.0 / rate, spin / rate, center);
            let found = terrain.rigid_sweep(&blade, motion, 0.001);
            let t = found.map_or(1.0, |found| found.hit.t);
            (blade, center) = (motion.apply(&blade, t), motion.apply_to_point(center, t));
            assert!(!terrain.any_overlap(&blade) && found.is_none_or(|found| found.hit.converged));
            found.is_some()
        });
        let mut gap = f32::INFINITY;
        terrain.for_each_contact_within(&blade, 1.0, |near| gap = gap.min(-near.hit.depth));
        assert!(landed && gap <= 0.001_01, "{gap}");
    }
}

#[test]
fn a_plank_that_tips_on_a_one_sided_deck_hits_whichever_end_sinks() {
    let center = Vec3::Y * 1.0505;
    let plank = sweepcast::Aabb::from_center_half_extents(center, vec3(1.0, 0.05, 0.1));
    for spin in [-0.2, 0.2] {
        let found =
            two_sheets()
                .one_sided()
                .rigid_sweep(&plank, turn(Vec3::Z * spin, center), 0.001);
        assert_eq!(
            found.map(|found| (found.index, found.hit.t)),
            Some((0, 0.0))
        );
    }
}
