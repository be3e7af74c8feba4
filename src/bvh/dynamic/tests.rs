//! What no answer shows: that a tree stays sound and tight. Its cost is counted, not timed.

use alloc::vec::Vec;

use glam::{Vec3, Vec3A};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::DynamicTree;
use super::arena::{Arena, NodeId, ROOT_ID};
use crate::bvh::bounds::Bounds;
use crate::bvh::node::MAX_DEPTH;
use crate::filter::box_margin;
use crate::primitives::Aabb;

/// Unit cubes that fill a third of a larger one, in which they bounce.
struct Swarm {
    places: Vec<Vec3>,
    velocities: Vec<Vec3>,
    center: Vec3,
    reach: f32,
    random: Pcg64Mcg,
}

fn within(reach: f32, random: &mut Pcg64Mcg) -> Vec3 {
    (Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0) * reach
}

impl Swarm {
    /// There are about `side`³ / 3 cubes.
    fn new(side: usize, speed: f32) -> Self {
        let (mut random, reach) = (Pcg64Mcg::seed_from_u64(1), side as f32 / 2.0);
        let draw = |_| (within(reach, &mut random), within(speed, &mut random));
        let (places, velocities) = (0..side.pow(3) / 3).map(draw).unzip();
        Self {
            places,
            velocities,
            center: Vec3::ZERO,
            reach,
            random,
        }
    }

    fn fly(&mut self) {
        for (place, velocity) in self.places.iter_mut().zip(&mut self.velocities) {
            let is_leaving = (*place * velocity.signum()).cmpgt(Vec3::splat(self.reach));
            *velocity = Vec3::select(is_leaving, -*velocity, *velocity);
            *place += *velocity;
        }
    }

    fn teleport_one_in_a_hundred(&mut self) {
        for _ in 0..self.places.len() / 100 {
            let index = self.random.random_range(0..self.places.len());
            self.places[index] = within(self.reach, &mut self.random);
        }
    }

    fn write(&self, tree: &mut DynamicTree, indices: impl IntoIterator<Item = usize>) {
        let mut batch = tree.batch();
        for index in indices {
            let center = (self.center + self.places[index]).into();
            batch.set(
                index,
                &Aabb::from_center_half_extents(center, [0.5; 3]),
                1 << (index % 32),
            );
        }
    }

    fn fresh_tree(&self) -> DynamicTree {
        let mut tree = DynamicTree::new();
        self.write(&mut tree, 0..self.places.len());
        tree
    }

    /// How many times as many nodes a cube's query visits as in a tree that is built at once.
    fn slowdown(&self, tree: &DynamicTree) -> f32 {
        let [aged, fresh] = [tree, &self.fresh_tree()].map(|tree| cost(&tree.arena, ROOT_ID, 1));
        aged / fresh
    }
}

/// The volume within which a unit cube's centre makes it visit a node, summed over a subtree.
/// Checks the boxes, layers, margins and links on the way.
fn cost(arena: &Arena, id: NodeId, depth: usize) -> f32 {
    let (link, bounds) = (
        arena.links[id],
        Bounds::of_all_lanes(&arena.nodes[id].boxes),
    );
    assert!(depth <= MAX_DEPTH && link.used != 0 && !link.is_dirty);
    assert!(link.margin >= box_margin(bounds.magnitude()));
    let mut sum = Vec3A::from_vec4(bounds.max - bounds.min + 1.0).element_product();
    for slot in arena.used_slots(id) {
        let entry = arena.entry(slot);
        if link.is_leaf() {
            assert_eq!(arena.slots[entry.child as usize], slot);
            continue;
        }
        let child = arena.child(slot);
        let node = &arena.nodes[child];
        assert_eq!(arena.links[child].parent, slot);
        assert_eq!(entry.bounds, Bounds::of_all_lanes(&node.boxes));
        assert_eq!(
            entry.layers,
            node.tags.iter().fold(0, |all, layers| all | layers)
        );
        sum += cost(arena, child, depth + 1);
    }
    sum
}

/// Looks at twenty of the frames, since the cost depends on how far a rebuild has got.
#[track_caller]
fn assert_ages_well(mut swarm: Swarm, frames: usize, change: fn(&mut Swarm)) {
    let mut tree = swarm.fresh_tree();
    for frame in 1..=frames {
        change(&mut swarm);
        swarm.write(&mut tree, 0..swarm.places.len());
        if frame % (frames / 20) == 0 {
            let slowdown = swarm.slowdown(&tree);
            assert!(slowdown <= 1.5, "{slowdown} times as slow in frame {frame}");
        }
    }
}

#[test]
fn ten_thousand_frames_of_flight() {
    assert_ages_well(Swarm::new(20, 0.1), 10_000, Swarm::fly);
}

#[test]
fn slow_and_fast_flight_of_many() {
    assert_ages_well(Swarm::new(50, 0.02), 200, Swarm::fly);
    assert_ages_well(Swarm::new(50, 1.0), 20, Swarm::fly);
}

#[test]
fn teleports() {
    assert_ages_well(Swarm::new(50, 0.0), 100, Swarm::teleport_one_in_a_hundred);
}

#[test]
fn a_flock_that_travels_either_way() {
    assert_ages_well(Swarm::new(30, 0.0), 500, |swarm| swarm.center += 0.1);
    assert_ages_well(Swarm::new(30, 0.0), 500, |swarm| swarm.center -= 0.1);
}

#[test]
fn inserting_one_by_one() {
    for side in [20, 30, 50, 70] {
        let (swarm, mut tree) = (Swarm::new(side, 0.0), DynamicTree::new());
        (0..swarm.places.len()).for_each(|index| swarm.write(&mut tree, [index]));
        let slowdown = swarm.slowdown(&tree);
        assert!(
            slowdown <= 1.5,
            "{slowdown} times as slow with a side of {side}"
        );
    }
}
