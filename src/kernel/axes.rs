//! The candidate separating axes of each pair of cores.
//!
//! They are the face normals of B − A grown by a tiny cube, of half size `slack`. The cube absorbs
//! rounding, and makes the difference a true solid even when the cores are coplanar, parallel or
//! collapsed, so those cases need no code of their own.

use glam::DVec3;

use super::cores::{Block, Core, Cuboid};
use super::slabs::{Fold, Slabs};
use crate::math::{Span, abs_sum};

pub(super) trait Axes<B> {
    fn fold_axes(&self, b: &B, slack: f64, fold: &mut impl Fold);
}

/// The direction of edge `index` of a point, segment or triangle.
#[inline(always)]
fn direction<const N: usize>(corners: &[DVec3; N], index: usize) -> DVec3 {
    corners[(index + 1) % N] - corners[index]
}

impl<const M: usize, const N: usize> Axes<[DVec3; N]> for [DVec3; M] {
    #[inline(always)]
    fn fold_axes(&self, b: &[DVec3; N], slack: f64, fold: &mut impl Fold) {
        let (a, cube) = (
            self,
            Block {
                half: DVec3::splat(slack),
            },
        );
        let (edges_a, edges_b) = (Self::EDGES.len(), <[DVec3; N]>::EDGES.len());
        // Every corner is projected, because the cross of near-parallel edges is not quite
        // perpendicular to them.
        let slab = |axis: DVec3| {
            b.project(axis)
                .minus(a.project(axis))
                .widened(slack * abs_sum(axis))
        };

        let bounds = Slabs::of(b, |corner| corner).minus(Slabs::of(a, |corner| corner));
        fold.add_three(DVec3::AXES, bounds.widened(cube.half));
        if let Some(normal) = b.face_normal() {
            fold.add(normal, slab(normal));
        }
        if let Some(normal) = a.face_normal() {
            fold.add(normal, slab(normal));
        }
        for i in 0..edges_a {
            if fold.is_settled() {
                return;
            }
            for j in 0..edges_b {
                let axis = direction(a, i).cross(direction(b, j));
                fold.add(axis, slab(axis));
            }
        }
        if fold.is_settled() {
            return;
        }
        for i in 0..edges_a + edges_b {
            let edge = if i < edges_a {
                direction(a, i)
            } else {
                direction(b, i - edges_a)
            };
            let shadows = |corner: DVec3| corner.cross(edge);
            let slabs = Slabs::of(b, shadows).minus(Slabs::of(a, shadows));
            fold.add_crosses(edge, slabs.widened(cube.cross_radii(edge)));
        }
    }
}

impl<const N: usize> Axes<Block> for [DVec3; N] {
    #[inline(always)]
    fn fold_axes(&self, b: &Block, slack: f64, fold: &mut impl Fold) {
        let block = b.grown(slack);
        fold.add_three(
            DVec3::AXES,
            block.slabs().minus(Slabs::of(self, |corner| corner)),
        );
        if let Some(normal) = self.face_normal() {
            fold.add(normal, block.project(normal).minus(self.project(normal)));
        }
        if N > 1 && fold.is_settled() {
            return;
        }
        for i in 0..Self::EDGES.len() {
            // Both ends of an edge cast the same shadow.
            let (edge, outline) = (direction(self, i), [self[i], self[(i + 2) % N]]);
            let shadows = Slabs::of(&outline, |corner| edge.cross(corner));
            fold.add_crosses(edge, shadows.widened(block.cross_radii(edge)));
        }
    }
}

impl Axes<Block> for Cuboid {
    #[inline(always)]
    fn fold_axes(&self, b: &Block, slack: f64, fold: &mut impl Fold) {
        let Self {
            center,
            rotation,
            block: Block { half },
        } = *self;
        let block = b.grown(slack);
        fold.add_three(
            DVec3::AXES,
            Slabs::around(-center, block.half + rotation.reach(half)),
        );
        for (axis, own_radius) in rotation.axes.into_iter().zip(half.to_array()) {
            fold.add(
                axis,
                Span::around(-center.dot(axis), own_radius + block.project(axis).high),
            );
        }
        if fold.is_settled() {
            return;
        }
        // A's radii come from its axes being orthonormal. That holds only to rounding, however
        // short the cross product is, so these slabs also get a margin that does not shrink.
        let margin = slack / 16.0;
        let [x, y, z] = rotation.axes;
        for (edge, own_radii) in [
            (x, z.abs() * half.y + y.abs() * half.z),
            (y, x.abs() * half.z + z.abs() * half.x),
            (z, y.abs() * half.x + x.abs() * half.y),
        ] {
            let radii = own_radii + block.cross_radii(edge) + margin;
            fold.add_crosses(edge, Slabs::around(edge.cross(center), radii));
        }
    }
}
