//! Closest approach, accelerated spheres, interval halving, curved paths and sampling.

use crate::support::answer::Answer;
use crate::support::body::{Body, wide};
use crate::support::case::Case;
use crate::support::families::{Family, Recipe};
use crate::support::grade::{Grade, Still};
use crate::support::grade_motion::Course;
use crate::support::oracle::{EPSILON, gap, tolerance};
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};
use crate::support::survey::{Graded, check_all, check_pairs};
use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::*;

fn check_spheres(check: impl Fn(&Case, Sphere<Vec3>, Sphere<Vec3>) -> Graded) {
    let pair = [(Kind::Sphere, Kind::Sphere)];
    check_pairs(Query::Sweep, &pair, 1500, &|case| {
        check(case, case.a.shape(), case.b.shape())
    });
}

fn for_ever(case: &Case) -> Course {
    let max_t = f32::INFINITY;
    Course::new(Query::SweepWith, &Case { max_t, ..*case })
}

#[test]
fn approach_and_ever_touch_match_the_closest_moment() {
    check_spheres(|case, a, b| {
        let course = for_ever(case);
        let (offset, motion) = (wide(a.center) - wide(b.center), course.scene.motion());
        // Without motion this is 0/0, which `max` turns into 0.
        let t = (-offset.dot(motion) / motion.length_squared()).max(0.0);
        let closest = course.still(t);
        let approach = sphere_sphere_approach(&a, case.motion_a, &b, case.motion_b);
        let touch = sphere_sphere_ever_touch(&a, case.motion_a, &b, case.motion_b);
        let grades = [
            Grade::rule("t is not negative", approach.t >= 0.0),
            closest.excess("t", (f64::from(approach.t) - t).abs() * motion.length()),
            closest.distance(approach.distance),
            closest.within(touch, 0.0),
        ];
        (Answer::Distance(approach.distance), Grade::worst(grades))
    });
}

