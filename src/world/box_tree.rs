//! A tree of moving boxes, for engines that keep their own shapes.

use alloc::collections::BTreeMap;
use core::fmt;
use core::marker::PhantomData;

use crate::bvh::DynamicTree;
use crate::filter::Probe;
use crate::math::{Vector, Xyz};
use crate::primitives::{Aabb, Convex, Ray, ShapeRef};
use crate::set::{Indexed, Members, Query, Searchable, ShapeSet, Sink, search_candidates};

/// A broad phase: boxes that come, move and go, under the caller's own small indices.
///
/// It is a [`ShapeSet`] of its boxes, and also finds the pairs that touch. Every query sees every
/// change made before it. The tree rebuilds itself a few hundred boxes at a time, as they move, so
/// it does not slow with age and needs no upkeep. Give it tight boxes: a margin gains nothing.
///
/// A box that is not finite, or whose `min` is above its `max`, can be stored, but touches nothing.
///
/// ```
/// use sweepcast::world::BoxTree;
/// use sweepcast::{Aabb, ShapeSet, Sphere};
///
/// let at = |x: f32| Aabb::from_center_half_extents([x, 0.0, 0.0], [1.0; 3]);
/// let mut tree = BoxTree::new();
/// tree.set_all([(0, at(0.0)), (1, at(5.0)), (2, at(10.0))]);
/// tree.set(2, at(6.5));
///
/// let mut pairs = Vec::new();
/// tree.for_each_pair(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(1, 2)]);
/// assert!(tree.any_overlap(&Sphere::new([0.0, 1.5, 0.0], 0.5)));
/// ```
#[doc(
    alias = "bvh",
    alias = "broad_phase",
    alias = "DynamicTree",
    alias = "AabbTree"
)]
#[derive(Clone)]
pub struct BoxTree<V> {
    tree: DynamicTree,
    /// The boxes that the tree does not take.
    invalid: BTreeMap<usize, Aabb<Xyz>>,
    len: usize,
    vector: PhantomData<fn() -> V>,
}

/// The tree has layers for the world's sake.
const ALL_LAYERS: u32 = u32::MAX;

impl<V: Vector> BoxTree<V> {
    /// Indices must be below this: 2²⁴, about 16.8 million. Each index up to the greatest in use
    /// takes four bytes, whether it has a box or not.
    pub const MAX_LEN: usize = DynamicTree::MAX_LEN;

