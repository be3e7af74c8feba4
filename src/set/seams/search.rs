//! The search of a surface: first every contact and its plane, and then each member's manifold.

use core::cell::RefCell;

use super::nearby::Nearby;
use super::planes::ContactPlanes;
use super::touch::{Normal, Request, Touch, least_half_extent};
use super::{triangles, voxels};
use crate::filter::Probe;
use crate::kernel::{self, PatchRequest};
use crate::math::{Xyz, to_f64};
use crate::primitives::ShapeRef;
use crate::results::{Contact, Manifold};
use crate::set::indexed::Indexed;
use crate::set::protocol::Sink;
use crate::set::surface::Surface;

/// If a shape touches more members, they are found a second time.
const MAX_KEPT: usize = 48;

/// A touch, and for a ghost the patch on its member's face.
type Found = (Touch, Option<Manifold<Xyz>>);

pub(in crate::set) fn search(
    surface: &dyn Surface,
    shape: &ShapeRef<'_>,
    margin: f32,
    sink: &mut dyn Sink<Manifold<Xyz>>,
) {
    if margin.is_nan() {
        return;
    }
    let sink = RefCell::new(sink);
    let request = &Request {
        surface,
        shape,
        margin,
        least_half_extent: least_half_extent(shape),
        is_shown: &|index| sink.borrow().wants(index, 0),
    };
    let mut kept: [Option<Found>; MAX_KEPT] = [const { None }; MAX_KEPT];
    let (mut planes, mut count) = (ContactPlanes::new(), 0);
    for_each_touch(request, &mut |found| {
        if found.1.is_some() || !matches!(found.0.normal, Normal::Ghost(_)) {
            planes.add(request, &found.0);
        }
        if let Some(slot) = kept.get_mut(count) {
            *slot = Some(found);
        }
        count += 1;
    });

    let (mut is_held, mut deepest) = (false, None::<Indexed<Contact<Xyz>>>);
    let mut report = |found: &Found| {
        let Touch { index, contact, .. } = found.0;
        let member = found.0.member.shape_ref();
        let manifold = resolve(request, &planes, found);
        if let Some(manifold) =
            manifold.filter(|patch| !planes.is_near_sunken_part(&found.0, patch))
        {
            is_held = true;
            sink.borrow_mut().take(Indexed::new(index, manifold));
        } else if matches!(member, ShapeRef::Triangle(_))
            && deepest
                .is_none_or(|deepest| (contact.depth, deepest.index) > (deepest.hit.depth, index))
        {
            deepest = Some(Indexed::new(index, contact));
        }
    };
    if count <= MAX_KEPT {
        kept[..count].iter().flatten().for_each(report);
    } else {
        for_each_touch(request, &mut |found| report(&found));
    }
    // Deep in a crumpled mesh, every normal may be a ghost. One is better than falling through.
    if let Some(deepest) = deepest.filter(|_| !is_held && margin >= 0.0) {
        sink.borrow_mut()
            .take(deepest.map(|contact| Manifold::of_contact(&contact, 0)));
    }
}

fn for_each_touch(request: &Request<'_>, visit: &mut dyn FnMut(Found)) {
    // A member can be deeper along its face than it is by itself, so a negative margin comes later.
    let (surface, margin) = (request.surface, request.margin.max(0.0));
    let mut touch = |index: usize, member: &ShapeRef<'_>, nearby: Option<&Nearby>| {
        let Some(mut contact) = kernel::contact(request.shape, member, margin) else {
            return;
        };
        let normal = match member {
            ShapeRef::Triangle(triangle) => {
                triangles::classify(request, nearby, (index, *triangle), &mut contact)
            }
            _ => voxels::classify(request, index, member, &contact),
        };
        let touch = Touch {
            index,
            member: member.to_buf(),
            contact,
            normal,
        };
        let on_face = match normal {
            Normal::Ghost(Some(face)) => request.patch_along(&touch, face),
            Normal::Ghost(None) | Normal::Face | Normal::Edge => None,
        };
        visit((touch, on_face));
    };

    let mut nearby = Nearby::new();
    surface.for_each_near(
        &Probe::still(request.shape, margin),
        &mut |index, member| {
            if (request.is_shown)(index)
                && !matches!(member, ShapeRef::Triangle(triangle) if nearby.push(index, triangle))
            {
                touch(index, member, None);
            }
        },
    );
    for (index, triangle) in nearby.triangles() {
        touch(
            *index,
            &ShapeRef::Triangle(*triangle),
            nearby.is_complete.then_some(&nearby),
        );
    }
}

/// The member's manifold, unless it adds nothing.
fn resolve(
    request: &Request<'_>,
    planes: &ContactPlanes,
    (touch, on_face): &Found,
) -> Option<Manifold<Xyz>> {
    let (member, contact) = (&touch.member.shape_ref(), touch.contact);
    match touch.normal {
        Normal::Face if planes.is_behind(member, to_f64(contact.normal)) => None,
        Normal::Face | Normal::Edge if contact.depth < -request.margin => None,
        Normal::Face | Normal::Edge => {
            let is_continued = touch.normal == Normal::Face;
            let around =
                PatchRequest::new(contact.normal, request.margin, Some(contact), is_continued);
            kernel::patch(request.shape, member, &around)
        }
        Normal::Ghost(None) => None,
        Normal::Ghost(Some(face)) => {
            let overlap = request.overlap_along(member, face);
            // A voxel has chosen among all of its own normals already.
            let is_triangle = matches!(member, ShapeRef::Triangle(_));
            match is_triangle
                .then(|| planes.shared_normal(member, face, overlap))
                .flatten()
            {
                Some(normal) => request.patch_along(touch, normal),
                None => on_face.filter(|patch| {
                    !planes.is_behind(member, face) && !planes.frees_sooner(member, patch, overlap)
                }),
            }
        }
    }
}
