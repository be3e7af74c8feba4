//! A filter for many queries of one neighbourhood: separating axes that are found once and kept.
//!
//! Each member is held by five slabs. Three are along the shape's own axes. The others are along
//! the member's normal and the shortest way to it, which stay good axes while the shape stays near.
//! A query only clips its motion to the slabs.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::corners::CenteredSegment;
use super::packet::{TRIANGLE_ROWS, TrianglePacket};
use crate::filter::margin::{MAX_MAGNITUDE, margin};
use crate::filter::passed::{Passed, Row, WIDTH, first_lanes};
use crate::filter::queue::Pool;
use crate::filter::zonotope::{Generator, Generators, Zonotope};
use crate::kernel::{closest_point, project};
use crate::math::{Span, to_f64};
use crate::primitives::ShapeRef;
use crate::simd::f32x8::{Vec3x8, greater, lesser};
use crate::simd::with_simd;

const NO_GENERATOR: Generator = Generator {
    direction: Vec3A::Y,
    half_length: 0.0,
};

/// The least and the greatest projection of eight members, measured from the shape's centre.
type Spans = [Row; 2];

/// An axis for each of eight members.
#[derive(Clone, Copy, Default)]
struct OwnSlabs {
    axis: [Row; 3],
    spans: Spans,
    /// The shape's half extent along the axis.
    extent: Row,
}

/// The slabs that hold up to eight members.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct CachedSlabs {
    shared: [Spans; 3],
    own: [OwnSlabs; 2],
}

/// A query, measured from where the shape was when the slabs were found. Limits are times.
#[derive(Clone, Copy)]
pub(crate) struct CachedProbe {
    pub offset: Vec3A,
    pub motion: Vec3A,
    pub growth: f32,
    /// A ray from the shape's centre plus `offset`, rather than the shape.
    pub is_ray: bool,
}

/// The shape that the slabs are found for.
pub(crate) struct CachedAxes {
    pub center: Vec3A,
    generators: [Generator; 3],
    /// The longest generator.
    spine: Generator,
    radius: f32,
    axes: [Vec3A; 3],
    /// The shape's half extent along each of the axes.
    extents: Vec3A,
    /// The queries' share of the margin.
    margin: f32,
}

impl CachedAxes {
    /// For queries whose coordinates stay within `magnitude`. `None` if lanes cannot judge those.
    #[inline]
    pub fn new(shape: &ShapeRef<'_>, magnitude: f32) -> Option<Self> {
        let zonotope = Zonotope::new(shape).ok()?;
        let (generators, axes, spine) = match zonotope.generators {
            Generators::Point => ([NO_GENERATOR; 3], Vec3A::AXES, NO_GENERATOR),
            Generators::Segment(one) => ([one, NO_GENERATOR, NO_GENERATOR], Vec3A::AXES, one),
            Generators::Box(all @ [x, y, z]) => {
                let longer =
                    |a: Generator, b: Generator| if a.half_length < b.half_length { b } else { a };
                (
                    all,
                    [x.direction, y.direction, z.direction],
                    longer(longer(x, y), z),
                )
            }
        };
        let mut cached = Self {
            center: zonotope.center,
            generators,
            spine,
            radius: zonotope.radius,
            axes,
            extents: Vec3A::ZERO,
            margin: margin(magnitude),
        };
        cached.extents = Vec3A::new(
            cached.extent(axes[0]),
            cached.extent(axes[1]),
            cached.extent(axes[2]),
        );
        (magnitude <= MAX_MAGNITUDE).then_some(cached)
    }

    #[inline]
    fn extent(&self, axis: Vec3A) -> f32 {
        let along =
            |generator: &Generator| generator.direction.dot(axis).abs() * generator.half_length;
        self.radius + self.generators.iter().map(along).sum::<f32>()
    }

