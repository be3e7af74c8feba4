//! Sweeps that `ignore_separating` skips, one after another, as a game makes them.

use glam::{Quat, Vec3, vec3};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, Obb, Plane,
    Segment, ShapeSet, Sphere, SweepOptions, Triangle,
};

use crate::support::random::Random;

const SLIDING: SweepOptions = SweepOptions::new().ignore_separating(true);

/// How far every floor reaches from its middle.
const HALF_WIDTH: f32 = 9.0;

/// 8·ε·S on a floor whose middle is at `x`.
fn tolerance(x: f32) -> f32 {
    8.0 * f32::EPSILON * (x + HALF_WIDTH)
}

/// Shapes whose lowest point is at the origin.
fn bodies(size: f32) -> [AnyConvex<Vec3>; 13] {
    let (up, aslant) = (Vec3::Y * size, vec3(0.3, 1.0, 0.2) * size);
    let corner_down = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y);
    [
        Sphere::new(up, size).into(),
        Capsule::new(up, up + aslant, size).into(),
        Capsule::new(up, up + Vec3::Z * size, size).into(),
        Aabb::from_center_half_extents(up, Vec3::splat(size)).into(),
        Obb::new(up * 3f32.sqrt(), Vec3::splat(size), corner_down).into(),
        Segment::new(Vec3::ZERO, aslant).into(),
        Segment::new(Vec3::ZERO, up).into(),
        Triangle::new(Vec3::ZERO, aslant, up - Vec3::X * size).into(),
        Cylinder::new(Vec3::ZERO, up, size).into(),
        Cylinder::new(up, up + Vec3::Z * size, size).into(),
        Cone::new(Vec3::ZERO, up, size).into(),
        Cone::new(up, Vec3::ZERO, 0.05 * size).into(),
        hull(&[Vec3::ZERO, aslant, up, up - Vec3::X * size]).into(),
    ]
}

fn hull(points: &[Vec3]) -> ConvexPolyhedron<Vec3> {
    ConvexPolyhedron::from_points(points).unwrap()
}

/// A floor at y = 0 around `x`, of `cells` blocks a side that taper downwards.
fn paved_floor(x: f32, cells: u16) -> Vec<ConvexPolyhedron<Vec3>> {
    let half = HALF_WIDTH / f32::from(cells);
    let top =
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, z)| vec3(x, 0.0, z) * half);
    let block = hull(&[top, top.map(|corner| corner * 0.75 - Vec3::Y)].concat());
    let along = |index: u16| f32::from(2 * index + 1) * half - HALF_WIDTH;
    let place =
        |cell: u16| block.translated(vec3(x + along(cell / cells), 0.0, along(cell % cells)));
    (0..cells * cells).map(place).collect()
}

/// A floor at y = 0 around `x`, of `cells` squares a side.
fn tiled_floor(x: f32, cells: u16) -> Mesh<Vec3> {
    let at = |i: u16, j: u16| {
        let along = |index: u16| HALF_WIDTH * (2.0 * f32::from(index) / f32::from(cells) - 1.0);
        vec3(x + along(i), 0.0, along(j))
    };
    let squares = (0..cells).flat_map(|i| (0..cells).map(move |j| (i, j)));
    let corners: Vec<Vec3> = squares
        .flat_map(|(i, j)| {
            [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)].map(|(di, dj)| at(i + di, j + dj))
        })
        .collect();
    let triangles: Vec<[u32; 3]> = (0..corners.len() as u32 / 3)
        .map(|t| [3 * t, 3 * t + 1, 3 * t + 2])
        .collect();
    Mesh::new(&corners, &triangles).unwrap()
}

/// Takes `step` for as long as it is skipped, and gives the depth at which it no longer is.
fn depth_when_stopped(
    floor: &impl ShapeSet<Vector = Vec3>,
    body: &AnyConvex<Vec3>,
    start: Vec3,
    step: Vec3,
    limit: f32,
) -> f32 {
    let mut position = start;
    while position.y > -limit
        && floor
            .sweep_with(&body.translated(position), step, SLIDING)
            .is_none()
    {
        position += step;
    }
    -position.y
}

