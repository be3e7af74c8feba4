//! A list of polygons, in one array.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use glam::DVec3;

use crate::math::{Xyz, exact};

/// Each face is a list of vertex indices, counter-clockwise seen from outside.
#[derive(Clone, PartialEq)]
pub(crate) struct Faces {
    /// Those of all faces, one face after the other.
    pub corners: Vec<u32>,
    /// Where each face starts in `corners`, and where the last one ends.
    starts: Vec<usize>,
}

impl Faces {
    pub fn none() -> Self {
        Self {
            corners: Vec::new(),
            starts: vec![0],
        }
    }

    pub fn with_capacity(faces: usize, corners: usize) -> Self {
        let mut starts = Vec::with_capacity(faces + 1);
        starts.push(0);
        Self {
            corners: Vec::with_capacity(corners),
            starts,
        }
    }

    pub fn from_lists(lists: &[impl AsRef<[u32]>]) -> Self {
        let corners = lists.iter().map(|list| list.as_ref().len()).sum();
        let mut faces = Self::with_capacity(lists.len(), corners);
        for list in lists {
            faces.corners.extend_from_slice(list.as_ref());
            faces.end_face();
        }
        faces
    }

    /// The front and the back of a polygon. The back's sides are the front's, in reverse.
    pub fn of_polygon(ring: &[u32]) -> Self {
        let mut back = ring.to_vec();
        back[1..].reverse();
        Self::from_lists(&[ring, &back])
    }

    /// Makes a face of the corners that were pushed since the last one.
    #[inline]
    pub fn end_face(&mut self) {
        self.starts.push(self.corners.len());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a face is in `corners`.
    #[inline]
    pub fn range(&self, face: usize) -> Range<usize> {
        self.starts[face]..self.starts[face + 1]
    }

    #[inline]
    pub fn get(&self, face: usize) -> &[u32] {
        &self.corners[self.range(face)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.len()).map(|face| self.get(face))
    }

    /// The [`area_normal`] of each.
    pub fn area_normals(&self, vertices: &[Xyz]) -> impl Iterator<Item = DVec3> {
        self.iter().map(|face| area_normal(face, vertices))
    }

    /// The same faces, running the other way round.
    pub fn reversed(&self) -> Self {
        let mut faces = self.clone();
        for face in 0..self.len() {
            faces.corners[self.range(face)].reverse();
        }
        faces
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<u32>() * self.corners.capacity() + size_of::<usize>() * self.starts.capacity()
    }
}

impl fmt::Debug for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The vertex indices at the two ends of each side of a face.
pub(crate) fn sides(face: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    let corners = face.iter().map(|&index| index as usize);
    corners.clone().zip(corners.cycle().skip(1))
}

/// The triangles between a face's first corner and its other sides.
pub(super) fn fan(face: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    face.windows(2)
        .skip(1)
        .map(|side| [face[0], side[0], side[1]])
}

#[inline]
pub(super) fn positions(triangle: [u32; 3], vertices: &[Xyz]) -> [Xyz; 3] {
    let [a, b, c] = triangle;
    [
        vertices[a as usize],
        vertices[b as usize],
        vertices[c as usize],
    ]
}

/// A face's outward normal, twice as long as its area. It is accurate for slivers too.
pub(super) fn area_normal(face: &[u32], vertices: &[Xyz]) -> DVec3 {
    fan(face)
        .map(|triangle| exact::area_normal(positions(triangle, vertices)))
        .sum()
}
