//! The pairs of members that touch, within a dynamic tree or between two.

use fearless_simd::Simd;

use super::update::DynamicTree;
use crate::bvh::node::Node;
use crate::bvh::pairs::{ABOVE_DIAGONAL, BoxLanes, LanePairs, find_leaf_pair, take_pair};
use crate::simd::with_simd;

/// Is given the indices of some pairs. The search is then compiled once, not for each caller.
type Visit<'a> = &'a mut dyn FnMut(&[[u32; 2]]);

/// Whether anything on the first layers can pair with anything on the second. `None` says yes.
type MayPair<'a> = Option<&'a dyn Fn(u32, u32) -> bool>;

impl DynamicTree {
    /// Visits each pair of boxes that are within `margin` on every axis, once, in either order. With
    /// a margin that is not zero, it may also visit those that miss by a rounding.
    pub fn for_each_pair(&self, margin: f32, visit: impl FnMut(usize, usize)) {
        self.for_each_pair_where(None, margin, None, visit);
    }

    /// The same, or with `other` for a box of this tree and a box of that, in that order. It may
    /// leave out the pairs whose layers `may_pair` refuses.
    pub fn for_each_pair_where(
        &self,
        other: Option<&Self>,
        margin: f32,
        may_pair: MayPair<'_>,
        visit: impl FnMut(usize, usize),
    ) {
        let others = other.map(|other| &other.arena.nodes[..]);
        search(
            &self.arena.nodes,
            others,
            margin,
            may_pair,
            &mut one_by_one(visit),
        );
    }
}

fn one_by_one(mut visit: impl FnMut(usize, usize)) -> impl FnMut(&[[u32; 2]]) {
    move |pairs| {
        for &[a, b] in pairs {
            visit(a as usize, b as usize);
        }
    }
}

fn search(a: &[Node], b: Option<&[Node]>, margin: f32, may_pair: MayPair<'_>, visit: Visit<'_>) {
    with_simd!(f32x8, simd => search_with(simd, a, b, margin, may_pair, visit));
}

#[cfg_attr(not(unoptimized), inline(always))]
fn search_with<S: Simd>(
    simd: S,
    a: &[Node],
    b: Option<&[Node]>,
    margin: f32,
    may_pair: MayPair<'_>,
    visit: Visit<'_>,
) {
    let (is_one_tree, others) = (b.is_none(), b.unwrap_or(a));
    let mut found = [Found::default(); FOUND_LEN];
    let mut len = 0;
    find_leaf_pair(
        simd,
        a,
        b,
        #[cfg_attr(not(unoptimized), inline(always))]
        |a, b| may_pair.is_none_or(|may_pair| may_pair(layers_of(a), layers_of(b))),
        #[cfg_attr(not(unoptimized), inline(always))]
        |boxes| BoxLanes::grown(simd, boxes, margin),
        #[cfg_attr(not(unoptimized), inline(always))]
        |leaf_a, leaf_b| {
            let boxes_b = BoxLanes::grown(simd, &others[leaf_b.0 as usize].boxes, margin);
            let is_one_leaf = is_one_tree & (leaf_a.0 == leaf_b.0);
            let wanted =
                core::hint::select_unpredictable(is_one_leaf, ABOVE_DIAGONAL, LanePairs::MAX);
            let pairs = boxes_b.touched_by(&a[leaf_a.0 as usize].boxes) & wanted;
            // Whether two leaves hold a pair is as good as random, so nothing branches on it.
            found[len % FOUND_LEN] = Found {
                leaves: [leaf_a.0, leaf_b.0],
                pairs,
            };
            len += usize::from(pairs != 0);
            if len == FOUND_LEN {
                len = 0;
                report(a, others, &mut found, visit);
            }
            false
        },
    );
    report(a, others, &mut found[..len], visit);
}

#[inline]
fn layers_of(node: &Node) -> u32 {
    node.tags.iter().fold(0, |all, layers| all | layers)
}

const FOUND_LEN: usize = 128;

/// Two leaves, and which of their members touch.
#[derive(Clone, Copy, Default)]
struct Found {
    leaves: [u32; 2],
    pairs: LanePairs,
}

/// Takes one pair from each entry in turn, and keeps the entries that have more. A loop over each
/// entry's pairs would mispredict its end.
#[cfg_attr(not(unoptimized), inline(always))]
fn report(a: &[Node], b: &[Node], mut found: &mut [Found], visit: Visit<'_>) {
    let mut indices = [[0; 2]; FOUND_LEN];
    while !found.is_empty() {
        let mut kept = 0;
        for next in 0..found.len() {
            let mut entry = found[next];
            let (i, j) = take_pair(&mut entry.pairs);
            let [leaf_a, leaf_b] = entry.leaves.map(|leaf| leaf as usize);
            indices[next] = [a[leaf_a].children[i] as u32, b[leaf_b].children[j] as u32];
            found[kept] = entry;
            kept += usize::from(entry.pairs != 0);
        }
        visit(&indices[..found.len()]);
        found = &mut found[..kept];
    }
}
