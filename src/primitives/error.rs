//! What can be wrong with a shape.

use core::fmt;

/// Why a shape is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeError {
    /// A field is NaN or infinite.
    NotFinite {
        /// The field's name.
        field: &'static str,
    },
    /// A radius or an extent is below zero.
    Negative {
        /// The field's name.
        field: &'static str,
    },
    /// A box's `min` is above its `max`.
    MinAboveMax {
        /// 0, 1 or 2 for x, y or z.
        axis: usize,
    },
    /// A field is beyond 1e12, where accuracy is no longer promised.
    TooLarge {
        /// The field's name.
        field: &'static str,
    },
    /// A normal or a quaternion is zero, so it cannot be normalised.
    ZeroLength {
        /// The field's name.
        field: &'static str,
    },
    /// An angle in radians is above a right angle, as one given in degrees would be.
    AboveRightAngle {
        /// The field's name.
        field: &'static str,
    },
    /// A polyhedron has fewer than four faces.
    TooFewFaces {
        /// How many it has.
        count: usize,
    },
    /// A polyhedron's vertex, or a point to build one from, has a NaN or infinite coordinate.
    VertexNotFinite {
        /// The vertex's index.
        vertex: usize,
    },
    /// A polyhedron's vertex has a coordinate beyond ±1e12.
    VertexTooLarge {
        /// The vertex's index.
        vertex: usize,
    },
    /// A polyhedron's face names a vertex that does not exist.
    IndexOutOfRange {
        /// The face's index.
        face: usize,
        /// The index that it holds.
        index: u32,
        /// How many vertices there are.
        vertex_count: usize,
    },
    /// A polyhedron's face has fewer than three corners, or no area.
    DegenerateFace {
        /// The face's index.
        face: usize,
    },
    /// A corner of a polyhedron's face lies off that face's plane.
    NotPlanar {
        /// The face's index.
        face: usize,
        /// The corner's vertex index.
        vertex: usize,
    },
    /// A vertex lies in front of a face: the polyhedron is concave, or the face is clockwise.
    NotConvex {
        /// The face's index.
        face: usize,
        /// The vertex's index.
        vertex: usize,
    },
    /// An edge of a polyhedron's face is not shared with exactly one other face.
    NotClosed {
        /// The face's index.
        face: usize,
        /// The vertex at which the edge starts.
        vertex: usize,
    },
    /// There are more parts than a compound can hold.
    TooManyParts {
        /// [`Compound::MAX_PARTS`](crate::Compound::MAX_PARTS).
        limit: usize,
    },
    /// A collider's scale is zero on an axis.
    ZeroScale {
        /// 0, 1 or 2 for x, y or z.
        axis: usize,
    },
    /// A collider's scale has magnitudes that differ, and its geometry takes only equal ones.
    UnevenScale,
    /// There are no points to build a hull from.
    NoPoints,
    /// There are more points or vertices than a polyhedron is built from.
    TooManyPoints {
        /// [`ConvexPolyhedron::MAX_POINTS`](crate::ConvexPolyhedron::MAX_POINTS).
        limit: usize,
    },
}

/// Ends the message of each fault in a polyhedron's faces.
const USE_FROM_POINTS: &str = "`ConvexPolyhedron::from_points` needs only the vertices";

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |axis: usize| *["x", "y", "z"].get(axis).unwrap_or(&"unknown");
        match *self {
            Self::NotFinite { field } => write!(f, "`{field}` is not finite"),
            Self::Negative { field } => write!(f, "`{field}` is negative"),
            Self::MinAboveMax { axis } => {
                write!(f, "`min` is above `max` on the {} axis", name(axis))
            }
            Self::TooLarge { field } => write!(f, "`{field}` is beyond 1e12"),
            Self::ZeroLength { field } => write!(f, "`{field}` is zero and cannot be normalised"),
            Self::AboveRightAngle { field } => {
                write!(f, "`{field}` is above a right angle; it is in radians")
            }
            Self::TooFewFaces { count } => {
                write!(
                    f,
                    "a polyhedron needs at least 4 faces, but has {count}; {USE_FROM_POINTS}"
                )
            }
            Self::VertexNotFinite { vertex } => write!(f, "vertex {vertex} is not finite"),
            Self::VertexTooLarge { vertex } => write!(f, "vertex {vertex} is beyond 1e12"),
            Self::IndexOutOfRange {
                face,
                index,
                vertex_count,
            } => write!(
                f,
                "face {face} uses vertex {index}, but there are only {vertex_count} vertices"
            ),
            Self::DegenerateFace { face } => {
                write!(
                    f,
                    "face {face} has fewer than 3 corners, or no area; {USE_FROM_POINTS}"
                )
            }
            Self::NotPlanar { face, vertex } => {
                write!(
                    f,
                    "face {face} is not flat: vertex {vertex} lies off its plane; {USE_FROM_POINTS}"
                )
            }
            Self::NotConvex { face, vertex } => write!(
                f,
                "vertex {vertex} lies in front of face {face}: \
                 the shape is not convex, or the face is clockwise; {USE_FROM_POINTS}"
            ),
            Self::NotClosed { face, vertex } => write!(
                f,
                "the edge of face {face} that starts at vertex {vertex} \
                 is not shared with exactly one other face; {USE_FROM_POINTS}"
            ),
            Self::TooManyParts { limit } => write!(f, "a compound holds at most {limit} parts"),
            Self::ZeroScale { axis } => write!(f, "`scale` is zero on the {} axis", name(axis)),
            Self::UnevenScale => write!(
                f,
                "`scale` must have three equal magnitudes for this geometry"
            ),
            Self::NoPoints => write!(f, "a hull needs at least one point, but there are none"),
            Self::TooManyPoints { limit } => {
                write!(f, "a polyhedron is built from at most {limit} points")
            }
        }
    }
}

impl core::error::Error for ShapeError {}
