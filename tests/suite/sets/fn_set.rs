//! An `FnSet` answers as a loop over its members does, and asks its closure little.

use std::cell::{Cell, RefCell};

use glam::{DVec3, Vec3};
use sweepcast::slide::Mover;
use sweepcast::{
    Aabb, Capsule, Convex, FnSet, HalfSpace, Plane, Ray, Shape, ShapeError, ShapeSet, Sphere,
    Triangle, overlap,
};

use super::answers::{Answers, assert_equals_loop};
use super::scenes::{Member, for_hard_cases, inquiry, mixed_shapes};
use crate::support::random::Random;

const EVERYWHERE: Aabb<Vec3> = Aabb {
    min: Vec3::NEG_INFINITY,
    max: Vec3::INFINITY,
};

/// A set whose closure visits no more than it must, or else every member every time.
fn set_of<S: Shape<Vector = Vec3>>(
    members: &[S],
    bounds: Aabb<Vec3>,
    step: f32,
    is_strict: bool,
) -> impl ShapeSet<Vector = Vec3> {
    FnSet::new(
        members.len(),
        bounds,
        step,
        move |region: Aabb<Vec3>, visit| {
            assert!(region.min.is_finite() && region.max.is_finite());
            assert!(bounds.min.cmple(region.min).all() && region.max.cmple(bounds.max).all());
            for (index, member) in members.iter().enumerate() {
                if !is_strict || overlap(&region, member) {
                    visit(index, member);
                }
            }
        },
    )
}

fn around(members: &[impl Convex<Vector = Vec3>]) -> Aabb<Vec3> {
    members
        .iter()
        .map(Convex::aabb)
        .reduce(|a, b| a.merge(&b))
        .unwrap()
}

#[test]
fn members_of_every_kind_equal_a_loop_at_any_step() {
    let random = &mut Random::new(1);
    let mut hits = 0;
    for step in [0.1, 0.7, 3.0, 100.0, f32::INFINITY, 0.0, -1.0, f32::NAN] {
        for is_strict in [true, false] {
            let members = mixed_shapes(40, 5.0, random);
            let set = set_of(&members, around(&members), step, is_strict);
            for _ in 0..100 {
                hits += usize::from(assert_equals_loop(&set, &members, &inquiry(random)));
            }
        }
    }
    assert!(hits > 500);
}

#[test]
fn members_that_are_only_just_hit_equal_a_loop() {
    fn check<T: Member + Convex>() {
        for_hard_cases::<T>(5, |members, inquiry| {
            let bounds = around(members);
            let set = set_of(members, bounds, bounds.min.distance(bounds.max) / 7.0, true);
            assert_equals_loop(&set, members, inquiry);
        });
    }
    check::<Sphere<Vec3>>();
    check::<Capsule<Vec3>>();
    check::<Aabb<Vec3>>();
    check::<Triangle<Vec3>>();
}

#[test]
fn planes_in_endless_bounds_equal_a_loop() {
    let random = &mut Random::new(2);
    let planes = [(); 3].map(|()| Plane::new(random.direction().as_vec3(), 2.0));
    let solids = planes.map(HalfSpace::new);
    for _ in 0..100 {
        let mut inquiry = inquiry(random);
        inquiry.options.max_t = inquiry.options.max_t.min(30.0);
        assert_equals_loop(&set_of(&planes, EVERYWHERE, 1.0, true), &planes, &inquiry);
        assert_equals_loop(&set_of(&solids, EVERYWHERE, 1.0, true), &solids, &inquiry);
    }
}

#[test]
fn a_long_ray_asks_in_steps_nearest_first_and_stops_at_its_hit() {
    let regions = RefCell::new(Vec::new());
    let wall = Aabb::new(Vec3::new(21.0, -1.0, -1.0), Vec3::new(22.0, 1.0, 1.0));
    let set = FnSet::new(1, EVERYWHERE, 2.0, |region, visit| {
        regions.borrow_mut().push(region);
        visit(0, &wall);
    });
    let first = set.ray_cast(&Ray::new(Vec3::ZERO, Vec3::X * 4.0), f32::INFINITY);
    assert_eq!(first.unwrap().hit.t, 5.25);
    let regions = regions.take();
    assert_eq!(regions.len(), 11);
    for (piece, region) in regions.iter().enumerate() {
        let start = Vec3::X * 2.0 * piece as f32;
        assert!(region.min.abs_diff_eq(start, 0.02), "{region:?}");
        assert!(region.max.abs_diff_eq(start + Vec3::X * 2.0, 0.02));
    }
}

