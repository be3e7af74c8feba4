//! Blades, doors, wheels and propellers, with times worked out by hand.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use approx::assert_abs_diff_eq;
use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::{Aabb, Capsule, Obb, Sphere, contact, distance, rigid_sweep};

use super::case::{Motion, Turning, turn};
use crate::support::random::Random;
use crate::support::spec::{Axis, Spec};

const UPRIGHT: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// From the origin along +X, and at most 2 mm thick.
fn blades() -> [Spec; 5] {
    let tip = Vec3::X * 2.0;
    [
        Spec::Segment(Vec3::ZERO, tip),
        Spec::Capsule(Vec3::ZERO, tip, 0.001),
        Spec::Triangle(Vec3::Z * 0.05, Vec3::Z * -0.05, tip),
        Spec::Obb(Vec3::X, vec3(1.0, 0.001, 0.05), UPRIGHT),
        Spec::Cylinder(Axis::Ends(Vec3::ZERO, tip), 0.001),
    ]
}

#[test]
fn a_thin_blade_never_passes_a_wire() {
    let mut random = Random::new(1);
    for blade in blades().repeat(150) {
        let (angle, reach) = (random.range(0.05, 6.2), random.range(0.2, 1.9));
        let foot = (DVec3::new(angle.cos(), angle.sin(), 0.0) * reach).as_vec3();
        let wire = Spec::Segment(foot - Vec3::Z, foot + Vec3::Z);
        let spin = angle * random.magnitude(1.001, 300.0);
        let tolerance = random.pick(&[0.0, 1e-4, 1e-3]);
        let case = Turning::new(
            blade,
            turn(Vec3::Z * spin as f32, Vec3::ZERO),
            wire,
            tolerance,
        );
        for (case, sign) in [(case, -1.0), (case.swapped(), 1.0)] {
            let hit = case.sweep().unwrap_or_else(|| panic!("{case:?}"));
            let early_by = (angle - f64::from(hit.t) * spin) * reach;
            assert!(
                hit.converged && (-1e-5..0.0021).contains(&early_by),
                "{hit:?} for {case:?}"
            );
            let ahead = Vec3::Z.cross(foot).normalize();
            assert!(sign * hit.normal.dot(ahead) > 0.99, "{hit:?} for {case:?}");
        }
    }
}

