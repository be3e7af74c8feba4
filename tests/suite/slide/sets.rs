//! Every convex shape, and sets other than a mesh.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, Obb, Plane,
    Segment, ShapeSet, Sphere, Triangle, batch,
};

use crate::level::Level;

const FORWARD: Vec3 = vec3(0.0, -0.01, 0.05);

fn mover() -> Mover<Vec3> {
    Mover::new(Vec3::Y, 0.01)
        .step_height(0.3)
        .snap_distance(0.3)
}

fn player(feet: Vec3) -> Capsule<Vec3> {
    Capsule::new(feet + Vec3::Y * 0.41, feet + Vec3::Y * 1.41, 0.4)
}

#[test]
fn every_convex_shape_climbs_a_step_and_stops_at_a_wall() {
    let level = [
        Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0)),
        Aabb::new(vec3(-9.0, 0.0, 1.5), vec3(9.0, 0.2, 9.0)),
        Aabb::new(vec3(-9.0, 0.0, 5.0), vec3(9.0, 9.0, 9.0)),
    ];
    let tilt = Quat::from_scaled_axis(vec3(0.3, 0.5, 0.2));
    let shapes: [AnyConvex<Vec3>; 13] = [
        ConvexPolyhedron::from_points(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])
            .unwrap()
            .transformed(tilt, Vec3::Y)
            .into(),
        Cylinder::from_center(Vec3::Y, 0.5, 0.3, Quat::IDENTITY).into(),
        Cylinder::from_center(Vec3::Y, 0.5, 0.3, tilt).into(),
        Cone::new(Vec3::Y, Vec3::Y * 2.0, 0.4).into(),
        Cone::new(Vec3::Y * 2.0, Vec3::Y, 0.4).into(),
        Sphere::new(Vec3::Y, 0.1).into(),
        Sphere::new(Vec3::Y, 0.0).into(),
        Capsule::new(vec3(0.0, 1.0, -0.5), vec3(0.3, 1.2, 0.5), 0.3).into(),
        Segment::new(Vec3::Y, Vec3::Y * 2.0).into(),
        Aabb::from_center_half_extents(Vec3::Y, Vec3::splat(0.3)).into(),
        Obb::new(Vec3::Y, vec3(0.3, 0.5, 0.2), tilt).into(),
        Triangle::new(Vec3::Y, vec3(0.5, 2.0, 0.3), vec3(-0.5, 2.0, -0.3)).into(),
        Triangle::new(Vec3::Y, vec3(0.5, 1.0, 0.3), vec3(-0.5, 1.0, 0.6)).into(),
    ];
    for mut shape in shapes {
        let mut ground = None;
        for frame in 0..130 {
            let motion = if frame == 0 {
                Vec3::NEG_Y * 3.0
            } else {
                FORWARD
            };
            let movement = mover().move_and_slide(&shape, motion, &level);
            shape = shape.translated(movement.displacement);
            ground = movement.ground;
        }
        let bounds = shape.aabb();
        assert_abs_diff_eq!(bounds.min.y, 0.21, epsilon = 1e-3);
        assert_abs_diff_eq!(bounds.max.z, 4.99, epsilon = 1e-3);
        assert_eq!(ground.unwrap().index, 1, "{shape:?}");
    }
}

