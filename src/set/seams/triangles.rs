//! Whether a triangle's contact has a real normal. Triangles are neighbours if they have equal corners.

use glam::DVec3;

use super::nearby::Nearby;
use super::touch::{ITERATION_ANGLE, LEAST_ANGLE, Normal, Request, rounding};
use crate::filter::Probe;
use crate::kernel;
use crate::math::{Compare, EPSILON, Xyz, index_of_greatest, l1_norm, round_up, to_f32, to_f64};
use crate::primitives::{Segment, ShapeRef, Sphere, Triangle};
use crate::results::Contact;

/// A normal that is nearer to a face's than this cosine tells which side the shape is on.
const SIDE_COSINE: f64 = 0.7;

/// One triangle, seen along a normal.
#[derive(Clone, Copy)]
struct Seen<'a> {
    request: &'a Request<'a>,
    index: usize,
    /// If they are few enough to list, all triangles within the margin of the shape.
    nearby: Option<&'a Nearby>,
    /// A point of the shape.
    point_a: DVec3,
    normal: DVec3,
    /// ε times the triangle's largest coordinate.
    rounding: f64,
}

/// A contact with a corner that is only a seam in a real edge may become that with the edge.
pub(super) fn classify(
    request: &Request<'_>,
    nearby: Option<&Nearby>,
    (index, triangle): (usize, Triangle<Xyz>),
    contact: &mut Contact<Xyz>,
) -> Normal {
    let (normal, area_normal) = (to_f64(contact.normal), triangle.area_normal());
    let tilt = normal.cross(area_normal).length_squared();
    if tilt < LEAST_ANGLE * LEAST_ANGLE * area_normal.length_squared() {
        return Normal::Face;
    }
    let member = &ShapeRef::Triangle(triangle);
    let seen = Seen {
        request,
        index,
        nearby,
        point_a: to_f64(contact.point_a),
        normal,
        rounding: rounding(member),
    };
    let (corners, witness) = (triangle.vertices(), to_f64(contact.point_b));
    if !has_area(corners) {
        let is_ghost = seen.rises_around(witness);
        return if is_ghost {
            Normal::Ghost(None)
        } else {
            Normal::Edge
        };
    }
    let (ends, is_on_edge) = seen.touched_edge(corners, witness);
    let is_real = if is_on_edge {
        seen.is_real_edge(ends)
    } else {
        seen.is_real_corner(ends[0])
    };
    if is_real {
        return Normal::Edge;
    }

    let face = area_normal.normalize();
    let overlap = |normal: DVec3| request.overlap_along(member, normal);
    let is_in_front = if contact.depth < 0.0 || normal.dot(face).abs() > SIDE_COSINE {
        normal.dot(face) >= 0.0
    } else {
        overlap(face) <= overlap(-face)
    };
    let face = if is_in_front { face + 0.0 } else { 0.0 - face };
    // A rim is no edge or face to clip, so where it crosses an edge takes a contact of its own.
    if !is_on_edge
        && contact.depth > 0.0
        && matches!(request.shape, ShapeRef::Cylinder(_) | ShapeRef::Cone(_))
        && let Some(on_edge) = seen.contact_past(ends[0], corners, face)
        && f64::from(on_edge.depth) < overlap(face)
    {
        *contact = on_edge;
        return Normal::Edge;
    }
    // The corner may be a seam in a real edge, whose normal is then square to it.
    let edge = to_f64(ends[1]) - to_f64(ends[0]);
    let may_be_seam = !is_on_edge && request.needs_edge_normal(normal, face);
    let of_edge = may_be_seam
        .then(|| edge.cross(normal).cross(edge).try_normalize())
        .flatten()
        .filter(|&normal| {
            request.needs_edge_normal(normal, face)
                && overlap(normal) < overlap(face)
                && Seen { normal, ..seen }.is_real_edge(ends)
        });
    Normal::Ghost(Some(of_edge.unwrap_or(face)))
}

/// Whether it is wider than the rounding of its corners.
fn has_area(corners: [Xyz; 3]) -> bool {
    let [a, b, c] = corners.map(to_f64);
    let length = l1_norm(b - a) + l1_norm(c - a);
    l1_norm((b - a).cross(c - a)) > EPSILON * length * length
}

