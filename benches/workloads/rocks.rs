//! Convex polyhedra from a pool, as a game instances its props.

use std::sync::LazyLock;

use glam::{Quat, Vec3};
use sweepcast::ConvexPolyhedron;

use super::drawn;
use super::random::{Random, Sample};

/// The numbers of vertices that have a pool.
pub const SIZES: [usize; 2] = [16, 64];

/// For each size, 256 hulls with their vertices on an ellipsoid of semi-axes 0.2 to 1.5.
pub static POOLS: LazyLock<[Vec<ConvexPolyhedron<Vec3>>; 2]> = LazyLock::new(|| {
    SIZES.map(|vertices| {
        drawn(256, |random| {
            let semi_axes = random.half_extents();
            let points: Vec<Vec3> = (0..vertices)
                .map(|_| random.direction() * semi_axes)
                .collect();
            ConvexPolyhedron::from_points(&points).expect("the points are finite")
        })
    })
});

/// A hull of pool `POOL`, in a pose.
pub struct Rock<const POOL: usize> {
    shape: ConvexPolyhedron<Vec3>,
    pub model: usize,
    pub rotation: Quat,
    pub center: Vec3,
}

pub type Rock16 = Rock<0>;
pub type Rock64 = Rock<1>;

impl<const POOL: usize> Sample for Rock<POOL> {
    type Shape = ConvexPolyhedron<Vec3>;

    fn name() -> String {
        format!("hull{}", SIZES[POOL])
    }

    fn draw(random: &mut Random, center: Vec3) -> Self {
        let (model, rotation) = (random.index(POOLS[POOL].len()), random.rotation());
        let shape = POOLS[POOL][model].transformed(rotation, center);
        Self {
            shape,
            model,
            rotation,
            center,
        }
    }

    #[inline(always)]
    fn shape(&self) -> &Self::Shape {
        &self.shape
    }
}
