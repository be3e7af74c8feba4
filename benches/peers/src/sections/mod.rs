//! The sections of the table, in order.

#[cfg(feature = "sets")]
mod batches;
#[cfg(feature = "singles")]
mod bevy;
#[cfg(feature = "world")]
mod box_tree;
#[cfg(feature = "convex")]
mod convex;
#[cfg(feature = "pairs")]
mod every_pair;
#[cfg(feature = "world")]
mod game_frame;
#[cfg(feature = "hulls")]
mod hulls;
#[cfg(feature = "manifolds")]
mod manifolds;
#[cfg(feature = "sets")]
mod meshes;
#[cfg(feature = "mover")]
mod mover;
#[cfg(feature = "pairs")]
mod pairs;
#[cfg(feature = "singles")]
mod singles;
#[cfg(feature = "terrain")]
mod terrain;
#[cfg(feature = "turning")]
mod turning;
#[cfg(feature = "variants")]
mod variants;
#[cfg(feature = "world")]
mod world;

use crate::options::Options;
use crate::table::Table;

pub fn run(table: &mut Table, options: &Options) {
    if options.scaling {
        #[cfg(feature = "sets")]
        meshes::scaling(table);
        #[cfg(feature = "terrain")]
        terrain::scaling(table);
        #[cfg(feature = "hulls")]
        hulls::scaling(table);
        return;
    }
    #[cfg(feature = "singles")]
    {
        singles::rows(table);
        bevy::rows(table);
    }
    #[cfg(feature = "pairs")]
    pairs::rows(table);
    #[cfg(feature = "variants")]
    variants::rows(table);
    #[cfg(feature = "convex")]
    convex::rows(table);
    #[cfg(feature = "turning")]
    turning::rows(table);
    #[cfg(feature = "hulls")]
    hulls::rows(table);
    #[cfg(feature = "manifolds")]
    manifolds::rows(table);
    #[cfg(feature = "sets")]
    {
        batches::rows(table);
        meshes::rows(table);
    }
    #[cfg(feature = "terrain")]
    terrain::rows(table);
    #[cfg(feature = "world")]
    box_tree::rows(table);
    #[cfg(feature = "world")]
    world::rows(table);
    #[cfg(feature = "mover")]
    mover::rows(table);
    #[cfg(feature = "world")]
    game_frame::rows(table);
}
