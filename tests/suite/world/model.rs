//! A collider as plain shapes, posed by the shapes' own methods, for a loop to ask.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Quat, Vec3};
use sweepcast::world::{Collider, Geometry};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, Obb,
    Plane, Segment, Sphere, Triangle, overlap,
};

use crate::sets::answers::{Answers, Inquiry, key};
use crate::sets::scenes::{Member, scattered};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};

/// A collider's shapes, as they are seen from some point.
pub enum Shapes {
    Convex(Vec<AnyConvex<Vec3>>),
    Plane(Plane<Vec3>),
    HalfSpace(HalfSpace<Vec3>),
}

impl Shapes {
    /// The translation from `origin` must be exact in `f32`.
    pub fn of(collider: &Collider<Vec3>, origin: DVec3) -> Self {
        if collider.validate().is_err() {
            return Self::Convex(Vec::new());
        }
        let (scale, rotation) = (collider.scale(), collider.rotation());
        let exact = DVec3::from(collider.origin()) - origin + collider.translation().as_dvec3();
        let translation = exact.as_vec3();
        assert_eq!(translation.as_dvec3(), exact);
        let convex = |shape: &AnyConvex<Vec3>| match scaled(shape, scale) {
            AnyConvex::Aabb(aabb) if rotation == [0.0, 0.0, 0.0, 1.0] => {
                aabb.translated(translation).into()
            }
            shape => shape.transformed(rotation, translation),
        };
        let plane = |plane: &Plane<Vec3>| {
            Plane::new(
                plane.normal() * scale.signum(),
                plane.distance() * scale.x.abs(),
            )
            .transformed(rotation, translation)
        };
        match collider.geometry() {
            Geometry::Convex(shape) => Self::Convex(vec![convex(shape)]),
            Geometry::Mesh(mesh) => {
                Self::Convex(mesh.triangles().map(|part| convex(&part.into())).collect())
            }
            Geometry::Compound(compound) => {
                Self::Convex(compound.parts().iter().map(convex).collect())
            }
            Geometry::Plane(shape) => Self::Plane(plane(shape)),
            Geometry::HalfSpace(shape) => Self::HalfSpace(HalfSpace::new(plane(&shape.plane))),
            other => panic!("{other:?} has no model"),
        }
    }

    pub fn answer(&self, index: usize, inquiry: &Inquiry, answers: &mut Answers) {
        match self {
            Self::Convex(parts) => {
                for (part, shape) in parts.iter().enumerate() {
                    answers.add(key(index, part), shape, inquiry);
                }
            }
            Self::Plane(shape) => answers.add(index, shape, inquiry),
            Self::HalfSpace(shape) => answers.add(index, shape, inquiry),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Convex(a), Self::Convex(b)) => a.iter().any(|a| b.iter().any(|b| overlap(a, b))),
            (Self::Convex(a), Self::Plane(b)) | (Self::Plane(b), Self::Convex(a)) => {
                a.iter().any(|a| overlap(a, b))
            }
            (Self::Convex(a), Self::HalfSpace(b)) | (Self::HalfSpace(b), Self::Convex(a)) => {
                a.iter().any(|a| overlap(a, b))
            }
            _ => false,
        }
    }
}

fn scaled(shape: &AnyConvex<Vec3>, scale: Vec3) -> AnyConvex<Vec3> {
    let factor = scale.x.abs();
    match *shape {
        AnyConvex::Sphere(Sphere { center, radius }) => {
            Sphere::new(center * scale, radius * factor).into()
        }
        AnyConvex::Segment(Segment { a, b }) => Segment::new(a * scale, b * scale).into(),
        AnyConvex::Capsule(Capsule { a, b, radius }) => {
            Capsule::new(a * scale, b * scale, radius * factor).into()
        }
        AnyConvex::Triangle(Triangle { a, b, c }) => {
            let (b, c) = if scale.element_product() < 0.0 {
                (c, b)
            } else {
                (b, c)
            };
            Triangle::new(a * scale, b * scale, c * scale).into()
        }
        AnyConvex::Aabb(Aabb { min, max }) => Aabb::from_points([min * scale, max * scale])
            .unwrap()
            .into(),
        AnyConvex::Obb(obb) => Obb::new(
            obb.center() * scale,
            obb.half_extents() * factor,
            Quat::IDENTITY,
        )
        .into(),
        _ if scale == Vec3::ONE => shape.clone(),
        ref other => panic!("{other:?} has no model"),
    }
}

