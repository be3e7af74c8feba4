//! Mass properties, against numerical integration.

use std::f64::consts::PI;

use super::clouds::{clouds, lattice, turned};
use super::grade::{Hull, rounding, triangles};
use super::shapes::one_of_each;
use crate::support::body::wide;
use crate::support::random::Random;
use glam::{DMat3, DVec3, Mat3, Quat, Vec3, vec3};
use sweepcast::{Aabb, AnyConvex, Capsule, Cone, Cylinder, MassProperties, Obb, Sphere};

/// Points with volumes, whose sums of quadratic functions are the solid's integrals.
type Samples = Vec<(DVec3, f64)>;

/// Gauss's three nodes and weights on 0..1, which are exact up to the fifth degree.
const NODES: [(f64, f64); 3] = [
    (0.112_701_665_379_258_3, 5.0 / 18.0),
    (0.5, 8.0 / 18.0),
    (0.887_298_334_620_741_7, 5.0 / 18.0),
];

/// The solid that a map makes of the unit cube. It gives a point and the Jacobian there.
fn mapped(map: impl Fn(DVec3) -> (DVec3, f64)) -> Samples {
    let sample = |index: usize| {
        let [(x, u), (y, v), (z, w)] = [1, 3, 9].map(|step| NODES[index / step % 3]);
        let (point, jacobian) = map(DVec3::new(x, y, z));
        (point, jacobian * u * v * w)
    };
    (0..27).map(sample).collect()
}

/// Discs along `way`, each as four points. `square` gives a disc's squared radius.
fn revolved(from: DVec3, way: DVec3, square: impl Fn(f64) -> f64) -> Samples {
    let (u, v) = way.normalize_or(DVec3::Y).any_orthonormal_pair();
    let disc = |(t, weight): (f64, f64)| {
        [u, v, -u, -v].map(|spoke| {
            (
                from + way * t + spoke * (square(t) / 2.0).sqrt(),
                weight * way.length() * PI * square(t) / 4.0,
            )
        })
    };
    NODES.into_iter().flat_map(disc).collect()
}

fn capsule(a: DVec3, b: DVec3, radius: f32) -> Samples {
    let (axis, radius) = ((b - a).normalize_or(DVec3::Y), f64::from(radius));
    let cap =
        |end: DVec3, way: DVec3| revolved(end, way * radius, |t| radius * radius * (1.0 - t * t));
    [
        cap(a, -axis),
        revolved(a, b - a, |_| radius * radius),
        cap(b, axis),
    ]
    .concat()
}

fn cuboid(center: DVec3, half_axes: DMat3) -> Samples {
    mapped(|at| {
        (
            center + half_axes * (2.0 * at - 1.0),
            8.0 * half_axes.determinant(),
        )
    })
}

fn polyhedron(hull: &Hull) -> Samples {
    let apex = hull.vertices().map(wide).sum::<DVec3>() / hull.vertices().len() as f64;
    let tetrahedron = |[a, b, c]: [DVec3; 3]| {
        let (u, v, w) = (a - apex, b - a, c - b);
        mapped(|DVec3 { x, y, z }| {
            (
                apex + (u + (v + w * z) * y) * x,
                u.dot(v.cross(w)) * x * x * y,
            )
        })
    };
    triangles(hull).into_iter().flat_map(tetrahedron).collect()
}

fn samples(shape: &AnyConvex<Vec3>) -> Samples {
    let axial = |center: Vec3, axis: Vec3, half_height: f32, radius: f32, taper: f64| {
        let half = wide(axis) * f64::from(half_height);
        revolved(wide(center) - half, half * 2.0, |t| {
            (f64::from(radius) * (1.0 - taper * t)).powi(2)
        })
    };
    match shape {
        AnyConvex::Sphere(it) => capsule(wide(it.center), wide(it.center), it.radius),
        AnyConvex::Capsule(it) => capsule(wide(it.a), wide(it.b), it.radius),
        AnyConvex::Aabb(it) => cuboid(
            wide(it.min).midpoint(wide(it.max)),
            DMat3::from_diagonal((wide(it.max) - wide(it.min)) / 2.0),
        ),
        AnyConvex::Obb(it) => {
            let turn = DMat3::from_quat(Quat::from_array(it.rotation()).as_dquat().normalize());
            cuboid(
                wide(it.center()),
                turn * DMat3::from_diagonal(wide(it.half_extents())),
            )
        }
        AnyConvex::Cylinder(it) => {
            axial(it.center(), it.axis(), it.half_height(), it.radius(), 0.0)
        }
        AnyConvex::Cone(it) => axial(it.center(), it.axis(), it.half_height(), it.radius(), 1.0),
        AnyConvex::Polyhedron(it) => polyhedron(it),
        _ => Vec::new(),
    }
}

