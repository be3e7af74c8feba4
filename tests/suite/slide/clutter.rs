//! Seeded walks through rooms full of tilted crates, steps, beams and rocks, at every frame rate.

use glam::{DQuat, DVec3, dvec3};

use super::stage::{
    Build, FRAME_RATES, Figure, Frame, Placing, SKIN, Solid, Stage, Walker, blocks, heading,
};
use super::wander::{for_each_seed, is_way_clear};
use crate::level::Level;
use crate::support::body::wide;
use crate::support::random::Random;

const ROOM: f64 = 5.0;

fn furnish(random: &mut Random) -> Vec<Solid> {
    let mut solids = Vec::new();
    for quarter in 0..4 {
        let wall = Solid::new([-ROOM - 1.0, 0.0, ROOM], [ROOM + 1.0, 20.0, ROOM + 1.0]);
        solids.push(wall.turned(DQuat::from_rotation_y(
            f64::from(quarter) * std::f64::consts::FRAC_PI_2,
        )));
    }
    for kind in 0..random.whole(15, 45) {
        let (place, size) = (
            random.within(ROOM),
            random.vector(|random| random.range(0.05, 0.9)),
        );
        let yaw = DQuat::from_rotation_y(random.range(0.0, 3.0) * random.pick(&[0.0, 1.0]));
        let (height, half_size, rotation) = match kind % 5 {
            0 => (0.0, size.with_y(random.range(0.05, 0.4)), yaw),
            1 => (random.range(1.5, 2.6), dvec3(2.0, 0.2, size.z), yaw),
            2 => (size.y, size, yaw),
            _ => (random.range(0.0, 1.0), size, random.rotation()),
        };
        solids.push(Solid {
            center: place.with_y(height),
            half_size,
            rotation,
        });
    }
    solids
}

/// The room with its solids as they are, or as the triangles of a mesh.
fn room(random: &mut Random) -> Stage {
    let placing = random.pick(&Placing::all());
    let (mut level, solids) = (blocks(&[]), furnish(random));
    if random.chance(0.5) {
        return Stage::with_solids(&level, &solids, placing);
    }
    for solid in solids {
        let (mut block, half) = (Level::default(), solid.half_size.as_vec3());
        block.add_block((-half).into(), half.into());
        level.append(&block, |p| {
            (solid.rotation * wide(p) + solid.center).as_vec3().into()
        });
    }
    Stage::new(&level, placing)
}

/// Runs, stands and jumps about for some seconds. Gives the frames that ended on the ground.
fn live(mut walker: Walker, rate: f64, random: &mut Random) -> usize {
    let (mut velocity, mut last, mut grounded) = (DVec3::ZERO, None::<Frame>, 0);
    let (mut reversals, mut hanging, mut hang_height) = (0, 0.0, f64::INFINITY);
    for _ in 0..(8.0 * rate) as usize {
        if random.chance(1.2 / rate) {
            velocity = heading(random.range(0.0, 360.0)) * random.pick(&[0.0, 0.7, 2.0, 5.0, 9.0]);
        }
        let ground_normal = last.and_then(|last| last.ground_normal);
        if ground_normal.is_some() && random.chance(0.4 / rate) {
            walker.rise_speed = 5.0;
        }
        let mut before = walker.clone();
        let (from, motion) = (
            before.center(),
            (velocity + DVec3::Y * (walker.rise_speed - 9.81 / rate)) / rate,
        );
        let frame = walker.run(velocity, rate);
        let fault = |what: &str| format!("{what} at {from} by {motion}: {frame:?}");

        assert!(!frame.movement.wedged, "{}", fault("wedged"));
        assert!(
            frame.ground_normal.is_none_or(|normal| normal.y > 0.707),
            "{}",
            fault("steep ground")
        );
        assert!(
            walker.feet().y > -SKIN && walker.feet().with_y(0.0).abs().max_element() < ROOM,
            "{}",
            fault("left the room")
        );
        if frame.moved.dot(velocity) < 0.5 * velocity.length_squared() / rate {
            assert!(
                !is_way_clear(&mut before, ground_normal, motion),
                "{}",
                fault("stuck")
            );
        }
        // Half a second of falling takes the shape down, or else something holds it up.
        if frame.ground_normal.is_some()
            || motion.y > 0.0
            || walker.feet().y < hang_height - 2.0 * SKIN
        {
            (hanging, hang_height) = (0.0, walker.feet().y);
        }
        hanging += 1.0 / rate;
        assert!(hanging < 0.5, "{}", fault("hangs"));

        let turns_back =
            last.is_some_and(|last| last.moved.dot(frame.moved) < -(0.2 * SKIN).powi(2));
        reversals = if turns_back { reversals + 1 } else { 0 };
        assert!(reversals < 8, "{}", fault("jitters"));
        grounded += usize::from(frame.ground_normal.is_some());
        last = Some(frame);
    }
    grounded
}

fn soak(seed: u64, rocks: usize) {
    let random = &mut Random::new(seed);
    let mut stage = room(random);
    for _ in 0..rocks {
        let (center, size) = (random.within(ROOM).with_y(0.1), random.range(0.2, 1.2));
        let points = [(); 7].map(|()| center + random.direction() * size);
        stage.add_rock(&points);
    }
    let mut grounded = 0;
    for rate in FRAME_RATES {
        let (figure, radius) = (random.pick(&Figure::ALL), random.range(0.2, 0.6));
        let yaw = if figure == Figure::Box {
            random.pick(&[0.0, 0.3, 0.8])
        } else {
            0.0
        };
        let build = Build::new(figure, radius, random.range(1.2, 2.0), yaw);
        let mut walker = stage.walker_of(build, random.within(ROOM - 1.0).with_y(3.0));
        let (step, snap) =
            random.pick(&[(0.3, 0.3), (0.3, 0.3), (0.0, 0.0), (0.45, 0.1), (0.15, 0.5)]);
        walker.set_step_and_snap(step, snap);
        println!(
            "seed {seed}: {build:?} at {rate} Hz, step {step}, snap {snap}, fuzz {}",
            walker.fuzz()
        );
        grounded += live(walker, rate, random);
    }
    assert!(grounded > 500, "{grounded}");
}

#[test]
fn cluttered_rooms() {
    for_each_seed(30, |seed| soak(seed, 0));
}

#[test]
fn cluttered_rooms_with_rocks() {
    for_each_seed(10, |seed| soak(seed, 20));
}

#[test]
#[ignore = "takes a few minutes"]
fn a_thousand_cluttered_rooms() {
    for_each_seed(1000, |seed| soak(seed, if seed % 4 == 0 { 20 } else { 0 }));
}
