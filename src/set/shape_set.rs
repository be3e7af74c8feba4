//! The public queries of a set.

use super::indexed::Indexed;
use super::protocol::{Query, Rank};
use super::queries::{
    ClosestPointQuery, ContactQuery, ManifoldQuery, OcclusionQuery, OverlapQuery, RayQuery,
    RigidSweepQuery, SweepQuery,
};
use super::sealed::Searchable;
use super::sink::{Any, Best, Deepest, Each};
use super::views::{Chain, Filtered, Placed};
use crate::math::{Vector, Xyz};
use crate::motion::RigidMotion;
use crate::options::SweepOptions;
use crate::primitives::{Convex, Ray};
use crate::results::{Contact, Manifold, RayHit, RigidHit, SweepHit};

/// Many still shapes that are queried as one: a [`Mesh`](crate::Mesh), a
/// [`HeightField`](crate::HeightField), [`Voxels`](crate::Voxels), a [`Compound`](crate::Compound),
/// a [`batch`](crate::batch), an [`FnSet`](crate::FnSet), a
/// [`CollisionWorld`](crate::world::CollisionWorld), a [`BoxTree`](crate::world::BoxTree), a slice,
/// array or `Vec` of any [`Shape`](crate::Shape), a view of those, or a reference, `Box`, `Rc` or
/// `Arc` of one.
///
/// Each answer is what a loop of the single query over the members would give, bit for bit, and
/// the lowest index wins a tie. A member that is not finite is never hit. The `for_each` methods
/// visit each member once at most, in an order that is repeatable but unspecified. In a world, all
/// but [`for_each_overlap`](Self::for_each_overlap) visit each [part](Indexed::part) of a collider.
///
/// The trait is sealed: it cannot be implemented outside this crate.
///
/// ```
/// use sweepcast::{Ray, ShapeSet, Sphere};
///
/// let enemies = [Sphere::new([9.0, 0.0, 0.0], 1.0), Sphere::new([5.0, 0.0, 0.0], 1.0)];
/// let shot = Ray::new([0.0; 3], [1.0, 0.0, 0.0]);
///
/// let first = enemies.ray_cast(&shot, 100.0).unwrap();
/// assert_eq!((first.index, first.hit.t), (1, 4.0));
///
/// let behind_it = enemies.filtered(|index| index != 1).ray_cast(&shot, 100.0).unwrap();
/// assert_eq!((behind_it.index, behind_it.hit.t), (0, 8.0));
/// ```
#[doc(alias = "scene")]
pub trait ShapeSet: Searchable {
    /// The caller's vector type.
    type Vector: Vector;

    /// How many indices there are. A filter hides members, but does not change this.
    #[must_use]
    fn len(&self) -> usize;

    /// Whether there are no indices. An empty set hits nothing.
    #[must_use]
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first member that a ray hits, up to and including `max_t`.
    #[doc(alias = "cast_ray", alias = "trace")]
    #[must_use]
    fn ray_cast(
        &self,
        ray: &Ray<Self::Vector>,
        max_t: f32,
    ) -> Option<Indexed<RayHit<Self::Vector>>> {
        let best = find_best(self, &RayQuery::new(ray, max_t))?;
        Some(best.map(RayHit::convert))
    }

    /// Whether the ray is in or on any member at some time from `min_t` to `max_t`, both included.
    ///
    /// For a line of sight between two surfaces, take `Ray::between` and a range just inside 0 to 1.
    /// An empty range is never blocked.
    #[doc(alias = "line_of_sight", alias = "occluded", alias = "any_hit")]
    #[must_use]
    fn ray_blocked(&self, ray: &Ray<Self::Vector>, min_t: f32, max_t: f32) -> bool {
        let ray = RayQuery::new(ray, max_t);
        min_t <= max_t && find_any(self, &OcclusionQuery { ray, min_t })
    }

