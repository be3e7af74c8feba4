//! A manifold, from a contact or from a normal alone.

use fearless_simd::Simd;
use glam::DVec3;

use super::candidates::{FeaturePair, Row};
use super::facing::View;
use super::feature::{Feature, Kind};
use super::frame::{Frame, MAX_MAGNITUDE};
use super::on_box::OnBox;
use super::outline::MAX_CORNERS;
use super::patch::{Corner, Patch};
use super::spread::Corners;
use crate::kernel::convex::Support;
use crate::kernel::dispatch::contact;
use crate::kernel::fast::Verdict;
use crate::kernel::operand::{CoreKind, Operand};
use crate::kernel::pair::{BoxCore, LocalPair, ObbCore};
use crate::math::{Xyz, max, min, to_f32, to_f64};
use crate::primitives::{FLAT_ANGLE, ShapeRef};
use crate::results::{Contact, Manifold};
use crate::simd::{outlined, with_simd};

/// What a patch is asked. The shapes are finite, and the margin is not NaN.
#[derive(Clone, Copy)]
pub(crate) struct PatchRequest {
    normal: Xyz,
    margin: f32,
    /// The deepest point along the normal, if it is known. It is within the margin.
    deepest: Option<Contact<Xyz>>,
    /// Whether `b` goes on beyond its edges, so that nothing rests on those from the side.
    is_continued: bool,
    /// Whether four corners are kept even if another is deeper.
    keeps_corners: bool,
}

impl PatchRequest {
    #[inline(always)]
    pub fn new(
        normal: Xyz,
        margin: f32,
        deepest: Option<Contact<Xyz>>,
        is_continued: bool,
    ) -> Self {
        Self {
            normal,
            margin,
            deepest,
            is_continued,
            keeps_corners: false,
        }
    }

    #[inline(always)]
    fn deepest_alone(&self) -> Option<Manifold<Xyz>> {
        self.deepest
            .map(|deepest| Manifold::of_contact(&deepest, 0))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn manifold<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    margin: f32,
) -> Option<Manifold<Xyz>> {
    if let (ShapeRef::Obb(_), ShapeRef::Obb(_) | ShapeRef::Aabb(_)) = (a, b) {
        let mut manifold = Manifold::without_points([0.0; 3]);
        match of_boxes(&Operand::new(a), &Operand::new(b), margin, &mut manifold) {
            Verdict::Miss => return None,
            Verdict::Hit(()) => return Some(manifold),
            Verdict::Unsure => {}
        }
    }
    for shape in [a, b] {
        if let ShapeRef::Polyhedron(polyhedron) = shape {
            polyhedron.prefetch_for_manifold();
        }
    }
    let deepest = contact(a, b, margin)?;
    patch(
        a,
        b,
        &PatchRequest::new(deepest.normal, margin, Some(deepest), false),
    )
}

/// The part of the facing features that is within the margin. With a deepest point, there always is one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn patch(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    use ShapeRef::{Aabb, Capsule, Obb, Sphere, Triangle};
    let operands = (Operand::new(a), Operand::new(b));
    match (a, b) {
        (Sphere(_), _) | (_, Sphere(_)) => request.deepest_alone(),
        (Aabb(_) | Obb(_) | Triangle(_), Aabb(_) | Obb(_)) | (Aabb(_) | Obb(_), Triangle(_)) => {
            face_on_box(&operands.0, &operands.1, request)
        }
        (Capsule(_), Aabb(_) | Obb(_)) | (Aabb(_) | Obb(_), Capsule(_)) => {
            segment_on_box(&operands.0, &operands.1, request)
        }
        _ => of_operands(&operands.0, &operands.1, request),
    }
}

/// Two boxes that overlap need only their contact's normal and depth.
#[inline(never)]
fn of_boxes<'a>(
    a: &Operand<'a>,
    b: &Operand<'a>,
    margin: f32,
    manifold: &mut Manifold<Xyz>,
) -> Verdict<()> {
    with_simd!(f64x4, simd => {
        // Saying what they are spares the other kinds their code.
        let (CoreKind::Box(Some(_)), CoreKind::Box(_)) = (a.kind, b.kind) else {
            return Verdict::Unsure;
        };
        match LocalPair::<ObbCore, BoxCore>::push(simd, a, b, margin) {
            Verdict::Miss => Verdict::Miss,
            Verdict::Unsure => Verdict::Unsure,
            Verdict::Hit((normal, depth)) => match OnBox::new(a, b, normal, margin) {
                Some(on_box) => {
                    manifold.normal = normal;
                    on_box.with_face(simd, Some(depth), manifold)
                }
                None => Verdict::Unsure,
            },
        }
    })
}

