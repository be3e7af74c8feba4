//! A `Compound` answers as a loop over its parts does.

use glam::Vec3;
use sweepcast::{Aabb, AnyConvex, Capsule, Compound, ShapeError, Sphere, Triangle};

use super::answers::assert_equals_loop;
use super::scenes::{Member, for_hard_cases, inquiry, mixed_shapes};
use crate::support::random::Random;

#[test]
fn parts_of_every_kind_equal_a_loop() {
    let random = &mut Random::new(1);
    let mut hits = 0;
    for count in [0, 1, 2, 8, 9, 65, 400] {
        let parts = mixed_shapes(count, 0.05 * count as f64, random);
        let compound = Compound::new(parts.iter().cloned()).unwrap();
        assert_eq!(compound.parts(), parts);
        let around = parts
            .iter()
            .map(sweepcast::Convex::aabb)
            .reduce(|a, b| a.merge(&b));
        assert_eq!(compound.aabb(), around);
        for _ in 0..200 {
            hits += usize::from(assert_equals_loop(&compound, &parts, &inquiry(random)));
        }
    }
    assert!(hits > 400);
}

#[test]
fn parts_that_are_only_just_hit_equal_a_loop() {
    fn check<T: Member + Into<AnyConvex<Vec3>>>() {
        for_hard_cases::<T>(5, |members, inquiry| {
            match Compound::new(members.iter().copied()) {
                Ok(compound) => drop(assert_equals_loop(&compound, members, inquiry)),
                Err(error) => assert!(members.iter().any(|member| member.validate() == Err(error))),
            }
        });
    }
    check::<Sphere<Vec3>>();
    check::<Capsule<Vec3>>();
    check::<Aabb<Vec3>>();
    check::<Triangle<Vec3>>();
}

#[test]
fn compounds_are_equal_when_their_parts_are_in_the_same_order() {
    let [small, large] = [1.0, 2.0].map(|radius| Sphere::new(Vec3::ZERO, radius));
    let both = Compound::new([small, large]).unwrap();
    assert_eq!(both, Compound::new([small, large]).unwrap());
    assert_ne!(both, Compound::new([large, small]).unwrap());
    assert_ne!(both, Compound::default());
}

#[test]
fn an_invalid_part_gives_its_own_error() {
    let ball = Sphere::new(Vec3::ZERO, 1.0);
    let field = "radius";
    for (radius, error) in [
        (f32::NAN, ShapeError::NotFinite { field }),
        (-1.0, ShapeError::Negative { field }),
        (1e13, ShapeError::TooLarge { field }),
    ] {
        assert_eq!(
            Compound::new([ball, Sphere { radius, ..ball }]).unwrap_err(),
            error
        );
    }
}

#[test]
fn too_many_parts_are_refused_before_they_are_read() {
    let limit = Compound::<Vec3>::MAX_PARTS;
    for count in [limit + 1, usize::MAX] {
        let mut read = 0;
        let parts = std::iter::repeat_n(Sphere::new(Vec3::ZERO, 1.0), count).inspect(|_| read += 1);
        assert_eq!(
            Compound::new(parts).unwrap_err(),
            ShapeError::TooManyParts { limit }
        );
        assert_eq!(read, 1);
    }
}
