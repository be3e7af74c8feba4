//! Storing a world and a tracker. What a release has stored must load for ever, so the fixtures are
//! never edited.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use sweepcast::world::{Collider, ColliderId, CollisionWorld, Geometry, TouchTracker};
use sweepcast::{Capsule, Compound, ConvexPolyhedron, HalfSpace, Plane, Sphere};

use super::colliders::floor;
use super::model::Maker;
use super::{ball_at, overlapping_pairs};
use crate::sets::answers::Answers;
use crate::sets::scenes::inquiry;
use crate::stored_sets::{assert_cuts_and_edits_are_refused, assert_fails, through_fixtures};

type World = CollisionWorld<Vec3, String>;

const WORLD_JSON: &str = include_str!("../../fixtures/world-v1.json");
const WORLD_POSTCARD: &[u8] = include_bytes!("../../fixtures/world-v1.postcard");
const POLYHEDRA_JSON: &str = include_str!("../../fixtures/world-polyhedra-v1.json");
const POLYHEDRA_POSTCARD: &[u8] = include_bytes!("../../fixtures/world-polyhedra-v1.postcard");
const TRACKER_JSON: &str = include_str!("../../fixtures/tracker-v1.json");
const TRACKER_POSTCARD: &[u8] = include_bytes!("../../fixtures/tracker-v1.postcard");

/// Every kind of geometry and every setting, an index that has been used twice, and two free ones.
fn world() -> World {
    let (mesh, plane) = (Arc::new(floor()), Plane::new(Vec3::Y, -0.5));
    let colliders = [
        ("gone", ball_at(0.0)),
        ("floor", Collider::new(mesh.clone()).with_fixed(true)),
        ("lost", ball_at(0.0)),
        (
            "roof",
            Collider::new(mesh)
                .with_scale(Vec3::new(2.0, -1.0, 0.5))
                .with_origin([5e6, 0.125, 0.0]),
        ),
        (
            "table",
            Collider::new(Compound::new([Sphere::new(Vec3::X, 0.75)]).unwrap()).with_layers(6),
        ),
        ("left", ball_at(0.0)),
        ("water", Collider::new(plane).with_mask(4)),
        ("rock", Collider::new(HalfSpace::new(plane))),
    ];
    let mut world = World::new();
    let ids = colliders.map(|(name, collider)| world.insert(collider, name.into()));
    for index in [5, 2, 0] {
        world.remove(ids[index]);
    }
    let player = Collider::new(Capsule::new(Vec3::ZERO, Vec3::Y, 0.25));
    world.insert(
        player.with_pose([0.0, 0.6, 0.0, 0.8], Vec3::new(0.5, 0.0, 0.25)),
        "player".into(),
    );
    world
}

fn tracker() -> TouchTracker {
    let mut tracker = TouchTracker::new();
    tracker.update(&world(), |_| {});
    tracker
}

fn next_ids<T: Clone + Default>(world: &CollisionWorld<Vec3, T>) -> [ColliderId; 9] {
    let mut world = world.clone();
    [(); 9].map(|()| world.insert(ball_at(0.0), T::default()))
}

#[test]
fn a_world_and_a_tracker_load_from_and_store_as_the_fixtures() {
    let described = |world: &World| format!("{:?}", world.iter().collect::<Vec<_>>());
    let trackers = through_fixtures(&tracker(), TRACKER_JSON, TRACKER_POSTCARD);
    for (loaded, mut touches) in through_fixtures(&world(), WORLD_JSON, WORLD_POSTCARD)
        .into_iter()
        .zip(trackers)
    {
        assert_eq!(
            (described(&loaded), next_ids(&loaded)),
            (described(&world()), next_ids(&world()))
        );
        let [floor, roof] =
            [1, 3].map(|index| loaded.get(loaded.id(index).unwrap()).unwrap().geometry());
        assert!(
            matches!((floor, roof), (Geometry::Mesh(a), Geometry::Mesh(b)) if Arc::ptr_eq(a, b))
        );
        assert_eq!(touches.iter().len(), 5);
        touches.update(&loaded, |event| panic!("{event:?} is not new"));
    }
}

