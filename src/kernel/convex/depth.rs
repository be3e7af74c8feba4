//! The shortest push that frees two cores that overlap.
//!
//! One run of EPA nearly always finds it. Where its arrays fill up, `ties` goes on.

use fearless_simd::Simd;
use glam::DVec3;

use super::difference::{Difference, Vertex};
use super::epa::{DepthGoal, Expansion, Push, expand};
use super::gjk;
use super::simplex::{Simplex, inner_projection};
use super::ties;
use crate::kernel::witness::CoreContact;
use crate::math::{Span, inverse_power_of_two, min, normalize_or_y};

/// On a curved core, the share of the depth, or of the smaller core, by which a push in quite
/// another direction may be shorter.
const CURVED_SHARE: f64 = inverse_power_of_two(12);

/// The share of the cores' size by which one in nearly the same direction may be.
const CURVED_PRECISION: f64 = inverse_power_of_two(19);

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
            let goal =
                gjk::DistanceGoal::with_normal(Span::EVERYTHING, difference.fine_tolerance());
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
    let coarsest = min(
        CURVED_PRECISION * difference.extent,
        CURVED_SHARE * difference.smaller_extent,
    );
    let goal = DepthGoal {
        cap: None,
        share: if difference.is_curved() {
            CURVED_SHARE
        } else {
            0.0
        },
        tolerance: Span::new(difference.fine_tolerance(), coarsest),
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
        Expansion::Full(lower) => ties::resolve(simd, difference, &seed, &goal, lower, shortest),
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
