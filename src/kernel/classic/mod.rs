//! The textbook queries that have no generic form.

pub(crate) mod lines;
pub(crate) mod planes;
pub(crate) mod polyhedra;
pub(crate) mod ray_triangle;
pub(crate) mod spheres;
pub(crate) mod triangles;
