//! Quickhull. Each triangle keeps a list of points that are in front of it. Adding the farthest
//! replaces the triangles that it sees with a fan to their horizon, and deals their points out anew.
//!
//! Every decision has the exact sign, so the surface is convex after each step.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use glam::DVec3;

use super::surface::{Surface, UNGROUPED};
use crate::math::exact::{self, DETERMINANT_ERROR};
use crate::math::{Xyz, l1_norm, max, to_f64};
use crate::primitives::polyhedron::faces::{Faces, positions};

const NONE: u32 = u32::MAX;

/// A larger fan is searched by bisection: a second tip beside a cone's sees half of its sides.
const MAX_SCANNED_FAN: usize = 32;

#[derive(Clone, Copy)]
struct Triangle {
    corners: [u32; 3],
    /// For the side from each corner to the next, the one that runs back: 4 · triangle + corner.
    twins: [u32; 3],
    /// Twice as long as the area.
    normal: DVec3,
    /// Bounds the rounding of a dot product with `normal`, for an offset whose `l1_norm` is 1.
    error: f64,
    /// The head of its list of points.
    first: u32,
    farthest: u32,
    /// The farthest point's offset, dotted with `normal`.
    volume: f64,
    is_removed: bool,
}

impl Triangle {
    #[inline]
    fn new(corners: [u32; 3], twins: [u32; 3], [u, v]: [DVec3; 2]) -> Self {
        Self {
            corners,
            twins,
            normal: u.cross(v),
            error: DETERMINANT_ERROR * l1_norm(u) * l1_norm(v),
            first: NONE,
            farthest: NONE,
            volume: f64::NEG_INFINITY,
            is_removed: false,
        }
    }

    /// The point's offset, dotted with the normal. Its sign is exact.
    #[inline]
    fn volume_to(&self, point: u32, points: &[Xyz]) -> f64 {
        let offset = to_f64(points[point as usize]) - to_f64(points[self.corners[0] as usize]);
        let volume = self.normal.dot(offset);
        if volume.abs() > self.error * l1_norm(offset) {
            volume
        } else if self.corners.contains(&point) {
            0.0
        } else {
            exact::orientation(positions(self.corners, points), points[point as usize])
        }
    }
}

/// A point that can be added to the hull.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    /// The bits of the volume between the point and its triangle, which order as it does.
    volume: u64,
    triangle: u32,
    pub point: u32,
}

pub(crate) struct Quickhull<'a> {
    points: &'a [Xyz],
    /// For each point, the next in its triangle's list.
    links: Vec<u32>,
    triangles: Vec<Triangle>,
    /// Places of removed triangles.
    free: Vec<u32>,
    /// The triangles that the last step made, in order round their shared first corner.
    fan: Vec<u32>,
    fan_normals: Vec<DVec3>,
    /// The sides of the remaining triangles that face the removed ones, in order.
    horizon: Vec<u32>,
    /// The removed triangles' lists of points.
    orphans: Vec<u32>,
    stack: Vec<u32>,
}

impl<'a> Quickhull<'a> {
    /// Starts with a tetrahedron that has a volume.
    pub fn new(points: &'a [Xyz], [a, mut b, mut c, apex]: [u32; 4]) -> Self {
        if exact::orientation(positions([a, b, c], points), points[apex as usize]) < 0.0 {
            (b, c) = (c, b);
        }
        let [u, v] =
            [b, c].map(|corner| to_f64(points[corner as usize]) - to_f64(points[a as usize]));
        let scratch = || Vec::with_capacity(MAX_SCANNED_FAN);
        let mut hull = Self {
            points,
            links: vec![NONE; points.len()],
            triangles: Vec::with_capacity(2 * points.len().min(256)),
            free: scratch(),
            fan: scratch(),
            fan_normals: Vec::with_capacity(MAX_SCANNED_FAN),
            horizon: scratch(),
            orphans: scratch(),
            stack: scratch(),
        };
        // Two triangles back to back. The apex replaces the front one, so that takes the points
        // in their plane too.
        hull.triangles
            .push(Triangle::new([a, b, c], [6, 5, 4], [u, v]));
        hull.triangles
            .push(Triangle::new([a, c, b], [2, 1, 0], [v, u]));
        for point in 0..points.len() as u32 {
            let volume = hull.triangles[0].volume_to(point, points);
            hull.assign(point, u32::from(volume < 0.0), volume.abs());
        }
        hull.add_point(apex, 0);
        hull.fan.push(1);
        hull
    }