impl Seen<'_> {
    /// The most level edge from the highest corner, and whether more than that corner is touched.
    fn touched_edge(&self, corners: [Xyz; 3], witness: DVec3) -> ([Xyz; 2], bool) {
        let top = index_of_greatest(corners, |corner| self.normal.dot(to_f64(corner)));
        let to = |next: usize| to_f64(corners[(top + next) % 3]) - to_f64(corners[top]);
        // The square of the sine, with its sign.
        let slope = |edge: DVec3| {
            self.normal.dot(edge) * self.normal.dot(edge).abs() / edge.length_squared()
        };
        let next = 1 + usize::from(slope(to(1)) < slope(to(2)));
        let (edge, from) = (to(next), to_f64(corners[top]));
        let (along, least) = ((witness - from).dot(edge), 128.0 * self.rounding);
        // An iteration's normal is not quite square to the edge, but its point is well inside.
        let is_inside = along * along.abs() > least * least * edge.length_squared();
        let angle = if is_inside {
            ITERATION_ANGLE
        } else {
            LEAST_ANGLE
        };
        let is_on_edge = slope(edge) >= -angle * angle;
        ([corners[top], corners[(top + next) % 3]], is_on_edge)
    }

    /// The real contact with an edge that leaves `corner`, as if that went on beyond the corner.
    #[cold]
    fn contact_past(&self, corner: Xyz, corners: [Xyz; 3], face: DVec3) -> Option<Contact<Xyz>> {
        let (shape, from) = (self.request.shape, to_f64(corner));
        let others = corners.into_iter().filter(|&other| other != corner);
        others.clone().zip(others.rev()).find_map(|(end, third)| {
            let (way, length) = (to_f64(end) - from).normalize_and_length();
            let inwards = way.cross(to_f64(third) - from).cross(way).normalize();
            let is_real = |normal: DVec3| Seen { normal, ..*self }.is_real_edge([corner, end]);
            // An edge that is flat has no normals of its own.
            if !is_real(face - inwards * ITERATION_ANGLE) {
                return None;
            }
            let beyond = to_f32(from - way * (2.0 * f64::from(shape.bounding_sphere().radius)));
            let contact = kernel::contact(
                shape,
                &ShapeRef::segment(Segment { a: beyond, b: end }),
                0.0,
            )?;
            let normal = to_f64(contact.normal);
            let is_on_edge = (0.0..length).contains(&way.dot(to_f64(contact.point_b) - from))
                && normal.dot(way).abs() <= ITERATION_ANGLE;
            (is_on_edge && normal.dot(inwards) <= 0.0 && is_real(normal)).then_some(contact)
        })
    }

    /// It is, unless it has exactly one other triangle, and that rises.
    fn is_real_edge(&self, ends: [Xyz; 2]) -> bool {
        let (from, to) = (to_f64(ends[0]), to_f64(ends[1]));
        let (edge, mut count, mut neighbor) = (to - from, 0, [ends[0]; 3]);
        let nearest =
            from + edge * ((self.point_a - from).dot(edge) / edge.length_squared()).clamp_unit();
        self.for_each_sharing(ends[0], nearest, |corners| {
            if corners.contains(&ends[1])
                && let Some(&third) = corners.iter().find(|corner| !ends.contains(corner))
            {
                (count, neighbor) = (count + 1, [ends[0], ends[1], third]);
            }
        });
        if count != 1 {
            true
        } else if has_area(neighbor) {
            !self.rises(edge.cross(to_f64(neighbor[2]) - from).cross(edge))
        } else {
            // A triangle without area only joins this edge to the two beyond it.
            !self.rises_around(nearest)
        }
    }

    /// It is, unless an edge that leaves it rises.
    fn is_real_corner(&self, corner: Xyz) -> bool {
        let mut is_real = true;
        self.for_each_sharing(corner, to_f64(corner), |corners| {
            let rises = |&other: &Xyz| self.rises(to_f64(other) - to_f64(corner));
            is_real = is_real && !corners.iter().any(rises);
        });
        is_real
    }

    /// Whether any other triangle that passes through a point rises from it.
    #[cold]
    fn rises_around(&self, point: DVec3) -> bool {
        let (mut rises, ball) = (false, self.ball(point));
        self.for_each_other(point, |[a, b, c]| {
            let is_higher =
                |corner: Xyz| self.rises(to_f64(corner) - point - self.normal * ball.radius());
            rises = rises
                || ([a, b, c].into_iter().any(is_higher)
                    && kernel::overlap(&ball, &ShapeRef::Triangle(Triangle { a, b, c })));
        });
        rises
    }

    fn rises(&self, direction: DVec3) -> bool {
        self.normal.dot(direction) > LEAST_ANGLE * l1_norm(direction)
    }

    fn ball(&self, point: DVec3) -> ShapeRef<'static> {
        ShapeRef::Sphere(Sphere {
            center: to_f32(point),
            radius: round_up(2.0 * self.rounding),
        })
    }

    /// Visits the corners of at least every other triangle that has `corner`, and passes through `point`.
    fn for_each_sharing(&self, corner: Xyz, point: DVec3, mut visit: impl FnMut([Xyz; 3])) {
        let mut visit = |corners: [Xyz; 3]| {
            if corners.contains(&corner) {
                visit(corners);
            }
        };
        let margin = f64::from(self.request.margin.max(0.0));
        match self
            .nearby
            .filter(|_| point.distance_squared(self.point_a) <= margin * margin)
        {
            Some(nearby) => {
                let others = nearby
                    .with_corner(corner)
                    .filter(|(index, _)| *index != self.index);
                others.for_each(|(_, triangle)| visit(triangle.vertices()));
            }
            None => self.for_each_other(point, visit),
        }
    }

    /// Visits the corners of at least every other triangle that passes through a point.
    fn for_each_other(&self, point: DVec3, mut visit: impl FnMut([Xyz; 3])) {
        let Request {
            surface, is_shown, ..
        } = self.request;
        surface.for_each_near(
            &Probe::still(&self.ball(point), 0.0),
            &mut |index, member| {
                if let ShapeRef::Triangle(triangle) = member
                    && index != self.index
                    && is_shown(index)
                {
                    visit(triangle.vertices());
                }
            },
        );
    }
}
