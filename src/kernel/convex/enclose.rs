//! A tetrahedron of the Minkowski difference around the origin, by portal refinement (Snethen's).
//!
//! The ray from an inner point through the origin is kept inside a triangle of support points, which
//! moves outwards until it has passed the origin. For polytopes that only just overlap, that takes
//! half the work of GJK, whose simplex has to close in on the origin from outside.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::difference::{Difference, Vertex};
use super::portal::REPLACED;
use super::simplex::Simplex;
use crate::kernel::fast::Verdict;

const MAX_STEPS: u32 = 24;

/// A miss is a proof that the cores are more than `limit` apart. It is unsure if they are nearer but
/// apart, or only touch, or have no volume.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn enclose<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    limit: f64,
) -> Verdict<Simplex> {
    let (inner, mut portal) = (difference.center, [Vertex::default(); 3]);
    let (mut direction, mut found) = (-inner, 0);
    for _ in 0..MAX_STEPS {
        let vertex = difference.support(simd, direction);
        let height = direction.dot(vertex.point);
        if height <= 0.0 {
            let is_clear = height * height > limit * limit * direction.length_squared();
            return if is_clear {
                Verdict::Miss
            } else {
                Verdict::Unsure
            };
        }
        // Which side of the plane through the ray and the new vertex a point is on.
        let moment = vertex.point.cross(inner);
        let is_left = |corner: usize| moment.dot(portal[corner].point) >= 0.0;
        let place = match found {
            0 | 1 => found,
            2 => select_unpredictable(!is_left(0), 1, select_unpredictable(is_left(1), 0, 2)),
            _ => {
                let sides = usize::from(is_left(0))
                    | usize::from(is_left(1)) << 1
                    | usize::from(is_left(2)) << 2;
                REPLACED[sides]
            }
        };
        portal[place] = vertex;
        found = found.max(place + 1);

        let [a, b, c] = [portal[0].point, portal[1].point, portal[2].point];
        direction = match found {
            1 => moment,
            2 => (a - inner).cross(b - inner),
            _ => (b - a).cross(c - a),
        };
        if found == 3 && direction.dot(a) > 0.0 {
            let mut simplex = Simplex::default();
            for vertex in [difference.inner_vertex(), portal[0], portal[1], portal[2]] {
                simplex.push(vertex);
            }
            return if simplex.holds_origin() {
                Verdict::Hit(simplex)
            } else {
                Verdict::Unsure
            };
        }
    }
    Verdict::Unsure
}