#[test]
fn a_level_chained_with_crates_and_a_placed_platform_is_one_world() {
    let mut ground = Level::default();
    ground.add_ground(1, 40.0, |_, _| 0.0);
    let vertices: Vec<Vec3> = ground.vertices.into_iter().map(Vec3::from).collect();
    let level = Mesh::new(&vertices, &ground.triangles).unwrap();
    let crates: batch::Aabbs<Vec3> = [
        Aabb::new(vec3(-1.0, 0.0, 2.0), vec3(1.0, 0.25, 4.0)),
        Aabb::new(vec3(-1.0, 0.0, 7.0), vec3(1.0, 2.0, 8.0)),
    ]
    .into_iter()
    .collect();
    let platform = [Aabb::from_center_half_extents(
        Vec3::ZERO,
        vec3(2.0, 0.1, 1.0),
    )];
    let quarter_turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let placed = platform.placed(quarter_turn, vec3(0.0, 0.4, 6.0));
    let solids = level.chain(&crates);
    let world = solids.chain(&placed);

    let (mut feet, mut grounds, mut walls) = (Vec3::X * 0.2, Vec::new(), Vec::new());
    for _ in 0..160 {
        let movement = mover().move_and_slide_with(&player(feet), FORWARD, &world, |found| {
            walls.extend((found.hit.normal.y < 0.5).then_some(found.index));
        });
        feet += movement.displacement;
        grounds.push(movement.ground.unwrap().index.max(1));
    }
    grounds.dedup();
    walls.dedup();
    assert_eq!((grounds, walls), (vec![1, 2, 4], vec![3]));
    assert_abs_diff_eq!(feet, vec3(0.2, 0.5, 6.59), epsilon = 1e-3);
}

#[test]
fn round_steps_are_climbed_and_a_steep_cone_is_not() {
    for origin in [Vec3::ZERO, vec3(2000.0, 100.0, -3000.0)] {
        let at = |height: f32| origin + vec3(0.0, height, 5.0);
        let dais: [AnyConvex<Vec3>; 4] = [
            Cylinder::new(at(-1.0), at(0.0), 9.0).into(),
            Cylinder::new(at(0.0), at(0.2), 4.0).into(),
            Cylinder::new(at(0.2), at(0.45), 3.0).into(),
            Cone::new(at(0.45), at(3.0), 1.0).into(),
        ];
        let barrel = Cylinder::new(origin + Vec3::Y * 0.01, origin + Vec3::Y * 1.8, 0.4);
        for mut shape in [AnyConvex::from(player(origin)), barrel.into()] {
            let mut grounds = Vec::new();
            for _ in 0..120 {
                let movement = mover().move_and_slide(&shape, FORWARD, &dais);
                shape = shape.translated(movement.displacement);
                grounds.push(movement.ground.unwrap().index);
            }
            grounds.dedup();
            assert_eq!(grounds, [0, 1, 2]);
            assert_abs_diff_eq!(shape.aabb().min.y - origin.y, 0.46, epsilon = 3e-3);
        }
    }
}

#[test]
fn a_rising_platform_lifts_the_shape() {
    let platform = [Aabb::new(vec3(-2.0, -0.5, -2.0), vec3(2.0, 0.0, 2.0))];
    let mut feet = Vec3::ZERO;
    for frame in 1..=50 {
        let height = Vec3::Y * 0.04 * frame as f32;
        let placed = platform.placed(Quat::IDENTITY, height);
        let movement = mover().move_and_slide(&player(feet), Vec3::NEG_Y * 0.003, &placed);
        feet += movement.displacement;
        assert_abs_diff_eq!(feet, height, epsilon = 1e-3);
        assert!(movement.ground.is_some());
    }
}

#[test]
fn a_shape_deep_inside_a_solid_comes_out() {
    let ground = [HalfSpace::new(Plane::new(Vec3::Y, 0.0))];
    let movement = mover().move_and_slide(&player(Vec3::NEG_Y * 50.0), Vec3::X, &ground);
    assert_abs_diff_eq!(movement.displacement, vec3(1.0, 50.0, 0.0), epsilon = 1e-3);
}

#[test]
fn a_crate_does_not_push_the_shape_through_a_thin_wall() {
    let wall = [Plane::new(Vec3::X, 0.45)];
    let pusher = [Aabb::new(vec3(-9.0, -9.0, -9.0), vec3(0.6, 9.0, 9.0))];
    let movement = mover().move_and_slide(&player(Vec3::ZERO), FORWARD, &wall.chain(&pusher));
    assert!(movement.wedged && movement.displacement == Vec3::ZERO);
}

