//! `from_points`, on every kind of cloud.

use super::clouds::{self, clouds, lattice, turned};
use super::grade::{Hull, assert_holds, assert_well_formed};
use crate::support::random::Random;
use glam::{DVec3, Vec3, vec3};
use sweepcast::{ConvexPolyhedron, ShapeError};

fn counts(points: &[Vec3]) -> (usize, usize) {
    let hull = Hull::from_points(points).unwrap();
    (hull.vertices().len(), hull.faces().len())
}

#[test]
fn every_cloud_gives_a_sound_hull_that_holds_it() {
    for (name, points) in clouds(1).take(4000) {
        let hull = Hull::from_points(&points).unwrap();
        assert_well_formed(&hull, &points, name);
        assert_holds(&hull, &points, name);
    }
}

#[test]
fn order_and_repeats_do_not_matter() {
    for (name, mut points) in clouds(2).take(500) {
        let hull = Hull::from_points(&points);
        points.reverse();
        points.extend_from_within(..points.len() / 2);
        assert_eq!(Hull::from_points(&points), hull, "{name}");
    }
}

#[test]
fn a_turned_model_keeps_its_own_corners_and_faces() {
    let mut random = Random::new(3);
    for _ in 0..1000 {
        let (sides, [x, y, z]) = (random.whole(3, 40), [(); 3].map(|()| random.whole(2, 7)));
        let count = sides as usize;
        let rows = [
            (lattice([x, y, z]), (8, 6)),
            (lattice([x, y, 1]), (4, 2)),
            (lattice([x, 1, 1]), (2, 0)),
            (lattice([1; 3]).repeat(5), (1, 0)),
            (clouds::prism(sides), (2 * count, count + 2)),
            (clouds::cone(sides), (count + 1, count + 1)),
        ];
        let (turn, offset) = (
            random.rotation(),
            random.direction() * random.pick(&[0.0, 3.0, 100.0]),
        );
        for (cloud, expected) in rows {
            let cloud: Vec<DVec3> = cloud.iter().map(|point| point + offset).collect();
            let points = turned(&cloud, turn);
            assert_eq!(counts(&points), expected, "{points:?}");
        }
    }
}

/// Quadratic time would take minutes on any of these.
#[test]
fn large_clouds_build() {
    const COUNT: i32 = 100_000;
    let mut random = Random::new(4);
    let sphere = (0..COUNT).map(|_| random.direction()).collect();
    let circle = clouds::ring(COUNT).map(|point| point.extend(0.0)).collect();
    let rows = [
        ("sphere", sphere),
        ("circle", circle),
        ("plane", lattice([316, 316, 1])),
        ("lattice", lattice([46; 3])),
        ("prism", clouds::prism(COUNT / 2)),
        ("cone", clouds::cone(COUNT)),
    ];
    for (name, cloud) in rows {
        for turn in [glam::DQuat::IDENTITY, random.rotation()] {
            let points = turned(&cloud, turn);
            let hull = Hull::from_points(&points).unwrap();
            assert_well_formed(&hull, &points, name);
            assert_holds(
                &hull,
                &points.iter().copied().step_by(4999).collect::<Vec<_>>(),
                name,
            );
        }
    }
}

#[test]
fn a_bad_cloud_names_the_point() {
    assert_eq!(Hull::from_points(&[]), Err(ShapeError::NoPoints));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let points = [Vec3::X, Vec3::Y, vec3(0.0, 0.0, bad), Vec3::NAN];
        let error = Err(ShapeError::VertexNotFinite { vertex: 2 });
        assert_eq!(Hull::from_points(&points), error);
        assert_eq!(Hull::from_points_limited(&points, 4), error);
    }
    let distant = Hull::from_points(&[Vec3::ZERO, Vec3::MAX]).unwrap();
    let vertex = distant.vertices().position(|at| at == Vec3::MAX).unwrap();
    assert_eq!(
        distant.validate(),
        Err(ShapeError::VertexTooLarge { vertex })
    );
}

#[test]
fn too_many_points_are_refused_unread() {
    #[derive(Clone, Copy)]
    struct Unread;
    impl From<[f32; 3]> for Unread {
        fn from(_: [f32; 3]) -> Self {
            Self
        }
    }
    impl From<Unread> for [f32; 3] {
        fn from(_: Unread) -> Self {
            panic!("a point was read")
        }
    }
    let points = [Unread; Hull::MAX_POINTS + 1];
    let error = Some(ShapeError::TooManyPoints {
        limit: Hull::MAX_POINTS,
    });
    assert_eq!(ConvexPolyhedron::from_points(&points).err(), error);
    assert_eq!(ConvexPolyhedron::new(&points, &[[0, 1, 2]]).err(), error);
}
