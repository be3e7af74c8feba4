//! The candidate separating axes of each pair of cores.
//!
//! They are the face normals of the Minkowski difference grown by a tiny cube, of half size `slack`.
//! The cube absorbs rounding, and makes the difference a true solid even when the cores are
//! coplanar, parallel or collapsed, so those cases need no code of their own.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::folds::{Fold, Slabs};
use crate::kernel::pair::cores::{BoxCore, Core, ObbCore, edges_in_lanes};
use crate::math::Span;
use crate::simd::DVec3x4;

pub(crate) trait SeparatingAxes<B> {
    /// Hands `fold` each axis with its slab, four at a time.
    fn fold_axes<S: Simd>(&self, simd: S, b: &B, slack: f64, fold: &mut impl Fold<S>);
}

/// The coordinate axes, with Y first so that it wins a tie, and one more.
#[inline(always)]
fn coordinate_axes<S: Simd>(simd: S, fourth: Option<DVec3>) -> DVec3x4<S> {
    DVec3x4::gather(
        simd,
        [DVec3::Y, DVec3::X, DVec3::Z, fourth.unwrap_or(DVec3::Y)],
    )
}

/// Projects every corner, because the cross of near-parallel edges is not quite perpendicular to
/// them.
#[inline(always)]
pub(crate) fn slabs<S: Simd>(
    a: &impl Core,
    b: &impl Core,
    axes: DVec3x4<S>,
    slack: f64,
) -> Slabs<S> {
    let size = axes.abs();
    b.project(axes)
        .minus(a.project(axes))
        .widened((size.x + size.y + size.z) * slack)
}

/// The least and greatest projections of some corners on `edges` crossed with each coordinate axis.
#[cfg_attr(not(unoptimized), inline(always))]
fn project_on_crosses<S: Simd, const N: usize>(
    corners: &[DVec3; N],
    edges: DVec3x4<S>,
) -> (DVec3x4<S>, DVec3x4<S>) {
    let first = DVec3x4::splat(edges.simd(), corners[0]).cross(edges);
    let (mut low, mut high) = (first, first);
    for &corner in &corners[1..] {
        let next = DVec3x4::splat(edges.simd(), corner).cross(edges);
        (low, high) = (next.lesser(low), next.greater(high));
    }
    (low, high)
}

impl<const M: usize, const N: usize> SeparatingAxes<[DVec3; N]> for [DVec3; M] {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fold_axes<S: Simd>(&self, simd: S, b: &[DVec3; N], slack: f64, fold: &mut impl Fold<S>) {
        let (a, edges_b) = (self, edges_in_lanes(simd, b).1);
        let axes = coordinate_axes(simd, b.face_normal());
        fold.add(axes, slabs(a, b, axes, slack));
        for &[from, to] in Self::EDGES {
            // B has three edges at most, so the fourth lane is free: with A's next edge in it,
            // it gives A's normal.
            let next = a[(to + 1) % M] - a[to];
            let edges = DVec3x4::gather(
                simd,
                [edges_b.lane(0), edges_b.lane(1), edges_b.lane(2), next],
            );
            let axes = DVec3x4::splat(simd, a[to] - a[from]).cross(edges);
            fold.add(axes, slabs(a, b, axes, slack));
        }
        if N == 1 || fold.is_separated() {
            return;
        }
        let cube = BoxCore {
            half: DVec3::splat(slack),
        };
        for &edges in &[edges_b, edges_in_lanes(simd, a).1][..M.min(2)] {
            let (low_a, high_a) = project_on_crosses(a, edges);
            let (low_b, high_b) = project_on_crosses(b, edges);
            let margin = cube.cross_radii(edges);
            fold.add_crosses(edges, low_b - high_a - margin, high_b - low_a + margin);
        }
    }
}

impl<const N: usize> SeparatingAxes<BoxCore> for [DVec3; N] {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fold_axes<S: Simd>(&self, simd: S, b: &BoxCore, slack: f64, fold: &mut impl Fold<S>) {
        let b = b.grown(slack);
        let axes = coordinate_axes(simd, self.face_normal());
        fold.add(axes, b.project(axes).minus(self.project(axes)));
        if N > 1 {
            // Both ends of an edge project alike, so its start and the far corner suffice.
            let (starts, edges) = edges_in_lanes(simd, self);
            let far = DVec3x4::gather(simd, [self[2 % N], self[0], self[1 % N], self[1 % N]]);
            let (start, far, radii) = (edges.cross(starts), edges.cross(far), b.cross_radii(edges));
            fold.add_crosses(edges, start.lesser(far) - radii, start.greater(far) + radii);
        }
    }
}

/// The 15 axes of two boxes: three faces of each, and their nine cross products.
impl SeparatingAxes<BoxCore> for ObbCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fold_axes<S: Simd>(&self, simd: S, b: &BoxCore, slack: f64, fold: &mut impl Fold<S>) {
        let (b, half, center) = (b.grown(slack), self.local.half, self.pose.translation);
        let in_axis_order = |vector: DVec3| [vector.y, vector.x, vector.z, vector.y];
        let radii = f64x4::simd_from(
            simd,
            in_axis_order(b.half + self.pose.rotation.abs() * half),
        );
        let middles = f64x4::simd_from(simd, in_axis_order(-center));
        fold.add(coordinate_axes(simd, None), Span::around(middles, radii));

        let [x, y, z] = self.edge_directions();
        let own = DVec3x4::gather(simd, [x, y, z, x]);
        let radii = f64x4::simd_from(simd, [half.x, half.y, half.z, half.x]) + b.project(own).high;
        fold.add(own, Span::around(-own.dot(center), radii));

        // A's radii come from its axes being orthonormal. That holds only to rounding, however
        // short the cross product is, so these slabs also get a margin that does not shrink.
        let next = DVec3x4::gather(simd, [y, z, x, y]);
        let last = DVec3x4::gather(simd, [z, x, y, z]);
        let radii = last.abs() * f64x4::simd_from(simd, [half.y, half.z, half.x, half.y])
            + next.abs() * f64x4::simd_from(simd, [half.z, half.x, half.y, half.z])
            + (b.cross_radii(own) + DVec3::splat(slack / 16.0));
        let middles = own.cross(center);
        fold.add_crosses(own, middles - radii, middles + radii);
    }
}
