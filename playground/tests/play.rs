//! Plays the game without a window, and checks what happened against the world itself.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use playground::goals::Goal;
use playground::level::Level;
use playground::machines::{Door, Lift};
use playground::props::{HILL_RADIUS, STAIRS_HEIGHT};
use playground::script::{SECONDS, Script};
use playground::things::{SCENERY, Thing, VISIBLE};
use playground::{Game, Input, imported, island};
use sweepcast::{Ray, ShapeSet, Sphere};

struct Frame {
    feet: Vec3,
    ground: Option<Thing>,
}

/// What must hold after every frame, whatever is played.
fn assert_sound(game: &Game, before: Vec3) {
    let (world, feet, time) = (&game.scene.world, game.player.feet, game.time);
    let ground = |at: Vec3| {
        game.scene
            .field()
            .height_at(at.xz().into())
            .expect("it is fenced in")
    };
    assert!(
        feet.y > ground(feet) - 0.01,
        "under the ground at {feet}, {time} s"
    );
    let scenery = world.on_layers(SCENERY);
    let depth = scenery
        .deepest_contact(&game.player.shape())
        .map_or(0.0, |deepest| deepest.hit.depth);
    assert!(depth < 0.01, "{depth} deep at {feet}, {time} s");
    let is_cut = |from: Vec3, to: Vec3| {
        from != to && scenery.ray_blocked(&Ray::new(from, to - from), 0.0, 1.0)
    };
    assert!(
        !is_cut(before + Vec3::Y, feet + Vec3::Y),
        "through a wall at {feet}, {time} s"
    );

    let (eye, pivot) = (game.camera.eye(), game.camera.pivot);
    assert!(
        !scenery.any_overlap(&Sphere::new(eye, 0.2)),
        "the camera clips at {time} s"
    );
    assert!(
        !is_cut(game.player.head(), pivot) && !is_cut(pivot, eye),
        "at {time} s"
    );
    for &(id, _) in &game.scene.crates.homes {
        let center = game.scene.crates.body(id).position;
        assert!(
            center.y > ground(center),
            "a crate is under the ground at {time} s"
        );
    }
}

fn play(
    game: &mut Game,
    rate: u32,
    seconds: f64,
    mut input: impl FnMut(&Game, f32) -> Input,
) -> Vec<Frame> {
    let step = 1.0 / rate as f32;
    let frame = |_| {
        let before = game.player.feet;
        game.step(&input(game, step), step);
        assert_sound(game, before);
        Frame {
            feet: game.player.feet,
            ground: game.player.ground.map(|id| game.scene.world[id]),
        }
    };
    (0..(seconds * f64::from(rate)) as u32).map(frame).collect()
}

/// The most that the player rose in one unbroken stay on a thing.
fn rise_on(frames: &[Frame], thing: Thing) -> f32 {
    let stays = frames.split(|frame| frame.ground != Some(thing));
    let rises = stays.filter_map(|stay| Some(stay.last()?.feet.y - stay.first()?.feet.y));
    rises.fold(0.0, f32::max)
}

fn assert_the_tour_does_everything(rate: u32) {
    let (mut game, mut script) = (Game::new(island::build()), Script::tour_of_island());
    let bore = Ray::new(island::HILL + vec3(0.0, 1.3, -HILL_RADIUS), Vec3::Z);
    let is_bore_blocked =
        |game: &Game| (game.scene.world).ray_blocked(&bore, 0.0, 2.0 * HILL_RADIUS);
    assert!(is_bore_blocked(&game));
    let untouched = game.scene.field().clone();
    let frames = play(&mut game, rate, SECONDS, |game, step| {
        script.input(game, step)
    });

    assert!(rise_on(&frames, Thing::Stairs) > STAIRS_HEIGHT - 0.3);
    assert!(rise_on(&frames, Thing::Lift) > Lift::RISE - 0.05);
    let passes_door = |pair: &[Frame]| {
        let [from, to] = [0, 1].map(|index| pair[index].feet - island::DOOR);
        from.x < 0.0 && to.x >= 0.0 && to.yz().length() < 0.5 * Door::WIDTH
    };
    assert!(frames.windows(2).any(passes_door));
    assert_eq!(
        game.scene.door.as_ref().map(|door| door.angle),
        Some(0.0),
        "it shuts again"
    );

    let is_deep_in_the_hill = |frame: &Frame| frame.feet.distance(island::HILL) < 1.0;
    assert!(frames.iter().any(is_deep_in_the_hill) && !is_bore_blocked(&game));
    let roof = game
        .scene
        .world
        .ray_cast(&Ray::new(island::HILL + Vec3::Y * 2.0, Vec3::Y), 9.0);
    assert_eq!(
        roof.map(|first| game.scene.world[first.index]),
        Some(Thing::Hill)
    );
    let mut heights = untouched.heights().iter().zip(game.scene.field().heights());
    assert!(
        heights.any(|(before, after)| before - after > 0.5),
        "there is a crater"
    );

    let centers = game
        .scene
        .world
        .iter()
        .filter(|(.., thing)| **thing == Thing::Crate);
    let high = centers.filter(|(_, collider, _)| collider.translation().y > 1.3);
    assert!(
        high.count() <= 4,
        "10 of the 15 crates started above the first row"
    );
    assert!(
        game.goals.list.iter().all(|&(_, is_met)| is_met),
        "{:?}",
        game.goals.list
    );
}

#[test]
fn the_tour_does_everything_at_30_frames_a_second() {
    assert_the_tour_does_everything(30);
}

