//! A hull's support point: its corner that is farthest in a direction.
//!
//! A few hundred corners are scanned, four at a time. More are the leaves of a tree of oriented
//! boxes, searched by branch and bound. On a curved surface a box's thickness falls with the square
//! of its width, so few are opened. Climbing the edges would read all neighbours of a cone's apex.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::prelude::*;
use glam::DVec3;

use super::oriented_box::{OrientedBox, split_in_half};
use super::rows::{MAX_SCANNED, Row, heights, row, scan};
use crate::math::{Xyz, inverse_power_of_two, to_f64};
use crate::simd::{Reduce, outlined, with_simd};

/// Bounds how much lower than the highest a support point is, as a share of the radius.
pub(super) const SUPPORT_ERROR: f64 = inverse_power_of_two(43);

const MAX_IN_LEAF: usize = 64;
/// Three siblings wait on each level, and no list of corners needs more than 13 levels.
const STACK_SIZE: usize = 40;

/// The boxes of four children: their centres, and their three half axes.
type Node = [Row; 4];

pub(crate) struct SupportMap {
    center: DVec3,
    /// Leaf after leaf, each filled up by repeating its last corner.
    corners: Vec<Xyz>,
    /// The same, from `center`.
    rows: Vec<Row>,
    rows_per_leaf: usize,
    /// A complete tree, in which the children of `i` start at `4 * i + 1`. The leaves count on
    /// from its end. It is empty if there is only one.
    nodes: Vec<Node>,
}

impl SupportMap {
    /// `corners` is not empty.
    pub fn new(corners: &[Xyz], center: DVec3) -> Self {
        let mut corners = corners.to_vec();
        let mut leaves = 1;
        while corners.len() > MAX_SCANNED && corners.len() > leaves * MAX_IN_LEAF {
            leaves *= 4;
        }
        let rows_per_leaf = corners.len().div_ceil(4 * leaves);
        let mut nodes = vec![Node::default(); leaves / 3];
        let mut padded = Vec::with_capacity(4 * rows_per_leaf * leaves);
        build(&mut nodes, 0, &mut corners, center, &mut |leaf| {
            padded.extend((0..4 * rows_per_leaf).map(|place| leaf[place.min(leaf.len() - 1)]));
        });
        let (fours, _) = padded.as_chunks::<4>();
        let offsets = |four: &[Xyz; 4]| row(four.map(|corner| to_f64(corner) - center));
        Self {
            center,
            rows: fours.iter().map(offsets).collect(),
            corners: padded,
            rows_per_leaf,
            nodes,
        }
    }

    /// From the centre, a corner within 2⁻⁴⁴ of the greatest height: the same one on every CPU.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn offset<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        self.offset_at(self.place(simd, direction))
    }

    /// That corner's place. Up to [`MAX_SCANNED`] corners keep their order, and the last fills the
    /// places that are left.
    #[inline(always)]
    pub fn place<S: Simd>(&self, simd: S, direction: DVec3) -> usize {
        self.highest(simd, direction, f64::NEG_INFINITY).1
    }

    /// The corner at a place, from the centre.
    #[inline(always)]
    pub fn offset_at(&self, place: usize) -> DVec3 {
        let [x, y, z] = &self.rows[(place / 4).min(self.rows.len() - 1)];
        DVec3::new(x[place % 4], y[place % 4], z[place % 4])
    }

    /// The corner at a place, as it was given.
    #[inline(always)]
    pub fn corner_at(&self, place: usize) -> Xyz {
        self.corners[place.min(self.corners.len() - 1)]
    }

    /// The support corner as it was given, for callers that have no lanes.
    pub fn corner(&self, direction: DVec3) -> Xyz {
        self.highest_corner(direction, f64::NEG_INFINITY).1
    }

    /// The same, if it is more than `height` above a plane. Corners in that plane cost nothing.
    pub fn corner_above(&self, origin: DVec3, normal: DVec3, height: f64) -> Option<Xyz> {
        let floor = normal.dot(origin - self.center) + height;
        let (greatest, corner) = self.highest_corner(normal, floor);
        (greatest > floor).then_some(corner)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.corners) + size_of_val(&*self.rows) + size_of_val(&*self.nodes)
    }

    fn highest_corner(&self, direction: DVec3, floor: f64) -> (f64, Xyz) {
        let (height, place) = with_simd!(f64x4, simd => self.highest(simd, direction, floor));
        (height, self.corner_at(place))
    }

    /// The greatest height and its place; but any that is at most `floor`, if all are.
    #[inline(always)]
    fn highest<S: Simd>(&self, simd: S, direction: DVec3, floor: f64) -> (f64, usize) {
        if self.nodes.is_empty() {
            scan(simd, &self.rows, direction)
        } else {
            outlined!(simd, self.search(simd, direction, floor))
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn search<S: Simd>(&self, simd: S, direction: DVec3, floor: f64) -> (f64, usize) {
        let (mut greatest, mut best) = (floor, 0);
        let (mut stack, mut len) = ([(f64::INFINITY, 0); STACK_SIZE], 1);
        while len > 0 {
            len -= 1;
            let (bound, index) = stack[len];
            if bound <= greatest {
                continue;
            }
            if let Some([centers, u, v, w]) = self.nodes.get(index) {
                let middles = heights(simd, centers, direction);
                let bounds = middles
                    + heights(simd, u, direction).abs()
                    + heights(simd, v, direction).abs()
                    + heights(simd, w, direction).abs();
                // The most promising child goes on top. A loose box has a high bound, so its
                // centre tells more.
                let first = middles.lane_of(middles.max_element());
                for lane in [first ^ 3, first ^ 2, first ^ 1, first] {
                    stack[len] = (bounds[lane], 4 * index + 1 + lane);
                    len += usize::from(bounds[lane] > greatest);
                }
            } else {
                let start = (index - self.nodes.len()) * self.rows_per_leaf;
                let rows = &self.rows[start..start + self.rows_per_leaf];
                let (height, place) = scan(simd, rows, direction);
                if height > greatest {
                    (greatest, best) = (height, 4 * start + place);
                }
            }
        }
        (greatest, best)
    }
}

/// Fills in the subtree at `index`, and visits its leaves in order.
fn build(
    nodes: &mut [Node],
    index: usize,
    corners: &mut [Xyz],
    center: DVec3,
    visit_leaf: &mut impl FnMut(&[Xyz]),
) {
    if index >= nodes.len() {
        return visit_leaf(corners);
    }
    let [[a, b], [c, d]] = split_in_half(corners).map(split_in_half);
    let children = [a, b, c, d];
    let boxes = [0, 1, 2, 3].map(|lane| OrientedBox::around(children[lane], center));
    let [u, v, w] = [0, 1, 2].map(|axis| row(boxes.map(|child| child.half_axes[axis])));
    nodes[index] = [row(boxes.map(|child| child.center)), u, v, w];
    for (lane, child) in children.into_iter().enumerate() {
        build(nodes, 4 * index + 1 + lane, child, center, visit_leaf);
    }
}
