//! After any history of changes, every query and the set of pairs equal a plain loop's.

use std::collections::BTreeMap;

use glam::{DVec3, Quat, Vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld};
use sweepcast::{Aabb, ShapeSet, Sphere};

use super::model::{Maker, Shapes, can_pair};
use super::{Pairs, nearby_pairs, overlapping_pairs};
use crate::sets::answers::Answers;
use crate::sets::scenes::inquiry;

/// A world, and a plain record of what it was told.
struct History {
    world: CollisionWorld<Vec3, u64>,
    record: BTreeMap<ColliderId, Collider<Vec3>>,
    maker: Maker,
    /// How many sweeps hit, and how many pairs touched, in all checks.
    found: [usize; 2],
}

impl History {
    fn new(seed: u64, site: DVec3, spread: f64) -> Self {
        Self {
            world: CollisionWorld::new(),
            record: BTreeMap::new(),
            maker: Maker::new(seed, site, spread),
            found: [0; 2],
        }
    }

    fn insert(&mut self, collider: Collider<Vec3>) {
        let id = self.world.insert(collider.clone(), 0);
        self.world[id] = id.to_bits();
        assert!(self.record.insert(id, collider).is_none());
    }

    fn any_id(&mut self) -> Option<ColliderId> {
        let position = self.maker.index(self.record.len().max(1));
        self.record.keys().nth(position).copied()
    }

    fn remove_any(&mut self) {
        if let Some(id) = self.any_id() {
            assert_eq!(self.world.remove(id), Some(id.to_bits()));
            self.record.remove(&id);
        }
    }

    /// Moves a share of the colliders at once, by a step or to anywhere.
    fn move_some(&mut self, share: f64, teleports: bool) {
        let mut poses = Vec::new();
        for (&id, collider) in &mut self.record {
            if self.maker.random.chance(share) {
                let (rotation, anywhere) = self.maker.pose();
                let step = self.maker.random.within(4.0).round().as_vec3() / 16.0;
                let translation = if teleports {
                    anywhere
                } else {
                    collider.translation() + step
                };
                collider.set_pose(rotation, translation);
                poses.push((id, rotation, translation));
            }
        }
        self.world.set_poses(poses);
    }

    fn step(&mut self) {
        let (fresh, (rotation, translation), origin) = (
            self.maker.collider(),
            self.maker.pose(),
            self.maker.origin(),
        );
        let choice = self.maker.random.whole(0, 199);
        let change = |collider: &mut Collider<Vec3>| match choice % 4 {
            0 => *collider = fresh.clone(),
            1 => collider.set_fixed(!collider.is_fixed()),
            2 => collider.set_layers(fresh.layers()),
            _ => collider.set_origin(origin.into()),
        };
        match (choice, self.any_id()) {
            (0, _) => {
                self.world.clear();
                self.record.clear();
            }
            (1..90, _) | (_, None) => self.insert(fresh),
            (90..110, _) => self.remove_any(),
            (110..130, _) => self.move_some(0.7, choice < 115),
            (130..160, Some(id)) => {
                assert!(self.world.set_pose(id, rotation, translation));
                self.record
                    .get_mut(&id)
                    .unwrap()
                    .set_pose(rotation, translation);
            }
            (_, Some(id)) => {
                self.world.edit(id, change).unwrap();
                change(self.record.get_mut(&id).unwrap());
            }
        }
    }

    fn check(&mut self, inquiries: usize) {
        let listed = self.world.iter().map(|(id, _, &data)| (id, data));
        assert!(listed.eq(self.record.keys().map(|&id| (id, id.to_bits()))));
        assert_eq!(self.world.count(), self.record.len());
        assert!(self.record.keys().all(|id| id.index() < self.world.len()));
        self.check_queries(inquiries);
        self.check_pairs();
    }

    fn check_queries(&mut self, inquiries: usize) {
        let origin = self.maker.origin();
        let shapes: Vec<Shapes> = self
            .record
            .values()
            .map(|collider| Shapes::of(collider, origin))
            .collect();
        for _ in 0..inquiries {
            let (mut inquiry, (_, place)) = (inquiry(&mut self.maker.random), self.maker.pose());
            (inquiry.shape, inquiry.origin) =
                (inquiry.shape.translated(place), inquiry.origin + place);
            let mask = self
                .maker
                .random
                .pick(&[None, None, Some(1), Some(2 | 1 << 31)]);
            let mut expected = Answers::default();
            for ((id, collider), shapes) in self.record.iter().zip(&shapes) {
                if mask.is_none_or(|mask| mask & collider.layers() != 0) {
                    shapes.answer(id.index(), &inquiry, &mut expected);
                }
            }
            let found = match mask {
                None if origin == DVec3::ZERO => Answers::of_set(&self.world, &inquiry),
                None => Answers::of_set(&self.world.around(origin.into()), &inquiry),
                Some(mask) => {
                    Answers::of_set(&self.world.on_layers(mask).around(origin.into()), &inquiry)
                }
            };
            self.found[0] += usize::from(found.first_sweep_hit.is_some());
            assert_eq!(
                found.without_signed_zeros(),
                expected.finished().without_signed_zeros(),
                "{inquiry:?}"
            );
        }
    }

