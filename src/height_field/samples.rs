//! A height field's heights and holes, and the triangles that they make.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use glam::{UVec3, Vec3A};

use crate::grid::{GridError, Lattice, MAX_MEMBERS};
use crate::math::{Xyz, max, min};
use crate::primitives::{MAX_COORDINATE, Triangle};

/// Rows are read five at a time, which from the last cell goes this far past the end.
const PADDING: usize = 3;

/// The least and the greatest y of some triangles.
pub(super) type Span = [f32; 2];

/// That of no triangle. It passes no slab test, and changes no span that it is merged with.
pub(super) const NO_SPAN: Span = [f32::INFINITY, f32::NEG_INFINITY];

#[inline(always)]
fn merged(one: Span, other: Span) -> Span {
    [min(one[0], other[0]), max(one[1], other[1])]
}

/// Merges `width` by `width` spans, up to `last`. Beyond that the last one is taken again, so that the
/// loops have a fixed length.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn merge_square(
    first: UVec3,
    width: u32,
    last: UVec3,
    span_at: impl Fn(UVec3) -> Span,
) -> Span {
    let mut span = NO_SPAN;
    for z in 0..width {
        let mut row = NO_SPAN;
        for x in 0..width {
            row = merged(row, span_at((first + UVec3::new(x, 0, z)).min(last)));
        }
        span = merged(span, row);
    }
    span
}

/// Cells and samples are `UVec3`s whose y is 0.
#[derive(Clone, PartialEq)]
pub(super) struct Samples {
    /// Its one layer of cells is tall enough for any height.
    pub lattice: Lattice,
    /// The y that heights count from.
    pub base: f32,
    heights: Box<[f32]>,
    /// A bit for each cell, in the order of their numbers.
    holes: Box<[u64]>,
    hole_count: usize,
}

