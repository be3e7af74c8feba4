//! Quickhull. Each triangle keeps a list of points that are in front of it. Adding the farthest
//! replaces the triangles that it sees with a fan to their horizon, and deals their points out anew.
//!
//! Every decision has the exact sign, so the surface is convex after each step. The decisions are
//! as good as random, so the inner loops select rather than branch.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;

use fearless_simd::Simd;
use glam::DVec3;

use super::surface::Surface;
use crate::math::{Xyz, bounds_of, exact, inverse_power_of_two, max, to_f64};
use crate::primitives::polyhedron::faces::positions;
use crate::primitives::polyhedron::rows::{Row, scan};
use crate::simd::with_simd;

const NONE: u32 = u32::MAX;
/// The `farthest` of a triangle that is no longer on the surface.
const REMOVED: u32 = NONE - 1;

/// Bounds the rounding of a plain volume, as a share of that of the points' box: its six terms
/// gather about 100 errors of 2⁻⁵³.
const VOLUME_ERROR: f64 = inverse_power_of_two(45);

/// A larger fan is searched by bisection: a second tip beside a cone's sees half of its sides.
const MAX_SCANNED_FAN: usize = 32;

/// A shorter round stays in the cache anyway.
const LONG_ROUND: usize = 1024;

#[derive(Clone, Copy)]
struct Point {
    /// From the first corner of the hull.
    offset: DVec3,
    /// The next in its triangle's list.
    next: u32,
    /// On a horizon, the remaining side that ends here.
    side: u32,
}

#[derive(Clone, Copy, Default)]
struct Triangle {
    /// Twice as long as the area.
    normal: DVec3,
    /// A corner's offset, dotted with `normal`.
    level: f64,
    corners: [u32; 3],
    /// For the side from each corner to the next, the one that runs back: 4 · triangle + corner.
    twins: [u32; 3],
    /// The head of its list of points.
    first: u32,
    farthest: u32,
}

/// A new triangle, while points are dealt out to it.
#[derive(Clone, Copy)]
struct FanTriangle {
    /// Six times that between it and its farthest point.
    volume: f64,
    index: u32,
    first: u32,
    farthest: u32,
}

impl FanTriangle {
    fn new(index: u32) -> Self {
        Self {
            volume: 0.0,
            index,
            first: NONE,
            farthest: NONE,
        }
    }

    /// Lists a point, unless its `volume` is negative.
    #[inline(always)]
    fn offer(&mut self, index: u32, point: &mut Point, volume: f64) {
        point.next = self.first;
        self.first = select_unpredictable(volume >= 0.0, index, self.first);
        self.farthest = select_unpredictable(volume > self.volume, index, self.farthest);
        self.volume = max(volume, self.volume);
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
    given: &'a [Xyz],
    points: Vec<Point>,
    /// A plain volume that is larger has the right sign.
    error: f64,
    triangles: Vec<Triangle>,
    /// Places of removed triangles.
    free: Vec<u32>,
    /// The triangles that the last step made, in order round their shared first corner.
    fan: Vec<FanTriangle>,
    fan_normals: [Row; MAX_SCANNED_FAN / 4],
    /// The removed triangles' points, as far as their lists have been read.
    orphans: Vec<u32>,
    /// Two neighbours can be coplanar only if a point was once added in a triangle's plane.
    has_met_plane: bool,
}

impl<'a> Quickhull<'a> {
    /// Starts with a tetrahedron that has a volume.
    pub fn new(given: &'a [Xyz], [a, mut b, mut c, apex]: [u32; 4]) -> Self {
        if exact::side(positions([a, b, c], given), given[apex as usize]) < 0.0 {
            (b, c) = (c, b);
        }
        let origin = to_f64(given[a as usize]);
        let point = |&given: &Xyz| Point {
            offset: to_f64(given) - origin,
            next: NONE,
            side: NONE,
        };
        let points: Vec<Point> = given.iter().map(point).collect();
        let (low, high) = bounds_of(points.iter().map(|point| point.offset));
        let normal = points[b as usize].offset.cross(points[c as usize].offset);
        let mut hull = Self {
            given,
            points,
            error: VOLUME_ERROR * (high - low).element_product(),
            triangles: Vec::with_capacity(2 * given.len().min(512)),
            free: Vec::with_capacity(MAX_SCANNED_FAN),
            fan: Vec::with_capacity(MAX_SCANNED_FAN),
            fan_normals: Default::default(),
            orphans: Vec::with_capacity(given.len()),
            has_met_plane: false,
        };
        // Two triangles back to back. The apex replaces the front one, so that takes the points
        // in their plane too.
        for (corners, twins, normal) in [
            ([a, b, c], [6, 5, 4], normal),
            ([a, c, b], [2, 1, 0], -normal),
        ] {
            hull.fan.push(FanTriangle::new(hull.triangles.len() as u32));
            hull.triangles.push(Triangle {
                normal,
                corners,
                twins,
                ..Triangle::default()
            });
        }
        for point in 0..given.len() {
            let volume = hull.volume(0, point as u32);
            hull.fan[usize::from(volume < 0.0)].offer(
                point as u32,
                &mut hull.points[point],
                volume.abs(),
            );
        }
        hull.store_lists();
        let back = hull.fan[1];
        hull.add_point(apex, 0);
        hull.fan.push(back);
        hull
    }

