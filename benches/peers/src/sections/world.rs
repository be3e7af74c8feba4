//! `CollisionWorld` against parry's `Bvh` and its queries, and against our own parts.

use std::cell::{LazyCell, OnceCell};
use std::sync::Arc;

use glam::{Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhNode};
use parry3d::query::{self, Ray, RayCast};
use parry3d::shape::{self, TriMesh};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Capsule, ShapeSet};

use super::box_tree::Peer;
use crate::frames::Frames;
use crate::parry::{self, Posed, ToParry};
use crate::race::{Outcome, Race, time};
use crate::table::Table;
use crate::table::Target::{self, Times};
use crate::workloads::boxes::FRAMES;
use crate::workloads::capsules::{CapsuleWorld, Capsules};
use crate::workloads::meshes::{Scene, level_name};
use crate::workloads::random::Random;
use crate::workloads::{HIT_SHARE, mixed};

/// A row's name, how it is measured, and its target with 10,000 capsules.
type WorldRow = (&'static str, fn(Race, &Rivals) -> Outcome, Target);

const ROWS: [WorldRow; 7] = [
    (
        "all move, overlapping pairs",
        |race, rivals| rivals.frames(race, Frames::mean),
        Times(3.0),
    ),
    (
        "all move, worst frame",
        |race, rivals| rivals.frames(race, Frames::worst),
        Target::None,
    ),
    ("sweep capsule", any_sweep, Times(10.0)),
    ("sweep capsule that starts free", free_sweep, Target::None),
    ("ray", ray, Target::None),
    ("insert", insert, Target::None),
    ("heap per collider", heap, Target::None),
];

/// 5,000 km from the centre.
const FAR_OUT: [f64; 3] = [3e6, 1e3, -4e6];

/// A row in which the peer is the same world at the centre.
type FarRow = (&'static str, fn(Race, &Capsules) -> Outcome);

const FAR_ROWS: [FarRow; 3] = [
    ("all move", far_frames),
    ("sweep capsule", far_sweep),
    ("ray", far_ray),
];

pub fn rows(table: &mut Table) {
    let rivals = LazyCell::new(|| Rivals::aged(10_000, FRAMES));
    for (name, measure, target) in ROWS {
        table.row(&format!("world 10k {name}"), target, |race| {
            measure(race, &rivals)
        });
    }
    for (name, measure) in FAR_ROWS {
        let name = format!("world far out against centre {name}");
        table.row(&name, Target::None, |race| measure(race, &rivals.capsules));
    }
    let (level, scene) = (level_name(), LazyCell::new(Scene::level));
    table.row(
        &format!("world {level} against bare mesh sweep"),
        Target::None,
        |race| level_sweep(race, &scene),
    );
    table.row(
        &format!("world {level} mesh against mesh"),
        Times(3.0),
        |race| two_levels(race, &scene),
    );

    let rivals = LazyCell::new(|| Rivals::aged(1_000_000, FRAMES / 4));
    for (name, measure, _) in ROWS {
        table.row(&format!("world 1M {name}"), Target::None, |race| {
            measure(race, &rivals)
        });
    }
}

/// parry's tree, and the least that its users keep beside it.
#[derive(Clone)]
struct PeerWorld {
    tree: Peer,
    colliders: Vec<(Pose, shape::Capsule)>,
}

impl PeerWorld {
    fn new(capsules: &Capsules) -> Self {
        let colliders: Vec<_> = peer_colliders(capsules).collect();
        let boxes: Vec<Aabb> = colliders
            .iter()
            .map(|(pose, shape)| shape.aabb(pose))
            .collect();
        Self {
            tree: Peer::new(&boxes),
            colliders,
        }
    }

    fn frame(&mut self, capsules: &Capsules) -> usize {
        for ((pose, _), (rotation, center)) in self.colliders.iter_mut().zip(capsules.poses()) {
            *pose = Pose::from_parts(center, rotation);
        }
        let (colliders, mut count) = (&self.colliders, 0);
        let boxes = colliders.iter().map(|(pose, shape)| shape.aabb(pose));
        self.tree.frame(boxes, |a, b| {
            let ((pose_a, a), (pose_b, b)) = (&colliders[a as usize], &colliders[b as usize]);
            count += usize::from(
                query::intersection_test(pose_a, a, pose_b, b)
                    .is_ok_and(|found| found.intersecting),
            );
        });
        count
    }

    /// Descends as parry's own sweep of a composite shape does.
    fn sweep(
        &self,
        Posed { pose, shape }: &Posed<shape::Capsule>,
        motion: Vec3,
    ) -> Option<(f32, Vec3)> {
        let aabb = shape.aabb(pose);
        let (path, half_extents) = (Ray::new(aabb.center(), motion), aabb.half_extents());
        let reach_node = |node: &BvhNode, max_t: f32| {
            let sum = Aabb::new(node.mins() - half_extents, node.maxs() + half_extents);
            sum.cast_local_ray(&path, max_t, true).unwrap_or(f32::MAX)
        };
        let reach_collider = |index: u32, max_t: f32| {
            let (other_pose, other) = &self.colliders[index as usize];
            let options = parry::until(max_t);
            query::cast_shapes(pose, motion, shape, other_pose, Vec3::ZERO, other, options).ok()?
        };
        let (_, hit) = self.tree.bvh.find_best(1.0, reach_node, reach_collider)?;
        Some(parry::time_and_normal(hit))
    }
}

fn peer_colliders(capsules: &Capsules) -> impl Iterator<Item = (Pose, shape::Capsule)> {
    let poses = capsules
        .poses()
        .map(|(rotation, center)| Pose::from_parts(center, rotation));
    poses.zip(capsules.shapes.iter().map(parry::capsule))
}

/// The same capsules in both libraries.
struct Rivals {
    capsules: Capsules,
    ours: CapsuleWorld,
    peer: PeerWorld,
    frame_count: usize,
    /// One race gives both the mean and the worst frame.
    frames: OnceCell<Frames>,
}

impl Rivals {
    /// Both have been through enough frames to be in their steady states.
    fn aged(count: usize, frame_count: usize) -> Self {
        let mut capsules = Capsules::new(count);
        let (mut ours, mut peer) = (capsules.world([0.0; 3]), PeerWorld::new(&capsules));
        for frame in 0..frame_count / 3 {
            advance(&mut capsules, frame);
            ours.frame(&capsules);
            peer.frame(&capsules);
        }
        Self {
            capsules,
            ours,
            peer,
            frame_count,
            frames: OnceCell::new(),
        }
    }

    fn frames(&self, race: Race, summary: fn(&Frames) -> Outcome) -> Outcome {
        let frames = self.frames.get_or_init(|| {
            Frames::race(
                race,
                self.frame_count,
                (&self.capsules, advance),
                (&self.ours, &|ours, capsules, _| ours.frame(capsules)),
                (&self.peer, &|peer, capsules, _| peer.frame(capsules)),
            )
        });
        Outcome {
            agreement: Some(frames.agreement_of_counts()),
            ..summary(frames)
        }
    }
}

fn advance(capsules: &mut Capsules, _frame: usize) {
    capsules.swarm.advance_all();
}

fn first_touch(
    set: &impl ShapeSet<Vector = Vec3>,
    (capsule, motion): &(Capsule<Vec3>, Vec3),
) -> Option<(f32, Vec3)> {
    set.sweep(capsule, *motion)
        .map(|first| (first.hit.t, first.hit.normal))
}

fn sweep(
    race: Race,
    Rivals { ours, peer, .. }: &Rivals,
    sweeps: &[(Capsule<Vec3>, Vec3)],
) -> Outcome {
    race.run(
        sweeps,
        |sweep| first_touch(&ours.world, sweep),
        |(capsule, motion)| (capsule.posed(), *motion),
        |(capsule, motion)| peer.sweep(capsule, *motion),
    )
}

fn any_sweep(race: Race, rivals: &Rivals) -> Outcome {
    sweep(race, rivals, &rivals.capsules.sweeps(|_| true))
}

fn free_sweep(race: Race, rivals: &Rivals) -> Outcome {
    let is_free = |capsule: &Capsule<Vec3>| !rivals.ours.world.any_overlap(capsule);
    sweep(race, rivals, &rivals.capsules.sweeps(is_free))
}

fn ray(
    race: Race,
    Rivals {
        capsules,
        ours,
        peer,
        ..
    }: &Rivals,
) -> Outcome {
    race.run(
        &capsules.swarm.rays(),
        |ray| Some(ours.world.ray_cast(ray, f32::INFINITY)?.hit.t),
        parry::ray,
        |ray| {
            let cast = |index: u32, max_t| {
                let (pose, shape) = &peer.colliders[index as usize];
                shape.cast_ray(pose, ray, max_t, true)
            };
            Some(peer.tree.bvh.cast_ray(ray, f32::MAX, cast)?.1)
        },
    )
}

/// One by one, into an empty world.
fn insert(race: Race, Rivals { capsules, .. }: &Rivals) -> Outcome {
    let theirs = || {
        let (mut bvh, mut colliders) = (Bvh::new(), Vec::new());
        for (pose, shape) in peer_colliders(capsules) {
            bvh.insert(shape.aabb(&pose), colliders.len() as u32);
            colliders.push((pose, shape));
        }
        (bvh, colliders)
    };
    let seconds = race.take_turns(&mut || time(|| capsules.world([0.0; 3])), &mut || {
        time(theirs)
    });
    Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(capsules.shapes.len())
}

/// The peer's colliders can only be capsules, and have no ids, scales, origins or layers.
fn heap(_: Race, Rivals { ours, peer, .. }: &Rivals) -> Outcome {
    let theirs = peer.tree.bvh.heap_memory_size() + size_of_val(&peer.colliders[..]);
    Outcome::costs(
        [ours.world.heap_bytes(), theirs].map(|bytes| bytes as f64),
        "B",
    )
    .per(peer.colliders.len())
}

fn far_and_central(capsules: &Capsules) -> [CapsuleWorld; 2] {
    [FAR_OUT, [0.0; 3]].map(|origin| capsules.world(origin))
}

fn far_frames(race: Race, capsules: &Capsules) -> Outcome {
    let [far, central] = far_and_central(capsules);
    let work = &|ours: &mut CapsuleWorld, capsules: &Capsules, _| ours.frame(capsules);
    Frames::race(
        race,
        FRAMES,
        (capsules, advance),
        (&far, work),
        (&central, work),
    )
    .mean()
}

fn far_sweep(race: Race, capsules: &Capsules) -> Outcome {
    let [far, central] = far_and_central(capsules);
    race.run(
        &capsules.sweeps(|_| true),
        |sweep| first_touch(&far.world.around(FAR_OUT), sweep),
        Clone::clone,
        |sweep| first_touch(&central.world, sweep),
    )
}

fn far_ray(race: Race, capsules: &Capsules) -> Outcome {
    let [far, central] = far_and_central(capsules);
    race.run(
        &capsules.swarm.rays(),
        |ray| {
            Some(
                far.world
                    .around(FAR_OUT)
                    .ray_cast(ray, f32::INFINITY)?
                    .hit
                    .t,
            )
        },
        Clone::clone,
        |ray| Some(central.world.ray_cast(ray, f32::INFINITY)?.hit.t),
    )
}

/// What a world adds to a sweep through the one mesh in it.
fn level_sweep(race: Race, scene: &Scene) -> Outcome {
    let mut world = CollisionWorld::new();
    world.insert(Collider::new(scene.mesh.clone()).with_fixed(true), ());
    race.run(
        &scene.capsule_sweeps(),
        |sweep| first_touch(&world, sweep),
        Clone::clone,
        |sweep| first_touch(&scene.mesh, sweep),
    )
}

/// The level against a copy that is turned any way, and moved by up to its size.
fn two_levels(race: Race, scene: &Scene) -> Outcome {
    const PAIRS: usize = 4_096;
    let peer = TriMesh::new(scene.vertices.clone(), scene.triangles.clone())
        .expect("a level has triangles");
    let bounds = scene.mesh.aabb().expect("a level has triangles");
    let draw = |random: &mut Random| {
        let rotation = Quat::from_axis_angle(random.direction(), random.between(0.0, 3.0));
        let center = bounds.center() + random.point(bounds.half_extents().max_element());
        Pose::from_parts(center - rotation * bounds.center(), rotation)
    };
    let touches = |pose: &Pose| {
        query::intersection_test(&Pose::IDENTITY, &peer, pose, &peer)
            .is_ok_and(|found| found.intersecting)
    };
    let poses = mixed(PAIRS, HIT_SHARE, draw, touches);

    let (mut world, level) = (
        CollisionWorld::new(),
        Collider::new(Arc::new(scene.mesh.clone())),
    );
    let still = world.insert(level.clone(), ());
    let copy = |pose: Pose| {
        (
            world.insert(level.clone().with_pose(pose.rotation, pose.translation), ()),
            pose,
        )
    };
    let copies: Vec<_> = poses.into_iter().map(copy).collect();
    race.run(
        &copies,
        |&(copy, _)| world.overlaps(still, copy).then_some(()),
        |&(_, pose)| pose,
        |pose| touches(pose).then_some(()),
    )
}
