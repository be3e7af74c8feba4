//! The volume of a hull and its first two moments, summed over tetrahedra.

use glam::{DMat3, DVec3};

use super::exact_hull::ExactHull;
use super::faces::{fan, positions};
use crate::math::{exact, outer_product, to_f64};
use crate::primitives::moments::Moments;

pub(super) fn moments(hull: &ExactHull) -> Moments {
    if hull.faces().len() < 4 {
        return Moments::flat(hull.mean());
    }
    // From a corner every tetrahedron counts positively, so a thin or distant hull loses nothing.
    let apex = hull.corners[0];
    let (mut weight, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
    for triangle in hull
        .faces()
        .iter()
        .filter(|face| face[0] != 0)
        .flat_map(fan)
    {
        let triangle = positions(triangle, &hull.corners);
        let six_volumes = -exact::six_volumes(triangle, apex);
        let [a, b, c] = triangle.map(|corner| to_f64(corner) - to_f64(apex));
        // Over a tetrahedron r averages s/4, and r·rᵀ (a·aᵀ + b·bᵀ + c·cᵀ + s·sᵀ)/20.
        let sum = a + b + c;
        weight += six_volumes;
        first += sum * six_volumes;
        second += (outer_product(a) + outer_product(b) + outer_product(c) + outer_product(sum))
            * six_volumes;
    }
    let offset = first / (4.0 * weight);
    Moments {
        volume: weight / 6.0,
        centroid: to_f64(apex) + offset,
        covariance: second / (20.0 * weight) - outer_product(offset),
    }
}
