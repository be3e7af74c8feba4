//! A shape on a trajectory, and what bounds it all the way.

use glam::DVec3;

use crate::kernel::convex::Support;
use crate::kernel::operand::Operand;
use crate::math::{EPSILON, Trajectory, Xyz, is_finite, l1_norm, max, min, round_up, sqrt, to_f32};
use crate::primitives::{ShapeRef, Sphere};

pub(super) struct Body<'a> {
    pub shape: ShapeRef<'a>,
    pub trajectory: Trajectory,
    /// For a plane or a half-space, its point that is nearest the pivot.
    pub core: Support<'a>,
    /// From the pivot to the core's centre, at the start.
    pub arm: DVec3,
    /// A bound on the distance of the core's points from its centre.
    pub extent: f64,
    /// A bound on their distance from the axis of the turn.
    pub swing: f64,
    /// The unit normal of a plane or a half-space.
    pub plane_normal: Option<DVec3>,
}

impl<'a> Body<'a> {
    /// `None` if anything is not finite.
    pub fn new(shape: &ShapeRef<'a>, trajectory: &Trajectory) -> Option<Self> {
        let (plane, pivot) = (shape.slab(), trajectory.pivot);
        let (core, arm) = match plane {
            Some((normal, heights)) => {
                (Support::Point, normal * (heights.high - normal.dot(pivot)))
            }
            None => {
                let (core, center) = Support::new(&Operand::new(shape));
                (core, center - pivot)
            }
        };
        let extent = core.bounding_radius();
        let is_finite = l1_norm(arm) + extent + shape.radius() < f64::INFINITY;
        (is_finite && trajectory.is_finite()).then(|| Self {
            shape: *shape,
            trajectory: *trajectory,
            core,
            arm,
            extent,
            swing: if trajectory.turns() {
                distance_from_axis(&core, arm, trajectory.axis)
            } else {
                0.0
            },
            plane_normal: plane.map(|(normal, _)| normal),
        })
    }

    /// The pivot's share of S.
    #[inline]
    pub fn pivot_magnitude(&self) -> f64 {
        let (start, end) = (self.trajectory.pivot, self.trajectory.pivot_at(1.0));
        start.abs().max(end.abs()).max_element()
    }

    /// At most the shape's and the pivot's share of S, and at least a fraction of it.
    pub fn magnitude(&self) -> f64 {
        let center = (self.trajectory.pivot + self.arm).abs().max_element();
        let unposed = match self.core {
            Support::Polyhedron(polyhedron) if polyhedron.is_rigid() => polyhedron.hull.magnitude,
            _ => 0.0,
        };
        let size = max(self.extent / 3.0, self.shape.radius());
        max(max(center, size), max(unposed, self.pivot_magnitude()))
    }

    /// The centre and radius of a sphere that holds a convex shape however far it turns.
    #[inline]
    pub fn turning_sphere(&self) -> (DVec3, f64) {
        let Trajectory { axis, pivot, .. } = self.trajectory;
        let to_axis = axis.cross(axis.cross(self.arm));
        (
            pivot + (self.arm + to_axis),
            to_axis.length() + self.extent + self.shape.radius(),
        )
    }

    /// A shape on a straight path that holds this one, grown by `growth`, at every time. A plane
    /// that turns has none.
    pub fn linear_bound(&self, growth: f64) -> Option<LinearBound<'a>> {
        let Trajectory {
            translation,
            axis,
            angle,
            pivot,
        } = self.trajectory;
        if self.plane_normal.is_some() && self.trajectory.turns() {
            return None;
        }
        // The centre strays from its arc's chord by at most ρ·θ²/8, and from the axis by ρ.
        let (orbit, sag) = (axis.cross(self.arm).length(), 0.125 * angle * angle);
        let (center, motion) = if sag < 1.0 {
            let arm_at_end = self.trajectory.pose_at(1.0).transform_vector(self.arm);
            (pivot + self.arm, translation + (arm_at_end - self.arm))
        } else {
            (self.turning_sphere().0, translation)
        };
        // Turning about the centre moves a point by at most extent·θ, and keeps it within extent.
        let (shape, turning) = if angle < 1.0 {
            (self.shape, self.extent * angle)
        } else {
            let point = ShapeRef::Sphere(Sphere {
                center: to_f32(center),
                radius: self.shape.radius() as f32,
            });
            (point, self.extent)
        };
        let rounding = 4.0 * EPSILON * (self.magnitude() + l1_norm(motion));
        Some(LinearBound {
            shape,
            motion: to_f32(motion),
            growth: round_up(growth + turning + orbit * min(sag, 1.0) + rounding),
        })
    }
}

/// A shape, grown by a radius, that moves without turning.
pub(crate) struct LinearBound<'a> {
    pub shape: ShapeRef<'a>,
    pub motion: Xyz,
    pub growth: f32,
}

impl LinearBound<'_> {
    /// Whether nothing has overflowed.
    pub fn is_finite(&self) -> bool {
        self.shape.is_finite() && is_finite(self.motion) && self.growth.is_finite()
    }
}

/// A bound on the distance of a core about `center` from a unit axis through the origin. It is exact
/// for corners, and for a cylinder or a cone on that axis.
fn distance_from_axis(core: &Support<'_>, center: DVec3, axis: DVec3) -> f64 {
    let middle = axis.cross(center);
    // Of two opposite offsets, the one that points outwards is farther.
    let farther = |across: DVec3| across.length_squared() + 2.0 * middle.dot(across).abs();
    let of_offsets = |squared_gain: f64| sqrt(max(middle.length_squared() + squared_gain, 0.0));
    let of_box = |[x, y, z]: [DVec3; 3], half: DVec3| {
        let [x, y, z] = [x * half.x, y * half.y, z * half.z].map(|edge| axis.cross(edge));
        of_offsets(max(
            max(farther(x + y + z), farther(x + y - z)),
            max(farther(x - y + z), farther(x - y - z)),
        ))
    };
    match *core {
        Support::Point => middle.length(),
        Support::Segment(half) => of_offsets(farther(axis.cross(half))),
        Support::Triangle(corners) => {
            let [a, b, c] = corners.map(|corner| (middle + axis.cross(corner)).length_squared());
            sqrt(max(max(a, b), c))
        }
        Support::Box(axes, half) => of_box(axes, half),
        Support::Cylinder(solid) | Support::Cone(solid) => {
            let (half_height, radius) = solid.dimensions();
            min(
                of_offsets(farther(axis.cross(solid.axis * half_height))) + radius,
                middle.length() + solid.cylinder_sphere(),
            )
        }
        Support::Polyhedron(polyhedron) => {
            let (axes, half) = polyhedron.bounding_box();
            min(of_box(axes, half), middle.length() + polyhedron.radius())
        }
    }
}
