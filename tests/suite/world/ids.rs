//! Ids never reach another collider.

use std::collections::HashSet;

use glam::{Quat, Vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld, TouchTracker, WorldError, WorldView};
use sweepcast::{ShapeSet, Sphere, SweepOptions};

use super::ball_at;

#[test]
fn a_removed_cleared_or_made_up_id_reaches_nothing() {
    let mut world = CollisionWorld::new();
    let [removed, cleared] = ['a', 'b'].map(|data| world.insert(ball_at(0.0), data));
    assert_eq!(world.remove(removed), Some('a'));
    world.clear();
    assert!(world.is_empty() && world.count() == 0);
    let live = ['c', 'd', 'e'].map(|data| world.insert(ball_at(0.0), data));
    assert_eq!(live.map(ColliderId::index), [0, 1, 2]);
    world.remove(live[2]);
    let next_of_free_index = ColliderId::from_bits(live[2].to_bits() + 1);

    for id in [
        removed,
        cleared,
        live[2],
        next_of_free_index,
        ColliderId::from_bits(u64::MAX),
    ] {
        assert!(!world.contains(id) && !world.set_pose(id, Quat::IDENTITY, Vec3::X * 9.0));
        world.set_poses([(id, Quat::IDENTITY, Vec3::X * 9.0)]);
        assert!(
            world.get(id).is_none() && world.aabb_of(id).is_none() && !world.overlaps(id, live[0])
        );
        assert!(
            world.data(id).is_none() && world.data_mut(id).is_none() && world.remove(id).is_none()
        );
        assert_eq!(world.edit(id, |_| unreachable!()), None::<()>);
        assert_eq!(
            world.sweep_collider(id, Vec3::X, SweepOptions::new()),
            Err(WorldError::NoSuchCollider { id })
        );
    }
    assert!(world.overlaps(live[0], live[1]));
    assert_eq!(
        (world[0], world[live[1]], world.id(2), world.id(99)),
        ('c', 'd', None, None)
    );
    let everything = Sphere::new(Vec3::ZERO, 99.0);
    world
        .filtered(|index| world[index] == 'd')
        .for_each_overlap(&everything, |index| assert_eq!(index, 1));
}

#[test]
fn ids_are_distinct_ordered_and_the_same_in_a_clone() {
    let (mut world, mut seen) = (CollisionWorld::new(), HashSet::new());
    for round in 0..50 {
        let mut clone = world.clone();
        let ids = [(); 4].map(|()| world.insert(ball_at(0.0), ()));
        assert_eq!(ids, [(); 4].map(|()| clone.insert(ball_at(0.0), ())));
        assert!(
            ids.iter()
                .all(|&id| seen.insert(id) && ColliderId::from_bits(id.to_bits()) == id)
        );
        ids[round % 3..]
            .iter()
            .for_each(|&id| world.remove(id).unwrap());
    }
    let mut ids = Vec::from_iter(seen);
    ids.sort();
    assert!(ids.is_sorted_by_key(|id| id.index()) && ids.is_sorted_by_key(|id| id.to_bits()));
}

#[test]
#[should_panic(expected = "there is no collider at index 0")]
fn indexing_a_vacant_place_panics() {
    let mut world = CollisionWorld::new();
    let id = world.insert(ball_at(0.0), 7);
    world.remove(id);
    let _ = world[0];
}

#[test]
fn threads_share_a_world() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Collider<Vec3>, TouchTracker, WorldView<'_, Vec3>)>();
    let mut world = CollisionWorld::new();
    let ids = [0.0, 1.5, 9.0].map(|x| world.insert(ball_at(x), ()));
    let world = &world;
    let answers = std::thread::scope(|scope| {
        [1, 2]
            .map(|other| scope.spawn(move || world.overlaps(ids[0], ids[other])))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(answers, [true, false]);
}
