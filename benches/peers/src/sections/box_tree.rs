//! `BoxTree` against parry's `Bvh`.

use std::cell::LazyCell;
use std::hint::black_box;

use glam::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::RayCast;
use sweepcast::ShapeSet;
use sweepcast::world::BoxTree;

use crate::frames::Frames;
use crate::parry;
use crate::race::{Outcome, Race, time};
use crate::table::Table;
use crate::table::Target::{self, Times};
use crate::workloads::boxes::{FRAMES, Swarm};

/// A row's name, how it is measured, and its targets with 10,000 and with 100,000 boxes.
type TreeRow = (&'static str, fn(Race, &Rivals) -> Outcome, [Target; 2]);

const ROWS: [TreeRow; 9] = [
    ("all move, all pairs", mean_frame, [Times(2.5); 2]),
    ("all move, worst frame", worst_frame, [Target::None; 2]),
    ("1% move and ask", few_move, [Times(1.7), Times(2.5)]),
    ("insert", insert, [Times(1.5); 2]),
    ("remove", remove, [Times(1.5); 2]),
    ("ray", ray, [Times(2.0); 2]),
    ("box query", box_query, [Times(2.0); 2]),
    ("build", build, [Target::None; 2]),
    ("heap per box", heap, [Target::None; 2]),
];

pub fn rows(table: &mut Table) {
    let sizes = [("10k", 10_000), ("100k", 100_000), ("1M", 1_000_000)];
    for (column, (size, count)) in sizes.into_iter().enumerate() {
        let rivals = LazyCell::new(|| Rivals::aged(count));
        for (name, measure, targets) in ROWS {
            let target = targets.get(column).copied().unwrap_or(Target::None);
            table.row(&format!("tree {size} {name}"), target, |race| {
                measure(race, &rivals)
            });
        }
    }
    table.row("tree 10k aged against fresh", Times(1.0 / 1.5), ageing);
}

/// parry's tree, kept as rapier keeps it.
#[derive(Clone)]
pub struct Peer {
    pub bvh: Bvh,
    workspace: BvhWorkspace,
}

impl Peer {
    pub fn new(boxes: &[parry3d::bounding_volume::Aabb]) -> Self {
        Self {
            bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, boxes),
            workspace: BvhWorkspace::default(),
        }
    }

    /// Moves every box, and visits the pairs.
    pub fn frame(
        &mut self,
        boxes: impl Iterator<Item = parry3d::bounding_volume::Aabb>,
        mut visit: impl FnMut(u32, u32),
    ) {
        for (index, aabb) in boxes.enumerate() {
            self.bvh.insert_or_update_partially(aabb, index as u32, 0.0);
        }
        self.bvh.refit(&mut self.workspace);
        self.bvh.optimize_incremental(&mut self.workspace);
        (self.bvh).traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut visit);
    }
}

/// The same boxes in both libraries.
#[derive(Clone)]
struct Rivals {
    swarm: Swarm,
    tree: BoxTree<Vec3>,
    peer: Peer,
}

fn peer_boxes(swarm: &Swarm) -> Vec<parry3d::bounding_volume::Aabb> {
    swarm.boxes.iter().map(parry::aabb).collect()
}

impl Rivals {
    /// Both trees have been through enough frames to be in their steady states.
    fn aged(count: usize) -> Self {
        let mut swarm = Swarm::new(count);
        let (mut tree, mut peer) = (swarm.tree(), Peer::new(&peer_boxes(&swarm)));
        for _ in 0..32 {
            swarm.advance_all();
            our_frame(&mut tree, &swarm);
            their_frame(&mut peer, &swarm);
        }
        Self { swarm, tree, peer }
    }
}

fn our_frame(tree: &mut BoxTree<Vec3>, swarm: &Swarm) -> usize {
    let mut sum = 0;
    tree.set_all(swarm.indexed());
    tree.for_each_pair(|a, b| sum += a ^ b);
    sum
}

fn their_frame(peer: &mut Peer, swarm: &Swarm) -> usize {
    let mut sum = 0;
    peer.frame(swarm.boxes.iter().map(parry::aabb), |a, b| {
        sum += (a ^ b) as usize
    });
    sum
}

fn all_move(race: Race, Rivals { swarm, tree, peer }: &Rivals) -> Frames {
    Frames::race(
        race,
        FRAMES,
        (swarm, |swarm, _| swarm.advance_all()),
        (tree, &|tree, swarm, _| our_frame(tree, swarm)),
        (peer, &|peer, swarm, _| their_frame(peer, swarm)),
    )
}

fn mean_frame(race: Race, rivals: &Rivals) -> Outcome {
    all_move(race, rivals).mean()
}

fn worst_frame(race: Race, rivals: &Rivals) -> Outcome {
    all_move(race, rivals).worst()
}

