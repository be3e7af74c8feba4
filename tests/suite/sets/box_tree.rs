//! A `BoxTree` answers as a loop over its boxes does, after any history.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{DVec3, Vec3};
use sweepcast::world::BoxTree;
use sweepcast::{Aabb, Ray, ShapeSet, Sphere, ray_cast};

use super::answers::{Answers, Inquiry};
use super::scenes::{for_hard_cases, options, scattered};
use crate::support::random::Random;
use crate::support::spec::Kind;

type Box3 = Aabb<Vec3>;

/// A tree, and the same boxes in a plain map.
#[derive(Default)]
struct Twins {
    tree: BoxTree<Vec3>,
    boxes: BTreeMap<usize, Box3>,
}

fn is_valid(aabb: &Box3) -> bool {
    aabb.min.is_finite() && aabb.max.is_finite() && aabb.min.cmple(aabb.max).all()
}

fn touch(a: &Box3, b: &Box3) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

fn bits(aabb: Box3) -> [[u32; 3]; 2] {
    [aabb.min, aabb.max].map(|corner| corner.to_array().map(f32::to_bits))
}

fn cube(center: DVec3, half: f64) -> Box3 {
    Aabb::new((center - half).as_vec3(), (center + half).as_vec3())
}

fn shifted(Aabb { min, max }: Box3, offset: DVec3) -> Box3 {
    let [min, max] = [min, max].map(|corner| corner + offset.as_vec3());
    Aabb { min, max }
}

fn pairs_of(tree: &BoxTree<Vec3>) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    tree.for_each_pair(|a, b| pairs.push((a, b)));
    pairs
}

impl Twins {
    fn set(&mut self, index: usize, aabb: Box3) {
        self.tree.set(index, aabb);
        self.boxes.insert(index, aabb);
    }

    fn set_all(&mut self, boxes: impl IntoIterator<Item = (usize, Box3)>) {
        let boxes: Vec<_> = boxes.into_iter().collect();
        self.tree.set_all(boxes.iter().copied());
        self.boxes.extend(boxes);
    }

    fn move_all(&mut self, mut offset: impl FnMut(usize) -> DVec3) {
        let moved =
            (self.boxes.iter()).map(|(&index, &aabb)| (index, shifted(aabb, offset(index))));
        self.set_all(moved.collect::<Vec<_>>());
    }

    fn remove(&mut self, index: usize) {
        let expected = self.boxes.remove(&index).map(bits);
        assert_eq!(self.tree.remove(index).map(bits), expected);
    }

    /// Compares the contents, the pairs, and every query near a few of the boxes.
    #[track_caller]
    fn check(&self, random: &mut Random) {
        let Self { tree, boxes } = self;
        assert_eq!(tree.count(), boxes.len());
        let stored = tree.iter().map(|(index, aabb)| (index, bits(aabb)));
        assert!(stored.eq(boxes.iter().map(|(&index, &aabb)| (index, bits(aabb)))));

        let valid: Vec<(usize, Box3)> = (boxes.iter().map(|(&index, &aabb)| (index, aabb)))
            .filter(|(_, aabb)| is_valid(aabb))
            .collect();
        let around = valid.iter().map(|&(_, aabb)| aabb).reduce(|a, b| Aabb {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
        });
        assert_eq!(tree.aabb(), around);
        let mut expected = Vec::new();
        for (position, (a, first)) in valid.iter().enumerate() {
            let touching = valid[position + 1..]
                .iter()
                .filter(|(_, other)| touch(first, other));
            expected.extend(touching.map(|&(b, _)| (*a, b)));
        }
        let mut pairs = pairs_of(tree);
        pairs.sort_unstable();
        assert!(
            pairs == expected,
            "{} pairs, not {}",
            pairs.len(),
            expected.len()
        );

        for _ in 0..3 {
            let near = if valid.is_empty() {
                cube(DVec3::ZERO, 1.0)
            } else {
                random.pick(&valid).1
            };
            let mut overlaps = Vec::new();
            tree.for_each_overlap(&near, |index| overlaps.push(index));
            overlaps.sort_unstable();
            let touching = valid.iter().filter(|(_, aabb)| touch(aabb, &near));
            assert!(overlaps.iter().eq(touching.map(|(index, _)| index)));

            let place = near
                .min
                .as_dvec3()
                .clamp(DVec3::splat(-1e11), DVec3::splat(1e11));
            let (shape, motion) = scattered(random.pick(&Kind::CONVEX), random);
            let origin = (place + random.within(3.0)).as_vec3();
            let inquiry = Inquiry {
                options: options(1.0, random),
                ..Inquiry::new(shape.moved(place).convex(), origin, motion)
            };
            let members = valid.iter().map(|(index, aabb)| (*index, aabb));
            let expected = Answers::of_loop(members, &inquiry);
            assert_eq!(Answers::of_set(tree, &inquiry), expected, "{inquiry:?}");

            let ray = Ray::new(origin, motion);
            let cast = |index: usize, _| Some(ray_cast(&ray, &boxes[&index], f32::INFINITY)?.t);
            let first = tree.ray_cast_by(&ray, inquiry.options.max_t, cast);
            assert_eq!(
                first.map(|first| (first.index, first.hit.to_bits())),
                expected.first_ray_hit.map(|(index, bits)| (index, bits[0])),
            );
        }
    }
}

