//! Keeping a collider's proxy and the broad phase in step with the collider.

use super::broad_phase::{BroadPhase, Changes};
use super::collider::Collider;
use super::proxy::Proxy;
use crate::math::Vector;

/// Refreshes a collider when it is dropped, and so also after a panic in the caller's closure.
pub(super) struct Edit<'a, V: Vector> {
    pub index: usize,
    pub collider: &'a mut Collider<V>,
    pub proxy: &'a mut Proxy,
    pub broad_phase: &'a mut BroadPhase,
}

impl<V: Vector> Drop for Edit<'_, V> {
    fn drop(&mut self) {
        refresh(
            self.index,
            self.collider,
            self.proxy,
            &mut self.broad_phase.changes(),
        );
    }
}

/// Brings a proxy and the broad phase up to date with any change to a collider.
pub(super) fn refresh<V: Vector>(
    index: usize,
    collider: &Collider<V>,
    proxy: &mut Proxy,
    changes: &mut Changes<'_>,
) {
    proxy.is_valid = collider.validate_all_but_pose().is_ok();
    proxy.origin = collider.placement.origin;
    changes.set_layers(proxy, collider.layers);
    place(index, collider, proxy, changes);
}

/// The same, for a change of the pose alone.
#[inline]
pub(super) fn place<V: Vector>(
    index: usize,
    collider: &Collider<V>,
    proxy: &mut Proxy,
    changes: &mut Changes<'_>,
) {
    let was = proxy.group;
    let padded = proxy.place(&collider.geometry.bounding_shape(), &collider.placement);
    changes.set(index, was, proxy, &padded);
}
