//! The smallest sphere around points, by pivoting, as in Gärtner's form of Welzl's algorithm: the
//! farthest point joins the at most four that hold the sphere, until none is outside.
//!
//! For weights that are not negative and add up to 1, the points' weighted variance is at most the
//! smallest sphere's squared radius, and at the best weights the two are equal. Each step picks its
//! points by that variance, which rounding can only lessen. So points that are nearly cospherical
//! or coplanar cannot lead to a wild sphere.

use glam::DVec3;

use crate::math::{Xyz, index_of_greatest, inverse_power_of_two, sqrt, to_f64};

/// Far more than the twenty or so that a million points take. The sphere holds them all anyway.
const MAX_PIVOTS: usize = 256;

/// The sphere through up to four points, with its centre among them.
#[derive(Clone, Copy)]
struct Basis {
    points: [DVec3; 4],
    len: usize,
    center: DVec3,
    variance: f64,
}

/// The centre and the radius. `points` are finite and not empty.
pub(super) fn smallest_sphere(points: &[Xyz]) -> (DVec3, f64) {
    let origin = to_f64(points[0]);
    let farthest_from = |center: DVec3| {
        let center = origin + center;
        to_f64(points[index_of_greatest(points, |&point| to_f64(point).distance_squared(center))])
            - origin
    };
    let mut basis = Basis {
        points: [DVec3::ZERO; 4],
        len: 1,
        center: DVec3::ZERO,
        variance: 0.0,
    };
    let mut farthest = farthest_from(basis.center);
    for _ in 0..MAX_PIVOTS {
        if farthest.distance_squared(basis.center)
            <= basis.variance * (1.0 + inverse_power_of_two(40))
        {
            break;
        }
        let Some(larger) = basis.with(farthest) else {
            break;
        };
        basis = larger;
        farthest = farthest_from(basis.center);
    }
    let center = origin + basis.center;
    (center, sqrt((origin + farthest).distance_squared(center)))
}

impl Basis {
    /// The largest sphere through `pivot` and some of these points, if it is larger than this one.
    fn with(&self, pivot: DVec3) -> Option<Self> {
        let mut best = None;
        let mut greatest = self.variance;
        for subset in 1..(1_usize << self.len).min(15) {
            let (mut points, mut len) = ([pivot; 4], 0);
            for index in (0..self.len).filter(|index| subset >> index & 1 == 1) {
                points[len] = self.points[index];
                len += 1;
            }
            let [u, v, w] = [points[0] - pivot, points[1] - pivot, points[2] - pivot];
            let squares = DVec3::new(u.length_squared(), v.length_squared(), w.length_squared());
            let weights = circumcenter_weights([u, v, w], squares, len);
            // NaN, from points that span too little, fails this too.
            if weights.cmpge(DVec3::ZERO).all() && weights.element_sum() <= 1.0 {
                let offset = u * weights.x + v * weights.y + w * weights.z;
                let variance = weights.dot(squares) - offset.length_squared();
                if variance > greatest {
                    greatest = variance;
                    best = Some(Self {
                        points,
                        len: len + 1,
                        center: pivot + offset,
                        variance,
                    });
                }
            }
        }
        best
    }
}

/// The weights of the first `len` offsets that give the point c with 2·c·u = u·u for each offset u.
#[inline]
fn circumcenter_weights([u, v, w]: [DVec3; 3], squares: DVec3, len: usize) -> DVec3 {
    match len {
        1 => DVec3::new(0.5, 0.0, 0.0),
        2 => {
            let (uu, vv, uv) = (squares.x, squares.y, u.dot(v));
            DVec3::new(vv * (uu - uv), uu * (vv - uv), 0.0) * (0.5 / u.cross(v).length_squared())
        }
        _ => {
            let duals = [v.cross(w), w.cross(u), u.cross(v)];
            let inverse = 1.0 / u.dot(duals[0]);
            let center = (duals[0] * squares.x + duals[1] * squares.y + duals[2] * squares.z)
                * (0.5 * inverse);
            DVec3::from_array(duals.map(|dual| dual.dot(center))) * inverse
        }
    }
}
