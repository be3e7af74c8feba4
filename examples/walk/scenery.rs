//! The level's mesh, and rocks, barrels and cones strewn over it.

use glam::{Vec3, vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::{
    Aabb, AnyConvex, Compound, Cone, ConvexPolyhedron, Cylinder, Mesh, Ray, ShapeError, ShapeSet,
    Sphere,
};

const MOST_PROPS: usize = 45;

pub struct Scenery {
    pub mesh: Mesh<Vec3>,
    pub props: Compound<Vec3>,
}

impl Scenery {
    pub fn new(mesh: Mesh<Vec3>, bounds: &Aabb<Vec3>) -> Result<Self, ShapeError> {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut props: Vec<AnyConvex<Vec3>> = Vec::new();
        for _ in 0..20 * MOST_PROPS {
            let shares = vec3(random.random(), 1.0, random.random());
            let sky = Ray::new(
                bounds.min + (bounds.max - bounds.min) * shares + Vec3::Y,
                Vec3::NEG_Y,
            );
            let Some(floor) = mesh.one_sided().ray_cast(&sky, f32::INFINITY) else {
                continue;
            };
            // Only where there is room to walk around it.
            let room = Sphere::new(floor.hit.point + Vec3::Y * 2.2, 2.0);
            if floor.hit.normal.y > 0.95
                && props.len() < MOST_PROPS
                && !mesh.chain(&props).any_overlap(&room)
            {
                props.push(prop(props.len(), &mut random)?.translated(floor.hit.point));
            }
        }
        let props = Compound::new(props)?;
        Ok(Self { mesh, props })
    }

    /// Everything that stops a character.
    pub fn solids(&self) -> impl ShapeSet<Vector = Vec3> {
        self.mesh.chain(&self.props)
    }
}

/// A barrel, a cone or a rock in turn, standing on the origin.
fn prop(number: usize, random: &mut Pcg64Mcg) -> Result<AnyConvex<Vec3>, ShapeError> {
    let footing = Vec3::NEG_Y * 0.2;
    Ok(match number % 3 {
        0 => Cylinder::new(footing, Vec3::Y * 1.2, 0.5).into(),
        1 => Cone::new(footing, Vec3::Y * 1.4, 0.6).into(),
        _ => {
            let points = [(); 24]
                .map(|()| (Vec3::from(random.random::<[f32; 3]>()) - 0.5).normalize_or_zero());
            ConvexPolyhedron::from_points(&points)?.scaled(1.1).into()
        }
    })
}
