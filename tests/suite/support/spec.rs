//! The numbers that a shape is built from. Both the library's shape and the oracle's come from these.

use super::body::{Body, unit_quaternion, wide};
use super::oracle::BOUND;
use glam::{DQuat, DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Segment,
    Sphere,
    Capsule,
    Aabb,
    Obb,
    Triangle,
    Plane,
    HalfSpace,
    /// The point of a point query, or the origin of a ray.
    Point,
    Cylinder,
    Cone,
    Polyhedron,
}

impl Kind {
    /// The bounded shapes whose pairs have closed forms.
    pub const SIMPLE: [Self; 6] = *Self::SHAPES.first_chunk().unwrap();
    pub const CONVEX: [Self; 9] = *Self::SHAPES.first_chunk().unwrap();
    pub const SHAPES: [Self; 11] = [
        Self::Segment,
        Self::Sphere,
        Self::Capsule,
        Self::Aabb,
        Self::Obb,
        Self::Triangle,
        Self::Cylinder,
        Self::Cone,
        Self::Polyhedron,
        Self::Plane,
        Self::HalfSpace,
    ];

    /// Whether its pairs are solved by iteration.
    pub fn is_iterated(self) -> bool {
        matches!(self, Self::Cylinder | Self::Cone | Self::Polyhedron)
    }
}

/// The axis of a cylinder or a cone, as each of its two constructors takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Ends(Vec3, Vec3),
    /// The centre, the half height and the rotation.
    Turned(Vec3, f32, [f32; 4]),
}

impl Axis {
    /// Nearly the same axis, in the form that keeps its direction when it is moved and rounded.
    pub fn turned(self) -> Self {
        let Self::Ends(a, b) = self else {
            return self;
        };
        let half = (wide(b) - wide(a)) * 0.5;
        let turn = DQuat::from_rotation_arc(DVec3::Y, half.normalize_or(DVec3::Y));
        Self::Turned(a.midpoint(b), half.length() as f32, turn.as_quat().into())
    }

    fn body(&self, radii: [f32; 2]) -> Body {
        match *self {
            Self::Ends(a, b) => {
                let axis = (wide(b) - wide(a)).normalize_or(DVec3::Y);
                Body::frustum([wide(a), wide(b)], axis, radii)
            }
            Self::Turned(center, half_height, rotation) => {
                let axis = unit_quaternion(rotation) * DVec3::Y;
                let half = axis * f64::from(half_height);
                Body::frustum([wide(center) - half, wide(center) + half], axis, radii)
            }
        }
    }
}

/// A few points, in a type that is `Copy`.
#[derive(Clone, Copy, PartialEq)]
pub struct Cloud([Vec3; 18], usize);

impl Cloud {
    pub fn points(&self) -> &[Vec3] {
        &self.0[..self.1]
    }
}

impl FromIterator<Vec3> for Cloud {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        let mut cloud = Self([Vec3::ZERO; _], 0);
        for point in points {
            cloud.0[cloud.1] = point;
            cloud.1 += 1;
        }
        cloud
    }
}

impl std::fmt::Debug for Cloud {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.points().fmt(f)
    }
}

/// The arguments of each shape's `new`, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "it must be `Copy`")]
pub enum Spec {
    Segment(Vec3, Vec3),
    Sphere(Vec3, f32),
    Capsule(Vec3, Vec3, f32),
    Aabb(Vec3, Vec3),
    Obb(Vec3, Vec3, [f32; 4]),
    Triangle(Vec3, Vec3, Vec3),
    Plane(Vec3, f32),
    HalfSpace(Vec3, f32),
    Point(Vec3),
    Cylinder(Axis, f32),
    Cone(Axis, f32),
    /// The points for `from_points`, then a rotation and a translation.
    Polyhedron(Cloud, [f32; 4], Vec3),
}

impl Spec {
    /// The promised bound of any query on it, in units of ε·S.
    pub fn bound(&self) -> f64 {
        match self {
            Self::Cylinder(..) | Self::Cone(..) => 64.0,
            Self::Polyhedron(..) => 16.0,
            _ => BOUND,
        }
    }

