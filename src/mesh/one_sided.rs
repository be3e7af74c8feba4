//! The view of a mesh that has only front faces.

use glam::DVec3;

use super::Mesh;
use crate::math::{Vector, Xyz};
use crate::set::{Query, Relay, Searchable, ShapeSet, Sink, impl_view_methods};

/// A mesh without hits from behind. Made by [`Mesh::one_sided`].
///
/// A triangle's front is the side from which its corners run counter-clockwise.
///
/// | Query | Skips a triangle when |
/// |---|---|
/// | Ray, sweep | It moves from the back towards the front |
/// | Contact, and a sweep that starts touching or runs parallel | The normal points to the back |
/// | Overlap, closest point | Never: they have no direction |
///
/// A triangle without area has no back.
#[derive(Clone, Copy, Debug)]
#[must_use = "a view does nothing until it is queried"]
pub struct OneSided<'a, V> {
    mesh: &'a Mesh<V>,
}

impl<'a, V> OneSided<'a, V> {
    pub(super) fn new(mesh: &'a Mesh<V>) -> Self {
        Self { mesh }
    }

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
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        let mut relay = Relay {
            sink,
            offset: 0,
            wants: |_| true,
            pass: |index, hit| (!query.is_from_behind(&hit, self.front(index))).then_some(hit),
        };
        self.mesh.search_members(query, &mut relay);
    }
}

impl_view_methods!(OneSided<'a, V>);
