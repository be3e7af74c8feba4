//! No ray or sweep passes between single triangles that share an edge or a corner.

use crate::support::answer::Answer;
use crate::support::body::wide;
use crate::support::case::Case;
use crate::support::oracle::EPSILON;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::{Axis, Kind, Spec};
use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use sweepcast::{
    Line, line_triangle_intersect, ray_triangle_intersect, segment_triangle_intersect,
};

/// A closed octahedron, and a path between its inside and its outside through an edge or a corner.
#[derive(Debug)]
struct Crossing {
    faces: [Spec; 8],
    start: Vec3,
    motion: Vec3,
    size: f64,
}

fn crossing(random: &mut Random) -> Crossing {
    let turned = random.rotation();
    let turn = random.pick(&[DQuat::IDENTITY, turned, turned]);
    let (size, far) = (random.magnitude(1e-8, 1e7), random.pick(&[0.0, 3.0, 1e4]));
    let center = random.direction() * far * size;
    // Slivers only near the origin, where rounding cannot turn the solid inside out.
    let thinnest = if far < 1e4 { 1e-4 } else { 0.5 };
    let half = random.vector(|random| random.magnitude(thinnest, 1.0)) * size;
    let place = |local: DVec3| (center + turn * (local * half)).as_vec3();
    let corners = |face: usize| {
        [0, 1, 2].map(|axis| place(DVec3::AXES[axis] * [1.0, -1.0][face >> axis & 1]))
    };

    let mut ends = corners(random.whole(0, 7) as usize).map(wide);
    ends.rotate_left(random.pick(&[0, 1, 2]));
    let along = random.range(0.0, 1.0);
    let target = ends[0].lerp(ends[1], random.pick(&[0.0, 0.5, along, along]));
    let spread = random.pick(&[0.0, 0.2]);
    let inside = wide(place(random.within(1.0) * spread));
    let outside = target + (target - inside) * random.magnitude(1.0, 30.0);
    let (start, end) = random.pick(&[(inside, outside), (outside, inside)]);
    Crossing {
        faces: std::array::from_fn(|face| {
            let [a, b, c] = corners(face);
            Spec::Triangle(a, b, c)
        }),
        start: start.as_vec3(),
        motion: (end - start).as_vec3(),
        size: half.min_element(),
    }
}

impl Crossing {
    fn stops(&self, a: Spec, hits: impl Fn(&Case) -> bool) -> bool {
        let mut faces = self.faces.iter();
        faces.any(|&face| hits(&Case::new(a, self.motion, face, Vec3::ZERO)))
    }
}

#[test]
fn no_ray_passes_between_triangles() {
    let casts: [fn(&Case) -> bool; 6] = [
        |case| Query::RayCast.ask(case).is_hit(),
        |case| Query::SegmentCast.ask(case).is_hit(),
        |case| segment_triangle_intersect(&case.segment(), &case.b.shape()).is_some(),
        // A leak at the near side must not be hidden by a hit at the far side.
        |case| matches!(Query::RayInterval.ask(case), Answer::Interval(Some(i)) if i.enter <= 1.0),
        |case| ray_triangle_intersect(&case.ray(), &case.b.shape()).is_some_and(|hit| hit.t <= 1.0),
        |case| {
            let line = Line::new(case.a.position(), case.motion_a);
            let hit = line_triangle_intersect(&line, &case.b.shape());
            hit.is_some_and(|hit| (0.0..=1.0).contains(&hit.t))
        },
    ];
    let mut random = Random::new(5);
    for _ in 0..100_000 {
        let crossing = crossing(&mut random);
        for (index, cast) in casts.iter().enumerate() {
            let stopped = crossing.stops(Spec::Point(crossing.start), cast);
            assert!(stopped, "cast {index} leaks: {crossing:?}");
        }
    }
}

#[test]
fn no_sweep_passes_between_triangles() {
    let mut random = Random::new(6);
    for _ in 0..150_000 {
        let crossing = crossing(&mut random);
        // The smaller the shape, the smaller the crack that it needs.
        let tiny = random.magnitude(1e-9, 1e-2);
        let size = crossing.size * random.pick(&[0.0, tiny, tiny]);
        let at = crossing.start;
        let [first, second] = [(); 2].map(|()| random.within(1.0).as_vec3() * size as f32);
        let a = match random.pick(&Kind::CONVEX) {
            Kind::Segment => Spec::Segment(at, at + first),
            Kind::Sphere => Spec::Sphere(at, size as f32),
            Kind::Capsule => Spec::Capsule(at, at + first, second.x.abs()),
            Kind::Aabb => Spec::Aabb(at, at + first.abs()),
            Kind::Obb => Spec::Obb(at, first.abs(), random.rotation().as_quat().into()),
            Kind::Cylinder => Spec::Cylinder(Axis::Ends(at, at + first), second.x.abs()),
            Kind::Cone => Spec::Cone(Axis::Ends(at, at + first), second.x.abs()),
            Kind::Polyhedron => {
                let corners = [Vec3::ZERO, first, second, first.zxy()];
                Spec::Polyhedron(
                    corners.into_iter().collect(),
                    random.rotation().as_quat().into(),
                    at,
                )
            }
            _ => Spec::Triangle(at, at + first, at + second),
        };
        // Ignoring is judged only where the path starts and ends well clear of the surface.
        let clear =
            crossing.size > 1e3 * EPSILON * a.body().reach().max(crossing.motion.length().into());
        for query in [Query::Sweep, Query::IgnoreSeparating] {
            let stopped = crossing.stops(a, |case| query.ask(case).is_hit());
            assert!(
                stopped || (query != Query::Sweep && !clear),
                "{query:?} of {a:?} leaks: {crossing:?}"
            );
        }
    }
}