    /// An empty tree. It allocates nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            tree: DynamicTree::new(),
            invalid: BTreeMap::new(),
            len: 0,
            vector: PhantomData,
        }
    }

    /// Adds a box at `index`, or moves the one that is there.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`MAX_LEN`](Self::MAX_LEN).
    #[doc(alias = "insert", alias = "update")]
    #[track_caller]
    pub fn set(&mut self, index: usize, aabb: Aabb<V>) {
        self.set_all([(index, aabb)]);
    }

    /// Adds or moves many boxes, several times as fast as one by one. The others stay as they are.
    /// If an index is repeated, its last box counts.
    ///
    /// # Panics
    ///
    /// At the first index that is not below [`MAX_LEN`](Self::MAX_LEN). The boxes before it are set.
    #[track_caller]
    pub fn set_all(&mut self, boxes: impl IntoIterator<Item = (usize, Aabb<V>)>) {
        let mut batch = self.tree.batch();
        for (index, aabb) in boxes {
            if index >= self.len {
                let limit = Self::MAX_LEN;
                assert!(
                    index < limit,
                    "index {index} is not below BoxTree::MAX_LEN, {limit}"
                );
                self.len = index + 1;
            }
            let aabb = aabb.convert();
            if !batch.set(index, &aabb, ALL_LAYERS) {
                self.invalid.insert(index, aabb);
            } else if !self.invalid.is_empty() {
                self.invalid.remove(&index);
            }
        }
    }

    /// Removes the box at `index` and returns it, if there is one.
    pub fn remove(&mut self, index: usize) -> Option<Aabb<V>> {
        let aabb = (self.tree.remove(index)).or_else(|| self.invalid.remove(&index))?;
        Some(aabb.convert())
    }

    /// Removes all boxes, and frees their memory.
    pub fn clear(&mut self) {
        self.tree.clear();
        self.invalid.clear();
        self.len = 0;
    }

    /// The box at `index`, with the bits that it was given.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<Aabb<V>> {
        let aabb = (self.tree.get(index)).or_else(|| self.invalid.get(&index).copied())?;
        Some(aabb.convert())
    }

    /// The indices and their boxes, in the order of the indices.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Aabb<V>)> {
        (0..self.len).filter_map(|index| Some((index, self.get(index)?)))
    }

    /// How many boxes there are. [`len`](ShapeSet::len) is one more than the greatest index that
    /// has been set since the tree was made or cleared, or 0 while there are none.
    #[must_use]
    pub fn count(&self) -> usize {
        self.tree.count() + self.invalid.len()
    }

    /// The tightest box around all valid boxes, or `None` if there are none.
    #[must_use]
    pub fn aabb(&self) -> Option<Aabb<V>> {
        self.tree.aabb().map(|aabb| aabb.convert())
    }

    /// The size of the tree's allocations. It is exact unless some box is invalid.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes() + self.invalid.len() * size_of::<(usize, Aabb<Xyz>)>()
    }

    /// Calls `visit` once for each two boxes that touch or overlap, with the lower index first. The
    /// order of the pairs repeats for the same changes to the tree.
    #[doc(alias = "self_intersect", alias = "collision_pairs")]
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        self.tree
            .for_each_pair(0.0, |a, b| visit(a.min(b), a.max(b)));
    }

    /// The nearest hit of a ray by the caller's own test, of shapes that lie within their boxes.
    ///
    /// `cast` is given the index of each box that the ray meets or only just misses, roughly nearest
    /// first, and the `t` of the best hit so far, or else `max_t`. It returns the `t` of its hit. One
    /// that is negative, beyond the `t` given, or not finite is a miss. The lowest index wins a tie.
    ///
    /// ```
    /// use sweepcast::world::BoxTree;
    /// use sweepcast::{Ray, Sphere, ray_cast};
    ///
    /// let balls = [Sphere::new([4.0, 0.9, 0.9], 1.0), Sphere::new([8.0, 0.0, 0.0], 1.0)];
    /// let tree: BoxTree<_> = balls.iter().map(Sphere::aabb).enumerate().collect();
    ///
    /// let ray = Ray::new([0.0; 3], [1.0, 0.0, 0.0]);
    /// let cast = |index: usize, max_t| Some(ray_cast(&ray, &balls[index], max_t)?.t);
    /// let first = tree.ray_cast_by(&ray, 100.0, cast).unwrap();
    /// assert_eq!((first.index, first.hit), (1, 7.0));
    /// ```
    #[must_use]
    pub fn ray_cast_by(
        &self,
        ray: &Ray<V>,
        max_t: f32,
        mut cast: impl FnMut(usize, f32) -> Option<f32>,
    ) -> Option<Indexed<f32>> {
        let (mut limit, mut best) = (max_t, None);
        if max_t >= 0.0 {
            let ray = ray.convert();
            (self.tree).for_each_candidate(&Probe::Ray(&ray, 0.0), max_t, None, &mut |index, _| {
                if let Some(t) = cast(index, limit)
                    && (0.0..f32::INFINITY).contains(&t)
                    && (t, index) < (limit, best.unwrap_or(usize::MAX))
                {
                    (limit, best) = (t, Some(index));
                }
                limit
            });
        }
        best.map(|index| Indexed::new(index, limit))
    }
}

impl<V: Vector> Default for BoxTree<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: Vector> fmt::Debug for BoxTree<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoxTree")
            .field("count", &self.count())
            .finish_non_exhaustive()
    }
}

/// As [`set_all`](BoxTree::set_all).
impl<V: Vector> Extend<(usize, Aabb<V>)> for BoxTree<V> {
    fn extend<I: IntoIterator<Item = (usize, Aabb<V>)>>(&mut self, boxes: I) {
        self.set_all(boxes);
    }
}

/// As [`set_all`](BoxTree::set_all) on an empty tree.
impl<V: Vector> FromIterator<(usize, Aabb<V>)> for BoxTree<V> {
    fn from_iter<I: IntoIterator<Item = (usize, Aabb<V>)>>(boxes: I) -> Self {
        let mut tree = Self::new();
        tree.set_all(boxes);
        tree
    }
}

impl<V: Vector> ShapeSet for BoxTree<V> {
    type Vector = V;

    fn len(&self) -> usize {
        if self.count() == 0 { 0 } else { self.len }
    }

    /// The tree's boxes are exact, so for a box its own comparisons are the answer.
    #[inline]
    fn for_each_overlap<A: Convex<Vector = V>>(&self, a: &A, mut visit: impl FnMut(usize)) {
        let shape = a.shape_ref();
        if let ShapeRef::Aabb(aabb) = &shape {
            self.tree.for_each_overlap(aabb, None, &mut visit);
        } else {
            // A reference is a set too, with the trait's own method.
            <&Self>::for_each_overlap(&self, a, visit);
        }
    }
}

impl<V: Vector> Members for BoxTree<V> {
    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        (self.tree).for_each_candidate(probe, limit, None, &mut |index, aabb| {
            visit(index, &ShapeRef::Aabb(*aabb))
        });
    }
}

impl<V: Vector> Searchable for BoxTree<V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        search_candidates(self, query, sink);
    }
}
