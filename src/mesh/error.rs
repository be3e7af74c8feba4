//! Why a mesh could not be built.

use core::fmt;

/// Why a [`Mesh`](super::Mesh) could not be built. Triangles and vertices are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeshError {
    /// A triangle uses a vertex that is not there.
    IndexOutOfRange {
        /// The triangle.
        triangle: usize,
        /// The index that it holds.
        index: u32,
        /// How many vertices there are.
        vertex_count: usize,
    },
    /// A vertex has a NaN or infinite coordinate.
    VertexNotFinite {
        /// The vertex. Where triangles were given, corner `c` of triangle `t` is `3 * t + c`.
        vertex: usize,
    },
    /// A vertex has a coordinate beyond ±1e12.
    VertexTooLarge {
        /// The vertex. Where triangles were given, corner `c` of triangle `t` is `3 * t + c`.
        vertex: usize,
    },
    /// A flat list of indices or corners has a length that is no multiple of three.
    IncompleteTriangle {
        /// The length of the list.
        len: usize,
    },
    /// There are more triangles than a mesh can hold.
    TooManyTriangles {
        /// How many there are.
        count: usize,
        /// [`Mesh::MAX_TRIANGLES`](super::Mesh::MAX_TRIANGLES).
        limit: usize,
    },
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::IndexOutOfRange {
                triangle,
                index,
                vertex_count,
            } => write!(
                f,
                "triangle {triangle} uses vertex {index}, but there are only {vertex_count} vertices"
            ),
            Self::VertexNotFinite { vertex } => write!(f, "vertex {vertex} is not finite"),
            Self::VertexTooLarge { vertex } => {
                write!(f, "vertex {vertex} has a coordinate beyond 1e12")
            }
            Self::IncompleteTriangle { len } => write!(
                f,
                "triangle {} is incomplete: the list's length, {len}, is no multiple of three",
                len / 3
            ),
            Self::TooManyTriangles { count, limit } => write!(
                f,
                "{count} triangles are more than the {limit} that a mesh can hold; chain several meshes"
            ),
        }
    }
}

impl core::error::Error for MeshError {}
