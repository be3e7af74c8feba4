//! Finding the triangles of a height field near a query.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, mask32x8};
use glam::{UVec3, Vec3A};

use super::pyramid::Pyramid;
use crate::filter::{
    Pool, Probe, Row, SweptFilter, TRIANGLE_ROWS, TriangleFilter, TrianglePacket, WIDTH,
};
use crate::grid::{
    Cells, Grid, Lattice, MovingBox, Node, Slabs, Visit, first_lanes, offset_of, search_by_blocks,
    search_nearest,
};
use crate::math::Xyz;
use crate::primitives::{Aabb, ShapeRef};
use crate::simd::{outlined, with_simd};

/// Beyond this many cells under a shape, trying it on blocks costs less than filtering each.
const MOST_CELLS: f32 = 1024.0;

impl Grid for Pyramid {
    fn lattice(&self) -> &Lattice {
        &self.samples.lattice
    }

    fn bounds(&self) -> Option<Aabb<Xyz>> {
        self.bounds
    }

    fn members_per_cell(&self) -> u32 {
        2
    }

    #[inline(always)]
    fn member(&self, cell: UVec3, which: u32) -> Option<(usize, ShapeRef<'static>)> {
        if self.samples.is_hole(cell) {
            return None;
        }
        let index = 2 * self.samples.number(cell) + which as usize;
        Some((
            index,
            ShapeRef::Triangle(self.samples.triangle(cell, which)),
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn block(&self, shift: u32, at: UVec3) -> Option<Aabb<Xyz>> {
        // Between two levels, a block is two by two of the lower.
        let span = match shift % 2 {
            0 => self.span::<1>(shift / 2, at),
            _ => self.span::<2>(shift / 2, at * 2),
        };
        let (first, last) = (at, at);
        Self::with_span(
            self.samples.lattice.around(shift, Cells { first, last }),
            span,
        )
    }

    fn search_nearest(&self, point: Xyz, margins: f64, limit: f64, visit: Visit<'_, f64>) {
        search_nearest(self, point, margins, limit, visit);
    }

    fn search(&self, probe: &Probe<'_>, limit: f32, visit: Visit<'_>) {
        if let Some(bounds) = &self.bounds {
            with_simd!(f32x8, simd => self.search_in(simd, bounds, probe, limit, visit));
        }
    }
}

impl Pyramid {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn search_in<S: Simd>(
        &self,
        simd: S,
        bounds: &Aabb<Xyz>,
        probe: &Probe<'_>,
        limit: f32,
        visit: Visit<'_>,
    ) {
        let lattice = &self.samples.lattice;
        let Some(moving) = &MovingBox::new(probe, lattice, bounds, MOST_CELLS) else {
            return search_by_blocks(self, probe, limit, visit);
        };
        if let Probe::Shape(shape) = probe {
            return outlined!(
                simd,
                match SweptFilter::new(shape) {
                    Ok(filter) => self.walk(
                        simd,
                        moving,
                        limit,
                        #[cfg_attr(not(unoptimized), inline(always))]
                        |slabs, node, limit| self
                            .visit_filtered(simd, &filter, slabs, node, limit, visit),
                    ),
                    Err(_) => search_by_blocks(self, probe, limit, visit),
                }
            );
        }
        let Some([low, high]) = moving.positions(lattice, Vec3A::ZERO, moving.travel(limit)) else {
            return;
        };
        // A ray that stays over one cell needs no tree, and most often only one of the triangles.
        let cells = lattice.cells(simd, [low, high]);
        if cells.first == cells.last {
            let (low, high) = (low - cells.first.as_vec3a(), high - cells.first.as_vec3a());
            let (first, last) = (low.x + low.z > 1.0, high.x + high.z >= 1.0);
            if visit(cells.first, first.into()) >= 0.0 && first != last {
                visit(cells.first, last.into());
            }
            return;
        }
        outlined!(
            simd,
            self.walk(
                simd,
                moving,
                limit,
                #[cfg_attr(not(unoptimized), inline(always))]
                |slabs, node, limit| slabs.for_each_cell::<true>(node, limit, |cell| {
                    let limit = visit(cell, 0);
                    if limit >= 0.0 { visit(cell, 1) } else { limit }
                }),
            )
        );
    }

    /// Visits the nodes of cells whose boxes are touched. `visit` has limits that are keys.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn walk<S: Simd>(
        &self,
        simd: S,
        moving: &MovingBox,
        limit: f32,
        mut visit: impl FnMut(&Slabs, Node, f32) -> f32,
    ) {
        let Some((slabs, cells)) = Slabs::new(simd, moving, &self.samples.lattice, limit) else {
            return;
        };
        let top = cells.level();
        if top > 0 {
            // Most walks go down to the cells where they start.
            self.prefetch(slabs.first_of(cells));
        }
        let first = cells.blocks(top).first;
        let lanes = self.touched(simd, &slabs, top, first, slabs.exit);
        slabs.descend::<true>(
            top,
            Node { first, lanes },
            #[cfg_attr(not(unoptimized), inline(always))]
            |level, first, limit| self.touched(simd, &slabs, level, first, limit),
            #[cfg_attr(not(unoptimized), inline(always))]
            |node, limit| visit(&slabs, node, limit),
        );
    }

    /// The lanes of a node that the box touches by `limit`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn touched<S: Simd>(
        &self,
        simd: S,
        slabs: &Slabs,
        level: u32,
        first: UVec3,
        limit: f32,
    ) -> u64 {
        let spans = match level.checked_sub(1) {
            None => self.cell_spans(simd, first),
            Some(index) => {
                let level = &self.levels[index as usize];
                let near = two_rows(simd, level.row(first, 0), level.row(first, 1));
                let far = two_rows(simd, level.row(first, 2), level.row(first, 3));
                near.deinterleave(far).into()
            }
        };
        let [enter, exit] = slabs.columns(simd, &slabs.at(level, first), limit);
        let [from, to] = slabs.heights(spans);
        let in_field = first_lanes((self.counts(level) - first).min(UVec3::splat(4)));
        enter.max(from).simd_le(exit.min(to)).to_bitmask() & in_field
    }

    /// The least and the greatest y of four by four cells, holes or not.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cell_spans<S: Simd>(&self, simd: S, first: UVec3) -> [f32x16<S>; 2] {
        let row = |z: u32| self.samples.row::<5>(first, z);
        let (near, far) = (
            [row(0), row(1), row(2), row(3)],
            [row(1), row(2), row(3), row(4)],
        );
        let (a, b) = (four_rows(simd, near, 0), four_rows(simd, near, 1));
        let (c, d) = (four_rows(simd, far, 0), four_rows(simd, far, 1));
        [
            a.min(b).min(c.min(d)) + self.samples.base,
            a.max(b).max(c.max(d)) + self.samples.base,
        ]
    }

