//! A world on some of its layers, or from another point.

use core::fmt;

use super::broad_phase::Scope;
use super::collision_world::CollisionWorld;
use crate::math::Vector;
use crate::set::{Query, Searchable, ShapeSet, Sink, impl_view_methods};

/// A world on some of its layers, or from another point, or both. Made by
/// [`CollisionWorld::on_layers`] and [`CollisionWorld::around`].
#[must_use = "a view does nothing until it is queried"]
pub struct WorldView<'a, V, T = ()> {
    world: &'a CollisionWorld<V, T>,
    scope: Scope,
}

impl<V: Vector, T> CollisionWorld<V, T> {
    /// A view of the colliders that are on any layer in `mask`. It costs less than
    /// [`filtered`](ShapeSet::filtered), because whole branches of the tree are skipped.
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Ray, ShapeSet, Sphere};
    ///
    /// let (solid, zones) = (0b01, 0b10);
    /// let mut world = CollisionWorld::new();
    /// world.insert(Collider::new(Sphere::new([3.0, 0.0, 0.0], 1.0)).with_layers(zones), "mist");
    /// world.insert(Collider::new(Sphere::new([7.0, 0.0, 0.0], 1.0)).with_layers(solid), "rock");
    ///
    /// let shot = world.on_layers(solid).ray_cast(&Ray::new([0.0; 3], [1.0, 0.0, 0.0]), 9.0);
    /// assert_eq!(world[shot.unwrap().index], "rock");
    /// ```
    #[doc(alias = "QueryFilter", alias = "collision_mask")]
    pub fn on_layers(&self, mask: u32) -> WorldView<'_, V, T> {
        WorldView {
            world: self,
            scope: Scope::WHOLE,
        }
        .on_layers(mask)
    }

    /// A view in which queries and hits count from `origin`. Near that point it is as exact as the
    /// world is near its centre. With a point that is not finite, it hits nothing.
    ///
    /// ```
    /// use sweepcast::world::{Collider, CollisionWorld};
    /// use sweepcast::{Ray, ShapeSet, Sphere};
    ///
    /// let camp = [5e6, 0.0, -3e6];
    /// let mut world = CollisionWorld::new();
    /// world.insert(Collider::new(Sphere::new([0.0; 3], 0.015625)).with_origin(camp), ());
    ///
    /// let ray = Ray::new([1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]);
    /// assert_eq!(world.around(camp).ray_cast(&ray, 9.0).unwrap().hit.point, [0.015625, 0.0, 0.0]);
    /// ```
    #[doc(alias = "floating_origin", alias = "base_offset")]
    pub fn around(&self, origin: [f64; 3]) -> WorldView<'_, V, T> {
        WorldView {
            world: self,
            scope: Scope::WHOLE,
        }
        .around(origin)
    }
}

impl<V, T> WorldView<'_, V, T> {
    /// [`CollisionWorld::on_layers`]. If this view has a mask already, the layers in both count.
    pub fn on_layers(mut self, mask: u32) -> Self {
        self.scope.layers = Some(mask & self.scope.layers.unwrap_or(u32::MAX));
        self
    }

    /// [`CollisionWorld::around`]. The point counts from the centre of the world, and replaces this
    /// view's own.
    pub fn around(mut self, origin: [f64; 3]) -> Self {
        self.scope.origin = origin.into();
        self
    }
}

impl<V, T> Clone for WorldView<'_, V, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V, T> Copy for WorldView<'_, V, T> {}

impl<V, T> fmt::Debug for WorldView<'_, V, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldView")
            .field("world", self.world)
            .field("layers", &self.scope.layers)
            .field("origin", &self.scope.origin.to_array())
            .finish()
    }
}

impl<V: Vector, T> ShapeSet for WorldView<'_, V, T> {
    type Vector = V;

    fn len(&self) -> usize {
        self.world.len()
    }
}

impl<V: Vector, T> Searchable for WorldView<'_, V, T> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        self.world.search(&self.scope, query, sink);
    }
}

impl_view_methods!(WorldView<'a, V, T>);
