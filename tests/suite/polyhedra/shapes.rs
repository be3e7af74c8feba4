//! Random convex shapes of every kind.

use super::grade::Hull;
use crate::support::random::Random;
use glam::Vec3;
use sweepcast::{Aabb, AnyConvex, Capsule, Cone, Cylinder, Obb, Segment, Sphere, Triangle};

/// One of each, about `center`. Their sizes along different axes are from `least` to 2.
pub fn one_of_each(center: Vec3, least: f64, random: &mut Random) -> Vec<AnyConvex<Vec3>> {
    let size = random
        .vector(|random| random.magnitude(least, 2.0))
        .as_vec3();
    let turn = random.rotation().as_quat();
    let [a, b, c] = [(); 3].map(|()| center + random.direction().as_vec3() * size.x);
    let points: Vec<Vec3> = (0..20)
        .map(|_| random.direction().as_vec3() * size)
        .collect();
    vec![
        Sphere::new(center, size.x).into(),
        Aabb::new(center - size, center + size).into(),
        Segment::new(a, b).into(),
        Capsule::new(a, b, size.y).into(),
        Triangle::new(a, b, c).into(),
        Obb::new(center, size, turn).into(),
        Cylinder::from_center(center, size.x, size.y, turn).into(),
        Cone::from_center(center, size.x, size.y, turn).into(),
        Hull::from_points(&points)
            .unwrap()
            .transformed(turn, center)
            .into(),
    ]
}