#[test]
fn up_may_change_from_frame_to_frame_on_a_small_planet() {
    let planet = [Sphere::new(Vec3::ZERO, 5.0)];
    let (mut center, mut lowest) = (Vec3::Y * 5.41, 0.0_f32);
    for _ in 0..340 {
        let up = center.normalize();
        let motion = up.cross(Vec3::X) * 0.1 - up * 0.003;
        let mover = Mover::new(up, 0.01).snap_distance(0.1);
        let movement = mover.move_and_slide(&Sphere::new(center, 0.4), motion, &planet);
        center += movement.displacement;
        lowest = lowest.min(center.y);
        assert_abs_diff_eq!(center.length(), 5.41, epsilon = 1e-3);
        assert!(movement.ground.is_some());
    }
    assert!(lowest < -5.4 && center.y > 5.4);
}

#[test]
fn an_empty_set_and_plain_arrays_work() {
    let nothing: &[Sphere<[f32; 3]>] = &[];
    let ball = Sphere::new([0.0; 3], 1.0);
    let movement =
        Mover::new([0.0, 0.0, 1.0], 0.01).move_and_slide(&ball, [1.0, 2.0, -3.0], nothing);
    assert_eq!(
        (movement.displacement, movement.ground),
        ([1.0, 2.0, -3.0], None)
    );
}

#[test]
fn a_one_way_platform_lets_a_jump_through_and_then_holds() {
    let corners = [
        vec3(-9.0, 2.0, -9.0),
        vec3(0.0, 2.0, 9.0),
        vec3(9.0, 2.0, -9.0),
    ];
    let platform = Mesh::from_soup(&corners).unwrap();
    let (mut feet, mut rise, mut ground) = (Vec3::ZERO, 0.2, None);
    for _ in 0..90 {
        let movement = mover().move_and_slide(&player(feet), Vec3::Y * rise, &platform.one_sided());
        (feet, ground) = (feet + movement.displacement, movement.ground);
        rise = if ground.is_some() {
            -0.005
        } else {
            rise - 0.005
        };
    }
    assert_abs_diff_eq!(feet, Vec3::Y * 2.0, epsilon = 1e-3);
    assert!(ground.is_some());
}

#[test]
fn a_dash_that_grazes_a_room_stays_in_it_and_out_of_its_walls() {
    let mut level = Level::default();
    level.add_block([-5.0, 0.0, -5.0], [5.0, 4.0, 5.0]);
    let room = Mesh::new(
        &level
            .vertices
            .iter()
            .copied()
            .map(Vec3::from)
            .collect::<Vec<_>>(),
        &level.triangles,
    )
    .unwrap();
    let dashes = [
        (
            0.0,
            vec3(-4.599_988_5, 2.199_990_3, -4.599_990_4),
            vec3(650.6927, 0.041_312_62, 759.3411),
        ),
        (
            0.01,
            vec3(-4.59, 2.19, -4.59),
            vec3(-915_594.0, -402_103.0, -84.0),
        ),
    ];
    for (skin, feet, dash) in dashes {
        let capsule = Capsule::new(feet + Vec3::Y * 0.4, feet + Vec3::Y * 1.4, 0.4);
        let end = feet
            + Mover::new(Vec3::Y, skin)
                .move_and_slide(&capsule, dash, &room)
                .displacement;
        let beyond = (end - Vec3::Y * 1.1).abs() - vec3(4.6, 1.1, 4.6);
        assert!(beyond.max_element() < 1e-5, "{end}");
    }
}

#[test]
fn the_floor_behind_a_leaning_wall_holds_nothing_up() {
    let corners = [
        vec3(-9.0, 0.0, 0.0),
        vec3(9.0, 0.0, 0.0),
        vec3(0.0, 5.0, 1.0),
    ];
    let (wall, floor) = (
        Mesh::from_soup(&corners).unwrap(),
        [HalfSpace::new(Plane::new(Vec3::Y, 0.0))],
    );
    let mover = Mover::new(Vec3::Y, 0.1).step_height(0.3);
    let mut block = Aabb::new(vec3(-0.4, 0.6, -0.9), vec3(0.4, 2.4, -0.1));
    for _ in 0..100 {
        block = block.translated(
            mover
                .move_and_slide(&block, FORWARD, &wall.chain(&floor))
                .displacement,
        );
    }
    assert_abs_diff_eq!(block.min.y, 0.1, epsilon = 0.01);
}
