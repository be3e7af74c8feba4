//! Every generic query, on every pair and in every family, stays within its bound of the oracle.

use crate::support::families::Family;
use crate::support::grade::grade;
use crate::support::query::Query;
use crate::support::spec::Kind;
use crate::support::survey::{Cell, assert_all_pass, survey};

/// The pairs that have one bound, and a divisor for their inputs: the oracle is slower for some.
const GROUPS: [(&str, &[Kind], usize); 3] = [
    ("closed forms", &[], 1),
    ("with a polyhedron", &[Kind::Polyhedron], 20),
    ("with a cylinder or cone", &[Kind::Cylinder, Kind::Cone], 25),
];

/// About `inputs` over the group's divisor in all, spread evenly over its pairs and the families.
fn graded(query: Query, group: usize, inputs: usize) -> Vec<Cell> {
    let group_of = |(a, b): &(Kind, Kind)| {
        let has_one = |kinds: &[Kind]| kinds.contains(a) || kinds.contains(b);
        GROUPS
            .iter()
            .rposition(|group| has_one(group.1))
            .unwrap_or(0)
    };
    let mut pairs = query.pairs();
    pairs.retain(|pair| group_of(pair) == group);
    let each = (inputs / GROUPS[group].2).div_ceil(pairs.len() * Family::ALL.len());
    survey(query, &pairs, &Family::ALL, each, &|case| {
        let answer = query.ask(case);
        (answer, grade(query, case, &answer))
    })
}

macro_rules! within_the_bound {
    ($($name:ident: $query:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            let cells = (0..GROUPS.len()).flat_map(|group| graded(Query::$query, group, 215_000));
            assert_all_pass(&cells.collect::<Vec<Cell>>());
        }
    )*};
}

within_the_bound! {
    closest_point: ClosestPoint,
    contains_point: ContainsPoint,
    ray_cast: RayCast,
    segment_cast: SegmentCast,
    ray_interval: RayInterval,
    distance: Distance,
    closest_points: ClosestPoints,
    overlap: Overlap,
    separating_axis: SeparatingAxis,
    plane_side: PlaneSide,
    contact: Contact,
    contact_within: ContactWithin,
    sweep: Sweep,
    sweep_interval: SweepInterval,
    sweep_with: SweepWith,
    ignore_separating: IgnoreSeparating,
}

#[test]
#[ignore = "a million inputs for each query; prints the table of docs/accuracy.md"]
fn long_run() {
    println!("| Pairs | Query | Inputs | Touching | Worst, ε·S | In what | Pair | Family |");
    println!("|---|---|--:|--:|--:|---|---|---|");
    let mut all = Vec::new();
    for (group, query) in (0..GROUPS.len()).flat_map(|group| Query::ALL.map(|query| (group, query)))
    {
        let (name, cells) = (GROUPS[group].0, graded(query, group, 1_000_000));
        let inputs: usize = cells.iter().map(|cell| cell.inputs).sum();
        let hits: usize = cells.iter().map(|cell| cell.hits).sum();
        let touching = match query {
            Query::ClosestPoint => String::new(),
            _ => format!("{}%", (100 * hits + inputs / 2) / inputs.max(1)),
        };
        let by_error = |a: &&Cell, b: &&Cell| a.worst.error.total_cmp(&b.worst.error);
        if let Some(cell) = cells.iter().max_by(by_error) {
            println!(
                "| {name} | {query:?} | {inputs} | {touching} | {:.2} | {} | {:?}, {:?} | {:?} |",
                cell.worst.error, cell.worst.aspect, cell.pair.0, cell.pair.1, cell.family,
            );
        }
        all.extend(cells);
    }
    assert_all_pass(&all);
}
