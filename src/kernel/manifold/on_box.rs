//! Short cuts for a box, a triangle or a capsule against a box. They give the points and the ids that
//! the general way does, and leave every awkward case to it.
//!
//! A point is known by where the normal takes it to on the box's face, and by its depth there. That map
//! is affine, and the face is then a rectangle along the axes, which clips as by Liang and Barsky.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4, u64x4};
use glam::{DMat3, DVec2, DVec3};

use super::alongside::PARALLEL_SLOPE;
use super::box_face::BoxFace;
use super::candidates::Row;
use super::facing::LEAST_COSINE;
use super::frame::{Frame, MAX_MAGNITUDE};
use super::names::{Names, corner_name, edge_name, id};
use super::spread::Corners;
use super::world_points::WorldPoints;
use crate::kernel::fast::Verdict;
use crate::kernel::operand::{CoreKind, Operand};
use crate::math::{Compare, Isometry, Xyz, axes_of, index_of_greatest, max, min, to_f64};
use crate::results::{Contact, Manifold};
use crate::simd::{DVec3x4, Reduce};

/// The box's face, and the other shape.
pub(super) struct OnBox<'a> {
    face: BoxFace,
    other: &'a Operand<'a>,
    /// Its X and Y are the face's axes, and its Z the normal.
    frame: Frame,
    /// Its columns, dotted with an offset from the face's middle, give x, y and the depth.
    to_face: DMat3,
    /// 1 if the box is `b`, and −1 if it is `a`.
    side: f64,
    least_depth: f64,
}

/// The other shape's face, as x, y and depth, counter-clockwise. A triangle's first corner comes twice.
struct Incident<S: Simd> {
    corners: DVec3x4<S>,
    /// From each corner to the next.
    edges: DVec3x4<S>,
    numbers: [u32; 4],
    is_triangle: bool,
    width: f64,
}

/// When a coordinate that goes from `start` by `step` comes within `half` of zero, and when it leaves.
/// One that stays on the border gives NaN, which the callers' comparisons drop.
#[inline(always)]
fn slab<S: Simd>(start: f64x4<S>, step: f64x4<S>, half: f64) -> (f64x4<S>, f64x4<S>) {
    let (border, inverse) = (f64x4::splat(start.simd, half).copysign(step), 1.0 / step);
    ((-border - start) * inverse, (border - start) * inverse)
}

/// Whether edges that run so far across and along a side, of this half length, are all but in line with it.
#[inline(always)]
fn is_flush<S: Simd>(across: f64x4<S>, along: f64x4<S>, half: f64, near: f64) -> mask64x4<S> {
    across.simd_lt(along * PARALLEL_SLOPE)
        & (across * along.lesser(2.0 * half)).simd_lt(along * near)
}

/// How far a rectangle's corners lie along its two axes, counter-clockwise.
#[inline(always)]
fn corner_offsets<S: Simd>(simd: S, half: DVec2) -> (f64x4<S>, f64x4<S>) {
    (
        f64x4::simd_from(simd, [-1.0, 1.0, 1.0, -1.0]) * half.x,
        f64x4::simd_from(simd, [-1.0, -1.0, 1.0, 1.0]) * half.y,
    )
}

#[inline(always)]
fn either<S: Simd>(simd: S, mask: mask64x4<S>, yes: u32, no: u32) -> u64x4<S> {
    mask.select(
        u64x4::splat(simd, yes.into()),
        u64x4::splat(simd, no.into()),
    )
}

/// The places of the bits that are set, and their number, if that is at most four.
#[inline(always)]
fn set_bits(mut bits: u64) -> Option<([usize; 4], usize)> {
    let (len, mut places) = (bits.count_ones() as usize, [0; 4]);
    for place in &mut places {
        *place = bits.trailing_zeros() as usize % 16;
        bits &= bits.wrapping_sub(1);
    }
    (len <= 4).then_some((places, len))
}

/// Its x, y and depth.
#[inline(always)]
fn candidate(rows: &[Row; 3], place: usize) -> DVec3 {
    let (row, lane) = (&rows[(place / 4).min(2)], place % 4);
    row.at(lane).extend(row.depth[lane])
}

