//! The planes along which a shape touches a surface, and what they say of its other members.
//!
//! A member cannot tell by itself whether a shape has sunk into its face or leans on it from the side,
//! nor whether the shape is in front of it. The contacts around it can.

use glam::DVec3;

use super::touch::{ALIKE_COSINE, Normal, Request, Touch, rounding, top};
use crate::math::{Xyz, inverse_power_of_two, max, to_f64};
use crate::primitives::{ShapeRef, Triangle};
use crate::results::Manifold;

/// Further planes are not kept, which can only leave a member as it is by itself.
const MAX_PLANES: usize = 24;

/// Normals that are farther apart than this cosine do not belong to one rough slope.
const UNLIKE_COSINE: f64 = 0.47;

#[derive(Clone, Copy)]
struct ContactPlane {
    /// Unit, towards the shape.
    normal: DVec3,
    /// The member's greatest height along it.
    level: f64,
    /// How far the shape reaches below that.
    depth: f64,
    /// Whether it is a contact's own, and not a face's in place of a ghost.
    is_real: bool,
    /// Whether it is a contact's own, and also its member's face.
    is_face: bool,
    /// Whether the shape overlaps its member.
    overlaps: bool,
    /// Its member, unless that is a voxel.
    triangle: Option<Triangle<Xyz>>,
}

pub(super) struct ContactPlanes {
    planes: [Option<ContactPlane>; MAX_PLANES],
}

impl ContactPlanes {
    pub fn new() -> Self {
        Self {
            planes: [None; MAX_PLANES],
        }
    }

    fn iter(&self) -> impl Iterator<Item = &ContactPlane> {
        self.planes.iter().map_while(Option::as_ref)
    }

    /// Adds the plane of a real contact, or of a ghost whose face has a patch.
    pub fn add(&mut self, request: &Request<'_>, touch: &Touch) {
        let (member, contact) = (&touch.member.shape_ref(), &touch.contact);
        let (normal, depth) = match touch.normal {
            Normal::Ghost(Some(face)) => (face, request.overlap_along(member, face)),
            Normal::Ghost(None) => return,
            Normal::Face | Normal::Edge => (to_f64(contact.normal), contact.depth.into()),
        };
        let plane = ContactPlane {
            normal,
            level: top(member, normal),
            depth,
            is_real: !matches!(touch.normal, Normal::Ghost(_)),
            overlaps: contact.depth >= 0.0,
            is_face: touch.normal == Normal::Face,
            triangle: match member {
                ShapeRef::Triangle(triangle) => Some(*triangle),
                _ => None,
            },
        };
        let is_same = |other: &ContactPlane| {
            (other.is_real, other.is_face, other.overlaps)
                == (plane.is_real, plane.is_face, plane.overlaps)
                && other.normal.distance_squared(normal) < inverse_power_of_two(24)
        };
        let place = self
            .planes
            .iter()
            .position(|slot| slot.as_ref().is_none_or(is_same));
        let stand_in = || {
            self.iter()
                .position(|other| plane.is_real && !other.is_real)
        };
        match place.map(|place| &self.planes[place]) {
            Some(Some(same)) if same.depth >= depth => {}
            _ => {
                if let Some(place) = place.or_else(stand_in) {
                    self.planes[place] = Some(plane);
                }
            }
        }
    }

    /// Whether a triangle's face is touched from behind: as the side of a platform is, by a box that
    /// has sunk a little into its top and nears the edge.
    pub fn is_behind(&self, member: &ShapeRef<'_>, normal: DVec3) -> bool {
        self.iter().any(|plane| {
            plane.is_face && plane.normal.dot(normal) < ALIKE_COSINE && {
                let (height, tolerance) = plane.top_of(member);
                (plane.level - plane.depth - tolerance..=plane.level + tolerance).contains(&height)
                    && plane.is_concave_with(member, normal) == Some(true)
            }
        })
    }

    /// Whether a triangle is only near a part of the shape that has sunk through another one.
    pub fn is_near_sunken_part(&self, touch: &Touch, patch: &Manifold<Xyz>) -> bool {
        let is_under = |plane: &ContactPlane| {
            let member = &touch.member.shape_ref();
            let (top, tolerance) = plane.top_of(member);
            // A wall that stands on the plane and faces it is in the way of a shape that tapers.
            if top > plane.level + tolerance
                && plane.is_concave_with(member, to_f64(patch.normal)) == Some(true)
            {
                return false;
            }
            let height = |point: Xyz| plane.normal.dot(to_f64(point)) - plane.level;
            // A real edge that is level with the plane still counts.
            patch
                .points()
                .iter()
                .all(|point| height(point.point_a) < tolerance)
                && (matches!(touch.normal, Normal::Ghost(_))
                    || height(patch.points()[0].point_a) < -tolerance)
        };
        patch.depth() < 0.0
            && self.iter().any(|plane| {
                plane.overlaps
                    && plane.triangle.is_some()
                    && plane.normal.dot(to_f64(patch.normal)) < UNLIKE_COSINE
                    && is_under(plane)
            })
    }

    /// The normal of another contact whose plane holds the member too, and frees the shape sooner than
    /// its face does. So a plank that leans on a ridge has one normal all along it.
    pub fn shared_normal(&self, member: &ShapeRef<'_>, face: DVec3, overlap: f64) -> Option<DVec3> {
        let holds_member = |plane: &&ContactPlane| {
            plane.depth < overlap && plane.normal.dot(face) < ALIKE_COSINE && {
                let (height, tolerance) = plane.top_of(member);
                (height - plane.level).abs() <= tolerance
            }
        };
        let shallowest = self
            .iter()
            .filter(holds_member)
            .min_by(|a, b| a.depth.total_cmp(&b.depth));
        shallowest.map(|plane| plane.normal)
    }

    /// Whether a much shorter push than `overlap` frees every point of a face's patch: as that out
    /// of a step's riser frees the tread. In a valley, it would only lead on under the same face.
    pub fn frees_sooner(&self, member: &ShapeRef<'_>, patch: &Manifold<Xyz>, overlap: f64) -> bool {
        let normal = to_f64(patch.normal);
        self.iter().any(|plane| {
            let is_freed = |point: Xyz| {
                let above = plane.normal.dot(to_f64(point)) - plane.level;
                max(plane.depth + max(above, 0.0), 0.0) < 0.5 * overlap
            };
            let is_convex = || {
                top(member, plane.normal) <= plane.level + 0.5 * overlap
                    || plane.is_concave_with(member, normal) == Some(false)
            };
            plane.normal.dot(normal) < ALIKE_COSINE
                && (plane.overlaps || patch.depth() <= 0.0)
                && patch.points().iter().all(|point| is_freed(point.point_b))
                && is_convex()
        })
    }
}

impl ContactPlane {
    /// Whether its triangle reaches above another member, along that one's normal. `None` for a voxel.
    fn is_concave_with(&self, member: &ShapeRef<'_>, normal: DVec3) -> Option<bool> {
        let rise = top(&ShapeRef::Triangle(self.triangle?), normal) - top(member, normal);
        Some(rise > height_tolerance(member))
    }

    /// A member's greatest height along the normal, and how far rounding may have shifted that.
    fn top_of(&self, member: &ShapeRef<'_>) -> (f64, f64) {
        (top(member, self.normal), height_tolerance(member))
    }
}

fn height_tolerance(member: &ShapeRef<'_>) -> f64 {
    8.0 * rounding(member)
}
