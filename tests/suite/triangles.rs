//! Where rays, segments, lines and other triangles meet a triangle.

use crate::support::answer::Answer;
use crate::support::body::{Body, wide};
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::grade::{Grade, Still};
use crate::support::grade_motion::Course;
use crate::support::oracle::{EPSILON, first_touch, point_gap};
use crate::support::query::Query;
use crate::support::spec::Kind;
use crate::support::survey::{assert_all_pass, check_pairs, survey};
use glam::{DVec3, Vec3, vec3};
use sweepcast::*;

const RAYS: &[(Kind, Kind)] = &[(Kind::Point, Kind::Triangle)];
const TRIANGLES: &[(Kind, Kind)] = &[(Kind::Triangle, Kind::Triangle)];

fn as_answer(hit: Option<TriangleHit<Vec3>>) -> Answer {
    Answer::Ray(hit.map(|hit| RayHit::new(hit.t, hit.point, hit.normal, false)))
}

/// The weights must lead to the point, and `front_face` must follow the winding.
fn extras(hit: &TriangleHit<Vec3>, course: &Course) -> Grade {
    let (corners, weights) = (&course.scene.b.as_hull().points, wide(hit.barycentric));
    let point = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
    let (first, second) = (corners[1] - corners[0], corners[2] - corners[0]);
    let motion = course.scene.motion();
    let facing = -first.cross(second).dot(motion);
    let edge_on = facing.abs() <= EPSILON * first.length() * second.length() * motion.length();
    let unit = course.still(hit.t.into()).unit;
    Grade::worst([
        Grade::rule("weights in range", weights.min_element() >= 0.0),
        Grade::of(
            "weights sum to one",
            (weights.element_sum() - 1.0).abs(),
            EPSILON,
        ),
        Grade::of(
            "weights lead to the point",
            point.distance(wide(hit.point)),
            unit,
        ),
        Grade::rule("front_face", edge_on || hit.front_face == (facing > 0.0)),
    ])
}

#[test]
fn rays_and_segments_add_weights_and_a_face_to_the_generic_hit() {
    for query in [Query::RayCast, Query::SegmentCast] {
        check_pairs(query, RAYS, 3000, &|case| {
            let (hit, max_t) = match query {
                Query::RayCast => (
                    ray_triangle_intersect(&case.ray(), &case.b.shape()),
                    f32::INFINITY,
                ),
                _ => (
                    segment_triangle_intersect(&case.segment(), &case.b.shape()),
                    1.0,
                ),
            };
            let case = Case { max_t, ..*case };
            let mut generic = query.ask(&case);
            if let Answer::Ray(Some(hit)) = &mut generic {
                hit.started_inside = false;
            }
            let grades = [
                Grade::rule("the generic bits", as_answer(hit).has_the_bits_of(&generic)),
                hit.map_or(Grade::EXACT, |hit| extras(&hit, &Course::new(query, &case))),
            ];
            (as_answer(hit), Grade::worst(grades))
        });
    }
}

#[test]
fn lines_hit_at_the_first_shared_point_either_side_of_their_origin() {
    let query = Query::RayInterval;
    check_pairs(query, RAYS, 3000, &|drawn| {
        // The generator aims at the triangle; turn half the lines round.
        let sign = if drawn.motion_a.x > 0.0 { 1.0 } else { -1.0 };
        let course = |sign: f32| {
            Course::new(
                query,
                &Case {
                    motion_a: drawn.motion_a * sign,
                    ..*drawn
                },
            )
        };
        let (forwards, backwards) = (course(sign), course(-sign));
        let line = Line::new(drawn.a.position(), drawn.motion_a * sign);
        let hit = line_triangle_intersect(&line, &drawn.b.shape());
        let grade = match hit {
            None => Grade::worst(
                [&forwards, &backwards].map(|c| c.clear("false miss", 0.0, f64::INFINITY)),
            ),
            Some(hit) => {
                let (still, point) = (forwards.still(hit.t.into()), wide(hit.point));
                Grade::worst([
                    still.within(true, 0.0),
                    still.witnesses(point, point, DVec3::ZERO),
                    // Without a direction there is no side that it came from.
                    if line.direction == Vec3::ZERO {
                        Grade::EXACT
                    } else {
                        still.separated_by(hit.normal, 0.0)
                    },
                    backwards.clear("late", -f64::from(hit.t), f64::INFINITY),
                    extras(&hit, &forwards),
                ])
            }
        };
        (as_answer(hit), grade)
    });
}