fn assert_holds_up(floor: &impl ShapeSet<Vector = Vec3>, x: f32) {
    let tolerance = tolerance(x);
    for body in [0.1, 1.0].into_iter().flat_map(bodies) {
        for share in [0.002, 0.05, 0.4, 0.99, 1.4] {
            for drift in [0.0, 3.0 * share * tolerance] {
                let (start, step) = (
                    vec3(x, 0.3 * tolerance, 0.0),
                    vec3(0.0, -share * tolerance, drift),
                );
                let depth = depth_when_stopped(floor, &body, start, step, 4.0 * tolerance);
                assert!(
                    depth <= 3.0 * tolerance,
                    "{body:?} sank {depth} by steps of {step} at {x}"
                );
            }
        }
    }
}

#[test]
fn small_steps_do_not_add_up_to_a_tunnel() {
    for x in [0.0, 100.0, 5000.0] {
        let (middle, half) = (vec3(x, -1.0, 0.0), vec3(6.0, 1.0, 6.0));
        let corners = [(-9.0, -9.0), (0.0, 9.0), (9.0, -9.0)].map(|(dx, z)| vec3(x + dx, 0.0, z));
        assert_holds_up(&[Triangle::new(corners[0], corners[1], corners[2])], x);
        assert_holds_up(&tiled_floor(x, 4), x);
        assert_holds_up(&[Aabb::from_center_half_extents(middle, half)], x);
        assert_holds_up(&[Obb::new(middle, half, Quat::from_rotation_y(0.4))], x);
        assert_holds_up(&paved_floor(x, 3), x);
        assert_holds_up(&[Cylinder::new(middle - Vec3::Y, middle + Vec3::Y, 6.0)], x);
        assert_holds_up(&[Plane::new(Vec3::Y, 0.0)], x);
        assert_holds_up(&[HalfSpace::new(Plane::new(Vec3::Y, 0.0))], x);
    }
}

#[test]
fn small_steps_do_not_enter_a_round_shape() {
    let (x, center) = (700.0, vec3(700.0, -2.0, 0.0));
    let round: [AnyConvex<Vec3>; 3] = [
        Cylinder::new(center - Vec3::Z, center + Vec3::Z, 2.0).into(),
        Sphere::new(center, 2.0).into(),
        Capsule::new(center - Vec3::Z, center + Vec3::Z, 2.0).into(),
    ];
    for (floor, body) in round
        .chunks(1)
        .flat_map(|floor| bodies(0.5).map(|body| (floor, body)))
    {
        let step = Vec3::NEG_Y * 0.1 * tolerance(x);
        let depth = depth_when_stopped(&floor, &body, Vec3::X * x, step, 1.0);
        assert!(
            depth <= 3.0 * tolerance(x),
            "{body:?} sank {depth} into {floor:?}"
        );
    }
}

#[test]
fn a_ball_smaller_than_the_tolerance_stays_on_its_side() {
    let (x, floor) = (5000.0, tiled_floor(5000.0, 4));
    for radius in [0.2, 0.6, 1.0, 1.3].map(|share| share * tolerance(x)) {
        for start in [Vec3::X * x, vec3(x + 1.0, 0.0, 2.0)] {
            let (ball, step) = (
                Sphere::new(Vec3::Y * radius, radius).into(),
                Vec3::NEG_Y * 0.07 * radius,
            );
            assert!(depth_when_stopped(&floor, &ball, start, step, 1.0) < radius);
        }
    }
}

#[test]
fn a_flat_shape_does_not_pass_through_a_flat_floor() {
    let square =
        |x: f32, half: f32| Aabb::new(vec3(x - half, 0.0, -half), vec3(x + half, 0.0, half));
    let sheet = |x: f32, half: f32| hull(&square(x, half).vertices());
    let floors: [Vec<AnyConvex<Vec3>>; 5] = [
        vec![square(-4.5, 4.5).into(), square(4.5, 4.5).into()],
        vec![sheet(-4.5, 4.5).into(), sheet(4.5, 4.5).into()],
        vec![Obb::from(square(0.0, 9.0)).into()],
        vec![Cylinder::new(Vec3::ZERO, Vec3::ZERO, 9.0).into()],
        tiled_floor(0.0, 2)
            .triangles()
            .map(AnyConvex::from)
            .collect(),
    ];
    let flat: [AnyConvex<Vec3>; 4] = [
        Sphere::new(Vec3::ZERO, 0.0).into(),
        Segment::new(Vec3::NEG_X, Vec3::X).into(),
        Cylinder::new(Vec3::ZERO, Vec3::ZERO, 1.0).into(),
        sheet(0.0, 1.0).into(),
    ];
    for (floor, body) in floors
        .iter()
        .flat_map(|floor| flat.iter().map(move |body| (floor, body)))
    {
        for (height, step) in [(1e-4, 5e-6), (1e-4, 3e-7), (1.0, 2.0)] {
            let depth = depth_when_stopped(floor, body, Vec3::Y * height, Vec3::NEG_Y * step, 1e-3);
            assert!(depth <= 0.0, "{body:?} by {step} through {floor:?}");
        }
    }
}

