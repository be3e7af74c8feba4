//! Groups an exact hull's nearly coplanar faces.
//!
//! A group grows from its largest face, over faces that lie within a thickness below that one's
//! plane. Since every member is held against the same plane, a gentle curve cannot add up.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;

use super::chain::keep_bends;
use crate::math::{Xyz, inverse_power_of_two, to_f64};
use crate::primitives::polyhedron::exact_hull::{ExactHull, UNGROUPED};
use crate::primitives::polyhedron::faces::{Faces, area_normal};

/// The least cosine between the normals of a group's members and its own. A sliver's may point
/// almost anywhere, but no member may face backwards.
const LEAST_COSINE: f64 = inverse_power_of_two(20);

/// The corners that remain when each group is one face and its edges are straight to `width`, or
/// `None` if no faces are nearly coplanar.
///
/// Seen along a group's normal, a corner inside it is within the hull of its border, and so it is
/// within `thickness` of that hull.
pub(super) fn needed_corners(
    hull: &ExactHull,
    normals: &[DVec3],
    thickness: f64,
    width: f64,
) -> Option<Vec<Xyz>> {
    let groups = flat_groups(hull, normals, thickness, |_, _| true)?;
    let surface = &hull.surface;
    let mut kept = surface.junctions(&groups, hull.corners.len());
    let mut is_traced = vec![false; surface.side_count()];
    let mut chain = Vec::new();
    // First the borders between junctions, and then the closed ones, which have none.
    for is_closed in [false, true] {
        for first in 0..surface.side_count() {
            let start = surface.start(first);
            if is_traced[first]
                || !(kept[start] || is_closed)
                || groups[surface.face(first)] >= groups[surface.neighbor(first)]
            {
                continue;
            }
            kept[start] = true;
            chain.clear();
            chain.push(start as u32);
            let mut side = first;
            loop {
                is_traced[side] = true;
                chain.push(surface.end(side) as u32);
                if kept[surface.end(side)] {
                    break;
                }
                side = surface.next_on_border(side, &groups);
            }
            if chain.len() > 2 {
                keep_bends(&chain, &hull.corners, width, &mut kept);
            }
        }
    }
    Some(
        hull.corners
            .iter()
            .zip(kept)
            .filter_map(|(&corner, is_kept)| is_kept.then_some(corner))
            .collect(),
    )
}

/// The faces, with each group that is a convex polygon made one; or `None` if they stay as they are.
pub(super) fn merged_faces(hull: &ExactHull, normals: &[DVec3], thickness: f64) -> Option<Faces> {
    let groups = flat_groups(hull, normals, thickness, |members, groups| {
        is_convex_polygon(
            hull,
            members,
            groups,
            normals[members[0] as usize],
            thickness,
        )
    })?;
    let faces = hull
        .surface
        .merged(&groups, &vec![true; hull.corners.len()])
        .faces;
    // Three faces are neither a solid nor a polygon.
    (faces.len() != 3).then_some(faces)
}

/// Labels each face with the first of its group, or gives `None` if each is alone. The faces of
/// a group that `accept` turns down stay apart.
fn flat_groups(
    hull: &ExactHull,
    normals: &[DVec3],
    thickness: f64,
    accept: impl Fn(&[u32], &[u32]) -> bool,
) -> Option<Vec<u32>> {
    let (surface, faces) = (&hull.surface, hull.faces());
    let position = |corner: usize| to_f64(hull.corners[corner]);
    let near_plane_of = |seed: usize| {
        let (origin, normal) = (position(faces.get(seed)[0] as usize), normals[seed]);
        move |corner: usize| normal.dot(origin - position(corner)) <= thickness
    };
    let mut seeds: Vec<(f64, usize)> = Vec::new();
    for face in 0..faces.len() {
        if faces
            .range(face)
            .map(|side| surface.corner_beyond(side))
            .any(near_plane_of(face))
        {
            seeds.push((
                area_normal(faces.get(face), &hull.corners).length_squared(),
                face,
            ));
        }
    }
    if seeds.is_empty() {
        return None;
    }
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut groups, mut members) = (vec![UNGROUPED; faces.len()], Vec::new());
    for (_, seed) in seeds {
        let is_near = near_plane_of(seed);
        surface.flood(seed, &mut groups, &mut members, |side| {
            let neighbor = surface.neighbor(side);
            normals[neighbor].dot(normals[seed]) > LEAST_COSINE
                && faces
                    .get(neighbor)
                    .iter()
                    .all(|&corner| is_near(corner as usize))
        });
        if members.len() > 1 && !accept(&members, &groups) {
            members
                .iter()
                .for_each(|&face| groups[face as usize] = face);
        }
    }
    for (face, group) in groups.iter_mut().enumerate() {
        if *group == UNGROUPED {
            *group = face as u32;
        }
    }
    Some(groups)
}

/// Whether a group has one border, which holds all of its corners and has no dent beyond `depth`.
fn is_convex_polygon(
    hull: &ExactHull,
    members: &[u32],
    groups: &[u32],
    normal: DVec3,
    depth: f64,
) -> bool {
    let surface = &hull.surface;
    let position = |corner: usize| to_f64(hull.corners[corner]);
    let mut inner_sides = 0;
    for side in members
        .iter()
        .flat_map(|&face| surface.faces.range(face as usize))
    {
        if !surface.is_border(side, groups) {
            inner_sides += 1;
            continue;
        }
        let from = position(surface.start(side));
        let chord = position(surface.end(surface.next_on_border(side, groups))) - from;
        if (position(surface.end(side)) - from)
            .cross(chord)
            .dot(normal)
            < -depth * chord.length()
        {
            return false;
        }
    }
    // Faces that are joined as a tree surround neither a corner nor a hole.
    inner_sides == 2 * (members.len() - 1)
}
