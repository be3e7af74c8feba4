//! A set whose members meet flush: the triangles of a mesh or a height field, or voxels.

use crate::filter::Probe;
use crate::primitives::ShapeRef;

/// What a query needs in order to see the members as one surface. It is `pub` only because a sealed
/// trait names it.
pub trait Surface {
    /// Visits at least every member that answers a probe at rest.
    fn for_each_near(&self, probe: &Probe<'_>, visit: &mut dyn FnMut(usize, &ShapeRef<'_>));

    /// The voxel next to a member, along or against one of that box's own axes, if it is filled.
    fn neighbor(&self, index: usize, axis: usize, is_along: bool) -> Option<usize>;
}
