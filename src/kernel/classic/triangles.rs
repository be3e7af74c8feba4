//! The region that two triangles share.
//!
//! Each of its corners lies on an edge of one triangle, so it is the hull of all six edges, each
//! clipped to the other triangle. That holds for crossing, coplanar and collapsed triangles alike.

use glam::DVec3;

use crate::kernel::pair::{Core, MinkowskiDifference, PointCore, TriangleCore};
use crate::math::{
    Compare, EPSILON, Span, Vector, Xyz, convert, max, normalize_or_y, to_f32, to_f64,
};
use crate::primitives::{Segment, Triangle};
use crate::results::{Polygon, TriangleIntersection};
use crate::simd::with_simd;

const MAX_CORNERS: usize = 6;

/// One corner is a point, two are a segment, and more are a polygon.
pub(crate) struct Region {
    corners: [Xyz; MAX_CORNERS],
    len: usize,
}

impl Region {
    pub fn convert<V: Vector>(self) -> TriangleIntersection<V> {
        let corners @ [a, b, ..] = self.corners.map(convert);
        match self.len {
            1 => TriangleIntersection::Point(a),
            2 => TriangleIntersection::Segment(Segment { a, b }),
            len => TriangleIntersection::Polygon(Polygon { corners, len }),
        }
    }
}

pub(crate) fn intersection(a: &Triangle<Xyz>, b: &Triangle<Xyz>) -> Option<Region> {
    let origin = to_f64(a.a);
    let coordinates = a.vertices().into_iter().chain(b.vertices()).flatten();
    let resolution = EPSILON * f64::from(coordinates.map(f32::abs).fold(0.0, max));
    let [mut face_a, mut face_b] =
        [a, b].map(|face| face.vertices().map(|corner| to_f64(corner) - origin));
    let normal = a.area_normal();
    if normal.length_squared() >= b.area_normal().length_squared() {
        flatten(&mut face_b, &face_a, 2.0 * resolution);
    } else {
        flatten(&mut face_a, &face_b, 2.0 * resolution);
    }
    let pair = MinkowskiDifference::new(face_a, face_b, 0.0)?;

    let (mut ends, mut count) = ([DVec3::ZERO; 12], 0);
    for (edges, other) in [(&face_a, &face_b), (&face_b, &face_a)] {
        for &[from, to] in TriangleCore::EDGES {
            let (start, along) = (edges[from], edges[to] - edges[from]);
            let corner = MinkowskiDifference::<PointCore, TriangleCore> {
                a: [start],
                b: *other,
                radius: 0.0,
                size: pair.size,
            };
            let overlap =
                with_simd!(f64x4, simd => corner.overlap_times(simd, along, Span::new(0.0, 1.0)));
            if let Some((times, _)) = overlap {
                for t in [times.low, times.high] {
                    ends[count] = start + along * t.clamp_unit();
                    count += 1;
                }
            }
        }
    }
    let (corners, len) = hull(&ends[..count], normalize_or_y(normal), resolution)?;
    Some(Region {
        corners: corners.map(|corner| to_f32(origin + corner)),
        len,
    })
}

/// Drops `face` into the plane of `onto`, if only rounding keeps them from being coplanar.
fn flatten(face: &mut TriangleCore, onto: &TriangleCore, tolerance: f64) {
    let normal = (onto[1] - onto[0]).cross(onto[2] - onto[0]);
    let drops =
        face.map(|corner| normal * (normal.dot(corner - onto[0]) / normal.length_squared()));
    if drops.iter().all(|&drop| drop.length() <= tolerance) {
        face.iter_mut()
            .zip(drops)
            .for_each(|(corner, drop)| *corner -= drop);
    }
}

/// The hull of coplanar points, counter-clockwise about `normal`, less any detail below
/// `resolution`.
fn hull(points: &[DVec3], normal: DVec3, resolution: f64) -> Option<([DVec3; MAX_CORNERS], usize)> {
    let farthest = |score: &dyn Fn(DVec3) -> f64| {
        let scored = points.iter().map(|&point| (point, score(point)));
        scored.fold((DVec3::ZERO, f64::NEG_INFINITY), |best, next| {
            if next.1 > best.1 { next } else { best }
        })
    };
    let first = *points.first()?;
    let (end, _) = farthest(&|point| (point - first).length());
    let (start, span) = farthest(&|point| (point - end).length());
    let mut corners = [start; MAX_CORNERS];
    if span <= resolution {
        return Some((corners, 1));
    }
    corners[1] = end;
    let (mut len, mut side) = (2, 0);
    while side < len && len < MAX_CORNERS {
        let (from, to) = (corners[side], corners[(side + 1) % len]);
        let outward = normalize_or_y((to - from).cross(normal));
        let (corner, beyond) = farthest(&|point| (point - from).dot(outward));
        if beyond > resolution {
            corners.copy_within(side + 1..len, side + 2);
            corners[side + 1] = corner;
            len += 1;
        } else {
            side += 1;
        }
    }
    Some((corners, len))
}
