//! Manifolds allocate nothing: of any pair, and on a surface that a shape touches in many places.

use std::hint::black_box;

use glam::{Quat, Vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{
    AnyConvex, Compound, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, ShapeSet, manifold,
};

use crate::assert_no_allocation;
use crate::level::Level;
use crate::support::families::Family;
use crate::support::polyhedra::prism;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::Spec;

#[test]
fn pairs() {
    let (mut random, mut points) = (Random::new(4), 0);
    for pair in Query::ContactWithin.pairs() {
        for family in Family::ALL.repeat(5) {
            let case = Query::ContactWithin.draw(pair, family, &mut random);
            let a = case.a.convex();
            if let Spec::Plane(..) | Spec::HalfSpace(..) = case.b {
                let b = HalfSpace::new(case.b.plane());
                assert_no_allocation(|| _ = black_box(manifold(&a, &b, case.skin)));
            } else {
                let b = case.b.convex();
                assert_no_allocation(|| {
                    points += manifold(&a, &b, case.skin).map_or(0, |found| found.points().len())
                });
            }
        }
    }
    assert!(points > 1000);
}

/// The deepest calls that there are: a bent face, against a triangle of a scaled mesh in a world.
#[test]
fn surfaces_and_worlds() {
    let (mut random, level) = (Random::new(5), Level::terrain(2000, 1));
    let vertices: Vec<Vec3> = level.vertices.iter().map(|&vertex| vertex.into()).collect();
    let mesh = Mesh::new(&vertices, &level.triangles).unwrap();
    let rough: Vec<Vec3> = (prism(300).vertices.iter())
        .map(|&vertex| vertex * 3.0 + random.within(1e-3).as_vec3())
        .collect();
    let shapes: [AnyConvex<Vec3>; 2] = [
        ConvexPolyhedron::from_points(&rough)
            .unwrap()
            .transformed(
                Quat::from_rotation_x(std::f32::consts::FRAC_PI_2),
                Vec3::ZERO,
            )
            .into(),
        Cylinder::new(Vec3::NEG_Y * 3.0, Vec3::Y, 3.0).into(),
    ];
    let mut world = CollisionWorld::new();
    world.insert(
        Collider::new(mesh).with_scale(Vec3::new(-1.0, 1e-4, 1.0)),
        (),
    );
    let compound = Compound::new(shapes.clone()).unwrap();
    world.insert(
        Collider::new(compound).with_pose(Quat::IDENTITY, Vec3::Y * 2.99),
        (),
    );
    assert_no_allocation(|| {
        let mut count = 0;
        world.for_each_manifold_pair(0.1, |_| count += 1);
        for shape in &shapes {
            let view = world
                .on_layers(1)
                .placed(Quat::IDENTITY, Vec3::NEG_Y * 2.99)
                .filtered(|_| true);
            view.for_each_manifold(shape, 0.1, |_| count += 1);
        }
        assert!(count > 60, "{count}");
    });
}