#[test]
fn the_tour_does_everything_at_60_frames_a_second() {
    assert_the_tour_does_everything(60);
}

#[test]
fn the_tour_does_everything_at_144_frames_a_second() {
    assert_the_tour_does_everything(144);
}

#[test]
fn left_alone_the_stack_stands_and_no_goal_is_met() {
    for rate in [30, 144] {
        let mut game = Game::new(island::build());
        play(&mut game, rate, 10.0, |_, _| Input::default());
        for &(id, home) in &game.scene.crates.homes {
            assert!(game.scene.crates.body(id).position.distance(home) < 0.005);
        }
        assert!(game.goals.list.iter().all(|&(_, is_met)| !is_met));
    }
}

#[test]
fn walking_into_the_stack_moves_it() {
    let mut game = Game::new(island::build());
    let ahead = Input {
        walk: Vec2::Y,
        ..Input::default()
    };
    play(&mut game, 60, 8.0, |_, _| ahead);
    assert!(game.scene.crates.fallen_count() > 0);
}

/// Runs, jumps, shoots and digs at random, from beside each prop.
#[test]
fn no_play_gets_the_character_or_the_camera_into_the_level() {
    use island::{DOOR, HILL, LIFT, STACK, STAIRS};
    let starts = [
        STAIRS + Vec3::Z,
        LIFT,
        DOOR - Vec3::X * 2.0,
        HILL - Vec3::X * 7.5,
        STACK + Vec3::Z * 2.0,
    ];
    for (seed, start) in (0..10).zip(starts.into_iter().cycle()) {
        let mut scene = island::build();
        scene.spawn = start + Vec3::Y * 0.1;
        play(
            &mut Game::new(scene),
            [30, 60, 144][seed as usize % 3],
            20.0,
            |game, step| {
                let draw = |number: u32| {
                    playground::props::random(seed << 16 | ((2.0 * game.time) as u32) << 4 | number)
                };
                let pair = |number: u32| Vec2::new(draw(number), draw(number + 1)) * 2.0 - 1.0;
                // Drawn back to the start, so that it stays among the props.
                let home = game.camera.heading().inverse() * (start - game.player.feet);
                Input {
                    walk: pair(0) + Vec2::new(home.x, -home.z) * 0.15,
                    turn: pair(2) * 3.0 * step,
                    jump: draw(4) < 0.3,
                    shoot: draw(5) < 0.5,
                    dig: draw(6) < 0.4,
                }
            },
        );
    }
}

/// Returns the game as it ends.
fn assert_playable(level: &Level) -> Game {
    let scene = imported::build(level, imported::natural_scale(level)).unwrap();
    let (mut script, spawn) = (Script::tour_of(&scene), scene.spawn);
    let mut game = Game::new(scene);
    let world = &game.scene.world;
    let is_prop = |thing| {
        !matches!(
            thing,
            Thing::Ground | Thing::Level | Thing::Zone | Thing::Fence
        )
    };
    for (rock, ..) in world.iter().filter(|(.., thing)| **thing == Thing::Rock) {
        let mut others = world
            .iter()
            .filter(|&(id, _, &thing)| id != rock && is_prop(thing));
        assert!(
            others.all(|(id, ..)| !world.overlaps(rock, id)),
            "props stand apart"
        );
    }
    let frames = play(&mut game, 60, 2.0, |_, _| Input::default());
    let last = frames.last().unwrap();
    assert!(
        last.ground.is_some() && last.feet.distance(spawn) < 0.35,
        "it starts on a floor"
    );
    for &(id, home) in &game.scene.crates.homes {
        assert!(
            game.scene.crates.body(id).position.distance(home) < 0.01,
            "the stack stands"
        );
    }
    assert!(
        !game
            .scene
            .world
            .on_layers(VISIBLE)
            .any_overlap(&game.player.shape())
    );
    play(&mut game, 60, 15.0, |game, step| script.input(game, step));
    game
}

#[test]
fn a_level_of_any_size_and_place_is_furnished() {
    for (scale, offset) in [
        (1.0, 0.0),
        (1.0, 5e3),
        (1e-3, 0.0),
        (100.0, 0.0),
        (10.0, 0.0),
    ] {
        let mut level = Level::default();
        level.append(&Level::generate(1), |vertex| {
            vertex.map(|x| x * scale + offset)
        });
        let game = assert_playable(&level);
        assert_eq!(game.goals.list.len(), 6, "at a scale of {scale}");
        assert!(game.goals.is_met(Goal::Stack), "at a scale of {scale}");
    }
}

#[test]
fn a_level_without_a_floor_is_played_on_the_lawn() {
    let wall = Level {
        vertices: vec![[0.0; 3], [5.0, 0.0, 0.0], [0.0, 5.0, 0.0]],
        triangles: vec![[0, 1, 2]],
    };
    assert_eq!(assert_playable(&wall).goals.list.len(), 6);
    assert!(
        imported::build(&wall, 1e6)
            .err()
            .unwrap()
            .contains("across")
    );
}

/// Also the OBJ files in the directory `SWEEPCAST_LEVELS`.
#[test]
fn hills_and_real_levels_are_playable() {
    let scene = assert_playable(&Level::terrain(20_000, 1)).scene;
    assert!(scene.stack_center().unwrap().distance(scene.spawn) < 20.0);
    for file in Level::files_from_environment() {
        println!("{}", file.display());
        assert_playable(&Level::load(&file).unwrap());
    }
}
