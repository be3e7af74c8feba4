//! The candidate separating axes of each pair of cores.
//!
//! They are the face normals of B − A grown by a tiny cube, of half size `slack`. The cube absorbs
//! rounding, and makes the difference a true solid even when the cores are coplanar, parallel or
//! collapsed, so those cases need no code of their own.

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::{Block, Core, Cuboid, sides};
use super::slabs::{Fold, Slabs};
use crate::math::{Quads, Span, quad};

pub(super) trait Axes<B> {
    fn fold_axes<S: Simd>(&self, simd: S, b: &B, slack: f64, fold: &mut impl Fold<S>);
}

/// The coordinate axes, with Y first so that it wins a tie, and one more.
#[inline(always)]
fn coordinate_axes<S: Simd>(simd: S, fourth: Option<DVec3>) -> Quads<S> {
    Quads::gather(
        simd,
        [DVec3::Y, DVec3::X, DVec3::Z, fourth.unwrap_or(DVec3::Y)],
    )
}

/// Projects every corner, because the cross of near-parallel edges is not quite perpendicular to
/// them.
#[inline(always)]
pub(super) fn slabs<S: Simd>(a: &impl Core, b: &impl Core, axes: Quads<S>, slack: f64) -> Slabs<S> {
    let size = axes.abs();
    b.shadows(axes)
        .minus(a.shadows(axes))
        .widened((size.x + size.y + size.z) * slack)
}

/// The least and greatest shadows of some corners on `edges` crossed with each coordinate axis.
#[inline(always)]
fn cross_shadows<S: Simd, const N: usize>(
    corners: &[DVec3; N],
    edges: Quads<S>,
) -> (Quads<S>, Quads<S>) {
    let first = edges.filled(corners[0]).cross(edges);
    let (mut low, mut high) = (first, first);
    for &corner in &corners[1..] {
        let next = edges.filled(corner).cross(edges);
        (low, high) = (next.min(low), next.max(high));
    }
    (low, high)
}

impl<const M: usize, const N: usize> Axes<[DVec3; N]> for [DVec3; M] {
    #[inline(always)]
    fn fold_axes<S: Simd>(&self, simd: S, b: &[DVec3; N], slack: f64, fold: &mut impl Fold<S>) {
        let (a, edges_b) = (self, sides(simd, b).1);
        let axes = coordinate_axes(simd, b.face_normal());
        fold.add(axes, slabs(a, b, axes, slack));
        for &[from, to] in Self::EDGES {
            // B has three edges at most, so the fourth lane is free: with A's next edge in it,
            // it gives A's normal.
            let next = a[(to + 1) % M] - a[to];
            let edges = Quads::gather(
                simd,
                [edges_b.lane(0), edges_b.lane(1), edges_b.lane(2), next],
            );
            let axes = edges.filled(a[to] - a[from]).cross(edges);
            fold.add(axes, slabs(a, b, axes, slack));
        }
        if N == 1 || fold.is_settled() {
            return;
        }
        let cube = Block {
            half: DVec3::splat(slack),
        };
        for &edges in &[edges_b, sides(simd, a).1][..M.min(2)] {
            let ((low_a, high_a), (low_b, high_b)) =
                (cross_shadows(a, edges), cross_shadows(b, edges));
            let margin = cube.cross_radii(edges);
            fold.add_crosses(edges, low_b - high_a - margin, high_b - low_a + margin);
        }
    }
}

impl<const N: usize> Axes<Block> for [DVec3; N] {
    #[inline(always)]
    fn fold_axes<S: Simd>(&self, simd: S, b: &Block, slack: f64, fold: &mut impl Fold<S>) {
        let block = b.grown(slack);
        let axes = coordinate_axes(simd, self.face_normal());
        fold.add(axes, block.shadows(axes).minus(self.shadows(axes)));
        if N > 1 {
            // Both ends of an edge cast the same shadow, so its start and the far corner suffice.
            let (starts, edges) = sides(simd, self);
            let far = Quads::gather(simd, [self[2 % N], self[0], self[1 % N], self[1 % N]]);
            let (start, far, radii) = (
                edges.cross(starts),
                edges.cross(far),
                block.cross_radii(edges),
            );
            fold.add_crosses(edges, start.min(far) - radii, start.max(far) + radii);
        }
    }
}

impl Axes<Block> for Cuboid {
    #[inline(always)]
    fn fold_axes<S: Simd>(&self, simd: S, b: &Block, slack: f64, fold: &mut impl Fold<S>) {
        let (block, half, [x, y, z]) = (b.grown(slack), self.block.half, self.rotation.axes);
        let in_axis_order = |vector: DVec3| [vector.y, vector.x, vector.z, vector.y];
        let radii = quad(simd, in_axis_order(block.half + self.rotation.reach(half)));
        fold.add(
            coordinate_axes(simd, None),
            Span::around(quad(simd, in_axis_order(-self.center)), radii),
        );

        let own = Quads::gather(simd, [x, y, z, x]);
        let center = own.filled(self.center);
        let radii = quad(simd, [half.x, half.y, half.z, half.x]) + block.shadows(own).high;
        fold.add(own, Span::around(-own.dot(center), radii));

        // A's radii come from its axes being orthonormal. That holds only to rounding, however
        // short the cross product is, so these slabs also get a margin that does not shrink.
        let (next, last) = (
            Quads::gather(simd, [y, z, x, y]),
            Quads::gather(simd, [z, x, y, z]),
        );
        let radii = last.abs() * quad(simd, [half.y, half.z, half.x, half.y])
            + next.abs() * quad(simd, [half.z, half.x, half.y, half.z])
            + (block.cross_radii(own) + own.filled(DVec3::splat(slack / 16.0)));
        let middles = own.cross(center);
        fold.add_crosses(own, middles - radii, middles + radii);
    }
}
