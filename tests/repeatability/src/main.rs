//! Prints the answers to many queries, one a line. Every build must print the same bytes.
//!
//! `Debug` writes an `f32` so that it reads back exactly, the sign of a zero included.

mod grids;
mod hulls;
mod inputs;
#[path = "../../../examples/common/level.rs"]
mod level;
mod pairs;
mod sets;
mod world;

use std::fmt::Debug;
use std::io::{BufWriter, StdoutLock, Write};

use inputs::{FAMILIES, Inputs};

/// The list of answers.
struct Answers {
    output: BufWriter<StdoutLock<'static>>,
    family: &'static str,
}

impl Answers {
    fn add(&mut self, query: &str, answer: &dyn Debug) {
        writeln!(self.output, "{} {query}: {answer:?}", self.family).expect("the output is open");
    }
}

/// Adds the result of each call, under the call's own text.
macro_rules! record {
    ($answers:expr; $($call:expr),+ $(,)?) => {
        $($answers.add(stringify!($call), &$call);)+
    };
}
pub(crate) use record;

fn main() -> std::io::Result<()> {
    let mut answers = Answers {
        output: BufWriter::new(std::io::stdout().lock()),
        family: "level",
    };
    sets::level(&mut answers);
    sets::walks(&mut answers);
    for family in FAMILIES {
        answers.family = family.name;
        let mut inputs = Inputs::new(family);
        for _ in 0..1_500 {
            pairs::any_pair(&mut answers, &mut inputs);
        }
        for _ in 0..500 {
            pairs::classic(&mut answers, &mut inputs);
        }
        hulls::built(&mut answers, &mut inputs);
        sets::batches(&mut answers, &mut inputs);
        sets::box_tree(&mut answers, &mut inputs);
        world::history(&mut answers, &mut inputs);
        grids::history(&mut answers, &mut inputs);
    }
    answers.output.flush()
}