#[test]
fn endless_ways_and_tiny_steps_end() {
    for step in [1e-44, 1e-6, 1.0, f32::MAX] {
        let asked = Cell::new(0);
        let empty = FnSet::new(
            0,
            EVERYWHERE,
            step,
            |_, _: &mut dyn FnMut(usize, &Sphere<Vec3>)| {
                asked.set(asked.get() + 1);
            },
        );
        for speed in [0.0, 1e-44, 1.0, f32::MAX] {
            assert!(!empty.ray_blocked(&Ray::new(Vec3::ZERO, Vec3::X * speed), 0.0, f32::INFINITY));
            assert!(asked.take() < 66_000);
        }
        assert_eq!(empty.closest_point(Vec3::ONE), None);
        assert!(asked.take() < 300);
    }
}

#[test]
fn bad_bounds_indices_and_queries_hit_nothing() {
    let random = &mut Random::new(3);
    let ball = [Sphere::new(Vec3::ZERO, 9.0)];
    let Aabb { min, max } = ball[0].aabb();
    let only = |index: usize, bounds: Aabb<Vec3>, step: f32| {
        FnSet::new(1, bounds, step, move |_, visit| visit(index, &ball[0]))
    };
    let (good, inverted) = (Aabb { min, max }, Aabb { min: max, max: min });
    let lost = Aabb {
        min,
        max: Vec3::NAN,
    };
    for set in [
        only(1, good, 1.0),
        only(0, inverted, 1.0),
        only(0, lost, 1.0),
    ] {
        assert_eq!(Answers::of_set(&set, &inquiry(random)), Answers::default());
    }
    for bad in [f32::NAN, f32::INFINITY] {
        let mut inquiry = inquiry(random);
        inquiry.origin.y = bad;
        inquiry.shape = Sphere {
            center: inquiry.origin,
            radius: 1.0,
        }
        .into();
        assert_eq!(
            Answers::of_set(&only(0, good, 1.0), &inquiry),
            Answers::default()
        );
    }
    assert_eq!(only(0, EVERYWHERE, f32::INFINITY).validate(), Ok(()));
    assert_eq!(
        only(0, inverted, 1.0).validate(),
        Err(ShapeError::MinAboveMax { axis: 0 })
    );
    assert_eq!(
        only(0, lost, 1.0).validate(),
        Err(ShapeError::NotFinite { field: "bounds" })
    );
    assert_eq!(
        only(0, good, -1.0).validate(),
        Err(ShapeError::Negative { field: "step" })
    );
}

#[test]
fn a_character_walks_over_tiles_to_a_wall_near_the_origin_and_far_from_it() {
    for offset in [DVec3::ZERO, DVec3::new(3e3, 0.0, -2e3)].map(|offset| offset.as_vec3()) {
        let tile = |x: usize| {
            let corner = offset + Vec3::new(x as f32, -1.0, -0.5);
            Aabb::new(
                corner,
                corner + Vec3::new(1.0, if x == 19 { 4.0 } else { 1.0 }, 1.0),
            )
        };
        let tiles = FnSet::new(20, tile(0).merge(&tile(19)), 2.0, |region, visit| {
            let (from, to) = (region.min.x - offset.x - 1.0, region.max.x - offset.x);
            (from as usize..=(to as usize).min(19)).for_each(|x| visit(x, &tile(x)));
        });
        let mut ball = Sphere::new(offset + Vec3::new(0.5, 0.42, 0.0), 0.4);
        for _ in 0..200 {
            let movement =
                Mover::new(Vec3::Y, 0.02).move_and_slide(&ball, Vec3::new(0.1, -0.05, 0.0), &tiles);
            assert!(movement.ground.is_some());
            ball = ball.translated(movement.displacement);
        }
        assert!((ball.center - offset).abs_diff_eq(Vec3::new(18.58, 0.42, 0.0), 0.02));
    }
}
