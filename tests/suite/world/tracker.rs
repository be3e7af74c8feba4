//! Triggers.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use sweepcast::world::TouchEvent::{Began, Ended};
use sweepcast::world::{CollisionWorld, TouchEvent, TouchTracker};

use super::model::Maker;
use super::{ball_at, overlapping_pairs};

fn events(tracker: &mut TouchTracker, world: &CollisionWorld<Vec3>) -> Vec<TouchEvent> {
    let mut events = Vec::new();
    tracker.update(world, |event| events.push(event));
    events
}

#[test]
fn a_collider_that_takes_a_removed_ones_index_begins_anew() {
    let (mut world, mut tracker) = (CollisionWorld::new(), TouchTracker::new());
    let [zone, first] = [0.0, 1.0].map(|x| world.insert(ball_at(x), ()));
    assert_eq!(events(&mut tracker, &world), [Began(zone, first)]);
    assert!(events(&mut tracker, &world).is_empty() && tracker.contains(first, zone));
    world.remove(first);
    let second = world.insert(ball_at(1.0), ());
    assert_eq!(second.index(), first.index());
    assert_eq!(
        events(&mut tracker, &world),
        [Ended(zone, first), Began(zone, second)]
    );
    world.clear();
    assert_eq!(events(&mut tracker, &world), [Ended(zone, second)]);
    assert_eq!(tracker, TouchTracker::default());
}

#[test]
fn events_come_in_order_and_add_up_to_the_pairs() {
    let mut maker = Maker::new(1, DVec3::ZERO, 8.0);
    let (mut world, mut tracker, mut touching) =
        (CollisionWorld::new(), TouchTracker::new(), BTreeSet::new());
    let mut ids: Vec<_> = (0..60)
        .map(|_| world.insert(maker.collider(), ()))
        .collect();
    let mut count = 0;
    for _ in 0..100 {
        let (replaced, moved, (rotation, translation)) =
            (maker.index(60), maker.index(60), maker.pose());
        world.remove(ids[replaced]);
        ids[replaced] = world.insert(maker.collider(), ());
        world.set_pose(ids[moved], rotation, translation);
        let events = events(&mut tracker, &world);
        assert!(events.is_sorted_by_key(|&(Began(a, b) | Ended(a, b))| (a, b)));
        count += events.len();
        for event in events {
            assert!(match event {
                Began(a, b) => touching.insert((a, b)),
                Ended(a, b) => touching.remove(&(a, b)),
            });
        }
        assert!(
            touching.iter().copied().eq(overlapping_pairs(&world))
                && touching.iter().copied().eq(tracker.iter())
        );
    }
    assert!(count > 100);
}
