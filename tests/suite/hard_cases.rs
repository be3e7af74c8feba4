//! Inputs of the kinds that users of other collision libraries have reported as wrong.
//!
//! Each line of the data files has a `query`, shapes `a` and `b`, motions `da` and `db`, and an
//! `expect` computed in exact rational arithmetic, to be met within `tol`.

use crate::support::answer::Answer;
use crate::support::case::Case;
use crate::support::grade::grade;
use crate::support::query::Query;
use crate::support::spec::{Axis, Spec};
use glam::Vec3;
use serde_json::Value;

fn numbers(list: &Value) -> Vec<f32> {
    let list = list.as_array().expect("a list of numbers");
    list.iter().map(|n| n.as_f64().unwrap() as f32).collect()
}

/// The shape, and its direction if it is a ray.
fn shape(object: &Value) -> (Spec, Vec3) {
    let (name, list) = object.as_object().unwrap().iter().next().unwrap();
    let n = numbers(list);
    let vector = |index: usize| Vec3::from_slice(&n[3 * index..]);
    let spec = match name.as_str() {
        "ray" => return (Spec::Point(vector(0)), vector(1)),
        "point" => Spec::Point(vector(0)),
        "sphere" => Spec::Sphere(vector(0), n[3]),
        "aabb" => Spec::Aabb(vector(0), vector(1)),
        "segment" => Spec::Segment(vector(0), vector(1)),
        "capsule" => Spec::Capsule(vector(0), vector(1), n[6]),
        "triangle" => Spec::Triangle(vector(0), vector(1), vector(2)),
        "obb" => Spec::Obb(vector(0), vector(1), [n[6], n[7], n[8], n[9]]),
        "plane" => Spec::Plane(vector(0), n[3]),
        "cylinder" => Spec::Cylinder(Axis::Ends(vector(0), vector(1)), n[6]),
        "cone" => Spec::Cone(Axis::Ends(vector(0), vector(1)), n[6]),
        "hull" => Spec::Polyhedron(
            (0..n.len() / 3).map(vector).collect(),
            [0.0, 0.0, 0.0, 1.0],
            Vec3::ZERO,
        ),
        other => panic!("unknown shape {other}"),
    };
    (spec, Vec3::ZERO)
}

/// Every way to ask the line's question: by each query that answers it, and in both orders.
fn questions(line: &Value) -> Vec<(Query, Case)> {
    let ((a, direction), (b, _)) = (shape(&line["a"]), shape(&line["b"]));
    let motion = |key: &str| line.get(key).map(|list| Vec3::from_slice(&numbers(list)));
    let (motion_a, motion_b) = (motion("da"), motion("db"));
    let mut case = Case::new(
        a,
        motion_a.unwrap_or(direction),
        b,
        motion_b.unwrap_or_default(),
    );
    let queries = match line["query"].as_str().unwrap() {
        "ray" => {
            case.max_t = f32::INFINITY;
            return vec![(Query::RayCast, case), (Query::RayInterval, case)];
        }
        "distance" => [Query::Distance, Query::ClosestPoints].as_slice(),
        "overlap" => &[Query::Overlap, Query::SeparatingAxis, Query::Contact],
        "depth" => &[Query::Contact],
        "sweep" => &[Query::Sweep, Query::SweepInterval],
        other => panic!("unknown query {other}"),
    };
    let mut questions = Vec::new();
    if let Spec::Point(center) = a {
        if queries[0] == Query::Distance {
            questions.push((Query::ClosestPoint, case));
        }
        case.a = Spec::Sphere(center, 0.0);
    }
    questions.extend(queries.iter().map(|&query| (query, case)));
    if !matches!(b, Spec::Plane(..)) {
        questions.extend(queries.iter().map(|&query| (query, case.swapped())));
    }
    questions
}

fn meets(line: &Value, case: &Case, answer: Answer) -> bool {
    let value = match answer {
        Answer::Point(point) => Some(point.distance(case.a.position())),
        Answer::Distance(distance) => Some(distance),
        Answer::Points(points) => Some(points.distance),
        Answer::Ray(hit) => hit.map(|hit| hit.t),
        Answer::Sweep(hit) => hit.map(|hit| hit.t),
        Answer::Interval(interval) => interval.map(|interval| interval.enter),
        Answer::Contact(contact) if line["query"] == "depth" => contact.map(|push| push.depth),
        _ => return line["expect"] == answer.is_hit(),
    };
    match (value, line["expect"].as_f64()) {
        (Some(value), Some(expected)) => {
            (f64::from(value) - expected).abs() <= line["tol"].as_f64().unwrap()
        }
        (value, expected) => value.is_none() && expected.is_none(),
    }
}

#[test]
fn every_hard_case_gets_its_exact_answer() {
    let lines = include_str!("data/hard-cases.jsonl").lines();
    let lines = lines.chain(include_str!("data/convex-cases.jsonl").lines());
    let lines: Vec<Value> = lines.map(|l| serde_json::from_str(l).unwrap()).collect();
    assert_eq!(lines.len(), 104 + 51);
    let mut failures = Vec::new();
    for line in &lines {
        for (query, case) in questions(line) {
            let answer = query.ask(&case);
            let grade = grade(query, &case, &answer);
            if !meets(line, &case, answer) || !grade.passes() {
                let (id, expected) = (&line["id"], &line["expect"]);
                failures.push(format!(
                    "{id}: {query:?} expected {expected}, gave {answer:?}, {grade:?}"
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The difference of the two cores is a long, narrow face, which the motion runs almost along.
#[test]
fn a_flat_approach_to_a_narrow_face_is_not_left_to_its_edges() {
    use sweepcast::{Capsule, Segment, sweep};

    let rail = Segment::new([0.0; 3], [0.0, 0.0, 512.0]);
    let (half, height) = (1.0 / 64.0, 1.0 / 16.0 + 1.0 / 256.0);
    let roller = Capsule::new([-half, height, 16.0], [half, height, 16.0], 1.0 / 16.0);
    let hit = sweep(&roller, [0.0, -1.0 / 64.0, 256.0], &rail, [0.0; 3]).unwrap();
    assert_eq!((hit.t, hit.normal), (0.25, [0.0, 1.0, 0.0]));
}