/// Whether the model knows how its scaled copy is rounded.
fn can_be_scaled(geometry: &Geometry<Vec3>) -> bool {
    use AnyConvex::{Cone, Cylinder, Polyhedron};
    let is_known =
        |shape: &AnyConvex<Vec3>| !matches!(shape, Cylinder(_) | Cone(_) | Polyhedron(_));
    match geometry {
        Geometry::Convex(shape) => is_known(shape),
        Geometry::Compound(compound) => compound.parts().iter().all(is_known),
        _ => true,
    }
}

/// A cylinder, a cone or a polyhedron, as the numbers that it is built from.
#[derive(Clone, Copy)]
pub enum Solid {
    Cylinder([DVec3; 2], f64),
    Cone([DVec3; 2], f64),
    /// The corners of a tetrahedron.
    Polyhedron([DVec3; 4]),
}

impl Solid {
    /// Within 3 of the origin.
    pub fn draw(random: &mut Random) -> Self {
        let corners = [(); 4].map(|()| random.within(2.0));
        let (ends, radius) = ([corners[0], corners[1]], random.range(0.3, 1.0));
        random.pick(&[
            Self::Cylinder(ends, radius),
            Self::Cone(ends, radius),
            Self::Polyhedron(corners),
        ])
    }

    /// The scale of a cylinder's or a cone's map must be even.
    pub fn mapped(self, map: &DAffine3) -> Self {
        let (point, factor) = (
            |point| map.transform_point3(point),
            map.matrix3.x_axis.length(),
        );
        match self {
            Self::Cylinder(ends, radius) => Self::Cylinder(ends.map(point), radius * factor),
            Self::Cone(ends, radius) => Self::Cone(ends.map(point), radius * factor),
            Self::Polyhedron(corners) => Self::Polyhedron(corners.map(point)),
        }
    }

    pub fn shape(self) -> AnyConvex<Vec3> {
        match self {
            Self::Cylinder([a, b], radius) => {
                Cylinder::new(a.as_vec3(), b.as_vec3(), radius as f32).into()
            }
            Self::Cone([a, b], radius) => Cone::new(a.as_vec3(), b.as_vec3(), radius as f32).into(),
            Self::Polyhedron(corners) => {
                ConvexPolyhedron::from_points(&corners.map(|corner| corner.as_vec3()))
                    .unwrap()
                    .into()
            }
        }
    }
}

pub fn can_pair(a: &Collider<Vec3>, b: &Collider<Vec3>) -> bool {
    a.layers() & b.mask() != 0 && b.layers() & a.mask() != 0 && !(a.is_fixed() && b.is_fixed())
}

/// Draws colliders of every kind near a site, with translations that are exact from any of their
/// origins. Their obbs are not turned, since `Obb::transformed` rounds a product of quaternions.
pub struct Maker {
    pub random: Random,
    pub site: DVec3,
    /// How far colliders are from the site.
    pub spread: f64,
    meshes: Vec<Arc<Mesh<Vec3>>>,
    compounds: Vec<Arc<Compound<Vec3>>>,
}

