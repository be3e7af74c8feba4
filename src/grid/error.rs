//! Why a grid could not be built or changed.

use core::fmt;

/// Why a [`HeightField`](crate::HeightField) or [`Voxels`](crate::Voxels) could not be built or
/// changed. An `axis` is 0 for x, 1 for y and 2 for z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridError {
    /// A height field has fewer than two samples along an axis, and so no cell.
    TooFewSamples {
        /// The axis.
        axis: usize,
        /// How many there are.
        count: usize,
    },
    /// Voxels have a dimension of zero.
    ZeroDimension {
        /// The axis.
        axis: usize,
    },
    /// A height field has more triangles than a grid can hold.
    TooManyTriangles {
        /// Its samples along x and z.
        samples: [usize; 2],
        /// [`HeightField::MAX_TRIANGLES`](crate::HeightField::MAX_TRIANGLES).
        limit: usize,
    },
    /// There are more voxels than a grid can hold.
    TooManyVoxels {
        /// Their number along each axis.
        dimensions: [usize; 3],
        /// [`Voxels::MAX_VOXELS`](crate::Voxels::MAX_VOXELS).
        limit: usize,
    },
    /// The size of a cell or a voxel is zero, negative or not finite.
    InvalidSize {
        /// `cell_size` or `voxel_size`.
        field: &'static str,
        /// The axis.
        axis: usize,
    },
    /// The origin has a NaN or infinite coordinate.
    OriginNotFinite {
        /// The axis.
        axis: usize,
    },
    /// The origin, or the far side of the grid, is beyond ±1e12.
    TooLarge {
        /// The axis.
        axis: usize,
    },
    /// A list has another length than the grid calls for.
    WrongLength {
        /// `heights`, or the `bits` of stored voxels.
        field: &'static str,
        /// Its length.
        len: usize,
        /// The length that it must have.
        expected: usize,
    },
    /// A height is NaN or infinite.
    HeightNotFinite {
        /// The sample.
        sample: [usize; 2],
    },
    /// A height puts its sample beyond ±1e12.
    HeightTooLarge {
        /// The sample.
        sample: [usize; 2],
    },
    /// A sample is outside the height field.
    SampleOutOfRange {
        /// The sample.
        sample: [usize; 2],
        /// How many there are along x and z.
        samples: [usize; 2],
    },
    /// A cell is outside the height field.
    CellOutOfRange {
        /// The cell.
        cell: [usize; 2],
        /// How many there are along x and z.
        cells: [usize; 2],
    },
    /// A voxel is outside the grid.
    VoxelOutOfRange {
        /// The voxel.
        voxel: [usize; 3],
        /// How many there are along each axis.
        dimensions: [usize; 3],
    },
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |axis: usize| ['x', 'y', 'z'][axis.min(2)];
        match *self {
            Self::TooFewSamples { axis, count } => write!(
                f,
                "`samples` is {count} along {}, but must be at least 2",
                name(axis)
            ),
            Self::ZeroDimension { axis } => write!(f, "`dimensions` is 0 along {}", name(axis)),
            Self::TooManyTriangles {
                samples: [x, z],
                limit,
            } => write!(
                f,
                "`samples` of {x} × {z} make more than the {limit} triangles that a height field can hold"
            ),
            Self::TooManyVoxels {
                dimensions: [x, y, z],
                limit,
            } => write!(
                f,
                "`dimensions` of {x} × {y} × {z} make more than the {limit} voxels that a grid can hold"
            ),
            Self::InvalidSize { field, axis } => write!(
                f,
                "`{field}` along {} must be positive and finite",
                name(axis)
            ),
            Self::OriginNotFinite { axis } => {
                write!(f, "the {} of `origin` is not finite", name(axis))
            }
            Self::TooLarge { axis } => write!(
                f,
                "the grid's origin or far side is beyond 1e12 along {}",
                name(axis)
            ),
            Self::WrongLength {
                field,
                len,
                expected,
            } => write!(
                f,
                "`{field}` has a length of {len}, but the grid needs {expected}"
            ),
            Self::HeightNotFinite { sample } => {
                write!(f, "the height of sample {sample:?} is not finite")
            }
            Self::HeightTooLarge { sample } => {
                write!(f, "the height of sample {sample:?} puts it beyond 1e12")
            }
            Self::SampleOutOfRange {
                sample,
                samples: [x, z],
            } => write!(f, "sample {sample:?} is outside the {x} × {z} samples"),
            Self::CellOutOfRange {
                cell,
                cells: [x, z],
            } => write!(f, "cell {cell:?} is outside the {x} × {z} cells"),
            Self::VoxelOutOfRange {
                voxel,
                dimensions: [x, y, z],
            } => write!(f, "voxel {voxel:?} is outside the {x} × {y} × {z} voxels"),
        }
    }
}

impl core::error::Error for GridError {}
