//! The patch over which a shape touches a member.

use glam::DVec3;

use super::contact::ContactQuery;
use crate::filter::Probe;
use crate::kernel;
use crate::math::{Isometry, Xyz, to_f64};
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::results::Manifold;
use crate::set::protocol::{Query, Sink};
use crate::set::seams;
use crate::set::surface::Surface;

/// It looks where the contact's query does.
pub struct ManifoldQuery<'a>(pub ContactQuery<'a>);

impl<'a> ManifoldQuery<'a> {
    #[inline]
    pub fn new(shape: ShapeRef<'a>, margin: f32) -> Self {
        Self(ContactQuery { shape, margin })
    }
}

impl Query for ManifoldQuery<'_> {
    type Hit = Manifold<Xyz>;
    type Local<'a> = ManifoldQuery<'a>;

    const JOINS_MEMBERS: bool = true;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        self.0.probe()
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, _limit: f32) -> Option<Manifold<Xyz>> {
        kernel::manifold(&self.0.shape, member, self.0.margin)
    }

    fn search_surface(&self, surface: &dyn Surface, sink: &mut dyn Sink<Manifold<Xyz>>) {
        seams::search(surface, &self.0.shape, self.0.margin, sink);
    }

    #[inline]
    fn cull_back_face(&self, hit: Manifold<Xyz>, front: DVec3) -> Option<Manifold<Xyz>> {
        (to_f64(hit.normal).dot(front) >= 0.0).then_some(hit)
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> ManifoldQuery<'a> {
        ManifoldQuery(self.0.to_local(pose, slot))
    }

    fn hit_to_world(&self, mut hit: Manifold<Xyz>, pose: &Isometry) -> Option<Manifold<Xyz>> {
        hit.normal = pose.rotate_rounded(hit.normal);
        for point in &mut hit.points[..hit.len as usize] {
            point.point_a = pose.transform_checked(point.point_a)?;
            point.point_b = pose.transform_checked(point.point_b)?;
        }
        Some(hit)
    }
}
