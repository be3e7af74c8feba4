//! Finding the leaves that touch, within one tree or between two: both are descended at once, and
//! two nodes are compared eight lanes by eight without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::{DAffine3, Vec3A};

use super::node::{Child, Leaf, MAX_DEPTH, Node, ROOT};
use crate::filter::{Boxes, Row, WIDTH, margin};
use crate::simd::f32x8::Vec3x8;
use crate::simd::with_simd;

/// A bit for each pair of lanes: bit `8 * i + j` for lane `i` of one node and lane `j` of another.
pub(super) type LanePairs = u64;

/// Those with `i == 0`, and those with `j == 0`.
const FIRST_ROW: LanePairs = 0xFF;
const FIRST_COLUMN: LanePairs = 0x0101_0101_0101_0101;

/// Those with `i < j`, and those with `i == j`.
pub(super) const ABOVE_DIAGONAL: LanePairs = 0x0080_C0E0_F0F8_FCFE;
const DIAGONAL: LanePairs = 0x8040_2010_0804_0201;

/// Eight boxes in registers.
#[derive(Clone, Copy)]
pub(super) struct BoxLanes<S: Simd> {
    min: Vec3x8<S>,
    max: Vec3x8<S>,
}

impl<S: Simd> BoxLanes<S> {
    /// Rounding keeps order, so a box that is within `margin` of one of these touches it once grown.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn grown(simd: S, boxes: &Boxes, margin: f32) -> Self {
        let margin = Vec3x8::splat(simd, Vec3A::splat(margin));
        Self {
            min: boxes.corner(simd, [false; 3]) - margin,
            max: boxes.corner(simd, [true; 3]) + margin,
        }
    }

    /// Which lanes of `rows` touch which of these. An empty lane touches nothing.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn touched_by(&self, Boxes(rows): &Boxes) -> LanePairs {
        // Without these two, an infinite box would touch an empty one.
        let is_used: mask32x8<S> = self.min.x.simd_lt(f32::INFINITY);
        let max_x = self.max.x.min(f32::MAX);
        let mut pairs = 0;
        #[expect(clippy::needless_range_loop, reason = "it indexes all six rows")]
        for lane in 0..WIDTH {
            let on_x = max_x.simd_ge(rows[0][lane]) & self.min.x.simd_le(rows[3][lane]);
            let on_y = self.max.y.simd_ge(rows[1][lane]) & self.min.y.simd_le(rows[4][lane]);
            let on_z = self.max.z.simd_ge(rows[2][lane]) & self.min.z.simd_le(rows[5][lane]);
            pairs |= (is_used & on_x & on_y & on_z).to_bitmask() << (WIDTH * lane);
        }
        pairs
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn girths(&self) -> Row {
        let size = self.max - self.min;
        (size.x + size.y + size.z).into()
    }
}

/// Takes the lowest pair from a set that is not empty.
#[inline(always)]
pub(super) fn take_pair(pairs: &mut LanePairs) -> (usize, usize) {
    let bit = pairs.trailing_zeros() as usize;
    *pairs &= pairs.wrapping_sub(1);
    (bit / WIDTH % WIDTH, bit % WIDTH)
}

/// Two nodes, and the pairs of their children that are still to visit.
#[derive(Clone, Copy, Default)]
struct Frame {
    a: Child,
    b: Child,
    pairs: LanePairs,
    girths: [Row; 2],
}