/// parry refits each leaf's ancestors as it goes, and is spared any other upkeep.
fn few_move(race: Race, Rivals { swarm, tree, peer }: &Rivals) -> Outcome {
    Frames::race(
        race,
        FRAMES,
        (swarm, |swarm, frame| {
            swarm.few(frame).for_each(|index| swarm.advance(index))
        }),
        (tree, &|tree, swarm, frame| {
            let mut sum = 0;
            tree.set_all(swarm.few(frame).map(|index| (index, swarm.boxes[index])));
            for index in swarm.few(frame) {
                tree.for_each_overlap(&swarm.boxes[index], |other| sum += other);
            }
            sum
        }),
        (peer, &|Peer { bvh, .. }, swarm, frame| {
            let aabb = |index: usize| parry::aabb(&swarm.boxes[index]);
            swarm
                .few(frame)
                .for_each(|index| bvh.insert(aabb(index), index as u32));
            let overlaps = |index| bvh.intersect_aabb(&aabb(index)).sum::<u32>() as usize;
            swarm.few(frame).map(overlaps).sum()
        }),
    )
    .mean()
}

fn per_box(seconds: [f64; 2], swarm: &Swarm) -> Outcome {
    Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(swarm.boxes.len())
}

/// One by one, into an empty tree.
fn insert(race: Race, Rivals { swarm, .. }: &Rivals) -> Outcome {
    let mut ours = || {
        let mut tree = BoxTree::new();
        time(|| {
            swarm
                .indexed()
                .for_each(|(index, aabb)| tree.set(index, aabb))
        })
    };
    let mut theirs = || {
        let mut bvh = Bvh::new();
        time(|| {
            (swarm.indexed()).for_each(|(index, aabb)| bvh.insert(parry::aabb(&aabb), index as u32))
        })
    };
    per_box(race.take_turns(&mut ours, &mut theirs), swarm)
}

/// One by one, until the tree is empty.
fn remove(race: Race, Rivals { swarm, tree, peer }: &Rivals) -> Outcome {
    let indices = 0..swarm.boxes.len();
    let mut ours = || {
        let mut tree = tree.clone();
        time(|| {
            indices
                .clone()
                .filter_map(|index| tree.remove(index))
                .count()
        })
    };
    let mut theirs = || {
        let mut bvh = peer.bvh.clone();
        time(|| indices.clone().for_each(|index| bvh.remove(index as u32)))
    };
    per_box(race.take_turns(&mut ours, &mut theirs), swarm)
}

fn ray(race: Race, Rivals { swarm, tree, peer }: &Rivals) -> Outcome {
    let boxes = peer_boxes(swarm);
    race.run(
        &swarm.rays(),
        |ray| Some(tree.ray_cast(ray, f32::INFINITY)?.hit.t),
        parry::ray,
        |ray| {
            let cast = |index: u32, max_t| boxes[index as usize].cast_local_ray(ray, max_t, true);
            Some(peer.bvh.cast_ray(ray, f32::MAX, cast)?.1)
        },
    )
}

fn box_query(race: Race, Rivals { swarm, tree, peer }: &Rivals) -> Outcome {
    race.run(
        &swarm.regions(),
        |region| {
            let mut sum = 0;
            tree.for_each_overlap(region, |index| sum += index);
            Some(sum as f32)
        },
        parry::aabb,
        |region| Some(peer.bvh.intersect_aabb(region).sum::<u32>() as f32),
    )
}

/// All at once.
fn build(race: Race, Rivals { swarm, .. }: &Rivals) -> Outcome {
    let boxes = peer_boxes(swarm);
    let seconds = race.take_turns(&mut || time(|| swarm.tree()), &mut || {
        time(|| Peer::new(&boxes))
    });
    per_box(seconds, swarm)
}

/// Of trees that have been in use. A clone would shed spare capacity.
fn heap(_: Race, Rivals { swarm, tree, peer }: &Rivals) -> Outcome {
    let bytes = [tree.heap_bytes(), peer.bvh.heap_memory_size()];
    Outcome::costs(bytes.map(|bytes| bytes as f64), "B").per(swarm.boxes.len())
}

/// Rays, box queries and pairs after 10,000 frames. The peer is our own tree, freshly built.
fn ageing(race: Race) -> Outcome {
    let mut swarm = Swarm::new(10_000);
    let mut aged = swarm.tree();
    for _ in 0..10_000 {
        swarm.advance_all();
        aged.set_all(swarm.indexed());
    }
    let (fresh, rays, regions) = (swarm.tree(), swarm.rays(), swarm.regions());
    let ask = |tree: &BoxTree<Vec3>| {
        let mut sum = 0;
        for (ray, region) in rays.iter().zip(&regions) {
            black_box(tree.ray_cast(ray, f32::INFINITY));
            tree.for_each_overlap(region, |index| sum += index);
        }
        (0..16).for_each(|_| tree.for_each_pair(|a, b| sum += a ^ b));
        sum
    };
    let seconds = race.take_turns(&mut || time(|| ask(&aged)), &mut || time(|| ask(&fresh)));
    Outcome::costs(seconds.map(|time| time * 1e3), "ms")
}