#[test]
fn polyhedra_that_share_their_data_store_it_once_and_share_it_again() {
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let rock = ConvexPolyhedron::new(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], &faces).unwrap();
    let shifted = rock.translated(Vec3::new(2.0, 0.0, 0.5));
    let moved = Collider::new(shifted.clone());
    let mut world = CollisionWorld::new();
    world.insert(Collider::new(rock), ());
    world.insert(moved.with_scale(Vec3::new(-1.0, 2.0, 0.5)), ());
    world.insert(Collider::new(Compound::new([shifted]).unwrap()), ());
    for loaded in through_fixtures(&world, POLYHEDRA_JSON, POLYHEDRA_POSTCARD) {
        assert_eq!(postcard::to_allocvec(&loaded).unwrap(), POLYHEDRA_POSTCARD);
    }
    assert_cuts_and_edits_are_refused::<CollisionWorld<Vec3>>(POLYHEDRA_JSON, POLYHEDRA_POSTCARD);
    assert_fails::<CollisionWorld<Vec3>>(
        POLYHEDRA_JSON,
        [
            "[0.0,0.0,0.0,1.0],\"translation\":[0.0,0.0,0.0]}},\"rotation",
            "[0,0,0,0],\"translation\":[0,0,0]}},\"rotation",
        ],
        "collider 0 has an invalid polyhedron: `rotation`",
    );
    assert_fails::<CollisionWorld<Vec3>>(
        POLYHEDRA_JSON,
        ["\"shared\":0", "\"shared\":1"],
        "in shared geometry 1, part 0 uses shared geometry 1, but there are only 1",
    );
    assert_fails::<World>(
        WORLD_JSON,
        [
            "\"Shared\":1",
            "\"Polyhedron\":{\"shared\":1,\"rotation\":[0,0,0,1],\"translation\":[0,0,0]}",
        ],
        "collider 4 uses shared geometry 1, which is no polyhedron",
    );
}

#[test]
fn a_loaded_world_answers_as_the_stored_one_did_invalid_colliders_and_all() {
    let mut maker = Maker::new(1, DVec3::ZERO, 6.0);
    let mut world = CollisionWorld::new();
    let ids: Vec<_> = (0..120)
        .map(|data| world.insert(maker.collider(), data))
        .collect();
    ids.iter().step_by(7).for_each(|&id| _ = world.remove(id));
    world.edit(ids[1], |collider| collider.set_origin([f64::INFINITY; 3]));
    world.set_pose(ids[2], Quat::NAN, Vec3::ZERO);
    let loaded: [CollisionWorld<Vec3, u32>; 2] = [
        serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap(),
    ];
    let summary = |world: &CollisionWorld<Vec3, u32>| {
        let colliders: Vec<_> = world
            .iter()
            .map(|(id, collider, &data)| (id, collider.validate().is_ok(), data))
            .collect();
        (colliders, next_ids(world), overlapping_pairs(world))
    };
    for loaded in loaded {
        assert_eq!(summary(&loaded), summary(&world));
        for _ in 0..30 {
            let inquiry = inquiry(&mut maker.random);
            assert_eq!(
                Answers::of_set(&loaded, &inquiry),
                Answers::of_set(&world, &inquiry)
            );
        }
    }
}

#[test]
fn data_that_is_cut_short_says_so_and_a_changed_byte_never_panics() {
    assert_cuts_and_edits_are_refused::<World>(WORLD_JSON, WORLD_POSTCARD);
    assert_cuts_and_edits_are_refused::<TouchTracker>(TRACKER_JSON, TRACKER_POSTCARD);
}

#[test]
fn edited_data_gives_an_error_that_names_the_fault() {
    for (edit, fault) in [
        (
            ["\"index\":3", "\"index\":4000000000"],
            "collider index 4000000000 is out of range: there are 8",
        ),
        (
            ["\"index\":3", "\"index\":1"],
            "collider index 1 is listed twice",
        ),
        (
            ["\"free\":[5,2]", "\"free\":[5,8]"],
            "free index 8 is out of range",
        ),
        (
            ["\"free\":[5,2]", "\"free\":[5,2,3]"],
            "free index 3 is listed twice",
        ),
        (
            ["\"free\":[5,2]", "\"free\":[5]"],
            "index 2 has no collider, and is not free",
        ),
        (
            ["[1,0,", "[4294967295,0,"],
            "collider index 0 is past its last generation",
        ),
        (
            ["\"Shared\":1", "\"Shared\":2"],
            "collider 4 uses shared geometry 2, but there are only 2",
        ),
        (["[2,1,3]", "[2,1,9]"], "triangle 1 uses vertex 9"),
        (["\"radius\":0.25", "\"radius\":-1"], "`radius` is negative"),
    ] {
        assert_fails::<World>(WORLD_JSON, edit, fault);
    }
    assert_fails::<TouchTracker>(
        TRACKER_JSON,
        ["[[1,", "[[9,8],[1,"],
        "pair 0 is repeated or out of order",
    );
}

#[test]
fn an_index_whose_generations_run_out_is_never_used_again() {
    let mut world: World =
        serde_json::from_str(&WORLD_JSON.replacen("[1,0,", "[4294967294,0,", 1)).unwrap();
    assert_eq!(world.remove(world.id(0).unwrap()).unwrap(), "player");
    world.clear();
    let loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    assert_eq!(
        next_ids(&loaded).map(ColliderId::index),
        [1, 2, 3, 4, 5, 6, 7, 8, 9]
    );
}
