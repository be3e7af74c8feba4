//! Runs a check over every pair and family of a query, and reports the failures as a table.
//!
//! The `SWEEPCAST_*` variables of docs/accuracy.md narrow or resize a run.
//! Each cell of the table has its own stream of inputs, so narrowing a run does not change them.

use super::answer::Answer;
use super::case::Case;
use super::families::Family;
use super::grade::Grade;
use super::query::Query;
use super::random::Random;
use super::spec::Kind;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

const ROWS_SHOWN: usize = 25;
const INPUTS_SHOWN: usize = 4;

pub type Graded = (Answer, Grade);

/// One query, on one pair, in one family.
pub struct Cell {
    pub query: Query,
    pub pair: (Kind, Kind),
    pub family: Family,
    pub inputs: usize,
    pub hits: usize,
    pub failures: usize,
    pub worst: Grade,
    worst_input: Option<(Case, Answer)>,
}

fn number(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().expect("a whole number"))
}

/// Names ignore case and underscores, and lists take commas.
fn wanted(variable: &str, names: &[String]) -> bool {
    std::env::var(variable).map_or(true, |list| {
        let list = list.replace('_', "");
        let mut entries = list.split(',');
        entries.any(|entry| names.iter().any(|name| name.eq_ignore_ascii_case(entry)))
    })
}

fn selected(query: Query, (a, b): (Kind, Kind), family: Family) -> bool {
    let pair = [
        format!("{a:?}-{b:?}"),
        format!("{a:?}-*"),
        format!("*-{b:?}"),
    ];
    wanted("SWEEPCAST_QUERY", &[format!("{query:?}")])
        && wanted("SWEEPCAST_PAIR", &pair)
        && wanted("SWEEPCAST_FAMILY", &[format!("{family:?}")])
}

/// Grades `inputs` cases for each of the pairs in each of the families.
pub fn survey(
    query: Query,
    pairs: &[(Kind, Kind)],
    families: &[Family],
    inputs: usize,
    check: &dyn Fn(&Case) -> Graded,
) -> Vec<Cell> {
    let inputs = number("SWEEPCAST_INPUTS").map_or(inputs, |count| count as usize);
    let seed = number("SWEEPCAST_SEED").unwrap_or(0);
    let mut cells = Vec::new();
    for &pair in pairs {
        for &family in families.iter().filter(|&&f| selected(query, pair, f)) {
            let place = [query as u8, pair.0 as u8, pair.1 as u8, family as u8];
            let mut random = Random::new(seed << 32 | u64::from(u32::from_le_bytes(place)));
            let mut cell = Cell {
                query,
                pair,
                family,
                inputs,
                hits: 0,
                failures: 0,
                worst: Grade::EXACT,
                worst_input: None,
            };
            for _ in 0..inputs {
                let case = query.draw(pair, family, &mut random);
                let checked = catch_unwind(AssertUnwindSafe(|| check(&case)));
                let (answer, grade) = checked.unwrap_or_else(|_| panic!("{query:?} of {case:?}"));
                cell.hits += usize::from(answer.is_hit());
                cell.failures += usize::from(!grade.passes());
                if grade.is_worse_than(cell.worst) {
                    (cell.worst, cell.worst_input) = (grade, Some((case, answer)));
                }
            }
            cells.push(cell);
        }
    }
    cells
}

/// Surveys every pair and family of the query, and fails if any grade does.
#[track_caller]
pub fn check_all(query: Query, inputs: usize, check: &dyn Fn(&Case) -> Graded) {
    check_pairs(query, &query.pairs(), inputs, check);
}

/// Like `check_all`, for some pairs only.
#[track_caller]
pub fn check_pairs(
    query: Query,
    pairs: &[(Kind, Kind)],
    inputs: usize,
    check: &dyn Fn(&Case) -> Graded,
) {
    assert_all_pass(&survey(query, pairs, &Family::ALL, inputs, check));
}

#[track_caller]
pub fn assert_all_pass(cells: &[Cell]) {
    let mut failed: Vec<&Cell> = cells.iter().filter(|cell| cell.failures > 0).collect();
    failed.sort_by(|a, b| b.worst.error.total_cmp(&a.worst.error));
    assert!(failed.is_empty(), "{}", table(&failed));
}

fn table(failed: &[&Cell]) -> String {
    let pair_name = |cell: &Cell| format!("{:?}-{:?}", cell.pair.0, cell.pair.1);
    let mut text = format!(
        "{} answers fail, in {} cells\n{:<18}{:<20}{:<11}{:>12}{:>11}  aspect\n",
        failed.iter().map(|cell| cell.failures).sum::<usize>(),
        failed.len(),
        "query",
        "pair",
        "family",
        "failures",
        "worst ε·S",
    );
    for cell in failed.iter().take(ROWS_SHOWN) {
        let _ = writeln!(
            text,
            "{:<18}{:<20}{:<11}{:>12}{:>11.2e}  {}",
            format!("{:?}", cell.query),
            pair_name(cell),
            format!("{:?}", cell.family),
            format!("{}/{}", cell.failures, cell.inputs),
            cell.worst.error,
            cell.worst.aspect,
        );
    }
    // One input for each way of failing, from the plainest family that has it.
    let mut examples = failed.to_vec();
    examples.sort_by_key(|cell| (cell.worst.aspect, cell.family as u8));
    examples.dedup_by_key(|cell| cell.worst.aspect);
    for cell in examples.into_iter().take(INPUTS_SHOWN) {
        let (case, answer) = cell.worst_input.expect("a failure has an input");
        let _ = writeln!(
            text,
            "\n{}, {:.2e}: SWEEPCAST_QUERY={:?} SWEEPCAST_PAIR={} SWEEPCAST_FAMILY={:?}\n  {case:?}\n  {answer:?}",
            cell.worst.aspect,
            cell.worst.error,
            cell.query,
            pair_name(cell),
            cell.family,
        );
    }
    text
}
