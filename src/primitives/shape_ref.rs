//! A shape without its vector type, and the volumes that bound it.

use glam::{DVec3, Vec3A};

use super::{Aabb, AxialSolid, Capsule, ObbData, Plane, PolyhedronData, Segment, Sphere, Triangle};
use crate::math::{Span, Xyz, is_finite, max, normalize_or_y, round_up, to_f32, to_f64, to_vec3a};

/// What a kernel is given. It is `pub` only because the sealed trait returns it.
#[derive(Clone, Copy, Debug)]
pub enum ShapeRef<'a> {
    Sphere(Sphere<Xyz>),
    /// A segment too, with no radius.
    Capsule(Capsule<Xyz>),
    Triangle(Triangle<Xyz>),
    Aabb(Aabb<Xyz>),
    Obb(&'a ObbData),
    Cylinder(&'a AxialSolid),
    Cone(&'a AxialSolid),
    Polyhedron(&'a PolyhedronData),
    Plane(Plane<Xyz>),
    HalfSpace(Plane<Xyz>),
}

impl ShapeRef<'_> {
    /// The radius around the shape's core. A negative one counts as its magnitude.
    #[inline(always)]
    pub(crate) fn radius(&self) -> f64 {
        match self {
            Self::Sphere(Sphere { radius, .. }) | Self::Capsule(Capsule { radius, .. }) => {
                f64::from(radius.abs())
            }
            Self::Triangle(_)
            | Self::Aabb(_)
            | Self::Obb(_)
            | Self::Cylinder(_)
            | Self::Cone(_)
            | Self::Polyhedron(_)
            | Self::Plane(_)
            | Self::HalfSpace(_) => 0.0,
        }
    }

    #[inline(always)]
    pub(crate) fn point(center: Xyz) -> Self {
        Self::Sphere(Sphere {
            center,
            radius: 0.0,
        })
    }

    #[inline(always)]
    pub(crate) fn segment(Segment { a, b }: Segment<Xyz>) -> Self {
        Self::Capsule(Capsule { a, b, radius: 0.0 })
    }

    /// Whether it is convex, and not a plane or a half-space.
    #[inline(always)]
    pub(crate) fn is_bounded(&self) -> bool {
        match self {
            Self::Sphere(_)
            | Self::Capsule(_)
            | Self::Triangle(_)
            | Self::Aabb(_)
            | Self::Obb(_)
            | Self::Cylinder(_)
            | Self::Cone(_)
            | Self::Polyhedron(_) => true,
            Self::Plane(_) | Self::HalfSpace(_) => false,
        }
    }

    /// The unit normal of a plane or a half-space, and the heights along it that the shape fills.
    pub(crate) fn slab(&self) -> Option<(DVec3, Span)> {
        let (Self::Plane(plane) | Self::HalfSpace(plane)) = self else {
            return None;
        };
        let (normal, distance) = plane.exact();
        let is_solid = matches!(self, Self::HalfSpace(_));
        Some((
            normal,
            Span::new(
                if is_solid {
                    f64::NEG_INFINITY
                } else {
                    distance
                },
                distance,
            ),
        ))
    }

    /// Whether no number in it is NaN or infinite.
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        let all = |points: &[Xyz]| points.iter().all(|&point| is_finite(point));
        match self {
            Self::Sphere(sphere) => all(&[sphere.center, [sphere.radius; 3]]),
            Self::Capsule(capsule) => all(&[capsule.a, capsule.b, [capsule.radius; 3]]),
            Self::Triangle(triangle) => all(&triangle.vertices()),
            Self::Aabb(aabb) => all(&[aabb.min, aabb.max]),
            Self::Obb(obb) => {
                all(&[obb.center, obb.half_extents]) && obb.rotation.x_axis.is_finite()
            }
            Self::Cylinder(solid) | Self::Cone(solid) => {
                all(&[solid.center]) && (solid.axis * solid.cylinder_sphere()).is_finite()
            }
            Self::Polyhedron(polyhedron) => polyhedron.pose().is_finite(),
            Self::Plane(plane) | Self::HalfSpace(plane) => {
                all(&[plane.normal(), [plane.distance(); 3]])
            }
        }
    }

    /// A point in the middle of the core, or a plane's point nearest the origin.
    pub(crate) fn centroid(&self) -> DVec3 {
        let mean = |points: &[Xyz]| {
            points.iter().copied().map(to_f64).sum::<DVec3>() / points.len() as f64
        };
        match self {
            Self::Sphere(sphere) => to_f64(sphere.center),
            Self::Capsule(capsule) => mean(&[capsule.a, capsule.b]),
            Self::Triangle(triangle) => mean(&triangle.vertices()),
            Self::Aabb(aabb) => mean(&[aabb.min, aabb.max]),
            Self::Obb(obb) => to_f64(obb.center),
            Self::Cylinder(solid) | Self::Cone(solid) => to_f64(solid.center),
            Self::Polyhedron(polyhedron) => polyhedron.pose().transform_point(polyhedron.hull.mean),
            Self::Plane(plane) | Self::HalfSpace(plane) => {
                to_f64(plane.normal()) * f64::from(plane.distance())
            }
        }
    }

    /// The farthest point along a direction of any length, or along +Y for none. A plane's is NaN.
    pub(crate) fn support_point(&self, direction: Xyz) -> Xyz {
        let direction = normalize_or_y(to_f64(direction));
        let farthest = |points: &[Xyz]| {
            let higher = |best: DVec3, next: DVec3| {
                if (next - best).dot(direction) > 0.0 {
                    next
                } else {
                    best
                }
            };
            points
                .iter()
                .copied()
                .map(to_f64)
                .fold(to_f64(points[0]), higher)
        };
        let core = match self {
            Self::Sphere(sphere) => to_f64(sphere.center),
            Self::Capsule(capsule) => farthest(&[capsule.a, capsule.b]),
            Self::Triangle(triangle) => farthest(&triangle.vertices()),
            Self::Aabb(aabb) => DVec3::select(
                direction.cmplt(DVec3::ZERO),
                to_f64(aabb.min),
                to_f64(aabb.max),
            ),
            Self::Obb(obb) => {
                let local = obb.pose().inverse_transform_vector(direction);
                obb.pose()
                    .transform_point(to_f64(obb.half_extents).copysign(local))
            }
            Self::Cylinder(solid) => to_f64(solid.center) + solid.cylinder_support(direction),
            Self::Cone(solid) => to_f64(solid.center) + solid.cone_support(direction),
            Self::Polyhedron(polyhedron) => polyhedron.support_point(direction),
            Self::Plane(_) | Self::HalfSpace(_) => DVec3::NAN,
        };
        to_f32(core + direction * self.radius())
    }

    /// The least and the greatest coordinates. A plane's are infinite.
    #[inline(always)]
    pub(crate) fn exact_bounds(&self) -> (DVec3, DVec3) {
        let around =
            |low: Vec3A, high: Vec3A, margin: DVec3| (to_f64(low) - margin, to_f64(high) + margin);
        let radius = DVec3::splat(self.radius());
        match self {
            Self::Sphere(sphere) => around(sphere.center.into(), sphere.center.into(), radius),
            Self::Capsule(capsule) => {
                let (a, b) = (to_vec3a(capsule.a), to_vec3a(capsule.b));
                around(a.min(b), a.max(b), radius)
            }
            Self::Triangle(triangle) => {
                let [a, b, c] = triangle.vertices().map(to_vec3a);
                (to_f64(a.min(b).min(c)), to_f64(a.max(b).max(c)))
            }
            Self::Aabb(aabb) => (to_f64(aabb.min), to_f64(aabb.max)),
            Self::Obb(obb) => {
                let half = obb.rotation.abs() * to_f64(obb.half_extents).abs();
                around(obb.center.into(), obb.center.into(), half)
            }
            Self::Cylinder(solid) => {
                let ([a, b], rim) = (
                    [solid.on_axis(-1.0), solid.on_axis(1.0)],
                    solid.rim_half_extents(),
                );
                (a.min(b) - rim, a.max(b) + rim)
            }
            Self::Cone(solid) => {
                let ([base, apex], rim) = (
                    [solid.on_axis(-1.0), solid.on_axis(1.0)],
                    solid.rim_half_extents(),
                );
                (apex.min(base - rim), apex.max(base + rim))
            }
            Self::Polyhedron(polyhedron) => polyhedron.exact_bounds(),
            Self::Plane(_) | Self::HalfSpace(_) => (DVec3::NEG_INFINITY, DVec3::INFINITY),
        }
    }

    /// The tightest box, rounded outwards.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb<Xyz> {
        let (low, high) = self.exact_bounds();
        Aabb::enclosing(low, high)
    }

    /// The same, but NaN for a shape that is not finite: a minimum could drop that.
    #[inline]
    pub(crate) fn checked_bounds(&self) -> Aabb<Xyz> {
        const NOWHERE: Aabb<Xyz> = Aabb {
            min: [f32::NAN; 3],
            max: [f32::NAN; 3],
        };
        if self.is_finite() {
            self.bounds()
        } else {
            NOWHERE
        }
    }

    /// The smallest sphere, rounded outwards. A plane's is infinite.
    pub(crate) fn bounding_sphere(&self) -> Sphere<Xyz> {
        let across = |a: Xyz, b: Xyz| {
            (
                (to_f64(a) + to_f64(b)) * 0.5,
                (to_f64(b) - to_f64(a)).length() * 0.5,
            )
        };
        let (exact_center, reach) = match self {
            _ if !self.is_finite() => (DVec3::NAN, f64::NAN),
            Self::Sphere(sphere) => return *sphere,
            Self::Capsule(capsule) => across(capsule.a, capsule.b),
            Self::Triangle(triangle) => enclosing_circle(triangle.vertices().map(to_f64)),
            Self::Aabb(aabb) => across(aabb.min, aabb.max),
            Self::Obb(obb) => (to_f64(obb.center), to_f64(obb.half_extents).length()),
            Self::Cylinder(solid) => (to_f64(solid.center), solid.cylinder_sphere()),
            Self::Cone(solid) => {
                let (height, radius) = solid.cone_sphere();
                (to_f64(solid.center) + solid.axis * height, radius)
            }
            Self::Polyhedron(polyhedron) => (polyhedron.center(), polyhedron.radius()),
            Self::Plane(_) | Self::HalfSpace(_) => (DVec3::ZERO, f64::INFINITY),
        };
        let center: Xyz = to_f32(exact_center);
        let rounding = (to_f64(center) - exact_center).length();
        Sphere {
            center,
            radius: round_up(reach + rounding + self.radius()),
        }
    }
}

/// The centre and radius of the smallest circle around three points.
fn enclosing_circle([a, b, c]: [DVec3; 3]) -> (DVec3, f64) {
    let blunt_corner = [[a, b, c], [b, c, a], [c, a, b]]
        .into_iter()
        .find(|&[corner, left, right]| (left - corner).dot(right - corner) <= 0.0);
    let center = if let Some([_, left, right]) = blunt_corner {
        (left + right) * 0.5
    } else {
        let (u, v) = (b - a, c - a);
        let normal = u.cross(v);
        let chord = v * u.length_squared() - u * v.length_squared();
        a + chord.cross(normal) / (2.0 * normal.length_squared())
    };
    (
        center,
        max(
            max((a - center).length(), (b - center).length()),
            (c - center).length(),
        ),
    )
}