/// The first `len` places and their depths, the deepest first, and then that one again. It is a sorting
/// network, on depths that carry their place in their lowest bits.
#[inline(always)]
fn by_depth(rows: &[Row; 3], places: [usize; 4], len: usize) -> ([usize; 4], [f64; 4]) {
    let mut keys = [0.0; 4];
    for (rank, (key, place)) in keys.iter_mut().zip(places).enumerate() {
        let depth = select_unpredictable(
            rank < len,
            candidate(rows, place).z.to_bits(),
            f64::MIN.to_bits(),
        );
        *key = f64::from_bits(depth & !15 | place as u64);
    }
    for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (keys[i], keys[j]) = (max(keys[i], keys[j]), min(keys[j], keys[i]));
    }
    let (mut places, mut depths) = ([0; 4], [0.0; 4]);
    for rank in 0..4 {
        let key = select_unpredictable(rank < len, keys[rank].to_bits(), keys[0].to_bits());
        (places[rank], depths[rank]) = (key as usize & 15, f64::from_bits(key & !15));
    }
    (places, depths)
}

impl<S: Simd> Incident<S> {
    /// That of the edge that the candidate at a place is on.
    #[inline(always)]
    fn edge_name(&self, place: usize) -> u32 {
        edge_name(self.numbers[place % 4], self.numbers[(place + 1) % 4])
    }
}