/// The least of `f` between 0 and `end`: samples, and a ternary search round each dip.
fn least(f: impl Fn(f64) -> f64, end: f64) -> f64 {
    const SAMPLES: usize = 96;
    let time = |i: usize| end * i.min(SAMPLES) as f64 / SAMPLES as f64;
    let values: Vec<f64> = (0..=SAMPLES + 1).map(|i| f(time(i))).collect();
    let dips = (0..=SAMPLES)
        .filter(|&i| values[i] <= values[i + 1] && (i == 0 || values[i] < values[i - 1]));
    let bottoms = dips.map(|i| {
        let (mut low, mut high) = (time(i.saturating_sub(1)), time(i + 1));
        for _ in 0..60 {
            let third = (high - low) / 3.0;
            if f(low + third) < f(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        f(low).min(values[i])
    });
    bottoms.fold(f64::INFINITY, f64::min)
}

#[test]
fn without_acceleration_the_accelerated_sweep_is_a_sweep() {
    check_spheres(|case, a, b| {
        // Equal accelerations would move the hit point, so these are zero.
        let (none, max_t) = (Vec3::ZERO, f32::INFINITY);
        let hit = sphere_sphere_accelerated_sweep(
            &a,
            case.motion_a,
            none,
            &b,
            case.motion_b,
            none,
            max_t,
        );
        (
            Answer::Sweep(hit),
            for_ever(case).grade(&Answer::Sweep(hit)),
        )
    });
}

#[test]
fn accelerated_spheres_meet_where_their_parabolas_first_do() {
    check_spheres(|case, a, b| {
        // Bend both paths, so that they still end where the straight ones did, or graze as they did.
        let mut random = Random::new(case.motion_a.x.to_bits().into());
        let mut bent = |motion: Vec3| {
            let direction = random.direction();
            let direction = random.pick(&[direction, wide(motion).normalize_or_zero()]);
            let bend = (direction * wide(motion).length() * random.magnitude(1e-7, 8.0)).as_vec3();
            (motion - bend * 0.5, bend)
        };
        let ((velocity_a, bend_a), (velocity_b, bend_b)) =
            (bent(case.motion_a), bent(case.motion_b));
        let way = |velocity: Vec3, bend: Vec3, t: f64| (wide(velocity) + wide(bend) * 0.5 * t) * t;
        let ways = |t: f64| (way(velocity_a, bend_a, t), way(velocity_b, bend_b, t));
        let radii = f64::from(a.radius) + f64::from(b.radius);
        let gap_at =
            |t: f64| (wide(a.center) + ways(t).0).distance(wide(b.center) + ways(t).1) - radii;
        let max_t = random.pick(&[1.0, f32::INFINITY]);
        let hit =
            sphere_sphere_accelerated_sweep(&a, velocity_a, bend_a, &b, velocity_b, bend_b, max_t);
        let end: f64 = hit.map_or(max_t.min(4.0), |hit| hit.t.max(1.0)).into();

        let mut scene = case.scene();
        // A path that turns back reaches further than its ends do.
        let reach = |t: f64| {
            scene
                .a
                .reach_after(ways(t).0)
                .max(scene.b.reach_after(ways(t).1))
        };
        let unit = EPSILON
            * (0..=8)
                .map(|i| reach(end * f64::from(i) / 8.0))
                .fold(0.0, f64::max);
        let grade = hit.map_or_else(
            || Grade::of("false miss", -least(gap_at, end), unit),
            |hit| {
                let t = f64::from(hit.t);
                (scene.motion_a, scene.motion_b) = ways(t);
                let still = Still {
                    unit,
                    ..Still::new(&scene, 1.0, 1.0)
                };
                let (point, normal) = (wide(hit.point), wide(hit.normal));
                Grade::worst([
                    Grade::rule("t in range", (0.0..=max_t).contains(&hit.t)),
                    still.push(hit.normal, hit.depth),
                    still.witnesses(point - normal * f64::from(hit.depth), point, normal),
                    still.excess("late", if t > 0.0 { -least(gap_at, t) } else { 0.0 }),
                ])
            },
        );
        (Answer::Sweep(hit), grade)
    });
}

#[test]
fn a_thrown_ball_lands_when_it_should() {
    // The height is 2 + 10t − 5t², and the ball below is touched at height 2.
    let (thrown, below) = (
        Sphere::new(Vec3::Y * 2.0, 1.0),
        Sphere::new(Vec3::X * 8.0, 1.0),
    );
    let (velocity, gravity) = (vec3(4.0, 10.0, 0.0), Vec3::Y * -10.0);
    let until = |max_t: f32| {
        sphere_sphere_accelerated_sweep(
            &thrown,
            velocity,
            gravity,
            &below,
            Vec3::ZERO,
            Vec3::ZERO,
            max_t,
        )
    };
    let hit = until(f32::INFINITY).unwrap();
    assert_abs_diff_eq!(hit.t, 2.0, epsilon = 1e-6);
    assert_abs_diff_eq!(hit.point, vec3(8.0, 1.0, 0.0), epsilon = 1e-5);
    assert_eq!(
        (until(hit.t), until(1.99), until(-1.0)),
        (Some(hit), None, None)
    );
}

#[test]
fn halving_is_never_late_and_never_further_off_than_its_tolerance() {
    check_spheres(|case, a, b| {
        let course = Course::new(
            Query::Sweep,
            &Case::new(case.a, case.motion_a, case.b, Vec3::ZERO),
        );
        let mut random = Random::new(case.motion_a.y.to_bits().into());
        let allowed = (course.scene.size(1.0) * random.magnitude(1e-6, 1e-1)) as f32;
        let found = sphere_sphere_halving_sweep(&a, case.motion_a, &b, allowed);
        let grade = match found.map(f64::from) {
            None => course.clear("false miss", 0.0, 1.0),
            Some(0.0) => course.still(0.0).within(true, allowed.into()),
            Some(t) => Grade::worst([
                course.still(t).within(true, allowed.into()),
                course.clear("late", 0.0, t),
            ]),
        };
        (Answer::Interval(found.map(|t| Interval::new(t, t))), grade)
    });
}

#[test]
fn sampling_finds_the_first_sample_that_overlaps() {
    const SAMPLES: u32 = 5;
    check_all(Query::Sweep, 20, &|case| {
        let (a, motion_a, motion_b) = (case.a.convex(), case.motion_a, case.motion_b);
        let found = match case.b {
            Spec::Plane(..) => sampled_sweep(&a, motion_a, &case.b.plane(), motion_b, SAMPLES),
            Spec::HalfSpace(..) => sampled_sweep(
                &a,
                motion_a,
                &HalfSpace::new(case.b.plane()),
                motion_b,
                SAMPLES,
            ),
            _ => sampled_sweep(&a, motion_a, &case.b.convex(), motion_b, SAMPLES),
        };
        let course = Course::new(Query::Sweep, case);
        let times = (0..=SAMPLES).map(|i| i as f32 / SAMPLES as f32);
        let on_a_sample = found.is_none_or(|found| times.clone().any(|t| t == found));
        let tested = times.take_while(|&t| found.is_none_or(|found| t <= found));
        let grades = tested.map(|t| course.still(t.into()).within(found == Some(t), 0.0));
        let grade = Grade::worst(grades.chain([Grade::rule("an even time", on_a_sample)]));
        (Answer::Interval(found.map(|t| Interval::new(t, t))), grade)
    });
}

#[test]
fn sampling_can_tunnel() {
    let (bullet, wall) = (Sphere::new(Vec3::ZERO, 0.1), Plane::new(Vec3::X, 3.0));
    let with = |samples: u32| sampled_sweep(&bullet, Vec3::X * 8.0, &wall, Vec3::ZERO, samples);
    assert_eq!([0, 1, 4, 8].map(with), [None, None, None, Some(0.375)]);
}

#[test]
fn a_turning_and_falling_capsule_is_never_late() {
    let mut random = Random::new(13);
    let (mut hits, mut clear) = (0, 0);
    for kind in Kind::CONVEX.repeat(60) {
        let case = Recipe::new(Kind::Capsule, kind, Family::Uniform).draw(&mut random);
        let (sword, target): (Capsule<Vec3>, Body) = (case.a.shape(), case.b.body());
        let (spin, fall) = (random.within(3.0).as_vec3(), random.within(2.0).as_vec3());
        let radius = random.pick(&[0.0, 0.02, 0.3]);
        let at = |t: f32| {
            let hilt = sword.a + (case.motion_a + fall * t) * t;
            Capsule::new(
                hilt,
                hilt + Quat::from_scaled_axis(spin * t) * (sword.b - sword.a),
                radius,
            )
        };
        let max_speed = case.motion_a.length()
            + 2.0 * fall.length()
            + spin.length() * sword.a.distance(sword.b);
        let body_at = |t: f64| Body::capsule(at(t as f32).a, at(t as f32).b, radius);
        let gap_at = |t: f64| gap(&body_at(t), &target);
        let noise = tolerance(&body_at(0.0), &target).max(tolerance(&body_at(1.0), &target));
        for max_steps in [3, 100_000] {
            let found = path_sweep(at, max_speed, &case.b.convex(), 0.01, max_steps);
            let clear_until = match found {
                PathSweep::Clear => 1.0,
                PathSweep::Hit(t) | PathSweep::Undecided(t) => f64::from(t),
            };
            assert!(
                clear_until == 0.0 || least(gap_at, clear_until) >= -noise,
                "{found:?} {case:?}"
            );
            match found {
                PathSweep::Hit(t) => {
                    assert!(gap_at(t.into()) <= 0.01 + noise, "{found:?} {case:?}")
                }
                PathSweep::Undecided(_) => assert_eq!(max_steps, 3, "{case:?}"),
                PathSweep::Clear => clear += 1,
            }
            hits += i32::from(matches!(found, PathSweep::Hit(_)));
        }
    }
    assert!(hits > 100 && clear > 50, "{hits} hits, {clear} clear");
}

#[test]
fn a_path_that_goes_through_a_thin_wall_and_back_hits_it() {
    // x = 400·t·(1 − t) reaches 75 at t = 0.25.
    let at = |t: f32| Sphere::new(Vec3::X * 400.0 * t * (1.0 - t), 0.0);
    let PathSweep::Hit(t) = path_sweep(at, 400.0, &Plane::new(Vec3::X, 75.0), 0.01, 1000) else {
        panic!("it went through");
    };
    assert!((0.2499..=0.25).contains(&t), "{t}");
    assert_eq!(
        path_sweep(at, 400.0, &Plane::new(Vec3::X, 101.0), 0.01, 1000),
        PathSweep::Clear
    );
}

#[test]
fn generic_code_can_turn_any_convex_shape_along_a_path() {
    fn swing<A: Convex<Vector = Vec3>>(shape: &A) -> PathSweep {
        let wall = HalfSpace::new(Plane::new(Vec3::NEG_Y, -0.5));
        let turned = |t: f32| shape.transformed(Quat::from_rotation_z(t), Vec3::ZERO);
        path_sweep(turned, 1.0, &wall, 1e-5, 100)
    }
    let PathSweep::Hit(t) = swing(&Aabb::new(Vec3::ZERO, Vec3::X)) else {
        panic!("the rod swings into the wall");
    };
    assert_abs_diff_eq!(t, std::f32::consts::FRAC_PI_6, epsilon = 1e-4);
}

#[test]
fn an_endless_speed_over_an_endless_gap_proves_nothing() {
    let [a, b] = [f32::MAX, f32::MIN].map(|x| Sphere::new(Vec3::X * x, 1.0));
    assert_eq!(
        path_sweep(|_| a, f32::INFINITY, &b, 0.1, 8),
        PathSweep::Undecided(0.0)
    );
}
