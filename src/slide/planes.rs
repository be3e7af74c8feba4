//! The nearest motion that keeps out of several planes at once: slides, creases and corners.

use glam::DVec3;

use crate::math::EPSILON;

/// Normals come from f32, so planes that differ by less than this angle are one plane.
const PARALLEL: f64 = 4.0 * EPSILON;

/// Allows the motions with `normal · motion >= least`. The normal is at most about unit, or zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraint {
    pub normal: DVec3,
    pub least: f64,
}

impl Constraint {
    fn shortfall(&self, motion: DVec3) -> f64 {
        self.least - self.normal.dot(motion)
    }

    /// The part of the normal at right angles to `other`.
    fn across(&self, other: DVec3) -> DVec3 {
        self.normal.reject_from(other)
    }

    /// Moves along `way` on to the plane, unless `way` is lost in rounding.
    fn reach(&self, motion: DVec3, way: DVec3) -> Option<DVec3> {
        let rate = way.length_squared();
        (rate > PARALLEL * PARALLEL).then(|| motion + way * (self.shortfall(motion) / rate))
    }
}

/// A plane that stopped the shape, and where the shape was then.
#[derive(Clone, Copy, Default)]
pub(super) struct CollisionPlane {
    pub normal: DVec3,
    pub offset: DVec3,
}

impl CollisionPlane {
    /// The limit on a motion from `offset`. It always allows standing still, so that a shape in a
    /// corner is never pushed back and forth.
    pub fn constraint(&self, offset: DVec3) -> Constraint {
        Constraint {
            normal: self.normal,
            least: self.normal.dot(self.offset - offset).min(0.0),
        }
    }
}

/// The allowed motion nearest to `wanted`, or `None` if the constraints allow none.
///
/// When the answer so far breaks one more limit, the new answer lies on that limit's plane. So the
/// search drops from space to a plane, to a crease, to a corner.
pub(super) fn nearest_allowed(wanted: DVec3, constraints: &[Constraint]) -> Option<DVec3> {
    let scale = (constraints.iter()).fold(wanted.length(), |scale, constraint| {
        scale.max(constraint.least)
    });
    let is_broken = |constraint: &Constraint, motion: DVec3| {
        constraint.shortfall(motion) > 2.0 * PARALLEL * scale
    };

    let mut best = wanted;
    for (i, plane) in constraints.iter().enumerate() {
        if plane.shortfall(best) <= 0.0 {
            continue;
        }
        let Some(on_plane) = plane.reach(wanted, plane.normal) else {
            continue;
        };
        best = on_plane;
        for (j, second) in constraints[..i].iter().enumerate() {
            if !is_broken(second, best) {
                continue;
            }
            let to_crease = second.across(plane.normal);
            let on_crease = second.reach(on_plane, to_crease)?;
            best = on_crease;
            for third in &constraints[..j] {
                if is_broken(third, best) {
                    let along_crease = third.across(plane.normal).reject_from(to_crease);
                    best = third.reach(on_crease, along_crease)?;
                }
            }
            // A corner on one side may have undone a corner on the other.
            if constraints[..j].iter().any(|third| is_broken(third, best)) {
                return None;
            }
        }
    }
    Some(best)
}
