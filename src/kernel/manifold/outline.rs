//! The outline of a polyhedron's face that is bent, or has too many corners.
//!
//! Tilting the face's normal by a small angle towards some side makes the support corner the one
//! that is farthest that way, among those that are all but in its plane. So the outline can be found
//! as by Quickhull, however the hull's own faces cut it up.

use fearless_simd::Simd;
use glam::DVec3;

use super::frame::SKEW;
use crate::kernel::convex::Support;
use crate::kernel::operand::Operand;
use crate::math::{index_of_greatest, inverse_power_of_two, min};
use crate::primitives::{FLAT_ANGLE, PolyhedronData};
use crate::simd::outlined;

pub(super) const MAX_CORNERS: usize = 32;

/// Counter-clockwise seen from outside.
pub(super) struct Outline {
    corners: [u32; MAX_CORNERS],
    /// Whether nothing more lies beyond the edge from each corner.
    is_final: [bool; MAX_CORNERS],
    len: usize,
}

impl Outline {
    pub fn corners(&self) -> &[u32] {
        &self.corners[..self.len]
    }

    /// A corner, between its neighbours.
    fn around(&self, place: usize) -> [u32; 3] {
        let before = place.checked_sub(1).unwrap_or(self.len - 1);
        let after = if place + 1 == self.len { 0 } else { place + 1 };
        [
            self.corners[before],
            self.corners[place],
            self.corners[after],
        ]
    }

    fn insert_after(&mut self, place: usize, corner: u32) {
        self.corners.copy_within(place + 1..self.len, place + 2);
        self.is_final.copy_within(place + 1..self.len, place + 2);
        (self.corners[place + 1], self.is_final[place + 1]) = (corner, false);
        self.len += 1;
    }

    fn remove(&mut self, place: usize) {
        self.is_final[(place + self.len - 1) % self.len] = false;
        self.corners.copy_within(place + 1..self.len, place);
        self.is_final.copy_within(place + 1..self.len, place);
        self.len -= 1;
    }
}

/// A corner that sticks out too little to matter is left out, and so are those far from `other`.
#[inline(never)]
pub(super) fn outline<S: Simd>(
    simd: S,
    polyhedron: &PolyhedronData,
    face: usize,
    other: &Operand<'_>,
) -> Outline {
    let normal = polyhedron.face_normal(face);
    let farthest = |sideways: DVec3| {
        let direction = normal + sideways * FLAT_ANGLE;
        outlined!(simd, polyhedron.support_corner(simd, direction)) as u32
    };
    let at = |corner: u32| polyhedron.corner(corner as usize);
    let outwards = |from: u32, to: u32| (at(to) - at(from)).cross(normal).normalize_or_zero();
    // A plane's centre is NaN, so that nothing is far from it.
    let (core, center) = Support::new(other);
    let reach = if center.is_nan() {
        f64::INFINITY
    } else {
        core.bounding_radius() + other.radius()
    };
    let tolerance = min(polyhedron.radius() / 2048.0, reach / 64.0);

    let start = normal
        .cross(polyhedron.linear * SKEW)
        .normalize_or(normal.any_orthonormal_vector());
    let mut outline = Outline {
        corners: [farthest(start); MAX_CORNERS],
        is_final: [false; MAX_CORNERS],
        len: 2,
    };
    outline.corners[1] = farthest(-start);
    let sticks_out =
        |[before, own, after]: [u32; 3]| outwards(before, after).dot(at(own) - at(before));
    // The longest edge is split first, so that the corners are spread if they run out. The lean
    // decides between equal ones.
    let lean = |place: usize| 1.0 + place as f64 / 1024.0;
    for _ in 0..4 * MAX_CORNERS {
        let place = index_of_greatest(0..outline.len, |place| {
            let [_, from, to] = outline.around(place);
            if outline.is_final[place] {
                -1.0
            } else {
                at(from).distance_squared(at(to)) * lean(place)
            }
        });
        if outline.is_final[place] || outline.len == MAX_CORNERS {
            break;
        }
        let [_, from, to] = outline.around(place);
        let sideways = outwards(from, to);
        // The slight turn decides between the two ends of an edge that is parallel to this one.
        let found = farthest(sideways + normal.cross(sideways) * inverse_power_of_two(12));
        outline.is_final[place] =
            sideways.dot(at(from) - center) > reach || sticks_out([from, found, to]) <= tolerance;
        if !outline.is_final[place] {
            outline.insert_after(place, found);
            // A bump may have been found before the true corners around it.
            while outline.len > 3
                && let Some(dent) = (0..outline.len)
                    .find(|&place| sticks_out(outline.around(place)) <= 0.25 * tolerance)
            {
                outline.remove(dent);
            }
        }
    }
    outline
}
