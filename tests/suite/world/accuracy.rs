//! Scaled, mirrored and posed colliders against the oracle, near the centre and far from it.

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, Vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{Compound, Mesh, ShapeSet, Triangle};

use crate::sets::scenes::scattered;
use crate::support::body::{Body, Hull, Rim, wide};
use crate::support::oracle::{depth_allowance, gap, point_gap, swept_gap};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};

/// One shape: alone, in a compound or in a mesh. The body is what it is once seen from `viewpoint`.
fn draw(viewpoint: DVec3, random: &mut Random) -> (Collider<Vec3>, Body) {
    let kind = random.pick(&Kind::CONVEX);
    let spec = scattered(kind, random).0;
    let (geometry, is_even): (Geometry<Vec3>, bool) = match (spec, random.whole(0, 2)) {
        (Spec::Triangle(a, b, c), 0) => (
            Mesh::from_triangles([Triangle::new(a, b, c)])
                .unwrap()
                .into(),
            false,
        ),
        (_, 1) => (Compound::new([spec.convex()]).unwrap().into(), true),
        _ => (
            spec.convex().into(),
            !matches!(
                kind,
                Kind::Segment | Kind::Aabb | Kind::Triangle | Kind::Polyhedron
            ),
        ),
    };
    let (even, uneven) = (
        DVec3::splat(random.magnitude(0.1, 4.0)),
        random.vector(|random| random.magnitude(1e-3, 4.0)),
    );
    let scale = (random.vector(Random::sign) * if is_even { even } else { uneven }).as_vec3();
    // The origin and the translation share the distance in any way.
    let share = random.pick(&[0.0, 0.0, 1e3, 1e7]);
    let (rotation, translation) = (
        random.rotation().as_quat(),
        random.within(share + 1.0).as_vec3(),
    );
    let origin = viewpoint + random.within(2.0) - wide(translation);
    let collider = Collider::new(geometry)
        .with_scale(scale)
        .with_pose(rotation, translation)
        .with_origin(origin.into());

    let turn: DQuat = rotation.as_dquat().normalize();
    let (local, offset) = (
        spec.body().as_hull().clone(),
        origin - viewpoint + wide(translation),
    );
    let posed_rim = |rim: &Rim| Rim {
        center: turn * (rim.center * wide(scale)) + offset,
        axis: turn * (rim.axis * wide(scale)).normalize(),
        radius: rim.radius * f64::from(scale.x.abs()),
    };
    let body = Hull {
        points: local
            .points
            .iter()
            .map(|&point| turn * (point * wide(scale)) + offset)
            .collect(),
        directions: local
            .directions
            .iter()
            .map(|&edge| turn * (edge * wide(scale)))
            .collect(),
        radius: local.radius * f64::from(scale.x.abs()),
        rims: local.rims.iter().map(posed_rim).collect(),
        ..local
    };
    (collider, Body::Hull(body))
}

/// 32·ε, or twice the bound of a cylinder or a cone.
fn precision(a: &Body, b: &Body) -> f64 {
    let is_curved = !(a.as_hull().rims.is_empty() && b.as_hull().rims.is_empty());
    f64::from(f32::EPSILON) * if is_curved { 128.0 } else { 32.0 }
}

#[test]
fn queries_are_right_to_32_epsilon_anywhere() {
    let mut random = Random::new(1);
    let mut hits = 0;
    for distance in [0.0, 100.0, 1e7].repeat(1_500) {
        let viewpoint = random.direction() * distance;
        let (collider, member) = draw(viewpoint, &mut random);
        let mut world = CollisionWorld::new();
        world.insert(collider, ());
        let view = world.around(viewpoint.into());

        let spec = scattered(random.pick(&Kind::CONVEX), &mut random).0;
        let (shape, body, point) = (spec.convex(), spec.body(), spec.convex().aabb().min);
        let motion = (member.as_hull().points[0] - wide(point) + random.within(1.0)).as_vec3();
        let size = member
            .reach()
            .max(body.reach())
            .max(body.reach_after(wide(motion)));
        let tolerance = precision(&body, &member) * size;
        let is_on_member = |point: Vec3| point_gap(wide(point), &member).abs() <= tolerance;

        let first = view.sweep(&shape, motion).map(|first| first.hit);
        let travel = wide(motion) * first.map_or(1.0, |hit| hit.t.into());
        if first.is_none_or(|hit| !hit.started_overlapping) {
            assert!(swept_gap(&body, travel, &member) >= -tolerance);
        }
        if let Some(hit) = first {
            assert!(gap(&body.moved(travel), &member) <= tolerance && is_on_member(hit.point));
            hits += 1;
        }
        let mut depth = f64::NAN;
        view.for_each_contact_within(&shape, 99.0, |near| depth = near.hit.depth.into());
        assert_abs_diff_eq!(
            -depth,
            gap(&body, &member),
            epsilon = tolerance + depth_allowance(&body, &member)
        );
        let nearest = view.closest_point(point).unwrap().hit;
        let expected = point_gap(wide(point), &member).max(0.0);
        assert_abs_diff_eq!(
            wide(nearest).distance(wide(point)),
            expected,
            epsilon = tolerance
        );
    }
    assert!(hits > 1_000);
}

#[test]
fn pairs_and_boxes_agree_with_the_oracle_anywhere() {
    let mut random = Random::new(2);
    let mut touching = 0;
    for distance in [0.0, 100.0, 1e7].repeat(1_500) {
        let viewpoint = random.direction() * distance;
        let [(first, a), (mut second, b)] = [(); 2].map(|()| draw(viewpoint, &mut random));
        let closer = a.as_hull().points[0] - b.as_hull().points[0] + random.within(1.0);
        second.set_origin((DVec3::from(second.origin()) + closer).into());
        let b = b.moved(closer);
        let from_origin = viewpoint - DVec3::from(first.origin());
        let own_size = a
            .reach()
            .max(f64::from(first.translation().abs().max_element()));
        let size = own_size.max(b.reach_after(from_origin));
        let mut world = CollisionWorld::new();
        let ids = [first, second].map(|collider| world.insert(collider, ()));

        let touches = !super::overlapping_pairs(&world).is_empty();
        assert_eq!(touches, world.overlaps(ids[0], ids[1]));
        if gap(&a, &b).abs() > precision(&a, &b) * size {
            assert_eq!(touches, gap(&a, &b) < 0.0);
            touching += usize::from(touches);
        }
        let aabb = world.aabb_of(ids[0]).unwrap();
        for axis in 0..3 {
            let (low, high) = a.moved(viewpoint).as_hull().project(DVec3::AXES[axis]);
            let slack = 4.0 * f64::from(f32::EPSILON) * own_size;
            assert!(
                f64::from(aabb.min[axis]) <= low + slack
                    && f64::from(aabb.max[axis]) >= high - slack
            );
        }
    }
    assert!(touching > 100);
}
