//! The way from a patch's frame back to the world, for one point or for four in lanes.

use fearless_simd::{Simd, f64x4};

use super::frame::Frame;
use crate::math::{Real, Xyz, axes_of};
use crate::results::ManifoldPoint;

pub(super) struct WorldPoints<T> {
    on_a: [T; 3],
    on_b: [T; 3],
    depth: T,
}

impl<T: Real> WorldPoints<T> {
    /// From the point midway between surfaces that are `own_depth` deep, and are reported as `depth` deep.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(frame: &Frame, [x, y, height]: [T; 3], own_depth: T, depth: T) -> Self {
        // Less than a rounding is left alone, which keeps round numbers.
        let error = depth - own_depth;
        let half = own_depth * 0.5
            + error
                .abs()
                .if_at_least(frame.thin(), error * (1.0 / 3.0), 0.0);
        let ([u, v, normal], origin) = (axes_of(&frame.pose.rotation), frame.pose.translation);
        let (mut on_a, mut on_b) = ([x; 3], [x; 3]);
        for axis in 0..3 {
            let on_plane = x * u[axis] + y * v[axis] + origin[axis];
            on_a[axis] = on_plane + (height - half) * normal[axis];
            on_b[axis] = on_plane + (height + half) * normal[axis];
        }
        Self { on_a, on_b, depth }
    }

    #[inline(always)]
    fn rounded(&self, round: impl Fn(T) -> f32, id: u32) -> ManifoldPoint<Xyz> {
        let point = |[x, y, z]: [T; 3]| [round(x), round(y), round(z)];
        ManifoldPoint::new(point(self.on_a), point(self.on_b), round(self.depth), id)
    }
}

impl WorldPoints<f64> {
    #[inline(always)]
    pub fn with_id(&self, id: u32) -> ManifoldPoint<Xyz> {
        self.rounded(|value| value as f32, id)
    }
}

impl<S: Simd> WorldPoints<f64x4<S>> {
    #[inline(always)]
    pub fn at(&self, lane: usize, id: u32) -> ManifoldPoint<Xyz> {
        self.rounded(|values| values[lane] as f32, id)
    }
}
