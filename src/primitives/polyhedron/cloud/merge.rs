//! Groups an exact hull's nearly coplanar faces.
//!
//! A group grows from its largest face, over faces that lie within a thickness below that one's
//! plane. Since every member is held against the same plane, a gentle curve cannot add up.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use glam::DVec3;

use super::chain::keep_bends;
use crate::math::{Xyz, inverse_power_of_two, sort_by_key, to_f64};
use crate::primitives::polyhedron::exact_hull::{ExactHull, UNGROUPED};
use crate::primitives::polyhedron::faces::{Faces, area_normal};

/// The least cosine between the normals of a group's members and its own. A sliver's may point
/// almost anywhere, but no member may face backwards.
const LEAST_COSINE: f64 = inverse_power_of_two(20);

/// The faces that a neighbour may join, the largest first.
pub(super) fn seeds(hull: &ExactHull, normals: &[DVec3], thickness: f64) -> Vec<usize> {
    let (surface, mut seeds) = (&hull.surface, Vec::new());
    for side in 0..surface.side_count() {
        let face = surface.face(side);
        if depth_below(
            hull,
            normals[face],
            surface.start(side),
            surface.corner_beyond(side),
        ) <= thickness
        {
            seeds.push(face);
        }
    }
    seeds.dedup();
    let area = |face: usize| area_normal(hull.faces().get(face), &hull.corners).length_squared();
    // By the exponent alone, so that faces of like size keep their order in memory.
    sort_by_key(&mut seeds, |face| !area(face).to_bits() >> 52);
    seeds
}

/// How far a corner is below the plane through another.
#[inline(always)]
fn depth_below(hull: &ExactHull, normal: DVec3, in_plane: usize, corner: usize) -> f64 {
    normal.dot(to_f64(hull.corners[in_plane]) - to_f64(hull.corners[corner]))
}

/// The corners that remain when each group is one face and its edges are straight to `width`.
///
/// Seen along a group's normal, a corner inside it is within the hull of its border, and so it is
/// within `thickness` of that hull.
pub(super) fn needed_corners(
    hull: &ExactHull,
    normals: &[DVec3],
    seeds: &[usize],
    thickness: f64,
    width: f64,
) -> Vec<Xyz> {
    let groups = flat_groups(hull, normals, seeds, thickness, |_, _| true);
    let surface = &hull.surface;
    let mut kept = surface.junctions(&groups, hull.corners.len());
    let mut is_traced = vec![false; surface.side_count()];
    let mut chain = Vec::new();
    // First the borders between junctions, and then the closed ones, which have none.
    for is_closed in [false, true] {
        if !kept.contains(&false) {
            break;
        }
        for first in 0..surface.side_count() {
            let start = surface.start(first);
            if kept[surface.end(first)]
                || is_traced[first]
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
            keep_bends(&chain, &hull.corners, width, &mut kept);
        }
    }
    hull.corners
        .iter()
        .zip(kept)
        .filter_map(|(&corner, is_kept)| is_kept.then_some(corner))
        .collect()
}

/// The faces, with each group that is a convex polygon made one.
pub(super) fn merged_faces(
    hull: &ExactHull,
    normals: &[DVec3],
    seeds: &[usize],
    thickness: f64,
) -> Faces {
    if seeds.is_empty() {
        return hull.faces().clone();
    }
    let groups = flat_groups(hull, normals, seeds, thickness, |members, groups| {
        is_convex_polygon(
            hull,
            members,
            groups,
            normals[members[0] as usize],
            thickness,
        )
    });
    let surface = &hull.surface;
    let mut faces = Faces::with_capacity(groups.len(), surface.side_count());
    let mut is_traced = vec![false; groups.len()];
    for (face, &group) in groups.iter().enumerate() {
        let mut borders = surface
            .faces
            .range(face)
            .filter(|&side| surface.is_border(side, &groups));
        if !is_traced[group as usize]
            && let Some(first) = borders.next()
        {
            is_traced[group as usize] = true;
            let next = |&side: &usize| {
                Some(surface.next_on_border(side, &groups)).filter(|&next| next != first)
            };
            faces
                .corners
                .extend(successors(Some(first), next).map(|side| surface.start(side) as u32));
            faces.end_face();
        }
    }
    // Three faces are neither a solid nor a polygon.
    if faces.len() == 3 {
        hull.faces().clone()
    } else {
        faces
    }
}

/// Labels each face with its group's seed. The faces of a group that `accept` turns down stay apart.
fn flat_groups(
    hull: &ExactHull,
    normals: &[DVec3],
    seeds: &[usize],
    thickness: f64,
    accept: impl Fn(&[u32], &[u32]) -> bool,
) -> Vec<u32> {
    let (surface, faces) = (&hull.surface, hull.faces());
    let (mut groups, mut members) = (vec![UNGROUPED; faces.len()], Vec::new());
    for &seed in seeds {
        let is_near = |corner: usize| {
            depth_below(hull, normals[seed], faces.get(seed)[0] as usize, corner) <= thickness
        };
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
    groups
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
