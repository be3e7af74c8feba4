//! Sets made from other sets, without copying them.

mod chain;
mod filtered;
mod placed;

pub use chain::Chain;
pub use filtered::Filtered;
pub use placed::Placed;