/// Visits each pair of a leaf of `a` and a leaf of `b` whose boxes touch, once `place` has moved or
/// grown those of `b`. If `b` is `None` the pairs are within `a`: each in one order, and each leaf
/// with itself. It skips all that is under two nodes that `admits` refuses. Stops when `visit` returns
/// true, and returns whether it did.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn find_leaf_pair<S: Simd>(
    simd: S,
    a: &[Node],
    b: Option<&[Node]>,
    admits: impl Fn(&Node, &Node) -> bool,
    place: impl Fn(&Boxes) -> BoxLanes<S>,
    mut visit: impl FnMut(Leaf, Leaf) -> bool,
) -> bool {
    /// A node so many times as large as the other is descended alone.
    const LOPSIDED: f32 = 3.0;

    let (is_one_tree, b) = (b.is_none(), b.unwrap_or(a));
    if a.is_empty() || b.is_empty() {
        return false;
    }
    // Each frame is a level further down than the last in at least one of the trees.
    let mut frames = [Frame::default(); 2 * MAX_DEPTH];
    let mut depth = 0;
    let (mut next_a, mut next_b, mut wanted) = (ROOT, ROOT, LanePairs::MAX);
    'descend: loop {
        if !admits(&a[next_a as usize], &b[next_b as usize]) {
            wanted = 0;
        }
        let boxes_a = &a[next_a as usize].boxes;
        let boxes_b = place(&b[next_b as usize].boxes);
        let mut pairs = boxes_b.touched_by(boxes_a) & wanted;
        if is_one_tree & (next_a == next_b) {
            pairs &= ABOVE_DIAGONAL | DIAGONAL;
        }
        let girths = [
            BoxLanes::grown(simd, boxes_a, 0.0).girths(),
            boxes_b.girths(),
        ];
        (frames[depth].a, frames[depth].b, frames[depth].girths) = (next_a, next_b, girths);
        loop {
            let frame = &mut frames[depth];
            let (node_a, node_b) = (&a[frame.a as usize], &b[frame.b as usize]);
            while pairs != 0 {
                let (i, j) = take_pair(&mut pairs);
                let (child_a, child_b) = (node_a.children[i], node_b.children[j]);
                let (girth_a, girth_b) = (frame.girths[0][i], frame.girths[1][j]);
                // A side that is not descended stays as one lane of its parent.
                let only_a = (child_a, frame.b, FIRST_COLUMN << j);
                let only_b = (frame.a, child_b, FIRST_ROW << (WIDTH * i));
                (next_a, next_b, wanted) =
                    match (Leaf::from_child(child_a), Leaf::from_child(child_b)) {
                        (Some(leaf_a), Some(leaf_b)) => {
                            if visit(leaf_a, leaf_b) {
                                return true;
                            }
                            continue;
                        }
                        (None, Some(_)) => only_a,
                        (Some(_), None) => only_b,
                        _ if is_one_tree => (child_a, child_b, LanePairs::MAX),
                        _ if girth_a > LOPSIDED * girth_b => only_a,
                        _ if girth_b > LOPSIDED * girth_a => only_b,
                        _ => (child_a, child_b, LanePairs::MAX),
                    };
                frame.pairs = pairs;
                depth += 1;
                continue 'descend;
            }
            let Some(above) = depth.checked_sub(1) else {
                return false;
            };
            (depth, pairs) = (above, frames[above].pairs);
        }
    }
}

/// Visits at least each pair of a leaf of `a` and a leaf of `b` whose boxes come within `reach` of
/// each other, in `a`'s space. Stops when `visit` returns true, and returns whether it did.
pub(crate) fn any_leaf_pair(
    a: &[Node],
    b: &[Node],
    b_to_a: &DAffine3,
    reach: f32,
    visit: &mut dyn FnMut(Leaf, Leaf) -> bool,
) -> bool {
    let matrix = b_to_a.matrix3;
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.as_vec3a());
    let translation = b_to_a.translation.as_vec3a();
    let slack = Vec3A::splat(reach + margin(translation.abs().max_element() + reach.abs()));
    with_simd!(f32x8, simd => find_leaf_pair(
        simd,
        a,
        Some(b),
        |_, _| true,
        #[cfg_attr(not(unoptimized), inline(always))]
        |boxes| transformed(simd, boxes, &columns, translation, slack),
        visit,
    ))
}

/// The boxes around transformed boxes: M·centre + t, and |M|·half extents.
#[cfg_attr(not(unoptimized), inline(always))]
fn transformed<S: Simd>(
    simd: S,
    Boxes(rows): &Boxes,
    columns: &[Vec3A; 3],
    translation: Vec3A,
    slack: Vec3A,
) -> BoxLanes<S> {
    let (mut center, mut half) = (Vec3x8::splat(simd, translation), Vec3x8::splat(simd, slack));
    for (axis, &column) in columns.iter().enumerate() {
        let low = f32x8::load_array_ref(simd, &rows[axis]);
        let high = f32x8::load_array_ref(simd, &rows[axis + 3]);
        let rounding = (low.abs() + high.abs()) * (8.0 * f32::EPSILON);
        center = center + Vec3x8::splat(simd, column) * ((low + high) * 0.5);
        half = half + Vec3x8::splat(simd, column.abs()) * ((high - low) * 0.5 + rounding);
    }
    BoxLanes {
        min: center - half,
        max: center + half,
    }
}
