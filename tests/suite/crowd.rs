//! The game of the `crowd` example: its lift carries, its doors block and open, and its triggers
//! agree with where everyone is.

#[expect(dead_code, reason = "nobody in a crowd has a camera")]
#[path = "../../examples/walk/character.rs"]
mod character;
#[expect(dead_code, reason = "no test prints the times")]
#[path = "../../examples/crowd/game.rs"]
mod game;
#[path = "../../examples/crowd/layout.rs"]
mod layout;
#[path = "../../examples/crowd/machines.rs"]
mod machines;
#[path = "../../examples/crowd/things.rs"]
mod things;
#[path = "../../examples/crowd/walker.rs"]
mod walker;

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;
use std::num::NonZeroUsize;

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::{Mesh, ShapeSet};

use crate::level::{self, Level};
use character::{TICK, capsule};
use game::{Event, Game};
use machines::{Door, Lift};
use things::{LEVEL, OBJECTS, Thing, WALKERS, Zone};

fn open_floor(center: Vec3) -> Game {
    let corners = [
        vec3(-50.0, 0.0, -50.0),
        vec3(0.0, 0.0, 90.0),
        vec3(50.0, 0.0, -50.0),
    ];
    Game::new(Mesh::from_soup(&corners.map(|corner| center + corner)).unwrap())
}

fn run(game: &mut Game, seconds: f32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..(seconds / TICK).round() as u32 {
        game.step(NonZeroUsize::MIN, &mut events);
    }
    events
}

fn crossings(events: &[Event]) -> Vec<(usize, Zone, bool)> {
    let crossing = |event: &Event| (event.walker, event.zone, event.has_entered);
    events.iter().map(crossing).collect()
}

#[test]
fn the_lift_carries_its_riders_up_round_and_down_again() {
    for center in [Vec3::ZERO, vec3(300.0, -40.0, 200.0)] {
        let mut game = open_floor(center);
        game.add_lift(center);
        // Without a heading they stand still. The last is beside the lift.
        let starts = [
            vec3(2.0, 0.16, 0.0),
            vec3(1.15, 0.16, 0.0),
            vec3(3.5, 0.01, 0.0),
        ];
        for start in starts {
            game.add_walker(center + start, Vec3::ZERO);
        }
        let assert_at = |game: &Game, places: [Vec3; 3]| {
            for (walker, place) in game.walkers.iter().zip(places) {
                assert_abs_diff_eq!(walker.feet - center, place, epsilon = 0.01);
            }
        };
        let at_top = |start: Vec3| vec3(0.0, start.y + Lift::RISE, -start.x);

        let up = run(&mut game, Lift::PERIOD / 2.0);
        assert_at(&game, [at_top(starts[0]), at_top(starts[1]), starts[2]]);
        assert_eq!(
            crossings(&up),
            [(0, Zone::LiftTop, true), (1, Zone::LiftTop, true)]
        );

        let down = run(&mut game, Lift::PERIOD / 2.0);
        assert_at(&game, starts);
        assert_eq!(
            crossings(&down),
            [(0, Zone::LiftTop, false), (1, Zone::LiftTop, false)]
        );
    }
}

#[test]
fn a_door_opens_for_one_on_its_mat_and_shuts_behind() {
    let mut game = open_floor(Vec3::ZERO);
    game.add_door(Vec3::ZERO, Quat::IDENTITY);
    game.add_walker(vec3(0.3, 0.01, 3.0), Vec3::NEG_Z);
    assert_eq!(run(&mut game, 0.4), []);
    assert_eq!(game.doors[0].angle, 0.0);

    assert_eq!(crossings(&run(&mut game, 1.15)), [(0, Zone::Mat(0), true)]);
    assert_abs_diff_eq!(game.doors[0].angle, FRAC_PI_2, epsilon = 0.05);
    let leaf = game.world.aabb_of(game.doors[0].id).unwrap();
    assert!(leaf.max.x < -0.8 && leaf.min.z < -1.9, "{leaf:?}");

    assert_eq!(crossings(&run(&mut game, 3.0)), [(0, Zone::Mat(0), false)]);
    assert_eq!(game.doors[0].angle, 0.0);
    assert!(game.walkers[0].feet.z < -2.5, "{}", game.walkers[0].feet);
}

