//! The shortest push where many are about as short, as for coaxial cylinders.
//!
//! The directions are split into cells, and each cell gets a run of EPA that expands only the faces
//! that matter there. The best push is then polished in the same way.

use fearless_simd::Simd;
use glam::DVec3;

use super::difference::{Difference, Vertex};
use super::epa::{Cap, DepthGoal, Expansion, Push, expand};
use super::simplex::inner_projection;
use super::steps::ran_out;
use super::support::Support;
use crate::math::{Span, max, min};

const MAX_CELLS: u32 = 8192;
const MAX_LEVELS: usize = 16;

/// Goes on from a run that filled its arrays, having shown that no push is shorter than `lower`.
#[inline(never)]
pub(super) fn resolve<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    seed: &[Vertex; 4],
    goal: &DepthGoal,
    lower: f64,
    mut shortest: Push,
) -> (Push, Option<[Vertex; 3]>) {
    // A ring of equal pushes takes steps in proportion to the root of the precision.
    let least = goal.tolerance.low * if difference.is_curved() { 16.0 } else { 1.0 };
    let coarse = DepthGoal {
        tolerance: Span::new(least, goal.share * difference.smaller_extent),
        ..*goal
    };
    if shortest.depth - lower > coarse.tolerance_at(shortest.depth) {
        search_cells(simd, difference, seed, &coarse, &mut shortest);
    }
    // On a ring about an axis, the best push is the side's normal that leads away from that axis.
    for (core, sign) in [(&difference.a, -1.0), (&difference.b, 1.0)] {
        let (solid, slope) = match core {
            Support::Cylinder(solid) => (solid, 0.0),
            Support::Cone(solid) => (solid, 0.5 * solid.dimensions().1 / solid.dimensions().0),
            _ => continue,
        };
        let outwards = solid.radial(-difference.center).normalize();
        let normal = (outwards + solid.axis * (sign * slope)).normalize();
        let depth = normal.dot(difference.support(simd, normal).point);
        // Without such a direction, the depth is NaN.
        if depth < shortest.depth {
            shortest = Push { normal, depth };
        }
    }
    polish(simd, difference, seed, goal, shortest)
}

/// A square of a cube around the origin, for the directions through it.
#[derive(Clone, Copy, Default)]
struct Cell {
    center: DVec3,
    /// The axis of the cube's face.
    axis: usize,
    half_width: f64,
}

impl Cell {
    fn towards_corners(&self, share: f64) -> [DVec3; 4] {
        let [u, v] =
            [1, 2].map(|next| DVec3::AXES[(self.axis + next) % 3] * (self.half_width * share));
        [u + v, u - v, v - u, -u - v].map(|offset| self.center + offset)
    }

    fn cap(&self) -> Cap {
        let axis = self.center.normalize();
        let cosines = self
            .towards_corners(1.0)
            .map(|corner| axis.dot(corner.normalize()));
        Cap {
            axis,
            cosine: cosines.into_iter().fold(1.0, min),
        }
    }
}

/// Lowers `shortest` until no cell can hold a much shorter push, splitting each whose run fills up.
#[inline(never)]
fn search_cells<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    seed: &[Vertex; 4],
    goal: &DepthGoal,
    shortest: &mut Push,
) {
    let (mut stack, mut len) = ([Cell::default(); 6 + 3 * MAX_LEVELS], 6);
    for (face, cell) in stack[..len].iter_mut().enumerate() {
        let (axis, sign) = (face / 2, if face % 2 == 0 { 1.0 } else { -1.0 });
        *cell = Cell {
            center: DVec3::AXES[axis] * sign,
            axis,
            half_width: 1.0,
        };
    }
    for _ in 0..MAX_CELLS {
        if len == 0 || shortest.depth <= goal.enough {
            return;
        }
        len -= 1;
        let cell = stack[len];
        let local = DepthGoal {
            cap: Some(cell.cap()),
            too_deep: min(
                goal.too_deep,
                shortest.depth - goal.tolerance_at(shortest.depth),
            ),
            ..*goal
        };
        if let Expansion::Full(_) = expand(simd, difference, seed, &local, shortest) {
            let Some(quarters) = stack.get_mut(len..len + 4) else {
                break;
            };
            for (quarter, center) in quarters.iter_mut().zip(cell.towards_corners(0.5)) {
                *quarter = Cell {
                    center,
                    half_width: 0.5 * cell.half_width,
                    ..cell
                };
            }
            len += 4;
        }
    }
    ran_out("EPA");
}

/// Follows a push that is nearly the shortest to a face that it ends on, so that its two points meet.
#[inline(never)]
fn polish<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    seed: &[Vertex; 4],
    goal: &DepthGoal,
    mut shortest: Push,
) -> (Push, Option<[Vertex; 3]>) {
    const RUNS: u32 = 24;

    let (mut cap, mut found) = (
        Cap {
            axis: shortest.normal,
            cosine: 1.0 - 1.0 / 32.0,
        },
        None,
    );
    for _ in 0..RUNS {
        match expand(
            simd,
            difference,
            seed,
            &DepthGoal {
                cap: Some(cap),
                ..*goal
            },
            &mut shortest,
        ) {
            Expansion::Converged(push, face) => {
                found = Some((push, face));
                if inner_projection(face).is_some() || push.normal.dot(cap.axis) >= cap.cosine {
                    break;
                }
                cap.axis = push.normal;
            }
            Expansion::Decided => break,
            Expansion::Full(_) => {
                cap = Cap {
                    axis: shortest.normal,
                    cosine: 1.0 - (1.0 - cap.cosine) / 16.0,
                }
            }
        }
    }
    match found {
        Some((push, face))
            if push.depth <= max(shortest.depth, 0.0) + goal.tolerance_at(push.depth)
                && shortest.depth > goal.enough =>
        {
            (push, Some(face))
        }
        _ => (shortest, None),
    }
}
