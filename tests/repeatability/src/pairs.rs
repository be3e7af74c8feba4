//! The queries on one shape or two.

use sweepcast::*;

use crate::inputs::{Inputs, Point};
use crate::{Answers, record};

/// Every generic query, on a pair of any kinds.
pub fn any_pair(answers: &mut Answers, inputs: &mut Inputs) {
    match inputs.index(8) {
        0 => against(&inputs.plane(), answers, inputs),
        1 => against(&HalfSpace::new(inputs.plane()), answers, inputs),
        _ => against(&inputs.convex(), answers, inputs),
    }
}

fn against(b: &impl Shape<Vector = Point>, answers: &mut Answers, inputs: &mut Inputs) {
    let (a, ray) = (&inputs.convex(), &inputs.ray());
    let (motion_a, motion_b) = (inputs.vector(), inputs.vector());
    let options = SweepOptions::new()
        .max_t(f32::INFINITY)
        .skin(inputs.length() / 8.0)
        .ignore_separating(true);
    let turning_a = RigidMotion::new(motion_a, inputs.spin(), inputs.point());
    let turning_b = RigidMotion::between(
        inputs.rotation(),
        inputs.point(),
        inputs.rotation(),
        inputs.point(),
    );
    record!(answers;
        closest_point(inputs.point(), b),
        closest_surface_point(inputs.point(), b),
        closest_points(a, b),
        distance(a, b),
        overlap(a, b),
        separating_axis(a, b),
        contact(a, b),
        contact_within(a, b, inputs.length()),
        manifold(a, b, inputs.length()),
        ray_cast(ray, b, f32::INFINITY),
        ray_interval(ray, b),
        sweep(a, motion_a, b, motion_b),
        sweep_with(a, motion_a, b, motion_b, options),
        sweep_interval(a, motion_a, b, motion_b),
        sweep_with(a, motion_a, b, motion_b, options.ignore_separating(false)),
        rigid_sweep(a, turning_a, b, turning_b, options.skin / 64.0),
        turning_a.apply(a, 0.7).aabb(),
        sampled_sweep(a, motion_a, b, motion_b, 4),
        path_sweep(|t| a.translated(motion_a.map(|x| x * t)), motion_a.map(f32::abs).iter().sum(), b, options.skin, 16),
    );
}

/// The queries and helpers that no generic query reaches.
pub fn classic(answers: &mut Answers, inputs: &mut Inputs) {
    let (a, b) = (&inputs.sphere(), &inputs.sphere());
    let [u, v, w, x] = [(); 4].map(|()| inputs.vector());
    let [p, q, r] = &[(); 3].map(|()| inputs.plane());
    let [line, other_line] =
        &[inputs.ray(), inputs.ray()].map(|ray| Line::new(ray.origin, ray.direction));
    let (triangle, convex) = (&inputs.triangle(), &inputs.convex());
    let [solid, other_solid] = &[(); 2].map(|()| inputs.tetrahedron());
    record!(answers;
        polyhedron_polyhedron_overlap(solid, other_solid),
        polyhedron_polyhedron_separating_axis(solid, other_solid),
        point_segment_distance_squared(inputs.point(), &inputs.segment()),
        point_aabb_distance_squared(inputs.point(), &inputs.aabb()),
        sphere_sphere_ever_touch(a, u, b, v),
        segment_segment_closest(&inputs.segment(), &inputs.segment()),
        line_line_closest(line, other_line),
        line_triangle_intersect(line, triangle),
        ray_triangle_intersect(&inputs.ray(), triangle),
        triangle_triangle_intersect(triangle, &inputs.triangle()),
        plane_plane_intersect(p, q),
        three_planes_intersect(p, q, r),
        plane_side(convex, p),
        sphere_sphere_approach(a, u, b, v),
        sphere_sphere_accelerated_sweep(a, u, w, b, v, x, 4.0),
        sphere_sphere_halving_sweep(a, u, b, inputs.length() / 64.0),
        triangle.normal(),
        triangle.barycentric(inputs.point()),
        convex.support_point(u),
        convex.aabb(),
        convex.bounding_sphere(),
        convex.transformed(inputs.rotation(), u),
    );
}