impl Samples {
    pub fn new(
        origin: Xyz,
        cell_size: [f32; 2],
        samples: [usize; 2],
        heights: &[f32],
    ) -> Result<Self, GridError> {
        let mut lattice = checked_lattice(origin, cell_size, samples)?;
        (lattice.origin.y, lattice.step.y) = (-2.0 * MAX_COORDINATE, 4.0 * MAX_COORDINATE);
        let (len, expected) = (heights.len(), samples[0] * samples[1]);
        if len != expected {
            let field = "heights";
            return Err(GridError::WrongLength {
                field,
                len,
                expected,
            });
        }
        let base = origin[1];
        if let Some(index) = heights.iter().position(|&y| !is_in_range(base, y)) {
            let sample = [index % samples[0], index / samples[0]];
            return Err(height_error(sample, heights[index]));
        }
        let mut padded = Vec::with_capacity(len + PADDING);
        padded.extend_from_slice(heights);
        padded.extend([0.0; PADDING]);
        Ok(Self {
            lattice,
            base,
            heights: padded.into(),
            holes: vec![0; lattice.counts.element_product().div_ceil(64) as usize].into(),
            hole_count: 0,
        })
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.heights) + size_of_val(&*self.holes)
    }

    /// The number of samples along each axis.
    #[inline(always)]
    pub fn counts(&self) -> UVec3 {
        self.lattice.counts + UVec3::new(1, 0, 1)
    }

    pub fn heights(&self) -> &[f32] {
        &self.heights[..self.heights.len() - PADDING]
    }

    #[inline(always)]
    fn place(&self, sample: UVec3) -> usize {
        (sample.z * self.counts().x + sample.x) as usize
    }

    /// Up to five heights along x, from the least corner of a cell on, or from `rows` further along
    /// z. Those outside the field mean nothing.
    #[inline(always)]
    pub fn row<const N: usize>(&self, cell: UVec3, rows: u32) -> &[f32; N] {
        let sample = cell.with_z((cell.z + rows).min(self.lattice.counts.z));
        let row = self.heights[self.place(sample)..].first_chunk();
        row.expect("the heights are padded")
    }

    #[inline(always)]
    pub fn height(&self, sample: UVec3) -> f32 {
        self.heights[self.place(sample)]
    }

    /// The height must be [in range](is_in_range).
    pub fn set_height(&mut self, sample: UVec3, height: f32) {
        self.heights[self.place(sample)] = height;
    }

    /// Half the index of the cell's first triangle.
    #[inline(always)]
    pub fn number(&self, cell: UVec3) -> usize {
        (cell.z * self.lattice.counts.x + cell.x) as usize
    }

    #[inline(always)]
    pub fn is_hole(&self, cell: UVec3) -> bool {
        // Most fields have no hole, and then a query reads no bits.
        self.hole_count != 0
            && self.holes[self.number(cell) / 64] >> (self.number(cell) % 64) & 1 != 0
    }

    pub fn set_hole(&mut self, cell: UVec3, is_hole: bool) {
        if self.is_hole(cell) != is_hole {
            let number = self.number(cell);
            self.holes[number / 64] ^= 1 << (number % 64);
            self.hole_count = self.hole_count + usize::from(is_hole) - usize::from(!is_hole);
        }
    }

    /// The first (0) or the second (1) triangle of a cell, hole or not.
    #[inline(always)]
    pub fn triangle(&self, cell: UVec3, which: u32) -> Triangle<Xyz> {
        // The second has the first's `b`, with its `a` and `c` moved one sample on.
        let corner = |x: u32, z: u32| {
            let sample = cell + UVec3::new(x, 0, z);
            let [x, _, z] = self.lattice.corner(sample);
            [x, self.base + self.height(sample), z]
        };
        Triangle {
            a: corner(which, 0),
            b: corner(0, 1),
            c: corner(1, which),
        }
    }

    /// That of the triangles of `WIDTH` by `WIDTH` cells, as far as they are in the field.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn span<const WIDTH: u32>(&self, first: UVec3) -> Span {
        let of_corners = |first: UVec3, cells: u32| {
            merge_square(first, cells + 1, self.lattice.counts, |at| {
                [self.height(at); 2]
            })
        };
        let [low, high] = match self.hole_count {
            0 => of_corners(first, WIDTH),
            _ => merge_square(first, WIDTH, self.lattice.counts - 1, |cell| {
                if self.is_hole(cell) {
                    NO_SPAN
                } else {
                    of_corners(cell, 1)
                }
            }),
        };
        [self.base + low, self.base + high]
    }

    /// The surface's y. On the border between a hole and a cell that is none, that cell counts.
    pub fn height_at(&self, [x, z]: [f32; 2]) -> Option<f32> {
        let last = UVec3::new(
            self.lattice.last_cell_up_to(0, x),
            0,
            self.lattice.last_cell_up_to(2, z),
        );
        let steps_back = [UVec3::ZERO, UVec3::X, UVec3::Z, UVec3::X + UVec3::Z];
        steps_back.into_iter().find_map(|back| {
            let cell = last.saturating_sub(back);
            let aabb = self.lattice.cell(cell);
            let u = fraction(x, aabb.min[0], aabb.max[0])?;
            let v = fraction(z, aabb.min[2], aabb.max[2])?;
            let y = |x: u32, z: u32| f64::from(self.base + self.height(cell + UVec3::new(x, 0, z)));
            // Barycentric weights, which give a corner's own y exactly.
            let y = match u + v <= 1.0 {
                true => (1.0 - u - v) * y(0, 0) + u * y(1, 0) + v * y(0, 1),
                false => (u + v - 1.0) * y(1, 1) + (1.0 - v) * y(1, 0) + (1.0 - u) * y(0, 1),
            };
            (!self.is_hole(cell)).then_some(y as f32)
        })
    }
}

/// How far `value` is from `low` to `high`, if it is between them.
#[inline]
fn fraction(value: f32, low: f32, high: f32) -> Option<f64> {
    let (offset, width) = (
        f64::from(value) - f64::from(low),
        f64::from(high) - f64::from(low),
    );
    (low..=high)
        .contains(&value)
        .then(|| if width > 0.0 { offset / width } else { 0.0 })
}

fn checked_lattice(
    origin: Xyz,
    [size_x, size_z]: [f32; 2],
    samples: [usize; 2],
) -> Result<Lattice, GridError> {
    for (axis, count) in [0, 2].into_iter().zip(samples) {
        if count < 2 {
            return Err(GridError::TooFewSamples { axis, count });
        }
    }
    let ([along_x, along_z], limit) = (samples.map(|count| count - 1), MAX_MEMBERS);
    if along_x.saturating_mul(along_z) > limit / 2 {
        return Err(GridError::TooManyTriangles { samples, limit });
    }
    let lattice = Lattice {
        origin: origin.into(),
        step: Vec3A::new(size_x, 1.0, size_z),
        counts: UVec3::new(along_x as u32, 1, along_z as u32),
    };
    lattice.validate("cell_size").map(|()| lattice)
}

/// An `f32` sum is the `f64` one rounded once.
#[inline]
pub(super) fn is_in_range(base: f32, height: f32) -> bool {
    (base + height).abs() <= MAX_COORDINATE
}

/// For a height that is not [in range](is_in_range).
pub(super) fn height_error(sample: [usize; 2], height: f32) -> GridError {
    match height.is_finite() {
        true => GridError::HeightTooLarge { sample },
        false => GridError::HeightNotFinite { sample },
    }
}
