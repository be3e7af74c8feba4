//! Lists of one kind of shape that test eight members at a time.
//!
//! A batch suits up to a few thousand shapes that change every frame: there is no tree to rebuild,
//! and a query takes time in proportion to the length. For still triangles, use a
//! [`Mesh`](crate::Mesh).
//!
//! ```
//! use sweepcast::batch::Spheres;
//! use sweepcast::{ShapeSet, Sphere};
//!
//! let mut enemies: Spheres<[f32; 3]> =
//!     (0..100).map(|i| Sphere::new([i as f32 * 4.0, 0.0, 0.0], 0.5)).collect();
//! enemies.set(7, Sphere::new([0.0, 0.0, 10.0], 0.5));
//!
//! let bullet = Sphere::new([0.0, 0.0, 2.0], 0.01);
//! assert_eq!(enemies.sweep(&bullet, [0.0, 0.0, 50.0]).unwrap().index, 7);
//! ```

mod containers;
mod moving;
mod record;
mod rows;
mod scan;
mod store;

pub use containers::{Aabbs, Capsules, Spheres, Triangles};
pub use moving::MovingSpheres;
