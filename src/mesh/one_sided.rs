//! The view of a mesh that has only front faces.

use glam::DVec3;

use super::Mesh;
use crate::math::{Vector, Xyz};
use crate::set::{Query, Searchable, ShapeSet, Sink, SinkAdapter, impl_view_methods};

/// A mesh without hits from behind. Made by [`Mesh::one_sided`].
///
/// A triangle's front is the side from which its corners run counter-clockwise.
///
/// | Query | Skips a triangle when |
/// |---|---|
/// | Ray, sweep | It moves from the back towards the front |
/// | Rigid sweep | The point that first reaches it moves that way, unless the shape is wholly in front |
/// | Contact, manifold, and a sweep that starts touching or runs parallel | The normal points to the back |
/// | Overlap, closest point | Never: they have no direction |
///
/// A triangle without area has no back.
#[derive(Clone, Copy, Debug)]
#[must_use = "a view does nothing until it is queried"]
pub struct OneSided<'a, V> {
    mesh: &'a Mesh<V>,
}

impl<V: Vector> Mesh<V> {
    /// A view without hits from behind, for one-way platforms and cameras.
    #[doc(alias = "backface_culling", alias = "one_way")]
    pub fn one_sided(&self) -> OneSided<'_, V> {
        OneSided { mesh: self }
    }
}

impl<V> OneSided<'_, V> {
    fn front(&self, index: usize) -> DVec3 {
        self.mesh.tree.packets.triangle::<Xyz>(index).area_normal()
    }
}

impl<V: Vector> ShapeSet for OneSided<'_, V> {
    type Vector = V;

    fn len(&self) -> usize {
        self.mesh.len()
    }
}

impl<V: Vector> Searchable for OneSided<'_, V> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        let mut adapter = SinkAdapter {
            sink,
            offset: 0,
            keep: |_| true,
            map_hit: |index, hit| query.cull_back_face(hit, self.front(index)),
        };
        self.mesh.search_members(query, &mut adapter);
    }
}

impl_view_methods!(OneSided<'a, V>);