#[test]
fn a_shut_door_stops_one_who_comes_from_behind() {
    let mut game = open_floor(Vec3::ZERO);
    game.add_door(Vec3::ZERO, Quat::IDENTITY);
    game.add_walker(vec3(0.0, 0.01, -2.0), Vec3::Z);
    let mut farthest = f32::MIN;
    for _ in 0..120 {
        assert_eq!(run(&mut game, TICK), []);
        farthest = farthest.max(game.walkers[0].feet.z);
    }
    // Half of the door, a radius and a skin.
    assert_abs_diff_eq!(farthest, -0.49, epsilon = 1e-3);
}

const CROWD: usize = 800;

fn crowded(level: &Level) -> Game {
    layout::populate(layout::widened(level, CROWD).unwrap().0, CROWD).unwrap()
}

/// The walkers and zones that touch, by a plain loop.
fn in_zones(game: &Game) -> BTreeSet<(usize, String)> {
    let mut touching = BTreeSet::new();
    for (id, _, thing) in game.world.iter() {
        if let Thing::Zone(zone) = thing {
            let walkers = game.walkers.iter().enumerate();
            let inside = walkers.filter(|(_, walker)| game.world.overlaps(id, walker.id));
            touching.extend(inside.map(|(number, _)| (number, zone.to_string())));
        }
    }
    touching
}

#[test]
fn a_crowd_keeps_apart_and_its_events_add_up_to_who_is_in_each_zone() {
    let files = Level::files_from_environment().into_iter();
    for level in [Level::generate(1)]
        .into_iter()
        .chain(files.map(|file| Level::load(file).unwrap()))
    {
        let mut game = crowded(&level);
        assert_eq!(game.walkers.len(), CROWD);
        let mut inside = BTreeSet::new();
        let (mut meetings, mut has_door_opened, mut has_rider_arrived) = (0, false, false);
        for _ in 0..14 {
            for event in run(&mut game, 0.25) {
                let touch = (event.walker, event.zone.to_string());
                assert!(if event.has_entered {
                    inside.insert(touch)
                } else {
                    inside.remove(&touch)
                });
                has_rider_arrived |= event.zone == Zone::LiftTop;
            }
            assert_eq!(inside, in_zones(&game));
            has_door_opened |= game.doors.iter().any(|door| door.angle == FRAC_PI_2);

            let solids = game.world.on_layers(LEVEL | OBJECTS | WALKERS);
            for walker in &game.walkers {
                let others = solids.filtered(|index| index != walker.id.index());
                others.for_each_contact_within(&capsule(walker.feet), 0.02, |contact| {
                    let (thing, depth) = (game.world[contact.index], contact.hit.depth);
                    meetings += usize::from(matches!(thing, Thing::Walker(_)));
                    // What moves in the same frame as a walker can get a little way into it.
                    let allowed = match thing {
                        Thing::Walker(_) => 0.15,
                        Thing::Door => Door::MAX_PUSH,
                        // Squeezed, the mover gives up its skin, and works to a 32nd of that.
                        _ => 0.01 / 32.0,
                    };
                    assert!(
                        depth <= allowed,
                        "{depth} deep in {thing:?} at {}",
                        walker.feet
                    );
                });
            }
        }
        assert!(meetings > 100);
        // Rough terrain has no flat place for a door or a lift.
        assert_eq!(has_door_opened, !game.doors.is_empty());
        assert_eq!(has_rider_arrived, !game.lifts.is_empty());
    }
}

#[test]
fn the_generated_level_has_room_for_everything() {
    let game = layout::populate(
        layout::widened(&Level::generate(1), 3_000).unwrap().0,
        3_000,
    )
    .unwrap();
    let props = game
        .world
        .iter()
        .filter(|(_, _, thing)| matches!(thing, Thing::Prop(_)));
    assert_eq!(
        [
            game.walkers.len(),
            game.doors.len(),
            game.lifts.len(),
            props.count()
        ],
        [3_000, 20, 1, 200]
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [alone, together] = [1, 3].map(|threads| {
        let (mut game, mut events) = (crowded(&Level::generate(2)), Vec::new());
        for _ in 0..40 {
            game.step(NonZeroUsize::new(threads).unwrap(), &mut events);
        }
        let places: Vec<Vec3> = game.walkers.iter().map(|walker| walker.feet).collect();
        (places, events)
    });
    assert!(alone == together && !alone.1.is_empty());
}

#[test]
fn a_level_without_a_floor_is_refused() {
    let wall = Level {
        vertices: vec![[0.0; 3], [1.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
        triangles: vec![[0, 1, 2]],
    };
    let error = layout::widened(&wall, CROWD).unwrap_err();
    assert!(error.to_string().contains("no floor"));
}