#[track_caller]
fn assert_integrates_to(found: MassProperties<Vec3>, samples: &Samples, density: f64) {
    let volume: f64 = samples.iter().map(|(_, volume)| volume).sum();
    let center = samples
        .iter()
        .map(|(point, share)| point * share)
        .sum::<DVec3>()
        / volume;
    let mut inertia = DMat3::ZERO;
    for &(point, volume) in samples {
        // The angular momentum of a spin about each axis.
        let [x, y, z] = DVec3::AXES.map(|axis| (point - center).cross(axis.cross(point - center)));
        inertia += DMat3::from_cols(x, y, z) * (volume * density);
    }
    approx::assert_relative_eq!(
        f64::from(found.mass),
        volume * density,
        epsilon = 0.0,
        max_relative = 1e-4
    );
    let size = samples
        .iter()
        .map(|(point, _)| point.distance(center))
        .fold(0.0, f64::max);
    approx::assert_abs_diff_eq!(
        wide(found.center),
        center,
        epsilon = 1e-4 * size + rounding(&[found.center])
    );
    let tensor = Mat3::from_cols_array_2d(&found.inertia).as_dmat3();
    assert_eq!(tensor, tensor.transpose());
    approx::assert_abs_diff_eq!(
        tensor,
        inertia,
        epsilon = 1e-4 * inertia.diagonal().max_element()
    );
}

#[test]
fn every_kind_of_shape_matches_its_integral() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let (center, density) = (
            random.within(3.0).as_vec3(),
            random.magnitude(0.1, 1e4) as f32,
        );
        for shape in one_of_each(center, 0.05, &mut random) {
            let (found, samples) = (shape.mass_properties(density), samples(&shape));
            if samples.is_empty() {
                assert_eq!((found.mass, found.inertia), (0.0, [[0.0; 3]; 3]));
                assert!(sweepcast::overlap(&Sphere::new(found.center, 1e-5), &shape));
            } else {
                assert_integrates_to(found, &samples, density.into());
            }
        }
    }
}

#[test]
fn thin_and_distant_hulls_match_their_integrals() {
    let mut graded = 0;
    for (_, points) in clouds(2).take(2000) {
        let hull = Hull::from_points(&points).unwrap();
        let found = hull.mass_properties(1.0);
        // Merged faces are not quite flat, so they do not tell the volume of a hull this thin.
        let area: f64 = triangles(&hull)
            .iter()
            .map(|&[a, b, c]| (b - a).cross(c - a).length())
            .sum();
        let is_told = hull.faces().all(|face| face.len() == 3)
            || area * rounding(&points) < 2e-5 * f64::from(found.mass);
        if is_told && (1e-15..1e15).contains(&found.mass) {
            assert_integrates_to(found, &polyhedron(&hull), 1.0);
            graded += 1;
        }
    }
    assert!(graded > 300, "{graded}");
}

#[test]
fn a_needle_keeps_its_least_moment() {
    let (length, radius) = (Vec3::Y * 1e3, 1e-4);
    let rod = Cylinder::new(-length, length, radius).mass_properties(1.0);
    approx::assert_relative_eq!(
        rod.inertia[1][1] / rod.mass,
        radius * radius / 2.0,
        epsilon = 0.0,
        max_relative = 1e-5
    );
    let corners = Aabb::new(-length - radius, length + radius).vertices();
    let bar = Hull::from_points(&corners.map(|corner| corner * vec3(100.0, 1.0, 100.0)))
        .unwrap()
        .mass_properties(1.0);
    approx::assert_relative_eq!(
        bar.inertia[1][1] / bar.mass,
        2e-4 / 3.0,
        epsilon = 0.0,
        max_relative = 1e-5
    );
}

#[test]
fn flat_shapes_weigh_nothing() {
    let turn = Random::new(3).rotation();
    let built = |counts: [i32; 3]| {
        Hull::from_points(&turned(&lattice(counts), turn))
            .unwrap()
            .into()
    };
    let shapes: [AnyConvex<Vec3>; 9] = [
        Sphere::new(Vec3::X, 0.0).into(),
        Capsule::new(Vec3::X, Vec3::Y, 0.0).into(),
        Aabb::new(Vec3::ZERO, vec3(1.0, 0.0, 1.0)).into(),
        Obb::new(Vec3::X, vec3(1.0, 0.0, 1.0), turn.as_quat()).into(),
        Cylinder::new(Vec3::X, Vec3::X, 1.0).into(),
        Cone::new(Vec3::X, Vec3::Y, 0.0).into(),
        built([5, 5, 1]),
        built([5, 1, 1]),
        built([1, 1, 1]),
    ];
    for shape in shapes {
        let found = shape.mass_properties(1e9);
        assert_eq!(
            (found.mass, found.inertia),
            (0.0, [[0.0; 3]; 3]),
            "{shape:?}"
        );
        assert!(sweepcast::overlap(&Sphere::new(found.center, 1e-5), &shape));
        assert_eq!(found.combined(&found), found);
    }
}

#[test]
fn parts_combine_to_the_integral_over_all() {
    let mut random = Random::new(4);
    for _ in 0..100 {
        let mut parts = one_of_each(random.within(3.0).as_vec3(), 0.1, &mut random);
        parts
            .iter_mut()
            .for_each(|part| *part = part.translated(random.within(2.0).as_vec3()));
        let whole = parts.iter().fold(MassProperties::default(), |sum, part| {
            sum.combined(&part.mass_properties(3.0))
        });
        assert_integrates_to(whole, &parts.iter().flat_map(samples).collect(), 3.0);
    }
}