impl Maker {
    pub fn new(seed: u64, site: DVec3, spread: f64) -> Self {
        let mut random = Random::new(seed);
        let mut mesh = |count| {
            Mesh::from_triangles((0..count).map(|_| Triangle::scattered(&mut random))).unwrap()
        };
        let meshes = [0, 1, 5, 30].map(|count| Arc::new(mesh(count))).into();
        let mut compound = |count| Compound::new((0..count).map(|_| convex(&mut random))).unwrap();
        let mut compounds: Vec<_> = [0, 2, 11].map(|count| Arc::new(compound(count))).into();
        let solids = (0..4).map(|_| Solid::draw(&mut random).shape());
        compounds.push(Arc::new(Compound::new(solids).unwrap()));
        Self {
            random,
            site,
            spread,
            meshes,
            compounds,
        }
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.random.whole(0, len as i32 - 1) as usize
    }

    pub fn pose(&mut self) -> (Quat, Vec3) {
        // `ConvexPolyhedron::transformed` normalises its quaternion, and rounds it again.
        let turned = std::iter::repeat_with(|| self.random.rotation().as_quat())
            .find(|turn| turn.as_dquat().normalize().as_quat() == *turn)
            .unwrap();
        let rotation = self.random.pick(&[
            turned,
            turned,
            Quat::IDENTITY,
            Quat::from_xyzw(0.5, 0.5, 0.5, 0.5),
        ]);
        let steps = self.random.pick(&[2.0, 256.0]);
        (
            rotation,
            ((self.random.within(self.spread) * steps).round() / steps).as_vec3(),
        )
    }

    pub fn origin(&mut self) -> DVec3 {
        let shift = self.random.within(3.0).round();
        self.site + self.random.pick(&[DVec3::ZERO, DVec3::ZERO, shift])
    }

    pub fn convex_collider(&mut self) -> Collider<Vec3> {
        let geometry = convex(&mut self.random).into();
        self.collider_of(geometry)
    }

    pub fn collider(&mut self) -> Collider<Vec3> {
        let plane = Plane::new(self.random.direction().as_vec3(), -self.spread as f32 / 2.0);
        let (mesh, compound) = (
            self.index(self.meshes.len()),
            self.index(self.compounds.len()),
        );
        let geometry = match self.random.whole(0, 39) {
            0 => plane.into(),
            1 => HalfSpace::new(plane).into(),
            2..10 => self.meshes[mesh].clone().into(),
            10..15 => self.compounds[compound].clone().into(),
            15..20 => Solid::draw(&mut self.random).shape().into(),
            _ => convex(&mut self.random).into(),
        };
        self.collider_of(geometry)
    }

    /// One in ten is invalid.
    fn collider_of(&mut self, geometry: Geometry<Vec3>) -> Collider<Vec3> {
        let ((rotation, translation), origin) = (self.pose(), self.origin());
        let random = &mut self.random;
        let mut collider = Collider::new(geometry)
            .with_pose(rotation, translation)
            .with_origin(origin.into())
            .with_layers(random.pick(&[1, 1, 2, 3, 1 << 31, 0]))
            .with_mask(random.pick(&[u32::MAX, u32::MAX, 1, 2]))
            .with_fixed(random.chance(0.3));
        let even = random.vector(Random::sign) * random.magnitude(0.2, 2.0);
        let uneven = random.vector(|random| random.sign() * random.magnitude(0.05, 3.0));
        collider.set_scale(random.pick(&[DVec3::ONE, even, uneven]).as_vec3());
        if collider.validate().is_err() {
            collider.set_scale(even.as_vec3());
        }
        if !can_be_scaled(collider.geometry()) {
            collider.set_scale(Vec3::ONE);
        }
        match random.whole(0, 39) {
            0 => collider.set_pose([0.0; 4], translation),
            1 => collider.set_pose(rotation, Vec3::NAN),
            2 => collider.set_scale(Vec3::X),
            3 => collider.set_geometry(Sphere {
                center: Vec3::ZERO,
                radius: -9.0,
            }),
            _ => {}
        }
        collider
    }
}

fn convex(random: &mut Random) -> AnyConvex<Vec3> {
    match scattered(random.pick(&Kind::SIMPLE), random).0 {
        Spec::Obb(center, half, _) => Obb::new(center, half, Quat::IDENTITY).into(),
        spec => spec.convex(),
    }
}
