//! A grid answers as a loop over its members would, after any history of edits.

use glam::{DVec3, Quat, Vec3};
use sweepcast::{Capsule, ShapeSet, Sphere};

use super::scenes::{FieldScene, Members, Scene, VoxelScene, inquiry_among};
use crate::sets::answers::{Answers, Inquiry};
use crate::sets::bad_input::spoiled_inquiry;
use crate::sets::scenes::inquiry;
use crate::support::random::Random;

/// Single cells, rows, sheets, and counts on both sides of each power of four.
const COUNTS: [[usize; 3]; 14] = [
    [1, 1, 1],
    [2, 2, 2],
    [3, 5, 4],
    [4, 4, 5],
    [7, 6, 9],
    [16, 17, 15],
    [17, 3, 16],
    [1, 30, 37],
    [41, 1, 23],
    [33, 21, 2],
    [2, 1, 300],
    [1030, 1, 1],
    [1, 270, 1],
    [65, 20, 19],
];

/// Returns whether the sweep hit.
#[track_caller]
fn assert_equals_loop(scene: &impl Scene, members: &Members, inquiry: &Inquiry) -> bool {
    let expected = Answers::of_loop(
        members.iter().map(|(index, shape)| (*index, shape)),
        inquiry,
    );
    assert_eq!(
        Answers::of_set(scene.set(), inquiry),
        expected,
        "{inquiry:?}"
    );
    expected.first_sweep_hit.is_some()
}

fn check_histories<S: Scene>(unit: f64, center: DVec3, inquiries: usize, random: &mut Random) {
    let (mut hits, mut asked) = (0, 0);
    for counts in COUNTS {
        let mut scene = S::draw(counts, unit, center, random);
        for edits in [0, 1, 10, 60] {
            (0..edits).for_each(|_| scene.edit(random));
            let members = scene.members();
            let given = (0..scene.set().len() + 2).filter_map(|i| Some((i, scene.member(i)?)));
            assert_eq!(given.collect::<Members>(), members);
            for _ in 0..inquiries {
                let inquiry = inquiry_among(&members, unit, random);
                hits += usize::from(assert_equals_loop(&scene, &members, &inquiry));
                asked += 1;
            }
        }
    }
    assert!(hits > asked / 4, "{hits} of {asked} sweeps hit");
}

fn check_everywhere<S: Scene>() {
    let random = &mut Random::new(1);
    check_histories::<S>(1.0, DVec3::ZERO, 25, random);
    check_histories::<S>(0.3, DVec3::new(5e3, -1e3, 1e4), 8, random);
    // Here many corners round to the same point.
    check_histories::<S>(0.01, DVec3::new(1e6, 10.0, -3e5), 1, random);
    for unit in [1e-11, 1e-5, 1e8] {
        check_histories::<S>(unit, DVec3::ZERO, 4, random);
    }
}

#[test]
fn a_field_equals_the_loop_after_any_edits_at_any_scale() {
    check_everywhere::<FieldScene>();
}

#[test]
fn voxels_equal_the_loop_after_any_edits_at_any_scale() {
    check_everywhere::<VoxelScene>();
}

/// Calls `draw` for inquiries about small grids around the origin.
fn check_small<S: Scene>(rounds: usize, draw: impl Fn(&Members, &mut Random) -> Inquiry) {
    let random = &mut Random::new(2);
    for _ in 0..rounds {
        let mut scene = S::draw([6, 5, 9], 1.0, DVec3::ZERO, random);
        (0..3).for_each(|_| scene.edit(random));
        let members = scene.members();
        for _ in 0..50 {
            assert_equals_loop(&scene, &members, &draw(&members, random));
        }
    }
}

#[test]
fn exact_touches_and_ties_equal_the_loop() {
    check_small::<FieldScene>(30, |_, random| inquiry(random));
    check_small::<VoxelScene>(30, |_, random| inquiry(random));
}

#[test]
fn senseless_queries_equal_the_loop() {
    check_small::<FieldScene>(60, |_, random| spoiled_inquiry(random));
    check_small::<VoxelScene>(60, |_, random| spoiled_inquiry(random));
}

#[test]
fn queries_that_are_far_or_fast_or_huge_equal_the_loop() {
    let draw = |members: &Members, random: &mut Random| {
        let near = inquiry_among(members, 1.0, random);
        let (slanted, straight) = (random.direction(), random.pick(&DVec3::AXES));
        let away = (random.pick(&[slanted, straight]) * random.magnitude(1e2, 1e17)).as_vec3();
        let (origin, pace) = (near.origin + away, random.magnitude(1.0, 1e12) as f32);
        let (shape, motion) = match random.whole(0, 3) {
            0 => (near.shape.translated(away), -away * pace),
            1 => (Sphere::new(origin, away.length()).into(), near.motion),
            2 => (Capsule::new(origin, near.origin, 0.2).into(), near.motion),
            _ => (near.shape.clone(), near.motion * pace * pace),
        };
        Inquiry {
            shape,
            origin: random.pick(&[origin, origin, near.origin]),
            motion,
            ..near
        }
    };
    check_small::<FieldScene>(30, draw);
    check_small::<VoxelScene>(30, draw);
}

#[test]
fn a_field_with_a_huge_spike_equals_the_loop() {
    let random = &mut Random::new(3);
    for spike in [1e7, -1e11] {
        let mut scene = FieldScene::draw([21, 0, 18], 1.0, DVec3::ZERO, random);
        let near = scene.members();
        scene.field.set_height([5, 7], spike).unwrap();
        let members = (0..scene.field.len()).filter_map(|i| Some((i, scene.member(i)?)));
        let members: Members = members.collect();
        for _ in 0..150 {
            assert_equals_loop(&scene, &members, &inquiry_among(&near, 1.0, random));
        }
    }
}

#[test]
fn views_of_grids_equal_views_of_their_members() {
    let random = &mut Random::new(4);
    let field = FieldScene::draw([9, 0, 7], 1.0, DVec3::ZERO, random);
    let voxels = sweepcast::Voxels::from_fn(Vec3::splat(-2.0), Vec3::ONE, [5, 3, 6], |_| true);
    let voxels = voxels.unwrap();
    let mut list: Vec<_> = field
        .members()
        .into_iter()
        .map(|(_, shape)| shape)
        .collect();
    list.extend((0..voxels.len()).map(|index| voxels.voxel(index).unwrap().into()));
    let keep = |index: usize| index % 5 == 2;
    let (turn, shift) = (Quat::from_rotation_z(0.4), Vec3::X);
    for _ in 0..300 {
        let inquiry = inquiry(random);
        let grids = field.field.chain(&voxels).filtered(keep);
        assert_eq!(
            Answers::of_set(&grids.placed(turn, shift), &inquiry),
            Answers::of_set(&list.filtered(keep).placed(turn, shift), &inquiry)
        );
    }
}
