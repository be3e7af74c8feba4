//! A deformed mesh answers as a loop over its new triangles would.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, Mesh, MeshError, Ray, ShapeSet, Sphere, Triangle};

use super::answers::assert_equals_loop;
use super::scenes::{Member, inquiry_near, mesh, triangles};
use crate::level::Level;
use crate::support::random::Random;

fn mapped(triangle: Triangle<Vec3>, map: impl Fn(Vec3) -> Vec3) -> Triangle<Vec3> {
    Triangle::from_numbers(triangle.vertices().map(map), 0.0)
}

#[test]
fn equals_the_loop_after_any_deformation() {
    let random = &mut Random::new(1);
    for count in [1, 7, 9, 100, 1500] {
        let rest = triangles(&Level::terrain(count, 1), 1.0, DVec3::ZERO);
        let mut mesh = mesh(&rest);
        let bytes = mesh.heap_bytes();
        for round in 0..6 {
            let turn = random.rotation().as_quat();
            let deform = |&triangle: &Triangle<Vec3>| match round {
                0 => mapped(triangle, |p| p + Vec3::Y * p.x.sin()),
                1 => mapped(triangle, |p| turn * p * 3.0 + 5e3),
                2 => mapped(triangle, |_| Vec3::ONE),
                3 => Triangle::scattered(random),
                4 => mapped(triangle, |p| p * 1e9),
                _ => triangle,
            };
            let (moved, mut asked): (Vec<_>, _) = (rest.iter().map(deform).collect(), 0..count);
            let outcome = mesh.update_triangles(|index| {
                assert_eq!(asked.next(), Some(index));
                moved[index]
            });
            assert_eq!(
                (outcome, asked.next(), mesh.heap_bytes()),
                (Ok(()), None, bytes)
            );
            assert!(mesh.triangles().eq(moved.iter().copied()));
            assert_eq!(
                mesh.aabb(),
                Aabb::from_points(moved.iter().flat_map(|t| t.vertices()))
            );
            for _ in 0..40 {
                assert_equals_loop(&mesh, &moved, &inquiry_near(&moved, 1.0, random));
            }
        }
    }
    assert_eq!(
        Mesh::<Vec3>::default().update_triangles(|_| unreachable!()),
        Ok(())
    );
}

#[test]
fn a_mesh_that_has_waved_for_many_frames_asks_as_few_triangles_as_at_first() {
    let rest = triangles(&Level::terrain(2000, 1), 1.0, DVec3::ZERO);
    let mut mesh = mesh(&rest);
    let count_asked = |mesh: &Mesh<Vec3>| {
        let asked = Cell::new(0);
        let counting = mesh.filtered(|_| asked.replace(asked.get() + 1) > usize::MAX / 2);
        counting.for_each_overlap(&Sphere::new(rest[900].a, 2.0), |_| {});
        asked.get()
    };
    let at_first = count_asked(&mesh);
    for frame in (0..300).rev() {
        let wave = |p: Vec3| p + Vec3::Y * frame as f32 * (p.x + frame as f32).sin();
        mesh.update_triangles(|index| mapped(rest[index], wave))
            .unwrap();
    }
    assert!(at_first > 0 && count_asked(&mesh) == at_first);
}

#[test]
fn an_error_or_a_panic_changes_nothing() {
    let rest = triangles(&Level::terrain(200, 1), 1.0, DVec3::ZERO);
    let (mut mesh, vertex) = (mesh(&rest), 3 * 199 + 1);
    for (bad, error) in [
        (f32::NAN, MeshError::VertexNotFinite { vertex }),
        (-2e12, MeshError::VertexTooLarge { vertex }),
    ] {
        let outcome = mesh.update_triangles(|index| Triangle {
            b: Vec3::splat(if index == 199 { bad } else { 7.0 }),
            ..rest[index]
        });
        assert_eq!(outcome, Err(error));
    }
    let too_few = || mesh.update_triangles(|index| rest[index + 1]);
    assert!(catch_unwind(AssertUnwindSafe(too_few)).is_err());
    assert!(mesh.triangles().eq(rest.iter().copied()));
    let random = &mut Random::new(2);
    for _ in 0..50 {
        assert_equals_loop(&mesh, &rest, &inquiry_near(&rest, 1.0, random));
    }
}

#[test]
fn a_world_sees_a_mesh_deform_and_its_other_instances_do_not() {
    let sail = Arc::new(Mesh::from_soup(&[-Vec3::Z, Vec3::Y, Vec3::Z]).unwrap());
    let mut world = CollisionWorld::new();
    let [near, far] = [10.0, 20.0].map(|x| {
        let instance = Collider::new(sail.clone()).with_pose(Quat::IDENTITY, Vec3::X * x);
        world.insert(instance, ())
    });
    let raised = sail.triangle(0).translated(Vec3::Y * 50.0);
    world.edit(near, |it| {
        it.mesh_mut().unwrap().update_triangles(|_| raised).unwrap()
    });
    let first = |y: f32| {
        world
            .ray_cast(&Ray::new(Vec3::Y * y, Vec3::X), 99.0)
            .map(|h| h.index)
    };
    assert_eq!(
        (first(0.5), first(50.5)),
        (Some(far.index()), Some(near.index()))
    );
}