    /// The farthest points of the triangles that the last step made.
    pub fn new_candidates(&self) -> impl Iterator<Item = Candidate> {
        let occupied = self.fan.iter().filter(|new| new.farthest != NONE);
        occupied.map(|new| Candidate {
            volume: new.volume.to_bits(),
            triangle: new.index,
            point: new.farthest,
        })
    }

    /// Adds a candidate unless its triangle is gone, and tells whether it did.
    pub fn add(
        &mut self,
        Candidate {
            triangle, point, ..
        }: Candidate,
    ) -> bool {
        let is_current = self.triangles[triangle as usize].farthest == point;
        if is_current {
            self.add_point(point, triangle);
        }
        is_current
    }

    /// The whole hull, with one face for each plane and only its extreme points as corners.
    pub fn finish(mut self) -> Surface {
        // Going in rounds refines all parts evenly, which keeps the horizons short. A long round
        // goes in the order of its points, so that each step finds its neighbours in the cache.
        let (mut round, mut next) = (Vec::new(), Vec::with_capacity(self.triangles.capacity()));
        self.list_occupied(&mut next);
        while !next.is_empty() {
            mem::swap(&mut round, &mut next);
            next.clear();
            if round.len() > LONG_ROUND {
                round.sort_unstable();
            }
            for &key in &round {
                let (point, triangle) = ((key >> 32) as u32, key as u32);
                if self.triangles[triangle as usize].farthest == point {
                    self.add_point(point, triangle);
                    self.list_occupied(&mut next);
                }
            }
        }
        self.into_surface()
    }

    /// Lists each new triangle that has points, with its farthest in the high bits.
    #[inline(always)]
    fn list_occupied(&self, list: &mut Vec<u64>) {
        for new in &self.fan {
            push_if(
                list,
                u64::from(new.farthest) << 32 | u64::from(new.index),
                new.farthest != NONE,
            );
        }
    }

    /// Six times that between a triangle and a point. Its sign is exact.
    #[inline(always)]
    fn volume(&self, triangle: u32, point: u32) -> f64 {
        let triangle = &self.triangles[triangle as usize];
        let volume = triangle.normal.dot(self.points[point as usize].offset) - triangle.level;
        if volume.abs() > self.error {
            volume
        } else {
            self.exact_volume(triangle.corners, point)
        }
    }

    #[cold]
    fn exact_volume(&self, corners: [u32; 3], point: u32) -> f64 {
        if corners.contains(&point) {
            return 0.0;
        }
        exact::side(positions(corners, self.given), self.given[point as usize])
    }

    fn add_point(&mut self, apex: u32, seen: u32) {
        let (side, count) = self.remove_visible(apex, seen);
        self.build_fan(apex, side, count);
        let hull = &mut *self;
        with_simd!(f64x4, simd => hull.deal_orphans(simd, apex));
        self.store_lists();
    }

    /// Removes the triangles that `apex` sees. Gives a remaining side on their horizon, and how many
    /// there are.
    #[inline(always)]
    fn remove_visible(&mut self, apex: u32, seen: u32) -> (u32, usize) {
        let (mut free, mut orphans) = (mem::take(&mut self.free), mem::take(&mut self.orphans));
        let (mut visited, mut any_side, mut count) = (free.len(), NONE, 0);
        self.triangles[seen as usize].farthest = REMOVED;
        free.push(seen);
        orphans.clear();
        while let Some(&removed) = free.get(visited) {
            visited += 1;
            let Triangle {
                corners,
                twins,
                first,
                ..
            } = self.triangles[removed as usize];
            push_if(&mut orphans, first, first != NONE);
            for (corner, twin) in corners.into_iter().zip(twins) {
                let volume = self.volume(twin / 4, apex);
                let (is_seen, neighbor) = (volume > 0.0, &mut self.triangles[twin as usize / 4]);
                push_if(
                    &mut free,
                    twin / 4,
                    is_seen & (neighbor.farthest != REMOVED),
                );
                neighbor.farthest = select_unpredictable(is_seen, REMOVED, neighbor.farthest);
                let corner = &mut self.points[corner as usize];
                corner.side = select_unpredictable(is_seen, corner.side, twin);
                any_side = select_unpredictable(is_seen, any_side, twin);
                count += usize::from(!is_seen);
                self.has_met_plane |= volume == 0.0;
            }
        }
        (self.free, self.orphans) = (free, orphans);
        (any_side, count)
    }