impl<'a> OnBox<'a> {
    /// One of the two is a box.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(a: &'a Operand<'a>, b: &'a Operand<'a>, normal: Xyz, margin: f32) -> Option<Self> {
        let (own, other, side) = if matches!(b.kind, CoreKind::Box(_)) {
            (b, a, 1.0)
        } else {
            (a, b, -1.0)
        };
        let normal = to_f64(normal);
        let face = BoxFace::new(own, normal, side);
        let [x, y, z] = face.axes;
        let along_normal = z * (1.0 / z.dot(normal));
        let pose = Isometry {
            rotation: DMat3::from_cols(x, y, normal),
            translation: face.middle,
        };
        let frame = Frame::with_pose(a, b, pose);
        (face.width() > frame.thin() && frame.magnitude <= MAX_MAGNITUDE).then_some(Self {
            face,
            other,
            frame,
            to_face: DMat3::from_cols(
                x - along_normal * x.dot(normal),
                y - along_normal * y.dot(normal),
                along_normal * -side,
            ),
            side,
            least_depth: 0.0 - f64::from(margin),
        })
    }

    #[inline(always)]
    fn point(&self, point: DVec3) -> DVec3 {
        self.to_face.transpose_mul_vec3(point - self.face.middle)
    }

    /// Writes the patch with a box or a triangle into a manifold that has its normal. It is as deep as
    /// `depth`, if that is known.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn with_face<S: Simd>(
        &self,
        simd: S,
        depth: Option<f32>,
        manifold: &mut Manifold<Xyz>,
    ) -> Verdict<()> {
        let Some(incident) = self.incident(simd) else {
            return Verdict::Unsure;
        };
        if self.is_alongside(&incident) {
            return Verdict::Unsure;
        }
        let frame = &self.frame;
        let (weld, near) = frame.weld_and_near(min(self.face.width(), incident.width));
        let [entries, exits] = self.clip(&incident, near);
        let rows = [entries, exits, self.inner_corners(simd, &incident)];
        let corners = Corners {
            rows: &rows,
            least_depth: max(self.least_depth - frame.tie(), f64::MIN),
            bearing: if self.side < 0.0 {
                DVec2::X
            } else {
                incident.edges.lane(0).truncate()
            },
        };
        // Up to four are all kept. If two of them are one corner, their ids will show it.
        let lanes = |row: usize| rows[row].lanes(simd, corners.least_depth);
        let (mut places, len) = match set_bits(lanes(0) | lanes(1) << 4 | lanes(2) << 8) {
            Some(few) => few,
            None => corners.spread(simd, weld),
        };
        if len == 0 {
            return if depth.is_none() {
                Verdict::Miss
            } else {
                Verdict::Unsure
            };
        }

        let deepest = match depth {
            Some(depth) => depth.into(),
            None => corners.greatest_depth(simd),
        };
        let deep_ones = corners.at_least(deepest - frame.tie());
        let mut depths = [candidate(&rows, places[0]).z; 4];
        if len > 1 {
            (places, depths) = by_depth(&rows, places, len);
        }
        if depths[0] < deep_ones.least_depth {
            // As in `Patch::insert`, a corner that is deeper than all four replaces the nearest.
            let (4, Some(place)) = (len, deep_ones.first(simd)) else {
                return Verdict::Unsure;
            };
            let at = |place: usize| candidate(&rows, place).truncate();
            places[index_of_greatest(places, |other| -at(other).distance_squared(at(place)))] =
                place;
            (places, depths) = by_depth(&rows, places, len);
        }
        let first = candidate(&rows, places[0]).with_z(depths[0]);
        let first_depth = depth.map_or(max(first.z, self.least_depth), f64::from);
        manifold.len = len as u32;
        if len == 1 {
            let id = self.id(&incident, first.truncate(), places[0], near);
            manifold.points[0] = self
                .points(first.x, first.y, first.z, first_depth)
                .with_id(id);
            return Verdict::Hit(());
        }

        let [_, b, c, d] = places;
        let mut chosen = DVec3x4::gather(
            simd,
            [
                first,
                candidate(&rows, b),
                candidate(&rows, c),
                candidate(&rows, d),
            ],
        );
        chosen.z = f64x4::simd_from(simd, depths);
        let floors = f64x4::simd_from(
            simd,
            [
                first_depth,
                self.least_depth,
                self.least_depth,
                self.least_depth,
            ],
        );
        let points = self.points(
            chosen.x,
            chosen.y,
            chosen.z,
            chosen.z.greater(floors).lesser(first_depth),
        );
        let ids = self.ids(&incident, &chosen, places, near);
        for (lane, point) in manifold.points.iter_mut().enumerate() {
            *point = points.at(lane, ids[lane]);
        }
        let [a, b, c, d] = ids;
        let repeats = (a == b)
            | ((len > 2) & ((c == a) | (c == b)))
            | ((len > 3) & ((d == a) | (d == b) | (d == c)));
        if repeats {
            Verdict::Unsure
        } else {
            Verdict::Hit(())
        }
    }

    /// One or four points of the face, where the shapes are `own_depth` deep, reported as `depth` deep.
    #[inline(always)]
    fn points<T: crate::math::Real>(&self, x: T, y: T, own_depth: T, depth: T) -> WorldPoints<T> {
        let DVec2 {
            x: half_x,
            y: half_y,
        } = self.face.half;
        let (x, y) = (
            x.lesser(half_x).greater(-half_x),
            y.lesser(half_y).greater(-half_y),
        );
        WorldPoints::new(
            &self.frame,
            [x, y, own_depth * (-0.5 * self.side)],
            own_depth,
            depth,
        )
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn incident<S: Simd>(&self, simd: S) -> Option<Incident<S>> {
        let (offsets, numbers, mut width);
        let is_triangle = matches!(self.other.kind, CoreKind::Triangle);
        if is_triangle {
            let [a, b, c] = self.other.points;
            let (a, b, c) = (to_f64(a), to_f64(b), to_f64(c));
            let area_normal = (b - a).cross(c - a);
            let area = area_normal.dot(self.frame.normal());
            if area * area <= LEAST_COSINE * LEAST_COSINE * area_normal.length_squared() {
                return None;
            }
            let (b, c) = select_unpredictable(area < 0.0, (c, b), (b, c));
            offsets = DVec3x4::gather(simd, [a, b, c, a]) - self.face.middle;
            numbers = select_unpredictable(area < 0.0, [0, 2, 1, 0], [0, 1, 2, 0]);
            width = area.abs();
        } else {
            let face = BoxFace::new(self.other, self.frame.normal(), -self.side);
            let (along_u, along_v) = corner_offsets(simd, face.half);
            offsets = DVec3x4::splat(simd, face.axes[0]) * along_u
                + DVec3x4::splat(simd, face.axes[1]) * along_v
                + (face.middle - self.face.middle);
            (numbers, width) = (face.numbers, face.width());
        }
        let [x, y, depth] = axes_of(&self.to_face);
        let corners = DVec3x4::new(offsets.dot(x), offsets.dot(y), offsets.dot(depth));
        if is_triangle {
            width /= corners.x.max_element() - corners.x.min_element() + corners.y.max_element()
                - corners.y.min_element();
        }
        let next = DVec3x4::gather(
            simd,
            [
                corners.lane(1),
                corners.lane(2),
                corners.lane(3),
                corners.lane(0),
            ],
        );
        let incident = Incident {
            corners,
            edges: next - corners,
            numbers,
            is_triangle,
            width,
        };
        (width > self.frame.thin()).then_some(incident)
    }

    /// Where the incident edges enter the face, and where they leave it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip<S: Simd>(&self, incident: &Incident<S>, near: f64) -> [Row; 2] {
        let (starts, edges, simd) = (incident.corners, incident.edges, incident.corners.simd());
        let half = self.face.half + self.frame.noise();
        let ((enter_x, exit_x), (enter_y, exit_y)) = (
            slab(starts.x, edges.x, half.x),
            slab(starts.y, edges.y, half.y),
        );
        let enter = enter_x.greater(enter_y.greater(0.0));
        let exit = exit_x.lesser(exit_y.lesser(1.0));
        let (run_x, run_y) = (edges.x.abs(), edges.y.abs());
        let hits = enter.simd_le(exit) & (run_x + run_y).simd_gt(0.0);

        // Two sides that are flush cross wherever rounding has them do so.
        let along_y = is_flush(run_x, run_y, half.y, near);
        let along_x = is_flush(run_y, run_x, half.x, near);
        let is_rising = (edges.x * edges.y).simd_gt(0.0);
        let enters_flush = (along_y & enter_x.simd_eq(enter) & !is_rising)
            | (along_x & enter_y.simd_eq(enter) & is_rising);
        let exits_flush = (along_y & exit_x.simd_eq(exit) & is_rising)
            | (along_x & exit_y.simd_eq(exit) & !is_rising);

        let nothing = f64x4::splat(simd, f64::NEG_INFINITY);
        let (entries, exits) = (
            starts + edges * enter.lesser(1.0),
            starts + edges * exit.greater(0.0),
        );
        let is_entry = hits & !(enters_flush & enter.simd_gt(0.0));
        let is_exit = hits & exit.simd_lt(1.0) & !exits_flush;
        [
            Row::new(entries, is_entry.select(entries.z, nothing), nothing),
            Row::new(exits, is_exit.select(exits.z, nothing), nothing),
        ]
    }

    /// The face's corners, where they lie in the incident one.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn inner_corners<S: Simd>(&self, simd: S, incident: &Incident<S>) -> Row {
        let (first, u) = (incident.corners.lane(0), incident.edges.lane(0));
        let v = if incident.is_triangle {
            incident.corners.lane(2)
        } else {
            incident.corners.lane(3)
        } - first;
        let (x, y) = corner_offsets(simd, self.face.half);
        // How far each lies along the two sides, times the area between those.
        let area = u.x * v.y - u.y * v.x;
        let along_u = (x - first.x) * v.y - (y - first.y) * v.x;
        let along_v = (y - first.y) * u.x - (x - first.x) * u.y;
        let farther = if incident.is_triangle {
            along_u + along_v
        } else {
            along_u.greater(along_v)
        };
        let noise = self.frame.noise() * (u.x.abs() + u.y.abs() + v.x.abs() + v.y.abs());
        let is_inside = along_u
            .lesser(along_v)
            .lesser(area - farther)
            .simd_ge(-noise);
        let depths = (along_u * u.z + along_v * v.z) * (1.0 / area) + first.z;
        let nothing = f64x4::splat(simd, f64::NEG_INFINITY);
        Row::new(
            DVec3x4::new(x, y, depths),
            is_inside.select(depths, nothing),
            nothing,
        )
    }

    /// Whether the faces overlap so little that an edge of each may run beside the other.
    #[inline(always)]
    fn is_alongside<S: Simd>(&self, incident: &Incident<S>) -> bool {
        let (DVec3x4::<S> { x, y, .. }, inner) = (
            incident.corners,
            self.face.half - 1024.0 * self.frame.lateral(),
        );
        (x.simd_gt(inner.x).all_true() | x.simd_lt(-inner.x).all_true())
            | (y.simd_gt(inner.y).all_true() | y.simd_lt(-inner.y).all_true())
    }

    /// That of the candidate at a place.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn id<S: Simd>(&self, incident: &Incident<S>, at: DVec2, place: usize, near: f64) -> u32 {
        let (x, y) = (incident.corners.x - at.x, incident.corners.y - at.y);
        let lanes = (x * x + y * y).simd_le(near * near).to_bitmask();
        let corner = corner_name(incident.numbers[lanes.trailing_zeros() as usize % 4]);
        let names = Names {
            corner: select_unpredictable(lanes != 0, corner, 0),
            edge: incident.edge_name(place),
        };
        id(names, self.names(at, near), self.side > 0.0)
    }

    /// The same for four, whose distances are taken in lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn ids<S: Simd>(
        &self,
        incident: &Incident<S>,
        points: &DVec3x4<S>,
        places: [usize; 4],
        near: f64,
    ) -> [u32; 4] {
        let (simd, numbers) = (points.simd(), self.face.numbers);
        let mut corners = u64x4::splat(simd, 0);
        for lane in (0..4).rev() {
            let (x, y) = (
                points.x - incident.corners.x[lane],
                points.y - incident.corners.y[lane],
            );
            let name = u64x4::splat(simd, corner_name(incident.numbers[lane]).into());
            corners = (x * x + y * y).simd_le(near * near).select(name, corners);
        }
        let (inset_x, inset_y) = (
            self.face.half.x - points.x.abs(),
            self.face.half.y - points.y.abs(),
        );
        let (is_right, is_top) = (points.x.simd_gt(0.0), points.y.simd_gt(0.0));
        let corner = |place: usize| corner_name(numbers[place]);
        let side = |place: usize| edge_name(numbers[place], numbers[(place + 1) % 4]);
        let own_corners = is_top.select(
            either(simd, is_right, corner(2), corner(3)),
            either(simd, is_right, corner(1), corner(0)),
        );
        let is_near = (inset_x * inset_x + inset_y * inset_y).simd_le(near * near);
        let own_corners = is_near.select(own_corners, u64x4::splat(simd, 0));
        let sides = inset_x.simd_lt(inset_y).select(
            either(simd, is_right, side(1), side(3)),
            either(simd, is_top, side(2), side(0)),
        );

        let mut ids = [0; 4];
        for lane in 0..4 {
            let names = Names {
                corner: corners[lane] as u32,
                edge: incident.edge_name(places[lane]),
            };
            let own_names = Names {
                corner: own_corners[lane] as u32,
                edge: sides[lane] as u32,
            };
            ids[lane] = id(names, own_names, self.side > 0.0);
        }
        ids
    }

    /// Those of the face's nearest corner and side.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn names(&self, at: DVec2, near: f64) -> Names {
        let (inset, top) = (self.face.half - at.abs(), usize::from(at.y > 0.0));
        let place = usize::from(at.x > 0.0) ^ (3 * top);
        let other_end = place ^ select_unpredictable(inset.x < inset.y, 3, 1);
        let [number, other] = [
            self.face.numbers[place % 4],
            self.face.numbers[other_end % 4],
        ];
        Names {
            corner: select_unpredictable(
                inset.length_squared() <= near * near,
                corner_name(number),
                0,
            ),
            edge: edge_name(number, other),
        }
    }

    /// The id of the contact with a capsule or a segment, if that is all of the patch.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn lone_id<S: Simd>(&self, simd: S, contact: &Contact<Xyz>) -> Option<u32> {
        let ends = [
            self.point(to_f64(self.other.points[0])),
            self.point(to_f64(self.other.points[1])),
        ];
        let witness = self.point(to_f64(if self.side > 0.0 {
            contact.point_b
        } else {
            contact.point_a
        }));
        let (way, half) = (ends[1] - ends[0], self.face.half);
        let (run, reach) = (way.abs(), ends[0].abs().max(ends[1].abs()));
        let (weld, near) = self
            .frame
            .weld_and_near(min(self.face.width(), max(run.x + run.y, run.z)));

        // It runs there in the first lane, and back in the second.
        let (starts, edges) = (
            DVec3x4::gather(simd, [ends[0], ends[1], ends[0], ends[1]]),
            DVec3x4::gather(simd, [way, -way, way, -way]),
        );
        let ((enter_x, exit_x), (enter_y, exit_y)) = (
            slab(starts.x, edges.x, half.x),
            slab(starts.y, edges.y, half.y),
        );
        let enter = enter_x.greater(enter_y.greater(0.0));
        let offsets = starts + edges * enter - witness;
        let least_depth = self.least_depth - self.frame.tie() - self.other.radius() - witness.z;
        let is_another = enter.simd_le(exit_x.lesser(exit_y.lesser(1.0)))
            & offsets.z.simd_ge(least_depth)
            & (offsets.x * offsets.x + offsets.y * offsets.y).simd_gt(weld * weld);
        let is_alongside = ((run.x < run.y * PARALLEL_SLOPE) & (reach.x >= half.x))
            | ((run.y < run.x * PARALLEL_SLOPE) & (reach.y >= half.y));
        if is_another.any_true() | is_alongside {
            return None;
        }

        // On a level capsule either end may lead, but only one is near.
        let distance = |end: usize| (ends[end] - witness).truncate().length_squared();
        let (leading, nearer) = (
            usize::from(way.z > 0.0),
            usize::from(distance(1) < distance(0)),
        );
        let end = select_unpredictable(distance(leading) <= near * near, leading, nearer);
        let names = Names {
            corner: select_unpredictable(distance(end) <= near * near, corner_name(end as u32), 0),
            edge: edge_name(0, 1),
        };
        Some(id(
            names,
            self.names(witness.truncate(), near),
            self.side > 0.0,
        ))
    }
}
