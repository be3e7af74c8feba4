//! What the tests share: the oracle, the generators and the graders.

pub mod answer;
pub mod axis_search;
pub mod body;
pub mod case;
pub mod families;
pub mod grade;
pub mod grade_motion;
pub mod hostile;
pub mod named;
pub mod oracle;
pub mod polyhedra;
pub mod query;
pub mod random;
pub mod spec;
pub mod specials;
pub mod survey;