#[test]
fn two_thin_blades_that_tumble_are_never_late() {
    let (mut random, mut hits) = (Random::new(2), 0);
    for (a, b) in blades().into_iter().flat_map(|a| blades().map(|b| (a, b))) {
        let is_curved = a.bound().max(b.bound()) > 8.0;
        for _ in 0..if is_curved { 10 } else { 150 } {
            let place = random.direction() * random.range(0.3, 1.5);
            let mut tumble = |heading: DVec3, pivot: DVec3| {
                let spin = random.direction() * random.range(0.0, 7.0);
                Motion::new(
                    (heading * random.range(0.0, 1.0)).as_vec3(),
                    spin.as_vec3(),
                    pivot.as_vec3(),
                )
            };
            let case = Turning {
                a,
                motion_a: tumble(place, DVec3::X),
                b: b.moved(place),
                motion_b: tumble(-place, DVec3::X + place),
                tolerance: 0.001,
            };
            let hit = case.checked();
            assert!(hit.is_none_or(|hit| hit.converged), "{case:?}");
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_box_that_only_turns_strikes_the_floor_with_its_edge() {
    // The edge is √2 from the axis, and so it is 1.2 down once it has turned this far.
    let angle = (1.2 / 2f32.sqrt()).asin() - PI / 4.0;
    let floors = [
        Spec::HalfSpace(Vec3::Y, -1.2),
        Spec::Plane(Vec3::NEG_Y, 1.2),
        Spec::Aabb(vec3(-50.0, -9.0, -50.0), vec3(50.0, -1.2, 50.0)),
        Spec::Triangle(
            vec3(-9.0, -1.2, -9.0),
            vec3(-9.0, -1.2, 20.0),
            vec3(20.0, -1.2, -9.0),
        ),
    ];
    // A whole turn ends where it began, and the ends of a quarter turn are clear too.
    for (floor, spin) in floors
        .into_iter()
        .flat_map(|floor| [FRAC_PI_2, TAU, 100.0 * TAU].map(|spin| (floor, spin)))
    {
        let cube = Spec::Aabb(-Vec3::ONE, Vec3::ONE);
        let hit = Turning::new(cube, turn(Vec3::Z * spin, Vec3::ZERO), floor, 1e-4)
            .checked()
            .unwrap();
        assert!(hit.converged && !hit.started_overlapping);
        assert_abs_diff_eq!(hit.t * spin, angle, epsilon = 3e-4);
        assert_abs_diff_eq!(hit.normal, Vec3::Y, epsilon = 1e-5);
        assert_abs_diff_eq!(hit.point.x, -(2f32 - 1.44).sqrt(), epsilon = 1e-3);

        // The floor may as well turn the other way.
        let tilting = Turning {
            motion_b: turn(Vec3::Z * -spin, Vec3::ZERO),
            ..Turning::new(cube, Motion::still(), floor, 1e-4)
        };
        assert_abs_diff_eq!(tilting.checked().unwrap().t * spin, angle, epsilon = 3e-3);
    }
}

/// A door 0.9 wide and 4 cm thick, which hangs from the Y axis by its front edge and opens towards +Z.
fn door() -> Spec {
    Spec::Aabb(vec3(0.0, 0.0, -0.04), vec3(0.9, 2.0, 0.0))
}

#[test]
fn a_door_skims_its_frame() {
    for gap in [0.01, 0.002, 0.0003] {
        // The back of the free edge swings out to √(0.9² + 0.04²).
        let jamb = 0.9f32.hypot(0.04) + gap;
        let frame = [
            Spec::Aabb(vec3(-5.0, -1.0, -5.0), vec3(5.0, -gap, 5.0)),
            Spec::HalfSpace(Vec3::Y, -gap),
            Spec::Aabb(vec3(-0.2, 2.0 + gap, -0.1), vec3(1.1, 2.2, 0.1)),
            Spec::Aabb(vec3(jamb, 0.0, -0.1), vec3(1.1, 2.0, 0.1)),
            Spec::Aabb(vec3(-0.2, 0.0, -0.1), vec3(-gap, 2.0, -gap)),
            Spec::Cylinder(
                Axis::Ends(vec3(-0.02, 0.0, 0.0), vec3(-0.02, 2.0, 0.0)),
                0.02 - gap,
            )
            .moved(DVec3::NEG_Z * 0.001),
        ];
        for (index, part) in frame.into_iter().enumerate() {
            let opening = if index == 5 { 0.05 } else { 2.0 };
            let case = Turning::new(door(), turn(Vec3::NEG_Y * opening, Vec3::ZERO), part, 1e-4);
            assert_eq!(case.checked(), None, "{case:?}");
        }
        let tight = Spec::Aabb(vec3(0.9005, 0.0, -0.1), vec3(1.1, 2.0, 0.1));
        let hit = Turning::new(door(), turn(Vec3::NEG_Y * 2.0, Vec3::ZERO), tight, 1e-5).checked();
        let angle = 0.04f32.atan2(0.9) - (0.9005 / 0.9f32.hypot(0.04)).acos();
        assert_abs_diff_eq!(hit.unwrap().t * 2.0, angle, epsilon = 1e-3);
    }
}

#[test]
fn what_hovers_at_the_axis_of_a_tilting_board_is_never_touched() {
    let board = Spec::Aabb(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
    let center = Vec3::Y * 0.102;
    let hovering = [
        Spec::Sphere(center, 0.1),
        Spec::Capsule(center - Vec3::Z, center + Vec3::Z, 0.1),
        Spec::Cylinder(Axis::Ends(center - Vec3::Z, center + Vec3::Z), 0.1),
    ];
    for (shape, spin) in hovering
        .into_iter()
        .flat_map(|shape| [0.1, 3.0, 20.0].map(|spin| (shape, spin)))
    {
        let case = Turning::new(board, turn(Vec3::Z * spin, center), shape, 0.001);
        assert_eq!(
            (case.sweep(), case.swapped().sweep()),
            (None, None),
            "{case:?}"
        );
    }
}

#[test]
fn shapes_that_turn_together_keep_their_gap() {
    let mut random = Random::new(3);
    for _ in 0..50 {
        let spin = random.direction() * random.range(0.0, 6.0);
        let motion = Motion::new(
            random.within(5.0).as_vec3(),
            spin.as_vec3(),
            random.within(2.0).as_vec3(),
        );
        let deck = Spec::Aabb(vec3(-4.0, -1.0, -4.0), vec3(4.0, -0.005, 4.0));
        let case = Turning {
            motion_b: motion,
            ..Turning::new(Spec::Aabb(Vec3::ZERO, Vec3::ONE), motion, deck, 0.001)
        };
        assert_eq!(case.sweep(), None, "{case:?}");
    }
}

#[test]
fn a_wheel_spins_any_number_of_turns_over_the_road_and_stops_at_the_kerb() {
    let wheel = Spec::Cylinder(Axis::Ends(Vec3::Z * -0.1, Vec3::Z * 0.1), 0.5);
    let road = Spec::Aabb(vec3(-9.0, -2.0, -9.0), vec3(9.0, -0.502, 9.0));
    let kerb = Spec::Aabb(vec3(3.0, -2.0, -9.0), vec3(9.0, -0.3, 9.0));
    for spin in [1.0, 30.0, 1e3, 1e5] {
        let motion = Motion::new(Vec3::X * 4.0, Vec3::NEG_Z * spin, Vec3::ZERO);
        assert_eq!(Turning::new(wheel, motion, road, 0.001).sweep(), None);
        let hit = Turning::new(wheel, motion, kerb, 0.001).sweep().unwrap();
        assert!(hit.converged);
        assert_abs_diff_eq!(hit.t * 4.0, 2.6, epsilon = 0.002);
    }
}

#[test]
fn a_propeller_of_many_turns_meets_a_wall_when_its_tip_first_reaches_it() {
    let propeller = Spec::Obb(Vec3::ZERO, vec3(1.0, 0.01, 0.05), UPRIGHT);
    let wall = Spec::Aabb(vec3(6.0, -9.0, -9.0), vec3(7.0, 9.0, 9.0));
    for turns in [3.0, 20.0, 150.0, 1000.0] {
        let motion = Motion::new(Vec3::X * 10.0, Vec3::Z * turns * TAU, Vec3::ZERO);
        let hit = Turning::new(propeller, motion, wall, 0.001)
            .sweep()
            .unwrap();
        // A tip comes round every half turn.
        assert!(
            hit.converged && (0.4998..=0.5 + 0.5 / turns).contains(&hit.t),
            "{hit:?}"
        );
    }
}

#[test]
fn a_start_within_the_tolerance_hits_at_once_and_overlaps_only_if_it_touches() {
    let floor = Aabb::new(vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
    let leaving = Motion::new(Vec3::Y, Vec3::X, Vec3::Y);
    let sweep = |height: f32| {
        let ball = Sphere::new(Vec3::Y * height, 1.0);
        (
            rigid_sweep(&ball, leaving, &floor, Motion::still(), 0.01),
            contact(&ball, &floor),
        )
    };
    for height in [0.75, 1.0, 1.005] {
        let (Some(hit), touch) = sweep(height) else {
            panic!("no hit from {height}");
        };
        assert_eq!((hit.t, hit.point, hit.normal), (0.0, Vec3::ZERO, Vec3::Y));
        assert_eq!(
            (hit.started_overlapping, hit.converged),
            (touch.is_some(), true)
        );
        assert_eq!(
            (hit.started_overlapping, hit.depth),
            (height <= 1.0, (1.0 - height).max(0.0))
        );
    }
    assert_eq!(sweep(1.02).0, None);
}

#[test]
fn a_door_closes_on_a_character_at_any_frame_rate_and_far_from_the_origin() {
    for (rate, site) in [15.0, 60.0, 240.0]
        .into_iter()
        .flat_map(|rate| [0.0, 2000.0].map(|site| (rate, site)))
    {
        let (hinge, speed) = (vec3(site, 0.0, -site), 9.0);
        let character =
            Capsule::new(vec3(0.0, 0.3, 0.6), vec3(0.0, 1.5, 0.6), 0.3).translated(hinge);
        let leaf = Obb::new(vec3(0.45, 1.0, 0.0), vec3(0.45, 1.0, 0.02), UPRIGHT);
        let (mut angle, mut is_stopped) = (0.0, false);
        for _ in 0..rate as usize {
            let (from, to) = (
                Quat::from_rotation_y(-angle),
                Quat::from_rotation_y(-angle - speed / rate),
            );
            let (placed, motion) = (
                leaf.transformed(from, hinge),
                Motion::between(from, hinge, to, hinge),
            );
            assert!(distance(&placed, &character) > 0.0);
            let hit = rigid_sweep(&placed, motion, &character, Motion::still(), 0.005);
            angle += hit.map_or(1.0, |hit| hit.t) * speed / rate;
            is_stopped = hit.is_some_and(|hit| hit.t == 0.0);
        }
        assert!(is_stopped);
        if site == 0.0 {
            let stopped = leaf.transformed(Quat::from_rotation_y(-angle), hinge);
            let back = turn(Vec3::Y * 0.1, hinge);
            assert_eq!(
                rigid_sweep(&stopped, back, &character, Motion::still(), 0.0),
                None
            );
        }
        assert_abs_diff_eq!(angle, (0.32f32 / 0.6).acos(), epsilon = 0.011);
    }
}
