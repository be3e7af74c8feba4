//! The frame of a patch, and its tolerances.

use glam::{DMat3, DVec2, DVec3};

use crate::kernel::operand::{CoreKind, Operand};
use crate::math::{EPSILON, Isometry, Xyz, inverse_power_of_two, max, min, to_f64};

/// A direction that lies along nothing that people build, so that it breaks ties.
pub(super) const SKEW: DVec3 = DVec3::new(0.37, 0.61, 0.70);

/// Beyond this, a corner might not fit an `f32`.
pub(super) const MAX_MAGNITUDE: f64 = 1e36;

/// Z is the normal, and is called the height: `a` lies above, and `b` below.
pub(super) struct Frame {
    pub pose: Isometry,
    /// At most S, and no more than a few times less.
    pub magnitude: f64,
    /// The pair's promised accuracy, as a length.
    accuracy: f64,
}

impl Frame {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(a: &Operand<'_>, b: &Operand<'_>, normal: Xyz) -> Self {
        let normal = to_f64(normal);
        // One Newton step makes a normal that was rounded to `f32` unit again.
        let normal = normal * (1.5 - 0.5 * normal.length_squared());
        let (x, y) = normal.any_orthonormal_pair();
        let pose = Isometry {
            rotation: DMat3::from_cols(x, y, normal),
            translation: measure(a).0,
        };
        Self::with_pose(a, b, pose)
    }

    /// If the pose's axes are not square to each other, it serves only for the way to the world.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn with_pose(a: &Operand<'_>, b: &Operand<'_>, pose: Isometry) -> Self {
        let ((_, magnitude_a, bound_a), (_, magnitude_b, bound_b)) = (measure(a), measure(b));
        let magnitude = max(magnitude_a, magnitude_b);
        Self {
            pose,
            magnitude,
            accuracy: max(bound_a, bound_b) * EPSILON * magnitude,
        }
    }

    #[inline(always)]
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.pose.inverse_transform_point(point)
    }

    #[inline(always)]
    pub fn vector(&self, vector: DVec3) -> DVec3 {
        self.pose.inverse_transform_vector(vector)
    }

    #[inline(always)]
    pub fn normal(&self) -> DVec3 {
        self.pose.rotation.z_axis
    }

    #[inline(always)]
    pub fn to_world(&self, at: DVec2, height: f64) -> DVec3 {
        self.pose.transform_point(at.extend(height))
    }

    /// Above the rounding error of a coordinate.
    #[inline(always)]
    pub fn noise(&self) -> f64 {
        inverse_power_of_two(47) * self.magnitude
    }

    /// A narrower face counts as an edge, and a shorter edge as a point.
    #[inline(always)]
    pub fn thin(&self) -> f64 {
        2.0 * EPSILON * self.magnitude
    }

    /// How far a point may lie beside a feature.
    #[inline(always)]
    pub fn lateral(&self) -> f64 {
        0.375 * self.accuracy
    }

    /// Depths that differ by less count as equal. Reporting one for the other puts a third of the
    /// difference into each point, and a third between them.
    #[inline(always)]
    pub fn tie(&self) -> f64 {
        1.5 * self.accuracy
    }

    /// Corners that are nearer each other may be one corner and its rounding.
    #[inline(always)]
    pub fn weld(&self) -> f64 {
        48.0 * EPSILON * self.magnitude
    }

    /// The same for features of some width, and the distance within which a point is named after a corner.
    #[inline(always)]
    pub fn weld_and_near(&self, width: f64) -> (f64, f64) {
        let weld = min(self.weld(), width / 8.0);
        (weld, max(weld, width / 256.0))
    }
}

/// A point of the shape, a lower bound on its largest coordinate, and its accuracy in units of ε·S.
#[cfg_attr(not(unoptimized), inline(always))]
fn measure(shape: &Operand<'_>) -> (DVec3, f64, f64) {
    let largest = |point: DVec3| max(max(point.x.abs(), point.y.abs()), point.z.abs());
    match shape.kind {
        CoreKind::Point | CoreKind::Segment | CoreKind::Triangle | CoreKind::Box(None) => {
            let [a, b, c] = shape.points;
            let corner = a.abs().max(b.abs()).max(c.abs()).max_element();
            (to_f64(a), f64::from(corner) + shape.radius(), 8.0)
        }
        CoreKind::Box(Some(obb)) => {
            let (center, half) = (to_f64(obb.center), to_f64(obb.half_extents).abs());
            let (least, greatest) = (min(min(half.x, half.y), half.z), largest(half));
            (center, max(largest(center) + least, 0.57 * greatest), 8.0)
        }
        // A solid reaches the radius of its smallest sphere, over √3, along some axis. The radii
        // that are at hand are larger than that by up to the rest of each divisor.
        CoreKind::Cylinder(solid) | CoreKind::Cone(solid) => {
            let center = to_f64(solid.center);
            (
                center,
                max(largest(center), solid.cylinder_sphere() / 2.2),
                64.0,
            )
        }
        CoreKind::Polyhedron(polyhedron) => {
            let center = polyhedron.center();
            let own = if polyhedron.is_rigid() {
                polyhedron.hull.magnitude
            } else {
                polyhedron.radius() / 6.0
            };
            (center, max(largest(center), own), 16.0)
        }
        CoreKind::Plane { .. } => (DVec3::ZERO, shape.radius(), 8.0),
    }
}
