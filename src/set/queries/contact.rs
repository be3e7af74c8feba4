//! How deep a shape is in a member.

use glam::DVec3;

use crate::filter::Probe;
use crate::kernel;
use crate::math::{Isometry, Xyz, to_f64};
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::results::Contact;
use crate::set::protocol::Query;

pub struct ContactQuery<'a> {
    pub shape: ShapeRef<'a>,
    pub margin: f32,
}

impl Query for ContactQuery<'_> {
    type Hit = Contact<Xyz>;
    type Local<'a> = ContactQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::still(&self.shape, self.margin.max(0.0))
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, _limit: f32) -> Option<Contact<Xyz>> {
        kernel::contact(&self.shape, member, self.margin)
    }

    #[inline]
    fn cull_back_face(&self, hit: Contact<Xyz>, front: DVec3) -> Option<Contact<Xyz>> {
        (to_f64(hit.normal).dot(front) >= 0.0).then_some(hit)
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> ContactQuery<'a> {
        ContactQuery {
            shape: slot
                .insert(self.shape.transformed(&pose.inverse()))
                .shape_ref(),
            margin: self.margin,
        }
    }

    fn hit_to_world(&self, hit: Contact<Xyz>, pose: &Isometry) -> Option<Contact<Xyz>> {
        Some(Contact {
            point_a: pose.transform_checked(hit.point_a)?,
            point_b: pose.transform_checked(hit.point_b)?,
            normal: pose.rotate_rounded(hit.normal),
            ..hit
        })
    }
}
