//! `MovingSpheres` answers as a loop of sweeps would.

use glam::Vec3;
use sweepcast::batch::MovingSpheres;
use sweepcast::{Sphere, SweepOptions, sweep_with};

use super::answers::{Record, earliest, sweep_record};
use super::bad_input::spoiled_numbers;
use super::scenes::{Member, options, scattered};
use crate::support::families::{Family, Recipe};
use crate::support::random::Random;
use crate::support::spec::Kind;

type Mover = (Sphere<Vec3>, Vec3);

fn mover(random: &mut Random) -> Mover {
    let (sphere, motion) = scattered(Kind::Sphere, random);
    (Sphere::from_spec(sphere), motion)
}

/// Returns whether anything is hit.
#[track_caller]
fn check(
    batch: &MovingSpheres<Vec3>,
    members: &[Mover],
    (a, motion): Mover,
    options: SweepOptions,
) -> bool {
    let expected: Vec<Record> = (members.iter().enumerate())
        .filter_map(|(index, (b, motion_b))| {
            Some(sweep_record(
                index,
                sweep_with(&a, motion, b, *motion_b, options)?,
            ))
        })
        .collect();
    let mut all = Vec::new();
    batch.for_each_sweep_hit(&a, motion, options, |h| {
        all.push(sweep_record(h.index, h.hit))
    });
    all.sort();
    let first = batch
        .sweep_with(&a, motion, options)
        .map(|h| sweep_record(h.index, h.hit));
    assert_eq!(
        (first, &all),
        (earliest(&expected), &expected),
        "{a:?} {motion} {options:?} {members:?}"
    );
    !all.is_empty()
}

#[test]
fn both_sides_move() {
    let batch = MovingSpheres::from_iter([(Sphere::new(Vec3::X * 10.0, 1.0), Vec3::X * -12.0)]);
    let first = batch
        .sweep(&Sphere::new(Vec3::ZERO, 1.0), Vec3::X * 4.0)
        .unwrap();
    assert_eq!(
        (first.index, first.hit.t, first.hit.point),
        (0, 0.5, Vec3::X * 3.0)
    );
}

#[test]
fn equals_the_loop_at_every_length_and_after_edits() {
    let mut random = Random::new(1);
    let mut hits = 0;
    for len in (0..=33).chain([1000]) {
        let mut members: Vec<Mover> = (0..len + 3).map(|_| mover(&mut random)).collect();
        let mut batch: MovingSpheres<Vec3> = members.iter().copied().collect();
        for index in [len / 2, 0, len] {
            members[len / 3] = mover(&mut random);
            batch.set(len / 3, members[len / 3]);
            assert_eq!(batch.swap_remove(index), members.swap_remove(index));
        }
        assert_eq!(
            (batch.len(), batch.get(0), batch.get(len)),
            (len, members.first().copied(), None)
        );
        for _ in 0..200 {
            hits += usize::from(check(
                &batch,
                &members,
                mover(&mut random),
                options(1.0, &mut random),
            ));
        }
    }
    assert!((2000..6800).contains(&hits), "{hits} of 7000 sweeps hit");
}

#[test]
fn equals_the_loop_on_hard_cases() {
    let mut random = Random::new(2);
    for family in Family::ALL.repeat(1500) {
        let case = Recipe::new(Kind::Sphere, Kind::Sphere, family).draw(&mut random);
        // Slow spheres with a late limit meet after their coordinates have grown.
        let pace = random.pick(&[1.0, 1.0, 1e-3, 1e-12, 1e-25]);
        let drift = case.motion_a * random.pick(&[0.0, 0.0, 1e3]);
        let members = [(Sphere::from_spec(case.b), (case.motion_b + drift) * pace); 2];
        let a = (Sphere::from_spec(case.a), (case.motion_a + drift) * pace);
        let options = options(0.0, &mut random);
        check(
            &members.into_iter().collect(),
            &members,
            a,
            options.max_t(options.max_t / pace),
        );
    }
}

#[test]
fn equals_the_loop_on_bad_input() {
    let mut random = Random::new(3);
    let draw = |random: &mut Random| {
        let ([center, motion, _], radius) = spoiled_numbers(random);
        let sound = mover(random);
        random.pick(&[sound, (Sphere { center, radius }, motion)])
    };
    for _ in 0..5000 {
        let members: Vec<Mover> = (0..11).map(|_| draw(&mut random)).collect();
        let options = super::bad_input::spoiled_options(&mut random);
        check(
            &members.iter().copied().collect(),
            &members,
            draw(&mut random),
            options,
        );
    }
}
