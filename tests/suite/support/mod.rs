//! What the tests share: the oracle, the generators and the graders.

pub mod body;
pub mod case;
pub mod families;
pub mod oracle;
pub mod random;
pub mod spec;