    /// The farthest points of the triangles that the last step made.
    pub fn new_candidates(&self) -> impl Iterator<Item = Candidate> {
        self.fan
            .iter()
            .filter_map(|&triangle| self.candidate(triangle))
    }

    #[inline]
    fn candidate(&self, triangle: u32) -> Option<Candidate> {
        let Triangle {
            farthest,
            volume,
            is_removed,
            ..
        } = self.triangles[triangle as usize];
        (farthest != NONE && !is_removed).then_some(Candidate {
            volume: volume.to_bits(),
            triangle,
            point: farthest,
        })
    }

    /// Adds a candidate unless its triangle is gone, and tells whether it did.
    pub fn add(&mut self, candidate: Candidate) -> bool {
        let is_current = self.candidate(candidate.triangle) == Some(candidate);
        if is_current {
            self.add_point(candidate.point, candidate.triangle);
        }
        is_current
    }

    /// The whole hull, with one face for each plane and only its extreme points as corners.
    pub fn finish(mut self) -> Surface {
        // Oldest first refines all parts evenly, which keeps the horizons short.
        let mut queue: VecDeque<Candidate> = self.new_candidates().collect();
        while let Some(candidate) = queue.pop_front() {
            if self.add(candidate) {
                self.new_candidates()
                    .for_each(|candidate| queue.push_back(candidate));
            }
        }
        let point_count = self.points.len();
        let (surface, groups) = self.into_triangles();
        surface.merged(&groups, &surface.junctions(&groups, point_count))
    }

    fn add_point(&mut self, apex: u32, seen: u32) {
        self.find_horizon(apex, seen);
        let error = self.build_fan(apex);
        let origin = to_f64(self.points[apex as usize]);
        while let Some(mut point) = self.orphans.pop() {
            while point != NONE {
                let next = self.links[point as usize];
                if point != apex
                    && let Some((place, volume)) = self.locate(point, origin, error)
                {
                    self.assign(point, self.fan[place], volume);
                }
                point = next;
            }
        }
    }

    /// Removes the triangles that `apex` sees. Depth first, their horizon comes out in order.
    fn find_horizon(&mut self, apex: u32, seen: u32) {
        self.horizon.clear();
        let [first, second, third] = self.remove(seen);
        self.stack.extend([third, second, first]);
        while let Some(side) = self.stack.pop() {
            let triangle = &self.triangles[side as usize / 4];
            if triangle.is_removed {
                continue;
            }
            if triangle.volume_to(apex, self.points) > 0.0 {
                let (twins, corner) = (self.remove(side / 4), side as usize % 4);
                self.stack
                    .extend([twins[(corner + 2) % 3], twins[(corner + 1) % 3]]);
            } else {
                self.horizon.push(side);
            }
        }
    }

    /// Gives the triangle's twins.
    #[inline]
    fn remove(&mut self, index: u32) -> [u32; 3] {
        let triangle = &mut self.triangles[index as usize];
        triangle.is_removed = true;
        self.free.push(index);
        self.orphans.push(triangle.first);
        triangle.twins
    }

    /// Joins `apex` to the horizon, and gives the greatest `error` of the new triangles.
    fn build_fan(&mut self, apex: u32) -> f64 {
        let count = self.horizon.len();
        let reused = self.free.len().saturating_sub(count);
        self.fan.clear();
        self.fan.extend(
            self.free
                .drain(reused..)
                .chain(self.triangles.len() as u32..)
                .take(count),
        );
        self.fan_normals.clear();
        let origin = to_f64(self.points[apex as usize]);
        let (mut previous, mut error) = (self.fan[count - 1], 0.0);
        for (place, (&side, &index)) in self.horizon.iter().zip(&self.fan).enumerate() {
            let (outer, corner) = (&mut self.triangles[side as usize / 4], side as usize % 4);
            outer.twins[corner] = 4 * index + 1;
            let (from, to) = (outer.corners[(corner + 1) % 3], outer.corners[corner]);
            let next = *self.fan.get(place + 1).unwrap_or(&self.fan[0]);
            let spoke = |end: u32| to_f64(self.points[end as usize]) - origin;
            let triangle = Triangle::new(
                [apex, from, to],
                [4 * previous + 2, side, 4 * next],
                [spoke(from), spoke(to)],
            );
            self.fan_normals.push(triangle.normal);
            (previous, error) = (index, max(error, triangle.error));
            match self.triangles.get_mut(index as usize) {
                Some(slot) => *slot = triangle,
                None => self.triangles.push(triangle),
            }
        }
        error
    }

