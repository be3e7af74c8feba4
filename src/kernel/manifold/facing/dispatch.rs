//! From the kind of a core to its feature.

use fearless_simd::Simd;
use glam::DVec3;

use super::view::View;
use crate::kernel::manifold::box_face::BoxFace;
use crate::kernel::manifold::edge::Rounding;
use crate::kernel::manifold::feature::{Feature, Kind};
use crate::kernel::operand::{CoreKind, Operand};
use crate::math::to_f64;

impl View<'_> {
    /// `None` if the feature has too many corners.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn feature<'a, S: Simd, const ROWS: usize>(
        self,
        simd: S,
        shape: &Operand<'a>,
        other: &Operand<'_>,
    ) -> Option<Feature<'a, ROWS>> {
        let corner = |place: usize| (self.frame.point(to_f64(shape.points[place])), place);
        Some(match shape.kind {
            CoreKind::Point => self.point(corner(0)),
            CoreKind::Segment => {
                let rounding = Rounding {
                    radii: [shape.radius(); 2],
                    is_core: shape.radius() > 0.0,
                    skew: 0.0,
                };
                self.edge(corner(0), corner(1), rounding)
            }
            CoreKind::Triangle => self.triangle([corner(0), corner(1), corner(2)]),
            CoreKind::Box(_) => self.cuboid(&BoxFace::new(shape, self.frame.normal(), self.side)),
            CoreKind::Cylinder(solid) => self.cylinder(solid)?,
            CoreKind::Cone(solid) => self.cone(solid)?,
            CoreKind::Polyhedron(polyhedron) => match self.small_face(polyhedron) {
                Some(face) => face,
                None => self.polyhedron(simd, polyhedron, other)?,
            },
            CoreKind::Plane { .. } => {
                let (normal, distance) = shape.plane();
                let mut plane = Feature::new(Kind::Polygon, self.side, 0, |_| (DVec3::ZERO, 0));
                plane.set_plane(
                    self.frame.point(normal * distance),
                    self.frame.vector(normal),
                );
                plane
            }
        })
    }
}
