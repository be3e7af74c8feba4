//! Dividing points at a given rank along their longest axis, as a k-d tree does.

use glam::{Vec3A, Vec4};

use crate::bvh::bounds::Bounds;
use crate::math::ordered_bits;

/// The centre of a box, and in the fourth lane the box's position in some list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Center(Vec4);

impl Center {
    #[inline]
    pub fn new(bounds: Bounds, position: usize) -> Self {
        // Positions are below 2²⁴, so the float is exact.
        Self(bounds.center().extend(position as i32 as f32))
    }

    #[inline]
    pub fn position(self) -> usize {
        self.0.w as i32 as usize
    }

    #[inline]
    pub fn on(&self, axis: usize) -> f32 {
        self.0.as_ref()[axis % 4]
    }
}

/// Reorders the points so that the first `rank`, which is neither none nor all, are the least along
/// the axis on which they spread most. Returns that axis.
///
/// This is quickselect with pivots interpolated from the range of values. It is several times as
/// quick as the standard library's, whose order may also change from one release to the next.
pub(super) fn split(mut points: &mut [Center], mut rank: usize) -> usize {
    /// Evenly spread points need about log log n rounds. Others are sorted after this many.
    const MAX_ROUNDS: usize = 16;

    let spread = (points.iter()).fold(Bounds::EMPTY, |all, point| {
        all.merge(Bounds::around(point.0))
    });
    let axis = Vec3A::from_vec4(spread.max - spread.min).max_position();
    let (mut low, mut high) = (spread.min[axis], spread.max[axis]);
    for _ in 0..MAX_ROUNDS {
        if points.len() <= FEW {
            sort_few(points, axis);
            return axis;
        }
        // Aiming a little towards the middle leaves the rank in the shorter part more often.
        let fraction = 0.05 + 0.9 * (rank as i32 as f32 / points.len() as i32 as f32);
        let pivot = low * (1.0 - fraction) + high * fraction;
        let below = partition(points, axis, pivot);
        if below == rank || low == high {
            return axis;
        } else if rank < below {
            (points, high) = (&mut points[..below], pivot);
        } else {
            (points, low, rank) = (&mut points[below..], pivot, rank - below);
        }
    }
    // In place, as this runs while boxes move. The positions settle ties.
    points.sort_unstable_by_key(|point| (ordered_bits(point.on(axis)), point.position()));
    axis
}

/// Moves the points below `pivot` to the front without a branch, and counts them.
#[inline]
fn partition(points: &mut [Center], axis: usize, pivot: f32) -> usize {
    let mut below = 0;
    for next in 0..points.len() {
        let is_below = points[next].on(axis) < pivot;
        points.swap(below, next);
        below += usize::from(is_below);
    }
    below
}

const FEW: usize = 16;

/// Sorts up to 16 points by counting the points before each, which the compiler does in lanes.
#[inline]
pub(super) fn sort_few(points: &mut [Center], axis: usize) {
    let mut keys = [i32::MAX; FEW];
    let mut unsorted = [Center(Vec4::ZERO); FEW];
    let first = points[0].on(axis);
    for (place, point) in points.iter().enumerate() {
        // Integers in the order of the floats, made distinct by their last bits. Measured from one
        // of the points, those bits hardly matter, however far out the points are.
        let bits = (point.on(axis) - first + 0.0).to_bits() as i32;
        let ordered = bits ^ ((bits >> 31) & i32::MAX);
        (keys[place], unsorted[place]) = (ordered & -(FEW as i32) | place as i32, *point);
    }
    for (&key, &point) in keys.iter().zip(&unsorted).take(points.len()) {
        let before: u32 = keys.iter().map(|&other| u32::from(other < key)).sum();
        points[before as usize] = point;
    }
}
