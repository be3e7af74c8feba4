//! Sets that are no surface answer as a loop would.

use glam::{Quat, Vec3};
use sweepcast::batch::{Aabbs, Capsules, Spheres, Triangles};
use sweepcast::world::BoxTree;
use sweepcast::{AnyConvex, Compound, FnSet, Indexed, Shape, ShapeSet, manifold};

use super::manifolds;
use crate::support::families::Family;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::Kind;

pub fn any_shape(kinds: &[Kind], random: &mut Random) -> AnyConvex<Vec3> {
    let (kind, family) = (
        random.pick(kinds),
        random.pick(&[Family::Uniform, Family::Lattice]),
    );
    Query::Contact.draw((kind, kind), family, random).a.convex()
}

#[track_caller]
fn assert_as_a_loop(set: &impl ShapeSet<Vector = Vec3>, members: &[impl Shape<Vector = Vec3>]) {
    let (mut random, mut count) = (Random::new(11), 0);
    for _ in 0..100 {
        let (shape, margin) = (
            any_shape(&Kind::CONVEX, &mut random),
            random.pick(&[0.0, 0.3, -0.1]),
        );
        let each = members.iter().enumerate();
        let each = each.filter_map(|(index, member)| {
            Some(Indexed::new(index, manifold(&shape, member, margin)?))
        });
        let found = manifolds(set, &shape, margin);
        assert_eq!(found, Vec::from_iter(each));
        assert_eq!(manifolds(set, &shape, f32::NAN), []);
        count += found.len();
    }
    assert!(count > 50);
}

#[test]
fn lists_batches_and_trees() {
    let mut random = Random::new(12);
    let parts: Vec<AnyConvex<Vec3>> = (0..30)
        .map(|_| any_shape(&Kind::CONVEX, &mut random))
        .collect();
    let compound = Compound::new(parts.iter().cloned()).unwrap();
    let found = FnSet::new(parts.len(), compound.aabb().unwrap(), 1.0, |_, visit| {
        parts
            .iter()
            .enumerate()
            .for_each(|(index, part)| visit(index, part));
    });
    assert_as_a_loop(&parts, &parts);
    assert_as_a_loop(&compound, &parts);
    assert_as_a_loop(&found, &parts);
    assert_as_a_loop(&parts[..10].chain(&parts[10..]), &parts);
    assert_as_a_loop(&compound.filtered(|index| index < 20), &parts[..20]);

    let boxes = Vec::from_iter(parts.iter().map(AnyConvex::aabb));
    let balls = Vec::from_iter(parts.iter().map(AnyConvex::bounding_sphere));
    let pills = Vec::from_iter(
        boxes
            .iter()
            .map(|aabb| sweepcast::Capsule::new(aabb.min, aabb.max, 0.2)),
    );
    let sheets = Vec::from_iter(
        boxes
            .iter()
            .map(|aabb| sweepcast::Triangle::new(aabb.min, aabb.max, Vec3::ZERO)),
    );
    assert_as_a_loop(&Aabbs::from_iter(boxes.iter().copied()), &boxes);
    assert_as_a_loop(
        &BoxTree::from_iter(boxes.iter().copied().enumerate()),
        &boxes,
    );
    assert_as_a_loop(&Spheres::from_iter(balls.iter().copied()), &balls);
    assert_as_a_loop(&Capsules::from_iter(pills.iter().copied()), &pills);
    assert_as_a_loop(&Triangles::from_iter(sheets.iter().copied()), &sheets);
}

#[test]
fn a_placed_set_answers_in_world_space() {
    let (turn, place) = (
        Quat::from_scaled_axis(Vec3::new(0.3, 1.0, -0.6)),
        Vec3::new(3.0, -2.0, 1.0),
    );
    let table = [super::block([0.0, -0.5, 0.0], [1.0, 0.5, 1.0], 0.0)];
    let book = super::block([0.8, 0.09, 0.0], [0.4, 0.1, 0.3], 10.0).transformed(turn, place);
    let expected = manifold(&book, &table[0].transformed(turn, place), 0.0).unwrap();
    let [found] = manifolds(&table.placed(turn, place), &book, 0.0)[..] else {
        panic!("there is one member");
    };
    assert!(found.hit.normal.abs_diff_eq(expected.normal, 1e-5) && found.hit.points().len() == 4);
    for point in found.hit.points() {
        let twin = expected
            .points()
            .iter()
            .find(|twin| twin.id == point.id)
            .unwrap();
        assert!(
            point.point_a.abs_diff_eq(twin.point_a, 1e-5)
                && point.point_b.abs_diff_eq(twin.point_b, 1e-5)
        );
    }
}
