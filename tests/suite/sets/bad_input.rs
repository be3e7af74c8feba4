//! Senseless members and queries get the single queries' answers, and spoil nothing else.

use glam::{Quat, Vec3};
use sweepcast::batch::{Aabbs, Capsules, Spheres, Triangles};
use sweepcast::{Aabb, AnyConvex, Capsule, Segment, ShapeSet, Sphere, SweepOptions, Triangle};

use super::answers::{Answers, Inquiry, assert_equals_loop};
use super::scenes::{Member, inquiry, mesh, options};
use crate::support::random::Random;

const ODD: [f32; 14] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e30,
    -1e20,
    9e14,
    -2e15,
    1e-44,
    -1e-30,
    -0.0,
    -0.5,
    -3.0,
];

/// Three vectors and a radius, of which up to three numbers are odd.
pub fn spoiled_numbers(random: &mut Random) -> ([Vec3; 3], f32) {
    let mut vectors = [(); 3].map(|()| random.within(3.0).as_vec3());
    let mut radius = random.range(0.0, 2.0) as f32;
    for _ in 0..random.whole(0, 3) {
        match random.whole(0, 10) as usize {
            field @ ..9 => vectors[field / 3][field % 3] = random.pick(&ODD),
            _ => radius = random.pick(&ODD),
        }
    }
    (vectors, radius)
}

pub fn spoiled_options(random: &mut Random) -> SweepOptions {
    let (sound, odd) = (options(1.0, random), random.pick(&ODD));
    random.pick(&[sound, sound, sound.max_t(odd), sound.skin(odd)])
}

pub fn spoiled_inquiry(random: &mut Random) -> Inquiry {
    let (vectors @ [a, b, _], radius) = spoiled_numbers(random);
    let shape: AnyConvex<Vec3> = match random.whole(0, 4) {
        0 => Sphere::from_numbers(vectors, radius).into(),
        1 => Capsule::from_numbers(vectors, radius).into(),
        2 => Aabb::from_numbers(vectors, radius).into(),
        3 => Triangle::from_numbers(vectors, radius).into(),
        _ => Segment { a, b }.into(),
    };
    let ([origin, motion, _], min_t) = spoiled_numbers(random);
    let pace = random.pick(&[1.0, 1.0, 1.0, 0.0, 1e-40, 1e-20, 1e20, 1e37]);
    Inquiry {
        options: spoiled_options(random),
        min_t: min_t * 0.3,
        ..Inquiry::new(shape, origin, motion * pace)
    }
}

fn check_spoiled_members<T: Member, B: ShapeSet<Vector = Vec3> + FromIterator<T>>() {
    let mut random = Random::new(T::KIND as u64);
    for round in 0..3000 {
        let members: Vec<T> = (0..11)
            .map(|_| {
                let (vectors, radius) = spoiled_numbers(&mut random);
                let sound = T::scattered(&mut random);
                random.pick(&[sound, sound, T::from_numbers(vectors, radius)])
            })
            .collect();
        let inquiry = [inquiry, spoiled_inquiry][round % 2](&mut random);
        let finite = members.iter().enumerate().filter(|(_, member)| {
            let text = format!("{member:?}");
            !text.contains("NaN") && !text.contains("inf")
        });
        let expected = Answers::of_loop(finite, &inquiry);
        let batch: B = members.iter().copied().collect();
        assert_eq!(
            Answers::of_set(&members, &inquiry),
            expected,
            "{inquiry:?} on {members:?}"
        );
        assert_eq!(
            Answers::of_set(&batch, &inquiry),
            expected,
            "{inquiry:?} on {members:?}"
        );
    }
}

#[test]
fn a_bad_member_hides_no_other() {
    check_spoiled_members::<Sphere<Vec3>, Spheres<Vec3>>();
    check_spoiled_members::<Aabb<Vec3>, Aabbs<Vec3>>();
    check_spoiled_members::<Capsule<Vec3>, Capsules<Vec3>>();
    check_spoiled_members::<Triangle<Vec3>, Triangles<Vec3>>();
}

#[test]
fn a_mesh_equals_the_loop_on_bad_queries() {
    let mut random = Random::new(5);
    let triangles: Vec<_> = (0..70).map(|_| Triangle::scattered(&mut random)).collect();
    let mesh = mesh(&triangles);
    for _ in 0..4000 {
        assert_equals_loop(&mesh, &triangles, &spoiled_inquiry(&mut random));
    }
}

#[test]
fn views_give_only_finite_hits_for_bad_queries() {
    let mut random = Random::new(6);
    let triangles: Vec<_> = (0..20).map(|_| Triangle::scattered(&mut random)).collect();
    let mesh = mesh(&triangles);
    for _ in 0..3000 {
        let ([translation, ..], _) = spoiled_numbers(&mut random);
        let (rotation, inquiry) = (random.rotation().as_quat(), spoiled_inquiry(&mut random));
        // Recording a hit asserts that it is finite.
        assert_eq!(
            Answers::of_set(&mesh.placed(rotation, translation), &inquiry),
            Answers::of_set(&triangles.placed(rotation, translation), &inquiry),
        );
    }
}

#[test]
fn a_senseless_pose_hits_nothing() {
    let ball = [Sphere::new(Vec3::ZERO, 9.0)];
    let inquiry = Inquiry::new(ball[0], Vec3::ZERO, Vec3::X);
    for (rotation, translation) in [
        (Quat::from_array([0.0; 4]), Vec3::ZERO),
        (Quat::NAN, Vec3::ZERO),
        (Quat::IDENTITY, Vec3::NAN),
        (Quat::IDENTITY, Vec3::INFINITY),
    ] {
        assert_eq!(
            Answers::of_set(&ball.placed(rotation, translation), &inquiry),
            Answers::default()
        );
    }
}