    /// Filters the triangles of a node's cells, two by two cells at a time, and visits the rest
    /// nearest first.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn visit_filtered<S: Simd>(
        &self,
        simd: S,
        filter: &SweptFilter,
        slabs: &Slabs,
        node: Node,
        limit: f32,
        visit: Visit<'_>,
    ) -> f32 {
        const QUARTER: u64 = 0x33;
        const FIRSTS_OF_QUARTERS: u64 = 0x0505;
        let pairs = node.lanes | node.lanes >> 1;
        let mut quarters = (pairs | pairs >> 4) & FIRSTS_OF_QUARTERS;
        let mut pool = Pool::new(simd);
        while quarters != 0 {
            let first_lane = quarters.trailing_zeros();
            quarters &= quarters - 1;
            // Cell (x, z) of a quarter is bit x + 4·z, and has the triangles from 2·x + 4·z on.
            let cells = node.lanes >> first_lane & QUARTER;
            let wanted = mask32x8::from_bitmask(simd, ((cells & 0x11) * 3) | ((cells & 0x22) * 6));
            let rows = self.triangle_rows(node.first + offset_of(first_lane));
            let packet = TrianglePacket::new(rows.as_flattened(), WIDTH);
            pool.push(
                first_lane,
                filter.triangles(simd, packet, limit).only(wanted),
            );
        }
        pool.drain(
            limit,
            #[inline(always)]
            |first_lane, lane| {
                let lane = lane as u32;
                let cell = node.first + offset_of(first_lane + lane / 2 % 2 + lane / 4 * 4);
                slabs.key(visit(cell, lane % 2))
            },
        )
    }

    /// The corners of the eight triangles of two by two cells, as rows of coordinates.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn triangle_rows(&self, first: UVec3) -> [Row; TRIANGLE_ROWS] {
        let (samples, base) = (&self.samples, self.samples.base);
        let corner = |steps: u32| samples.lattice.corner(first + steps);
        let ([x0, _, z0], [x1, _, z1], [x2, _, z2]) = (corner(0), corner(1), corner(2));
        let row = |z: u32| {
            let &[left, middle, right] = samples.row(first, z);
            [base + left, base + middle, base + right]
        };
        let ([y00, y10, y20], [y01, y11, y21], [y02, y12, y22]) = (row(0), row(1), row(2));
        [
            [x0, x1, x1, x2, x0, x1, x1, x2],
            [y00, y10, y10, y20, y01, y11, y11, y21],
            [z0, z0, z0, z0, z1, z1, z1, z1],
            [x0, x0, x1, x1, x0, x0, x1, x1],
            [y01, y01, y11, y11, y02, y02, y12, y12],
            [z1, z1, z1, z1, z2, z2, z2, z2],
            [x1, x1, x2, x2, x1, x1, x2, x2],
            [y10, y11, y20, y21, y11, y12, y21, y22],
            [z0, z1, z0, z1, z1, z2, z1, z2],
        ]
    }
}

#[inline(always)]
fn two_rows<S: Simd>(simd: S, first: &[f32], second: &[f32]) -> f32x16<S> {
    f32x8::from_slice(simd, first).combine(f32x8::from_slice(simd, second))
}

/// Four heights of each row, from `x` on.
#[cfg_attr(not(unoptimized), inline(always))]
fn four_rows<S: Simd>(simd: S, [a, b, c, d]: [&[f32; 5]; 4], x: usize) -> f32x16<S> {
    let (a, b) = (
        f32x4::from_slice(simd, &a[x..x + 4]),
        f32x4::from_slice(simd, &b[x..x + 4]),
    );
    let (c, d) = (
        f32x4::from_slice(simd, &c[x..x + 4]),
        f32x4::from_slice(simd, &d[x..x + 4]),
    );
    a.combine(b).combine(c.combine(d))
}