    pub fn body(&self) -> Body {
        match *self {
            Self::Segment(a, b) => Body::capsule(a, b, 0.0),
            Self::Sphere(center, radius) => Body::sphere(center, radius),
            Self::Capsule(a, b, radius) => Body::capsule(a, b, radius),
            Self::Aabb(min, max) => Body::aabb(min, max),
            Self::Obb(center, half, rotation) => Body::obb(center, half, rotation),
            Self::Triangle(a, b, c) => Body::triangle(a, b, c),
            Self::Plane(normal, distance) => Body::flat(normal, distance, false),
            Self::HalfSpace(normal, distance) => Body::flat(normal, distance, true),
            Self::Point(point) => Body::point(point),
            Self::Cylinder(axis, radius) => axis.body([radius; 2]),
            Self::Cone(axis, radius) => axis.body([radius, 0.0]),
            Self::Polyhedron(cloud, turn, place) => Body::polyhedron(cloud.points(), turn, place),
        }
    }

    /// Scaled about the origin, then moved, then rounded to f32.
    pub fn mapped(&self, scale: f64, offset: DVec3) -> Self {
        let at = |point: Vec3| (wide(point) * scale + offset).as_vec3();
        let long = |length: f32| (f64::from(length) * scale) as f32;
        let level = |normal: Vec3, distance: f32| {
            (f64::from(distance) * scale + wide(normal).dot(offset)) as f32
        };
        let mapped = |axis: Axis| match axis {
            Axis::Ends(a, b) => Axis::Ends(at(a), at(b)),
            Axis::Turned(center, half, turn) => Axis::Turned(at(center), long(half), turn),
        };
        match *self {
            Self::Segment(a, b) => Self::Segment(at(a), at(b)),
            Self::Sphere(center, radius) => Self::Sphere(at(center), long(radius)),
            Self::Capsule(a, b, radius) => Self::Capsule(at(a), at(b), long(radius)),
            Self::Aabb(min, max) => Self::Aabb(at(min), at(max)),
            Self::Obb(center, half, rotation) => Self::Obb(at(center), half.map(long), rotation),
            Self::Triangle(a, b, c) => Self::Triangle(at(a), at(b), at(c)),
            Self::Plane(normal, distance) => Self::Plane(normal, level(normal, distance)),
            Self::HalfSpace(normal, distance) => Self::HalfSpace(normal, level(normal, distance)),
            Self::Point(point) => Self::Point(at(point)),
            Self::Cylinder(axis, radius) => Self::Cylinder(mapped(axis), long(radius)),
            Self::Cone(axis, radius) => Self::Cone(mapped(axis), long(radius)),
            Self::Polyhedron(cloud, turn, place) => {
                let points = cloud.points().iter().map(|point| point.map(long));
                Self::Polyhedron(points.collect(), turn, at(place))
            }
        }
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        self.mapped(1.0, offset)
    }

    pub fn numbers(&mut self) -> Vec<&mut f32> {
        use std::slice::from_mut;
        let fields: Vec<&mut [f32]> = match self {
            Self::Segment(a, b) | Self::Aabb(a, b) => vec![a.as_mut(), b.as_mut()],
            Self::Sphere(v, n) | Self::Plane(v, n) | Self::HalfSpace(v, n) => {
                vec![v.as_mut(), from_mut(n)]
            }
            Self::Capsule(a, b, radius) => vec![a.as_mut(), b.as_mut(), from_mut(radius)],
            Self::Obb(center, half, turn) => vec![center.as_mut(), half.as_mut(), turn],
            Self::Triangle(a, b, c) => vec![a.as_mut(), b.as_mut(), c.as_mut()],
            Self::Point(point) => vec![point.as_mut()],
            Self::Cylinder(axis, radius) | Self::Cone(axis, radius) => match axis {
                Axis::Ends(a, b) => vec![a.as_mut(), b.as_mut(), from_mut(radius)],
                Axis::Turned(center, half, turn) => {
                    vec![center.as_mut(), from_mut(half), turn, from_mut(radius)]
                }
            },
            Self::Polyhedron(cloud, turn, place) => vec![cloud.0[0].as_mut(), turn, place.as_mut()],
        };
        fields.into_iter().flatten().collect()
    }

    /// The point of a `Point`.
    pub fn position(&self) -> Vec3 {
        match *self {
            Self::Point(point) => point,
            _ => panic!("{self:?} is not a point"),
        }
    }
}
