//! A mesh without its vector type, so that building and searching are compiled once.

use alloc::vec::Vec;

use glam::Vec4;

use super::error::MeshError;
use super::packets::Packets;
use crate::bvh::{Bounds, Bvh, Item, Leaf, MAX_ITEMS, Node, Nodes};
use crate::math::{Xyz, is_finite};
use crate::primitives::{Aabb, first_out_of_range};
use crate::simd::prefetch_lines;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub bvh: Bvh,
    pub packets: Packets,
    /// `None` without triangles.
    pub aabb: Option<Aabb<Xyz>>,
}

impl Tree {
    /// A tree of `count` triangles, whose corners `indices` finds among `vertices`.
    pub fn new(
        vertices: &[Xyz],
        count: usize,
        indices: &dyn Fn(usize) -> [u32; 3],
    ) -> Result<Self, MeshError> {
        check_count(count)?;
        check_vertices(vertices)?;
        let mut items = Vec::with_capacity(count);
        for triangle in 0..count {
            let mut bounds = Bounds::EMPTY;
            for index in indices(triangle) {
                let Some(&[x, y, z]) = vertices.get(index as usize) else {
                    return Err(MeshError::IndexOutOfRange {
                        triangle,
                        index,
                        vertex_count: vertices.len(),
                    });
                };
                bounds = bounds.merge(Bounds::around(Vec4::new(x, y, z, 0.0)));
            }
            items.push(Item::new(bounds, triangle));
        }
        let all = items.iter().map(|item| item.0).reduce(Bounds::merge);
        let aabb = all.map(Aabb::from);
        let bvh = Bvh::new(&mut items);
        let corners = |triangle: usize| indices(triangle).map(|index| vertices[index as usize]);
        let packets = Packets::new(&items, bvh.leaves(), &corners);
        Ok(Self { bvh, packets, aabb })
    }

    pub fn heap_bytes(&self) -> usize {
        self.bvh.heap_bytes() + self.packets.heap_bytes()
    }
}

impl Nodes for Tree {
    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        self.bvh.nodes()
    }

    #[inline(always)]
    fn max_pending(&self) -> usize {
        self.bvh.max_pending()
    }

    #[inline(always)]
    fn address(&self, leaf: Leaf) -> *const u8 {
        self.packets.address(leaf)
    }

    /// The triangles under one of the lowest nodes mostly share a page. Touching any of them has the CPU
    /// look that page up while it waits for the node.
    #[inline(always)]
    fn prefetch_below(&self, node: &Node, lane: usize) {
        prefetch_lines::<1>(self.address(Leaf(node.tags[lane])));
    }
}

pub(super) fn check_count(count: usize) -> Result<(), MeshError> {
    let limit = MAX_ITEMS;
    if count > limit {
        return Err(MeshError::TooManyTriangles { count, limit });
    }
    Ok(())
}

pub(super) fn check_vertices(vertices: &[Xyz]) -> Result<(), MeshError> {
    match first_out_of_range(vertices) {
        None => Ok(()),
        Some(vertex) if is_finite(vertices[vertex]) => Err(MeshError::VertexTooLarge { vertex }),
        Some(vertex) => Err(MeshError::VertexNotFinite { vertex }),
    }
}
