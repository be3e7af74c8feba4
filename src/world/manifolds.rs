//! The manifolds between colliders.

use super::collision_world::CollisionWorld;
use super::geometry::Geometry;
use super::id::ColliderId;
use super::plane_bounds::plane_bounds;
use super::posed::{Parts, Posed, region_of};
use crate::filter::Probe;
use crate::kernel;
use crate::math::{Vector, Xyz, round_up};
use crate::primitives::{Aabb, ShapeRef};
use crate::results::Manifold;
use crate::set::{Each, ErasedSet, Indexed, ManifoldQuery, Members};

/// Where a part of one collider touches a part of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairManifold<V> {
    /// The collider that the normal points towards.
    pub a: ColliderId,
    /// The collider that the normal points away from.
    pub b: ColliderId,
    /// The triangle, voxel or part within `a`; 0 for a single shape.
    pub part_a: usize,
    /// The same within `b`.
    pub part_b: usize,
    /// The [origin](super::Collider::origin) of `a`, from which the points count.
    pub origin: [f64; 3],
    /// The normal and the points. An `id` is distinct only within these two parts.
    pub manifold: Manifold<V>,
}

impl<V> PairManifold<V> {
    /// Builds the result from its fields, in order.
    #[inline]
    #[must_use]
    pub const fn new(
        a: ColliderId,
        b: ColliderId,
        part_a: usize,
        part_b: usize,
        origin: [f64; 3],
        manifold: Manifold<V>,
    ) -> Self {
        Self {
            a,
            b,
            part_a,
            part_b,
            origin,
            manifold,
        }
    }
}

/// Is given the parts of `a` and `b`, and their manifold.
type Visit<'a> = &'a mut dyn FnMut([usize; 2], Manifold<Xyz>);

impl<V: Vector, T> CollisionWorld<V, T> {
    /// Calls `visit` with every manifold of every pair that is up to `margin` apart, with the lower
    /// id as `a`. A pair's manifolds follow one another.
    ///
    /// The pairs are among those that [`for_each_nearby_pair`](Self::for_each_nearby_pair) allows,
    /// and each is asked as by [`for_each_manifold_between`](Self::for_each_manifold_between).
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Aabb, HalfSpace, Plane};
    ///
    /// let mut world = CollisionWorld::new();
    /// let crate_ = world.insert(Collider::new(Aabb::new([0.0; 3], [1.0; 3])), ());
    /// world.insert(Collider::new(HalfSpace::new(Plane::new([0.0, 1.0, 0.0], 0.0))), ());
    ///
    /// let mut found = Vec::new();
    /// world.for_each_manifold_pair(0.02, |pair| found.push(pair));
    /// assert_eq!((found[0].a, found[0].manifold.points().len()), (crate_, 4));
    /// ```
    #[doc(alias = "narrow_phase", alias = "contact_pairs")]
    pub fn for_each_manifold_pair(&self, margin: f32, mut visit: impl FnMut(PairManifold<V>)) {
        self.for_each_candidate_pair(margin.max(0.0), true, |a, b| {
            self.manifolds_of(a, b, margin, &mut visit);
        });
    }

    /// Calls `visit` with a [`manifold`](crate::manifold) for each two parts of `a` and `b` that are
    /// up to `margin` apart, whatever their layers. A mesh, a height field or voxels answer as in
    /// [`for_each_manifold`](crate::ShapeSet::for_each_manifold), without ghost normals.
    ///
    /// There is none unless one of the two is convex or a compound, nor if either is removed or
    /// invalid, nor between a collider and itself.
    pub fn for_each_manifold_between(
        &self,
        a: ColliderId,
        b: ColliderId,
        margin: f32,
        mut visit: impl FnMut(PairManifold<V>),
    ) {
        if a != b && self.contains(a) && self.contains(b) {
            self.manifolds_of(a.index(), b.index(), margin, &mut visit);
        }
    }

    #[inline]
    fn manifolds_of(
        &self,
        a: usize,
        b: usize,
        margin: f32,
        visit: &mut impl FnMut(PairManifold<V>),
    ) {
        let origin = self.proxies[a].origin;
        let mut visit = |[part_a, part_b]: [usize; 2], manifold: Manifold<Xyz>| {
            let (a, b) = (self.ids.at(a), self.ids.at(b));
            visit(PairManifold::new(
                a,
                b,
                part_a,
                part_b,
                origin.into(),
                manifold.convert(),
            ));
        };
        if let (Some(a), Some(b)) = (self.stored_shape(a, origin), self.stored_shape(b, origin)) {
            if let Some(manifold) = of_shapes(&a, &b, margin) {
                visit([0, 0], manifold);
            }
        } else if let (Some(a), Some(b)) = (
            self.posed(a, origin, &mut None),
            self.posed(b, origin, &mut None),
        ) {
            of_colliders(&a, &b, margin, &mut visit);
        }
    }
}

