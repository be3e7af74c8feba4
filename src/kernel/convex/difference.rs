//! The Minkowski difference of any two cores, B − A, known by its support points.
//!
//! Moving A by x makes the cores touch when x lies in it. So a unit normal n, from B towards A,
//! separates them by n·(x − w), where w is the support point along n.

use fearless_simd::Simd;
use glam::DVec3;

use super::support::Support;
use crate::kernel::tolerance::TOUCH;
use crate::kernel::witness::WitnessPoints;
use crate::math::{inverse_power_of_two, l1_norm, min};

/// How near an iteration's bounds must come, as a share of the cores' size. Below this, an offset
/// between closest points has too few bits to be a normal.
const PRECISION: f64 = inverse_power_of_two(25);

/// The same for distances and casts on a curved core, where each two bits take a step.
const CURVED_PRECISION: f64 = inverse_power_of_two(23);

/// The same for a distance that is far from none. Both cores' sizes together are at most 3.5·S.
const COARSE_PRECISION: f64 = inverse_power_of_two(20);

/// A point of the difference, and the point of B that it comes from.
#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub point: DVec3,
    pub on_b: DVec3,
}

impl Vertex {
    /// The cores' points, once A is moved by `offset`.
    #[inline(always)]
    pub fn witness(&self, offset: DVec3) -> WitnessPoints {
        WitnessPoints {
            a: self.on_b + (offset - self.point),
            b: self.on_b,
        }
    }

    /// The weighted mean, for weights that need not add up to one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn blend(vertices: &[Self], weights: &[f64]) -> Self {
        let (mut sum, mut total) = (Self::default(), 0.0);
        for (vertex, &weight) in vertices.iter().zip(weights) {
            sum.point += vertex.point * weight;
            sum.on_b += vertex.on_b * weight;
            total += weight;
        }
        Self {
            point: sum.point / total,
            on_b: sum.on_b / total,
        }
    }
}

/// B lies about the origin.
#[derive(Clone, Copy)]
pub(super) struct Difference<'a> {
    pub a: Support<'a>,
    pub b: Support<'a>,
    /// A point inside the difference: the way from A to B.
    pub center: DVec3,
    /// The sum of both shapes' radii.
    pub radius: f64,
    /// The radius of a sphere about `center` that holds the cores' difference.
    pub extent: f64,
    /// The lesser of the cores' bounding radii.
    pub smaller_extent: f64,
    /// If A stands for the volume that it sweeps, half of its way, which is centred on it.
    pub half_travel: Option<DVec3>,
}

impl<'a> Difference<'a> {
    /// `None` if anything is not finite.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(a: Support<'a>, b: Support<'a>, center: DVec3, radius: f64) -> Option<Self> {
        let (extent_a, extent_b) = (a.bounding_radius(), b.bounding_radius());
        let (extent, smaller_extent) = (extent_a + extent_b, min(extent_a, extent_b));
        let difference = Self {
            a,
            b,
            center,
            radius,
            extent,
            smaller_extent,
            half_travel: None,
        };
        (difference.slack() < f64::INFINITY).then_some(difference)
    }

    /// The support point along a direction of any length.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec3) -> Vertex {
        let on_b = self.b.point(simd, direction);
        let mut point = (on_b + self.center) - self.a.point(simd, -direction);
        if let Some(half) = self.half_travel {
            point += half * 1f64.copysign(half.dot(direction));
        }
        Vertex { point, on_b }
    }

    /// [`center`](Self::center), as a vertex.
    #[inline(always)]
    pub fn inner_vertex(&self) -> Vertex {
        Vertex {
            point: self.center,
            on_b: DVec3::ZERO,
        }
    }

    #[inline(always)]
    pub fn is_curved(&self) -> bool {
        self.a.is_curved() || self.b.is_curved()
    }

    /// Above the error of a support point's height. Only a wider gap proves a miss.
    #[inline(always)]
    pub fn slack(&self) -> f64 {
        4.0 * TOUCH * (self.extent + self.radius + l1_norm(self.center))
    }

    /// How near the bounds on a shallow depth must come.
    #[inline(always)]
    pub fn fine_tolerance(&self) -> f64 {
        PRECISION * self.extent + 2.0 * self.slack()
    }

    /// How near the bounds on a distance or a cast must come.
    #[inline(always)]
    pub fn tolerance(&self) -> f64 {
        let precision = if self.is_curved() {
            CURVED_PRECISION
        } else {
            PRECISION
        };
        precision * self.extent + 2.0 * self.slack()
    }

    /// How near the bounds on any distance must come.
    #[inline(always)]
    pub fn coarse_tolerance(&self) -> f64 {
        if self.is_curved() {
            COARSE_PRECISION * self.extent
        } else {
            0.0
        }
    }

    /// Whether spheres inside the shapes overlap.
    #[inline(always)]
    pub fn plainly_overlaps(&self) -> bool {
        let reach = self.a.inner_radius() + self.b.inner_radius() + self.radius;
        self.center.length_squared() < reach * reach
    }

    /// Whether the bounding spheres show the cores to be more than `distance` apart.
    #[inline(always)]
    pub fn is_plainly_beyond(&self, distance: f64) -> bool {
        let reach = self.extent + distance + self.tolerance();
        self.center.length_squared() > reach * reach.abs()
    }
}
