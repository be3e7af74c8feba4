//! Line segments that draw a shape.

use core::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::{AxialSolid, ShapeRef};
use crate::math::{Xyz, cos, normalize_or_y, to_f32, to_f64};

const SEGMENTS_PER_QUARTER: usize = 8;

/// Has nothing to draw for a plane, or for a shape that is not finite.
pub(super) fn for_each_segment(shape: &ShapeRef<'_>, visit: &mut dyn FnMut(Xyz, Xyz)) {
    if !shape.is_finite() {
        return;
    }
    let mut outline = Outline(visit);
    match *shape {
        ShapeRef::Sphere(sphere) => {
            let [x, y, z] = DVec3::AXES.map(|axis| axis * shape.radius());
            for (u, v) in [(x, y), (y, z), (z, x)] {
                outline.circle(to_f64(sphere.center), &spokes(u, v));
            }
        }
        ShapeRef::Capsule(capsule) => {
            outline.capsule(to_f64(capsule.a), to_f64(capsule.b), shape.radius())
        }
        ShapeRef::Triangle(triangle) => {
            let [a, b, c] = triangle.vertices().map(to_f64);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                outline.line(from, to);
            }
        }
        ShapeRef::Aabb(aabb) => outline.cuboid(to_f64(aabb.min), to_f64(aabb.max), |corner| corner),
        ShapeRef::Obb(obb) => {
            let half = to_f64(obb.half_extents);
            outline.cuboid(-half, half, |corner| obb.pose().transform_point(corner));
        }
        ShapeRef::Cylinder(solid) => {
            let (a, b, spokes) = ends_and_spokes(solid);
            outline.tube(a, b, &spokes);
        }
        ShapeRef::Cone(solid) => {
            let (base, apex, spokes) = ends_and_spokes(solid);
            outline.circle(base, &spokes);
            for spoke in spokes {
                outline.line(base + spoke, apex);
            }
        }
        ShapeRef::Polyhedron(polyhedron) => {
            let place = |vertex: Xyz| polyhedron.pose().transform_point(to_f64(vertex));
            polyhedron
                .hull
                .for_each_face_edge(|from, to| outline.line(place(from), place(to)));
        }
        ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => {}
    }
}

/// From a circle's centre to the ends of its quarters, in order.
type Spokes = [DVec3; 4];

fn spokes(u: DVec3, v: DVec3) -> Spokes {
    [u, v, -u, -v]
}

fn spokes_around(axis: DVec3, radius: f64) -> Spokes {
    let (u, v) = axis.any_orthonormal_pair();
    spokes(u * radius, v * radius)
}

fn ends_and_spokes(solid: &AxialSolid) -> (DVec3, DVec3, Spokes) {
    let (_, radius) = solid.dimensions();
    (
        solid.on_axis(-1.0),
        solid.on_axis(1.0),
        spokes_around(solid.axis, radius),
    )
}

struct Outline<'a>(&'a mut dyn FnMut(Xyz, Xyz));

impl Outline<'_> {
    fn line(&mut self, from: DVec3, to: DVec3) {
        (self.0)(to_f32(from), to_f32(to));
    }

    /// From `center + u` to `center + v`, which it meets exactly.
    fn quarter_circle(&mut self, center: DVec3, u: DVec3, v: DVec3) {
        let cosine = |step: usize| match step {
            SEGMENTS_PER_QUARTER => 0.0,
            _ => cos(FRAC_PI_2 * step as f64 / SEGMENTS_PER_QUARTER as f64),
        };
        let mut from = center + u;
        for step in 1..=SEGMENTS_PER_QUARTER {
            let to = center + (u * cosine(step) + v * cosine(SEGMENTS_PER_QUARTER - step));
            self.line(from, to);
            from = to;
        }
    }

    fn circle(&mut self, center: DVec3, spokes: &Spokes) {
        for quarter in 0..4 {
            self.quarter_circle(center, spokes[quarter], spokes[(quarter + 1) % 4]);
        }
    }

    fn tube(&mut self, a: DVec3, b: DVec3, spokes: &Spokes) {
        self.circle(a, spokes);
        self.circle(b, spokes);
        for spoke in spokes {
            self.line(a + spoke, b + spoke);
        }
    }

    fn capsule(&mut self, a: DVec3, b: DVec3, radius: f64) {
        if radius == 0.0 {
            return self.line(a, b);
        }
        let axis = normalize_or_y(b - a);
        let spokes = spokes_around(axis, radius);
        self.tube(a, b, &spokes);
        for spoke in spokes {
            self.quarter_circle(a, spoke, axis * -radius);
            self.quarter_circle(b, spoke, axis * radius);
        }
    }

    /// A box along the axes, whose corners are then moved by `place`.
    fn cuboid(&mut self, min: DVec3, max: DVec3, place: impl Fn(DVec3) -> DVec3) {
        let corner = |bits: usize| {
            place(
                [0, 1, 2]
                    .map(|axis| [min, max][bits >> axis & 1][axis])
                    .into(),
            )
        };
        for bit in [1, 2, 4] {
            for from in (0..8).filter(|from| from & bit == 0) {
                self.line(corner(from), corner(from | bit));
            }
        }
    }
}