    /// The place in the fan of a triangle that `point` is in front of, and their volume. A point
    /// that was in front of a removed triangle and has no such one is inside the hull.
    #[inline]
    fn locate(&self, point: u32, apex: DVec3, error: f64) -> Option<(usize, f64)> {
        if self.fan.len() <= MAX_SCANNED_FAN {
            let offset = to_f64(self.points[point as usize]) - apex;
            let (mut best, mut greatest) = (0, f64::NEG_INFINITY);
            for (place, normal) in self.fan_normals.iter().enumerate() {
                let volume = normal.dot(offset);
                best = select_unpredictable(volume > greatest, place, best);
                greatest = max(volume, greatest);
            }
            if greatest.abs() > error * l1_norm(offset) {
                return (greatest > 0.0).then_some((best, greatest));
            }
        }
        self.locate_exactly(point)
    }

    #[cold]
    fn locate_exactly(&self, point: u32) -> Option<(usize, f64)> {
        let triangle = |place: usize| &self.triangles[self.fan[place] as usize];
        let volume = |place: usize| triangle(place).volume_to(point, self.points);
        let in_front =
            |place: usize| Some((place, volume(place))).filter(|&(_, volume)| volume > 0.0);
        let last = self.fan.len() - 1;
        if last < MAX_SCANNED_FAN || volume(0) >= 0.0 || volume(last) >= 0.0 {
            return [0, last].into_iter().chain(1..last).find_map(in_front);
        }
        // The planes through the first spoke and each other one cut the fan's cone into wedges,
        // each closed by one triangle.
        let [apex, first, _] = triangle(0).corners;
        let wedge = self.fan[2..last].partition_point(|&index| {
            let plane = [apex, first, self.triangles[index as usize].corners[1]];
            exact::orientation(positions(plane, self.points), self.points[point as usize]) <= 0.0
        });
        in_front(wedge + 1)
    }

    #[inline]
    fn assign(&mut self, point: u32, triangle: u32, volume: f64) {
        let triangle = &mut self.triangles[triangle as usize];
        self.links[point as usize] = triangle.first;
        triangle.first = point;
        triangle.farthest =
            select_unpredictable(volume > triangle.volume, point, triangle.farthest);
        triangle.volume = max(volume, triangle.volume);
    }

    /// The surface, and for each triangle the first one in its plane.
    fn into_triangles(mut self) -> (Surface, Vec<u32>) {
        let mut count = 0;
        let mut place = |triangle: &Triangle| {
            count += u32::from(!triangle.is_removed);
            count.wrapping_sub(1)
        };
        let places: Vec<u32> = self.triangles.iter().map(&mut place).collect();
        self.triangles.retain(|triangle| !triangle.is_removed);
        let count = self.triangles.len();
        let (mut faces, mut twins) = (
            Faces::with_capacity(count, 3 * count),
            Vec::with_capacity(3 * count),
        );
        for triangle in &self.triangles {
            faces.corners.extend(triangle.corners);
            faces.end_face();
            twins.extend(
                triangle
                    .twins
                    .map(|twin| 3 * places[twin as usize / 4] + twin % 4),
            );
        }
        let surface = Surface::new(faces, twins);
        let mut groups = vec![UNGROUPED; count];
        for first in 0..count {
            surface.flood(first, &mut groups, &mut self.stack, |side| {
                let triangle = &self.triangles[side / 3];
                triangle.volume_to(surface.corner_beyond(side) as u32, self.points) == 0.0
            });
        }
        (surface, groups)
    }
}
