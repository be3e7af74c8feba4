//! Checks a built hull from its vertices and faces alone, by brute force in f64.

use std::collections::HashSet;
use std::f64::consts::PI;

use crate::support::body::wide;
use crate::support::oracle::EPSILON;
use glam::{DVec3, Vec3};
use sweepcast::ConvexPolyhedron;

pub type Hull = ConvexPolyhedron<Vec3>;

/// ε·S.
pub fn rounding(points: &[Vec3]) -> f64 {
    EPSILON
        * points
            .iter()
            .map(|&point| wide(point).abs().max_element())
            .fold(0.0, f64::max)
}

/// The faces, cut into triangles. A segment or a point is one without an area.
pub fn triangles(hull: &Hull) -> Vec<[DVec3; 3]> {
    let vertices: Vec<DVec3> = hull.vertices().map(wide).collect();
    let mut triangles = Vec::new();
    for face in hull.faces() {
        let sides = face[1..].windows(2);
        triangles.extend(
            sides.map(|side| [face[0], side[0], side[1]].map(|corner| vertices[corner as usize])),
        );
    }
    if triangles.is_empty() {
        triangles.push([vertices[0], vertices[0], vertices[vertices.len() - 1]]);
    }
    triangles
}

/// At least the distance from the hull of the triangles' corners.
pub fn distance_outside(point: DVec3, triangles: &[[DVec3; 3]]) -> f64 {
    let (mut nearest, mut solid_angle) = (f64::INFINITY, 0.0);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| corner - point);
        let sides = [(a, b), (b, c), (c, a)];
        for (from, to) in sides {
            let t = (from.dot(from - to) / from.distance_squared(to).max(1e-300)).clamp(0.0, 1.0);
            nearest = nearest.min(from.lerp(to, t).length());
        }
        let normal = (b - a).cross(c - a);
        if sides
            .iter()
            .all(|&(from, to)| from.cross(to - from).dot(normal) > 0.0)
        {
            nearest = nearest.min(a.dot(normal).abs() / normal.length());
        }
        let [la, lb, lc] = [a, b, c].map(DVec3::length);
        solid_angle += 2.0
            * a.dot(normal)
                .atan2(la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb);
    }
    if solid_angle > 3.0 * PI { 0.0 } else { nearest }
}

/// Its vertices are distinct input points, and its faces use them all to close a surface.
#[track_caller]
pub fn assert_well_formed(hull: &Hull, points: &[Vec3], name: &str) {
    let bits = |point: Vec3| (point + 0.0).to_array().map(f32::to_bits);
    let mut unused: HashSet<_> = points.iter().copied().map(bits).collect();
    assert!(
        hull.vertices().all(|vertex| unused.remove(&bits(vertex))),
        "{name}: {points:?}"
    );

    let mut sides = HashSet::new();
    for face in hull.faces() {
        assert!(face.len() >= 3, "{name}: {points:?}");
        for (place, &from) in face.iter().enumerate() {
            assert!(
                sides.insert((from, face[(place + 1) % face.len()])),
                "{name}: {points:?}"
            );
        }
    }
    assert!(
        sides.iter().all(|&(from, to)| sides.contains(&(to, from))),
        "{name}: {points:?}"
    );
    let (vertices, faces) = (hull.vertices().len(), hull.faces().len());
    match faces {
        0 => assert!((1..=2).contains(&vertices), "{name}: {points:?}"),
        _ => assert_eq!(vertices + faces, 2 + sides.len() / 2, "{name}: {points:?}"),
    }
    if faces > 2 && hull.validate().is_ok() {
        let given = Hull::new(
            &hull.vertices().collect::<Vec<_>>(),
            &hull.faces().collect::<Vec<_>>(),
        );
        assert!(
            given.as_ref() == Ok(hull),
            "{name}: {:?} {points:?}",
            given.err()
        );
    }
    #[cfg(feature = "serde")]
    {
        let loaded = postcard::from_bytes::<Hull>(&postcard::to_allocvec(hull).unwrap());
        assert!(loaded.as_ref() == Ok(hull), "{name}: {points:?}");
        assert_eq!(loaded.unwrap().bounding_sphere(), hull.bounding_sphere());
    }
}

/// None of the `points` is more than 8·ε·S outside.
#[track_caller]
pub fn assert_holds(hull: &Hull, points: &[Vec3], name: &str) {
    let (triangles, rounding) = (triangles(hull), rounding(points));
    for &point in points {
        let outside = distance_outside(wide(point), &triangles);
        assert!(
            outside <= 8.0 * rounding,
            "{name}: {point} is {} ε·S outside of {points:?}",
            outside / rounding
        );
    }
}
