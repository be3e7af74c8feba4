//! Contact manifolds, against parry's. Neither side has a cache, but parry keeps its buffers.

use std::borrow::Borrow;
use std::cell::{LazyCell, RefCell};
use std::hint::black_box;

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::{ContactManifold, DefaultQueryDispatcher, details};
use parry3d::shape::{PolygonalFeatureMap, TriMesh};
use sweepcast::{Manifold, ShapeSet};

use crate::parry::{Peer, ToParry};
use crate::race::{Outcome, Race};

use crate::table::{Table, Target::Times};
use crate::workloads::meshes::{Scene, level_name};
use crate::workloads::rocks::{Rock16, Rock64};
use crate::workloads::touching::{Landing, MARGIN, landed, stacked, tumbled};

type Capsule = sweepcast::Capsule<Vec3>;
type Obb = sweepcast::Obb<Vec3>;
type Theirs = ContactManifold<(), ()>;

pub fn rows(table: &mut Table) {
    let cuboids = |pose: &Pose, a: &_, b: &_, found: &mut Theirs| {
        details::contact_manifold_cuboid_cuboid(pose, a, b, MARGIN, found);
    };
    table.row("manifold obb-obb tumbled", Times(4.0), |race| {
        pairs(race, &tumbled::<Obb, Obb>(), cuboids)
    });
    table.row("manifold obb-obb stacked", Times(3.0), |race| {
        pairs(race, &stacked(), cuboids)
    });
    table.row("manifold capsule-obb", Times(4.0), |race| {
        pairs(race, &tumbled::<Capsule, Obb>(), |pose, a, b, found| {
            faces(pose, (&a.segment, a.radius), b, found);
        })
    });
    table.row("manifold hull16-hull16", Times(2.0), |race| {
        pairs(race, &tumbled::<Rock16, Rock16>(), |pose, a, b, found| {
            faces(pose, (a, 0.0), b, found)
        })
    });
    table.row("manifold hull64-hull64", Times(2.5), |race| {
        pairs(race, &tumbled::<Rock64, Rock64>(), |pose, a, b, found| {
            faces(pose, (a, 0.0), b, found)
        })
    });

    let scene = LazyCell::new(Scene::level);
    for (how, landing) in [
        ("tumbled", Landing::Tumbled),
        ("upright", Landing::Upright),
        ("flat", Landing::Flat),
    ] {
        let name = format!("manifold obb on {} {how}", level_name());
        table.row(&name, Times(3.0), |race| {
            on_level(race, &scene, &landed(&scene, landing))
        });
    }
}

/// parry's function for any two shapes that have faces, the first with a radius.
fn faces(
    pose: &Pose,
    (a, radius): (&impl PolygonalFeatureMap, f32),
    b: &impl PolygonalFeatureMap,
    found: &mut Theirs,
) {
    details::contact_manifold_pfm_pfm(pose, a, radius, None, b, 0.0, None, MARGIN, found);
}

/// Consumes every point, and gives the greatest depth.
#[inline(always)]
fn our_depth(manifold: &Manifold<Vec3>) -> f32 {
    black_box(manifold).points()[0].depth
}

#[inline(always)]
fn their_depth(manifold: &Theirs) -> Option<f32> {
    black_box(manifold)
        .points
        .iter()
        .map(|point| -point.dist)
        .reduce(f32::max)
}

fn pairs<A: Peer, B: Peer>(
    race: Race,
    inputs: &[(A, B)],
    theirs: impl Fn(&Pose, &A::Parry, &B::Parry, &mut Theirs),
) -> Outcome {
    let found = RefCell::new(Theirs::new());
    race.run(
        inputs,
        |(a, b)| {
            sweepcast::manifold(a.shape(), b.shape(), MARGIN)
                .as_ref()
                .map(our_depth)
        },
        |(a, b)| (a.held(), b.held()),
        |(a, b)| {
            let found = &mut *found.borrow_mut();
            found.clear();
            // It would start its search from the last pair's normal.
            found.local_n1 = Vec3::ZERO;
            theirs(
                &a.pose.inv_mul(&b.pose),
                a.shape.borrow(),
                b.shape.borrow(),
                found,
            );
            their_depth(found)
        },
    )
}

fn on_level(race: Race, scene: &Scene, boxes: &[Obb]) -> Outcome {
    let peer = TriMesh::new(scene.vertices.clone(), scene.triangles.clone())
        .expect("a level has triangles");
    let buffers = RefCell::new((Vec::<Theirs>::new(), None));
    race.run(
        boxes,
        |shape| {
            let mut deepest = None::<f32>;
            scene.mesh.for_each_manifold(shape, MARGIN, |found| {
                deepest = Some(our_depth(&found.hit).max(deepest.unwrap_or(f32::MIN)));
            });
            deepest
        },
        ToParry::posed,
        |posed| {
            let (found, workspace) = &mut *buffers.borrow_mut();
            let (dispatcher, shape) = (&DefaultQueryDispatcher, &posed.shape);
            details::contact_manifolds_trimesh_shape(
                dispatcher,
                &posed.pose,
                &peer,
                shape,
                MARGIN,
                found,
                workspace,
                false,
            );
            found.iter().filter_map(their_depth).reduce(f32::max)
        },
    )
}