#[inline(never)]
fn face_on_box<'a>(
    a: &Operand<'a>,
    b: &Operand<'a>,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    let mut manifold = Manifold::without_points(request.normal);
    let (depth, output) = (request.deepest.map(|deepest| deepest.depth), &mut manifold);
    let verdict = with_simd!(f64x4, simd => match OnBox::new(a, b, request.normal, request.margin) {
        Some(on_box) => on_box.with_face(simd, depth, output),
        None => Verdict::Unsure,
    });
    verdict
        .map(|()| manifold)
        .or_else(|| of_operands(a, b, request))
}

#[inline(never)]
fn segment_on_box<'a>(
    a: &Operand<'a>,
    b: &Operand<'a>,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    let id = with_simd!(f64x4, simd => {
        OnBox::new(a, b, request.normal, request.margin)?.lone_id(simd, request.deepest.as_ref()?)
    });
    match (id, &request.deepest) {
        (Some(id), Some(deepest)) => Some(Manifold::of_contact(deepest, id)),
        _ => of_operands(a, b, request),
    }
}

#[inline(never)]
fn of_operands(a: &Operand<'_>, b: &Operand<'_>, request: &PatchRequest) -> Option<Manifold<Xyz>> {
    with_simd!(f64x4, simd => in_rows::<_, 1>(simd, a, b, request))
}

#[inline(never)]
fn with_many_corners<S: Simd>(
    simd: S,
    a: &Operand<'_>,
    b: &Operand<'_>,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    outlined!(simd, in_rows::<_, { MAX_CORNERS / 4 }>(simd, a, b, request))
}

/// Nearly all features have up to four corners, and are one row.
#[cfg_attr(not(unoptimized), inline(always))]
fn in_rows<S: Simd, const ROWS: usize>(
    simd: S,
    a: &Operand<'_>,
    b: &Operand<'_>,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    let frame = &Frame::new(a, b, request.normal);
    if frame.magnitude > MAX_MAGNITUDE {
        return request.deepest_alone();
    }
    let (above, below) = (
        View::new(simd, a, frame, -1.0),
        View::new(simd, b, frame, 1.0),
    );
    let features = (
        above.feature::<S, ROWS>(simd, a, b),
        below.feature::<S, ROWS>(simd, b, a),
    );
    let (Some(of_a), Some(of_b)) = &features else {
        return if ROWS == 1 {
            with_many_corners(simd, a, b, request)
        } else {
            None
        };
    };
    let (pair, weld) = arrange(of_a, of_b, frame, request);

    let least_depth = 0.0 - f64::from(request.margin);
    let known_depth = request.deepest.map(|deepest| f64::from(deepest.depth));
    let mut patch = Patch::EMPTY;
    if !matches!(of_a.kind, Kind::Point) && !matches!(of_b.kind, Kind::Point) {
        let mut rows = [[Row::EMPTY; 4]; ROWS];
        let len = pair.clip(simd, rows.as_flattened_mut());
        let corners = Corners {
            rows: &rows.as_flattened()[..len],
            least_depth: max(least_depth - frame.tie(), f64::MIN),
            bearing: pair.first.bearing,
        };
        let (places, len) = corners.spread(simd, weld);
        for &place in &places[..len] {
            patch.push(pair.corner(simd, corners.rows, place));
        }
        if !request.keeps_corners
            && known_depth.is_none_or(|depth| patch.depth() < depth - frame.tie())
        {
            if patch.len == 4
                && let Some(manifold) = along_bent_face([a, b], [of_a, of_b], frame, request)
            {
                return Some(manifold);
            }
            let (patch, pair) = (&mut patch, &pair);
            outlined!(
                simd,
                add_deepest_corner(simd, patch, pair, corners, known_depth)
            );
        }
    }

    if let Some(deepest) = &request.deepest
        && patch.depth() < f64::from(deepest.depth) - frame.tie()
    {
        let middle = frame.point((to_f64(deepest.point_a) + to_f64(deepest.point_b)) * 0.5);
        let witness = Corner {
            at: middle.truncate(),
            height: middle.z,
            depth: deepest.depth.into(),
            id: pair.id(simd, middle.truncate(), [0; 2]),
        };
        patch.insert(witness, &pair);
        let mut manifold = patch.to_manifold(frame, request.normal, [least_depth, witness.depth]);
        // On a curved pair, these two need not lie on one line along the normal.
        manifold.points[0].point_a = deepest.point_a;
        manifold.points[0].point_b = deepest.point_b;
        return Some(manifold);
    }
    if patch.len == 0 {
        return None;
    }
    let first_depth = known_depth.unwrap_or(max(patch.depth(), least_depth));
    Some(patch.to_manifold(frame, request.normal, [least_depth, first_depth]))
}

