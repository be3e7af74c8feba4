//! Every test of the public API that needs no special allocator, in one binary.

mod accuracy;
mod billiards;
mod conventions;
mod convex;
mod creep;
mod crowd;
mod exact_touches;
mod grids;
mod hard_cases;
#[path = "../../examples/common/level.rs"]
mod level;
mod lines_and_planes;
mod manifolds;
mod oracle_check;
mod paths;
mod polyhedra;
mod properties;
mod same_bits;
mod sets;
mod shapes;
mod slide;
mod spoiled;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_sets;
mod support;
mod textbook_faults;
mod totality;
mod triangles;
mod turning;
mod validation;
mod watertight;
mod world;
