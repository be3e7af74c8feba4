//! Two edges that run side by side. Seen from above they need not overlap, so clipping would leave
//! a capsule that lies along an edge, or along another capsule, with one point.

use glam::DVec2;

use super::candidates::{FeaturePair, Row};
use super::edge::Edge;
use super::frame::Frame;
use crate::math::Compare;

/// The tangent of the greatest angle between edges that count as parallel.
pub(super) const PARALLEL_SLOPE: f64 = 1.0 / 16.0;

/// The ends of the stretch where an edge of the first feature runs just outside one of the second.
#[inline(never)]
pub(super) fn alongside<const ROWS: usize>(pair: &FeaturePair<'_, ROWS>) -> Row {
    let (mut row, mut len) = (Row::EMPTY, 0);
    let FeaturePair {
        first,
        second,
        frame,
        ..
    } = *pair;
    for other in (0..second.len).map(|place| second.edge(place)) {
        for own in (0..first.len).map(|place| first.edge(place)) {
            let (way, other_way) = (own.direction(), other.direction());
            if way.perp_dot(other_way).abs() >= -way.dot(other_way) * PARALLEL_SLOPE {
                continue;
            }
            for (on_own, on_other) in facing_ends(&own, &other) {
                let offset = on_own - on_other;
                if len < 4
                    && (second.is_edge() || other_way.perp_dot(offset) <= 0.0)
                    && offset.length_squared() <= pair.reach * pair.reach
                    && let Some((at, heights)) = between((&own, on_own), (&other, on_other), frame)
                {
                    (row.x[len], row.y[len], row.height[len]) = (at.x, at.y, heights[0]);
                    row.depth[len] = pair.depth(heights[0], heights[1]);
                    len += 1;
                }
            }
        }
        if second.is_edge() {
            break;
        }
    }
    row
}

/// At each end of the stretch that two opposed edges share, a point of each.
fn facing_ends(own: &Edge, other: &Edge) -> [(DVec2, DVec2); 2] {
    let nearest =
        |edge: &Edge, at: DVec2| edge.start() + edge.direction() * edge.parameter(at).clamp_unit();
    [own.from, own.to].map(|end| {
        let on_other = nearest(other, end.truncate());
        let is_beyond = !(0.0..=1.0).contains(&other.parameter(end.truncate()));
        let on_own = if is_beyond {
            nearest(own, on_other)
        } else {
            end.truncate()
        };
        (on_own, on_other)
    })
}

/// The place between a point of each edge where their surfaces are nearest, and both heights there.
fn between(
    (own, on_own): (&Edge, DVec2),
    (other, on_other): (&Edge, DVec2),
    frame: &Frame,
) -> Option<(DVec2, [f64; 2])> {
    let radius = |edge: &Edge, at: DVec2| edge.radius(edge.parameter(at)) + frame.lateral();
    let (own_radius, other_radius) = (radius(own, on_own), radius(other, on_other));
    let at = on_own + (on_other - on_own) * (own_radius / (own_radius + other_radius));
    Some((at, [own.height(at, frame)?, other.height(at, frame)?]))
}
