//! Building polyhedra, and what every convex shape tells of itself.

mod clouds;
mod from_points;
mod given_faces;
mod grade;
mod in_world;
mod limited;
mod mass;
mod outline;
mod queries;
mod scaled;
mod separating;
mod shapes;
#[cfg(feature = "serde")]
mod stored;