fn shared_points(a: &Triangle<Vec3>, b: &Triangle<Vec3>) -> Vec<Vec3> {
    match triangle_triangle_intersect(a, b) {
        None => vec![],
        Some(TriangleIntersection::Point(point)) => vec![point],
        Some(TriangleIntersection::Segment(segment)) => vec![segment.a, segment.b],
        Some(TriangleIntersection::Polygon(polygon)) => polygon.vertices().to_vec(),
    }
}

#[test]
fn what_two_triangles_share_lies_on_both() {
    check_pairs(Query::Overlap, TRIANGLES, 3000, &|case| {
        let points = shared_points(&case.a.shape(), &case.b.shape());
        let still = Still::new(&case.scene(), 0.0, 0.0);
        let on_both = points
            .iter()
            .map(|&p| still.witnesses(wide(p), wide(p), DVec3::ZERO));
        let grade = Grade::worst(on_both.chain([still.within(!points.is_empty(), 0.0)]));
        (Answer::Flag(!points.is_empty()), grade)
    });
}

#[test]
fn nothing_that_two_triangles_share_is_left_out() {
    // Only in these families: where triangles are all but coplanar, a shift changes what they share.
    let families = [Family::Uniform, Family::Lattice];
    assert_all_pass(&survey(
        Query::Overlap,
        TRIANGLES,
        &families,
        2000,
        &|case| {
            let points: Vec<DVec3> = shared_points(&case.a.shape(), &case.b.shape())
                .into_iter()
                .map(wide)
                .collect();
            let still = Still::new(&case.scene(), 0.0, 0.0);
            let mut grades = Vec::new();
            // The corners of the shared part are where an edge, walked either way, first meets the other triangle.
            for (walked, other) in [(&still.a, &still.b), (&still.b, &still.a)] {
                let corners = &walked.as_hull().points;
                for (from, to) in [(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)] {
                    let (start, edge) = (corners[from], corners[to] - corners[from]);
                    if let Some(t) = first_touch(&Body::hull(&[start], 0.0), edge, other, 1e-12) {
                        grades.push(if points.is_empty() {
                            Grade::rule("touch missed", false)
                        } else {
                            still.excess(
                                "left out",
                                point_gap(start + edge * t, &Body::hull(&points, 0.0)),
                            )
                        });
                    }
                }
            }
            (Answer::Flag(!points.is_empty()), Grade::worst(grades))
        },
    ));
}

#[test]
fn two_triangles_share_a_point_a_segment_or_a_polygon() {
    let flat = |x: f32, y: f32| vec3(x, y, 0.0);
    let base = Triangle::new(flat(0.0, 0.0), flat(6.0, 0.0), flat(0.0, 6.0));
    let tip = Triangle::new(flat(1.0, 1.0), vec3(0.0, 1.0, 2.0), vec3(2.0, 1.0, 2.0));
    let rows = [
        (tip.translated(Vec3::Z), vec![]),
        (tip, vec![flat(1.0, 1.0)]),
        (
            tip.translated(Vec3::NEG_Z),
            vec![flat(0.5, 1.0), flat(1.5, 1.0)],
        ),
        (base.translated(flat(6.0, 0.0)), vec![flat(6.0, 0.0)]),
        (
            Triangle::new(base.b, base.c, flat(6.0, 6.0)),
            vec![base.b, base.c],
        ),
        (base, vec![base.a, base.b, base.c]),
        (
            Triangle::new(flat(4.0, 4.0), flat(-2.0, 4.0), flat(4.0, -2.0)),
            [
                (2.0, 0.0),
                (4.0, 0.0),
                (4.0, 2.0),
                (2.0, 4.0),
                (0.0, 4.0),
                (0.0, 2.0),
            ]
            .map(|(x, y)| flat(x, y))
            .to_vec(),
        ),
    ];
    for (other, expected) in rows {
        for found in [shared_points(&base, &other), shared_points(&other, &base)] {
            assert_eq!(found.len(), expected.len(), "{found:?}");
            let has = |point: &Vec3| found.iter().any(|p| p.abs_diff_eq(*point, 1e-6));
            assert!(expected.iter().all(has), "{found:?}");
            // A polygon's vertices go round it: every corner turns the same way.
            let corner = |i: usize| found[i % found.len()];
            let turn = |i: usize| {
                (corner(i + 1) - corner(i))
                    .cross(corner(i + 2) - corner(i + 1))
                    .z
            };
            assert!(
                (0..found.len()).all(|i| turn(i) * turn(0) >= 0.0),
                "{found:?}"
            );
        }
    }
}
