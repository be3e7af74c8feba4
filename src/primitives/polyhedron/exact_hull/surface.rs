//! A closed surface of polygons, as half-edges.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::iter::successors;

use crate::math::sort_by_key;
use crate::primitives::polyhedron::faces::Faces;

/// The label of a face that is in no group yet.
pub(crate) const UNGROUPED: u32 = u32::MAX;

/// A *side* is a half-edge: a place in `faces.corners`, from that corner to its face's next one.
pub(crate) struct Surface {
    pub faces: Faces,
    sides: Vec<Side>,
}

#[derive(Clone, Copy)]
struct Side {
    face: u32,
    next: u32,
    /// The side that runs the other way along the same edge.
    twin: u32,
}

impl Surface {
    fn new(faces: Faces, twins: impl IntoIterator<Item = u32>) -> Self {
        let side = |(index, twin): (usize, u32)| Side {
            face: 0,
            next: index as u32 + 1,
            twin,
        };
        let mut sides: Vec<Side> = twins.into_iter().enumerate().map(side).collect();
        for face in 0..faces.len() {
            let range = faces.range(face);
            sides[range.end - 1].next = range.start as u32;
            sides[range]
                .iter_mut()
                .for_each(|side| side.face = face as u32);
        }
        Self { faces, sides }
    }

    pub fn none() -> Self {
        Self::new(Faces::none(), [])
    }

    pub fn of_polygon(ring: &[u32]) -> Self {
        Self::new(Faces::of_polygon(ring), (0..2 * ring.len() as u32).rev())
    }

    /// From the triangles at `indices`, each with its corners and its sides' twins, which are
    /// 4 · index + corner. Each face starts at its lowest vertex, and they come in order of their
    /// first two.
    pub fn of_triangles(indices: &[u32], triangle: impl Fn(u32) -> ([u32; 3], [u32; 3])) -> Self {
        const NEXT: [usize; 4] = [1, 2, 0, 1];
        let first_side = |&index: &u32| {
            let ([a, b, c], _) = triangle(index);
            let lowest = select_unpredictable(c < a.min(b), 2, usize::from(b < a));
            let edge = u64::from([a, b, c][lowest]) << 32 | u64::from([b, c, a][lowest]);
            (edge, 4 * index + lowest as u32)
        };
        let mut firsts: Vec<(u64, u32)> = indices.iter().map(first_side).collect();
        sort_by_key(&mut firsts, |(edge, _)| edge);
        let old_sides = |first: u32| {
            let corner = first as usize % 4;
            [corner, NEXT[corner], NEXT[NEXT[corner]]]
        };
        let mut new_sides = vec![[0; 4]; indices.last().map_or(0, |&last| last as usize + 1)];
        for (face, &(_, first)) in (0..).zip(&firsts) {
            for (place, corner) in (0..).zip(old_sides(first)) {
                new_sides[first as usize / 4][corner] = 3 * face + place;
            }
        }
        let mut faces = Faces::with_capacity(firsts.len(), 3 * firsts.len());
        let mut sides = Vec::with_capacity(3 * firsts.len());
        for (face, &(_, first)) in (0..).zip(&firsts) {
            let ((corners, twins), [a, b, c]) = (triangle(first / 4), old_sides(first));
            let side = |old: usize, next: u32| {
                let twin = new_sides.as_flattened()[twins[old] as usize];
                Side {
                    face,
                    next: 3 * face + next,
                    twin,
                }
            };
            sides.extend_from_slice(&[side(a, 1), side(b, 2), side(c, 0)]);
            faces
                .corners
                .extend_from_slice(&[corners[a], corners[b], corners[c]]);
            faces.end_face();
        }
        Self { faces, sides }
    }

    pub fn heap_bytes(&self) -> usize {
        self.faces.heap_bytes() + size_of::<Side>() * self.sides.capacity()
    }