    /// Finds the slabs of eight triangles, given as rows of coordinates.
    pub fn set_triangles(&self, slabs: &mut CachedSlabs, rows: &[Row; TRIANGLE_ROWS]) {
        with_simd!(f32x8, simd => self.set_triangles_in(simd, slabs, rows));
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn set_triangles_in<S: Simd>(
        &self,
        simd: S,
        slabs: &mut CachedSlabs,
        rows: &[Row; TRIANGLE_ROWS],
    ) {
        let corners =
            TrianglePacket::new(rows.as_flattened(), WIDTH).relative_to(simd, self.center);
        let margin = corners.margin() + self.margin;
        for (spans, &axis) in slabs.shared.iter_mut().zip(&self.axes) {
            let (low, high) = corners.project(Vec3x8::splat(simd, axis));
            *spans = [(low - margin).into(), (high + margin).into()];
        }
        let spine = CenteredSegment {
            unit_axis: Vec3x8::splat(simd, self.spine.direction),
            half_length: self.spine.half_length,
        };
        let axes = [corners.normal(), corners.offset_to_edges(&spine)];
        for (own, axis) in slabs.own.iter_mut().zip(axes) {
            let axis = axis * (1.0 / axis.positive_square().sqrt());
            let (low, high) = corners.project(axis);
            let mut extent = f32x8::splat(simd, self.radius);
            for generator in &self.generators {
                let along = axis.dot(Vec3x8::splat(simd, generator.direction));
                extent += along.abs() * generator.half_length;
            }
            *own = OwnSlabs {
                axis: [axis.x.into(), axis.y.into(), axis.z.into()],
                spans: [(low - margin).into(), (high + margin).into()],
                extent: extent.into(),
            };
        }
    }

    /// Finds the slabs of one member of any kind. One that is huge or endless passes every query.
    pub fn set_lane(&self, slabs: &mut CachedSlabs, lane: usize, member: &ShapeRef<'_>) {
        let (min, max) = member.exact_bounds();
        let magnitude = max.max(-min).max_element() as f32;
        let is_bounded = magnitude <= MAX_MAGNITUDE;
        let set = |spans: &mut Spans, axis: Vec3A| {
            let (axis, margin) = (to_f64(axis), f64::from(self.margin + margin(magnitude)));
            let span = match is_bounded {
                true => project(member, axis).widened(margin),
                false => Span::EVERYTHING,
            };
            let middle = axis.dot(to_f64(self.center));
            (spans[0][lane], spans[1][lane]) =
                ((span.low - middle) as f32, (span.high - middle) as f32);
        };
        for (spans, &axis) in slabs.shared.iter_mut().zip(&self.axes) {
            set(spans, axis);
        }
        let nearest = Vec3A::from(closest_point(self.center.into(), member));
        let axis = (nearest - self.center).normalize_or_zero();
        let [first, second] = &mut slabs.own;
        set(&mut first.spans, axis);
        (second.spans[0][lane], second.spans[1][lane]) = (f32::NEG_INFINITY, f32::INFINITY);
        first.extent[lane] = self.extent(axis);
        for row in 0..3 {
            first.axis[row][lane] = axis[row];
        }
    }

    /// Visits the place of at least every member that the probe touches within the limit, nearest
    /// first. `visit` returns the limit from then on. There are `len` members, eight to each of at
    /// most [`POOL_SIZE`](crate::filter::POOL_SIZE) blocks.
    pub fn search(
        &self,
        (blocks, len): (&[Option<CachedSlabs>], usize),
        probe: &CachedProbe,
        visit: &mut dyn FnMut(usize) -> f32,
    ) {
        with_simd!(f32x8, simd => {
            let mut pool = Pool::new(simd);
            for (block, slabs) in blocks.iter().map_while(Option::as_ref).enumerate() {
                let used = first_lanes(simd, len - block * WIDTH);
                let passed = self.clip(simd, slabs, probe).only(used);
                if passed.lanes() != 0 {
                    pool.push(block as u32, passed);
                }
            }
            pool.drain(1.0, |block, lane| visit(block as usize * WIDTH + lane));
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip<S: Simd>(&self, simd: S, slabs: &CachedSlabs, probe: &CachedProbe) -> Passed<S> {
        let size = if probe.is_ray { 0.0 } else { 1.0 };
        let mut window = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        for (index, spans) in slabs.shared.iter().enumerate() {
            let axis = self.axes[index];
            let start = f32x8::splat(simd, axis.dot(probe.offset));
            let rate = f32x8::splat(simd, axis.dot(probe.motion));
            let reach = f32x8::splat(simd, self.extents[index] * size + probe.growth);
            window = narrowed(window, spans, start, rate, reach);
        }
        for own in &slabs.own {
            let axis = Vec3x8::load(simd, [&own.axis[0], &own.axis[1], &own.axis[2]]);
            let start = axis.dot(Vec3x8::splat(simd, probe.offset));
            let rate = axis.dot(Vec3x8::splat(simd, probe.motion));
            let reach = f32x8::load_array(simd, own.extent) * size + probe.growth;
            window = narrowed(window, &own.spans, start, rate, reach);
        }
        Passed::within(window.0, window.1)
    }
}

/// The part of a window of time in which `start + t·rate` is within `reach` of the spans.
#[cfg_attr(not(unoptimized), inline(always))]
fn narrowed<S: Simd>(
    (enter, exit): (f32x8<S>, f32x8<S>),
    &[low, high]: &Spans,
    start: f32x8<S>,
    rate: f32x8<S>,
    reach: f32x8<S>,
) -> (f32x8<S>, f32x8<S>) {
    let inverse = 1.0 / rate.abs().max(f32::MIN_POSITIVE).copysign(rate);
    let at_low = (f32x8::load_array(rate.simd, low) - (start + reach)) * inverse;
    let at_high = (f32x8::load_array(rate.simd, high) - (start - reach)) * inverse;
    (
        greater(enter, lesser(at_low, at_high)),
        lesser(exit, greater(at_low, at_high)),
    )
}