#[test]
fn a_shape_that_starts_deep_cannot_work_its_way_through() {
    let (x, floor) = (5000.0, tiled_floor(5000.0, 1));
    for body in bodies(0.5) {
        for share in [1e-4, 1e-3, 0.3] {
            let (start, step) = (
                vec3(x + 3.0, -0.02, 1.0),
                Vec3::NEG_Y * share * tolerance(x),
            );
            let depth = depth_when_stopped(&floor, &body, start, step, 0.1);
            assert!(
                depth <= 0.02 * 1.26,
                "{body:?} sank to {depth} by steps of {step}"
            );
        }
    }
}

fn assert_no_seam_catches(floor: &impl ShapeSet<Vector = Vec3>, x: f32, random: &mut Random) {
    for body in [0.1, 1.0].into_iter().flat_map(bodies) {
        let step = Vec3::NEG_Y * 0.01 * tolerance(x);
        let depth = depth_when_stopped(floor, &body, vec3(x + 0.4, 0.0, 0.3), step, 1.0);
        for _ in 0..200 {
            let mut level = |reach: f64| {
                vec3(
                    random.range(-reach, reach) as f32,
                    0.0,
                    random.range(-reach, reach) as f32,
                )
            };
            // The tolerance is only the same where the coordinates are as large.
            let reach = if x == 0.0 { 0.3 } else { 4.0 };
            let (start, motion) = (level(reach) + vec3(x + 0.4, -depth, 0.3), level(2.0));
            let hit = floor.sweep_with(&body.translated(start), motion, SLIDING);
            assert_eq!(hit, None, "{body:?} from {start} by {motion}");
        }
    }
}

#[test]
fn seams_do_not_catch_a_shape_that_has_sunk_as_far_as_it_may() {
    let mut random = Random::new(1);
    for x in [0.0, 100.0, 5000.0] {
        assert_no_seam_catches(&tiled_floor(x, 12), x, &mut random);
        assert_no_seam_catches(&paved_floor(x, 12), x, &mut random);
    }
}

/// The loop of the manual's recipe, with gravity, and bounces that lose speed.
#[test]
fn a_ball_that_bounces_to_rest_stays_on_the_floor() {
    let mut random = Random::new(2);
    for scene in 0..100 {
        let mut between = |low: f64, high: f64| random.range(low, high) as f32;
        let (x, radius, restitution) = (
            between(500.0, 5000.0),
            between(0.05, 0.5),
            between(0.0, 0.8),
        );
        let (floor, rate) = (tiled_floor(x, 6), [15_u16, 30, 60, 144, 240][scene % 5]);
        let mut ball = Sphere::new(vec3(x, radius + between(0.0, 1.0), 0.0), radius);
        let mut velocity = vec3(between(-0.4, 0.4), 0.0, between(-0.4, 0.4));
        for _ in 0..15 * rate {
            let (mut time_left, mut bounces) = (1.0 / f32::from(rate), 0);
            velocity.y -= 9.81 * time_left;
            while let Some(found) = floor.sweep_with(&ball, velocity, SLIDING.max_t(time_left)) {
                ball = ball.translated(velocity * found.hit.t);
                velocity -= found.hit.normal * velocity.dot(found.hit.normal) * (1.0 + restitution);
                (time_left, bounces) = (time_left - found.hit.t, bounces + 1);
                assert!(bounces < 20, "the loop does not end in scene {scene}");
            }
            ball = ball.translated(velocity * time_left);
            if (ball.center - Vec3::X * x).abs().max_element() > HALF_WIDTH {
                break;
            }
            assert!(
                radius - ball.center.y <= 3.0 * tolerance(x),
                "{ball:?} sank in scene {scene}"
            );
        }
    }
}