/// A box within `reach` of `center`: most often an ordinary one, now and then odd or invalid.
fn any_box(center: DVec3, reach: f64, random: &mut Random) -> Box3 {
    let place = center + random.within(reach);
    let mut aabb = cube(place, random.range(0.2, 0.7));
    match random.whole(0, 199) {
        0..20 => aabb = cube(place.round(), 0.5),
        20..25 => aabb = cube(place, 0.0),
        25..28 => aabb = cube(center, 0.5),
        28 => aabb = cube(place, random.magnitude(1.0, 1e12)),
        29 => aabb = cube(random.direction() * random.magnitude(1.0, 1e11), 1.0),
        30 => aabb.min.y = f32::NAN,
        31 => aabb.max.z = f32::INFINITY,
        32 => aabb.min.x = aabb.max.x + 1.0,
        _ => {}
    }
    aabb
}

fn run_history(seed: u64, steps: usize) {
    let random = &mut Random::new(seed);
    let most = random.pick(&[3, 12, 80, 700, 2_500]);
    let center = DVec3::X * random.pick(&[0.0, 0.0, 5e3, -5e6]);
    let reach = f64::from(most).cbrt();
    let draw = |random: &mut Random| {
        let index = random.whole(0, most - 1) as usize;
        (index, any_box(center, reach, random))
    };
    let mut twins = Twins::default();
    for _ in 0..steps {
        let many = random.magnitude(1.0, most.into()) as usize;
        match random.whole(0, 29) {
            0..6 => twins.set_all((0..2 * many).map(|_| draw(random))),
            6..12 => (0..many)
                .map(|_| draw(random))
                .for_each(|(i, aabb)| twins.set(i, aabb)),
            12..16 => (0..many).for_each(|_| twins.remove(draw(random).0)),
            16..24 => {
                let speed = random.magnitude(0.01, 5.0);
                twins.move_all(|_| random.within(speed));
            }
            24..28 => {
                for (index, aabb) in twins.boxes.clone().into_iter().take(many) {
                    twins.set(index, shifted(aabb, random.within(0.5)));
                }
            }
            28 => twins.tree = twins.tree.clone(),
            _ => {
                twins.tree.clear();
                twins.boxes.clear();
            }
        }
        twins.check(random);
    }
}

#[test]
fn seeded_histories_equal_a_loop() {
    (0..40).for_each(|seed| run_history(seed, 50));
}

#[test]
#[ignore = "takes minutes"]
fn many_long_histories_equal_a_loop() {
    (40..1_000).for_each(|seed| run_history(seed, 200));
}

#[test]
fn boxes_that_are_only_just_hit_equal_a_loop() {
    for_hard_cases::<Box3>(20, |members, inquiry| {
        let tree: BoxTree<Vec3> = members.iter().copied().enumerate().collect();
        super::answers::assert_equals_loop(&tree, members, inquiry);
    });
}

fn scatter(count: usize, random: &mut Random) -> Twins {
    let reach = 0.7 * (count as f64).cbrt();
    let mut twins = Twins::default();
    twins.set_all((0..count).map(|index| (index, cube(random.within(reach), 0.45))));
    twins
}

#[test]
fn removing_down_to_one_and_none_and_filling_again() {
    let random = &mut Random::new(1);
    let mut twins = scatter(1_500, random);
    for step in 0..1_500 {
        twins.remove(step * 7 % 1_500);
        if step % 100 == 0 || step > 1_480 {
            twins.check(random);
        }
    }
    assert_eq!((twins.tree.count(), twins.tree.len()), (0, 0));
    assert!(twins.tree.is_empty());
    for index in 0..20 {
        twins.set(index, cube(random.within(1.0), 0.5));
        twins.check(random);
    }
    assert_eq!((twins.tree.count(), twins.tree.len()), (20, 1_500));
}

#[test]
fn thousands_at_one_place() {
    let random = &mut Random::new(2);
    let same = cube(DVec3::ONE, 0.5);
    let (mut at_once, mut in_turn) = (Twins::default(), Twins::default());
    at_once.set_all((0..2_500).map(|index| (index, same)));
    (0..2_500).for_each(|index| in_turn.set(index, same));
    for mut twins in [at_once, in_turn] {
        assert_eq!(pairs_of(&twins.tree).len(), 2_500 * 2_499 / 2);
        for _ in 0..30 {
            twins
                .move_all(|index| DVec3::new((index % 50) as f64, (index / 50) as f64, 0.0) / 40.0);
        }
        twins.check(random);
    }
}

