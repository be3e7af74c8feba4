//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;

const USAGE: &str = "\
Usage: sweepcast-peers [FILTER]... [OPTIONS]

A row runs if its name holds every word of some FILTER, as in
'single sweep' 'pair capsule-obb'. With no filter, all rows run.

  --rounds N       time each side at least N times [default: 3]
  --passes N       run the table N times and keep the least times, on a noisy machine
  --scaling        race on terrains of up to 10 million triangles, large grids and large hulls, instead
  --markdown FILE  also write the table as Markdown
  --chart FILE     also write a chart of the ratios, as SVG

SWEEPCAST_LEVELS names a directory that holds dungeon.obj.
Without it, a generated level stands in.";

pub struct Options {
    filters: Vec<String>,
    pub rounds: u32,
    pub passes: u32,
    pub scaling: bool,
    pub markdown: Option<PathBuf>,
    pub chart: Option<PathBuf>,
}

impl Options {
    pub fn from_arguments() -> Result<Self, lexopt::Error> {
        let mut options = Self {
            filters: Vec::new(),
            rounds: 3,
            passes: 1,
            scaling: false,
            markdown: None,
            chart: None,
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Value(filter) => options.filters.push(filter.string()?),
                Long("rounds") => options.rounds = parser.value()?.parse()?,
                Long("passes") => options.passes = parser.value()?.parse()?,
                Long("scaling") => options.scaling = true,
                Long("markdown") => options.markdown = Some(parser.value()?.into()),
                Long("chart") => options.chart = Some(parser.value()?.into()),
                Short('h') | Long("help") => {
                    println!("{USAGE}");
                    std::process::exit(0);
                }
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(options)
    }

    /// Whether the row of this name is to run.
    pub fn selects(&self, name: &str) -> bool {
        let matches = |filter: &String| filter.split_whitespace().all(|word| name.contains(word));
        self.filters.is_empty() || self.filters.iter().any(matches)
    }
}
