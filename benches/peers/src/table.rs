//! The rows, their targets, and the table as text and as Markdown.

use crate::options::Options;
use crate::race::{Outcome, Race};

/// Below this share of equal answers, the contenders are not doing the same work.
const LEAST_AGREEMENT: f64 = 0.99;

/// Each column's heading, and its width in the terminal.
const COLUMNS: [(&str, usize); 8] = [
    ("Query", 46),
    ("sweepcast", 11),
    ("Peer", 11),
    ("Ratio", 7),
    ("Target", 7),
    ("Met", 4),
    ("Hits", 5),
    ("Agree", 9),
];

/// What a row must reach.
#[derive(Clone, Copy)]
pub enum Target {
    /// The row only informs.
    None,
    /// At least so many times faster than the peer.
    Times(f64),
    /// A cost of at most this, whatever the peer's.
    AtMost(f64),
}

pub struct Row {
    /// The first word names the section.
    pub name: String,
    pub target: Target,
    pub outcome: Outcome,
}

impl Row {
    /// Whether the target is met, if there is one.
    pub fn met(&self) -> Option<bool> {
        match self.target {
            Target::None => None,
            Target::Times(ratio) => Some(self.outcome.ratio() >= ratio),
            Target::AtMost(cost) => Some(self.outcome.ours <= cost),
        }
    }

    fn disagrees(&self) -> bool {
        let agreement = self.outcome.agreement;
        agreement.is_some_and(|share| share < LEAST_AGREEMENT)
    }

    fn cells(&self) -> [String; 8] {
        let outcome = &self.outcome;
        let percent = |share: Option<f64>, decimals: usize| {
            share.map_or(String::new(), |share| {
                format!("{:.decimals$}%", share * 100.0)
            })
        };
        let warning = if self.disagrees() { "! " } else { "" };
        [
            self.name.clone(),
            format!("{} {}", figure(outcome.ours), outcome.unit),
            format!("{} {}", figure(outcome.theirs), outcome.unit),
            figure(outcome.ratio()),
            match self.target {
                Target::None => String::new(),
                Target::Times(ratio) => ratio.to_string(),
                Target::AtMost(cost) => format!("≤ {cost} {}", outcome.unit),
            },
            self.met()
                .map_or("", |met| if met { "yes" } else { "NO" })
                .into(),
            percent(outcome.hits, 0),
            format!("{warning}{}", percent(outcome.agreement, 2)),
        ]
    }
}

/// A number with about three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

fn headings() -> [String; 8] {
    COLUMNS.map(|(heading, _)| heading.into())
}

fn print_line(cells: &[String; 8]) {
    let mut line = format!("{:<1$}", cells[0], COLUMNS[0].1);
    for (cell, (_, width)) in cells.iter().zip(COLUMNS).skip(1) {
        line += &format!(" {cell:>width$}");
    }
    println!("{}", line.trim_end());
}

/// Runs the chosen rows, and prints each as it ends.
pub struct Table<'a> {
    options: &'a Options,
    rows: Vec<Row>,
    /// The rows of the pass before, which hold the least times so far.
    earlier: Vec<Row>,
}

impl<'a> Table<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            rows: Vec::new(),
            earlier: Vec::new(),
        }
    }

    pub fn start_pass(&mut self) {
        self.earlier = std::mem::take(&mut self.rows);
    }

    /// Adds a row if the command line chose it. Make the inputs inside `measure`, so that a row
    /// that is left out costs nothing.
    pub fn row(&mut self, name: &str, target: Target, measure: impl FnOnce(Race) -> Outcome) {
        if self.options.selects(name) {
            let least_rounds = self.options.rounds;
            self.push(Row {
                name: name.into(),
                target,
                outcome: measure(Race { least_rounds }),
            });
        }
    }

    fn push(&mut self, mut row: Row) {
        if let Some(earlier) = self.earlier.get(self.rows.len()) {
            row.outcome.ours = row.outcome.ours.min(earlier.outcome.ours);
            row.outcome.theirs = row.outcome.theirs.min(earlier.outcome.theirs);
        }
        if self.rows.is_empty() {
            print_line(&headings());
        }
        print_line(&row.cells());
        self.rows.push(row);
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn summary(&self) -> String {
        let count = |test: fn(&Row) -> bool| self.rows.iter().filter(|row| test(row)).count();
        format!(
            "{} of {} targets met. Rows that agree on under {}% of the answers (!): {}.",
            count(|row| row.met() == Some(true)),
            count(|row| row.met().is_some()),
            LEAST_AGREEMENT * 100.0,
            count(Row::disagrees),
        )
    }

    pub fn markdown(&self) -> String {
        let line = |cells: [String; 8]| format!("| {} |\n", cells.join(" | "));
        let rule = format!("|---|{}\n", "--:|".repeat(COLUMNS.len() - 1));
        let body: String = self.rows.iter().map(|row| line(row.cells())).collect();
        line(headings()) + &rule + &body
    }
}
