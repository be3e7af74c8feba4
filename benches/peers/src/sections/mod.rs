//! The sections of the table, in order.

#[cfg(feature = "singles")]
mod bevy;
#[cfg(feature = "pairs")]
mod pairs;
#[cfg(feature = "singles")]
mod singles;

use crate::options::Options;
use crate::table::Table;

pub fn run(table: &mut Table, options: &Options) {
    if options.scaling {
        return;
    }
    #[cfg(feature = "singles")]
    {
        singles::rows(table);
        bevy::rows(table);
    }
    #[cfg(feature = "pairs")]
    pairs::rows(table);
}
