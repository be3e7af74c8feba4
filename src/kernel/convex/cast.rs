//! When a line through the origin enters the inflated Minkowski difference.
//!
//! Every method here is conservative advancement: the line is followed only as far as some plane
//! shows it to be outside. So a hit is never late, and every miss has a separating plane.

use fearless_simd::Simd;
use glam::DVec3;

use super::advance::{Advance, Entry};
use super::axial::Profile;
use super::difference::{Difference, Vertex};
use super::portal;
use super::simplex::Simplex;
use super::steps::ran_out;
use crate::kernel::fast::Verdict;
use crate::kernel::tolerance::CLEAR;
use crate::math::{Span, inverse_power_of_two, max, min, normalize_or_y, sqrt};
use crate::simd::outlined;

const MAX_STEPS: u32 = 256;

/// A normal is right to the root of the precision, so in a graze it may face away from the motion.
/// Then the search goes on to this share of the cores' size.
const GRAZE_PRECISION: f64 = inverse_power_of_two(38);

/// The times for which a line that has a direction is in the difference's bounding sphere, a little
/// enlarged.
#[inline(always)]
pub(super) fn bounding_times(difference: &Difference<'_>, motion: DVec3) -> Option<Span> {
    let radius = (difference.extent + difference.radius) * (1.0 + CLEAR) + 4.0 * difference.slack();
    let speed_squared = motion.length_squared();
    let discriminant =
        radius * radius * speed_squared - difference.center.cross(motion).length_squared();
    let times = Span::around(difference.center.dot(motion), sqrt(discriminant));
    (discriminant >= 0.0).then(|| Span::new(times.low / speed_squared, times.high / speed_squared))
}

/// For a motion that is not zero, and a window that opens at 0 or has no start.
#[inline(always)]
pub(super) fn enter<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    motion: DVec3,
    window: Span,
) -> Entry {
    let Some(times) = bounding_times(difference, motion)
        .filter(|times| max(times.low, window.low) <= min(times.high, window.high))
    else {
        return Entry::Miss;
    };
    outlined!(simd, {
        let t = if window.low == 0.0 { 0.0 } else { times.low };
        let mut advance = Advance {
            motion,
            t,
            last: min(window.high, times.high),
            normal: None,
        };
        let first_guess = motion * max(times.low, t);
        if let Some(profile) = Profile::of_pair(difference) {
            return by_newton(difference, profile, advance, first_guess);
        }
        if difference.radius == 0.0 {
            match portal::enter(simd, difference, &mut advance) {
                Verdict::Miss => return Entry::Miss,
                Verdict::Hit(vertex) => return advance.entry(vertex, None, 0.0),
                Verdict::Unsure => {}
            }
        }
        by_gjk(simd, difference, advance, first_guess)
    })
}

/// The GJK ray cast: a search for the closest point, whose target moves up to each separating plane.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_gjk<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    mut advance: Advance,
    first_guess: DVec3,
) -> Entry {
    let (radius, slack) = (difference.radius, difference.slack());
    let (mut tolerance, finest) = (
        difference.tolerance(),
        GRAZE_PRECISION * difference.extent + 2.0 * slack,
    );
    let (motion, mut simplex) = (advance.motion, Simplex::default());
    let mut offset = first_guess - difference.center;
    if offset == DVec3::ZERO {
        offset = -motion;
    }
    let (mut length, mut upper) = (offset.length(), f64::INFINITY);
    for _ in 0..MAX_STEPS {
        let (vertex, target) = (difference.support(simd, offset), motion * advance.t);
        let is_closest = (upper - tolerance) * length <= offset.dot(target - vertex.point);
        if !advance.reach(
            offset,
            offset.dot(vertex.point) + radius * length,
            slack * length,
        ) {
            return Entry::Miss;
        }
        if !is_closest {
            simplex.push(vertex);
        } else if target.distance_squared(motion * advance.t) <= tolerance * tolerance {
            let leaving = offset.dot(motion);
            if leaving <= 0.0 || tolerance == finest || advance.normal.is_none() {
                let normal = offset - motion * (max(leaving, 0.0) / motion.length_squared());
                let vertex = simplex.closest_vertex(target);
                return advance.entry(vertex, Some(normalize_or_y(normal)), radius);
            }
            tolerance = finest;
            simplex.push(vertex);
        }
        offset = simplex.reduce(motion * advance.t);
        length = offset.length();
        upper = length;
        if upper <= tolerance || (upper <= radius && advance.normal.is_none()) {
            return advance.entry(simplex.closest_vertex(motion * advance.t), None, radius);
        }
    }
    ran_out("the GJK ray cast");
    advance.entry(simplex.closest_vertex(motion * advance.t), None, radius)
}

/// Newton's method on a point's distance from a cylinder or a cone, which is convex in time.
fn by_newton(
    difference: &Difference<'_>,
    profile: Profile<'_>,
    mut advance: Advance,
    first_guess: DVec3,
) -> Entry {
    let (radius, slack, center) = (difference.radius, difference.slack(), difference.center);
    let mut target = first_guess;
    let mut nearest = difference.inner_vertex();
    for step in 0..MAX_STEPS {
        let (contact, before) = (profile.contact(target - center), advance.t);
        nearest = Vertex {
            point: contact.witness.b + center,
            on_b: contact.witness.b,
        };
        if !advance.reach(
            contact.normal,
            contact.normal.dot(nearest.point) + radius,
            slack,
        ) {
            return Entry::Miss;
        }
        if advance.t == before && (step > 0 || target == advance.motion * before) {
            // On the surface itself, an edge or a disc has normals that face away, and rounding can
            // take the point just past a solid with no size.
            let is_clear = contact.gap > CLEAR * difference.extent + slack
                && contact.normal.dot(advance.motion) <= 0.0;
            return advance.entry(nearest, is_clear.then_some(contact.normal), radius);
        }
        target = advance.motion * advance.t;
    }
    ran_out("Newton's method");
    advance.entry(nearest, None, radius)
}