/// The features in the order in which they are clipped, and the distance within which two corners
/// are one. An edge is clipped by a face, and a disc clips a polygon or a smaller disc.
#[cfg_attr(not(unoptimized), inline(always))]
fn arrange<'a, const ROWS: usize>(
    a: &'a Feature<'a, ROWS>,
    b: &'a Feature<'a, ROWS>,
    frame: &'a Frame,
    request: &PatchRequest,
) -> (FeaturePair<'a, ROWS>, f64) {
    let is_swapped = match (&a.kind, &b.kind) {
        (Kind::Edge(_), _) => false,
        (_, Kind::Edge(_)) => true,
        (Kind::Disc(_), Kind::Disc(_)) => a.width > 1.003 * b.width,
        (Kind::Disc(_), _) => b.len > 0,
        _ => false,
    };
    let (first, second) = if is_swapped { (b, a) } else { (a, b) };
    let round_reach = |feature: &Feature<'_, ROWS>| match feature.kind {
        Kind::Edge(rounding) if !request.is_continued => rounding.reach(),
        _ => 0.0,
    };
    let (weld, near) = frame.weld_and_near(min(a.width, b.width));
    let pair = FeaturePair {
        first,
        second,
        frame,
        near,
        reach: round_reach(a) + round_reach(b) + 2.0 * frame.lateral(),
    };
    (pair, weld)
}

/// Adds a corner that is as deep as the patch gets, if one was left out.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_deepest_corner<S: Simd, const ROWS: usize>(
    simd: S,
    patch: &mut Patch,
    pair: &FeaturePair<'_, ROWS>,
    corners: Corners<'_>,
    known_depth: Option<f64>,
) {
    let deepest = match known_depth {
        Some(depth) => depth,
        None => corners.greatest_depth(simd),
    };
    let deep_ones = corners.at_least(deepest - pair.frame.tie());
    if patch.depth() < deep_ones.least_depth
        && let Some(place) = deep_ones.first(simd)
    {
        patch.insert(pair.corner(simd, corners.rows, place), pair);
    }
}

/// The deepest point of a bent face may lie in its middle, where it would cost the patch a corner.
/// While the shapes overlap, the corners along a face's own normal are preferred.
#[inline(never)]
fn along_bent_face<const ROWS: usize>(
    [a, b]: [&Operand<'_>; 2],
    features: [&Feature<'_, ROWS>; 2],
    frame: &Frame,
    request: &PatchRequest,
) -> Option<Manifold<Xyz>> {
    let deepest = request.deepest.filter(|deepest| deepest.depth > 0.0)?;
    if !features
        .iter()
        .any(|feature| matches!(feature.kind, Kind::Folded(_) | Kind::Bent(..)))
    {
        return None;
    }
    let is_flush = |plane: &DVec3| plane.truncate().length() < 2.0 * FLAT_ANGLE;
    let plane = [features[1].plane, features[0].plane]
        .into_iter()
        .find(is_flush)?;
    let normal = frame
        .pose
        .transform_vector((-plane).with_z(1.0).normalize());
    let along_face = PatchRequest {
        normal: to_f32(normal),
        deepest: None,
        keeps_corners: true,
        ..*request
    };
    let radius = |shape: &Operand<'_>| match Support::new(shape) {
        (_, center) if center.is_nan() => f64::INFINITY,
        (core, _) => core.bounding_radius(),
    };
    // No bounding radius is as much as the size.
    let allowance = min(radius(a), radius(b)) / 100.0;
    of_operands(a, b, &along_face)
        .filter(|manifold| f64::from((manifold.depth() - deepest.depth).abs()) <= allowance)
}
