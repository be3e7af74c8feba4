//! Several convex shapes as one: [`Compound`].

#[cfg(feature = "serde")]
pub(crate) mod stored;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::bvh::{self, Bounds, Bvh};
use crate::filter::Probe;
use crate::math::{Vector, Xyz};
use crate::primitives::{Aabb, AnyConvex, Sealed, ShapeError, ShapeRef};
use crate::set::{Members, Query, Searchable, ShapeSet, Sink, search_candidates};

const MAX_PARTS: usize = 1 << 22;

/// Convex shapes of any kinds, in a tree that finds the few near a query: a vehicle, a piece of
/// furniture, or a concave model cut into hulls. Ask it through [`ShapeSet`].
///
/// The parts may overlap, and each keeps the index that it was given. They do not change once the
/// compound is built: move it with [`placed`](ShapeSet::placed), or as a collider of a world.
///
/// ```
/// use sweepcast::{Aabb, AnyConvex, Capsule, Compound, Ray, ShapeSet};
///
/// let top = Aabb::new([-1.0, 0.75, -1.0], [1.0, 1.0, 1.0]);
/// let leg = Capsule::new([0.0, 0.25, 0.0], [0.0, 0.75, 0.0], 0.25);
/// let table = Compound::new([AnyConvex::from(top), leg.into()])?;
///
/// let kick = Ray::new([-2.0, 0.5, 0.0], [1.0, 0.0, 0.0]);
/// let first = table.ray_cast(&kick, 10.0).unwrap();
/// assert_eq!((first.index, first.hit.t), (1, 1.75));
/// # Ok::<(), sweepcast::ShapeError>(())
/// ```
#[doc(alias = "composite")]
#[derive(Clone)]
pub struct Compound<V> {
    parts: Box<[AnyConvex<V>]>,
    bvh: Bvh,
    aabb: Option<Aabb<Xyz>>,
}

impl<V: Vector> Compound<V> {
    /// The most parts that one compound holds: 2²², about 4 million.
    pub const MAX_PARTS: usize = MAX_PARTS;

    /// Builds a compound of shapes of one kind, or of [`AnyConvex`].
    ///
    /// # Errors
    ///
    /// With the fault of the first part that fails its `validate`, or if there are more than
    /// [`MAX_PARTS`](Self::MAX_PARTS). An empty compound is fine.
    pub fn new(parts: impl IntoIterator<Item: Into<AnyConvex<V>>>) -> Result<Self, ShapeError> {
        let (mut parts, mut list) = (parts.into_iter(), Vec::<AnyConvex<V>>::new());
        while let Some(part) = parts.next() {
            if parts.size_hint().0 >= MAX_PARTS - list.len() {
                return Err(ShapeError::TooManyParts { limit: MAX_PARTS });
            }
            let part = part.into();
            part.validate()?;
            list.push(part);
        }
        let boxes: Vec<Aabb<Xyz>> = list.iter().map(|part| part.shape_ref().bounds()).collect();
        let around = boxes
            .iter()
            .copied()
            .map(Bounds::from)
            .reduce(Bounds::merge);
        Ok(Self {
            parts: list.into(),
            bvh: Bvh::of_boxes(boxes.into_iter()),
            aabb: around.map(Aabb::from),
        })
    }

    /// The parts, in the order given.
    #[must_use]
    pub fn parts(&self) -> &[AnyConvex<V>] {
        &self.parts
    }

    /// The number of parts.
    #[must_use]
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// Whether there are no parts.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The tightest axis-aligned box around the parts, or `None` if there are none.
    #[must_use]
    pub fn aabb(&self) -> Option<Aabb<V>> {
        self.aabb.map(|aabb| aabb.convert())
    }

    /// The size of the compound's own allocations, without any data that its parts share.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.parts) + self.bvh.heap_bytes()
    }
}

/// An empty compound.
impl<V> Default for Compound<V> {
    fn default() -> Self {
        Self {
            parts: Box::default(),
            bvh: Bvh::default(),
            aabb: None,
        }
    }
}

/// Compounds are equal when their parts are, in the same order.
impl<V: PartialEq> PartialEq for Compound<V> {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl<V> fmt::Debug for Compound<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compound")
            .field("len", &self.parts.len())
            .finish_non_exhaustive()
    }
}

impl<V: Vector> ShapeSet for Compound<V> {
    type Vector = V;

    fn len(&self) -> usize {
        self.parts.len()
    }
}

impl<V: Vector> Members for Compound<V> {
    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        bvh::for_each_candidate(&self.bvh, probe, limit, &mut |index| {
            visit(index, &self.parts[index].shape_ref())
        });
    }
}

impl<V: Vector> Searchable for Compound<V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        search_candidates(self, query, sink);
    }
}