/// Each of these makes a chain of a tree that only ever splits leaves.
#[test]
fn sorted_nested_and_ever_farther_insertions() {
    let random = &mut Random::new(3);
    let orders: [fn(f64) -> Box3; 3] = [
        |step| cube(DVec3::X * step, 0.5),
        |step| cube(DVec3::ZERO, 1.01_f64.powf(step / 2.0)),
        |step| cube(DVec3::splat(1.04_f64.powf(step) * 1e-10), 1e-10),
    ];
    for order in orders {
        let mut twins = Twins::default();
        (0..1_200).for_each(|index| twins.set(index, order(index as f64)));
        twins.check(random);
    }
}

#[test]
fn a_queue_of_boxes_that_come_at_one_end_and_go_at_the_other() {
    let random = &mut Random::new(4);
    let mut twins = Twins::default();
    for step in 0..200_000 {
        twins.remove(step % 1_500);
        let place = DVec3::X * (step as f64 / 50.0) + random.within(3.0);
        twins.set(step % 1_500, cube(place, 0.4));
    }
    twins.check(random);
    assert!(twins.tree.heap_bytes() < 150 * 1_500);
}

#[test]
fn boxes_as_large_as_f32_allows_among_tiny_ones() {
    let random = &mut Random::new(5);
    let mut twins = scatter(1_200, random);
    twins.set(7, cube(DVec3::ZERO, f32::MAX.into()));
    twins.set(8, cube(DVec3::splat(3e38), 1e30));
    twins.set(9, cube(DVec3::splat(-3e38), 0.0));
    twins.set(10, cube(DVec3::ZERO, 1e-42));
    for frame in 0..40 {
        twins.move_all(|_| random.within(0.4));
        twins.set(11, cube(random.direction() * 3e38, 1.0));
        if frame % 8 == 0 {
            twins.check(random);
        }
    }
}

#[test]
fn teleports_of_one_some_and_all() {
    let random = &mut Random::new(6);
    let mut twins = scatter(2_000, random);
    for every in [2_000, 100, 10, 4, 1, 1] {
        twins.move_all(|index| random.within(30.0) * f64::from(index % every == 0));
        twins.check(random);
    }
    twins.move_all(|_| DVec3::splat(5e6));
    twins.check(random);
}

#[test]
fn the_same_changes_give_the_same_order() {
    let run = || {
        let random = &mut Random::new(7);
        let mut twins = scatter(2_000, random);
        (0..20).for_each(|_| twins.move_all(|_| random.within(0.3)));
        twins.tree
    };
    let (first, second) = (run(), run().clone());
    assert!(pairs_of(&first).len() > 1_000);
    assert_eq!(pairs_of(&first), pairs_of(&second));
}

#[test]
fn an_index_past_the_limit_is_refused_and_leaves_the_tree_sound() {
    let random = &mut Random::new(8);
    let mut twins = scatter(100, random);
    let (bytes, aabb) = (twins.tree.heap_bytes(), cube(DVec3::splat(50.0), 1.0));
    for index in [BoxTree::<Vec3>::MAX_LEN, usize::MAX] {
        let refused = catch_unwind(AssertUnwindSafe(|| {
            twins.tree.set_all([(3, aabb), (index, aabb)]);
        }));
        let message = refused.unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains(&format!("index {index} is not below")));
        assert_eq!(
            (twins.tree.get(index), twins.tree.remove(index)),
            (None, None)
        );
    }
    twins.boxes.insert(3, aabb);
    twins.check(random);
    assert!(twins.tree.heap_bytes() < 2 * bytes && twins.tree.len() == 100);
}

#[test]
fn bad_queries_and_bad_answers_hit_nothing() {
    let tree = scatter(100, &mut Random::new(9)).tree;
    let ray = Ray::between(Vec3::splat(-9.0), tree.get(0).unwrap().center());
    for t in [f32::NAN, -1.0, 2.5, f32::INFINITY] {
        assert_eq!(tree.ray_cast_by(&ray, 2.0, |_, _| Some(t)), None);
    }
    for max_t in [f32::NAN, -1.0] {
        assert_eq!(tree.ray_cast_by(&ray, max_t, |_, _| Some(0.0)), None);
    }
    assert_eq!(
        tree.ray_cast_by(&ray, 2.0, |_, _| Some(2.0)).unwrap().hit,
        2.0
    );
    for bad in [f32::NAN, f32::INFINITY] {
        let (min, max) = (Vec3::splat(-9.0), Vec3::new(9.0, bad, 9.0));
        tree.for_each_overlap(&Aabb { min, max }, |_| panic!("an overlap"));
        let lost = Ray { origin: max, ..ray };
        assert_eq!(tree.ray_cast_by(&lost, 2.0, |_, _| Some(0.0)), None);
    }
    let mut all = 0;
    tree.for_each_overlap(&Sphere::new(Vec3::ZERO, 1e20), |_| all += 1);
    assert_eq!(all, 100);
}
