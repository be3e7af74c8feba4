//! A line against a Minkowski difference with no radius, by portal refinement.
//!
//! Seen along the line, GJK in two dimensions finds a triangle of the difference that the line
//! pierces: the portal. Each step then swaps one corner for the support point beyond it, keeping the
//! line inside, until the portal is on the surface. The support planes bound the entry from below.

use fearless_simd::Simd;
use glam::DVec3;

use super::advance::Advance;
use super::difference::{Difference, Vertex};
use crate::kernel::fast::Verdict;
use crate::math::{inverse_power_of_two, max};

const FINDING_STEPS: u32 = 16;
const REFINING_STEPS: u32 = 48;

/// Below this squared cosine the portal is seen edge-on, and its weights mean little.
const GRAZING: f64 = inverse_power_of_two(32);

/// The corner of a portal that a new vertex replaces, by a bit for each corner that is counter-clockwise
/// from that vertex about the line.
pub(super) const REPLACED: [usize; 8] = [0, 2, 0, 0, 1, 2, 1, 0];

/// The vertex at which the line enters, at the time and plane that are left in `advance`. It is
/// unsure of a graze, of a flat difference, and of a line that starts inside.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn enter<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    advance: &mut Advance,
) -> Verdict<Vertex> {
    let (motion, slack, tolerance) = (advance.motion, difference.slack(), difference.tolerance());
    let speed_squared = motion.length_squared();
    // Measuring from the line's closest approach keeps a far start from cancelling.
    let origin = motion * (motion.dot(difference.center) / speed_squared);
    let moment = |vertex: &Vertex| motion.cross(vertex.point - origin);
    // Positive if the line is to the left of the edge, seen from ahead.
    let winding = |from: &Vertex, to: &Vertex| moment(from).dot(to.point - origin);

    let inner = difference.inner_vertex();
    let (mut from, mut to) = (inner, inner);
    let mut direction = motion.cross(moment(&inner));
    if direction == DVec3::ZERO {
        direction = motion.any_orthogonal_vector();
    }
    let mut steps = 0;
    loop {
        let vertex = difference.support(simd, direction);
        let gap = direction.dot(origin - vertex.point);
        if gap >= 0.0 || steps == FINDING_STEPS {
            let is_clear = gap > 0.0 && gap * gap > slack * slack * direction.length_squared();
            return if is_clear {
                Verdict::Miss
            } else {
                Verdict::Unsure
            };
        }
        // The line stays in the wedge from the inner point through `from` and `to`.
        let side = winding(&inner, &vertex);
        if side > 0.0 || (side == 0.0 && from.point == inner.point) {
            from = vertex;
        } else {
            to = vertex;
        }
        steps += 1;
        if steps > 1
            && winding(&from, &to) >= 0.0
            && from.point != inner.point
            && to.point != inner.point
        {
            break;
        }
        direction = (to.point - from.point).cross(motion);
    }

    let mut portal = [inner, from, to];
    for _ in 0..REFINING_STEPS {
        let [a, b, c] = [portal[0].point, portal[1].point, portal[2].point];
        let normal = (c - a).cross(b - a);
        let (closing, area_squared) = (-normal.dot(motion), normal.length_squared());
        let (vertex, area) = (difference.support(simd, normal), normal.length());
        // The last test is for a portal that is not ahead of the start.
        if closing * closing.abs() <= GRAZING * area_squared * speed_squared
            || normal.dot(a) >= 0.0 && advance.t == 0.0
        {
            return Verdict::Unsure;
        }
        if !advance.reach(normal, normal.dot(vertex.point), slack * area) {
            return Verdict::Miss;
        }
        // Times the closing speed, how much later than `advance.t` the portal is reached.
        let lag = -normal.dot(a) - closing * advance.t;
        if lag * lag.abs() * speed_squared <= tolerance * tolerance * closing * closing {
            let [a, b, c] = &portal;
            let weights = [winding(b, c), winding(c, a), winding(a, b)];
            let entry = Vertex::blend(
                &portal,
                &weights.map(|weight| max(weight, f64::MIN_POSITIVE)),
            );
            let is_proven =
                entry.point.distance_squared(motion * advance.t) <= 4.0 * tolerance * tolerance;
            return if is_proven && advance.normal.is_some() {
                Verdict::Hit(entry)
            } else {
                Verdict::Unsure
            };
        }
        // The plane through the line and the new vertex parts the two corners that stay.
        let side = |corner: DVec3| usize::from(moment(&vertex).dot(corner - origin) >= 0.0);
        portal[REPLACED[side(a) | side(b) << 1 | side(c) << 2]] = vertex;
    }
    Verdict::Unsure
}