    /// The first member that `a` touches as it moves by `motion`. One that it touches from the
    /// start is hit at `t = 0`.
    ///
    /// Of several such members the lowest index wins, however shallow its touch. To get out of an
    /// overlap, use [`deepest_contact`](Self::deepest_contact).
    #[doc(alias = "cast_shape", alias = "shape_cast", alias = "time_of_impact")]
    #[must_use]
    fn sweep<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        motion: Self::Vector,
    ) -> Option<Indexed<SweepHit<Self::Vector>>> {
        self.sweep_with(a, motion, SweepOptions::new())
    }

    /// [`sweep`](Self::sweep) with options, which apply to each member by itself.
    #[must_use]
    fn sweep_with<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        motion: Self::Vector,
        options: SweepOptions,
    ) -> Option<Indexed<SweepHit<Self::Vector>>> {
        let best = find_best(
            self,
            &SweepQuery::new(a.shape_ref(), motion.into(), options),
        )?;
        Some(best.map(SweepHit::convert))
    }

    /// The first member that `a` comes within `tolerance` of as it moves and turns, by
    /// [`rigid_sweep`](crate::rigid_sweep). It never tunnels through any.
    #[doc(alias = "cast_shape_nonlinear")]
    #[must_use]
    fn rigid_sweep<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        motion: RigidMotion<Self::Vector>,
        tolerance: f32,
    ) -> Option<Indexed<RigidHit<Self::Vector>>> {
        let query = RigidSweepQuery::new(a.shape_ref(), motion.trajectory(), tolerance);
        Some(find_best(self, &query)?.map(RigidHit::convert))
    }

    /// The point of any member that is nearest to `point`: `point` itself when it is inside one.
    ///
    /// Members are ranked by the squared distance to their closest points, taken in `f64`.
    /// `None` if `point` is not finite, or no member is.
    #[doc(alias = "project_point", alias = "nearest")]
    #[must_use]
    fn closest_point(&self, point: Self::Vector) -> Option<Indexed<Self::Vector>> {
        let best = find_best(self, &ClosestPointQuery(point.into()))?;
        Some(best.map(|closest| closest.point.into()))
    }

    /// Whether `a` touches or overlaps any member.
    #[doc(alias = "intersects")]
    #[must_use]
    fn any_overlap<A: Convex<Vector = Self::Vector>>(&self, a: &A) -> bool {
        find_any(self, &OverlapQuery(a.shape_ref()))
    }

    /// The contact of `a` with the member that it is deepest in, or `None` if it touches none.
    ///
    /// Moving `a` by `normal * depth` frees it from that member. In a corner, repeat until the depth
    /// is small enough: one push may leave it in another member, or press it into one.
    #[doc(alias = "penetration", alias = "depenetrate")]
    #[must_use]
    fn deepest_contact<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
    ) -> Option<Indexed<Contact<Self::Vector>>> {
        let (shape, mut deepest) = (a.shape_ref(), Deepest(None));
        self.search_members(&ContactQuery { shape, margin: 0.0 }, &mut deepest);
        Some(deepest.0?.map(Contact::convert))
    }

    /// Calls `visit` with the index of each member that `a` touches or overlaps.
    fn for_each_overlap<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        mut visit: impl FnMut(usize),
    ) {
        self.search_members(
            &OverlapQuery(a.shape_ref()),
            &mut Each(|found: Indexed<()>| visit(found.index)),
        );
    }

    /// Calls `visit` with the ray's hit on each member, up to and including `max_t`.
    fn for_each_ray_hit(
        &self,
        ray: &Ray<Self::Vector>,
        max_t: f32,
        mut visit: impl FnMut(Indexed<RayHit<Self::Vector>>),
    ) {
        let each = |found: Indexed<RayHit<Xyz>>| visit(found.map(RayHit::convert));
        self.search_members(&RayQuery::new(ray, max_t), &mut Each(each));
    }

    /// Calls `visit` with the first touch of `a` on each member, as if no other were in the way.
    fn for_each_sweep_hit<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        motion: Self::Vector,
        options: SweepOptions,
        mut visit: impl FnMut(Indexed<SweepHit<Self::Vector>>),
    ) {
        let each = |found: Indexed<SweepHit<Xyz>>| visit(found.map(SweepHit::convert));
        self.search_members(
            &SweepQuery::new(a.shape_ref(), motion.into(), options),
            &mut Each(each),
        );
    }

    /// Calls `visit` with the contact of `a` with each member that it touches or overlaps.
    fn for_each_contact<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        visit: impl FnMut(Indexed<Contact<Self::Vector>>),
    ) {
        self.for_each_contact_within(a, 0.0, visit);
    }

    /// [`for_each_contact`](Self::for_each_contact), and also the members up to `margin` away,
    /// with negative depths.
    fn for_each_contact_within<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        margin: f32,
        mut visit: impl FnMut(Indexed<Contact<Self::Vector>>),
    ) {
        let each = |found: Indexed<Contact<Xyz>>| visit(found.map(Contact::convert));
        let shape = a.shape_ref();
        self.search_members(&ContactQuery { shape, margin }, &mut Each(each));
    }

    /// Calls `visit` with the [`manifold`](crate::manifold) of `a` with each member that is up to
    /// `margin` away.
    ///
    /// A mesh, a height field or voxels answer as one surface, and not as a loop would. An edge or a
    /// corner that is flat or concave from `a`'s side, or a face between two filled voxels, acts as
    /// the surface around it, and members that add nothing may be left out. Triangles are neighbours
    /// if they have equal corners, and an edge with one triangle, or more than two, is real.
    ///
    /// ```
    /// use sweepcast::{Aabb, ShapeSet, Voxels};
    ///
    /// let floor = Voxels::from_fn([0.0; 3], [1.0; 3], [4, 1, 4], |_| true)?;
    /// // It has sunk in by 0.02, and is only 0.01 over the next voxel.
    /// let sledge = Aabb::new([1.2, 0.98, 1.2], [2.01, 1.5, 1.8]);
    /// let mut normals = Vec::new();
    /// floor.for_each_manifold(&sledge, 0.0, |found| normals.push(found.hit.normal));
    /// assert!(!normals.is_empty() && normals.iter().all(|&normal| normal == [0.0, 1.0, 0.0]));
    /// # Ok::<(), sweepcast::GridError>(())
    /// ```
    #[doc(
        alias = "contact_manifolds",
        alias = "internal_edges",
        alias = "ghost_collisions"
    )]
    fn for_each_manifold<A: Convex<Vector = Self::Vector>>(
        &self,
        a: &A,
        margin: f32,
        mut visit: impl FnMut(Indexed<Manifold<Self::Vector>>),
    ) {
        let each = |found: Indexed<Manifold<Xyz>>| visit(found.map(Manifold::convert));
        self.search_members(&ManifoldQuery::new(a.shape_ref(), margin), &mut Each(each));
    }

    /// A view of the members whose indices `keep` accepts. They keep their indices.
    ///
    /// `keep` is asked only about members near a query, in no particular order.
    #[doc(alias = "layer", alias = "mask", alias = "exclude")]
    fn filtered<Keep: Fn(usize) -> bool>(&self, keep: Keep) -> Filtered<&Self, Keep> {
        Filtered::new(self, keep)
    }

    /// A view of the set turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// Queries and hits are in world space. It is the query that is moved, so the view costs nothing
    /// to make. Its answers are right to 32·ε·S, or to the shape's own bound if that is larger, and
    /// not to the bit; S then covers the set's own coordinates too. With a zero rotation, or a pose
    /// that is not finite, it hits nothing.
    #[doc(alias = "transformed", alias = "instance", alias = "isometry")]
    fn placed(&self, rotation: impl Into<[f32; 4]>, translation: Self::Vector) -> Placed<&Self> {
        Placed::new(self, rotation.into(), translation.into())
    }

    /// A view of this set and another, whose indices count on from `self.len()`.
    fn chain<Other: ShapeSet<Vector = Self::Vector>>(&self, other: Other) -> Chain<&Self, Other> {
        Chain::new(self, self.len(), other)
    }
}

#[inline]
fn find_best<Q>(set: &(impl Searchable + ?Sized), query: &Q) -> Option<Indexed<Q::Hit>>
where
    Q: Query<Hit: Rank>,
{
    let mut best = Best(None);
    set.search_members(query, &mut best);
    best.0
}

#[inline]
fn find_any(set: &(impl Searchable + ?Sized), query: &impl Query) -> bool {
    let mut any = Any(false);
    set.search_members(query, &mut any);
    any.0
}
