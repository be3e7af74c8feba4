//! The shortest push that frees two cores that overlap.
//!
//! One run of EPA nearly always finds it. Where many pushes are about as short, as for coaxial
//! cylinders, its arrays fill up. Then the directions are split into cells, and each cell gets a run
//! that expands only the faces that matter there.

use fearless_simd::Simd;
use glam::DVec3;

use super::difference::{Difference, Vertex};
use super::epa::{Cap, Expansion, Goal, Push, expand};
use super::gjk;
use super::simplex::{Simplex, triangle_weights};
use super::steps::ran_out;
use crate::kernel::witness::CoreContact;
use crate::math::{Span, inverse_power_of_two, max, min, normalize_or_y};

/// On a curved core, the share of the depth, or of the smaller core, by which a push in quite
/// another direction may be shorter.
const CURVED_SHARE: f64 = inverse_power_of_two(12);

/// The share of the cores' size by which one in nearly the same direction may be.
const CURVED_PRECISION: f64 = inverse_power_of_two(19);

const MAX_CELLS: u32 = 8192;
const MAX_LEVELS: usize = 16;

/// The contact of cores that `simplex` shows to touch or overlap.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn contact<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    simplex: &Simplex,
) -> CoreContact {
    let (Push { normal, depth }, face) = shortest_push(simd, difference, simplex, Span::EVERYTHING);
    let target = normal * depth;
    let vertex = face.and_then(inner_projection).unwrap_or_else(
        #[inline(always)]
        || {
            // The push meets the surface in another face of the same plane.
            let mut simplex = Simplex::default();
            let goal = gjk::Goal::with_normal(Span::EVERYTHING, difference.fine_tolerance());
            gjk::distance(simd, difference, target, &goal, &mut simplex);
            simplex.closest_vertex(target)
        },
    );
    CoreContact {
        witness: vertex.witness(DVec3::ZERO),
        normal,
        gap: -depth,
    }
}

/// Whether cores that `simplex` shows to touch or overlap are at most `depth` deep.
#[inline(always)]
pub(super) fn is_within<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    simplex: &Simplex,
    depth: f64,
) -> bool {
    shortest_push(simd, difference, simplex, Span::point(depth))
        .0
        .depth
        <= depth
}

/// The origin's projection on a face, if that is inside it.
fn inner_projection(face @ [a, b, c]: [Vertex; 3]) -> Option<Vertex> {
    let (normal, weights) = triangle_weights(a.point, b.point, c.point);
    (weights.iter().all(|&weight| weight >= 0.0) && normal != DVec3::ZERO)
        .then(|| Vertex::blend(&face, &weights))
}

/// The push, and the face that it ends on if there is one. Outside `range`, any push on the same
/// side of it will do.
#[cfg_attr(not(unoptimized), inline(always))]
fn shortest_push<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    simplex: &Simplex,
    range: Span,
) -> (Push, Option<[Vertex; 3]>) {
    let seed = match tetrahedron(simd, difference, simplex) {
        Ok(seed) => seed,
        Err(push) => return (push, None),
    };
    let (fine, loose) = (
        difference.fine_tolerance(),
        CURVED_SHARE * difference.smaller_extent,
    );
    let goal = Goal {
        cap: None,
        share: if difference.is_curved() {
            CURVED_SHARE
        } else {
            0.0
        },
        tolerance: Span::new(fine, min(CURVED_PRECISION * difference.extent, loose)),
        enough: range.low,
        too_deep: range.high,
    };
    let mut shortest = Push {
        normal: DVec3::Y,
        depth: f64::INFINITY,
    };
    match expand(simd, difference, &seed, &goal, &mut shortest) {
        Expansion::Converged(push, face) => (push, Some(face)),
        Expansion::Decided => (shortest, None),
        Expansion::Full(lower) => {
            // A ring of equal pushes takes steps in proportion to the root of the precision.
            let least = fine * if difference.is_curved() { 16.0 } else { 1.0 };
            let coarse = Goal {
                tolerance: Span::new(least, loose),
                ..goal
            };
            if shortest.depth - lower > coarse.tolerance_at(shortest.depth) {
                search_cells(simd, difference, &seed, &coarse, &mut shortest);
            }
            polish(simd, difference, &seed, &goal, shortest)
        }
    }
}

/// Grows a simplex that touches the origin to four corners. If there is nothing more in some
/// direction square to it, the cores only touch, and that is the push.
#[cfg_attr(not(unoptimized), inline(always))]
fn tetrahedron<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    simplex: &Simplex,
) -> Result<[Vertex; 4], Push> {
    let (mut corners, len) = ([Vertex::default(); 4], simplex.vertices().len());
    corners[..len].copy_from_slice(simplex.vertices());
    for next in len..4 {
        let [a, b, c, _] = corners.map(|vertex| vertex.point);
        let normal = match next {
            0 | 1 => DVec3::Y,
            2 => {
                let edge = b - a;
                let other = if edge.x == 0.0 && edge.z == 0.0 {
                    DVec3::X
                } else {
                    DVec3::Y
                };
                normalize_or_y(edge.cross(other).cross(edge))
            }
            _ => normalize_or_y((b - a).cross(c - a)),
        };
        // Away from the bulk is the likelier way out.
        let normal = if normal.dot(difference.center) > 0.0 {
            -normal
        } else {
            normal
        };
        corners[next] = difference.support(simd, normal);
        if normal.dot(corners[next].point - a) <= difference.fine_tolerance() {
            return Err(Push {
                normal,
                depth: normal.dot(corners[next].point),
            });
        }
    }
    Ok(corners)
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
    goal: &Goal,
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
        let local = Goal {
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
    goal: &Goal,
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
            &Goal {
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
