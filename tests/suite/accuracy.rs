//! Every generic query, on every pair and in every family, stays within 8·ε·S of the oracle.

use crate::support::families::Family;
use crate::support::grade::grade;
use crate::support::query::Query;
use crate::support::survey::{Cell, assert_all_pass, survey};

/// About `inputs` in all, spread evenly over the pairs and families.
fn graded(query: Query, inputs: usize) -> Vec<Cell> {
    let pairs = query.pairs();
    let each = inputs.div_ceil(pairs.len() * Family::ALL.len());
    survey(query, &pairs, &Family::ALL, each, &|case| {
        let answer = query.ask(case);
        (answer, grade(query, case, &answer))
    })
}

macro_rules! within_the_bound {
    ($($name:ident: $query:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            assert_all_pass(&graded(Query::$query, 200_000));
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
    println!("| Query | Inputs | Touching | Worst, ε·S | In what | Pair | Family |");
    println!("|---|--:|--:|--:|---|---|---|");
    let mut all = Vec::new();
    for query in Query::ALL {
        let cells = graded(query, 1_000_000);
        let inputs: usize = cells.iter().map(|cell| cell.inputs).sum();
        let hits: usize = cells.iter().map(|cell| cell.hits).sum();
        let touching = match query {
            Query::ClosestPoint => String::new(),
            _ => format!("{}%", (100 * hits + inputs / 2) / inputs),
        };
        let by_error = |a: &&Cell, b: &&Cell| a.worst.error.total_cmp(&b.worst.error);
        if let Some(cell) = cells.iter().max_by(by_error) {
            println!(
                "| {query:?} | {inputs} | {touching} | {:.2} | {} | {:?}, {:?} | {:?} |",
                cell.worst.error, cell.worst.aspect, cell.pair.0, cell.pair.1, cell.family,
            );
        }
        all.extend(cells);
    }
    assert_all_pass(&all);
}
