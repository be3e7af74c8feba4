//! Getting out of an overlap with `deepest_contact`. The loops in `answers` check its bits.

use glam::Vec3;
use sweepcast::{Aabb, Mesh, ShapeSet, Sphere};

/// Triangle 0 is a wall at x = 0, and triangle 1 a floor at y = 0.
fn corner() -> Mesh<Vec3> {
    let [back, front] = [-9.0, 9.0].map(|z| Vec3::Z * z);
    Mesh::from_soup(&[back, Vec3::Y * 9.0, front, back, front, Vec3::X * 9.0]).unwrap()
}

#[test]
fn it_finds_the_member_that_a_sweep_from_inside_does_not_name() {
    let ball = Sphere::new(Vec3::new(0.875, 0.25, 0.0), 1.0);
    let first = corner().sweep(&ball, Vec3::Z).unwrap();
    assert_eq!((first.index, first.hit.depth), (0, 0.125));
    let deepest = corner().deepest_contact(&ball).unwrap();
    assert_eq!(
        (
            deepest.index,
            deepest.part,
            deepest.hit.depth,
            deepest.hit.normal
        ),
        (1, 0, 0.75, Vec3::Y)
    );
}

#[test]
fn repeated_pushes_leave_a_corner() {
    let mut ball = Sphere::new(Vec3::new(0.875, 0.25, 0.0), 1.0);
    for _ in 0..2 {
        let contact = corner().deepest_contact(&ball).unwrap().hit;
        ball = ball.translated(contact.normal * contact.depth);
    }
    assert_eq!(ball.center, Vec3::new(1.0, 1.0, 0.0));
    assert_eq!(corner().deepest_contact(&ball).unwrap().hit.depth, 0.0);
    assert_eq!(corner().deepest_contact(&ball.translated(Vec3::ONE)), None);
}

#[test]
fn the_lowest_index_wins_a_tie_and_views_apply() {
    let crates = [Aabb::new(Vec3::NEG_ONE, Vec3::ONE); 3];
    let ball = Sphere::new(Vec3::Y * 1.5, 1.0);
    assert_eq!(crates.deepest_contact(&ball).unwrap().index, 0);
    assert_eq!(
        crates
            .filtered(|index| index > 0)
            .deepest_contact(&ball)
            .unwrap()
            .index,
        1
    );
    let raised = crates.placed([0.0, 0.0, 0.0, 1.0], Vec3::Y * 0.25);
    let deepest = crates.chain(raised).deepest_contact(&ball).unwrap();
    assert_eq!((deepest.index, deepest.hit.depth), (3, 0.75));
}