    #[inline]
    pub fn side_count(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub fn face(&self, side: usize) -> usize {
        self.sides[side].face as usize
    }

    #[inline]
    pub fn next(&self, side: usize) -> usize {
        self.sides[side].next as usize
    }

    #[inline]
    pub fn twin(&self, side: usize) -> usize {
        self.sides[side].twin as usize
    }

    /// The face on the other side of the edge.
    #[inline]
    pub fn neighbor(&self, side: usize) -> usize {
        self.face(self.twin(side))
    }

    #[inline]
    pub fn start(&self, side: usize) -> usize {
        self.faces.corners[side] as usize
    }

    #[inline]
    pub fn end(&self, side: usize) -> usize {
        self.start(self.next(side))
    }

    /// The sides that start where `first` does, clockwise from it.
    #[inline]
    pub fn around(&self, first: usize) -> impl Iterator<Item = usize> {
        successors(Some(first), move |&side| {
            Some(self.next(self.twin(side))).filter(|&next| next != first)
        })
    }

    /// For each of so many vertices, a side that starts there. It is empty if there are no sides.
    pub fn leaving_sides(&self, vertex_count: usize) -> Vec<u32> {
        let mut sides = vec![0; vertex_count.min(self.side_count())];
        for (side, &start) in (0..).zip(&self.faces.corners) {
            sides[start as usize] = side;
        }
        sides
    }

    /// The corner of the neighbouring face that follows the shared edge.
    #[inline]
    pub fn corner_beyond(&self, side: usize) -> usize {
        self.end(self.next(self.twin(side)))
    }

    /// Starts a group at `seed`, unless that has one, and spreads it to [`UNGROUPED`] faces over
    /// each side that `joins`. It leaves the group's faces in `members`.
    #[inline]
    pub fn flood(
        &self,
        seed: usize,
        groups: &mut [u32],
        members: &mut Vec<u32>,
        joins: impl Fn(usize) -> bool,
    ) {
        members.clear();
        if groups[seed] != UNGROUPED {
            return;
        }
        groups[seed] = seed as u32;
        members.push(seed as u32);
        let mut visited = 0;
        while let Some(&face) = members.get(visited) {
            visited += 1;
            for side in self.faces.range(face as usize) {
                let neighbor = self.neighbor(side);
                if groups[neighbor] == UNGROUPED && joins(side) {
                    groups[neighbor] = seed as u32;
                    members.push(neighbor as u32);
                }
            }
        }
    }

    /// Whether a side is between two groups. `groups` labels each face with a face of its group.
    #[inline]
    pub fn is_border(&self, side: usize, groups: &[u32]) -> bool {
        groups[self.face(side)] != groups[self.neighbor(side)]
    }

    /// The side that follows one on its group's border.
    #[inline]
    pub fn next_on_border(&self, side: usize, groups: &[u32]) -> usize {
        let mut next = self.next(side);
        while !self.is_border(next, groups) {
            next = self.next(self.twin(next));
        }
        next
    }

    /// For each vertex, whether three borders or more meet there.
    pub fn junctions(&self, groups: &[u32], vertex_count: usize) -> Vec<bool> {
        let mut borders = vec![0_u32; vertex_count];
        for side in 0..self.side_count() {
            borders[self.start(side)] += u32::from(self.is_border(side, groups));
        }
        borders.iter().map(|&count| count >= 3).collect()
    }

    /// Removes each edge that `joins` two faces of one plane, and the vertices that are then no
    /// corners. The faces are in the order of [`of_triangles`](Self::of_triangles).
    pub fn merged_where(&self, vertex_count: usize, joins: impl Fn(usize) -> bool) -> Self {
        let (mut groups, mut members) = (vec![UNGROUPED; self.faces.len()], Vec::new());
        for seed in 0..self.faces.len() {
            self.flood(seed, &mut groups, &mut members, &joins);
        }
        self.merged(&groups, &self.junctions(&groups, vertex_count))
    }

    /// Makes one face of each group, which has a single border, with the vertices that are `kept`.
    fn merged(&self, groups: &[u32], kept: &[bool]) -> Self {
        let last_of_edge = |mut side: usize| {
            while !kept[self.end(side)] {
                side = self.next_on_border(side, groups);
            }
            side
        };
        // For each group, the lowest vertex above the side that leaves it.
        let mut lowest = vec![u64::MAX; groups.len()];
        for side in 0..self.side_count() {
            if kept[self.start(side)] && self.is_border(side, groups) {
                let lowest = &mut lowest[groups[self.face(side)] as usize];
                *lowest = (*lowest).min((self.start(side) as u64) << 32 | side as u64);
            }
        }
        let mut firsts: Vec<(u64, u32)> = Vec::with_capacity(groups.len());
        for first in lowest
            .into_iter()
            .filter(|&key| key != u64::MAX)
            .map(|key| key as u32)
        {
            let (from, to) = (
                self.start(first as usize),
                self.end(last_of_edge(first as usize)),
            );
            firsts.push(((from as u64) << 32 | to as u64, first));
        }
        sort_by_key(&mut firsts, |(edge, _)| edge);

        let mut faces = Faces::with_capacity(firsts.len(), self.side_count());
        let mut old_twins = Vec::with_capacity(self.side_count());
        let mut new_sides = vec![0; self.side_count()];
        for (_, first) in firsts {
            let mut side = first as usize;
            loop {
                new_sides[side] = faces.corners.len() as u32;
                faces.corners.push(self.start(side) as u32);
                let last = last_of_edge(side);
                old_twins.push(self.twin(last) as u32);
                side = self.next_on_border(last, groups);
                if side == first as usize {
                    break;
                }
            }
            faces.end_face();
        }
        faces.corners.shrink_to_fit();
        Self::new(
            faces,
            old_twins.iter().map(|&twin| new_sides[twin as usize]),
        )
    }
}