    fn check_pairs(&mut self) {
        let margin = self.maker.random.pick(&[0.0, 0.5, -0.25]);
        let (mut touching, mut nearby): (Pairs, Pairs) = (Vec::new(), Vec::new());
        let all: Vec<_> = (self.record.iter())
            .map(|(&id, collider)| {
                (
                    id,
                    collider,
                    self.world.aabb_of(id),
                    Shapes::of(collider, collider.origin().into()),
                )
            })
            .collect();
        for (position, (a, first, box_a, shapes_a)) in all.iter().enumerate() {
            for (b, second, box_b, shapes_b) in &all[position + 1..] {
                let gap = match (box_a, box_b) {
                    (Some(a), Some(b)) => Some(gap_of_boxes(a, b)),
                    (Some(aabb), None) => gap_to_plane(aabb, shapes_b, second.origin().into()),
                    (None, Some(aabb)) => gap_to_plane(aabb, shapes_a, first.origin().into()),
                    (None, None) => None,
                };
                if let Some(gap) = gap
                    && gap < 1.0
                {
                    let overlaps = shapes_a.overlaps(&Shapes::of(second, first.origin().into()));
                    assert_eq!(
                        self.world.overlaps(*a, *b),
                        overlaps,
                        "{first:?} {second:?}"
                    );
                    if can_pair(first, second) {
                        touching.extend(overlaps.then_some((*a, *b)));
                        nearby.extend((gap <= f64::from(margin)).then_some((*a, *b)));
                    }
                } else if all.len() < 100 {
                    assert!(!self.world.overlaps(*a, *b));
                }
            }
        }
        assert_eq!(overlapping_pairs(&self.world), touching);
        assert_eq!(nearby_pairs(&self.world, margin), nearby);
        self.found[1] += touching.len();
    }
}

fn gap_of_boxes(a: &Aabb<Vec3>, b: &Aabb<Vec3>) -> f64 {
    (a.min.as_dvec3() - b.max.as_dvec3())
        .max(b.min.as_dvec3() - a.max.as_dvec3())
        .max_element()
}

fn gap_to_plane(aabb: &Aabb<Vec3>, shapes: &Shapes, origin: DVec3) -> Option<f64> {
    let (plane, is_solid) = match shapes {
        Shapes::Convex(_) => return None,
        Shapes::Plane(plane) => (plane, false),
        Shapes::HalfSpace(solid) => (&solid.plane, true),
    };
    let height = |corner: Vec3| {
        plane.normal().as_dvec3().dot(corner.as_dvec3() - origin) - f64::from(plane.distance())
    };
    let heights = aabb.vertices().map(height);
    let (low, high) = (
        heights.into_iter().reduce(f64::min)?,
        heights.into_iter().reduce(f64::max)?,
    );
    Some(if is_solid { low } else { low.max(-high) })
}

/// The last is so far out that neighbouring `f32`s are 65 km apart, and lies on one of them.
const SITES: [DVec3; 4] = [
    DVec3::ZERO,
    DVec3::ZERO,
    DVec3::new(5e6, -3e3 + 0.125, -4e6 - 0.0625),
    DVec3::new((1u64 << 39) as f64, -1e9, 0.0),
];

fn run_histories(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let site = SITES[seed as usize % SITES.len()];
        let mut history = History::new(seed, site, 2.0);
        for _ in 0..20 {
            (0..20).for_each(|_| history.step());
            history.check(6);
        }
        assert!(
            history.found.iter().all(|&found| found > 5),
            "{:?}",
            history.found
        );
    }
}

#[test]
fn seeded_histories_equal_the_loop() {
    run_histories(0..16);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_histories_equal_the_loop() {
    run_histories(16..1_000);
}

#[test]
fn thousands_inserted_at_once_teleported_and_removed_down_to_one() {
    let mut history = History::new(1, DVec3::ZERO, 16.0);
    for _ in 0..2_000 {
        let collider = history.maker.convex_collider();
        history.insert(collider);
    }
    history.check(10);
    history.move_some(1.0, true);
    history.check(10);
    for left in [500, 9, 8, 2, 1, 0] {
        while history.record.len() > left {
            history.remove_any();
        }
        history.check(10);
    }
    assert!(history.world.is_empty() && history.found[1] > 100);
}

#[test]
fn a_thousand_at_one_place_and_then_apart() {
    let mut history = History::new(2, DVec3::ZERO, 1.0);
    (0..1_000).for_each(|_| history.insert(Collider::new(Sphere::new(Vec3::ZERO, 0.5))));
    history.check_queries(5);
    assert_eq!(overlapping_pairs(&history.world).len(), 1_000 * 999 / 2);
    history.maker.spread = 12.0;
    history.move_some(1.0, true);
    history.check(10);
}

#[test]
fn one_huge_collider_among_tiny_ones_that_drift() {
    let mut history = History::new(3, DVec3::ZERO, 3.0);
    for count in 0..300 {
        let (_, place) = history.maker.pose();
        history
            .insert(Collider::new(Sphere::new(Vec3::ZERO, 1e-3)).with_pose(Quat::IDENTITY, place));
        if count == 150 {
            history.insert(Collider::new(Aabb::new(
                Vec3::splat(-1e9),
                Vec3::new(1e9, 0.0, 1e9),
            )));
        }
    }
    for _ in 0..10 {
        history.check(10);
        (0..20).for_each(|_| history.move_some(0.9, false));
    }
    assert!(history.found[1] > 500);
}
