//! A solid's mass, its centre and its inertia.

use glam::{DMat3, DVec3};

use super::moments::Moments;
use super::{ShapeRef, Vector};
use crate::math::{Isometry, outer_product, to_f32, to_f64};

/// What a rigid body needs to know of a solid of even density.
///
/// ```
/// # use sweepcast::{Aabb, Cylinder};
/// let head = Aabb::new([-0.1, 0.5, -0.05], [0.1, 0.6, 0.05]).mass_properties(7800.0);
/// let handle = Cylinder::new([0.0; 3], [0.0, 0.5, 0.0], 0.02).mass_properties(700.0);
/// let hammer = head.combined(&handle);
/// assert!((hammer.mass - 16.04).abs() < 0.01 && hammer.center[1] > 0.54);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties<V> {
    /// The density times the volume.
    pub mass: f32,
    /// The centre of mass. For a shape without a volume, a point in its middle.
    pub center: V,
    /// The inertia tensor about `center`, in world axes. It is symmetric, and its entries off the
    /// diagonal are the negated products of inertia.
    pub inertia: [[f32; 3]; 3],
}

impl<V> MassProperties<V> {
    /// Builds the result from its fields, in order.
    #[inline]
    #[must_use]
    pub const fn new(mass: f32, center: V, inertia: [[f32; 3]; 3]) -> Self {
        Self {
            mass,
            center,
            inertia,
        }
    }
}

impl<V: Vector> MassProperties<V> {
    /// Those of both solids as one body. Where they overlap, both count.
    ///
    /// If together they weigh nothing, the centre is midway between theirs.
    #[must_use]
    pub fn combined(&self, other: &Self) -> Self {
        let mass = f64::from(self.mass) + f64::from(other.mass);
        let share = if mass == 0.0 {
            0.5
        } else {
            f64::from(other.mass) / mass
        };
        let (from, to) = (to_f64(self.center), to_f64(other.center));
        let tensor = |part: &Self| {
            DMat3::from_cols_array_2d(&part.inertia.map(|column| column.map(f64::from)))
        };
        // By the parallel axis theorem, the two centres add as much as m₁·m₂/(m₁ + m₂) would at
        // the offset between them.
        let of_centers = inertia_tensor(outer_product(to - from) * (f64::from(self.mass) * share));
        Self::rounded(
            mass,
            from * (1.0 - share) + to * share,
            tensor(self) + tensor(other) + of_centers,
        )
    }

    pub(super) fn of(shape: &ShapeRef<'_>, density: f32) -> Self {
        let Moments {
            volume,
            centroid,
            covariance,
        } = moments(shape);
        let mass = volume * f64::from(density);
        Self::rounded(mass, centroid, inertia_tensor(covariance * mass))
    }

    fn rounded(mass: f64, center: DVec3, inertia: DMat3) -> Self {
        // Adding zero turns -0 into +0.
        let inertia = inertia
            .to_cols_array_2d()
            .map(|column| column.map(|entry| entry as f32 + 0.0));
        Self::new(mass as f32, to_f32(center), inertia)
    }
}

/// Weighs nothing, so a sum of parts can start from it.
impl<V: Vector> Default for MassProperties<V> {
    fn default() -> Self {
        Self::rounded(0.0, DVec3::ZERO, DMat3::ZERO)
    }
}

/// trace(M)·I − M, for M = ∫ r·rᵀ dm. Summing the other two keeps a needle's least moment from
/// cancelling, and reading one side of M keeps the tensor exactly symmetric.
fn inertia_tensor(second_moments: DMat3) -> DMat3 {
    let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] = second_moments.to_cols_array_2d();
    DMat3::from_cols_array_2d(&[
        [yy + zz, -xy, -xz],
        [-xy, xx + zz, -yz],
        [-xz, -yz, xx + yy],
    ])
}

fn moments(shape: &ShapeRef<'_>) -> Moments {
    let center = shape.centroid();
    match *shape {
        ShapeRef::Sphere(_) => Moments::of_capsule(center, center, shape.radius()),
        ShapeRef::Capsule(capsule) => {
            Moments::of_capsule(to_f64(capsule.a), to_f64(capsule.b), shape.radius())
        }
        ShapeRef::Aabb(aabb) => {
            Moments::of_box(center, (to_f64(aabb.max) - to_f64(aabb.min)) * 0.5)
        }
        ShapeRef::Obb(obb) => {
            let pose = Isometry {
                rotation: obb.rotation,
                translation: center,
            };
            Moments::of_box(DVec3::ZERO, to_f64(obb.half_extents)).transformed(&pose)
        }
        ShapeRef::Cylinder(solid) => {
            let (half_height, radius) = solid.dimensions();
            Moments::of_cylinder(center, solid.axis, half_height, radius)
        }
        ShapeRef::Cone(solid) => {
            let (half_height, radius) = solid.dimensions();
            Moments::of_cone(center, solid.axis, half_height, radius)
        }
        ShapeRef::Polyhedron(polyhedron) => {
            polyhedron.hull.moments().transformed(&polyhedron.pose())
        }
        ShapeRef::Triangle(_) | ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => {
            Moments::flat(center)
        }
    }
}
