//! Inputs with NaN, infinities and other extreme numbers in any field.

use super::case::Case;
use super::families::Family;
use super::query::Query;
use super::random::Random;
use super::spec::{Axis, Kind, Spec};
use sweepcast::{ConvexPolyhedron, Cylinder, Obb, Plane};

/// A large number inverts a box when it lands in `min`, and a negative one when it lands in `max`.
pub const EXTREMES: [f32; 15] = [
    f32::NAN,
    -f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e20,
    -1e30,
    f32::MIN_POSITIVE,
    1e-45,
    -1e-40,
    1e-23,
    -0.0,
    -3.0,
    7.0,
];

/// Calls `visit` with `base` spoiled in every way: each extreme in each place, then several at
/// once, then all of it scaled out of range.
pub fn for_each_spoiling(base: &[f32], random: &mut Random, mut visit: impl FnMut(&[f32])) {
    let mut numbers = base.to_vec();
    for place in 0..base.len() {
        for extreme in EXTREMES {
            numbers[place] = extreme;
            visit(&numbers);
        }
        numbers[place] = base[place];
    }
    for round in 0..60 {
        // Most rounds stay finite, or the first check would catch them all.
        let choices = &EXTREMES[if round < 10 { 0 } else { 4 }..];
        let share = random.range(0.1, 1.0);
        for (number, &original) in numbers.iter_mut().zip(base) {
            let extreme = random.pick(choices);
            *number = if random.chance(share) {
                extreme
            } else {
                original
            };
        }
        visit(&numbers);
    }
    for scale in [1e-44, 1e-38, 1e-30, 1e-20, 1e18, 1e25, 1e37, 8e37] {
        for (number, original) in numbers.iter_mut().zip(base) {
            *number = original * scale;
        }
        visit(&numbers);
    }
}

/// The numbers of the case that the query reads.
fn numbers(query: Query, case: &mut Case) -> Vec<&mut f32> {
    let mut numbers = case.a.numbers();
    numbers.extend(case.b.numbers());
    if query.sweeps() || query.casts_a_ray() {
        numbers.extend(case.motion_a.as_mut());
    }
    if query.sweeps() {
        numbers.extend(case.motion_b.as_mut());
    }
    if query.takes_options() || query == Query::ContactWithin {
        numbers.push(&mut case.skin);
    }
    if query.takes_options() || query == Query::RayCast {
        numbers.push(&mut case.max_t);
    }
    numbers
}

/// Shapes without a literal check their arguments in a debug build, and so cannot always be made.
pub fn can_be_made(spec: Spec) -> bool {
    if let Spec::Polyhedron(cloud, ..) = spec {
        return ConvexPolyhedron::from_points(cloud.points()).is_ok();
    }
    !cfg!(debug_assertions)
        || match spec {
            Spec::Obb(center, half, turn) => Obb::try_new(center, half, turn).is_ok(),
            Spec::Plane(normal, distance) | Spec::HalfSpace(normal, distance) => {
                Plane::try_new(normal, distance).is_ok()
            }
            Spec::Cylinder(axis, radius) | Spec::Cone(axis, radius) => match axis {
                Axis::Ends(a, b) => Cylinder::try_new(a, b, radius).is_ok(),
                Axis::Turned(center, half, turn) => {
                    Obb::try_new(center, [radius, half, radius].into(), turn).is_ok()
                }
            },
            _ => true,
        }
}

/// Calls `visit` with spoiled inputs of the query, and with whether each must get no hit.
pub fn for_each_hostile_case(
    query: Query,
    pair: (Kind, Kind),
    random: &mut Random,
    mut visit: impl FnMut(&Case, bool),
) {
    for family in [Family::Uniform, Family::Lattice, Family::Resting] {
        let mut case = query.draw(pair, family, random);
        let base: Vec<f32> = numbers(query, &mut case).into_iter().map(|n| *n).collect();
        for_each_spoiling(&base, random, |spoiled| {
            for (number, &value) in numbers(query, &mut case).into_iter().zip(spoiled) {
                *number = value;
            }
            // `max_t` and a margin may be infinite: they are neither coordinates nor radii.
            let mut rest = Case { max_t: 1.0, ..case };
            if query == Query::ContactWithin && !case.skin.is_nan() {
                rest.skin = 0.0;
            }
            let finite = numbers(query, &mut rest).iter().all(|n| n.is_finite());
            if can_be_made(case.a) && can_be_made(case.b) {
                visit(&case, !(finite && case.max_t >= 0.0));
            }
        });
    }
}
