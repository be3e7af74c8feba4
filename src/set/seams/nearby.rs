//! The triangles near a shape, among which most of their neighbours are found without a search.

use crate::math::Xyz;
use crate::primitives::Triangle;

/// So that a set of them is a `u64`.
const MAX_NEARBY: usize = 64;

pub(super) struct Nearby {
    /// With their indices.
    triangles: [(usize, Triangle<Xyz>); MAX_NEARBY],
    /// Of the first, the second and the third corners.
    hashes: [[u16; MAX_NEARBY]; 3],
    len: usize,
    /// Whether every triangle has had room.
    pub is_complete: bool,
}

/// Equal for equal corners. Adding zero turns −0 into +0.
#[inline(always)]
fn hash([x, y, z]: Xyz) -> u16 {
    let bits = |coordinate: f32| (coordinate + 0.0).to_bits();
    let mixed = bits(x) ^ bits(y).rotate_right(11) ^ bits(z).rotate_right(21);
    (mixed.wrapping_mul(0x9e37_79b1) >> 16) as u16
}

impl Nearby {
    #[inline(always)]
    pub fn new() -> Self {
        let (a, b, c) = ([0.0; 3], [0.0; 3], [0.0; 3]);
        Self {
            triangles: [(0, Triangle { a, b, c }); MAX_NEARBY],
            hashes: [[0; MAX_NEARBY]; 3],
            len: 0,
            is_complete: true,
        }
    }

    /// Whether there was room.
    #[inline]
    pub fn push(&mut self, index: usize, triangle: &Triangle<Xyz>) -> bool {
        self.is_complete = self.len < MAX_NEARBY;
        if self.is_complete {
            self.triangles[self.len] = (index, *triangle);
            for (hashes, corner) in self.hashes.iter_mut().zip(triangle.vertices()) {
                hashes[self.len] = hash(corner);
            }
            self.len += 1;
        }
        self.is_complete
    }

    pub fn triangles(&self) -> &[(usize, Triangle<Xyz>)] {
        &self.triangles[..self.len]
    }

    /// At least those that have this corner.
    #[inline]
    pub fn with_corner(&self, corner: Xyz) -> impl Iterator<Item = &(usize, Triangle<Xyz>)> {
        let (wanted, [a, b, c], mut places) = (hash(corner), &self.hashes, 0_u64);
        for place in 0..self.len.min(MAX_NEARBY) {
            places |= u64::from((a[place] == wanted) | (b[place] == wanted) | (c[place] == wanted))
                << place;
        }
        core::iter::from_fn(move || {
            let triangle = self.triangles.get(places.trailing_zeros() as usize);
            places &= places.wrapping_sub(1);
            triangle
        })
    }
}