    /// Joins `apex` to the `count` sides of the horizon, from `side` on.
    #[inline(always)]
    fn build_fan(&mut self, apex: u32, mut side: u32, count: usize) {
        while self.free.len() < count {
            self.free.push(self.triangles.len() as u32);
            self.triangles.push(Triangle::default());
        }
        let unused = self.free.len() - count;
        let (places, origin) = (&self.free[unused..], self.points[apex as usize].offset);
        let mut from = self.triangles[side as usize / 4].corners[(side as usize % 4 + 1) % 3];
        let (mut spoke, mut previous) = (
            self.points[from as usize].offset - origin,
            places[count - 1],
        );
        self.fan.clear();
        for (place, &index) in places.iter().enumerate() {
            let (outer, corner) = (&mut self.triangles[side as usize / 4], side as usize % 4);
            outer.twins[corner] = 4 * index + 1;
            let to = outer.corners[corner];
            let end = self.points[to as usize];
            let normal = spoke.cross(end.offset - origin);
            let next = places[select_unpredictable(place + 1 < count, place + 1, 0)];
            self.triangles[index as usize] = Triangle {
                normal,
                level: normal.dot(origin),
                corners: [apex, from, to],
                twins: [4 * previous + 2, side, 4 * next],
                first: NONE,
                farthest: NONE,
            };
            self.fan.push(FanTriangle::new(index));
            if let Some([x, y, z]) = self.fan_normals.get_mut(place / 4) {
                [x[place % 4], y[place % 4], z[place % 4]] = normal.to_array();
            }
            (from, spoke, side, previous) = (to, end.offset - origin, end.side, index);
        }
        self.free.truncate(unused);
        if let Some(last) = self.fan_normals.get_mut((count - 1) / 4) {
            // Repeats fill up the row.
            for values in last {
                *values = [0, 1, 2, 3].map(|lane| values[lane.min((count - 1) % 4)]);
            }
        }
    }

    /// A point that was in front of a removed triangle, and is in front of no new one, is inside.
    #[inline(always)]
    fn deal_orphans<S: Simd>(&mut self, simd: S, apex: u32) {
        let (origin, mut orphans) = (
            self.points[apex as usize].offset,
            mem::take(&mut self.orphans),
        );
        let (count, mut dealt) = (self.fan.len(), 0);
        let rows = count.min(MAX_SCANNED_FAN).div_ceil(4);
        while let Some(&index) = orphans.get(dealt) {
            dealt += 1;
            let Point { offset, next, .. } = self.points[index as usize];
            push_if(&mut orphans, next, next != NONE);
            let (volume, place) = scan(simd, &self.fan_normals[..rows], offset - origin);
            // The apex has no volume with any of them.
            let (mut best, mut greatest) = (
                place.min(count - 1),
                select_unpredictable(index == apex, f64::MIN, volume),
            );
            if greatest.abs() <= self.error || (count > MAX_SCANNED_FAN && greatest < 0.0) {
                (best, greatest) = self.locate_exactly(index).unwrap_or((0, -1.0));
            }
            self.fan[best].offer(index, &mut self.points[index as usize], greatest);
        }
        self.orphans = orphans;
    }

    /// The place in the fan of a triangle that `point` is in front of, and their volume.
    #[cold]
    fn locate_exactly(&self, point: u32) -> Option<(usize, f64)> {
        let volume = |place: usize| self.volume(self.fan[place].index, point);
        let in_front =
            |place: usize| Some((place, volume(place))).filter(|&(_, volume)| volume > 0.0);
        let last = self.fan.len() - 1;
        if last < MAX_SCANNED_FAN || volume(0) >= 0.0 || volume(last) >= 0.0 {
            return [0, last].into_iter().chain(1..last).find_map(in_front);
        }
        // The planes through the first spoke and each other one cut the fan's cone into wedges,
        // each closed by one triangle.
        let corners = |new: &FanTriangle| self.triangles[new.index as usize].corners;
        let [apex, first, _] = corners(&self.fan[0]);
        let is_before =
            |new: &FanTriangle| self.exact_volume([apex, first, corners(new)[1]], point) <= 0.0;
        in_front(self.fan[2..last].partition_point(is_before) + 1)
    }

    #[inline(always)]
    fn store_lists(&mut self) {
        for new in &self.fan {
            let triangle = &mut self.triangles[new.index as usize];
            (triangle.first, triangle.farthest) = (new.first, new.farthest);
        }
    }

    fn into_surface(mut self) -> Surface {
        let remaining = (0..)
            .zip(&self.triangles)
            .filter(|(_, triangle)| triangle.farthest != REMOVED);
        let order: Vec<u32> = remaining.map(|(index, _)| index).collect();
        let corners_and_twins = |index: u32| {
            let Triangle { corners, twins, .. } = self.triangles[index as usize];
            (corners, twins)
        };
        let surface = Surface::of_triangles(&order, corners_and_twins);
        if !self.has_met_plane {
            return surface;
        }
        self.triangles = Vec::new();
        surface.merged_where(self.given.len(), |side| {
            let corners = surface.faces.get(surface.face(side));
            self.exact_volume(
                [corners[0], corners[1], corners[2]],
                surface.corner_beyond(side) as u32,
            ) == 0.0
        })
    }
}

#[inline(always)]
fn push_if<T>(list: &mut Vec<T>, item: T, condition: bool) {
    let len = list.len() + usize::from(condition);
    list.push(item);
    list.truncate(len);
}
