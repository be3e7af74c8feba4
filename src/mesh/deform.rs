//! Moving a mesh's triangles, while the tree keeps its shape.

use glam::Vec3;

use super::error::MeshError;
use super::tree::{Tree, check_vertices};
use crate::bvh::Bounds;
use crate::math::Xyz;
use crate::primitives::Aabb;

impl Tree {
    /// Takes the new corners of every triangle, in the caller's order. An error changes nothing.
    pub fn deform(&mut self, triangles: &[[Xyz; 3]]) -> Result<(), MeshError> {
        check_vertices(triangles.as_flattened())?;
        let all = self.bvh.refit(&mut |leaf| {
            let mut bounds = Bounds::EMPTY;
            for lane in 0..leaf.len() {
                let corners = &triangles[self.packets.index(leaf, lane)];
                self.packets.set_corners(leaf, lane, corners);
                for &corner in corners {
                    bounds = bounds.merge(Bounds::around(Vec3::from(corner).extend(0.0)));
                }
            }
            bounds
        });
        self.aabb = all.map(Aabb::from);
        Ok(())
    }
}
