//! Sets made from other sets, without copying them.

mod chain;
mod filtered;
mod instance;
mod placed;

pub use chain::Chain;
pub use filtered::Filtered;
pub(crate) use instance::Instance;
pub use placed::Placed;