fn of_shapes<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>, margin: f32) -> Option<Manifold<Xyz>> {
    let is_swapped = !a.is_bounded();
    let (first, second) = if is_swapped { (b, a) } else { (a, b) };
    let manifold = first
        .is_bounded()
        .then(|| kernel::manifold(first, second, margin))??;
    Some(if is_swapped {
        manifold.swapped()
    } else {
        manifold
    })
}

/// Both are seen from the same origin.
fn of_colliders<V: Vector>(a: &Posed<'_, V>, b: &Posed<'_, V>, margin: f32, visit: Visit<'_>) {
    let is_compound = |parts: &Parts<'_, V>| matches!(parts.members, Geometry::Compound(_));
    match (a, b) {
        (Posed::Shape(a), Posed::Shape(b)) => {
            if let Some(manifold) = of_shapes(a, b, margin) {
                visit([0, 0], manifold);
            }
        }
        (Posed::Shape(shape), Posed::Parts(parts, _)) if shape.is_bounded() => {
            against_parts(0, shape, parts, margin, visit);
        }
        (Posed::Parts(parts, bounds), Posed::Shape(plane))
            if is_compound(parts) && !plane.is_bounded() =>
        {
            against_plane(parts, bounds, plane, margin, visit);
        }
        (Posed::Parts(parts, _), Posed::Parts(others, bounds)) if is_compound(parts) => {
            let (around, growth) = region_of(others, bounds);
            let growth = round_up(growth + f64::from(margin.max(0.0)));
            let around = around.shape_ref();
            parts.for_each_candidate(
                &Probe::still(&around, growth),
                f32::INFINITY,
                |part, shape| {
                    against_parts(part, shape, others, margin, visit);
                    f32::INFINITY
                },
            );
        }
        (_, Posed::Shape(shape)) if !shape.is_bounded() => {}
        (_, Posed::Parts(parts, _)) if !is_compound(parts) => {}
        // Here `b` is convex or a compound, so one of the cases above takes the other order.
        _ => of_colliders(b, a, margin, &mut |[part_b, part_a], manifold| {
            visit([part_a, part_b], manifold.swapped());
        }),
    }
}

fn against_parts<V: Vector>(
    part: usize,
    convex: &ShapeRef<'_>,
    parts: &Parts<'_, V>,
    margin: f32,
    visit: Visit<'_>,
) {
    let each = |found: Indexed<Manifold<Xyz>>| visit([part, found.index], found.hit);
    parts.search_erased(&ManifoldQuery::new(*convex, margin), &mut Each(each));
}

fn against_plane<V: Vector>(
    parts: &Parts<'_, V>,
    bounds: &Aabb<Xyz>,
    plane: &ShapeRef<'_>,
    margin: f32,
    visit: Visit<'_>,
) {
    let around = parts.pose.apply(&ShapeRef::Aabb(*bounds));
    let Some(near) = plane_bounds(plane, margin.max(0.0), &around.shape_ref()) else {
        return;
    };
    let near = ShapeRef::Obb(&near);
    parts.for_each_candidate(&Probe::still(&near, 0.0), f32::INFINITY, |part, shape| {
        if let Some(manifold) = of_shapes(shape, plane, margin) {
            visit([part, 0], manifold);
        }
        f32::INFINITY
    });
}
