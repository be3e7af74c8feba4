//! What every manifold promises, held against the oracle.

use glam::Vec3;
use sweepcast::{Contact, Manifold};

use crate::support::body::{Body, wide};
use crate::support::oracle::{EPSILON, depth_allowance, point_gap};

pub struct Pair<'a> {
    pub a: &'a Body,
    pub b: &'a Body,
    /// In units of ε·S.
    pub bound: f64,
    pub margin: f32,
}

fn require(holds: bool, what: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(what()) }
}

/// The rules that need no geometry.
pub fn check_form(manifold: &Manifold<Vec3>, margin: f32) -> Result<(), String> {
    let points = manifold.points();
    require((1..=4).contains(&points.len()), || "count".into())?;
    require((manifold.normal.length() - 1.0).abs() < 1e-6, || {
        "unit normal".into()
    })?;
    require(points.is_sorted_by(|a, b| a.depth >= b.depth), || {
        "deepest first".into()
    })?;
    for (place, point) in points.iter().enumerate() {
        let is_finite =
            point.point_a.is_finite() && point.point_b.is_finite() && point.depth.is_finite();
        require(is_finite, || "finite".into())?;
        require(point.depth >= -margin, || "within the margin".into())?;
        require(
            points[..place].iter().all(|other| other.id != point.id),
            || "distinct ids".into(),
        )?;
    }
    Ok(())
}

impl Pair<'_> {
    pub fn tolerance(&self) -> f64 {
        self.bound * EPSILON * self.a.reach().max(self.b.reach())
    }

    /// Each point is on its shape's surface, and its depth along the normal joins the two.
    pub fn check_points(&self, manifold: &Manifold<Vec3>) -> Result<(), String> {
        check_form(manifold, self.margin)?;
        let tolerance = self.tolerance();
        for (place, point) in manifold.points().iter().enumerate() {
            let (on_a, on_b) = (wide(point.point_a), wide(point.point_b));
            let pushed = on_a + wide(manifold.normal) * f64::from(point.depth);
            // Only the first may be an iteration's own.
            let allowance = if place == 0 {
                depth_allowance(self.a, self.b)
            } else {
                0.0
            };
            let off = |point, body| {
                let gap = point_gap(point, body);
                gap.max(-gap - allowance)
            };
            for (aspect, error) in [
                ("on a", off(on_a, self.a)),
                ("on b", off(on_b, self.b)),
                ("joined", pushed.distance(on_b) - allowance),
            ] {
                let in_units = error / tolerance * self.bound;
                require(error <= tolerance, || {
                    format!("{aspect}: point {place}, {in_units:.1} ε·S")
                })?;
            }
        }
        Ok(())
    }

    /// The same, and it agrees with `contact_within`.
    pub fn check(
        &self,
        manifold: Option<Manifold<Vec3>>,
        contact: Option<Contact<Vec3>>,
    ) -> Result<(), String> {
        let (Some(manifold), Some(contact)) = (manifold, contact) else {
            return require(manifold.is_none() && contact.is_none(), || {
                "only one is found".into()
            });
        };
        let depth = manifold.points()[0].depth;
        if (manifold.normal, depth) != (contact.normal, contact.depth) {
            let size = |body: &Body| match body {
                Body::Hull(hull) => hull.size(),
                Body::Flat { .. } => f64::INFINITY,
            };
            let allowance = size(self.a).min(size(self.b)) / 100.0;
            let is_allowed =
                contact.depth > 0.0 && f64::from((depth - contact.depth).abs()) <= allowance;
            require(is_allowed, || "the contact's normal and depth".into())?;
        }
        self.check_points(&manifold)
    }
}
