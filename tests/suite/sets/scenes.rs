//! Seeded members and inquiries.

use glam::{DVec3, Vec3};
use sweepcast::{Aabb, AnyConvex, Capsule, Mesh, Sphere, SweepOptions, Triangle};

use super::answers::Inquiry;
use crate::level::Level;
use crate::support::families::{Family, Recipe};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};

/// A shape that has a batch.
pub trait Member: sweepcast::Shape<Vector = Vec3> + Copy + PartialEq + std::fmt::Debug {
    const KIND: Kind;
    /// A struct literal, which checks nothing.
    fn from_numbers(vectors: [Vec3; 3], radius: f32) -> Self;

    fn from_spec(spec: Spec) -> Self {
        match spec {
            Spec::Sphere(center, radius) => Self::from_numbers([center; 3], radius),
            Spec::Capsule(a, b, radius) => Self::from_numbers([a, b, b], radius),
            Spec::Aabb(min, max) => Self::from_numbers([min, max, max], 0.0),
            Spec::Triangle(a, b, c) => Self::from_numbers([a, b, c], 0.0),
            _ => panic!("{spec:?} has no batch"),
        }
    }

    /// Within 4 of the origin. Half are on a lattice, so that ties abound.
    fn scattered(random: &mut Random) -> Self {
        Self::from_spec(scattered(Self::KIND, random).0)
    }
}

impl Member for Sphere<Vec3> {
    const KIND: Kind = Kind::Sphere;
    fn from_numbers([center, ..]: [Vec3; 3], radius: f32) -> Self {
        Self { center, radius }
    }
}

impl Member for Capsule<Vec3> {
    const KIND: Kind = Kind::Capsule;
    fn from_numbers([a, b, _]: [Vec3; 3], radius: f32) -> Self {
        Self { a, b, radius }
    }
}

impl Member for Aabb<Vec3> {
    const KIND: Kind = Kind::Aabb;
    fn from_numbers([min, max, _]: [Vec3; 3], _: f32) -> Self {
        Self { min, max }
    }
}

impl Member for Triangle<Vec3> {
    const KIND: Kind = Kind::Triangle;
    fn from_numbers([a, b, c]: [Vec3; 3], _: f32) -> Self {
        Self { a, b, c }
    }
}

/// A shape, and a motion for it.
pub fn scattered(kind: Kind, random: &mut Random) -> (Spec, Vec3) {
    let family = random.pick(&[Family::Uniform, Family::Lattice]);
    let case = Recipe::new(kind, Kind::Sphere, family).draw(random);
    let offset = random.vector(|random| random.whole(-2, 2).into());
    (case.a.moved(offset), case.motion_a)
}

/// Shapes of every kind, within `reach` of where scattered ones are.
pub fn mixed_shapes(count: usize, reach: f64, random: &mut Random) -> Vec<AnyConvex<Vec3>> {
    let draw = |_| {
        let (shape, _) = scattered(random.pick(&Kind::CONVEX), random);
        shape.moved(random.within(reach + 0.1).round()).convex()
    };
    (0..count).map(draw).collect()
}

/// Any mix of options, with lengths in `unit`s.
pub fn options(unit: f32, random: &mut Random) -> SweepOptions {
    SweepOptions::new()
        .max_t(random.pick(&[1.0, 1.0, 1.0, 0.0, 0.5, 30.0, f32::INFINITY]))
        .skin(random.pick(&[0.0, 0.0, 0.02, 0.5]) * unit)
        .ignore_separating(random.chance(0.3))
}

/// An inquiry among scattered members.
pub fn inquiry(random: &mut Random) -> Inquiry {
    let (shape, motion) = scattered(random.pick(&Kind::CONVEX), random);
    let origin = scattered(Kind::Point, random).0.position();
    Inquiry {
        options: options(1.0, random),
        min_t: random.pick(&[0.0, 0.25, 0.5]),
        ..Inquiry::new(shape.convex(), origin, motion)
    }
}

/// Calls `check` with inquiries that only just hit or miss a member, in every family and at every
/// promised scale. The member comes with copies, and near copies, that compete with it.
pub fn for_hard_cases<T: Member>(rounds: usize, mut check: impl FnMut(&[T], &Inquiry)) {
    let mut random = Random::new(T::KIND as u64);
    let kinds = Kind::CONVEX.into_iter().chain([Kind::Point; 2]);
    for (kind, family) in kinds.flat_map(|kind| Family::ALL.map(|family| (kind, family))) {
        for _ in 0..rounds {
            let skin = kind != Kind::Point && random.chance(0.2);
            let case = Recipe {
                skin,
                ..Recipe::new(kind, T::KIND, family)
            }
            .draw(&mut random);
            let motion = case.motion_a - case.motion_b;
            let (shape, origin): (AnyConvex<Vec3>, Vec3) = match case.a {
                Spec::Point(point) => (Sphere::new(point, 0.0).into(), point),
                spec => (spec.convex(), spec.convex().aabb().min),
            };
            let hair = case.scene().unit(0.0) * random.magnitude(0.3, 100.0);
            let members = [1.0, 0.0, 1.0, 0.0]
                .map(|shift| T::from_spec(case.b.moved(random.direction() * hair * shift)));
            let options = options(0.0, &mut random).skin(case.skin);
            check(
                &members,
                &Inquiry {
                    options,
                    ..Inquiry::new(shape, origin, motion)
                },
            );
        }
    }
}

/// The level's triangles, scaled about the origin and then moved.
pub fn triangles(level: &Level, scale: f64, offset: DVec3) -> Vec<Triangle<Vec3>> {
    let place = |corner: [f32; 3]| (Vec3::from(corner).as_dvec3() * scale + offset).as_vec3();
    (0..level.triangles.len())
        .map(|index| Triangle::from_numbers(level.corners(index).map(place), 0.0))
        .collect()
}

pub fn mesh(triangles: &[Triangle<Vec3>]) -> Mesh<Vec3> {
    Mesh::from_triangles(triangles).unwrap()
}

/// An inquiry near a random triangle, often aimed at its corner, with lengths in `unit`s.
pub fn inquiry_near(triangles: &[Triangle<Vec3>], unit: f64, random: &mut Random) -> Inquiry {
    let Triangle { a, b, c } = random.pick(triangles);
    let target = random.pick(&[a, a.midpoint(b), a.midpoint(b).midpoint(c)]);
    let (slanted, straight) = (
        random.direction(),
        random.pick(&DVec3::AXES) * random.sign(),
    );
    let away = random.pick(&[slanted, slanted, straight]) * random.magnitude(0.1, 20.0) * unit;
    let origin = (target.as_dvec3() + away).as_vec3();
    let shape = scattered(random.pick(&Kind::CONVEX), random).0;
    let shape = shape.mapped(unit * random.magnitude(0.01, 0.5), origin.as_dvec3());
    let stray = random.within(unit).as_vec3();
    let motion = random.pick(&[target - origin, (target - origin) * 2.0 + stray, stray]);
    Inquiry {
        options: options(unit as f32, random),
        min_t: random.pick(&[0.0, 0.25, 1.0]),
        ..Inquiry::new(shape.convex(), origin, motion)
    }
}
